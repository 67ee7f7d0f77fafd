/* rotation.c: quaternions and Euler angles. */
#include "base/maths.h"
#include "base/trig.h"

static const sinewi_dquat no_rotation = {{0, 0, 0, 1}};
static const int euler_axes[6][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

static const int *axes_of(sinew_euler_order order)
{
    return euler_axes[(unsigned)order <= SINEW_EULER_ZYX ? order : SINEW_EULER_XYZ];
}

sinewi_dquat sinewi_dquat_widen(sinew_quat rotation)
{
    return (sinewi_dquat){{rotation.x, rotation.y, rotation.z, rotation.w}};
}

sinew_quat sinewi_dquat_narrow(sinewi_dquat rotation)
{
    return (sinew_quat){(float)rotation.q[0], (float)rotation.q[1], (float)rotation.q[2], (float)rotation.q[3]};
}

double sinewi_dquat_dot(sinewi_dquat a, sinewi_dquat b)
{
    return a.q[0] * b.q[0] + a.q[1] * b.q[1] + a.q[2] * b.q[2] + a.q[3] * b.q[3];
}

static sinewi_dquat weighted_sum(sinewi_dquat a, double a_weight, sinewi_dquat b, double b_weight)
{
    for (int i = 0; i < 4; i++) {
        a.q[i] = a.q[i] * a_weight + b.q[i] * b_weight;
    }
    return a;
}

static sinewi_dquat scaled(sinewi_dquat a, double factor)
{
    return (sinewi_dquat){{a.q[0] * factor, a.q[1] * factor, a.q[2] * factor, a.q[3] * factor}};
}

sinewi_dquat sinewi_dquat_normalize(sinewi_dquat rotation)
{
    const double length = sqrt(sinewi_dquat_dot(rotation, rotation));
    return length == 0 ? no_rotation : scaled(rotation, 1 / length);
}

sinewi_dquat sinewi_dquat_align(sinewi_dquat rotation, sinewi_dquat guide)
{
    return sinewi_dquat_dot(rotation, guide) < 0 ? scaled(rotation, -1) : rotation;
}

sinewi_dquat sinewi_dquat_multiply(sinewi_dquat a, sinewi_dquat b)
{
    const double *p = a.q, *q = b.q;
    return (sinewi_dquat){
        {p[3] * q[0] + p[0] * q[3] + p[1] * q[2] - p[2] * q[1], p[3] * q[1] - p[0] * q[2] + p[1] * q[3] + p[2] * q[0],
         p[3] * q[2] + p[0] * q[1] - p[1] * q[0] + p[2] * q[3], p[3] * q[3] - p[0] * q[0] - p[1] * q[1] - p[2] * q[2]}};
}

sinewi_dquat sinewi_dquat_slerp(sinewi_dquat from, sinewi_dquat to, double fraction)
{
    to = sinewi_dquat_align(to, from);
    /* Turn within the plane of `from` and the part of `to` that is square to it. Unlike an arc
     * cosine, this stays accurate for keys that are nearly equal. */
    const double cosine = sinewi_dquat_dot(from, to);
    const sinewi_dquat across = weighted_sum(to, 1, from, -cosine);
    const double sine = sqrt(sinewi_dquat_dot(across, across));
    if (sine < 1e-12) {
        return from;
    }
    const double angle = fraction * sinewi_atan2(sine, cosine);
    return weighted_sum(from, sinewi_cos(angle), across, sinewi_sin(angle) / sine);
}

sinewi_dquat sinewi_dquat_from_euler(const double radians[3], sinew_euler_order order)
{
    sinewi_dquat product = no_rotation;
    for (int i = 0; i < 3; i++) {
        const int axis = axes_of(order)[i];
        sinewi_dquat turn = {{0, 0, 0, sinewi_cos(radians[axis] / 2)}};
        turn.q[axis] = sinewi_sin(radians[axis] / 2);
        product = sinewi_dquat_multiply(product, turn);
    }
    return product;
}

void sinewi_dquat_to_matrix(sinewi_dquat rotation, double matrix[3][3])
{
    const double *q = rotation.q;
    for (int i = 0; i < 3; i++) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        matrix[i][i] = 1 - 2 * (q[j] * q[j] + q[k] * q[k]);
        matrix[i][j] = 2 * (q[i] * q[j] - q[k] * q[3]);
        matrix[j][i] = 2 * (q[i] * q[j] + q[k] * q[3]);
    }
}

