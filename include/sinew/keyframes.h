/* keyframes.h: a loop of position, rotation, scale and alpha for something with no skeleton.
 * Keyframes never change, so nodes and threads can share them. They need no scene. */
#ifndef SINEW_KEYFRAMES_H
#define SINEW_KEYFRAMES_H

#include "context.h"
#include "maths.h"

typedef struct sinew_keyframes sinew_keyframes;

/* Joined by straight lines. The first value holds before the first key and the last after the
 * last: nothing blends across the loop's seam. */
typedef struct sinew_keys {
    int32_t count;
    const double *times; /* Seconds, in order, from 0 to the duration. */
    const float *values;
} sinew_keys;

typedef struct sinew_keyframes_desc {
    uint32_t size;
    double duration;     /* Seconds, above 0. Required. */
    sinew_keys position; /* 3 floats a key. */
    sinew_keys rotation; /* 3: radians about X, then Y, then Z. They are never wrapped: 0 to 2 pi is a turn. */
    sinew_keys scale;    /* 3 */
    sinew_keys alpha;    /* 1 */
} sinew_keyframes_desc;

SINEW_API void sinew_keyframes_desc_init(sinew_keyframes_desc *desc, size_t size);

/* Copies the keys. */
SINEW_API sinew_result sinew_keyframes_create(sinew_context *context, const sinew_keyframes_desc *desc,
                                              sinew_keyframes **out_keyframes, sinew_error *error);
SINEW_API sinew_keyframes *sinew_keyframes_retain(sinew_keyframes *keyframes);
SINEW_API void sinew_keyframes_release(sinew_keyframes *keyframes);

SINEW_API const sinew_keyframes_desc *sinew_keyframes_describe(const sinew_keyframes *keyframes);

/* Replaces what has keys, and leaves the rest. The time wraps round the loop. Either may be NULL. */
SINEW_API sinew_result sinew_keyframes_sample(const sinew_keyframes *keyframes, double time, sinew_transform *transform,
                                              float *alpha);

#endif
