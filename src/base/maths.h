/* maths.h: the rest of the maths library: vector arithmetic, and the rotations in double precision
 * on which both the public functions and the exact evaluator stand. Quaternions are x y z w.
 * Beside it are frames.h and rigid.h for transforms, precise.h for doubles, and trig.h. */
#ifndef SINEWI_MATHS_H
#define SINEWI_MATHS_H

#include "sinew/maths.h"

#include <math.h>

/* clang-format off */
#define SINEWI_IDENTITY {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}
/* clang-format on */

static inline double sinewi_clamp(double value, double least, double most)
{
    return value < least ? least : value > most ? most : value;
}

/* NaN gives 0. */
static inline float sinewi_within_unit(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static inline sinew_vec3 sinewi_vec3_add(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sinew_vec3 sinewi_vec3_subtract(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sinew_vec3 sinewi_vec3_scale(sinew_vec3 v, float factor)
{
    return (sinew_vec3){v.x * factor, v.y * factor, v.z * factor};
}

/* from + way * amount */
static inline sinew_vec3 sinewi_vec3_along(sinew_vec3 from, sinew_vec3 way, float amount)
{
    return sinewi_vec3_add(from, sinewi_vec3_scale(way, amount));
}

static inline float sinewi_vec3_dot(sinew_vec3 a, sinew_vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sinew_vec3 sinewi_vec3_cross(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float sinewi_vec3_length(sinew_vec3 v)
{
    return sqrtf(sinewi_vec3_dot(v, v));
}

static inline sinew_vec3 sinewi_vec3_lerp(sinew_vec3 from, sinew_vec3 to, float fraction)
{
    return sinewi_vec3_add(from, sinewi_vec3_scale(sinewi_vec3_subtract(to, from), fraction));
}

/* `fallback` when it has no direction. */
static inline sinew_vec3 sinewi_vec3_direction_or(sinew_vec3 v, sinew_vec3 fallback)
{
    const float length = sinewi_vec3_length(v);
    return length > 1e-18F && length < 1e18F ? sinewi_vec3_scale(v, 1 / length) : fallback;
}

static inline sinew_vec3 sinewi_vec3_stretch(sinew_vec3 v, sinew_vec3 factors)
{
    return (sinew_vec3){v.x * factors.x, v.y * factors.y, v.z * factors.z};
}

/* A zero vector stays zero. */
static inline sinew_vec3 sinewi_vec3_direction(sinew_vec3 v)
{
    const float length = sinewi_vec3_length(v);
    return isnormal(length) ? sinewi_vec3_scale(v, 1 / length) : (sinew_vec3){0, 0, 0};
}

/* What is left of `v` square to a unit axis. */
static inline sinew_vec3 sinewi_vec3_reject(sinew_vec3 v, sinew_vec3 axis)
{
    return sinewi_vec3_subtract(v, sinewi_vec3_scale(axis, sinewi_vec3_dot(v, axis)));
}

/* Radians, from 0 to pi; 0 if either is zero. */
float sinewi_vec3_angle(sinew_vec3 a, sinew_vec3 b);
/* The least turn that takes one direction to another. They may have any length; none if either is zero. */
sinew_quat sinewi_quat_between(sinew_vec3 from, sinew_vec3 to);

static inline sinew_vec3 sinewi_vec3_load(const float *xyz)
{
    return (sinew_vec3){xyz[0], xyz[1], xyz[2]};
}

static inline sinew_vec3 sinewi_mat4_column(const sinew_mat4 *matrix, int column)
{
    return sinewi_vec3_load(&matrix->m[4 * column]);
}

static inline sinew_mat4 sinewi_mat4_moved_by(const sinew_mat4 *frame, const sinew_transform *offset)
{
    const sinew_mat4 matrix = sinew_transform_to_mat4(offset);
    return sinew_mat4_multiply(frame, &matrix);
}

static inline bool sinewi_mat4_equal(const sinew_mat4 *a, const sinew_mat4 *b)
{
    bool same = true;
    for (int i = 0; i < 16; i++) {
        same &= a->m[i] == b->m[i];
    }
    return same;
}

static inline bool sinewi_vec3_finite(sinew_vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline bool sinewi_box_is_empty(sinew_box box)
{
    return box.min.x > box.max.x;
}

static inline sinew_vec3 sinewi_box_centre(sinew_box box)
{
    return sinewi_vec3_lerp(box.min, box.max, 0.5F);
}

static inline float sinewi_box_longest_side(sinew_box box)
{
    const sinew_vec3 size = sinewi_vec3_subtract(box.max, box.min);
    return sinewi_box_is_empty(box) ? 0 : fmaxf(size.x, fmaxf(size.y, size.z));
}

/* Leaves out the translation. */
sinew_vec3 sinewi_mat4_apply_linear(const sinew_mat4 *matrix, sinew_vec3 v);
/* An axis of turning, as seen from within `frame`, whose scale and handedness make no difference. */
sinew_vec3 sinewi_axis_within(const sinew_mat4 *frame, sinew_vec3 axis);

/* The index of the first value that is infinite or NaN, or `count`. */
size_t sinewi_first_not_finite(const float *values, size_t count);
bool sinewi_transform_finite(const sinew_transform *transform);
sinew_transform sinewi_transform_between(const sinew_transform *from, const sinew_transform *to, float fraction);
bool sinewi_transform_is_identity(const sinew_transform *transform);

/* Splits an affine matrix into outer * inner, where inner is a rotation. Inner is identity, and
 * the result false, unless the matrix has shear, which one transform cannot hold. */
bool sinewi_mat4_decompose(const sinew_mat4 *matrix, sinew_transform *outer, sinew_quat *inner);

static inline sinew_quat sinewi_mat4_rotation(const sinew_mat4 *matrix)
{
    sinew_transform outer;
    sinew_quat inner;
    sinewi_mat4_decompose(matrix, &outer, &inner);
    return sinew_quat_multiply(outer.rotation, inner);
}

typedef struct sinewi_dquat {
    double q[4];
} sinewi_dquat;

sinewi_dquat sinewi_dquat_widen(sinew_quat rotation);
sinew_quat sinewi_dquat_narrow(sinewi_dquat rotation);
double sinewi_dquat_dot(sinewi_dquat a, sinewi_dquat b);
sinewi_dquat sinewi_dquat_normalize(sinewi_dquat rotation);
/* The same rotation, in the hemisphere of `guide`. */
sinewi_dquat sinewi_dquat_align(sinewi_dquat rotation, sinewi_dquat guide);
sinewi_dquat sinewi_dquat_multiply(sinewi_dquat a, sinewi_dquat b);
sinewi_dquat sinewi_dquat_slerp(sinewi_dquat from, sinewi_dquat to, double fraction);
sinewi_dquat sinewi_dquat_from_euler(const double radians[3], sinew_euler_order order);
void sinewi_dquat_to_euler(sinewi_dquat rotation, sinew_euler_order order, double radians[3]);
/* As matrix[row][column]. */
void sinewi_dquat_to_matrix(sinewi_dquat rotation, double matrix[3][3]);
void sinewi_dquat_rotate(sinewi_dquat rotation, const double vector[3], double rotated[3]);

#endif
