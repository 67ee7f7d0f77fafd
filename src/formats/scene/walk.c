/* walk.c: the document and its tree of nodes. Sockets and modifiers come last, since a target may be anywhere. */
#include "formats/scene/reader.h"

#include <string.h>

enum { NEWEST_VERSION = 1 };

const char *sinewi_component_kind(const json_t *component)
{
    static const char *const spellings[][2] = {{"meshRenderer", "mesh_renderer"},
                                               {"pbrMaterial", "pbr_material"},
                                               {"spinControl", "spin_control"},
                                               {"prefabLink", "prefab_link"}};
    const char *kind = json_string_value(json_object_get(component, "component"));
    for (size_t i = 0; kind != NULL && i < SINEWI_COUNT(spellings); i++) {
        kind = strcmp(kind, spellings[i][0]) == 0 ? spellings[i][1] : kind;
    }
    return kind;
}

static void sort_component(scene_node *node, scene_value component)
{
    if (!sinewi_scene_require(&component, "component") || sinewi_scene_string(&component, "component") == NULL) {
        return;
    }
    const char *kind = sinewi_component_kind(component.json);
    const struct {
        const char *kind;
        scene_value *value;
    } kinds[] = {{"mesh_renderer", &node->mesh},
                 {"pbr_material", &node->material},
                 {"keyframe_animation", &node->keyframes},
                 {"camera", &node->camera},
                 {"block_body", &node->block},
                 {"light", &node->light},
                 {"ambient_light", &node->ambient},
                 {"animator", &node->animator},
                 {"socket", &node->socket},
                 {"modular_character", &node->modular},
                 {"crowd", &node->crowd},
                 {"locomotion_animation", &node->locomotion},
                 {"state_machine", &node->machine},
                 {"root_motion", &node->root_motion},
                 {"modifiers", &node->modifiers},
                 {"physics_body", &node->body},
                 {"movement", &node->movement},
                 {"character_controller", &node->controller}};
    for (size_t i = 0; i < SINEWI_COUNT(kinds); i++) {
        if (strcmp(kind, kinds[i].kind) != 0) {
            continue;
        }
        if (kinds[i].value->json == NULL) {
            *kinds[i].value = component;
            sinewi_format(kinds[i].value->place, sizeof component.place, "%s", kind);
        } else if (kinds[i].value == &node->camera) {
            sinewi_scene_fault(&component, "a node has at most one camera");
        } else {
            sinewi_scene_warn(&component, "a second \"%s\" is skipped; give it a node of its own", kind);
        }
        return;
    }
    if (strcmp(kind, "custom") == 0) {
        sinewi_scene_require(&component, "type");
        sinewi_scene_require(&component, "payload");
    } else {
        sinewi_scene_warn(&component, "\"%s\" is not supported, and is skipped", kind);
    }
}

static sinew_node add_node(const scene_value *value, sinew_node parent)
{
    scene_reader *reader = value->reader;
    const scene_value transform = sinewi_scene_field(value, "transform", JSON_OBJECT);
    sinew_node_desc desc;
    sinew_node_desc_init(&desc, sizeof desc);
    desc.name = value->path->name;
    desc.parent = parent;
    desc.transform = sinewi_scene_transform(&transform, "");
    desc.visible = sinewi_scene_bool(value, "visible", true);
    sinew_node id = {0};
    sinew_error error;
    const bool on_top = value->path->parent == NULL;
    reader->out_of_memory |= on_top && !SINEWI_MAKE_ROOM(reader->context, reader->top_nodes);
    if (reader->scene != NULL && !reader->out_of_memory &&
        sinewi_scene_check(value, sinew_scene_add_node(reader->scene, &desc, &id, &error), &error) && on_top) {
        reader->top_nodes.items[reader->top_nodes.count++] = id;
    }
    return id;
}

/* With `alone`, the value is a component and not a node. */
static sinew_node read_node(const scene_value *value, sinew_node parent, bool alone)
{
    scene_reader *reader = value->reader;
    scene_node node = {.id = add_node(value, parent)};
    const scene_value components = sinewi_scene_field(value, "components", JSON_ARRAY);
    if (alone) {
        sort_component(&node, *value);
    }
    for (size_t i = 0; i < json_array_size(components.json); i++) {
        sort_component(&node, sinewi_scene_item(&components, i, JSON_OBJECT));
    }
    const bool whole = sinewi_read_character(reader, &node);
    sinewi_read_plain_components(reader, &node);
    sinewi_read_movement_components(reader, &node);
    sinewi_read_controllers(reader, &node);
    const scene_deferred socket = {node.socket, node.id}, modifiers = {node.modifiers, node.id};
    reader->out_of_memory |= node.modifiers.json != NULL && !SINEWI_PUSH(reader->context, reader->modifiers, modifiers);
    reader->out_of_memory |= node.socket.json != NULL && !SINEWI_PUSH(reader->context, reader->sockets, socket);

    /* A node that is already at fault is listed as zero, so that sockets on it add no more. */
    const char *name = value->path->name;
    if (name != NULL && json_object_get(reader->names, name) != NULL) {
        sinewi_scene_fault(value, "an earlier node has this name, and names must be unique");
    } else if (name != NULL) {
        json_t *id = json_integer(whole ? (json_int_t)node.id.id : 0);
        reader->out_of_memory |= json_object_set_new(reader->names, name, id) != 0;
    }
    return node.id;
}

