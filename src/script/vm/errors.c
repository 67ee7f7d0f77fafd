/* errors.c: raising errors, and saying where they came from. */
#include "base/suggest.h"
#include "script/vm/machine.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CALLS_SHOWN = 10, LAST_CALLS_SHOWN = 5 };

void sinewi_vm_push_where(lua_State *L)
{
    sinewi_vm_push_where_of(L, L);
}

void sinewi_vm_push_where_of(lua_State *L, lua_State *thread)
{
    lua_Debug call;
    for (int level = 0; lua_getstack(thread, level, &call); level++) {
        if (lua_getinfo(thread, "Sl", &call) && call.currentline > 0) {
            lua_pushfstring(L, "%s:%d: ", call.source + 1, call.currentline);
            return;
        }
    }
    lua_pushliteral(L, "");
}

static _Noreturn void raise_top(lua_State *L)
{
    lua_error(L);
    abort(); /* Lua does not declare that lua_error() never returns. */
}

void sinewi_vm_raise(lua_State *L, const char *format, ...)
{
    sinew_error error;
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 2, NULL);
    sinewi_vm_push_where(L);
    lua_pushstring(L, error.message);
    lua_concat(L, 2);
    raise_top(L);
}

void sinewi_vm_raise_type(lua_State *L, int argument, const char *expected)
{
    lua_Debug call;
    const bool is_named = lua_getstack(L, 0, &call) && lua_getinfo(L, "n", &call) && call.name != NULL;
    const char *got = lua_isnone(L, argument) ? "nil" : sinewi_vm_typeof(L, argument);
    argument = lua_absindex(L, argument);
    if (is_named && strcmp(call.name, "newindex") == 0 && lua_type(L, 2) == LUA_TSTRING) {
        sinewi_vm_raise(L, "cannot assign to %s (%s expected, got %s)", lua_tostring(L, 2), expected, got);
    }
    argument -= is_named && strcmp(call.namewhat, "method") == 0 && argument > 1;
    sinewi_vm_raise(L, "invalid argument #%d to '%s' (%s expected, got %s)", argument, is_named ? call.name : "?",
                    expected, got);
}

void sinewi_vm_raise_unknown(lua_State *L, const char *wanted, const char *what, int32_t count,
                             const char *(*name_at)(const void *list, int32_t index), const void *list)
{
    char nearest[256];
    sinewi_suggest(nearest, sizeof nearest, wanted, count, name_at, list);
    sinewi_vm_raise(L, "%.200s is not a valid %s%s%s", wanted, what,
                    count > 1   ? "; the nearest are "
                    : count > 0 ? "; the nearest is "
                                : "",
                    nearest);
}

void sinewi_vm_check(lua_State *L, sinew_result result, const sinew_error *error)
{
    if (result == SINEW_ERROR_MEMORY) {
        /* In these words, Lua raises it as its own want of memory. */
        lua_pushliteral(L, "not enough memory");
        raise_top(L);
    }
    if (result != SINEW_OK) {
        sinewi_vm_raise(L, "%s", error ? error->message : sinew_result_name(result));
    }
}

/* lua_getstack() takes time in proportion to the level, so the levels are not simply counted. */
static int count_calls(lua_State *thread)
{
    lua_Debug call;
    int low = 0, high = 1;
    while (lua_getstack(thread, high - 1, &call)) {
        low = high;
        high *= 2;
    }
    while (high - low > 1) {
        const int middle = low + (high - low) / 2;
        *(lua_getstack(thread, middle - 1, &call) ? &low : &high) = middle;
    }
    return low;
}

int32_t sinewi_vm_outermost_line(lua_State *thread)
{
    lua_Debug call;
    return lua_getstack(thread, count_calls(thread) - 1, &call) && lua_getinfo(thread, "l", &call) ? call.currentline
                                                                                                   : 0;
}

void sinewi_vm_push_traceback(lua_State *L, lua_State *thread, int level)
{
    const int count = count_calls(thread), gap = level + FIRST_CALLS_SHOWN;
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    for (lua_Debug call; lua_getstack(thread, level, &call); level++) {
        if (level == gap && count - level > LAST_CALLS_SHOWN + 1) {
            lua_pushfstring(L, "... (%d more calls)\n", count - LAST_CALLS_SHOWN - level);
            luaL_addvalue(&text);
            level = count - LAST_CALLS_SHOWN - 1;
        } else if (lua_getinfo(thread, "Sln", &call) && call.currentline > 0) {
            lua_pushfstring(L, "%s:%d%s%s\n", call.source + 1, call.currentline, call.name ? " function " : "",
                            call.name ? call.name : "");
            luaL_addvalue(&text);
        }
    }
    luaL_pushresult(&text);
}
