/* track.c: Animator and AnimationTrack. Each Play starts a new track of the engine's, under Roblox's rules: a
 * stopped track's time is frozen while it fades, and one that reaches its end holds its last pose and fades. */
#include "formats/roblox/vocabulary.h"
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/animation.h"
#include "sinew/packing.h"

#include <string.h>

#define USUAL_FADE_SECONDS 0.1
#define END_FADE_SECONDS 0.3
/* The engine's bound on weights and speeds. */
#define MOST 1e6

/* One that is fading out goes on: Roblox's own Animate script destroys each track as it stops it. */
static void drop_if_playing(lua_State *L, sinewi_live *live)
{
    if (((const sinewi_script_track *)live->state)->is_playing) {
        sinewi_drop_track(L, live);
    }
}

static const sinewi_state_type track_type = {sizeof(sinewi_script_track), .destroyed = drop_if_playing};

sinewi_script_track *sinewi_track_of(lua_State *L, sinewi_live *live)
{
    if (live->state == NULL) {
        sinewi_vm_raise(L, "this AnimationTrack did not come from LoadAnimation");
    }
    return live->state;
}

static sinewi_driver *driver_of(const sinewi_script_track *track)
{
    return track->owner->state;
}

/* All zero for a track that is not listed. */
static sinew_track_status state_of(const sinewi_script_track *track)
{
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    sinew_track_query(driver_of(track)->animator, track->track, &state);
    return state;
}

void sinewi_drop_track(lua_State *L, sinewi_live *live)
{
    (void)L;
    sinewi_script_track *track = live->state;
    sinewi_driver *driver = driver_of(track);
    sinew_track_stop(driver->animator, track->track, 0);
    for (int32_t i = 0; track->track.id != 0 && i < driver->tracks.count; i++) {
        if (driver->tracks.items[i] == live) {
            SINEWI_REMOVE(driver->tracks, i);
        }
    }
    track->track.id = 0;
    track->is_playing = false;
}

static void tell_stopped(lua_State *L, sinewi_live *live)
{
    sinewi_track_of(L, live)->is_playing = false;
    sinewi_tell_changed(L, live, "IsPlaying");
    sinewi_fire(L, live, "Stopped", 0);
}

void sinewi_hear_event(lua_State *L, sinewi_live *animator, const sinew_event *event)
{
    const sinewi_driver *driver = animator->state;
    sinewi_live *live = NULL;
    for (int32_t i = 0; i < driver->tracks.count; i++) {
        live =
            sinewi_track_of(L, driver->tracks.items[i])->track.id == event->track.id ? driver->tracks.items[i] : live;
    }
    if (live != NULL && event->kind == SINEW_EVENT_ENDED) {
        sinewi_drop_track(L, live);
        sinewi_fire(L, live, "Ended", 0);
    }
    /* An earlier handler may have stopped it or started it afresh. */
    if (live == NULL || !sinewi_track_of(L, live)->is_playing) {
        return;
    }
    if (event->kind == SINEW_EVENT_STOPPED) {
        tell_stopped(L, live);
    } else if (event->kind == SINEW_EVENT_LOOPED) {
        sinewi_fire(L, live, "DidLoop", 0);
    } else if (event->kind == SINEW_EVENT_MARKER && strcmp(event->name, SINEW_KEYFRAME_MARKER) == 0) {
        sinewi_fire(L, live, "KeyframeReached", sinewi_push_string(L, event->value));
    } else if (event->kind == SINEW_EVENT_MARKER) {
        sinewi_fire_topic(L, live, SINEWI_OF_MARKER, event->name, sinewi_push_string(L, event->value));
    }
}

/* ---- AnimationTrack ---- */

static double check_fade(lua_State *L, int index)
{
    return fmin(fmax(sinewi_optional_finite(L, index, USUAL_FADE_SECONDS), 0), MOST);
}

static float check_weight(lua_State *L, int index)
{
    return (float)fmin(fmax(sinewi_optional_finite(L, index, 1), 0), MOST);
}

static float check_speed(lua_State *L, int index)
{
    return (float)fmin(fmax(sinewi_optional_finite(L, index, 1), -MOST), MOST);
}

static sinew_loop loop_of(const sinewi_script_track *track)
{
    return track->is_looped ? SINEW_LOOP_REPEAT : SINEW_LOOP_ONCE;
}

