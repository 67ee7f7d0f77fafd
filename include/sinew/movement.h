/* movement.h: colliders and movers on a scene's nodes, riding, and frames between updates.
 *
 * An update moves the colliders to their nodes, then runs the movers, and only then the animators. A seek runs the
 * movers too, for up to ten minutes; to go back, it runs them again from where the last update left them. */
#ifndef SINEW_MOVEMENT_H
#define SINEW_MOVEMENT_H

#include "mover.h"
#include "scene.h"

typedef struct sinew_node_mover_desc {
    uint32_t size;
    sinew_mover *mover; /* No other node may have it. Default: a new one, with the default profile. */
    sinew_vec3 feet;    /* From the node to the mover's feet, in the world's units. Default 0. */
    float facing;       /* The heading that the node's model has when it is not turned: pi for glTF. Default 0. */
    /* For a player's body: while it stands on a collider's node that moves, it is made a child of that node, and it
     * goes back to its own parent on stepping off. Any mover is carried by a parent that you give it. Default false. */
    bool rides;
} sinew_node_mover_desc;

SINEW_API void sinew_node_mover_desc_init(sinew_node_mover_desc *desc, size_t size);

/* The scene's world, with its nodes' colliders where the nodes are now; so after any change but an update the call
 * counts, for threads, as changing it. Cast into it, give it a host, or add scenery that needs no node. */
SINEW_API sinew_collision_world *sinew_scene_collision_world(sinew_scene *scene);

/* The desc's frame is in the node's frame. A mover does not collide with its own node's collider, nor with those of
 * its descendants. NULL removes it. */
SINEW_API sinew_result sinew_node_set_collider(sinew_scene *scene, sinew_node node, const sinew_collider_desc *desc,
                                               sinew_error *error);
SINEW_API sinew_collider sinew_node_collider(const sinew_scene *scene, sinew_node node);
/* Zero for a collider that is on no node. */
SINEW_API sinew_node sinew_collider_node(const sinew_scene *scene, sinew_collider collider);

/* The mover starts from where the node is, and from then on each update writes the node's position and heading.
 * Setting the node's transform or parent puts the mover there. The node follows its parent's position and
 * rotation, but not its scale. NULL removes it. */
SINEW_API sinew_result sinew_node_set_mover(sinew_scene *scene, sinew_node node, const sinew_node_mover_desc *desc,
                                            sinew_error *error);
SINEW_API sinew_mover *sinew_node_mover(const sinew_scene *scene, sinew_node node);

/* For drawing more often than you update: until the next update or seek, world matrices and draws show the nodes
 * `fraction` of the way from the update before last (0) to the last (1). Each node is interpolated in its parent's
 * frame, so what is carried round follows the arc. Poses, movers and colliders stay as they are. */
SINEW_API sinew_result sinew_scene_interpolate(sinew_scene *scene, float fraction);

#endif
