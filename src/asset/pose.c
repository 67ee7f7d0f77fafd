#include "asset/pose.h"

#include "base/error.h"
#include "base/maths.h"

#include <string.h>

void sinewi_pose_place(sinew_pose *pose, sinew_rig *rig, void *storage)
{
    pose->rig = rig;
    pose->blocks = storage;
    pose->frames = (sinew_mat4 *)(pose->blocks + rig->block_count);
    pose->path = (int32_t *)(pose->frames + rig->parts.joints.count);
    pose->frame_known = (bool *)(pose->path + rig->parts.joints.count);
    pose->moved = (uint8_t *)(pose->frame_known + rig->parts.joints.count);
}

static void destroy_pose(void *object)
{
    sinew_rig_release(((sinew_pose *)object)->rig);
}

sinew_result sinew_pose_create(sinew_rig *rig, sinew_pose **out_pose, sinew_error *error)
{
    SINEWI_NEED(out_pose, error);
    *out_pose = NULL;
    SINEWI_NEED(rig, error);
    const size_t header = sinewi_round_up(sizeof(sinew_pose), _Alignof(sinewi_block));
    sinew_pose *pose = sinewi_object_create(rig->object.context, header + sinewi_pose_storage_size(rig), destroy_pose);
    if (pose == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_pose_place(pose, sinew_rig_retain(rig), (char *)pose + header);
    sinew_pose_reset(pose);
    *out_pose = pose;
    return SINEW_OK;
}

sinew_pose *sinew_pose_retain(sinew_pose *pose)
{
    return sinewi_retain(pose);
}

void sinew_pose_release(sinew_pose *pose)
{
    sinewi_release(pose);
}

sinew_rig *sinew_pose_rig(const sinew_pose *pose)
{
    return pose ? pose->rig : NULL;
}

void sinewi_pose_forget_frames(sinew_pose *pose)
{
    memset(pose->frame_known, 0, (size_t)pose->rig->parts.joints.count);
}

void sinew_pose_reset(sinew_pose *pose)
{
    if (pose != NULL) {
        memcpy(pose->blocks, pose->rig->rest, (size_t)pose->rig->block_count * sizeof(sinewi_block));
        memset(pose->moved, 0, (size_t)pose->rig->block_count);
        sinewi_pose_forget_frames(pose);
    }
}

/* Marks the parts of one lane that are more than `noise` from rest, relative to their size. */
static void mark_moved(sinew_pose *pose, int32_t lane, float noise)
{
    for (int part = 0; part < SINEWI_PART_COUNT; part++) {
        const int first = sinewi_first_row((sinewi_part)part);
        float size = 0, change = 0;
        for (int row = first; row < first + sinewi_row_count((sinewi_part)part); row++) {
            const float rest = sinewi_cell_value(pose->rig->rest, lane, row);
            size = SINEWI_MAX(size, fabsf(rest));
            change += fabsf(sinewi_cell_value(pose->blocks, lane, row) - rest);
        }
        if (change > noise * size) {
            pose->moved[lane / SINEWI_LANES] |= (uint8_t)(1 << part);
        }
    }
}

void sinewi_pose_find_moved(sinew_pose *pose)
{
    memset(pose->moved, 0, (size_t)pose->rig->block_count);
    for (int32_t slot = 0; slot < sinewi_slot_count(pose->rig); slot++) {
        mark_moved(pose, pose->rig->lane_of[slot], 1e-5F);
    }
    sinewi_pose_forget_frames(pose);
}

sinew_transform sinew_pose_local(const sinew_pose *pose, int32_t joint)
{
    if (pose == NULL || !SINEWI_HAS(pose->rig->parts.joints, joint)) {
        return sinew_transform_identity();
    }
    return sinewi_lane_read(pose->blocks, pose->rig->lane_of[joint]);
}

sinew_result sinew_pose_set_local(sinew_pose *pose, int32_t joint, const sinew_transform *local)
{
    if (!pose || !local || !SINEWI_HAS(pose->rig->parts.joints, joint) || !sinewi_transform_finite(local)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinew_transform clean = *local;
    clean.rotation = sinew_quat_normalize(clean.rotation);
    sinewi_lane_write(pose->blocks, pose->rig->lane_of[joint], &clean);
    mark_moved(pose, pose->rig->lane_of[joint], 0);
    /* Its descendants are all later joints, and none of their frames is known unless its own is. */
    if (pose->frame_known[joint]) {
        memset(pose->frame_known + joint, 0, (size_t)(pose->rig->parts.joints.count - joint));
    }
    return SINEW_OK;
}

float sinew_pose_channel(const sinew_pose *pose, int32_t channel)
{
    if (pose == NULL || !SINEWI_HAS(pose->rig->parts.channels, channel)) {
        return 0;
    }
    return sinewi_cell_value(pose->blocks, sinewi_channel_lane(pose->rig, channel), SINEWI_TRANSLATION_ROW);
}

sinew_result sinew_pose_set_channel(sinew_pose *pose, int32_t channel, float value)
{
    if (pose == NULL || !SINEWI_HAS(pose->rig->parts.channels, channel) || !isfinite(value)) {
        return SINEW_ERROR_ARGUMENT;
    }
    const int32_t lane = sinewi_channel_lane(pose->rig, channel);
    *sinewi_cell(pose->blocks, lane, SINEWI_TRANSLATION_ROW) = value;
    mark_moved(pose, lane, 0);
    return SINEW_OK;
}

sinew_mat4 sinew_pose_frame(sinew_pose *pose, int32_t joint)
{
    if (pose == NULL || !SINEWI_HAS(pose->rig->parts.joints, joint)) {
        return sinew_mat4_identity();
    }
    const sinew_joint *joints = pose->rig->parts.joints.items;
    int32_t depth = 0;
    for (int32_t j = joint; j != SINEW_NONE && !pose->frame_known[j]; j = joints[j].parent) {
        pose->path[depth++] = j;
    }
    while (depth > 0) {
        const int32_t j = pose->path[--depth];
        const sinew_transform local = sinewi_lane_read(pose->blocks, pose->rig->lane_of[j]);
        const sinew_mat4 matrix = sinew_transform_to_mat4(&local);
        pose->frames[j] =
            joints[j].parent == SINEW_NONE ? matrix : sinew_mat4_multiply(&pose->frames[joints[j].parent], &matrix);
        pose->frame_known[j] = true;
    }
    return pose->frames[joint];
}

sinew_pose *sinewi_pose_for_rig(const sinew_pose *pose, sinew_rig *rig)
{
    sinew_pose *copy;
    if (sinew_pose_create(rig, &copy, NULL) != SINEW_OK) {
        return NULL;
    }
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        const int32_t source = sinewi_match_slot(pose->rig, rig, slot);
        if (source != SINEW_NONE) {
            const sinew_transform local = sinewi_lane_read(pose->blocks, pose->rig->lane_of[source]);
            sinewi_lane_write(copy->blocks, rig->lane_of[slot], &local);
        }
    }
    sinewi_pose_find_moved(copy);
    return copy;
}
