/* input.c: UserInputService and ContextActionService. Nobody is at the keyboard: a script presses the keys itself. */
#include "script/roblox/classes/classes.h"

#include <string.h>

/* Of Enum.UserInputType, Enum.KeyCode and Enum.UserInputState. */
enum { LEFT_BUTTON = 0, KEYBOARD = 8, GAMEPAD = 12, FIRST_GAMEPAD_KEY = 1000, BEGIN = 0, END = 2 };

/* Their addresses name the set of what is held down, and the list of bound actions, oldest first. */
static const char held, actions;

/* An action is a list of its name, its function, and then its keys and buttons. */
enum { NAME = 1, FUNCTION, FIRST_INPUT };

static bool is_key(lua_State *L, int index)
{
    const char *enumeration = sinewi_test_enum(L, index);
    return enumeration == NULL || strcmp(enumeration, "UserInputType") != 0;
}

static void push_input(lua_State *L, int index)
{
    const char *enumeration = is_key(L, index) ? "KeyCode" : "UserInputType";
    sinewi_push_enum(L, enumeration, sinewi_check_enum(L, index, enumeration));
}

static int is_down(lua_State *L, sinewi_live *self)
{
    (void)self;
    lua_settop(L, 2);
    sinewi_host_push_table(L, &held);
    push_input(L, 2);
    lua_rawget(L, -2);
    return sinewi_push_boolean(L, lua_toboolean(L, -1));
}

static int get_mouse_delta(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_vector2(L, 0, 0);
}

const sinewi_binding sinewi_input_service_members[] = {SINEWI_READ_ONLY("KeyboardEnabled", sinewi_say_yes),
                                                       SINEWI_READ_ONLY("MouseEnabled", sinewi_say_yes),
                                                       SINEWI_READ_ONLY("TouchEnabled", sinewi_say_no),
                                                       SINEWI_READ_ONLY("GamepadEnabled", sinewi_say_no),
                                                       SINEWI_METHOD("IsKeyDown", is_down),
                                                       SINEWI_METHOD("IsMouseButtonPressed", is_down),
                                                       SINEWI_METHOD("GetMouseDelta", get_mouse_delta),
                                                       SINEWI_METHOD("GetFocusedTextBox", sinewi_say_nil),
                                                       SINEWI_SIGNAL("InputBegan"),
                                                       SINEWI_SIGNAL("InputChanged"),
                                                       SINEWI_SIGNAL("InputEnded"),
                                                       SINEWI_SIGNAL("JumpRequest"),
                                                       {0}};

/* ---- Actions ---- */

/* Whether the list at `list` has the value at `value`, from `first` to `last`. */
static bool lists(lua_State *L, int list, int value, int32_t first, int32_t last)
{
    bool found = false;
    for (int32_t i = first; !found && i <= last; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, list, i);
        found = lua_rawequal(L, -1, value);
    }
    return found;
}

static int unbind_action(lua_State *L, sinewi_live *self)
{
    (void)self;
    sinewi_vm_check_string(L, 2, NULL);
    sinewi_host_push_table(L, &actions);
    const int all = lua_gettop(L);
    for (int32_t i = 1, kept = 0, count = sinewi_vm_length(L, all); i <= count; i++, lua_settop(L, all)) {
        lua_rawgeti(L, all, i);
        lua_pushnil(L);
        lua_rawseti(L, all, i);
        if (!lists(L, all + 1, 2, NAME, NAME)) {
            lua_rawseti(L, all, ++kept);
        }
    }
    lua_pop(L, 1);
    return 0;
}

static int bind_action(lua_State *L, sinewi_live *self)
{
    enum { FIRST_ARGUMENT = 5 };
    const int last = lua_gettop(L);
    luaL_checktype(L, 3, LUA_TFUNCTION);
    unbind_action(L, self);
    sinewi_host_push_table(L, &actions);
    lua_newtable(L);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, NAME);
    lua_pushvalue(L, 3);
    lua_rawseti(L, -2, FUNCTION);
    for (int i = FIRST_ARGUMENT; i <= last; i++) {
        push_input(L, i);
        lua_rawseti(L, -2, FIRST_INPUT + i - FIRST_ARGUMENT);
    }
    lua_rawseti(L, last + 1, sinewi_vm_length(L, last + 1) + 1);
    return 0;
}

