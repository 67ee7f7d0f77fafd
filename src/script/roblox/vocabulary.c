/* vocabulary.c: the place that a Roblox script finds, and one frame of it. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/animation.h"
#include "script/roblox/world/characters.h"
#include "script/roblox/world/overlaps.h"

#include <string.h>

static int create_instance(lua_State *L)
{
    const sinewi_kind kind = sinewi_check_class(L, 1, SINEWI_CREATABLE);
    sinewi_live *parent = sinewi_optional_live(L, 2, SINEWI_INSTANCE);
    sinewi_live *live = sinewi_create(L, sinewi_game_of(L), kind, sinewi_kinds[kind].name);
    if (sinewi_is_a(live->instance, SINEWI_BASE_PART)) {
        live->piece->look.is_loose = true;
    }
    sinewi_set_parent(L, live, parent);
    return sinewi_push_live(L, live);
}

static void furnish(lua_State *L, sinewi_game *game)
{
    enum { CUSTOM_CAMERA = 5 };
    const sinew_quat level = {0, 0, 0, 1};
    game->workspace = sinewi_service(L, game, SINEWI_WORKSPACE);
    sinewi_live *camera = sinewi_create_in(L, game->workspace, SINEWI_CAMERA, "Camera");
    sinewi_put_cframe(L, camera, "CFrame", sinewi_cframe_from((sinew_vec3){0, 4.5F, 12.5F}, level));
    sinewi_put_number(L, camera, "CameraType", CUSTOM_CAMERA);
    sinewi_put_instance(L, game->workspace, "CurrentCamera", camera);

    sinewi_live *floor = sinewi_create_in(L, game->workspace, SINEWI_PART, "Baseplate");
    floor->piece->look.is_floor = true;
    sinewi_put_vector(L, floor, "size", (sinew_vec3){2048, 16, 2048});
    sinewi_put_cframe(L, floor, "CFrame", sinewi_cframe_from((sinew_vec3){0, -8, 0}, level));
    sinewi_put_number(L, floor, "Anchored", true);

    game->player = sinewi_create_in(L, sinewi_service(L, game, SINEWI_PLAYERS), SINEWI_PLAYER, "Player1");
    game->player->is_locked = true;
    sinewi_put(L, game->player, "DisplayName", SINEWI_TYPE_STRING, "Player1", strlen("Player1"));
    sinewi_put_number(L, game->player, "UserId", 1);
    sinewi_service(L, game, SINEWI_REPLICATED_STORAGE);
    sinewi_spawn_character(L, game);
}

static void open_game(lua_State *L, void *state)
{
    sinewi_game *game = state;
    sinew_error error;
    game->context = game->authored.keys.context = sinewi_host_context(L);
    game->pivot_edition = game->survey = 1;
    sinewi_need_memory(L, sinewi_tree_init(&game->tree, game->context));
    sinewi_vm_check(L, sinew_registry_create(game->context, &game->registry, &error), &error);
    sinewi_vm_check(L, sinew_event_queue_create(game->context, NULL, &game->events, &error), &error);
    sinewi_vm_check(L, sinew_collision_world_create(game->context, &game->collision, &error), &error);
    sinewi_live *root = sinewi_live_of(L, game, game->tree.root);
    root->is_locked = true;
    sinewi_rename(L, root, "Game", strlen("Game"));
    furnish(L, game);
    game->is_furnished = true;

    sinewi_push_live(L, root);
    lua_setglobal(L, "game");
    sinewi_push_live(L, game->workspace);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "workspace");
    lua_setglobal(L, "Workspace");
    sinewi_vm_push_library(L, "Instance", (const luaL_Reg[]){{"new", create_instance}, {0}});
    lua_setglobal(L, "Instance");
}

static void tell_run_service(lua_State *L, const sinewi_game *game, const char *event, double seconds)
{
    sinewi_fire(L, game->services[SINEWI_RUN_SERVICE], event, sinewi_push_number(L, seconds));
}

static void run_phase(lua_State *L, void *state, sinewi_phase phase, double seconds)
{
    sinewi_game *game = state;
    if (!game->is_furnished) {
        return;
    }
    switch (phase) {
    case SINEWI_PHASE_PRE_RENDER:
        /* Or every film and recording would start with one frame of the rest pose. */
        if (!game->has_begun) {
            sinewi_write_transforms(L, game, 0);
            sinewi_apply_transforms(L, game, 0);
        }
        if (!game->has_begun && sinewi_is_heard(game->services[SINEWI_PLAYERS], "PlayerAdded")) {
            sinewi_host_warn(L, "PlayerAdded will not fire: the player has already joined. Also go through "
                                "Players:GetPlayers(), and each one's Character");
        }
        game->has_begun = true;
        sinewi_run_render_steps(L, game, seconds);
        tell_run_service(L, game, "PreRender", seconds);
        tell_run_service(L, game, "RenderStepped", seconds);
        break;
    case SINEWI_PHASE_SHOW:
        if (sinewi_host_is_watched(L)) {
            sinewi_show(L, game);
        }
        break;
    case SINEWI_PHASE_PRE_ANIMATION: tell_run_service(L, game, "PreAnimation", seconds); break;
    case SINEWI_PHASE_ANIMATED:
        sinewi_write_transforms(L, game, seconds);
        sinewi_tell_tracks(L, game);
        break;
    case SINEWI_PHASE_PRE_SIMULATION:
        sinewi_step_tweens(L, game, seconds);
        tell_run_service(L, game, "PreSimulation", seconds);
        lua_pushnumber(L, sinewi_host_time(L));
        lua_pushnumber(L, seconds);
        sinewi_fire(L, game->services[SINEWI_RUN_SERVICE], "Stepped", 2);
        break;
    case SINEWI_PHASE_SIMULATION:
        sinewi_apply_transforms(L, game, seconds);
        game->has_arrivals = false;
        sinewi_move_humanoids(L, game, seconds);
        sinewi_tell_touches(L, game);
        break;
    case SINEWI_PHASE_POST_SIMULATION:
        tell_run_service(L, game, "PostSimulation", seconds);
        sinewi_expire_child_waits(L, game);
        break;
    case SINEWI_PHASE_HEARTBEAT: tell_run_service(L, game, "Heartbeat", seconds); break;
    }
}

