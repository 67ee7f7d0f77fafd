/* frames.h: joints in model space as a position, a turn and a scale. Unlike a matrix this drops
 * shear, and in return always has a rotation to hand, under mirrored scales too. */
#ifndef SINEWI_FRAMES_H
#define SINEWI_FRAMES_H

#include "base/maths.h"
#include "base/trig.h"

#define SINEWI_DEGREES(degrees) ((float)((degrees)*SINEWI_PI / 180))

/* The public functions work in double precision. These are in floats and inline, for inner loops. */
static inline sinew_quat sinewi_quat_times(sinew_quat a, sinew_quat b)
{
    return (sinew_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

static inline sinew_quat sinewi_quat_undo(sinew_quat turn)
{
    return (sinew_quat){-turn.x, -turn.y, -turn.z, turn.w};
}

static inline sinew_vec3 sinewi_quat_apply(sinew_quat turn, sinew_vec3 v)
{
    const sinew_vec3 axis = {turn.x, turn.y, turn.z}, twice = sinewi_vec3_scale(sinewi_vec3_cross(axis, v), 2);
    return sinewi_vec3_add(sinewi_vec3_add(v, sinewi_vec3_scale(twice, turn.w)), sinewi_vec3_cross(axis, twice));
}

/* A turn as it looks through the mirrors that a scale's negative axes make. */
static inline sinew_quat sinewi_quat_through(sinew_quat turn, sinew_vec3 scale)
{
    const bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    return (sinew_quat){y != z ? -turn.x : turn.x, x != z ? -turn.y : turn.y, x != y ? -turn.z : turn.z, turn.w};
}

/* The turn that takes `from` to `to`, in the space that both are in. */
static inline sinew_quat sinewi_quat_change(sinew_quat from, sinew_quat to)
{
    return sinewi_quat_times(to, sinewi_quat_undo(from));
}

static inline sinew_vec3 sinewi_quat_unrotate(sinew_quat turn, sinew_vec3 v)
{
    return sinewi_quat_apply(sinewi_quat_undo(turn), v);
}

/* Radians, from 0 to pi. */
static inline float sinewi_quat_apart(sinew_quat a, sinew_quat b)
{
    const sinew_quat change = sinewi_quat_change(a, b);
    return 2 * (float)sinewi_atan2(sinewi_vec3_length((sinew_vec3){change.x, change.y, change.z}), fabsf(change.w));
}

static inline sinew_vec3 sinewi_vec3_shrink(sinew_vec3 v, sinew_vec3 scale)
{
    return (sinew_vec3){isnormal(scale.x) ? v.x / scale.x : 0, isnormal(scale.y) ? v.y / scale.y : 0,
                        isnormal(scale.z) ? v.z / scale.z : 0};
}

static inline float sinewi_vec3_apart(sinew_vec3 a, sinew_vec3 b)
{
    return sinewi_vec3_length(sinewi_vec3_subtract(a, b));
}

static inline sinew_vec3 sinewi_frame_vector(const sinew_transform *frame, sinew_vec3 vector)
{
    return sinewi_quat_apply(frame->rotation, sinewi_vec3_stretch(vector, frame->scale));
}

static inline sinew_vec3 sinewi_frame_point(const sinew_transform *frame, sinew_vec3 point)
{
    return sinewi_vec3_add(frame->translation, sinewi_frame_vector(frame, point));
}

static inline sinew_vec3 sinewi_frame_local_vector(const sinew_transform *frame, sinew_vec3 vector)
{
    return sinewi_vec3_shrink(sinewi_quat_unrotate(frame->rotation, vector), frame->scale);
}

static inline sinew_vec3 sinewi_frame_local_point(const sinew_transform *frame, sinew_vec3 point)
{
    return sinewi_frame_local_vector(frame, sinewi_vec3_subtract(point, frame->translation));
}

/* A child's frame, from its parent's place in `frames`. The parent may be SINEW_NONE. */
static inline sinew_transform sinewi_frame_of(const sinew_transform *frames, int32_t parent, sinew_transform local)
{
    if (parent == SINEW_NONE) {
        return local;
    }
    const sinew_transform *above = &frames[parent];
    return (sinew_transform){sinewi_frame_point(above, local.translation),
                             sinewi_quat_times(above->rotation, sinewi_quat_through(local.rotation, above->scale)),
                             sinewi_vec3_stretch(above->scale, local.scale)};
}

/* The other way. */
static inline sinew_transform sinewi_local_of(const sinew_transform *frames, int32_t parent, sinew_transform frame)
{
    if (parent == SINEW_NONE) {
        return frame;
    }
    const sinew_transform *above = &frames[parent];
    const sinew_quat turn = sinewi_quat_times(sinewi_quat_undo(above->rotation), frame.rotation);
    return (sinew_transform){sinewi_frame_local_point(above, frame.translation),
                             sinew_quat_normalize(sinewi_quat_through(turn, above->scale)),
                             sinewi_vec3_shrink(frame.scale, above->scale)};
}

#endif
