/* humanoid.c: a body's mover as scripts see it, and descriptions. */
#include "script/characters/thing.h"

#include <string.h>

enum { MOST_DESCRIBED = 64 };

/* In the order of sinew_mover_event_kind. */
static const char *const signals[] = {
    "stateChanged", "died",   "healthChanged",    "damaged",  "arrived",  "running", "jumping",
    "freeFalling",  "seated", "platformStanding", "swimming", "climbing", NULL};

static sinew_mover *mover_of(const sinewi_thing *humanoid)
{
    return sinew_block_mover(humanoid->body->block);
}

static sinewi_thing *self(lua_State *L)
{
    return sinewi_check_thing(L, 1, &sinewi_humanoid_class);
}

static sinew_mover_status status_of(const sinewi_thing *humanoid)
{
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    sinew_mover_query(mover_of(humanoid), &status);
    return status;
}

static int done(lua_State *L, sinew_result result)
{
    if (result != SINEW_OK) {
        sinewi_vm_raise(L, "the humanoid was given a number that is NaN or infinite");
    }
    return 0;
}

static int push_event(lua_State *L, const sinew_mover_event *event)
{
    switch (event->kind) {
    case SINEW_MOVER_EVENT_STATE_CHANGED:
        return sinewi_push_string(L, sinew_mover_state_name(event->to)) +
               sinewi_push_string(L, sinew_mover_state_name(event->from));
    case SINEW_MOVER_EVENT_DIED:
    case SINEW_MOVER_EVENT_ARRIVED: return 0;
    case SINEW_MOVER_EVENT_JUMPING:
    case SINEW_MOVER_EVENT_FREE_FALLING:
    case SINEW_MOVER_EVENT_SEATED:
    case SINEW_MOVER_EVENT_PLATFORM_STANDING: return sinewi_push_boolean(L, event->value != 0);
    default: return sinewi_push_tidy(L, event->value);
    }
}

void sinewi_fire_mover_events(lua_State *L, sinewi_thing *humanoid)
{
    sinewi_push_thing(L, humanoid); /* A handler may destroy it. */
    for (sinew_mover_event event; humanoid->self != 0 && sinew_mover_next_event(mover_of(humanoid), &event);) {
        sinewi_signal_fire(L, humanoid->signals[event.kind], push_event(L, &event));
    }
    lua_pop(L, 1);
}

/* ---- Properties ---- */

static const void *load_controls(const sinewi_thing *humanoid)
{
    return sinew_mover_get_controls(mover_of(humanoid));
}

static void store_controls(lua_State *L, sinewi_thing *humanoid, const void *edited)
{
    done(L, sinew_mover_set_controls(mover_of(humanoid), edited, NULL));
}

static int get_health(lua_State *L, sinewi_thing *humanoid)
{
    return sinewi_push_tidy(L, status_of(humanoid).health);
}

static float check_amount(lua_State *L, int index)
{
    if (!lua_isnumber(L, index)) {
        sinewi_raise_mismatch(L, index, "number");
    }
    const double amount = lua_tonumber(L, index);
    return fabs(amount) > 1e30 ? (float)copysign(1e30, amount) : (float)amount;
}

static void set_health(lua_State *L, sinewi_thing *humanoid)
{
    done(L, sinew_mover_set_health(mover_of(humanoid), check_amount(L, 3)));
}

static int get_state(lua_State *L, sinewi_thing *humanoid)
{
    return sinewi_push_string(L, sinew_mover_state_name(status_of(humanoid).state));
}

static int get_move_direction(lua_State *L, sinewi_thing *humanoid)
{
    return sinewi_push_vector3(L, status_of(humanoid).move_direction);
}

static int get_floor_material(lua_State *L, sinewi_thing *humanoid)
{
    const sinew_scene *scene = sinewi_host_scene(L);
    sinewi_thing *floor = sinew_node_user(scene, sinew_collider_node(scene, status_of(humanoid).floor));
    return sinewi_push_string(L, floor ? SINEWI_DATA(sinewi_part, floor)->material : "air");
}

/* ---- Methods ---- */

static int move(lua_State *L)
{
    sinew_mover *mover = mover_of(self(L));
    return done(L, sinew_mover_move(mover, sinewi_check_vector3(L, 2)));
}

static int move_to(lua_State *L)
{
    sinew_mover *mover = mover_of(self(L));
    return done(L, sinew_mover_move_to(mover, sinewi_check_vector3(L, 2)));
}

