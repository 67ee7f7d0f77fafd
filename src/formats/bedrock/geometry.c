/* geometry.c: each geometry becomes a rig, with a joint at the pivot of each bone and a shape for its cubes. */
#include "formats/bedrock/reader.h"
#include "instances/table.h"

#include <string.h>

enum { MOST_ANCESTORS = 16 };

typedef struct bone {
    sinewi_json json;
    const char *name;
    struct bone *parent, *next;
    struct bone *below; /* On the way down from the ancestor that is being added. */
    bool on_path;
    int32_t joint;
    sinew_mesh *mesh;
} bone;

typedef struct geometry {
    sinewi_source *source;
    const char *identifier;
    bedrock_sheet sheet;
    sinewi_table by_name; /* In lower case. */
    bone *first, **last;
    sinew_rig_builder *builder;
    int32_t joint_count;
} geometry;

static sinewi_table_entry *entry_for(geometry *g, const char *name)
{
    char *lower = sinewi_source_allocate(g->source, &g->source->arena, strlen(name), 1);
    for (size_t i = 0; lower != NULL && name[i] != '\0'; i++) {
        lower[i] = (char)(name[i] >= 'A' && name[i] <= 'Z' ? name[i] + ('a' - 'A') : name[i]);
    }
    sinewi_table_entry *entry = lower ? sinewi_table_enter(&g->by_name, lower, strlen(name)) : NULL;
    if (entry == NULL) {
        sinewi_source_fail(g->source, SINEW_ERROR_MEMORY, "out of memory");
    }
    return entry;
}

/* Lays a bone's fields over those that it inherits. Its cubes join theirs, unless it resets them. */
static void inherit(bone *heir, const sinewi_json *json)
{
    json_t *own = (json_t *)json->value, *cubes = json_object_get(own, "cubes");
    json_t *inherited = json_object_get(heir->json.value, "cubes");
    const bool resets = sinewi_json_bool(json, "reset");
    if (!resets && json_is_array(cubes) && json_is_array(inherited) &&
        sinewi_source_spend(json->source, json_array_size(inherited), sizeof(json_t *))) {
        json_array_extend(cubes, inherited);
    }
    json_object_update_missing(own, (json_t *)heir->json.value);
    if (resets && cubes == NULL) {
        json_object_del(own, "cubes");
    }
    heir->json = *json;
}

static void list_bones(geometry *g, const sinewi_json *owner, bool inherits)
{
    for (int32_t i = 0; i < sinewi_json_count(owner, "bones") && sinewi_source_ok(g->source); i++) {
        const sinewi_json json = sinewi_json_item(owner, "bones", i);
        const char *name = sinewi_json_string(&json, "name", "");
        sinewi_table_entry *entry = entry_for(g, name);
        bone *made = sinewi_source_allocate(g->source, &g->source->arena, 1, sizeof *made);
        if (entry == NULL || made == NULL) {
            return;
        }
        if (entry->value != NULL && inherits) {
            inherit(entry->value, &json);
            continue;
        }
        if (entry->value != NULL) {
            sinewi_json_warn(&json, "an earlier bone is also named \"%s\"; children and clips go to that one", name);
        }
        *made = (bone){.json = json, .name = name, .joint = SINEW_NONE};
        entry->value = entry->value ? entry->value : made;
        *g->last = made;
        g->last = &made->next;
    }
}

static void add_locators(geometry *g, const bone *b, sinew_vec3 pivot)
{
    const sinewi_json locators = sinewi_json_object(&b->json, "locators");
    BEDROCK_EACH_KEY(&locators, name)
    {
        sinew_attachment attachment;
        sinew_attachment_init(&attachment, sizeof attachment);
        attachment.name = name;
        attachment.joint = b->joint;
        sinew_vec3 place;
        if (json_is_object(json_object_get(locators.value, name))) {
            const sinewi_json json = sinewi_json_object(&locators, name);
            const sinew_vec3 angles = bedrock_angles(bedrock_triple(&json, "rotation", (sinew_vec3){0, 0, 0}));
            attachment.offset.rotation = sinew_quat_from_euler(angles, SINEW_EULER_ZYX);
            place = bedrock_triple(&json, "offset", pivot);
        } else {
            place = bedrock_triple(&locators, name, pivot);
        }
        attachment.offset.translation = bedrock_point(sinewi_vec3_subtract(place, pivot));
        sinew_error error;
        const sinew_result result = sinew_rig_builder_add_attachment(g->builder, &attachment, NULL, &error);
        sinewi_source_check(g->source, result, &error, locators.place);
    }
}

