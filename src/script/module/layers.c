/* layers.c: the module itself, and the layers that are on, which it tends in each frame. */
#include "script/module/module.h"
#include "sinew/version.h"

typedef struct module {
    sinewi_ref layers; /* A set. */
    int32_t count;
} module;

void sinewi_destroy_layer(void *object)
{
    sinewi_layer *layer = object;
    sinew_mask_release(layer->mask);
    sinew_machine_release(layer->machine);
    sinew_animator_release(layer->animator);
}

sinewi_layer *sinewi_new_layer(lua_State *L, const sinewi_layer_kind *kind)
{
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        lua_newtable(L);
        lua_replace(L, 2);
    }
    luaL_checktype(L, 2, LUA_TTABLE);
    sinewi_layer *layer = sinewi_vm_new(L, &kind->class, sizeof *layer);
    layer->kind = kind;
    layer->animator = sinew_animator_retain(sinewi_character_animator(L));
    sinewi_place_character(L);
    lua_pushvalue(L, 1);
    sinewi_vm_set_field(L, 3, "character");
    return layer;
}

static void switch_layer(lua_State *L, int index, bool is_on)
{
    module *m = sinewi_host_vocabulary(L, &sinewi_module_vocabulary);
    sinewi_layer *layer = lua_touserdata(L, index);
    sinewi_vm_push_ref(L, m->layers);
    lua_pushvalue(L, index);
    if (is_on) {
        lua_pushboolean(L, true);
    } else {
        lua_pushnil(L);
    }
    lua_rawset(L, -3);
    lua_pop(L, 1);
    m->count += is_on - layer->is_on;
    layer->is_on = is_on;
}

int sinewi_start_layer(lua_State *L, sinewi_layer *layer, uint64_t id, float weight)
{
    layer->id = id;
    layer->weight = weight;
    lua_settop(L, 3);
    switch_layer(L, 3, true);
    sinewi_let_go_of_clips(L);
    return 1;
}

void sinewi_forget_layer(lua_State *L, int index)
{
    sinewi_layer *layer = lua_touserdata(L, index);
    switch_layer(L, index, false);
    sinewi_signal_destroy(L, layer->state_changed);
    layer->state_changed = NULL;
}

sinewi_layer *sinewi_check_layer(lua_State *L, bool even_if_off)
{
    const sinewi_vm_class *class = sinewi_vm_class_of(L, 1);
    if (class == NULL || class->destroy != sinewi_destroy_layer) {
        sinewi_vm_raise(L, "call this method with a colon, on what the sinew module gave");
    }
    sinewi_layer *layer = lua_touserdata(L, 1);
    if (!layer->is_on && !even_if_off) {
        sinewi_vm_raise(L, "this %s has been removed", class->name);
    }
    return layer;
}

int sinewi_layer_get_weight(lua_State *L)
{
    const sinewi_layer *layer = sinewi_check_layer(L, true);
    lua_pushnumber(L, layer->is_on ? layer->weight : 0);
    return 1;
}

/* It is no error on one that is off: a track may end by itself at any time. */
static int fade(lua_State *L, double weight, double seconds)
{
    sinewi_layer *layer = sinewi_check_layer(L, true);
    if (layer->is_on && layer->kind->set_weight(layer, (float)weight, seconds) == SINEW_ERROR_ARGUMENT) {
        sinewi_vm_raise(L, "a weight must be from 0 to 1 and a fade at least 0, not %g and %g", weight, seconds);
    }
    layer->weight = (float)weight;
    return 0;
}

int sinewi_layer_set_weight(lua_State *L)
{
    return fade(L, luaL_checknumber(L, 3), 0);
}

int sinewi_layer_adjust_weight(lua_State *L)
{
    return fade(L, luaL_checknumber(L, 2), luaL_optnumber(L, 3, 0.1));
}

int sinewi_layer_remove(lua_State *L)
{
    sinewi_layer *layer = sinewi_check_layer(L, true);
    const double seconds = luaL_optnumber(L, 2, 0.1);
    luaL_argcheck(L, seconds >= 0 && seconds <= 1e6, 2, "a fade must be from 0 to a million seconds");
    if (layer->is_on) {
        layer->kind->remove(layer, seconds);
        sinewi_forget_layer(L, 1);
    }
    return 0;
}

/* A thread's function, so that an error is reported as a script's is, and the frame goes on. */
static int tend(lua_State *L)
{
    sinewi_layer *layer = lua_touserdata(L, 2);
    const bool is_before = lua_toboolean(L, 3);
    lua_settop(L, 2);
    if (!sinewi_character_is_present(L)) {
        return 0;
    }
    if (is_before) {
        const bool is_grounded = sinewi_place_character(L);
        if (layer->kind->prepare != NULL) {
            layer->kind->prepare(L, layer, is_grounded);
        }
    } else if (layer->kind->follow_up != NULL) {
        layer->kind->follow_up(L, layer);
    }
    return 0;
}

static void run_phase(lua_State *L, void *state, sinewi_phase phase, double seconds)
{
    const module *m = state;
    (void)seconds;
    if (m->count == 0 || (phase != SINEWI_PHASE_PRE_ANIMATION && phase != SINEWI_PHASE_PRE_SIMULATION)) {
        return;
    }
    /* Handlers may add layers meanwhile, so those that there are now are listed first. */
    int32_t count = 0;
    lua_createtable(L, m->count, 0);
    const int list = lua_gettop(L);
    sinewi_vm_push_ref(L, m->layers);
    for (lua_pushnil(L); sinewi_vm_next(L, list + 1); lua_pop(L, 1)) {
        lua_pushvalue(L, -2);
        lua_rawseti(L, list, ++count);
    }
    for (int32_t i = 1; i <= count; i++, lua_settop(L, list)) {
        lua_pushcfunction(L, tend);
        lua_rawgeti(L, list, i);
        if (((const sinewi_layer *)lua_touserdata(L, -1))->is_on) {
            sinewi_vm_get_field(L, -1, "character");
            lua_insert(L, -2);
            lua_pushboolean(L, phase == SINEWI_PHASE_PRE_ANIMATION);
            sinewi_host_spawn(L, 3);
        }
    }
}

static bool is_busy(void *state)
{
    return ((const module *)state)->count > 0;
}

static void open_module(lua_State *L, void *state)
{
    module *m = state;
    lua_newtable(L);
    m->layers = sinewi_vm_ref(L, -1);
    sinewi_vm_push_library(L, "sinew", sinewi_file_functions);
    luaL_setfuncs(L, sinewi_modifier_functions, 0);
    luaL_setfuncs(L, sinewi_controller_functions, 0);
    lua_pushstring(L, sinew_version());
    lua_setfield(L, -2, "version");
    lua_setglobal(L, "sinew");
}

const sinewi_vocabulary sinewi_module_vocabulary = {.globals = (const char *const[]){"sinew", NULL},
                                                    .state_size = sizeof(module),
                                                    .open = open_module,
                                                    .phase = run_phase,
                                                    .is_busy = is_busy};