static bool has_unapplied_transform(const sinewi_game *game)
{
    for (int32_t i = 0; i < game->ties.count; i++) {
        const sinewi_hinge *hinge = game->ties.items[i]->state;
        if (hinge != NULL && hinge->is_fresh && hinge->survey == game->survey) {
            return true;
        }
    }
    return false;
}

static bool is_busy(void *state)
{
    const sinewi_game *game = state;
    return game->is_furnished &&
           (game->rearranged || game->has_arrivals || game->tweens.count > 0 || game->render_steps.count > 0 ||
            sinewi_is_animating(game) || sinewi_is_walking(game) || has_unapplied_transform(game) ||
            sinewi_child_wait_can_expire(game));
}

static void close_game(void *state)
{
    sinewi_game *game = state;
    if (game->context == NULL) {
        return;
    }
    sinew_event_queue_release(game->events);
    sinewi_release_lives(game);
    sinewi_release(game->tracing);
    for (int i = 0; i < SINEWI_RECENT_BUILDS; i++) {
        sinewi_release(game->recent_builds[i]);
    }
    sinew_collision_world_release(game->collision);
    sinew_registry_release(game->registry);
    sinew_asset_release(game->imported);
    for (int32_t i = 0; i < game->kept_clips.count; i++) {
        sinew_clip_release(game->kept_clips.items[i]);
    }
    sinewi_lives *const lists[] = {&game->pieces,    &game->ties,    &game->roots,  &game->animators,
                                   &game->humanoids, &game->figures, &game->tweens, &game->reaching};
    for (size_t i = 0; i < SINEWI_COUNT(lists); i++) {
        SINEWI_FREE_ARRAY(game->context, *lists[i]);
    }
    SINEWI_FREE_ARRAY(game->context, game->kept_clips);
    SINEWI_FREE_ARRAY(game->context, game->registered);
    SINEWI_FREE_ARRAY(game->context, game->child_waits);
    SINEWI_FREE_ARRAY(game->context, game->text);
    SINEWI_FREE_ARRAY(game->context, game->touches);
    SINEWI_FREE_ARRAY(game->context, game->render_steps);
    sinewi_table_free(&game->authored);
    sinewi_tree_free(&game->tree);
}

const sinewi_vocabulary sinewi_roblox_vocabulary = {
    .globals = (const char *const[]){"game", "workspace", "Workspace", "Instance", NULL},
    .state_size = sizeof(sinewi_game),
    .open = open_game,
    .phase = run_phase,
    .is_busy = is_busy,
    .close = close_game};
