/* reports.c: what a run tells its owner: what is printed, warnings, and errors. */
#include "script/host/run.h"

#include <string.h>

/* A handler that fails in new words each frame would otherwise fill the terminal. */
enum { MOST_FAILURES_REPORTED = 20 };

static const char warnings_given = 0, failures_reported = 0;

void sinewi_host_push_table(lua_State *L, const void *key)
{
    lua_pushlightuserdata(L, (void *)key);
    if (lua_rawget(L, LUA_REGISTRYINDEX) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushlightuserdata(L, (void *)key);
        lua_pushvalue(L, -2);
        lua_rawset(L, LUA_REGISTRYINDEX);
    }
}

static void send(const sinew_script *run, sinew_script_report report)
{
    report.size = sizeof report;
    report.traceback = report.traceback ? report.traceback : "";
    if (run->desc.report != NULL) {
        run->desc.report(run->desc.user, &report);
    }
}

void sinewi_report(sinew_script *run, sinew_script_report_kind kind, const char *text)
{
    send(run, (sinew_script_report){.kind = kind, .text = text, .text_size = strlen(text)});
}

/* Adds the text to that set. Gives how many texts the set now has, or 0 when this one was in it. */
static int32_t add_if_new(lua_State *L, const void *set, const char *text)
{
    sinewi_host_push_table(L, set);
    int32_t count = 0;
    if (lua_getfield(L, -1, text) == LUA_TNIL) {
        count = sinewi_vm_length(L, -2) + 1;
        lua_pushboolean(L, true);
        lua_setfield(L, -3, text);
        lua_pushboolean(L, true);
        lua_rawseti(L, -3, count);
    }
    lua_pop(L, 2);
    return count;
}

void sinewi_host_note_file(lua_State *L, const char *path)
{
    sinewi_report(sinewi_run_of(L), SINEW_SCRIPT_READING, path);
}

void sinewi_host_warn(lua_State *L, const char *format, ...)
{
    sinew_error warning;
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(warning.message, sizeof warning.message, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 4, NULL);
    if (add_if_new(L, &warnings_given, warning.message) > 0) {
        sinewi_vm_push_where(L);
        sinewi_report(sinewi_run_of(L), SINEW_SCRIPT_WARNED,
                      lua_pushfstring(L, "%s%s", lua_tostring(L, -1), warning.message));
        lua_pop(L, 2);
    }
}

static int report_arguments(lua_State *L, sinew_script_report_kind kind, const char *separator)
{
    const int count = lua_gettop(L);
    luaL_Buffer text;
    luaL_buffinit(L, &text);
    if (kind == SINEW_SCRIPT_WARNED) {
        sinewi_vm_push_where(L);
        luaL_addvalue(&text);
    }
    for (int i = 1; i <= count; i++) {
        luaL_addstring(&text, i > 1 ? separator : "");
        sinewi_vm_tostring(L, i, NULL);
        luaL_addvalue(&text);
    }
    luaL_pushresult(&text);
    sinew_script_report report = {.kind = kind};
    report.text = lua_tolstring(L, -1, &report.text_size);
    send(sinewi_run_of(L), report);
    return 0;
}

static int print(lua_State *L)
{
    return report_arguments(L, SINEW_SCRIPT_PRINTED, "\t");
}

static int warn(lua_State *L)
{
    return report_arguments(L, SINEW_SCRIPT_WARNED, " ");
}

void sinewi_open_reports(lua_State *L)
{
    lua_register(L, "print", print);
    lua_register(L, "warn", warn);
}

static int describe_error(lua_State *L)
{
    if (lua_isstring(L, 1) || luaL_getmetafield(L, 1, "__tostring") != LUA_TNIL) {
        sinewi_vm_tostring(L, 1, NULL);
    } else if (!lua_istable(L, 1) || lua_getfield(L, 1, "message") != LUA_TSTRING) {
        lua_pushfstring(L, "an error was raised with a %s value", sinewi_vm_typeof(L, 1));
    }
    return 1;
}

static bool starts_with_place(const char *message)
{
    const char *end = message + strcspn(message, "\n");
    for (const char *colon = strchr(message, ':'); colon != NULL && colon < end; colon = strchr(colon + 1, ':')) {
        const size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && colon[1 + digits] == ':') {
            return true;
        }
    }
    return false;
}

