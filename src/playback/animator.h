/* animator.h: the inside of an animator. A crowd's speed hangs on how few cache lines each
 * character takes, so what every update reads is kept apart from what few do. */
#ifndef SINEWI_ANIMATOR_H
#define SINEWI_ANIMATOR_H

#include "asset/pose.h"
#include "playback/extension.h"
#include "playback/fade.h"
#include "playback/mask.h"
#include "playback/packing.h"
#include "sinew/modifier.h"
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
    const sinewi_extension_type *type; /* Of a built-in one: its step, archive and rerig. */
} sinewi_modifier;

/* What most characters never have. */
typedef struct sinewi_extras {
    sinew_pose *base;
    SINEWI_ARRAY(sinewi_override) overrides;
    SINEWI_ARRAY(sinewi_modifier) modifiers;
    SINEWI_ARRAY(sinewi_extension) extensions;
} sinewi_extras;

/* The playheads and then the tracks follow it, until they outgrow that room. Both lists run from
 * the highest priority down, with additive tracks last, and each priority in order of age. */
struct sinew_animator {
    sinewi_object object;
    sinewi_track *tracks;
    uint64_t last_id;
    void *user;
    int32_t track_capacity;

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

/* NULL when out of memory. */
sinewi_extras *sinewi_animator_extras(sinew_animator *animator);

bool sinewi_animator_make_room(sinew_animator *animator);
/* Puts a track in its place in the order. There must be room. */
void sinewi_animator_insert(sinew_animator *animator, const sinewi_playhead *playhead, const sinewi_track *track);
/* Takes a track out of the lists, and leaves its references to the caller. */
void sinewi_animator_remove(sinew_animator *animator, int32_t index);
void sinewi_track_release(const sinewi_playhead *playhead, const sinewi_track *track);

void sinewi_modifier_release(const sinewi_modifier *modifier);

/* The animator's override of a joint, or NULL. */
const sinewi_override *sinewi_find_override(const sinew_animator *animator, int32_t joint);
/* Both edit a whole pose, after the mixer. `backup` is room for the rig's blocks. */
void sinewi_apply_overrides(const sinew_animator *animator, sinew_pose *pose);
void sinewi_apply_modifiers(sinew_animator *animator, sinew_pose *pose, sinewi_block *backup);

#endif
