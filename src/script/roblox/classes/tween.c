/* tween.c: TweenService. A tween reads and writes properties as a script does, so it works on any that can be blended.
 */
#include "script/roblox/classes/classes.h"

#include <string.h>

/* Enum.PlaybackState. */
typedef enum playback { BEGIN, DELAYED, PLAYING, PAUSED, COMPLETED, CANCELLED } playback;

/* Among the fields of a Tween's object. The last two are tables by property. */
enum { INFO = 1, GOALS, STARTS };

typedef struct tween {
    sinewi_live *target;
    sinewi_tween_info info;
    double elapsed;
    playback state;
    bool is_listed, has_starts;
} tween;

static bool is_running(const tween *t)
{
    return t->state == DELAYED || t->state == PLAYING;
}

static void abandon(lua_State *L, sinewi_live *live)
{
    (void)L;
    ((tween *)live->state)->state = CANCELLED;
}

static const sinewi_state_type tween_type = {sizeof(tween), .destroyed = abandon};

static tween *tween_of(lua_State *L, const sinewi_live *live)
{
    if (live->state == NULL) {
        sinewi_vm_raise(L, "this Tween did not come from TweenService:Create");
    }
    return live->state;
}

/* Gives where it is on the stack. */
static int push_field(lua_State *L, sinewi_live *live, int field)
{
    sinewi_push_live(L, live);
    sinewi_vm_push_fields(L, lua_gettop(L));
    lua_rawgeti(L, -1, field);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_gettop(L);
}

static void change_state(lua_State *L, sinewi_live *live, playback state)
{
    tween *t = tween_of(L, live);
    if (t->state != state) {
        t->state = state;
        sinewi_tell_changed(L, live, "PlaybackState");
        if (state >= COMPLETED) {
            sinewi_fire(L, live, "Completed", sinewi_push_enum(L, "PlaybackState", state));
        }
    }
}

/* ---- Playing ---- */

static void push_blend(lua_State *L, int from, int to, double way)
{
    sinew_vec3 start;
    if (way == 1) {
        lua_pushvalue(L, to);
    } else if (lua_type(L, from) == LUA_TNUMBER) {
        lua_pushnumber(L, lua_tonumber(L, from) + (lua_tonumber(L, to) - lua_tonumber(L, from)) * way);
    } else if (sinewi_test_vector3(L, from, &start)) {
        sinewi_push_vector3(L, sinewi_vec3_lerp(start, sinewi_check_vector3(L, to), (float)way));
    } else if (sinewi_vm_test(L, from, sinewi_cframe_type.class) != NULL) {
        sinewi_push_cframe(L, sinewi_cframe_lerp(sinewi_check_cframe(L, from), sinewi_check_cframe(L, to), way));
    } else if (sinewi_vm_test(L, from, sinewi_color3_type.class) != NULL) {
        sinewi_push_color3(L, sinewi_vec3_lerp(sinewi_check_color3(L, from), sinewi_check_color3(L, to), (float)way));
    } else {
        lua_pushvalue(L, way < 0.5 ? from : to);
    }
}

static void write_properties(lua_State *L, sinewi_live *live, double way)
{
    tween *t = live->state;
    const int top = lua_gettop(L), goals = push_field(L, live, GOALS), starts = push_field(L, live, STARTS);
    const int target = starts + sinewi_push_live(L, t->target), goal = target + 2;
    for (lua_pushnil(L); !t->has_starts && sinewi_vm_next(L, goals); lua_pop(L, 1)) {
        lua_getfield(L, target, lua_tostring(L, goal - 1));
        lua_setfield(L, starts, lua_tostring(L, goal - 1));
    }
    t->has_starts = true;
    lua_settop(L, target);
    for (lua_pushnil(L); sinewi_vm_next(L, goals); lua_settop(L, goal - 1)) {
        const char *name = lua_tostring(L, goal - 1);
        lua_getfield(L, starts, name);
        push_blend(L, goal + 1, goal, way);
        lua_setfield(L, target, name);
    }
    lua_settop(L, top);
}

/* Each round is the delay, the way there and, if it reverses, the way back. */
static void step(lua_State *L, sinewi_live *live, double seconds)
{
    tween *t = live->state;
    const sinewi_tween_info *info = &t->info;
    const double round = info->delay + info->seconds * (1 + info->reverses);
    /* With a little slack, so that sixty steps of 1/60 s finish a second. */
    const double elapsed = (t->elapsed += seconds), rounds = round > 0 ? floor(elapsed / round + 1e-9) : INFINITY;
    const bool is_over = info->repeat_count >= 0 ? rounds > info->repeat_count : round == 0;
    const double into = is_over ? INFINITY : elapsed - rounds * round - info->delay;
    if (into >= 0 || rounds > 0) {
        const double legs = into > 0 ? into / info->seconds : 0;
        write_properties(L, live,
                         sinewi_tween_ease(info->style, info->direction, info->reverses && legs > 1 ? 2 - legs : legs));
    }
    /* A handler of the property's signal may have paused or restarted it. */
    if (is_running(t) && t->elapsed == elapsed) {
        change_state(L, live, is_over ? COMPLETED : into < -1e-9 ? DELAYED : PLAYING);
    }
}

