/* modifiers.c: the modifiers component. It is read after all the nodes, since a target may be anywhere. */
#include "base/maths.h"
#include "base/suggest.h"
#include "base/trig.h"
#include "formats/scene/reader.h"
#include "sinew/sinew.h"
#include "sinew/steering.h"

/* Any one of them, with its target. */
typedef struct recipe {
    enum { LOOK_AT, BREATHING, CHAIN, IK, FEET, JOINT_EDIT } kind;
    sinew_look_at_desc look_at;
    sinew_breathing_desc breathing;
    sinew_chain_desc chain;
    sinew_ik_desc ik;
    sinew_feet_desc feet;
    sinew_joint_edit_desc edit;
    sinew_ik_goal goal;
    sinew_node target;
} recipe;

static const sinew_vec3 zero = {0, 0, 0};

static const char *joint_name(const void *rig, int32_t index)
{
    return sinew_rig_joint(rig, index)->name;
}

static int32_t joint_called(const scene_value *at, const char *name, const sinew_rig *rig)
{
    const int32_t joint = name ? sinew_rig_find_joint(rig, name) : SINEW_NONE;
    if (name != NULL && rig != NULL && joint == SINEW_NONE) {
        char nearest[300];
        sinewi_suggest(nearest, sizeof nearest, name, sinew_rig_joint_count(rig), joint_name, rig);
        sinewi_scene_fault(at, "no joint is named \"%s\"; the nearest: %s", name, nearest);
    }
    return joint;
}

int32_t sinewi_scene_joint(const scene_value *object, const char *key, const sinew_rig *rig)
{
    return joint_called(object, sinewi_scene_string(object, key), rig);
}

static float read_angle(const scene_value *object, const char *key, float fallback)
{
    return sinewi_scene_has(object, key) ? (float)(sinewi_scene_number(object, key, 0, 180, 0) * (SINEWI_PI / 180))
                                         : fallback;
}

/* A point in the world, or a node's name. */
static void read_target(const scene_value *value, recipe *r)
{
    sinew_ik_goal_init(&r->goal, sizeof r->goal);
    sinewi_scene_require(value, "target");
    const char *name = json_string_value(json_object_get(value->json, "target"));
    const json_t *node = name ? json_object_get(value->reader->names, name) : NULL;
    if (name != NULL && node == NULL) {
        sinewi_scene_fault(value, "its target, \"%s\", is not the name of a node", name);
    }
    r->target.id = (uint64_t)json_integer_value(node);
    r->goal.target = name ? zero : sinewi_scene_vector(value, "target", zero);
}

static void read_look_at(const scene_value *value, const sinew_rig *rig, recipe *r)
{
    sinew_look_at_desc *desc = &r->look_at;
    sinew_look_at_desc_init(desc, sizeof *desc);
    sinewi_warn_of_other_keys(value, " kind weight target joints yawLimitDegrees pitchLimitDegrees smoothing eye ");
    read_target(value, r);
    const scene_value names = sinewi_scene_field(value, "joints", JSON_ARRAY);
    int32_t *joints = sinewi_scene_allocate(value->reader, json_array_size(names.json), sizeof *joints);
    for (size_t i = 0; joints != NULL && i < json_array_size(names.json); i++) {
        const scene_value name = sinewi_scene_item(&names, i, JSON_STRING);
        joints[desc->joint_count++] = joint_called(&name, json_string_value(name.json), rig);
        desc->joints = joints;
    }
    desc->yaw_limit = read_angle(value, "yawLimitDegrees", desc->yaw_limit);
    desc->pitch_limit = read_angle(value, "pitchLimitDegrees", desc->pitch_limit);
    desc->smoothing = sinewi_scene_float(value, "smoothing", 0, desc->smoothing);
    desc->eye = sinewi_scene_vector(value, "eye", zero);
}

