/* watch.h: noticing that a command's file, or one that it refers to, has been saved. */
#ifndef CLI_STAGE_WATCH_H
#define CLI_STAGE_WATCH_H

#include "command.h"

/* Zero watches nothing. */
typedef struct watch {
    struct watched_file *files;
    double last_check;
} watch;

/* Finds the files and notes how they stand. Call it before each load, so that no save falls between. */
void restart_watch(watch *w, const arguments *args);
/* One more, for a script, whose files are known only as it runs. */
void watch_file(watch *w, const char *path);
/* A change counts once it has held still for a moment, so that a file is not read in mid-save. */
bool was_saved(watch *w, double now);
/* By that name or another. */
bool is_watched(const watch *w, const char *path);
void stop_watch(watch *w);

#endif
