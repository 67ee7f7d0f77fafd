/* controllers.c: state machines and locomotion, for scripts. */
#include "base/maths.h"
#include "script/module/module.h"
#include "sinew/controller.h"
#include "sinew/locomotion.h"

#include <string.h>

static sinew_controller controller_of(const sinewi_layer *layer)
{
    return (sinew_controller){layer->id};
}

static sinew_result weigh_controller(sinewi_layer *layer, float weight, double seconds)
{
    return sinew_controller_set_weight(layer->animator, controller_of(layer), weight, seconds);
}

static void remove_controller(sinewi_layer *layer, double seconds)
{
    sinew_controller_remove(layer->animator, controller_of(layer), seconds);
}

static const char *state_of(const sinewi_layer *layer)
{
    sinew_controller_status status;
    sinew_controller_status_init(&status, sizeof status);
    return sinew_controller_query(layer->animator, controller_of(layer), &status) == SINEW_OK ? status.state : NULL;
}

/* From how it has moved, so that a body which a script carries about walks as one that a Humanoid moves. */
static void feed_motion(lua_State *L, sinewi_layer *layer, bool is_grounded)
{
    const sinew_mat4 placement = sinew_animator_placement(layer->animator);
    const sinew_vec3 position = sinewi_vec3_load(placement.m + 12);
    const float rate = layer->has_position ? (float)(1 / sinewi_host_frame_seconds(L)) : 0;
    sinew_controller_set_motion(layer->animator, controller_of(layer),
                                sinewi_vec3_scale(sinewi_vec3_subtract(position, layer->position), rate), is_grounded);
    layer->position = position;
    layer->has_position = true;
}

static void tell_state(lua_State *L, sinewi_layer *layer)
{
    const char *former = layer->state;
    layer->state = state_of(layer);
    if (layer->state != NULL && former != NULL && strcmp(layer->state, former) != 0) {
        lua_pushstring(L, layer->state);
        lua_pushstring(L, former);
        sinewi_signal_fire(L, layer->state_changed, 2);
    }
}

static const sinewi_layer_kind controller_kind;

static sinewi_layer *check_controller(lua_State *L)
{
    sinewi_check_layer(L, false);
    return sinewi_vm_check_object(L, 1, &controller_kind.class);
}

static int get_state(lua_State *L)
{
    lua_pushstring(L, state_of(sinewi_check_layer(L, true)));
    return 1;
}

static int get_state_changed(lua_State *L)
{
    sinewi_signal_push_lazy(L, &check_controller(L)->state_changed, "StateChanged");
    return 1;
}

static int set_state(lua_State *L)
{
    const sinewi_layer *layer = check_controller(L);
    const char *state = sinewi_vm_check_string(L, 2, NULL);
    sinew_error error;
    sinewi_vm_check(
        L, sinew_controller_set_state(layer->animator, controller_of(layer), state, luaL_optnumber(L, 3, 0.2), &error),
        &error);
    return 0;
}

static int play_once(lua_State *L)
{
    const sinewi_layer *layer = check_controller(L);
    const char *state = sinewi_vm_check_string(L, 2, NULL);
    sinew_error error;
    sinewi_vm_check(L,
                    sinew_controller_play_once(layer->animator, controller_of(layer), state, luaL_optnumber(L, 3, 0.1),
                                               NULL, &error),
                    &error);
    return 0;
}

static float check_value(lua_State *L, int index)
{
    return lua_isboolean(L, index) ? (float)lua_toboolean(L, index) : (float)luaL_checknumber(L, index);
}

static int set_parameter(lua_State *L)
{
    const sinewi_layer *layer = check_controller(L);
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    sinew_error error;
    sinewi_vm_check(
        L, sinew_controller_set_parameter(layer->animator, controller_of(layer), name, check_value(L, 3), &error),
        &error);
    return 0;
}

static const char *parameter_name(const void *machine, int32_t index)
{
    return sinew_machine_parameter_name(machine, index);
}

static int get_parameter(lua_State *L)
{
    const sinewi_layer *layer = check_controller(L);
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    int32_t count = 0;
    for (; parameter_name(layer->machine, count) != NULL; count++) {
        if (strcmp(parameter_name(layer->machine, count), name) == 0) {
            lua_pushnumber(L, sinew_controller_parameter(layer->animator, controller_of(layer), name));
            return 1;
        }
    }
    sinewi_vm_raise_unknown(L, name, "parameter", count, parameter_name, layer->machine);
}

static int trigger(lua_State *L)
{
    const sinewi_layer *layer = check_controller(L);
    sinew_error error;
    sinewi_vm_check(
        L, sinew_controller_trigger(layer->animator, controller_of(layer), sinewi_vm_check_string(L, 2, NULL), &error),
        &error);
    return 0;
}

static const luaL_Reg controller_methods[] = {{"Set", set_parameter},
                                              {"Get", get_parameter},
                                              {"Trigger", trigger},
                                              {"SetState", set_state},
                                              {"PlayOnce", play_once},
                                              {"AdjustWeight", sinewi_layer_adjust_weight},
                                              {"Destroy", sinewi_layer_remove},
                                              {NULL, NULL}};

