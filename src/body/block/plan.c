#include "body/block/plan.h"

#include "base/memory.h"
#include "base/rigid.h"

static const float worn_head_scale = 1.1875F;

/* clang-format off */
const sinewi_limb_plan sinewi_limb_plans[SINEWI_PLANNED_LIMBS] = {
    {"root",      SINEWI_ROLE_OWN,   SINEWI_WEAR_SKIN,  {0, 0, 0},   0,  0,  0, false, {0, 0, 0}},
    {"head",      SINEWI_ROLE_ROOT,  SINEWI_WEAR_SKIN,  {8, 8, 8},   0,  0,  0, false, {0, 0, 0}},
    {"torso",     SINEWI_ROLE_ROOT,  SINEWI_WEAR_SKIN,  {8, 12, 4},  16, 16, 0, false, {0, 0, 0}},
    {"rightArm",  SINEWI_ROLE_ROOT,  SINEWI_WEAR_SKIN,  {4, 12, 4},  40, 16, 0, false, {0, 0, 0}},
    {"leftArm",   SINEWI_ROLE_ROOT,  SINEWI_WEAR_SKIN,  {4, 12, 4},  32, 48, 0, false, {0, 0, 0}},
    {"rightLeg",  SINEWI_ROLE_ROOT,  SINEWI_WEAR_SKIN,  {4, 12, 4},  0,  16, 0, false, {0, 0, 0}},
    {"leftLeg",   SINEWI_ROLE_ROOT,  SINEWI_WEAR_SKIN,  {4, 12, 4},  16, 48, 0, false, {0, 0, 0}},
    {"cape",      SINEWI_ROLE_TORSO, SINEWI_WEAR_CAPE,  {10, 16, 1}, 0,  0,  0, false, {0, 0, 0}},
    {"rightWing", SINEWI_ROLE_ROOT,  SINEWI_WEAR_WINGS, {10, 20, 2}, 22, 0,  1, true,  {0, 0, 0}},
    {"leftWing",  SINEWI_ROLE_ROOT,  SINEWI_WEAR_WINGS, {10, 20, 2}, 22, 0,  1, false, {0, 0, 0}},

    {"head.overlay",     SINEWI_ROLE_HEAD,      SINEWI_WEAR_OVERLAY, {8, 8, 8},  32, 0,  0.5F,  false, {0, 0, 0}},
    {"torso.overlay",    SINEWI_ROLE_TORSO,     SINEWI_WEAR_OVERLAY, {8, 12, 4}, 16, 32, 0.25F, false, {0, 0, 0}},
    {"rightArm.overlay", SINEWI_ROLE_RIGHT_ARM, SINEWI_WEAR_OVERLAY, {4, 12, 4}, 40, 32, 0.25F, false, {0, 0, 0}},
    {"leftArm.overlay",  SINEWI_ROLE_LEFT_ARM,  SINEWI_WEAR_OVERLAY, {4, 12, 4}, 48, 48, 0.25F, false, {0, 0, 0}},
    {"rightLeg.overlay", SINEWI_ROLE_RIGHT_LEG, SINEWI_WEAR_OVERLAY, {4, 12, 4}, 0,  32, 0.25F, false, {0, 0, 0}},
    {"leftLeg.overlay",  SINEWI_ROLE_LEFT_LEG,  SINEWI_WEAR_OVERLAY, {4, 12, 4}, 0,  48, 0.25F, false, {0, 0, 0}},

    {"head.rightEar",      SINEWI_ROLE_HEAD, SINEWI_WEAR_EARS,      {6, 6, 1}, 24, 0, 1,     false, {6, 5, -0.5F}},
    {"head.leftEar",       SINEWI_ROLE_HEAD, SINEWI_WEAR_EARS,      {6, 6, 1}, 24, 0, 1,     false, {-6, 5, -0.5F}},
    {"head.wornHead",      SINEWI_ROLE_HEAD, SINEWI_WEAR_HAT,       {8, 8, 8}, 0,  0, 0,     false, {0, 0.75F, 0}},
    {"head.wornHeadLayer", SINEWI_ROLE_HEAD, SINEWI_WEAR_HAT_LAYER, {8, 8, 8}, 32, 0, 0.25F, false, {0, 0.75F, 0}},

    {"head.helmet",         SINEWI_ROLE_HEAD,      SINEWI_WEAR_HEAD,  {8, 8, 8},  0,  0,  1,    false, {0, 0, 0}},
    {"head.helmetHat",      SINEWI_ROLE_HEAD,      SINEWI_WEAR_HEAD,  {8, 8, 8},  32, 0,  1.5F, false, {0, 0, 0}},
    {"torso.chestplate",    SINEWI_ROLE_TORSO,     SINEWI_WEAR_CHEST, {8, 12, 4}, 16, 16, 1,    false, {0, 0, 0}},
    {"rightArm.chestplate", SINEWI_ROLE_RIGHT_ARM, SINEWI_WEAR_CHEST, {4, 12, 4}, 40, 16, 1,    false, {0, 0, 0}},
    {"leftArm.chestplate",  SINEWI_ROLE_LEFT_ARM,  SINEWI_WEAR_CHEST, {4, 12, 4}, 40, 16, 1,    true,  {0, 0, 0}},
    {"torso.leggings",      SINEWI_ROLE_TORSO,     SINEWI_WEAR_LEGS,  {8, 12, 4}, 16, 16, 0.5F, false, {0, 0, 0}},
    {"rightLeg.leggings",   SINEWI_ROLE_RIGHT_LEG, SINEWI_WEAR_LEGS,  {4, 12, 4}, 0,  16, 0.4F, false, {0, 0, 0}},
    {"leftLeg.leggings",    SINEWI_ROLE_LEFT_LEG,  SINEWI_WEAR_LEGS,  {4, 12, 4}, 0,  16, 0.4F, true,  {0, 0, 0}},
    {"rightLeg.boots",      SINEWI_ROLE_RIGHT_LEG, SINEWI_WEAR_FEET,  {4, 12, 4}, 0,  16, 0.9F, false, {0, 0, 0}},
    {"leftLeg.boots",       SINEWI_ROLE_LEFT_LEG,  SINEWI_WEAR_FEET,  {4, 12, 4}, 0,  16, 0.9F, true,  {0, 0, 0}}};

