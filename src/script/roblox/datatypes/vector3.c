#include "base/rigid.h"
#include "base/trig.h"
#include "script/roblox/datatypes/datatypes.h"

static const sinewi_vm_class vector3_class;

int sinewi_push_vector3(lua_State *L, sinew_vec3 vector)
{
    *(sinew_vec3 *)sinewi_vm_new(L, &vector3_class, sizeof vector) = vector;
    return 1;
}

bool sinewi_test_vector3(lua_State *L, int index, sinew_vec3 *out_vector)
{
    const float *numbers = sinewi_vm_test_vector(L, index);
    *out_vector = numbers ? sinewi_vec3_load(numbers) : (sinew_vec3){0, 0, 0};
    return numbers != NULL;
}

sinew_vec3 sinewi_check_vector3(lua_State *L, int index)
{
    sinew_vec3 vector;
    if (!sinewi_test_vector3(L, index, &vector)) {
        sinewi_raise_mismatch(L, index, "Vector3");
    }
    return vector;
}

/* A number stands for three of itself. */
static sinew_vec3 factor(lua_State *L, int index)
{
    const float number = (float)lua_tonumber(L, index);
    return lua_isnumber(L, index) ? (sinew_vec3){number, number, number} : sinewi_check_vector3(L, index);
}

static sinew_vec3 term(lua_State *L, int index, const char *operation)
{
    sinew_vec3 vector;
    if (!sinewi_test_vector3(L, index, &vector)) {
        sinewi_vm_raise(L, "attempt to perform arithmetic (%s) on %s and %s", operation, sinewi_vm_typeof(L, 1),
                        sinewi_vm_typeof(L, 2));
    }
    return vector;
}

static float sign_of(float number)
{
    return (float)((number > 0) - (number < 0));
}

/* Defines a function that works out `formula` for each component, of `a` and of `b`. */
#define COMPONENTWISE(function, first, second, formula)                                                                \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        const sinew_vec3 u = (first), v = (second);                                                                    \
        float out[3] = {u.x, u.y, u.z};                                                                                \
        for (int i = 0; i < 3; i++) {                                                                                  \
            const float a = out[i], b = (float[]){v.x, v.y, v.z}[i];                                                   \
            (void)b, out[i] = (formula);                                                                               \
        }                                                                                                              \
        return sinewi_push_vector3(L, sinewi_vec3_load(out));                                                          \
    }
#define EACH_OF_ONE(function, formula) COMPONENTWISE(function, sinewi_check_vector3(L, 1), u, formula)

COMPONENTWISE(add, term(L, 1, "add"), term(L, 2, "add"), a + b)
COMPONENTWISE(subtract, term(L, 1, "sub"), term(L, 2, "sub"), a - b)
COMPONENTWISE(multiply, factor(L, 1), factor(L, 2), (a * b))
COMPONENTWISE(divide, factor(L, 1), factor(L, 2), a / b)
COMPONENTWISE(divide_down, factor(L, 1), factor(L, 2), floorf(a / b))
COMPONENTWISE(least, sinewi_check_vector3(L, 1), sinewi_check_vector3(L, 2), fminf(a, b))
COMPONENTWISE(greatest, sinewi_check_vector3(L, 1), sinewi_check_vector3(L, 2), fmaxf(a, b))
COMPONENTWISE(unit, sinewi_check_vector3(L, 1), sinewi_vec3_scale((sinew_vec3){1, 1, 1}, sinewi_vec3_length(u)), a / b)
EACH_OF_ONE(negate, -a)
EACH_OF_ONE(absolute, fabsf(a))
EACH_OF_ONE(round_up, ceilf(a))
EACH_OF_ONE(round_down, floorf(a))
EACH_OF_ONE(signs, sign_of(a))

static int component(lua_State *L)
{
    const float *numbers = sinewi_vm_check_object(L, 1, &vector3_class);
    return sinewi_push_number(L, numbers[(lua_tostring(L, 2)[0] | ' ') - 'x']);
}

static int magnitude(lua_State *L)
{
    return sinewi_push_number(L, sinewi_vec3_length(sinewi_check_vector3(L, 1)));
}

static int dot(lua_State *L)
{
    return sinewi_push_number(L, sinewi_vec3_dot(sinewi_check_vector3(L, 1), sinewi_check_vector3(L, 2)));
}

static int cross(lua_State *L)
{
    return sinewi_push_vector3(L, sinewi_vec3_cross(sinewi_check_vector3(L, 1), sinewi_check_vector3(L, 2)));
}

