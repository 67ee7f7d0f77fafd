/* host.h: what a vocabulary sees of a run: the scene, the frame, threads, signals and files.
 *
 * Every hook is called under protection, so it may raise. Scripts may run inside any call that fires a signal
 * or starts a thread, and may destroy anything meanwhile. */
#ifndef SINEWI_HOST_H
#define SINEWI_HOST_H

#include "script/vm/vm.h"
#include "sinew/load.h"
#include "sinew/recorder.h"
#include "sinew/script.h"

/* ---- Vocabularies ---- */

/* One frame, in order. The clock has moved on before the first. */
typedef enum sinewi_phase {
    SINEWI_PHASE_PRE_RENDER, /* Afterwards comes SINEWI_PHASE_SHOW. */
    SINEWI_PHASE_SHOW,       /* Bring the scene up to date, and run no script: it is about to be drawn and recorded. */
    SINEWI_PHASE_PRE_ANIMATION, /* Afterwards the host updates the scene by the frame's seconds. */
    SINEWI_PHASE_ANIMATED,      /* sinewi_host_events() has that update's events. */
    SINEWI_PHASE_PRE_SIMULATION,
    SINEWI_PHASE_SIMULATION,
    SINEWI_PHASE_POST_SIMULATION, /* Afterwards the threads whose wait is over resume. */
    SINEWI_PHASE_HEARTBEAT
} sinewi_phase;

/* It is opened when a script first reads one of its globals, so that a script pays for, and sees, only the
 * world that it uses. List it in vocabularies.c. Any hook but `open` may be NULL. */
typedef struct sinewi_vocabulary {
    /* Ends with NULL. Of two that list `game`, the one that is open gets it; with neither open, the one whose
     * `game_members` the script's text reads as game.NAME; else the first. */
    const char *const *globals;
    const char *const *game_members; /* May be NULL. */
    size_t state_size;               /* Zeroed, and handed to each hook. */
    /* Sets the globals, with lua_setglobal(). */
    void (*open)(lua_State *L, void *state);
    void (*phase)(lua_State *L, void *state, sinewi_phase phase, double seconds);
    /* Whether something plays or moves, so that the run should go on though no thread waits. */
    bool (*is_busy)(void *state);
    /* After the machine has closed, and even if `open` raised. The scene is still there. */
    void (*close)(void *state);
} sinewi_vocabulary;

/* Its state. Opens it if need be; from within its own `open`, it just gives the state. */
void *sinewi_host_vocabulary(lua_State *L, const sinewi_vocabulary *vocabulary);
bool sinewi_host_is_open(lua_State *L, const sinewi_vocabulary *vocabulary);

/* ---- The run ---- */

/* Everything that is allocated from it counts against the run's memory limit. */
sinew_context *sinewi_host_context(lua_State *L);
/* What is drawn. The host updates it once a frame, which advances the animators of its nodes. */
sinew_scene *sinewi_host_scene(lua_State *L);
/* Those of the last such update. */
const sinew_event *sinewi_host_events(lua_State *L, int32_t *out_count);
/* Whether the run is drawn or recorded. If not, the scene need have no meshes until SINEWI_PHASE_SHOW finds this
 * true, as it does for a moment when the script takes a picture. */
bool sinewi_host_is_watched(lua_State *L);
/* Simulated seconds. */
double sinewi_host_time(lua_State *L);
double sinewi_host_frame_seconds(lua_State *L);

/* The character that a recording follows: its node's animator is sampled after each SINEWI_PHASE_SHOW, so what
 * scripts write to its joints must reach that animator's pose. `body` has its rig and shapes, is retained, and
 * may be NULL. Call it again when either changes. */
void sinewi_host_set_subject(lua_State *L, sinew_node node, sinew_asset *body, int32_t rig);
/* The subject passed a marker in this frame. Those of its node's own animator need no telling. */
void sinewi_host_add_marker(lua_State *L, const char *name, const char *value);
/* A clip that the script registered, to be exported. It is retained. */
void sinewi_host_add_clip(lua_State *L, sinew_clip *clip);

/* Both bring the scene up to date first. Starting raises when there is no subject. The recorder is the caller's to
 * release, and is fed until it is stopped. */
