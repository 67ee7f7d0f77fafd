/* order.c: walks a table in an order that depends only on its keys. Lua's own depends on addresses and the time.
 *
 * The list from 1 up is walked in place. The other keys are then gathered and sorted. */
#include "base/sort.h"
#include "script/vm/machine.h"

#include <string.h>

typedef enum rank { RANK_PLACE, RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } rank;

typedef struct key {
    rank rank;
    int32_t slot; /* In the table that keeps the keys alive. */
    double number;
    uint64_t size; /* A string's; an object's birth order; or a boolean's value. */
    const char *text;
} key;

/* A userdata, whose user value is that table. */
typedef struct sorted_keys {
    int32_t count, position;
    key keys[];
} sorted_keys;

static const char unfinished_walks = 0;

static key describe(lua_State *L, int index)
{
    key k = {.rank = RANK_OBJECT};
    size_t size = 0;
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        k.number = lua_tonumber(L, index);
        k.rank = k.number >= 1 && (double)sinewi_truncate(k.number) == k.number ? RANK_PLACE : RANK_NUMBER;
        break;
    case LUA_TSTRING:
        k.rank = RANK_STRING;
        k.text = lua_tolstring(L, index, &size);
        k.size = size;
        break;
    case LUA_TBOOLEAN:
        k.rank = RANK_BOOLEAN;
        k.size = (uint64_t)lua_toboolean(L, index);
        break;
    default: k.size = sinewi_birth_order(L, index); break;
    }
    return k;
}

static bool is_before(const void *first, const void *second)
{
    const key *a = first, *b = second;
    if (a->rank != b->rank) {
        return a->rank < b->rank;
    }
    if (a->rank <= RANK_NUMBER) {
        return a->number < b->number;
    }
    const int order = a->rank == RANK_STRING ? memcmp(a->text, b->text, (size_t)SINEWI_MIN(a->size, b->size)) : 0;
    return order != 0 ? order < 0 : a->size < b->size;
}

/* Pushes the keys of the table at 1, but for the places up to `walked`. NULL, with nothing pushed, when there are none.
 */
static sorted_keys *push_sorted_keys(lua_State *L, lua_Integer walked)
{
    const int kept = lua_gettop(L) + 1;
    int32_t count = 0;
    lua_pushnil(L);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        if (lua_isinteger(L, -1) && (lua_Unsigned)lua_tointeger(L, -1) - 1 < (lua_Unsigned)walked) {
            continue;
        }
        if (count == 0) {
            lua_createtable(L, 8, 0);
            lua_replace(L, kept);
        }
        lua_pushvalue(L, -1);
        lua_rawseti(L, kept, ++count);
    }
    if (count == 0) {
        lua_pop(L, 1);
        return NULL;
    }
    sorted_keys *sorted = lua_newuserdatauv(L, sizeof *sorted + (size_t)count * sizeof(key), 1);
    sorted->count = count;
    sorted->position = 0;
    for (int32_t i = 0; i < count; i++) {
        lua_rawgeti(L, kept, i + 1);
        sorted->keys[i] = describe(L, -1);
        sorted->keys[i].slot = i + 1;
        lua_pop(L, 1);
    }
    sinewi_sort(sorted->keys, (size_t)count, sizeof(key), is_before);
    lua_insert(L, kept);
    lua_setiuservalue(L, kept, 1);
    return sorted;
}

/* Lua keeps a whole number as an integer when it is a key. */
static int return_entry(lua_State *L)
{
    if (lua_isinteger(L, -2)) {
        lua_pushnumber(L, lua_tonumber(L, -2));
        lua_replace(L, -3);
    }
    return 2;
}

/* The next of the keys that is still in the table at 1. */
static int return_next_sorted(lua_State *L, int index)
{
    sorted_keys *sorted = lua_touserdata(L, index);
    lua_getiuservalue(L, index, 1);
    while (sorted->position < sorted->count) {
        lua_rawgeti(L, -1, sorted->keys[sorted->position++].slot);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, 1) != LUA_TNIL) {
            return return_entry(L);
        }
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

