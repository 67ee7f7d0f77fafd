/* game.h: a running place: one instance tree, and beside each instance what only a running one has.
 *
 * Invariants: nothing here is freed before the run ends, so a script that runs in the middle of a call cannot leave
 * that call a dangling instance. Saved properties live in the tree and nowhere else, except that a part which a joint
 * places, and a curve whose keys are being edited, are out of date there until sinewi_store(). */
#ifndef SINEWI_ROBLOX_GAME_H
#define SINEWI_ROBLOX_GAME_H

#include "script/roblox/roblox.h"
#include "sinew/registry.h"

enum { SINEWI_RECENT_BUILDS = 8 };

typedef struct sinewi_live sinewi_live;
typedef SINEWI_ARRAY(sinewi_live *) sinewi_lives;

/* What one class keeps beside its instances. Any hook may be NULL. */
typedef struct sinewi_state_type {
    size_t size;
    bool is_copied; /* A clone gets the same bytes. */
    void (*start)(lua_State *L, sinewi_live *live);
    void (*store)(lua_State *L, sinewi_live *live);     /* Brings the tree up to date. */
    void (*destroyed)(lua_State *L, sinewi_live *live); /* By a script. */
    void (*release)(sinewi_live *live);                 /* The run is over. */
} sinewi_state_type;

struct sinewi_live {
    sinewi_instance *instance;
    struct sinewi_game *game;
    struct sinewi_slot *slots;  /* The signals that scripts have asked for. */
    struct sinewi_piece *piece; /* Of a part or a Bone. */
    const sinewi_state_type *state_type;
    void *state;
    sinewi_ref handle;
    bool is_destroyed, is_locked;
};

typedef struct sinewi_child_wait {
    sinewi_live *parent;
    const char *name, *where;
    sinewi_ref thread;
    double deadline;
    bool has_timeout;
} sinewi_child_wait;

typedef struct sinewi_render_step {
    const char *name;
    double priority;
    sinewi_ref function;
    bool is_due;
} sinewi_render_step;

typedef struct sinewi_touch {
    sinewi_live *part, *other;
    bool is_new, has_ended;
} sinewi_touch;

typedef struct sinewi_game {
    sinew_context *context;
    bool is_furnished; /* Opening it did not fail. */
    bool has_begun;    /* Its first frame. */
    bool has_warned_of_anchors;
    sinewi_tree tree;
    sinewi_lives lives; /* By an instance's number. Each is made when it is first needed. */
    sinewi_live *services[SINEWI_KIND_COUNT], *workspace, *player;
    sinewi_ref members[SINEWI_KIND_COUNT]; /* For each class, a table of them by name. */
    SINEWI_ARRAY(sinewi_child_wait) child_waits;
    bool hears_hierarchy; /* Some script has asked for a signal that a move can fire. */

    /* What is in the workspace, as of the last survey. */
    bool rearranged;   /* Since then. */
    bool has_arrivals; /* Models that have been surveyed, but have not yet had a frame in which to fall. */
    bool has_open_tie; /* With an end outside the workspace. */
    uint32_t survey;
    sinewi_lives pieces, ties, roots, animators, humanoids;
    uint64_t walk, build_count;
    struct sinewi_linkage *recent_builds[SINEWI_RECENT_BUILDS];
    struct sinewi_linkage *tracing; /* Held here so that an error cannot leak it. */
    uint64_t pivot_edition;         /* Raised when a C0, a C1 or an attachment changes. */
    bool moved;                     /* Since the colliders were placed. */

    sinew_collision_world *collision;
    uint32_t collision_survey;
    sinewi_lives figures;
    uint64_t showing;
    sinewi_live *subject; /* The keeper of the figure that the host records. */
    sinew_node camera;

    sinew_registry *registry;
    sinewi_table authored; /* From a registered id to the instance as it was. */
    SINEWI_ARRAY(sinewi_instance *) registered;
    SINEWI_ARRAY(sinew_clip *) kept_clips;
    sinew_asset *imported; /* What the last import made, with its warnings. */
    sinew_event_queue *events;
    sinewi_lives tweens;
    sinewi_lives reaching; /* The IKControls that have a modifier. */
    SINEWI_ARRAY(sinewi_touch) touches;
    SINEWI_ARRAY(char) text; /* For JSON that is being written. */
    uint64_t guid_count;
    SINEWI_ARRAY(sinewi_render_step) render_steps; /* In order of priority. */
} sinewi_game;

/* ---- live.c ---- */

