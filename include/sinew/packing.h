/* packing.h: matching a clip to a rig, and packing it for the kernels.
 * Playing a clip does this by itself, once for each clip and rig, and keeps the result for as long
 * as both exist. These calls are for doing it early, on another thread, or with other settings. */
#ifndef SINEW_PACKING_H
#define SINEW_PACKING_H

#include "clip.h"

typedef struct sinew_pack_desc {
    uint32_t size;
    /* How far a point `reach` from any joint may stray from the exact evaluator's, in model space
     * and the rig's units. Default 0: 1/6000 of the size of what the clip moves. */
    float tolerance;
    float reach; /* Default 0: 1/20 of that size. */
    /* Rounds numbers as coarsely as the tolerance allows. That saves no memory, but makes a .sinew
     * file smaller. Default false. */
    bool compact;
} sinew_pack_desc;

/* Filled by sinew_clip_bind(). */
typedef struct sinew_bind_report {
    uint32_t size;
    int32_t keyed_joint_count;
    int32_t keyed_channel_count;
    int32_t unmatched_curve_count; /* sinew_curve_find_target() tells which. */
    size_t byte_count;             /* Of the packed data. */
    float tolerance;
    /* The worst that was measured. Above the tolerance only where floats cannot do better, or a
     * function is too rough to follow. */
    float error;
} sinew_bind_report;

SINEW_API void sinew_pack_desc_init(sinew_pack_desc *desc, size_t size);
SINEW_API void sinew_bind_report_init(sinew_bind_report *report, size_t size);

/* Makes the clip ready to play on the rig, unless it already is. `report` may be NULL. Safe while
 * other threads play or bind the same clip. */
SINEW_API sinew_result sinew_clip_bind(sinew_clip *clip, sinew_rig *rig, sinew_bind_report *report, sinew_error *error);

/* Makes a packed clip: one that holds the packed data, the desc and the markers but no curves, so
 * that the source can be released. It plays like any other clip, on other rigs too. */
SINEW_API sinew_result sinew_clip_pack(sinew_clip *clip, sinew_rig *rig, const sinew_pack_desc *desc,
                                       sinew_clip **out_packed, sinew_error *error);
/* Makes a clip of curves from a packed one, to edit or to evaluate. */
SINEW_API sinew_result sinew_clip_unpack(sinew_clip *packed, sinew_clip **out_clip, sinew_error *error);
SINEW_API bool sinew_clip_is_packed(const sinew_clip *clip);
/* The rig that a packed clip was packed for. NULL for a clip of curves. */
SINEW_API sinew_rig *sinew_clip_packed_rig(const sinew_clip *clip);

#endif
