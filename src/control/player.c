/* player.c: the one-clip player. It keeps only a track id and its own settings; the rest it asks
 * of the animator, so the two cannot disagree. */
#include "sinew/player.h"

#include "base/error.h"
#include "playback/animator.h"

struct sinew_player {
    sinewi_object object;
    sinew_animator *animator;
    sinew_asset *library;
    sinew_player_desc desc;
    sinew_track active;
    float speed;
};

void sinew_player_desc_init(sinew_player_desc *desc, size_t size)
{
    static const sinew_player_desc defaults = {.priority = SINEW_PRIORITY_MOVEMENT, .group = 1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_player_status_init(sinew_player_status *status, size_t size)
{
    static const sinew_player_status defaults = {0};
    sinewi_desc_init(status, size, &defaults, sizeof defaults);
}

static void archive_player(void *self, sinew_animator *animator, sinewi_archive *archive)
{
    (void)animator;
    sinew_player *player = self;
    sinewi_archive_word(archive, &player->active.id, 0, UINT64_MAX);
    sinewi_archive_float(archive, &player->speed, -1e6F, 1e6F);
}

static sinew_clip *library_clip(const void *self, int32_t index)
{
    return sinew_asset_clip(((const sinew_player *)self)->library, index);
}

static const sinewi_extension_type player_type = {
    .tag = SINEWI_TAG('P', 'L', 'A', 'Y'), .archive = archive_player, .clip = library_clip};

static void destroy_player(void *object)
{
    sinew_player *player = object;
    sinewi_animator_retract(player->animator, player);
    sinew_animator_release(player->animator);
    sinew_asset_release(player->library);
}

sinew_result sinew_player_create(sinew_animator *animator, sinew_asset *library, const sinew_player_desc *desc,
                                 sinew_player **out_player, sinew_error *error)
{
    SINEWI_NEED(out_player, error);
    *out_player = NULL;
    SINEWI_NEED(animator, error);
    SINEWI_NEED(library, error);
    SINEWI_READ_DESC(sinew_player_desc, settings, desc, error);
    if (settings.group == 0 || sinew_priority_name(settings.priority) == NULL) {
        return SINEWI_REFUSE(error, "a player needs a group other than 0, and one of the seven priorities");
    }
    sinew_player *player = sinewi_object_create(animator->object.context, sizeof *player, destroy_player);
    if (player == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    player->animator = sinew_animator_retain(animator);
    player->library = sinew_asset_retain(library);
    player->desc = settings;
    player->speed = 1;
    if (!sinewi_animator_extend(animator, &player_type, player)) {
        sinew_player_release(player);
        return SINEWI_NO_MEMORY(error);
    }
    *out_player = player;
    return SINEW_OK;
}

void sinew_player_release(sinew_player *player)
{
    sinewi_release(player);
}

sinew_asset *sinew_player_library(const sinew_player *player)
{
    return player ? player->library : NULL;
}

/* Its clip is NULL when there is no such track. */
static sinew_track_status state_of(const sinew_player *player, sinew_track track)
{
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    sinew_track_query(player->animator, track, &state);
    return state;
}

static sinew_track_status active_state(const sinew_player *player)
{
    const sinew_track_status state = state_of(player, player->active);
    return state.stopping ? (sinew_track_status){0} : state;
}

/* Steps `index` to the player's next track: the active one, or one that is fading out. */
static bool next_track(const sinew_player *player, int32_t *index, sinew_track *out_track)
{
    while (player != NULL && *index < sinew_animator_track_count(player->animator)) {
        *out_track = sinew_animator_track(player->animator, (*index)++);
        if (state_of(player, *out_track).group == player->desc.group) {
            return true;
        }
    }
    return false;
}

static void set_paused(sinew_player *player, bool paused)
{
    sinew_track track;
    for (int32_t index = 0; next_track(player, &index, &track);) {
        sinew_track_set_paused(player->animator, track, paused);
    }
}

static sinew_result start(sinew_player *player, const char *name, bool loop, bool restart, double fade_seconds,
                          sinew_error *error)
{
    sinew_clip *clip = sinew_asset_find_clip(player->library, name, error);
    if (clip == NULL) {
        return SINEW_ERROR_NOT_FOUND;
    }
    sinew_play_desc play;
    sinew_play_desc_init(&play, sizeof play);
    play.loop = loop ? SINEW_LOOP_REPEAT : SINEW_LOOP_HOLD;
    play.priority = player->desc.priority;
    play.group = player->desc.group;
    play.speed = player->speed;
    play.fade_seconds = fade_seconds;
    const sinew_track_status active = active_state(player);
    if (!restart && active.clip == clip && !active.finished) {
        sinew_track_set_loop(player->animator, player->active, play.loop);
    } else {
        sinew_track track;
        SINEWI_TRY(sinew_animator_play(player->animator, clip, &play, &track, error));
        player->active = track;
    }
    set_paused(player, false);
    return SINEW_OK;
}

sinew_result sinew_player_play(sinew_player *player, const char *clip, bool loop, bool restart, sinew_error *error)
{
    SINEWI_NEED(player, error);
    SINEWI_NEED(clip, error);
    return start(player, clip, loop, restart, 0, error);
}

sinew_result sinew_player_cross_fade(sinew_player *player, const char *clip, double fade_seconds, bool loop,
                                     sinew_error *error)
{
    SINEWI_NEED(player, error);
    SINEWI_NEED(clip, error);
    return start(player, clip, loop, true, fade_seconds, error);
}

sinew_result sinew_player_stop(sinew_player *player, double fade_seconds)
{
    if (player == NULL || !sinewi_is_seconds(fade_seconds)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinew_track track;
    for (int32_t index = 0; next_track(player, &index, &track);) {
        sinew_track_stop(player->animator, track, fade_seconds);
    }
    return SINEW_OK;
}

void sinew_player_pause(sinew_player *player)
{
    set_paused(player, true);
}

void sinew_player_resume(sinew_player *player)
{
    set_paused(player, false);
}

sinew_result sinew_player_seek(sinew_player *player, double time)
{
    if (player == NULL) {
        return SINEW_ERROR_ARGUMENT;
    }
    return active_state(player).clip ? sinew_track_seek(player->animator, player->active, time) : SINEW_ERROR_STALE;
}

sinew_result sinew_player_set_speed(sinew_player *player, float speed)
{
    if (player == NULL || !sinewi_is_speed(speed)) {
        return SINEW_ERROR_ARGUMENT;
    }
    player->speed = speed;
    sinew_track track;
    for (int32_t index = 0; next_track(player, &index, &track);) {
        sinew_track_set_speed(player->animator, track, speed);
    }
    return SINEW_OK;
}

sinew_result sinew_player_query(const sinew_player *player, sinew_player_status *status)
{
    if (player == NULL) {
        return SINEW_ERROR_ARGUMENT;
    }
    const sinew_track_status active = active_state(player);
    const sinew_player_status now = {.speed = player->speed,
                                     .clip = active.clip,
                                     .track = {active.clip ? player->active.id : 0},
                                     .time = active.time,
                                     .playing = active.clip != NULL && !active.paused && !active.finished,
                                     .finished = active.finished};
    return sinewi_desc_write(status, &now, sizeof now);
}
