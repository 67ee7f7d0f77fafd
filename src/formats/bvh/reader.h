/* reader.h: what the parts of the BVH reader share. */
#ifndef SINEWI_BVH_READER_H
#define SINEWI_BVH_READER_H

#include "formats/words.h"

/* A channel is its kind times three, plus its axis. */
typedef enum bvh_kind { BVH_POSITION, BVH_ROTATION, BVH_SCALE, BVH_KIND_COUNT } bvh_kind;

typedef struct bvh_joint {
    const char *name;
    int32_t parent;
    bool is_end_site;
    int32_t index; /* In the rig, which has no end sites. */
    sinew_vec3 offset;
    int32_t first_column, channel_count;
    uint8_t channels[3 * BVH_KIND_COUNT];
} bvh_joint;

typedef struct bvh_text {
    sinewi_bytes bytes;
    size_t at;
    int32_t line;
} bvh_text;

typedef struct bvh_stance {
    bool rests_in_first_frame;
    bool stands_upright; /* From Z up, under a joint of its own. */
    bool is_built_along_y;
} bvh_stance;

typedef struct bvh_reader {
    sinewi_source *source;
    bvh_text text;
    bool decimal_commas;
    SINEWI_ARRAY(bvh_joint) joints;
    int32_t column_count, frame_count;
    double frame_seconds;
    float *frames; /* A row of columns for each frame. */
    bvh_stance stance;
} bvh_reader;

static inline const float *sinewi_bvh_row(const bvh_reader *reader, const bvh_joint *joint, int32_t frame)
{
    return reader->frames + (size_t)frame * (size_t)reader->column_count + joint->first_column;
}

/* The next word, brace or colon, past any comments. It is empty at the end. */
sinewi_bytes sinewi_bvh_word(bvh_text *text);
/* Takes the next word only if it is this one, in any case. */
bool sinewi_bvh_take(bvh_text *text, const char *word);
/* It may be NaN or infinite. False when the word is no number. */
bool sinewi_bvh_number(bvh_reader *reader, sinewi_bytes word, double *out_value);
void sinewi_bvh_expected(bvh_reader *reader, const char *what, sinewi_bytes found);

void sinewi_bvh_read_hierarchy(bvh_reader *reader);
void sinewi_bvh_read_motion(bvh_reader *reader);
sinew_quat sinewi_bvh_rotation(const bvh_reader *reader, const bvh_joint *joint, int32_t frame);
/* `rig` is the skeleton as the file states it. */
bvh_stance sinewi_bvh_find_stance(const bvh_reader *reader, const sinew_rig *rig);

#endif
