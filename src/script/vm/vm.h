/* vm.h: the seam between sinew and the virtual machine, which is Lua 5.4 made to behave as Luau.
 *
 * Outside vm/, library/ and luau/, use only the calls of lua.h and lauxlib.h that Luau's C API also has, and
 * this header for the rest. Three rules keep Luau's behaviour:
 *   - A script's numbers are doubles: push them with lua_pushnumber(), never lua_pushinteger().
 *   - Read a script's table with lua_getfield(), sinewi_vm_item() and sinewi_vm_next(). The raw calls see
 *     nothing in a frozen table, and the order of lua_next() changes from run to run.
 *   - Any call that allocates may raise, and raising is a longjmp: hold nothing that only C would free. */
#ifndef SINEWI_VM_H
#define SINEWI_VM_H

#include "base/error.h"
#include "sinew/context.h"

#include <lauxlib.h>
#include <lua.h>

/* ---- The machine ---- */

/* With Luau's standard library, except what needs a host: print, require, task and the clocks. NULL when out of memory.
 */
lua_State *sinewi_vm_open(sinew_context *context, void *owner, int32_t max_depth);
void sinewi_vm_close(lua_State *L);
void *sinewi_vm_owner(lua_State *L);

/* Compiles Luau source. Pushes a function with globals of its own over the shared ones; or a message that
 * starts "name:line: ", and gives false. */
bool sinewi_vm_load(lua_State *L, const char *name, const char *source, size_t size);
/* Pushes the table of globals of a function that sinewi_vm_load() made. */
void sinewi_vm_push_globals(lua_State *L, int function);

/* Allows `seconds` of processor time from now. After that the machine halts. */
void sinewi_vm_allow(lua_State *L, double seconds);
/* Makes every loop and call raise from now on. */
void sinewi_vm_halt(lua_State *L);
bool sinewi_vm_timed_out(lua_State *L);

/* As lua_resume(). The thread's results, or its error, are left on top of its stack. */
int sinewi_vm_resume(lua_State *thread, lua_State *from, int argument_count, int *out_result_count);
/* For `return`: calls the function at 1 with all that is above it, and gives its results. It may wait. */
int sinewi_vm_hand_over(lua_State *L);
/* Makes a suspended or failed thread dead. */
void sinewi_vm_close_thread(lua_State *thread);
bool sinewi_vm_is_suspended(lua_State *thread);
/* Or has resumed the one that is. */
bool sinewi_vm_is_running(lua_State *thread);
/* The line that the thread's first function has come to; 0 when it has not started. */
int32_t sinewi_vm_outermost_line(lua_State *thread);
/* Pushes onto L a line for each of the thread's calls from `level` down. */
void sinewi_vm_push_traceback(lua_State *L, lua_State *thread, int level);

/* ---- Errors. Each starts with the file and line of the innermost script. ---- */

_Noreturn void sinewi_vm_raise(lua_State *L, const char *format, ...) SINEWI_PRINTF(2, 3);
/* "invalid argument #2 to 'new' (number expected, got nil)" */
_Noreturn void sinewi_vm_raise_type(lua_State *L, int argument, const char *expected);
/* "Plya is not a valid member of AnimationTrack; the nearest are ...". `what` is "member of AnimationTrack". */
_Noreturn void sinewi_vm_raise_unknown(lua_State *L, const char *wanted, const char *what, int32_t count,
                                       const char *(*name_at)(const void *list, int32_t index), const void *list);
/* Raises the error's message, or with NULL the result's name, unless the result is SINEW_OK. */
void sinewi_vm_check(lua_State *L, sinew_result result, const sinew_error *error);
/* Pushes "file:line: ", or "" when no script is running. */
void sinewi_vm_push_where(lua_State *L);
void sinewi_vm_push_where_of(lua_State *L, lua_State *thread);

/* ---- Values ---- */

enum { SINEWI_NUMBER_TEXT = 32 };

/* As Luau prints it: the fewest digits that read back. Gives the length. */
size_t sinewi_number_text(double number, char text[SINEWI_NUMBER_TEXT]);
/* Pushes what tostring() gives. `out_size` may be NULL. */
const char *sinewi_vm_tostring(lua_State *L, int index, size_t *out_size);
/* Pushes what os.date() gives, in UTC. */
void sinewi_vm_push_date(lua_State *L, const char *format, double seconds);
/* What typeof() gives. */
const char *sinewi_vm_typeof(lua_State *L, int index);

/* In place of luaL_checklstring(), which would spell 3 as "3.0". `out_size` may be NULL. */
const char *sinewi_vm_check_string(lua_State *L, int argument, size_t *out_size);
/* In place of luaL_checkinteger(): a fraction is cut off, and the result is clamped. */
int32_t sinewi_vm_check_int(lua_State *L, int argument);
int32_t sinewi_vm_optional_int(lua_State *L, int argument, int32_t otherwise);

/* The length of a table's list, and one item of it, from 1. The item is pushed and its type returned. */
int32_t sinewi_vm_length(lua_State *L, int table);
int sinewi_vm_item(lua_State *L, int table, int32_t place);
/* As lua_next(), in the order that scripts see. */
bool sinewi_vm_next(lua_State *L, int table);

/* Keeps a value from being collected. Zero is none, and pushes nil. */
typedef int sinewi_ref;

sinewi_ref sinewi_vm_ref(lua_State *L, int index);
void sinewi_vm_push_ref(lua_State *L, sinewi_ref ref);
void sinewi_vm_unref(lua_State *L, sinewi_ref ref);

/* ---- Objects ---- */

/* A kind of userdata. Define it as a static constant; it registers itself on first use. Each list ends with a
 * NULL name, and any field but the name may be NULL. A member that is in no list is an error that names the nearest. */
typedef struct sinewi_vm_class {
    const char *name;            /* For typeof(), and for tostring() unless there is a __tostring. */
    const luaL_Reg *methods;     /* Called with the object and the arguments. */
    const luaL_Reg *getters;     /* With the object and the name. */
    const luaL_Reg *setters;     /* With the object, the name and the value. */
    const luaL_Reg *metamethods; /* __add, __eq, __tostring and so on. An __index or __newindex is called for
                                    the names that are in no list, and raises its own errors. */
    /* When it is collected, or the machine closes. It must not call the machine. */
    void (*destroy)(void *object);
    bool is_vector; /* It is three floats, which type() and the vector library take for a vector. */
} sinewi_vm_class;

/* Pushes a new object of `size` zeroed bytes, aligned to 8. */
void *sinewi_vm_new(lua_State *L, const sinewi_vm_class *class, size_t size);
/* NULL when the value is anything else. */
void *sinewi_vm_test(lua_State *L, int index, const sinewi_vm_class *class);
void *sinewi_vm_check_object(lua_State *L, int argument, const sinewi_vm_class *class);
/* NULL for a value that is no object. */
const sinewi_vm_class *sinewi_vm_class_of(lua_State *L, int index);
/* Pushes a table that belongs to the object and is collected with it, for the values that it refers to. */
void sinewi_vm_push_fields(lua_State *L, int object);
/* As lua_getfield() and lua_setfield(), on that table. */
int sinewi_vm_get_field(lua_State *L, int object, const char *name);
void sinewi_vm_set_field(lua_State *L, int object, const char *name);

/* Pushes a table of functions, such as `task`, in which reading a name that is absent is an error that names
 * the nearest. More can be added with lua_setfield(). */
void sinewi_vm_push_library(lua_State *L, const char *name, const luaL_Reg *functions);

/* The three floats of a vector; NULL when the value is anything else. */
const float *sinewi_vm_test_vector(lua_State *L, int index);

#endif
