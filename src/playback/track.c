/* track.c: starting, steering and asking about tracks. Time passes in advance.c. */
#include "base/error.h"
#include "playback/advance.h"
#include "playback/inertia.h"
#include "playback/shares.h"
#include "playback/sync.h"

/* A track that cross-fades keep interrupting would dwindle for ever. This faint, it is cut, and the
 * incoming track takes over its weight. */
static const float faintest_weight = 1e-5F;

/* Declares `index`, `playhead` and `found` for a live id, or returns. */
#define FIND_TRACK(animator, handle)                                                                                   \
    int32_t index;                                                                                                     \
    SINEWI_TRY(find_track(animator, handle, &index));                                                                  \
    sinewi_playhead *const playhead = &(animator)->playheads[index];                                                   \
    sinewi_track *const found = &(animator)->tracks[index];                                                            \
    (void)playhead, (void)found

void sinew_play_desc_init(sinew_play_desc *desc, size_t size)
{
    static const sinew_play_desc defaults = {.weight = 1, .speed = 1, .end_fade_seconds = 0.1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_track_status_init(sinew_track_status *status, size_t size)
{
    static const sinew_track_status defaults = {0};
    sinewi_desc_init(status, size, &defaults, sizeof defaults);
}

static sinew_result find_track(const sinew_animator *animator, sinew_track track, int32_t *out_index)
{
    if (animator == NULL) {
        return SINEW_ERROR_ARGUMENT;
    }
    *out_index = sinewi_track_index(animator, track.id);
    return *out_index == SINEW_NONE ? SINEW_ERROR_STALE : SINEW_OK;
}

static void fade_out(sinewi_playhead *playhead, sinewi_track *track, double fade_seconds)
{
    sinewi_start_fade(playhead, track, 0, fade_seconds);
    playhead->state |= playhead->state & SINEWI_STOPPING ? 0 : SINEWI_STOPPING | SINEWI_STOP_UNTOLD;
}

/* Stopping again never puts off the end, so it can be asked for every frame. */
static void stop(sinewi_playhead *playhead, sinewi_track *track, double fade_seconds)
{
    const double left = playhead->state & SINEWI_STOPPING ? track->fade.duration - track->fade.elapsed : fade_seconds;
    fade_out(playhead, track, fmin(left, fade_seconds));
}

/* All of the group fade over the same time, which keeps the total. Returns the weight that was cut. */
static float make_way(sinew_animator *animator, uint32_t group, double fade_seconds)
{
    float cut = 0;
    for (int32_t i = 0; group != 0 && i < animator->track_count; i++) {
        sinewi_playhead *playhead = &animator->playheads[i];
        if (animator->tracks[i].group == group) {
            const bool faint = playhead->state & SINEWI_STOPPING && playhead->weight < faintest_weight;
            cut += faint ? playhead->weight : 0;
            fade_out(playhead, &animator->tracks[i], faint ? 0 : fade_seconds);
        }
    }
    return cut;
}

static sinew_result check_play(const sinew_animator *animator, const sinew_play_desc *desc, sinew_error *error)
{
    if (!sinewi_is_weight(desc->weight) || !sinewi_is_speed(desc->speed)) {
        return SINEWI_REFUSE(error, "the weight, %g, must be from 0 to 1e6, and the speed, %g, from -1e6 to 1e6",
                             (double)desc->weight, (double)desc->speed);
    }
    if (!sinewi_is_seconds(desc->fade_seconds) || !sinewi_is_seconds(desc->end_fade_seconds)) {
        return SINEWI_REFUSE(error, "a fade must last from 0 to %g seconds", SINEWI_LONGEST_SECONDS);
    }
    if (!isfinite(desc->time)) {
        return SINEWI_REFUSE(error, "the time to start at is NaN or infinite");
    }
    if (!sinewi_is_seconds(desc->cycle_start)) {
        return SINEWI_REFUSE(error, "its cycle must start at a time that is not negative");
    }
    if ((unsigned)desc->loop > SINEW_LOOP_HOLD || (unsigned)desc->priority > SINEW_PRIORITY_ACTION4) {
        return SINEWI_REFUSE(error, "the loop or the priority is unknown");
    }
    if ((desc->mask && desc->mask->rig != animator->rig) ||
        (desc->reference && desc->reference->rig != animator->rig)) {
        return SINEWI_REFUSE(error, "the mask or the reference pose was made for another rig");
    }
    if (desc->reference != NULL && !desc->additive) {
        return SINEWI_REFUSE(error, "it has a reference pose, but is not additive");
    }
    return SINEW_OK;
}

sinew_result sinew_animator_play(sinew_animator *animator, sinew_clip *clip, const sinew_play_desc *desc,
                                 sinew_track *out_track, sinew_error *error)
{
    if (out_track != NULL) {
        out_track->id = 0;
    }
    SINEWI_NEED(animator, error);
    SINEWI_NEED(clip, error);
    SINEWI_READ_DESC(sinew_play_desc, play, desc, error);
    const sinew_result checked = check_play(animator, &play, error);
    if (checked != SINEW_OK) {
        sinewi_error_prefix(error, "cannot play \"%s\"", clip->desc.name);
        return checked;
    }
    if (!sinewi_animator_make_room(animator, 1) || (play.sync_group != 0 && !sinewi_sync_make_room(animator, 1))) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_playhead playhead = {.speed = play.speed,
                                .state = play.paused ? SINEWI_FRESH | SINEWI_CLOCK_HELD : SINEWI_FRESH,
                                .loop = (uint8_t)(play.loop ? play.loop : clip->desc.loop),
                                .priority = (uint8_t)(play.priority ? play.priority : clip->desc.priority),
                                .additive = play.additive,
                                .masked = play.mask != NULL};
    SINEWI_TRY(sinewi_bind(clip, animator->rig, &playhead.packing, error));
    const bool cuts = play.inertial && play.fade_seconds > 0;
    sinewi_workspace *cut = cuts ? sinewi_begin_cut(animator) : NULL;
    if (cuts && cut == NULL) {
        sinewi_release(playhead.packing);
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_track track = {.id = ++animator->last_id,
                          .clip = sinew_clip_retain(clip),
                          .mask = sinew_mask_retain(play.mask),
                          .reference = sinew_pose_retain(play.reference),
                          .end_fade_seconds = (float)play.end_fade_seconds,
                          .group = play.group};
    sinewi_place_playhead(&playhead, play.time == 0 && play.speed < 0 ? playhead.packing->duration : play.time);
    playhead.weight = make_way(animator, play.group, cuts ? 0 : play.fade_seconds);
    sinewi_start_fade(&playhead, &track, play.weight, cuts ? 0 : play.fade_seconds);
    sinewi_animator_insert(animator, &playhead, &track);
    if (play.sync_group != 0) {
        sinewi_sync_join(animator, track.id, &play);
    }
    if (cuts) {
        sinewi_end_cut(animator, cut, play.fade_seconds);
    }
    if (out_track != NULL) {
        out_track->id = track.id;
    }
    return SINEW_OK;
}

sinew_result sinew_animator_stop_all(sinew_animator *animator, double fade_seconds)
{
    if (animator == NULL || !sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    for (int32_t i = 0; i < animator->track_count; i++) {
        stop(&animator->playheads[i], &animator->tracks[i], fade_seconds);
    }
    return SINEW_OK;
}

int32_t sinew_animator_track_count(const sinew_animator *animator)
{
    return animator ? animator->track_count : 0;
}

sinew_track sinew_animator_track(const sinew_animator *animator, int32_t index)
{
    return (sinew_track){index >= 0 && index < sinew_animator_track_count(animator) ? animator->tracks[index].id : 0};
}

sinew_result sinew_track_stop(sinew_animator *animator, sinew_track track, double fade_seconds)
{
    FIND_TRACK(animator, track);
    if (!sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    stop(playhead, found, fade_seconds);
    return SINEW_OK;
}

sinew_result sinew_track_set_weight(sinew_animator *animator, sinew_track track, float weight, double fade_seconds)
{
    FIND_TRACK(animator, track);
    if (!sinewi_is_weight(weight) || !sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    if (!(playhead->state & SINEWI_STOPPING)) {
        sinewi_start_fade(playhead, found, weight, fade_seconds);
    }
    return SINEW_OK;
}

sinew_result sinew_track_set_speed(sinew_animator *animator, sinew_track track, float speed)
{
    FIND_TRACK(animator, track);
    if (!sinewi_is_speed(speed)) {
        return SINEW_ERROR_ARGUMENT;
    }
    playhead->speed = speed;
    sinewi_synced *synced = sinewi_find_synced(animator, track.id);
    if (synced != NULL) {
        synced->speed = speed;
    }
    return SINEW_OK;
}

sinew_result sinew_track_seek(sinew_animator *animator, sinew_track track, double time)
{
    FIND_TRACK(animator, track);
    if (!isfinite(time)) {
        return SINEW_ERROR_ARGUMENT;
    }
    const double before = playhead->time;
    sinewi_place_playhead(playhead, time);
    if (playhead->time != before) {
        playhead->state &= (uint8_t) ~(SINEWI_FRESH | SINEWI_FINISHED);
        sinewi_sync_follow(animator, track.id);
    }
    return SINEW_OK;
}

sinew_result sinew_track_set_paused(sinew_animator *animator, sinew_track track, bool paused)
{
    FIND_TRACK(animator, track);
    const uint8_t both = SINEWI_CLOCK_HELD | SINEWI_FADE_HELD;
    playhead->state = (uint8_t)(paused ? playhead->state | both : playhead->state & ~both);
    return SINEW_OK;
}

sinew_result sinew_track_set_loop(sinew_animator *animator, sinew_track track, sinew_loop loop)
{
    FIND_TRACK(animator, track);
    if ((unsigned)loop > SINEW_LOOP_HOLD) {
        return SINEW_ERROR_ARGUMENT;
    }
    loop = loop ? loop : found->clip->desc.loop;
    if (loop != playhead->loop) {
        playhead->loop = (uint8_t)loop;
        playhead->state &= (uint8_t)~SINEWI_FINISHED;
    }
    return SINEW_OK;
}

sinew_result sinew_track_set_priority(sinew_animator *animator, sinew_track track, sinew_priority priority)
{
    FIND_TRACK(animator, track);
    if ((unsigned)priority > SINEW_PRIORITY_ACTION4) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinewi_playhead moved_playhead = *playhead;
    const sinewi_track moved_track = *found;
    moved_playhead.priority = (uint8_t)(priority ? priority : found->clip->desc.priority);
    sinewi_animator_remove(animator, index);
    sinewi_animator_insert(animator, &moved_playhead, &moved_track);
    return SINEW_OK;
}

sinew_result sinew_track_set_mask(sinew_animator *animator, sinew_track track, sinew_mask *mask)
{
    FIND_TRACK(animator, track);
    if (mask != NULL && mask->rig != animator->rig) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinew_mask *old = found->mask;
    found->mask = sinew_mask_retain(mask);
    playhead->masked = mask != NULL;
    sinew_mask_release(old);
    return SINEW_OK;
}

sinew_result sinew_track_set_clip(sinew_animator *animator, sinew_track track, sinew_clip *clip, sinew_error *error)
{
    SINEWI_NEED(animator, error);
    SINEWI_NEED(clip, error);
    int32_t index;
    if (find_track(animator, track, &index) != SINEW_OK) {
        return SINEWI_FAIL(error, SINEW_ERROR_STALE, "cannot change to clip \"%s\": the track has ended",
                           clip->desc.name);
    }
    sinewi_packing *packing;
    SINEWI_TRY(sinewi_bind(clip, animator->rig, &packing, error));
    sinew_clip *old = animator->tracks[index].clip;
    animator->tracks[index].clip = sinew_clip_retain(clip);
    sinewi_swap_packing(&animator->playheads[index], packing);
    sinewi_sync_change_clip(animator, index, old);
    sinew_clip_release(old);
    return SINEW_OK;
}

sinew_result sinew_track_query(const sinew_animator *animator, sinew_track track, sinew_track_status *status)
{
    FIND_TRACK(animator, track);
    const sinewi_synced *synced = sinewi_find_synced(animator, track.id);
    const sinew_track_status now = {.group = found->group,
                                    .clip = found->clip,
                                    .time = playhead->time,
                                    .duration = playhead->packing->duration,
                                    .speed = synced ? synced->speed : playhead->speed,
                                    .weight = playhead->weight,
                                    .target_weight = found->fade.to,
                                    .loop = playhead->loop,
                                    .priority = playhead->priority,
                                    .additive = playhead->additive,
                                    .paused = playhead->state & SINEWI_CLOCK_HELD,
                                    .stopping = playhead->state & SINEWI_STOPPING,
                                    .finished = playhead->state & SINEWI_FINISHED};
    return sinewi_desc_write(status, &now, sizeof now);
}

static float claim_on(const sinew_animator *animator, int32_t index, int32_t lane)
{
    const sinewi_playhead *playhead = &animator->playheads[index];
    const float claim = sinewi_row_value(playhead->packing->keyed, lane) * playhead->weight;
    return playhead->masked ? claim * sinewi_row_value(animator->tracks[index].mask->rows, lane) : claim;
}

float sinewi_share_of_lane(const sinew_animator *animator, int32_t index, int32_t lane)
{
    const sinewi_playhead *playheads = animator->playheads;
    float left = 1, total = 0, factor = 1;
    for (int32_t i = 0; !playheads[index].additive && i < animator->track_count; i++) {
        total += claim_on(animator, i, lane);
        if (i + 1 == animator->track_count || !sinewi_same_level(&playheads[i], &playheads[i + 1])) {
            factor = sinewi_take_share(total, &left);
            total = 0;
            if (i >= index) {
                break;
            }
        }
    }
    return claim_on(animator, index, lane) * factor;
}

sinew_result sinew_track_joint_share(const sinew_animator *animator, sinew_track track, int32_t joint, float *out_share)
{
    SINEWI_NEED(out_share, NULL);
    *out_share = 0;
    FIND_TRACK(animator, track);
    if (!SINEWI_HAS(animator->rig->parts.joints, joint)) {
        return SINEW_ERROR_ARGUMENT;
    }
    *out_share = sinewi_share_of_lane(animator, index, animator->rig->lane_of[joint]);
    return SINEW_OK;
}

sinew_result sinew_track_channel_share(const sinew_animator *animator, sinew_track track, int32_t channel,
                                       float *out_share)
{
    SINEWI_NEED(out_share, NULL);
    *out_share = 0;
    FIND_TRACK(animator, track);
    if (!SINEWI_HAS(animator->rig->parts.channels, channel)) {
        return SINEW_ERROR_ARGUMENT;
    }
    *out_share = sinewi_share_of_lane(animator, index, sinewi_channel_lane(animator->rig, channel));
    return SINEW_OK;
}
