#include "asset/drivers.h"

#include "asset/clip.h"
#include "asset/pose.h"
#include "base/error.h"

#include <float.h>
#include <string.h>

sinewi_part sinewi_part_of(const sinew_curve *curve)
{
    switch (curve->property) {
    case SINEW_PROPERTY_ROTATION:
    case SINEW_PROPERTY_EULER: return SINEWI_ROTATION;
    case SINEW_PROPERTY_SCALE: return SINEWI_SCALE;
    default: return SINEWI_TRANSLATION;
    }
}

int32_t sinew_curve_find_target(const sinew_curve *curve, const sinew_rig *rig)
{
    if (curve == NULL || rig == NULL || curve->target == NULL) {
        return SINEW_NONE;
    }
    const sinewi_names *names = curve->property == SINEW_PROPERTY_CHANNEL ? &rig->channel_names : &rig->joint_names;
    const int32_t exact =
        sinewi_names_match(names, (sinewi_name){curve->target, curve->target_parent, curve->target_index, SINEW_NONE});
    return exact == SINEW_NONE && curve->space == SINEW_CURVE_ADDED
               ? sinewi_names_first_in_any_case(names, curve->target)
               : exact;
}

void sinewi_drivers_add(sinewi_drivers *drivers, const sinew_curve *curve)
{
    const sinew_curve **axes = drivers->curves[sinewi_part_of(curve)];
    for (int axis = 0; axis < 3; axis++) {
        if (curve->axis == SINEW_NONE || curve->axis == axis) {
            axes[axis] = curve;
        } else if (axes[axis] != NULL && axes[axis]->property != curve->property) {
            axes[axis] = NULL; /* An angle replaces the whole of a quaternion. */
        }
    }
}

static int32_t slot_for(const sinew_curve *curve, const sinew_rig *rig)
{
    const int32_t target = sinew_curve_find_target(curve, rig);
    return target != SINEW_NONE && curve->property == SINEW_PROPERTY_CHANNEL ? rig->parts.joints.count + target
                                                                             : target;
}

/* From 1 to 4, by how well the curve's parent and index agree with the slot's; 0 when it gives neither. */
static int agreement(const sinew_curve *curve, const sinew_rig *rig, int32_t slot)
{
    const int32_t channel = slot - rig->parts.joints.count;
    const sinewi_name own = channel < 0 ? sinewi_joint_name(rig, slot) : sinewi_channel_name(rig, channel);
    if (curve->target_parent == NULL && curve->target_index == SINEW_NONE) {
        return 0;
    }
    return 1 + 2 * (curve->target_parent == NULL || strcmp(curve->target_parent, own.parent) == 0) +
           (curve->target_index == SINEW_NONE || own.source_index == SINEW_NONE ||
            curve->target_index == own.source_index);
}

int32_t sinewi_drivers_match(const sinew_clip *clip, const sinew_rig *rig, sinewi_drivers *drivers)
{
    int32_t unmatched = clip->curves.count;
    /* A clip may key two joints of one name where the rig has only one. That one keeps its own curves. */
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < clip->curves.count; i++) {
            const sinew_curve *curve = &clip->curves.items[i]->desc;
            const int32_t slot = slot_for(curve, rig);
            if (slot == SINEW_NONE) {
                continue;
            }
            const int agrees = agreement(curve, rig, slot);
            drivers[slot].best_agreement = SINEWI_MAX(drivers[slot].best_agreement, agrees);
            if (pass == 1 && (agrees == 0 || agrees == drivers[slot].best_agreement)) {
                sinewi_drivers_add(&drivers[slot], curve);
                unmatched--;
            }
        }
    }
    return unmatched;
}

/* The curve whose space and Euler order hold for the whole part. */
static const sinew_curve *leader(const sinewi_drivers *drivers, sinewi_part part)
{
    const sinew_curve *const *axes = drivers->curves[part];
    return axes[0] ? axes[0] : axes[1] ? axes[1] : axes[2];
}

bool sinewi_drives_part(const sinewi_drivers *drivers, sinewi_part part)
{
    return leader(drivers, part) != NULL;
}

bool sinewi_drives_any(const sinewi_drivers *drivers)
{
    return leader(drivers, SINEWI_ROTATION) || leader(drivers, SINEWI_TRANSLATION) || leader(drivers, SINEWI_SCALE);
}

