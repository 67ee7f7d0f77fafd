/* bit32.c: the bit32 library. */
#include "script/vm/library/library.h"

static uint32_t fold(lua_State *L, char operation)
{
    uint32_t bits = operation == '&' ? UINT32_MAX : 0;
    for (int i = 1, count = lua_gettop(L); i <= count; i++) {
        const uint32_t next = sinewi_check_bits(L, i);
        bits = operation == '&' ? bits & next : operation == '|' ? bits | next : bits ^ next;
    }
    return bits;
}

static int bit_band(lua_State *L)
{
    return sinewi_return_number(L, fold(L, '&'));
}

static int bit_bor(lua_State *L)
{
    return sinewi_return_number(L, fold(L, '|'));
}

static int bit_bxor(lua_State *L)
{
    return sinewi_return_number(L, fold(L, '^'));
}

static int bit_btest(lua_State *L)
{
    return sinewi_return_flag(L, fold(L, '&') != 0);
}

static int bit_bnot(lua_State *L)
{
    return sinewi_return_number(L, ~sinewi_check_bits(L, 1));
}

static uint32_t shifted_left(uint32_t bits, int64_t places)
{
    return places <= -32 || places >= 32 ? 0 : places < 0 ? bits >> -places : bits << places;
}

static int64_t check_places(lua_State *L)
{
    return sinewi_vm_check_int(L, 2);
}

static int bit_lshift(lua_State *L)
{
    return sinewi_return_number(L, shifted_left(sinewi_check_bits(L, 1), check_places(L)));
}

static int bit_rshift(lua_State *L)
{
    return sinewi_return_number(L, shifted_left(sinewi_check_bits(L, 1), -check_places(L)));
}

static int bit_arshift(lua_State *L)
{
    const uint32_t bits = sinewi_check_bits(L, 1);
    const int64_t places = check_places(L);
    return sinewi_return_number(L,
                                places > 0 && bits >> 31 ? ~shifted_left(~bits, -places) : shifted_left(bits, -places));
}

static int rotate_left(lua_State *L, int64_t direction)
{
    const uint32_t bits = sinewi_check_bits(L, 1), places = (uint32_t)(check_places(L) * direction) & 31;
    return sinewi_return_number(L, bits << places | bits >> (-places & 31));
}

static int bit_lrotate(lua_State *L)
{
    return rotate_left(L, 1);
}

static int bit_rrotate(lua_State *L)
{
    return rotate_left(L, -1);
}

/* The mask of the field that this argument and the next describe. */
static uint32_t check_field(lua_State *L, int argument, int32_t *out_first)
{
    const int32_t first = sinewi_vm_check_int(L, argument), width = sinewi_vm_optional_int(L, argument + 1, 1);
    luaL_argcheck(L, first >= 0, argument, "field cannot be negative");
    luaL_argcheck(L, width > 0, argument + 1, "width must be positive");
    if (width > 32 - (int64_t)first) {
        sinewi_vm_raise(L, "trying to access non-existent bits");
    }
    *out_first = first;
    return shifted_left(~shifted_left(UINT32_MAX, width), first);
}

static int bit_extract(lua_State *L)
{
    int32_t first = 0;
    const uint32_t bits = sinewi_check_bits(L, 1), mask = check_field(L, 2, &first);
    return sinewi_return_number(L, shifted_left(bits & mask, -first));
}

static int bit_replace(lua_State *L)
{
    int32_t first = 0;
    const uint32_t bits = sinewi_check_bits(L, 1), field = sinewi_check_bits(L, 2), mask = check_field(L, 3, &first);
    return sinewi_return_number(L, (bits & ~mask) | (shifted_left(field, first) & mask));
}

static int count_zeros(lua_State *L, bool from_top)
{
    const uint32_t bits = sinewi_check_bits(L, 1);
    int count = 0;
    while (count < 32 && !(bits >> (from_top ? 31 - count : count) & 1)) {
        count++;
    }
    return sinewi_return_number(L, count);
}

static int bit_countlz(lua_State *L)
{
    return count_zeros(L, true);
}

static int bit_countrz(lua_State *L)
{
    return count_zeros(L, false);
}

static int bit_byteswap(lua_State *L)
{
    const uint32_t bits = sinewi_check_bits(L, 1);
    return sinewi_return_number(L, bits << 24 | (bits & 0xff00) << 8 | (bits >> 8 & 0xff00) | bits >> 24);
}

void sinewi_open_bit32(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"arshift", bit_arshift}, {"band", bit_band},       {"bnot", bit_bnot},         {"bor", bit_bor},
        {"btest", bit_btest},     {"bxor", bit_bxor},       {"byteswap", bit_byteswap}, {"countlz", bit_countlz},
        {"countrz", bit_countrz}, {"extract", bit_extract}, {"lrotate", bit_lrotate},   {"lshift", bit_lshift},
        {"replace", bit_replace}, {"rrotate", bit_rrotate}, {"rshift", bit_rshift},     {NULL, NULL}};
    luaL_newlib(L, functions);
    lua_setglobal(L, "bit32");
}
