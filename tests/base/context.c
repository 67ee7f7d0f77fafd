#include "base/error.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_desc_must_come_from_its_init),          FIGURE_TEST(an_older_shorter_desc_gets_the_defaults),
        FIGURE_TEST(settings_that_cannot_be_met_are_refused), FIGURE_TEST(a_long_message_is_cut_between_characters),
        FIGURE_TEST(the_nearest_names_are_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
