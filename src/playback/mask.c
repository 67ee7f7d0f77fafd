#include "playback/mask.h"

#include "base/error.h"
#include "base/hash.h"

static bool is_factor(float factor)
{
    return factor >= 0 && factor <= 1;
}

static void set_slot(sinew_mask *mask, int32_t slot, float factor)
{
    const int32_t lane = mask->rig->lane_of[slot];
    mask->rows[lane / SINEWI_LANES].lane[lane % SINEWI_LANES] = factor;
}

static float slot_factor(const sinew_mask *mask, int32_t slot)
{
    return sinewi_row_value(mask->rows, mask->rig->lane_of[slot]);
}

static int32_t joint_above(const sinew_rig *rig, int32_t slot)
{
    const int32_t channel = slot - rig->parts.joints.count;
    return channel < 0 ? rig->parts.joints.items[slot].parent : rig->parts.channels.items[channel].joint;
}

static void destroy_mask(void *object)
{
    sinew_rig_release(((sinew_mask *)object)->rig);
}

sinew_result sinew_mask_create(sinew_rig *rig, float factor, sinew_mask **out_mask, sinew_error *error)
{
    SINEWI_NEED(out_mask, error);
    *out_mask = NULL;
    SINEWI_NEED(rig, error);
    if (!is_factor(factor)) {
        return SINEWI_REFUSE(error, "a mask's factor must be from 0 to 1, not %g", (double)factor);
    }
    const size_t size =
        sizeof(sinew_mask) + (size_t)rig->block_count * sizeof(sinewi_row) + (size_t)rig->parts.joints.count;
    sinew_mask *mask = sinewi_object_create(rig->object.context, size, destroy_mask);
    if (mask == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    mask->rig = sinew_rig_retain(rig);
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        set_slot(mask, slot, factor);
    }
    *out_mask = mask;
    return SINEW_OK;
}

sinew_mask *sinew_mask_retain(sinew_mask *mask)
{
    return sinewi_retain(mask);
}

void sinew_mask_release(sinew_mask *mask)
{
    sinewi_release(mask);
}

sinew_result sinew_mask_set_joint(sinew_mask *mask, int32_t joint, float factor)
{
    if (mask == NULL || !SINEWI_HAS(mask->rig->parts.joints, joint) || !is_factor(factor)) {
        return SINEW_ERROR_ARGUMENT;
    }
    set_slot(mask, joint, factor);
    return SINEW_OK;
}

sinew_result sinew_mask_set_subtree(sinew_mask *mask, int32_t joint, float factor)
{
    SINEWI_TRY(sinew_mask_set_joint(mask, joint, factor));
    const sinew_rig *rig = mask->rig;
    bool *inside = (bool *)(mask->rows + rig->block_count);
    inside[joint] = true;
    for (int32_t slot = joint + 1; slot < sinewi_slot_count(rig); slot++) {
        const bool below = joint_above(rig, slot) >= joint && inside[joint_above(rig, slot)];
        if (slot < rig->parts.joints.count) {
            inside[slot] = below;
        }
        if (below) {
            set_slot(mask, slot, factor);
        }
    }
    return SINEW_OK;
}

sinew_result sinew_mask_set_channel(sinew_mask *mask, int32_t channel, float factor)
{
    if (mask == NULL || !SINEWI_HAS(mask->rig->parts.channels, channel) || !is_factor(factor)) {
        return SINEW_ERROR_ARGUMENT;
    }
    set_slot(mask, mask->rig->parts.joints.count + channel, factor);
    return SINEW_OK;
}

float sinew_mask_joint(const sinew_mask *mask, int32_t joint)
{
    return mask && SINEWI_HAS(mask->rig->parts.joints, joint) ? slot_factor(mask, joint) : 0;
}

float sinew_mask_channel(const sinew_mask *mask, int32_t channel)
{
    return mask && SINEWI_HAS(mask->rig->parts.channels, channel)
               ? slot_factor(mask, mask->rig->parts.joints.count + channel)
               : 0;
}

uint64_t sinewi_mask_identity(const sinew_mask *mask)
{
    uint64_t hash = 0;
    for (int32_t slot = 0; slot < sinewi_slot_count(mask->rig); slot++) {
        hash = sinewi_hash_number(hash, slot_factor(mask, slot));
    }
    return hash | 1;
}

sinew_mask *sinewi_mask_for_rig(const sinew_mask *mask, sinew_rig *rig)
{
    sinew_mask *copy;
    if (sinew_mask_create(rig, 0, &copy, NULL) != SINEW_OK) {
        return NULL;
    }
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        const int32_t source = sinewi_match_slot(mask->rig, rig, slot);
        if (source != SINEW_NONE) {
            set_slot(copy, slot, slot_factor(mask, source));
        } else if (joint_above(rig, slot) != SINEW_NONE) {
            set_slot(copy, slot, slot_factor(copy, joint_above(rig, slot)));
        }
    }
    return copy;
}
