/* mover.h: the inside of a mover.
 *
 * Invariant: its course is a function of `now`, the world and the seconds that it is given. Everything else is
 * derived, remembered for speed, or waiting to be read. */
#ifndef SINEWI_MOVER_H
#define SINEWI_MOVER_H

#include "body/collision/world.h"
#include "sinew/mover.h"

enum { SINEWI_MOVER_STATES = SINEW_MOVER_DEAD + 1, SINEWI_MOVER_EVENTS = 64 };

/* No coordinate of its position or velocity passes this, so that they and their differences fit in floats. */
#define SINEWI_MOVER_FARTHEST 1e30

static inline sinewi_dvec sinewi_mover_confine(sinewi_dvec v)
{
    const double most = SINEWI_MOVER_FARTHEST;
    return (sinewi_dvec){fabs(v.x) <= most ? v.x : copysign(most, v.x), fabs(v.y) <= most ? v.y : copysign(most, v.y),
                         fabs(v.z) <= most ? v.z : copysign(most, v.z)};
}

typedef struct sinewi_floor {
    sinewi_dvec normal;
    sinew_collider collider;
    uint32_t material;
} sinewi_floor;

/* All that a snapshot holds. */
typedef struct sinewi_mover_moment {
    sinew_mover_profile profile;
    sinew_mover_controls controls;

    /* At the end of the last substep, which is `lead` of a substep ahead of the present. */
    sinewi_dvec position, velocity, steering;
    double heading, distance, lead;
    sinewi_dvec last_move;
    double last_turn, last_stride;
    /* The heading as a vector that tilts with what carries it, so that rocking cannot wind it round. Zero when the
     * heading has been set since. */
    sinewi_dvec facing;

    sinewi_floor floor;
    double air_time, jump_wait;
    double health, told_health, told_speed;
    sinew_mover_state state;
    uint32_t disabled_states; /* A bit each. */
    bool grounded, sliding;
    bool placed; /* It has been put somewhere, and has yet to look for the ground. */

    /* The scene's: the node that carries it, where that was, and whether it got there by riding. */
    uint64_t carrier;
    sinew_mat4 carrier_frame;
    bool riding;
    /* And where the node under a rider's feet was, to tell when it moves. */
    bool knows_floor_frame;
    sinew_mat4 floor_frame;
} sinewi_mover_moment;

struct sinew_mover {
    sinewi_object object;
    sinewi_mover_moment now;
    double least_floor_y, air_keep, fall_keep; /* From the profile; the last two for one substep. */
    sinewi_neighbourhood near;
    sinew_animator *animator; /* Whose snapshots hold it. */
    const void *component;    /* The scene's, when it is on a node. */
    int32_t first_event, event_count;
    sinew_mover_event events[SINEWI_MOVER_EVENTS];
};

/* Works out again what follows from the profile. */
void sinewi_mover_derive(sinew_mover *mover);

/* `filter` says which colliders to leave out; its layers and solid_only are overwritten. */
void sinewi_mover_run(sinew_mover *mover, const sinew_collision_world *world, sinew_cast *filter, double seconds);

/* Where it is at present, between two substeps. */
sinewi_dvec sinewi_mover_position(const sinew_mover *mover);
double sinewi_mover_heading(const sinew_mover *mover);
void sinewi_mover_place(sinew_mover *mover, sinewi_dvec position);

/* ---- states.c ---- */

static inline bool sinewi_mover_may(const sinewi_mover_moment *now, sinew_mover_state state)
{
    return (now->disabled_states >> state & 1U) == 0;
}

/* The state that its health and controls impose; standing when that is left to how it moves. */
sinew_mover_state sinewi_mover_mode(const sinewi_mover_moment *now);
void sinewi_mover_tell(sinew_mover *mover, sinew_mover_event_kind kind, double value);
void sinewi_mover_update_health(sinew_mover *mover, double seconds);
void sinewi_mover_update_state(sinew_mover *mover);

#endif
