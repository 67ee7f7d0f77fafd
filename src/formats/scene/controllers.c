/* controllers.c: locomotion_animation and state_machine, which become controllers, and root_motion. */
#include "control/controller.h"
#include "formats/scene/reader.h"
#include "procedural/effect.h"
#include "sinew/locomotion.h"
#include "sinew/movement.h"
#include "sinew/steering.h"

/* NULL when the key is absent, or after a fault or, if it is `optional`, a warning. */
static sinew_clip *read_clip(const scene_value *object, const char *key, const scene_model *library, bool optional)
{
    const char *name = sinewi_scene_string(object, key);
    sinew_error error;
    sinew_clip *clip = name && library ? sinew_asset_find_clip(library->asset, name, &error) : NULL;
    if (name != NULL && library != NULL && clip == NULL) {
        (optional ? sinewi_scene_warn : sinewi_scene_fault)(object, "%s: %s", library->name, error.message);
    }
    return clip;
}

static const scene_model *library_of(const scene_value *object, const scene_node *node)
{
    return sinewi_scene_has(object, "from") ? sinewi_scene_model(object, "from") : node->model;
}

static void add_to_members(const scene_value *at, const scene_node *node, const sinew_controller_desc *desc,
                           const scene_cues *cues)
{
    sinew_error error;
    sinew_animator *animator;
    for (int32_t i = 0; (animator = sinew_node_animator(at->reader->scene, node->id, i)) != NULL; i++) {
        if (!sinewi_scene_check(at, sinewi_add_cued_controller(animator, desc, cues, &error), &error)) {
            return;
        }
    }
}

static void read_locomotion(const scene_value *value, const scene_node *node, sinew_rig *rig)
{
    scene_reader *reader = value->reader;
    const scene_model *library = library_of(value, node);
    sinew_locomotion_desc desc;
    sinew_locomotion_desc_init(&desc, sizeof desc);
    const char *const keys[] = {"idle", "walk", "run", "takeOff", "jump", "fall", "land"};
    sinew_clip **const clips[] = {&desc.idle, &desc.walk, &desc.run, &desc.take_off,
                                  &desc.jump, &desc.fall, &desc.land};
    bool named = false, found = false;
    for (size_t i = 0; i < SINEWI_COUNT(keys); i++) {
        named |= sinewi_scene_has(value, keys[i]);
        found |= (*clips[i] = read_clip(value, keys[i], library, true)) != NULL;
    }
    desc.library = named || library == NULL ? NULL : library->asset;
    if (library != NULL) {
        desc.walk_speed = sinewi_block_clip_speed(library->asset, desc.walk, "walk");
        desc.run_speed = sinewi_block_clip_speed(library->asset, desc.run, "run");
    }
    /* The document's speeds are the world's. */
    const sinew_mat4 world = sinew_node_world(reader->scene, node->id);
    const double scale = fmaxf(sinewi_vec3_length(sinewi_mat4_column(&world, 0)), 1e-6F);
    desc.walk_above = (float)fmin(sinewi_scene_number(value, "walkAbove", 0, 1e6, 0.1) / scale + 1e-6, 1e6);
    desc.run_above = (float)fmin(sinewi_scene_number(value, "runAbove", 0, 1e6, 4) / scale + 1e-6, 1e6);
    desc.run_above = sinewi_scene_bool(value, "blend", false) ? 0 : fmaxf(desc.run_above, desc.walk_above);
    desc.fade_seconds = sinewi_scene_number(value, "crossFade", 0, 1e6, 0.15);
    desc.inertial = sinewi_scene_bool(value, "inertial", false);
    desc.sync_markers = sinewi_scene_string(value, "syncMarkers");
    desc.sync_group = (uint32_t)sinewi_scene_integer(value, "syncGroup", 0, 0);
    sinew_controller_desc layer;
    sinew_controller_desc_init(&layer, sizeof layer);
    layer.name = "locomotion";
    layer.airborne_above = (float)sinewi_scene_number(value, "airborneAbove", 0, 1e6, 2) + 1e-6F;
    layer.airborne_above = sinew_node_mover(reader->scene, node->id) ? 0 : fminf(layer.airborne_above, 1e6F);
    sinew_error error;
    if (rig != NULL && library != NULL && (found || !named) &&
        sinewi_scene_check(value, sinew_locomotion_create(rig, &desc, &layer.machine, &error), &error)) {
        add_to_members(value, node, &layer, NULL);
        sinew_machine_release(layer.machine);
    }
}

