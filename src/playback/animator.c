/* animator.c: an animator's life, and the storage of its tracks. */
#include "playback/animator.h"

#include "base/error.h"
#include "playback/inertia.h"
#include "playback/lod.h"
#include "playback/posing.h"

#include <string.h>

enum { MOST_INITIAL_TRACKS = 1 << 16 };

static const size_t track_size = sizeof(sinewi_playhead) + sizeof(sinewi_track);

void sinew_animator_desc_init(sinew_animator_desc *desc, size_t size)
{
    static const sinew_animator_desc defaults = {.track_capacity = 4};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void use_storage(sinew_animator *animator, void *storage, int32_t capacity)
{
    animator->playheads = storage;
    animator->tracks = (sinewi_track *)(animator->playheads + capacity);
    animator->track_capacity = capacity;
}

static void free_storage(sinew_animator *animator)
{
    if (animator->playheads != (sinewi_playhead *)(animator + 1)) {
        sinewi_free(animator->object.context, animator->playheads, (size_t)animator->track_capacity, track_size);
    }
}

void sinewi_track_release(const sinewi_playhead *playhead, const sinewi_track *track)
{
    sinewi_release(playhead->packing);
    sinew_clip_release(track->clip);
    sinew_mask_release(track->mask);
    sinew_pose_release(track->reference);
}

static void destroy_animator(void *object)
{
    sinew_animator *animator = object;
    for (int32_t i = 0; i < animator->track_count; i++) {
        sinewi_track_release(&animator->playheads[i], &animator->tracks[i]);
    }
    free_storage(animator);
    sinewi_extras *extras = animator->extras;
    if (extras != NULL) {
        for (int32_t i = 0; i < extras->modifiers.count; i++) {
            sinewi_modifier_release(&extras->modifiers.items[i]);
        }
        while (extras->extensions.count > 0) {
            sinewi_animator_retract(animator, extras->extensions.items[extras->extensions.count - 1].self);
        }
        sinew_pose_release(extras->base);
        sinewi_inertia_free(animator);
        SINEWI_FREE_ARRAY(animator->object.context, extras->synced);
        SINEWI_FREE_ARRAY(animator->object.context, extras->extensions);
        SINEWI_FREE_ARRAY(animator->object.context, extras->overrides);
        SINEWI_FREE_ARRAY(animator->object.context, extras->modifiers);
        sinewi_free(animator->object.context, extras, 1, sizeof *extras);
    }
    sinew_rig_release(animator->rig);
}

sinew_result sinew_animator_create(sinew_rig *rig, const sinew_animator_desc *desc, sinew_animator **out_animator,
                                   sinew_error *error)
{
    SINEWI_NEED(out_animator, error);
    *out_animator = NULL;
    SINEWI_NEED(rig, error);
    SINEWI_READ_DESC(sinew_animator_desc, settings, desc, error);
    if (settings.track_capacity < 1 || settings.track_capacity > MOST_INITIAL_TRACKS) {
        return SINEWI_REFUSE(error, "track_capacity is %d; it must be from 1 to %d", settings.track_capacity,
                             MOST_INITIAL_TRACKS);
    }
    const size_t size = sizeof(sinew_animator) + (size_t)settings.track_capacity * track_size;
    sinew_animator *animator = sinewi_reserve_posing(rig, settings.track_capacity)
                                   ? sinewi_object_create(rig->object.context, size, destroy_animator)
                                   : NULL;
    if (animator == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    animator->rig = sinew_rig_retain(rig);
    animator->user = settings.user;
    animator->lod_tick =
        (uint16_t)(atomic_fetch_add_explicit(&rig->object.context->animators_made, 1, memory_order_relaxed) %
                   SINEWI_LOD_PERIOD);
    use_storage(animator, animator + 1, settings.track_capacity);
    *out_animator = animator;
    return SINEW_OK;
}

sinew_animator *sinew_animator_retain(sinew_animator *animator)
{
    return sinewi_retain(animator);
}

void sinew_animator_release(sinew_animator *animator)
{
    sinewi_release(animator);
}

sinew_rig *sinew_animator_rig(const sinew_animator *animator)
{
    return animator ? animator->rig : NULL;
}

void *sinew_animator_user(const sinew_animator *animator)
{
    return animator ? animator->user : NULL;
}

sinewi_extras *sinewi_animator_extras(sinew_animator *animator)
{
    if (animator->extras == NULL) {
        animator->extras = sinewi_allocate(animator->object.context, 1, sizeof(sinewi_extras));
    }
    return animator->extras;
}

sinew_result sinew_animator_set_base_pose(sinew_animator *animator, sinew_pose *pose)
{
    if (animator == NULL || (pose != NULL && pose->rig != animator->rig)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL) {
        return SINEW_ERROR_MEMORY;
    }
    sinew_pose *old = extras->base;
    extras->base = sinew_pose_retain(pose);
    sinew_pose_release(old);
    return SINEW_OK;
}

bool sinewi_animator_make_room(sinew_animator *animator, int32_t more_tracks)
{
    const int32_t count = animator->track_count;
    if (more_tracks <= animator->track_capacity - count) {
        return true;
    }
    if (count > INT32_MAX / 4 || more_tracks > INT32_MAX / 4) {
        return false;
    }
    const int32_t capacity = count + SINEWI_MAX(count, more_tracks);
    sinewi_playhead *storage = sinewi_reserve_posing(animator->rig, capacity)
                                   ? sinewi_allocate(animator->object.context, (size_t)capacity, track_size)
                                   : NULL;
    if (storage == NULL) {
        return false;
    }
    memcpy(storage, animator->playheads, (size_t)count * sizeof(sinewi_playhead));
    memcpy(storage + capacity, animator->tracks, (size_t)count * sizeof(sinewi_track));
    free_storage(animator);
    use_storage(animator, storage, capacity);
    return true;
}

bool sinewi_goes_before(const sinewi_playhead *a, uint64_t a_id, const sinewi_playhead *b, uint64_t b_id)
{
    if (sinewi_same_level(a, b)) {
        return a_id < b_id;
    }
    /* Additive tracks are applied in turn, so there the highest priority comes last. */
    return a->additive != b->additive ? b->additive : (a->priority > b->priority) != a->additive;
}

void sinewi_animator_insert(sinew_animator *animator, const sinewi_playhead *playhead, const sinewi_track *track)
{
    int32_t at = animator->track_count++;
    for (; at > 0 && sinewi_goes_before(playhead, track->id, &animator->playheads[at - 1], animator->tracks[at - 1].id);
         at--) {
        animator->playheads[at] = animator->playheads[at - 1];
        animator->tracks[at] = animator->tracks[at - 1];
    }
    animator->playheads[at] = *playhead;
    animator->tracks[at] = *track;
}

void sinewi_animator_remove(sinew_animator *animator, int32_t index)
{
    int32_t count = animator->track_count;
    sinewi_array_remove(animator->playheads, &count, index, sizeof(sinewi_playhead));
    sinewi_array_remove(animator->tracks, &animator->track_count, index, sizeof(sinewi_track));
}
