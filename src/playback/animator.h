/* animator.h: the inside of an animator. A crowd's speed hangs on how few cache lines each
 * character takes, so what every update reads is kept apart from what few do. */
#ifndef SINEWI_ANIMATOR_H
#define SINEWI_ANIMATOR_H

#include "asset/pose.h"
#include "base/maths.h"
#include "playback/extension.h"
#include "playback/fade.h"
#include "playback/mask.h"
#include "playback/packing.h"
#include "sinew/modifier.h"
#include "sinew/root_motion.h"
#include "sinew/track.h"

enum {
    SINEWI_FRESH = 1 << 0,  /* It has not had its first step. */
    SINEWI_FADING = 1 << 1, /* Its fade is under way. */
    SINEWI_STOPPING = 1 << 2,
    SINEWI_STOP_UNTOLD = 1 << 3, /* The next update owes a "stopped" event. */
    SINEWI_FINISHED = 1 << 4,
    SINEWI_CLOCK_HELD = 1 << 5,
    SINEWI_FADE_HELD = 1 << 6
};

/* The busy half of a track. */
typedef struct sinewi_playhead {
    sinewi_packing *packing;
    double time;
    float speed;
    float weight;
    uint8_t state;
    uint8_t loop;     /* Never "from the clip". */
    uint8_t priority; /* Likewise. */
    bool additive;
    bool masked;
    bool quiet; /* It tells of no markers or loops: another track of its blend does. */
} sinewi_playhead;

/* The other half. */
typedef struct sinewi_track {
    uint64_t id;
    sinew_clip *clip;
    sinew_mask *mask;
    sinew_pose *reference;
    sinewi_fade fade;
    float end_fade_seconds;
    uint32_t group;
} sinewi_track;

typedef struct sinewi_override {
    int32_t joint;
    bool has_rest, has_part;
    sinew_transform rest, part;
} sinewi_override;

typedef struct sinewi_modifier {
    uint64_t id;
    sinew_modifier_desc desc; /* Its weight is the current one. */
    sinewi_fade fade;
    double seconds_unseen;
    int32_t last_level;
    const sinewi_extension_type *type; /* Of a built-in one: its step, archive and rerig. */
} sinewi_modifier;

/* A track's part in a sync group, which sets its playhead's speed. */
typedef struct sinewi_synced {
    uint64_t track;
    uint64_t beats; /* A bit for each of the clip's markers. */
    double cycle_start;
    float speed; /* The one that was asked for. */
    uint32_t group;
    int32_t first_beat, cycles;
} sinewi_synced;

typedef struct sinewi_root {
    bool enabled;
    sinew_root_motion_desc desc;
    sinew_transform moved;
    sinew_vec3 up; /* These three are of the joint's parent. */
    sinew_mat4 to_model, from_model;
} sinewi_root;

/* Turn, shift and growth: at a cut, and how far they would go on in the time that hiding it takes. */
typedef struct sinewi_offset {
    float gap[9], drift[9];
} sinewi_offset;

typedef struct sinewi_inertia {
    double elapsed, duration; /* Both 0 when no cut is being hidden. */
    sinewi_offset *offsets;   /* For each slot. */
    int32_t count;
} sinewi_inertia;

/* What most characters never have. */
typedef struct sinewi_extras {
    sinew_pose *base;
    SINEWI_ARRAY(sinewi_override) overrides;
    SINEWI_ARRAY(sinewi_modifier) modifiers;
    SINEWI_ARRAY(sinewi_extension) extensions;
    SINEWI_ARRAY(sinewi_synced) synced; /* In order of age. Some may have ended. */
    sinewi_inertia inertia;
    uint64_t last_id; /* Of modifiers and controllers, which unlike tracks' is not rolled back. */
    uint32_t teleports;
    bool placed, airborne, amended;
    sinewi_root root;
    sinew_mat4 placement;
} sinewi_extras;

