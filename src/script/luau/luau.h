/* luau.h: turning Luau source into Lua 5.4 source that has everything on the same line. */
#ifndef SINEWI_LUAU_H
#define SINEWI_LUAU_H

#include "base/error.h"
#include "base/memory.h"

/* What the lowered code calls. It is a chunk that takes these, in this order, and returns the script's function.
 *   concat(...)          a .. b .. c, with Luau's numbers
 *   interpolate(...)     the same, after tostring()
 *   modulo(a, b)         a % b, which Luau rounds differently
 *   iterate(f, s, k)     what a generic for loops over
 *   box(v), unbox(v)     carry nil and false through `and` and `or`
 *   method(v, name)      v[name], bound to v, for a name that Lua reserves
 *   tick()               checks the limits, and gives the loop turns and calls until it is next due */
#define SINEWI_LUAU_HELPERS                                                                                            \
    "_luau_concat,_luau_interpolate,_luau_modulo,_luau_iterate,_luau_box,_luau_unbox,_luau_method,_luau_tick"

/* The result is in the arena. A fault gives SINEW_ERROR_DATA, and a message that starts "name:line: ". */
sinew_result sinewi_luau_lower(sinewi_arena *arena, const char *name, const char *source, size_t size,
                               const char **out_lua, size_t *out_size, sinew_error *error);

#endif
