/* kernels.h: the work that is compiled once for each kind of SIMD, and what it is given.
 * Clips are sampled across the joints of one character; the hierarchy is composed across the
 * characters of a batch. Every kind gives the same bits. */
#ifndef SINEWI_KERNELS_H
#define SINEWI_KERNELS_H

#include "asset/pose.h"
#include "playback/packing.h"
#include "sinew/skinning.h"

enum { SINEWI_WIDEST_BATCH = 8 };

/* A track as the mixer sees it. The caller fills the first group of fields. */
typedef struct sinewi_layer {
    const sinewi_packing *packing;
    const sinewi_row *mask;      /* One for each block, or NULL. */
    const sinew_pose *reference; /* For an additive layer; NULL is rest. */
    double time;
    float weight;
    bool ends_level; /* It is the last of its priority. */

    /* The place in one of its streams. */
    int32_t stream;
    const char *frame, *next_frame;
    const sinewi_packed_block *blocks;
    float fraction, from[3], to[3];

    float share;           /* Where all lanes are alike. */
    sinewi_row lane_share; /* In a ragged block. */
} sinewi_layer;

/* One character's pose from its layers. Only the parts that come out moved are written. */
typedef struct sinewi_mix {
    const sinew_rig *rig;
    const sinew_pose *base; /* NULL is rest. */
    sinewi_layer *layers;   /* From the highest priority down, and then the additive ones. */
    int32_t count, additive_count;
    bool masked; /* Whether any layer that is not additive has a mask. */
    float left;  /* The kernel's: the base's share where all lanes are alike. */
    sinewi_block *blocks;
    uint8_t *moved; /* sinewi_moved_size() bytes. */
} sinewi_mix;

/* Where a batch's matrices go: an array for each character. */
typedef struct sinewi_matrices {
    float *to[SINEWI_WIDEST_BATCH]; /* The first is NULL when they are not wanted. */
    sinew_matrix_layout layout;
    bool streamed; /* Each array is then aligned to 64, and the caller must call fence. */
} sinewi_matrices;

/* Poses of one rig, on their way to model space. */
typedef struct sinewi_batch {
    const sinew_rig *rig;
    int32_t count; /* At most the kernels' width. */
    const sinewi_mix *poses;
    sinewi_matrices palettes, frames;
    void *scratch; /* sinewi_compose_scratch_size() bytes, aligned to 64. */
} sinewi_batch;

static inline size_t sinewi_compose_scratch_size(const sinew_rig *rig)
{
    const size_t lanes = (size_t)rig->joint_blocks * SINEWI_LANES;
    return lanes * (SINEWI_ROWS + 12) * sizeof(sinewi_row) + sinewi_round_up(sinewi_moved_size(rig), 64);
}

/* Eight vertices that are moved by much the same joints. */
typedef struct sinewi_vertex_block {
    sinewi_row position[3], normal[3];
    uint32_t vertex[SINEWI_LANES]; /* Their places in the mesh. A short last block repeats one. */
} sinewi_vertex_block;

typedef struct sinewi_block_counts {
    int32_t influences, morphs;
} sinewi_block_counts;

/* A mesh as the skinning kernel reads it. Each block's influences, and its morph targets, follow
 * those of the block before. */
typedef struct sinewi_skin_plan {
    int32_t block_count;
    int32_t ordered_blocks; /* The first so many each hold eight vertices in the mesh's own order. */
    const sinewi_vertex_block *blocks;
    const sinewi_block_counts *counts;
    const uint32_t *joints;
    const sinewi_row *weights;
    const int32_t *morph_targets;
    const sinewi_row *morph_rows; /* Three rows of position for each, and then three of normal. */
} sinewi_skin_plan;

typedef struct sinewi_kernels {
    int32_t width;
    void (*mix)(sinewi_mix *mixes, int32_t count);
    void (*compose)(const sinewi_batch *batch);
    void (*fence)(void);
    sinew_box (*bound)(const sinew_rig *rig, const sinew_mat4 *frames);
    void (*skin)(const sinewi_skin_plan *plan, const sinew_skinning_desc *desc);
} sinewi_kernels;

extern const sinewi_kernels sinewi_plain_kernels, sinewi_quad_kernels, sinewi_avx2_kernels;

static inline const sinewi_kernels *sinewi_kernels_for(const sinew_context *context)
{
#if SINEWI_SMALL_CORE
    (void)context;
    return &sinewi_quad_kernels;
#else
#if defined(SINEWI_KERNELS_X86)
    if (context->desc.simd == SINEW_SIMD_AVX2) {
        return &sinewi_avx2_kernels;
    }
#endif
#if defined(SINEWI_KERNELS_X86) || defined(SINEWI_KERNELS_NEON) || defined(SINEWI_KERNELS_WASM)
    if (context->desc.simd != SINEW_SIMD_PLAIN) {
        return &sinewi_quad_kernels;
    }
#endif
    (void)context;
    return &sinewi_plain_kernels;
#endif
}

#endif
