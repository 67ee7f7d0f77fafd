/* cframe.c: Roblox's frames, whose rotations are matrices. */
#include "base/maths.h"
#include "instances/tree.h"

const sinewi_cframe sinewi_cframe_identity = {{0, 0, 0}, {1, 0, 0, 0, 1, 0, 0, 0, 1}};

sinewi_cframe sinewi_cframe_from(sinew_vec3 position, sinew_quat rotation)
{
    double matrix[3][3];
    sinewi_dquat_to_matrix(sinewi_dquat_normalize(sinewi_dquat_widen(rotation)), matrix);
    /* Adding zero turns -0 into 0. */
    sinewi_cframe cframe = {{position.x + 0.0F, position.y + 0.0F, position.z + 0.0F}, {0}};
    for (int i = 0; i < 9; i++) {
        cframe.rotation[i] = (float)matrix[i / 3][i % 3] + 0.0F;
    }
    return cframe;
}

bool sinewi_cframe_split(const sinewi_cframe *cframe, sinew_transform *out_transform)
{
    *out_transform = sinew_transform_identity();
    if (sinewi_first_not_finite(cframe->position, 3) < 3 || sinewi_first_not_finite(cframe->rotation, 9) < 9) {
        return false;
    }
    double m[9];
    for (int i = 0; i < 9; i++) {
        m[i] = cframe->rotation[i];
    }
    /* Each row is the quaternion times one of its own components; the largest is the most exact. */
    const sinewi_dquat rows[4] = {{{1 + m[0] - m[4] - m[8], m[1] + m[3], m[2] + m[6], m[7] - m[5]}},
                                  {{m[1] + m[3], 1 - m[0] + m[4] - m[8], m[5] + m[7], m[2] - m[6]}},
                                  {{m[2] + m[6], m[5] + m[7], 1 - m[0] - m[4] + m[8], m[3] - m[1]}},
                                  {{m[7] - m[5], m[2] - m[6], m[3] - m[1], 1 + m[0] + m[4] + m[8]}}};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i].q[i] > rows[best].q[best] ? i : best;
    }
    out_transform->translation = sinewi_vec3_load(cframe->position);
    out_transform->rotation = sinewi_dquat_narrow(sinewi_dquat_normalize(rows[best]));
    return true;
}

sinew_transform sinewi_cframe_transform(sinewi_cframe cframe)
{
    sinew_transform transform;
    sinewi_cframe_split(&cframe, &transform);
    return transform;
}

sinew_vec3 sinewi_cframe_turn(const sinewi_cframe *cframe, sinew_vec3 vector)
{
    return (sinew_vec3){sinewi_vec3_dot(sinewi_vec3_load(cframe->rotation), vector),
                        sinewi_vec3_dot(sinewi_vec3_load(cframe->rotation + 3), vector),
                        sinewi_vec3_dot(sinewi_vec3_load(cframe->rotation + 6), vector)};
}

sinew_vec3 sinewi_cframe_apply(const sinewi_cframe *cframe, sinew_vec3 point)
{
    return sinewi_vec3_add(sinewi_cframe_turn(cframe, point), sinewi_vec3_load(cframe->position));
}

sinewi_cframe sinewi_cframe_multiply(sinewi_cframe a, sinewi_cframe b)
{
    const sinew_vec3 position = sinewi_cframe_apply(&a, sinewi_vec3_load(b.position));
    sinewi_cframe product = {{position.x, position.y, position.z}, {0}};
    for (int column = 0; column < 3; column++) {
        const float *m = b.rotation + column;
        const sinew_vec3 axis = sinewi_cframe_turn(&a, (sinew_vec3){m[0], m[3], m[6]});
        product.rotation[column] = axis.x;
        product.rotation[3 + column] = axis.y;
        product.rotation[6 + column] = axis.z;
    }
    return product;
}

sinewi_cframe sinewi_cframe_invert(sinewi_cframe cframe)
{
    const float *m = cframe.rotation;
    sinewi_cframe inverse = {{0, 0, 0}, {m[0], m[3], m[6], m[1], m[4], m[7], m[2], m[5], m[8]}};
    const sinew_vec3 back = sinewi_cframe_turn(&inverse, sinewi_vec3_load(cframe.position));
    inverse.position[0] = 0 - back.x;
    inverse.position[1] = 0 - back.y;
    inverse.position[2] = 0 - back.z;
    return inverse;
}

sinewi_cframe sinewi_cframe_within(sinewi_cframe base, sinewi_cframe cframe)
{
    return sinewi_cframe_multiply(sinewi_cframe_invert(base), cframe);
}

sinewi_cframe sinewi_cframe_lerp(sinewi_cframe from, sinewi_cframe to, double fraction)
{
    if (fraction == 0 || fraction == 1) {
        return fraction == 0 ? from : to;
    }
    const sinew_quat start = sinewi_cframe_transform(from).rotation, end = sinewi_cframe_transform(to).rotation;
    const sinewi_dquat turn = sinewi_dquat_slerp(sinewi_dquat_widen(start), sinewi_dquat_widen(end), fraction);
    return sinewi_cframe_from(
        sinewi_vec3_lerp(sinewi_vec3_load(from.position), sinewi_vec3_load(to.position), (float)fraction),
        sinewi_dquat_narrow(turn));
}
