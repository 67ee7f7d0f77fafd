/* block_limbs.h: the boxes of a block body, the joints that hold them, and its tools. All go by name.
 *
 * Built in are the limbs root (which has no box), head, torso, rightArm, leftArm, rightLeg and leftLeg; an overlay
 * on each of the six, such as "head.overlay"; head.rightEar, head.leftEar, head.wornHead, head.wornHeadLayer, cape,
 * rightWing and leftWing; and the plates head.helmet, head.helmetHat, X.chestplate, X.leggings and X.boots. Those
 * that are worn are always listed, and drawn only when they have a sheet. There is a joint for each of the first
 * seven, the cape and the wings, of the same name.
 *
 * What a getter gives lasts until the body is changed. To change one thing, copy it, edit it and hand it back.
 * A name that is not there is SINEW_ERROR_NOT_FOUND, and the message lists the nearest. */
#ifndef SINEW_BLOCK_LIMBS_H
#define SINEW_BLOCK_LIMBS_H

#include "block.h"
#include "socket.h"

/* A built-in limb's dimensions, offset and rect follow the body's scale and arms, until you change them. */
typedef struct sinew_block_limb {
    uint32_t size;
    sinew_vec3 dimensions; /* Metres. Default 1, 1, 1. */
    const char *name;      /* Required, and unique in the body. */
    /* The limb that it is hidden and destroyed with; an overlay also takes its colour and transparency. Default "":
     * the body itself. */
    const char *parent;
    /* Where its middle is from its parent's, while no joint holds it. Its scale is ignored. Default identity. */
    sinew_transform offset;

    float u, v;                      /* Where its unwrap starts, in texels from the sheet's top left. */
    const char *sheet;               /* Default "": the body's skin, or what a built-in limb is worn in. */
    sinew_vec3 texels;               /* Its size on the sheet, whatever its dimensions. Default 16, 16, 16. */
    float sheet_width, sheet_height; /* In texels, whatever the sheet's pixels. Default 64. */

    float color[3];     /* sRGB, 0 to 1. It multiplies the sheet. Default white. */
    float transparency; /* 0 to 1. */

    /* It joins the walk, by this many radians at its joint. */
    float swing;
    float swing_phase;   /* In cycles. The right leg's is 0. */
    bool swing_sideways; /* About Y, and not X. */

    bool plain; /* A part: drawn flat in its colour, with no sheet. */
    bool mirrored;
    bool cutout;   /* The sheet's alpha counts, and it is seen from both sides. */
    bool visible;  /* Default true. */
    bool collides; /* A ray can hit it. Default true. */
} sinew_block_limb;

/* part1 = part0 * c0 * transform * scale * inverse(c1). The three frames' own scales are ignored. Of a built-in
 * joint only `transform` and `scale` are yours, and the standard pose lies under the transform. */
typedef struct sinew_block_joint {
    uint32_t size;
    sinew_vec3 scale;  /* Grows the limb, and all that it carries, away from the joint. Default 1, 1, 1. */
    const char *name;  /* Required, and unique in the body. The rig's joint has it too. */
    const char *part0; /* The limb that holds. Default "": the body itself, which the root's turn does not move. */
    const char *part1; /* The limb that is held, by no other joint. Required. */
    sinew_transform c0, c1, transform; /* Default identity. */
} sinew_block_joint;

typedef enum sinew_hand {
    SINEW_HAND_NONE = 0, /* In the backpack. */
    SINEW_HAND_RIGHT = 1,
    SINEW_HAND_LEFT = 2,
    SINEW_HAND_FORCE_32 = 0x7fffffff
} sinew_hand;

typedef struct sinew_block_tool {
    uint32_t size;
    sinew_hand hand;    /* Taking a hand puts what it held back in the backpack. Default none. */
    const char *name;   /* Required, and unique in the backpack. */
    sinew_asset *model; /* The shapes of its first rig, at rest. Default NULL: a box. */
    /* The tool in the hand's frame, where -Z leaves the front of the fist. It scales with the body. */
    sinew_transform grip;
    sinew_vec3 dimensions;   /* Of the box, which reaches forward from the grip. Default 0.0625, 0.0625, 0.75. */
    float color[3];          /* sRGB, 0 to 1. Default white. */
    sinew_arm_pose arm_pose; /* For an arm whose own is empty. Default SINEW_ARM_ITEM. */
} sinew_block_tool;

SINEW_API void sinew_block_limb_init(sinew_block_limb *limb, size_t size);
SINEW_API void sinew_block_joint_init(sinew_block_joint *joint, size_t size);
SINEW_API void sinew_block_tool_init(sinew_block_tool *tool, size_t size);

/* Each _set adds the thing, or replaces the one of its name. Each _find gives NULL for a name that is not there,
 * and each list ends with NULL. */

SINEW_API sinew_result sinew_block_set_limb(sinew_block *block, const sinew_block_limb *limb, sinew_error *error);
/* With its children, and any joint of yours that one of them is part of. It stays gone. The root cannot go. */
SINEW_API sinew_result sinew_block_remove_limb(sinew_block *block, const char *name, sinew_error *error);
SINEW_API const sinew_block_limb *sinew_block_find_limb(const sinew_block *block, const char *name);
SINEW_API const sinew_block_limb *sinew_block_limb_at(const sinew_block *block, int32_t index);

/* Changing only `transform` or `scale` keeps the rig, and is cheap enough for every frame. */
SINEW_API sinew_result sinew_block_set_joint(sinew_block *block, const sinew_block_joint *joint, sinew_error *error);
/* The limb that it held goes to its offset. */
SINEW_API sinew_result sinew_block_remove_joint(sinew_block *block, const char *name, sinew_error *error);
SINEW_API const sinew_block_joint *sinew_block_find_joint(const sinew_block *block, const char *name);
SINEW_API const sinew_block_joint *sinew_block_joint_at(const sinew_block *block, int32_t index);

SINEW_API sinew_result sinew_block_set_tool(sinew_block *block, const sinew_block_tool *tool, sinew_error *error);
SINEW_API sinew_result sinew_block_remove_tool(sinew_block *block, const char *name, sinew_error *error);
SINEW_API const sinew_block_tool *sinew_block_find_tool(const sinew_block *block, const char *name);
SINEW_API const sinew_block_tool *sinew_block_tool_at(const sinew_block *block, int32_t index);
/* The short way to set a tool's hand. */
SINEW_API sinew_result sinew_block_equip(sinew_block *block, const char *tool, sinew_hand hand, sinew_error *error);

/* ---- Output, in the body's frame. A posture must be of its rig and have frames. With NULL, its animator is posed
 * there and then, which for threads counts as changing it. ---- */

/* The middle of the limb's box. */
SINEW_API sinew_result sinew_block_locate(const sinew_block *block, const char *limb, const sinew_posture *posture,
                                          sinew_mat4 *out_frame, sinew_error *error);

/* The nearest limb that the ray enters, drawn or not, among those that collide; NULL for none. `direction` may have
 * any length, and *out_distance, which may be NULL, counts in that length. */
SINEW_API const sinew_block_limb *sinew_block_cast_ray(const sinew_block *block, const sinew_posture *posture,
                                                       sinew_vec3 origin, sinew_vec3 direction, float *out_distance);

#endif
