/* compose.h: model space and palettes for a batch, with one character in each lane of a vector. */
#ifndef SINEWI_KERNELS_COMPOSE_H
#define SINEWI_KERNELS_COMPOSE_H

#include "playback/kernels/local.h"

#if WIDTH > 1
#include "playback/kernels/single.h"
#endif

/* One joint's local transform, in the order of a block's rows. */
typedef struct lane_local {
    vec row[SINEWI_ROWS];
} lane_local;

/* From one part of each character's block to eight joints' rows across the characters. */
KERNEL void transpose_part(const sinewi_batch *batch, int32_t block, sinewi_part part, lane_local *locals)
{
    const sinewi_row *rows[WIDTH];
    UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
        rows[c] = posed_rows(&batch->poses[c < batch->count ? c : 0], block, part);
    }
    const int first = sinewi_first_row(part);
    UNROLLED_FOR (int row = 0; row < sinewi_row_count(part); row++) {
        UNROLLED_FOR (int lane = 0; lane < SINEWI_LANES; lane += 4) {
            vec v[4];
            UNROLLED_FOR (int i = 0; i < 4; i++) {
#if WIDTH == 1
                v[i] = rows[0][row].lane[lane + i];
#else
                v[i] = load_quads(&rows[i][row].lane[lane], &rows[(i + 4) % WIDTH][row].lane[lane]);
#endif
            }
#if WIDTH > 1
            transpose_quads(v);
#endif
            UNROLLED_FOR (int i = 0; i < 4; i++) {
                locals[lane + i].row[first + row] = v[i];
            }
        }
    }
}

/* Sets `moved` to what any of the characters has moved, and transposes that. */
KERNEL void transpose_poses(const sinewi_batch *batch, lane_local *locals, uint8_t *moved)
{
    for (int32_t block = 0; block < batch->rig->joint_blocks; block++) {
        unsigned any = 0;
        for (int c = 0; c < batch->count; c++) {
            any |= batch->poses[c].moved[block];
        }
        moved[block] = (uint8_t)any;
        if (any & SINEWI_MOVED_ROTATION) {
            transpose_part(batch, block, SINEWI_ROTATION, locals + (size_t)block * SINEWI_LANES);
        }
        if (any & SINEWI_MOVED_TRANSLATION) {
            transpose_part(batch, block, SINEWI_TRANSLATION, locals + (size_t)block * SINEWI_LANES);
        }
        if (any & SINEWI_MOVED_SCALE) {
            transpose_part(batch, block, SINEWI_SCALE, locals + (size_t)block * SINEWI_LANES);
        }
    }
}

KERNEL void read_part(const lane_local *local, const float *rest, unsigned moved, sinewi_part part, vec *to)
{
    const int first = sinewi_first_row(part);
    if (moved & 1U << part) {
        UNROLLED_FOR (int i = 0; i < sinewi_row_count(part); i++) {
            to[i] = local->row[first + i];
        }
    } else {
        UNROLLED_FOR (int i = 0; i < sinewi_row_count(part); i++) {
            to[i] = splat(rest[(first + i) * SINEWI_LANES]);
        }
    }
}

KERNEL void compose_models(const sinewi_batch *batch, const lane_local *locals, const uint8_t *moved, affine *models)
{
    const sinewi_block *rest_blocks = batch->rig->rest;
    const uint8_t *rest_scaled = batch->rig->rest_scaled;
    const sinewi_steps steps = *steps_for(batch);
    for (const sinewi_step *next = steps.items; next < steps.items + steps.count; next++) {
        const sinewi_step step = *next;
        const uint32_t block = (uint32_t)step.lane / SINEWI_LANES;
        const unsigned parts = moved[block];
        const float *rest = &rest_blocks[block].row[0].lane[(uint32_t)step.lane % SINEWI_LANES];
        affine local;
        vec v[4];
        read_part(&locals[step.lane], rest, parts, SINEWI_ROTATION, v);
        set_rotation(&local, v);
        /* A scale of 1 changes no bit, so it does not matter who else is in the batch. */
        if (RARELY(parts & SINEWI_MOVED_SCALE || rest_scaled[block])) {
            read_part(&locals[step.lane], rest, parts, SINEWI_SCALE, v);
            UNROLLED_FOR (int i = 0; i < 3; i++) {
                scale_column(&local, i, v[i]);
            }
        }
        read_part(&locals[step.lane], rest, parts, SINEWI_TRANSLATION, v);
        UNROLLED_FOR (int i = 0; i < 3; i++) {
            local.m[i][3] = v[i];
        }
        affine *model = &models[step.joint];
        if (RARELY(step.parent == SINEW_NONE)) {
            UNROLLED_FOR (int i = 0; i < 12; i++) {
                model->m[i / 4][i % 4] = local.m[i / 4][i % 4];
            }
            continue;
        }
        UNROLLED_FOR (int row = 0; row < 3; row++) {
            const vec *p = models[step.parent].m[row];
            const vec x = p[0], y = p[1], z = p[2], w = p[3];
            UNROLLED_FOR (int c = 0; c < 4; c++) {
                const vec entry = x * local.m[0][c] + y * local.m[1][c] + z * local.m[2][c];
                model->m[row][c] = c == 3 ? entry + w : entry;
            }
        }
    }
}

