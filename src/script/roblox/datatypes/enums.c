/* enums.c: Enum, each Enum in it, and their items. Each has one object, so that they can be a table's keys. */
#include "script/roblox/datatypes/datatypes.h"

#include <string.h>

typedef struct entry {
    const sinewi_enum *owner;
    const sinewi_enum_item *item; /* NULL for the Enum itself. */
} entry;

static const sinewi_vm_class enum_class, item_class;

static int push_entry(lua_State *L, const sinewi_enum *owner, const sinewi_enum_item *item)
{
    void *key = item ? (void *)item : (void *)owner;
    lua_pushlightuserdata(L, key);
    if (lua_rawget(L, LUA_REGISTRYINDEX) == LUA_TNIL) {
        lua_pop(L, 1);
        *(entry *)sinewi_vm_new(L, item ? &item_class : &enum_class, sizeof(entry)) = (entry){owner, item};
        lua_pushlightuserdata(L, key);
        lua_pushvalue(L, -2);
        lua_rawset(L, LUA_REGISTRYINDEX);
    }
    return 1;
}

static const char *enum_name_at(const void *list, int32_t index)
{
    return ((const sinewi_enum *)list)[index].name;
}

static const char *item_name_at(const void *list, int32_t index)
{
    return ((const sinewi_enum_item *)list)[index].name;
}

static const sinewi_enum *need_enum(lua_State *L, const char *name)
{
    int32_t i = 0;
    for (; sinewi_enums[i].name != NULL; i++) {
        if (strcmp(sinewi_enums[i].name, name) == 0) {
            return &sinewi_enums[i];
        }
    }
    sinewi_vm_raise_unknown(L, name, "member of Enum", i, enum_name_at, sinewi_enums);
}

/* Of two names for one number, the first stands for both. */
static const sinewi_enum_item *item_numbered(const sinewi_enum *owner, double value)
{
    const sinewi_enum_item *item = owner->items;
    while (item->name != NULL && item->value != value) {
        item++;
    }
    return item->name ? item : NULL;
}

static const sinewi_enum_item *item_named(const sinewi_enum *owner, const char *name)
{
    const sinewi_enum_item *item = owner->items;
    while (item->name != NULL && strcmp(item->name, name) != 0) {
        item++;
    }
    return item->name ? item_numbered(owner, item->value) : NULL;
}

static const sinewi_enum_item *need_item(lua_State *L, const sinewi_enum *owner, int index)
{
    const bool by_number = lua_type(L, index) == LUA_TNUMBER;
    const sinewi_enum_item *item = by_number ? item_numbered(owner, lua_tonumber(L, index))
                                             : item_named(owner, sinewi_vm_check_string(L, index, NULL));
    if (item == NULL) {
        int32_t count = 0;
        while (owner->items[count].name != NULL) {
            count++;
        }
        const char *wanted = sinewi_vm_tostring(L, index, NULL);
        sinewi_vm_raise_unknown(L, wanted, lua_pushfstring(L, "member of Enum.%s", owner->name), count, item_name_at,
                                owner->items);
    }
    return item;
}

int sinewi_push_enum(lua_State *L, const char *enumeration, double value)
{
    const sinewi_enum *owner = need_enum(L, enumeration);
    const sinewi_enum_item *item = item_numbered(owner, value);
    return push_entry(L, owner, item ? item : owner->items);
}

const char *sinewi_test_enum(lua_State *L, int index)
{
    const entry *given = sinewi_vm_test(L, index, &item_class);
    return given ? given->owner->name : NULL;
}

int32_t sinewi_check_enum(lua_State *L, int index, const char *enumeration)
{
    const sinewi_enum *owner = need_enum(L, enumeration);
    const entry *given = sinewi_vm_test(L, index, &item_class);
    if (given != NULL && given->owner != owner) {
        sinewi_vm_raise(L, "an Enum.%s was expected, and not Enum.%s.%s", enumeration, given->owner->name,
                        given->item->name);
    }
    if (given == NULL && !lua_isstring(L, index)) {
        char expected[48];
        sinewi_format(expected, sizeof expected, "Enum.%s", enumeration);
        sinewi_raise_mismatch(L, index, expected);
    }
    return (given ? given->item : need_item(L, owner, index))->value;
}