static void add_joint(geometry *g, bone *b)
{
    static const sinew_vec3 zero = {0, 0, 0};
    const sinew_vec3 pivot = bedrock_triple(&b->json, "pivot", zero);
    const sinew_vec3 parent_pivot = b->parent ? bedrock_triple(&b->parent->json, "pivot", zero) : zero;
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = b->name;
    joint.parent = b->parent ? b->parent->joint : SINEW_NONE;
    joint.source_index = g->joint_count++;
    joint.has_rest_angles = true;
    joint.rest_angles = bedrock_angles(bedrock_triple(&b->json, "rotation", zero));
    joint.rest.rotation = sinew_quat_from_euler(joint.rest_angles, SINEW_EULER_ZYX);
    joint.rest.translation = bedrock_point(sinewi_vec3_subtract(pivot, parent_pivot));
    sinew_error error;
    sinew_result result = sinew_rig_builder_add_joint(g->builder, &joint, &b->joint, &error);
    if (result == SINEW_OK && (b->mesh = sinewi_bedrock_make_mesh(&b->json, g->sheet)) != NULL) {
        result = sinew_rig_builder_enclose(g->builder, b->mesh, SINEW_NONE, b->joint, &error);
    }
    sinewi_source_check(g->source, result, &error, b->json.place);
    add_locators(g, b, pivot);
    if (sinewi_json_has(&b->json, "poly_mesh") || sinewi_json_has(&b->json, "texture_meshes")) {
        sinewi_json_warn(&b->json, "only cubes are read; its poly_mesh or texture_meshes were left out");
    }
}

static void find_parent(geometry *g, bone *b)
{
    const char *name = sinewi_json_string(&b->json, "parent", "");
    const sinewi_table_entry *entry = name[0] != '\0' ? entry_for(g, name) : NULL;
    b->parent = entry && entry->value != b ? entry->value : NULL;
    if (entry != NULL && b->parent == NULL) {
        sinewi_json_warn(&b->json, "its parent, \"%s\", is not another bone; it was given none", name);
    }
}

/* A parent may come later in the file. A chain can be of any length, so this keeps no stack. */
static void add_with_ancestors(geometry *g, bone *b)
{
    bone *top = NULL;
    for (; b != NULL && b->joint == SINEW_NONE; b = b->parent) {
        if (b->on_path) {
            sinewi_json_fail(&b->json, "\"%s\" is its own ancestor: the bones' parents form a cycle", b->name);
            return;
        }
        b->on_path = true;
        b->below = top;
        top = b;
        find_parent(g, b);
    }
    for (; top != NULL && sinewi_source_spend_joint(g->source, top->name, top->parent ? top->parent->name : "");
         top = top->below) {
        add_joint(g, top);
    }
}

static void add_shape(const geometry *g, const bone *b)
{
    sinew_asset *asset = g->source->asset;
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.rig = sinew_asset_rig_count(asset) - 1;
    shape.material = sinew_asset_material_count(asset) - 1;
    shape.name = b->name;
    shape.mesh = b->mesh;
    shape.joint = b->joint;
    sinew_error error;
    sinewi_source_check(g->source, sinew_asset_add_shape(asset, &shape, &error), &error, b->json.place);
}

static void start(geometry *g, sinewi_source *source)
{
    *g = (geometry){.source = source, .by_name.keys = {source->context, NULL}, .last = &g->first};
}

