/* joints.c: each node of the file becomes one joint, with its chain of pivots folded in. */
#include "formats/fbx/assimp/reader.h"

#include <string.h>

fbx_joint *sinewi_fbx_find_joint(const fbx_reader *reader, const char *name, size_t length)
{
    return sinewi_table_find(&reader->joints_by_name, name, length);
}

sinew_transform sinewi_fbx_compose(sinew_transform outer, sinew_transform inner)
{
    const sinew_vec3 s = outer.scale, t = inner.translation;
    const sinew_vec3 moved = sinew_quat_rotate(outer.rotation, (sinew_vec3){s.x * t.x, s.y * t.y, s.z * t.z});
    return (sinew_transform){sinewi_vec3_add(outer.translation, moved),
                             sinew_quat_multiply(outer.rotation, inner.rotation),
                             {s.x * inner.scale.x, s.y * inner.scale.y, s.z * inner.scale.z}};
}

static float divide(float value, float by)
{
    return fabsf(by) > 1e-12F ? value / by : value;
}

sinew_vec3 sinewi_fbx_cancel_scale(sinew_vec3 scale, sinew_vec3 parent)
{
    return (sinew_vec3){divide(scale.x, parent.x), divide(scale.y, parent.y), divide(scale.z, parent.z)};
}

/* assimp gives settings to the file's own nodes, and none to the links that it makes. */
static bool is_made_up(const struct aiNode *node)
{
    return node->mMetaData == NULL;
}

/* A link is named NODE_$AssimpFbx$_KIND. */
static const char *kind_of(const struct aiNode *node)
{
    const char *mark = strrchr(node->mName.data, '_');
    return is_made_up(node) && mark != NULL ? mark + 1 : "";
}

bool sinewi_fbx_link_is(const fbx_link *link, const char *kind)
{
    return strcmp(kind_of(link->node), kind) == 0;
}

static void add_link(fbx_reader *reader, fbx_joint *joint, const struct aiNode *node)
{
    const sinew_mat4 matrix = sinewi_fbx_matrix(&node->mTransformation);
    const char *kind = kind_of(node);
    if (strncmp(kind, "Geometric", strlen("Geometric")) == 0) {
        joint->geometric = strstr(kind, "Inverse") ? joint->geometric : sinew_mat4_multiply(&joint->geometric, &matrix);
        return;
    }
    fbx_link link = {node, SINEWI_IDENTITY};
    sinew_quat shear;
    sinewi_mat4_decompose(&matrix, &link.rest, &shear);
    joint->link_count += fbx_fits(reader, SINEWI_PUSH(reader->source->context, reader->links, link));
    joint->rest = sinewi_fbx_compose(joint->rest, link.rest);
}

static bool is_uneven(sinew_vec3 scale)
{
    const float x = fabsf(scale.x), y = fabsf(scale.y), z = fabsf(scale.z);
    return fmaxf(x, fmaxf(y, z)) > 1.001F * fminf(x, fminf(y, z));
}

static void inherit_scale(const fbx_reader *reader, fbx_joint *joint)
{
    enum { AS_MATRICES = 1, WITHOUT_PARENT_SCALE = 2 };
    joint->own_scale = joint->rest.scale;
    if (joint->parent == SINEW_NONE) {
        return;
    }
    const sinew_vec3 parent_scale = reader->joints.items[joint->parent].own_scale;
    const double rule = sinewi_fbx_setting(joint->node->mMetaData, "InheritType", 0);
    joint->cancels_parent_scale = rule == WITHOUT_PARENT_SCALE;
    if (joint->cancels_parent_scale) {
        joint->rest.scale = sinewi_fbx_cancel_scale(joint->rest.scale, parent_scale);
    }
    if (rule != AS_MATRICES && is_uneven(parent_scale) && fabsf(joint->rest.rotation.w) < 0.99999F) {
        sinewi_source_warn(reader->source,
                           "\"%s\" is turned below an uneven scale, which shears it here and not in FBX", joint->name);
    }
}

/* The survey has bounded the depth. */
static void add_subtree(fbx_reader *reader, const struct aiNode *node, int32_t parent)
{
    fbx_joint joint = {.parent = parent,
                       .first_link = reader->links.count,
                       .rest = SINEWI_IDENTITY,
                       .geometric = sinew_mat4_identity(),
                       .first_channel = SINEW_NONE};
    /* The links that undo a parent's geometric transform lead to all of its children. */
    for (; is_made_up(node) && node->mNumChildren == 1; node = node->mChildren[0]) {
        add_link(reader, &joint, node);
    }
    if (!is_made_up(node)) {
        add_link(reader, &joint, node);
        joint.node = node;
        joint.name = sinewi_fbx_text(reader, &node->mName);
        inherit_scale(reader, &joint);
        parent = reader->joints.count;
        fbx_fits(reader, SINEWI_PUSH(reader->source->context, reader->joints, joint));
    }
    for (unsigned i = 0; i < node->mNumChildren && fbx_ok(reader); i++) {
        add_subtree(reader, node->mChildren[i], parent);
    }
}

void sinewi_fbx_read_joints(fbx_reader *reader)
{
    const struct aiNode *root = reader->scene->mRootNode;
    if (reader->stands_upright) {
        const sinew_transform turn = {{0, 0, 0}, reader->to_upright, {1, 1, 1}};
        const fbx_joint top = {
            .node = root, .name = "(upright)", .parent = SINEW_NONE, .rest = turn, .own_scale = turn.scale};
        fbx_fits(reader, SINEWI_PUSH(reader->source->context, reader->joints, top));
    }
    for (unsigned i = 0; i < root->mNumChildren && fbx_ok(reader); i++) {
        add_subtree(reader, root->mChildren[i], reader->stands_upright ? 0 : SINEW_NONE);
    }
    bool warned = false;
    for (int32_t i = 0; i < reader->joints.count && fbx_ok(reader); i++) {
        fbx_joint *read = &reader->joints.items[i];
        const char *raw_name = read->node == root ? read->name : read->node->mName.data;
        sinewi_table_entry *entry = sinewi_table_enter(&reader->joints_by_name, raw_name, strlen(raw_name));
        if (!fbx_fits(reader, entry != NULL)) {
            return;
        }
        if (entry->value != NULL && !warned && reader->scene->mNumAnimations > 0) {
            warned = true;
            sinewi_source_warn(reader->source, "several nodes are named \"%s\"; curves and weights go to the first",
                               read->name);
        }
        entry->value = entry->value ? entry->value : read;
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = read->name;
        joint.parent = read->parent;
        joint.source_index = i;
        joint.rest = read->rest;
        sinew_error error;
        const sinew_result result = sinew_rig_builder_add_joint(reader->builder, &joint, NULL, &error);
        sinewi_source_check(reader->source, result, &error, "a node");
    }
}
