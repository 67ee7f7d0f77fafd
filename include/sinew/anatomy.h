/* anatomy.h: a rig's humanoid map: which joints are its hips, spine, head, arms and legs, which way
 * it faces, and how big it is. It is found from names and structure when the rig is made, so
 * reading it costs nothing. To overrule it, give joints their roles; see sinew_joint.role. */
#ifndef SINEW_ANATOMY_H
#define SINEW_ANATOMY_H

#include "pose.h"

/* Directions and lengths are in model space. */
typedef struct sinew_anatomy {
    uint32_t size;
    /* Whether it has hips, two arms and two legs, and so can be retargeted. A rig that is no
     * humanoid still has the roles that were found: an animal's head and hind legs, say. */
    bool is_humanoid;
    sinew_vec3 right, up, forward; /* The body's own. */
    /* The last joint that carries the whole body: usually the hips. SINEW_NONE when none does. */
    int32_t root;
    float leg_length; /* From the hip to the ankle, or all of a one-piece leg. 0 with no legs. */
    float height;     /* From the soles to the top of the head, standing straight. 0 unless a humanoid. */
    /* How far along `up` the ground is. A bare skeleton whose rest has its hips at the origin, as
     * motion capture does, is taken to walk on 0. */
    float floor;
} sinew_anatomy;

typedef enum sinew_anatomy_limb_kind {
    SINEW_ANATOMY_LEFT_ARM = 0,
    SINEW_ANATOMY_RIGHT_ARM = 1,
    SINEW_ANATOMY_LEFT_LEG = 2,
    SINEW_ANATOMY_RIGHT_LEG = 3,
    SINEW_ANATOMY_FORCE_32 = 0x7fffffff
} sinew_anatomy_limb_kind;

/* Other joints, for twist, may lie between these. A foot need not be a descendant of its shin: some
 * rigs hang it off their root. */
typedef struct sinew_anatomy_limb {
    uint32_t size;
    int32_t upper; /* At the shoulder or the hip. */
    int32_t lower; /* At the elbow or the knee. SINEW_NONE for a limb of one piece. */
    int32_t end;   /* The hand or the foot, or SINEW_NONE. */
    int32_t toes;  /* Or SINEW_NONE. */
    /* Unit vectors in the frame of `upper`: the way that the elbow or knee points when it bends, and
     * the axis about which a positive turn bends it. */
    sinew_vec3 pole, hinge;
    /* Where the wrist or ankle is, or the far end of a limb of one piece: in the frame of `lower`,
     * or of `upper` when there is none. */
    sinew_vec3 tip;
    float length;      /* In model space, when straight. */
    float sole_height; /* Of a leg: how far its tip is above the ground when it stands flat. */
} sinew_anatomy_limb;

/* NULL only for a NULL rig. */
SINEW_API const sinew_anatomy *sinew_rig_anatomy(const sinew_rig *rig);
/* The joint, or SINEW_NONE. One joint can have several roles: a body of one piece is hips and chest. */
SINEW_API int32_t sinew_rig_find_role(const sinew_rig *rig, sinew_role role);
/* NULL when the rig lacks it. */
SINEW_API const sinew_anatomy_limb *sinew_rig_limb(const sinew_rig *rig, sinew_anatomy_limb_kind kind);

/* SINEW_ERROR_UNSUPPORTED for a rig that is no humanoid, with the parts that were not found. */
SINEW_API sinew_result sinew_rig_require_humanoid(const sinew_rig *rig, sinew_error *error);

/* A humanoid's reference pose: standing on its floor, legs straight down and arms straight out. */
SINEW_API sinew_result sinew_pose_set_reference(sinew_pose *pose, sinew_error *error);

/* As map files spell it: "hips", "leftUpperArm" and so on. NULL for anything but a part of the body. */
SINEW_API const char *sinew_role_name(sinew_role role);

#endif