static void read_state(const scene_value *value, const scene_model *library, sinew_machine *machine)
{
    static const char *const loops[] = {"repeat", "once", "hold", NULL};
    scene_reader *reader = value->reader;
    const int32_t faults = reader->fault_count;
    sinewi_warn_of_other_keys(
        value, " name clip points x y smoothing speed speedParameter matchSpeed loop synced syncGroup syncMarkers ");
    sinewi_scene_require(value, "name");
    const scene_value list = sinewi_scene_field(value, "points", JSON_ARRAY);
    sinew_blend_point *points = sinewi_scene_allocate(reader, json_array_size(list.json), sizeof *points);
    sinew_state_desc state;
    sinew_state_desc_init(&state, sizeof state);
    for (size_t i = 0; points != NULL && i < json_array_size(list.json); i++) {
        const scene_value point = sinewi_scene_item(&list, i, JSON_OBJECT);
        sinewi_warn_of_other_keys(&point, " clip x y cycleStart ");
        sinewi_scene_require(&point, "clip");
        points[i].clip = read_clip(&point, "clip", library, false);
        points[i].x = (float)sinewi_scene_number(&point, "x", -1e6, 1e6, 0);
        points[i].y = (float)sinewi_scene_number(&point, "y", -1e6, 1e6, 0);
        points[i].cycle_start = sinewi_scene_number(&point, "cycleStart", 0, 1e9, 0);
        state.point_count++;
    }
    state.points = points;
    state.name = sinewi_scene_string(value, "name");
    state.clip = read_clip(value, "clip", library, false);
    state.x_parameter = sinewi_scene_string(value, "x");
    state.y_parameter = sinewi_scene_string(value, "y");
    state.smoothing = (float)sinewi_scene_number(value, "smoothing", 0, 1e6, 0);
    state.speed = (float)sinewi_scene_number(value, "speed", -1e6, 1e6, 1);
    state.speed_parameter = sinewi_scene_string(value, "speedParameter");
    state.match_speed = sinewi_scene_bool(value, "matchSpeed", false);
    state.loop = (sinew_loop)(SINEW_LOOP_REPEAT + sinewi_scene_choice(value, "loop", loops, -1));
    state.synced = sinewi_scene_bool(value, "synced", true);
    state.sync_group = (uint32_t)sinewi_scene_integer(value, "syncGroup", 0, 0);
    state.sync_markers = sinewi_scene_string(value, "syncMarkers");
    /* With no clips to be had, the rest of the machine can still be checked. */
    if (library == NULL || reader->fault_count != faults) {
        state.clip = NULL;
        state.point_count = 0;
    }
    sinew_error error;
    if (state.name != NULL) {
        sinewi_scene_check(value, sinew_machine_add_state(machine, &state, &error), &error);
    }
}

static sinew_condition read_condition(const scene_value *value)
{
    static const char *const comparisons[] = {"above", "below", "equals", "not"};
    sinewi_warn_of_other_keys(value, " trigger parameter above below equals not ");
    const bool triggered = sinewi_scene_has(value, "trigger");
    sinew_condition condition = {sinewi_scene_string(value, triggered ? "trigger" : "parameter"), SINEW_IS_TRIGGERED,
                                 0};
    int given = triggered;
    for (size_t i = 0; i < SINEWI_COUNT(comparisons); i++) {
        if (sinewi_scene_has(value, comparisons[i])) {
            condition.comparison = (sinew_comparison)(SINEW_IS_ABOVE + i);
            condition.value = sinewi_scene_float(value, comparisons[i], -FLT_MAX, 0);
            given++;
        }
    }
    if (given != 1 || condition.parameter == NULL) {
        sinewi_scene_fault(
            value,
            "it needs a \"trigger\", or a \"parameter\" with one of \"above\", \"below\", \"equals\" and \"not\"");
    }
    return condition;
}

