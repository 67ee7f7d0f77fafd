#include "stage/patience.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>

static const double quiet_seconds = 0.5, seconds_between_lines = 0.1;

static volatile sig_atomic_t interrupted;

static void note_interruption(int number)
{
    /* Some systems forget a handler once it has run. */
    (void)signal(number, note_interruption);
    interrupted = 1;
}

static void catch_signal(int number)
{
    /* One that the caller has chosen to ignore, as nohup does, stays ignored. */
    if (signal(number, note_interruption) == SIG_IGN) {
        (void)signal(number, SIG_IGN);
    }
}

void catch_interruptions(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
#if defined(SIGHUP)
    catch_signal(SIGHUP);
#endif
}

bool was_interrupted(void)
{
    return interrupted != 0;
}

void show_progress(progress *p, int32_t done, int32_t total)
{
    const double now = clock_seconds(), spent = now - p->started;
    if (spent >= quiet_seconds && now - p->last_shown >= seconds_between_lines && done < total &&
        errors_go_to_a_terminal()) {
        (void)fprintf(stderr, "\rframe %d of %d, %.0f s to go   ", done, total, ceil(spent / done * (total - done)));
        (void)fflush(stderr);
        p->last_shown = now;
    }
}

void clear_progress(const progress *p)
{
    if (p->last_shown != 0) {
        (void)fprintf(stderr, "\r%50s\r", "");
        (void)fflush(stderr);
    }
}
