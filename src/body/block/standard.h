/* standard.h: the standard pose: from what a body is doing to a turn and an offset at each built-in joint. */
#ifndef SINEWI_STANDARD_H
#define SINEWI_STANDARD_H

#include "body/block/design.h"

#define SINEWI_TICKS_A_SECOND 20
#define SINEWI_STRIDE_A_METRE 4
#define SINEWI_STRIDE_RATE 0.6662      /* Radians for each unit of move_distance. */
#define SINEWI_STROKE_LENGTH 26        /* In those units. */
#define SINEWI_FULL_SWING_SPEED 4.317F /* At which the walk swings fully. */

/* What follows the body with a lag. All floats. */
typedef struct sinewi_trail {
    sinew_vec3 lag; /* From the body to the point that the cape follows. */
    float bob;
    float wing[4]; /* The left one's three angles, and how many texels it has dropped. */
} sinewi_trail;

/* One instant. The phases are given, and not worked out, so that a clip can make them loop. */
typedef struct sinewi_moment {
    sinew_block_state state;
    double ticks;
    double spread_phase, sway_phase, kick_phase, flap_phase;
    float height;
    sinewi_trail trail;
} sinewi_moment;

typedef struct sinewi_turns {
    sinew_quat rotation[SINEWI_ROLE_COUNT];
    sinew_vec3 offset[SINEWI_ROLE_COUNT]; /* Metres. */
} sinewi_turns;

/* Fills the phases from the ticks and the distance. */
void sinewi_moment_phases(sinewi_moment *moment);
/* Where the trail ends up, if the state holds. */
sinewi_trail sinewi_trail_target(const sinew_block_state *state);

/* The cape and the wings are written only for a design that trails. */
void sinewi_standard_pose(const sinewi_design *design, const sinewi_moment *moment, sinewi_turns *turns);

/* What is composed after a joint's rest: the standard pose, its limb's swing, and the user's turn and scale. */
sinew_transform sinewi_joint_motion(const sinewi_design *design, const sinewi_hinge *joint, const sinewi_moment *moment,
                                    const sinewi_turns *turns);

/* The frame of the first-person arm's pivot, in the camera's frame, for a body of scale 1. */
sinew_transform sinewi_first_person_arm(sinew_hand hand, float attack_time, float lowered);

#endif
