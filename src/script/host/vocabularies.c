/* vocabularies.c: opens each vocabulary when it is first wanted, and calls their hooks. */
#include "base/sort.h"
#include "base/suggest.h"
#include "script/host/run.h"

#include <string.h>

static sinewi_open_vocabulary *find_open(const sinew_script *run, const sinewi_vocabulary *vocabulary)
{
    for (int32_t i = 0; i < run->vocabularies.count; i++) {
        if (run->vocabularies.items[i].vocabulary == vocabulary) {
            return &run->vocabularies.items[i];
        }
    }
    return NULL;
}

bool sinewi_host_is_open(lua_State *L, const sinewi_vocabulary *vocabulary)
{
    const sinewi_open_vocabulary *found = find_open(sinewi_run_of(L), vocabulary);
    return found != NULL && !found->has_failed;
}

static int call_open(lua_State *L)
{
    const sinewi_open_vocabulary opened = *(const sinewi_open_vocabulary *)lua_touserdata(L, 1);
    lua_pop(L, 1);
    opened.vocabulary->open(L, opened.state);
    return 0;
}

void *sinewi_host_vocabulary(lua_State *L, const sinewi_vocabulary *vocabulary)
{
    sinew_script *run = sinewi_run_of(L);
    const sinewi_open_vocabulary *found = find_open(run, vocabulary);
    if (found != NULL && !found->has_failed) {
        return found->state;
    }
    if (found != NULL) {
        sinewi_vm_raise(L, "the script's world could not be set up; the first error says why");
    }
    luaL_checkstack(L, 2, NULL);
    sinewi_open_vocabulary opened = {.vocabulary = vocabulary};
    opened.state = sinewi_arena_allocate(&run->arena, vocabulary->state_size / 32 + 1, 32);
    if (opened.state == NULL || !SINEWI_PUSH(run->object.context, run->vocabularies, opened)) {
        sinewi_vm_check(L, SINEW_ERROR_MEMORY, NULL);
    }
    lua_pushcfunction(L, call_open);
    lua_pushlightuserdata(L, &opened);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        find_open(run, vocabulary)->has_failed = true;
        lua_error(L);
    }
    return opened.state;
}

static bool lists(const char *const *names, const char *name, size_t length)
{
    for (; names != NULL && *names != NULL; names++) {
        if (strncmp(*names, name, length) == 0 && (*names)[length] == '\0') {
            return true;
        }
    }
    return false;
}

static bool is_in_comment(const char *source, const char *at)
{
    while (at > source && at[-1] != '\n' && strncmp(at, "--", 2) != 0) {
        at--;
    }
    return strncmp(at, "--", 2) == 0;
}

void sinewi_guess_game_owner(lua_State *L, const char *source)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    sinew_script *run = sinewi_run_of(L);
    for (const char *at = source; run->game_owner == NULL && (at = strstr(at, "game.")) != NULL;) {
        at += strlen("game.");
        for (const sinewi_vocabulary *const *v = sinewi_run_of(L)->offered; *v != NULL; v++) {
            if (lists((*v)->game_members, at, strspn(at, letters)) && !is_in_comment(source, at)) {
                run->game_owner = *v;
            }
        }
    }
}

static int find_global(lua_State *L)
{
    size_t length = 0;
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tolstring(L, 2, &length) : "";
    const sinewi_vocabulary *chosen = NULL;
    for (const sinewi_vocabulary *const *v = sinewi_run_of(L)->offered; *v != NULL; v++) {
        if (lists((*v)->globals, name, length) && (chosen == NULL || *v == sinewi_run_of(L)->game_owner)) {
            chosen = *v;
        }
    }
    if (chosen != NULL) {
        sinewi_host_vocabulary(L, chosen);
    }
    lua_rawget(L, 1);
    return 1;
}

static bool is_earlier_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b) < 0;
}

static const char *name_in_list(const void *names, int32_t index)
{
    return ((const char *const *)names)[index];
}

void sinewi_suggest_global(lua_State *L, const char *wanted, char *text, size_t size)
{
    enum { MOST_NAMES = 256 };
    const char *names[MOST_NAMES];
    int32_t count = 0;
    lua_getglobal(L, "_G");
    const int globals = lua_gettop(L);
    for (lua_pushnil(L); lua_istable(L, globals) && count < MOST_NAMES && lua_next(L, globals); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            names[count++] = lua_tostring(L, -2);
        }
    }
    for (const sinewi_vocabulary *const *v = sinewi_run_of(L)->offered; *v != NULL; v++) {
        for (const char *const *name = (*v)->globals; *name != NULL && count < MOST_NAMES; name++) {
            names[count++] = *name;
        }
    }
    sinewi_sort(names, (size_t)count, sizeof *names, is_earlier_name);
    int32_t distinct = 0;
    for (int32_t i = 0; i < count; i++) {
        names[distinct] = names[i];
        distinct += distinct == 0 || strcmp(names[distinct - 1], names[i]) != 0;
    }
    sinewi_suggest(text, size, wanted, distinct, name_in_list, names);
    lua_settop(L, globals - 1);
}

void sinewi_open_vocabularies(lua_State *L)
{
    lua_newtable(L);
    lua_setglobal(L, "shared");
    lua_getglobal(L, "_G");
    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, find_global);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}

void sinewi_run_phase(lua_State *L, sinewi_phase phase)
{
    const sinew_script *run = sinewi_run_of(L);
    const int top = lua_gettop(L);
    for (int32_t i = 0; i < run->vocabularies.count && run->ended.code == SINEW_OK; i++) {
        const sinewi_open_vocabulary opened = run->vocabularies.items[i];
        if (!opened.has_failed && opened.vocabulary->phase != NULL) {
            opened.vocabulary->phase(L, opened.state, phase, sinewi_host_frame_seconds(L));
            lua_settop(L, top);
        }
    }
}
