/* mesh.c: checks a mesh, copies it, and fills in what it lacks. */
#include "asset/mesh.h"

#include "asset/rig.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/sort.h"

#include <float.h>
#include <string.h>

void sinew_mesh_desc_init(sinew_mesh_desc *desc, size_t size)
{
    static const sinew_mesh_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_mesh(void *object)
{
    sinew_mesh *mesh = object;
    sinewi_arena_free(&mesh->arena);
    sinew_mesh_release(mesh->vertex_owner);
}

static sinew_result copy_floats(sinew_mesh *mesh, const float **array, size_t width, int32_t layers, const char *what,
                                sinew_error *error)
{
    if (*array == NULL) {
        return SINEW_OK;
    }
    const size_t vertices = (size_t)mesh->desc.vertex_count;
    const float *copy = sinewi_arena_copy(&mesh->arena, *array, (size_t)layers, vertices * width * sizeof(float));
    if (copy == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    const size_t count = vertices * width * (size_t)layers;
    const size_t bad = sinewi_first_not_finite(copy, count);
    if (bad < count) {
        return SINEWI_REFUSE(error, "the %s of vertex %zu is NaN or infinite", what, bad / width % vertices);
    }
    *array = copy;
    return SINEW_OK;
}

static sinew_result copy_indices(sinew_mesh *mesh, sinew_error *error)
{
    sinew_mesh_desc *desc = &mesh->desc;
    const int32_t corners = 3 - (int32_t)desc->topology;
    const int32_t count = desc->indices ? desc->index_count : desc->vertex_count;
    if (count % corners != 0) {
        return SINEWI_REFUSE(error, "%d indices do not make whole %s", count, corners == 3 ? "triangles" : "lines");
    }
    uint32_t *indices = SINEWI_NEW(&mesh->arena, uint32_t, count);
    if (indices == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t i = 0; i < count; i++) {
        indices[i] = desc->indices ? desc->indices[i] : (uint32_t)i;
        if (indices[i] >= (uint32_t)desc->vertex_count) {
            return SINEWI_REFUSE(error, "index %d is %u, but there are only %d vertices", i, indices[i],
                                 desc->vertex_count);
        }
    }
    desc->indices = indices;
    desc->index_count = count;
    return SINEW_OK;
}

/* Each triangle counts by its area. */
static bool make_normals(sinew_mesh *mesh)
{
    sinew_mesh_desc *desc = &mesh->desc;
    sinew_vec3 *normals = SINEWI_NEW(&mesh->arena, sinew_vec3, desc->vertex_count);
    if (normals == NULL) {
        return false;
    }
    for (int32_t i = 0; desc->topology == SINEW_TOPOLOGY_TRIANGLES && i < desc->index_count; i += 3) {
        const uint32_t *corner = &desc->indices[i];
        const sinew_vec3 origin = sinewi_vec3_load(desc->positions + 3 * (size_t)corner[0]);
        const sinew_vec3 face =
            sinewi_vec3_cross(sinewi_vec3_subtract(sinewi_vec3_load(desc->positions + 3 * (size_t)corner[1]), origin),
                              sinewi_vec3_subtract(sinewi_vec3_load(desc->positions + 3 * (size_t)corner[2]), origin));
        for (int k = 0; k < 3; k++) {
            normals[corner[k]] = sinewi_vec3_add(normals[corner[k]], face);
        }
    }
    for (int32_t v = 0; v < desc->vertex_count; v++) {
        const float length = sinewi_vec3_length(normals[v]);
        normals[v] = isnormal(length) ? sinewi_vec3_scale(normals[v], 1 / length) : (sinew_vec3){0, 1, 0};
    }
    desc->normals = &normals->x;
    desc->flat_shaded = true;
    return true;
}

typedef struct influence {
    uint32_t joint;
    float weight;
} influence;

static bool stronger(const void *first, const void *second)
{
    const influence *a = first, *b = second;
    return a->weight != b->weight ? a->weight > b->weight : a->joint < b->joint;
}

/* Counts the most influences that any vertex uses, and the joints that the mesh needs. */
static sinew_result check_influences(sinew_mesh *mesh, int32_t *out_most, sinew_error *error)
{
    const sinew_mesh_desc *desc = &mesh->desc;
    mesh->joints_needed = 1;
    *out_most = 1;
    for (int32_t v = 0; v < desc->vertex_count; v++) {
        int32_t used = 0;
        for (int32_t k = 0; k < desc->influence_count; k++) {
            const size_t at = (size_t)v * (size_t)desc->influence_count + (size_t)k;
            if (!isfinite(desc->weights[at])) {
                return SINEWI_REFUSE(error, "a weight of vertex %d is NaN or infinite", v);
            }
            if (desc->weights[at] > 0 && desc->joints[at] >= SINEWI_MAX_RIG_ITEMS) {
                return SINEWI_REFUSE(error, "vertex %d names joint %u, which no skin can have", v, desc->joints[at]);
            }
            if (desc->weights[at] > 0) {
                used++;
                mesh->joints_needed = SINEWI_MAX(mesh->joints_needed, desc->joints[at] + 1);
            }
        }
        *out_most = SINEWI_MAX(*out_most, used);
    }
    return SINEW_OK;
}

static sinew_result copy_influences(sinew_mesh *mesh, sinew_error *error)
{
    sinew_mesh_desc *desc = &mesh->desc;
    int32_t kept;
    SINEWI_TRY(check_influences(mesh, &kept, error));
    const size_t given = (size_t)desc->influence_count, vertices = (size_t)desc->vertex_count;
    uint32_t *joints = sinewi_arena_allocate(&mesh->arena, vertices, (size_t)kept * sizeof *joints);
    float *weights = sinewi_arena_allocate(&mesh->arena, vertices, (size_t)kept * sizeof *weights);
    influence *list = SINEWI_NEW(&mesh->arena, influence, kept);
    if (joints == NULL || weights == NULL || list == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (size_t v = 0; v < vertices; v++) {
        size_t used = 0;
        double sum = 0;
        for (size_t at = v * given; at < (v + 1) * given; at++) {
            if (desc->weights[at] > 0) {
                list[used++] = (influence){desc->joints[at], desc->weights[at]};
                sum += desc->weights[at];
            }
        }
        /* A vertex that nothing weights would collapse to the origin. It follows the first joint that
         * it names, unless that is a stray number. */
        if (used == 0) {
            list[used++] = (influence){desc->joints[v * given] < mesh->joints_needed ? desc->joints[v * given] : 0, 1};
            sum = 1;
        }
        /* Weights that have been through here are left alone, so that a stored mesh comes back with the same bits. */
        sum = fabs(sum - 1) <= FLT_EPSILON / 2 ? 1 : sum;
        sinewi_sort(list, used, sizeof *list, stronger);
        for (size_t k = 0; k < used; k++) {
            joints[v * (size_t)kept + k] = list[k].joint;
            weights[v * (size_t)kept + k] = (float)(list[k].weight / sum);
        }
    }
    desc->influence_count = kept;
    desc->joints = joints;
    desc->weights = weights;
    return SINEW_OK;
}

static sinew_result fill_mesh(sinew_mesh *mesh, sinew_error *error)
{
    sinew_mesh_desc *desc = &mesh->desc;
    if (desc->vertex_count < 1 || desc->positions == NULL) {
        return SINEWI_REFUSE(error, "a mesh needs at least one position");
    }
    if ((unsigned)desc->topology > SINEW_TOPOLOGY_POINTS || desc->index_count < 0 || desc->influence_count < 0 ||
        desc->morph_count < 0) {
        return SINEWI_REFUSE(error, "a mesh's topology is unknown, or one of its counts is negative");
    }
    if ((desc->influence_count > 0 && (!desc->joints || !desc->weights)) ||
        (desc->morph_count > 0 && !desc->morph_positions)) {
        return SINEWI_REFUSE(error, "a mesh counts influences or morph targets, but has no arrays for them");
    }
    SINEWI_TRY(copy_floats(mesh, &desc->positions, 3, 1, "position", error));
    SINEWI_TRY(copy_floats(mesh, &desc->normals, 3, 1, "normal", error));
    SINEWI_TRY(copy_floats(mesh, &desc->tangents, 4, 1, "tangent", error));
    SINEWI_TRY(copy_floats(mesh, &desc->uvs[0], 2, 1, "uv", error));
    SINEWI_TRY(copy_floats(mesh, &desc->uvs[1], 2, 1, "second uv", error));
    SINEWI_TRY(copy_floats(mesh, &desc->colors, 4, 1, "colour", error));
    SINEWI_TRY(copy_floats(mesh, &desc->morph_positions, 3, desc->morph_count, "morph offset", error));
    SINEWI_TRY(copy_floats(mesh, &desc->morph_normals, 3, desc->morph_count, "morph normal", error));
    SINEWI_TRY(copy_indices(mesh, error));
    if (desc->normals == NULL && !make_normals(mesh)) {
        return SINEWI_NO_MEMORY(error);
    }
    if (desc->influence_count > 0) {
        return copy_influences(mesh, error);
    }
    desc->joints = NULL;
    desc->weights = NULL;
    return SINEW_OK;
}

sinew_result sinew_mesh_create(sinew_context *context, const sinew_mesh_desc *desc, sinew_mesh **out_mesh,
                               sinew_error *error)
{
    SINEWI_NEED(out_mesh, error);
    *out_mesh = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_mesh_desc, copy, desc, error);
    sinew_mesh *mesh = sinewi_object_create(context, sizeof *mesh, destroy_mesh);
    if (mesh == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    mesh->arena.context = context;
    mesh->desc = copy;
    const sinew_result result = fill_mesh(mesh, error);
    *out_mesh = sinewi_keep_if_ok(mesh, result);
    return result;
}

sinew_result sinewi_mesh_reindex(sinew_mesh *source, const sinew_mesh_desc *desc, sinew_mesh **out_mesh,
                                 sinew_error *error)
{
    sinew_mesh *mesh = sinewi_object_create(source->object.context, sizeof *mesh, destroy_mesh);
    if (mesh == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    mesh->arena.context = source->object.context;
    mesh->vertex_owner = sinew_mesh_retain(source->vertex_owner ? source->vertex_owner : source);
    mesh->joints_needed = source->joints_needed;
    mesh->desc = source->desc;
    mesh->desc.topology = desc->topology;
    mesh->desc.index_count = desc->index_count;
    mesh->desc.indices = desc->indices;
    const sinew_result result = copy_indices(mesh, error);
    *out_mesh = sinewi_keep_if_ok(mesh, result);
    return result;
}

sinew_mesh *sinew_mesh_retain(sinew_mesh *mesh)
{
    return sinewi_retain(mesh);
}

void sinew_mesh_release(sinew_mesh *mesh)
{
    sinewi_release(mesh);
}

const sinew_mesh_desc *sinew_mesh_describe(const sinew_mesh *mesh)
{
    return mesh ? &mesh->desc : NULL;
}