static const sinewi_layer_kind controller_kind = {
    .class = {.name = "Controller",
              .methods = controller_methods,
              .getters = (const luaL_Reg[]){{"Weight", sinewi_layer_get_weight},
                                            {"State", get_state},
                                            {"StateChanged", get_state_changed},
                                            {NULL, NULL}},
              .setters = (const luaL_Reg[]){{"Weight", sinewi_layer_set_weight}, {NULL, NULL}},
              .destroy = sinewi_destroy_layer},
    .set_weight = weigh_controller,
    .remove = remove_controller,
    .prepare = feed_motion,
    .follow_up = tell_state};

static void add_state(lua_State *L, sinew_machine *machine, int table)
{
    static const sinewi_option options[] = {SINEWI_OPTION("name", TEXT, sinew_state_desc, name),
                                            SINEWI_OPTION("clip", CLIP, sinew_state_desc, clip),
                                            SINEWI_OPTION("looped", LOOP, sinew_state_desc, loop),
                                            SINEWI_OPTION("speed", FLOAT, sinew_state_desc, speed),
                                            SINEWI_OPTION("speedParameter", TEXT, sinew_state_desc, speed_parameter),
                                            SINEWI_OTHER_OPTION("points"),
                                            SINEWI_OPTION("x", TEXT, sinew_state_desc, x_parameter),
                                            SINEWI_OPTION("y", TEXT, sinew_state_desc, y_parameter),
                                            SINEWI_OPTION("smoothing", FLOAT, sinew_state_desc, smoothing),
                                            SINEWI_OPTION("matchSpeed", FLAG, sinew_state_desc, match_speed),
                                            {0}};
    static const sinewi_option point_options[] = {SINEWI_OPTION("clip", CLIP, sinew_blend_point, clip),
                                                  SINEWI_OPTION("x", FLOAT, sinew_blend_point, x),
                                                  SINEWI_OPTION("y", FLOAT, sinew_blend_point, y),
                                                  {0}};
    sinew_state_desc desc;
    sinew_state_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, table, options, &desc);
    desc.point_count = sinewi_push_list_option(L, table, "points");
    sinew_blend_point *points = sinewi_push_scratch(L, desc.point_count, sizeof *points);
    for (int32_t i = 0; i < desc.point_count; i++, lua_pop(L, 1)) {
        sinewi_vm_item(L, -2, i + 1);
        sinewi_read_options(L, -1, point_options, &points[i]);
        desc.points = points;
    }
    sinew_error error;
    sinewi_vm_check(L, sinew_machine_add_state(machine, &desc, &error), &error);
}

/* From a string such as "speed > 2", "armed", or "not armed". The parameter's name is left on the stack. */
static sinew_condition read_condition(lua_State *L)
{
    static const struct {
        const char *sign;
        sinew_comparison comparison;
    } signs[] = {{"==", SINEW_IS_EQUAL}, {"~=", SINEW_IS_NOT_EQUAL}, {">", SINEW_IS_ABOVE}, {"<", SINEW_IS_BELOW}};
    const char *text = sinewi_vm_tostring(L, -1, NULL), *name = text + (strncmp(text, "not ", 4) == 0 ? 4 : 0);
    const size_t length = strcspn(name, " =~<>");
    const char *rest = name + length + strspn(name + length, " ");
    sinew_condition condition = {lua_pushlstring(L, name, length), name == text ? SINEW_IS_NOT_EQUAL : SINEW_IS_EQUAL,
                                 0};
    bool is_whole = *rest == '\0';
    for (size_t i = 0; i < sizeof signs / sizeof signs[0] && name == text && !is_whole; i++) {
        if (strncmp(rest, signs[i].sign, strlen(signs[i].sign)) == 0) {
            lua_pushstring(L, rest + strlen(signs[i].sign));
            condition.comparison = signs[i].comparison;
            condition.value = (float)lua_tonumber(L, -1);
            is_whole = lua_isnumber(L, -1);
        }
    }
    if (!is_whole || length == 0) {
        sinewi_vm_raise(
            L, "\"%.200s\" is not a condition; write \"name\", \"not name\", or a name, one of > < == ~= and a number",
            text);
    }
    return condition;
}

