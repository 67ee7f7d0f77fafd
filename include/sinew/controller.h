/* controller.h: a state machine at work on one animator, as a named layer with a weight. The animator owns it
 * and its updates run it. It only starts, stops and weights tracks, so others can be played beside it.
 * Track groups and sync groups from 0x80000000 up are the controllers' own. */
#ifndef SINEW_CONTROLLER_H
#define SINEW_CONTROLLER_H

#include "machine.h"
#include "track.h"

/* Names a controller of one animator. Zero is none. */
typedef struct sinew_controller {
    uint64_t id;
} sinew_controller;

typedef struct sinew_controller_desc {
    uint32_t size;
    float weight;           /* 0 to 1. Default 1. */
    const char *name;       /* Default "". */
    sinew_machine *machine; /* Required. */
    sinew_mask *mask;       /* Default NULL: the whole body. */
    /* Of its tracks. Default SINEW_PRIORITY_MOVEMENT. Give a layer that lies over another a higher one. */
    sinew_priority priority;
    bool additive; /* Default false. */
    bool inertial; /* For sinew_controller_set_state(). Default false. */
    /* Above 0: it works out sinew_controller_set_motion() for itself, from the changes of the animator's
     * placement, and takes rising or falling faster than this to be airborne. Default 0. */
    float airborne_above;
} sinew_controller_desc;

/* Filled by sinew_controller_query(). */
typedef struct sinew_controller_status {
    uint32_t size;
    float weight;
    const char *name;
    const char *state; /* During a transition, the one that is coming in. */
    sinew_track track; /* The state's heaviest; zero if it has none. */
    double progress;   /* How many of its lengths the state has played. */
    float arrival;     /* The state's share of the layer: 1 once its transition is over. */
} sinew_controller_status;

SINEW_API void sinew_controller_desc_init(sinew_controller_desc *desc, size_t size);
SINEW_API void sinew_controller_status_init(sinew_controller_status *status, size_t size);

/* Binds the machine's clips, and starts its first state. `out_controller` may be NULL. Updates then allocate
 * only when interrupted transitions pile up more tracks than the animator has ever held. */
SINEW_API sinew_result sinew_animator_add_controller(sinew_animator *animator, const sinew_controller_desc *desc,
                                                     sinew_controller *out_controller, sinew_error *error);
/* The first of that name, or with NULL the first of all. */
SINEW_API sinew_controller sinew_animator_find_controller(const sinew_animator *animator, const char *name);
/* Its tracks fade out. */
SINEW_API sinew_result sinew_controller_remove(sinew_animator *animator, sinew_controller controller,
                                               double fade_seconds);

SINEW_API sinew_result sinew_controller_set_weight(sinew_animator *animator, sinew_controller controller, float weight,
                                                   double fade_seconds);

/* Goes there now. A state that is playing already carries on, unless it has finished. */
SINEW_API sinew_result sinew_controller_set_state(sinew_animator *animator, sinew_controller controller,
                                                  const char *state, double fade_seconds, sinew_error *error);
/* Plays the state's clip once, a priority above the layer, fading in and out while the machine goes on
 * beneath. It has the weight that the layer is heading for, and replaces the one before. `out_track` may be NULL. */
SINEW_API sinew_result sinew_controller_play_once(sinew_animator *animator, sinew_controller controller,
                                                  const char *state, double fade_seconds, sinew_track *out_track,
                                                  sinew_error *error);

/* These take effect in the next update. A name that the machine lacks gives SINEW_ERROR_NOT_FOUND. */
SINEW_API sinew_result sinew_controller_set_parameter(sinew_animator *animator, sinew_controller controller,
                                                      const char *parameter, float value, sinew_error *error);
/* A trigger lasts until a transition takes it, but only while one is waiting for its exit time to do so. */
SINEW_API sinew_result sinew_controller_trigger(sinew_animator *animator, sinew_controller controller,
                                                const char *parameter, sinew_error *error);
/* `velocity` is in the world. It sets those of these parameters that the machine has, in the rig's units:
 * "speed" across the ground, its parts "forward" and "right", "rise", and "airborne" as 0 or 1. The
 * controller counts the seconds of that in "air_time". */
SINEW_API sinew_result sinew_controller_set_motion(sinew_animator *animator, sinew_controller controller,
                                                   sinew_vec3 velocity, bool grounded);

/* 0 for a parameter or a controller that is not there. */
SINEW_API float sinew_controller_parameter(const sinew_animator *animator, sinew_controller controller,
                                           const char *parameter);
SINEW_API sinew_result sinew_controller_query(const sinew_animator *animator, sinew_controller controller,
                                              sinew_controller_status *status);

#endif
