/* random.c: Random. Its numbers are not Roblox's, and one with no seed gives the same in every run. */
#include "base/trig.h"
#include "script/roblox/datatypes/datatypes.h"

static const sinewi_vm_class random_class;

static int push_random(lua_State *L, uint64_t state)
{
    *(uint64_t *)sinewi_vm_new(L, &random_class, sizeof state) = state;
    return 1;
}

/* SplitMix64. From 0, and below 1. */
static double draw(lua_State *L)
{
    uint64_t *state = sinewi_vm_check_object(L, 1, &random_class);
    uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static int create(lua_State *L)
{
    static const char unseeded[] = "sinew.unseeded_randoms";
    if (!lua_isnoneornil(L, 1)) {
        return push_random(L, (uint64_t)(int64_t)fmod(floor(sinewi_check_finite(L, 1)), 0x1p53));
    }
    lua_getfield(L, LUA_REGISTRYINDEX, unseeded);
    const double count = lua_tonumber(L, -1) + 1;
    lua_pushnumber(L, count);
    lua_setfield(L, LUA_REGISTRYINDEX, unseeded);
    return push_random(L, (uint64_t)count << 40 | 1);
}

static int next_number(lua_State *L)
{
    const double low = luaL_optnumber(L, 2, 0), high = luaL_optnumber(L, 3, 1);
    return sinewi_push_number(L, low + (high - low) * draw(L));
}

static int next_integer(lua_State *L)
{
    const double a = trunc(sinewi_check_finite(L, 2)), b = trunc(sinewi_check_finite(L, 3));
    return sinewi_push_number(L, fmin(a, b) + floor((fabs(b - a) + 1) * draw(L)));
}

static int next_unit_vector(lua_State *L)
{
    const double height = 2 * draw(L) - 1, angle = 2 * SINEWI_PI * draw(L), radius = sqrt(1 - height * height);
    return sinewi_push_vector3(
        L, (sinew_vec3){(float)(radius * sinewi_cos(angle)), (float)height, (float)(radius * sinewi_sin(angle))});
}

static int shuffle(lua_State *L)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    for (int32_t last = sinewi_vm_length(L, 2); last > 1; last--) {
        const int32_t other = 1 + (int32_t)(draw(L) * last);
        lua_pushnumber(L, last);
        sinewi_vm_item(L, 2, other);
        lua_pushnumber(L, other);
        sinewi_vm_item(L, 2, last);
        lua_settable(L, 2);
        lua_settable(L, 2);
    }
    return 0;
}

static int clone(lua_State *L)
{
    return push_random(L, *(uint64_t *)sinewi_vm_check_object(L, 1, &random_class));
}

/* clang-format off */
static const sinewi_vm_class random_class = {
    .name = "Random",
    .methods = (const luaL_Reg[]){
        {"NextNumber", next_number}, {"NextInteger", next_integer}, {"NextUnitVector", next_unit_vector},
        {"Shuffle", shuffle}, {"Clone", clone}, {0}}};
/* clang-format on */

const sinewi_datatype sinewi_random_type = {&random_class, (const luaL_Reg[]){{"new", create}, {0}}, NULL};
