/* tools.c: Tool. It is in the hand while its parent is a Character, and is carried while that is its backpack. */
#include "script/characters/thing.h"

#include <string.h>

enum { EQUIPPED, UNEQUIPPED, ACTIVATED };

static sinew_block_tool *settings_of(sinewi_thing *tool)
{
    return SINEWI_DATA(sinew_block_tool, tool);
}

static bool has_tool(const sinew_block *block, const char *key)
{
    return sinew_block_find_tool(block, key) != NULL;
}

static void store_tool(lua_State *L, sinewi_thing *tool, const void *edited)
{
    sinew_block_tool settings = *(const sinew_block_tool *)edited;
    if (tool->body != NULL) {
        const bool left = sinew_block_get_state(tool->body->block)->main_left;
        settings.name = tool->key;
        settings.hand = tool->parent != tool->body ? SINEW_HAND_NONE : left ? SINEW_HAND_LEFT : SINEW_HAND_RIGHT;
        sinew_error error;
        sinewi_check_change(L, tool->body, sinew_block_set_tool(tool->body->block, &settings, &error), &error);
    }
    *settings_of(tool) = settings;
}

void sinewi_shape_tool(lua_State *L, sinewi_thing *tool, const sinew_block_limb *handle)
{
    sinew_block_tool settings = *settings_of(tool);
    settings.dimensions = handle->dimensions;
    memcpy(settings.color, handle->color, sizeof settings.color);
    store_tool(L, tool, &settings);
}

static void leave_body(lua_State *L, sinewi_thing *tool)
{
    sinewi_thing *body = tool->body;
    tool->body = NULL;
    settings_of(tool)->hand = SINEW_HAND_NONE;
    if (body != NULL && has_tool(body->block, tool->key)) {
        sinew_error error;
        sinewi_check_change(L, body, sinew_block_remove_tool(body->block, tool->key, &error), &error);
    }
}

/* Later, since a handler must not run in the middle of a change to the tree. */
static int fire_later(lua_State *L)
{
    const sinewi_thing *tool = lua_touserdata(L, 1);
    sinewi_signal_fire(L, tool->signals[lua_toboolean(L, 2) ? EQUIPPED : UNEQUIPPED], 0);
    return 0;
}

static void put_away(lua_State *L, sinewi_thing *body, const sinewi_thing *except)
{
    sinewi_thing *backpack = body->first_child;
    while (strcmp(backpack->class->name, "Backpack") != 0) {
        backpack = backpack->next;
    }
    for (sinewi_thing *child = body->first_child, *next; child != NULL; child = next) {
        next = child->next;
        if (child->class == &sinewi_tool_class && child != except) {
            sinewi_set_thing_parent(L, child, backpack);
        }
    }
}

static void tool_moved(lua_State *L, sinewi_thing *tool)
{
    const bool was_held = settings_of(tool)->hand != SINEW_HAND_NONE, held = tool->parent->block != NULL;
    leave_body(L, tool);
    if (held) {
        put_away(L, tool->parent, tool);
    }
    if (held || strcmp(tool->parent->class->name, "Backpack") == 0) {
        tool->body = tool->parent->body;
        sinewi_choose_key(L, tool, has_tool);
        store_tool(L, tool, settings_of(tool));
    }
    if (held != was_held) {
        lua_pushcfunction(L, fire_later);
        sinewi_host_defer(L, sinewi_push_thing(L, tool) + sinewi_push_boolean(L, held));
    }
}

static void create_tool(lua_State *L, sinewi_thing *tool)
{
    sinew_block_tool_init(settings_of(tool), sizeof(sinew_block_tool));
    tool_moved(L, tool);
}

int sinewi_hand_tool(lua_State *L)
{
    sinewi_thing *body = sinewi_check_thing(L, 1, &sinewi_humanoid_class)->body;
    sinewi_set_thing_parent(L, sinewi_check_thing(L, 2, &sinewi_tool_class), body);
    return 0;
}

int sinewi_stow_tools(lua_State *L)
{
    put_away(L, sinewi_check_thing(L, 1, &sinewi_humanoid_class)->body, NULL);
    return 0;
}

static int activate(lua_State *L)
{
    sinewi_thing *tool = sinewi_check_thing(L, 1, &sinewi_tool_class);
    sinewi_signal_fire(L, settings_of(tool)->hand != SINEW_HAND_NONE ? tool->signals[ACTIVATED] : NULL, 0);
    return 0;
}

/* clang-format off */
const sinewi_thing_class sinewi_tool_class = {
    .name = "Tool", .base = &sinewi_any_thing, .data_size = sizeof(sinew_block_tool),
    .methods = (const luaL_Reg[]){{"activate", activate}, {0}},
    .signals = (const char *const[]){"equipped", "unequipped", "activated", NULL},
    .records = (const sinewi_record[]){
        {&sinewi_fields_in[SINEWI_IN_TOOL], NULL, " grip size color armPose ", sizeof(sinew_block_tool), NULL, store_tool}, {0}},
    .create = create_tool, .moved = tool_moved, .destroy = leave_body};
/* clang-format on */
