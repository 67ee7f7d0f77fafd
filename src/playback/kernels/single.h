/* single.h: model space for a character that is alone, with a column of a matrix in each quad.
 * It does the batch's operations in the batch's order, and so gets the same bits. */
#ifndef SINEWI_KERNELS_SINGLE_H
#define SINEWI_KERNELS_SINGLE_H

#include "playback/kernels/local.h"

/* The fourth floats mean nothing. */
typedef struct columns {
    quad c[4];
} columns;

/* A block's local matrices, one row of lanes for each entry. */
typedef struct local_block {
    sinewi_row m[3][4];
} local_block;

KERNEL void convert_block(const sinewi_mix *pose, int32_t block, local_block *to)
{
    const sinewi_row *rotation = posed_rows(pose, block, SINEWI_ROTATION);
    const sinewi_row *translation = posed_rows(pose, block, SINEWI_TRANSLATION);
    const sinewi_row *scale = posed_rows(pose, block, SINEWI_SCALE);
    const bool scaled = pose->moved[block] & SINEWI_MOVED_SCALE || pose->rig->rest_scaled[block];
    for (int at = 0; at < SINEWI_LANES; at += WIDTH) {
        affine local;
        set_rotation(&local, (vec[4]){load(&rotation[0].lane[at]), load(&rotation[1].lane[at]),
                                      load(&rotation[2].lane[at]), load(&rotation[3].lane[at])});
        UNROLLED_FOR (int i = 0; i < 3; i++) {
            local.m[i][3] = load(&translation[i].lane[at]);
            if (scaled) {
                scale_column(&local, i, load(&scale[i].lane[at]));
            }
        }
        UNROLLED_FOR (int i = 0; i < 12; i++) {
            store(&to->m[i / 4][i % 4].lane[at], local.m[i / 4][i % 4]);
        }
    }
}

KERNEL quad mix_columns(const columns *matrix, float x, float y, float z)
{
    return matrix->c[0] * x + matrix->c[1] * y + matrix->c[2] * z;
}

KERNEL void write_matrix(float *to, columns matrix, sinew_matrix_layout layout)
{
    const quad *c = matrix.c;
    if (layout == SINEW_MATRIX_4X4) {
        UNROLLED_FOR (int i = 0; i < 4; i++) {
            const quad last_row = {0, 0, 0, i == 3};
            store_quad(to + 4 * i, __builtin_shufflevector(c[i], last_row, 0, 1, 2, 7));
        }
        return;
    }
    const quad low01 = __builtin_shufflevector(c[0], c[1], 0, 4, 1, 5);
    const quad low23 = __builtin_shufflevector(c[2], c[3], 0, 4, 1, 5);
    const quad high01 = __builtin_shufflevector(c[0], c[1], 2, 6, 3, 7);
    const quad high23 = __builtin_shufflevector(c[2], c[3], 2, 6, 3, 7);
    store_quad(to, __builtin_shufflevector(low01, low23, 0, 1, 4, 5));
    store_quad(to + 4, __builtin_shufflevector(low01, low23, 2, 3, 6, 7));
    store_quad(to + 8, __builtin_shufflevector(high01, high23, 0, 1, 4, 5));
}

KERNEL void write_single_palette(const sinew_rig *rig, const columns *models, float *to, sinew_matrix_layout layout)
{
    const int32_t *joints = rig->palette_joints;
    const sinew_mat4 *inverse_binds = rig->inverse_binds;
    for (int32_t i = 0, count = rig->parts.palette_count; i < count; i++, to += floats_in(layout)) {
        const columns model = models[joints[i]];
        const float *bind = inverse_binds[i].m;
        columns product;
        UNROLLED_FOR (int c = 0; c < 4; c++) {
            product.c[c] = mix_columns(&model, bind[4 * c], bind[4 * c + 1], bind[4 * c + 2]);
        }
        product.c[3] += model.c[3];
        write_matrix(to, product, layout);
    }
}

static void compose_single(const sinewi_batch *batch, int32_t character)
{
    const sinew_rig *rig = batch->rig;
    local_block *locals = batch->scratch;
    columns *models = (columns *)(locals + rig->joint_blocks);
    for (int32_t block = 0; block < rig->joint_blocks; block++) {
        convert_block(&batch->poses[character], block, &locals[block]);
    }

    const sinewi_steps steps = *steps_for(batch);
    for (const sinewi_step *step = steps.items; step < steps.items + steps.count; step++) {
        const float *local =
            &locals[(uint32_t)step->lane / SINEWI_LANES].m[0][0].lane[(uint32_t)step->lane % SINEWI_LANES];
        const size_t across = SINEWI_LANES, down = 4 * across;
        columns model;
        if (step->parent == SINEW_NONE) {
            UNROLLED_FOR (size_t c = 0; c < 4; c++) {
                model.c[c] = (quad){local[c * across], local[c * across + down], local[c * across + 2 * down], 0};
            }
        } else {
            const columns parent = models[step->parent];
            UNROLLED_FOR (size_t c = 0; c < 4; c++) {
                model.c[c] =
                    mix_columns(&parent, local[c * across], local[c * across + down], local[c * across + 2 * down]);
            }
            model.c[3] += parent.c[3];
        }
        models[step->joint] = model;
    }

    if (batch->frames.to[0] != NULL) {
        const sinew_matrix_layout layout = batch->frames.layout;
        for (int32_t j = 0; j < rig->parts.joints.count; j++) {
            write_matrix(batch->frames.to[character] + (size_t)j * floats_in(layout), models[j], layout);
        }
    }
    if (batch->palettes.to[0] != NULL && batch->palettes.layout == SINEW_MATRIX_3X4) {
        write_single_palette(rig, models, batch->palettes.to[character], SINEW_MATRIX_3X4);
    } else if (batch->palettes.to[0] != NULL) {
        write_single_palette(rig, models, batch->palettes.to[character], SINEW_MATRIX_4X4);
    }
}

#endif