/* The parser bounds how deep this goes. */
static void read_nodes(const scene_value *owner, const char *key, sinew_node parent)
{
    scene_reader *reader = owner->reader;
    const json_t *list = sinewi_scene_field(owner, key, JSON_ARRAY).json;
    for (size_t i = 0; i < json_array_size(list) && !reader->out_of_memory && !reader->past_limit; i++) {
        scene_path *path = sinewi_scene_allocate(reader, 1, sizeof *path);
        if (path == NULL) {
            return;
        }
        *path = (scene_path){owner->path, NULL, i};
        const scene_value node = {reader, path, json_array_get(list, i), ""};
        if (!json_is_object(node.json)) {
            sinewi_scene_fault(&node, "a node must be an object");
            continue;
        }
        const char *name = sinewi_scene_string(&node, "name");
        path->name = name && name[0] != '\0' ? name : NULL;
        read_nodes(&node, "children", read_node(&node, parent, false));
    }
}

static void read_extensions(const scene_value *root)
{
    const scene_value list = sinewi_scene_field(root, "extensions", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(list.json); i++) {
        const scene_value extension = sinewi_scene_item(&list, i, JSON_OBJECT);
        sinewi_scene_require(&extension, "id");
        sinewi_scene_require(&extension, "version");
        sinewi_scene_require(&extension, "payload");
        sinewi_scene_integer(&extension, "version", 1, 1);
        const char *id = sinewi_scene_string(&extension, "id");
        if (id != NULL) {
            sinewi_scene_warn(&extension, "\"%s\" is not supported, and is skipped", id);
        }
    }
}

static void read_root(scene_reader *reader, const json_t *json, sinew_node parent)
{
    static const scene_path first = {0};
    const scene_value root = {reader, NULL, json, ""};
    if (!json_is_object(json) || (sinewi_scene_has(&root, "asset") && !sinewi_scene_has(&root, "version"))) {
        sinewi_scene_fault(&root, "it is JSON, but not a scene document");
        return;
    }
    const int32_t version = sinewi_scene_integer(&root, "version", 1, 1);
    if (version > NEWEST_VERSION) {
        sinewi_scene_fault(&root, "it is version %d, and this sinew reads up to version %d", version, NEWEST_VERSION);
        return;
    }
    sinewi_scene_string(&root, "name");
    read_extensions(&root);
    if (sinewi_scene_has(&root, "component") && !sinewi_scene_has(&root, "nodes")) {
        read_node(&(scene_value){reader, &first, json, ""}, parent, true);
    }
    read_nodes(&root, "nodes", parent);
    for (int32_t i = 0; i < reader->sockets.count && !reader->out_of_memory && !reader->past_limit; i++) {
        sinewi_read_socket_component(reader, &reader->sockets.items[i]);
    }
    for (int32_t i = 0; i < reader->modifiers.count && !reader->past_limit; i++) {
        sinewi_read_modifiers_component(&reader->modifiers.items[i]);
    }
}

static sinew_result verdict(const scene_reader *reader, sinew_error *error)
{
    if (reader->out_of_memory) {
        return SINEWI_NO_MEMORY(error);
    }
    if (reader->fault_count == 0) {
        return SINEW_OK;
    }
    char heading[32] = "", rest[32] = "";
    if (reader->fault_count > 1) {
        sinewi_format(heading, sizeof heading, "%d faults:\n", reader->fault_count);
    }
    if (reader->fault_count > reader->listed_count) {
        sinewi_format(rest, sizeof rest, "\nand %d more", reader->fault_count - reader->listed_count);
    }
    return SINEWI_FAIL(error, reader->past_limit ? SINEW_ERROR_LIMIT : SINEW_ERROR_DATA, "%s%s%s%s%s",
                       reader->path ? reader->path : "", reader->path ? ": " : "", heading, reader->listed, rest);
}

sinew_result sinewi_walk_document(sinew_context *context, const json_t *root, const char *path,
                                  const sinew_document_desc *desc, sinew_scene *scene, sinew_node parent,
                                  sinew_error *error)
{
    SINEWI_READ_DESC(sinew_document_desc, settings, desc, error);
    SINEWI_READ_DESC(sinew_load_desc, load, settings.load, error);
    scene_reader reader = {.context = context,
                           .desc = settings,
                           .load = load,
                           .path = path,
                           .scene = scene,
                           .arena = {.context = context},
                           .models_by_name.keys = {.context = context},
                           .names = json_object()};
    reader.out_of_memory = reader.names == NULL;
    read_root(&reader, root, parent);
    const sinew_result result = verdict(&reader, error);
    if (result == SINEW_OK && reader.camera.id != 0) {
        sinew_scene_choose_camera(scene, reader.camera);
    }
    for (int32_t i = 0; result != SINEW_OK && i < reader.top_nodes.count; i++) {
        sinew_node_remove(scene, reader.top_nodes.items[i]);
    }
    for (int32_t i = 0; i < reader.models.count; i++) {
        sinew_asset_release(reader.models.items[i]->asset);
        sinew_outfit_release(reader.models.items[i]->outfit);
    }
    sinewi_close_wardrobe(&reader);
    json_decref(reader.names);
    sinewi_table_free(&reader.models_by_name);
    SINEWI_FREE_ARRAY(context, reader.models);
    SINEWI_FREE_ARRAY(context, reader.sockets);
    SINEWI_FREE_ARRAY(context, reader.modifiers);
    SINEWI_FREE_ARRAY(context, reader.top_nodes);
    sinewi_arena_free(&reader.arena);
    return result;
}
