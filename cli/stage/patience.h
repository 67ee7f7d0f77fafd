/* patience.h: for work that takes a while: the clock, a line of progress, and being told to stop. */
#ifndef CLI_STAGE_PATIENCE_H
#define CLI_STAGE_PATIENCE_H

#include "platform.h"

/* From now on, Ctrl-C and the like only set a flag, so that temporary files can be removed. */
void catch_interruptions(void);
bool was_interrupted(void);

typedef struct progress {
    double started, last_shown; /* last_shown is 0 while nothing is on the screen. */
} progress;

/* To standard error, if that is a terminal, and only once the work has proved slow. */
void show_progress(progress *p, int32_t done, int32_t total);
void clear_progress(const progress *p);

#endif
