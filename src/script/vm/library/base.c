/* base.c: the global functions, and coroutine. Nothing here reaches a file, or loads bytecode. */
#include "script/vm/library/library.h"

#include <math.h>
#include <string.h>

static int base_assert(lua_State *L)
{
    luaL_checkany(L, 1);
    if (lua_toboolean(L, 1)) {
        return lua_gettop(L);
    }
    if (lua_isnoneornil(L, 2)) {
        sinewi_vm_raise(L, "assertion failed!");
    }
    sinewi_vm_check_string(L, 2, NULL);
    luaL_where(L, 1);
    lua_pushvalue(L, 2);
    lua_concat(L, 2);
    return lua_error(L);
}

static int base_error(lua_State *L)
{
    const int32_t level = sinewi_vm_optional_int(L, 2, 1);
    lua_settop(L, 1);
    if (lua_isstring(L, 1) && level > 0) {
        sinewi_vm_check_string(L, 1, NULL);
        luaL_where(L, level);
        lua_insert(L, 1);
        lua_concat(L, 2);
    }
    return lua_error(L);
}

static int base_type(lua_State *L)
{
    luaL_checkany(L, 1);
    const sinewi_vm_class *class = sinewi_vm_class_of(L, 1);
    lua_pushstring(L, class == &sinewi_buffer_class ? class->name
                      : sinewi_vm_test_vector(L, 1) ? "vector"
                                                    : luaL_typename(L, 1));
    return 1;
}

static int base_typeof(lua_State *L)
{
    luaL_checkany(L, 1);
    lua_pushstring(L, sinewi_vm_typeof(L, 1));
    return 1;
}

static int base_tostring(lua_State *L)
{
    luaL_checkany(L, 1);
    sinewi_vm_tostring(L, 1, NULL);
    return 1;
}

static bool is_word(const char *text, size_t size, const char *lower_case)
{
    size_t same = 0;
    while (same < size && (text[same] | 0x20) == lower_case[same]) {
        same++;
    }
    return same == size && lower_case[same] == '\0';
}

static int base_tonumber(lua_State *L, lua_CFunction stock)
{
    if (!lua_isnoneornil(L, 2) && lua_tointeger(L, 2) != 10) {
        sinewi_vm_check_string(L, 1, NULL);
        return stock(L);
    }
    luaL_checkany(L, 1);
    size_t size = 0;
    const char *text = lua_type(L, 1) == LUA_TSTRING ? lua_tolstring(L, 1, &size) : "";
    const bool is_negative = text[strspn(text, " \t\r\n")] == '-';
    if (lua_isnumber(L, 1)) {
        const double number = lua_tonumber(L, 1);
        return sinewi_return_number(L, is_negative && number == 0 ? -0.0 : number);
    }
    const size_t signs = text[0] == '-' || text[0] == '+';
    if (is_word(text + signs, size - signs, "inf") || is_word(text + signs, size - signs, "infinity")) {
        return sinewi_return_number(L, is_negative ? -INFINITY : INFINITY);
    }
    if (is_word(text + signs, size - signs, "nan")) {
        return sinewi_return_number(L, NAN);
    }
    lua_pushnil(L);
    return 1;
}

static int base_select(lua_State *L)
{
    const int count = lua_gettop(L) - 1;
    if (lua_type(L, 1) == LUA_TSTRING && *lua_tostring(L, 1) == '#') {
        return sinewi_return_number(L, count);
    }
    const int32_t place = sinewi_vm_check_int(L, 1);
    luaL_argcheck(L, place != 0 && place >= -count, 1, "index out of range");
    return place < 0 ? -place : SINEWI_MAX(count - (place - 1), 0);
}

