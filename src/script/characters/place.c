/* place.c: the vocabulary itself: `world` and `game`, the player, and each frame's work. */
#include "script/characters/thing.h"
#include "sinew/resources.h"

#include <string.h>

static const double usual_respawn_time = 5, usual_ray_length = 1000;

sinewi_place *sinewi_place_of(lua_State *L)
{
    return sinewi_host_vocabulary(L, &sinewi_characters_vocabulary);
}

void sinewi_enlist(lua_State *L, sinewi_things *list, sinewi_thing *thing)
{
    sinewi_vm_check(L, SINEWI_PUSH(sinewi_host_context(L), *list, thing) ? SINEW_OK : SINEW_ERROR_MEMORY, NULL);
}

void sinewi_delist(sinewi_things *list, const sinewi_thing *thing)
{
    for (int32_t i = 0; i < list->count; i++) {
        list->items[i] = list->items[i] == thing ? NULL : list->items[i];
    }
}

static void close_gaps(sinewi_things *list)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < list->count; i++) {
        list->items[kept] = list->items[i];
        kept += list->items[i] != NULL;
    }
    list->count = kept;
}

/* It is called from inside the engine, where nothing may raise. */
static void note_warning(void *user, const char *message)
{
    sinewi_place *place = user;
    const size_t used = strlen(place->warnings);
    sinewi_format(place->warnings + used, sizeof place->warnings - used, "%.400s\n", message);
}

static void note_sheet(void *user, const char *path)
{
    sinewi_host_note_file(((const sinewi_place *)user)->main_thread, path);
}

void sinewi_check_change(lua_State *L, const sinewi_thing *body, sinew_result result, const sinew_error *error)
{
    sinewi_place *place = sinewi_place_of(L);
    place->subject_changed |= body != NULL && body == place->subject;
    for (char *end; (end = strchr(place->warnings, '\n')) != NULL; memmove(place->warnings, end + 1, strlen(end))) {
        sinewi_host_warn(L, "%.*s", (int)(end - place->warnings), place->warnings);
    }
    place->warnings[0] = '\0';
    /* The loader's own cure is not one that a script has. */
    const char *outside = result != SINEW_OK ? strstr(error->message, ": it is outside") : NULL;
    if (outside != NULL) {
        sinewi_vm_raise(L, "%.*s is outside the script's folder; name its folder with --resources, and it with res://",
                        (int)(outside - error->message), error->message);
    }
    sinewi_vm_check(L, result, error);
}

/* ---- world ---- */

static const sinewi_thing *find_limb(const sinewi_thing *top, const sinewi_thing *body, const char *key)
{
    for (const sinewi_thing *at = top; at != NULL; at = sinewi_next_thing(top, at)) {
        if (at->body == body && sinewi_thing_is(at, &sinewi_part_class) && strcmp(at->key, key) == 0) {
            return at;
        }
    }
    return body;
}

/* Gives what was hit, where and how far off, and for a part in no body the normal there; or nil. */
static int raycast(lua_State *L)
{
    const sinewi_thing *world = sinewi_check_thing(L, 1, &sinewi_world_class), *found = NULL;
    const sinew_vec3 origin = sinewi_check_vector3(L, 2), way = sinewi_vec3_direction(sinewi_check_vector3(L, 3));
    const double length = sinewi_optional_finite(L, 4, usual_ray_length);
    float nearest = (float)SINEWI_MIN(SINEWI_MAX(length, 0), 1e9);
    sinew_hit hit;
    sinew_hit_init(&hit, sizeof hit);
    if (sinew_collision_world_cast_ray(sinew_scene_collision_world(sinewi_host_scene(L)), origin,
                                       sinewi_vec3_scale(way, nearest), &hit)) {
        found = hit.user;
        nearest *= hit.fraction;
    }
    const sinewi_things *bodies = &sinewi_place_of(L)->bodies;
    for (int32_t i = 0; i < bodies->count; i++) {
        const sinewi_thing *body = bodies->items[i];
        const sinewi_cframe undo = sinewi_cframe_invert(sinewi_world_frame(L, body));
        float distance = 0;
        const sinew_block_limb *limb = body
                                           ? sinew_block_cast_ray(body->block, NULL, sinewi_cframe_apply(&undo, origin),
                                                                  sinewi_cframe_turn(&undo, way), &distance)
                                           : NULL;
        if (limb != NULL && distance < nearest) {
            found = find_limb(world, body, limb->name);
            nearest = distance;
            hit.point = sinewi_vec3_add(origin, sinewi_vec3_scale(way, distance));
        }
    }
    sinewi_push_thing(L, found);
    if (found == NULL) {
        return 1;
    }
    sinewi_push_vector3(L, hit.point);
    sinewi_push_tidy(L, nearest);
    return 3 + (found->body == NULL ? sinewi_push_vector3(L, hit.normal) : 0);
}

