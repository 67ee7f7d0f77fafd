#include "script/roblox/world/neighbours.h"

#include "formats/files.h"
#include "script/roblox/world/game.h"

#include <string.h>

enum { DEEPEST_LISTED = 8 };

/* Tables. A stem is a real path with no ending: a module's file and a folder of that name are one instance. */
static const char stems_of_instances = 0, instances_of_stems = 0, absent_stems = 0;

/* Pushes the entry for the key on top, in its place. */
static int look_up(lua_State *L, const void *table)
{
    sinewi_host_push_table(L, table);
    lua_insert(L, -2);
    const int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

/* Pops a key and its value. */
static void enter(lua_State *L, const void *table)
{
    sinewi_host_push_table(L, table);
    lua_insert(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static void stand_for(lua_State *L, const sinewi_instance *instance, const char *stem)
{
    lua_pushlightuserdata(L, (void *)instance);
    lua_pushstring(L, stem);
    enter(L, &stems_of_instances);
}

/* Pushes it, or nil. */
static const char *push_stem(lua_State *L, const sinewi_instance *instance)
{
    const sinewi_kind kind = instance->class->kind;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (kind == SINEWI_REPLICATED_STORAGE || kind == SINEWI_SERVER_STORAGE || kind == SINEWI_SERVER_SCRIPT_SERVICE) {
        return lua_pushstring(L, sinewi_host_folder(L));
    }
    lua_pushlightuserdata(L, (void *)instance);
    look_up(L, &stems_of_instances);
    return lua_tostring(L, -1);
}

/* With the folders above it. NULL for the root of the disk. */
static sinewi_live *instance_of_stem(lua_State *L, const char *stem, sinewi_kind kind)
{
    sinewi_game *game = sinewi_game_of(L);
    const size_t folder_length = sinewi_folder_length(stem);
    if (strcmp(stem, sinewi_host_folder(L)) == 0 && kind == SINEWI_FOLDER) {
        return sinewi_service(L, game, SINEWI_REPLICATED_STORAGE);
    }
    const int top = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_pushstring(L, stem);
    look_up(L, &instances_of_stems);
    sinewi_live *live = lua_touserdata(L, -1);
    if (live == NULL && folder_length > 0 && stem[folder_length] != '\0') {
        const char *above = lua_pushlstring(L, stem, folder_length - 1);
        const bool is_in_module = strcmp(above, sinewi_host_folder(L)) != 0 && sinewi_host_may_use(L, above) &&
                                  sinewi_host_find_module(L, lua_pushfstring(L, "%s/init", above)) != NULL;
        sinewi_live *parent = instance_of_stem(L, above, is_in_module ? SINEWI_MODULE_SCRIPT : SINEWI_FOLDER);
        live = parent ? sinewi_create_in(L, parent, kind, stem + folder_length)
                      : sinewi_create(L, game, kind, stem + folder_length);
        stand_for(L, live->instance, stem);
        lua_pushstring(L, stem);
        lua_pushlightuserdata(L, live);
        enter(L, &instances_of_stems);
    }
    lua_settop(L, top);
    return live;
}

static sinewi_instance *find_neighbour(lua_State *L, const char *folder, const char *name)
{
    if (name[0] == '\0' || name[0] == '.' || sinewi_folder_length(name) > 0 || strcmp(name, "init") == 0) {
        return NULL;
    }
    const char *stem = lua_pushfstring(L, "%s/%s", folder, name);
    lua_pushvalue(L, -1);
    if (look_up(L, &absent_stems) != LUA_TNIL) {
        return NULL;
    }
    const bool is_module = sinewi_host_find_module(L, stem) != NULL;
    if (is_module || sinewi_host_has_folder(L, stem)) {
        return instance_of_stem(L, stem, is_module ? SINEWI_MODULE_SCRIPT : SINEWI_FOLDER)->instance;
    }
    lua_pushstring(L, stem);
    lua_pushboolean(L, true);
    enter(L, &absent_stems);
    return NULL;
}

sinewi_instance *sinewi_child_or_neighbour(lua_State *L, const sinewi_instance *parent, const char *name)
{
    sinewi_instance *child = sinewi_instance_child(parent, SINEWI_INSTANCE, name);
    const int top = lua_gettop(L);
    const char *folder = child ? NULL : push_stem(L, parent);
    if (folder != NULL) {
        child = find_neighbour(L, folder, name);
        /* One that the script has destroyed, or taken out, stays gone. */
        child = child != NULL && child->parent != NULL ? child : NULL;
    }
    lua_settop(L, top);
    return child;
}

static void fill(lua_State *L, const sinewi_instance *parent, int depth)
{
    const int top = lua_gettop(L);
    const bool may_list =
        depth > 0 && (sinewi_is_a(parent, SINEWI_FOLDER) || sinewi_is_a(parent, SINEWI_MODULE_SCRIPT));
    const char *folder = may_list ? push_stem(L, parent) : NULL;
    if (folder == NULL) {
        lua_settop(L, top);
        return;
    }
    sinewi_host_push_module_names(L, folder);
    for (lua_pushnil(L); sinewi_vm_next(L, top + 2); lua_settop(L, top + 3)) {
        const sinewi_instance *child = find_neighbour(L, folder, lua_tostring(L, top + 3));
        if (child != NULL) {
            fill(L, child, depth - 1);
        }
    }
    lua_settop(L, top);
}

void sinewi_fill_folder(lua_State *L, const sinewi_instance *parent, bool with_descendants)
{
    fill(L, parent, with_descendants ? DEEPEST_LISTED : 1);
}

void sinewi_push_script_of_file(lua_State *L, const char *path, bool is_main)
{
    const size_t folder_length = sinewi_folder_length(path);
    const char *dot = strrchr(path + folder_length, '.');
    const bool is_init = !is_main && folder_length > 0 && sinewi_is_init_file(path);
    const char *stem = lua_pushlstring(L, path,
                                       is_init ? folder_length - 1
                                       : dot   ? (size_t)(dot - path)
                                               : strlen(path));
    if (is_main) {
        sinewi_roblox_push_script(L, stem + folder_length);
        const sinewi_instance *script = sinewi_roblox_test_instance(L, -1);
        stand_for(L, script, sinewi_host_folder(L));
        stand_for(L, script->parent, sinewi_host_folder(L));
    } else {
        sinewi_push_live(L, instance_of_stem(L, stem, SINEWI_MODULE_SCRIPT));
    }
    lua_remove(L, -2);
}

const char *sinewi_push_file_of_module(lua_State *L, const sinewi_instance *module)
{
    const char *stem = push_stem(L, module), *file = stem ? sinewi_host_find_module(L, stem) : NULL;
    if (file == NULL) {
        lua_pushnil(L);
    }
    lua_remove(L, -2);
    return file;
}
