/* services.c: `game`, RunService and Debris. */
#include "script/roblox/classes/classes.h"

static int get_service(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, sinewi_service(L, self->game, sinewi_check_class(L, 2, SINEWI_SERVICE)));
}

static int find_service(lua_State *L, sinewi_live *self)
{
    return sinewi_push_live(L, self->game->services[sinewi_check_class(L, 2, SINEWI_SERVICE)]);
}

int sinewi_say_yes(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_boolean(L, true);
}

int sinewi_say_no(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_boolean(L, false);
}

int sinewi_say_nil(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_live(L, NULL);
}

int sinewi_do_nothing(lua_State *L, sinewi_live *self)
{
    (void)L, (void)self;
    return 0;
}

const sinewi_binding sinewi_game_members[] = {SINEWI_METHOD("GetService", get_service),
                                              SINEWI_METHOD("FindService", find_service),
                                              SINEWI_METHOD("IsLoaded", sinewi_say_yes),
                                              SINEWI_SIGNAL("Loaded"),
                                              {0}};

/* ---- RunService ---- */

static int bind_to_render_step(lua_State *L, sinewi_live *self)
{
    sinewi_game *game = self->game;
    sinewi_render_step step = {sinewi_game_intern(L, game, sinewi_vm_check_string(L, 2, NULL)), luaL_checknumber(L, 3),
                               0, false};
    luaL_checktype(L, 4, LUA_TFUNCTION);
    sinewi_need_memory(L, SINEWI_MAKE_ROOM(game->context, game->render_steps));
    step.function = sinewi_vm_ref(L, 4);
    sinewi_render_step *steps = game->render_steps.items;
    int32_t place = game->render_steps.count++;
    for (; place > 0 && steps[place - 1].priority > step.priority; place--) {
        steps[place] = steps[place - 1];
    }
    steps[place] = step;
    return 0;
}

static int unbind_from_render_step(lua_State *L, sinewi_live *self)
{
    sinewi_game *game = self->game;
    const char *name = sinewi_game_intern(L, game, sinewi_vm_check_string(L, 2, NULL));
    for (int32_t i = game->render_steps.count; i-- > 0;) {
        if (game->render_steps.items[i].name == name) {
            sinewi_vm_unref(L, game->render_steps.items[i].function);
            SINEWI_REMOVE(game->render_steps, i);
        }
    }
    return 0;
}

void sinewi_run_render_steps(lua_State *L, sinewi_game *game, double seconds)
{
    for (int32_t i = 0; i < game->render_steps.count; i++) {
        game->render_steps.items[i].is_due = true;
    }
    /* A step may bind or unbind others, so each search starts again. */
    for (int32_t i = 0; i < game->render_steps.count; i++) {
        if (game->render_steps.items[i].is_due) {
            game->render_steps.items[i].is_due = false;
            sinewi_vm_push_ref(L, game->render_steps.items[i].function);
            sinewi_host_spawn(L, sinewi_push_number(L, seconds));
            i = -1;
        }
    }
}

const sinewi_binding sinewi_run_service_members[] = {SINEWI_METHOD("BindToRenderStep", bind_to_render_step),
                                                     SINEWI_METHOD("UnbindFromRenderStep", unbind_from_render_step),
                                                     SINEWI_METHOD("IsClient", sinewi_say_yes),
                                                     SINEWI_METHOD("IsServer", sinewi_say_no),
                                                     SINEWI_METHOD("IsStudio", sinewi_say_yes),
                                                     SINEWI_METHOD("IsRunning", sinewi_say_yes),
                                                     SINEWI_SIGNAL("PreRender"),
                                                     SINEWI_SIGNAL("RenderStepped"),
                                                     SINEWI_SIGNAL("PreAnimation"),
                                                     SINEWI_SIGNAL("PreSimulation"),
                                                     SINEWI_SIGNAL("Stepped"),
                                                     SINEWI_SIGNAL("PostSimulation"),
                                                     SINEWI_SIGNAL("Heartbeat"),
                                                     {0}};

/* ---- Debris ---- */

static int clear_away(lua_State *L)
{
    sinewi_destroy(L, sinewi_check_live(L, 1, SINEWI_INSTANCE));
    return 0;
}

static int add_item(lua_State *L, sinewi_live *self)
{
    (void)self;
    sinewi_live *item = sinewi_check_live(L, 2, SINEWI_INSTANCE);
    const double seconds = sinewi_optional_finite(L, 3, 10);
    if (item->is_locked && !item->is_destroyed) {
        sinewi_vm_raise(L, "%s cannot be destroyed", sinewi_name_of(item->instance));
    }
    lua_pushcfunction(L, clear_away);
    sinewi_host_delay(L, sinewi_push_live(L, item), seconds);
    return 0;
}

const sinewi_binding sinewi_debris_members[] = {SINEWI_METHOD("AddItem", add_item), {0}};
