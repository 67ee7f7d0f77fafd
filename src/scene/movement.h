/* movement.h: the colliders and movers on a scene's nodes. */
#ifndef SINEWI_SCENE_MOVEMENT_H
#define SINEWI_SCENE_MOVEMENT_H

#include "body/mover/mover.h"
#include "scene/scene.h"
#include "sinew/movement.h"

typedef struct sinewi_node_collider {
    sinewi_object object;
    sinew_collision_world *world;
    sinew_collider id;
    sinew_mat4 frame;  /* In the node's. */
    sinew_mat4 placed; /* The node's world matrix when the collider was last moved. */
} sinewi_node_collider;

typedef struct sinewi_node_mover {
    sinewi_object object;
    sinew_node_mover_desc desc;
    sinew_quat lean; /* What is left of the node's rotation once its heading is taken out. */
    sinew_node home; /* Its own parent, while it rides. */
    /* As the scene left the node, so that a difference is the user's doing. */
    sinew_transform written;
    sinew_node parent;
    /* As the mover was before the seeks began. */
    bool bookmarked;
    sinewi_mover_moment bookmark;
    /* As the last tick found things, in case the rest of its update is refused. */
    struct {
        sinewi_mover_moment moment;
        sinew_transform transform;
        int32_t first_event, event_count;
    } undo;
} sinewi_node_mover;

/* ---- colliders.c ---- */

void sinewi_place_collider(sinew_scene *scene, int32_t index);
void sinewi_place_colliders(sinew_scene *scene);

/* ---- movers.c ---- */

/* Each leaves the scene's clock as it was. */
void sinewi_scene_run_movers(sinew_scene *scene, double seconds);
void sinewi_scene_seek_movers(sinew_scene *scene, double time);
/* Undoes sinewi_scene_run_movers(). */
void sinewi_scene_recall_movers(sinew_scene *scene);
/* How long the mover needs to walk to its goal; 0 when it has none, or for NULL. */
double sinewi_walk_seconds(const sinewi_node_mover *component);
/* Takes off the riders that would otherwise be removed with that node. */
void sinewi_unload_riders(sinew_scene *scene, int32_t top);

#endif
