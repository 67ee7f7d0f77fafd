/* adapter.c: lets Lua's library take and give Luau's one kind of number. */
#include "script/vm/library/library.h"

static void convert_arguments(lua_State *L, const char *kinds)
{
    const int count = lua_gettop(L);
    int argument = 1;
    for (; argument <= count && *kinds != '\0'; argument++) {
        if (*kinds == 's' && lua_type(L, argument) == LUA_TNUMBER) {
            sinewi_vm_check_string(L, argument, NULL);
        } else if (*kinds == 'i' && lua_isnumber(L, argument)) {
            lua_pushinteger(L, sinewi_truncate(lua_tonumber(L, argument)));
            lua_replace(L, argument);
        }
        kinds += kinds[1] != '+';
    }
    lua_settop(L, argument - 1);
}

/* Lua's function is called within this call, so that its errors name the script's line. */
static int call_adapted(lua_State *L)
{
    const sinewi_adapter *adapter = lua_touserdata(L, lua_upvalueindex(1));
    const lua_CFunction stock = lua_tocfunction(L, lua_upvalueindex(2));
    convert_arguments(L, adapter->arguments);
    const int count = adapter->call ? adapter->call(L, stock) : stock(L);
    luaL_checkstack(L, 1, NULL);
    for (int i = -count; i < 0; i++) {
        if (lua_isinteger(L, i)) {
            lua_pushnumber(L, lua_tonumber(L, i));
            lua_replace(L, i - 1);
        }
    }
    return count;
}

void sinewi_push_adapted(lua_State *L, lua_CFunction open, const sinewi_adapter *adapters)
{
    lua_pushcfunction(L, open);
    lua_call(L, 0, 1);
    lua_newtable(L);
    for (const sinewi_adapter *adapter = adapters; adapter->name != NULL; adapter++) {
        lua_getfield(L, -2, adapter->name);
        if (adapter->arguments != NULL) {
            lua_pushlightuserdata(L, (void *)adapter);
            lua_insert(L, -2);
            lua_pushcclosure(L, call_adapted, 2);
        }
        lua_setfield(L, -2, adapter->name);
    }
    lua_remove(L, -2);
}

uint32_t sinewi_check_bits(lua_State *L, int argument)
{
    return (uint32_t)sinewi_truncate(luaL_checknumber(L, argument));
}
