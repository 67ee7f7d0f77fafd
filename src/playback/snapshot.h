/* snapshot.h: the two parts of a snapshot's body. docs/snapshots.md has the layout. */
#ifndef SINEWI_SNAPSHOT_H
#define SINEWI_SNAPSHOT_H

#include "playback/animator.h"
#include "sinew/snapshot.h"

/* A track that has been read and holds its references, but is not yet the animator's. */
typedef struct sinewi_stored_track {
    sinewi_playhead playhead;
    sinewi_track track;
} sinewi_stored_track;

void sinewi_save_track(const sinew_animator *animator, int32_t index, sinewi_archive *archive);
/* `stored` starts zeroed, and must be released whatever the result. */
sinew_result sinewi_read_track(const sinew_animator *animator, const sinew_restore_desc *desc, sinewi_archive *archive,
                               sinewi_stored_track *stored, sinew_error *error);

#endif
