/* modifiers.c: look-at, IK, feet, chains and breathing, for scripts. */
#include "script/module/module.h"
#include "sinew/ik.h"
#include "sinew/procedural.h"

#include <string.h>

static sinew_modifier modifier_of(const sinewi_layer *layer)
{
    return (sinew_modifier){layer->id};
}

static sinew_result set_weight(sinewi_layer *layer, float weight, double seconds)
{
    return sinew_modifier_set_weight(layer->animator, modifier_of(layer), weight, seconds);
}

static void remove_modifier(sinewi_layer *layer, double seconds)
{
    (void)seconds;
    sinew_modifier_remove(layer->animator, modifier_of(layer));
}

/* Target and Pole are kept as they were given, so that a part is followed as it moves. */
static int get_point(lua_State *L)
{
    sinewi_check_layer(L, true);
    sinewi_vm_get_field(L, 1, lua_tostring(L, 2));
    return 1;
}

static void keep_point(lua_State *L, int layer, const char *name)
{
    if (!lua_isnil(L, -1)) {
        sinewi_check_point(L, lua_gettop(L));
    }
    sinewi_vm_set_field(L, layer, name);
}

static bool read_point(lua_State *L, int layer, const char *name, sinew_vec3 *out_point)
{
    const bool is_set = sinewi_vm_get_field(L, layer, name) != LUA_TNIL;
    if (is_set) {
        *out_point = sinewi_check_point(L, lua_gettop(L));
    }
    lua_pop(L, 1);
    return is_set;
}

static void check_aim(lua_State *L, sinew_result result)
{
    if (result == SINEW_ERROR_ARGUMENT) {
        sinewi_vm_raise(L, "a Target or a Pole is not a finite point");
    }
}

static void aim_look_at(lua_State *L, sinewi_layer *layer, bool is_grounded)
{
    (void)is_grounded;
    sinew_vec3 target;
    const bool has_target = read_point(L, 2, "Target", &target);
    check_aim(L, sinew_look_at_set_target(layer->animator, modifier_of(layer), has_target ? &target : NULL));
}

static void aim_ik(lua_State *L, sinewi_layer *layer, bool is_grounded)
{
    (void)is_grounded;
    sinew_ik_goal goal;
    sinew_ik_goal_init(&goal, sizeof goal);
    goal.has_pole = read_point(L, 2, "Pole", &goal.pole);
    const bool has_target = read_point(L, 2, "Target", &goal.target);
    check_aim(L, sinew_ik_set_goal(layer->animator, modifier_of(layer), has_target ? &goal : NULL));
}

static int set_point(lua_State *L)
{
    sinewi_check_layer(L, false);
    lua_settop(L, 3);
    keep_point(L, 1, lua_tostring(L, 2));
    return 0;
}

static const luaL_Reg methods[] = {
    {"AdjustWeight", sinewi_layer_adjust_weight}, {"Destroy", sinewi_layer_remove}, {NULL, NULL}};
/* Each kind has these from some place on. */
static const luaL_Reg getters[] = {
    {"Pole", get_point}, {"Target", get_point}, {"Weight", sinewi_layer_get_weight}, {NULL, NULL}};
static const luaL_Reg setters[] = {
    {"Pole", set_point}, {"Target", set_point}, {"Weight", sinewi_layer_set_weight}, {NULL, NULL}};
enum { FROM_POLE, FROM_TARGET, FROM_WEIGHT };

#define KIND(name, first_member, prepare)                                                                              \
    {                                                                                                                  \
        {name, methods, getters + (first_member), setters + (first_member), NULL, sinewi_destroy_layer, false},        \
            set_weight, remove_modifier, prepare, NULL                                                                 \
    }

static const sinewi_layer_kind look_at_kind = KIND("LookAt", FROM_TARGET, aim_look_at);
static const sinewi_layer_kind ik_kind = KIND("IK", FROM_POLE, aim_ik);
static const sinewi_layer_kind feet_kind = KIND("Feet", FROM_WEIGHT, NULL);
static const sinewi_layer_kind chain_kind = KIND("Chain", FROM_WEIGHT, NULL);
static const sinewi_layer_kind breathing_kind = KIND("Breathing", FROM_WEIGHT, NULL);

