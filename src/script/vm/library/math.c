/* math.c: the math library. Its random numbers start from the same seed in every run. */
#include "base/trig.h"
#include "script/vm/library/library.h"

#include <math.h>

static double sign(double x)
{
    return (x > 0) - (x < 0);
}

static double degrees(double x)
{
    return x / (SINEWI_PI / 180);
}

static double radians(double x)
{
    return x * (SINEWI_PI / 180);
}

static const struct formula {
    const char *name;
    double (*of_one)(double x);
    double (*of_two)(double x, double y);
} formulas[] = {{"abs", fabs, NULL},    {"acos", acos, NULL},   {"asin", asin, NULL},   {"atan", atan, NULL},
                {"ceil", ceil, NULL},   {"cos", cos, NULL},     {"cosh", cosh, NULL},   {"deg", degrees, NULL},
                {"exp", exp, NULL},     {"floor", floor, NULL}, {"log10", log10, NULL}, {"rad", radians, NULL},
                {"round", round, NULL}, {"sign", sign, NULL},   {"sin", sin, NULL},     {"sinh", sinh, NULL},
                {"sqrt", sqrt, NULL},   {"tan", tan, NULL},     {"tanh", tanh, NULL},   {"atan2", NULL, atan2},
                {"fmod", NULL, fmod},   {"pow", NULL, pow}};

static int apply_formula(lua_State *L)
{
    const struct formula *formula = lua_touserdata(L, lua_upvalueindex(1));
    const double x = luaL_checknumber(L, 1);
    return sinewi_return_number(L, formula->of_one ? formula->of_one(x) : formula->of_two(x, luaL_checknumber(L, 2)));
}

static int math_log(lua_State *L)
{
    const double x = luaL_checknumber(L, 1);
    if (lua_isnoneornil(L, 2)) {
        return sinewi_return_number(L, log(x));
    }
    const double base = luaL_checknumber(L, 2);
    return sinewi_return_number(L, base == 2 ? log2(x) : base == 10 ? log10(x) : log(x) / log(base));
}

static int extreme(lua_State *L, double direction)
{
    double best = luaL_checknumber(L, 1);
    for (int i = 2, count = lua_gettop(L); i <= count; i++) {
        const double x = luaL_checknumber(L, i);
        best = x * direction > best * direction ? x : best;
    }
    return sinewi_return_number(L, best);
}

static int math_max(lua_State *L)
{
    return extreme(L, 1);
}

static int math_min(lua_State *L)
{
    return extreme(L, -1);
}

static int math_clamp(lua_State *L)
{
    const double x = luaL_checknumber(L, 1), low = luaL_checknumber(L, 2), high = luaL_checknumber(L, 3);
    luaL_argcheck(L, low <= high, 3, "max must be greater than or equal to min");
    return sinewi_return_number(L, x < low ? low : x > high ? high : x);
}

static int math_lerp(lua_State *L)
{
    const double a = luaL_checknumber(L, 1), b = luaL_checknumber(L, 2), t = luaL_checknumber(L, 3);
    return sinewi_return_number(L, t == 1 ? b : a + (b - a) * t);
}

static int math_map(lua_State *L)
{
    const double x = luaL_checknumber(L, 1), from = luaL_checknumber(L, 2), to = luaL_checknumber(L, 3);
    const double low = luaL_checknumber(L, 4), high = luaL_checknumber(L, 5);
    return sinewi_return_number(L, low + (x - from) * (high - low) / (to - from));
}

static int math_modf(lua_State *L)
{
    double whole = 0;
    const double fraction = modf(luaL_checknumber(L, 1), &whole);
    lua_pushnumber(L, whole);
    lua_pushnumber(L, fraction);
    return 2;
}

static int math_frexp(lua_State *L)
{
    int exponent = 0;
    lua_pushnumber(L, frexp(luaL_checknumber(L, 1), &exponent));
    lua_pushnumber(L, exponent);
    return 2;
}

static int math_ldexp(lua_State *L)
{
    const double fraction = luaL_checknumber(L, 1);
    return sinewi_return_number(L, ldexp(fraction, sinewi_vm_check_int(L, 2)));
}

static int math_isnan(lua_State *L)
{
    const double x = luaL_checknumber(L, 1);
    return sinewi_return_flag(L, isnan(x));
}

static int math_isinf(lua_State *L)
{
    const double x = luaL_checknumber(L, 1);
    return sinewi_return_flag(L, isinf(x));
}

static int math_isfinite(lua_State *L)
{
    const double x = luaL_checknumber(L, 1);
    return sinewi_return_flag(L, isfinite(x));
}

