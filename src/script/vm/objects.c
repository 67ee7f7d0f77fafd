/* objects.c: userdata with members, and tables of functions, which both refuse names that they lack. */
#include "script/vm/machine.h"

#include <string.h>

/* It follows an object's own bytes, so that telling its class takes no look-up. */
typedef struct trailer {
    const sinewi_vm_class *class;
    uintptr_t complement; /* Of that pointer, which other userdata will not happen to hold. */
} trailer;

enum { MOST_SUGGESTED = 256 };

typedef struct names {
    const char *items[MOST_SUGGESTED];
    int32_t count;
} names;

static char *trailer_of(lua_State *L, int index)
{
    const size_t size = lua_type(L, index) == LUA_TUSERDATA ? (size_t)lua_rawlen(L, index) : 0;
    return size >= sizeof(trailer) ? (char *)lua_touserdata(L, index) + size - sizeof(trailer) : NULL;
}

const sinewi_vm_class *sinewi_vm_class_of(lua_State *L, int index)
{
    const char *bytes = trailer_of(L, index);
    trailer found = {0};
    if (bytes != NULL) {
        memcpy(&found, bytes, sizeof found);
    }
    return found.complement == ~(uintptr_t)found.class ? found.class : NULL;
}

void *sinewi_vm_test(lua_State *L, int index, const sinewi_vm_class *class)
{
    return sinewi_vm_class_of(L, index) == class ? lua_touserdata(L, index) : NULL;
}

void *sinewi_vm_check_object(lua_State *L, int argument, const sinewi_vm_class *class)
{
    void *object = sinewi_vm_test(L, argument, class);
    if (object == NULL) {
        sinewi_vm_raise_type(L, argument, class->name);
    }
    return object;
}

static const char *name_at(const void *list, int32_t index)
{
    return ((const names *)list)->items[index];
}

/* The name is at 2, and those that there are are the keys of `table`. */
static _Noreturn void refuse_member(lua_State *L, int table, const char *owner)
{
    names known = {.count = 0};
    for (lua_pushnil(L); known.count < MOST_SUGGESTED && sinewi_vm_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            known.items[known.count++] = lua_tostring(L, -2);
        }
    }
    const char *wanted = sinewi_vm_tostring(L, 2, NULL);
    sinewi_vm_raise_unknown(L, wanted, lua_pushfstring(L, "member of %s", owner), known.count, name_at, &known);
}

static lua_CFunction find_metamethod(const sinewi_vm_class *class, const char *name)
{
    for (const luaL_Reg *entry = class->metamethods; entry != NULL && entry->name != NULL; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry->func;
        }
    }
    return NULL;
}

/* The upvalues of both accessors. In the tables, a getter or a setter is a pointer to its entry. */
enum { READABLE = 1, WRITABLE, CLASS };

static int get_member(lua_State *L)
{
    lua_pushvalue(L, 2);
    const int type = lua_rawget(L, lua_upvalueindex(READABLE));
    if (type == LUA_TFUNCTION) {
        return 1;
    }
    const luaL_Reg *getter = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (getter != NULL) {
        return getter->func(L);
    }
    const sinewi_vm_class *class = lua_touserdata(L, lua_upvalueindex(CLASS));
    const lua_CFunction fallback = find_metamethod(class, "__index");
    if (fallback == NULL) {
        refuse_member(L, lua_upvalueindex(READABLE), class->name);
    }
    return fallback(L);
}

static int set_member(lua_State *L)
{
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(WRITABLE));
    const luaL_Reg *setter = lua_touserdata(L, -1);
    lua_pop(L, 1);
    if (setter != NULL) {
        return setter->func(L);
    }
    const sinewi_vm_class *class = lua_touserdata(L, lua_upvalueindex(CLASS));
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(READABLE)) != LUA_TNIL) {
        sinewi_vm_raise(L, "%s of %s cannot be assigned to", lua_tostring(L, 2), class->name);
    }
    lua_pop(L, 1);
    const lua_CFunction fallback = find_metamethod(class, "__newindex");
    if (fallback == NULL) {
        refuse_member(L, lua_upvalueindex(READABLE), class->name);
    }
    return fallback(L);
}

