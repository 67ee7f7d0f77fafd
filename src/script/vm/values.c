/* values.c: numbers and text as Luau has them, and references. */
#include "script/vm/machine.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char printed_objects = 0;

/* The fewest digits that read back, with no zeros at the end. Gives the place of the point among them. */
static int shortest_digits(double magnitude, char digits[SINEWI_NUMBER_TEXT])
{
    char text[SINEWI_NUMBER_TEXT];
    /* A number that fewer than 15 digits pin shows them among its 15, unless it is too small to have that many. */
    for (int count = magnitude < DBL_MIN ? 1 : DBL_DIG; count <= DBL_DECIMAL_DIG; count++) {
        sinewi_format(text, sizeof text, "%.*e", count - 1, magnitude);
        if (strtod(text, NULL) == magnitude) {
            break;
        }
    }
    const char *at = text;
    size_t count = 0;
    for (; *at != 'e'; at++) {
        if (*at >= '0' && *at <= '9') {
            digits[count++] = *at;
        }
    }
    while (count > 1 && digits[count - 1] == '0') {
        count--;
    }
    digits[count] = '\0';
    return (int)strtol(at + 1, NULL, 10) + 1;
}

size_t sinewi_number_text(double number, char text[SINEWI_NUMBER_TEXT])
{
    static const char zeros[] = "000000000000000000000";
    const char *sign = signbit(number) && !isnan(number) ? "-" : "";
    const double magnitude = fabs(number);
    if (!isfinite(number)) {
        sinewi_format(text, SINEWI_NUMBER_TEXT, "%s%s", sign, isnan(number) ? "nan" : "inf");
        return strlen(text);
    }
    if (magnitude < 1e15 && magnitude == floor(magnitude)) {
        sinewi_format(text, SINEWI_NUMBER_TEXT, "%s%lld", sign, (long long)magnitude);
        return strlen(text);
    }
    char digits[SINEWI_NUMBER_TEXT];
    const int point = shortest_digits(magnitude, digits), count = (int)strlen(digits);
    if (point < -5 || point > 21) {
        sinewi_format(text, SINEWI_NUMBER_TEXT, "%s%c%s%se%+03d", sign, digits[0], count > 1 ? "." : "", digits + 1,
                      point - 1);
    } else if (point <= 0) {
        sinewi_format(text, SINEWI_NUMBER_TEXT, "%s0.%.*s%s", sign, -point, zeros, digits);
    } else if (point >= count) {
        sinewi_format(text, SINEWI_NUMBER_TEXT, "%s%s%.*s", sign, digits, point - count, zeros);
    } else {
        sinewi_format(text, SINEWI_NUMBER_TEXT, "%s%.*s.%s", sign, point, digits, digits + point);
    }
    return strlen(text);
}

const char *sinewi_vm_typeof(lua_State *L, int index)
{
    const sinewi_vm_class *class = sinewi_vm_class_of(L, index);
    return class ? class->name : luaL_typename(L, index);
}

/* In place of its address, which changes from run to run, an object shows how many were printed before it. */
static void push_numbered(lua_State *L, int index)
{
    sinewi_push_weak_table(L, &printed_objects);
    lua_pushvalue(L, index);
    lua_Integer number = lua_rawget(L, -2) == LUA_TNIL ? 0 : lua_tointeger(L, -1);
    if (number == 0) {
        number = ++sinewi_machine_of(L)->printed_count;
        lua_pushvalue(L, index);
        lua_pushinteger(L, number);
        lua_rawset(L, -4);
    }
    lua_pop(L, 2);
    char text[64];
    sinewi_format(text, sizeof text, "%s: 0x%016llx", sinewi_vm_typeof(L, index), (unsigned long long)number);
    lua_pushstring(L, text);
}

const char *sinewi_vm_tostring(lua_State *L, int index, size_t *out_size)
{
    index = lua_absindex(L, index);
    if (lua_isstring(L, index)) {
        lua_pushvalue(L, index);
    } else if (lua_isnoneornil(L, index) || lua_isboolean(L, index)) {
        lua_pushstring(L, lua_isnoneornil(L, index) ? "nil" : lua_toboolean(L, index) ? "true" : "false");
    } else if (!luaL_callmeta(L, index, "__tostring")) {
        push_numbered(L, index);
    } else if (!lua_isstring(L, -1)) {
        sinewi_vm_raise(L, "'__tostring' must return a string");
    }
    return sinewi_vm_check_string(L, -1, out_size);
}

const char *sinewi_vm_check_string(lua_State *L, int argument, size_t *out_size)
{
    const int type = lua_type(L, argument);
    if (type == LUA_TNUMBER) {
        char text[SINEWI_NUMBER_TEXT];
        argument = lua_absindex(L, argument);
        lua_pushlstring(L, text, sinewi_number_text(lua_tonumber(L, argument), text));
        lua_replace(L, argument);
    } else if (type != LUA_TSTRING) {
        sinewi_vm_raise_type(L, argument, "string");
    }
    return lua_tolstring(L, argument, out_size);
}

lua_Integer sinewi_truncate(double number)
{
    return number >= 0x1p63    ? LUA_MAXINTEGER
           : number >= -0x1p63 ? (lua_Integer)number
           : isnan(number)     ? 0
                               : LUA_MININTEGER;
}

int32_t sinewi_vm_check_int(lua_State *L, int argument)
{
    const lua_Integer whole = sinewi_truncate(luaL_checknumber(L, argument));
    return (int32_t)SINEWI_MAX(INT32_MIN, SINEWI_MIN(whole, INT32_MAX));
}

int32_t sinewi_vm_optional_int(lua_State *L, int argument, int32_t otherwise)
{
    return lua_isnoneornil(L, argument) ? otherwise : sinewi_vm_check_int(L, argument);
}

sinewi_ref sinewi_vm_ref(lua_State *L, int index)
{
    lua_pushvalue(L, index);
    const int ref = luaL_ref(L, LUA_REGISTRYINDEX);
    return ref == LUA_REFNIL ? 0 : ref;
}

void sinewi_vm_push_ref(lua_State *L, sinewi_ref ref)
{
    if (ref == 0) {
        lua_pushnil(L);
    } else {
        lua_rawgeti(L, LUA_REGISTRYINDEX, ref);
    }
}

void sinewi_vm_unref(lua_State *L, sinewi_ref ref)
{
    if (ref != 0) {
        luaL_unref(L, LUA_REGISTRYINDEX, ref);
    }
}