static void read_breathing(const scene_value *value, const sinew_rig *rig, recipe *r)
{
    sinew_breathing_desc *desc = &r->breathing;
    sinew_breathing_desc_init(desc, sizeof *desc);
    sinewi_warn_of_other_keys(value, " kind weight joint rate depthDegrees ");
    desc->joint = sinewi_scene_joint(value, "joint", rig);
    desc->rate = sinewi_scene_float(value, "rate", 0, desc->rate);
    desc->depth = read_angle(value, "depthDegrees", desc->depth);
}

static void read_chain(const scene_value *value, const sinew_rig *rig, recipe *r)
{
    sinew_chain_desc *desc = &r->chain;
    sinew_chain_desc_init(desc, sizeof *desc);
    sinewi_warn_of_other_keys(value, " kind weight first last tip stiffness damping drag gravity radius colliders ");
    sinewi_scene_require(value, "first");
    desc->first = sinewi_scene_joint(value, "first", rig);
    desc->last = sinewi_scene_joint(value, "last", rig);
    desc->tip = sinewi_scene_vector(value, "tip", zero);
    desc->stiffness = sinewi_scene_float(value, "stiffness", 0, desc->stiffness);
    desc->damping = sinewi_scene_float(value, "damping", 0, desc->damping);
    desc->drag = sinewi_scene_float(value, "drag", 0, desc->drag);
    desc->gravity = sinewi_scene_vector(value, "gravity", desc->gravity);
    desc->radius = sinewi_scene_float(value, "radius", 0, 0);
    const scene_value list = sinewi_scene_field(value, "colliders", JSON_ARRAY);
    sinew_chain_collider *colliders =
        sinewi_scene_allocate(value->reader, json_array_size(list.json), sizeof *colliders);
    for (size_t i = 0; colliders != NULL && i < json_array_size(list.json); i++) {
        const scene_value collider = sinewi_scene_item(&list, i, JSON_OBJECT);
        sinewi_warn_of_other_keys(&collider, " joint from to radius ");
        sinewi_scene_require(&collider, "radius");
        colliders[i].joint = sinewi_scene_joint(&collider, "joint", rig);
        colliders[i].from = sinewi_scene_vector(&collider, "from", zero);
        colliders[i].to = sinewi_scene_vector(&collider, "to", colliders[i].from);
        colliders[i].radius = sinewi_scene_float(&collider, "radius", 0, 0);
        desc->collider_count++;
    }
    desc->colliders = colliders;
}

static void read_ik(const scene_value *value, const sinew_rig *rig, recipe *r)
{
    static const char *const limbs[] = {"leftArm", "rightArm", "leftLeg", "rightLeg", NULL};
    sinew_ik_desc *desc = &r->ik;
    sinew_ik_desc_init(desc, sizeof *desc);
    sinewi_warn_of_other_keys(value, " kind weight target pole limb upper lower end softness ");
    read_target(value, r);
    r->goal.has_pole = sinewi_scene_has(value, "pole");
    r->goal.pole = sinewi_scene_vector(value, "pole", zero);
    desc->limb = (sinew_anatomy_limb_kind)sinewi_scene_choice(value, "limb", limbs, (int)desc->limb);
    desc->upper = sinewi_scene_joint(value, "upper", rig);
    desc->lower = sinewi_scene_joint(value, "lower", rig);
    desc->end = sinewi_scene_joint(value, "end", rig);
    desc->softness = (float)sinewi_scene_number(value, "softness", 0, 1, 0);
}

static void release_world(void *world)
{
    sinew_collision_world_release(world);
}

static void read_feet(const scene_value *value, const sinew_rig *rig, recipe *r)
{
    (void)rig;
    sinew_feet_desc *desc = &r->feet;
    sinew_feet_desc_init(desc, sizeof *desc);
    sinewi_warn_of_other_keys(value, " kind weight layer reach slopeLimitDegrees smoothing ");
    desc->cast = sinew_collision_world_answer;
    desc->user = sinew_scene_collision_world(value->reader->scene);
    desc->release = release_world;
    desc->layers =
        sinewi_scene_has(value, "layer") ? 1U << (unsigned)sinewi_scene_number(value, "layer", 0, 31, 0) : desc->layers;
    desc->reach = sinewi_scene_float(value, "reach", 0, desc->reach);
    desc->slope_limit = read_angle(value, "slopeLimitDegrees", desc->slope_limit);
    desc->smoothing = sinewi_scene_float(value, "smoothing", 0, desc->smoothing);
}

