/* block_scene.h: drawing block bodies, in a scene or without one, and what a player sees of their own. */
#ifndef SINEW_BLOCK_SCENE_H
#define SINEW_BLOCK_SCENE_H

#include "block.h"
#include "components.h"

/* Makes the body the node's character, in place of any other; no other node may have it. The scene then updates
 * its animator and draws it. For it to walk and fall, also give the node its mover: see movement.h. NULL
 * removes it. */
SINEW_API sinew_result sinew_node_set_block(sinew_scene *scene, sinew_node node, sinew_block *block,
                                            sinew_error *error);
SINEW_API sinew_block *sinew_node_block(const sinew_scene *scene, sinew_node node);

/* As sinew_outfit_draw(), but the posture must have frames, and with NULL the animator is posed there and then.
 * Of the look, the material and the billboard are ignored. */
SINEW_API sinew_result sinew_block_draw(const sinew_block *block, const sinew_posture *posture,
                                        const sinew_mat4 *transform, const sinew_look *look, uint64_t tag,
                                        sinew_draw_list *list, sinew_error *error);

/* ---- First person ---- */

/* Through the player's eye, their body is drawn only if it says "body"; otherwise there is the arm, unless it says
 * "none" and the hand switch is off. From any other camera, the body is drawn like the rest and there is no arm. */
typedef struct sinew_viewer {
    uint32_t size;
    bool first_person;  /* The camera's mode. False for any other, and during a flyover. Default true. */
    bool hand_switch;   /* The arm shows for "none" too, and for a player with no body. Default false. */
    sinew_node player;  /* The node of the player's block body. Default zero: they have none. */
    sinew_node subject; /* Whose eye it is. Default zero: the player's. */
    float fov_y;        /* Of the world, from an eye. Default 70 degrees. */
    float arm_fov_y;    /* Of the arm and the view model, whatever the camera's. Default 70 degrees. */
    /* Drawn in the arm's place, under the same rules: the shapes of its first rig, at rest. Default NULL. */
    sinew_asset *view_model;
    sinew_transform view_model_frame; /* In the camera's frame, which looks down -Z. Default identity. */
    sinew_block *stand_in;            /* Lends its arm to a player with no body. Default NULL: one in sinew's skin. */
} sinew_viewer;

SINEW_API void sinew_viewer_init(sinew_viewer *viewer, size_t size);

/* Who is looking; NULL, as at first, for nobody. In first person the scene's camera is the subject's eye, if that is
 * a block body: the middle of its head, turned by its look. A camera given to sinew_scene_draw() stands for it. */
SINEW_API sinew_result sinew_scene_set_viewer(sinew_scene *scene, const sinew_viewer *viewer, sinew_error *error);

/* Without a scene: adds the body's main arm and what it holds, in front of the list's camera, which must be set
 * and in perspective. `fov_y` is the arm's own. */
SINEW_API sinew_result sinew_block_draw_arm(const sinew_block *block, float fov_y, sinew_draw_list *list,
                                            sinew_error *error);

#endif