static void read_transition(const scene_value *value, sinew_machine *machine)
{
    const int32_t faults = value->reader->fault_count;
    sinewi_warn_of_other_keys(value, " from to when fade exitTime inertial ");
    sinewi_scene_require(value, "to");
    const scene_value list = sinewi_scene_field(value, "when", JSON_ARRAY);
    sinew_condition *conditions = sinewi_scene_allocate(value->reader, json_array_size(list.json), sizeof *conditions);
    sinew_transition_desc transition;
    sinew_transition_desc_init(&transition, sizeof transition);
    for (size_t i = 0; conditions != NULL && i < json_array_size(list.json); i++) {
        const scene_value condition = sinewi_scene_item(&list, i, JSON_OBJECT);
        conditions[transition.condition_count++] = read_condition(&condition);
    }
    transition.conditions = conditions;
    transition.from = sinewi_scene_string(value, "from");
    transition.to = sinewi_scene_string(value, "to");
    transition.fade_seconds = sinewi_scene_number(value, "fade", 0, 1e6, transition.fade_seconds);
    transition.exit_time = sinewi_scene_number(value, "exitTime", 0, 1e6, 0);
    transition.inertial = sinewi_scene_bool(value, "inertial", false);
    sinew_error error;
    if (value->reader->fault_count == faults) {
        sinewi_scene_check(value, sinew_machine_add_transition(machine, &transition, &error), &error);
    }
}

static sinew_mask *read_mask(const scene_value *layer, sinew_rig *rig)
{
    const int32_t joint = sinewi_scene_joint(layer, "mask", rig);
    sinew_mask *mask = NULL;
    sinew_error error;
    if (joint != SINEW_NONE && sinewi_scene_check(layer, sinew_mask_create(rig, 0, &mask, &error), &error)) {
        sinew_mask_set_subtree(mask, joint, 1);
    }
    return mask;
}

/* Returns its priority. */
static sinew_priority read_layer(const scene_value *value, const scene_node *node, sinew_rig *rig, sinew_priority usual)
{
    static const char *const priorities[] = {"Core",    "Idle",    "Movement", "Action",
                                             "Action2", "Action3", "Action4",  NULL};
    const int32_t faults = value->reader->fault_count;
    sinewi_warn_of_other_keys(value,
                              " name from states transitions cues weight priority mask additive inertial layers ");
    sinewi_scene_require(value, "states");
    sinew_controller_desc desc;
    sinew_controller_desc_init(&desc, sizeof desc);
    sinew_error error;
    if (!sinewi_scene_check(value, sinew_machine_create(value->reader->context, &desc.machine, &error), &error)) {
        return usual;
    }
    const scene_model *library = library_of(value, node);
    const scene_value states = sinewi_scene_field(value, "states", JSON_ARRAY),
                      transitions = sinewi_scene_field(value, "transitions", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(states.json); i++) {
        const scene_value state = sinewi_scene_item(&states, i, JSON_OBJECT);
        read_state(&state, library, desc.machine);
    }
    for (size_t i = 0; i < json_array_size(transitions.json); i++) {
        const scene_value transition = sinewi_scene_item(&transitions, i, JSON_OBJECT);
        read_transition(&transition, desc.machine);
    }
    const scene_cues cues = sinewi_read_cues(value, desc.machine);
    desc.name = sinewi_scene_string(value, "name");
    desc.weight = (float)sinewi_scene_number(value, "weight", 0, 1, 1);
    desc.priority = (sinew_priority)(SINEW_PRIORITY_CORE + sinewi_scene_choice(value, "priority", priorities,
                                                                               (int)usual - SINEW_PRIORITY_CORE));
    desc.additive = sinewi_scene_bool(value, "additive", false);
    desc.inertial = sinewi_scene_bool(value, "inertial", false);
    desc.mask = read_mask(value, rig);
    if (value->reader->fault_count == faults && rig != NULL) {
        add_to_members(value, node, &desc, &cues);
    }
    sinew_mask_release(desc.mask);
    sinew_machine_release(desc.machine);
    return desc.priority;
}

