/* skinning.h: deforming a mesh on the CPU. */
#ifndef SINEW_SKINNING_H
#define SINEW_SKINNING_H

#include "mesh.h"

/* A mesh rearranged for SIMD. It never changes, so characters and threads can share one. */
typedef struct sinew_skinner sinew_skinner;

typedef struct sinew_skinning_desc {
    uint32_t size;
    sinew_matrix_layout layout; /* Default SINEW_MATRIX_4X4. */
    const void *matrices;       /* The skin's stretch of the palette. Required. */
    int32_t matrix_count;
    /* Ignore the weights and move the mesh by the first matrix, as for a shape with no skin. A mesh
     * with no weights is always moved so. Default false. */
    bool rigid;
    /* Normals go through the same matrix as positions, as in most shaders, and are not scaled back
     * to unit length. Exact ones are, and stay square to the surface under uneven and mirrored
     * scale; they take about twice as long. Default false. */
    bool exact_normals;
    const float *morph_weights; /* One for each of the mesh's targets. Default NULL: all 0. */
    /* 3 floats a vertex, in the mesh's order; either may be left out. They may be written in any
     * order, so give ordinary memory and not a GPU mapping. */
    sinew_buffer positions;
    sinew_buffer normals;
} sinew_skinning_desc;

SINEW_API void sinew_skinning_desc_init(sinew_skinning_desc *desc, size_t size);

SINEW_API sinew_result sinew_skinner_create(const sinew_mesh *mesh, sinew_skinner **out_skinner, sinew_error *error);
SINEW_API void sinew_skinner_release(sinew_skinner *skinner);

/* Morphs, then skins. Allocates nothing. */
SINEW_API sinew_result sinew_skinner_run(const sinew_skinner *skinner, const sinew_skinning_desc *desc,
                                         sinew_error *error);

#endif