static void add_transition(lua_State *L, sinew_machine *machine, int table)
{
    static const sinewi_option options[] = {SINEWI_OPTION("from", TEXT, sinew_transition_desc, from),
                                            SINEWI_OPTION("to", TEXT, sinew_transition_desc, to),
                                            SINEWI_OTHER_OPTION("when"),
                                            SINEWI_OTHER_OPTION("trigger"),
                                            SINEWI_OPTION("exitTime", DOUBLE, sinew_transition_desc, exit_time),
                                            SINEWI_OPTION("fade", DOUBLE, sinew_transition_desc, fade_seconds),
                                            SINEWI_OPTION("inertial", FLAG, sinew_transition_desc, inertial),
                                            {0}};
    sinew_transition_desc desc;
    sinew_transition_desc_init(&desc, sizeof desc);
    sinewi_read_options(L, table, options, &desc);
    const int type = lua_getfield(L, table, "when"), when = lua_gettop(L);
    const int32_t count = type == LUA_TTABLE ? sinewi_vm_length(L, when) : type != LUA_TNIL;
    sinew_condition *conditions = sinewi_push_scratch(L, count + 1, sizeof *conditions);
    for (; desc.condition_count < count; desc.condition_count++) {
        luaL_checkstack(L, LUA_MINSTACK, NULL);
        if (type == LUA_TTABLE) {
            sinewi_vm_item(L, when, desc.condition_count + 1);
        } else {
            lua_pushvalue(L, when);
        }
        conditions[desc.condition_count] = read_condition(L);
    }
    if (lua_getfield(L, table, "trigger") != LUA_TNIL) {
        conditions[desc.condition_count++] = (sinew_condition){sinewi_vm_tostring(L, -1, NULL), SINEW_IS_TRIGGERED, 0};
    }
    desc.conditions = conditions;
    sinew_error error;
    sinewi_vm_check(L, sinew_machine_add_transition(machine, &desc, &error), &error);
}

static void add_each(lua_State *L, sinew_machine *machine, const char *name,
                     void (*add)(lua_State *L, sinew_machine *machine, int table))
{
    const int32_t count = sinewi_push_list_option(L, 2, name);
    const int list = lua_gettop(L);
    for (int32_t i = 1; i <= count; i++, lua_settop(L, list)) {
        if (sinewi_vm_item(L, list, i) != LUA_TTABLE) {
            sinewi_vm_raise(L, "item %d of %s must be a table, not a %s", i, name, sinewi_vm_typeof(L, -1));
        }
        add(L, machine, list + 1);
    }
}

/* What both kinds of controller take. */
typedef struct controller_options {
    sinew_controller_desc layer;
    sinew_locomotion_desc gaits;
} controller_options;

static const sinewi_option locomotion_options[] = {
    SINEWI_OPTION("idle", CLIP, controller_options, gaits.idle),
    SINEWI_OPTION("walk", CLIP, controller_options, gaits.walk),
    SINEWI_OPTION("run", CLIP, controller_options, gaits.run),
    SINEWI_OPTION("jump", CLIP, controller_options, gaits.jump),
    SINEWI_OPTION("fall", CLIP, controller_options, gaits.fall),
    SINEWI_OPTION("land", CLIP, controller_options, gaits.land),
    SINEWI_OPTION("walkSpeed", FLOAT, controller_options, gaits.walk_speed),
    SINEWI_OPTION("runSpeed", FLOAT, controller_options, gaits.run_speed),
    SINEWI_OPTION("fade", DOUBLE, controller_options, gaits.fade_seconds),
    /* A plain machine takes those from here on. */
    SINEWI_OTHER_OPTION("states"),
    SINEWI_OTHER_OPTION("transitions"),
    SINEWI_OPTION("weight", FLOAT, controller_options, layer.weight),
    SINEWI_OPTION("mask", MASK, controller_options, layer.mask),
    SINEWI_OPTION("priority", PRIORITY, controller_options, layer.priority),
    SINEWI_OPTION("additive", FLAG, controller_options, layer.additive),
    {0}};
enum { STOCK_GAITS = 5, LOCOMOTION_ONLY = 9 };

static int start_controller(lua_State *L, bool is_locomotion)
{
    sinewi_layer *layer = sinewi_new_layer(L, &controller_kind);
    controller_options given;
    sinew_controller_desc_init(&given.layer, sizeof given.layer);
    sinew_locomotion_desc_init(&given.gaits, sizeof given.gaits);
    sinewi_read_options(L, 2, locomotion_options + (is_locomotion ? 0 : LOCOMOTION_ONLY), &given);
    for (int i = 0; is_locomotion && i < STOCK_GAITS; i++) {
        sinew_clip **clip = (sinew_clip **)(void *)((char *)&given + locomotion_options[i].offset);
        *clip = *clip ? *clip : sinewi_character_stock_clip(L, locomotion_options[i].name);
    }
    sinew_error error;
    sinewi_vm_check(L,
                    is_locomotion ? sinew_locomotion_create(sinew_animator_rig(layer->animator), &given.gaits,
                                                            &layer->machine, &error)
                                  : sinew_machine_create(sinewi_host_context(L), &layer->machine, &error),
                    &error);
    add_each(L, layer->machine, "states", add_state);
    add_each(L, layer->machine, "transitions", add_transition);
    given.layer.machine = layer->machine;
    sinew_controller added;
    sinewi_vm_check(L, sinew_animator_add_controller(layer->animator, &given.layer, &added, &error), &error);
    sinewi_start_layer(L, layer, added.id, given.layer.weight);
    layer->state = state_of(layer);
    return 1;
}

static int state_machine(lua_State *L)
{
    return start_controller(L, false);
}

static int locomotion(lua_State *L)
{
    return start_controller(L, true);
}

const luaL_Reg sinewi_controller_functions[] = {
    {"play", sinewi_module_play}, {"stateMachine", state_machine}, {"locomotion", locomotion}, {NULL, NULL}};
