#include "scene/hull.h"

#include "asset/mesh.h"
#include "base/maths.h"

struct sinewi_hull {
    sinewi_object object;
    sinewi_arena arena;
    int32_t box_count, morph_count;
    sinew_box *boxes;   /* Round the vertices that each joint moves; or one, round them all. */
    int32_t *joints;    /* Of each box, in the skin. */
    sinew_box *offsets; /* Round each morph target's. */
};

static void destroy_hull(void *object)
{
    sinewi_arena_free(&((sinewi_hull *)object)->arena);
}

static sinew_box holding(sinew_box box, const float *xyz)
{
    const sinew_vec3 point = sinewi_vec3_load(xyz);
    return sinew_box_union(box, (sinew_box){point, point});
}

static sinew_box bound_points(const float *points, int32_t count)
{
    sinew_box box = sinew_box_empty();
    for (size_t i = 0; i < (size_t)count; i++) {
        box = holding(box, points + 3 * i);
    }
    return box;
}

static void bound_joints(sinewi_hull *hull, const sinew_mesh_desc *mesh, int32_t joint_count)
{
    for (int32_t j = 0; j < joint_count; j++) {
        hull->boxes[j] = sinew_box_empty();
    }
    const size_t influences = (size_t)mesh->influence_count;
    for (size_t v = 0; v < (size_t)mesh->vertex_count; v++) {
        for (size_t i = v * influences; i < (v + 1) * influences; i++) {
            if (mesh->weights[i] > 0) {
                hull->boxes[mesh->joints[i]] = holding(hull->boxes[mesh->joints[i]], mesh->positions + 3 * v);
            }
        }
    }
    for (int32_t j = 0; j < joint_count; j++) {
        if (!sinewi_box_is_empty(hull->boxes[j])) {
            hull->boxes[hull->box_count] = hull->boxes[j];
            hull->joints[hull->box_count++] = j;
        }
    }
}

sinewi_hull *sinewi_hull_create(const sinew_mesh *mesh, bool skinned)
{
    sinewi_hull *hull = sinewi_object_create(mesh->object.context, sizeof *hull, destroy_hull);
    if (hull == NULL) {
        return NULL;
    }
    const sinew_mesh_desc *desc = &mesh->desc;
    const int32_t most_boxes = skinned ? (int32_t)mesh->joints_needed : 1;
    hull->arena.context = mesh->object.context;
    hull->boxes = SINEWI_NEW(&hull->arena, sinew_box, most_boxes);
    hull->joints = SINEWI_NEW(&hull->arena, int32_t, most_boxes);
    hull->offsets = SINEWI_NEW(&hull->arena, sinew_box, desc->morph_count);
    if (hull->boxes == NULL || hull->joints == NULL || hull->offsets == NULL) {
        sinewi_release(hull);
        return NULL;
    }
    if (skinned) {
        bound_joints(hull, desc, most_boxes);
    } else {
        hull->boxes[hull->box_count++] = bound_points(desc->positions, desc->vertex_count);
    }
    for (; hull->morph_count < desc->morph_count; hull->morph_count++) {
        const size_t start = (size_t)hull->morph_count * (size_t)desc->vertex_count * 3;
        hull->offsets[hull->morph_count] = bound_points(desc->morph_positions + start, desc->vertex_count);
    }
    return hull;
}

static sinew_box box_sum(sinew_box a, sinew_box b)
{
    return (sinew_box){sinewi_vec3_add(a.min, b.min), sinewi_vec3_add(a.max, b.max)};
}

sinew_box sinewi_hull_bound(const sinewi_hull *hull, const sinew_mat4 *palette, const float *weights)
{
    sinew_box reach = {{0, 0, 0}, {0, 0, 0}};
    for (int32_t i = 0; weights != NULL && i < hull->morph_count; i++) {
        const sinew_vec3 low = sinewi_vec3_scale(hull->offsets[i].min, weights[i]);
        const sinew_vec3 high = sinewi_vec3_scale(hull->offsets[i].max, weights[i]);
        reach = box_sum(reach, weights[i] < 0 ? (sinew_box){high, low} : (sinew_box){low, high});
    }
    sinew_box bounds = sinew_box_empty();
    for (int32_t i = 0; i < hull->box_count; i++) {
        const sinew_box box = box_sum(hull->boxes[i], reach);
        bounds = sinew_box_union(bounds, palette ? sinew_box_transform(box, &palette[hull->joints[i]]) : box);
    }
    return bounds;
}
