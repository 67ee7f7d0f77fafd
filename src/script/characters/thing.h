/* thing.h: the instances of the block characters' vocabulary, and the tables that describe their classes.
 *
 * Invariant: no thing hangs from itself, through its parents and the joints that hold it.
 *
 * A thing is a userdata, held until it is destroyed. Its text, and any thing that it points to other than its
 * relatives in the tree, is held by its table of fields. */
#ifndef SINEWI_SCRIPT_THING_H
#define SINEWI_SCRIPT_THING_H

#include "base/memory.h"
#include "body/block/fields.h"
#include "script/characters/characters.h"
#include "script/roblox/datatypes/datatypes.h"
#include "sinew/block_limbs.h"
#include "sinew/components.h"
#include "sinew/movement.h"

enum { SINEWI_MOST_SIGNALS = 12, SINEWI_DEEPEST_THING = 200 };

typedef struct sinewi_thing sinewi_thing;

/* Properties that are the fields of one struct. To set one, the struct is copied, edited and stored. */
typedef struct sinewi_record {
    const sinewi_fields *fields;
    const char *owner; /* Only the fields of this owner. May be NULL. */
    const char *only;  /* Only these, each between spaces. May be NULL. */
    size_t size;
    /* With neither, the struct is the thing's own `data`. */
    const void *(*load)(const sinewi_thing *thing);
    void (*store)(lua_State *L, sinewi_thing *thing, const void *edited);
} sinewi_record;

/* A setter finds the value at index 3. */
typedef struct sinewi_accessor {
    const char *name;
    int (*get)(lua_State *L, sinewi_thing *thing);
    void (*set)(lua_State *L, sinewi_thing *thing);
} sinewi_accessor;

/* Each list ends with NULL, and any field but the name may be NULL. All but `data_size` and the hooks is inherited. */
typedef struct sinewi_thing_class {
    const char *name;
    const struct sinewi_thing_class *base;
    size_t data_size;
    bool has_node;
    const luaL_Reg *methods;
    const sinewi_accessor *accessors;
    const sinewi_record *records;
    const char *const *signals;
    bool has_profile; /* The fields of its body's mover are its properties. */
    void (*create)(lua_State *L, sinewi_thing *thing);
    void (*moved)(lua_State *L, sinewi_thing *thing); /* To another parent. */
    void (*destroy)(lua_State *L, sinewi_thing *thing);
} sinewi_thing_class;

struct sinewi_thing {
    const sinewi_thing_class *class;
    const char *name;
    sinewi_ref self;  /* 0 once it is destroyed. */
    bool built_in;    /* Made with its body. */
    bool going;       /* It is being destroyed. */
    uint64_t visited; /* By the search for a loop. */
    sinewi_thing *parent, *first_child, *last_child, *previous, *next;
    sinew_node node;
    /* The Character that it is a piece of, and what that Character's block calls it. A Character is its own body. */
    sinewi_thing *body;
    const char *key;
    sinew_block *block; /* Of a Character. Its node holds it. */
    sinewi_signal *signals[SINEWI_MOST_SIGNALS];
    double data[]; /* The class's own struct. */
};

typedef SINEWI_ARRAY(sinewi_thing *) sinewi_things;

/* The vocabulary's state. */
typedef struct sinewi_place {
    sinew_context *context;
    lua_State *main_thread;
    sinewi_thing *world, *player;
    sinewi_things bodies, joints; /* Those of scripts' making. A destroyed one leaves NULL until the next frame. */
    sinew_wardrobe *wardrobe;
    sinew_outfit *cube;
    sinewi_signal *stepped, *render_stepped;
    sinewi_ref players;
    double respawn_time, player_dead_for;
    sinewi_thing *subject;
    bool subject_changed;
    uint64_t searches;
    char warnings[2000]; /* The wardrobe's, each ending in a newline, until they can be passed on. */
} sinewi_place;

extern const sinewi_thing_class sinewi_any_thing, sinewi_placed_thing, sinewi_world_class, sinewi_folder_class,
    sinewi_model_class, sinewi_part_class, sinewi_limb_class, sinewi_joint_class, sinewi_motor_class,
    sinewi_character_class, sinewi_humanoid_class, sinewi_animator_class, sinewi_tool_class, sinewi_animation_class,
    sinewi_sequence_class, sinewi_keyframe_class, sinewi_pose_class, sinewi_marker_class;

static inline void *sinewi_thing_data(const sinewi_thing *thing)
{
    return (void *)thing->data;
}

