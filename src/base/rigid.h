/* rigid.h: transforms that only turn and move. */
#ifndef SINEWI_RIGID_H
#define SINEWI_RIGID_H

#include "base/maths.h"

static inline sinew_transform sinewi_rigid(sinew_vec3 translation, sinew_quat rotation)
{
    return (sinew_transform){translation, sinew_quat_normalize(rotation), {1, 1, 1}};
}

static inline sinew_transform sinewi_rigid_at(sinew_vec3 translation)
{
    return (sinew_transform){translation, {0, 0, 0, 1}, {1, 1, 1}};
}

static inline sinew_vec3 sinewi_rigid_apply(sinew_transform frame, sinew_vec3 point)
{
    return sinewi_vec3_add(frame.translation, sinew_quat_rotate(frame.rotation, point));
}

/* b first, then a. */
static inline sinew_transform sinewi_rigid_multiply(sinew_transform a, sinew_transform b)
{
    return sinewi_rigid(sinewi_rigid_apply(a, b.translation), sinew_quat_multiply(a.rotation, b.rotation));
}

static inline sinew_transform sinewi_rigid_invert(sinew_transform frame)
{
    const sinew_quat back = sinew_quat_inverse(frame.rotation);
    return sinewi_rigid(sinew_quat_rotate(back, sinewi_vec3_scale(frame.translation, -1)), back);
}

/* `frame` as it is seen from `base`. */
static inline sinew_transform sinewi_rigid_within(sinew_transform base, sinew_transform frame)
{
    return sinewi_rigid_multiply(sinewi_rigid_invert(base), frame);
}

#endif
