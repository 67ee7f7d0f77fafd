/* characters.c: mesh_renderer, modular_character, crowd and animator, which together make a node's character. */
#include "formats/scene/reader.h"
#include "scene/scene.h"
#include "sinew/packing.h"

#include <string.h>

/* In sinew's own components a stray key is a slip, and would otherwise be skipped without a word. */
void sinewi_warn_of_other_keys(const scene_value *object, const char *known)
{
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)object->json, key, value) {
        char word[40];
        sinewi_format(word, sizeof word, " %s ", key);
        if (strcmp(key, "component") != 0 && strstr(known, word) == NULL) {
            sinewi_scene_warn(object, "\"%s\" was skipped; the keys here are:%.*s", key, (int)strlen(known) - 1, known);
        }
    }
}

static void warn_of_poor_fit(const scene_value *slot, const sinew_rig *wearer, const sinew_rig *source)
{
    int32_t unmatched = 0;
    for (int32_t i = 0; i < source->parts.palette_count; i++) {
        unmatched += sinewi_match_slot(wearer, source, source->palette_joints[i]) == SINEW_NONE;
    }
    if (wearer != source && 2 * unmatched > source->parts.palette_count) {
        sinewi_scene_warn(slot, "%d of the part's %d joints match none of the rig's, so it will not bend with the body",
                          unmatched, source->parts.palette_count);
    }
}

static void warn_of_unmatched_curves(const scene_value *track, sinew_clip *clip, sinew_animator *animator)
{
    sinew_bind_report report;
    sinew_bind_report_init(&report, sizeof report);
    sinew_error error;
    if (sinewi_scene_check(track, sinew_clip_bind(clip, sinew_animator_rig(animator), &report, &error), &error) &&
        report.unmatched_curve_count > 0) {
        sinewi_scene_warn(track, "%d of the %d curves of \"%s\" match nothing on the rig", report.unmatched_curve_count,
                          sinew_clip_curve_count(clip), sinew_clip_describe(clip)->name);
    }
}

static void read_slot(const scene_value *slot, sinew_outfit *outfit)
{
    sinewi_warn_of_other_keys(slot, " name mesh shape visible ");
    sinewi_scene_require(slot, "name");
    const char *name = sinewi_scene_string(slot, "name");
    const scene_model *model = sinewi_scene_model(slot, "mesh");
    const bool visible = sinewi_scene_bool(slot, "visible", true);
    sinew_outfit_part part;
    sinew_outfit_part_init(&part, sizeof part);
    part.shape = sinewi_scene_string(slot, "shape");
    part.asset = model ? model->asset : NULL;
    sinew_error error;
    if (outfit == NULL || name == NULL || (model == NULL && sinewi_scene_has(slot, "mesh"))) {
        return;
    }
    if (model == NULL || sinewi_scene_check(slot, sinew_outfit_equip(outfit, name, &part, &error), &error)) {
        sinewi_scene_check(slot, sinew_outfit_set_visible(outfit, name, visible, &error), &error);
        if (model != NULL) {
            warn_of_poor_fit(slot, sinew_outfit_rig(outfit), sinew_asset_rig(model->asset, 0));
        }
    }
}

