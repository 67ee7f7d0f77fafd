/* snapshot.c: saving and restoring an animator. Restoring reads the bytes twice: once to check them and to
 * get all that can be refused, and once to change the animator, which cannot fail. */
#include "playback/snapshot.h"

#include "asset/identity.h"
#include "base/error.h"
#include "base/hash.h"
#include "playback/inertia.h"
#include "playback/lod.h"
#include "playback/sync.h"

enum { VERSION = 1, MOST_TRACKS = 1 << 20 };

typedef struct header {
    uint32_t magic, version;
    uint64_t checksum; /* Of all that follows it. */
    uint64_t size, rig, last_track;
    int32_t track_count;
    uint16_t lod_tick;
    uint8_t lod_level, lod_shown;
} header;

_Static_assert(sizeof(header) == 48, "a snapshot's header has no padding");

static const uint32_t magic = SINEWI_TAG('S', 'N', 'W', 'S');

static uint64_t checksum(const uint8_t *bytes, size_t size)
{
    return sinewi_hash_bytes(0, bytes + offsetof(header, size), size - offsetof(header, size));
}

void sinew_restore_desc_init(sinew_restore_desc *desc, size_t size)
{
    static const sinew_restore_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void archive_overrides(const sinew_animator *animator, sinewi_extras *extras, sinewi_archive *archive)
{
    const int32_t count = SINEWI_ARCHIVE_COUNT(archive, animator->object.context, extras->overrides);
    for (int32_t i = 0, joint = -1; i < count; i++) {
        sinewi_override *override = &extras->overrides.items[i];
        joint = sinewi_archive_int(archive, &override->joint, joint + 1, animator->rig->parts.joints.count - 1);
        if (sinewi_archive_bool(archive, &override->has_rest)) {
            sinewi_archive_floats(archive, &override->rest, sizeof override->rest);
        }
        if (sinewi_archive_bool(archive, &override->has_part)) {
            sinewi_archive_floats(archive, &override->part, sizeof override->part);
        }
    }
}

static void archive_members(sinew_animator *animator, sinewi_extras *extras, sinewi_archive *archive)
{
    sinewi_archive_expect(archive, (uint64_t)extras->extensions.count << 32 | (uint64_t)extras->modifiers.count);
    for (int32_t i = 0; i < extras->extensions.count && !archive->bad; i++) {
        const sinewi_extension *extension = &extras->extensions.items[i];
        sinewi_archive_expect(archive, extension->type->tag);
        if (extension->type->archive != NULL) {
            extension->type->archive(extension->self, animator, archive);
        }
    }
    for (int32_t i = 0; i < extras->modifiers.count && !archive->bad; i++) {
        sinewi_modifier *modifier = &extras->modifiers.items[i];
        sinewi_archive_expect(archive,
                              modifier->type ? modifier->type->tag : (uint64_t)modifier->desc.state_size << 32);
        sinewi_archive_float(archive, &modifier->desc.weight, 0, 1);
        sinewi_archive_fade(archive, &modifier->fade, 1);
        sinewi_archive_double(archive, &modifier->seconds_unseen, 0, SINEWI_LONGEST_SECONDS);
        sinewi_archive_bytes(archive, modifier->desc.state, modifier->desc.state_size);
        if (modifier->type != NULL && modifier->type->archive != NULL) {
            modifier->type->archive(modifier->desc.user, animator, archive);
        }
    }
}

static bool is_set_up(const sinewi_extras *extras)
{
    return extras != NULL && (extras->extensions.count + extras->modifiers.count > 0 || extras->root.enabled);
}

static bool has_state(const sinewi_extras *extras)
{
    return extras != NULL && (extras->overrides.count + extras->synced.count > 0 || extras->inertia.duration > 0 ||
                              extras->placed || extras->airborne);
}

/* Having no extras is the same as having blank ones, and is stored as one byte. */
static void archive_extras(sinew_animator *animator, sinewi_archive *archive)
{
    bool stored = is_set_up(animator->extras) || has_state(animator->extras);
    if (!sinewi_archive_bool(archive, &stored)) {
        sinewi_extras *extras = animator->extras;
        archive->bad |= is_set_up(extras);
        if (extras != NULL && archive->mode == SINEWI_RESTORING) {
            extras->overrides.count = extras->synced.count = 0;
            extras->inertia.elapsed = extras->inertia.duration = 0;
            extras->placed = extras->airborne = false;
            extras->teleports = 0;
        }
        return;
    }
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL) {
        archive->out_of_memory = true;
        return;
    }
    if (sinewi_archive_bool(archive, &extras->placed)) {
        sinewi_archive_floats(archive, &extras->placement, sizeof extras->placement);
    }
    sinewi_archive_bool(archive, &extras->airborne);
    sinewi_archive_unsigned(archive, &extras->teleports, 0, UINT32_MAX);
    sinewi_archive_expect(archive, extras->root.enabled);
    sinewi_archive_floats(archive, &extras->root.moved, extras->root.enabled ? sizeof extras->root.moved : 0);
    archive_overrides(animator, extras, archive);
    sinewi_sync_archive(animator->object.context, extras, archive);
    sinewi_inertia_archive(animator, &extras->inertia, archive);
    archive_members(animator, extras, archive);
}

