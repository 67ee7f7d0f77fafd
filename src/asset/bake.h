/* bake.h: turning any motion into straight keys, and thinning keys, within a stated error.
 * Errors are as sinewi_value_distance() measures them. */
#ifndef SINEWI_BAKE_H
#define SINEWI_BAKE_H

#include "asset/drivers.h"
#include "base/memory.h"

typedef struct sinewi_key {
    double time;
    sinewi_value value;
} sinewi_key;

/* Joined by lines or, for SINEWI_ROTATION, by slerps, with neighbours in one hemisphere. Two keys
 * at one time make a jump; there are never three. Zero is empty. Free with SINEWI_FREE_ARRAY(). */
typedef SINEWI_ARRAY(sinewi_key) sinewi_keys;

/* A value that changes with time. At a jump it gives the later value. */
typedef struct sinewi_signal {
    sinewi_part part; /* SINEWI_ROTATION for unit quaternions; any other for up to four plain numbers. */
    sinewi_value (*sample)(const void *user, double time);
    const void *user;
    /* The curves that it is made from, at whose keys it may turn or jump. Any may be NULL or repeated. */
    const sinew_curve *const *curves;
    int32_t curve_count;
} sinewi_signal;

/* Replaces `keys` with ones that follow the signal from `start` to `end`. The first is at the start,
 * and the last at the end. It fails on values that are not finite, and past a few million keys. */
sinew_result sinewi_bake(sinew_context *context, const sinewi_signal *signal, double start, double end,
                         double tolerance, sinewi_keys *keys, sinew_error *error);

/* The same for one part of a slot, in absolute values, from time 0. */
sinew_result sinewi_bake_slot(const sinewi_drivers *drivers, const sinew_rig *rig, int32_t slot, sinewi_part part,
                              double end, double tolerance, sinewi_keys *keys, sinew_error *error);

/* Drops the keys that their neighbours can stand for. The first and the last stay. */
void sinewi_thin(sinewi_keys *keys, sinewi_part part, double tolerance);

/* The value that lies `fraction` of the way from one to the other. */
sinewi_value sinewi_value_mix(sinewi_part part, sinewi_value from, sinewi_value to, double fraction);

/* Adds the keys to the clip as a linear curve. `model` gives all that is not keys. */
sinew_result sinewi_clip_add_keys(sinew_clip *clip, const sinew_curve *model, const sinewi_keys *keys,
                                  sinew_error *error);

#endif
