/* script.h: running a Luau animation script, frame by frame, on a simulated clock. docs/scripts.md says what a
 * script can use. This is libsinew-script.
 *
 * The limits and the rules on files guard against mistakes. They are no defence against a hostile author. */
#ifndef SINEW_SCRIPT_H
#define SINEW_SCRIPT_H

#include "save.h"
#include "scene.h"

typedef struct sinew_script sinew_script;

typedef enum sinew_script_report_kind {
    SINEW_SCRIPT_PRINTED = 0, /* One call of print(), with no line break at its end. */
    SINEW_SCRIPT_WARNED = 1,
    SINEW_SCRIPT_FAILED = 2,  /* An error ended one thread; the others go on. Each message is reported once. */
    SINEW_SCRIPT_READING = 3, /* The text is the path of a file that is about to be read. */
    SINEW_SCRIPT_REPORT_FORCE_32 = 0x7fffffff
} sinew_script_report_kind;

typedef struct sinew_script_report {
    uint32_t size;
    sinew_script_report_kind kind;
    const char *text; /* With a NUL after it. A script can put any bytes in it. */
    size_t text_size;
    const char *traceback; /* Of a failure: a line for each call, innermost first. Otherwise "". */
} sinew_script_report;

/* A picture that the script asks for. */
typedef struct sinew_script_picture {
    uint32_t size;
    int32_t width, height;
    const char *path;   /* Somewhere that the script may write. */
    const char *camera; /* As the command's --camera, or NULL. */
    sinew_scene *scene;
} sinew_script_picture;

typedef struct sinew_script_desc {
    uint32_t size;
    bool drawn;               /* Whether you will draw the scene. If not, it need have no meshes. Default false. */
    bool recorded;            /* Whether you will ask for the recording. Default false. */
    const char *rig;          /* The player's body: a file or a built-in. Default NULL: the usual one. */
    double frames_per_second; /* From 1 to 10,000. Default 60. */

    /* Animation ids, as the script spells them, and the file of each. */
    const char *const *asset_ids, *const *asset_paths;
    int32_t asset_count;
    /* Files and folders that it may use, beside its own folder, the working folder, the rig and the assets. */
    int32_t allowed_count;
    const char *const *allowed_paths;
    /* Where block bodies' sheets are looked for, before the script's folder: see resources.h. */
    const char *const *resource_folders;
    int32_t resource_count;

    size_t max_bytes;         /* For the script's values and all that it makes. Default 512 MiB. */
    double max_frame_seconds; /* Of the process's CPU time, in one step. Default 10. */
    int32_t max_depth;        /* Of calls in one thread. It is checked every few thousand calls. Default 20,000. */

    /* Default NULL: nothing is reported, and a script that asks for a picture gets an error. */
    void (*report)(void *user, const sinew_script_report *report);
    sinew_result (*take_picture)(void *user, const sinew_script_picture *picture, sinew_error *error);
    void *user;
} sinew_script_desc;

SINEW_API void sinew_script_desc_init(sinew_script_desc *desc, size_t size);

/* Reads and compiles the file, and runs nothing. A syntax error gives SINEW_ERROR_DATA, and a message that starts
 * "path:line: ". The script has a context of its own, which allocates from `context`: use sinew_scene_context() of
 * its scene for whatever you use together with what it makes. */
SINEW_API sinew_result sinew_script_create(sinew_context *context, const char *path, const sinew_script_desc *desc,
                                           sinew_script **out_script, sinew_error *error);
SINEW_API void sinew_script_release(sinew_script *script);

/* The first step runs the script until it ends or waits, and each later one runs a frame. Afterwards the scene is
 * ready to be drawn. An error in a thread is reported and counted, and does not fail the step. A limit gives
 * SINEW_ERROR_LIMIT; after any failure the run is over, and further steps fail in the same way. */
SINEW_API sinew_result sinew_script_step(sinew_script *script, sinew_error *error);

/* Simulated seconds, of the frame that the scene shows. */
SINEW_API double sinew_script_time(const sinew_script *script);
/* Whether nothing is waiting, connected or playing, so that further steps would change nothing. */
SINEW_API bool sinew_script_is_idle(const sinew_script *script);
/* The line at which the script's own first thread is waiting; 0 when it is not. */
SINEW_API int32_t sinew_script_waiting_line(const sinew_script *script);
/* How many threads an error has ended. */
SINEW_API int32_t sinew_script_failure_count(const sinew_script *script);
/* Draw it; the script updates it. */
SINEW_API sinew_scene *sinew_script_scene(const sinew_script *script);

typedef enum sinew_script_product {
    /* One clip: how the character's joints have moved, with the markers that it passed. */
    SINEW_SCRIPT_RECORDING = 0,
    /* The clips that the script registered, as it authored them. */
    SINEW_SCRIPT_REGISTERED = 1,
    SINEW_SCRIPT_PRODUCT_FORCE_32 = 0x7fffffff
} sinew_script_product;

/* A new asset of those clips, or SINEW_ERROR_NOT_FOUND when there are none. save.h writes it. */
SINEW_API sinew_result sinew_script_make_asset(sinew_script *script, sinew_script_product product,
                                               sinew_asset **out_asset, sinew_error *error);
/* Saves the registered clips. To a Roblox file, unless `desc` changes their form, it writes the very instances that
 * a Roblox script built; otherwise it is sinew_asset_save() of SINEW_SCRIPT_REGISTERED. */
SINEW_API sinew_result sinew_script_export(sinew_script *script, const char *path, const sinew_save_desc *desc,
                                           sinew_error *error);
/* The asset with the character's rig and shapes, to save those clips with; NULL when there is no character.
 * `out_rig` may be NULL. */
SINEW_API sinew_asset *sinew_script_body(const sinew_script *script, int32_t *out_rig);

#endif