const sinewi_thing_class sinewi_world_class = {
    .name = "World", .base = &sinewi_any_thing, .methods = (const luaL_Reg[]){{"raycast", raycast}, {0}}};

/* ---- game and game.players ---- */

static int create_player(lua_State *L)
{
    sinewi_character_class.create(L, lua_touserdata(L, 1));
    return 0;
}

static int me(lua_State *L)
{
    sinewi_place *place = sinewi_place_of(L);
    if (place->player == NULL) {
        sinewi_thing *body = sinewi_make_thing(L, &sinewi_character_class, place->world, "player");
        place->player = body;
        place->player_dead_for = 0;
        lua_pushcfunction(L, create_player);
        lua_pushvalue(L, -2);
        if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
            sinewi_destroy_thing(L, body);
            lua_error(L);
        }
    }
    return sinewi_push_thing(L, place->player);
}

static int get_respawn_time(lua_State *L)
{
    return sinewi_push_number(L, sinewi_place_of(L)->respawn_time);
}

static int set_respawn_time(lua_State *L)
{
    sinewi_place_of(L)->respawn_time = luaL_checknumber(L, 3);
    return 0;
}

static int get_stepped(lua_State *L)
{
    sinewi_signal_push_lazy(L, &sinewi_place_of(L)->stepped, "stepped");
    return 1;
}

static int get_render_stepped(lua_State *L)
{
    sinewi_signal_push_lazy(L, &sinewi_place_of(L)->render_stepped, "renderStepped");
    return 1;
}

static int get_world(lua_State *L)
{
    return sinewi_push_thing(L, sinewi_place_of(L)->world);
}

static int get_players(lua_State *L)
{
    sinewi_vm_push_ref(L, sinewi_place_of(L)->players);
    return 1;
}

static const sinewi_vm_class players_class = {.name = "Players",
                                              .methods = (const luaL_Reg[]){{"me", me}, {0}},
                                              .getters = (const luaL_Reg[]){{"respawnTime", get_respawn_time}, {0}},
                                              .setters = (const luaL_Reg[]){{"respawnTime", set_respawn_time}, {0}}};

static const sinewi_vm_class game_class = {.name = "Game",
                                           .getters = (const luaL_Reg[]){{"stepped", get_stepped},
                                                                         {"renderStepped", get_render_stepped},
                                                                         {"players", get_players},
                                                                         {"world", get_world},
                                                                         {0}}};

/* ---- The frame ---- */

static sinewi_thing *piece_of(const sinewi_thing *body, const sinewi_thing_class *class)
{
    sinewi_thing *piece = body ? body->first_child : NULL;
    while (piece != NULL && piece->class != class) {
        piece = piece->next;
    }
    return piece;
}

static sinew_mover_status status_of(const sinewi_thing *body)
{
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    sinew_mover_query(sinew_block_mover(body->block), &status);
    return status;
}

/* A recording follows the player or, with none, the first body. */
static void show_subject(lua_State *L, sinewi_place *place)
{
    close_gaps(&place->bodies);
    sinewi_thing *subject = place->player ? place->player : place->bodies.count > 0 ? place->bodies.items[0] : NULL;
    if (subject == NULL || !sinewi_host_is_watched(L) || (subject == place->subject && !place->subject_changed)) {
        return;
    }
    sinew_block_asset_desc desc;
    sinew_block_asset_desc_init(&desc, sizeof desc);
    desc.clips = false;
    sinew_asset *asset;
    sinew_error error;
    sinewi_vm_check(L, sinew_block_make_asset(subject->block, &desc, &asset, &error), &error);
    sinewi_host_set_subject(L, subject->node, asset, 0);
    sinew_asset_release(asset);
    place->subject = subject;
    place->subject_changed = false;
}

