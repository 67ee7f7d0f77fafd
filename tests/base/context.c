#include "base/context.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/suggest.h"
#include "support/figures.h"

#include <string.h>

static void a_desc_must_come_from_its_init(void **state)
{
    (void)state;
    sinew_context *made = context;
    FAILS(sinew_context_create(&(sinew_context_desc){0}, &made, &error), SINEW_ERROR_ARGUMENT,
          "sinew_context_desc_init");
    REQUIRE(made == NULL);
}

static void an_older_shorter_desc_gets_the_defaults(void **state)
{
    (void)state;
    sinew_play_desc desc;
    memset(&desc, 0x55, sizeof desc);
    sinew_play_desc_init(&desc, offsetof(sinew_play_desc, speed));
    REQUIRE(desc.group == 0x55555555);
    desc.weight = 0.5F;
    sinew_animator *animator = animator_of(simple_rig());
    const sinew_track_status playing = track_state(animator, play_with(animator, empty_clip(1), desc));
    REQUIRE(playing.weight == 0.5F && playing.speed == 1 && playing.group == 0);
}

static void settings_that_cannot_be_met_are_refused(void **state)
{
    (void)state;
    sinew_context_desc desc;
    sinew_context_desc_init(&desc, sizeof desc);
    sinew_context *made;
    desc.simd = sinew_simd_available(SINEW_SIMD_NEON) ? SINEW_SIMD_AVX2 : SINEW_SIMD_NEON;
    FAILS(sinew_context_create(&desc, &made, &error), SINEW_ERROR_UNSUPPORTED, sinew_simd_name(desc.simd));
    desc.simd = SINEW_SIMD_BEST;
    desc.thread_count = -1;
    FAILS(sinew_context_create(&desc, &made, &error), SINEW_ERROR_ARGUMENT, "thread_count");
    REQUIRE(sinew_context_simd(context) != SINEW_SIMD_BEST && sinew_context_thread_count(context) == 1);
}

static void a_long_message_is_cut_between_characters(void **state)
{
    (void)state;
    for (size_t size = 1; size < 12; size++) {
        char text[12];
        sinewi_format(text, size, "%s", "骨骨骨骨骨");
        REQUIRE(strlen(text) % 3 == 0 && strlen(text) < size && strlen(text) + 4 >= size - (size > 1 ? 1 : 0));
    }
}

static const char *name_in(const void *names, int32_t index)
{
    return ((const char *const *)names)[index];
}

static void the_nearest_names_are_suggested(void **state)
{
    (void)state;
    static const char *const names[] = {"Idle", "Armature|Walking_A", "Wave", "Walk", "Jump", "Talk"};
    char text[128];
    sinewi_suggest(text, sizeof text, "walk", COUNT(names), name_in, names);
    assert_string_equal(text, "\"Walk\", \"Armature|Walking_A\", \"Talk\"");
}

static void a_desc_from_a_newer_header_is_refused_and_a_stub_is_left_alone(void **state)
{
    (void)state;
    struct {
        sinew_context_desc known;
        uint64_t later;
    } newer = {.later = 1};
    sinew_context_desc_init(&newer.known, sizeof newer);
    REQUIRE(newer.known.size == sizeof newer && newer.later == 0);
    sinew_context *made;
    FAILS(sinew_context_create(&newer.known, &made, &error), SINEW_ERROR_ARGUMENT, "newer sinew");
    newer.known.size = 9;
    FAILS(sinew_context_create(&newer.known, &made, &error), SINEW_ERROR_ARGUMENT, "sinew_context_desc_init");
    sinew_context_desc_init(&newer.known, sizeof(uint32_t));
    sinew_context_desc_init(NULL, sizeof newer.known);
    assert_int_equal(newer.known.size, 9);
}

static sinew_result make_a_pool(void *desc)
{
    sinew_context *made = context;
    const sinew_result result = sinew_context_create(desc, &made, &error);
    assert_int_equal(sinew_context_thread_count(made), result == SINEW_OK ? SINEWI_MAX_THREADS : 1);
    sinew_context_release(made);
    return result;
}

static void a_context_needs_a_whole_allocator_and_survives_its_refusals(void **state)
{
    (void)state;
    sinew_context_desc desc = context->desc;
    desc.thread_count = 1000;
    fail_each_allocation(make_a_pool, &desc);
    desc.simd = (sinew_simd)99;
    FAILS(make_a_pool(&desc), SINEW_ERROR_UNSUPPORTED, "no such kernels");
    desc.deallocate = NULL;
    FAILS(make_a_pool(&desc), SINEW_ERROR_ARGUMENT, "both allocate and deallocate");
    FAILS(sinew_context_create(NULL, NULL, &error), SINEW_ERROR_ARGUMENT, "out_context is NULL");
    assert_int_equal(sinew_context_simd(NULL), SINEW_SIMD_PLAIN);
}

static void sizes_that_would_overflow_never_reach_the_allocator(void **state)
{
    (void)state;
    const size_t calls = allocations.calls;
    sinewi_arena arena = {context, NULL};
    SINEWI_ARRAY(char) array = {0};
    assert_null(sinewi_allocate(context, SIZE_MAX / 4 + 2, 4));
    assert_null(sinewi_arena_allocate(&arena, SIZE_MAX / 4 + 2, 4));
    assert_false(SINEWI_RESERVE(context, array, (int64_t)INT32_MAX + 1));
    REQUIRE(allocations.calls == calls && array.capacity == 0);
}

static void each_result_has_a_name_of_its_own(void **state)
{
    (void)state;
    for (int a = SINEW_OK; a <= SINEW_ERROR_LIMIT + 1; a++) {
        for (int b = SINEW_OK; b < a; b++) {
            assert_string_not_equal(sinew_result_name((sinew_result)a), sinew_result_name((sinew_result)b));
        }
    }
    assert_string_equal(sinew_result_name(SINEW_ERROR_MEMORY), "out of memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_desc_must_come_from_its_init),
        FIGURE_TEST(an_older_shorter_desc_gets_the_defaults),
        FIGURE_TEST(settings_that_cannot_be_met_are_refused),
        FIGURE_TEST(a_long_message_is_cut_between_characters),
        FIGURE_TEST(the_nearest_names_are_suggested),
        FIGURE_TEST(a_desc_from_a_newer_header_is_refused_and_a_stub_is_left_alone),
        FIGURE_TEST(a_context_needs_a_whole_allocator_and_survives_its_refusals),
        FIGURE_TEST(sizes_that_would_overflow_never_reach_the_allocator),
        FIGURE_TEST(each_result_has_a_name_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
