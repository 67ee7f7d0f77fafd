/* fuzz.h: what every target has. A target defines the first two functions, and aborts on a finding.
 *
 * scripts/fuzz starts it from fuzz/seeds/NAME/ and from what make_seeds() gives. A line "Dictionary: PATH..." in its
 * opening comment names the files and folders whose short string literals are the words that the fuzzer tries. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include <sinew/load.h>
#include <sinew/sinew.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

void make_seeds(void);
void try_input(const uint8_t *data, size_t size);

/* Made afresh for each call of those, with one thread. Memory that is left in it is a finding. */
extern sinew_context *context;

typedef struct counted_memory {
    size_t budget, live_bytes;
    int32_t countdown; /* To the allocation that is refused; 0 for none. */
} counted_memory;

/* That context's. By default it has no budget, so that a runaway is a finding. */
extern counted_memory context_memory;
void count_memory(sinew_context_desc *desc, counted_memory *counted);

/* For make_seeds(). */
void add_seed(const void *bytes, size_t size);

_Noreturn void fail_at(const char *file, int line, const char *what);
#define REQUIRE(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, #condition))

/* libFuzzer's side. A target may define the last, to change inputs in ways that suit its format. */
int LLVMFuzzerInitialize(int *argument_count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

#endif
