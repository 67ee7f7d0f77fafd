/* recording.c: the clips that a run yields: its character's motion, and those that it registered. */
#include "script/host/run.h"
#include "sinew/components.h"

#include <string.h>

void sinewi_host_set_subject(lua_State *L, sinew_node node, sinew_asset *body, int32_t rig)
{
    sinewi_recording *r = &sinewi_run_of(L)->recording;
    sinew_asset *former = r->body;
    r->node = node;
    r->body = sinew_asset_retain(body);
    r->rig = rig;
    sinew_asset_release(former);
}

void sinewi_host_add_clip(lua_State *L, sinew_clip *clip)
{
    sinewi_recording *r = &sinewi_run_of(L)->recording;
    for (int32_t i = 0; i < r->registered.count; i++) {
        if (r->registered.items[i] == clip) {
            return;
        }
    }
    if (!SINEWI_PUSH(sinewi_host_context(L), r->registered, sinew_clip_retain(clip))) {
        sinewi_vm_check(L, SINEW_ERROR_MEMORY, NULL);
    }
}

static void add_marker(lua_State *L, const char *name, const char *value, double offset)
{
    sinew_script *run = sinewi_run_of(L);
    if (!run->desc.recorded && run->recording.asked.count == 0) {
        return;
    }
    const sinew_event marker = {.kind = SINEW_EVENT_MARKER,
                                .name = sinewi_arena_string(&run->arena, name),
                                .value = sinewi_arena_string(&run->arena, value),
                                .offset = offset};
    if (marker.name == NULL || marker.value == NULL ||
        !SINEWI_PUSH(run->object.context, run->recording.markers, marker)) {
        sinewi_vm_check(L, SINEW_ERROR_MEMORY, NULL);
    }
}

void sinewi_host_add_marker(lua_State *L, const char *name, const char *value)
{
    add_marker(L, name, value, sinewi_host_frame_seconds(L));
}

static sinew_animator *subject_animator(const sinew_script *run)
{
    return sinew_node_animator(run->scene, run->recording.node, 0);
}

static sinewi_feed start_feed(lua_State *L, const sinew_recorder_desc *desc, int64_t frame)
{
    sinewi_feed feed = {.animator = subject_animator(sinewi_run_of(L)), .frame = frame};
    sinew_error error;
    sinewi_vm_check(L, sinew_recorder_create(feed.animator, desc, &feed.recorder, &error), &error);
    return feed;
}

static void feed_until(lua_State *L, sinewi_feed *feed, int64_t frame)
{
    const sinewi_recording *r = &sinewi_run_of(L)->recording;
    if (feed->recorder == NULL || frame <= feed->frame) {
        return;
    }
    for (int32_t i = 0; i < r->markers.count; i++) {
        r->markers.items[i].animator = feed->animator;
    }
    const double seconds = (double)(frame - feed->frame) * sinewi_host_frame_seconds(L);
    sinew_error error;
    sinewi_vm_check(L, sinew_recorder_capture(feed->recorder, seconds, r->markers.items, r->markers.count, &error),
                    &error);
    feed->frame = frame;
}

void sinewi_record_frame(lua_State *L)
{
    sinew_script *run = sinewi_run_of(L);
    sinewi_recording *r = &run->recording;
    const sinew_animator *animator = subject_animator(run);
    for (int32_t i = 0; i < run->event_count; i++) {
        const sinew_event *event = &run->events[i];
        if (event->kind == SINEW_EVENT_MARKER && event->animator == animator) {
            add_marker(L, event->name, event->value, event->offset);
        }
    }
    if (run->desc.recorded && animator != NULL && animator != r->whole.animator) {
        if (r->whole.recorder != NULL) {
            sinewi_host_warn(L, "the character was replaced, so the recording starts again with the new one");
        }
        sinew_recorder_desc desc;
        sinew_recorder_desc_init(&desc, sizeof desc);
        desc.samples_per_second = run->desc.frames_per_second;
        const sinewi_feed fresh = start_feed(L, &desc, run->frame - 1);
        sinew_recorder_release(r->whole.recorder);
        r->whole = fresh;
    }
    feed_until(L, &r->whole, run->frame - 1);
    for (int32_t i = 0; i < r->asked.count; i++) {
        feed_until(L, &r->asked.items[i], run->frame - 1);
    }
    r->markers.count = 0;
}

void sinewi_host_start_recorder(lua_State *L, const sinew_recorder_desc *desc, sinew_recorder **out_recorder)
{
    sinew_script *run = sinewi_run_of(L);
    sinewi_peek(L);
    if (subject_animator(run) == NULL) {
        sinewi_vm_raise(L, "there is no character to record yet");
    }
    sinewi_vm_check(L, SINEWI_MAKE_ROOM(run->object.context, run->recording.asked) ? SINEW_OK : SINEW_ERROR_MEMORY,
                    NULL);
    const sinewi_feed feed = start_feed(L, desc, run->frame);
    run->recording.asked.items[run->recording.asked.count++] = feed;
    *out_recorder = sinewi_retain(feed.recorder);
}

void sinewi_host_stop_recorder(lua_State *L, sinew_recorder *recorder)
{
    sinew_script *run = sinewi_run_of(L);
    sinewi_peek(L);
    for (int32_t i = 0; i < run->recording.asked.count; i++) {
        if (run->recording.asked.items[i].recorder == recorder) {
            feed_until(L, &run->recording.asked.items[i], run->frame);
            SINEWI_REMOVE(run->recording.asked, i);
            sinew_recorder_release(recorder);
            return;
        }
    }
}

sinew_asset *sinewi_host_subject_body(lua_State *L, int32_t *out_rig)
{
    sinewi_peek(L);
    return sinew_script_body(sinewi_run_of(L), out_rig);
}

void sinewi_free_recording(sinew_script *run)
{
    sinewi_recording *r = &run->recording;
    for (int32_t i = 0; i < r->registered.count; i++) {
        sinew_clip_release(r->registered.items[i]);
    }
    SINEWI_FREE_ARRAY(run->object.context, r->registered);
    SINEWI_FREE_ARRAY(run->object.context, r->markers);
    for (int32_t i = 0; i < r->asked.count; i++) {
        sinew_recorder_release(r->asked.items[i].recorder);
    }
    SINEWI_FREE_ARRAY(run->object.context, r->asked);
    sinew_recorder_release(r->whole.recorder);
    sinew_asset_release(r->body);
}
