/* skinner.c: arranges a mesh's vertices into blocks for the skinning kernel. */
#include "asset/mesh.h"
#include "base/buffer.h"
#include "base/sort.h"
#include "playback/kernels.h"

struct sinew_skinner {
    sinewi_object object;
    sinewi_skin_plan plan;
    int32_t vertex_count;
    uint32_t joints_needed; /* 0 for a mesh with no weights. */
    sinewi_arena arena;
};

typedef struct sorted_vertex {
    const uint32_t *joints; /* Ascending. */
    int32_t joint_count;
    uint32_t vertex;
} sorted_vertex;

typedef struct planner {
    const sinew_mesh_desc *mesh;
    sorted_vertex *order;
    int32_t *place_of_joint; /* In the list of influences; one before the current block's is stale. */
    /* Counted on a first pass, while the arrays are NULL, and filled on a second. */
    int32_t influence_count, morph_count;
    sinewi_vertex_block *blocks;
    sinewi_block_counts *counts;
    uint32_t *joints;
    sinewi_row *weights;
    int32_t *morph_targets;
    sinewi_row *morph_rows;
} planner;

void sinew_skinning_desc_init(sinew_skinning_desc *desc, size_t size)
{
    static const sinew_skinning_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static bool lower_joint(const void *a, const void *b)
{
    return *(const uint32_t *)a < *(const uint32_t *)b;
}

static bool by_joints(const void *first, const void *second)
{
    const sorted_vertex *a = first, *b = second;
    if (a->joint_count != b->joint_count) {
        return a->joint_count < b->joint_count;
    }
    for (int32_t k = 0; k < a->joint_count; k++) {
        if (a->joints[k] != b->joints[k]) {
            return a->joints[k] < b->joints[k];
        }
    }
    return a->vertex < b->vertex;
}

static bool list_vertices(planner *p, sinewi_arena *scratch)
{
    const size_t count = (size_t)p->mesh->vertex_count, influences = (size_t)p->mesh->influence_count;
    uint32_t *joints = sinewi_arena_copy(scratch, p->mesh->joints, count * influences, sizeof *joints);
    p->order = SINEWI_NEW(scratch, sorted_vertex, count);
    if (joints == NULL || p->order == NULL) {
        return false;
    }
    for (size_t v = 0; v < count; v++) {
        size_t used = 0;
        while (used < influences && p->mesh->weights[v * influences + used] > 0) {
            used++;
        }
        sinewi_sort(joints + v * influences, used, sizeof *joints, lower_joint);
        p->order[v] = (sorted_vertex){joints + v * influences, (int32_t)used, (uint32_t)v};
    }
    return true;
}

static void gather_rows(sinewi_row rows[3], const float *vectors, const uint32_t vertices[SINEWI_LANES])
{
    for (int i = 0; vectors != NULL && i < 3 * SINEWI_LANES; i++) {
        rows[i % 3].lane[i / 3] = vectors[3 * (size_t)vertices[i / 3] + (size_t)(i % 3)];
    }
}

static int32_t add_influences(planner *p, const uint32_t vertices[SINEWI_LANES])
{
    const size_t influences = (size_t)p->mesh->influence_count;
    const int32_t first = p->influence_count;
    for (int lane = 0; lane < SINEWI_LANES; lane++) {
        const size_t start = vertices[lane] * influences;
        for (size_t at = start; at < start + influences && p->mesh->weights[at] > 0; at++) {
            int32_t *place = &p->place_of_joint[p->mesh->joints[at]];
            *place = *place < first ? p->influence_count++ : *place;
            if (p->joints != NULL) {
                p->joints[*place] = p->mesh->joints[at];
                p->weights[*place].lane[lane] += p->mesh->weights[at];
            }
        }
    }
    return p->influence_count - first;
}

/* Most targets move only a corner of the mesh, so a block lists just those that move it. */
static int32_t add_morphs(planner *p, const uint32_t vertices[SINEWI_LANES])
{
    const int32_t first = p->morph_count;
    for (int32_t target = 0; target < p->mesh->morph_count; target++) {
        const size_t start = 3 * (size_t)target * (size_t)p->mesh->vertex_count;
        sinewi_row rows[6] = {0};
        gather_rows(rows, p->mesh->morph_positions + start, vertices);
        gather_rows(rows + 3, p->mesh->morph_normals ? p->mesh->morph_normals + start : NULL, vertices);
        bool moves = false;
        for (int i = 0; i < 6 * SINEWI_LANES; i++) {
            moves |= rows[i / SINEWI_LANES].lane[i % SINEWI_LANES] != 0;
        }
        for (size_t i = 0; moves && p->morph_rows != NULL && i < 6; i++) {
            p->morph_targets[p->morph_count] = target;
            p->morph_rows[6 * (size_t)p->morph_count + i] = rows[i];
        }
        p->morph_count += moves;
    }
    return p->morph_count - first;
}

static void pass_over_blocks(planner *p, int32_t block_count, uint32_t joints_needed)
{
    p->influence_count = p->morph_count = 0;
    for (uint32_t j = 0; j < joints_needed; j++) {
        p->place_of_joint[j] = -1;
    }
    for (int32_t b = 0; b < block_count; b++) {
        sinewi_vertex_block *block = &p->blocks[b];
        for (int lane = 0; lane < SINEWI_LANES; lane++) {
            block->vertex[lane] =
                p->order[SINEWI_MIN((int64_t)b * SINEWI_LANES + lane, p->mesh->vertex_count - 1)].vertex;
        }
        gather_rows(block->position, p->mesh->positions, block->vertex);
        gather_rows(block->normal, p->mesh->normals, block->vertex);
        p->counts[b].influences = add_influences(p, block->vertex);
        p->counts[b].morphs = add_morphs(p, block->vertex);
    }
}

static bool by_place(const void *a, const void *b)
{
    return ((const sorted_vertex *)a)->vertex < ((const sorted_vertex *)b)->vertex;
}

/* Sorting gives a block fewer joints, but scattering its results costs as much as about two more.
 * Leaves the counts of the cheaper order, and returns whether that is the mesh's own. */
static bool choose_order(planner *p, int32_t block_count, uint32_t joints_needed)
{
    pass_over_blocks(p, block_count, joints_needed);
    const int32_t influences_in_order = p->influence_count, morphs_in_order = p->morph_count;
    sinewi_sort(p->order, (size_t)p->mesh->vertex_count, sizeof *p->order, by_joints);
    pass_over_blocks(p, block_count, joints_needed);
    if (influences_in_order > p->influence_count + 2 * (int64_t)block_count) {
        return false;
    }
    sinewi_sort(p->order, (size_t)p->mesh->vertex_count, sizeof *p->order, by_place);
    p->influence_count = influences_in_order;
    p->morph_count = morphs_in_order;
    return true;
}

static bool make_plan(sinew_skinner *skinner, const sinew_mesh *mesh, sinewi_arena *scratch)
{
    const int32_t block_count = (mesh->desc.vertex_count - 1) / SINEWI_LANES + 1;
    sinewi_arena *arena = &skinner->arena;
    planner p = {.mesh = &mesh->desc};
    p.place_of_joint = SINEWI_NEW(scratch, int32_t, mesh->joints_needed);
    p.blocks = SINEWI_NEW(arena, sinewi_vertex_block, block_count);
    p.counts = SINEWI_NEW(arena, sinewi_block_counts, block_count);
    if (!p.place_of_joint || !p.blocks || !p.counts || !list_vertices(&p, scratch)) {
        return false;
    }
    const bool in_order = choose_order(&p, block_count, mesh->joints_needed);
    p.joints = SINEWI_NEW(arena, uint32_t, p.influence_count);
    p.weights = SINEWI_NEW(arena, sinewi_row, p.influence_count);
    p.morph_targets = SINEWI_NEW(arena, int32_t, p.morph_count);
    p.morph_rows = SINEWI_NEW(arena, sinewi_row, 6 * (size_t)p.morph_count);
    if (!p.joints || !p.weights || !p.morph_targets || !p.morph_rows) {
        return false;
    }
    pass_over_blocks(&p, block_count, mesh->joints_needed);
    skinner->plan = (sinewi_skin_plan){block_count,     in_order ? mesh->desc.vertex_count / SINEWI_LANES : 0,
                                       p.blocks,        p.counts,
                                       p.joints,        p.weights,
                                       p.morph_targets, p.morph_rows};
    return true;
}

static void destroy_skinner(void *object)
{
    sinewi_arena_free(&((sinew_skinner *)object)->arena);
}

sinew_result sinew_skinner_create(const sinew_mesh *mesh, sinew_skinner **out_skinner, sinew_error *error)
{
    SINEWI_NEED(out_skinner, error);
    *out_skinner = NULL;
    SINEWI_NEED(mesh, error);
    sinew_skinner *skinner = sinewi_object_create(mesh->object.context, sizeof *skinner, destroy_skinner);
    if (skinner == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    skinner->arena.context = mesh->object.context;
    skinner->vertex_count = mesh->desc.vertex_count;
    skinner->joints_needed = mesh->joints_needed;
    sinewi_arena scratch = {mesh->object.context, NULL};
    const sinew_result result = make_plan(skinner, mesh, &scratch) ? SINEW_OK : SINEWI_NO_MEMORY(error);
    sinewi_arena_free(&scratch);
    *out_skinner = sinewi_keep_if_ok(skinner, result);
    return result;
}

void sinew_skinner_release(sinew_skinner *skinner)
{
    sinewi_release(skinner);
}

sinew_result sinew_skinner_run(const sinew_skinner *skinner, const sinew_skinning_desc *desc, sinew_error *error)
{
    SINEWI_NEED(skinner, error);
    SINEWI_READ_DESC(sinew_skinning_desc, job, desc, error);
    SINEWI_NEED(job.matrices, error);
    job.rigid |= skinner->joints_needed == 0;
    const int32_t needed = job.rigid ? 1 : (int32_t)skinner->joints_needed;
    if (job.matrix_count < needed || (unsigned)job.layout > SINEW_MATRIX_3X4) {
        return SINEWI_REFUSE(error, "skinning this mesh takes %d matrices in a known layout, and matrix_count is %d",
                             needed, job.matrix_count);
    }
    SINEWI_TRY(
        sinewi_buffer_check(&job.positions, (size_t)skinner->vertex_count, sizeof(sinew_vec3), "positions", error));
    SINEWI_TRY(sinewi_buffer_check(&job.normals, (size_t)skinner->vertex_count, sizeof(sinew_vec3), "normals", error));
    sinewi_kernels_for(skinner->object.context)->skin(&skinner->plan, &job);
    return SINEW_OK;
}
