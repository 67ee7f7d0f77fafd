#include "support/fuzz.h"

#include <stdio.h>
#include <stdlib.h>

sinew_context *context;
counted_memory context_memory = {.budget = SIZE_MAX};

static const char *seed_folder;

void fail_at(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: ERROR: not true: %s\n", file, line, what);
    abort();
}

static void *allocate(void *user, size_t size, size_t alignment)
{
    counted_memory *counted = user;
    void *memory;
    if ((counted->countdown > 0 && --counted->countdown == 0) || size > counted->budget - counted->live_bytes ||
        posix_memalign(&memory, alignment < sizeof memory ? sizeof memory : alignment, size) != 0) {
        return NULL;
    }
    counted->live_bytes += size;
    return memory;
}

static void deallocate(void *user, void *memory, size_t size)
{
    ((counted_memory *)user)->live_bytes -= size;
    free(memory);
}

void count_memory(sinew_context_desc *desc, counted_memory *counted)
{
    desc->allocate = allocate;
    desc->deallocate = deallocate;
    desc->allocator_user = counted;
}

static void open_context(void)
{
    sinew_context_desc desc;
    sinew_context_desc_init(&desc, sizeof desc);
    desc.thread_count = 1;
    count_memory(&desc, &context_memory);
    REQUIRE(sinew_context_create(&desc, &context, NULL) == SINEW_OK);
}

static void close_context(void)
{
    sinew_context_release(context);
    context = NULL;
    REQUIRE(context_memory.live_bytes == 0);
}

void add_seed(const void *bytes, size_t size)
{
    static int count;
    char path[4096];
    snprintf(path, sizeof path, "%s/made-%d", seed_folder, count++);
    FILE *file = fopen(path, "wb");
    REQUIRE(file != NULL && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    (void)argument_count;
    (void)arguments;
    seed_folder = getenv("SINEW_FUZZ_SEEDS");
    if (seed_folder != NULL) {
        open_context();
        make_seeds();
        close_context();
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    open_context();
    try_input(data, size);
    close_context();
    return 0;
}

/* Most comparisons of 64 bits are the sanitizers' own checks, and studying them takes a third of the time. */
void __wrap___sanitizer_cov_trace_cmp8(void);
void __wrap___sanitizer_cov_trace_const_cmp8(void);

void __wrap___sanitizer_cov_trace_cmp8(void)
{
}

void __wrap___sanitizer_cov_trace_const_cmp8(void)
{
}
