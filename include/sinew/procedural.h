/* procedural.h: modifiers that make motion of their own: look-at, breathing and spring chains.
 * modifier.h fades and removes them. Each out_modifier may be NULL. Points are in the world; see
 * sinew_animator_set_placement(). One whose joint is lost in a change of rig does nothing from then on. */
#ifndef SINEW_PROCEDURAL_H
#define SINEW_PROCEDURAL_H

#include "modifier.h"

typedef struct sinew_look_at_desc {
    uint32_t size;
    float weight; /* Default 1. */
    /* Each carries the next, and the last is the one that looks. Default NULL: the neck, if there is one,
     * and the head. */
    const int32_t *joints;
    const float *shares; /* Of the turn, in any unit. Default NULL: equal. */
    int32_t joint_count;
    /* Radians to either side, and up or down, from the way that the first joint's parent faces. Defaults 70
     * and 40 degrees. */
    float yaw_limit, pitch_limit;
    float smoothing; /* About the seconds in which it makes half of a turn. Default 0.1. */
    /* In the last joint's frame: the point that it looks from (default 0), and the way that it looks
     * (default 0: the way that the body faces, at rest). */
    sinew_vec3 eye, forward;
} sinew_look_at_desc;

typedef struct sinew_breathing_desc {
    uint32_t size;
    float weight;  /* Default 1. */
    int32_t joint; /* Default SINEW_NONE: the chest. */
    float rate;    /* Breaths a second. Default 0.25. */
    float depth;   /* Radians that it leans each way. Default 0.025. */
    float phase;   /* In breaths, so that a crowd need not breathe as one. Default 0. */
} sinew_breathing_desc;

/* A capsule round a line, or with equal ends a sphere. */
typedef struct sinew_chain_collider {
    int32_t joint;       /* That carries it; SINEW_NONE for model space. */
    sinew_vec3 from, to; /* In that joint's frame. */
    float radius;        /* In the rig's units. */
} sinew_chain_collider;

/* A tail, a braid, or a strip of a cape. Its joints turn, and keep their lengths. It runs in fixed
 * substeps over the time since it was last posed, so the frame rate makes next to no difference. */
typedef struct sinew_chain_desc {
    uint32_t size;
    float weight;  /* Default 1. */
    int32_t first; /* The joint that swings from where the animation has it. Required. */
    int32_t last;  /* `first` or a descendant. Default SINEW_NONE: down through first children to the end. */
    /* Where the last link ends, in its joint's frame. Default 0: as long as the one before, or for a lone
     * joint, across its bounds. */
    sinew_vec3 tip;
    float stiffness;    /* The pull back to the animation, as acceleration for each length astray. Default 100. */
    float damping;      /* How fast, a second, its swinging about the animation dies. Default 6. */
    float drag;         /* The same for motion through the air, which makes it trail. Default 1. */
    sinew_vec3 gravity; /* Metres a second squared, by the rig's metres_per_unit. Default 9.81 down. */
    float radius;       /* Its own thickness, against colliders. Default 0. */
    int32_t collider_count;
    const sinew_chain_collider *colliders;
} sinew_chain_desc;

SINEW_API void sinew_look_at_desc_init(sinew_look_at_desc *desc, size_t size);
SINEW_API void sinew_breathing_desc_init(sinew_breathing_desc *desc, size_t size);
SINEW_API void sinew_chain_desc_init(sinew_chain_desc *desc, size_t size);

SINEW_API sinew_result sinew_animator_add_look_at(sinew_animator *animator, const sinew_look_at_desc *desc,
                                                  sinew_modifier *out_modifier, sinew_error *error);
/* With NULL, as at first, it goes back to the animation. */
SINEW_API sinew_result sinew_look_at_set_target(sinew_animator *animator, sinew_modifier modifier,
                                                const sinew_vec3 *point);

SINEW_API sinew_result sinew_animator_add_breathing(sinew_animator *animator, const sinew_breathing_desc *desc,
                                                    sinew_modifier *out_modifier, sinew_error *error);
/* The breath that is under way goes on at the new rate. */
SINEW_API sinew_result sinew_breathing_set_rhythm(sinew_animator *animator, sinew_modifier modifier, float rate,
                                                  float depth);

/* A step counts as half a second at most. */
SINEW_API sinew_result sinew_animator_add_chain(sinew_animator *animator, const sinew_chain_desc *desc,
                                                sinew_modifier *out_modifier, sinew_error *error);
/* For wind, add it to gravity. */
SINEW_API sinew_result sinew_chain_set_gravity(sinew_animator *animator, sinew_modifier modifier, sinew_vec3 gravity);

#endif
