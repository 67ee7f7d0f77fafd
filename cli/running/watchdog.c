/* watchdog.c: the last resort, for a single call that never comes back to where the script's limits are checked:
 * a string pattern that backtracks without end. */
#define _XOPEN_SOURCE 700 /* For setitimer(). */

#include "running/runner.h"

static const char message[] = "sinew: one call of the script's ran far past the limit on time; does a string pattern "
                              "backtrack without end? (--timeout raises the limit)\n";

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

static void CALLBACK give_up(void *unused, BOOLEAN fired)
{
    (void)unused, (void)fired;
    DWORD written;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, sizeof message - 1, &written, NULL);
    TerminateProcess(GetCurrentProcess(), EXIT_BAD_INPUT);
}

/* Windows has no timer of CPU time, so this one goes by the clock, and allows for a busy machine. */
void set_watchdog(double seconds)
{
    static HANDLE timer;
    if (timer != NULL) {
        DeleteTimerQueueTimer(NULL, timer, NULL);
        timer = NULL;
    }
    if (seconds > 0 && seconds < 1e6) {
        CreateTimerQueueTimer(&timer, NULL, give_up, NULL, (DWORD)(2000 * (seconds + 1)), 0, WT_EXECUTEONLYONCE);
    }
}
#else
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

static void give_up(int signal_number)
{
    (void)signal_number;
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    _exit(EXIT_BAD_INPUT);
}

void set_watchdog(double seconds)
{
    const struct itimerval timer = {.it_value.tv_sec = (time_t)(seconds > 0 ? seconds + 1 : 0)};
    if (seconds > 0) {
        (void)sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    }
    (void)setitimer(ITIMER_VIRTUAL, &timer, NULL);
}
#endif