static int look_at(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OTHER_OPTION("target"),
                                            SINEWI_OTHER_OPTION("joints"),
                                            SINEWI_OPTION("weight", FLOAT, sinew_look_at_desc, weight),
                                            SINEWI_OPTION("yawLimit", FLOAT, sinew_look_at_desc, yaw_limit),
                                            SINEWI_OPTION("pitchLimit", FLOAT, sinew_look_at_desc, pitch_limit),
                                            SINEWI_OPTION("smoothing", FLOAT, sinew_look_at_desc, smoothing),
                                            {0}};
    sinewi_layer *layer = sinewi_new_layer(L, &look_at_kind);
    sinew_look_at_desc desc;
    sinew_look_at_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, 2, options, &desc);
    lua_getfield(L, 2, "target");
    keep_point(L, 3, "Target");
    desc.joint_count = sinewi_push_list_option(L, 2, "joints");
    int32_t *joints = sinewi_push_scratch(L, desc.joint_count, sizeof *joints);
    for (int32_t i = 0; i < desc.joint_count; i++, lua_pop(L, 1)) {
        sinewi_vm_item(L, -2, i + 1);
        joints[i] = sinewi_character_joint(L, -1);
        desc.joints = joints;
    }
    sinew_modifier added;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_add_look_at(layer->animator, &desc, &added, &error), &error);
    return sinewi_start_layer(L, layer, added.id, desc.weight);
}

static const char *const limb_names[] = {[SINEW_ANATOMY_LEFT_ARM] = "LeftArm",
                                         [SINEW_ANATOMY_RIGHT_ARM] = "RightArm",
                                         [SINEW_ANATOMY_LEFT_LEG] = "LeftLeg",
                                         [SINEW_ANATOMY_RIGHT_LEG] = "RightLeg",
                                         NULL};

static const char *limb_name(const void *list, int32_t index)
{
    return ((const char *const *)list)[index];
}

static sinew_anatomy_limb_kind read_limb(lua_State *L)
{
    const char *name = sinewi_vm_tostring(L, -1, NULL);
    int32_t found = 0;
    while (limb_names[found] != NULL && strcmp(limb_names[found], name) != 0) {
        found++;
    }
    if (limb_names[found] == NULL) {
        sinewi_vm_raise_unknown(L, name, "limb", found, limb_name, limb_names);
    }
    return (sinew_anatomy_limb_kind)found;
}

static int ik(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OTHER_OPTION("limb"),
                                            SINEWI_OTHER_OPTION("target"),
                                            SINEWI_OTHER_OPTION("pole"),
                                            SINEWI_OPTION("upper", JOINT, sinew_ik_desc, upper),
                                            SINEWI_OPTION("lower", JOINT, sinew_ik_desc, lower),
                                            SINEWI_OPTION("tip", JOINT, sinew_ik_desc, end),
                                            SINEWI_OPTION("hinge", VECTOR, sinew_ik_desc, hinge),
                                            SINEWI_OPTION("softness", FLOAT, sinew_ik_desc, softness),
                                            SINEWI_OPTION("weight", FLOAT, sinew_ik_desc, weight),
                                            {0}};
    sinewi_layer *layer = sinewi_new_layer(L, &ik_kind);
    sinew_ik_desc desc;
    sinew_ik_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, 2, options, &desc);
    desc.limb = lua_getfield(L, 2, "limb") == LUA_TNIL ? desc.limb : read_limb(L);
    lua_getfield(L, 2, "target");
    keep_point(L, 3, "Target");
    lua_getfield(L, 2, "pole");
    keep_point(L, 3, "Pole");
    sinew_modifier added;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_add_ik(layer->animator, &desc, &added, &error), &error);
    return sinewi_start_layer(L, layer, added.id, desc.weight);
}

static void release_ground(void *world)
{
    sinew_collision_world_release(world);
}