sinewi_game *sinewi_game_of(lua_State *L);
/* NULL gives NULL. */
sinewi_live *sinewi_live_of(lua_State *L, sinewi_game *game, const sinewi_instance *instance);
/* The same, for a relative of `near`. */
sinewi_live *sinewi_relative(lua_State *L, const sinewi_live *near, const sinewi_instance *instance);
void *sinewi_live_state(lua_State *L, sinewi_live *live, const sinewi_state_type *type);
/* With no parent. */
sinewi_live *sinewi_create(lua_State *L, sinewi_game *game, sinewi_kind kind, const char *name);
/* As the last child of `parent`, with no signal fired. */
sinewi_live *sinewi_create_in(lua_State *L, sinewi_live *parent, sinewi_kind kind, const char *name);
sinewi_live *sinewi_service(lua_State *L, sinewi_game *game, sinewi_kind kind);
sinewi_live *sinewi_clone(lua_State *L, sinewi_live *live, bool only_archivable);
/* Brings the tree up to date for the instance and its descendants. */
void sinewi_store(lua_State *L, sinewi_live *top);
void sinewi_release_lives(sinewi_game *game);

_Noreturn void sinewi_raise_no_memory(lua_State *L);

static inline void sinewi_need_memory(lua_State *L, bool succeeded)
{
    if (!succeeded) {
        sinewi_raise_no_memory(L);
    }
}

void *sinewi_game_allocate(lua_State *L, sinewi_game *game, size_t size);
const char *sinewi_game_intern(lua_State *L, sinewi_game *game, const char *text);
void sinewi_list(lua_State *L, sinewi_lives *lives, sinewi_live *live);

/* These write the tree, and tell nobody. */
void sinewi_put(lua_State *L, sinewi_live *live, const char *name, sinewi_type type, const void *data, size_t size);
void sinewi_put_number(lua_State *L, sinewi_live *live, const char *name, double number);
void sinewi_put_vector(lua_State *L, sinewi_live *live, const char *name, sinew_vec3 vector);
void sinewi_put_cframe(lua_State *L, sinewi_live *live, const char *name, sinewi_cframe cframe);
void sinewi_put_instance(lua_State *L, sinewi_live *live, const char *name, const sinewi_live *target);
/* In the type that the class table gives the property. */
void sinewi_put_color(lua_State *L, sinewi_live *live, const char *name, sinew_vec3 color);
sinew_vec3 sinewi_get_color(const sinewi_instance *instance, const char *name);

/* ---- signals.c ---- */

/* What a signal's name is the name of. */
typedef enum sinewi_topic {
    SINEWI_OF_EVENT,
    SINEWI_OF_PROPERTY,
    SINEWI_OF_ATTRIBUTE,
    SINEWI_OF_MARKER,
    SINEWI_OF_TAG_ADDED,
    SINEWI_OF_TAG_REMOVED
} sinewi_topic;

int sinewi_push_signal(lua_State *L, sinewi_live *live, sinewi_topic topic, const char *name);
/* Each pops the arguments. `live` may be NULL. */
void sinewi_fire_topic(lua_State *L, sinewi_live *live, sinewi_topic topic, const char *name, int argument_count);
void sinewi_fire(lua_State *L, sinewi_live *live, const char *event, int argument_count);
bool sinewi_is_heard(const sinewi_live *live, const char *event);
/* Changed, and the property's own signal. */
void sinewi_tell_changed(lua_State *L, sinewi_live *live, const char *property);
void sinewi_disconnect_all(lua_State *L, sinewi_live *live);

/* ---- hierarchy.c ---- */

bool sinewi_in_workspace(const sinewi_live *live);
/* `parent` may be NULL. */
void sinewi_set_parent(lua_State *L, sinewi_live *live, sinewi_live *parent);
void sinewi_rename(lua_State *L, sinewi_live *live, const char *name, size_t size);
void sinewi_destroy(lua_State *L, sinewi_live *live);
/* Pushes a list, which stays as it is while handlers change the tree. */
int sinewi_push_descendants(lua_State *L, sinewi_live *top, bool with_top);
/* The instance at `place` in such a list, from 1; NULL past the last. */
sinewi_live *sinewi_listed(lua_State *L, int list, int32_t place);
/* Such as "Workspace.Player1.Head". */
const char *sinewi_push_full_name(lua_State *L, const sinewi_instance *instance);
/* For `return`. A timeout below 0 is none. */
int sinewi_wait_for_child(lua_State *L, sinewi_live *parent, const char *name, double timeout);
void sinewi_expire_child_waits(lua_State *L, sinewi_game *game);
bool sinewi_child_wait_can_expire(const sinewi_game *game);

/* ---- classes/binding.c ---- */

/* NULL pushes nil. */
int sinewi_push_live(lua_State *L, sinewi_live *live);
sinewi_live *sinewi_test_live(lua_State *L, int index);
sinewi_live *sinewi_check_live(lua_State *L, int index, sinewi_kind kind);
/* NULL for nil. */
sinewi_live *sinewi_optional_live(lua_State *L, int index, sinewi_kind kind);

#endif