static sinewi_value widen(sinew_vec3 v)
{
    return (sinewi_value){{v.x, v.y, v.z, 0}};
}

sinewi_value sinewi_rest_value(const sinew_rig *rig, int32_t slot, sinewi_part part)
{
    if (slot >= rig->parts.joints.count) {
        return (sinewi_value){{rig->parts.channels.items[slot - rig->parts.joints.count].rest, 0, 0, 0}};
    }
    const sinew_transform *rest = &rig->parts.joints.items[slot].rest;
    if (part == SINEWI_ROTATION) {
        return sinewi_dquat_normalize(sinewi_dquat_widen(rest->rotation));
    }
    return widen(part == SINEWI_SCALE ? rest->scale : rest->translation);
}

/* Overwrites the axes of `value` that have a curve. */
static sinewi_value sample_axes(const sinew_curve *const axes[3], double time, sinewi_value value)
{
    double sampled[4] = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (axes[axis] != NULL) {
            if (axis == 0 || axes[axis] != axes[axis - 1]) {
                sinewi_curve_sample(axes[axis], time, sampled);
            }
            value.q[axis] = sampled[axes[axis]->axis == SINEW_NONE ? axis : 0];
        }
    }
    return value;
}

static sinewi_value sample_euler(const sinewi_drivers *drivers, const sinew_joint *joint, sinewi_value rest,
                                 double time)
{
    const sinew_curve *lead = leader(drivers, SINEWI_ROTATION);
    const sinewi_value zero = {{0}};
    if (lead->space == SINEW_CURVE_AFTER_REST) {
        const sinewi_value angles = sample_axes(drivers->curves[SINEWI_ROTATION], time, zero);
        return sinewi_dquat_multiply(rest, sinewi_dquat_from_euler(angles.q, lead->euler_order));
    }
    sinewi_value rest_angles = widen(joint->rest_angles);
    if (!joint->has_rest_angles) {
        sinewi_dquat_to_euler(rest, lead->euler_order, rest_angles.q);
    }
    const bool added = lead->space == SINEW_CURVE_ADDED;
    sinewi_value angles = sample_axes(drivers->curves[SINEWI_ROTATION], time, added ? zero : rest_angles);
    for (int axis = 0; added && axis < 3; axis++) {
        angles.q[axis] += rest_angles.q[axis];
    }
    return sinewi_dquat_from_euler(angles.q, lead->euler_order);
}

sinewi_value sinewi_drivers_sample(const sinewi_drivers *drivers, const sinew_rig *rig, int32_t slot, sinewi_part part,
                                   double time)
{
    const sinew_curve *lead = leader(drivers, part);
    const sinewi_value rest = sinewi_rest_value(rig, slot, part);
    if (lead == NULL) {
        return rest;
    }
    const bool absolute = lead->space == SINEW_CURVE_ABSOLUTE;
    if (lead->property == SINEW_PROPERTY_EULER) {
        return sample_euler(drivers, &rig->parts.joints.items[slot], rest, time);
    }
    if (lead->property == SINEW_PROPERTY_ROTATION) {
        sinewi_value turn;
        sinewi_curve_sample(lead, time, turn.q);
        return absolute ? turn : sinewi_dquat_multiply(rest, turn);
    }
    if (absolute) {
        return sample_axes(drivers->curves[part], time, rest);
    }
    const double neutral = part == SINEWI_SCALE;
    sinewi_value value = sample_axes(drivers->curves[part], time, (sinewi_value){{neutral, neutral, neutral, 0}});
    if (lead->property == SINEW_PROPERTY_TRANSLATION && lead->space == SINEW_CURVE_AFTER_REST) {
        const sinewi_value scale = sinewi_rest_value(rig, slot, SINEWI_SCALE);
        const double scaled[3] = {value.q[0] * scale.q[0], value.q[1] * scale.q[1], value.q[2] * scale.q[2]};
        sinewi_dquat_rotate(sinewi_rest_value(rig, slot, SINEWI_ROTATION), scaled, value.q);
    }
    for (int axis = 0; axis < 3; axis++) {
        value.q[axis] = part == SINEWI_SCALE ? rest.q[axis] * value.q[axis] : rest.q[axis] + value.q[axis];
    }
    return value;
}

