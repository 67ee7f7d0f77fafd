/* frozen.c: read-only tables.
 *
 * A frozen table's entries move to a second table, so that every write reaches __newindex. Those whose names start
 * with two underscores are left behind as well, because Lua reads a metatable's fields raw. */
#include "script/vm/machine.h"

#include <string.h>

/* Their addresses are keys in a frozen table's metatable. */
static const char contents_key = 0, metatable_key = 0;

static bool push_hidden(lua_State *L, int table, const void *key)
{
    if (!lua_getmetatable(L, table)) {
        return false;
    }
    if (lua_rawgetp(L, -1, key) != LUA_TTABLE) {
        lua_pop(L, 2);
        return false;
    }
    lua_remove(L, -2);
    return true;
}

bool sinewi_push_frozen_contents(lua_State *L, int table)
{
    return push_hidden(L, table, &contents_key);
}

bool sinewi_push_metatable(lua_State *L, int index)
{
    if (!sinewi_push_frozen_contents(L, index)) {
        return lua_getmetatable(L, index);
    }
    lua_pop(L, 1);
    return push_hidden(L, index, &metatable_key);
}

static int refuse_write(lua_State *L)
{
    sinewi_vm_raise(L, "attempt to modify a readonly table");
}

void sinewi_check_readable(lua_State *L, int argument)
{
    if (!lua_istable(L, argument)) {
        sinewi_vm_raise_type(L, argument, "table");
    }
    if (sinewi_push_frozen_contents(L, argument)) {
        lua_replace(L, argument);
    }
}

void sinewi_check_writable(lua_State *L, int argument)
{
    if (!lua_istable(L, argument)) {
        sinewi_vm_raise_type(L, argument, "table");
    }
    if (sinewi_push_frozen_contents(L, argument)) {
        refuse_write(L);
    }
}

int32_t sinewi_vm_length(lua_State *L, int table)
{
    const bool is_frozen = sinewi_push_frozen_contents(L, table);
    const lua_Unsigned length = lua_rawlen(L, is_frozen ? -1 : table);
    lua_pop(L, is_frozen);
    return (int32_t)SINEWI_MIN(length, INT32_MAX);
}

int sinewi_vm_item(lua_State *L, int table, int32_t place)
{
    if (!sinewi_push_frozen_contents(L, table)) {
        return lua_rawgeti(L, table, place);
    }
    const int type = lua_rawgeti(L, -1, place);
    lua_remove(L, -2);
    return type;
}

static int frozen_length(lua_State *L)
{
    lua_pushnumber(L, sinewi_vm_length(L, 1));
    return 1;
}

/* Its upvalues are the contents, and the metatable that the table had. */
static int inherit(lua_State *L)
{
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) {
        return 1;
    }
    lua_pushliteral(L, "__index");
    const int type = lua_rawget(L, lua_upvalueindex(2));
    if (type == LUA_TFUNCTION) {
        lua_pushvalue(L, 1);
        lua_pushvalue(L, 2);
        lua_call(L, 2, 1);
    } else if (type != LUA_TNIL) {
        lua_pushvalue(L, 2);
        lua_gettable(L, -2);
    }
    return 1;
}

/* With the same upvalues. A key that it lacks is the business of the __newindex that it had. */
static int pass_on_write(lua_State *L)
{
    lua_pushvalue(L, 2);
    const bool is_own = lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL;
    lua_pushliteral(L, "__newindex");
    if (lua_rawget(L, lua_upvalueindex(2)) == LUA_TNIL || is_own) {
        refuse_write(L);
    }
    lua_insert(L, 1);
    lua_settop(L, 4);
    if (lua_isfunction(L, 1)) {
        lua_call(L, 3, 0);
    } else {
        lua_settable(L, 1);
    }
    return 0;
}

static bool names_metamethod(lua_State *L, int key)
{
    return lua_type(L, key) == LUA_TSTRING && strncmp(lua_tostring(L, key), "__", 2) == 0;
}

static void copy_entries(lua_State *L, int from, int to, bool only_metamethods)
{
    for (lua_pushnil(L); lua_next(L, from); lua_pop(L, 1)) {
        if (!only_metamethods || (names_metamethod(L, -2) && strcmp(lua_tostring(L, -2), "__gc") != 0)) {
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -2);
            lua_rawset(L, to);
        }
    }
}

void sinewi_freeze(lua_State *L, int table)
{
    const int contents = lua_gettop(L) + 1, shell = contents + 1, former = contents + 2;
    table = lua_absindex(L, table);
    lua_createtable(L, sinewi_vm_length(L, table), 0);
    copy_entries(L, table, contents, false);
    lua_createtable(L, 0, 5);
    lua_pushcfunction(L, frozen_length);
    lua_setfield(L, shell, "__len");
    if (lua_getmetatable(L, table)) {
        copy_entries(L, former, shell, true);
        lua_pushvalue(L, former);
        lua_rawsetp(L, shell, &metatable_key);
        lua_pushvalue(L, shell);
        lua_pushvalue(L, contents);
        lua_pushvalue(L, former);
        luaL_setfuncs(L, (const luaL_Reg[]){{"__index", inherit}, {"__newindex", pass_on_write}, {NULL, NULL}}, 2);
    } else {
        lua_pushvalue(L, contents);
        lua_setfield(L, shell, "__index");
        lua_pushcfunction(L, refuse_write);
        lua_setfield(L, shell, "__newindex");
    }
    lua_pushvalue(L, contents);
    lua_rawsetp(L, shell, &contents_key);

    /* Nothing below can fail, so the table is never left half frozen. */
    lua_settop(L, shell);
    lua_setmetatable(L, table);
    for (lua_pushnil(L); lua_next(L, contents); lua_pop(L, 1)) {
        if (!names_metamethod(L, -2)) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, table);
        }
    }
    lua_pop(L, 1);
}

void sinewi_set_metatable(lua_State *L, int table)
{
    const int metatable = lua_gettop(L);
    table = lua_absindex(L, table);
    lua_pushliteral(L, "__gc");
    lua_pushvalue(L, -1);
    const bool has_finaliser = lua_istable(L, metatable) && lua_rawget(L, metatable) != LUA_TNIL;
    if (has_finaliser) {
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, metatable);
    }
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, table);
    if (has_finaliser) {
        lua_rawset(L, metatable);
    }
    lua_settop(L, metatable - 1);
}
