/* frame.c: what a vocabulary may ask about the frame that is running. */
#include "script/host/run.h"

sinew_context *sinewi_host_context(lua_State *L)
{
    return sinewi_run_of(L)->object.context;
}

sinew_scene *sinewi_host_scene(lua_State *L)
{
    return sinewi_run_of(L)->scene;
}

const sinew_event *sinewi_host_events(lua_State *L, int32_t *out_count)
{
    *out_count = sinewi_run_of(L)->event_count;
    return sinewi_run_of(L)->events;
}

bool sinewi_host_is_watched(lua_State *L)
{
    const sinew_script *run = sinewi_run_of(L);
    return run->desc.drawn || run->desc.recorded || run->is_peeking || run->recording.asked.count > 0;
}

void sinewi_peek(lua_State *L)
{
    sinewi_run_of(L)->is_peeking = true;
    sinewi_run_phase(L, SINEWI_PHASE_SHOW);
    sinewi_run_of(L)->is_peeking = false;
}

void sinewi_host_take_picture(lua_State *L, sinew_script_picture *picture)
{
    const sinew_script *run = sinewi_run_of(L);
    if (run->desc.take_picture == NULL) {
        sinewi_vm_raise(L, "this program has no renderer, so it cannot take pictures");
    }
    sinewi_peek(L);
    picture->scene = run->scene;
    sinew_error error = {SINEW_ERROR_IO, "the picture could not be taken"};
    const sinew_result result = run->desc.take_picture(run->desc.user, picture, &error);
    /* Drawing is slow, and is not the script's doing. */
    sinewi_vm_allow(L, run->desc.max_frame_seconds);
    sinewi_vm_check(L, result, &error);
}

double sinewi_host_time(lua_State *L)
{
    const sinew_script *run = sinewi_run_of(L);
    return (double)run->frame / run->desc.frames_per_second;
}

double sinewi_host_frame_seconds(lua_State *L)
{
    return 1 / sinewi_run_of(L)->desc.frames_per_second;
}
