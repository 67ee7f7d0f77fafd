/* runner.h: a script, run as the command line asks. */
#ifndef CLI_SCRIPT_RUNNER_H
#define CLI_SCRIPT_RUNNER_H

#include "command.h"

#include <sinew/script.h>

extern const option script_options[];

/* Set `args`, and any of the fields down to `user`. */
typedef struct runner {
    const arguments *args;
    bool drawn, recorded;
    double seconds; /* In place of the default for --seconds, unless it is 0. */
    /* After each step. It prints what is wrong. */
    exit_status (*on_frame)(struct runner *r);
    void (*on_file)(struct runner *r, const char *path);
    void *user;

    sinew_context *context;
    sinew_script *script;
    double frames_per_second;
} runner;

/* By its name, since any text might be meant for one. */
bool is_script_path(const char *path);

/* Runs it to its end, printing what it prints and what goes wrong. Close the runner whatever it returns. */
exit_status run_script(runner *r);
void close_runner(runner *r);

/* Compiles it, and runs nothing. A syntax error gives SINEW_ERROR_DATA. */
sinew_result check_script(const char *path, sinew_error *error);

#endif
