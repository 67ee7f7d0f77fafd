/* library.h: Luau's standard library. Where Lua's own function will do, it is used, behind an adapter. */
#ifndef SINEWI_LIBRARY_H
#define SINEWI_LIBRARY_H

#include "script/vm/machine.h"

#include <lualib.h>

/* Each sets its globals. */
void sinewi_open_base(lua_State *L); /* With coroutine. */
void sinewi_open_bit32(lua_State *L);
void sinewi_open_buffer(lua_State *L);
void sinewi_open_debug(lua_State *L); /* With getfenv, setfenv and loadstring. */
void sinewi_open_math(lua_State *L);
void sinewi_open_strings(lua_State *L); /* string and utf8. */
void sinewi_open_table(lua_State *L);
void sinewi_open_vector(lua_State *L);

extern const sinewi_vm_class sinewi_buffer_class, sinewi_vector_class;

/* ---- adapter.c ---- */

/* One of Lua's functions, as Luau has it. */
typedef struct sinewi_adapter {
    const char *name; /* NULL ends a list. */
    /* A letter for each argument: s for a string, i for a whole number and . for anything. A + repeats the last,
     * and otherwise further arguments are dropped. With NULL, Lua's function is taken as it is. */
    const char *arguments;
    /* Called in place of Lua's function, after the arguments are converted. May be NULL. */
    int (*call)(lua_State *L, lua_CFunction stock);
} sinewi_adapter;

/* Pushes a table of those functions of the library that `open` opens. */
void sinewi_push_adapted(lua_State *L, lua_CFunction open, const sinewi_adapter *adapters);

/* The low 32 bits of a whole number, as bit32 and buffer take it. */
uint32_t sinewi_check_bits(lua_State *L, int argument);

static inline int sinewi_return_number(lua_State *L, double number)
{
    lua_pushnumber(L, number);
    return 1;
}

static inline int sinewi_return_flag(lua_State *L, bool flag)
{
    lua_pushboolean(L, flag);
    return 1;
}

#endif