static void read_edit(const scene_value *value, const sinew_rig *rig, recipe *r)
{
    static const char *const modes[] = {"over", "afterRest", "absolute", NULL};
    sinew_joint_edit_desc *desc = &r->edit;
    sinew_joint_edit_desc_init(desc, sizeof *desc);
    sinewi_scene_require(value, "joint");
    desc->joint = sinewi_scene_joint(value, "joint", rig);
    desc->mode = (sinew_edit_mode)sinewi_scene_choice(value, "mode", modes, 0);
    desc->transform = sinewi_scene_transform(value, " kind weight joint mode");
}

static sinew_result add(sinew_animator *animator, recipe *r, sinew_modifier *added, sinew_error *error)
{
    switch (r->kind) {
    case LOOK_AT:
        SINEWI_TRY(sinew_animator_add_look_at(animator, &r->look_at, added, error));
        return sinew_look_at_set_target(animator, *added, &r->goal.target);
    case BREATHING:
        /* Out of step with the member before. */
        r->breathing.phase += 0.618F;
        return sinew_animator_add_breathing(animator, &r->breathing, added, error);
    case CHAIN: return sinew_animator_add_chain(animator, &r->chain, added, error);
    case IK:
        SINEWI_TRY(sinew_animator_add_ik(animator, &r->ik, added, error));
        return sinew_ik_set_goal(animator, *added, &r->goal);
    case FEET:
        SINEWI_TRY(sinew_animator_add_feet(animator, &r->feet, added, error));
        sinew_collision_world_retain(r->feet.user);
        return SINEW_OK;
    default: return sinew_animator_add_joint_edit(animator, &r->edit, added, error);
    }
}

static void read_modifier(const scene_value *value, sinew_node node)
{
    static const char *const kinds[] = {"look_at", "breathing", "chain", "ik", "feet", "joint_edit", NULL};
    static void (*const readers[])(const scene_value *, const sinew_rig *, recipe *) = {
        read_look_at, read_breathing, read_chain, read_ik, read_feet, read_edit};
    scene_reader *reader = value->reader;
    const int32_t faults = reader->fault_count;
    const int kind = sinewi_scene_require(value, "kind") ? sinewi_scene_choice(value, "kind", kinds, -1) : -1;
    if (kind < 0) {
        return;
    }
    recipe r = {.kind = (unsigned)kind};
    readers[kind](value, sinew_animator_rig(sinew_node_animator(reader->scene, node, 0)), &r);
    const float weight = (float)sinewi_scene_number(value, "weight", 0, 1, 1);
    sinew_error error;
    sinew_modifier added = {0};
    sinew_animator *animator;
    for (int32_t i = 0;
         reader->fault_count == faults && (animator = sinew_node_animator(reader->scene, node, i)) != NULL; i++) {
        if (!sinewi_scene_check(value, add(animator, &r, &added, &error), &error)) {
            return;
        }
        sinew_modifier_set_weight(animator, added, weight, 0);
    }
    if (added.id != 0 && r.target.id != 0) {
        sinewi_scene_check(value, sinew_node_aim(reader->scene, node, added, r.target, &error), &error);
    }
}

void sinewi_read_modifiers_component(const scene_deferred *component)
{
    sinewi_warn_of_other_keys(&component->value, " stack ");
    sinewi_scene_require(&component->value, "stack");
    const scene_value stack = sinewi_scene_field(&component->value, "stack", JSON_ARRAY);
    for (size_t i = 0; i < json_array_size(stack.json); i++) {
        const scene_value modifier = sinewi_scene_item(&stack, i, JSON_OBJECT);
        read_modifier(&modifier, component->node);
    }
}
