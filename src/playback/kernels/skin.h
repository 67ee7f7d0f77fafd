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

KERNEL affine splat_matrix(const float *matrix, sinew_matrix_layout layout)
{
    affine entries;
    UNROLLED_FOR (int i = 0; i < 12; i++) {
        entries.m[i / 4][i % 4] = splat(matrix_entry(matrix, layout, i / 4, i % 4));
    }
    return entries;
}

KERNEL affine blend_matrices(const float *matrices, sinew_matrix_layout layout, const uint32_t *joints,
                             const sinewi_row *weights, int32_t count, int at)
{
    affine sum = splat_matrix(matrices + joints[0] * floats_in(layout), layout);
    if (count == 1) {
        return sum;
    }
    UNROLLED_FOR (int i = 0; i < 12; i++) {
        sum.m[i / 4][i % 4] *= load(&weights[0].lane[at]);
    }
    for (int32_t k = 1; k < count; k++) {
        const vec weight = load(&weights[k].lane[at]);
        const float *matrix = matrices + joints[k] * floats_in(layout);
        UNROLLED_FOR (int i = 0; i < 12; i++) {
            sum.m[i / 4][i % 4] += weight * matrix_entry(matrix, layout, i / 4, i % 4);
        }
    }
    return sum;
}

/* For vertices that follow each other in a tightly packed array. */
KERNEL void write_in_order(float *to, const vec v[3])
{
#if WIDTH == 1
    memcpy(to, v, 3 * sizeof(float));
#else
    const vec xy = SHUFFLE(v[0], v[1], 0, 2, 4, 6), yz = SHUFFLE(v[1], v[2], 1, 3, 5, 7);
    const vec zx = SHUFFLE(v[2], v[0], 0, 2, 5, 7);
    const vec first = SHUFFLE(xy, zx, 0, 2, 4, 6), second = SHUFFLE(yz, xy, 0, 2, 5, 7);
    const vec third = SHUFFLE(zx, yz, 1, 3, 5, 7);
#if WIDTH == 8
    store(to, join_quads(first, second, 0));
    store(to + 8, __builtin_shufflevector(third, first, 0, 1, 2, 3, 12, 13, 14, 15));
    store(to + 16, join_quads(second, third, 1));
#else
    store(to, first);
    store(to + 4, second);
    store(to + 8, third);
#endif
#endif
}

KERNEL void scatter(sinew_buffer buffer, const uint32_t *vertices, const vec v[3])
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
KERNEL void turn_normal(const affine *matrix, const vec normal[3], vec turned[3])
{
    const vec *x = matrix->m[0], *y = matrix->m[1], *z = matrix->m[2];
    vec yz[3], nx[3];
    cross(y, z, yz);
    cross(normal, x, nx);
    turned[0] = dot3(yz, normal);
    turned[1] = -dot3(nx, z);
    turned[2] = dot3(nx, y);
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

KERNEL void write_vertices(sinew_buffer buffer, const uint32_t *vertices, bool in_order, const vec v[3])
{
    if (in_order) {
        write_in_order((float *)buffer.data + 3 * (size_t)*vertices, v);
    } else {
        scatter(buffer, vertices, v);
    }
}

/* `usual` promises weights, both outputs, no morphs and plain normals, so that none need be tested. */
KERNEL void skin_blocks(sinewi_skin_plan plan, const sinew_skinning_desc desc, sinew_matrix_layout layout, bool usual)
{
    const size_t tight = sizeof(sinew_vec3);
    const bool packed = (!desc.positions.data || desc.positions.stride == tight) &&
                        (!desc.normals.data || desc.normals.stride == tight);
    const int32_t ordered_blocks = packed ? plan.ordered_blocks : 0;
    for (int32_t b = 0; b < plan.block_count; b++) {
        const sinewi_vertex_block *block = &plan.blocks[b];
        const sinewi_block_counts counts = plan.counts[b];
        const int32_t morphs = !usual && desc.morph_weights ? counts.morphs : 0;
        for (int at = 0; at < SINEWI_LANES; at += WIDTH) {
            const affine matrix = !usual && desc.rigid ? splat_matrix(desc.matrices, layout)
                                                       : blend_matrices(desc.matrices, layout, plan.joints,
                                                                        plan.weights, counts.influences, at);
            vec from[3], to[3];
            if (usual || desc.positions.data != NULL) {
                read_morphed(block->position, &plan, morphs, desc.morph_weights, 0, at, from);
                UNROLLED_FOR (int i = 0; i < 3; i++) {
                    to[i] = dot3(matrix.m[i], from) + matrix.m[i][3];
                }
                write_vertices(desc.positions, &block->vertex[at], b < ordered_blocks, to);
            }
            if (usual || desc.normals.data != NULL) {
                read_morphed(block->normal, &plan, morphs, desc.morph_weights, 3, at, from);
                UNROLLED_FOR (int i = 0; i < 3; i++) {
                    to[i] = dot3(matrix.m[i], from);
                }
                if (!usual && desc.exact_normals) {
                    turn_normal(&matrix, from, to);
                }
                write_vertices(desc.normals, &block->vertex[at], b < ordered_blocks, to);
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
    const bool usual =
        desc->positions.data && desc->normals.data && !desc->rigid && !desc->morph_weights && !desc->exact_normals;
    if (desc->layout == SINEW_MATRIX_3X4) {
        usual ? skin_blocks(*plan, *desc, SINEW_MATRIX_3X4, true) : skin_blocks(*plan, *desc, SINEW_MATRIX_3X4, false);
    } else {
        usual ? skin_blocks(*plan, *desc, SINEW_MATRIX_4X4, true) : skin_blocks(*plan, *desc, SINEW_MATRIX_4X4, false);
    }
}

#endif
