#include "base/trig.h"
#include "script/roblox/datatypes/datatypes.h"

/* It is kept as a Vector3 whose z is 0, so that the two share their maths. */
static const sinewi_vm_class vector2_class;

int sinewi_push_vector2(lua_State *L, float x, float y)
{
    *(sinew_vec3 *)sinewi_vm_new(L, &vector2_class, sizeof(sinew_vec3)) = (sinew_vec3){x, y, 0};
    return 1;
}

static sinew_vec3 check(lua_State *L, int index)
{
    return *(sinew_vec3 *)sinewi_check_datatype(L, index, &sinewi_vector2_type);
}

/* A number stands for two of itself. */
static sinew_vec3 factor(lua_State *L, int index)
{
    const float number = (float)lua_tonumber(L, index);
    return lua_isnumber(L, index) ? (sinew_vec3){number, number, 0} : check(L, index);
}

static float mix(float a, float b, double fraction)
{
    return fraction == 1 ? b : a + (b - a) * (float)fraction;
}

/* Defines a function that works out `formula` for each component, of `a` and of `b`. */
#define COMPONENTWISE(function, first, second, formula)                                                                \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        const sinew_vec3 u = (first), v = (second);                                                                    \
        float out[2];                                                                                                  \
        for (int i = 0; i < 2; i++) {                                                                                  \
            const float a = i ? u.y : u.x, b = i ? v.y : v.x;                                                          \
            (void)b, out[i] = (formula);                                                                               \
        }                                                                                                              \
        return sinewi_push_vector2(L, out[0], out[1]);                                                                 \
    }

COMPONENTWISE(add, check(L, 1), check(L, 2), a + b)
COMPONENTWISE(subtract, check(L, 1), check(L, 2), a - b)
COMPONENTWISE(multiply, factor(L, 1), factor(L, 2), (a * b))
COMPONENTWISE(divide, factor(L, 1), factor(L, 2), a / b)
COMPONENTWISE(divide_down, factor(L, 1), factor(L, 2), floorf(a / b))
COMPONENTWISE(least, check(L, 1), check(L, 2), fminf(a, b))
COMPONENTWISE(greatest, check(L, 1), check(L, 2), fmaxf(a, b))
COMPONENTWISE(lerp, check(L, 1), check(L, 2), mix(a, b, luaL_checknumber(L, 3)))
COMPONENTWISE(unit, check(L, 1), u, a / sinewi_vec3_length(u))
COMPONENTWISE(negate, check(L, 1), u, -a)
COMPONENTWISE(absolute, check(L, 1), u, fabsf(a))
COMPONENTWISE(round_up, check(L, 1), u, ceilf(a))
COMPONENTWISE(round_down, check(L, 1), u, floorf(a))
COMPONENTWISE(signs, check(L, 1), u, (float)((a > 0) - (a < 0)))

static int component(lua_State *L)
{
    return sinewi_push_number(L, (lua_tostring(L, 2)[0] | ' ') == 'x' ? check(L, 1).x : check(L, 1).y);
}

static int magnitude(lua_State *L)
{
    return sinewi_push_number(L, sinewi_vec3_length(check(L, 1)));
}

static int dot(lua_State *L)
{
    return sinewi_push_number(L, sinewi_vec3_dot(check(L, 1), check(L, 2)));
}

static int cross(lua_State *L)
{
    return sinewi_push_number(L, sinewi_vec3_cross(check(L, 1), check(L, 2)).z);
}

static int angle(lua_State *L)
{
    const sinew_vec3 a = check(L, 1), b = check(L, 2);
    const double radians = sinewi_atan2(sinewi_vec3_cross(a, b).z, sinewi_vec3_dot(a, b));
    return sinewi_push_number(L, lua_toboolean(L, 3) ? radians : fabs(radians));
}

static int fuzzy_equal(lua_State *L)
{
    const sinew_vec3 a = check(L, 1), b = check(L, 2);
    const double epsilon = luaL_optnumber(L, 3, 1e-5);
    return sinewi_push_boolean(L, sinewi_is_near(a.x, b.x, epsilon) && sinewi_is_near(a.y, b.y, epsilon));
}

static int equal(lua_State *L)
{
    const sinew_vec3 *a = sinewi_vm_test(L, 1, &vector2_class), *b = sinewi_vm_test(L, 2, &vector2_class);
    return sinewi_push_boolean(L, a && b && a->x == b->x && a->y == b->y);
}

static int to_text(lua_State *L)
{
    return sinewi_push_floats_text(L, sinewi_vm_check_object(L, 1, &vector2_class), 2);
}

static int create(lua_State *L)
{
    return sinewi_push_vector2(L, (float)luaL_optnumber(L, 1, 0), (float)luaL_optnumber(L, 2, 0));
}

#define CONSTANT(function, x, y)                                                                                       \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        return sinewi_push_vector2(L, x, y);                                                                           \
    }

CONSTANT(zero, 0, 0)
CONSTANT(one, 1, 1)
CONSTANT(x_axis, 1, 0)
CONSTANT(y_axis, 0, 1)

/* clang-format off */
static const sinewi_vm_class vector2_class = {
    .name = "Vector2",
    .methods = (const luaL_Reg[]){
        {"Abs", absolute}, {"Ceil", round_up}, {"Floor", round_down}, {"Sign", signs}, {"Dot", dot}, {"Cross", cross},
        {"Angle", angle}, {"Lerp", lerp}, {"Min", least}, {"Max", greatest}, {"FuzzyEq", fuzzy_equal}, {"lerp", lerp},
        {0}},
    .getters = (const luaL_Reg[]){
        {"X", component}, {"Y", component}, {"Magnitude", magnitude}, {"Unit", unit},
        {"x", component}, {"y", component}, {"magnitude", magnitude}, {"unit", unit}, {0}},
    .metamethods = (const luaL_Reg[]){
        {"__add", add}, {"__sub", subtract}, {"__mul", multiply}, {"__div", divide}, {"__idiv", divide_down},
        {"__unm", negate}, {"__eq", equal}, {"__tostring", to_text}, {0}}};

const sinewi_datatype sinewi_vector2_type = {
    &vector2_class,
    (const luaL_Reg[]){{"new", create}, {0}},
    (const luaL_Reg[]){{"zero", zero}, {"one", one}, {"xAxis", x_axis}, {"yAxis", y_axis}, {0}}};
/* clang-format on */
