/* hierarchy.c: moving, renaming and destroying instances, and the signals and waits that follow from it. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/linkage.h"

#include <string.h>

/* After this long, a WaitForChild with no timeout is warned of. */
#define PATIENCE_SECONDS 5

bool sinewi_in_workspace(const sinewi_live *live)
{
    return live != NULL && live->game->workspace &&
           sinewi_instance_within(live->instance, live->game->workspace->instance);
}

int sinewi_push_descendants(lua_State *L, sinewi_live *top, bool with_top)
{
    lua_newtable(L);
    const sinewi_instance *at = with_top ? top->instance : top->instance->first_child;
    for (int count = 0; at != NULL; at = sinewi_instance_walk(top->instance, at, NULL)) {
        sinewi_push_live(L, sinewi_relative(L, top, at));
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

sinewi_live *sinewi_listed(lua_State *L, int list, int32_t place)
{
    sinewi_vm_item(L, list, place);
    sinewi_live *live = sinewi_test_live(L, -1);
    lua_pop(L, 1);
    return live;
}

const char *sinewi_push_full_name(lua_State *L, const sinewi_instance *instance)
{
    lua_pushstring(L, sinewi_name_of(instance));
    for (const sinewi_instance *at = instance->parent; at != NULL && !sinewi_is_a(at, SINEWI_DATA_MODEL);
         at = at->parent) {
        lua_pushfstring(L, "%s.", sinewi_name_of(at));
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

/* ---- WaitForChild ---- */

int sinewi_wait_for_child(lua_State *L, sinewi_live *parent, const char *name, double timeout)
{
    sinewi_game *game = parent->game;
    sinewi_child_wait wait = {parent, sinewi_game_intern(L, game, name), .has_timeout = timeout >= 0};
    sinewi_vm_push_where(L);
    wait.where = sinewi_game_intern(L, game, lua_tostring(L, -1));
    wait.deadline = sinewi_host_time(L) + (wait.has_timeout ? timeout : PATIENCE_SECONDS);
    sinewi_host_push_waiter(L);
    wait.thread = sinewi_vm_ref(L, -1);
    sinewi_need_memory(L, SINEWI_PUSH(game->context, game->child_waits, wait));
    return lua_yield(L, 0);
}

static void end_wait(lua_State *L, sinewi_game *game, int32_t index, sinewi_live *child)
{
    const sinewi_ref thread = game->child_waits.items[index].thread;
    SINEWI_REMOVE(game->child_waits, index);
    sinewi_vm_push_ref(L, thread);
    sinewi_vm_unref(L, thread);
    /* It may have been cancelled. */
    if (sinewi_vm_is_suspended(lua_tothread(L, -1))) {
        sinewi_host_defer(L, sinewi_push_live(L, child));
    } else {
        lua_pop(L, 1);
    }
}

static void end_waits_for(lua_State *L, sinewi_live *child)
{
    sinewi_game *game = child->game;
    for (int32_t i = 0; i < game->child_waits.count; i++) {
        const sinewi_child_wait *wait = &game->child_waits.items[i];
        if (wait->parent->instance == child->instance->parent &&
            strcmp(wait->name, sinewi_name_of(child->instance)) == 0) {
            end_wait(L, game, i--, child);
        }
    }
}

void sinewi_expire_child_waits(lua_State *L, sinewi_game *game)
{
    for (int32_t i = 0; i < game->child_waits.count; i++) {
        sinewi_child_wait *wait = &game->child_waits.items[i];
        if (sinewi_host_time(L) >= wait->deadline && wait->has_timeout) {
            end_wait(L, game, i--, NULL);
        } else if (sinewi_host_time(L) >= wait->deadline) {
            wait->deadline = INFINITY;
            sinewi_host_warn(L, "%sInfinite yield possible on '%s:WaitForChild(\"%s\")'", wait->where,
                             sinewi_push_full_name(L, wait->parent->instance), wait->name);
            lua_pop(L, 1);
        }
    }
}

bool sinewi_child_wait_can_expire(const sinewi_game *game)
{
    for (int32_t i = 0; i < game->child_waits.count; i++) {
        if (isfinite(game->child_waits.items[i].deadline)) {
            return true;
        }
    }
    return false;
}

/* ---- Moving ---- */

/* Tells `above` and its ancestors of each instance in the list, except those that also hold `other`. */
static void tell_ancestors(lua_State *L, int list, sinewi_live *above, const sinewi_live *other, const char *event)
{
    for (; above != NULL; above = sinewi_relative(L, above, above->instance->parent)) {
        if (other != NULL && sinewi_instance_within(other->instance, above->instance)) {
            return;
        }
        const bool is_root = above->instance == above->game->tree.root;
        sinewi_live *live;
        for (int32_t i = 1; (above->slots != NULL || is_root) && (live = sinewi_listed(L, list, i)) != NULL; i++) {
            sinewi_fire(L, above, event, sinewi_push_live(L, live));
            if (is_root) {
                sinewi_tell_tags(L, live, strstr(event, "Added") ? SINEWI_OF_TAG_ADDED : SINEWI_OF_TAG_REMOVED);
            }
        }
    }
}

static void refuse_move(lua_State *L, const sinewi_live *live, const sinewi_live *parent)
{
    const char *name = sinewi_name_of(live->instance);
    if (live->is_locked) {
        sinewi_vm_raise(L, "The Parent property of %s is locked%s", name,
                        live->is_destroyed ? ", because it was destroyed" : "");
    }
    if (parent != NULL && sinewi_instance_within(parent->instance, live->instance)) {
        sinewi_vm_raise(L, "Attempt to set parent of %s to %s would result in circular reference", name,
                        sinewi_name_of(parent->instance));
    }
}

static void move(lua_State *L, sinewi_live *live, sinewi_live *parent)
{
    sinewi_game *game = live->game;
    const int top = lua_gettop(L), list = top + 1;
    const bool is_heard = game->hears_hierarchy;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (is_heard) {
        sinewi_push_descendants(L, live, true);
        tell_ancestors(L, list, sinewi_relative(L, live, live->instance->parent), parent, "DescendantRemoving");
    }
    /* A handler may have moved or destroyed either of them. */
    sinewi_live *old = sinewi_relative(L, live, live->instance->parent);
    if (old == parent || (live->is_destroyed && parent) ||
        !sinewi_instance_move(live->instance, parent ? parent->instance : NULL)) {
        lua_settop(L, top);
        return;
    }
    if (sinewi_in_workspace(old)) {
        game->rearranged = true;
    } else if (sinewi_in_workspace(parent)) {
        sinewi_survey_arrival(L, live);
    }
    if (sinewi_is_a(live->instance, SINEWI_DATA_MODEL_MESH)) {
        sinewi_restyle(old);
        sinewi_restyle(parent);
    }
    if (parent != NULL && parent->piece != NULL && sinewi_is_a(live->instance, SINEWI_ATTACHMENT)) {
        parent->piece->look.is_loose = false;
    }
    end_waits_for(L, live);
    sinewi_wear(L, live, old);
    sinewi_fire(L, old, "ChildRemoved", sinewi_push_live(L, live));
    sinewi_fire(L, parent, "ChildAdded", sinewi_push_live(L, live));
    if (is_heard) {
        tell_ancestors(L, list, parent, old, "DescendantAdded");
        sinewi_live *moved;
        for (int32_t i = 1; (moved = sinewi_listed(L, list, i)) != NULL; i++) {
            sinewi_push_live(L, live);
            sinewi_push_live(L, parent);
            sinewi_fire(L, moved, "AncestryChanged", 2);
        }
    }
    sinewi_tell_changed(L, live, "Parent");
    lua_settop(L, top);
}

void sinewi_set_parent(lua_State *L, sinewi_live *live, sinewi_live *parent)
{
    if (live->instance->parent != (parent ? parent->instance : NULL)) {
        refuse_move(L, live, parent);
        move(L, live, parent);
    }
}

void sinewi_rename(lua_State *L, sinewi_live *live, const char *name, size_t size)
{
    sinewi_put(L, live, "Name", SINEWI_TYPE_STRING, name, size);
    live->game->rearranged = live->game->rearranged || (live->piece != NULL && sinewi_in_workspace(live));
    end_waits_for(L, live);
}

void sinewi_destroy(lua_State *L, sinewi_live *live)
{
    if (live->is_destroyed) {
        return;
    }
    refuse_move(L, live, NULL);
    sinewi_push_descendants(L, live, true);
    const int list = lua_gettop(L);
    sinewi_live *each;
    for (int32_t i = 1; (each = sinewi_listed(L, list, i)) != NULL; i++) {
        if (!each->is_destroyed) {
            each->is_destroyed = each->is_locked = true;
            sinewi_fire(L, each, "Destroying", 0);
            if (each->instance->parent != NULL) {
                move(L, each, NULL);
            }
            if (each->state != NULL && each->state_type->destroyed != NULL) {
                each->state_type->destroyed(L, each);
            }
        }
    }
    for (int32_t i = 1; (each = sinewi_listed(L, list, i)) != NULL; i++) {
        sinewi_disconnect_all(L, each);
    }
    lua_pop(L, 1);
}
