/* nodes.c: the default scene's nodes become joints, each after its parent. */
#include "base/maths.h"
#include "formats/gltf/reader.h"

static sinewi_json node_at(const gltf_reader *reader, int32_t index)
{
    return sinewi_json_item(&reader->root, "nodes", index);
}

static void link_children(gltf_reader *reader, int32_t index)
{
    gltf_node *nodes = reader->nodes;
    const sinewi_json json = node_at(reader, index);
    nodes[index].name = sinewi_json_string(&json, "name", "");
    for (int32_t i = sinewi_json_count(&json, "children"); i-- > 0;) {
        const int32_t child = sinewi_json_item_index(&json, "children", i, reader->node_count);
        if (child == SINEW_NONE || nodes[child].parent == index) {
            continue;
        }
        if (nodes[child].parent != SINEW_NONE) {
            sinewi_json_fail(&json,
                             "its child, node %d, is also a child of node %d; nodes must form a tree, with no cycle",
                             child, nodes[child].parent);
            return;
        }
        nodes[child].parent = index;
        nodes[child].next_sibling = nodes[index].first_child;
        nodes[index].first_child = child;
    }
}

/* Depth first, with no stack, since a chain can be of any length. */
static int32_t next_in_tree(const gltf_node *nodes, int32_t index)
{
    if (nodes[index].first_child != SINEW_NONE) {
        return nodes[index].first_child;
    }
    while (index != SINEW_NONE && nodes[index].next_sibling == SINEW_NONE) {
        index = nodes[index].parent;
    }
    return index == SINEW_NONE ? SINEW_NONE : nodes[index].next_sibling;
}

static void link_nodes(gltf_reader *reader)
{
    gltf_node *nodes = reader->nodes;
    for (int32_t i = 0; i < reader->node_count; i++) {
        nodes[i] = (gltf_node){"", "", SINEW_NONE, SINEW_NONE, SINEW_NONE, SINEW_NONE, SINEW_NONE, NULL, false};
    }
    for (int32_t i = 0; i < reader->node_count && gltf_ok(reader); i++) {
        link_children(reader, i);
    }
    for (int32_t root = 0; root < reader->node_count; root++) {
        for (int32_t i = root; nodes[root].parent == SINEW_NONE && i != SINEW_NONE; i = next_in_tree(nodes, i)) {
            nodes[i].root = root;
        }
    }
    for (int32_t i = 0; i < reader->node_count && gltf_ok(reader); i++) {
        if (nodes[i].root == SINEW_NONE) {
            /* It is in a cycle or below one. Going up far enough ends inside the cycle. */
            int32_t inside = i;
            for (int32_t step = 0; step < reader->node_count; step++) {
                inside = nodes[inside].parent;
            }
            const sinewi_json json = node_at(reader, inside);
            sinewi_json_fail(&json, "\"%s\" is its own ancestor: the nodes' children form a cycle", nodes[inside].name);
        }
    }
}

static int32_t add_joint(gltf_reader *reader, const sinew_joint *joint, const char *parent_name,
                         const sinewi_json *json)
{
    sinew_error error;
    int32_t index = SINEW_NONE;
    if (sinewi_source_spend_joint(reader->source, joint->name, parent_name)) {
        sinewi_source_check(reader->source, sinew_rig_builder_add_joint(reader->builder, joint, &index, &error), &error,
                            json->place);
    }
    return index;
}

static void mark_animated(gltf_reader *reader)
{
    const json_t *animations = json_object_get(reader->root.value, "animations");
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const json_t *channels = json_object_get(json_array_get(animations, a), "channels");
        for (size_t c = 0; c < json_array_size(channels); c++) {
            const json_t *node = json_object_get(json_object_get(json_array_get(channels, c), "target"), "node");
            if (json_is_number(node) && json_number_value(node) >= 0 && json_number_value(node) < reader->node_count) {
                reader->nodes[(int32_t)json_number_value(node)].animated = true;
            }
        }
    }
}

/* Makes the columns square to each other, at their own lengths, turning them as little as may be. */
static sinew_transform without_shear(const sinew_mat4 *matrix, sinew_transform outer, sinew_quat inner)
{
    outer.scale = (sinew_vec3){copysignf(1, outer.scale.x), copysignf(1, outer.scale.y), copysignf(1, outer.scale.z)};
    const sinew_transform lengths = {.rotation = inner,
                                     .scale = {sinewi_vec3_length(sinewi_mat4_column(matrix, 0)),
                                               sinewi_vec3_length(sinewi_mat4_column(matrix, 1)),
                                               sinewi_vec3_length(sinewi_mat4_column(matrix, 2))}};
    const sinew_mat4 first = sinew_transform_to_mat4(&lengths), second = sinew_transform_to_mat4(&outer);
    const sinew_mat4 square = sinew_mat4_multiply(&second, &first);
    sinewi_mat4_decompose(&square, &outer, &inner);
    return outer;
}

