/* ik.h: modifiers that bend limbs to reach things: two-bone IK, and feet on uneven ground.
 * modifier.h fades and removes them. Each out_modifier may be NULL. Points are in the world; see
 * sinew_animator_set_placement(). */
#ifndef SINEW_IK_H
#define SINEW_IK_H

#include "anatomy.h"
#include "collision.h"
#include "modifier.h"

/* The middle joint bends about its hinge, and only the right way. A limb of one piece just points. */
typedef struct sinew_ik_desc {
    uint32_t size;
    float weight;                 /* Default 1. */
    sinew_anatomy_limb_kind limb; /* Unless joints are given; it is found again in a new rig. Default the right arm. */
    /* Each carries the next, and `end` is brought to the target. Default SINEW_NONE. */
    int32_t upper, lower, end;
    /* With joints: the axis, in the frame of `upper`, about which a positive turn bends the limb. Default 0:
     * the humanoid map's, or the way that it is bent at rest, or so that it points forward like a knee. */
    sinew_vec3 hinge;
    /* The share of its length over which it eases into being straight, and so falls a little short, where
     * it would otherwise snap. Default 0. */
    float softness;
} sinew_ik_desc;

/* Where a limb would have to turn over at once, which is with the target within a tenth of its length of its
 * root, or nearly in line with the pole, it turns over in some tenths of a second instead. */
typedef struct sinew_ik_goal {
    uint32_t size;
    sinew_vec3 target;
    sinew_vec3 pole;     /* The elbow or knee points at it. */
    sinew_quat rotation; /* Of the end joint's frame. */
    bool has_pole;       /* Default false: it bends as the animation has it. */
    bool has_rotation;   /* Default false: the end joint rides on the limb. */
} sinew_ik_goal;

/* For a humanoid whose clips walk on level ground at its floor. The pelvis is lowered to the lower foot, and
 * each foot keeps the clip's height over the ground that is beneath it. A leg of one piece slides instead. */
typedef struct sinew_feet_desc {
    uint32_t size;
    float weight; /* Default 1. */
    /* Required. It is given rays, on any of an update's threads. For a sinew_collision_world, use
     * sinew_collision_world_answer() with the world as `user`. */
    sinew_cast_callback *cast;
    void *user;
    void (*release)(void *user); /* Called when an added modifier is removed, or its animator freed. */
    uint32_t layers;             /* For the rays. Default all. */
    float reach;                 /* How far above and below the floor ground counts, in legs. Default 0.6. */
    float slope_limit;           /* Radians. A foot stays level on what is steeper. Default 50 degrees. */
    float smoothing;             /* Seconds in which a foot makes up half of a stair. Default 0.04. */
} sinew_feet_desc;

SINEW_API void sinew_ik_desc_init(sinew_ik_desc *desc, size_t size);
SINEW_API void sinew_ik_goal_init(sinew_ik_goal *goal, size_t size);
SINEW_API void sinew_feet_desc_init(sinew_feet_desc *desc, size_t size);

SINEW_API sinew_result sinew_animator_add_ik(sinew_animator *animator, const sinew_ik_desc *desc,
                                             sinew_modifier *out_modifier, sinew_error *error);
/* With NULL, as at first, it does nothing. */
SINEW_API sinew_result sinew_ik_set_goal(sinew_animator *animator, sinew_modifier modifier, const sinew_ik_goal *goal);

/* It lets go while the animator is airborne. */
SINEW_API sinew_result sinew_animator_add_feet(sinew_animator *animator, const sinew_feet_desc *desc,
                                               sinew_modifier *out_modifier, sinew_error *error);

#endif