sinew_result sinew_animator_save(const sinew_animator *animator, void *bytes, size_t capacity, size_t *out_byte_count,
                                 sinew_error *error)
{
    SINEWI_NEED(out_byte_count, error);
    *out_byte_count = 0;
    SINEWI_NEED(animator, error);
    sinewi_archive archive = {.mode = SINEWI_SAVING, .to = bytes, .at = sizeof(header), .size = bytes ? capacity : 0};
    for (int32_t i = 0; i < animator->track_count; i++) {
        sinewi_save_track(animator, i, &archive);
    }
    /* An archive that is saving only reads. */
    archive_extras((sinew_animator *)animator, &archive);
    *out_byte_count = archive.at;
    if (bytes == NULL) {
        return SINEW_OK;
    }
    if (archive.at > capacity) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "the snapshot takes %zu bytes, and the capacity is %zu",
                           archive.at, capacity);
    }
    header head = {magic,
                   VERSION,
                   0,
                   archive.at,
                   sinewi_rig_identity(animator->rig),
                   animator->last_id,
                   animator->track_count,
                   animator->lod_tick,
                   animator->lod_level,
                   animator->lod_shown};
    memcpy(bytes, &head, sizeof head);
    head.checksum = checksum(bytes, archive.at);
    memcpy(bytes, &head, sizeof head);
    return SINEW_OK;
}

static sinew_result read_header(const sinew_animator *animator, const uint8_t *bytes, size_t size, header *head,
                                sinew_error *error)
{
    *head = (header){0};
    memcpy(head, bytes, SINEWI_MIN(size, sizeof *head));
    if (head->magic != magic) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "these bytes are not a snapshot");
    }
    if (head->version > VERSION) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the snapshot is of version %u, and this release reads up to %d",
                           (unsigned)head->version, VERSION);
    }
    if (size < sizeof *head || head->size != size || head->version == 0 || head->checksum != checksum(bytes, size) ||
        head->track_count < 0 || (size_t)head->track_count > SINEWI_MIN(size / 64, MOST_TRACKS) ||
        head->lod_tick >= SINEWI_LOD_PERIOD || head->last_track > UINT64_MAX / 2) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the snapshot is damaged, or its %zu bytes are not all of it",
                           size);
    }
    if (head->rig != sinewi_rig_identity(animator->rig)) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the snapshot is of a rig with other joints");
    }
    return SINEW_OK;
}

/* Leaves the archive at the extras. */
static sinew_result check_body(sinew_animator *animator, const sinew_restore_desc *desc, const header *head,
                               sinewi_archive *archive, sinewi_stored_track *tracks, sinew_error *error)
{
    for (int32_t i = 0; i < head->track_count; i++) {
        SINEWI_TRY(sinewi_read_track(animator, desc, archive, &tracks[i], error));
        /* In order, which also shows that no level has an id twice. */
        if (tracks[i].track.id > head->last_track ||
            (i > 0 && !sinewi_goes_before(&tracks[i - 1].playhead, tracks[i - 1].track.id, &tracks[i].playhead,
                                          tracks[i].track.id))) {
            return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the snapshot's tracks are out of order");
        }
    }
    sinewi_archive checking = *archive;
    checking.mode = SINEWI_CHECKING;
    archive_extras(animator, &checking);
    if (checking.out_of_memory || !sinewi_animator_make_room(animator, head->track_count - animator->track_count)) {
        return SINEWI_NO_MEMORY(error);
    }
    if (checking.bad || checking.at != checking.size) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA,
                           "the snapshot is of an animator with other controllers, modifiers or root motion; "
                           "set this one up as that one was, in the same order");
    }
    return SINEW_OK;
}

static void commit(sinew_animator *animator, const header *head, const sinewi_stored_track *tracks,
                   sinewi_archive *archive)
{
    for (int32_t i = 0; i < animator->track_count; i++) {
        sinewi_track_release(&animator->playheads[i], &animator->tracks[i]);
    }
    for (int32_t i = 0; i < head->track_count; i++) {
        animator->playheads[i] = tracks[i].playhead;
        animator->tracks[i] = tracks[i].track;
    }
    animator->track_count = head->track_count;
    animator->last_id = head->last_track;
    animator->lod_tick = head->lod_tick;
    animator->lod_level = head->lod_level;
    animator->lod_shown = head->lod_shown != 0;
    archive_extras(animator, archive);
}

sinew_result sinew_animator_restore(sinew_animator *animator, const void *bytes, size_t byte_count,
                                    const sinew_restore_desc *desc, sinew_error *error)
{
    SINEWI_NEED(animator, error);
    SINEWI_NEED(bytes, error);
    SINEWI_READ_DESC(sinew_restore_desc, places, desc, error);
    if ((places.clip_count | places.mask_count | places.pose_count) < 0 || (places.clip_count && !places.clips) ||
        (places.mask_count && !places.masks) || (places.pose_count && !places.poses)) {
        return SINEWI_REFUSE(error, "the sinew_restore_desc has a count that is negative, or whose list is NULL");
    }
    header head;
    SINEWI_TRY(read_header(animator, bytes, byte_count, &head, error));
    const size_t track_bytes = (size_t)head.track_count * sizeof(sinewi_stored_track);
    sinewi_workspace *workspace = sinewi_workspace_borrow(animator->object.context, track_bytes);
    if (workspace == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_stored_track *tracks = memset(sinewi_workspace_bytes(workspace), 0, track_bytes);
    sinewi_archive archive = {.mode = SINEWI_RESTORING, .from = bytes, .at = sizeof head, .size = byte_count};
    const sinew_result result = check_body(animator, &places, &head, &archive, tracks, error);
    if (result == SINEW_OK) {
        commit(animator, &head, tracks, &archive);
    }
    for (int32_t i = 0; result != SINEW_OK && i < head.track_count; i++) {
        sinewi_track_release(&tracks[i].playhead, &tracks[i].track);
    }
    sinewi_workspace_return(animator->object.context, workspace);
    return result;
}
