/* values.c: vec3, cframe and color, which make the same values as Vector3, CFrame and Color3, and the passing of
 * properties' values to and from scripts. */
#include "script/characters/thing.h"

#include <string.h>

int sinewi_push_tidy(lua_State *L, double number)
{
    const double size = fabs(number);
    if (size < 1e-9 || size > 1e6 || (double)(float)number != number) {
        return sinewi_push_number(L, number);
    }
    double scale = 1;
    while (size * scale < 1e5) {
        scale *= 10;
    }
    const double six_digits = floor(number * scale + 0.5) / scale;
    return sinewi_push_number(L, (float)six_digits == (float)number ? six_digits : number);
}

int sinewi_push_value(lua_State *L, const sinew_value *value)
{
    switch (value->kind) {
    case SINEW_VALUE_FLAG: return sinewi_push_boolean(L, value->flag);
    case SINEW_VALUE_NUMBER: return sinewi_push_tidy(L, value->number);
    case SINEW_VALUE_VECTOR: return sinewi_push_vector3(L, value->vector);
    case SINEW_VALUE_COLOR: return sinewi_push_color3(L, value->vector);
    case SINEW_VALUE_FRAME:
        return sinewi_push_cframe(L, sinewi_cframe_from(value->frame.translation, value->frame.rotation));
    default: return sinewi_push_string(L, value->text);
    }
}

sinew_value sinewi_to_value(lua_State *L, int index, const char *name)
{
    sinew_value value = {.kind = SINEW_VALUE_VECTOR};
    if (lua_isboolean(L, index)) {
        value = (sinew_value){.kind = SINEW_VALUE_FLAG, .flag = lua_toboolean(L, index)};
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        value = (sinew_value){.kind = SINEW_VALUE_NUMBER, .number = lua_tonumber(L, index)};
    } else if (lua_type(L, index) == LUA_TSTRING || lua_isnil(L, index)) {
        /* Nil takes a sheet off. */
        value = (sinew_value){.kind = SINEW_VALUE_TEXT, .text = lua_isnil(L, index) ? "" : lua_tostring(L, index)};
    } else if (sinewi_vm_test(L, index, sinewi_color3_type.class) != NULL) {
        value = (sinew_value){.kind = SINEW_VALUE_COLOR, .vector = sinewi_check_color3(L, index)};
    } else if (sinewi_vm_test(L, index, sinewi_cframe_type.class) != NULL) {
        value = (sinew_value){.kind = SINEW_VALUE_FRAME, .frame = sinewi_check_frame(L, index)};
    } else if (!sinewi_test_vector3(L, index, &value.vector)) {
        sinewi_vm_raise(L, "%s cannot be a %s", name, sinewi_vm_typeof(L, index));
    }
    return value;
}

static lua_CFunction find_function(const luaL_Reg *list, const char *name)
{
    while (list->name != NULL && strcmp(list->name, name) != 0) {
        list++;
    }
    return list->func;
}

static int construct(lua_State *L)
{
    lua_remove(L, 1);
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* A table that can be called as the type's `new`. `names` has ours and then the type's, for each of its members. */
static void open_type(lua_State *L, const char *global, const sinewi_datatype *type, const char *const *names)
{
    sinewi_vm_push_library(L, global, NULL);
    for (; *names != NULL; names += 2) {
        const lua_CFunction constructor = find_function(type->constructors, names[1]);
        if (constructor != NULL) {
            lua_pushcfunction(L, constructor);
        } else {
            find_function(type->constants, names[1])(L);
        }
        lua_setfield(L, -2, names[0]);
    }
    lua_getmetatable(L, -1);
    lua_pushcfunction(L, find_function(type->constructors, "new"));
    lua_pushcclosure(L, construct, 1);
    lua_setfield(L, -2, "__call");
    lua_pop(L, 1);
    lua_setglobal(L, global);
}

void sinewi_open_values(lua_State *L)
{
    /* clang-format off */
    static const char *const vectors[] = {"zero", "zero", "one", "one", "up", "yAxis", NULL};
    static const char *const frames[] = {"angles", "fromEulerAnglesYXZ", "lookAt", "lookAt", "lookAlong", "lookAlong",
                                         "fromAxisAngle", "fromAxisAngle", "identity", "identity", NULL};
    static const char *const colors[] = {"fromRGB", "fromRGB", "fromHSV", "fromHSV", "fromHex", "fromHex", NULL};
    /* clang-format on */
    open_type(L, "vec3", &sinewi_vector3_type, vectors);
    open_type(L, "cframe", &sinewi_cframe_type, frames);
    open_type(L, "color", &sinewi_color3_type, colors);
}