static int angle(lua_State *L)
{
    const sinew_vec3 a = sinewi_check_vector3(L, 1), b = sinewi_check_vector3(L, 2), normal = sinewi_vec3_cross(a, b);
    const double radians = sinewi_atan2(sinewi_vec3_length(normal), sinewi_vec3_dot(a, b));
    const bool against = !lua_isnoneornil(L, 3) && sinewi_vec3_dot(normal, sinewi_check_vector3(L, 3)) < 0;
    return sinewi_push_number(L, against ? -radians : radians);
}

static int lerp(lua_State *L)
{
    const sinew_vec3 from = sinewi_check_vector3(L, 1), to = sinewi_check_vector3(L, 2);
    const float fraction = (float)luaL_checknumber(L, 3);
    return sinewi_push_vector3(L, fraction == 1 ? to : sinewi_vec3_lerp(from, to, fraction));
}

bool sinewi_is_near(float a, float b, double epsilon)
{
    return a == b || fabsf(a - b) <= (fabsf(a) + 1) * epsilon;
}

static int fuzzy_equal(lua_State *L)
{
    const sinew_vec3 a = sinewi_check_vector3(L, 1), b = sinewi_check_vector3(L, 2);
    const double epsilon = luaL_optnumber(L, 3, 1e-5);
    return sinewi_push_boolean(L, sinewi_is_near(a.x, b.x, epsilon) && sinewi_is_near(a.y, b.y, epsilon) &&
                                      sinewi_is_near(a.z, b.z, epsilon));
}

static int equal(lua_State *L)
{
    sinew_vec3 a, b;
    return sinewi_push_boolean(L, sinewi_test_vector3(L, 1, &a) && sinewi_test_vector3(L, 2, &b) && a.x == b.x &&
                                      a.y == b.y && a.z == b.z);
}

static int to_text(lua_State *L)
{
    return sinewi_push_floats_text(L, sinewi_vm_check_object(L, 1, &vector3_class), 3);
}

static int create(lua_State *L)
{
    return sinewi_push_vector3(L, (sinew_vec3){(float)luaL_optnumber(L, 1, 0), (float)luaL_optnumber(L, 2, 0),
                                               (float)luaL_optnumber(L, 3, 0)});
}

/* Numbered as Enum.NormalId: +X, +Y, +Z, and then their opposites. */
static int push_direction(lua_State *L, int32_t face)
{
    float numbers[3] = {0, 0, 0};
    numbers[face % 3] = face < 3 ? 1 : -1;
    return sinewi_push_vector3(L, sinewi_vec3_load(numbers));
}

static int from_normal(lua_State *L)
{
    return push_direction(L, sinewi_check_enum(L, 1, "NormalId"));
}

static int from_axis(lua_State *L)
{
    return push_direction(L, sinewi_check_enum(L, 1, "Axis"));
}

#define CONSTANT(function, ...)                                                                                        \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        return sinewi_push_vector3(L, (sinew_vec3){__VA_ARGS__});                                                      \
    }

CONSTANT(zero, 0, 0, 0)
CONSTANT(one, 1, 1, 1)
CONSTANT(x_axis, 1, 0, 0)
CONSTANT(y_axis, 0, 1, 0)
CONSTANT(z_axis, 0, 0, 1)

/* clang-format off */
static const sinewi_vm_class vector3_class = {
    .name = "Vector3",
    .is_vector = true,
    .methods = (const luaL_Reg[]){
        {"Abs", absolute}, {"Ceil", round_up}, {"Floor", round_down}, {"Sign", signs}, {"Dot", dot}, {"Cross", cross},
        {"Angle", angle}, {"Lerp", lerp}, {"Min", least}, {"Max", greatest}, {"FuzzyEq", fuzzy_equal}, {"lerp", lerp},
        {"dot", dot}, {"cross", cross}, {0}},
    .getters = (const luaL_Reg[]){
        {"X", component}, {"Y", component}, {"Z", component}, {"Magnitude", magnitude}, {"Unit", unit},
        {"x", component}, {"y", component}, {"z", component}, {"magnitude", magnitude}, {"unit", unit}, {0}},
    .metamethods = (const luaL_Reg[]){
        {"__add", add}, {"__sub", subtract}, {"__mul", multiply}, {"__div", divide}, {"__idiv", divide_down},
        {"__unm", negate}, {"__eq", equal}, {"__tostring", to_text}, {0}}};

const sinewi_datatype sinewi_vector3_type = {
    &vector3_class,
    (const luaL_Reg[]){{"new", create}, {"FromNormalId", from_normal}, {"FromAxis", from_axis}, {0}},
    (const luaL_Reg[]){{"zero", zero}, {"one", one}, {"xAxis", x_axis}, {"yAxis", y_axis}, {"zAxis", z_axis}, {0}}};
/* clang-format on */