static int play(lua_State *L, sinewi_live *self)
{
    sinewi_script_track *track = sinewi_track_of(L, self);
    sinew_play_desc desc;
    sinew_play_desc_init(&desc, sizeof desc);
    desc.fade_seconds = check_fade(L, 2);
    desc.weight = check_weight(L, 3);
    desc.speed = check_speed(L, 4);
    desc.end_fade_seconds = END_FADE_SECONDS;
    desc.loop = loop_of(track);
    desc.priority = track->priority;
    sinewi_live *owner = track->owner;
    if (self->is_destroyed || owner->is_destroyed) {
        sinewi_host_warn(L, "the track \"%s\" cannot play: %s was destroyed", sinewi_name_of(self->instance),
                         owner->is_destroyed ? "its Animator" : "it");
        return 0;
    }
    sinew_animator *animator = sinewi_engine_animator(L, owner);
    const bool was_playing = track->is_playing;
    sinewi_drop_track(L, self);
    sinewi_need_memory(L, SINEWI_MAKE_ROOM(self->game->context, driver_of(track)->tracks));
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_play(animator, track->clip, &desc, &track->track, &error), &error);
    sinewi_list(L, &driver_of(track)->tracks, self);
    track->is_playing = true;
    track->speed = desc.speed;
    if (!was_playing) {
        sinewi_tell_changed(L, self, "IsPlaying");
    }
    sinewi_fire(L, owner, "AnimationPlayed", sinewi_push_live(L, self));
    sinewi_fire(L, sinewi_relative(L, owner, owner->instance->parent), "AnimationPlayed", sinewi_push_live(L, self));
    return 0;
}

static int stop(lua_State *L, sinewi_live *self)
{
    const sinewi_script_track *track = sinewi_track_of(L, self);
    const double fade = check_fade(L, 2);
    if (track->is_playing) {
        sinew_track_set_paused(driver_of(track)->animator, track->track, true);
        sinew_track_stop(driver_of(track)->animator, track->track, fade);
        tell_stopped(L, self);
    }
    return 0;
}

static int adjust_weight(lua_State *L, sinewi_live *self)
{
    const sinewi_script_track *track = sinewi_track_of(L, self);
    const float weight = check_weight(L, 2);
    sinew_track_set_weight(driver_of(track)->animator, track->track, weight, check_fade(L, 3));
    return 0;
}

static int adjust_speed(lua_State *L, sinewi_live *self)
{
    sinewi_script_track *track = sinewi_track_of(L, self);
    track->speed = check_speed(L, 2);
    if (track->is_playing) {
        sinew_track_set_speed(driver_of(track)->animator, track->track, track->speed);
    }
    return 0;
}

static int marker_signal(lua_State *L, sinewi_live *self)
{
    return sinewi_push_signal(L, self, SINEWI_OF_MARKER, sinewi_vm_check_string(L, 2, NULL));
}

static int get_time_of_keyframe(lua_State *L, sinewi_live *self)
{
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    const sinew_marker *marker;
    for (int32_t i = 0; (marker = sinew_clip_marker(sinewi_track_of(L, self)->clip, i)) != NULL; i++) {
        if (strcmp(marker->name, SINEW_KEYFRAME_MARKER) == 0 && strcmp(marker->value, name) == 0) {
            return sinewi_push_number(L, (float)marker->time);
        }
    }
    sinewi_vm_raise(L, "Could not find a keyframe by that name: \"%s\"", name);
}

#define GETTER(function, push)                                                                                         \
    static int function(lua_State *L, sinewi_live *self)                                                               \
    {                                                                                                                  \
        const sinewi_script_track *track = sinewi_track_of(L, self);                                                   \
        return (push);                                                                                                 \
    }

GETTER(get_animation, sinewi_push_live(L, track->animation))
GETTER(get_is_playing, sinewi_push_boolean(L, track->is_playing))
GETTER(get_length, sinewi_push_number(L, (float)sinew_clip_duration(track->clip)))
GETTER(get_looped, sinewi_push_boolean(L, track->is_looped))
GETTER(get_priority, sinewi_push_enum(L, "AnimationPriority", sinewi_priority_to_roblox(track->priority)))
GETTER(get_speed, sinewi_push_number(L, track->speed))
GETTER(get_time, sinewi_push_number(L, (float)state_of(track).time))
GETTER(get_weight, sinewi_push_number(L, state_of(track).weight))
GETTER(get_target_weight, sinewi_push_number(L, state_of(track).target_weight))

static void set_looped(lua_State *L, sinewi_live *self)
{
    sinewi_script_track *track = sinewi_track_of(L, self);
    track->is_looped = sinewi_check_boolean(L, 3);
    if (track->is_playing) {
        sinew_track_set_loop(driver_of(track)->animator, track->track, loop_of(track));
    }
}

static void set_priority(lua_State *L, sinewi_live *self)
{
    sinewi_script_track *track = sinewi_track_of(L, self);
    sinewi_priority_from_roblox(sinewi_check_enum(L, 3, "AnimationPriority"), &track->priority);
    sinew_track_set_priority(driver_of(track)->animator, track->track, track->priority);
}

static void set_time(lua_State *L, sinewi_live *self)
{
    const sinewi_script_track *track = sinewi_track_of(L, self);
    const double time = sinewi_check_finite(L, 3);
    if (track->is_playing) {
        sinew_track_seek(driver_of(track)->animator, track->track, time);
    }
}

