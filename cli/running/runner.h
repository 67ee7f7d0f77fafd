/* runner.h: a script, run as the command line asks. */
#ifndef CLI_RUNNING_RUNNER_H
#define CLI_RUNNING_RUNNER_H

#include "command.h"

#include <sinew/script.h>

extern const option script_options[];

/* Set `args`, and any of the fields down to `user`. */
typedef struct runner {
    const arguments *args;
    bool drawn;
    double least_seconds; /* For the default of --seconds. */
    /* After each step. It prints what is wrong. */
    exit_status (*on_frame)(struct runner *r);
    void (*on_file)(struct runner *r, const char *path);
    void *user;

    sinew_context *context;
    sinew_script *script;
    double watchdog_seconds;
} runner;

/* By its name, since any text might be meant for one. */
bool is_script_path(const char *path);

/* Runs it to its end, printing what it prints and what goes wrong, and then writes the clips that -o and --export ask
 * for. Close the runner whatever it returns. */
exit_status run_script(runner *r);
void close_runner(runner *r);

/* Compiles it, and runs nothing. A syntax error gives SINEW_ERROR_DATA. */
sinew_result check_script(const char *path, sinew_error *error);

/* products.c. One of sinew_save_format(), by the path's extension; NULL for any other, and for NULL. */
const char *clip_format_of(const char *path);
exit_status save_products(const runner *r);

/* transcript.c, for --json. Adding gives false, and does nothing, when none has been started. */
void start_transcript(const char *script);
bool add_to_transcript(const char *kind, const char *text);
void end_transcript(exit_status status);

/* filming.c, which a build with no renderer lacks. */
sinew_result take_script_picture(const arguments *args, const sinew_script_picture *wanted, sinew_error *error);

/* watchdog.c. Ends the program once it has used that much more CPU time; 0 calls it off. */
void set_watchdog(double seconds);

#endif
