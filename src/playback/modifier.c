/* modifier.c: the stack of modifiers that edit a pose after the mixer. */
#include "base/error.h"
#include "playback/animator.h"

#include <string.h>

void sinew_modifier_desc_init(sinew_modifier_desc *desc, size_t size)
{
    static const sinew_modifier_desc defaults = {.weight = 1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static bool is_weight(float weight)
{
    return weight >= 0 && weight <= 1;
}

sinew_result sinewi_add_modifier(sinew_animator *animator, const sinew_modifier_desc *desc,
                                 const sinewi_extension_type *type, sinew_modifier *out_modifier, sinew_error *error)
{
    if (out_modifier != NULL) {
        out_modifier->id = 0;
    }
    SINEWI_NEED(animator, error);
    SINEWI_READ_DESC(sinew_modifier_desc, settings, desc, error);
    if (settings.apply == NULL || !is_weight(settings.weight)) {
        return SINEWI_REFUSE(error, "a modifier needs an apply function, and a weight from 0 to 1");
    }
    if (settings.state == NULL && settings.state_size > 0) {
        return SINEWI_REFUSE(error, "the modifier has a state_size, but its state is NULL");
    }
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL || !SINEWI_MAKE_ROOM(animator->object.context, extras->modifiers)) {
        return SINEWI_NO_MEMORY(error);
    }
    extras->modifiers.items[extras->modifiers.count++] = (sinewi_modifier){.id = ++extras->last_id,
                                                                           .desc = settings,
                                                                           .fade = {.to = settings.weight},
                                                                           .last_level = INT32_MAX,
                                                                           .type = type};
    if (out_modifier != NULL) {
        out_modifier->id = extras->last_id;
    }
    return SINEW_OK;
}

sinew_result sinew_animator_add_modifier(sinew_animator *animator, const sinew_modifier_desc *desc,
                                         sinew_modifier *out_modifier, sinew_error *error)
{
    return sinewi_add_modifier(animator, desc, NULL, out_modifier, error);
}

static sinew_result find_modifier(const sinew_animator *animator, sinew_modifier modifier, int32_t *out_index)
{
    if (animator == NULL) {
        return SINEW_ERROR_ARGUMENT;
    }
    for (int32_t i = 0; animator->extras != NULL && i < animator->extras->modifiers.count; i++) {
        if (animator->extras->modifiers.items[i].id == modifier.id) {
            *out_index = i;
            return SINEW_OK;
        }
    }
    return SINEW_ERROR_STALE;
}

sinew_result sinew_modifier_set_weight(sinew_animator *animator, sinew_modifier modifier, float weight,
                                       double fade_seconds)
{
    int32_t index;
    SINEWI_TRY(find_modifier(animator, modifier, &index));
    if (!is_weight(weight) || !sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_modifier *found = &animator->extras->modifiers.items[index];
    if (!sinewi_fade_serves(&found->fade, weight, fade_seconds)) {
        found->desc.weight = sinewi_fade_start(&found->fade, found->desc.weight, weight, fade_seconds);
    }
    return SINEW_OK;
}

float sinew_modifier_weight(const sinew_animator *animator, sinew_modifier modifier)
{
    int32_t index;
    return find_modifier(animator, modifier, &index) == SINEW_OK ? animator->extras->modifiers.items[index].desc.weight
                                                                 : 0;
}

sinew_result sinew_modifier_set_last_level(sinew_animator *animator, sinew_modifier modifier, int32_t level)
{
    int32_t index;
    SINEWI_TRY(find_modifier(animator, modifier, &index));
    if (level < 0) {
        return SINEW_ERROR_ARGUMENT;
    }
    animator->extras->modifiers.items[index].last_level = level;
    return SINEW_OK;
}

sinew_result sinewi_find_modifier(const sinew_animator *animator, sinew_modifier modifier,
                                  const sinewi_extension_type *type, void **out_user)
{
    int32_t index;
    SINEWI_TRY(find_modifier(animator, modifier, &index));
    *out_user = animator->extras->modifiers.items[index].desc.user;
    return animator->extras->modifiers.items[index].type == type ? SINEW_OK : SINEW_ERROR_ARGUMENT;
}

void sinewi_modifier_release(const sinewi_modifier *modifier)
{
    if (modifier->desc.release != NULL) {
        modifier->desc.release(modifier->desc.user);
    }
}

sinew_result sinew_modifier_remove(sinew_animator *animator, sinew_modifier modifier)
{
    int32_t index;
    SINEWI_TRY(find_modifier(animator, modifier, &index));
    const sinewi_modifier removed = animator->extras->modifiers.items[index];
    SINEWI_REMOVE(animator->extras->modifiers, index);
    sinewi_modifier_release(&removed);
    return SINEW_OK;
}

/* Moves the pose back toward what it was, keeping `weight` of the change. */
static void keep_share(sinew_pose *pose, const sinewi_block *before, float weight)
{
    for (int32_t slot = 0; slot < sinewi_slot_count(pose->rig); slot++) {
        const int32_t lane = pose->rig->lane_of[slot];
        bool changed = false;
        for (int row = 0; row < SINEWI_ROWS; row++) {
            changed |= sinewi_cell_value(before, lane, row) != sinewi_cell_value(pose->blocks, lane, row);
        }
        if (changed) {
            const sinew_transform from = sinewi_lane_read(before, lane), to = sinewi_lane_read(pose->blocks, lane);
            const sinew_transform between = sinewi_transform_between(&from, &to, weight);
            sinewi_lane_write(pose->blocks, lane, &between);
            pose->moved[lane / SINEWI_LANES] = SINEWI_MOVED_ALL;
        }
    }
    sinewi_pose_forget_frames(pose);
}

void sinewi_apply_modifiers(sinew_animator *animator, sinew_pose *pose, sinewi_block *backup, int32_t lod_level)
{
    for (int32_t i = 0; i < animator->extras->modifiers.count; i++) {
        sinewi_modifier *modifier = &animator->extras->modifiers.items[i];
        const float weight = modifier->desc.weight;
        if (weight == 0 || lod_level > modifier->last_level) {
            continue;
        }
        if (weight < 1) {
            memcpy(backup, pose->blocks, (size_t)pose->rig->block_count * sizeof *backup);
        }
        const sinew_modifier_call call = {sizeof call, animator, pose, modifier->seconds_unseen};
        modifier->seconds_unseen = 0;
        modifier->desc.apply(modifier->desc.user, &call);
        if (weight < 1) {
            keep_share(pose, backup, weight);
        }
    }
}
