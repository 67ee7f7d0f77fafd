/* root_motion.h: the two halves of root motion: measuring it as time passes, and taking it out of a pose. */
#ifndef SINEWI_ROOT_MOTION_H
#define SINEWI_ROOT_MOTION_H

#include "playback/animator.h"

/* Before the tracks take that step. */
void sinewi_measure_root_motion(sinew_animator *animator, double seconds);
/* From the mixer's pose, which is `ahead` seconds on from the tracks' times. */
void sinewi_remove_root_motion(const sinew_animator *animator, sinew_pose *pose, double ahead);
void sinewi_rerig_root_motion(sinew_animator *animator, const sinew_rig *from);

#endif