static void read_track(const scene_value *track, const scene_node *node, const scene_model *body, float stagger)
{
    static const char *const loops[] = {"repeat", "once", "hold", NULL};
    static const char *const priorities[] = {"Core",    "Idle",    "Movement", "Action",
                                             "Action2", "Action3", "Action4",  NULL};
    sinewi_warn_of_other_keys(track, " clip from weight priority speed time additive loop ");
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.weight = (float)sinewi_scene_number(track, "weight", 0, 1e6, 1);
    play.speed = (float)sinewi_scene_number(track, "speed", -1e6, 1e6, 1);
    play.loop = (sinew_loop)(SINEW_LOOP_REPEAT + sinewi_scene_choice(track, "loop", loops, -1));
    play.priority = (sinew_priority)(SINEW_PRIORITY_CORE + sinewi_scene_choice(track, "priority", priorities, -1));
    play.additive = sinewi_scene_bool(track, "additive", false);
    const double start = sinewi_scene_number(track, "time", 0, 1e9, 0);
    const char *name = sinewi_scene_string(track, "clip");
    const scene_model *library = sinewi_scene_has(track, "from") ? sinewi_scene_model(track, "from") : body;
    if (library == NULL) {
        return;
    }
    sinew_error error;
    sinew_clip *clip = name ? sinew_asset_find_clip(library->asset, name, &error) : sinew_asset_clip(library->asset, 0);
    if (clip == NULL) {
        sinewi_scene_fault(track, "%s: %s", library->name, name ? error.message : "it has no clips");
        return;
    }
    const sinew_scene *scene = track->reader->scene;
    bool playing = true;
    for (int32_t i = 0; playing && i < sinew_node_member_count(scene, node->id); i++) {
        play.time = start + sinewi_member_start(i, stagger, sinew_clip_duration(clip));
        sinew_animator *animator = sinew_node_animator(scene, node->id, i);
        playing = sinewi_scene_check(track, sinew_animator_play(animator, clip, &play, NULL, &error), &error);
        if (playing && i == 0) {
            warn_of_unmatched_curves(track, clip, animator);
        }
    }
}

static void read_crowd(const scene_value *crowd, size_t listed, sinew_character_desc *desc)
{
    if (listed == 0) {
        sinewi_scene_require(crowd, "count");
    }
    const int32_t least = (int32_t)SINEWI_MAX(listed, 1);
    desc->count = sinewi_scene_integer(crowd, "count", least, least);
    desc->columns = sinewi_scene_integer(crowd, "columns", 0, 0);
    desc->spacing = sinewi_scene_float(crowd, "spacing", 0, 0);
    desc->stagger = (float)sinewi_scene_number(crowd, "stagger", 0, 1, 1);
}

/* A few bytes can ask for a vast crowd, or for a large model many times. */
static bool afford(const scene_value *at, const scene_model *body, int32_t count)
{
    const size_t joints = (size_t)sinew_rig_joint_count(sinew_asset_rig(body->asset, 0));
    return sinewi_scene_spend(at, (size_t)sinew_asset_shape_count(body->asset), 2 * sizeof(sinew_shape)) &&
           sinewi_scene_spend(at, (size_t)count, 2048 + 6 * joints * sizeof(sinew_mat4));
}

/* The first of the node's components that does, or NULL. */
static const scene_value *needs_animator(const scene_node *node)
{
    const scene_value *const users[] = {&node->animator, &node->locomotion, &node->machine, &node->root_motion,
                                        &node->modifiers};
    for (size_t i = 0; i < SINEWI_COUNT(users); i++) {
        if (users[i]->json != NULL) {
            return users[i];
        }
    }
    return NULL;
}

/* Each node has an outfit of its own, so that hiding a part on one leaves the others. */
static void embody(scene_reader *reader, const scene_node *node, const scene_value *owner, scene_model *body,
                   sinew_character_desc desc)
{
    sinew_rig *rig = sinew_asset_rig(body->asset, 0);
    if (rig == NULL) {
        sinewi_scene_fault(owner, "%s has no meshes or joints", body->name);
        return;
    }
    sinew_error error;
    sinew_result result = SINEW_OK;
    if (owner != &node->mesh) {
        result = sinew_outfit_create(rig, NULL, &desc.outfit, &error);
    } else if (body->outfit != NULL ||
               (result = sinew_outfit_create(rig, body->asset, &body->outfit, &error)) == SINEW_OK) {
        result = sinew_outfit_copy(body->outfit, rig, &desc.outfit, &error);
    }
    desc.asset = body->asset;
    desc.animated = needs_animator(node) != NULL || sinew_asset_clip_count(body->asset) > 0;
    desc.autoplay = !sinewi_scene_has(&node->animator, "tracks") && !node->locomotion.json && !node->machine.json;
    if (result == SINEW_OK) {
        result = sinew_node_set_character(reader->scene, node->id, &desc, &error);
    }
    sinewi_scene_check(owner, result, &error);
    sinew_outfit_release(desc.outfit);
}