const sinewi_binding sinewi_action_service_members[] = {
    SINEWI_METHOD("BindAction", bind_action), SINEWI_METHOD("UnbindAction", unbind_action), {0}};

/* ---- Pressing. The key or the button is at 1. ---- */

/* Only the newest action for it is called, and this gives whether there was one. */
static bool call_action(lua_State *L, sinewi_live *input, int32_t state)
{
    sinewi_host_push_table(L, &actions);
    const int all = lua_gettop(L), action = all + 1;
    for (int32_t i = sinewi_vm_length(L, all); i > 0; i--, lua_settop(L, all)) {
        lua_rawgeti(L, all, i);
        if (lists(L, action, 1, FIRST_INPUT, sinewi_vm_length(L, action))) {
            lua_rawgeti(L, action, FUNCTION);
            lua_rawgeti(L, action, NAME);
            sinewi_push_enum(L, "UserInputState", state);
            sinewi_push_live(L, input);
            sinewi_host_spawn(L, 3);
            return true;
        }
    }
    return false;
}

/* A click uses the tool that is held. */
static void use_tool(lua_State *L, sinewi_game *game, int32_t state)
{
    const sinewi_instance *tool = sinewi_instance_child(sinewi_roblox_character(L), SINEWI_TOOL, NULL);
    if (tool != NULL && sinewi_get_number(tool, "Enabled") != 0 &&
        sinewi_get_number(tool, "ManualActivationOnly") == 0) {
        sinewi_fire(L, sinewi_live_of(L, game, tool), state == BEGIN ? "Activated" : "Deactivated", 0);
    }
}

static int send(lua_State *L, int32_t state)
{
    sinewi_game *game = sinewi_game_of(L);
    sinewi_live *input = sinewi_create(L, game, SINEWI_INPUT_OBJECT, "InputObject");
    const int32_t key = is_key(L, 1) ? sinewi_check_enum(L, 1, "KeyCode") : 0;
    const int32_t type = !is_key(L, 1)              ? sinewi_check_enum(L, 1, "UserInputType")
                         : key >= FIRST_GAMEPAD_KEY ? GAMEPAD
                                                    : KEYBOARD;
    sinewi_put_number(L, input, "KeyCode", key);
    sinewi_put_number(L, input, "UserInputType", type);
    sinewi_put_number(L, input, "UserInputState", state);
    sinewi_host_push_table(L, &held);
    lua_pushvalue(L, 1);
    lua_pushboolean(L, state == BEGIN);
    lua_rawset(L, -3);
    const bool is_taken = call_action(L, input, state);
    sinewi_push_live(L, input);
    lua_pushboolean(L, is_taken);
    sinewi_fire(L, game->services[SINEWI_USER_INPUT_SERVICE], state == BEGIN ? "InputBegan" : "InputEnded", 2);
    if (type == LEFT_BUTTON && !is_taken) {
        use_tool(L, game, state);
    }
    return 0;
}

static int let_go(lua_State *L)
{
    return send(L, END);
}

int sinewi_roblox_press(lua_State *L)
{
    const double seconds = sinewi_optional_finite(L, 2, 0.1);
    push_input(L, 1);
    lua_replace(L, 1);
    lua_pushcfunction(L, let_go);
    lua_pushvalue(L, 1);
    sinewi_host_delay(L, 1, seconds);
    return send(L, BEGIN);
}

int sinewi_roblox_chat(lua_State *L)
{
    sinewi_vm_check_string(L, 1, NULL);
    lua_settop(L, 1);
    sinewi_fire(L, sinewi_game_of(L)->player, "Chatted", 1);
    return 0;
}
