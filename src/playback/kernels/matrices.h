/* matrices.h: writes a batch's frames or palettes, turning them from a character in each lane back
 * to an array for each character. A "run" is four floats that lie side by side in such an array. */
#ifndef SINEWI_KERNELS_MATRICES_H
#define SINEWI_KERNELS_MATRICES_H

#include "playback/kernels/local.h"

enum { RUNS_IN_LINE = 4, FLOATS_IN_LINE = 16 };

typedef struct matrix_source {
    const affine *models;
    const int32_t *joints; /* With `binds`, for a palette. */
    const sinew_mat4 *binds;
    bool palette;
    sinew_matrix_layout layout;
} matrix_source;

/* Entry (row, column) of the model, times the inverse bind for a palette. */
KERNEL vec entry_of(matrix_source from, size_t matrix, int row, int column)
{
    if (!from.palette) {
        return from.models[matrix].m[row][column];
    }
    const vec *m = from.models[from.joints[matrix]].m[row];
    const float *b = &from.binds[matrix].m[4 * column];
    const vec entry = m[0] * b[0] + m[1] * b[1] + m[2] * b[2];
    return column == 3 ? entry + m[3] : entry;
}

KERNEL int runs_in(sinew_matrix_layout layout)
{
    return layout == SINEW_MATRIX_3X4 ? 3 : 4;
}

/* The given run, counted from the matrix `first`. Afterwards v[c % 4] holds character c's, in quad c / 4. */
KERNEL void make_run(matrix_source from, size_t first, int run, vec v[4])
{
    const size_t matrix = first + (size_t)(run / runs_in(from.layout));
    run %= runs_in(from.layout);
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        v[i] = from.layout == SINEW_MATRIX_3X4 ? entry_of(from, matrix, run, i)
               : i < 3                         ? entry_of(from, matrix, i, run)
                                               : splat(run == 3);
    }
#if WIDTH > 1
    transpose_quads(v);
#endif
}

KERNEL void write_run(matrix_source from, size_t first, int run, float *const to[WIDTH], size_t at)
{
    vec v[4];
    make_run(from, first, run, v);
#if WIDTH == 1
    memcpy(to[0] + at, v, sizeof v);
#else
    UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
        store_quad(to[c] + at, quad_of(v[c % 4], c / 4));
    }
#endif
}

#if WIDTH > 1
/* Writes whole cache lines, one character after another, since that is what streaming needs. It
 * takes four matrices at a time, and returns how many it wrote. */
KERNEL size_t write_lines(matrix_source from, size_t count, float *const to[WIDTH], bool streamed)
{
    const int lines = runs_in(from.layout);
    size_t first = 0, at = 0;
    for (; first + 4 <= count; first += 4, at += (size_t)lines * FLOATS_IN_LINE) {
        UNROLLED_FOR (int line = 0; line < lines; line++) {
            vec runs[RUNS_IN_LINE][4];
            UNROLLED_FOR (int run = 0; run < RUNS_IN_LINE; run++) {
                make_run(from, first, line * RUNS_IN_LINE + run, runs[run]);
            }
            UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
                UNROLLED_FOR (int run = 0; run < RUNS_IN_LINE; run += WIDTH / 4) {
                    const vec v = join_quads(runs[run][c % 4], runs[run + WIDTH / 4 - 1][c % 4], c / 4);
                    float *place = to[c] + at + line * FLOATS_IN_LINE + 4 * run;
                    if (streamed) {
                        stream(place, v);
                    } else {
                        store(place, v);
                    }
                }
            }
        }
    }
    return first;
}
#endif

KERNEL void write_matrices(const sinewi_batch *batch, const affine *models, bool palette, sinew_matrix_layout layout)
{
    const sinew_rig *rig = batch->rig;
    const sinewi_matrices *matrices = palette ? &batch->palettes : &batch->frames;
    const matrix_source from = {models, rig->palette_joints, rig->inverse_binds, palette, layout};
    const size_t count = (size_t)(palette ? rig->parts.palette_count : rig->parts.joints.count);
    /* A lane with no character holds a copy of the first, and writes it there again. */
    float *to[WIDTH];
    UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
        to[c] = matrices->to[c < batch->count ? c : 0];
    }
    size_t matrix = 0;
#if WIDTH > 1
    if (palette && matrices->streamed) {
        UNROLLED_FOR (int c = 0; c < WIDTH; c++) {
            __builtin_prefetch(to[c] + count / 4 * 4 * floats_in(layout), 1);
        }
    }
    if (!SINEWI_SMALL_CORE) {
        matrix =
            palette && matrices->streamed ? write_lines(from, count, to, true) : write_lines(from, count, to, false);
    }
#endif
    for (; matrix < count; matrix++) {
        UNROLLED_FOR (int run = 0; run < runs_in(layout); run++) {
            write_run(from, matrix, run, to, matrix * floats_in(layout) + 4 * (size_t)run);
        }
    }
}

#endif
