/* skin.h: morphs and skins WIDTH vertices at once. The vertices of a block share their joints, so
 * each matrix entry is one broadcast and nothing is gathered. */
#ifndef SINEWI_KERNELS_SKIN_H
#define SINEWI_KERNELS_SKIN_H

#include "playback/kernels/local.h"

#include <float.h>

KERNEL float matrix_entry(const float *matrix, sinew_matrix_layout layout, int row, int column)
{
    return matrix[layout == SINEW_MATRIX_3X4 ? 4 * row + column : 4 * column + row];
}

/* With a count of 0, it is the first matrix as it stands. */
KERNEL affine blend_matrices(const float *matrices, sinew_matrix_layout layout, const uint32_t *joints,
                             const sinewi_row *weights, int32_t count, int at)
{
    const float *matrix = matrices + (count > 0 ? joints[0] : 0) * floats_in(layout);
    affine sum;
    UNROLLED_FOR (int i = 0; i < 12; i++) {
        sum.m[i / 4][i % 4] = splat(matrix_entry(matrix, layout, i / 4, i % 4));
    }
    if (count <= 1) {
        return sum;
    }
    UNROLLED_FOR (int i = 0; i < 12; i++) {
        sum.m[i / 4][i % 4] *= load(&weights[0].lane[at]);
    }
    for (int32_t k = 1; k < count; k++) {
        const vec weight = load(&weights[k].lane[at]);
        matrix = matrices + joints[k] * floats_in(layout);
        UNROLLED_FOR (int i = 0; i < 12; i++) {
            sum.m[i / 4][i % 4] += weight * matrix_entry(matrix, layout, i / 4, i % 4);
        }
    }
    return sum;
}

KERNEL void scatter(sinew_buffer buffer, const uint32_t *vertices, vec v[4])
{
#if WIDTH == 1
    memcpy((char *)buffer.data + *vertices * buffer.stride, v, 3 * sizeof(float));
#else
    /* Pairs of x and y go out as one store each. */
    const vec low = SHUFFLE(v[0], v[1], 0, 4, 1, 5), high = SHUFFLE(v[0], v[1], 2, 6, 3, 7);
    _Alignas(32) float xy[2][WIDTH], z[WIDTH];
    store(xy[0], low);
    store(xy[1], high);
    store(z, v[2]);
    UNROLLED_FOR (int i = 0; i < WIDTH; i++) {
        char *to = (char *)buffer.data + vertices[i] * buffer.stride;
        memcpy(to, &xy[i / 2 % 2][i / 4 * 4 + i % 2 * 2], 2 * sizeof(float));
        memcpy(to + 2 * sizeof(float), &z[i], sizeof(float));
    }
#endif
}

KERNEL void cross(const vec a[3], const vec b[3], vec product[3])
{
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        product[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    }
}

KERNEL vec dot3(const vec a[3], const vec b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* By the cofactors, which are the inverse transpose times the determinant. */
KERNEL void turn_normal(const affine *matrix, const vec normal[3], vec turned[4])
{
    const vec *x = matrix->m[0], *y = matrix->m[1], *z = matrix->m[2];
    vec yz[3], nx[3];
    cross(y, z, yz);
    cross(normal, x, nx);
    turned[0] = dot3(yz, normal);
    turned[1] = dot3(nx, z);
    turned[2] = -dot3(nx, y);
    const vec length = square_root(maximum(dot3(turned, turned), splat(FLT_MIN)));
    const vec to_unit = flip(1 / length, sign_of(dot3(yz, x)));
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        turned[i] *= to_unit;
    }
}

/* `first_row` is 0 for positions and 3 for normals. */
KERNEL void read_morphed(const sinewi_row *base, const sinewi_skin_plan *plan, int32_t morphs, const float *weights,
                         int first_row, int at, vec v[3])
{
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        v[i] = load(&base[i].lane[at]);
    }
    for (int32_t k = 0; RARELY(k < morphs); k++) {
        const float weight = weights[plan->morph_targets[k]];
        if (weight != 0) {
            UNROLLED_FOR (int i = 0; i < 3; i++) {
                v[i] += weight * load(&plan->morph_rows[6 * (size_t)k + (size_t)(first_row + i)].lane[at]);
            }
        }
    }
}

KERNEL void skin_blocks(sinewi_skin_plan plan, const sinew_skinning_desc desc, sinew_matrix_layout layout)
{
    for (int32_t b = 0; b < plan.block_count; b++) {
        const sinewi_vertex_block *block = &plan.blocks[b];
        const sinewi_block_counts counts = plan.counts[b];
        const int32_t morphs = desc.morph_weights ? counts.morphs : 0;
        for (int at = 0; at < SINEWI_LANES; at += WIDTH) {
            const affine matrix = blend_matrices(desc.matrices, layout, plan.joints, plan.weights,
                                                 desc.rigid ? 0 : counts.influences, at);
            vec from[3], to[4];
            if (desc.positions.data != NULL) {
                read_morphed(block->position, &plan, morphs, desc.morph_weights, 0, at, from);
                UNROLLED_FOR (int i = 0; i < 3; i++) {
                    to[i] = dot3(matrix.m[i], from) + matrix.m[i][3];
                }
                scatter(desc.positions, &block->vertex[at], to);
            }
            if (desc.normals.data != NULL) {
                read_morphed(block->normal, &plan, morphs, desc.morph_weights, 3, at, from);
                turn_normal(&matrix, from, to);
                scatter(desc.normals, &block->vertex[at], to);
            }
        }
        plan.joints += counts.influences;
        plan.weights += counts.influences;
        plan.morph_targets += counts.morphs;
        plan.morph_rows += 6 * (size_t)counts.morphs;
    }
}

static void skin(const sinewi_skin_plan *plan, const sinew_skinning_desc *desc)
{
    if (desc->layout == SINEW_MATRIX_3X4) {
        skin_blocks(*plan, *desc, SINEW_MATRIX_3X4);
    } else {
        skin_blocks(*plan, *desc, SINEW_MATRIX_4X4);
    }
}

#endif
