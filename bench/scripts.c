/* scripts.c: how long a simulated minute of each script takes, unrendered, from reading its file to the last frame.
 * Usage: scripts SCRIPT... */
#include "bench.h"

#include <sinew/script.h>

enum { RUNS = 7, FRAMES = 3600 };

static double run_a_minute(sinew_context *context, const char *path)
{
    const double start = seconds_now();
    sinew_script *script;
    must(sinew_script_create(context, path, NULL, &script, &error));
    for (int frame = 0; frame <= FRAMES; frame++) {
        must(sinew_script_step(script, &error));
    }
    if (sinew_script_failure_count(script) > 0) {
        fprintf(stderr, "%s fails; `sinew run` says why\n", path);
        exit(1);
    }
    sinew_script_release(script);
    return seconds_now() - start;
}

int main(int argc, char **argv)
{
    sinew_context *context = lone_context();
    for (int i = 1; i < argc; i++) {
        double samples[RUNS];
        for (int run = 0; run < RUNS; run++) {
            samples[run] = run_a_minute(context, argv[i]);
        }
        printf("%8.1f ms  %s\n", 1000 * median(samples, RUNS), argv[i]);
    }
    sinew_context_release(context);
    return argc > 1 ? 0 : 2;
}
