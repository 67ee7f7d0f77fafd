/* machine.c: opens the machine, gives it memory, compiles for it, and runs its threads. */
#include "script/vm/machine.h"

#include "base/context.h"
#include "script/luau/luau.h"
#include "script/vm/library/library.h"

#include <string.h>

/* Each allocation starts with its number. Addresses differ from run to run, and these do not. */
typedef uint64_t birth_number;

static void *reallocate(void *user, void *old, size_t old_size, size_t size)
{
    sinewi_machine *machine = user;
    const sinew_context_desc *hooks = &machine->context->desc;
    char *block = NULL;
    if (size > 0) {
        birth_number *header =
            size < SIZE_MAX / 2 ? hooks->allocate(hooks->allocator_user, sizeof *header + size, sizeof *header) : NULL;
        if (header == NULL) {
            return NULL;
        }
        *header = ++machine->allocation_count;
        machine->last_allocation = block = (char *)(header + 1);
    }
    if (old != NULL) {
        if (block != NULL) {
            memcpy(block, old, SINEWI_MIN(old_size, size));
        }
        hooks->deallocate(hooks->allocator_user, (birth_number *)old - 1, sizeof(birth_number) + old_size);
    }
    return block;
}

sinewi_machine *sinewi_machine_of(lua_State *L)
{
    void *machine = NULL;
    (void)lua_getallocf(L, &machine);
    return machine;
}

void *sinewi_vm_owner(lua_State *L)
{
    return sinewi_machine_of(L)->owner;
}

uint64_t sinewi_birth_order(lua_State *L, int index)
{
    const sinewi_offsets *offsets = &sinewi_machine_of(L)->offsets;
    const char *pointer = lua_topointer(L, index);
    const int top = lua_gettop(L);
    ptrdiff_t offset = -1;
    index = lua_absindex(L, index);
    switch (lua_type(L, index)) {
    case LUA_TTABLE: offset = offsets->table; break;
    case LUA_TTHREAD: offset = offsets->thread; break;
    case LUA_TFUNCTION:
        offset = !lua_iscfunction(L, index)    ? offsets->script_function
                 : lua_getupvalue(L, index, 1) ? offsets->c_function
                                               : -1;
        break;
    case LUA_TUSERDATA:
        if (lua_getiuservalue(L, index, 2) == LUA_TNONE) {
            offset = lua_getiuservalue(L, index, 1) == LUA_TNONE ? offsets->bare_userdata : offsets->userdata;
        }
        break;
    default: break;
    }
    lua_settop(L, top);
    /* A plain C function was never allocated. Its address moves with the others', so their order holds. */
    return offset < 0 ? (uint64_t)(uintptr_t)pointer | UINT64_C(1) << 63
                      : ((const birth_number *)(const void *)(pointer - offset))[-1];
}

/* Pops an object that was the last thing to be allocated. */
static ptrdiff_t pop_offset(lua_State *L)
{
    const ptrdiff_t offset = (const char *)lua_topointer(L, -1) - sinewi_machine_of(L)->last_allocation;
    lua_pop(L, 1);
    return offset;
}

/* Lua does not publish these, so they are measured. */
static void measure_offsets(lua_State *L, sinewi_offsets *offsets)
{
    lua_gc(L, LUA_GCSTOP);
    lua_newtable(L);
    offsets->table = pop_offset(L);
    lua_newuserdatauv(L, 1, 0);
    offsets->bare_userdata = pop_offset(L);
    lua_newuserdatauv(L, 1, 1);
    offsets->userdata = pop_offset(L);
    lua_pushnil(L);
    lua_pushcclosure(L, sinewi_next, 1);
    offsets->c_function = pop_offset(L);
    if (luaL_dostring(L, "return function() end")) {
        lua_error(L);
    }
    offsets->script_function = pop_offset(L);
    offsets->thread = (ptrdiff_t)LUA_EXTRASPACE;
    lua_gc(L, LUA_GCRESTART);
}