int32_t sinewi_optional_enum(lua_State *L, int index, const char *enumeration, int32_t otherwise)
{
    return lua_isnoneornil(L, index) ? otherwise : sinewi_check_enum(L, index, enumeration);
}

static int index_enums(lua_State *L)
{
    return push_entry(L, need_enum(L, sinewi_vm_check_string(L, 2, NULL)), NULL);
}

static int get_enums(lua_State *L)
{
    lua_newtable(L);
    for (int i = 0; sinewi_enums[i].name != NULL; i++) {
        push_entry(L, &sinewi_enums[i], NULL);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static const sinewi_enum *self_enum(lua_State *L)
{
    return ((const entry *)sinewi_vm_check_object(L, 1, &enum_class))->owner;
}

static int index_enum(lua_State *L)
{
    return push_entry(L, self_enum(L), need_item(L, self_enum(L), 2));
}

static int get_items(lua_State *L)
{
    const sinewi_enum *owner = self_enum(L);
    lua_newtable(L);
    for (int i = 0; owner->items[i].name != NULL && item_named(owner, owner->items[i].name) == &owner->items[i]; i++) {
        push_entry(L, owner, &owner->items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int push_item_or_nil(lua_State *L, const sinewi_enum_item *item)
{
    lua_pushnil(L);
    return item ? push_entry(L, self_enum(L), item) : 1;
}

static int from_name(lua_State *L)
{
    return push_item_or_nil(L, item_named(self_enum(L), sinewi_vm_check_string(L, 2, NULL)));
}

static int from_value(lua_State *L)
{
    return push_item_or_nil(L, item_numbered(self_enum(L), luaL_checknumber(L, 2)));
}

static int enum_text(lua_State *L)
{
    return sinewi_push_string(L, self_enum(L)->name);
}

static const entry *self_item(lua_State *L)
{
    return sinewi_vm_check_object(L, 1, &item_class);
}

static int item_name(lua_State *L)
{
    return sinewi_push_string(L, self_item(L)->item->name);
}

static int item_value(lua_State *L)
{
    return sinewi_push_number(L, self_item(L)->item->value);
}

static int item_type(lua_State *L)
{
    return push_entry(L, self_item(L)->owner, NULL);
}

static int item_is_a(lua_State *L)
{
    return sinewi_push_boolean(L, strcmp(self_item(L)->owner->name, sinewi_vm_check_string(L, 2, NULL)) == 0);
}

static int item_text(lua_State *L)
{
    lua_pushfstring(L, "Enum.%s.%s", self_item(L)->owner->name, self_item(L)->item->name);
    return 1;
}

/* clang-format off */
static const sinewi_vm_class enums_class = {
    .name = "Enums",
    .methods = (const luaL_Reg[]){{"GetEnums", get_enums}, {0}},
    .metamethods = (const luaL_Reg[]){{"__index", index_enums}, {0}}};

static const sinewi_vm_class enum_class = {
    .name = "Enum",
    .methods = (const luaL_Reg[]){{"GetEnumItems", get_items}, {"FromName", from_name}, {"FromValue", from_value}, {0}},
    .metamethods = (const luaL_Reg[]){{"__index", index_enum}, {"__tostring", enum_text}, {0}}};

static const sinewi_vm_class item_class = {
    .name = "EnumItem",
    .methods = (const luaL_Reg[]){{"IsA", item_is_a}, {0}},
    .getters = (const luaL_Reg[]){{"Name", item_name}, {"Value", item_value}, {"EnumType", item_type}, {0}},
    .metamethods = (const luaL_Reg[]){{"__tostring", item_text}, {0}}};
/* clang-format on */

const sinewi_datatype sinewi_enums_type = {.class = &enums_class}, sinewi_enum_type = {.class = &enum_class},
                      sinewi_enum_item_type = {.class = &item_class};