static void tell_of_update(lua_State *L, sinewi_place *place, double seconds)
{
    sinewi_follow_player(L);
    int32_t count;
    const sinew_event *events = sinewi_host_events(L, &count);
    for (int32_t e = 0; e < count; e++) {
        for (int32_t i = 0; i < place->bodies.count; i++) {
            const sinewi_thing *body = place->bodies.items[i];
            if (body != NULL && sinew_block_animator(body->block) == events[e].animator) {
                sinewi_fire_track_event(L, piece_of(body, &sinewi_animator_class), &events[e]);
            }
        }
    }
    for (int32_t i = 0; i < place->bodies.count; i++) {
        if (place->bodies.items[i] != NULL) {
            sinewi_fire_mover_events(L, piece_of(place->bodies.items[i], &sinewi_humanoid_class));
        }
    }
    const bool dead = place->player != NULL && status_of(place->player).state == SINEW_MOVER_DEAD;
    place->player_dead_for = dead ? place->player_dead_for + seconds : 0;
    if (dead && place->player_dead_for >= place->respawn_time) {
        sinewi_destroy_thing(L, place->player);
        me(L);
    }
}

static void run_phase(lua_State *L, void *state, sinewi_phase phase, double seconds)
{
    sinewi_place *place = state;
    if (phase == SINEWI_PHASE_PRE_RENDER) {
        sinewi_signal_fire(L, place->render_stepped, sinewi_push_number(L, seconds));
    } else if (phase == SINEWI_PHASE_SHOW) {
        show_subject(L, place);
    } else if (phase == SINEWI_PHASE_PRE_ANIMATION) {
        close_gaps(&place->bodies);
        close_gaps(&place->joints);
        /* Before the update, so that a deck which the script moves carries its riders in the same frame. */
        sinewi_signal_fire(L, place->stepped, sinewi_push_number(L, seconds));
    } else if (phase == SINEWI_PHASE_ANIMATED) {
        tell_of_update(L, place, seconds);
    }
}

static bool is_busy(void *state)
{
    const sinewi_place *place = state;
    bool busy = false;
    for (int32_t i = 0; !busy && i < place->bodies.count; i++) {
        const sinewi_thing *body = place->bodies.items[i];
        if (body != NULL) {
            const sinew_mover_controls *controls = sinew_mover_get_controls(sinew_block_mover(body->block));
            busy = sinew_animator_track_count(sinew_block_animator(body->block)) > 0 || controls->walking ||
                   controls->jump || sinewi_vec3_length(controls->direction) > 0 ||
                   sinewi_vec3_length(status_of(body).velocity) > 0;
        }
    }
    return busy;
}

static void open_place(lua_State *L, void *state)
{
    sinewi_place *place = state;
    place->context = sinewi_host_context(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    place->main_thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    place->respawn_time = usual_respawn_time;
    sinew_resources_desc resources;
    sinew_resources_desc_init(&resources, sizeof resources);
    resources.folders = sinewi_host_resource_folders(L, &resources.folder_count);
    resources.root = resources.folders[resources.folder_count - 1];
    resources.warn = note_warning;
    const sinew_load_desc load = sinewi_host_load_desc(L);
    resources.load = &load;
    resources.found = note_sheet;
    resources.user = place;
    sinew_error error;
    sinewi_vm_check(L, sinew_wardrobe_open(place->context, &resources, &place->wardrobe, &error), &error);

    place->world = sinewi_make_thing(L, &sinewi_world_class, NULL, "world");
    place->world->built_in = true;
    lua_setglobal(L, "world");
    sinewi_vm_new(L, &players_class, 0);
    place->players = sinewi_vm_ref(L, -1);
    sinewi_vm_new(L, &game_class, 0);
    lua_setglobal(L, "game");
    sinewi_open_values(L);
}

static void close_place(void *state)
{
    sinewi_place *place = state;
    SINEWI_FREE_ARRAY(place->context, place->bodies);
    SINEWI_FREE_ARRAY(place->context, place->joints);
    sinew_wardrobe_release(place->wardrobe);
    sinew_outfit_release(place->cube);
}

const sinewi_vocabulary sinewi_characters_vocabulary = {
    .globals = (const char *const[]){"world", "game", "vec3", "cframe", "color", NULL},
    .game_members = (const char *const[]){"stepped", "renderStepped", "players", "world", NULL},
    .state_size = sizeof(sinewi_place),
    .open = open_place,
    .phase = run_phase,
    .is_busy = is_busy,
    .close = close_place};
