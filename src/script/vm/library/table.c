/* table.c: the table library. Unlike Lua's it calls no metamethods, and its sort has no random pivot. */
#include "script/vm/library/library.h"

/* Luau's limit on a list. It also bounds the loops here, which no time limit interrupts. */
enum { LONGEST_LIST = 1 << 26 };

static lua_Integer length_of(lua_State *L)
{
    return (lua_Integer)lua_rawlen(L, 1);
}

static lua_Integer optional_place(lua_State *L, int argument, lua_Integer otherwise)
{
    return lua_isnoneornil(L, argument) ? otherwise : sinewi_vm_check_int(L, argument);
}

/* From the table at 1. The ranges may overlap. */
static void move_items(lua_State *L, lua_Integer first, lua_Integer count, int table, lua_Integer to)
{
    if (count > LONGEST_LIST) {
        sinewi_vm_raise(L, "too many elements to move");
    }
    for (lua_Integer i = 0; i < count; i++) {
        const lua_Integer offset = to > first && to < first + count ? count - 1 - i : i;
        lua_rawgeti(L, 1, first + offset);
        lua_rawseti(L, table, to + offset);
    }
}

static int table_insert(lua_State *L)
{
    sinewi_check_writable(L, 1);
    const int count = lua_gettop(L);
    if (count != 2 && count != 3) {
        sinewi_vm_raise(L, "wrong number of arguments to 'insert'");
    }
    const lua_Integer end = length_of(L) + 1, place = count == 3 ? sinewi_vm_check_int(L, 2) : end;
    if (place >= 1) {
        move_items(L, place, end - place, 1, place + 1);
    }
    lua_rawseti(L, 1, place);
    return 0;
}

static int table_remove(lua_State *L)
{
    sinewi_check_writable(L, 1);
    const lua_Integer length = length_of(L), place = optional_place(L, 2, length);
    if (place < 1 || place > length) {
        return 0;
    }
    lua_rawgeti(L, 1, place);
    move_items(L, place + 1, length - place, 1, place);
    lua_pushnil(L);
    lua_rawseti(L, 1, length);
    return 1;
}

static int table_move(lua_State *L)
{
    lua_settop(L, 5);
    if (lua_isnil(L, 5)) {
        lua_copy(L, 1, 5);
    }
    sinewi_check_readable(L, 1);
    const lua_Integer first = sinewi_vm_check_int(L, 2), last = sinewi_vm_check_int(L, 3),
                      to = sinewi_vm_check_int(L, 4);
    sinewi_check_writable(L, 5);
    move_items(L, first, last - first + 1, 5, to);
    return 1;
}

static int table_concat(lua_State *L)
{
    sinewi_check_readable(L, 1);
    size_t size = 0;
    const char *separator = lua_isnoneornil(L, 2) ? "" : sinewi_vm_check_string(L, 2, &size);
    const lua_Integer first = optional_place(L, 3, 1), last = optional_place(L, 4, length_of(L));
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Integer i = first; i <= last; i++) {
        lua_rawgeti(L, 1, i);
        if (!lua_isstring(L, -1)) {
            sinewi_vm_raise(L, "invalid value (%s) at index %lld in table for 'concat'", sinewi_vm_typeof(L, -1), i);
        }
        sinewi_vm_check_string(L, -1, NULL);
        luaL_addvalue(&text);
        luaL_addlstring(&text, separator, i < last ? size : 0);
    }
    luaL_pushresult(&text);
    return 1;
}

static int table_pack(lua_State *L)
{
    const int count = lua_gettop(L);
    lua_createtable(L, count, 1);
    lua_insert(L, 1);
    for (int i = count; i >= 1; i--) {
        lua_rawseti(L, 1, i);
    }
    lua_pushnumber(L, count);
    lua_setfield(L, 1, "n");
    return 1;
}

static int table_unpack(lua_State *L)
{
    sinewi_check_readable(L, 1);
    const lua_Integer first = optional_place(L, 2, 1), last = optional_place(L, 3, length_of(L));
    const lua_Integer count = SINEWI_MAX(last - first + 1, 0);
    if (count > LONGEST_LIST || !lua_checkstack(L, (int)count)) {
        sinewi_vm_raise(L, "too many results to unpack");
    }
    for (lua_Integer i = first; i <= last; i++) {
        lua_rawgeti(L, 1, i);
    }
    return (int)count;
}

static int table_create(lua_State *L)
{
    const int32_t count = sinewi_vm_check_int(L, 1);
    luaL_argcheck(L, count >= 0 && count <= LONGEST_LIST, 1, "size out of range");
    lua_settop(L, 2);
    lua_createtable(L, count, 0);
    for (int32_t i = lua_isnil(L, 2) ? 0 : count; i >= 1; i--) {
        lua_pushvalue(L, 2);
        lua_rawseti(L, 3, i);
    }
    return 1;
}

static int table_find(lua_State *L)
{
    sinewi_check_readable(L, 1);
    luaL_checkany(L, 2);
    lua_Integer place = optional_place(L, 3, 1);
    luaL_argcheck(L, place >= 1, 3, "index out of range");
    for (; lua_rawgeti(L, 1, place) != LUA_TNIL; place++) {
        if (lua_compare(L, 2, -1, LUA_OPEQ)) {
            return sinewi_return_number(L, (double)place);
        }
        lua_pop(L, 1);
    }
    return 1;
}

static int table_clear(lua_State *L)
{
    sinewi_check_writable(L, 1);
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_pushnil(L);
        lua_rawset(L, 1);
    }
    return 0;
}

