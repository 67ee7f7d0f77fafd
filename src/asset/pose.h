/* pose.h: the inside of a pose. */
#ifndef SINEWI_POSE_H
#define SINEWI_POSE_H

#include "asset/rig.h"
#include "sinew/pose.h"

/* Every row of every block holds its value, moved or not. */
struct sinew_pose {
    sinewi_object object;
    sinew_rig *rig;
    sinewi_block *blocks;
    uint8_t *moved; /* For each block. */

    /* For sinew_pose_frame(), one of each a joint. */
    sinew_mat4 *frames;
    int32_t *path;
    bool *frame_known;
};

/* The bytes that a pose's arrays take, and the placing of them at memory aligned to 32. */
static inline size_t sinewi_pose_storage_size(const sinew_rig *rig)
{
    const size_t per_joint = sizeof(sinew_mat4) + sizeof(int32_t) + sizeof(bool);
    return (size_t)rig->block_count * sizeof(sinewi_block) + (size_t)rig->parts.joints.count * per_joint +
           sinewi_moved_size(rig);
}

void sinewi_pose_place(sinew_pose *pose, sinew_rig *rig, void *storage);

void sinewi_pose_forget_frames(sinew_pose *pose);
/* Works out the moved bits after the blocks were written. Differences that are only an exporter's
 * rounding do not count, or every clip would seem to scale every joint. */
void sinewi_pose_find_moved(sinew_pose *pose);

/* A copy for another rig, by matching names. NULL when out of memory. */
sinew_pose *sinewi_pose_for_rig(const sinew_pose *pose, sinew_rig *rig);

#endif