static void finish(geometry *g, const char *name)
{
    sinewi_source *source = g->source;
    if (g->first == NULL) {
        sinewi_source_warn(source, "\"%s\" has no bones, and was left out", g->identifier);
    } else if (sinewi_source_ok(source)) {
        sinewi_bedrock_add_material(source, name, g->identifier, &g->sheet);
        sinew_rig_desc desc;
        sinew_rig_desc_init(&desc, sizeof desc);
        desc.name = g->identifier;
        desc.forward = (sinew_vec3){0, 0, -1};
        sinew_error error;
        sinewi_source_check(source, sinew_rig_builder_create(source->context, &desc, &g->builder, &error), &error,
                            g->identifier);
        for (bone *b = g->first; b != NULL && sinewi_source_ok(source); b = b->next) {
            add_with_ancestors(g, b);
        }
        sinewi_source_add_rig(source, g->builder);
    }
    for (const bone *b = g->first; b != NULL; b = b->next) {
        if (b->mesh != NULL && sinewi_source_ok(source)) {
            add_shape(g, b);
        }
        sinew_mesh_release(b->mesh);
    }
    sinew_rig_builder_release(g->builder);
    sinewi_table_free(&g->by_name);
}

static const char *find_old_key(const sinewi_json *root, const char *identifier)
{
    BEDROCK_EACH_KEY(root, key)
    {
        if (strncmp(key, identifier, strlen(identifier)) == 0 && strcspn(key, ":") == strlen(identifier)) {
            return key;
        }
    }
    return NULL;
}

/* An old file's geometries are its fields, named geometry.NAME or geometry.NAME:geometry.PARENT. */
static void read_old_geometry(const sinewi_json *root, const char *key, const char *name)
{
    sinewi_source *source = root->source;
    geometry g;
    start(&g, source);
    g.identifier = sinewi_source_string(source, (sinewi_bytes){(const uint8_t *)key, strcspn(key, ":")});
    sinewi_json line[MOST_ANCESTORS];
    int count = 0;
    while (key != NULL && count < MOST_ANCESTORS) {
        /* Inheriting edits it, and another geometry may descend from it too. */
        line[count] = sinewi_json_object(root, key);
        line[count].value = sinewi_json_copy(source, line[count].value);
        const char *parent = strchr(key, ':');
        key = parent ? find_old_key(root, parent + 1) : NULL;
        if (parent != NULL && key == NULL) {
            sinewi_json_warn(&line[count], "it builds on %s, which is not in this file", parent + 1);
        }
        count++;
    }
    if (key != NULL) {
        sinewi_json_fail(&line[0], "its ancestors form a cycle, or number more than %d", MOST_ANCESTORS - 1);
    }
    for (int i = count; i-- > 0;) {
        g.sheet.width = sinewi_json_float(&line[i], "texturewidth", g.sheet.width);
        g.sheet.height = sinewi_json_float(&line[i], "textureheight", g.sheet.height);
        list_bones(&g, &line[i], i < count - 1);
    }
    finish(&g, name);
    while (count > 0) {
        json_decref((json_t *)line[--count].value);
    }
}

void sinewi_bedrock_read_geometries(const sinewi_json *root, const char *name)
{
    for (int32_t i = 0; i < sinewi_json_count(root, "minecraft:geometry") && sinewi_source_ok(root->source); i++) {
        const sinewi_json json = sinewi_json_item(root, "minecraft:geometry", i);
        const sinewi_json description = sinewi_json_object(&json, "description");
        geometry g;
        start(&g, root->source);
        g.identifier = sinewi_json_string(&description, "identifier", name);
        g.sheet.width = sinewi_json_float(&description, "texture_width", 0);
        g.sheet.height = sinewi_json_float(&description, "texture_height", 0);
        list_bones(&g, &json, false);
        finish(&g, name);
    }
    BEDROCK_EACH_KEY(root, key)
    {
        if (strncmp(key, "geometry.", strlen("geometry.")) == 0 && sinewi_source_ok(root->source)) {
            read_old_geometry(root, key, name);
        }
    }
}
