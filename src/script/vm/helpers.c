/* helpers.c: the functions that lowered code calls. luau.h says what each is for. */
#include "script/vm/machine.h"

#include <math.h>

enum { STEPS_BETWEEN_CHECKS = 2000 };

/* Their addresses stand for nil and false. */
static const char boxes[2];

/* Pops two operands and pushes what their metamethod gives; false when neither has one. */
static bool call_metamethod(lua_State *L, const char *name)
{
    if (luaL_getmetafield(L, -2, name) == LUA_TNIL && luaL_getmetafield(L, -1, name) == LUA_TNIL) {
        return false;
    }
    lua_insert(L, -3);
    lua_call(L, 2, 1);
    return true;
}

static int concat(lua_State *L)
{
    for (int top; (top = lua_gettop(L)) > 1;) {
        int count = 0;
        while (count < top && lua_isstring(L, top - count)) {
            count++;
        }
        if (count >= 2) {
            for (int i = 0; i < count; i++) {
                sinewi_vm_check_string(L, top - i, NULL);
            }
            lua_concat(L, count);
        } else if (!call_metamethod(L, "__concat")) {
            sinewi_vm_raise(L, "attempt to concatenate %s with %s", sinewi_vm_typeof(L, -2), sinewi_vm_typeof(L, -1));
        }
    }
    return 1;
}

static int interpolate(lua_State *L)
{
    const int count = lua_gettop(L);
    for (int i = 1; i <= count; i++) {
        sinewi_vm_tostring(L, i, NULL);
        lua_replace(L, i);
    }
    lua_concat(L, count);
    return 1;
}

static int modulo(lua_State *L)
{
    int has_a = 0, has_b = 0;
    const double a = lua_tonumberx(L, 1, &has_a), b = lua_tonumberx(L, 2, &has_b);
    if (has_a && has_b) {
        lua_pushnumber(L, a - floor(a / b) * b);
    } else if (!call_metamethod(L, "__mod")) {
        sinewi_vm_raise(L, "attempt to perform arithmetic (mod) on %s and %s", sinewi_vm_typeof(L, 1),
                        sinewi_vm_typeof(L, 2));
    }
    return 1;
}

static int iterate(lua_State *L)
{
    lua_settop(L, 3);
    if (lua_tocfunction(L, 1) == sinewi_next && lua_istable(L, 2) && lua_isnil(L, 3)) {
        sinewi_push_walker(L);
        lua_replace(L, 1);
    }
    if (lua_isfunction(L, 1)) {
        return 3;
    }
    if (luaL_getmetafield(L, 1, "__iter") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 3);
        return 3;
    }
    if (luaL_getmetafield(L, 1, "__call") != LUA_TNIL) {
        lua_pop(L, 1);
        return 3;
    }
    if (!lua_istable(L, 1)) {
        sinewi_vm_raise(L, "attempt to iterate over a %s value", sinewi_vm_typeof(L, 1));
    }
    sinewi_push_walker(L);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

static int box(lua_State *L)
{
    if (!lua_toboolean(L, 1)) {
        lua_pushlightuserdata(L, (void *)&boxes[lua_isboolean(L, 1)]);
    }
    return 1;
}

static int unbox(lua_State *L)
{
    const void *address = lua_touserdata(L, 1);
    if (address == &boxes[0]) {
        lua_pushnil(L);
    } else if (address == &boxes[1]) {
        lua_pushboolean(L, false);
    }
    return 1;
}

static int all_results(lua_State *L, int status, lua_KContext unused)
{
    (void)status, (void)unused;
    return lua_gettop(L);
}

int sinewi_vm_hand_over(lua_State *L)
{
    lua_callk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, all_results);
    return lua_gettop(L);
}

static int call_bound(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_rotate(L, 1, 2);
    return sinewi_vm_hand_over(L);
}

static int method(lua_State *L)
{
    const char *name = lua_tostring(L, 2);
    lua_pushvalue(L, 1);
    if (lua_isnil(L, 1) || lua_getfield(L, 1, name) == LUA_TNIL) {
        sinewi_vm_raise(L, "attempt to call missing method '%s' of %s", name, sinewi_vm_typeof(L, 1));
    }
    lua_pushcclosure(L, call_bound, 2);
    return 1;
}

/* Once it has halted it raises every time, so a pcall round an endless loop gains nothing. */
static int tick(lua_State *L)
{
    sinewi_machine *machine = sinewi_machine_of(L);
    if (!machine->halted && (double)(clock() - machine->allowed_from) > machine->allowed_seconds * CLOCKS_PER_SEC) {
        machine->halted = machine->timed_out = true;
    }
    if (machine->timed_out) {
        sinewi_vm_raise(L,
                        "the script ran for %g s without letting the frame end; does a loop lack a task.wait()? "
                        "(--timeout raises the limit)",
                        machine->allowed_seconds);
    }
    if (machine->halted) {
        sinewi_vm_raise(L, "the run has been stopped");
    }
    lua_Debug call;
    if (lua_getstack(L, machine->max_depth, &call)) {
        sinewi_vm_raise(L, "stack overflow: calls are nested more than %d deep (--max-depth raises the limit)",
                        machine->max_depth);
    }
    lua_pushinteger(L, STEPS_BETWEEN_CHECKS);
    return 1;
}

int sinewi_push_helpers(lua_State *L)
{
    static const lua_CFunction helpers[] = {concat, interpolate, modulo, iterate, box, unbox, method, tick};
    for (size_t i = 0; i < SINEWI_COUNT(helpers); i++) {
        lua_pushcfunction(L, helpers[i]);
    }
    return (int)SINEWI_COUNT(helpers);
}
