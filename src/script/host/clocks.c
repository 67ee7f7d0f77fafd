/* clocks.c: os, tick and time. All follow the simulated clock, in UTC, from the same date in every run. */
#include "script/host/run.h"

#include <math.h>

/* The start of 2025. */
static const double start_date = 1735689600;

static int game_time(lua_State *L)
{
    lua_pushnumber(L, sinewi_host_time(L));
    return 1;
}

static int tick(lua_State *L)
{
    lua_pushnumber(L, start_date + sinewi_host_time(L));
    return 1;
}

/* A negative `otherwise` means that it is required. */
static double date_field(lua_State *L, const char *name, double otherwise)
{
    if (lua_getfield(L, 1, name) == LUA_TNIL && otherwise >= 0) {
        return otherwise;
    }
    if (!lua_isnumber(L, -1)) {
        sinewi_vm_raise(L, "the date needs a number for '%s'", name);
    }
    return trunc(lua_tonumber(L, -1));
}

static int os_time(lua_State *L)
{
    if (lua_isnoneornil(L, 1)) {
        lua_pushnumber(L, floor(start_date + sinewi_host_time(L)));
        return 1;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    /* In years that start in March, the leap day comes last. */
    const double months = 12 * date_field(L, "year", -1) + date_field(L, "month", -1) - 3;
    const double year = floor(months / 12), month = months - 12 * year, days_before_1970 = 719469;
    const double days = 365 * year + floor(year / 4) - floor(year / 100) + floor(year / 400) +
                        floor((153 * month + 2) / 5) + date_field(L, "day", -1) - days_before_1970;
    const double seconds =
        ((days * 24 + date_field(L, "hour", 12)) * 60 + date_field(L, "min", 0)) * 60 + date_field(L, "sec", 0);
    if (seconds >= 0) {
        lua_pushnumber(L, seconds);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

static int os_date(lua_State *L)
{
    const char *format = luaL_optstring(L, 1, "%c");
    sinewi_vm_push_date(L, format + (format[0] == '!'), luaL_optnumber(L, 2, start_date + sinewi_host_time(L)));
    return 1;
}

static int os_difftime(lua_State *L)
{
    lua_pushnumber(L, luaL_checknumber(L, 1) - luaL_optnumber(L, 2, 0));
    return 1;
}

void sinewi_open_clocks(lua_State *L)
{
    static const luaL_Reg os[] = {
        {"clock", game_time}, {"date", os_date}, {"difftime", os_difftime}, {"time", os_time}, {NULL, NULL}};
    luaL_newlib(L, os);
    lua_setglobal(L, "os");
    lua_register(L, "tick", tick);
    lua_register(L, "time", game_time);
    lua_register(L, "elapsedTime", game_time);
}
