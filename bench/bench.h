/* bench.h: what the benchmarks share: a clock, a median, and giving up. */
#ifndef BENCH_H
#define BENCH_H

#include <sinew/sinew.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static sinew_error error;

static inline void must(sinew_result result)
{
    if (result != SINEW_OK) {
        fprintf(stderr, "%s: %s\n", sinew_result_name(result), error.message);
        exit(1);
    }
}

static inline double seconds_now(void)
{
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 100000) + (double)now.tv_nsec * 1e-9;
}

static inline int compare_samples(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* It sorts them. */
static inline double median(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_samples);
    return samples[count / 2];
}

/* With one thread. */
static inline sinew_context *lone_context(void)
{
    sinew_context_desc desc;
    sinew_context_desc_init(&desc, sizeof desc);
    desc.thread_count = 1;
    sinew_context *context;
    must(sinew_context_create(&desc, &context, &error));
    return context;
}

#endif