static int feet(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OPTION("reach", FLOAT, sinew_feet_desc, reach),
                                            SINEWI_OPTION("slopeLimit", FLOAT, sinew_feet_desc, slope_limit),
                                            SINEWI_OPTION("smoothing", FLOAT, sinew_feet_desc, smoothing),
                                            SINEWI_OPTION("weight", FLOAT, sinew_feet_desc, weight),
                                            {0}};
    sinewi_layer *layer = sinewi_new_layer(L, &feet_kind);
    sinew_feet_desc desc;
    sinew_feet_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, 2, options, &desc);
    desc.cast = sinew_collision_world_answer;
    desc.user = sinewi_character_ground(L);
    desc.release = release_ground;
    sinew_modifier added;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_add_feet(layer->animator, &desc, &added, &error), &error);
    sinew_collision_world_retain(desc.user);
    return sinewi_start_layer(L, layer, added.id, desc.weight);
}

static int chain(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OPTION("first", JOINT, sinew_chain_desc, first),
                                            SINEWI_OPTION("last", JOINT, sinew_chain_desc, last),
                                            SINEWI_OPTION("tip", VECTOR, sinew_chain_desc, tip),
                                            SINEWI_OPTION("stiffness", FLOAT, sinew_chain_desc, stiffness),
                                            SINEWI_OPTION("damping", FLOAT, sinew_chain_desc, damping),
                                            SINEWI_OPTION("drag", FLOAT, sinew_chain_desc, drag),
                                            SINEWI_OPTION("gravity", VECTOR, sinew_chain_desc, gravity),
                                            SINEWI_OPTION("radius", FLOAT, sinew_chain_desc, radius),
                                            SINEWI_OPTION("weight", FLOAT, sinew_chain_desc, weight),
                                            SINEWI_OTHER_OPTION("colliders"),
                                            {0}};
    static const sinewi_option collider_options[] = {SINEWI_OPTION("joint", JOINT, sinew_chain_collider, joint),
                                                     SINEWI_OPTION("from", VECTOR, sinew_chain_collider, from),
                                                     SINEWI_OPTION("to", VECTOR, sinew_chain_collider, to),
                                                     SINEWI_OPTION("radius", FLOAT, sinew_chain_collider, radius),
                                                     {0}};
    sinewi_layer *layer = sinewi_new_layer(L, &chain_kind);
    sinew_chain_desc desc;
    sinew_chain_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, 2, options, &desc);
    if (lua_getfield(L, 2, "first") == LUA_TNIL) {
        sinewi_vm_raise(L, "a chain needs the option first: the part or joint that it swings from");
    }
    desc.collider_count = sinewi_push_list_option(L, 2, "colliders");
    sinew_chain_collider *colliders = sinewi_push_scratch(L, desc.collider_count, sizeof *colliders);
    for (int32_t i = 0; i < desc.collider_count; i++, lua_pop(L, 1)) {
        sinewi_vm_item(L, -2, i + 1);
        colliders[i].joint = SINEW_NONE;
        sinewi_read_options(L, -1, collider_options, &colliders[i]);
    }
    desc.colliders = colliders;
    sinew_modifier added;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_add_chain(layer->animator, &desc, &added, &error), &error);
    return sinewi_start_layer(L, layer, added.id, desc.weight);
}

static int breathing(lua_State *L)
{
    static const sinewi_option options[] = {SINEWI_OPTION("joint", JOINT, sinew_breathing_desc, joint),
                                            SINEWI_OPTION("rate", FLOAT, sinew_breathing_desc, rate),
                                            SINEWI_OPTION("depth", FLOAT, sinew_breathing_desc, depth),
                                            SINEWI_OPTION("phase", FLOAT, sinew_breathing_desc, phase),
                                            SINEWI_OPTION("weight", FLOAT, sinew_breathing_desc, weight),
                                            {0}};
    sinewi_layer *layer = sinewi_new_layer(L, &breathing_kind);
    sinew_breathing_desc desc;
    sinew_breathing_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, 2, options, &desc);
    sinew_modifier added;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_add_breathing(layer->animator, &desc, &added, &error), &error);
    return sinewi_start_layer(L, layer, added.id, desc.weight);
}

const luaL_Reg sinewi_modifier_functions[] = {{"lookAt", look_at},      {"ik", ik},  {"feet", feet}, {"chain", chain},
                                              {"breathing", breathing}, {NULL, NULL}};
