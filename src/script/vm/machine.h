/* machine.h: what vm/ and library/ share about the inside of the machine. */
#ifndef SINEWI_MACHINE_H
#define SINEWI_MACHINE_H

#include "base/memory.h"
#include "script/vm/vm.h"

#include <time.h>

/* How far past the start of its allocation lua_topointer() points, for each kind of object. */
typedef struct sinewi_offsets {
    ptrdiff_t table, script_function, c_function, thread, bare_userdata, userdata;
} sinewi_offsets;

typedef struct sinewi_machine {
    sinew_context *context;
    void *owner;
    sinewi_arena scratch; /* For the compilation in progress, which an error may cut short. */

    uint64_t allocation_count;
    const char *last_allocation;
    sinewi_offsets offsets;

    clock_t allowed_from;
    double allowed_seconds;
    int32_t max_depth;
    bool halted, timed_out;

    uint64_t random_state;
    lua_Integer printed_count; /* Of the objects that tostring() has numbered. */
} sinewi_machine;

sinewi_machine *sinewi_machine_of(lua_State *L);
/* Grows with the time at which a table, function, thread or userdata was made. */
uint64_t sinewi_birth_order(lua_State *L, int index);
/* Pushes the registry's table at `key`, whose keys are weak. */
void sinewi_push_weak_table(lua_State *L, const void *key);

/* ---- helpers.c ---- */

/* Pushes what SINEWI_LUAU_HELPERS lists, and gives their number. */
int sinewi_push_helpers(lua_State *L);

/* ---- order.c: the positive whole numbers from 1 up; then other numbers, strings, booleans, and objects by age. ----
 */

int sinewi_next(lua_State *L);
/* Pushes a function that gives what next() would, faster, for one walk. */
void sinewi_push_walker(lua_State *L);

/* ---- frozen.c. Lua has no read-only tables, so a frozen one is an empty shell over its contents. ---- */

void sinewi_freeze(lua_State *L, int table);
/* When the table is frozen, pushes the table that has its entries. */
bool sinewi_push_frozen_contents(lua_State *L, int table);
/* Checks that the argument is a table, and puts in its place one that raw calls can read. */
void sinewi_check_readable(lua_State *L, int argument);
void sinewi_check_writable(lua_State *L, int argument);
/* As lua_getmetatable(), but for a frozen table the one that it had. */
bool sinewi_push_metatable(lua_State *L, int index);
/* As lua_setmetatable(), but its __gc is never called: Luau has none, and it would run outside every limit. */
void sinewi_set_metatable(lua_State *L, int table);

/* ---- values.c ---- */

/* Cuts off the fraction, and clamps. NaN gives 0. */
lua_Integer sinewi_truncate(double number);
#endif
