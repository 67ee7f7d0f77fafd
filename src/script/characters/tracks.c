/* tracks.c: Animator and AnimationTrack. A script's track outlives the engine's, and starts a new one each time it is
 * played. */
#include "script/characters/thing.h"

#include <string.h>

enum { STOPPED, ENDED, DID_LOOP, KEYFRAME_REACHED };

static const double usual_fade = 0.1;

typedef struct track {
    sinew_clip *clip;
    sinew_track id;
    const char *mask;
    double start; /* Where the next play begins. */
    float weight, speed;
    sinew_priority priority;
    bool looped, additive;
} track;

static const sinewi_thing_class track_class;

static sinew_animator *animator_of(const sinewi_thing *thing)
{
    return sinew_block_animator(thing->body->block);
}

static track *track_of(sinewi_thing *thing)
{
    return SINEWI_DATA(track, thing);
}

/* All zero, but for `stopping`, when it has ended. */
static sinew_track_status state_of(sinewi_thing *thing)
{
    sinew_track_status state;
    sinew_track_status_init(&state, sizeof state);
    state.stopping = sinew_track_query(animator_of(thing), track_of(thing)->id, &state) != SINEW_OK || state.stopping;
    return state;
}

static double check_fade(lua_State *L, int index)
{
    const double seconds = sinewi_optional_finite(L, index, usual_fade);
    return SINEWI_MIN(SINEWI_MAX(seconds, 0), 1e6);
}

static float check_rate(lua_State *L, int index, float otherwise, double least)
{
    const double rate = sinewi_optional_finite(L, index, otherwise);
    return (float)SINEWI_MIN(SINEWI_MAX(rate, least), 1e6);
}

static sinew_loop loop_of(const track *t)
{
    return t->looped                                               ? SINEW_LOOP_REPEAT
           : sinew_clip_describe(t->clip)->loop == SINEW_LOOP_HOLD ? SINEW_LOOP_HOLD
                                                                   : SINEW_LOOP_ONCE;
}

/* Of joints' names, between commas or spaces. */
static void apply_mask(lua_State *L, sinewi_thing *thing, const char *names)
{
    sinew_rig *rig = sinew_animator_rig(animator_of(thing));
    sinew_mask *mask = NULL;
    sinew_error error;
    names += strspn(names, ", ");
    if (*names != '\0') {
        sinewi_vm_check(L, sinew_mask_create(rig, 0, &mask, &error), &error);
    }
    for (; *names != '\0'; names += strspn(names, ", ")) {
        char name[120];
        sinewi_format(name, sizeof name, "%.*s", (int)SINEWI_MIN(strcspn(names, ", "), 100), names);
        names += strcspn(names, ", ");
        if (sinew_mask_set_joint(mask, sinew_rig_find_joint(rig, name), 1) != SINEW_OK) {
            sinew_mask_release(mask);
            sinewi_vm_raise(L, "the mask names \"%s\", and the body has no such joint", name);
        }
    }
    sinew_track_set_mask(animator_of(thing), track_of(thing)->id, mask);
    sinew_mask_release(mask);
}

static void store_track(lua_State *L, sinewi_thing *thing, const void *edited)
{
    const track *t = edited;
    apply_mask(L, thing, t->mask);
    if (t->weight != track_of(thing)->weight) {
        sinew_track_set_weight(animator_of(thing), t->id, t->weight, 0);
    }
    sinew_track_set_speed(animator_of(thing), t->id, t->speed);
    sinew_track_set_loop(animator_of(thing), t->id, loop_of(t));
    *track_of(thing) = *t;
}

static int play(lua_State *L)
{
    sinewi_thing *thing = sinewi_check_thing(L, 1, &track_class);
    track *t = track_of(thing);
    sinew_play_desc desc;
    sinew_play_desc_init(&desc, sizeof desc);
    desc.fade_seconds = check_fade(L, 2);
    desc.weight = check_rate(L, 3, t->weight, 0);
    desc.speed = check_rate(L, 4, t->speed, -1e6);
    desc.loop = loop_of(t);
    desc.priority = t->priority;
    desc.additive = t->additive;
    desc.time = t->start;
    const sinew_track former = t->id;
    sinew_track started;
    sinew_error error;
    sinewi_vm_check(L, sinew_animator_play(animator_of(thing), t->clip, &desc, &started, &error), &error);
    sinew_track_stop(animator_of(thing), former, desc.fade_seconds);
    t->id = started;
    t->weight = desc.weight;
    t->speed = desc.speed;
    t->start = 0;
    apply_mask(L, thing, t->mask);
    return 0;
}

