/* module.h: the `sinew` module, which gives scripts what the engine has and Roblox does not. */
#ifndef SINEWI_SCRIPT_MODULE_H
#define SINEWI_SCRIPT_MODULE_H

#include "script/host/host.h"
#include "sinew/collision.h"
#include "sinew/machine.h"
#include "sinew/mask.h"

extern const sinewi_vocabulary sinewi_module_vocabulary;

/* ---- characters.c. In each of the module's calls, the character is at 1. ---- */

/* False once it has left the world. */
bool sinewi_character_is_present(lua_State *L);
sinew_animator *sinewi_character_animator(lua_State *L);
int32_t sinewi_character_joint(lua_State *L, int index);
/* These two are borrowed until the third is called. A stock clip that the body lacks is NULL. */
sinew_clip *sinewi_character_clip(lua_State *L, int index);
sinew_clip *sinewi_character_stock_clip(lua_State *L, const char *name);
void sinewi_let_go_of_clips(lua_State *L);
/* Tells its animator where it is, and whether it is on the ground, which it also gives. */
bool sinewi_place_character(lua_State *L);
/* What it can stand on, as that is now. */
sinew_collision_world *sinewi_character_ground(lua_State *L);
/* A vector, a CFrame, or anything that has a place in the world. */
sinew_vec3 sinewi_check_point(lua_State *L, int index);

/* ---- layers.c: what a script has put on a character, and can take off. ---- */

typedef struct sinewi_layer sinewi_layer;

typedef struct sinewi_layer_kind {
    sinewi_vm_class class;
    sinew_result (*set_weight)(sinewi_layer *layer, float weight, double seconds);
    void (*remove)(sinewi_layer *layer, double seconds);
    /* Before and after the character is posed, with it at 1 and the layer at 2. Either may be NULL. */
    void (*prepare)(lua_State *L, sinewi_layer *layer, bool is_grounded);
    void (*follow_up)(lua_State *L, sinewi_layer *layer);
} sinewi_layer_kind;

struct sinewi_layer {
    const sinewi_layer_kind *kind;
    sinew_animator *animator;
    uint64_t id; /* Of its track, modifier or controller. */
    float weight;
    bool is_on;

    sinew_mask *mask;
    sinew_machine *machine;
    sinewi_signal *state_changed;
    const char *state; /* The machine's own copy of the name. */
    sinew_vec3 position;
    bool has_position;
};

/* For the kinds' classes. */
void sinewi_destroy_layer(void *object);
int sinewi_layer_get_weight(lua_State *L);
int sinewi_layer_set_weight(lua_State *L);
int sinewi_layer_adjust_weight(lua_State *L);
int sinewi_layer_remove(lua_State *L);

/* Leaves the character at 1, a table of options at 2, and the new layer at 3. */
sinewi_layer *sinewi_new_layer(lua_State *L, const sinewi_layer_kind *kind);
/* Once the engine has it. For `return`. */
int sinewi_start_layer(lua_State *L, sinewi_layer *layer, uint64_t id, float weight);
/* The one at 1. Unless `even_if_off`, it raises for one that has been taken off. */
sinewi_layer *sinewi_check_layer(lua_State *L, bool even_if_off);
/* When the engine has ended what the layer at that index stood for. */
void sinewi_forget_layer(lua_State *L, int index);

/* ---- options.c: reading a table of options into a desc. ---- */

typedef enum sinewi_option_kind {
    SINEWI_OPTION_FLOAT,
    SINEWI_OPTION_DOUBLE,
    SINEWI_OPTION_INT,
    SINEWI_OPTION_FLAG,
    SINEWI_OPTION_TEXT, /* It lasts as long as the table. */
    SINEWI_OPTION_VECTOR,
    SINEWI_OPTION_JOINT,
    SINEWI_OPTION_CLIP,
    SINEWI_OPTION_LOOP,     /* A boolean. */
    SINEWI_OPTION_PRIORITY, /* An Enum.AnimationPriority, or its name. */
    SINEWI_OPTION_MASK,     /* A joint or a list of them, each with all that it carries. The layer at 3 owns it. */
    SINEWI_OPTION_OTHER     /* The caller reads it. */
} sinewi_option_kind;

typedef struct sinewi_option {
    const char *name; /* NULL ends a list. */
    sinewi_option_kind kind;
    size_t offset;
} sinewi_option;

#define SINEWI_OPTION(name, kind, type, field)                                                                         \
    {                                                                                                                  \
        name, SINEWI_OPTION_##kind, offsetof(type, field)                                                              \
    }
#define SINEWI_OTHER_OPTION(name)                                                                                      \
    {                                                                                                                  \
        name, SINEWI_OPTION_OTHER, 0                                                                                   \
    }

/* A name that is in the table and not in the list is an error. nil is an empty table. */
void sinewi_read_options(lua_State *L, int table, const sinewi_option *options, void *desc);
/* Pushes the option, which must be a list, and gives its length: 0 when it is absent. */
int32_t sinewi_push_list_option(lua_State *L, int table, const char *name);
/* Pushes zeroed memory that lasts while it is on the stack. */
void *sinewi_push_scratch(lua_State *L, int32_t count, size_t item_size);

/* ---- The module's functions ---- */

int sinewi_module_play(lua_State *L);
extern const luaL_Reg sinewi_modifier_functions[], sinewi_controller_functions[], sinewi_file_functions[];

#endif
