/* strings.c: the string and utf8 libraries, which are mostly Lua's own. */
#include "script/vm/library/library.h"

#include <string.h>

/* Lua would also spell out every control character. */
static void quote(lua_State *L, int argument)
{
    size_t size = 0;
    const char *text = sinewi_vm_check_string(L, argument, &size);
    luaL_Buffer quoted;
    luaL_buffinit(L, &quoted);
    luaL_addchar(&quoted, '"');
    for (const char *at = text; at < text + size; at++) {
        luaL_addstring(&quoted, *at == '\0' ? "\\000" : *at == '\r' ? "\\r" : strchr("\"\\\n", *at) ? "\\" : "");
        luaL_addlstring(&quoted, at, *at != '\0' && *at != '\r');
    }
    luaL_addchar(&quoted, '"');
    luaL_pushresult(&quoted);
    lua_replace(L, argument);
}

static void convert_for_format(lua_State *L, int argument, char letter)
{
    if (letter == '*') {
        luaL_checkany(L, argument);
        sinewi_vm_tostring(L, argument, NULL);
        lua_replace(L, argument);
    } else if (letter == 'q') {
        quote(L, argument);
    } else if (letter == 's') {
        sinewi_vm_check_string(L, argument, NULL);
    } else if (strchr("cdiouxX", letter) != NULL) {
        const double number = luaL_checknumber(L, argument);
        const bool is_unsigned = letter != 'd' && letter != 'i' && number >= 0x1p63 && number < 0x1p64;
        lua_pushinteger(L, sinewi_truncate(is_unsigned ? number - 0x1p64 : number));
        lua_replace(L, argument);
    } else if (strchr("eEfgG", letter) == NULL) {
        sinewi_vm_raise(L, "invalid option '%%%c' to 'format'", letter);
    }
}

static int string_format(lua_State *L, lua_CFunction stock)
{
    size_t size = 0;
    const char *format = sinewi_vm_check_string(L, 1, &size);
    const int count = lua_gettop(L);
    luaL_Buffer rewritten;
    char *copy = memcpy(luaL_buffinitsize(L, &rewritten, size), format, size);
    int argument = 1;
    for (size_t at = 0; at < size; at++) {
        if (format[at] != '%' || format[++at] == '%') {
            continue;
        }
        at += strspn(format + at, "-+ #0123456789.");
        if (format[at] == '\0') {
            sinewi_vm_raise(L, "the format ends in the middle of an option");
        }
        if (++argument > count) {
            sinewi_vm_raise(L, "missing argument #%d to 'format'", argument);
        }
        convert_for_format(L, argument, format[at]);
        copy[at] = format[at] == '*' || format[at] == 'q' ? 's' : format[at];
    }
    luaL_pushresultsize(&rewritten, size);
    lua_replace(L, 1);
    return stock(L);
}

/* Asks the table or the function that is its upvalue, and spells a number as Luau does. */
static int replacement(lua_State *L)
{
    if (lua_istable(L, lua_upvalueindex(1))) {
        lua_settop(L, 1);
        lua_gettable(L, lua_upvalueindex(1));
    } else {
        lua_pushvalue(L, lua_upvalueindex(1));
        lua_insert(L, 1);
        lua_call(L, lua_gettop(L) - 1, 1);
    }
    if (lua_type(L, -1) == LUA_TNUMBER) {
        sinewi_vm_check_string(L, -1, NULL);
    }
    return 1;
}

static int string_gsub(lua_State *L, lua_CFunction stock)
{
    if (lua_istable(L, 3) || lua_isfunction(L, 3)) {
        lua_pushvalue(L, 3);
        lua_pushcclosure(L, replacement, 1);
        lua_replace(L, 3);
    }
    return stock(L);
}

/* Lua would go through every repeat of nothing. */
static int string_rep(lua_State *L, lua_CFunction stock)
{
    size_t size = 0;
    sinewi_vm_check_string(L, 1, &size);
    if (size == 0 && lua_isinteger(L, 2)) {
        lua_settop(L, 1);
        return 1;
    }
    return stock(L);
}

static int string_split(lua_State *L)
{
    size_t size = 0, separator_size = 1, start = 0;
    const char *text = sinewi_vm_check_string(L, 1, &size);
    const char *separator = lua_isnoneornil(L, 2) ? "," : sinewi_vm_check_string(L, 2, &separator_size);
    lua_Integer count = 0;
    lua_newtable(L);
    for (size_t at = separator_size == 0; at + separator_size <= size; at++) {
        if (memcmp(text + at, separator, separator_size) == 0) {
            lua_pushlstring(L, text + start, at - start);
            lua_rawseti(L, -2, ++count);
            start = at + separator_size;
            at = start - (separator_size > 0);
        }
    }
    if (separator_size > 0) {
        lua_pushlstring(L, text + start, size - start);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

void sinewi_open_strings(lua_State *L)
{
    static const sinewi_adapter string[] = {
        {"byte", "sii", NULL},  {"char", "i+", NULL},          {"find", "ssi.", NULL},  {"format", ".+", string_format},
        {"gmatch", "ss", NULL}, {"gsub", "sssi", string_gsub}, {"len", "s", NULL},      {"lower", "s", NULL},
        {"match", "ssi", NULL}, {"pack", "s.+", NULL},         {"packsize", "s", NULL}, {"rep", "si", string_rep},
        {"reverse", "s", NULL}, {"sub", "sii", NULL},          {"unpack", "ssi", NULL}, {"upper", "s", NULL},
        {NULL, NULL, NULL}};
    static const sinewi_adapter utf8[] = {{"char", "i+", NULL}, {"codepoint", "sii", NULL}, {"codes", "s", NULL},
                                          {"len", "sii", NULL}, {"offset", "sii", NULL},    {NULL, NULL, NULL}};
    sinewi_push_adapted(L, luaopen_string, string);
    lua_pushcfunction(L, string_split);
    lua_setfield(L, -2, "split");
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushvalue(L, -3);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 2);
    lua_setglobal(L, "string");

    sinewi_push_adapted(L, luaopen_utf8, utf8);
    static const char character[] = "[\0-\x7F\xC2-\xF4][\x80-\xBF]*";
    lua_pushlstring(L, character, sizeof character - 1);
    lua_setfield(L, -2, "charpattern");
    lua_setglobal(L, "utf8");
}

void sinewi_vm_push_date(lua_State *L, const char *format, double seconds)
{
    sinewi_push_adapted(L, luaopen_os, (const sinewi_adapter[]){{"date", NULL, NULL}, {NULL, NULL, NULL}});
    lua_getfield(L, -1, "date");
    lua_remove(L, -2);
    lua_pushfstring(L, "!%s", format);
    lua_pushinteger(L, sinewi_truncate(seconds));
    lua_call(L, 2, 1);
}
