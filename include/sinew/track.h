/* track.h: a clip that is playing on an animator, with its own time, speed and weight.
 *
 * On each joint, among the tracks that key it, priorities take their share from the highest down:
 * the sum of their tracks' weights, or what is left of 1 if that is less. Tracks of one priority
 * divide its share by weight. The remainder goes to the base pose, and additive tracks come last.
 *
 * A fade is linear, runs in real time whatever the speed, and starts from the current weight.
 * Weights run from 0, and speeds from minus a million, to a million. */
#ifndef SINEW_TRACK_H
#define SINEW_TRACK_H

#include "animator.h"
#include "clip.h"
#include "mask.h"

/* Names a track of one animator, which never gives the same id twice. Zero is no track. Once the
 * track has ended, calls that are given its id return SINEW_ERROR_STALE. */
typedef struct sinew_track {
    uint64_t id;
} sinew_track;

typedef struct sinew_play_desc {
    uint32_t size;
    float weight;            /* Default 1. */
    float speed;             /* 0 holds the pose, and below 0 runs backwards. Default 1. */
    sinew_loop loop;         /* Default: as the clip says. */
    sinew_priority priority; /* Default: as the clip says. */
    /* Not 0: the other tracks of this group stop, over this track's fade. That is a cross-fade, and
     * it keeps the total weight however often it is interrupted. Default 0. */
    uint32_t group;
    double fade_seconds;     /* Default 0: at full weight at once. */
    double end_fade_seconds; /* How long SINEW_LOOP_ONCE takes to fade out after its end. Default 0.1. */
    double time;             /* Where in the clip to start. Default 0, which backwards means the end. */
    sinew_mask *mask;        /* Default NULL: the whole body. */
    /* An additive track claims no share. It adds the clip's difference from `reference`, times its
     * weight, to the result of the others. Default false, and NULL for the rest pose. */
    sinew_pose *reference;
    bool additive;
    bool paused; /* It fades in with its time held. Default false. */
    /* In place of a fade: the track starts at full weight and its group stops at once, while the difference
     * that this makes to the pose and its velocity dies away over `fade_seconds`. Default false. */
    bool inertial;

    /* Not 0: the tracks of this sync group go through their cycles together, at the mean of their own
     * rates by weight. A repeating one starts at the group's phase, whatever `time` says. Default 0. */
    uint32_t sync_group;
    /* Markers whose names start with this, among the clip's first 64, are the beats that are kept together:
     * "step" takes in "step_left" and "step_right". Beats are told apart by name and value. Default NULL. */
    const char *sync_markers;
    double cycle_start; /* With no beats: the time in the clip at which its cycle starts. Default 0. */
} sinew_play_desc;

/* Filled by sinew_track_query(). */
typedef struct sinew_track_status {
    uint32_t size;
    uint32_t group;
    sinew_clip *clip;
    double time;
    double duration;
    float speed;
    float weight;
    float target_weight;
    sinew_loop loop;
    sinew_priority priority;
    bool additive;
    bool paused;
    bool stopping; /* It is fading out, and will end. */
    bool finished; /* It does not repeat, and has reached the end of its clip. */
} sinew_track_status;

SINEW_API void sinew_play_desc_init(sinew_play_desc *desc, size_t size);
SINEW_API void sinew_track_status_init(sinew_track_status *status, size_t size);

/* Starts a new track. It allocates only to bind a clip that is new to the rig, or to hold more
 * tracks than the animator ever has. `out_track` may be NULL. */
SINEW_API sinew_result sinew_animator_play(sinew_animator *animator, sinew_clip *clip, const sinew_play_desc *desc,
                                           sinew_track *out_track, sinew_error *error);
SINEW_API sinew_result sinew_animator_stop_all(sinew_animator *animator, double fade_seconds);

/* Tracks that are fading out included; from the highest priority down, and additive ones last. */
SINEW_API int32_t sinew_animator_track_count(const sinew_animator *animator);
SINEW_API sinew_track sinew_animator_track(const sinew_animator *animator, int32_t index);

/* Fades the track out while it plays on; it ends in the update that finishes the fade. Stopping it
 * again can bring that sooner, but never later. */
SINEW_API sinew_result sinew_track_stop(sinew_animator *animator, sinew_track track, double fade_seconds);
/* Has no effect on a track that is stopping. */
SINEW_API sinew_result sinew_track_set_weight(sinew_animator *animator, sinew_track track, float weight,
                                              double fade_seconds);
SINEW_API sinew_result sinew_track_set_speed(sinew_animator *animator, sinew_track track, float speed);
/* Fires no events. A repeating track wraps the time into its clip, and takes its sync group along; any
 * other clamps it. */
SINEW_API sinew_result sinew_track_seek(sinew_animator *animator, sinew_track track, double time);
/* Holds the track's time and the fade that is under way. A fade that is started later does run. */
SINEW_API sinew_result sinew_track_set_paused(sinew_animator *animator, sinew_track track, bool paused);
SINEW_API sinew_result sinew_track_set_loop(sinew_animator *animator, sinew_track track, sinew_loop loop);
SINEW_API sinew_result sinew_track_set_priority(sinew_animator *animator, sinew_track track, sinew_priority priority);
SINEW_API sinew_result sinew_track_set_mask(sinew_animator *animator, sinew_track track, sinew_mask *mask);
/* Swaps the clip in mid-play, keeping all else. The time is brought into it as by a seek. */
SINEW_API sinew_result sinew_track_set_clip(sinew_animator *animator, sinew_track track, sinew_clip *clip,
                                            sinew_error *error);

SINEW_API sinew_result sinew_track_query(const sinew_animator *animator, sinew_track track, sinew_track_status *status);
/* How much of the joint or channel the track has now, from 0 to 1. For an additive track, how much
 * of its difference is added there. */
SINEW_API sinew_result sinew_track_joint_share(const sinew_animator *animator, sinew_track track, int32_t joint,
                                               float *out_share);
SINEW_API sinew_result sinew_track_channel_share(const sinew_animator *animator, sinew_track track, int32_t channel,
                                                 float *out_share);

#endif