const sinewi_joint_plan sinewi_joint_plans[SINEWI_ROLE_COUNT] = {
    [SINEWI_ROLE_ROOT]       = {{0, 0, 0},      {0, 0, 0},     0},
    [SINEWI_ROLE_HEAD]       = {{0, 24, 0},     {0, 4, 0},     0},
    [SINEWI_ROLE_TORSO]      = {{0, 24, 0},     {0, -6, 0},    3},
    [SINEWI_ROLE_RIGHT_ARM]  = {{5, 22, 0},     {1, -4, 0},    2},
    [SINEWI_ROLE_LEFT_ARM]   = {{-5, 22, 0},    {-1, -4, 0},   2},
    [SINEWI_ROLE_RIGHT_LEG]  = {{1.9F, 12, 0},  {0, -6, 0},    1},
    [SINEWI_ROLE_LEFT_LEG]   = {{-1.9F, 12, 0}, {0, -6, 0},    0},
    [SINEWI_ROLE_CAPE]       = {{0, 24, 2},     {0, -8, 0.5F}, 0},
    [SINEWI_ROLE_RIGHT_WING] = {{5, 24, 2},     {-5, -10, 1},  1},
    [SINEWI_ROLE_LEFT_WING]  = {{-5, 24, 2},    {5, -10, 1},   0}};
/* clang-format on */