double sinewi_value_distance(sinewi_part part, sinewi_value a, sinewi_value b)
{
    b = part == SINEWI_ROTATION ? sinewi_dquat_align(b, a) : b;
    for (int i = 0; i < 4; i++) {
        a.q[i] -= b.q[i];
    }
    return (part == SINEWI_ROTATION ? 2 : 1) * sqrt(sinewi_dquat_dot(a, a));
}

double sinewi_drivers_spread(const sinewi_drivers *drivers, const sinew_rig *rig, int32_t slot, sinewi_part part)
{
    const sinew_curve *const *axes = drivers->curves[part];
    double spread = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (axes[axis] != NULL && (axis == 0 || axes[axis] != axes[axis - 1])) {
            spread += ((const sinewi_curve *)axes[axis])->spread;
        }
    }
    const sinew_curve *lead = leader(drivers, part);
    if (lead != NULL && lead->property == SINEW_PROPERTY_EULER) {
        return 2 * spread; /* Three turns can add up along one axis. */
    }
    if (lead != NULL && part != SINEWI_ROTATION && lead->space != SINEW_CURVE_ABSOLUTE &&
        slot < rig->parts.joints.count) {
        const float rest_scale = sinewi_vec3_length(rig->parts.joints.items[slot].rest.scale);
        return spread * SINEWI_MAX(rest_scale, 1);
    }
    return spread;
}

bool sinewi_value_fits(sinewi_value value)
{
    return fabs(value.q[0]) + fabs(value.q[1]) + fabs(value.q[2]) + fabs(value.q[3]) <= FLT_MAX;
}

static sinew_result evaluate_into(sinewi_block *blocks, const sinew_clip *clip, const sinew_rig *rig,
                                  const sinewi_drivers *drivers, double time, sinew_error *error)
{
    memcpy(blocks, rig->rest, (size_t)rig->block_count * sizeof *blocks);
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            if (slot >= rig->parts.joints.count && part != SINEWI_TRANSLATION) {
                continue;
            }
            const sinewi_value value = sinewi_drivers_sample(&drivers[slot], rig, slot, part, time);
            if (!sinewi_value_fits(value)) {
                return SINEWI_FAIL(error, SINEW_ERROR_DATA, "clip \"%s\": \"%s\" is NaN or infinite at %g s",
                                   clip->desc.name, sinewi_slot_name(rig, slot), time);
            }
            for (int i = 0; i < sinewi_row_count(part); i++) {
                *sinewi_cell(blocks, rig->lane_of[slot], sinewi_first_row(part) + i) = (float)value.q[i];
            }
        }
    }
    return SINEW_OK;
}

sinew_result sinew_clip_evaluate(const sinew_clip *clip, double time, sinew_pose *pose, sinew_error *error)
{
    SINEWI_NEED(clip, error);
    SINEWI_NEED(pose, error);
    if (clip->packing != NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is packed, and has no curves to evaluate; see sinew_clip_unpack()",
                             clip->desc.name);
    }
    if (!isfinite(time)) {
        return SINEWI_REFUSE(error, "clip \"%s\": the time to evaluate is NaN or infinite", clip->desc.name);
    }
    const sinew_rig *rig = pose->rig;
    sinewi_arena scratch = {rig->object.context, NULL};
    sinewi_drivers *drivers = SINEWI_NEW(&scratch, sinewi_drivers, sinewi_slot_count(rig));
    sinewi_block *blocks = SINEWI_NEW(&scratch, sinewi_block, rig->block_count);
    sinew_result result;
    if (drivers == NULL || blocks == NULL) {
        result = SINEWI_NO_MEMORY(error);
    } else {
        sinewi_drivers_match(clip, rig, drivers);
        const double duration = sinew_clip_duration(clip);
        result = evaluate_into(blocks, clip, rig, drivers, time < 0 ? 0 : SINEWI_MIN(time, duration), error);
    }
    if (result == SINEW_OK) {
        memcpy(pose->blocks, blocks, (size_t)rig->block_count * sizeof *blocks);
        sinewi_pose_find_moved(pose);
    }
    sinewi_arena_free(&scratch);
    return result;
}
