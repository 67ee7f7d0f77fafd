/* support.h: what the C tests share: a counted context, comparisons, and seeded random numbers. */
#ifndef TEST_SUPPORT_H
#define TEST_SUPPORT_H

#include "base/error.h"

#if !defined(__wasm__)
#include <setjmp.h>
#endif
#include <stdarg.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <sinew/load.h>
#include <sinew/sinew.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* The exit status of a program whose tests were all skipped. */
enum { SKIPPED = 77 };

/* Made afresh for each TEST(), with one thread. A test that leaves memory allocated fails. */
extern sinew_context *context;
extern sinew_error error;

typedef struct allocation_counts {
    atomic_size_t live_bytes, peak_bytes, calls;
    atomic_size_t failing_call; /* The call of this number is refused. 0 refuses none. */
} allocation_counts;

extern allocation_counts allocations;

int open_context(void **state);
int close_context(void **state);
#define TEST(function) cmocka_unit_test_setup_teardown(function, open_context, close_context)

/* Another context on the same counted allocator. */
sinew_context *make_context(sinew_simd simd, int32_t threads);

/* Runs `attempt` with each of its allocations refused in turn. It must give SINEW_ERROR_MEMORY
 * then, or succeed, and must release what it made. */
void fail_each_allocation(sinew_result (*attempt)(void *data), void *data);

_Noreturn void fail_at(const char *file, int line, const char *format, ...) SINEWI_PRINTF(3, 4);

/* Unlike cmocka's own, static analysis knows that this does not return on failure. */
#define REQUIRE(condition) ((condition) ? (void)0 : fail_at(__FILE__, __LINE__, "not true: %s", #condition))

void check_result(sinew_result got, sinew_result want, const char *words, const char *file, int line);
#define OK(call) check_result(call, SINEW_OK, NULL, __FILE__, __LINE__)
/* The message in `error` must hold `words`, unless they are NULL. */
#define FAILS(call, code, words) check_result(call, code, words, __FILE__, __LINE__)

/* NaN is near nothing. */
void check_near(double got, double want, double tolerance, const char *what, const char *file, int line);
void check_all_near(const float *got, const float *want, size_t count, double tolerance, const char *file, int line);
#define NEAR(got, want, tolerance) check_near(got, want, tolerance, #got, __FILE__, __LINE__)
#define ALL_NEAR(got, want, count, tolerance) check_all_near(got, want, count, tolerance, __FILE__, __LINE__)
#define VEC3_NEAR(got, want_x, want_y, want_z, tolerance)                                                              \
    ALL_NEAR(((float[]){(got).x, (got).y, (got).z}), ((float[]){want_x, want_y, want_z}), 3, tolerance)

/* In radians. */
double angle_between(sinew_quat a, sinew_quat b);

/* The same on every platform. Draw one number a statement: C leaves the order of arguments open. */
void seed_random(uint64_t seed);
int32_t random_below(int32_t limit);
float random_between(float low, float high);
sinew_vec3 random_vector(float low, float high);
sinew_quat random_rotation(void);

/* The path of a file under ../shared, valid until the next call. When that folder is absent, it
 * says so and gives NULL, and main() should return SKIPPED. */
const char *shared_path(const char *relative);

#endif
