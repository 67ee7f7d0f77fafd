/* pose.h: a local transform for each joint of a rig, and a value for each channel.
 * The exact evaluator writes poses, modifiers edit them, and an animator can take one as its base
 * or as the reference of an additive track. */
#ifndef SINEW_POSE_H
#define SINEW_POSE_H

#include "rig.h"

typedef struct sinew_pose sinew_pose;

/* Starts at rest. */
SINEW_API sinew_result sinew_pose_create(sinew_rig *rig, sinew_pose **out_pose, sinew_error *error);
SINEW_API sinew_pose *sinew_pose_retain(sinew_pose *pose);
SINEW_API void sinew_pose_release(sinew_pose *pose);

SINEW_API sinew_rig *sinew_pose_rig(const sinew_pose *pose);
/* Back to rest. */
SINEW_API void sinew_pose_reset(sinew_pose *pose);

/* In the parent's frame. Identity for a joint out of range. */
SINEW_API sinew_transform sinew_pose_local(const sinew_pose *pose, int32_t joint);
/* The rotation is normalised; numbers that are not finite are refused. */
SINEW_API sinew_result sinew_pose_set_local(sinew_pose *pose, int32_t joint, const sinew_transform *local);

/* 0 for a channel out of range. */
SINEW_API float sinew_pose_channel(const sinew_pose *pose, int32_t channel);
SINEW_API sinew_result sinew_pose_set_channel(sinew_pose *pose, int32_t channel, float value);

/* The joint's frame in model space; identity for a joint out of range. It composes only the
 * joint's ancestors and remembers them, so for threads it counts as changing the pose. */
SINEW_API sinew_mat4 sinew_pose_frame(sinew_pose *pose, int32_t joint);

#endif
