/* single.h: model space for a character that is alone, with a column of a matrix in each quad of a
 * vector. It does the batch's operations in the batch's order, and so gets the same bits. */
#ifndef SINEWI_KERNELS_SINGLE_H
#define SINEWI_KERNELS_SINGLE_H

#include "playback/kernels/local.h"

enum { MATRIX_VECS = 16 / WIDTH };

/* Column-major. The fourth row means nothing. */
typedef struct columns {
    vec v[MATRIX_VECS];
} columns;

KERNEL void convert_block(const sinewi_mix *pose, int32_t block, columns *locals)
{
    const sinewi_row *rotation = posed_rows(pose, block, SINEWI_ROTATION);
    const sinewi_row *translation = posed_rows(pose, block, SINEWI_TRANSLATION);
    const bool scaled = pose->moved[block] & SINEWI_MOVED_SCALE || pose->rig->rest_scaled[block];
    for (int at = 0; at < SINEWI_LANES; at += WIDTH) {
        affine local;
        set_rotation(&local, (vec[4]){load(&rotation[0].lane[at]), load(&rotation[1].lane[at]),
                                      load(&rotation[2].lane[at]), load(&rotation[3].lane[at])});
        if (RARELY(scaled)) {
            const sinewi_row *scale = posed_rows(pose, block, SINEWI_SCALE);
            scale_columns(&local,
                          (vec[3]){load(&scale[0].lane[at]), load(&scale[1].lane[at]), load(&scale[2].lane[at])});
        }
        UNROLLED_FOR (int i = 0; i < MATRIX_VECS; i++) {
            vec v[WIDTH / 4][4];
            UNROLLED_FOR (int half = 0; half < WIDTH / 4; half++) {
                const int column = i * WIDTH / 4 + half;
                UNROLLED_FOR (int row = 0; row < 3; row++) {
                    v[half][row] = column < 3 ? local.m[row][column] : load(&translation[row].lane[at]);
                }
                v[half][3] = v[half][2];
                transpose_quads(v[half]);
            }
            UNROLLED_FOR (int lane = 0; lane < WIDTH; lane++) {
                locals[at + lane].v[i] = join_quads(v[0][lane % 4], v[WIDTH / 4 - 1][lane % 4], lane / 4);
            }
        }
    }
}

/* Each of `right` holds one row of the right-hand matrix, with every entry four times over. */
KERNEL columns product_by_rows(const columns *left, const columns right[3])
{
    static const float adds_nothing[4] = {-0.0F, -0.0F, -0.0F, -0.0F};
    const float *m = (const float *)left;
    const vec x = load_twice(m), y = load_twice(m + 4), z = load_twice(m + 8);
    columns product;
    UNROLLED_FOR (int i = 0; i < MATRIX_VECS; i++) {
        product.v[i] = x * right[0].v[i] + y * right[1].v[i] + z * right[2].v[i];
    }
    product.v[MATRIX_VECS - 1] += load_quads(WIDTH == 8 ? adds_nothing : m + 12, m + 12);
    return product;
}

KERNEL columns product_of(const columns *left, const columns *right)
{
    columns rows[3];
    UNROLLED_FOR (int i = 0; i < MATRIX_VECS; i++) {
        const vec v = right->v[i];
        rows[0].v[i] = SHUFFLE(v, v, 0, 0, 0, 0);
        rows[1].v[i] = SHUFFLE(v, v, 1, 1, 1, 1);
        rows[2].v[i] = SHUFFLE(v, v, 2, 2, 2, 2);
    }
    return product_by_rows(left, rows);
}

/* GCC would copy the struct sixteen bytes at a time. */
KERNEL void put_columns(columns *to, columns matrix)
{
    UNROLLED_FOR (int i = 0; i < MATRIX_VECS; i++) {
        to->v[i] = matrix.v[i];
    }
}

KERNEL void write_matrix(float *to, columns matrix, sinew_matrix_layout layout)
{
    if (layout == SINEW_MATRIX_4X4) {
        static const float last_row[16] = {[15] = 1};
        UNROLLED_FOR (int i = 0; i < MATRIX_VECS; i++) {
            store(to + i * WIDTH, SHUFFLE(matrix.v[i], load(last_row + i * WIDTH), 0, 1, 2, 7));
        }
        return;
    }
#if WIDTH == 8
    const vec xy = SHUFFLE(matrix.v[0], matrix.v[1], 0, 4, 1, 5), z = SHUFFLE(matrix.v[0], matrix.v[1], 2, 6, 3, 7);
    store(to, interleave_quads(xy));
    store_quad(to + 8, quad_of(interleave_quads(z), 0));
#else
    transpose_quads(matrix.v);
    UNROLLED_FOR (int row = 0; row < 3; row++) {
        store(to + 4 * row, matrix.v[row]);
    }
#endif
}

KERNEL void write_single_palette(const sinew_rig *rig, const columns *models, float *to, sinew_matrix_layout layout)
{
    const int32_t *joints = rig->palette_joints;
    const sinewi_row *spread = rig->spread_binds;
    for (const int32_t *end = joints + rig->parts.palette_count; joints < end; joints++) {
        columns bind[3];
        UNROLLED_FOR (int i = 0; i < 3 * MATRIX_VECS; i++) {
            bind[i / MATRIX_VECS].v[i % MATRIX_VECS] = load((const float *)spread + i * WIDTH);
        }
        write_matrix(to, product_by_rows(&models[*joints], bind), layout);
        spread += SINEWI_SPREAD_ROWS;
        to += floats_in(layout);
    }
}

static void compose_single(const sinewi_batch *batch, int32_t character)
{
    const sinew_rig *rig = batch->rig;
    const sinewi_steps steps = *steps_for(batch);
    columns *locals = batch->scratch, *models = locals + (size_t)rig->joint_blocks * SINEWI_LANES;
    for (int32_t block = 0; block < steps.block_count; block++) {
        convert_block(&batch->poses[character], block, locals + (size_t)block * SINEWI_LANES);
    }
    const sinewi_step *step = steps.items, *end = step + steps.count;
    for (; step < end && step->parent == SINEW_NONE; step++) {
        put_columns(&models[step->joint], locals[step->lane]);
    }
    for (; step < end; step++) {
        put_columns(&models[step->joint], product_of(&models[step->parent], &locals[step->lane]));
    }

    if (batch->frames.to[0] != NULL) {
        const sinew_matrix_layout layout = batch->frames.layout;
        float *to = batch->frames.to[character];
        for (int32_t j = 0, count = rig->parts.joints.count; j < count; j++, to += floats_in(layout)) {
            write_matrix(to, models[j], layout);
        }
    }
    if (batch->palettes.to[0] != NULL && batch->palettes.layout == SINEW_MATRIX_3X4) {
        write_single_palette(rig, models, batch->palettes.to[character], SINEW_MATRIX_3X4);
    } else if (batch->palettes.to[0] != NULL) {
        write_single_palette(rig, models, batch->palettes.to[character], SINEW_MATRIX_4X4);
    }
}

#endif
