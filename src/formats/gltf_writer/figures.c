/* figures.c: a rig's joints, skins, shapes and attachments, as nodes. A joint's node is at its pivot. */
#include "base/rigid.h"
#include "base/sort.h"
#include "formats/gltf_writer/draft.h"

#include <string.h>

typedef const sinew_shape *shape_pointer;

static json_t *node_at(const gltf_draft *draft, int32_t index)
{
    return json_array_get(json_object_get(draft->root, "nodes"), (size_t)index);
}

static json_t *make_node(gltf_draft *draft, const char *name, const sinew_transform *local)
{
    const sinew_vec3 t = local->translation, s = local->scale;
    const sinew_quat r = local->rotation;
    json_t *node = json_object();
    sinewi_draft_name(draft, node, name);
    if (t.x != 0 || t.y != 0 || t.z != 0) {
        sinewi_draft_set(draft, node, "translation", sinewi_draft_floats((const float[]){t.x, t.y, t.z}, 3));
    }
    if (r.x != 0 || r.y != 0 || r.z != 0) {
        sinewi_draft_set(draft, node, "rotation", sinewi_draft_floats((const float[]){r.x, r.y, r.z, r.w}, 4));
    }
    if (s.x != 1 || s.y != 1 || s.z != 1) {
        sinewi_draft_set(draft, node, "scale", sinewi_draft_floats((const float[]){s.x, s.y, s.z}, 3));
    }
    return node;
}

/* SINEW_NONE is the scene. */
static void adopt(gltf_draft *draft, int32_t parent, int32_t child)
{
    if (parent == SINEW_NONE) {
        sinewi_draft_append(draft, json_array_get(json_object_get(draft->root, "scenes"), 0), "nodes",
                            json_integer(child));
    } else {
        sinewi_draft_append(draft, node_at(draft, parent), "children", json_integer(child));
    }
}

static int32_t add_child(gltf_draft *draft, int32_t parent, const char *name, const sinew_transform *local)
{
    const int32_t child = sinewi_draft_append(draft, draft->root, "nodes", make_node(draft, name, local));
    adopt(draft, parent, child);
    return child;
}

/* Joints keep the numbers that they had in their file where they can, since programs rely on them. */
static void write_joints(gltf_draft *draft, gltf_figure *figure)
{
    const int32_t count = sinew_rig_joint_count(figure->rig);
    int32_t *joint_at = sinewi_sink_allocate(draft->sink, (size_t)count, sizeof *joint_at);
    if (joint_at == NULL) {
        return;
    }
    bool numbered = true;
    for (int32_t joint = 0; numbered && joint < count; joint++) {
        const int32_t place = sinew_rig_joint(figure->rig, joint)->source_index;
        numbered = place >= 0 && place < count && joint_at[place] == 0;
        joint_at[numbered ? place : 0] = joint + 1;
    }
    for (int32_t place = 0; place < count; place++) {
        const int32_t index = numbered ? joint_at[place] - 1 : place;
        const sinew_joint *joint = sinew_rig_joint(figure->rig, index);
        figure->nodes[index] =
            sinewi_draft_append(draft, draft->root, "nodes", make_node(draft, joint->name, &joint->rest));
    }
}

/* glTF wants all the joints of a skin under one node. */
static bool has_split_skin(gltf_draft *draft, const sinew_rig *rig)
{
    int32_t *tops = sinewi_sink_allocate(draft->sink, (size_t)sinew_rig_joint_count(rig), sizeof *tops);
    for (int32_t joint = 0; tops != NULL && joint < sinew_rig_joint_count(rig); joint++) {
        const int32_t parent = sinew_rig_joint(rig, joint)->parent;
        tops[joint] = parent == SINEW_NONE ? joint : tops[parent];
    }
    for (int32_t s = 0; tops != NULL && s < sinew_rig_skin_count(rig); s++) {
        const sinew_skin *skin = sinew_rig_skin(rig, s);
        for (int32_t i = 1; i < skin->joint_count; i++) {
            if (tops[skin->joints[i]] != tops[skin->joints[0]]) {
                return true;
            }
        }
    }
    return false;
}

/* From the rig's units and facing to metres and +Z, beside any figure that is there already. */
static sinew_transform stand(gltf_draft *draft, const sinew_rig *rig)
{
    const sinew_rig_desc *desc = sinew_rig_describe(rig);
    const sinew_vec3 f = desc->forward;
    const sinew_quat turn = f.z < -0.999999F ? (sinew_quat){0, 1, 0, 0} : (sinew_quat){f.y, -f.x, 0, 1 + f.z};
    const float scale = desc->metres_per_unit;
    const double half_width = 0.6 * sinew_rig_extent(rig) * scale;
    const double x = draft->next_x > 0 ? draft->next_x + half_width : 0;
    draft->next_x = x + half_width;
    return (sinew_transform){{(float)x, 0, 0}, sinew_quat_normalize(turn), {scale, scale, scale}};
}

