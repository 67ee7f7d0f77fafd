#include "script/module/module.h"
#include "script/roblox/datatypes/datatypes.h"

#include <string.h>

static const char *option_name(const void *list, int32_t index)
{
    return ((const sinewi_option *)list)[index].name;
}

static const char *priority_name(const void *list, int32_t index)
{
    (void)list;
    return sinew_priority_name((sinew_priority)(SINEW_PRIORITY_CORE + index));
}

/* These three read the value on top. */
static void need(lua_State *L, bool is_right, const char *name, const char *wanted)
{
    if (!is_right) {
        sinewi_vm_raise(L, "the option %s must be %s, not a %s", name, wanted, sinewi_vm_typeof(L, -1));
    }
}

static sinew_priority read_priority(lua_State *L)
{
    const char *text = sinewi_vm_tostring(L, -1, NULL), *dot = strrchr(text, '.'), *name = dot ? dot + 1 : text;
    int32_t count = 0;
    for (; priority_name(NULL, count) != NULL; count++) {
        if (strcmp(priority_name(NULL, count), name) == 0) {
            return (sinew_priority)(SINEW_PRIORITY_CORE + count);
        }
    }
    sinewi_vm_raise_unknown(L, name, "priority", count, priority_name, NULL);
}

static sinew_mask *read_mask(lua_State *L)
{
    sinewi_layer *layer = lua_touserdata(L, 3);
    sinew_error error;
    sinewi_vm_check(L, sinew_mask_create(sinew_animator_rig(layer->animator), 0, &layer->mask, &error), &error);
    if (!lua_istable(L, -1)) {
        sinew_mask_set_subtree(layer->mask, sinewi_character_joint(L, -1), 1);
    }
    for (int32_t i = lua_istable(L, -1) ? sinewi_vm_length(L, -1) : 0; i >= 1; i--, lua_pop(L, 1)) {
        sinewi_vm_item(L, -1, i);
        sinew_mask_set_subtree(layer->mask, sinewi_character_joint(L, -1), 1);
    }
    return layer->mask;
}

static void read_option(lua_State *L, const sinewi_option *option, void *field)
{
    const sinewi_option_kind kind = option->kind;
    const double number = lua_tonumber(L, -1);
    if (kind == SINEWI_OPTION_FLOAT || kind == SINEWI_OPTION_DOUBLE || kind == SINEWI_OPTION_INT) {
        need(L, lua_type(L, -1) == LUA_TNUMBER, option->name, "a number");
    } else if (kind == SINEWI_OPTION_FLAG || kind == SINEWI_OPTION_LOOP) {
        need(L, lua_isboolean(L, -1), option->name, "true or false");
    }
    switch (kind) {
    case SINEWI_OPTION_FLOAT: *(float *)field = (float)number; break;
    case SINEWI_OPTION_DOUBLE: *(double *)field = number; break;
    case SINEWI_OPTION_INT: *(int32_t *)field = sinewi_vm_check_int(L, -1); break;
    case SINEWI_OPTION_FLAG: *(bool *)field = lua_toboolean(L, -1); break;
    case SINEWI_OPTION_LOOP: *(sinew_loop *)field = lua_toboolean(L, -1) ? SINEW_LOOP_REPEAT : SINEW_LOOP_ONCE; break;
    case SINEWI_OPTION_VECTOR: need(L, sinewi_test_vector3(L, -1, field), option->name, "a Vector3"); break;
    case SINEWI_OPTION_JOINT: *(int32_t *)field = sinewi_character_joint(L, -1); break;
    case SINEWI_OPTION_CLIP: *(sinew_clip **)field = sinewi_character_clip(L, -1); break;
    case SINEWI_OPTION_PRIORITY: *(sinew_priority *)field = read_priority(L); break;
    case SINEWI_OPTION_MASK: *(sinew_mask **)field = read_mask(L); break;
    case SINEWI_OPTION_TEXT:
        need(L, lua_type(L, -1) == LUA_TSTRING, option->name, "a string");
        *(const char **)field = lua_tostring(L, -1);
        break;
    default: break;
    }
}

void sinewi_read_options(lua_State *L, int table, const sinewi_option *options, void *desc)
{
    const int top = lua_gettop(L);
    table = lua_absindex(L, table);
    if (lua_isnoneornil(L, table)) {
        return;
    }
    if (!lua_istable(L, table)) {
        sinewi_vm_raise(L, "expected a table of options, got a %s", sinewi_vm_typeof(L, table));
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    for (lua_pushnil(L); sinewi_vm_next(L, table); lua_settop(L, top + 1)) {
        const char *name = sinewi_vm_tostring(L, -2, NULL);
        int32_t found = 0;
        while (options[found].name != NULL && strcmp(options[found].name, name) != 0) {
            found++;
        }
        if (options[found].name == NULL) {
            sinewi_vm_raise_unknown(L, name, "option", found, option_name, options);
        }
        lua_pop(L, 1);
        read_option(L, &options[found], (char *)desc + options[found].offset);
    }
}

int32_t sinewi_push_list_option(lua_State *L, int table, const char *name)
{
    if (lua_getfield(L, table, name) == LUA_TNIL) {
        return 0;
    }
    need(L, lua_istable(L, -1), name, "a list");
    if (sinewi_vm_length(L, -1) == 0 && (lua_pushnil(L), sinewi_vm_next(L, -2))) {
        sinewi_vm_raise(L, "the option %s must be a list, as in { first, second }, with no names for its items", name);
    }
    return sinewi_vm_length(L, -1);
}

void *sinewi_push_scratch(lua_State *L, int32_t count, size_t item_size)
{
    static const sinewi_vm_class scratch = {.name = "Scratch"};
    return sinewi_vm_new(L, &scratch, (size_t)count * item_size);
}
