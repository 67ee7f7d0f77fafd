/* design.h: all that a block body is made of and drawn in, apart from what it is doing.
 *
 * Bodies share a design until one of them changes it. A change is made on a copy, which is fitted and then takes
 * the old one's place, so that a failure changes nothing. */
#ifndef SINEWI_DESIGN_H
#define SINEWI_DESIGN_H

#include "body/block/plan.h"
#include "body/block/wardrobe.h"

/* What the user has changed of a built-in limb, and so no longer follows the plan. */
enum { SINEWI_OWN_DIMENSIONS = 1, SINEWI_OWN_OFFSET = 2, SINEWI_OWN_RECT = 4 };

typedef struct sinewi_limb {
    /* Worked out by fitting. */
    bool drawn;
    int32_t parent;
    int32_t rig_joint; /* The one that moves it; SINEW_NONE when it stays with the body's frame. */
    float tint[4];     /* Linear. */
    sinew_mesh *mesh;
    sinew_sheet *sheet;   /* NULL for a plain part. */
    sinew_transform seat; /* Its middle, in the frame of its rig joint. */
    sinew_mat4 box;       /* The same, with the size at which its mesh is drawn. */
    bool worn;
    uint8_t placing;

    bool gone; /* A built-in limb that was destroyed stays as a frame, so that the rig need not change. */
    uint8_t own;
    const sinewi_limb_plan *plan; /* NULL for one of the user's. */
    sinew_block_limb desc;
} sinewi_limb;

typedef struct sinewi_hinge {
    sinew_block_joint desc;
    sinewi_role role;
    /* Worked out by fitting. */
    int32_t rig_joint; /* SINEW_NONE when its limb is not worn. */
    int32_t limb;
} sinewi_hinge;

typedef struct sinewi_design {
    sinewi_object object;

    /* Worked out by fitting. Each update reads these first few. */
    sinew_rig *rig;
    bool slim;
    bool ordinary; /* The rig is the seven joints in their order, and the user has turned none. */
    bool trails;   /* It wears a cape or wings. */
    bool scales;   /* Some joint's scale is not 1. */
    sinew_arm_pose held_poses[2];

    sinew_block_desc desc;
    SINEWI_ARRAY(sinewi_limb) limbs; /* The built-in ones first, in the plan's order. */
    SINEWI_ARRAY(sinewi_hinge) joints;
    SINEWI_ARRAY(sinew_block_tool) tools;
    sinewi_arena text;

    sinew_sheet *sheets[SINEWI_SHEET_SLOTS];
    sinew_mesh *cube;
} sinewi_design;

static inline bool sinewi_is_scaled(sinew_vec3 scale)
{
    return scale.x != 1 || scale.y != 1 || scale.z != 1;
}

/* ---- design.c. What these make is not yet fitted. Edits check what they are given, and copy its text. ---- */

sinew_result sinewi_design_create(sinew_context *context, sinewi_design **out_design, sinew_error *error);
sinew_result sinewi_design_copy(const sinewi_design *design, sinewi_design **out_design, sinew_error *error);

sinew_result sinewi_design_configure(sinewi_design *design, const sinew_block_desc *desc, sinew_error *error);
sinew_result sinewi_design_set_limb(sinewi_design *design, const sinew_block_limb *limb, sinew_error *error);
sinew_result sinewi_design_set_joint(sinewi_design *design, const sinew_block_joint *joint, sinew_error *error);
sinew_result sinewi_design_set_tool(sinewi_design *design, const sinew_block_tool *tool, sinew_error *error);
void sinewi_design_remove_limb(sinewi_design *design, int32_t index);

typedef enum sinewi_design_list { SINEWI_LIMBS, SINEWI_JOINTS, SINEWI_TOOLS } sinewi_design_list;

/* The index of that name, or SINEW_NONE; the second says which are nearest. Neither finds a limb that is gone. */
int32_t sinewi_design_find(const sinewi_design *design, sinewi_design_list list, const char *name);
sinew_result sinewi_design_need(const sinewi_design *design, sinewi_design_list list, const char *name,
                                int32_t *out_index, sinew_error *error);
/* This one does. */
int32_t sinewi_design_frame(const sinewi_design *design, const char *limb);

/* NULL when the hand is empty, or its arm is gone. */
const sinew_block_tool *sinewi_design_held(const sinewi_design *design, sinew_hand hand);
/* The rig's joint for a built-in one, or SINEW_NONE. */
int32_t sinewi_design_role_joint(const sinewi_design *design, sinewi_role role);

/* ---- fit.c and rigging.c ---- */

/* Once, after the edits. */
sinew_result sinewi_design_fit(sinewi_design *design, sinew_wardrobe *wardrobe, sinew_error *error);
/* The parts of that which cannot fail: for a change to a limb's look or swing, and to a joint's turn or scale. */
void sinewi_design_touch_up(sinewi_design *design);
void sinewi_design_note_turns(sinewi_design *design);
/* Seats the limbs, and finds or makes the rig. */
sinew_result sinewi_design_rig(sinewi_design *design, sinew_wardrobe *wardrobe, sinew_error *error);

/* ---- looks.c: what drawing and exporting share ---- */

sinewi_cut sinewi_limb_cut(const sinew_block_limb *limb, bool exact);
sinew_vec3 sinewi_limb_drawn_size(const sinewi_design *design, const sinewi_limb *limb, bool exact);
/* White. Its texture, if it has one, is image 0. */
void sinewi_limb_material(const sinewi_limb *limb, sinew_material *material);

/* The tool's model, or its box as a cube of side 1, in the frame of its arm's joint. */
sinew_mat4 sinewi_tool_frame(const sinewi_design *design, const sinew_block_tool *tool);
/* Where a shape's vertices are while its rig is at rest, in metres. */
sinew_mat4 sinewi_shape_at_rest(const sinew_asset *asset, const sinew_shape *shape);

#endif
