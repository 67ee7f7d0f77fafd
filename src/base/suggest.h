/* suggest.h: the names nearest to one that was not found, for an error message. */
#ifndef SINEWI_SUGGEST_H
#define SINEWI_SUGGEST_H

#include <stddef.h>
#include <stdint.h>

/* Writes up to three of the `count` names, quoted and nearest first: "Walk", "Walk_B". */
void sinewi_suggest(char *text, size_t size, const char *wanted, int32_t count,
                    const char *(*name_at)(const void *list, int32_t index), const void *list);

#endif
