/* clip.h: the inside of a clip. */
#ifndef SINEWI_CLIP_H
#define SINEWI_CLIP_H

#include "asset/curve.h"
#include "base/memory.h"
#include "base/object.h"

struct sinew_clip {
    sinewi_object object;
    SINEWI_ARRAY(sinew_marker) markers;
    SINEWI_ARRAY(sinewi_curve *) curves;
    sinew_clip_desc desc;
    double latest_key; /* Infinite when all its curves are functions. */
    /* Names are kept until the clip dies, since events point to them. */
    sinewi_arena strings;
    sinewi_pairs packings;
    _Atomic(uint64_t) identity; /* 0 until it is asked for, and after an edit. */

    /* A packed clip has no curves, but these, which it holds references to. */
    sinew_rig *packed_for;
    void *packing;
    uint64_t packed_motion; /* sinewi_clip_motion_identity() of its source. */
};

/* A clip with the same desc and markers, its duration fixed, and no curves. */
sinew_result sinewi_clip_copy_outline(const sinew_clip *clip, sinew_clip **out_copy, sinew_error *error);

/* Roblox's kind of clip, which means the same on any rig with the right names. */
bool sinewi_clip_follows_rest(const sinew_clip *clip);
/* The same for the part from `start` to `end`, which may be infinite. */
sinew_result sinewi_clip_cut_outline(const sinew_clip *clip, double start, double end, sinew_clip **out_copy,
                                     sinew_error *error);

#endif
