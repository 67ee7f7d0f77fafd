/* components.c: the components that name no file: looks, keyframes, cameras, lights and sockets. */
#include "base/trig.h"
#include "formats/scene/reader.h"
#include "scene/draw_list.h"

#include <float.h>
#include <string.h>

static const sinew_vec3 zero = {0, 0, 0};

static void read_material(const scene_value *value, sinew_material *material)
{
    static const char *const modes[] = {"Opaque", "Masked", "Blend", NULL};
    sinew_material_init(material, sizeof *material);
    sinewi_scene_color(value, "baseColorFactor", 4, material->base_color);
    sinewi_scene_color(value, "emissiveFactor", 3, material->emissive);
    material->metallic = (float)sinewi_scene_number(value, "metallic", 0, 1, 0);
    material->roughness = (float)sinewi_scene_number(value, "roughness", 0, 1, 0.5);
    material->alpha_mode = (sinew_alpha_mode)sinewi_scene_choice(value, "alphaMode", modes, 0);
    material->alpha_cutoff = (float)sinewi_scene_number(value, "alphaCutoff", 0, 1, 0.5);
}

static void read_look(scene_reader *reader, const scene_node *node)
{
    static const char *const culls[] = {"None", "Back", "Front", NULL};
    static const char *const overlays[] = {"auto", "off", "on", "only", NULL};
    const scene_value *mesh = &node->mesh;
    sinew_look look;
    sinew_look_init(&look, sizeof look);
    const char *cull = sinewi_scene_has(mesh, "cull_mode") ? "cull_mode" : "cullMode";
    look.cull = (sinew_cull)(SINEW_CULL_NONE + sinewi_scene_choice(mesh, cull, culls, 0));
    look.cull = node->block.json ? SINEW_CULL_FROM_MATERIAL : look.cull;
    look.transparent = sinewi_scene_bool(mesh, "transparent", false);
    look.additive = sinewi_scene_bool(mesh, "additive", false);
    look.billboard = sinewi_scene_bool(mesh, "billboard", false);
    look.skeleton = (sinew_skeleton_overlay)sinewi_scene_choice(&node->animator, "skeleton", overlays, 0);
    sinew_material material;
    read_material(&node->material, &material);
    look.material = node->material.json ? &material : NULL;
    if (sinew_node_member_count(reader->scene, node->id) > 0) {
        reader->out_of_memory |= sinew_node_set_look(reader->scene, node->id, &look, NULL) != SINEW_OK;
    }
}

static sinew_keys read_keys(const scene_value *owner, const char *key, size_t width, double duration)
{
    const scene_value list = sinewi_scene_field(owner, key, JSON_ARRAY);
    const size_t count = json_array_size(list.json);
    double *times = sinewi_scene_allocate(owner->reader, count, sizeof *times);
    float *values = sinewi_scene_allocate(owner->reader, count, width * sizeof *values);
    if (times == NULL || values == NULL) {
        return (sinew_keys){0};
    }
    for (size_t i = 0; i < count; i++) {
        const scene_value item = sinewi_scene_item(&list, i, JSON_OBJECT);
        const double before = i > 0 ? times[i - 1] : 0;
        sinewi_scene_require(&item, "time");
        sinewi_scene_require(&item, "value");
        times[i] = sinewi_scene_number(&item, "time", 0, duration, before);
        if (times[i] < before) {
            sinewi_scene_fault(&item, "its time, %g, is before that of the key above it, %g", times[i], before);
        }
        if (width == 1) {
            values[i] = (float)sinewi_scene_number(&item, "value", 0, 1, 1);
        } else {
            const sinew_vec3 vector = sinewi_scene_vector(&item, "value", zero);
            memcpy(values + 3 * i, &vector, sizeof vector);
        }
    }
    return (sinew_keys){(int32_t)count, times, values};
}

static void read_keyframes(scene_reader *reader, const scene_value *value, sinew_node node)
{
    const int32_t faults = reader->fault_count;
    sinew_keyframes_desc desc;
    sinew_keyframes_desc_init(&desc, sizeof desc);
    sinewi_scene_require(value, "duration");
    desc.duration = sinewi_scene_number(value, "duration", -DBL_MAX, DBL_MAX, DBL_MAX);
    if (desc.duration <= 0) {
        sinewi_scene_fault(value, "its duration is %g, and must be above 0", desc.duration);
        desc.duration = DBL_MAX;
    }
    desc.position = read_keys(value, "position", 3, desc.duration);
    desc.rotation = read_keys(value, "rotation", 3, desc.duration);
    desc.scale = read_keys(value, "scale", 3, desc.duration);
    desc.alpha = read_keys(value, "alpha", 1, desc.duration);
    sinew_keyframes *keyframes;
    sinew_error error;
    if (reader->fault_count == faults &&
        sinewi_scene_check(value, sinew_keyframes_create(reader->context, &desc, &keyframes, &error), &error)) {
        sinew_node_set_keyframes(reader->scene, node, keyframes);
        sinew_keyframes_release(keyframes);
    }
}

