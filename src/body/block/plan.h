/* plan.h: the limbs and joints that every block body starts with. Lengths are in texels, 16 to the metre. */
#ifndef SINEWI_BLOCK_PLAN_H
#define SINEWI_BLOCK_PLAN_H

#include "sinew/block_limbs.h"

#define SINEWI_METRES_PER_TEXEL 0.0625F

/* The built-in joints. Each holds the limb of the same index. The right of a pair comes first. */
typedef enum sinewi_role {
    SINEWI_ROLE_ROOT,
    SINEWI_ROLE_HEAD,
    SINEWI_ROLE_TORSO,
    SINEWI_ROLE_RIGHT_ARM,
    SINEWI_ROLE_LEFT_ARM,
    SINEWI_ROLE_RIGHT_LEG,
    SINEWI_ROLE_LEFT_LEG,
    SINEWI_ROLE_CAPE,
    SINEWI_ROLE_RIGHT_WING,
    SINEWI_ROLE_LEFT_WING,
    SINEWI_ROLE_COUNT,
    SINEWI_ROLE_OWN = SINEWI_ROLE_COUNT /* A joint of the user's. */
} sinewi_role;

/* What a limb is worn as. The first few each have a sheet. */
typedef enum sinewi_garment {
    SINEWI_WEAR_SKIN,
    SINEWI_WEAR_CAPE,
    SINEWI_WEAR_WINGS,
    SINEWI_WEAR_HAT,
    SINEWI_WEAR_HEAD,
    SINEWI_WEAR_CHEST,
    SINEWI_WEAR_LEGS,
    SINEWI_WEAR_FEET,
    SINEWI_SHEET_SLOTS,
    SINEWI_WEAR_OVERLAY = SINEWI_SHEET_SLOTS,
    SINEWI_WEAR_EARS,
    SINEWI_WEAR_HAT_LAYER
} sinewi_garment;

typedef struct sinewi_limb_plan {
    const char *name;
    sinewi_role parent;
    sinewi_garment garment;
    sinew_vec3 texels;
    float u, v, grow;
    bool mirrored;
    sinew_vec3 offset; /* From its parent's middle, for a limb that has no joint. */
} sinewi_limb_plan;

typedef struct sinewi_joint_plan {
    sinew_vec3 pivot;  /* In the body's frame. */
    sinew_vec3 centre; /* From there to the middle of the limb. */
    /* Boxes of neighbours overlap with their faces in one plane. The higher rank is drawn a hair larger. */
    float rank;
} sinewi_joint_plan;

enum { SINEWI_PLANNED_LIMBS = 30 };

extern const sinewi_limb_plan sinewi_limb_plans[SINEWI_PLANNED_LIMBS];
extern const sinewi_joint_plan sinewi_joint_plans[SINEWI_ROLE_COUNT];

/* The parts of a limb or a joint that follow from the body's scale and arms. */
void sinewi_plan_limb(const sinewi_limb_plan *plan, float scale, bool slim, sinew_block_limb *limb);
void sinewi_plan_joint(sinewi_role role, float scale, bool slim, sinew_block_joint *joint);

/* Where a hand grips, in metres from its arm's pivot. */
sinew_vec3 sinewi_grip_point(sinew_hand hand, float scale);

static inline sinewi_role sinewi_arm_of(sinew_hand hand)
{
    return hand == SINEW_HAND_LEFT ? SINEWI_ROLE_LEFT_ARM : SINEWI_ROLE_RIGHT_ARM;
}

#endif