static void read_joint(gltf_reader *reader, int32_t index)
{
    gltf_node *node = &reader->nodes[index];
    const sinewi_json json = node_at(reader, index);
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    if (node->parent != SINEW_NONE) {
        joint.parent = reader->nodes[node->parent].joint;
        node->parent_name = reader->nodes[node->parent].name;
    }
    sinew_mat4 matrix;
    sinew_quat inner;
    const bool sheared =
        sinewi_json_floats(&json, "matrix", 16, matrix.m) && sinewi_mat4_decompose(&matrix, &joint.rest, &inner);
    if (sheared && node->animated) {
        /* Its channels replace parts of its whole transform, so that cannot be split over two joints. */
        sinewi_json_warn(&json, "its matrix has shear, which an animated node cannot keep");
        joint.rest = without_shear(&matrix, joint.rest, inner);
    } else if (sheared) {
        sinewi_json_warn(&json, "its matrix has shear, which glTF forbids; a joint was added above it to keep that");
        joint.name = node->parent_name = "(shear)";
        joint.parent = add_joint(reader, &joint, node->parent_name, &json);
        joint.rest = sinew_transform_identity();
        joint.rest.rotation = inner;
    }
    float v[4];
    if (sinewi_json_floats(&json, "translation", 3, v)) {
        joint.rest.translation = sinewi_vec3_load(v);
    }
    if (sinewi_json_floats(&json, "rotation", 4, v)) {
        joint.rest.rotation = (sinew_quat){v[0], v[1], v[2], v[3]};
    }
    if (sinewi_json_floats(&json, "scale", 3, v)) {
        joint.rest.scale = sinewi_vec3_load(v);
    }
    joint.name = node->name;
    joint.source_index = index;
    node->joint = add_joint(reader, &joint, node->parent_name, &json);
}

/* Adds the whole tree that holds the node, unless it is in already. */
static void add_tree(gltf_reader *reader, int32_t member)
{
    if (member == SINEW_NONE || reader->nodes[member].joint != SINEW_NONE) {
        return;
    }
    for (int32_t i = reader->nodes[member].root; i != SINEW_NONE && gltf_ok(reader);
         i = next_in_tree(reader->nodes, i)) {
        read_joint(reader, i);
    }
}

/* Exporters sometimes leave a skin's joints out of the scene that shows its mesh. */
static void add_skeletons(gltf_reader *reader)
{
    bool *seen = sinewi_source_allocate(reader->source, &reader->scratch, (size_t)reader->skin_count, sizeof *seen);
    for (int32_t i = 0; seen != NULL && i < reader->node_count && gltf_ok(reader); i++) {
        const sinewi_json node = node_at(reader, i);
        const int32_t index = sinewi_json_index(&node, "skin", reader->skin_count, false);
        if (reader->nodes[i].joint == SINEW_NONE || index == SINEW_NONE || seen[index]) {
            continue;
        }
        seen[index] = true;
        const sinewi_json skin = sinewi_json_item(&reader->root, "skins", index);
        for (int32_t j = 0; j < sinewi_json_count(&skin, "joints"); j++) {
            add_tree(reader, sinewi_json_item_index(&skin, "joints", j, reader->node_count));
        }
    }
}

void sinewi_gltf_read_joints(gltf_reader *reader)
{
    link_nodes(reader);
    mark_animated(reader);
    const int32_t scene_count = sinewi_json_count(&reader->root, "scenes");
    const int32_t chosen = scene_count > 0 ? sinewi_json_index(&reader->root, "scene", scene_count, false) : 0;
    const sinewi_json scene = sinewi_json_item(&reader->root, "scenes", SINEWI_MAX(chosen, 0));
    sinew_rig_desc desc;
    sinew_rig_desc_init(&desc, sizeof desc);
    desc.name = sinewi_json_string(&scene, "name", "");
    sinew_error error;
    const sinew_result result = sinew_rig_builder_create(reader->source->context, &desc, &reader->builder, &error);
    if (!sinewi_source_check(reader->source, result, &error, scene.place)) {
        return;
    }
    for (int32_t i = 0; i < sinewi_json_count(&scene, "nodes"); i++) {
        add_tree(reader, sinewi_json_item_index(&scene, "nodes", i, reader->node_count));
    }
    for (int32_t i = 0; scene_count == 0 && i < reader->node_count; i++) {
        add_tree(reader, i);
    }
    add_skeletons(reader);
    if (scene_count > 1) {
        sinewi_source_warn(reader->source, "it has %d scenes; only scene %d was read", scene_count,
                           SINEWI_MAX(chosen, 0));
    }
}