/* O'Neill's PCG, the XSH RR member of the family. */
static uint32_t next_random(uint64_t *state)
{
    const uint64_t old = *state;
    *state = old * UINT64_C(6364136223846793005) + 105;
    const uint32_t bits = (uint32_t)((old >> 18 ^ old) >> 27), turn = (uint32_t)(old >> 59);
    return bits >> turn | bits << (-turn & 31);
}

static void seed_random(lua_State *L, int64_t seed)
{
    uint64_t *state = &sinewi_machine_of(L)->random_state;
    *state = 0;
    next_random(state);
    *state += (uint64_t)seed;
    next_random(state);
}

static int math_randomseed(lua_State *L)
{
    seed_random(L, sinewi_vm_check_int(L, 1));
    return 0;
}

static int math_random(lua_State *L)
{
    uint64_t *state = &sinewi_machine_of(L)->random_state;
    const int count = lua_gettop(L);
    if (count == 0) {
        const uint64_t low_bits = next_random(state);
        return sinewi_return_number(L, (double)((low_bits | (uint64_t)next_random(state) << 32) >> 11) * 0x1p-53);
    }
    luaL_argcheck(L, count <= 2, 3, "there are too many");
    const int64_t low = count == 2 ? sinewi_vm_check_int(L, 1) : 1, high = sinewi_vm_check_int(L, count);
    luaL_argcheck(L, low <= high, count, "interval is empty");
    return sinewi_return_number(L, (double)(low + (int64_t)((uint64_t)(high - low + 1) * next_random(state) >> 32)));
}

/* The slope at a corner of the lattice, towards one of the twelve edges of a cube, times the way from there. */
static double corner_value(const uint32_t corner[3], const double way[3])
{
    uint32_t hash = (corner[0] & 255) | (corner[1] & 255) << 8 | (corner[2] & 255) << 16;
    for (int i = 0; i < 3; i++) {
        hash = (hash ^ hash >> 15) * 0x2c1b3c6dU + 0x297a2d39U;
    }
    const uint32_t edge = (hash >> 16) % 12, axis = edge / 4;
    return (edge & 1 ? -way[axis] : way[axis]) + (edge & 2 ? -way[(axis + 1) % 3] : way[(axis + 1) % 3]);
}

/* Perlin's improved noise. It repeats every 256, as Luau's does, but its slopes are not Luau's. */
static int math_noise(lua_State *L)
{
    uint32_t cell[3];
    double inside[3], ease[3], sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double x = fmod(axis == 0 ? luaL_checknumber(L, 1) : luaL_optnumber(L, axis + 1, 0), 256);
        const double t = inside[axis] = x - floor(x);
        cell[axis] = (uint32_t)sinewi_truncate(floor(x));
        ease[axis] = t * t * t * (t * (t * 6 - 15) + 10);
    }
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t corner[3];
        double way[3], weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            const uint32_t is_far = i >> axis & 1;
            corner[axis] = cell[axis] + is_far;
            way[axis] = inside[axis] - is_far;
            weight *= is_far ? ease[axis] : 1 - ease[axis];
        }
        sum += weight * corner_value(corner, way);
    }
    return sinewi_return_number(L, sum);
}

void sinewi_open_math(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"clamp", math_clamp}, {"frexp", math_frexp},   {"isfinite", math_isfinite},
        {"isinf", math_isinf}, {"isnan", math_isnan},   {"ldexp", math_ldexp},
        {"lerp", math_lerp},   {"log", math_log},       {"map", math_map},
        {"max", math_max},     {"min", math_min},       {"modf", math_modf},
        {"noise", math_noise}, {"random", math_random}, {"randomseed", math_randomseed},
        {NULL, NULL}};
    /* Not static, since NAN is no constant in some of Microsoft's headers. */
    const struct {
        const char *name;
        double value;
    } constants[] = {{"pi", SINEWI_PI},
                     {"tau", 2 * SINEWI_PI},
                     {"e", 2.718281828459045},
                     {"phi", 1.618033988749895},
                     {"sqrt2", 1.4142135623730951},
                     {"huge", INFINITY},
                     {"nan", NAN}};
    luaL_newlib(L, functions);
    for (size_t i = 0; i < SINEWI_COUNT(formulas); i++) {
        lua_pushlightuserdata(L, (void *)&formulas[i]);
        lua_pushcclosure(L, apply_formula, 1);
        lua_setfield(L, -2, formulas[i].name);
    }
    for (size_t i = 0; i < SINEWI_COUNT(constants); i++) {
        lua_pushnumber(L, constants[i].value);
        lua_setfield(L, -2, constants[i].name);
    }
    lua_setglobal(L, "math");
    seed_random(L, 0);
}