static int prepare(lua_State *L)
{
    measure_offsets(L, &sinewi_machine_of(L)->offsets);
    sinewi_open_base(L);
    sinewi_open_bit32(L);
    sinewi_open_buffer(L);
    sinewi_open_debug(L);
    sinewi_open_math(L);
    sinewi_open_strings(L);
    sinewi_open_table(L);
    sinewi_open_vector(L);
    return 0;
}

lua_State *sinewi_vm_open(sinew_context *context, void *owner, int32_t max_depth)
{
    sinewi_machine *machine = sinewi_allocate(context, 1, sizeof *machine);
    if (machine == NULL) {
        return NULL;
    }
    *machine =
        (sinewi_machine){.context = context, .owner = owner, .scratch = {.context = context}, .max_depth = max_depth};
    lua_State *L = lua_newstate(reallocate, machine);
    if (L == NULL) {
        sinewi_free(context, machine, 1, sizeof *machine);
        return NULL;
    }
    lua_pushcfunction(L, prepare);
    if (lua_pcall(L, 0, 0, 0) != LUA_OK) {
        sinewi_vm_close(L);
        return NULL;
    }
    return L;
}

void sinewi_vm_close(lua_State *L)
{
    sinewi_machine *machine = sinewi_machine_of(L);
    lua_close(L);
    sinewi_arena_free(&machine->scratch);
    sinewi_free(machine->context, machine, 1, sizeof *machine);
}

bool sinewi_vm_load(lua_State *L, const char *name, const char *source, size_t size)
{
    sinewi_arena *scratch = &sinewi_machine_of(L)->scratch;
    const char *lowered = NULL;
    sinew_error error;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    const char *chunk_name = lua_pushfstring(L, "@%s", name);
    const sinew_result result = sinewi_luau_lower(scratch, name, source, size, &lowered, &size, &error);
    const int status = result == SINEW_OK ? luaL_loadbufferx(L, lowered, size, chunk_name, "t") : LUA_ERRSYNTAX;
    sinewi_arena_free(scratch);
    if (result == SINEW_ERROR_MEMORY || status == LUA_ERRMEM) {
        sinewi_vm_check(L, SINEW_ERROR_MEMORY, NULL);
    }
    if (result != SINEW_OK) {
        lua_pushstring(L, error.message);
    }
    lua_remove(L, -2);
    if (status != LUA_OK) {
        return false;
    }
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setupvalue(L, -2, 1);
    lua_call(L, sinewi_push_helpers(L), 1);
    return true;
}

void sinewi_vm_push_globals(lua_State *L, int function)
{
    lua_getupvalue(L, function, 1);
}

void sinewi_vm_allow(lua_State *L, double seconds)
{
    sinewi_machine *machine = sinewi_machine_of(L);
    machine->allowed_from = clock();
    machine->allowed_seconds = seconds;
}

void sinewi_vm_halt(lua_State *L)
{
    sinewi_machine_of(L)->halted = true;
}

bool sinewi_vm_timed_out(lua_State *L)
{
    return sinewi_machine_of(L)->timed_out;
}

int sinewi_vm_resume(lua_State *thread, lua_State *from, int argument_count, int *out_result_count)
{
    return lua_resume(thread, from, argument_count, out_result_count);
}

void sinewi_vm_close_thread(lua_State *thread)
{
    (void)lua_resetthread(thread);
    lua_settop(thread, 0);
}

bool sinewi_vm_is_suspended(lua_State *thread)
{
    lua_Debug call;
    return lua_status(thread) == LUA_YIELD ||
           (lua_status(thread) == LUA_OK && !lua_getstack(thread, 0, &call) && lua_gettop(thread) > 0);
}

bool sinewi_vm_is_running(lua_State *thread)
{
    lua_Debug call;
    return lua_status(thread) == LUA_OK && lua_getstack(thread, 0, &call);
}

void sinewi_push_weak_table(lua_State *L, const void *key)
{
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, key) == LUA_TTABLE) {
        return;
    }
    lua_pop(L, 1);
    lua_newtable(L);
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "k");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, key);
}
