/* sort.h: a sort that, unlike qsort, never allocates and gives one order on every platform. */
#ifndef SINEWI_SORT_H
#define SINEWI_SORT_H

#include <stdbool.h>
#include <stddef.h>

/* Not stable: break ties in `before`. */
void sinewi_sort(void *items, size_t count, size_t item_size, bool (*before)(const void *a, const void *b));

#endif
