/* shapes.c: what the nodes wear: skins, morph channels, and a shape for each primitive. */
#include "asset/mesh.h"
#include "formats/gltf/reader.h"

#include <string.h>

enum { CHANNEL_BYTES = 256 };

static int32_t read_skin(gltf_reader *reader, const sinewi_json *json)
{
    sinew_skin skin;
    sinew_skin_init(&skin, sizeof skin);
    skin.name = sinewi_json_string(json, "name", "");
    skin.joint_count = sinewi_json_count(json, "joints");
    int32_t *joints =
        sinewi_source_allocate(reader->source, &reader->scratch, (size_t)skin.joint_count, sizeof *joints);
    for (int32_t i = 0; joints != NULL && i < skin.joint_count; i++) {
        const int32_t node = sinewi_json_item_index(json, "joints", i, reader->node_count);
        if (node == SINEW_NONE || (joints[i] = reader->nodes[node].joint) == SINEW_NONE) {
            return SINEW_NONE; /* It belongs to another scene. */
        }
    }
    skin.joints = joints;
    sinewi_source_spend(reader->source, (size_t)skin.joint_count, 3 * sizeof(sinew_mat4));
    if (sinewi_json_has(json, "inverseBindMatrices")) {
        const gltf_floats matrices = sinewi_gltf_floats(reader, json, "inverseBindMatrices", 16, 16);
        if (matrices.count < skin.joint_count) {
            sinewi_json_fail(json, "it has %d joints, but only %d inverse bind matrices", skin.joint_count,
                             matrices.count);
        }
        skin.inverse_binds = (const sinew_mat4 *)matrices.values;
    }
    int32_t index = SINEW_NONE;
    if (gltf_ok(reader) && skin.joint_count > 0) {
        sinew_error error;
        const sinew_result result = sinew_rig_builder_add_skin(reader->builder, &skin, &index, &error);
        sinewi_source_check(reader->source, result, &error, json->place);
    }
    return index;
}

void sinewi_gltf_read_skins(gltf_reader *reader)
{
    for (int32_t i = 0; i < reader->skin_count && gltf_ok(reader); i++) {
        const sinewi_json json = sinewi_json_item(&reader->root, "skins", i);
        reader->rig_skins[i] = read_skin(reader, &json);
        sinewi_arena_free(&reader->scratch);
    }
}

/* Returns the first. */
static int32_t add_channels(gltf_reader *reader, const gltf_node *node, const sinewi_json *json,
                            const sinewi_json *mesh)
{
    const int32_t count = node->mesh->morph_count;
    const sinewi_json *owner = sinewi_json_has(json, "weights") ? json : mesh;
    const int32_t given = sinewi_json_count(owner, "weights");
    float *weights =
        sinewi_source_allocate(reader->source, &reader->scratch, (size_t)SINEWI_MAX(count, given), sizeof *weights);
    if (weights == NULL) {
        return SINEW_NONE;
    }
    if (sinewi_json_floats(owner, "weights", given, weights) && given != count) {
        sinewi_json_warn(owner, "it has %d weights for %d morph targets", given, count);
    }
    int32_t first = SINEW_NONE;
    for (int32_t i = 0;
         i < count && sinewi_source_spend(reader->source, 1,
                                          CHANNEL_BYTES + 2 * strlen(node->mesh->morph_names[i]) + strlen(node->name));
         i++) {
        sinew_channel channel;
        sinew_channel_init(&channel, sizeof channel);
        channel.joint = node->joint;
        channel.name = node->mesh->morph_names[i];
        channel.rest = weights[i];
        sinew_error error;
        const sinew_result result =
            sinew_rig_builder_add_channel(reader->builder, &channel, i == 0 ? &first : NULL, &error);
        sinewi_source_check(reader->source, result, &error, json->place);
    }
    return first;
}

/* This visits every vertex, and a file can show one mesh, or one set of vertices, any number of times. */
static sinew_result enclose(gltf_reader *reader, gltf_primitive *primitive, const sinew_shape *shape,
                            sinew_error *error)
{
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    const sinew_shape *last = reader->shapes.count > 0 ? &reader->shapes.items[reader->shapes.count - 1] : NULL;
    if (last != NULL && sinew_mesh_describe(last->mesh)->positions == mesh->positions && last->skin == shape->skin &&
        (shape->skin != SINEW_NONE || last->joint == shape->joint)) {
        return SINEW_OK;
    }
    if (shape->skin == SINEW_NONE) {
        primitive->reach = primitive->has_reach ? primitive->reach : sinewi_mesh_reach(shape->mesh);
        primitive->has_reach = true;
        sinewi_enclose_reach(reader->builder, primitive->reach, shape->joint);
        return SINEW_OK;
    }
    /* Each further skin costs time and not memory, but the one limit serves for both. */
    const size_t again = primitive->was_skinned ? (size_t)mesh->vertex_count : 0;
    primitive->was_skinned = true;
    return sinewi_source_spend(reader->source, again, 8 * (size_t)mesh->influence_count + (size_t)mesh->morph_count)
               ? sinew_rig_builder_enclose(reader->builder, shape->mesh, shape->skin, shape->joint, error)
               : SINEW_OK;
}

static void add_shape(gltf_reader *reader, const sinewi_json *node, gltf_primitive *primitive, sinew_shape shape)
{
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape.mesh);
    if (shape.skin != SINEW_NONE && mesh->influence_count == 0) {
        sinewi_json_warn(node, "it has a skin, but primitive %d has no weights, and moves with the node",
                         shape.source_index);
        shape.skin = SINEW_NONE;
    }
    shape.first_channel = mesh->morph_count > 0 ? shape.first_channel : SINEW_NONE;
    sinew_error error;
    sinew_result result = enclose(reader, primitive, &shape, &error);
    if (result == SINEW_OK && !SINEWI_PUSH(reader->source->context, reader->shapes, shape)) {
        result = SINEWI_NO_MEMORY(&error);
    }
    sinewi_source_check(reader->source, result, &error, node->place);
}

static void read_node_shapes(gltf_reader *reader, gltf_node *node, const sinewi_json *json)
{
    const int32_t index = sinewi_json_index(json, "mesh", reader->mesh_count, false);
    const int32_t skin = sinewi_json_index(json, "skin", reader->skin_count, false);
    if (index == SINEW_NONE) {
        return;
    }
    node->mesh = sinewi_gltf_mesh(reader, index);
    const sinewi_json mesh = sinewi_json_item(&reader->root, "meshes", index);
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.name = node->name[0] != '\0' ? node->name : sinewi_json_string(&mesh, "name", "");
    shape.joint = node->joint;
    shape.skin = skin == SINEW_NONE ? SINEW_NONE : reader->rig_skins[skin];
    shape.first_channel = add_channels(reader, node, json, &mesh);
    for (int32_t p = 0; p < node->mesh->primitive_count &&
                        sinewi_source_spend(reader->source, 1, 4 * sizeof shape + strlen(shape.name));
         p++) {
        shape.mesh = node->mesh->primitives[p].mesh;
        shape.material = node->mesh->primitives[p].material;
        shape.source_index = p;
        if (shape.mesh != NULL) {
            add_shape(reader, json, &node->mesh->primitives[p], shape);
        }
    }
}

void sinewi_gltf_read_shapes(gltf_reader *reader)
{
    for (int32_t i = 0; i < reader->node_count && gltf_ok(reader); i++) {
        if (reader->nodes[i].joint != SINEW_NONE) {
            const sinewi_json json = sinewi_json_item(&reader->root, "nodes", i);
            read_node_shapes(reader, &reader->nodes[i], &json);
        }
    }
}
