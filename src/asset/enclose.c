/* enclose.c: joint bounds from meshes. A skinned vertex is a weighted mean of where each of its
 * joints would put it, so a box that holds all those places holds the vertex, in any pose. */
#include "asset/mesh.h"
#include "asset/rig.h"
#include "base/error.h"
#include "base/maths.h"

static sinew_box morph_range(const sinew_mesh_desc *mesh, size_t vertex)
{
    sinew_vec3 reach = {0, 0, 0};
    for (size_t target = 0; target < (size_t)mesh->morph_count; target++) {
        const float *offset = mesh->morph_positions + 3 * (target * (size_t)mesh->vertex_count + vertex);
        reach = sinewi_vec3_add(reach, (sinew_vec3){fabsf(offset[0]), fabsf(offset[1]), fabsf(offset[2])});
    }
    const sinew_vec3 position = sinewi_vec3_load(mesh->positions + 3 * vertex);
    return (sinew_box){sinewi_vec3_subtract(position, reach), sinewi_vec3_add(position, reach)};
}

static void grow(sinew_joint *joint, sinew_box box, const sinew_mat4 *to_joint)
{
    box = sinew_box_transform(box, to_joint);
    if (sinewi_vec3_finite(box.min) && sinewi_vec3_finite(box.max)) {
        joint->bounds = sinew_box_union(joint->bounds, box);
    }
}

static void enclose_skinned(sinew_joint *joints, const sinew_mesh_desc *mesh, const sinew_skin *skin)
{
    const size_t influences = (size_t)mesh->influence_count;
    for (size_t v = 0; v < (size_t)mesh->vertex_count; v++) {
        const sinew_box range = morph_range(mesh, v);
        for (size_t at = v * influences; at < (v + 1) * influences && mesh->weights[at] > 0; at++) {
            grow(&joints[skin->joints[mesh->joints[at]]], range, &skin->inverse_binds[mesh->joints[at]]);
        }
    }
}

sinew_result sinewi_check_mesh_place(const sinewi_rig_parts *parts, const sinew_mesh *mesh, int32_t skin, int32_t joint,
                                     sinew_error *error)
{
    if (skin == SINEW_NONE) {
        return SINEWI_HAS(parts->joints, joint) ? SINEW_OK : SINEWI_REFUSE(error, "there is no joint %d", joint);
    }
    if (!SINEWI_HAS(parts->skins, skin)) {
        return SINEWI_REFUSE(error, "there is no skin %d", skin);
    }
    if (mesh->desc.influence_count == 0) {
        return SINEWI_REFUSE(error, "the mesh has no weights, so it cannot take a skin");
    }
    if (mesh->joints_needed > (uint32_t)parts->skins.items[skin].joint_count) {
        return SINEWI_REFUSE(error, "a vertex is weighted to joint %u of its skin, which has only %d",
                             mesh->joints_needed - 1, parts->skins.items[skin].joint_count);
    }
    return SINEW_OK;
}

sinew_box sinewi_mesh_reach(const sinew_mesh *mesh)
{
    sinew_box box = sinew_box_empty();
    for (size_t v = 0; v < (size_t)mesh->desc.vertex_count; v++) {
        box = sinew_box_union(box, morph_range(&mesh->desc, v));
    }
    return box;
}

void sinewi_enclose_reach(sinew_rig_builder *builder, sinew_box reach, int32_t joint)
{
    sinew_joint *rider = &builder->parts.joints.items[joint];
    const sinew_mat4 part = sinew_transform_to_mat4(&rider->part);
    grow(rider, reach, &part);
}

sinew_result sinew_rig_builder_enclose(sinew_rig_builder *builder, const sinew_mesh *mesh, int32_t skin, int32_t joint,
                                       sinew_error *error)
{
    SINEWI_NEED(builder, error);
    SINEWI_NEED(mesh, error);
    SINEWI_TRY(sinewi_check_mesh_place(&builder->parts, mesh, skin, joint, error));
    if (skin != SINEW_NONE) {
        enclose_skinned(builder->parts.joints.items, &mesh->desc, &builder->parts.skins.items[skin]);
    } else {
        sinewi_enclose_reach(builder, sinewi_mesh_reach(mesh), joint);
    }
    return SINEW_OK;
}