/* Entry (row, column) of model * bind, or of the model alone. */
KERNEL vec entry_of(const affine *model, const sinew_mat4 *bind, int row, int column)
{
    const vec *m = model->m[row];
    if (bind == NULL) {
        return m[column];
    }
    const float *b = &bind->m[4 * column];
    const vec entry = m[0] * b[0] + m[1] * b[1] + m[2] * b[2];
    return column == 3 ? entry + m[3] : entry;
}

/* Four floats that lie side by side in the output, for each character. */
KERNEL void make_run(const affine *model, const sinew_mat4 *bind, sinew_matrix_layout layout, int run, vec v[4])
{
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        v[i] = layout == SINEW_MATRIX_3X4 ? entry_of(model, bind, run, i)
               : i < 3                    ? entry_of(model, bind, i, run)
                                          : splat(run == 3);
    }
#if WIDTH > 1
    transpose_quads(v);
#endif
}

KERNEL void write_matrices(const sinewi_batch *batch, const affine *models, bool palette, sinew_matrix_layout layout)
{
    const sinew_rig *rig = batch->rig;
    const int32_t count = palette ? rig->parts.palette_count : rig->parts.joints.count;
    const int32_t *joints = rig->palette_joints;
    const sinew_mat4 *binds = rig->inverse_binds;
    /* A lane with no character holds a copy of the first, and writes it there again. */
    float *to[WIDTH];
    UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
        to[c] = (palette ? &batch->palettes : &batch->frames)->to[c < batch->count ? c : 0];
    }
    size_t at = 0;
    for (int32_t i = 0; i < count; i++) {
        const affine *model = &models[palette ? joints[i] : i];
        UNROLLED_FOR (int run = 0; run < (int)floats_in(layout) / 4; run++, at += 4) {
            vec v[4];
            make_run(model, palette ? &binds[i] : NULL, layout, run, v);
#if WIDTH == 1
            memcpy(to[0] + at, v, sizeof v);
#else
            UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
                store_quad(to[c] + at, quad_of(v[c % 4], c / 4));
            }
#endif
        }
    }
}

static void compose(const sinewi_batch *batch)
{
#if WIDTH > 1
    /* A batch costs the same however few of its lanes are in use. */
    if (batch->count <= WIDTH * 3 / 8 + 1) {
        for (int32_t c = 0; c < batch->count; c++) {
            compose_single(batch, c);
        }
        return;
    }
#endif
    const size_t lanes = (size_t)batch->rig->joint_blocks * SINEWI_LANES;
    affine *models = batch->scratch;
    lane_local *locals = (lane_local *)(models + lanes);
    uint8_t *moved = (uint8_t *)(locals + lanes);
    transpose_poses(batch, locals, moved);
    compose_models(batch, locals, moved, models);
    if (batch->frames.to[0] != NULL && batch->frames.layout == SINEW_MATRIX_3X4) {
        write_matrices(batch, models, false, SINEW_MATRIX_3X4);
    } else if (batch->frames.to[0] != NULL) {
        write_matrices(batch, models, false, SINEW_MATRIX_4X4);
    }
    if (batch->palettes.to[0] != NULL && batch->palettes.layout == SINEW_MATRIX_3X4) {
        write_matrices(batch, models, true, SINEW_MATRIX_3X4);
    } else if (batch->palettes.to[0] != NULL) {
        write_matrices(batch, models, true, SINEW_MATRIX_4X4);
    }
}

static void fence(void)
{
#if WIDTH > 1
    stream_fence();
#endif
}

#endif
