/* recording.c: the clips that a run yields: its character's motion, and those that it registered. */
#include "formats/files.h"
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
    if (!run->desc.recorded) {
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

static void start_recorder(lua_State *L, sinewi_recording *r, sinew_animator *animator)
{
    if (r->recorder != NULL) {
        sinewi_host_warn(L, "the character was replaced, so the recording starts again with the new one");
    }
    sinew_recorder_release(r->recorder);
    r->animator = NULL;
    sinew_recorder_desc desc;
    sinew_recorder_desc_init(&desc, sizeof desc);
    desc.rate = sinewi_run_of(L)->desc.frames_per_second;
    sinew_error error;
    sinewi_vm_check(L, sinew_recorder_create(animator, &desc, &r->recorder, &error), &error);
    r->animator = animator;
}

void sinewi_record_frame(lua_State *L)
{
    sinew_script *run = sinewi_run_of(L);
    sinewi_recording *r = &run->recording;
    sinew_animator *animator = run->desc.recorded ? sinew_node_animator(run->scene, r->node, 0) : NULL;
    if (animator != NULL && animator != r->animator) {
        start_recorder(L, r, animator);
    } else if (animator != NULL) {
        for (const sinew_event *event = run->events; event != NULL && event < run->events + run->event_count; event++) {
            if (event->kind == SINEW_EVENT_MARKER && event->animator == animator) {
                add_marker(L, event->name, event->value, event->offset);
            }
        }
        for (int32_t i = 0; i < r->markers.count; i++) {
            r->markers.items[i].animator = animator;
        }
        sinew_error error;
        sinewi_vm_check(L,
                        sinew_recorder_capture(r->recorder, sinewi_host_frame_seconds(L), r->markers.items,
                                               r->markers.count, &error),
                        &error);
    }
    r->markers.count = 0;
}

void sinewi_free_recording(sinew_script *run)
{
    sinewi_recording *r = &run->recording;
    for (int32_t i = 0; i < r->registered.count; i++) {
        sinew_clip_release(r->registered.items[i]);
    }
    SINEWI_FREE_ARRAY(run->object.context, r->registered);
    SINEWI_FREE_ARRAY(run->object.context, r->markers);
    sinew_recorder_release(r->recorder);
    sinew_asset_release(r->body);
}

/* It is named after the script. */
static sinew_result add_recording(const sinew_script *run, sinew_asset *asset, sinew_error *error)
{
    if (!run->desc.recorded) {
        return SINEWI_REFUSE(error, "the run was not recorded; set `recorded` in its desc");
    }
    if (run->recording.recorder == NULL) {
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND,
                           "%s: the script uses no character, so there is no motion to record", run->path);
    }
    char name[256];
    const char *file = run->path + sinewi_folder_length(run->path), *dot = strrchr(file, '.');
    sinewi_format(name, sizeof name, "%.*s", (int)(dot != NULL && dot > file ? (size_t)(dot - file) : strlen(file)),
                  file);
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.loop = SINEW_LOOP_ONCE;
    sinew_clip *clip = NULL;
    SINEWI_TRY(sinew_recorder_make_clip(run->recording.recorder, &desc, &clip, error));
    const sinew_result result = sinew_asset_add_clip(asset, clip, error);
    sinew_clip_release(clip);
    return result;
}

static sinew_result add_registered(const sinew_script *run, sinew_asset *asset, sinew_error *error)
{
    if (run->recording.registered.count == 0) {
        return SINEWI_FAIL(
            error, SINEW_ERROR_NOT_FOUND,
            "%s: the script registered no clip; RegisterKeyframeSequence and RegisterAnimationClip do that", run->path);
    }
    for (int32_t i = 0; i < run->recording.registered.count; i++) {
        SINEWI_TRY(sinew_asset_add_clip(asset, run->recording.registered.items[i], error));
    }
    return SINEW_OK;
}

sinew_result sinew_script_make_asset(sinew_script *script, sinew_script_product product, sinew_asset **out_asset,
                                     sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(script, error);
    if (product != SINEW_SCRIPT_RECORDING && product != SINEW_SCRIPT_REGISTERED) {
        return SINEWI_REFUSE(error, "%d is not a sinew_script_product", (int)product);
    }
    sinew_asset *asset = NULL;
    SINEWI_TRY(sinew_asset_create(script->object.context, "script", &asset, error));
    const sinew_result result =
        (product == SINEW_SCRIPT_RECORDING ? add_recording : add_registered)(script, asset, error);
    *out_asset = sinewi_keep_if_ok(asset, result);
    return result;
}

sinew_asset *sinew_script_body(const sinew_script *script, int32_t *out_rig)
{
    if (out_rig != NULL) {
        *out_rig = script != NULL && script->recording.body != NULL ? script->recording.rig : SINEW_NONE;
    }
    return script ? script->recording.body : NULL;
}
