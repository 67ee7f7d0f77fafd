/* curve_key.c: FloatCurveKey and RotationCurveKey. */
#include "formats/roblox/vocabulary.h"
#include "script/roblox/datatypes/datatypes.h"

static const sinewi_vm_class float_class, rotation_class;

static const sinewi_datatype *type_for(sinewi_kind kind)
{
    return kind == SINEWI_FLOAT_CURVE ? &sinewi_float_key_type : &sinewi_rotation_key_type;
}

int sinewi_push_curve_key(lua_State *L, sinewi_kind kind, sinewi_curve_key key)
{
    *(sinewi_curve_key *)sinewi_vm_new(L, type_for(kind)->class, sizeof key) = key;
    return 1;
}

sinewi_curve_key sinewi_check_curve_key(lua_State *L, int index, sinewi_kind kind)
{
    return *(sinewi_curve_key *)sinewi_check_datatype(L, index, type_for(kind));
}

double sinewi_check_key_time(lua_State *L, int index)
{
    const int latest = INT32_MAX / SINEWI_TICKS_A_SECOND;
    const double time = sinewi_check_finite(L, index);
    if (fabs(time) > latest) {
        sinewi_vm_raise(L, "a key's time must be within %d seconds of 0, and not %g", latest, time);
    }
    return (float)time;
}

static sinewi_kind self_kind(lua_State *L)
{
    return sinewi_vm_test(L, 1, &float_class) ? SINEWI_FLOAT_CURVE : SINEWI_ROTATION_CURVE;
}

static sinewi_curve_key *self_key(lua_State *L)
{
    return sinewi_check_datatype(L, 1, type_for(self_kind(L)));
}

static void read_value(lua_State *L, int index, sinewi_kind kind, sinewi_curve_key *key)
{
    const sinew_quat value = kind == SINEWI_FLOAT_CURVE
                                 ? (sinew_quat){.x = (float)sinewi_check_finite(L, index)}
                                 : sinewi_cframe_transform(sinewi_check_cframe(L, index)).rotation;
    key->value[0] = value.x;
    key->value[1] = value.y;
    key->value[2] = value.z;
    key->value[3] = value.w;
}

static int create(lua_State *L, sinewi_kind kind)
{
    sinewi_curve_key key = {.time = sinewi_check_key_time(L, 1)};
    read_value(L, 2, kind, &key);
    key.mode = (uint8_t)sinewi_optional_enum(L, 3, "KeyInterpolationMode", SINEWI_MODE_CUBIC);
    return sinewi_push_curve_key(L, kind, key);
}

static int create_float(lua_State *L)
{
    return create(L, SINEWI_FLOAT_CURVE);
}

static int create_rotation(lua_State *L)
{
    return create(L, SINEWI_ROTATION_CURVE);
}

static int get(lua_State *L)
{
    const sinewi_curve_key *key = self_key(L);
    const char letter = lua_tostring(L, 2)[0];
    switch (letter) {
    case 'T': return sinewi_push_number(L, key->time);
    case 'I': return sinewi_push_enum(L, "KeyInterpolationMode", key->mode);
    case 'V':
        return self_kind(L) == SINEWI_FLOAT_CURVE
                   ? sinewi_push_number(L, key->value[0])
                   : sinewi_push_cframe(
                         L, sinewi_cframe_from((sinew_vec3){0, 0, 0}, sinewi_dquat_narrow(sinewi_key_rotation(key))));
    default: lua_pushnil(L); return key->by_hand[letter == 'R'] ? sinewi_push_number(L, key->slopes[letter == 'R']) : 1;
    }
}

static int set(lua_State *L)
{
    sinewi_curve_key *key = self_key(L);
    const char letter = lua_tostring(L, 2)[0];
    switch (letter) {
    case 'T': key->time = sinewi_check_key_time(L, 3); break;
    case 'I': key->mode = (uint8_t)sinewi_check_enum(L, 3, "KeyInterpolationMode"); break;
    case 'V': read_value(L, 3, self_kind(L), key); break;
    default:
        key->slopes[letter == 'R'] = (float)sinewi_optional_finite(L, 3, 0);
        key->by_hand[letter == 'R'] = !lua_isnil(L, 3);
    }
    return 0;
}

/* clang-format off */
#define PROPERTIES(function) {{"Time", function}, {"Value", function}, {"Interpolation", function}, \
                              {"LeftTangent", function}, {"RightTangent", function}, {0}}
/* clang-format on */
static const luaL_Reg getters[] = PROPERTIES(get), setters[] = PROPERTIES(set);

static const sinewi_vm_class float_class = {"FloatCurveKey", .getters = getters, .setters = setters};
static const sinewi_vm_class rotation_class = {"RotationCurveKey", .getters = getters, .setters = setters};

const sinewi_datatype sinewi_float_key_type = {&float_class, (const luaL_Reg[]){{"new", create_float}, {0}}, NULL};
const sinewi_datatype sinewi_rotation_key_type = {&rotation_class, (const luaL_Reg[]){{"new", create_rotation}, {0}},
                                                  NULL};