static int take_damage(lua_State *L)
{
    sinew_mover *mover = mover_of(self(L));
    return done(L, sinew_mover_take_damage(mover, check_amount(L, 2)));
}

static const char *state_name(const void *unused, int32_t index)
{
    (void)unused;
    return sinew_mover_state_name((sinew_mover_state)index);
}

static sinew_mover_state check_state(lua_State *L)
{
    self(L);
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    int32_t state = 0;
    for (; state_name(NULL, state) != NULL; state++) {
        if (strcmp(state_name(NULL, state), name) == 0) {
            return (sinew_mover_state)state;
        }
    }
    sinewi_vm_raise_unknown(L, name, "state of a humanoid", state, state_name, NULL);
}

static int change_state(lua_State *L)
{
    return done(L, sinew_mover_change_state(mover_of(self(L)), check_state(L)));
}

static int call_get_state(lua_State *L)
{
    return get_state(L, self(L));
}

static int set_state_enabled(lua_State *L)
{
    const sinew_mover_state state = check_state(L);
    return done(L, sinew_mover_enable_state(mover_of(self(L)), state, sinewi_check_boolean(L, 3)));
}

static int get_state_enabled(lua_State *L)
{
    return sinewi_push_boolean(L, sinew_mover_state_enabled(mover_of(self(L)), check_state(L)));
}

static int apply_description(lua_State *L)
{
    const sinewi_thing *body = self(L)->body;
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    sinew_setting settings[MOST_DESCRIBED];
    int32_t count = 0;
    /* A table with more keys than fit has a wrong one among those that do. */
    for (lua_pushnil(L); count < MOST_DESCRIBED && sinewi_vm_next(L, 2); lua_pop(L, 1), count++) {
        if (lua_type(L, -2) != LUA_TSTRING) {
            sinewi_vm_raise(L, "a description's keys are names, and one is a %s", sinewi_vm_typeof(L, -2));
        }
        settings[count].name = lua_tostring(L, -2);
        settings[count].value = sinewi_to_value(L, lua_gettop(L), settings[count].name);
    }
    sinew_error error;
    sinewi_check_change(L, body, sinew_block_apply_description(body->block, settings, count, &error), &error);
    return 0;
}

static int get_applied_description(lua_State *L)
{
    const sinew_block *block = self(L)->body->block;
    lua_newtable(L);
    sinew_setting setting;
    for (int32_t i = 0; sinew_block_applied_description(block, i, &setting); i++) {
        sinewi_push_value(L, &setting.value);
        lua_setfield(L, -2, setting.name);
    }
    return 1;
}

/* clang-format off */
static const sinewi_field control_fields[] = {
    SINEWI_FLAG_FIELD(sinew_mover_controls, "jump", jump),
    SINEWI_FLAG_FIELD(sinew_mover_controls, "sit", sit),
    SINEWI_FLAG_FIELD(sinew_mover_controls, "platformStand", platform_stand),
    SINEWI_FLAG_FIELD(sinew_mover_controls, "sprint", sprint),
    SINEWI_FLAG_FIELD(sinew_mover_controls, "sneak", sneak),
    SINEWI_FLAG_FIELD(sinew_mover_controls, "walking", walking),
    SINEWI_FIELD(sinew_mover_controls, "walkTo", walk_to, VECTOR, TRIPLE, -1e9, 1e9, NULL)};

const sinewi_thing_class sinewi_humanoid_class = {
    .name = "Humanoid", .base = &sinewi_any_thing, .signals = signals, .has_profile = true,
    .methods = (const luaL_Reg[]){
        {"move", move}, {"moveTo", move_to}, {"takeDamage", take_damage}, {"changeState", change_state},
        {"getState", call_get_state}, {"setStateEnabled", set_state_enabled}, {"getStateEnabled", get_state_enabled},
        {"applyDescription", apply_description}, {"getAppliedDescription", get_applied_description},
        {"equipTool", sinewi_hand_tool}, {"unequipTools", sinewi_stow_tools}, {0}},
    .accessors = (const sinewi_accessor[]){
        {"health", get_health, set_health}, {"state", get_state, NULL}, {"moveDirection", get_move_direction, NULL},
        {"floorMaterial", get_floor_material, NULL}, {0}},
    .records = (const sinewi_record[]){
        {SINEWI_FIELDS(control_fields), NULL, NULL, sizeof(sinew_mover_controls), load_controls, store_controls}, {0}}};
/* clang-format on */
