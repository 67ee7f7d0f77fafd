/* matrix.c: affine matrices and boxes. Composing does its operations in the kernels' order, so
 * that a frame worked out here has the same bits as one from a batch. */
#include "base/maths.h"
#include "base/memory.h"

#include <float.h>

size_t sinewi_first_not_finite(const float *values, size_t count)
{
    size_t index = 0;
    while (index < count && isfinite(values[index])) {
        index++;
    }
    return index;
}

bool sinewi_transform_finite(const sinew_transform *transform)
{
    const sinew_quat q = transform->rotation;
    return sinewi_vec3_finite(transform->translation) && sinewi_vec3_finite(transform->scale) &&
           sinewi_vec3_finite((sinew_vec3){q.x, q.y, q.z}) && isfinite(q.w);
}

bool sinewi_transform_is_identity(const sinew_transform *transform)
{
    const sinew_vec3 t = transform->translation, s = transform->scale;
    const sinew_quat q = transform->rotation;
    return t.x == 0 && t.y == 0 && t.z == 0 && q.x == 0 && q.y == 0 && q.z == 0 && s.x == 1 && s.y == 1 && s.z == 1;
}

sinew_transform sinew_transform_identity(void)
{
    return (sinew_transform)SINEWI_IDENTITY;
}

sinew_transform sinewi_transform_between(const sinew_transform *from, const sinew_transform *to, float fraction)
{
    return (sinew_transform){sinewi_vec3_lerp(from->translation, to->translation, fraction),
                             sinew_quat_slerp(from->rotation, to->rotation, fraction),
                             sinewi_vec3_lerp(from->scale, to->scale, fraction)};
}

sinew_mat4 sinew_mat4_identity(void)
{
    return (sinew_mat4){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
}

static sinew_mat4 from_columns(sinew_vec3 x, sinew_vec3 y, sinew_vec3 z, sinew_vec3 t)
{
    return (sinew_mat4){{x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, t.x, t.y, t.z, 1}};
}

sinew_mat4 sinew_transform_to_mat4(const sinew_transform *transform)
{
    const sinew_quat q = transform->rotation;
    const float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    const float xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return from_columns(sinewi_vec3_scale((sinew_vec3){(1 - yy) - zz, xy + wz, xz - wy}, transform->scale.x),
                        sinewi_vec3_scale((sinew_vec3){xy - wz, (1 - xx) - zz, yz + wx}, transform->scale.y),
                        sinewi_vec3_scale((sinew_vec3){xz + wy, yz - wx, (1 - xx) - yy}, transform->scale.z),
                        transform->translation);
}

sinew_vec3 sinewi_mat4_apply_linear(const sinew_mat4 *matrix, sinew_vec3 v)
{
    const float *m = matrix->m;
    return (sinew_vec3){m[0] * v.x + m[4] * v.y + m[8] * v.z, m[1] * v.x + m[5] * v.y + m[9] * v.z,
                        m[2] * v.x + m[6] * v.y + m[10] * v.z};
}

sinew_vec3 sinew_mat4_apply(const sinew_mat4 *matrix, sinew_vec3 point)
{
    return sinewi_vec3_add(sinewi_mat4_apply_linear(matrix, point), sinewi_mat4_column(matrix, 3));
}

sinew_mat4 sinew_mat4_multiply(const sinew_mat4 *a, const sinew_mat4 *b)
{
    return from_columns(
        sinewi_mat4_apply_linear(a, sinewi_mat4_column(b, 0)), sinewi_mat4_apply_linear(a, sinewi_mat4_column(b, 1)),
        sinewi_mat4_apply_linear(a, sinewi_mat4_column(b, 2)), sinew_mat4_apply(a, sinewi_mat4_column(b, 3)));
}

bool sinew_mat4_invert(const sinew_mat4 *matrix, sinew_mat4 *out_inverse)
{
    const sinew_vec3 x = sinewi_mat4_column(matrix, 0), y = sinewi_mat4_column(matrix, 1);
    const sinew_vec3 z = sinewi_mat4_column(matrix, 2);
    const float determinant = sinewi_vec3_dot(x, sinewi_vec3_cross(y, z));
    if (determinant == 0) {
        return false;
    }
    const sinew_vec3 rows[3] = {sinewi_vec3_cross(y, z), sinewi_vec3_cross(z, x), sinewi_vec3_cross(x, y)};
    sinew_mat4 inverse = sinew_mat4_identity();
    for (int r = 0; r < 3; r++) {
        const sinew_vec3 row = {rows[r].x / determinant, rows[r].y / determinant, rows[r].z / determinant};
        inverse.m[r] = row.x;
        inverse.m[4 + r] = row.y;
        inverse.m[8 + r] = row.z;
        inverse.m[12 + r] = -sinewi_vec3_dot(row, sinewi_mat4_column(matrix, 3));
    }
    if (sinewi_first_not_finite(inverse.m, 16) < 16) {
        return false;
    }
    *out_inverse = inverse;
    return true;
}

sinew_vec3 sinewi_axis_within(const sinew_mat4 *frame, sinew_vec3 axis)
{
    const sinew_vec3 x = sinewi_vec3_direction_or(sinewi_mat4_column(frame, 0), (sinew_vec3){1, 0, 0});
    const sinew_vec3 y = sinewi_vec3_direction_or(sinewi_mat4_column(frame, 1), (sinew_vec3){0, 1, 0});
    const sinew_vec3 z = sinewi_vec3_direction_or(sinewi_mat4_column(frame, 2), (sinew_vec3){0, 0, 1});
    const sinew_vec3 within = {sinewi_vec3_dot(x, axis), sinewi_vec3_dot(y, axis), sinewi_vec3_dot(z, axis)};
    return sinewi_vec3_scale(within, sinewi_vec3_dot(x, sinewi_vec3_cross(y, z)) < 0 ? -1.0F : 1.0F);
}

sinew_box sinew_box_empty(void)
{
    return (sinew_box){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
}

sinew_box sinew_box_union(sinew_box a, sinew_box b)
{
    if (sinewi_box_is_empty(a) || sinewi_box_is_empty(b)) {
        return sinewi_box_is_empty(a) ? b : a;
    }
    return (sinew_box){{SINEWI_MIN(a.min.x, b.min.x), SINEWI_MIN(a.min.y, b.min.y), SINEWI_MIN(a.min.z, b.min.z)},
                       {SINEWI_MAX(a.max.x, b.max.x), SINEWI_MAX(a.max.y, b.max.y), SINEWI_MAX(a.max.z, b.max.z)}};
}

sinew_box sinew_box_transform(sinew_box box, const sinew_mat4 *matrix)
{
    if (sinewi_box_is_empty(box)) {
        return box;
    }
    const sinew_vec3 half = sinewi_vec3_scale(sinewi_vec3_subtract(box.max, box.min), 0.5F);
    const sinew_vec3 centre = sinew_mat4_apply(matrix, sinewi_vec3_add(box.min, half));
    sinew_mat4 magnitudes;
    for (int i = 0; i < 16; i++) {
        magnitudes.m[i] = fabsf(matrix->m[i]);
    }
    const sinew_vec3 reach = sinewi_mat4_apply_linear(&magnitudes, half);
    return (sinew_box){sinewi_vec3_subtract(centre, reach), sinewi_vec3_add(centre, reach)};
}
