/* cframe.c: between Roblox's rotation matrices and quaternions. */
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