static void read_camera(scene_reader *reader, const scene_value *value, sinew_node node)
{
    static const char *const projections[] = {"perspective", "orthographic", NULL};
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    camera.eye = sinewi_scene_vector(value, "eye", camera.eye);
    camera.target = sinewi_scene_vector(value, "center", camera.target);
    camera.up = sinewi_scene_vector(value, "up", camera.up);
    camera.fov_y = (float)(sinewi_scene_number(value, "fovYDegrees", 0, 180, 60) * (SINEWI_PI / 180));
    camera.near_plane = sinewi_scene_float(value, "near", -FLT_MAX, camera.near_plane);
    camera.far_plane = sinewi_scene_float(value, "far", 0, camera.far_plane);
    camera.half_height = sinewi_scene_float(value, "orthoHalfHeight", 0, camera.half_height);
    camera.orthographic = sinewi_scene_choice(value, "projection", projections, 0) == 1;
    if (sinewi_scene_bool(value, "primary", true) && reader->camera.id == 0) {
        reader->camera = node;
    }
    sinew_error error;
    if (sinewi_scene_check(value, sinewi_read_camera(&camera, &camera, &error), &error) && node.id != 0) {
        sinewi_scene_check(value, sinew_node_set_camera(reader->scene, node, &camera, true, &error), &error);
    }
}

/* A node carries one light, so a second goes on a child. */
static void add_light(scene_reader *reader, const scene_value *value, sinew_node node, sinew_light light)
{
    sinew_error error;
    if (!sinewi_scene_check(value, sinewi_read_light(&light, &light, &error), &error) || node.id == 0) {
        return;
    }
    sinew_node_desc child;
    sinew_node_desc_init(&child, sizeof child);
    child.parent = node;
    if (sinew_node_light(reader->scene, node) == NULL ||
        sinewi_scene_check(value, sinew_scene_add_node(reader->scene, &child, &node, &error), &error)) {
        sinewi_scene_check(value, sinew_node_set_light(reader->scene, node, &light, &error), &error);
    }
}

static sinew_light read_glow(const scene_value *value, float intensity)
{
    sinew_light light;
    sinew_light_init(&light, sizeof light);
    light.kind = SINEW_LIGHT_AMBIENT;
    sinewi_scene_color(value, "color", 3, light.color);
    light.intensity = sinewi_scene_float(value, "intensity", 0, intensity);
    return light;
}

static void read_light(scene_reader *reader, const scene_value *value, sinew_node node)
{
    static const char *const kinds[] = {"Point", "Directional", NULL};
    sinew_light light = read_glow(value, 1);
    light.kind = (sinew_light_kind)sinewi_scene_choice(value, "type", kinds, 0);
    light.direction = sinewi_scene_vector(value, "direction", light.direction);
    light.range = sinewi_scene_float(value, "range", 0, light.range);
    light.casts_shadow = sinewi_scene_bool(value, "shadowsEnabled", true);
    light.shadow_distance = sinewi_scene_float(value, "shadowDistance", 0, light.shadow_distance);
    add_light(reader, value, node, light);
    if (sinewi_scene_has(value, "ambient")) {
        light.kind = SINEW_LIGHT_AMBIENT;
        light.intensity = (float)sinewi_scene_number(value, "ambient", 0, 1, 0);
        add_light(reader, value, node, light);
    }
}

void sinewi_read_plain_components(scene_reader *reader, const scene_node *node)
{
    read_look(reader, node);
    if (node->keyframes.json != NULL) {
        read_keyframes(reader, &node->keyframes, node->id);
    }
    if (node->camera.json != NULL) {
        read_camera(reader, &node->camera, node->id);
    }
    if (node->light.json != NULL) {
        read_light(reader, &node->light, node->id);
    }
    if (node->ambient.json != NULL) {
        add_light(reader, &node->ambient, node->id, read_glow(&node->ambient, 0.2F));
    }
}

void sinewi_read_socket_component(scene_reader *reader, const scene_deferred *socket)
{
    const scene_value *value = &socket->value;
    const int32_t faults = reader->fault_count;
    const scene_value offset = sinewi_scene_field(value, "offset", JSON_OBJECT);
    sinew_socket place;
    sinew_socket_init(&place, sizeof place);
    place.joint = sinewi_scene_string(value, "joint");
    place.skin_joint = sinewi_scene_integer(value, "jointIndex", 0, 0);
    place.skin = sinewi_scene_integer(value, "skin", 0, 0);
    place.offset = sinewi_scene_transform(&offset, "");
    place.ignore_scale = sinewi_scene_bool(value, "ignoreScale", false);
    if (sinewi_scene_has(value, "joint") == sinewi_scene_has(value, "jointIndex")) {
        sinewi_scene_fault(value, "it needs either \"joint\" or \"jointIndex\"");
    }
    sinew_socket_desc desc;
    sinew_socket_desc_init(&desc, sizeof desc);
    desc.socket = &place;
    desc.member = sinewi_scene_integer(value, "member", 0, 0);
    desc.enabled = sinewi_scene_bool(value, "enabled", true);
    const char *name = sinewi_scene_require(value, "target") ? sinewi_scene_string(value, "target") : NULL;
    const json_t *target = name ? json_object_get(reader->names, name) : NULL;
    if (name != NULL && target == NULL) {
        sinewi_scene_fault(value, "its target, \"%s\", is not the name of a node", name);
    }
    desc.target.id = (uint64_t)json_integer_value(target);
    sinew_error error;
    if (reader->fault_count == faults && desc.target.id != 0) {
        sinewi_scene_check(value, sinew_node_set_socket(reader->scene, socket->node, &desc, &error), &error);
    }
}
