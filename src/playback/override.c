/* override.c: one character's own rests and part offsets, laid over a rig that it shares. */
#include "playback/animator.h"

/* Overrides are kept in order of joint. This is where one is, or would go. */
static int32_t place_of(const sinewi_extras *extras, int32_t joint)
{
    int32_t low = 0;
    for (int32_t high = extras->overrides.count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        if (extras->overrides.items[middle].joint < joint) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const sinewi_override *sinewi_find_override(const sinew_animator *animator, int32_t joint)
{
    const sinewi_extras *extras = animator ? animator->extras : NULL;
    if (extras == NULL) {
        return NULL;
    }
    const int32_t at = place_of(extras, joint);
    return at < extras->overrides.count && extras->overrides.items[at].joint == joint ? &extras->overrides.items[at]
                                                                                      : NULL;
}

static sinew_result set_override(sinew_animator *animator, int32_t joint, const sinew_transform *value, bool is_part)
{
    if (!animator || !SINEWI_HAS(animator->rig->parts.joints, joint) || (value && !sinewi_transform_finite(value))) {
        return SINEW_ERROR_ARGUMENT;
    }
    const bool is_new = sinewi_find_override(animator, joint) == NULL;
    if (is_new && value == NULL) {
        return SINEW_OK;
    }
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL || (is_new && !SINEWI_MAKE_ROOM(animator->object.context, extras->overrides))) {
        return SINEW_ERROR_MEMORY;
    }
    const int32_t at = place_of(extras, joint);
    sinewi_override *items = extras->overrides.items;
    if (is_new) {
        for (int32_t i = extras->overrides.count++; i > at; i--) {
            items[i] = items[i - 1];
        }
        items[at] = (sinewi_override){.joint = joint};
    }
    *(is_part ? &items[at].has_part : &items[at].has_rest) = value != NULL;
    if (value != NULL) {
        *(is_part ? &items[at].part : &items[at].rest) =
            (sinew_transform){value->translation, sinew_quat_normalize(value->rotation), value->scale};
    } else if (!items[at].has_part && !items[at].has_rest) {
        SINEWI_REMOVE(extras->overrides, at);
    }
    return SINEW_OK;
}

sinew_result sinew_animator_override_rest(sinew_animator *animator, int32_t joint, const sinew_transform *rest)
{
    return set_override(animator, joint, rest, false);
}

sinew_result sinew_animator_override_part(sinew_animator *animator, int32_t joint, const sinew_transform *part)
{
    return set_override(animator, joint, part, true);
}

static float rescaled(float value, float from, float to)
{
    return from == 0 ? value : value * (to / from);
}

static sinew_vec3 rescaled_axes(sinew_vec3 v, sinew_vec3 from, sinew_vec3 to)
{
    return (sinew_vec3){rescaled(v.x, from.x, to.x), rescaled(v.y, from.y, to.y), rescaled(v.z, from.z, to.z)};
}

void sinewi_apply_overrides(const sinew_animator *animator, sinew_pose *pose)
{
    for (int32_t i = 0; i < animator->extras->overrides.count; i++) {
        const sinewi_override *override = &animator->extras->overrides.items[i];
        if (!override->has_rest) {
            continue;
        }
        /* With local = rest * motion, this is new rest * motion. */
        const sinew_transform *from = &animator->rig->parts.joints.items[override->joint].rest, *to = &override->rest;
        sinew_transform local = sinew_pose_local(pose, override->joint);
        const sinew_quat undo = sinew_quat_inverse(from->rotation);
        const sinew_vec3 shift = sinew_quat_rotate(undo, sinewi_vec3_subtract(local.translation, from->translation));
        local.translation = sinewi_vec3_add(
            to->translation, sinew_quat_rotate(to->rotation, rescaled_axes(shift, from->scale, to->scale)));
        local.rotation = sinew_quat_multiply(to->rotation, sinew_quat_multiply(undo, local.rotation));
        local.scale = rescaled_axes(local.scale, from->scale, to->scale);
        sinew_pose_set_local(pose, override->joint, &local);
    }
}