static int32_t higher_root(int32_t joint, sinew_clip *clip, sinew_rig *rig)
{
    const int32_t root = sinew_clip_find_root(clip, rig);
    return joint == SINEW_NONE || sinewi_hangs_from(rig, joint, root) ? root : joint;
}

/* Of all its clips: an idle moves only the hips, where the walk that follows it moves the joint above them. */
static int32_t travelling_joint(const sinew_animator *animator)
{
    int32_t joint = SINEW_NONE;
    for (int32_t i = 0; i < animator->track_count; i++) {
        joint = higher_root(joint, animator->tracks[i].clip, animator->rig);
    }
    for (int32_t e = 0; animator->extras != NULL && e < animator->extras->extensions.count; e++) {
        const sinewi_extension *extension = &animator->extras->extensions.items[e];
        sinew_clip *clip;
        for (int32_t i = 0; extension->type->clip && (clip = extension->type->clip(extension->self, i)) != NULL; i++) {
            joint = higher_root(joint, clip, animator->rig);
        }
    }
    return joint;
}

static void read_root_motion(const scene_value *value, const scene_node *node, sinew_rig *rig)
{
    sinew_scene *scene = value->reader->scene;
    sinewi_warn_of_other_keys(value, " joint horizontal vertical turn follow ");
    sinew_root_motion_desc desc;
    sinew_root_motion_desc_init(&desc, sizeof desc);
    desc.joint = sinewi_scene_joint(value, "joint", rig);
    desc.horizontal = sinewi_scene_bool(value, "horizontal", true);
    desc.vertical = sinewi_scene_bool(value, "vertical", false);
    desc.turn = sinewi_scene_bool(value, "turn", true);
    sinew_node_follow_root_motion(scene, node->id, sinewi_scene_bool(value, "follow", true));
    if (rig != NULL && !sinewi_scene_has(value, "joint") &&
        (desc.joint = travelling_joint(sinew_node_animator(scene, node->id, 0))) == SINEW_NONE) {
        sinewi_scene_fault(value, "none of its clips travels, so it needs a \"joint\"");
    }
    sinew_error error;
    sinew_animator *animator;
    for (int32_t i = 0; desc.joint != SINEW_NONE && (animator = sinew_node_animator(scene, node->id, i)) != NULL; i++) {
        if (!sinewi_scene_check(value, sinew_animator_set_root_motion(animator, &desc, &error), &error)) {
            return;
        }
    }
}

void sinewi_read_controllers(scene_reader *reader, const scene_node *node)
{
    sinew_rig *rig = sinew_animator_rig(sinew_node_animator(reader->scene, node->id, 0));
    sinew_priority priority = SINEW_PRIORITY_MOVEMENT;
    if (node->locomotion.json != NULL) {
        read_locomotion(&node->locomotion, node, rig);
        priority++;
    }
    if (node->machine.json != NULL) {
        priority = read_layer(&node->machine, node, rig, priority);
    }
    const scene_value layers = sinewi_scene_field(&node->machine, "layers", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(layers.json); i++) {
        const scene_value layer = sinewi_scene_item(&layers, i, JSON_OBJECT);
        priority = read_layer(&layer, node, rig, SINEWI_MIN(priority + 1, SINEW_PRIORITY_ACTION4));
    }
    if (node->root_motion.json != NULL) {
        read_root_motion(&node->root_motion, node, rig);
    }
}