static void write_tree(gltf_draft *draft, gltf_figure *figure)
{
    const sinew_rig *rig = figure->rig;
    write_joints(draft, figure);
    const sinew_transform standing = stand(draft, rig);
    int32_t root = SINEW_NONE;
    if (!sinewi_transform_is_identity(&standing) || sinew_rig_joint_count(rig) == 0 || has_split_skin(draft, rig)) {
        const char *name = sinew_rig_describe(rig)->name;
        const bool usable = name[0] != '\0' && sinew_rig_find_joint(rig, name) == SINEW_NONE;
        root = add_child(draft, SINEW_NONE, usable ? name : "(root)", &standing);
    }
    figure->top = root == SINEW_NONE ? figure->nodes[0] : root;
    for (int32_t joint = 0; joint < sinew_rig_joint_count(rig); joint++) {
        const int32_t parent = sinew_rig_joint(rig, joint)->parent;
        adopt(draft, parent == SINEW_NONE ? root : figure->nodes[parent], figure->nodes[joint]);
    }
}

static void write_skin(gltf_draft *draft, const gltf_figure *figure, const sinew_skin *skin)
{
    sinew_mat4 *binds = sinewi_draft_allocate(draft, (size_t)skin->joint_count, sizeof *binds);
    bool *listed = sinewi_draft_allocate(draft, (size_t)sinew_rig_joint_count(figure->rig), sizeof *listed);
    if (binds == NULL || listed == NULL) {
        return;
    }
    json_t *json = json_object();
    sinewi_draft_name(draft, json, skin->name);
    for (int32_t i = 0; i < skin->joint_count; i++) {
        binds[i] = skin->inverse_binds[i];
        binds[i].m[3] = binds[i].m[7] = binds[i].m[11] = 0;
        binds[i].m[15] = 1;
        /* A skin may list a node only once, so a repeat is a child that stays with it. */
        const int32_t joint = skin->joints[i];
        const int32_t node = listed[joint]
                                 ? add_child(draft, figure->nodes[joint], "", &(sinew_transform)SINEWI_IDENTITY)
                                 : figure->nodes[joint];
        listed[joint] = true;
        sinewi_draft_append(draft, json, "joints", json_integer(node));
    }
    const int32_t matrices =
        sinewi_draft_accessor(draft, binds, (size_t)skin->joint_count, 16, GLTF_FLOAT, GLTF_NO_TARGET);
    sinewi_draft_set(draft, json, "inverseBindMatrices", json_integer(matrices));
    sinewi_draft_append(draft, draft->root, "skins", json);
    sinewi_arena_free(&draft->scratch);
}

static int32_t morph_count(shape_pointer shape)
{
    return shape->first_channel == SINEW_NONE ? 0 : sinew_mesh_describe(shape->mesh)->morph_count;
}

/* Shapes that compare equal can be the primitives of one mesh. */
static int compare_shapes(shape_pointer a, shape_pointer b)
{
    const int32_t gaps[] = {a->joint - b->joint, a->skin - b->skin, a->first_channel - b->first_channel,
                            morph_count(a) - morph_count(b)};
    for (size_t i = 0; i < SINEWI_COUNT(gaps); i++) {
        if (gaps[i] != 0) {
            return gaps[i];
        }
    }
    return strcmp(a->name, b->name);
}

static bool shape_before(const void *first, const void *second)
{
    const shape_pointer a = *(const shape_pointer *)first, b = *(const shape_pointer *)second;
    const int order = compare_shapes(a, b);
    return order != 0 ? order < 0 : a < b;
}

static void name_morphs(gltf_draft *draft, gltf_figure *figure, shape_pointer shape, int32_t node, json_t *mesh)
{
    figure->morphs[figure->morphs_count++] = (gltf_morphs){node, shape->first_channel, morph_count(shape)};
    for (int32_t i = 0; i < morph_count(shape); i++) {
        const sinew_channel *channel = sinew_rig_channel(figure->rig, shape->first_channel + i);
        sinewi_draft_append(draft, mesh, "weights", json_real(channel->rest));
        sinewi_draft_append(draft, sinewi_draft_member(draft, mesh, "extras"), "targetNames",
                            sinewi_draft_text(draft, channel->name));
    }
}

