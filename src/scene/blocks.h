/* blocks.h: block bodies in a scene and in a draw list. */
#ifndef SINEWI_SCENE_BLOCKS_H
#define SINEWI_SCENE_BLOCKS_H

#include "body/block/block.h"
#include "scene/scene.h"
#include "sinew/block_scene.h"

typedef struct sinewi_viewer {
    sinewi_object object;
    sinew_viewer desc; /* It holds the view model and the stand-in, which is never NULL while it may be needed. */
    bool has_own_stand_in;
} sinewi_viewer;

/* One body, or one thing in front of the camera, while it is being added to a list. */
typedef struct sinewi_painter {
    sinew_draw_list *list;
    const sinew_look *look;
    uint64_t tag;
    bool foreground;
    float wash[4]; /* For limbs. */
} sinewi_painter;

/* ---- block_drawing.c ---- */

/* `block`, which may be NULL, gives the wash. */
sinewi_painter sinewi_painter_for(const sinew_block *block, const sinew_look *look, uint64_t tag,
                                  sinew_draw_list *list);
/* False when out of memory. The next three need room to have been made. */
bool sinewi_make_room_for_block(const sinewi_design *design, sinew_draw_list *list);
/* `frame` is that of the rig's joint that moves the limb, or of the arm that holds the tool, in the world. */
void sinewi_paint_limb(const sinewi_painter *painter, const sinewi_limb *limb, const sinew_mat4 *frame);
void sinewi_paint_tool(const sinewi_painter *painter, const sinewi_design *design, const sinew_block_tool *tool,
                       const sinew_mat4 *frame);
void sinewi_paint_model(const sinewi_painter *painter, sinew_asset *model, const float color[4],
                        const sinew_mat4 *frame);
/* `from_within` leaves out what is worn on the head, which would be seen from the inside. False when out of memory. */
bool sinewi_paint_block(const sinewi_painter *painter, const sinew_block *block, const sinew_mat4 *frames,
                        const sinew_mat4 *world, bool from_within);

/* ---- block_nodes.c ---- */

/* Those of the last update or, when the body has changed its rig since, as its animator is now. */
sinew_result sinewi_node_block_frames(const sinew_scene *scene, const sinewi_node *node, const sinew_mat4 **out_frames,
                                      sinew_error *error);
sinew_result sinewi_draw_block_node(sinew_scene *scene, int32_t index, const sinew_look *look, sinew_draw_list *list,
                                    sinew_error *error);
/* For a seek of the scene's clock to that time. */
void sinewi_scene_age_blocks(sinew_scene *scene, double time);

/* ---- first_person.c ---- */

/* Whether the camera is that node's eye. */
bool sinewi_is_looked_from(const sinew_scene *scene, int32_t index, bool *out_by_its_player);
/* Sets the list's camera, if the viewer has an eye. */
sinew_result sinewi_add_eye(sinew_scene *scene, sinew_draw_list *list, sinew_error *error);
sinew_result sinewi_add_first_person(const sinew_scene *scene, sinew_draw_list *list, sinew_error *error);

#endif
