/* run.h: the inside of a run, which the files of host/ and run/ share. */
#ifndef SINEWI_RUN_H
#define SINEWI_RUN_H

#include "base/memory.h"
#include "base/object.h"
#include "script/host/host.h"

/* What a context has allocated, and may. It is freed with the context. */
typedef struct sinewi_meter {
    sinew_context *parent;
    atomic_size_t used, limit;
    atomic_bool refused; /* For the limit's sake, at any time. */
} sinewi_meter;

typedef struct sinewi_timer {
    int64_t frame;
    double due, started; /* `started` is negative for a delay, which is not told how long it took. */
    uint64_t order;
    lua_State *thread;
    sinewi_ref job;
} sinewi_timer;

typedef struct sinewi_open_vocabulary {
    const sinewi_vocabulary *vocabulary;
    void *state;
    bool has_failed; /* Its `open` raised. */
} sinewi_open_vocabulary;

typedef struct sinewi_feed {
    sinew_recorder *recorder;
    sinew_animator *animator; /* The recorder keeps it alive. */
    int64_t frame;            /* The last that it has. */
} sinewi_feed;

typedef struct sinewi_recording {
    sinew_node node;
    sinew_asset *body;
    int32_t rig;
    sinewi_feed whole;                 /* Of the run, if it is recorded. */
    SINEWI_ARRAY(sinewi_feed) asked;   /* By the script. */
    SINEWI_ARRAY(sinew_event) markers; /* Of this frame. Their text is in the run's arena. */
    SINEWI_ARRAY(sinew_clip *) registered;
} sinewi_recording;

struct sinew_script {
    sinewi_object object; /* Its context is the metered one. */
    sinewi_meter *meter;
    sinewi_arena arena;
    sinew_script_desc desc;             /* With its text copied. */
    const char *path, *folder;          /* The folder's path is real. */
    SINEWI_ARRAY(const char *) allowed; /* Real paths. */

    lua_State *L, *first_thread;
    sinew_scene *scene;
    sinew_event_queue *queue;
    const sinew_event *events;
    int32_t event_count;
    const sinewi_vocabulary *const *offered; /* Ends with NULL. */
    SINEWI_ARRAY(sinewi_open_vocabulary) vocabularies;
    const sinewi_vocabulary *game_owner; /* As the text of the scripts suggests; may be NULL. */
    bool is_peeking;                     /* The scene is wanted in the middle of a frame. */

    int64_t frame; /* Of the scripts' clock, which is one ahead of the scene once that has been shown. */
    SINEWI_ARRAY(sinewi_timer) timers; /* A binary heap. */
    uint64_t timer_order;
    lua_Integer first_deferred, deferred_end;
    int32_t listener_count, failure_count;
    sinew_error ended; /* SINEW_OK while the run can go on. */

    sinewi_recording recording;
};

static inline sinew_script *sinewi_run_of(lua_State *L)
{
    return sinewi_vm_owner(L);
}

/* Brings the scene up to date now, though nobody may be watching. */
void sinewi_peek(lua_State *L);

/* ---- meter.c ---- */

sinew_result sinewi_metered_context(sinew_context *parent, size_t limit, sinew_context **out_context,
                                    sinewi_meter **out_meter, sinew_error *error);

/* ---- reports.c ---- */

void sinewi_open_reports(lua_State *L);
void sinewi_report(sinew_script *run, sinew_script_report_kind kind, const char *text);
/* The error is on top of the thread. One that a limit caused ends the run. */
void sinewi_report_failure(lua_State *L, lua_State *thread, int status);

/* ---- scheduler.c ---- */

void sinewi_open_task(lua_State *L);
void sinewi_resume_timers(lua_State *L);
void sinewi_resume_deferred(lua_State *L);
bool sinewi_has_timers(const sinew_script *run);
/* Has the running thread resumed in the next frame. The caller then yields. */
void sinewi_resume_next_frame(lua_State *L);

/* ---- clocks.c ---- */

void sinewi_open_clocks(lua_State *L);

/* ---- files.c ---- */

sinew_result sinewi_allow_files(sinew_script *run, sinew_error *error);
/* Whether there is such a file. Raises when there is, and scripts may not use it. */
bool sinewi_has_file(lua_State *L, const char *path);
/* Pushes the path with its links and dots resolved, or as it is when there is no such file. */
const char *sinewi_push_real_path(lua_State *L, const char *path);
/* Pushes a script's text, as UTF-8. */
sinew_result sinewi_push_source(lua_State *L, const char *path, sinew_error *error);
/* The length of the .luau or .lua that the name ends in, or 0. */
size_t sinewi_module_ending(const char *name);

/* ---- run/modules.c ---- */

/* Pushes the file's function, with a `require` and a `script` of its own. */
sinew_result sinewi_push_script_file(lua_State *L, const char *path, sinew_error *error);

/* ---- vocabularies.c ---- */

void sinewi_open_vocabularies(lua_State *L);
void sinewi_guess_game_owner(lua_State *L, const char *source);
/* As sinewi_suggest(), among the globals that there are or could be. */
void sinewi_suggest_global(lua_State *L, const char *wanted, char *text, size_t size);
void sinewi_run_phase(lua_State *L, sinewi_phase phase);

/* ---- recording.c ---- */

void sinewi_record_frame(lua_State *L);
void sinewi_free_recording(sinew_script *run);

#endif