void sinewi_dquat_to_euler(sinewi_dquat rotation, sinew_euler_order order, double radians[3])
{
    double m[3][3];
    sinewi_dquat_to_matrix(rotation, m);
    const int i = axes_of(order)[0], j = axes_of(order)[1], k = axes_of(order)[2];
    const double sign = j == (i + 1) % 3 ? 1 : -1;
    const double cosine = sqrt(m[i][i] * m[i][i] + m[i][j] * m[i][j]);
    radians[j] = sinewi_atan2(sign * m[i][k], cosine);
    if (cosine > 1e-8) {
        radians[i] = sinewi_atan2(-sign * m[j][k], m[k][k]);
        radians[k] = sinewi_atan2(-sign * m[i][j], m[i][i]);
    } else {
        /* The outer axes are in line, so the first takes the whole turn. */
        radians[i] = sinewi_atan2(sign * m[k][j], m[j][j]);
        radians[k] = 0;
    }
}

void sinewi_dquat_rotate(sinewi_dquat rotation, const double vector[3], double rotated[3])
{
    double m[3][3];
    sinewi_dquat_to_matrix(rotation, m);
    for (int row = 0; row < 3; row++) {
        rotated[row] = m[row][0] * vector[0] + m[row][1] * vector[1] + m[row][2] * vector[2];
    }
}

sinew_quat sinew_quat_from_axis_angle(sinew_vec3 axis, float radians)
{
    const sinewi_dquat direction = sinewi_dquat_normalize((sinewi_dquat){{axis.x, axis.y, axis.z, 0}});
    if (direction.q[3] != 0) {
        return sinewi_dquat_narrow(no_rotation);
    }
    const double half = (double)radians / 2;
    return sinewi_dquat_narrow(weighted_sum(direction, sinewi_sin(half), no_rotation, sinewi_cos(half)));
}

sinew_quat sinew_quat_from_euler(sinew_vec3 radians, sinew_euler_order order)
{
    return sinewi_dquat_narrow(sinewi_dquat_from_euler((double[3]){radians.x, radians.y, radians.z}, order));
}

sinew_vec3 sinew_quat_to_euler(sinew_quat rotation, sinew_euler_order order)
{
    double radians[3];
    sinewi_dquat_to_euler(sinewi_dquat_normalize(sinewi_dquat_widen(rotation)), order, radians);
    return (sinew_vec3){(float)radians[0], (float)radians[1], (float)radians[2]};
}

sinew_quat sinew_quat_multiply(sinew_quat a, sinew_quat b)
{
    return sinewi_dquat_narrow(sinewi_dquat_multiply(sinewi_dquat_widen(a), sinewi_dquat_widen(b)));
}

sinew_quat sinew_quat_inverse(sinew_quat rotation)
{
    return (sinew_quat){-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

sinew_quat sinew_quat_normalize(sinew_quat rotation)
{
    /* One that is as near to unit length as floats get is left alone, so that reading a rotation
     * and writing it back changes nothing. */
    const sinewi_dquat wide = sinewi_dquat_widen(rotation);
    return fabs(sinewi_dquat_dot(wide, wide) - 1) < 5e-7 ? rotation : sinewi_dquat_narrow(sinewi_dquat_normalize(wide));
}

sinew_quat sinew_quat_slerp(sinew_quat from, sinew_quat to, float fraction)
{
    return sinewi_dquat_narrow(sinewi_dquat_slerp(sinewi_dquat_normalize(sinewi_dquat_widen(from)),
                                                  sinewi_dquat_normalize(sinewi_dquat_widen(to)), fraction));
}

sinew_vec3 sinew_quat_rotate(sinew_quat rotation, sinew_vec3 vector)
{
    double v[3];
    sinewi_dquat_rotate(sinewi_dquat_widen(rotation), (double[3]){vector.x, vector.y, vector.z}, v);
    return (sinew_vec3){(float)v[0], (float)v[1], (float)v[2]};
}

float sinewi_vec3_angle(sinew_vec3 a, sinew_vec3 b)
{
    a = sinewi_vec3_direction(a);
    b = sinewi_vec3_direction(b);
    const float sine = sinewi_vec3_length(sinewi_vec3_cross(a, b)), cosine = sinewi_vec3_dot(a, b);
    return sine == 0 && cosine == 0 ? 0 : (float)sinewi_atan2(sine, cosine);
}

sinew_quat sinewi_quat_between(sinew_vec3 from, sinew_vec3 to)
{
    from = sinewi_vec3_direction(from);
    to = sinewi_vec3_direction(to);
    sinew_vec3 axis = sinewi_vec3_cross(from, to);
    float w = 1 + sinewi_vec3_dot(from, to);
    if (w < 1e-6F) {
        /* Opposites: any half turn will do. */
        axis = sinewi_vec3_cross(from, fabsf(from.z) < 0.7F ? (sinew_vec3){0, 0, 1} : (sinew_vec3){1, 0, 0});
        w = 0;
    }
    return sinew_quat_normalize((sinew_quat){axis.x, axis.y, axis.z, w});
}
