/* child.h: another program, run with no shell and fed through its standard input. */
#ifndef SINEWI_CHILD_H
#define SINEWI_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct sinewi_child {
    intptr_t process; /* 0 when it is not running. */
    intptr_t input;
    void *complaints; /* A temporary file that takes its standard error. May be NULL. */
} sinewi_child;

/* The first word is found on the PATH. Returns 0, or an errno. */
int sinewi_child_start(sinewi_child *child, const char *const *words);
/* False when it has stopped listening. */
bool sinewi_child_send(const sinewi_child *child, const void *bytes, size_t size);
/* Ends its input, and waits for it. Returns whether it ended well, and gives the start of what it complained of. */
bool sinewi_child_finish(sinewi_child *child, bool at_once, char *complaint, size_t size);

#endif
