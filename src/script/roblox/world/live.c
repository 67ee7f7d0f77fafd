/* live.c: making, copying and freeing what is kept beside each instance. */
#include "script/roblox/world/linkage.h"

#include <string.h>

void sinewi_raise_no_memory(lua_State *L)
{
    /* The host knows its own words for this, and never returns from them. */
    for (;;) {
        sinewi_vm_check(L, SINEW_ERROR_MEMORY, NULL);
    }
}

void *sinewi_game_allocate(lua_State *L, sinewi_game *game, size_t size)
{
    void *memory = sinewi_arena_allocate(&game->tree.arena, 1, sinewi_round_up(size, sizeof(double)));
    sinewi_need_memory(L, memory != NULL);
    return memory;
}

const char *sinewi_game_intern(lua_State *L, sinewi_game *game, const char *text)
{
    const char *kept = sinewi_tree_intern(&game->tree, text, strlen(text));
    sinewi_need_memory(L, kept != NULL);
    return kept;
}

void sinewi_list(lua_State *L, sinewi_lives *lives, sinewi_live *live)
{
    sinewi_need_memory(L, SINEWI_PUSH(live->game->context, *lives, live));
}

sinewi_game *sinewi_game_of(lua_State *L)
{
    return sinewi_host_vocabulary(L, &sinewi_roblox_vocabulary);
}

static sinewi_live *existing(const sinewi_game *game, const sinewi_instance *instance)
{
    return instance->number < game->lives.count ? game->lives.items[instance->number] : NULL;
}

/* NULL when out of memory. */
static sinewi_live *make_live(sinewi_game *game, const sinewi_instance *instance)
{
    sinewi_live *live = SINEWI_NEW(&game->tree.arena, sinewi_live, 1);
    if (live == NULL || !SINEWI_RESERVE(game->context, game->lives, game->tree.instance_count)) {
        return NULL;
    }
    while (game->lives.count < game->tree.instance_count) {
        game->lives.items[game->lives.count++] = NULL;
    }
    /* It is of the game's own tree, which the game may change. */
    *live = (sinewi_live){.instance = (sinewi_instance *)instance, .game = game};
    if (sinewi_is_piece(instance) && (live->piece = SINEWI_NEW(&game->tree.arena, sinewi_piece, 1)) == NULL) {
        return NULL;
    }
    return game->lives.items[instance->number] = live;
}

sinewi_live *sinewi_live_of(lua_State *L, sinewi_game *game, const sinewi_instance *instance)
{
    sinewi_live *live = instance ? existing(game, instance) : NULL;
    if (instance != NULL && live == NULL) {
        live = make_live(game, instance);
        sinewi_need_memory(L, live != NULL);
    }
    return live;
}

sinewi_live *sinewi_relative(lua_State *L, const sinewi_live *near, const sinewi_instance *instance)
{
    return sinewi_live_of(L, near->game, instance);
}

void *sinewi_live_state(lua_State *L, sinewi_live *live, const sinewi_state_type *type)
{
    if (live->state == NULL) {
        live->state = sinewi_game_allocate(L, live->game, type->size);
        live->state_type = type;
        if (type->start != NULL) {
            type->start(L, live);
        }
    }
    return live->state;
}

sinewi_live *sinewi_create(lua_State *L, sinewi_game *game, sinewi_kind kind, const char *name)
{
    const char *class_name = sinewi_kinds[kind].name;
    sinewi_instance *instance =
        sinewi_instance_create(&game->tree, sinewi_tree_class(&game->tree, class_name, strlen(class_name)));
    sinewi_need_memory(L, instance != NULL);
    sinewi_live *live = sinewi_live_of(L, game, instance);
    sinewi_put(L, live, "Name", SINEWI_TYPE_STRING, name, strlen(name));
    return live;
}

sinewi_live *sinewi_create_in(lua_State *L, sinewi_live *parent, sinewi_kind kind, const char *name)
{
    sinewi_live *live = sinewi_create(L, parent->game, kind, name);
    sinewi_instance_append(parent->instance, live->instance);
    parent->game->rearranged = parent->game->rearranged || sinewi_in_workspace(parent);
    return live;
}

sinewi_live *sinewi_service(lua_State *L, sinewi_game *game, sinewi_kind kind)
{
    if (game->services[kind] == NULL) {
        sinewi_live *root = sinewi_live_of(L, game, game->tree.root);
        game->services[kind] = sinewi_create_in(L, root, kind, sinewi_kinds[kind].name);
        game->services[kind]->is_locked = true;
    }
    return game->services[kind];
}