void sinewi_step_tweens(lua_State *L, sinewi_game *game, double seconds)
{
    /* One that a handler starts waits for the next frame. */
    for (int32_t i = 0, count = game->tweens.count; i < count; i++) {
        if (is_running(game->tweens.items[i]->state)) {
            step(L, game->tweens.items[i], seconds);
        }
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < game->tweens.count; i++) {
        tween *t = game->tweens.items[i]->state;
        t->is_listed = is_running(t);
        game->tweens.items[kept] = game->tweens.items[i];
        kept += t->is_listed;
    }
    game->tweens.count = kept;
}

static bool share_a_property(lua_State *L, sinewi_live *a, sinewi_live *b)
{
    const int top = lua_gettop(L), first = push_field(L, a, GOALS), second = push_field(L, b, GOALS);
    bool shared = false;
    for (lua_pushnil(L); !shared && sinewi_vm_next(L, first); lua_settop(L, second + 1)) {
        shared = lua_getfield(L, second, lua_tostring(L, second + 1)) != LUA_TNIL;
    }
    lua_settop(L, top);
    return shared;
}

static int play(lua_State *L, sinewi_live *self)
{
    tween *t = tween_of(L, self);
    sinewi_lives *tweens = &self->game->tweens;
    if (is_running(t) || self->is_destroyed) {
        return 0;
    }
    for (int32_t i = 0, count = tweens->count; i < count; i++) {
        const tween *other = tweens->items[i]->state;
        if (other != t && other->target == t->target && is_running(other) &&
            share_a_property(L, self, tweens->items[i])) {
            change_state(L, tweens->items[i], CANCELLED);
        }
    }
    if (t->state != PAUSED) {
        t->elapsed = 0;
        t->has_starts = false;
    }
    if (!t->is_listed) {
        sinewi_list(L, tweens, self);
        t->is_listed = true;
    }
    change_state(L, self, t->elapsed < t->info.delay ? DELAYED : PLAYING);
    return 0;
}

static int pause_tween(lua_State *L, sinewi_live *self)
{
    if (is_running(tween_of(L, self))) {
        change_state(L, self, PAUSED);
    }
    return 0;
}

static int cancel(lua_State *L, sinewi_live *self)
{
    if (is_running(tween_of(L, self)) || tween_of(L, self)->state == PAUSED) {
        change_state(L, self, CANCELLED);
    }
    return 0;
}

static int get_state(lua_State *L, sinewi_live *self)
{
    return sinewi_push_enum(L, "PlaybackState", tween_of(L, self)->state);
}

static int get_target(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, tween_of(L, self)->target);
}

static int get_info(lua_State *L, sinewi_live *self)
{
    push_field(L, self, INFO);
    return 1;
}

const sinewi_binding sinewi_tween_members[] = {SINEWI_READ_ONLY("PlaybackState", get_state),
                                               SINEWI_READ_ONLY("Instance", get_target),
                                               SINEWI_READ_ONLY("TweenInfo", get_info),
                                               SINEWI_METHOD("Play", play),
                                               SINEWI_METHOD("Pause", pause_tween),
                                               SINEWI_METHOD("Cancel", cancel),
                                               SINEWI_SIGNAL("Completed"),
                                               {0}};

/* ---- TweenService ---- */

static void check_goal(lua_State *L, const char *name, int now, int goal)
{
    static const char *const blendable[] = {"number", "boolean", "Vector3", "CFrame", "Color3", "EnumItem"};
    const char *type = sinewi_vm_typeof(L, now), *given = sinewi_vm_typeof(L, goal);
    bool is_blendable = false;
    for (size_t i = 0; i < SINEWI_COUNT(blendable); i++) {
        is_blendable = is_blendable || strcmp(type, blendable[i]) == 0;
    }
    if (!is_blendable) {
        sinewi_vm_raise(L, "the property %s cannot be tweened: it is a %s", name, type);
    }
    if (strcmp(type, given) != 0 || sinewi_test_enum(L, now) != sinewi_test_enum(L, goal)) {
        sinewi_vm_raise(
            L, "the property %s cannot be tweened due to type mismatch (property is a '%s', but given type is '%s')",
            name, type, given);
    }
    if (lua_type(L, goal) == LUA_TNUMBER && !isfinite(lua_tonumber(L, goal))) {
        sinewi_vm_raise(L, "the property %s cannot be tweened to a number that is NaN or infinite", name);
    }
}

