/* scene.h: the inside of a scene.
 *
 * Invariant: a node's world matrix is a function of the transforms, the clock and the last poses,
 * and no node depends on itself through parents and sockets. It is only cached, so it cannot lag. */
#ifndef SINEWI_SCENE_H
#define SINEWI_SCENE_H

#include "scene/outfit.h"
#include "sinew/components.h"
#include "sinew/modifier.h"

/* Node 0 is the parent of those that have none, so as any other link it means "no node". */
enum { SINEWI_ROOT = 0 };

/* The arrays of a posture. */
enum { SINEWI_PALETTE, SINEWI_FRAMES, SINEWI_PARTS, SINEWI_CHANNELS, SINEWI_POSTURE_ARRAYS };

typedef struct sinewi_member {
    sinew_mat4 transform;
    sinew_animator *animator;
    bool given[SINEWI_POSTURE_ARRAYS];
} sinewi_member;

typedef struct sinewi_aim {
    sinew_modifier modifier;
    sinew_node target;
} sinewi_aim;

/* Components are objects, so that they stay put when the nodes move, and are all freed alike. */
typedef struct sinewi_character {
    sinewi_object object;
    sinew_outfit *outfit;
    struct sinew_block *block; /* Drawn in the outfit's place. */
    bool animated, follows_root;
    SINEWI_ARRAY(sinewi_aim) aims;
    int32_t first_pose; /* Its first member's place in the last update; SINEW_NONE when it was not in it. */
    float *given[SINEWI_POSTURE_ARRAYS]; /* The caller's poses, member after member. */
    int32_t count;
    sinewi_member members[];
} sinewi_character;

typedef struct sinewi_node_look {
    sinewi_object object;
    sinewi_look look;
} sinewi_node_look;

typedef struct sinewi_node_socket {
    sinewi_object object;
    sinew_socket_desc desc;
    sinew_socket socket;
    char joint[];
} sinewi_node_socket;

typedef struct sinewi_node_camera {
    sinewi_object object;
    sinew_camera camera;
    bool in_world;
} sinewi_node_camera;

typedef struct sinewi_node_light {
    sinewi_object object;
    sinew_light light;
} sinewi_node_light;

typedef struct sinewi_node {
    sinew_mat4 world;
    uint64_t placed;  /* The scene's revision when `world` was worked out. */
    uint64_t visited; /* By the search for a loop. */
    int32_t waiting;  /* A link in the stack of either of those, which therefore need no memory. */
    sinew_transform transform;
    sinew_transform before, latest; /* At the last two updates, for the frames between them. */

    uint32_t generation;
    int32_t parent, first_child, last_child, previous, next; /* `next` also links the free nodes. */
    bool alive, visible, updated;
    bool restless, still; /* See stillness.h. */
    int32_t next_lively;
    char *name; /* NULL when blank. */
    void *user;

    sinewi_character *character;
    sinewi_node_look *look;
    sinewi_node_socket *socket;
    sinewi_node_camera *camera;
    sinewi_node_light *light;
    struct sinewi_node_collider *collider;
    struct sinewi_node_mover *mover;
    sinew_keyframes *keyframes;
    double keyframes_start;
} sinewi_node;

/* Where the last seek left a track. The animator is only compared, never followed. */
typedef struct sinewi_overshoot {
    const sinew_animator *animator;
    sinew_track track;
    double scene_time, time, unclamped;
} sinewi_overshoot;

struct sinew_scene {
    sinewi_object object;
    SINEWI_ARRAY(sinewi_node) nodes;
    int32_t first_free, live_count;
    uint64_t revision; /* Goes up with whatever may move a node. */
    uint64_t listed_revision;
    uint64_t searches;
    double time;
    sinew_node chosen_camera;
    sinew_look default_look;
    struct sinewi_viewer *viewer;

    double last_step;
    float lag; /* The share of the last step by which nodes are shown behind. */
    struct sinew_collision_world *collision;
    uint64_t colliders_placed;      /* The revision at which they were. */
    bool has_colliders, has_movers; /* It has had some. */
    bool seeking;                   /* Since the last update, from `bookmark_time`. */
    double bookmark_time;

    SINEWI_ARRAY(struct sinewi_bookmark *) bookmarks; /* Of steered characters, as they were at `replay_start`. */
    double replay_start;

    SINEWI_ARRAY(sinew_animator *) animators;
    SINEWI_ARRAY(sinewi_overshoot) overshoots;
    SINEWI_ARRAY(float) poses[SINEWI_POSTURE_ARRAYS];
    size_t pose_strides[SINEWI_POSTURE_ARRAYS]; /* In floats. 0 for an array that was not written. */
};

/* NULL for zero, a stale id or no scene. */
static inline sinewi_node *sinewi_find_node(const sinew_scene *scene, sinew_node id)
{
    const uint32_t index = (uint32_t)id.id;
    if (scene == NULL || index >= (uint32_t)scene->nodes.count) {
        return NULL;
    }
    sinewi_node *node = &scene->nodes.items[index];
    return node->alive && node->generation == id.id >> 32 ? node : NULL;
}

static inline int32_t sinewi_node_index(const sinew_scene *scene, const sinewi_node *node)
{
    return node ? (int32_t)(node - scene->nodes.items) : SINEWI_ROOT;
}

static inline sinew_node sinewi_node_id(const sinew_scene *scene, int32_t index)
{
    return (sinew_node){(uint64_t)scene->nodes.items[index].generation << 32 | (uint32_t)index};
}

static inline const char *sinewi_node_name(const sinewi_node *node)
{
    return node->name ? node->name : "";
}

/* Declares `name` as the node, or returns why there is none. */
#define SINEWI_NEED_NODE(name, scene, id, error)                                                                       \
    SINEWI_NEED(scene, error);                                                                                         \
    sinewi_node *const name = sinewi_find_node(scene, id);                                                             \
    if ((name) == NULL) {                                                                                              \
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "%s: %s is gone, or is zero", __func__, #id);                     \
    }

/* The node after this one, each before its children; or after its descendants, without `descend`. */
int32_t sinewi_next_node(const sinew_scene *scene, int32_t index, bool descend);

/* Works out the node's world matrix, and those that it rests on, unless they are up to date. */
const sinew_mat4 *sinewi_place_node(sinew_scene *scene, int32_t index);
/* Whether `index` is `other`, or rests on it through parents and sockets, enabled or not. */
bool sinewi_depends_on(sinew_scene *scene, int32_t index, int32_t other);
/* Gives the node the transform that is at `world` under `parent`. False when there is none. */
bool sinewi_transform_under(sinew_scene *scene, sinewi_node *node, int32_t parent, const sinew_mat4 *world);
/* What a node with a mover takes from its parent's matrix. */
sinew_mat4 sinewi_unscaled(const sinew_mat4 *matrix);
/* Makes it the parent's last child, and changes nothing else. */
void sinewi_relink_node(sinew_scene *scene, int32_t index, int32_t parent);

/* How many floats one of a posture's arrays has. */
size_t sinewi_posture_floats(const sinew_rig *rig, int array);
sinew_posture sinewi_member_posture(const sinew_scene *scene, const sinewi_character *character, int32_t member);
/* Where in a loop of `duration` seconds a crowd's member starts. */
double sinewi_member_start(int32_t member, float stagger, double duration);

#endif
