/* anatomy.h: the inside of a rig's humanoid map. Body space has X to the right, Y up and Z behind. */
#ifndef SINEWI_ANATOMY_H
#define SINEWI_ANATOMY_H

#include "asset/rig.h"
#include "base/frames.h"
#include "sinew/anatomy.h"

enum {
    SINEWI_ROLE_COUNT = SINEW_ROLE_RIGHT_TOES + 1,
    SINEWI_LIMB_COUNT = 4,
    SINEWI_FIRST_LEG = SINEW_ANATOMY_LEFT_LEG
};

/* A limb's roles follow one another: its upper bone's, its lower's and its end's. A collar comes
 * before them, and toes after. */
static inline int sinewi_upper_role(int limb)
{
    return limb < SINEWI_FIRST_LEG ? SINEW_ROLE_LEFT_UPPER_ARM + 4 * limb
                                   : SINEW_ROLE_LEFT_UPPER_LEG + 4 * (limb - SINEWI_FIRST_LEG);
}

/* A part such as R15's arm turns about a point on its edge, so the limb's own line starts elsewhere. */
typedef struct sinewi_limb_shape {
    sinew_vec3 socket;     /* Where the line starts, in the upper joint's frame. */
    sinew_vec3 heel, ball; /* Of a leg: two points of its sole, in the frame of its last joint. */
} sinewi_limb_shape;

typedef struct sinewi_anatomy {
    sinew_anatomy facts;
    int32_t joints[SINEWI_ROLE_COUNT];
    sinew_anatomy_limb limbs[SINEWI_LIMB_COUNT];
    sinewi_limb_shape shapes[SINEWI_LIMB_COUNT];
    sinew_quat from_body; /* Takes body space to model space. */
    bool has_shapes;      /* False for a bare skeleton. */
    bool stands;          /* Whether its rest shows where the ground is. */
    int32_t foreleg;      /* A joint that would have been an arm, but for being stood on; or SINEW_NONE. */

    /* For each joint of a humanoid; else NULL. */
    const sinew_transform *reference; /* Its frame in the reference pose. */
    /* What it moves with: its parent, but for a part that hangs off something other than its neighbour
     * in the body, as a block body's arms hang off its root. */
    const int32_t *carriers;
    const int32_t *order; /* Every joint, each after its carrier. */
} sinewi_anatomy;

/* Where a limb is in some pose. */
typedef struct sinewi_limb_line {
    sinew_vec3 socket, middle, tip; /* A limb of one piece has its middle halfway along. */
} sinewi_limb_line;

/* ---- anatomy.c ---- */

/* Sets rig->anatomy. False when out of memory. */
bool sinewi_find_anatomy(sinew_rig *rig, sinewi_arena *scratch);
/* Whether `joint` is `ancestor` or lies below it. */
bool sinewi_joint_within(const sinew_rig *rig, int32_t joint, int32_t ancestor);
/* Either may be the answer. SINEW_NONE when they have none. */
int32_t sinewi_common_ancestor(const sinew_rig *rig, int32_t a, int32_t b);

sinewi_limb_line sinewi_line_of_limb(const sinewi_anatomy *anatomy, int limb, const sinew_transform *frames);
/* Halfway between the sockets of a limb and of the next. */
sinew_vec3 sinewi_between_sockets(const sinewi_anatomy *anatomy, int left_limb, const sinew_transform *frames);

static inline int32_t sinewi_last_bone(const sinew_anatomy_limb *limb)
{
    return limb->lower != SINEW_NONE ? limb->lower : limb->upper;
}

static inline int32_t sinewi_last_joint(const sinew_anatomy_limb *limb)
{
    return limb->end != SINEW_NONE ? limb->end : sinewi_last_bone(limb);
}

static inline int32_t sinewi_top_joint(const sinewi_anatomy *anatomy)
{
    return anatomy->joints[anatomy->joints[SINEW_ROLE_HEAD] != SINEW_NONE ? SINEW_ROLE_HEAD : SINEW_ROLE_CHEST];
}

/* ---- anatomy_roles.c ---- */

/* Fills anatomy->joints. `rest` has each joint's frame. False when out of memory. */
bool sinewi_find_roles(const sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy,
                       sinewi_arena *scratch);

/* ---- anatomy_structure.c ---- */

/* Sets the limbs' roles and the head's, if the rig has a person's shape. False when out of memory. */
bool sinewi_find_limbs_by_structure(const sinew_rig *rig, const sinew_transform *rest, int32_t *roles,
                                    sinewi_arena *scratch);

/* ---- anatomy_shape.c ---- */

/* Fills each limb's joints, tip, length and socket. */
void sinewi_measure_limbs(const sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy);
/* Sets the facing from a pose. With `snap`, to the nearest axes however far they are. */
void sinewi_measure_facing(const sinew_rig *rig, const sinew_transform *frames, bool snap, sinewi_anatomy *anatomy);
/* The lowest that the feet reach in a pose, along `up`. */
float sinewi_measure_soles(const sinew_rig *rig, const sinew_transform *frames, const sinewi_anatomy *anatomy);
/* Fills the poles, hinges, soles and height from the reference pose, whose soles are at `level`. */
void sinewi_measure_reference(const sinew_rig *rig, const sinew_transform *reference, float level,
                              sinewi_anatomy *anatomy);
/* The turn, of those that take axes to axes, that is nearest. */
sinew_quat sinewi_quat_square(sinew_quat turn);

/* ---- anatomy_reference.c ---- */

/* Finds the facing, the floor and the reference pose, and measures the body in it. False when out of memory. */
bool sinewi_find_reference(sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy, sinewi_arena *scratch);

#endif
