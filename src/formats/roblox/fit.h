/* fit.h: following any motion with the keys that Roblox has.
 *
 * Between each two of the motion's own keys, every segment that the target can say is tried against
 * it. Where none comes close enough, the span is halved, down to one tick. So easing that can be
 * kept is kept exactly, and the halves of different joints fall at the same times. */
#ifndef SINEWI_ROBLOX_FIT_H
#define SINEWI_ROBLOX_FIT_H

#include "asset/drivers.h"
#include "formats/sink.h"

/* A single number is vector.q[0]. */
typedef struct sinewi_sample {
    sinewi_value vector, rotation;
} sinewi_sample;

typedef enum sinewi_key_kind {
    SINEWI_KEYS_OF_POSES,  /* Linear, constant or eased. */
    SINEWI_KEYS_OF_FLOATS, /* Linear, constant or cubic. */
    SINEWI_KEYS_OF_TURNS   /* Linear or constant. */
} sinewi_key_kind;

typedef struct sinewi_motion {
    sinewi_key_kind kind;
    /* An angle that could be any number of whole turns takes the value nearest to that of `near`. */
    sinewi_sample (*sample)(const void *user, double time, const sinewi_sample *near);
    const void *user;
    const sinew_curve *curves[6]; /* What it is made from. Any may be NULL or repeated. */
    double duration, tolerance;
    bool to_the_end; /* Has a key at the duration, even if it stops moving sooner. */
} sinewi_motion;

typedef struct sinewi_fitted_key {
    double time;
    sinewi_sample value;
    sinew_segment segment;
    double in_slope, out_slope;
} sinewi_fitted_key;

/* Zero is fresh. It can be used again, and is freed with sinewi_fit_free(). */
typedef struct sinewi_fit {
    SINEWI_ARRAY(sinewi_fitted_key) keys;
    SINEWI_ARRAY(double) corners;
    /* These count all the motions so far. */
    int32_t key_count, miss_count; /* A miss is a span that is too short to halve, and still strays. */
    bool baked;                    /* Some was not kept exactly. */
} sinewi_fit;

/* Replaces fit->keys. The first is at time 0. Returns whether all is well with the sink. */
bool sinewi_fit_motion(sinewi_sink *sink, const sinewi_motion *motion, sinewi_fit *fit);
void sinewi_fit_free(sinewi_fit *fit, sinew_context *context);

#endif