static bool push_place(lua_State *L, lua_Integer place)
{
    lua_pushnumber(L, (double)place);
    return lua_rawgeti(L, 1, place) != LUA_TNIL;
}

/* Its upvalue is nil until the list has been walked. */
static int walk(lua_State *L)
{
    sinewi_check_readable(L, 1);
    if (lua_isnil(L, lua_upvalueindex(1))) {
        const lua_Integer walked = (lua_Integer)lua_tonumber(L, 2);
        if (push_place(L, walked + 1)) {
            return 2;
        }
        if (push_sorted_keys(L, walked) == NULL) {
            return 0;
        }
        lua_replace(L, lua_upvalueindex(1));
    }
    return return_next_sorted(L, lua_upvalueindex(1));
}

void sinewi_push_walker(lua_State *L)
{
    lua_pushnil(L);
    lua_pushcclosure(L, walk, 1);
}

/* Often it is asked only whether the table is empty, so nothing is sorted yet. */
static int return_first(lua_State *L)
{
    if (push_place(L, 1)) {
        return 2;
    }
    key least = {0};
    lua_settop(L, 2);
    for (lua_pushnil(L); lua_next(L, 1);) {
        lua_pop(L, 1);
        const key k = describe(L, -1);
        if (lua_isnil(L, 2) || is_before(&k, &least)) {
            least = k;
            lua_copy(L, -1, 2);
        }
    }
    if (lua_isnil(L, 2)) {
        return 1;
    }
    lua_pushvalue(L, 2);
    lua_rawget(L, 1);
    return return_entry(L);
}

/* Moves past `last`, and gives whether that is one of the keys. */
static bool seek(sorted_keys *sorted, const key *last)
{
    int32_t low = 0, high = sorted->count;
    while (low < high) {
        const int32_t middle = low + (high - low) / 2;
        if (is_before(last, &sorted->keys[middle])) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    sorted->position = low;
    return low > 0 && !is_before(&sorted->keys[low - 1], last);
}

/* Pops the table's sorted keys, or nil, into the table of walks at 3. */
static void remember(lua_State *L)
{
    lua_pushvalue(L, 1);
    lua_insert(L, -2);
    lua_rawset(L, 3);
}

int sinewi_next(lua_State *L)
{
    sinewi_check_readable(L, 1);
    lua_settop(L, 2);
    sinewi_push_weak_table(L, &unfinished_walks);
    if (lua_isnil(L, 2)) {
        lua_pushnil(L);
        remember(L);
        return return_first(L);
    }
    const key last = describe(L, 2);
    if (last.rank == RANK_PLACE && last.number < INT32_MAX && push_place(L, (lua_Integer)last.number + 1)) {
        return 2;
    }
    lua_pushvalue(L, 1);
    lua_rawget(L, 3);
    sorted_keys *sorted = lua_touserdata(L, -1);
    if (sorted == NULL || !seek(sorted, &last)) {
        sorted = push_sorted_keys(L, 0);
        if (sorted == NULL) {
            lua_pushnil(L);
            return 1;
        }
        seek(sorted, &last);
        lua_pushvalue(L, -1);
        remember(L);
    }
    if (sorted->position == sorted->count) {
        lua_pushnil(L);
        remember(L);
    }
    return return_next_sorted(L, lua_gettop(L));
}

bool sinewi_vm_next(lua_State *L, int table)
{
    table = lua_absindex(L, table);
    lua_pushcfunction(L, sinewi_next);
    lua_pushvalue(L, table);
    lua_rotate(L, -3, 2);
    lua_call(L, 2, 2);
    if (lua_isnil(L, -2)) {
        lua_pop(L, 2);
        return false;
    }
    return true;
}
