/* debug.c: the debug library, and getfenv, setfenv and loadstring: what looks at calls in progress. */
#include "script/vm/library/library.h"

#include <string.h>

/* The thread that may come first, which is then taken out of the arguments and kept above them. */
static lua_State *take_thread(lua_State *L, int argument_count)
{
    lua_settop(L, argument_count + 1);
    if (!lua_isthread(L, 1)) {
        return L;
    }
    lua_rotate(L, 1, -1);
    return lua_tothread(L, -1);
}

static int debug_traceback(lua_State *L)
{
    lua_State *thread = take_thread(L, 2);
    const int32_t level = sinewi_vm_optional_int(L, 2, thread == L);
    luaL_argcheck(L, level >= 0 && level < INT32_MAX / 2, 2, "level out of range");
    if (!lua_isnil(L, 1) && !lua_isstring(L, 1)) {
        lua_settop(L, 1);
        return 1;
    }
    if (lua_isnil(L, 1)) {
        lua_pushliteral(L, "");
    } else {
        sinewi_vm_tostring(L, 1, NULL);
        lua_pushliteral(L, "\n");
        lua_concat(L, 2);
    }
    sinewi_vm_push_traceback(L, thread, level);
    lua_concat(L, 2);
    return 1;
}

/* Pushes the function that is the first argument, or is running at that level. False when there is no such level. */
static bool push_function(lua_State *L, lua_State *thread, lua_Debug *call)
{
    if (lua_isfunction(L, 1)) {
        lua_pushvalue(L, 1);
        return lua_getinfo(L, ">Slnuf", call);
    }
    const int32_t level = sinewi_vm_optional_int(L, 1, 1);
    luaL_argcheck(L, level >= 0, 1, "level can't be negative");
    if (!lua_getstack(thread, level, call) || !lua_checkstack(thread, 1)) {
        return false;
    }
    lua_getinfo(thread, "Slnuf", call);
    lua_xmove(thread, L, 1);
    return true;
}

static int debug_info(lua_State *L)
{
    lua_State *thread = take_thread(L, 2);
    const char *options = luaL_checkstring(L, 2);
    lua_Debug call;
    if (!push_function(L, thread, &call)) {
        return 0;
    }
    const int function = lua_gettop(L);
    for (const char *option = options; *option != '\0'; option++) {
        luaL_argcheck(L, strchr(option + 1, *option) == NULL, 2, "duplicate option");
        switch (*option) {
        case 's': lua_pushstring(L, call.source + 1); break;
        case 'l': lua_pushnumber(L, call.currentline > 0 ? call.currentline : call.linedefined); break;
        case 'n': lua_pushstring(L, call.name ? call.name : ""); break;
        case 'f': lua_pushvalue(L, function); break;
        case 'a':
            lua_pushnumber(L, call.nparams);
            lua_pushboolean(L, call.isvararg);
            break;
        default: return luaL_argerror(L, 2, "invalid option");
        }
    }
    return lua_gettop(L) - function;
}

/* Pushes the function, and gives the upvalue that holds its globals; 0 when it uses none. */
static int find_globals(lua_State *L)
{
    lua_Debug call;
    luaL_argcheck(L, push_function(L, L, &call), 1, "invalid level");
    const char *name = NULL;
    for (int i = 1; (name = lua_getupvalue(L, -1, i)) != NULL; i++) {
        lua_pop(L, 1);
        if (strcmp(name, "_ENV") == 0) {
            return i;
        }
    }
    return 0;
}

static int base_getfenv(lua_State *L)
{
    lua_settop(L, 1);
    int upvalue = find_globals(L);
    if (upvalue == 0) {
        lua_pushnumber(L, 1);
        lua_replace(L, 1);
        upvalue = find_globals(L);
    }
    if (upvalue == 0) {
        lua_pushglobaltable(L);
    } else {
        lua_getupvalue(L, -1, upvalue);
    }
    return 1;
}

static int base_setfenv(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    const int upvalue = find_globals(L);
    if (lua_iscfunction(L, -1)) {
        sinewi_vm_raise(L, "'setfenv' cannot change environment of given object");
    }
    if (upvalue != 0) {
        /* Its neighbours share the upvalue that it has, so it gets that of a new, empty chunk. */
        if (luaL_loadstring(L, "") != LUA_OK) {
            return lua_error(L);
        }
        lua_pushvalue(L, 2);
        lua_setupvalue(L, -2, 1);
        lua_upvaluejoin(L, -2, upvalue, -1, 1);
        lua_pop(L, 1);
    }
    return 1;
}

/* The new function shares its caller's globals. */
static int base_loadstring(lua_State *L)
{
    size_t size = 0;
    const char *source = sinewi_vm_check_string(L, 1, &size), *name = luaL_optstring(L, 2, "[string]");
    if (!sinewi_vm_load(L, name + (name[0] == '=' || name[0] == '@'), source, size)) {
        lua_pushnil(L);
        lua_insert(L, -2);
        return 2;
    }
    const int function = lua_gettop(L);
    lua_pushnumber(L, 1);
    lua_replace(L, 1);
    const int upvalue = find_globals(L);
    if (upvalue != 0) {
        lua_getupvalue(L, -1, upvalue);
        lua_setupvalue(L, function, 1);
    }
    lua_settop(L, function);
    return 1;
}

/* For Roblox's profiler, which is not here. */
static int ignore(lua_State *L)
{
    (void)L;
    return 0;
}

void sinewi_open_debug(lua_State *L)
{
    static const luaL_Reg functions[] = {{"info", debug_info},
                                         {"traceback", debug_traceback},
                                         {"profilebegin", ignore},
                                         {"profileend", ignore},
                                         {"setmemorycategory", ignore},
                                         {"resetmemorycategory", ignore},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_setglobal(L, "debug");
    lua_register(L, "getfenv", base_getfenv);
    lua_register(L, "setfenv", base_setfenv);
    lua_register(L, "loadstring", base_loadstring);
}
