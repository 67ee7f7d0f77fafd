/* library.h: shared libraries that are opened when first needed, so that a program which draws
 * nothing runs where they are missing. They stay loaded. */
#ifndef SINEWI_LIBRARY_H
#define SINEWI_LIBRARY_H

#include <stdbool.h>

/* The first that opens, of a list that ends with NULL; or NULL. */
void *sinewi_library_open(const char *const *names);
/* `out_function` points to a pointer to a function. */
bool sinewi_library_find(void *library, const char *name, void *out_function);

#endif
