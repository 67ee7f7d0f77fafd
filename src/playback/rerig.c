/* rerig.c: moves an animator to another rig. All that can fail is made first, beside the old, so
 * that a failure changes nothing. */
#include "base/error.h"
#include "base/sort.h"
#include "playback/advance.h"
#include "playback/inertia.h"
#include "playback/posing.h"
#include "playback/root_motion.h"

/* What a track holds that belongs to a rig. */
typedef struct fitting {
    sinewi_packing *packing;
    sinew_mask *mask;
    sinew_pose *reference;
} fitting;

static sinew_result make_fitting(const sinewi_track *track, sinew_rig *rig, fitting *made, sinew_error *error)
{
    SINEWI_TRY(sinewi_bind(track->clip, rig, &made->packing, error));
    made->mask = track->mask ? sinewi_mask_for_rig(track->mask, rig) : NULL;
    made->reference = track->reference ? sinewi_pose_for_rig(track->reference, rig) : NULL;
    return (track->mask && !made->mask) || (track->reference && !made->reference) ? SINEWI_NO_MEMORY(error) : SINEW_OK;
}

/* Leaves the old mask and reference in the fitting. */
static void exchange_fitting(sinewi_playhead *playhead, sinewi_track *track, fitting *fresh)
{
    const fitting old = {NULL, track->mask, track->reference};
    sinewi_swap_packing(playhead, fresh->packing);
    track->mask = fresh->mask;
    track->reference = fresh->reference;
    *fresh = old;
}

static bool lower_joint(const void *a, const void *b)
{
    return ((const sinewi_override *)a)->joint < ((const sinewi_override *)b)->joint;
}

static void move_overrides(sinewi_extras *extras, const sinew_rig *from, const sinew_rig *to)
{
    sinewi_override *items = extras->overrides.items;
    for (int32_t i = 0; i < extras->overrides.count; i++) {
        items[i].joint = sinewi_match_slot(to, from, items[i].joint);
    }
    sinewi_sort(items, (size_t)extras->overrides.count, sizeof *items, lower_joint);
    int32_t kept = 0;
    for (int32_t i = 0; i < extras->overrides.count; i++) {
        if (items[i].joint != SINEW_NONE) {
            items[kept++] = items[i];
        }
    }
    extras->overrides.count = kept;
}

static void tell_of_move(sinew_animator *animator, const sinew_rig *from)
{
    const sinewi_extras *extras = animator->extras;
    sinewi_inertia_free(animator);
    sinewi_rerig_root_motion(animator, from);
    for (int32_t i = 0; i < extras->extensions.count; i++) {
        const sinewi_extension *extension = &extras->extensions.items[i];
        if (extension->type->rerig != NULL) {
            extension->type->rerig(extension->self, animator, from);
        }
    }
    for (int32_t i = 0; i < extras->modifiers.count; i++) {
        const sinewi_modifier *modifier = &extras->modifiers.items[i];
        if (modifier->type != NULL && modifier->type->rerig != NULL) {
            modifier->type->rerig(modifier->desc.user, animator, from);
        }
    }
}

static sinew_result move(sinew_animator *animator, sinew_rig *rig, fitting *fittings, sinew_error *error)
{
    for (int32_t i = 0; i < animator->track_count; i++) {
        SINEWI_TRY(make_fitting(&animator->tracks[i], rig, &fittings[i], error));
    }
    sinewi_extras *extras = animator->extras;
    if (extras != NULL && extras->base != NULL) {
        sinew_pose *base = sinewi_pose_for_rig(extras->base, rig);
        if (base == NULL) {
            return SINEWI_NO_MEMORY(error);
        }
        sinew_pose_release(extras->base);
        extras->base = base;
    }
    if (extras != NULL) {
        move_overrides(extras, animator->rig, rig);
    }
    for (int32_t i = 0; i < animator->track_count; i++) {
        exchange_fitting(&animator->playheads[i], &animator->tracks[i], &fittings[i]);
    }
    sinew_rig *old = animator->rig;
    animator->rig = sinew_rig_retain(rig);
    if (extras != NULL) {
        tell_of_move(animator, old);
    }
    sinew_rig_release(old);
    return SINEW_OK;
}

sinew_result sinew_animator_set_rig(sinew_animator *animator, sinew_rig *rig, sinew_error *error)
{
    SINEWI_NEED(animator, error);
    SINEWI_NEED(rig, error);
    sinew_context *context = animator->object.context;
    if (rig->object.context != context) {
        return SINEWI_REFUSE(error, "the rig and the animator belong to different contexts");
    }
    if (rig == animator->rig) {
        return SINEW_OK;
    }
    const size_t count = (size_t)animator->track_count;
    fitting *fittings =
        sinewi_reserve_posing(rig, animator->track_capacity) ? sinewi_allocate(context, count, sizeof *fittings) : NULL;
    if (fittings == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    const sinew_result result = move(animator, rig, fittings, error);
    for (size_t i = 0; i < count; i++) {
        sinewi_release(fittings[i].packing);
        sinew_mask_release(fittings[i].mask);
        sinew_pose_release(fittings[i].reference);
    }
    sinewi_free(context, fittings, count, sizeof *fittings);
    return result;
}
