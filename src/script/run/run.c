/* run.c: makes a run, and takes it through its frames. */
#include "script/host/run.h"

#include "script/run/plain_locale.h"

extern const sinewi_vocabulary sinewi_module_vocabulary, sinewi_roblox_datatypes, sinewi_roblox_vocabulary;
extern const sinewi_vocabulary sinewi_characters_vocabulary;

static const sinewi_vocabulary *const vocabularies[] = {
    &sinewi_module_vocabulary, &sinewi_roblox_datatypes, &sinewi_roblox_vocabulary, &sinewi_characters_vocabulary, NULL,
};

void sinew_script_desc_init(sinew_script_desc *desc, size_t size)
{
    static const sinew_script_desc defaults = {
        .frames_per_second = 60, .max_bytes = (size_t)512 << 20, .max_frame_seconds = 10, .max_depth = 20000};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_run(void *object)
{
    sinew_script *run = object;
    sinew_context *context = run->object.context;
    if (run->L != NULL) {
        sinewi_vm_close(run->L);
    }
    for (int32_t i = run->vocabularies.count; i-- > 0;) {
        const sinewi_open_vocabulary *opened = &run->vocabularies.items[i];
        if (opened->vocabulary->close != NULL) {
            opened->vocabulary->close(opened->state);
        }
    }
    sinewi_free_recording(run);
    sinew_event_queue_release(run->queue);
    sinew_scene_release(run->scene);
    SINEWI_FREE_ARRAY(context, run->vocabularies);
    SINEWI_FREE_ARRAY(context, run->timers);
    SINEWI_FREE_ARRAY(context, run->allowed);
    sinewi_arena_free(&run->arena);
}

void sinew_script_release(sinew_script *script)
{
    sinewi_release(script);
}

static bool is_whole_list(const char *const *texts, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        if (texts == NULL || texts[i] == NULL) {
            return false;
        }
    }
    return count >= 0;
}

static sinew_result check_desc(const sinew_script_desc *desc, sinew_error *error)
{
    if (!(desc->frames_per_second >= 1 && desc->frames_per_second <= 10000)) {
        return SINEWI_REFUSE(error, "frames_per_second is %g; it must be from 1 to 10000", desc->frames_per_second);
    }
    if (!(desc->max_frame_seconds > 0) || desc->max_depth < 1 || desc->max_bytes < 1 << 20) {
        return SINEWI_REFUSE(error, "max_frame_seconds and max_depth must be above 0, and max_bytes at least 1 MiB");
    }
    if (!is_whole_list(desc->asset_ids, desc->asset_count) || !is_whole_list(desc->asset_paths, desc->asset_count) ||
        !is_whole_list(desc->allowed_paths, desc->allowed_count) ||
        !is_whole_list(desc->resource_folders, desc->resource_count)) {
        return SINEWI_REFUSE(error, "a list of assets, paths or folders has a NULL in it, or a negative count");
    }
    return SINEW_OK;
}

static bool copy_text(sinewi_arena *arena, const char **text)
{
    return *text == NULL || (*text = sinewi_arena_string(arena, *text)) != NULL;
}

static bool copy_list(sinewi_arena *arena, const char *const **texts, int32_t count)
{
    const char **copy = SINEWI_NEW(arena, const char *, count);
    bool ok = copy != NULL;
    for (int32_t i = 0; ok && i < count; i++) {
        copy[i] = (*texts)[i];
        ok = copy_text(arena, &copy[i]);
    }
    *texts = copy;
    return ok;
}

static int open_host(lua_State *L)
{
    sinew_script *run = sinewi_run_of(L);
    sinewi_open_reports(L);
    sinewi_open_task(L);
    sinewi_open_clocks(L);
    run->offered = vocabularies;
    sinewi_open_vocabularies(L);
    run->first_thread = lua_newthread(L);
    sinewi_vm_ref(L, -1);
    if (sinewi_push_script_file(L, run->path, &run->ended) == SINEW_OK) {
        lua_xmove(L, run->first_thread, 1);
    }
    return 0;
}

static sinew_result fail_for_memory(const sinew_script *run, sinew_error *error)
{
    if (!atomic_load(&run->meter->refused)) {
        return SINEWI_NO_MEMORY(error);
    }
    return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                       "%s: the run needs more than %g MiB of memory (--max-memory raises the limit)", run->path,
                       (double)run->desc.max_bytes / (1 << 20));
}

/* What is raised outside any script's thread ends the run. */
static sinew_result protect(sinew_script *run, lua_CFunction work, sinew_error *error)
{
    lua_State *L = run->L;
    if (run->ended.code == SINEW_OK) {
        sinewi_vm_allow(L, run->desc.max_frame_seconds);
        lua_pushcfunction(L, work);
        const sinewi_host_locale own = sinewi_enter_plain_locale();
        const int status = lua_pcall(L, 0, 0, 0);
        sinewi_leave_plain_locale(&own);
        if (status == LUA_ERRMEM && run->ended.code == SINEW_OK) {
            fail_for_memory(run, &run->ended);
        } else if (status != LUA_OK && run->ended.code == SINEW_OK) {
            sinewi_error_set(&run->ended, SINEW_ERROR_DATA, "%s: %s", run->path,
                             lua_type(L, -1) == LUA_TSTRING ? lua_tostring(L, -1) : "the frame failed");
        }
        lua_settop(L, 0);
    }
    /* A script can catch that error, and then end. */
    if (run->ended.code == SINEW_OK && sinewi_vm_timed_out(L)) {
        sinewi_error_set(&run->ended, SINEW_ERROR_LIMIT,
                         "%s: the script ran for %g s without letting the frame end (--timeout raises the limit)",
                         run->path, run->desc.max_frame_seconds);
    }
    return run->ended.code == SINEW_OK ? SINEW_OK : SINEWI_FAIL(error, run->ended.code, "%s", run->ended.message);
}