static void check_unprotected(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argcheck(L, luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL, 1, "table has a protected metatable");
    lua_settop(L, 1);
}

static int table_clone(lua_State *L)
{
    check_unprotected(L);
    lua_createtable(L, SINEWI_MIN(sinewi_vm_length(L, 1), LONGEST_LIST), 0);
    if (sinewi_push_metatable(L, 1)) {
        sinewi_set_metatable(L, 2);
    }
    sinewi_check_readable(L, 1);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, 2);
    }
    return 1;
}

static int table_freeze(lua_State *L)
{
    check_unprotected(L);
    luaL_argcheck(L, !sinewi_push_frozen_contents(L, 1), 1, "table is already frozen");
    sinewi_freeze(L, 1);
    return 1;
}

static int table_isfrozen(lua_State *L)
{
    luaL_checktype(L, 1, LUA_TTABLE);
    return sinewi_return_flag(L, sinewi_push_frozen_contents(L, 1));
}

static int table_getn(lua_State *L)
{
    sinewi_check_readable(L, 1);
    return sinewi_return_number(L, (double)length_of(L));
}

static int table_maxn(lua_State *L)
{
    sinewi_check_readable(L, 1);
    double largest = 0;
    for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TNUMBER && lua_tonumber(L, -2) > largest) {
            largest = lua_tonumber(L, -2);
        }
    }
    return sinewi_return_number(L, largest);
}

/* Calls the function at 2 with the key and the value on top. True, with its result pushed, when that is not nil. */
static bool visit(lua_State *L)
{
    lua_pushvalue(L, 2);
    lua_pushvalue(L, -3);
    lua_pushvalue(L, -3);
    lua_call(L, 2, 1);
    return !lua_isnil(L, -1);
}

static int table_foreach(lua_State *L)
{
    sinewi_check_readable(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    for (lua_pushnil(L); sinewi_vm_next(L, 1); lua_pop(L, 2)) {
        if (visit(L)) {
            return 1;
        }
    }
    return 0;
}

static int table_foreachi(lua_State *L)
{
    sinewi_check_readable(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    for (lua_Integer i = 1, length = length_of(L); i <= length; i++, lua_pop(L, 3)) {
        lua_pushnumber(L, (double)i);
        lua_rawgeti(L, 1, i);
        if (visit(L)) {
            return 1;
        }
    }
    return 0;
}

/* The sort keeps its comparison at 2, and a copy of the list at 3. It orders places in that copy, so an error or a
 * meddling comparison loses no item. */
static bool sorts_before(lua_State *L, int32_t a, int32_t b)
{
    const bool has_function = !lua_isnil(L, 2);
    lua_pushvalue(L, 2);
    lua_rawgeti(L, 3, a);
    lua_rawgeti(L, 3, b);
    if (has_function) {
        lua_call(L, 2, 1);
    } else if (lua_type(L, -2) != lua_type(L, -1) ||
               (!lua_isstring(L, -1) && luaL_getmetafield(L, -1, "__lt") == LUA_TNIL)) {
        sinewi_vm_raise(L, "attempt to compare %s < %s", sinewi_vm_typeof(L, -2), sinewi_vm_typeof(L, -1));
    }
    const bool is_before = has_function ? lua_toboolean(L, -1) : lua_compare(L, 6, 7, LUA_OPLT);
    lua_settop(L, 4);
    return is_before;
}

static void merge_sort(lua_State *L, int32_t *places, int32_t *spare, int32_t count)
{
    if (count < 2) {
        return;
    }
    const int32_t half = count / 2;
    merge_sort(L, places, spare, half);
    merge_sort(L, places + half, spare, count - half);
    for (int32_t i = 0; i < half; i++) {
        spare[i] = places[i];
    }
    for (int32_t left = 0, right = half, out = 0; left < half;) {
        places[out++] = right < count && sorts_before(L, places[right], spare[left]) ? places[right++] : spare[left++];
    }
}

static int table_sort(lua_State *L)
{
    sinewi_check_writable(L, 1);
    lua_settop(L, 2);
    if (!lua_isnil(L, 2)) {
        luaL_checktype(L, 2, LUA_TFUNCTION);
    }
    luaL_argcheck(L, length_of(L) <= LONGEST_LIST, 1, "the list is too long");
    const int32_t count = (int32_t)length_of(L);
    lua_createtable(L, count, 0);
    move_items(L, 1, count, 3, 1);
    int32_t *places = lua_newuserdatauv(L, 2 * (size_t)count * sizeof *places, 0);
    for (int32_t i = 0; i < count; i++) {
        places[i] = i + 1;
    }
    merge_sort(L, places, places + count, count);
    sinewi_check_writable(L, 1);
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, 3, places[i]);
        lua_rawseti(L, 1, i + 1);
    }
    return 0;
}

void sinewi_open_table(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"clear", table_clear},       {"clone", table_clone},       {"concat", table_concat},
        {"create", table_create},     {"find", table_find},         {"foreach", table_foreach},
        {"foreachi", table_foreachi}, {"freeze", table_freeze},     {"getn", table_getn},
        {"insert", table_insert},     {"isfrozen", table_isfrozen}, {"maxn", table_maxn},
        {"move", table_move},         {"pack", table_pack},         {"remove", table_remove},
        {"sort", table_sort},         {"unpack", table_unpack},     {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_setglobal(L, "table");
    lua_register(L, "unpack", table_unpack);
}
