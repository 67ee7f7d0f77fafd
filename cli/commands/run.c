/* run.c: runs a Luau script. */
#include "script/runner.h"

static exit_status run(const arguments *args)
{
    runner r = {.args = args};
    const exit_status status = run_script(&r);
    close_runner(&r);
    return status;
}

static const option *const options[] = {script_options, NULL};

const command run_command = {
    "run", "SCRIPT [options]", "Run a Luau animation script", "sinew run punch.luau -o punch.gif", options, false, run};
