/* sync.h: keeps the tracks of a sync group at one phase of their cycles, by setting their speeds. */
#ifndef SINEWI_SYNC_H
#define SINEWI_SYNC_H

#include "playback/animator.h"

/* NULL for a track that is in no group. */
sinewi_synced *sinewi_find_synced(const sinew_animator *animator, uint64_t track);

/* False when out of memory. */
bool sinewi_sync_make_room(sinew_animator *animator, int32_t more);
/* For a track that was just started, with room made. It takes up the group's phase. */
void sinewi_sync_join(sinew_animator *animator, uint64_t track, const sinew_play_desc *desc);
/* Finds the beats of the clip that the track at `index` now has in place of `old`. */
void sinewi_sync_change_clip(sinew_animator *animator, int32_t index, const sinew_clip *old);

/* Brings the rest of a track's group to its phase. */
void sinewi_sync_follow(sinew_animator *animator, uint64_t track);
/* Seconds that one cycle of the track takes at a speed of 1. */
double sinewi_cycle_seconds(const sinew_animator *animator, int32_t index);

void sinewi_sync_steer(sinew_animator *animator, double seconds);
void sinewi_sync_archive(sinew_context *context, sinewi_extras *extras, sinewi_archive *archive);

#endif
