/* modules.c: require. A module is a file or a ModuleScript; it runs once, and may wait while it does. */
#include "formats/files.h"
#include "script/host/run.h"
#include "script/roblox/world/neighbours.h"

#include <string.h>

/* By a file's real path, or an instance: the thread that is loading the module, or a list of the value that it gave. */
static const char modules = 0;

static int require(lua_State *L);

/* The __index of a file's globals. Its `script` is made only when it is read, since that takes a world. */
static int find_script(lua_State *L)
{
    if (lua_type(L, 2) != LUA_TSTRING || strcmp(lua_tostring(L, 2), "script") != 0) {
        lua_gettable(L, lua_upvalueindex(1));
        return 1;
    }
    const char *path = lua_tostring(L, lua_upvalueindex(2));
    sinewi_push_script_of_file(L, sinewi_push_real_path(L, path), strcmp(path, sinewi_run_of(L)->path) == 0);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -2);
    lua_rawset(L, 1);
    return 1;
}

/* Replaces the text on top with its function. `path` is the file that its own requires start from. */
static sinew_result compile(lua_State *L, const char *name, const char *path, sinew_error *error)
{
    size_t size = 0;
    const int text = lua_gettop(L);
    const char *source = lua_tolstring(L, text, &size);
    sinewi_guess_game_owner(L, source);
    if (!sinewi_vm_load(L, name, source, size)) {
        sinewi_error_set(error, SINEW_ERROR_DATA, "%s", lua_tostring(L, -1));
        lua_pop(L, 2);
        return SINEW_ERROR_DATA;
    }
    sinewi_vm_push_globals(L, -1);
    lua_pushstring(L, path);
    lua_pushcclosure(L, require, 1);
    lua_setfield(L, -2, "require");
    if (strstr(source, "script") != NULL && lua_getmetatable(L, -1)) {
        lua_getfield(L, -1, "__index");
        lua_pushstring(L, path);
        lua_pushcclosure(L, find_script, 2);
        lua_setfield(L, -2, "__index");
    }
    lua_settop(L, text + 1);
    lua_remove(L, text);
    return SINEW_OK;
}

sinew_result sinewi_push_script_file(lua_State *L, const char *path, sinew_error *error)
{
    SINEWI_TRY(sinewi_push_source(L, path, error));
    return compile(L, path, path, error);
}

/* Pushes the function of the ModuleScript at 1, which stands for no file. */
static sinew_result push_script_instance(lua_State *L, const sinewi_instance *module, sinew_error *error)
{
    size_t size = 0;
    const char *source = sinewi_get_text(module, "Source", &size);
    lua_pushlstring(L, source, size);
    SINEWI_TRY(compile(L, sinewi_name_of(module), sinewi_run_of(L)->path, error));
    sinewi_vm_push_globals(L, -1);
    lua_pushvalue(L, 1);
    lua_setfield(L, -2, "script");
    lua_pop(L, 1);
    return SINEW_OK;
}

/* Pushes the path of the file that `from` means by that name. */
static const char *find_by_name(lua_State *L, const char *from, const char *name)
{
    const bool is_own = strncmp(name, "@self/", 6) == 0;
    if (name[0] == '@' && !is_own) {
        sinewi_vm_raise(
            L, "cannot require \"%.200s\": the only aliases are @self and @sinew; give a path such as \"./name\"",
            name);
    }
    const size_t folder_length = sinewi_folder_length(from);
    const bool is_folder_module = sinewi_is_init_file(from);
    const char *relative = is_own ? name + 6 : strncmp(name, "./", 2) == 0 ? name + 2 : name;
    const char *folder = lua_pushlstring(L, from, sinewi_is_absolute_path(name) ? 0 : folder_length);
    const char *found = NULL;
    /* An init file stands for its folder, so Luau looks beside that. Older code means beside the file. */
    if (is_folder_module && !is_own) {
        found = sinewi_host_find_module(L, lua_pushfstring(L, "%s../%s", folder, relative));
    }
    found = found ? found : sinewi_host_find_module(L, lua_pushfstring(L, "%s%s", folder, relative));
    if (found == NULL) {
        sinewi_vm_raise(L, "cannot require \"%.200s\": there is no %.300s.luau or .lua, nor a folder with an init.luau",
                        name, lua_tostring(L, -1));
    }
    return found;
}

/* From here on, the stack has what was asked for, its file or nil, its key, and the table of modules. */
enum { PATH = 2, KEY, MODULES };

static void set_module(lua_State *L)
{
    lua_pushvalue(L, KEY);
    lua_insert(L, -2);
    lua_rawset(L, MODULES);
}

static int finish_module(lua_State *L, int status, lua_KContext unused)
{
    (void)unused;
    const bool failed = status != LUA_OK && status != LUA_YIELD;
    const int count = lua_gettop(L) - MODULES;
    if (failed || count != 1) {
        lua_pushnil(L);
        set_module(L);
    }
    if (failed) {
        return lua_error(L);
    }
    if (count != 1) {
        sinewi_vm_raise(L, "the module %.300s must return exactly one value", sinewi_vm_tostring(L, 1, NULL));
    }
    lua_createtable(L, 1, 0);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, 1);
    set_module(L);
    return 1;
}

static int try_again(lua_State *L, int status, lua_KContext unused)
{
    (void)status, (void)unused;
    return require(L);
}

static int require(lua_State *L)
{
    lua_settop(L, 1);
    const char *name = lua_type(L, 1) == LUA_TSTRING ? lua_tostring(L, 1) : NULL;
    const sinewi_instance *module = sinewi_roblox_test_instance(L, 1);
    if (name != NULL && strcmp(name + (name[0] == '@'), "sinew") == 0) {
        lua_getglobal(L, "sinew");
        return 1;
    }
    if (name == NULL && !sinewi_is_a(module, SINEWI_MODULE_SCRIPT)) {
        sinewi_vm_raise(L, "require takes a path or a ModuleScript, not a %s",
                        module ? module->class->name : sinewi_vm_typeof(L, 1));
    }
    const char *path =
        name ? find_by_name(L, lua_tostring(L, lua_upvalueindex(1)), name) : sinewi_push_file_of_module(L, module);
    lua_insert(L, PATH);
    lua_settop(L, PATH);
    if (path != NULL) {
        sinewi_push_real_path(L, path);
    } else {
        lua_pushvalue(L, 1);
    }
    sinewi_host_push_table(L, &modules);
    lua_pushvalue(L, KEY);
    if (lua_rawget(L, MODULES) == LUA_TTABLE) {
        lua_rawgeti(L, -1, 1);
        return 1;
    }
    lua_State *loader = lua_tothread(L, -1);
    if (loader == L) {
        sinewi_vm_raise(L, "the module %.300s requires itself, through this one", sinewi_vm_tostring(L, 1, NULL));
    }
    if (loader != NULL && (sinewi_vm_is_suspended(loader) || sinewi_vm_is_running(loader))) {
        sinewi_resume_next_frame(L);
        return lua_yieldk(L, 0, 0, try_again);
    }
    lua_settop(L, MODULES);
    sinew_error error;
    sinewi_vm_check(L, path ? sinewi_push_script_file(L, path, &error) : push_script_instance(L, module, &error),
                    &error);
    lua_pushthread(L);
    set_module(L);
    return finish_module(L, lua_pcallk(L, 0, LUA_MULTRET, 0, 0, finish_module), 0);
}