/* Lua shortens a long path to dots and its end. The whole of it is among the thread's calls. */
static void restore_path(lua_State *L, lua_State *thread)
{
    const char *message = lua_tostring(L, -1), *colon = strchr(message, ':');
    if (strncmp(message, "...", 3) != 0 || colon == NULL) {
        return;
    }
    const int top = lua_gettop(L);
    const char *tail = lua_pushlstring(L, message + 3, (size_t)(colon + 1 - (message + 3)));
    sinewi_vm_push_traceback(L, thread, 0);
    const char *calls = lua_tostring(L, -1), *found = strstr(calls, tail), *start = found;
    while (start != NULL && start > calls && start[-1] != '\n') {
        start--;
    }
    if (found != NULL) {
        lua_pushlstring(L, start, (size_t)(found - start));
        lua_pushstring(L, message + 3);
        lua_concat(L, 2);
        lua_replace(L, top);
    }
    lua_settop(L, top);
}

/* Reading a global that is not there gives nil, as in Luau, so the help comes when that nil is used. */
static void suggest_global(lua_State *L)
{
    static const char words[] = "a nil value (global '";
    const char *found = strstr(lua_tostring(L, -1), words);
    if (found != NULL && strchr(found, ';') == NULL) {
        char name[64], nearest[256];
        found += strlen(words);
        sinewi_format(name, sizeof name, "%.*s", (int)strcspn(found, "'"), found);
        sinewi_suggest_global(L, name, nearest, sizeof nearest);
        lua_pushfstring(L, "; the nearest of sinew's globals are %s", nearest);
        lua_concat(L, 2);
    }
}

/* Replaces the error on top of L with text that starts with a file and a line. */
static const char *word_error(lua_State *L, lua_State *thread)
{
    /* After a stack overflow there may be no room for a call, and text needs none. */
    if (lua_type(L, -1) != LUA_TSTRING) {
        lua_pushcfunction(L, describe_error);
        lua_insert(L, -2);
        if (lua_pcall(L, 1, 1, 0) != LUA_OK) {
            lua_pop(L, 1);
            lua_pushliteral(L, "an error was raised with a value that cannot be shown");
        }
    }
    if (starts_with_place(lua_tostring(L, -1))) {
        restore_path(L, thread);
        suggest_global(L);
    } else {
        sinewi_vm_push_where_of(L, thread);
        if (*lua_tostring(L, -1) == '\0') {
            lua_pop(L, 1);
            sinewi_vm_push_where(L);
        }
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    return lua_tostring(L, -1);
}

void sinewi_report_failure(lua_State *L, lua_State *thread, int status)
{
    sinew_script *run = sinewi_run_of(L);
    if (run->ended.code != SINEW_OK) {
        return;
    }
    const bool lacks_memory = status == LUA_ERRMEM, is_over_limit = lacks_memory && atomic_load(&run->meter->refused);
    if (lacks_memory) {
        /* The run is over, and saying so takes memory too. */
        atomic_store(&run->meter->limit, SIZE_MAX);
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_xmove(thread, L, 1);
    if (is_over_limit) {
        char text[128];
        sinewi_format(text, sizeof text, "the script needs more than %g MiB of memory (--max-memory raises the limit)",
                      (double)run->desc.max_bytes / (1 << 20));
        lua_pop(L, 1);
        lua_pushstring(L, text);
    }
    sinew_script_report report = {.kind = SINEW_SCRIPT_FAILED, .text = word_error(L, thread)};
    report.text_size = strlen(report.text);
    run->failure_count += run->failure_count < INT32_MAX;
    const int32_t distinct = add_if_new(L, &failures_reported, report.text);
    if (distinct > 0) {
        sinewi_vm_push_traceback(L, thread, 0);
        report.traceback = lua_tostring(L, -1);
        send(run, report);
        lua_pop(L, 1);
    }
    if (lacks_memory && !is_over_limit) {
        (void)SINEWI_NO_MEMORY(&run->ended);
    } else if (is_over_limit || sinewi_vm_timed_out(L) || distinct >= MOST_FAILURES_REPORTED) {
        sinewi_error_set(&run->ended, SINEW_ERROR_LIMIT, "%s: the run was stopped %s", run->path,
                         is_over_limit            ? "by the limit on memory"
                         : sinewi_vm_timed_out(L) ? "by the limit on time"
                                                  : "after too many errors");
    }
    if (run->ended.code != SINEW_OK) {
        sinewi_vm_halt(L);
    }
    lua_pop(L, 1);
}
