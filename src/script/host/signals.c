/* signals.c: events that scripts connect to.
 *
 * A signal's list of connections only ever grows in place; taking one out makes a new list. So a firing walks the
 * list as it was, whatever its handlers connect and disconnect. */
#include "script/host/run.h"

#include <string.h>

struct sinewi_signal {
    sinewi_ref self; /* 0 once it is destroyed. */
    int32_t count;
    char name[];
};

/* Its fields are "handler", a function or a waiting thread, and "signal". */
typedef struct connection {
    bool is_connected, is_once;
} connection;

static const sinewi_vm_class signal_class, connection_class;

/* Gives the signal at that index a list of just those that are still connected. */
static void drop_disconnected(lua_State *L, int index)
{
    sinewi_signal *signal = lua_touserdata(L, index);
    int32_t kept = 0;
    sinewi_vm_get_field(L, index, "connections");
    lua_createtable(L, signal->count, 0);
    for (int32_t i = 1; i <= signal->count; i++) {
        lua_rawgeti(L, -2, i);
        if (((const connection *)lua_touserdata(L, -1))->is_connected) {
            lua_rawseti(L, -2, ++kept);
        } else {
            lua_pop(L, 1);
        }
    }
    sinewi_vm_set_field(L, index, "connections");
    lua_pop(L, 1);
    sinewi_run_of(L)->listener_count -= signal->count - kept;
    signal->count = kept;
}

static int disconnect(lua_State *L)
{
    connection *c = sinewi_vm_check_object(L, 1, &connection_class);
    if (c->is_connected) {
        c->is_connected = false;
        sinewi_vm_get_field(L, 1, "signal");
        drop_disconnected(L, lua_gettop(L));
    }
    return 0;
}

static int get_connected(lua_State *L)
{
    lua_pushboolean(L, ((const connection *)sinewi_vm_check_object(L, 1, &connection_class))->is_connected);
    return 1;
}

/* The signal is at 1 and the handler at 2. Pushes the connection. */
static void add_connection(lua_State *L, bool is_once)
{
    sinewi_signal *signal = sinewi_vm_check_object(L, 1, &signal_class);
    lua_settop(L, 2);
    connection *c = sinewi_vm_new(L, &connection_class, sizeof *c);
    if (signal->self == 0) {
        return;
    }
    lua_pushvalue(L, 1);
    sinewi_vm_set_field(L, 3, "signal");
    lua_pushvalue(L, 2);
    sinewi_vm_set_field(L, 3, "handler");
    sinewi_vm_get_field(L, 1, "connections");
    lua_pushvalue(L, 3);
    lua_rawseti(L, -2, signal->count + 1);
    lua_pop(L, 1);
    *c = (connection){.is_connected = true, .is_once = is_once};
    signal->count++;
    sinewi_run_of(L)->listener_count++;
}

static int connect_function(lua_State *L, bool is_once)
{
    if (sinewi_vm_test(L, 1, &signal_class) == NULL) {
        sinewi_vm_raise(L, "call a signal's method with a colon, as in signal:Connect(handler)");
    }
    if (!lua_isfunction(L, 2)) {
        sinewi_vm_raise_type(L, 2, "function");
    }
    add_connection(L, is_once);
    return 1;
}

static int signal_connect(lua_State *L)
{
    return connect_function(L, false);
}

static int signal_once(lua_State *L)
{
    return connect_function(L, true);
}

static int signal_wait(lua_State *L)
{
    lua_settop(L, 1);
    sinewi_host_push_waiter(L);
    add_connection(L, true);
    return lua_yield(L, 0);
}

static int signal_tostring(lua_State *L)
{
    lua_pushfstring(L, "Signal %s", ((const sinewi_signal *)sinewi_vm_check_object(L, 1, &signal_class))->name);
    return 1;
}

static int connection_tostring(lua_State *L)
{
    lua_pushliteral(L, "Connection");
    return 1;
}

static const sinewi_vm_class signal_class = {.name = "RBXScriptSignal",
                                             .methods = (const luaL_Reg[]){{"Connect", signal_connect},
                                                                           {"connect", signal_connect},
                                                                           {"Once", signal_once},
                                                                           {"once", signal_once},
                                                                           {"Wait", signal_wait},
                                                                           {"wait", signal_wait},
                                                                           {NULL, NULL}},
                                             .metamethods =
                                                 (const luaL_Reg[]){{"__tostring", signal_tostring}, {NULL, NULL}}};

static const sinewi_vm_class connection_class = {
    .name = "RBXScriptConnection",
    .methods = (const luaL_Reg[]){{"Disconnect", disconnect}, {"disconnect", disconnect}, {NULL, NULL}},
    .getters = (const luaL_Reg[]){{"Connected", get_connected}, {"connected", get_connected}, {NULL, NULL}},
    .metamethods = (const luaL_Reg[]){{"__tostring", connection_tostring}, {NULL, NULL}}};

sinewi_signal *sinewi_signal_create(lua_State *L, const char *name)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    sinewi_signal *signal = sinewi_vm_new(L, &signal_class, sizeof *signal + strlen(name) + 1);
    memcpy(signal->name, name, strlen(name) + 1);
    lua_newtable(L);
    sinewi_vm_set_field(L, lua_gettop(L) - 1, "connections");
    signal->self = sinewi_vm_ref(L, -1);
    lua_pop(L, 1);
    return signal;
}

void sinewi_signal_destroy(lua_State *L, sinewi_signal *signal)
{
    if (signal == NULL) {
        return;
    }
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    sinewi_signal_push(L, signal);
    sinewi_vm_get_field(L, -1, "connections");
    for (int32_t i = 1; i <= signal->count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        ((connection *)lua_touserdata(L, -1))->is_connected = false;
    }
    sinewi_run_of(L)->listener_count -= signal->count;
    sinewi_vm_unref(L, signal->self);
    signal->count = signal->self = 0;
    lua_pop(L, 2);
}

void sinewi_signal_push(lua_State *L, sinewi_signal *signal)
{
    sinewi_vm_push_ref(L, signal->self);
}

void sinewi_signal_push_lazy(lua_State *L, sinewi_signal **slot, const char *name)
{
    *slot = *slot ? *slot : sinewi_signal_create(L, name);
    sinewi_signal_push(L, *slot);
}

bool sinewi_signal_is_heard(const sinewi_signal *signal)
{
    return signal != NULL && signal->count > 0;
}

void sinewi_signal_fire(lua_State *L, sinewi_signal *signal, int argument_count)
{
    const int below = lua_gettop(L) - argument_count, self = below + argument_count + 1, list = self + 1;
    const int32_t count = signal ? signal->count : 0;
    if (count > 0) {
        luaL_checkstack(L, argument_count + LUA_MINSTACK, NULL);
        sinewi_signal_push(L, signal);
        sinewi_vm_get_field(L, self, "connections");
    }
    for (int32_t i = 1; i <= count; i++, lua_settop(L, list)) {
        lua_rawgeti(L, list, i);
        connection *c = lua_touserdata(L, -1);
        if (!c->is_connected) {
            continue;
        }
        if (c->is_once) {
            c->is_connected = false;
            drop_disconnected(L, self);
        }
        sinewi_vm_get_field(L, -1, "handler");
        for (int argument = 1; argument <= argument_count; argument++) {
            lua_pushvalue(L, below + argument);
        }
        sinewi_host_spawn(L, argument_count);
    }
    lua_settop(L, below);
}
