/* datatypes.c: the globals that make values, and the plain values that all of the binding passes. */
#include "script/roblox/datatypes/datatypes.h"

#include <stdlib.h>

const sinewi_datatype *const sinewi_datatypes[] = {&sinewi_vector3_type,
                                                   &sinewi_vector2_type,
                                                   &sinewi_cframe_type,
                                                   &sinewi_color3_type,
                                                   &sinewi_brick_color_type,
                                                   &sinewi_enum_type,
                                                   &sinewi_enum_item_type,
                                                   &sinewi_random_type,
                                                   &sinewi_tween_info_type,
                                                   &sinewi_raycast_params_type,
                                                   &sinewi_raycast_result_type,
                                                   &sinewi_overlap_params_type,
                                                   &sinewi_ray_type,
                                                   &sinewi_range_type,
                                                   &sinewi_number_sequence_type,
                                                   &sinewi_number_point_type,
                                                   &sinewi_color_sequence_type,
                                                   &sinewi_color_point_type,
                                                   &sinewi_float_key_type,
                                                   &sinewi_rotation_key_type,
                                                   NULL};

int sinewi_push_number(lua_State *L, double number)
{
    lua_pushnumber(L, number);
    return 1;
}

int sinewi_push_boolean(lua_State *L, bool value)
{
    lua_pushboolean(L, value);
    return 1;
}

int sinewi_push_string(lua_State *L, const char *text)
{
    lua_pushstring(L, text);
    return 1;
}

void sinewi_raise_mismatch(lua_State *L, int index, const char *expected)
{
    /* A setter's stack is the object, the property's name and the value. */
    if (index == 3 && lua_type(L, 2) == LUA_TSTRING) {
        sinewi_vm_raise(L, "Unable to assign property %s. %s expected, got %s", lua_tostring(L, 2), expected,
                        sinewi_vm_typeof(L, index));
    }
    sinewi_vm_raise_type(L, index, expected);
}

void *sinewi_check_datatype(lua_State *L, int index, const sinewi_datatype *type)
{
    void *object = sinewi_vm_test(L, index, type->class);
    if (object == NULL) {
        sinewi_raise_mismatch(L, index, type->class->name);
    }
    return object;
}

bool sinewi_check_boolean(lua_State *L, int index)
{
    if (!lua_isboolean(L, index) && !lua_isnil(L, index)) {
        sinewi_raise_mismatch(L, index, "boolean");
    }
    return lua_toboolean(L, index);
}

double sinewi_check_finite(lua_State *L, int index)
{
    if (!lua_isnumber(L, index) || !isfinite(lua_tonumber(L, index))) {
        sinewi_raise_mismatch(L, index, lua_isnumber(L, index) ? "finite number" : "number");
    }
    return lua_tonumber(L, index);
}

double sinewi_optional_finite(lua_State *L, int index, double otherwise)
{
    return lua_isnoneornil(L, index) ? otherwise : sinewi_check_finite(L, index);
}

static double shortest(float number)
{
    char text[SINEWI_NUMBER_TEXT];
    for (int digits = 6; digits <= 9; digits++) {
        sinewi_format(text, sizeof text, "%.*g", digits, (double)number);
        if (strtof(text, NULL) == number) {
            break;
        }
    }
    return strtod(text, NULL) + 0.0;
}

int sinewi_push_floats_text(lua_State *L, const float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char text[SINEWI_NUMBER_TEXT];
        sinewi_number_text(shortest(numbers[i]), text);
        lua_pushfstring(L, "%s%s", i > 0 ? ", " : "", text);
    }
    lua_concat(L, count);
    return 1;
}

static void open_datatypes(lua_State *L, void *state)
{
    (void)state;
    for (const sinewi_datatype *const *each = sinewi_datatypes; *each != NULL; each++) {
        const sinewi_datatype *type = *each;
        if (type->constructors == NULL) {
            continue;
        }
        sinewi_vm_push_library(L, type->class->name, type->constructors);
        for (const luaL_Reg *constant = type->constants; constant != NULL && constant->name != NULL; constant++) {
            constant->func(L);
            lua_setfield(L, -2, constant->name);
        }
        lua_setglobal(L, type->class->name);
    }
    sinewi_vm_new(L, sinewi_enums_type.class, 1);
    lua_setglobal(L, "Enum");
}

const sinewi_vocabulary sinewi_roblox_datatypes = {
    .globals = (const char *const[]){"Vector3", "CFrame", "Color3", "BrickColor", "Enum", "Random", "TweenInfo",
                                     "RaycastParams", "FloatCurveKey", "RotationCurveKey", "Vector2", "Ray",
                                     "OverlapParams", "NumberRange", "NumberSequence", "NumberSequenceKeypoint",
                                     "ColorSequence", "ColorSequenceKeypoint", NULL},
    .state_size = 1,
    .open = open_datatypes};
