/* http.c: the members of HttpService that need no network: JSON, and GUIDs. */
#include "base/hash.h"
#include "script/roblox/classes/classes.h"

#include <jansson.h>

enum { DEEPEST = 100 };

/* Jansson allocates outside the machine, so what it makes is held by an object that is collected after any error. */
static void release_json(void *object)
{
    json_decref(*(json_t **)object);
}

static json_t **push_holder(lua_State *L)
{
    static const sinewi_vm_class class = {"JSON", .destroy = release_json};
    return sinewi_vm_new(L, &class, sizeof(json_t *));
}

/* ---- Encoding. Jansson would print 0.1 with seventeen digits, so it is given only the strings. ---- */

typedef struct encoder {
    lua_State *L;
    sinewi_game *game;
    json_t **held;
} encoder;

static int append(const char *bytes, size_t size, void *user)
{
    sinewi_game *game = user;
    if (!SINEWI_RESERVE(game->context, game->text, (int64_t)game->text.count + (int64_t)size)) {
        return -1;
    }
    memcpy(game->text.items + game->text.count, bytes, size);
    game->text.count += (int32_t)size;
    return 0;
}

static void put(const encoder *e, const char *text)
{
    sinewi_need_memory(e->L, append(text, strlen(text), e->game) == 0);
}

static void put_string(const encoder *e, int index)
{
    size_t size;
    const char *text = lua_tolstring(e->L, index, &size);
    json_decref(*e->held);
    if ((*e->held = json_stringn(text, size)) == NULL) {
        sinewi_vm_raise(e->L, "Can't convert to JSON: a string is not UTF-8");
    }
    sinewi_need_memory(e->L, json_dump_callback(*e->held, append, e->game, JSON_ENCODE_ANY) == 0);
}

static void put_value(const encoder *e, int index, int depth);

/* A table with a list is that list, and any other is its string keys, as in Roblox. */
static void put_table(const encoder *e, int table, int depth)
{
    lua_State *L = e->L;
    if (depth > DEEPEST) {
        sinewi_vm_raise(L, "Can't convert to JSON: the tables are cyclic, or nested more than %d deep", DEEPEST);
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const int top = lua_gettop(L);
    const int32_t length = sinewi_vm_length(L, table);
    const char *before = "{";
    for (lua_pushnil(L); length == 0 && sinewi_vm_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, top + 1) == LUA_TSTRING) {
            put(e, before);
            put_string(e, top + 1);
            put(e, ":");
            put_value(e, top + 2, depth + 1);
            before = ",";
        }
    }
    for (int32_t i = 1; i <= length; i++) {
        lua_settop(L, top);
        put(e, i == 1 ? "[" : ",");
        sinewi_vm_item(L, table, i);
        put_value(e, top + 1, depth + 1);
    }
    put(e, length > 0 ? "]" : before[0] == ',' ? "}" : "[]");
    lua_settop(L, top);
}

static void put_value(const encoder *e, int index, int depth)
{
    const int type = lua_type(e->L, index);
    if (type == LUA_TTABLE) {
        put_table(e, index, depth);
    } else if (type == LUA_TSTRING) {
        put_string(e, index);
    } else if (type == LUA_TNUMBER && isfinite(lua_tonumber(e->L, index))) {
        char text[SINEWI_NUMBER_TEXT];
        sinewi_number_text(lua_tonumber(e->L, index), text);
        put(e, text);
    } else {
        put(e, type != LUA_TBOOLEAN ? "null" : lua_toboolean(e->L, index) ? "true" : "false");
    }
}

static int encode(lua_State *L, sinewi_live *self)
{
    sinewi_game *game = self->game;
    lua_settop(L, 2);
    game->text.count = 0;
    put_value(&(encoder){L, game, push_holder(L)}, 2, 0);
    lua_pushlstring(L, game->text.items, (size_t)game->text.count);
    return 1;
}

/* ---- Decoding. Jansson bounds the depth. ---- */

static void push_json(lua_State *L, json_t *value)
{
    luaL_checkstack(L, 3, NULL);
    if (json_is_string(value)) {
        lua_pushlstring(L, json_string_value(value), json_string_length(value));
    } else if (json_is_number(value)) {
        lua_pushnumber(L, json_number_value(value));
    } else if (json_is_boolean(value)) {
        lua_pushboolean(L, json_is_true(value));
    } else if (json_is_null(value)) {
        lua_pushnil(L);
    } else {
        lua_newtable(L);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        push_json(L, json_array_get(value, i));
        lua_rawseti(L, -2, (int)i + 1);
    }
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        push_json(L, member);
        lua_setfield(L, -2, key);
    }
}

static int decode(lua_State *L, sinewi_live *self)
{
    (void)self;
    size_t size;
    const char *text = sinewi_vm_check_string(L, 2, &size);
    json_t **held = push_holder(L);
    json_error_t fault;
    if ((*held = json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault)) == NULL) {
        sinewi_vm_raise(L, "Can't parse JSON: line %d, column %d: %s", fault.line, fault.column, fault.text);
    }
    push_json(L, *held);
    /* The collector does not know how large it is, and would be in no hurry. */
    json_decref(*held);
    *held = NULL;
    return 1;
}

static int generate_guid(lua_State *L, sinewi_live *self)
{
    const bool has_braces = lua_isnoneornil(L, 2) || lua_toboolean(L, 2);
    const unsigned long long high = sinewi_hash_word(1, ++self->game->guid_count), low = sinewi_hash_word(2, high);
    char text[40];
    sinewi_format(text, sizeof text, "%s%08llX-%04llX-4%03llX-8%03llX-%012llX%s", has_braces ? "{" : "", high >> 32,
                  high >> 16 & 0xffff, high & 0xfff, low >> 52, low & 0xffffffffffff, has_braces ? "}" : "");
    return sinewi_push_string(L, text);
}

const sinewi_binding sinewi_http_members[] = {SINEWI_METHOD("JSONEncode", encode),
                                              SINEWI_METHOD("JSONDecode", decode),
                                              SINEWI_METHOD("GenerateGUID", generate_guid),
                                              {0}};
