/* lanes.h: how a rig's pose is laid out for the kernels.
 * Each joint and channel has one lane, fixed when the rig is made. Eight lanes make a block, in
 * which each component is a row, whatever the SIMD width. Joints fill the first blocks. Channels
 * fill the rest, and use only the first row of the translation. */
#ifndef SINEWI_LANES_H
#define SINEWI_LANES_H

#include "sinew/rig.h"

enum { SINEWI_LANES = 8 };

/* What a clip can drive on a joint. Each is a run of rows in a block. */
typedef enum sinewi_part { SINEWI_ROTATION, SINEWI_TRANSLATION, SINEWI_SCALE, SINEWI_PART_COUNT } sinewi_part;

enum { SINEWI_ROTATION_ROW = 0, SINEWI_TRANSLATION_ROW = 4, SINEWI_SCALE_ROW = 7, SINEWI_ROWS = 10 };

/* A block's "moved" bits, 1 << part, say which parts are away from rest. The others are skipped. */
enum {
    SINEWI_MOVED_ROTATION = 1 << SINEWI_ROTATION,
    SINEWI_MOVED_TRANSLATION = 1 << SINEWI_TRANSLATION,
    SINEWI_MOVED_SCALE = 1 << SINEWI_SCALE,
    SINEWI_MOVED_ALL = 7
};

typedef struct sinewi_row {
    _Alignas(32) float lane[SINEWI_LANES];
} sinewi_row;

typedef struct sinewi_block {
    sinewi_row row[SINEWI_ROWS];
} sinewi_block;

static inline int sinewi_first_row(sinewi_part part)
{
    return part == SINEWI_ROTATION      ? SINEWI_ROTATION_ROW
           : part == SINEWI_TRANSLATION ? SINEWI_TRANSLATION_ROW
                                        : SINEWI_SCALE_ROW;
}

static inline int sinewi_row_count(sinewi_part part)
{
    return part == SINEWI_ROTATION ? 4 : 3;
}

static inline float *sinewi_cell(sinewi_block *blocks, int32_t lane, int row)
{
    return &blocks[lane / SINEWI_LANES].row[row].lane[lane % SINEWI_LANES];
}

static inline float sinewi_cell_value(const sinewi_block *blocks, int32_t lane, int row)
{
    return blocks[lane / SINEWI_LANES].row[row].lane[lane % SINEWI_LANES];
}

sinew_transform sinewi_lane_read(const sinewi_block *blocks, int32_t lane);
void sinewi_lane_write(sinewi_block *blocks, int32_t lane, const sinew_transform *local);

/* Fills rig->lane_of, guided by how `clips` use the joints. False when out of memory. */
bool sinewi_order_lanes(sinew_rig *rig, sinew_clip *const *clips, int32_t clip_count);

#endif
