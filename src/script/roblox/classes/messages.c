/* messages.c: bindable and remote events and functions. One run is both the client and the server. */
#include "script/roblox/classes/classes.h"

static int fire(lua_State *L, sinewi_live *self)
{
    sinewi_fire(L, self, "Event", lua_gettop(L) - 1);
    return 0;
}

/* The server is told who is calling. */
static void add_sender(lua_State *L, const sinewi_live *self)
{
    sinewi_push_live(L, self->game->player);
    lua_insert(L, 2);
}

static void drop_receiver(lua_State *L)
{
    sinewi_check_live(L, 2, SINEWI_PLAYER);
    lua_remove(L, 2);
}

static int fire_server(lua_State *L, sinewi_live *self)
{
    add_sender(L, self);
    sinewi_fire(L, self, "OnServerEvent", lua_gettop(L) - 1);
    return 0;
}

static int fire_all_clients(lua_State *L, sinewi_live *self)
{
    sinewi_fire(L, self, "OnClientEvent", lua_gettop(L) - 1);
    return 0;
}

static int fire_client(lua_State *L, sinewi_live *self)
{
    drop_receiver(L);
    return fire_all_clients(L, self);
}

static int get_callback(lua_State *L, sinewi_live *self)
{
    (void)self;
    sinewi_vm_get_field(L, 1, lua_tostring(L, 2));
    return 1;
}

static void set_callback(lua_State *L, sinewi_live *self)
{
    (void)self;
    if (!lua_isfunction(L, 3) && !lua_isnil(L, 3)) {
        sinewi_raise_mismatch(L, 3, "function");
    }
    lua_pushvalue(L, 3);
    sinewi_vm_set_field(L, 1, lua_tostring(L, 2));
}

static int call_back(lua_State *L, const sinewi_live *self, const char *callback)
{
    if (sinewi_vm_get_field(L, 1, callback) == LUA_TNIL) {
        sinewi_vm_raise(L, "%s was invoked before its %s was set", sinewi_name_of(self->instance), callback);
    }
    lua_replace(L, 1);
    return sinewi_vm_hand_over(L);
}

static int invoke(lua_State *L, sinewi_live *self)
{
    return call_back(L, self, "OnInvoke");
}

static int invoke_server(lua_State *L, sinewi_live *self)
{
    add_sender(L, self);
    return call_back(L, self, "OnServerInvoke");
}

static int invoke_client(lua_State *L, sinewi_live *self)
{
    drop_receiver(L);
    return call_back(L, self, "OnClientInvoke");
}

const sinewi_binding sinewi_bindable_members[] = {SINEWI_METHOD("Fire", fire), SINEWI_SIGNAL("Event"), {0}};

const sinewi_binding sinewi_bindable_function_members[] = {
    SINEWI_PROPERTY("OnInvoke", get_callback, set_callback), SINEWI_METHOD("Invoke", invoke), {0}};

const sinewi_binding sinewi_remote_event_members[] = {SINEWI_METHOD("FireServer", fire_server),
                                                      SINEWI_METHOD("FireClient", fire_client),
                                                      SINEWI_METHOD("FireAllClients", fire_all_clients),
                                                      SINEWI_SIGNAL("OnServerEvent"),
                                                      SINEWI_SIGNAL("OnClientEvent"),
                                                      {0}};

const sinewi_binding sinewi_remote_function_members[] = {SINEWI_PROPERTY("OnServerInvoke", get_callback, set_callback),
                                                         SINEWI_PROPERTY("OnClientInvoke", get_callback, set_callback),
                                                         SINEWI_METHOD("InvokeServer", invoke_server),
                                                         SINEWI_METHOD("InvokeClient", invoke_client),
                                                         {0}};
