/* maths.h: vectors, rotations and matrices. Right-handed, +Y up, column vectors, radians.
 * These functions give the same bits on every platform, unlike the C library's trigonometry. */
#ifndef SINEW_MATHS_H
#define SINEW_MATHS_H

#include "base.h"

typedef struct sinew_vec3 {
    float x, y, z;
} sinew_vec3;

typedef struct sinew_quat {
    float x, y, z, w;
} sinew_quat;

/* Scales, then rotates, then translates. */
typedef struct sinew_transform {
    sinew_vec3 translation;
    sinew_quat rotation;
    sinew_vec3 scale;
} sinew_transform;

/* Column-major: the translation is m[12], m[13], m[14]. */
typedef struct sinew_mat4 {
    float m[16];
} sinew_mat4;

/* The top three rows of an affine matrix, row-major: the translation is m[3], m[7], m[11]. */
typedef struct sinew_mat3x4 {
    float m[12];
} sinew_mat3x4;

typedef enum sinew_matrix_layout {
    SINEW_MATRIX_4X4 = 0, /* sinew_mat4 */
    SINEW_MATRIX_3X4 = 1, /* sinew_mat3x4 */
    SINEW_MATRIX_FORCE_32 = 0x7fffffff
} sinew_matrix_layout;

/* Axis-aligned. Empty when min.x > max.x. */
typedef struct sinew_box {
    sinew_vec3 min, max;
} sinew_box;

/* Order ABC is the product Ra * Rb * Rc, so the turn about C happens first. */
typedef enum sinew_euler_order {
    SINEW_EULER_XYZ = 0,
    SINEW_EULER_XZY = 1,
    SINEW_EULER_YZX = 2,
    SINEW_EULER_YXZ = 3,
    SINEW_EULER_ZXY = 4,
    SINEW_EULER_ZYX = 5,
    SINEW_EULER_FORCE_32 = 0x7fffffff
} sinew_euler_order;

/* The axis may have any length; a zero axis gives no rotation. */
SINEW_API sinew_quat sinew_quat_from_axis_angle(sinew_vec3 axis, float radians);
SINEW_API sinew_quat sinew_quat_from_euler(sinew_vec3 radians, sinew_euler_order order);
SINEW_API sinew_vec3 sinew_quat_to_euler(sinew_quat rotation, sinew_euler_order order);
/* b first, then a. */
SINEW_API sinew_quat sinew_quat_multiply(sinew_quat a, sinew_quat b);
/* Of a unit quaternion. */
SINEW_API sinew_quat sinew_quat_inverse(sinew_quat rotation);
/* A zero quaternion gives no rotation. */
SINEW_API sinew_quat sinew_quat_normalize(sinew_quat rotation);
/* The short way round. `fraction` may lie outside 0 to 1. */
SINEW_API sinew_quat sinew_quat_slerp(sinew_quat from, sinew_quat to, float fraction);
SINEW_API sinew_vec3 sinew_quat_rotate(sinew_quat rotation, sinew_vec3 vector);

SINEW_API sinew_transform sinew_transform_identity(void);
SINEW_API sinew_mat4 sinew_transform_to_mat4(const sinew_transform *transform);

SINEW_API sinew_mat4 sinew_mat4_identity(void);
/* Of two affine matrices: b first, then a. */
SINEW_API sinew_mat4 sinew_mat4_multiply(const sinew_mat4 *a, const sinew_mat4 *b);
/* Of an affine matrix. False, with *out_inverse untouched, when it has none. */
SINEW_API bool sinew_mat4_invert(const sinew_mat4 *matrix, sinew_mat4 *out_inverse);
SINEW_API sinew_vec3 sinew_mat4_apply(const sinew_mat4 *matrix, sinew_vec3 point);

SINEW_API sinew_box sinew_box_empty(void);
SINEW_API sinew_box sinew_box_union(sinew_box a, sinew_box b);
/* The least box that holds `box` after it has been moved by `matrix`. */
SINEW_API sinew_box sinew_box_transform(sinew_box box, const sinew_mat4 *matrix);

#endif