static sinew_result set_up(sinew_script *run, sinew_error *error)
{
    sinew_context *context = run->object.context;
    sinew_script_desc *desc = &run->desc;
    sinewi_arena *arena = &run->arena;
    arena->context = context;
    if (!copy_text(arena, &run->path) || !copy_text(arena, &desc->rig) ||
        !copy_list(arena, &desc->asset_ids, desc->asset_count) ||
        !copy_list(arena, &desc->asset_paths, desc->asset_count) ||
        !copy_list(arena, &desc->allowed_paths, desc->allowed_count) ||
        !copy_list(arena, &desc->resource_folders, desc->resource_count)) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(sinewi_allow_files(run, error));
    SINEWI_TRY(sinew_scene_create(context, &run->scene, error));
    SINEWI_TRY(sinew_event_queue_create(context, NULL, &run->queue, error));
    run->L = sinewi_vm_open(context, run, desc->max_depth);
    return run->L ? protect(run, open_host, error) : fail_for_memory(run, error);
}

sinew_result sinew_script_create(sinew_context *context, const char *path, const sinew_script_desc *desc,
                                 sinew_script **out_script, sinew_error *error)
{
    SINEWI_NEED(out_script, error);
    *out_script = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(path, error);
    SINEWI_READ_DESC(sinew_script_desc, settings, desc, error);
    SINEWI_TRY(check_desc(&settings, error));
    sinew_context *metered = NULL;
    sinewi_meter *meter = NULL;
    SINEWI_TRY(sinewi_metered_context(context, settings.max_bytes, &metered, &meter, error));
    sinew_script *run = sinewi_object_create(metered, sizeof *run, destroy_run);
    sinew_context_release(metered);
    if (run == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    run->meter = meter;
    run->desc = settings;
    run->path = path;
    const sinew_result result = set_up(run, error);
    *out_script = sinewi_keep_if_ok(run, result);
    return result;
}

static void run_phase(lua_State *L, sinewi_phase phase)
{
    sinewi_run_phase(L, phase);
    sinewi_resume_deferred(L);
}

static void run_after_drawing(lua_State *L, sinew_script *run)
{
    sinew_error error;
    run_phase(L, SINEWI_PHASE_PRE_ANIMATION);
    sinewi_vm_check(L, sinew_scene_update(run->scene, sinewi_host_frame_seconds(L), run->queue, &error), &error);
    run->events = sinew_event_queue_take(run->queue, &run->event_count);
    for (sinewi_phase phase = SINEWI_PHASE_ANIMATED; phase < SINEWI_PHASE_HEARTBEAT; phase++) {
        run_phase(L, phase);
    }
    sinewi_resume_timers(L);
    run_phase(L, SINEWI_PHASE_HEARTBEAT);
}

/* A frame is drawn just after it starts, so a step finishes one frame and starts the next. */
static int run_step(lua_State *L)
{
    sinew_script *run = sinewi_run_of(L);
    if (run->frame == 0) {
        lua_pushthread(run->first_thread);
        lua_xmove(run->first_thread, L, 1);
        sinewi_host_spawn(L, 0);
        sinewi_resume_deferred(L);
    } else {
        run_after_drawing(L, run);
    }
    run->frame++;
    run_phase(L, SINEWI_PHASE_PRE_RENDER);
    run_phase(L, SINEWI_PHASE_SHOW);
    sinewi_record_frame(L);
    return 0;
}

sinew_result sinew_script_step(sinew_script *script, sinew_error *error)
{
    SINEWI_NEED(script, error);
    return protect(script, run_step, error);
}

double sinew_script_time(const sinew_script *script)
{
    return script != NULL && script->frame > 0 ? (double)(script->frame - 1) / script->desc.frames_per_second : 0;
}

bool sinew_script_is_idle(const sinew_script *script)
{
    if (script == NULL || script->ended.code != SINEW_OK) {
        return true;
    }
    bool is_busy = script->frame == 0 || script->listener_count > 0 || sinewi_has_timers(script);
    for (int32_t i = 0; i < script->vocabularies.count && !is_busy; i++) {
        const sinewi_open_vocabulary *opened = &script->vocabularies.items[i];
        is_busy =
            !opened->has_failed && opened->vocabulary->is_busy != NULL && opened->vocabulary->is_busy(opened->state);
    }
    return !is_busy;
}

int32_t sinew_script_waiting_line(const sinew_script *script)
{
    return script != NULL && sinewi_vm_is_suspended(script->first_thread)
               ? sinewi_vm_outermost_line(script->first_thread)
               : 0;
}

int32_t sinew_script_failure_count(const sinew_script *script)
{
    return script ? script->failure_count : 0;
}

sinew_scene *sinew_script_scene(const sinew_script *script)
{
    return script ? script->scene : NULL;
}