/* A mesh goes on its joint's node if it is the joint's own, and the node is free; else on a child. */
static void write_mesh(gltf_draft *draft, gltf_figure *figure, const shape_pointer *shapes, int32_t count, bool alone)
{
    const sinew_transform identity = SINEWI_IDENTITY;
    const shape_pointer first = shapes[0];
    const sinew_joint *joint = sinew_rig_joint(figure->rig, first->joint);
    const sinew_transform *part = first->skin == SINEW_NONE ? &joint->part : &identity;
    const bool in_vertices = part->scale.x > 0 && part->scale.y > 0 && part->scale.z > 0;
    int32_t node = figure->nodes[first->joint];
    if (!in_vertices || !(alone || strcmp(first->name, joint->name) == 0) ||
        json_object_get(node_at(draft, node), "mesh") != NULL) {
        node = add_child(draft, node, first->name, in_vertices ? &identity : part);
    }
    json_t *mesh = json_object();
    sinewi_draft_name(draft, mesh, first->name);
    for (int32_t i = 0; i < count; i++) {
        sinewi_draft_append(draft, mesh, "primitives",
                            sinewi_draft_primitive(draft, figure->asset, shapes[i], in_vertices ? part : &identity));
    }
    if (morph_count(first) > 0) {
        name_morphs(draft, figure, first, node, mesh);
    }
    const int32_t index = sinewi_draft_append(draft, draft->root, "meshes", mesh);
    sinewi_draft_set(draft, node_at(draft, node), "mesh", json_integer(index));
    if (first->skin != SINEW_NONE) {
        sinewi_draft_set(draft, node_at(draft, node), "skin", json_integer(figure->first_skin + first->skin));
    }
}

static void write_shapes(gltf_draft *draft, gltf_figure *figure)
{
    int32_t count = 0;
    for (int32_t i = 0; i < sinew_asset_shape_count(figure->asset); i++) {
        count += sinew_asset_shape(figure->asset, i)->rig == figure->rig_index;
    }
    shape_pointer *shapes = sinewi_sink_allocate(draft->sink, (size_t)count, sizeof *shapes);
    figure->morphs = sinewi_sink_allocate(draft->sink, (size_t)count, sizeof *figure->morphs);
    if (shapes == NULL || figure->morphs == NULL) {
        return;
    }
    count = 0;
    for (int32_t i = 0; i < sinew_asset_shape_count(figure->asset); i++) {
        const shape_pointer shape = sinew_asset_shape(figure->asset, i);
        if (shape->rig == figure->rig_index && sinew_mesh_describe(shape->mesh)->index_count > 0) {
            shapes[count++] = shape;
        }
    }
    sinewi_sort(shapes, (size_t)count, sizeof *shapes, shape_before);
    for (int32_t first = 0, end = 0; first < count && gltf_draft_ok(draft); first = end) {
        while (end < count && compare_shapes(shapes[first], shapes[end]) == 0) {
            end++;
        }
        const int32_t joint = shapes[first]->joint;
        const bool alone =
            (first == 0 || shapes[first - 1]->joint != joint) && (end == count || shapes[end]->joint != joint);
        write_mesh(draft, figure, shapes + first, end - first, alone);
    }
}

static void write_attachment(gltf_draft *draft, const gltf_figure *figure, const sinew_attachment *attachment)
{
    /* These only mark where Roblox's joints are, which the joints' own nodes say. */
    static const char joint_mark[] = "RigAttachment";
    const size_t length = strlen(attachment->name), mark = sizeof joint_mark - 1;
    if (length >= mark && strcmp(attachment->name + length - mark, joint_mark) == 0) {
        return;
    }
    const sinew_transform *part = &sinew_rig_joint(figure->rig, attachment->joint)->part;
    sinew_transform local = attachment->offset;
    local.translation = sinewi_vec3_stretch(local.translation, part->scale);
    local = sinewi_rigid_multiply(*part, local);
    local.scale = sinewi_vec3_stretch(attachment->offset.scale, part->scale);
    add_child(draft, figure->nodes[attachment->joint], attachment->name, &local);
}

void sinewi_draft_figure(gltf_draft *draft, gltf_figure *figure)
{
    const sinew_rig *rig = figure->rig = sinew_asset_rig(figure->asset, figure->rig_index);
    figure->nodes = sinewi_sink_allocate(draft->sink, (size_t)sinew_rig_joint_count(rig), sizeof *figure->nodes);
    if (figure->nodes == NULL) {
        return;
    }
    write_tree(draft, figure);
    figure->first_skin = (int32_t)json_array_size(json_object_get(draft->root, "skins"));
    for (int32_t i = 0; i < sinew_rig_skin_count(rig); i++) {
        write_skin(draft, figure, sinew_rig_skin(rig, i));
    }
    write_shapes(draft, figure);
    for (int32_t i = 0; i < sinew_rig_attachment_count(rig); i++) {
        write_attachment(draft, figure, sinew_rig_attachment(rig, i));
    }
}
