/* local.h: from a joint's local transform to a matrix, for WIDTH joints or characters at once. */
#ifndef SINEWI_KERNELS_LOCAL_H
#define SINEWI_KERNELS_LOCAL_H

#include "base/simd.h"
#include "playback/kernels.h"

/* The top three rows of an affine matrix. */
typedef struct affine {
    vec m[3][4];
} affine;

/* Sets the first three columns, as sinew_transform_to_mat4() does. */
KERNEL void set_rotation(affine *local, const vec q[4])
{
    const vec x2 = q[0] + q[0], y2 = q[1] + q[1], z2 = q[2] + q[2];
    const vec xx = q[0] * x2, yy = q[1] * y2, zz = q[2] * z2;
    const vec xy = q[0] * y2, xz = q[0] * z2, yz = q[1] * z2;
    const vec wx = q[3] * x2, wy = q[3] * y2, wz = q[3] * z2;
    local->m[0][0] = (1 - yy) - zz;
    local->m[1][0] = xy + wz;
    local->m[2][0] = xz - wy;
    local->m[0][1] = xy - wz;
    local->m[1][1] = (1 - xx) - zz;
    local->m[2][1] = yz + wx;
    local->m[0][2] = xz + wy;
    local->m[1][2] = yz - wx;
    local->m[2][2] = (1 - xx) - yy;
}

KERNEL void scale_columns(affine *local, const vec scale[3])
{
    UNROLLED_FOR (int i = 0; i < 9; i++) {
        local->m[i / 3][i % 3] *= scale[i % 3];
    }
}

/* The rows of a part: the character's own where it has moved, else the rig's. */
KERNEL const sinewi_row *posed_rows(const sinewi_mix *pose, int32_t block, sinewi_part part)
{
    const sinewi_block *blocks = pose->moved[block] & 1 << part ? pose->blocks : pose->rig->rest;
    return blocks[block].row + sinewi_first_row(part);
}

KERNEL size_t floats_in(sinew_matrix_layout layout)
{
    return layout == SINEW_MATRIX_3X4 ? 12 : 16;
}

KERNEL const sinewi_steps *steps_for(const sinewi_batch *batch)
{
    return batch->frames.to[0] ? &batch->rig->all_steps : &batch->rig->palette_steps;
}

#endif