void sinewi_store(lua_State *L, sinewi_live *top)
{
    for (sinewi_instance *at = top->instance; at != NULL; at = sinewi_instance_walk(top->instance, at, NULL)) {
        sinewi_live *live = existing(top->game, at);
        if (live != NULL && sinewi_is_a(at, SINEWI_BASE_PART)) {
            sinewi_put_cframe(L, live, "CFrame", sinewi_part_frame(L, live));
        }
        if (live != NULL && live->state != NULL && live->state_type->store != NULL) {
            live->state_type->store(L, live);
        }
    }
}

static void copy_live(void *user, const sinewi_instance *original, sinewi_instance *copy)
{
    sinewi_game *game = user;
    const sinewi_live *from = existing(game, original);
    const bool has_state = from != NULL && from->state != NULL && from->state_type->is_copied;
    if (from == NULL || (from->piece == NULL && !has_state)) {
        return;
    }
    sinewi_live *to = make_live(game, copy);
    if (to != NULL && from->piece != NULL) {
        to->piece->look = from->piece->look;
    }
    if (to != NULL && has_state) {
        const size_t size = sinewi_round_up(from->state_type->size, sizeof(double));
        to->state = sinewi_arena_copy(&game->tree.arena, from->state, 1, size);
        to->state_type = from->state_type;
    }
    game->tree.out_of_memory = game->tree.out_of_memory || to == NULL || (has_state && to->state == NULL);
}

sinewi_live *sinewi_clone(lua_State *L, sinewi_live *live, bool only_archivable)
{
    sinewi_game *game = live->game;
    sinewi_store(L, live);
    const sinewi_instance *clone = sinewi_instance_clone(&game->tree, &game->tree, live->instance, only_archivable,
                                                         (sinewi_clone_watcher){copy_live, game});
    sinewi_need_memory(L, clone != NULL);
    return sinewi_live_of(L, game, clone);
}

void sinewi_release_lives(sinewi_game *game)
{
    for (int32_t i = 0; i < game->lives.count; i++) {
        sinewi_live *live = game->lives.items[i];
        if (live != NULL && live->state != NULL && live->state_type->release != NULL) {
            live->state_type->release(live);
        }
        if (live != NULL && live->piece != NULL) {
            sinewi_release(live->piece->linkage);
            sinewi_release_figure(live->piece);
        }
    }
    SINEWI_FREE_ARRAY(game->context, game->lives);
}

void sinewi_put(lua_State *L, sinewi_live *live, const char *name, sinewi_type type, const void *data, size_t size)
{
    sinewi_need_memory(L, sinewi_set(&live->game->tree, live->instance, name, type, data, size));
}

void sinewi_put_number(lua_State *L, sinewi_live *live, const char *name, double number)
{
    sinewi_need_memory(L, sinewi_set_number(&live->game->tree, live->instance, name, number));
}

void sinewi_put_vector(lua_State *L, sinewi_live *live, const char *name, sinew_vec3 vector)
{
    sinewi_put(L, live, name, SINEWI_TYPE_VECTOR3, &vector, sizeof vector);
}

void sinewi_put_cframe(lua_State *L, sinewi_live *live, const char *name, sinewi_cframe cframe)
{
    sinewi_put(L, live, name, SINEWI_TYPE_CFRAME, &cframe, sizeof cframe);
}

void sinewi_put_instance(lua_State *L, sinewi_live *live, const char *name, const sinewi_live *target)
{
    const sinewi_instance *instance = target ? target->instance : NULL;
    if (target != NULL && target->piece != NULL) {
        target->piece->look.is_loose = false;
    }
    sinewi_put(L, live, name, SINEWI_TYPE_REFERENCE, &instance, sizeof instance);
}

static bool is_in_bytes(const sinewi_instance *instance, const char *name)
{
    return sinewi_kind_member(instance->class->kind, name)->type == SINEWI_TYPE_COLOR3_UINT8;
}

void sinewi_put_color(lua_State *L, sinewi_live *live, const char *name, sinew_vec3 color)
{
    if (!is_in_bytes(live->instance, name)) {
        sinewi_put(L, live, name, SINEWI_TYPE_COLOR3, &color, sizeof color);
        return;
    }
    const uint8_t bytes[] = {sinewi_color_byte(color.x), sinewi_color_byte(color.y), sinewi_color_byte(color.z)};
    sinewi_put(L, live, name, SINEWI_TYPE_COLOR3_UINT8, bytes, sizeof bytes);
}

sinew_vec3 sinewi_get_color(const sinewi_instance *instance, const char *name)
{
    const sinew_vec3 color = sinewi_get_vector(instance, name);
    return is_in_bytes(instance, name) ? (sinew_vec3){color.x / 255, color.y / 255, color.z / 255} : color;
}
