#include "support/support.h"

#include "base/platform.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sinew_context *context;
sinew_error error;
allocation_counts allocations;

static uint64_t random_state;

static void *counted_allocate(void *user, size_t size, size_t alignment)
{
    void *memory =
        ++allocations.calls == allocations.failing_call ? NULL : sinewi_system_allocate(user, size, alignment);
    if (memory == NULL) {
        return NULL;
    }
    const size_t live = atomic_fetch_add(&allocations.live_bytes, size) + size;
    if (live > allocations.peak_bytes) {
        allocations.peak_bytes = live;
    }
    return memory;
}

static void counted_deallocate(void *user, void *memory, size_t size)
{
    allocations.live_bytes -= size;
    sinewi_system_deallocate(user, memory, size);
}

sinew_context *make_context(sinew_simd simd, int32_t threads)
{
    sinew_context_desc desc;
    sinew_context_desc_init(&desc, sizeof desc);
    desc.allocate = counted_allocate;
    desc.deallocate = counted_deallocate;
    desc.simd = simd;
    desc.thread_count = threads;
    sinew_context *made;
    OK(sinew_context_create(&desc, &made, &error));
    return made;
}

int open_context(void **state)
{
    (void)state;
    allocations = (allocation_counts){0};
    error = (sinew_error){0};
    seed_random(1);
    context = make_context(SINEW_SIMD_BEST, 1);
    return 0;
}

int close_context(void **state)
{
    (void)state;
    sinew_context_release(context);
    if (allocations.live_bytes != 0) {
        print_error("%zu bytes were not freed\n", (size_t)allocations.live_bytes);
    }
    return allocations.live_bytes != 0;
}

void fail_each_allocation(sinew_result (*attempt)(void *data), void *data)
{
    /* Once first, so that what a context keeps for later is not taken for a leak. */
    OK(attempt(data));
    const size_t before = allocations.live_bytes;
    for (size_t nth = 1;; nth++) {
        allocations.failing_call = allocations.calls + nth;
        const sinew_result result = attempt(data);
        const bool refused = allocations.calls >= allocations.failing_call;
        allocations.failing_call = 0;
        assert_int_equal(allocations.live_bytes, before);
        FAILS(result, refused && result != SINEW_OK ? SINEW_ERROR_MEMORY : SINEW_OK, NULL);
        if (!refused) {
            REQUIRE(nth > 1);
            return;
        }
    }
}

void fail_at(const char *file, int line, const char *format, ...)
{
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_error("%s\n", text);
    _fail(file, line);
    abort();
}

void check_result(sinew_result got, sinew_result want, const char *words, const char *file, int line)
{
    if (got != want || (words != NULL && strstr(error.message, words) == NULL)) {
        fail_at(file, line, "got \"%s\" (last message: %s), want \"%s\" (%s)", sinew_result_name(got), error.message,
                sinew_result_name(want), words ? words : "any message");
    }
}

void check_near(double got, double want, double tolerance, const char *what, const char *file, int line)
{
    if (!(fabs(got - want) <= tolerance)) {
        fail_at(file, line, "%s is %.9g, want %.9g within %g", what, got, want, tolerance);
    }
}

void check_all_near(const float *got, const float *want, size_t count, double tolerance, const char *file, int line)
{
    for (size_t i = 0; i < count; i++) {
        if (!(fabs((double)got[i] - want[i]) <= tolerance)) {
            fail_at(file, line, "number %zu is %.9g, want %.9g within %g", i, got[i], want[i], tolerance);
        }
    }
}

double angle_between(sinew_quat a, sinew_quat b)
{
    const sinew_quat turn = sinew_quat_multiply(sinew_quat_inverse(a), b);
    return 2 * atan2f(sqrtf(turn.x * turn.x + turn.y * turn.y + turn.z * turn.z), fabsf(turn.w));
}

void seed_random(uint64_t seed)
{
    random_state = seed * UINT64_C(0x9e3779b97f4a7c15);
}

int32_t random_below(int32_t limit)
{
    random_state = random_state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (int32_t)((random_state >> 32) * (uint64_t)limit >> 32);
}

float random_between(float low, float high)
{
    return low + (high - low) * ((float)random_below(1 << 24) / (1 << 24));
}

sinew_vec3 random_vector(float low, float high)
{
    const float x = random_between(low, high);
    const float y = random_between(low, high);
    return (sinew_vec3){x, y, random_between(low, high)};
}

sinew_quat random_rotation(void)
{
    const sinew_vec3 axis = random_vector(-1, 1);
    return sinew_quat_from_axis_angle(axis, random_between(-6, 6));
}
