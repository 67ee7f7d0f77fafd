/* compose.h: model space and palettes for a batch, with one character in each lane of a vector. */
#ifndef SINEWI_KERNELS_COMPOSE_H
#define SINEWI_KERNELS_COMPOSE_H

#include "playback/kernels/matrices.h"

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

KERNEL void splat_rest(const sinewi_block *rest, sinewi_part part, lane_local *locals)
{
    const int first = sinewi_first_row(part);
    UNROLLED_FOR (int lane = 0; lane < SINEWI_LANES; lane++) {
        UNROLLED_FOR (int row = first; row < first + sinewi_row_count(part); row++) {
            locals[lane].row[row] = splat(rest->row[row].lane[lane]);
        }
    }
}

KERNEL void gather_part(const sinewi_batch *batch, int32_t block, unsigned moved, sinewi_part part, lane_local *locals)
{
    if (moved & 1U << part) {
        transpose_part(batch, block, part, locals);
    } else {
        splat_rest(&batch->rig->rest[block], part, locals);
    }
}

/* Scales are gathered only for the blocks that it marks as `scaled`. A scale of 1 changes no bit, so
 * it does not matter who else is in the batch. */
KERNEL void gather_locals(const sinewi_batch *batch, lane_local *locals, bool *scaled)
{
    for (int32_t block = 0; block < steps_for(batch)->block_count; block++, locals += SINEWI_LANES) {
        unsigned moved = 0;
        for (int c = 0; c < batch->count; c++) {
            moved |= batch->poses[c].moved[block];
        }
        gather_part(batch, block, moved, SINEWI_ROTATION, locals);
        gather_part(batch, block, moved, SINEWI_TRANSLATION, locals);
        scaled[block] = moved & SINEWI_MOVED_SCALE || batch->rig->rest_scaled[block];
        if (scaled[block]) {
            gather_part(batch, block, moved, SINEWI_SCALE, locals);
        }
    }
}

/* `parent` is NULL for a root. */
KERNEL void compose_joint(const affine *parent, const lane_local *from, bool scaled, affine *model)
{
    const vec *translation = from->row + SINEWI_TRANSLATION_ROW;
    affine local;
    set_rotation(&local, from->row + SINEWI_ROTATION_ROW);
    if (scaled) {
        scale_columns(&local, from->row + SINEWI_SCALE_ROW);
    }
    UNROLLED_FOR (int row = 0; row < 3; row++) {
        if (parent == NULL) {
            UNROLLED_FOR (int c = 0; c < 4; c++) {
                model->m[row][c] = c < 3 ? local.m[row][c] : translation[row];
            }
            continue;
        }
        const vec x = parent->m[row][0], y = parent->m[row][1], z = parent->m[row][2];
        UNROLLED_FOR (int c = 0; c < 3; c++) {
            model->m[row][c] = x * local.m[0][c] + y * local.m[1][c] + z * local.m[2][c];
        }
        model->m[row][3] = x * translation[0] + y * translation[1] + z * translation[2] + parent->m[row][3];
    }
}

KERNEL void compose_models(sinewi_steps steps, const lane_local *locals, const bool *scaled, affine *models)
{
    const sinewi_step *step = steps.items, *end = step + steps.count;
    for (; step < end && step->parent == SINEW_NONE; step++) {
        compose_joint(NULL, &locals[step->lane], scaled[(uint32_t)step->lane / SINEWI_LANES], &models[step->joint]);
    }
    for (; step < end; step++) {
        if (RARELY(scaled[(uint32_t)step->lane / SINEWI_LANES])) {
            compose_joint(&models[step->parent], &locals[step->lane], true, &models[step->joint]);
        } else {
            compose_joint(&models[step->parent], &locals[step->lane], false, &models[step->joint]);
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
    bool *scaled = (bool *)(locals + lanes);
    gather_locals(batch, locals, scaled);
    compose_models(*steps_for(batch), locals, scaled, models);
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