static int stop(lua_State *L)
{
    sinewi_thing *thing = sinewi_check_thing(L, 1, &track_class);
    sinew_track_stop(animator_of(thing), track_of(thing)->id, check_fade(L, 2));
    return 0;
}

static int adjust_weight(lua_State *L)
{
    sinewi_thing *thing = sinewi_check_thing(L, 1, &track_class);
    const double fade = check_fade(L, 3);
    track_of(thing)->weight = check_rate(L, 2, 1, 0);
    sinew_track_set_weight(animator_of(thing), track_of(thing)->id, track_of(thing)->weight, fade);
    return 0;
}

static int adjust_speed(lua_State *L)
{
    sinewi_thing *thing = sinewi_check_thing(L, 1, &track_class);
    track_of(thing)->speed = check_rate(L, 2, 1, -1e6);
    sinew_track_set_speed(animator_of(thing), track_of(thing)->id, track_of(thing)->speed);
    return 0;
}

/* A marker's signal belongs to a child of that name, and so goes when the track does. */
static const sinewi_thing_class marker_signal_class = {
    .name = "MarkerSignal", .base = &sinewi_any_thing, .signals = (const char *const[]){"reached", NULL}};

static sinewi_thing *find_marker(const sinewi_thing *thing, const char *name)
{
    sinewi_thing *child = thing->first_child;
    while (child != NULL && (child->class != &marker_signal_class || strcmp(child->name, name) != 0)) {
        child = child->next;
    }
    return child;
}

static int get_marker_signal(lua_State *L)
{
    sinewi_thing *thing = sinewi_check_thing(L, 1, &track_class);
    const char *name = sinewi_vm_check_string(L, 2, NULL);
    sinewi_thing *marker = find_marker(thing, name);
    marker = marker ? marker : sinewi_make_piece(L, &marker_signal_class, thing, name, NULL);
    sinewi_signal_push_lazy(L, &marker->signals[0], name);
    return 1;
}

void sinewi_fire_track_event(lua_State *L, sinewi_thing *animator, const sinew_event *event)
{
    sinewi_thing *thing = animator->first_child;
    while (thing != NULL && (thing->class != &track_class || track_of(thing)->id.id != event->track.id)) {
        thing = thing->next;
    }
    if (thing == NULL || event->kind == SINEW_EVENT_HELD) {
        return;
    }
    sinewi_push_thing(L, thing); /* A handler may destroy it. */
    if (event->kind == SINEW_EVENT_MARKER) {
        const sinewi_thing *marker = find_marker(thing, event->name);
        sinewi_signal_fire(L, marker ? marker->signals[0] : NULL, sinewi_push_string(L, event->value));
        sinewi_signal_fire(L, thing->signals[KEYFRAME_REACHED], sinewi_push_string(L, event->name));
    } else {
        const int which = event->kind == SINEW_EVENT_LOOPED  ? DID_LOOP
                          : event->kind == SINEW_EVENT_ENDED ? ENDED
                                                             : STOPPED;
        sinewi_signal_fire(L, thing->signals[which], 0);
    }
    lua_pop(L, 1);
}

static int get_time(lua_State *L, sinewi_thing *thing)
{
    const sinew_track_status state = state_of(thing);
    return sinewi_push_number(L, state.stopping ? track_of(thing)->start : state.time);
}

static void set_time(lua_State *L, sinewi_thing *thing)
{
    const double time = check_rate(L, 3, 0, 0);
    if (state_of(thing).stopping) {
        track_of(thing)->start = time;
    } else {
        sinew_track_seek(animator_of(thing), track_of(thing)->id, time);
    }
}

static int get_length(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_number(L, sinew_clip_duration(track_of(thing)->clip));
}

static int get_playing(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_boolean(L, !state_of(thing).stopping);
}

