/* identity.h: numbers that name things by their content, so that another process, or another
 * machine, can tell which of its own is meant. None is 0. Snapshots store them, so the way that they
 * are worked out must never change. */
#ifndef SINEWI_IDENTITY_H
#define SINEWI_IDENTITY_H

#include "asset/clip.h"
#include "asset/pose.h"

/* Of its curves alone. A packed clip keeps its source's, in `packed_motion`. */
uint64_t sinewi_clip_motion_identity(const sinew_clip *clip);
/* Of its motion, desc and markers. It is remembered until the clip is edited. */
uint64_t sinewi_clip_identity(sinew_clip *clip);
/* Of the names and the hierarchy, but not the proportions. */
uint64_t sinewi_rig_identity(sinew_rig *rig);
uint64_t sinewi_pose_identity(const sinew_pose *pose);

#endif
