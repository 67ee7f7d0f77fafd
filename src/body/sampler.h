/* sampler.h: a clip on a rig, read as model-space frames at many times. */
#ifndef SINEWI_SAMPLER_H
#define SINEWI_SAMPLER_H

#include "asset/anatomy.h"
#include "asset/bake.h"

typedef struct sinewi_sampler {
    sinewi_arena arena; /* Its users' scratch too. */
    const sinew_rig *rig;
    sinew_clip *clip; /* Made of curves: unpacked, if the one given was packed. */
    double duration;
    sinewi_drivers *drivers; /* For each slot. */
    /* For each joint. Only those that are wanted are worked out; the others stay at rest. */
    bool *wanted;
    sinew_transform *locals, *frames;
} sinewi_sampler;

/* Close it whatever this returns. It starts at rest, with no joint wanted. */
sinew_result sinewi_sampler_open(sinewi_sampler *sampler, sinew_clip *clip, const sinew_rig *rig, sinew_error *error);
void sinewi_sampler_close(sinewi_sampler *sampler);
/* Opens it on a clip that must have an end, and makes a copy of that clip with no curves. */
sinew_result sinewi_sampler_begin_copy(sinewi_sampler *sampler, sinew_clip *clip, const sinew_rig *rig,
                                       sinew_clip **out_copy, sinew_error *error);

/* With its ancestors. SINEW_NONE is ignored. */
void sinewi_sampler_want(sinewi_sampler *sampler, int32_t joint);
void sinewi_sampler_want_roles(sinewi_sampler *sampler);

sinew_result sinewi_sampler_seek(sinewi_sampler *sampler, double time, sinew_error *error);
void sinewi_sampler_rest(sinewi_sampler *sampler);

typedef struct sinewi_times {
    double *items;
    int32_t count;
} sinewi_times;

/* Times from 0 to the duration, about `rate` a second. They fall on the wanted joints' keys, up to twice
 * that often, and each jump has one on either side. They last as long as the sampler. */
sinew_result sinewi_sampler_times(sinewi_sampler *sampler, double rate, sinewi_times *out_times, sinew_error *error);

/* A curve of that property for a joint of the rig, with no keys. */
sinew_curve sinewi_curve_for_joint(const sinew_rig *rig, int32_t joint, sinew_property property,
                                   sinew_curve_space space);
/* Copies a curve of one clip to another, as keys if it is a function. */
sinew_result sinewi_clip_take_curve(sinew_clip *clip, const sinew_curve *curve, sinew_error *error);

static inline sinew_vec3 sinewi_value_vector(sinewi_value value)
{
    return (sinew_vec3){(float)value.q[0], (float)value.q[1], (float)value.q[2]};
}

static inline sinewi_value sinewi_vector_value(sinew_vec3 v)
{
    return (sinewi_value){{v.x, v.y, v.z, 0}};
}

/* 0 up to `from`, 1 beyond `to`, and no corners. */
static inline float sinewi_ramp(float value, float from, float to)
{
    const float t = fminf(fmaxf((value - from) / (to - from), 0), 1);
    return t * t * (3 - 2 * t);
}

#endif