/* How far along x a slim arm's middle is from a wide one's: it loses its outer texel. */
static float slimming(sinewi_role role, bool slim)
{
    return !slim ? 0 : role == SINEWI_ROLE_RIGHT_ARM ? -0.5F : role == SINEWI_ROLE_LEFT_ARM ? 0.5F : 0;
}

static sinew_transform in_metres(sinew_vec3 texels, float scale, sinewi_role role)
{
    sinew_transform frame = sinewi_rigid_at(sinewi_vec3_scale(texels, scale * SINEWI_METRES_PER_TEXEL));
    /* The cape's front rect faces behind. */
    frame.rotation = role == SINEWI_ROLE_CAPE ? (sinew_quat){0, 1, 0, 0} : frame.rotation;
    return frame;
}

static sinew_vec3 centre_of(sinewi_role role, bool slim)
{
    return sinewi_vec3_add(sinewi_joint_plans[role].centre, (sinew_vec3){slimming(role, slim), 0, 0});
}

/* From the middle of the limb that holds it. */
static sinew_vec3 pivot_of(sinewi_role role)
{
    const sinewi_joint_plan *holder =
        &sinewi_joint_plans[role == SINEWI_ROLE_ROOT ? role : sinewi_limb_plans[role].parent];
    return sinewi_vec3_subtract(sinewi_joint_plans[role].pivot, sinewi_vec3_add(holder->pivot, holder->centre));
}

void sinewi_plan_limb(const sinewi_limb_plan *plan, float scale, bool slim, sinew_block_limb *limb)
{
    const sinewi_role role = (sinewi_role)SINEWI_MIN(plan - sinewi_limb_plans, SINEWI_ROLE_OWN);
    const float shift = slimming(role == SINEWI_ROLE_OWN ? plan->parent : role, slim);
    const bool of_skin = plan->garment == SINEWI_WEAR_SKIN || plan->garment == SINEWI_WEAR_OVERLAY;
    const bool is_hat = plan->garment == SINEWI_WEAR_HAT || plan->garment == SINEWI_WEAR_HAT_LAYER;
    limb->texels = plan->texels;
    limb->texels.x -= of_skin && shift != 0 ? 1 : 0;
    limb->u = plan->u;
    limb->v = plan->v;
    limb->sheet_width = 64;
    limb->sheet_height = of_skin || plan->garment == SINEWI_WEAR_EARS ? 64 : 32;
    const sinew_vec3 grown =
        sinewi_vec3_add(limb->texels, (sinew_vec3){2 * plan->grow, 2 * plan->grow, 2 * plan->grow});
    limb->dimensions = sinewi_vec3_scale(grown, scale * SINEWI_METRES_PER_TEXEL * (is_hat ? worn_head_scale : 1));
    /* A plate is that of a wide arm, whatever the arm under it. */
    const sinew_vec3 offset = role == SINEWI_ROLE_OWN
                                  ? sinewi_vec3_subtract(plan->offset, (sinew_vec3){of_skin ? 0 : shift, 0, 0})
                                  : sinewi_vec3_add(pivot_of(role), centre_of(role, slim));
    limb->offset = in_metres(offset, scale, role);
}

void sinewi_plan_joint(sinewi_role role, float scale, bool slim, sinew_block_joint *joint)
{
    joint->name = joint->part1 = sinewi_limb_plans[role].name;
    joint->part0 = role == SINEWI_ROLE_ROOT ? "" : sinewi_limb_plans[sinewi_limb_plans[role].parent].name;
    joint->c0 = in_metres(pivot_of(role), scale, SINEWI_ROLE_ROOT);
    joint->c1 = sinewi_rigid_invert(in_metres(centre_of(role, slim), scale, role));
}

sinew_vec3 sinewi_grip_point(sinew_hand hand, float scale)
{
    return sinewi_vec3_scale((sinew_vec3){hand == SINEW_HAND_LEFT ? -1.0F : 1.0F, -10, -2},
                             scale * SINEWI_METRES_PER_TEXEL);
}
