/* controller.h: the inside of a controller. */
#ifndef SINEWI_CONTROLLER_H
#define SINEWI_CONTROLLER_H

#include "control/machine.h"
#include "playback/animator.h"
#include "sinew/controller.h"

/* One playing of a state. Its tracks were started together, so their ids follow one another. */
typedef struct sinewi_visit {
    uint64_t first_track;
    int32_t state;
    float share; /* Of the layer, when the latest transition began. */
    float x, y;  /* Its place in its blend space. */
} sinewi_visit;

/* For working out motion from placement. */
typedef struct sinewi_gauge {
    sinew_vec3 position;
    float rise;
    uint32_t teleports;
    bool started, airborne;
} sinewi_gauge;

typedef struct sinewi_controller {
    sinewi_object object;
    uint64_t id;
    sinew_controller_desc desc; /* Its weight is the current one. */
    sinewi_fade weight_fade;
    SINEWI_ARRAY(sinewi_visit) visits; /* The last is the current state; the others are fading out. */
    sinewi_fade arrival_fade;
    float arrival; /* How far the latest transition has gone, from 0 to 1. */
    double progress, last_progress;
    bool has_stepped; /* Since its last transition. */
    sinewi_gauge gauge;
    float *values;  /* One for each parameter. */
    float *weights; /* Room for a blend. */
} sinewi_controller;

static inline sinewi_visit *sinewi_current_visit(const sinewi_controller *controller)
{
    return &controller->visits.items[controller->visits.count - 1];
}

static inline const sinewi_state *sinewi_state_of(const sinewi_controller *controller, const sinewi_visit *visit)
{
    return &controller->desc.machine->states.items[visit->state];
}

/* For track groups and sync groups. */
static inline uint32_t sinewi_private_group(uint64_t id)
{
    return UINT32_C(0x80000000) | (uint32_t)id;
}

/* sinew_controller_set_motion() for all of an animator's, which has extras. */
void sinewi_feed_controllers(sinew_animator *animator, sinew_vec3 velocity, bool airborne);

/* ---- visits.c ---- */

sinew_result sinewi_enter_state(sinewi_controller *controller, sinew_animator *animator, int32_t state,
                                double fade_seconds, bool inertial, sinew_error *error);
/* Gives every track its weight and speed, and ends the visits that have faded out. */
void sinewi_drive_tracks(sinewi_controller *controller, sinew_animator *animator);
void sinewi_step_visits(sinewi_controller *controller, sinew_animator *animator, double seconds);
void sinewi_stop_visit(const sinewi_controller *controller, sinew_animator *animator, const sinewi_visit *visit,
                       double fade_seconds);
float sinewi_current_share(const sinewi_controller *controller);
/* An animator that moves to another rig takes its tracks' masks along, but not this one. False when out of memory. */
bool sinewi_refit_mask(sinewi_controller *controller, sinew_rig *rig);

/* ---- transitions.c ---- */

sinew_result sinewi_take_transition(sinewi_controller *controller, sinew_animator *animator);

/* ---- motion.c ---- */

void sinewi_feed_motion(sinewi_controller *controller, sinew_animator *animator, sinew_vec3 velocity, bool airborne);
void sinewi_gauge_motion(sinewi_controller *controller, sinew_animator *animator, double seconds);
void sinewi_step_motion(sinewi_controller *controller, const sinew_animator *animator, double seconds);

#endif