#define SINEWI_DATA(type, thing) ((type *)sinewi_thing_data(thing))
/* clang-format off */
#define SINEWI_FIELD(type, name, member, kind, storage, least, most, choices) \
    {{"", name, NULL, SINEW_VALUE_##kind, choices}, SINEWI_AS_##storage, offsetof(type, member), least, most, SINEWI_NOT_DESCRIBED}
#define SINEWI_FLAG_FIELD(type, name, member) SINEWI_FIELD(type, name, member, FLAG, BOOL, 0, 1, NULL)
#define SINEWI_TEXT_FIELD(type, name, member) SINEWI_FIELD(type, name, member, TEXT, TEXT, 0, 0, NULL)
#define SINEWI_CHOICE_FIELD(type, name, member, names) SINEWI_FIELD(type, name, member, TEXT, CHOICE, 0, (int)SINEWI_COUNT(names) - 2, names)
#define SINEWI_FIELDS(list) (&(const sinewi_fields){list, SINEWI_COUNT(list)})
/* clang-format on */

/* ---- place.c ---- */

sinewi_place *sinewi_place_of(lua_State *L);
/* As sinewi_vm_check(), after a call that may have changed a body's shape or its sheets. */
void sinewi_check_change(lua_State *L, const sinewi_thing *body, sinew_result result, const sinew_error *error);
void sinewi_enlist(lua_State *L, sinewi_things *list, sinewi_thing *thing);
void sinewi_delist(sinewi_things *list, const sinewi_thing *thing);

/* ---- tree.c ---- */

/* Pushes it. `name` may be NULL, for the class's. Its class's `create` is left to the caller. */
sinewi_thing *sinewi_make_thing(lua_State *L, const sinewi_thing_class *class, sinewi_thing *parent, const char *name);
/* A built-in child, with its parent's body. It pushes nothing. */
sinewi_thing *sinewi_make_piece(lua_State *L, const sinewi_thing_class *class, sinewi_thing *parent, const char *name,
                                const char *key);
void sinewi_destroy_thing(lua_State *L, sinewi_thing *thing);
void sinewi_set_thing_parent(lua_State *L, sinewi_thing *thing, sinewi_thing *parent);
/* Brings the player's parent into line with its node's, which riding changes. */
void sinewi_follow_player(lua_State *L);
bool sinewi_thing_is(const sinewi_thing *thing, const sinewi_thing_class *class);
sinewi_thing *sinewi_find_child(const sinewi_thing *thing, const char *name);
/* Each before its children, and NULL after the last of `top`'s descendants. */
sinewi_thing *sinewi_next_thing(const sinewi_thing *top, const sinewi_thing *thing);
/* The node of the nearest that has one, itself included. */
sinew_node sinewi_nearest_node(const sinewi_thing *thing);

/* ---- members.c ---- */

extern const sinewi_vm_class sinewi_thing_type;

/* NULL, and one that is destroyed, push nil. */
int sinewi_push_thing(lua_State *L, const sinewi_thing *thing);
/* Raises unless it is of that class, and not destroyed. */
sinewi_thing *sinewi_check_thing(lua_State *L, int index, const sinewi_thing_class *class);
/* Pops a value, and has the thing hold it under that name. */
void sinewi_hold(lua_State *L, const sinewi_thing *thing, const char *name);
/* Gives a copy that lasts until the thing holds something else under that name. */
const char *sinewi_hold_text(lua_State *L, const sinewi_thing *thing, const char *name, const char *text);
/* The thing's name, made unique among those that `is_taken` knows, as its key. */
void sinewi_choose_key(lua_State *L, sinewi_thing *thing, bool (*is_taken)(const sinew_block *block, const char *key));

/* ---- values.c ---- */

void sinewi_open_values(lua_State *L);
/* A float gives the short number that it stands for, so that what a script wrote reads back equal. */
int sinewi_push_tidy(lua_State *L, double number);
int sinewi_push_value(lua_State *L, const sinew_value *value);
/* Raises, naming the property, when it is nothing that a property can be. */
sinew_value sinewi_to_value(lua_State *L, int index, const char *name);

/* ---- frames.c ---- */

sinewi_cframe sinewi_world_frame(lua_State *L, const sinewi_thing *thing);
sinew_transform sinewi_check_frame(lua_State *L, int index);

/* ---- parts.c and joints.c ---- */

typedef struct sinewi_part {
    sinew_block_limb limb; /* Unless it is built in. */
    const char *material;
    bool anchored;
    sinewi_thing *holder; /* The script's joint whose part1 it is. */
    sinew_node drawn;     /* A child of its node, scaled to its size, while it is in no body. */
} sinewi_part;

typedef struct sinewi_link {
    sinew_block_joint joint; /* Unless it is built in. */
    sinewi_thing *part0, *part1;
} sinewi_link;

/* The part0 of the joint that holds it, if one does. */
sinewi_thing *sinewi_holding_part(const sinewi_thing *thing);
/* Raises if `above` is the thing, or hangs from it through parents and joints. */
void sinewi_refuse_loop(lua_State *L, const sinewi_thing *thing, sinewi_thing *above);
/* Puts the thing, and what hangs from it, in the body that it now belongs to, or in none. */
void sinewi_rehouse(lua_State *L, sinewi_thing *thing);
/* Has the engine hold the joint's part1 as the joint says. */
void sinewi_install_joint(lua_State *L, sinewi_thing *joint);
/* Lets go of the joints that the thing is a part of. */
void sinewi_part_from_joints(lua_State *L, const sinewi_thing *thing);

/* ---- tools.c, humanoid.c, tracks.c and sequences.c ---- */

int sinewi_hand_tool(lua_State *L);
int sinewi_stow_tools(lua_State *L);
/* A part named Handle gives its tool its size and colour. */
void sinewi_shape_tool(lua_State *L, sinewi_thing *tool, const sinew_block_limb *handle);

void sinewi_fire_mover_events(lua_State *L, sinewi_thing *humanoid);
void sinewi_fire_track_event(lua_State *L, sinewi_thing *animator, const sinew_event *event);
/* Pushes an object that releases the clip that is put in it. */
sinew_clip **sinewi_push_clip_holder(lua_State *L);
/* Pushes one with the clip of another, an Animation, a KeyframeSequence or an id: for that body, or with NULL for any.
 */
sinew_clip *sinewi_push_clip_of(lua_State *L, int index, const sinewi_thing *body);
/* What a KeyframeSequence says of the tracks that are made from it. Others say nothing. */
void sinewi_read_sequence_options(lua_State *L, int index, const char **out_mask, bool *out_additive);
/* A name or a number from 0, of the value at `index`. */
sinew_priority sinewi_check_priority(lua_State *L, int index);

#endif