static int base_pairs(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushcfunction(L, sinewi_next);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int next_place(lua_State *L)
{
    const int32_t last = sinewi_vm_check_int(L, 2);
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushnumber(L, last + 1.0);
    return last < INT32_MAX && sinewi_vm_item(L, 1, last + 1) != LUA_TNIL ? 2 : 0;
}

static int base_ipairs(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushcfunction(L, next_place);
    lua_pushvalue(L, 1);
    lua_pushnumber(L, 0);
    return 3;
}

static int base_rawget(lua_State *L)
{
    sinewi_check_readable(L, 1);
    luaL_checkany(L, 2);
    lua_settop(L, 2);
    lua_rawget(L, 1);
    return 1;
}

static int base_rawset(lua_State *L)
{
    sinewi_check_writable(L, 1);
    luaL_checkany(L, 3);
    lua_settop(L, 3);
    lua_rawset(L, 1);
    return 1;
}

static int base_rawlen(lua_State *L)
{
    if (lua_type(L, 1) != LUA_TSTRING) {
        sinewi_check_readable(L, 1);
    }
    return sinewi_return_number(L, (double)lua_rawlen(L, 1));
}

static int base_getmetatable(lua_State *L)
{
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL && !sinewi_push_metatable(L, 1)) {
        lua_pushnil(L);
    }
    return 1;
}

static int base_setmetatable(lua_State *L)
{
    sinewi_check_writable(L, 1);
    if (!lua_isnil(L, 2) && !lua_istable(L, 2)) {
        sinewi_vm_raise_type(L, 2, "nil or table");
    }
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL) {
        sinewi_vm_raise(L, "cannot change a protected metatable");
    }
    lua_settop(L, 2);
    sinewi_set_metatable(L, 1);
    return 1;
}

static int base_newproxy(lua_State *L)
{
    const bool with_metatable = lua_toboolean(L, 1);
    lua_newuserdatauv(L, 0, 0);
    if (with_metatable) {
        lua_newtable(L);
        lua_setmetatable(L, -2);
    }
    return 1;
}

static int base_gcinfo(lua_State *L)
{
    return sinewi_return_number(L, lua_gc(L, LUA_GCCOUNT));
}

static int base_collectgarbage(lua_State *L)
{
    if (luaL_checkoption(L, 1, "collect", (const char *const[]){"collect", "count", NULL}) == 1) {
        return base_gcinfo(L);
    }
    lua_gc(L, LUA_GCCOLLECT);
    return 0;
}

static int coroutine_running(lua_State *L, lua_CFunction stock)
{
    (void)stock;
    lua_pushthread(L);
    return 1;
}

void sinewi_open_base(lua_State *L)
{
    static const sinewi_adapter kept[] = {{"pcall", NULL, NULL},
                                          {"xpcall", NULL, NULL},
                                          {"rawequal", NULL, NULL},
                                          {"tonumber", ".i", base_tonumber},
                                          {NULL, NULL, NULL}};
    static const luaL_Reg own[] = {{"assert", base_assert},
                                   {"collectgarbage", base_collectgarbage},
                                   {"error", base_error},
                                   {"gcinfo", base_gcinfo},
                                   {"getmetatable", base_getmetatable},
                                   {"ipairs", base_ipairs},
                                   {"newproxy", base_newproxy},
                                   {"next", sinewi_next},
                                   {"pairs", base_pairs},
                                   {"rawget", base_rawget},
                                   {"rawlen", base_rawlen},
                                   {"rawset", base_rawset},
                                   {"select", base_select},
                                   {"setmetatable", base_setmetatable},
                                   {"tostring", base_tostring},
                                   {"type", base_type},
                                   {"typeof", base_typeof},
                                   {NULL, NULL}};
    static const sinewi_adapter coroutine[] = {{"close", NULL, NULL},
                                               {"create", NULL, NULL},
                                               {"isyieldable", NULL, NULL},
                                               {"resume", NULL, NULL},
                                               {"running", "", coroutine_running},
                                               {"status", NULL, NULL},
                                               {"wrap", NULL, NULL},
                                               {"yield", NULL, NULL},
                                               {NULL, NULL, NULL}};

    /* Lua fills its own table of globals, so ours takes that one's place. */
    sinewi_push_adapted(L, luaopen_base, kept);
    luaL_setfuncs(L, own, 0);
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
    lua_pushglobaltable(L);
    lua_setglobal(L, "_G");
    lua_pushliteral(L, "Luau");
    lua_setglobal(L, "_VERSION");
    sinewi_push_adapted(L, luaopen_coroutine, coroutine);
    lua_setglobal(L, "coroutine");
}