/* The playheads and then the tracks follow it, until they outgrow that room. Both lists run from
 * the highest priority down, with additive tracks last, and each priority in order of age. */
struct sinew_animator {
    sinewi_object object;
    sinewi_track *tracks;
    uint64_t last_id;
    void *user;
    int32_t track_capacity;
    uint16_t lod_tick;
    uint8_t lod_level;
    bool lod_shown;

    sinew_rig *rig;
    sinewi_playhead *playheads;
    sinewi_extras *extras;
    int32_t track_count;
    atomic_uint crowd_stamp; /* Of the last crowd that listed it. */
};

static inline bool sinewi_is_weight(float weight)
{
    return weight >= 0 && weight <= 1e6F;
}

static inline bool sinewi_is_speed(float speed)
{
    return fabsf(speed) <= 1e6F;
}

static inline bool sinewi_same_level(const sinewi_playhead *a, const sinewi_playhead *b)
{
    return a->additive == b->additive && a->priority == b->priority;
}

/* In the world's units. A body that seems to move faster has been put somewhere else. Its size counts too, since
 * some files are in centimetres and do not say so. */
static inline float sinewi_teleport_speed(const sinew_rig *rig, const sinew_mat4 *placement)
{
    return sinewi_vec3_length(sinewi_mat4_column(placement, 1)) *
           fmaxf(100 / rig->parts.desc.metres_per_unit, 50 * rig->extent);
}

/* SINEW_NONE once it has ended. */
static inline int32_t sinewi_track_index(const sinew_animator *animator, uint64_t id)
{
    for (int32_t i = 0; i < animator->track_count; i++) {
        if (animator->tracks[i].id == id) {
            return i;
        }
    }
    return SINEW_NONE;
}

/* Where a track will be a moment on, without wrapping. */
static inline double sinewi_time_ahead(const sinewi_playhead *playhead, double seconds)
{
    const double speed = playhead->state & SINEWI_CLOCK_HELD ? 0 : playhead->speed;
    return fmax(0, fmin(playhead->time + seconds * speed, playhead->packing->duration));
}

float sinewi_share_of_lane(const sinew_animator *animator, int32_t index, int32_t lane);

/* NULL when out of memory. */
sinewi_extras *sinewi_animator_extras(sinew_animator *animator);

bool sinewi_animator_make_room(sinew_animator *animator, int32_t more_tracks);
bool sinewi_goes_before(const sinewi_playhead *a, uint64_t a_id, const sinewi_playhead *b, uint64_t b_id);
/* Puts a track in its place in the order. There must be room. */
void sinewi_animator_insert(sinew_animator *animator, const sinewi_playhead *playhead, const sinewi_track *track);
/* Takes a track out of the lists, and leaves its references to the caller. */
void sinewi_animator_remove(sinew_animator *animator, int32_t index);
void sinewi_track_release(const sinewi_playhead *playhead, const sinewi_track *track);

/* For a built-in modifier, whose `user` the type's hooks are given. */
sinew_result sinewi_add_modifier(sinew_animator *animator, const sinew_modifier_desc *desc,
                                 const sinewi_extension_type *type, sinew_modifier *out_modifier, sinew_error *error);
/* Gives its `user`. One of another type is a wrong argument. */
sinew_result sinewi_find_modifier(const sinew_animator *animator, sinew_modifier modifier,
                                  const sinewi_extension_type *type, void **out_user);
void sinewi_modifier_release(const sinewi_modifier *modifier);

/* The animator's override of a joint, or NULL. */
const sinewi_override *sinewi_find_override(const sinew_animator *animator, int32_t joint);
/* Both edit a whole pose, after the mixer. `backup` is room for the rig's blocks. */
void sinewi_apply_overrides(const sinew_animator *animator, sinew_pose *pose);
void sinewi_apply_modifiers(sinew_animator *animator, sinew_pose *pose, sinewi_block *backup, int32_t lod_level);

#endif
