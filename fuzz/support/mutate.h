/* mutate.h: changes that leave a file well formed more often than libFuzzer's own do, and so get deeper into it.
 * Each takes the arguments of LLVMFuzzerCustomMutator(), and returns the new size. */
#ifndef FUZZ_MUTATE_H
#define FUZZ_MUTATE_H

#include "support/fuzz.h"

/* Swaps numbers and words, and drops or repeats lines and bracketed groups. The text ends at a NUL, if there is one. */
size_t mutate_text(uint8_t *data, size_t size, size_t room, unsigned seed);
/* Mostly in place, so that lengths and offsets stay true. */
size_t mutate_binary(uint8_t *data, size_t size, size_t room, unsigned seed);

#endif
