/* inertia.h: hides a cut between tracks. The difference that it makes to the pose, and to the pose's
 * velocity, is laid over what follows and dies away. */
#ifndef SINEWI_INERTIA_H
#define SINEWI_INERTIA_H

#include "playback/animator.h"

/* False when out of memory. */
bool sinewi_inertia_make_room(sinew_animator *animator);

/* Change the tracks between these two, within the room that the animator already has. The first gives NULL
 * when out of memory, and changes nothing. */
sinewi_workspace *sinewi_begin_cut(sinew_animator *animator);
void sinewi_end_cut(sinew_animator *animator, sinewi_workspace *workspace, double seconds);

void sinewi_apply_inertia(const sinew_animator *animator, sinew_pose *pose, double ahead);
void sinewi_inertia_archive(sinew_animator *animator, sinewi_inertia *inertia, sinewi_archive *archive);
void sinewi_inertia_free(sinew_animator *animator);

#endif
