/* snapshot_tracks.c: a track in a snapshot, and finding again what it names. */
#include "asset/identity.h"
#include "base/error.h"
#include "playback/snapshot.h"

typedef struct names {
    uint64_t clip, mask, reference; /* 0 for none. */
} names;

static void archive_track(sinewi_archive *archive, sinewi_playhead *playhead, sinewi_track *track, names *named)
{
    sinewi_archive_word(archive, &track->id, 1, UINT64_MAX);
    sinewi_archive_word(archive, &named->clip, 1, UINT64_MAX);
    sinewi_archive_word(archive, &named->mask, 0, UINT64_MAX);
    sinewi_archive_word(archive, &named->reference, 0, UINT64_MAX);
    sinewi_archive_double(archive, &playhead->time, 0, SINEWI_LONGEST_SECONDS);
    sinewi_archive_float(archive, &playhead->speed, -1e6F, 1e6F);
    sinewi_archive_float(archive, &playhead->weight, 0, 1e6F);
    sinewi_archive_fade(archive, &track->fade, 1e6F);
    sinewi_archive_float(archive, &track->end_fade_seconds, 0, (float)SINEWI_LONGEST_SECONDS);
    sinewi_archive_unsigned(archive, &track->group, 0, UINT32_MAX);
    sinewi_archive_byte(archive, &playhead->state, 0, 2 * SINEWI_FADE_HELD - 1);
    sinewi_archive_byte(archive, &playhead->loop, SINEW_LOOP_REPEAT, SINEW_LOOP_HOLD);
    sinewi_archive_byte(archive, &playhead->priority, SINEW_PRIORITY_CORE, SINEW_PRIORITY_ACTION4);
    sinewi_archive_bool(archive, &playhead->additive);
    sinewi_archive_bool(archive, &playhead->quiet);
}

void sinewi_save_track(const sinew_animator *animator, int32_t index, sinewi_archive *archive)
{
    sinewi_track *track = &animator->tracks[index];
    names named = {sinewi_clip_identity(track->clip), track->mask ? sinewi_mask_identity(track->mask) : 0,
                   track->reference ? sinewi_pose_identity(track->reference) : 0};
    archive_track(archive, &animator->playheads[index], track, &named);
}

static bool is_clip(sinew_clip *clip, uint64_t identity)
{
    return clip != NULL && sinewi_clip_identity(clip) == identity;
}

static sinew_clip *find_clip(const sinew_animator *animator, const sinew_restore_desc *desc, uint64_t identity)
{
    sinew_clip *clip;
    for (int32_t i = 0; i < animator->track_count; i++) {
        if (is_clip(animator->tracks[i].clip, identity)) {
            return animator->tracks[i].clip;
        }
    }
    for (int32_t e = 0; animator->extras != NULL && e < animator->extras->extensions.count; e++) {
        const sinewi_extension *extension = &animator->extras->extensions.items[e];
        for (int32_t i = 0; extension->type->clip && (clip = extension->type->clip(extension->self, i)) != NULL; i++) {
            if (is_clip(clip, identity)) {
                return clip;
            }
        }
    }
    for (int32_t i = 0; i < desc->clip_count; i++) {
        if (is_clip(desc->clips[i], identity)) {
            return desc->clips[i];
        }
    }
    for (int32_t i = 0; (clip = sinew_asset_clip(desc->library, i)) != NULL; i++) {
        if (is_clip(clip, identity)) {
            return clip;
        }
    }
    return NULL;
}

static bool is_mask(sinew_mask *mask, const sinew_rig *rig, uint64_t identity)
{
    return mask != NULL && mask->rig == rig && sinewi_mask_identity(mask) == identity;
}

/* `same` is the track of that id, if it is still playing. What it holds may have been edited since. */
static sinew_mask *find_mask(const sinew_animator *animator, const sinew_restore_desc *desc, const sinewi_track *same,
                             uint64_t identity)
{
    if (same != NULL && same->mask != NULL && sinewi_mask_identity(same->mask) == identity) {
        return same->mask;
    }
    for (int32_t i = 0; i < desc->mask_count + animator->track_count; i++) {
        sinew_mask *mask = i < desc->mask_count ? desc->masks[i] : animator->tracks[i - desc->mask_count].mask;
        if (is_mask(mask, animator->rig, identity)) {
            return mask;
        }
    }
    for (int32_t e = 0; animator->extras != NULL && e < animator->extras->extensions.count; e++) {
        const sinewi_extension *extension = &animator->extras->extensions.items[e];
        sinew_mask *mask = extension->type->mask ? extension->type->mask(extension->self) : NULL;
        if (is_mask(mask, animator->rig, identity)) {
            return mask;
        }
    }
    return same ? same->mask : NULL;
}

static sinew_pose *find_reference(const sinew_animator *animator, const sinew_restore_desc *desc,
                                  const sinewi_track *same, uint64_t identity)
{
    for (int32_t i = 0; i < desc->pose_count + animator->track_count; i++) {
        sinew_pose *pose = i < desc->pose_count ? desc->poses[i] : animator->tracks[i - desc->pose_count].reference;
        if (pose != NULL && pose->rig == animator->rig && sinewi_pose_identity(pose) == identity) {
            return pose;
        }
    }
    return same ? same->reference : NULL;
}

sinew_result sinewi_read_track(const sinew_animator *animator, const sinew_restore_desc *desc, sinewi_archive *archive,
                               sinewi_stored_track *stored, sinew_error *error)
{
    sinewi_playhead *playhead = &stored->playhead;
    sinewi_track *track = &stored->track;
    names named = {0};
    archive_track(archive, playhead, track, &named);
    if (archive->bad) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the snapshot has a track that cannot be");
    }
    const int32_t index = sinewi_track_index(animator, track->id);
    const sinewi_track *same = index == SINEW_NONE ? NULL : &animator->tracks[index];
    track->clip =
        sinew_clip_retain(same && is_clip(same->clip, named.clip) ? same->clip : find_clip(animator, desc, named.clip));
    track->mask = named.mask ? sinew_mask_retain(find_mask(animator, desc, same, named.mask)) : NULL;
    track->reference =
        named.reference ? sinew_pose_retain(find_reference(animator, desc, same, named.reference)) : NULL;
    if (!track->clip || (named.mask && !track->mask) || (named.reference && !track->reference)) {
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND,
                           "the snapshot has a track whose %s is not here, or has been edited; list it in the "
                           "sinew_restore_desc",
                           !track->clip                 ? "clip"
                           : named.mask && !track->mask ? "mask"
                                                        : "reference pose");
    }
    playhead->masked = track->mask != NULL;
    SINEWI_TRY(sinewi_bind(track->clip, animator->rig, &playhead->packing, error));
    if (playhead->time > playhead->packing->duration) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the snapshot has a track past the end of \"%s\"",
                           track->clip->desc.name);
    }
    return SINEW_OK;
}