/* The component that names the file whose rig the node has; NULL when there is none. */
static const scene_value *find_body(const scene_node *node, scene_model **out_body)
{
    if (node->block.json != NULL) {
        *out_body = sinewi_read_block_body(node->block.reader, node);
        return &node->block;
    }
    if (node->mesh.json != NULL) {
        sinewi_scene_require(&node->mesh, "mesh");
        sinewi_scene_require(&node->mesh, "material");
        const char *material = sinewi_scene_string(&node->mesh, "material");
        if (material != NULL && node->material.json == NULL && strcmp(material, "skinned-material") != 0 &&
            strcmp(material, "default") != 0) {
            sinewi_scene_warn(&node->mesh, "the material \"%s\" is unknown, so the mesh keeps its own", material);
        }
        if (sinewi_scene_has(&node->modular, "rig")) {
            sinewi_scene_fault(&node->modular, "it has a \"rig\", but the node's mesh_renderer already gives one");
        }
        *out_body = sinewi_scene_model(&node->mesh, "mesh");
        return &node->mesh;
    }
    if (node->modular.json != NULL) {
        sinewi_scene_require(&node->modular, "rig");
        *out_body = sinewi_scene_model(&node->modular, "rig");
        return &node->modular;
    }
    const scene_value *orphan = needs_animator(node) ? needs_animator(node) : &node->crowd;
    if (orphan->json != NULL) {
        sinewi_scene_fault(orphan, "its node needs a mesh_renderer, a modular_character or a block_body");
    }
    return NULL;
}

bool sinewi_read_character(scene_reader *reader, scene_node *node)
{
    sinewi_warn_of_other_keys(&node->animator, " tracks skeleton ");
    sinewi_warn_of_other_keys(&node->modular, " slots rig ");
    sinewi_warn_of_other_keys(&node->crowd, " count members columns spacing stagger ");
    scene_model *body = NULL;
    const scene_value *owner = find_body(node, &body);
    node->model = body;
    const scene_value members = sinewi_scene_field(&node->crowd, "members", JSON_ARRAY);
    sinew_character_desc desc;
    sinew_character_desc_init(&desc, sizeof desc);
    read_crowd(&node->crowd, json_array_size(members.json), &desc);
    if (body != NULL && owner != &node->block && node->id.id != 0 &&
        afford(node->crowd.json ? &node->crowd : owner, body, desc.count)) {
        embody(reader, node, owner, body, desc);
    }
    for (size_t i = 0; i < json_array_size(members.json); i++) {
        const scene_value member = sinewi_scene_item(&members, i, JSON_OBJECT);
        const sinew_transform transform = sinewi_scene_transform(&member, "");
        const sinew_mat4 matrix = sinew_transform_to_mat4(&transform);
        sinew_node_set_member_transform(reader->scene, node->id, (int32_t)i, &matrix);
    }
    const scene_value slots = sinewi_scene_field(&node->modular, "slots", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(slots.json); i++) {
        const scene_value slot = sinewi_scene_item(&slots, i, JSON_OBJECT);
        read_slot(&slot, sinew_node_outfit(reader->scene, node->id));
    }
    const scene_value tracks = sinewi_scene_field(&node->animator, "tracks", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(tracks.json); i++) {
        const scene_value track = sinewi_scene_item(&tracks, i, JSON_OBJECT);
        read_track(&track, node, body, desc.stagger);
    }
    return owner == NULL || sinew_node_member_count(reader->scene, node->id) > 0;
}
