/* characters.h: for the targets that set characters and scenes going. */
#ifndef FUZZ_CHARACTERS_H
#define FUZZ_CHARACTERS_H

#include "support/fuzz.h"

#define DESC(type, name)                                                                                               \
    type name;                                                                                                         \
    type##_init(&(name), sizeof(name))

typedef struct snapshot {
    uint8_t bytes[1 << 15];
    size_t size;
} snapshot;

/* `size` is in bytes. */
bool all_finite(const void *floats, size_t size);

/* Follows every index of a finished list, as a renderer would. Each must be in range. */
void read_draw_list(const sinew_draw_list *list);

/* For make_seeds(): gives `take` the text of each file that the pattern matches, with a NUL after it. */
void read_each(const char *pattern, void (*take)(const void *bytes, size_t size));

#endif