void sinewi_host_start_recorder(lua_State *L, const sinew_recorder_desc *desc, sinew_recorder **out_recorder);
void sinewi_host_stop_recorder(lua_State *L, sinew_recorder *recorder);
/* So do these. The body is NULL when there is no subject, and `out_rig` may be NULL. */
sinew_asset *sinewi_host_subject_body(lua_State *L, int32_t *out_rig);
void sinewi_host_take_picture(lua_State *L, sinew_script_picture *picture);

/* With the script's file and line. The same words are said only once. */
void sinewi_host_warn(lua_State *L, const char *format, ...) SINEWI_PRINTF(2, 3);

/* Pushes the table that the run keeps under that address. */
void sinewi_host_push_table(lua_State *L, const void *key);

/* ---- Files ---- */

/* The defaults, with limits that follow the run's own on memory. */
sinew_load_desc sinewi_host_load_desc(lua_State *L);
/* What --rig names: a file or a built-in. NULL when it was not given. */
const char *sinewi_host_rig(lua_State *L);
/* Those of --resources, and last the script's own. They last as long as the run. */
const char *const *sinewi_host_resource_folders(lua_State *L, int32_t *out_count);
/* Tells the run's owner of a file that was read by other means than these. It never raises. */
void sinewi_host_note_file(lua_State *L, const char *path);
/* The file that --asset gives for that id, or NULL. */
const char *sinewi_host_asset_path(lua_State *L, const char *id);
/* Looks beside the script, and then in the working folder. Pushes the file's path and gives it; NULL, with
 * nothing pushed, when there is no such file. Raises when it is somewhere that scripts may not read. */
const char *sinewi_host_find_file(lua_State *L, const char *path);
/* Pushes and gives the path of a file to write, from the working folder. Raises when scripts may not write there. */
const char *sinewi_host_place_file(lua_State *L, const char *path);
/* A built-in, or a file found in that way, in any format. It is loaded once, its warnings are passed on, and
 * it lasts as long as the run. Raises when it cannot be loaded. */
sinew_asset *sinewi_host_load_asset(lua_State *L, const char *path);

/* The real path of the script's folder. */
const char *sinewi_host_folder(lua_State *L);
bool sinewi_host_may_use(lua_State *L, const char *real_path);
/* These three raise for what exists where scripts may not look. */
bool sinewi_host_has_folder(lua_State *L, const char *path);
/* Pushes and gives the path of a module's file, from its path with no ending; NULL, with nothing pushed, when it has
 * none. */
const char *sinewi_host_find_module(lua_State *L, const char *stem);
/* Whether it is the module that its folder stands for. */
bool sinewi_is_init_file(const char *path);
/* Pushes a set of the names in a folder, with the ending taken off those of modules. */
void sinewi_host_push_module_names(lua_State *L, const char *folder);

/* ---- Threads. An error in one is reported, and the caller goes on. ---- */

/* Pops a function or a thread, and the arguments above it, and runs it now until it ends or waits. */
void sinewi_host_spawn(lua_State *L, int argument_count);
/* The same, but once the threads that are running have all stopped. */
void sinewi_host_defer(lua_State *L, int argument_count);
/* The same, once `seconds` have passed. */
void sinewi_host_delay(lua_State *L, int argument_count, double seconds);
/* For `return sinewi_host_wait(L, seconds);`. The script's call gives the seconds that passed. */
int sinewi_host_wait(lua_State *L, double seconds);
/* To wait for something else: push the thread with this, keep it, `return lua_yield(L, 0);`, and spawn it later. */
void sinewi_host_push_waiter(lua_State *L);

/* ---- Signals: Connect, Once and Wait, and Disconnect and Connected, with or without the capital. ---- */

typedef struct sinewi_signal sinewi_signal;

/* It lasts until it is destroyed, or the run ends. `name` is copied. */
sinewi_signal *sinewi_signal_create(lua_State *L, const char *name);
/* Disconnects everything and lets go of it: a script that still holds it finds that it never fires. NULL is fine. */
void sinewi_signal_destroy(lua_State *L, sinewi_signal *signal);
void sinewi_signal_push(lua_State *L, sinewi_signal *signal);
/* Pushes *slot, which is created if it is NULL: most signals are never asked for. */
void sinewi_signal_push_lazy(lua_State *L, sinewi_signal **slot, const char *name);
/* False for NULL. */
bool sinewi_signal_is_heard(const sinewi_signal *signal);
/* Pops the arguments, and runs each handler now, in its own thread, oldest first. With NULL it only pops. */
void sinewi_signal_fire(lua_State *L, sinewi_signal *signal, int argument_count);

#endif