const sinewi_binding sinewi_track_members[] = {SINEWI_READ_ONLY("Animation", get_animation),
                                               SINEWI_READ_ONLY("IsPlaying", get_is_playing),
                                               SINEWI_READ_ONLY("Length", get_length),
                                               SINEWI_PROPERTY("Looped", get_looped, set_looped),
                                               SINEWI_PROPERTY("Priority", get_priority, set_priority),
                                               SINEWI_READ_ONLY("Speed", get_speed),
                                               SINEWI_PROPERTY("TimePosition", get_time, set_time),
                                               SINEWI_READ_ONLY("WeightCurrent", get_weight),
                                               SINEWI_READ_ONLY("WeightTarget", get_target_weight),
                                               SINEWI_METHOD("Play", play),
                                               SINEWI_METHOD("Stop", stop),
                                               SINEWI_METHOD("AdjustWeight", adjust_weight),
                                               SINEWI_METHOD("AdjustSpeed", adjust_speed),
                                               SINEWI_METHOD("GetMarkerReachedSignal", marker_signal),
                                               SINEWI_METHOD("GetTimeOfKeyframe", get_time_of_keyframe),
                                               SINEWI_SIGNAL("Stopped"),
                                               SINEWI_SIGNAL("Ended"),
                                               SINEWI_SIGNAL("DidLoop"),
                                               SINEWI_SIGNAL("KeyframeReached"),
                                               {0}};

/* ---- Animator, and the older members of the same names on Humanoid and AnimationController ---- */

static void warn_if_misfit(lua_State *L, sinew_clip *clip, sinew_rig *rig, sinewi_live *animator)
{
    sinew_bind_report report;
    sinew_bind_report_init(&report, sizeof report);
    sinew_error error;
    sinewi_vm_check(L, sinew_clip_bind(clip, rig, &report, &error), &error);
    if (report.unmatched_curve_count > 0 && report.keyed_joint_count + report.keyed_channel_count == 0) {
        const sinew_curve *curve = sinew_clip_curve(clip, 0);
        const sinewi_live *model = sinewi_animated_model(L, animator);
        sinewi_host_warn(
            L, "the animation \"%s\" moves nothing on \"%s\", which has no jointed part or Bone such as \"%s\"",
            sinew_clip_describe(clip)->name, sinewi_name_of((model ? model : animator)->instance),
            curve ? curve->target : "it names");
    }
}

int sinewi_load_animation(lua_State *L, sinewi_live *self)
{
    sinewi_live *animation = sinewi_check_live(L, 2, SINEWI_ANIMATION), *owner = sinewi_find_animator(L, self);
    const char *id = lua_pushstring(L, sinewi_get_text(animation->instance, "AnimationId", NULL));
    if (id[0] == '\0' || owner->is_destroyed) {
        sinewi_vm_raise(L, owner->is_destroyed ? "the Animator was destroyed"
                                               : "LoadAnimation requires the asset id to not be empty");
    }
    sinew_rig *rig = sinew_animator_rig(sinewi_engine_animator(L, owner));
    sinew_clip *clip = sinewi_clip_or_empty(L, self->game, id, rig);
    warn_if_misfit(L, clip, rig, owner);
    sinewi_live *live = sinewi_create(L, self->game, SINEWI_ANIMATION_TRACK, sinewi_name_of(animation->instance));
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    *(sinewi_script_track *)sinewi_live_state(L, live, &track_type) = (sinewi_script_track){
        owner, animation, clip, .priority = desc->priority, .speed = 1, .is_looped = desc->loop == SINEW_LOOP_REPEAT};
    return sinewi_push_live(L, live);
}

int sinewi_get_playing_tracks(lua_State *L, sinewi_live *self)
{
    const sinewi_driver *driver = sinewi_driver_of(L, sinewi_find_animator(L, self));
    lua_newtable(L);
    for (int32_t i = 0; i < driver->tracks.count; i++) {
        sinewi_push_live(L, driver->tracks.items[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int step_animations(lua_State *L, sinewi_live *self)
{
    sinewi_drive(L, self, fmin(fmax(sinewi_check_finite(L, 2), 0), MOST));
    sinewi_apply_transforms(L, self->game, 0);
    return 0;
}

const sinewi_binding sinewi_animator_members[] = {SINEWI_READ_ONLY("EvaluationThrottled", sinewi_say_no),
                                                  SINEWI_METHOD("LoadAnimation", sinewi_load_animation),
                                                  SINEWI_METHOD("GetPlayingAnimationTracks", sinewi_get_playing_tracks),
                                                  SINEWI_METHOD("StepAnimations", step_animations),
                                                  SINEWI_SIGNAL("AnimationPlayed"),
                                                  {0}};

const sinewi_binding sinewi_controller_members[] = {
    SINEWI_METHOD("LoadAnimation", sinewi_load_animation),
    SINEWI_METHOD("GetPlayingAnimationTracks", sinewi_get_playing_tracks),
    SINEWI_SIGNAL("AnimationPlayed"),
    {0}};
