/* snapshot.h: all the changing state of a character as bytes, for rollback, replication and saved games.
 *
 * A snapshot holds the tracks, overrides and placement, and the state of everything that has joined the
 * animator: controllers, modifiers, a player, a mover. It does not hold their settings. So it restores, in
 * any process on any machine, to an animator with the same joints that was set up in the same order. */
#ifndef SINEW_SNAPSHOT_H
#define SINEW_SNAPSHOT_H

#include "asset.h"
#include "track.h"

/* Clips, masks and reference poses are named by their content. Those that the animator's tracks and
 * controllers hold now are always found; these are more places to look. All default to none. */
typedef struct sinew_restore_desc {
    uint32_t size;
    int32_t clip_count, mask_count, pose_count;
    const sinew_asset *library;
    sinew_clip *const *clips;
    sinew_mask *const *masks;
    sinew_pose *const *poses;
} sinew_restore_desc;

SINEW_API void sinew_restore_desc_init(sinew_restore_desc *desc, size_t size);

/* *out_byte_count gets the snapshot's length. When that is more than `capacity` the result is SINEW_ERROR_LIMIT,
 * and the bytes are of no use; NULL bytes ask only for the length. It allocates nothing. */
SINEW_API sinew_result sinew_animator_save(const sinew_animator *animator, void *bytes, size_t capacity,
                                           size_t *out_byte_count, sinew_error *error);

/* Track ids mean again what they meant, and later ones are given out again as they were. No events fire.
 * Damaged or foreign bytes give SINEW_ERROR_DATA, and a missing clip SINEW_ERROR_NOT_FOUND. It allocates
 * only to bind a clip that is new to the rig, or to hold more than the animator ever has. */
SINEW_API sinew_result sinew_animator_restore(sinew_animator *animator, const void *bytes, size_t byte_count,
                                              const sinew_restore_desc *desc, sinew_error *error);

#endif
