/* locomotion.h: a ready-made machine for getting about. Give it to a controller, and call
 * sinew_controller_set_motion() before each update. */
#ifndef SINEW_LOCOMOTION_H
#define SINEW_LOCOMOTION_H

#include "asset.h"
#include "machine.h"

/* Filled by sinew_clip_measure_gait(). */
typedef struct sinew_gait {
    uint32_t size;
    float speed;        /* At which its planted feet pass under it, in the rig's units a second; 0 if none do. */
    double cycle_start; /* When the left foot is furthest ahead of the right. */
} sinew_gait;

/* Speeds are in the rig's units a second. Any clip may be missing. */
typedef struct sinew_locomotion_desc {
    uint32_t size;
    /* Each of idle, walk, run, jump and fall that is NULL is found here by that word in its name; a jog or
     * a sprint will do for the run. A plain name is taken before one like "Walk_Back" or "Jump_Land". Default NULL. */
    const sinew_asset *library;
    sinew_clip *idle, *walk, *run, *take_off, *jump, *fall, *land;
    /* At which the clips travel. Default 0: measured; and where that finds no stride, rates are left alone. */
    float walk_speed, run_speed;
    float walk_above; /* It goes back to idle at three quarters of this. Default 0: 0.1 metres a second. */
    /* Above 0, it changes from the walk to the run here, and back at 0.85 of this. Default 0: it blends
     * them by speed, or if their speeds are unknown, changes at 3 metres a second. */
    float run_above;
    double fade_seconds;      /* Default 0.15. */
    double fall_delay;        /* How long it may be off the ground, not rising, before it falls. Default 0.1. */
    const char *sync_markers; /* As in sinew_play_desc. Default NULL: by the measured gaits. */
    uint32_t sync_group;      /* Of the walk and the run, for other layers to join. Default 0: a private one. */
    bool inertial;            /* Default false. */
} sinew_locomotion_desc;

SINEW_API void sinew_gait_init(sinew_gait *gait, size_t size);
SINEW_API void sinew_locomotion_desc_init(sinew_locomotion_desc *desc, size_t size);

/* Of a cycle, in place or travelling, on a rig with two legs. */
SINEW_API sinew_result sinew_clip_measure_gait(sinew_clip *clip, sinew_rig *rig, sinew_gait *gait, sinew_error *error);

/* Its states are "idle", "walk", "run", "take_off", "jump", "fall" and "land", as far as it has the clips;
 * a blend of the walk and the run is "walk". Add states and transitions of your own before it is used. */
SINEW_API sinew_result sinew_locomotion_create(sinew_rig *rig, const sinew_locomotion_desc *desc,
                                               sinew_machine **out_machine, sinew_error *error);

#endif