static int show_name(lua_State *L)
{
    lua_pushstring(L, sinewi_vm_typeof(L, 1));
    return 1;
}

/* A weak table can still show an object after this, so it is left with no class and no metatable. */
static int collect(lua_State *L)
{
    const sinewi_vm_class *class = sinewi_vm_class_of(L, 1);
    if (class != NULL) {
        class->destroy(lua_touserdata(L, 1));
        memset(trailer_of(L, 1), 0, sizeof(trailer));
    }
    lua_pushnil(L);
    lua_setmetatable(L, 1);
    return 0;
}

static void add_functions(lua_State *L, const luaL_Reg *list)
{
    if (list != NULL) {
        luaL_setfuncs(L, list, 0);
    }
}

static void add_entries(lua_State *L, const luaL_Reg *list)
{
    for (const luaL_Reg *entry = list; entry != NULL && entry->name != NULL; entry++) {
        lua_pushlightuserdata(L, (void *)entry);
        lua_setfield(L, -2, entry->name);
    }
}

static void push_new_metatable(lua_State *L, const sinewi_vm_class *class)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_newtable(L);
    const int metatable = lua_gettop(L);
    lua_pushcfunction(L, show_name);
    lua_setfield(L, metatable, "__tostring");
    add_functions(L, class->metamethods);
    lua_pushstring(L, class->name);
    lua_setfield(L, metatable, "__name");
    lua_pushliteral(L, "The metatable is locked");
    lua_setfield(L, metatable, "__metatable");
    if (class->destroy != NULL) {
        lua_pushcfunction(L, collect);
        lua_setfield(L, metatable, "__gc");
    }
    lua_newtable(L);
    add_functions(L, class->methods);
    add_entries(L, class->getters);
    lua_newtable(L);
    add_entries(L, class->setters);
    lua_pushlightuserdata(L, (void *)class);
    luaL_setfuncs(L, (const luaL_Reg[]){{"__index", get_member}, {"__newindex", set_member}, {NULL, NULL}}, CLASS);
    lua_pushvalue(L, metatable);
    lua_rawsetp(L, LUA_REGISTRYINDEX, class);
}

void *sinewi_vm_new(lua_State *L, const sinewi_vm_class *class, size_t size)
{
    char *object = memset(lua_newuserdatauv(L, size + sizeof(trailer), 1), 0, size);
    memcpy(object + size, &(trailer){class, ~(uintptr_t) class}, sizeof(trailer));
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, class) == LUA_TNIL) {
        lua_pop(L, 1);
        push_new_metatable(L, class);
    }
    lua_setmetatable(L, -2);
    return object;
}

void sinewi_vm_push_fields(lua_State *L, int object)
{
    object = lua_absindex(L, object);
    if (lua_getiuservalue(L, object, 1) != LUA_TTABLE) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, object, 1);
    }
}

int sinewi_vm_get_field(lua_State *L, int object, const char *name)
{
    sinewi_vm_push_fields(L, object);
    const int type = lua_getfield(L, -1, name);
    lua_remove(L, -2);
    return type;
}

void sinewi_vm_set_field(lua_State *L, int object, const char *name)
{
    sinewi_vm_push_fields(L, object);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static int refuse_function(lua_State *L)
{
    refuse_member(L, 1, lua_tostring(L, lua_upvalueindex(1)));
}

void sinewi_vm_push_library(lua_State *L, const char *name, const luaL_Reg *functions)
{
    lua_newtable(L);
    add_functions(L, functions);
    lua_createtable(L, 0, 1);
    lua_pushstring(L, name);
    lua_pushcclosure(L, refuse_function, 1);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
}