static int get_current_weight(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_tidy(L, state_of(thing).weight);
}

static int get_priority(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_number(L, (int)track_of(thing)->priority - SINEW_PRIORITY_CORE);
}

static void set_priority(lua_State *L, sinewi_thing *thing)
{
    track_of(thing)->priority = sinewi_check_priority(L, 3);
    sinew_track_set_priority(animator_of(thing), track_of(thing)->id, track_of(thing)->priority);
}

static void destroy_track(lua_State *L, sinewi_thing *thing)
{
    (void)L;
    sinew_track_stop(animator_of(thing), track_of(thing)->id, 0);
}

static void refuse_to_move(lua_State *L, sinewi_thing *thing)
{
    sinewi_vm_raise(L, "the track \"%s\" stays with its animator", thing->name);
}

static int get_animator(lua_State *L, sinewi_thing *thing)
{
    return sinewi_push_thing(L, thing->parent);
}

static int load_animation(lua_State *L)
{
    sinewi_thing *animator = sinewi_check_thing(L, 1, &sinewi_animator_class);
    lua_settop(L, 2);
    sinew_clip *clip = sinewi_push_clip_of(L, 2, animator->body);
    const sinew_clip_desc *desc = sinew_clip_describe(clip);
    const sinewi_thing *source = sinewi_vm_test(L, 2, &sinewi_thing_type);
    sinewi_thing *thing = sinewi_make_thing(L, &track_class, animator, source ? source->name : desc->name);
    thing->body = animator->body;
    track *t = track_of(thing);
    *t = (track){clip,
                 .mask = "",
                 .weight = 1,
                 .speed = 1,
                 .priority = desc->priority,
                 .looped = desc->loop == SINEW_LOOP_REPEAT};
    lua_pushvalue(L, -2);
    sinewi_hold(L, thing, "clip");
    const char *mask;
    sinewi_read_sequence_options(L, 2, &mask, &t->additive);
    t->mask = sinewi_hold_text(L, thing, "mask", mask);
    return 1;
}

static int get_playing_tracks(lua_State *L)
{
    const sinewi_thing *animator = sinewi_check_thing(L, 1, &sinewi_animator_class);
    lua_newtable(L);
    int32_t count = 0;
    for (sinewi_thing *thing = animator->first_child; thing != NULL; thing = thing->next) {
        if (thing->class == &track_class && !state_of(thing).stopping) {
            sinewi_push_thing(L, thing);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

/* clang-format off */
static const sinewi_field track_fields[] = {
    SINEWI_FIELD(track, "weight", weight, NUMBER, FLOAT, 0, 1e6, NULL),
    SINEWI_FIELD(track, "speed", speed, NUMBER, FLOAT, -1e6, 1e6, NULL),
    SINEWI_FLAG_FIELD(track, "looped", looped), SINEWI_TEXT_FIELD(track, "mask", mask)};

static const sinewi_thing_class track_class = {
    .name = "AnimationTrack", .base = &sinewi_any_thing, .data_size = sizeof(track),
    .methods = (const luaL_Reg[]){
        {"play", play}, {"stop", stop}, {"adjustWeight", adjust_weight}, {"adjustSpeed", adjust_speed},
        {"getMarkerReachedSignal", get_marker_signal}, {0}},
    .accessors = (const sinewi_accessor[]){
        {"timePosition", get_time, set_time}, {"priority", get_priority, set_priority}, {"length", get_length, NULL},
        {"isPlaying", get_playing, NULL}, {"weightCurrent", get_current_weight, NULL},
        {"parent", get_animator, refuse_to_move}, {0}},
    .records = (const sinewi_record[]){{SINEWI_FIELDS(track_fields), .size = sizeof(track), .store = store_track}, {0}},
    .signals = (const char *const[]){"stopped", "ended", "didLoop", "keyframeReached", NULL},
    .destroy = destroy_track};

const sinewi_thing_class sinewi_animator_class = {
    .name = "Animator", .base = &sinewi_any_thing,
    .methods = (const luaL_Reg[]){
        {"loadAnimation", load_animation}, {"getPlayingAnimationTracks", get_playing_tracks}, {0}}};
/* clang-format on */