static int create(lua_State *L, sinewi_live *self)
{
    enum { TARGET = 2, GIVEN_INFO, GIVEN_GOALS, KEPT_GOALS, NAME, GOAL, NOW };
    sinewi_live *target = sinewi_check_live(L, TARGET, SINEWI_INSTANCE);
    const sinewi_tween_info *info = sinewi_check_datatype(L, GIVEN_INFO, &sinewi_tween_info_type);
    luaL_checktype(L, GIVEN_GOALS, LUA_TTABLE);
    lua_settop(L, GIVEN_GOALS);
    lua_newtable(L);
    for (lua_pushnil(L); sinewi_vm_next(L, GIVEN_GOALS); lua_settop(L, NAME)) {
        const char *name = sinewi_check_property(L, NAME, target, true);
        lua_getfield(L, TARGET, name);
        check_goal(L, name, NOW, GOAL);
        lua_pushvalue(L, GOAL);
        lua_setfield(L, KEPT_GOALS, name);
    }
    sinewi_live *live = sinewi_create(L, self->game, SINEWI_TWEEN, "Tween");
    *(tween *)sinewi_live_state(L, live, &tween_type) = (tween){.target = target, .info = *info};
    sinewi_push_live(L, live);
    sinewi_vm_push_fields(L, lua_gettop(L));
    lua_pushvalue(L, GIVEN_INFO);
    lua_rawseti(L, -2, INFO);
    lua_pushvalue(L, KEPT_GOALS);
    lua_rawseti(L, -2, GOALS);
    lua_newtable(L);
    lua_rawseti(L, -2, STARTS);
    lua_pop(L, 1);
    return 1;
}

static int get_value(lua_State *L, sinewi_live *self)
{
    (void)self;
    const double fraction = luaL_checknumber(L, 2);
    const int32_t style = sinewi_check_enum(L, 3, "EasingStyle");
    return sinewi_push_number(L, sinewi_tween_ease(style, sinewi_check_enum(L, 4, "EasingDirection"), fraction));
}

/* A number or a vector, as its three components. */
static sinew_vec3 check_damped(lua_State *L, int index)
{
    const sinew_vec3 *pair =
        sinewi_vm_test(L, 2, sinewi_vector2_type.class) ? sinewi_check_datatype(L, index, &sinewi_vector2_type) : NULL;
    return pair                 ? *pair
           : lua_isnumber(L, 2) ? (sinew_vec3){(float)luaL_checknumber(L, index), 0, 0}
                                : sinewi_check_vector3(L, index);
}

static int push_damped(lua_State *L, sinew_vec3 value)
{
    return sinewi_vm_test(L, 2, sinewi_vector2_type.class) ? sinewi_push_vector2(L, value.x, value.y)
           : lua_isnumber(L, 2)                            ? sinewi_push_number(L, value.x)
                                                           : sinewi_push_vector3(L, value);
}

/* One step of a critically damped spring. It gives the new value and the new velocity. */
static int smooth_damp(lua_State *L, sinewi_live *self)
{
    (void)self;
    const sinew_vec3 now = check_damped(L, 2), velocity = check_damped(L, 4);
    const float lag = fmaxf((float)sinewi_check_finite(L, 5), 1e-4F), rate = 2 / lag;
    const float farthest = (float)luaL_optnumber(L, 6, INFINITY) * lag;
    const float seconds = (float)sinewi_optional_finite(L, 7, sinewi_host_frame_seconds(L)),
                decay = expf(-rate * seconds);
    sinew_vec3 offset = sinewi_vec3_subtract(now, check_damped(L, 3));
    offset = sinewi_vec3_scale(offset, fminf(farthest / sinewi_vec3_length(offset), 1));
    const sinew_vec3 push = sinewi_vec3_scale(sinewi_vec3_add(velocity, sinewi_vec3_scale(offset, rate)), seconds);
    push_damped(
        L, sinewi_vec3_add(sinewi_vec3_subtract(now, offset), sinewi_vec3_scale(sinewi_vec3_add(offset, push), decay)));
    return 1 + push_damped(L, sinewi_vec3_scale(sinewi_vec3_subtract(velocity, sinewi_vec3_scale(push, rate)), decay));
}

const sinewi_binding sinewi_tween_service_members[] = {SINEWI_METHOD("Create", create),
                                                       SINEWI_METHOD("GetValue", get_value),
                                                       SINEWI_METHOD("SmoothDamp", smooth_damp),
                                                       {0}};
