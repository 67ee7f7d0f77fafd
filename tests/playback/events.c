#include "support/figures.h"

#include <string.h>

static sinew_output listener;
static sinew_animator *animator;

/* One second long, with markers a at its start, b in its middle and c at its end. */
static sinew_clip *begin(void)
{
    listener = no_output();
    OK(sinew_event_queue_create(context, NULL, &listener.events, &error));
    kept(listener.events);
    animator = animator_of(simple_rig());
    sinew_clip *clip = slide_clip("arm", 0, 1, 1);
    add_named_marker(clip, 0, "a");
    add_named_marker(clip, 0.5, "b");
    add_named_marker(clip, 1, "c");
    return clip;
}

static sinew_track start(sinew_clip *clip, sinew_loop loop, float speed)
{
    sinew_play_desc desc = play_defaults();
    desc.loop = loop;
    desc.speed = speed;
    desc.end_fade_seconds = 0.25;
    return play_with(animator, clip, desc);
}

/* A letter for each event: a marker's name, or Looped, Stopped, Ended, Held. */
static const char *step(double seconds)
{
    static char letters[512];
    OK(sinew_animator_update(animator, seconds, &listener, &error));
    int32_t count;
    const sinew_event *events = sinew_event_queue_take(listener.events, &count);
    REQUIRE(count < (int32_t)sizeof letters);
    for (int32_t i = 0; i < count; i++) {
        REQUIRE(events[i].animator == animator && events[i].offset >= 0 && events[i].offset <= seconds);
        letters[i] = (char)(events[i].kind == SINEW_EVENT_MARKER ? events[i].name[0] : "?LSEH"[events[i].kind]);
    }
    letters[count] = '\0';
    return letters;
}

#define FIRES(seconds, letters) assert_string_equal(step(seconds), letters)

static void markers_fire_once_at_time_zero_and_on_the_last_frame(void **state)
{
    (void)state;
    start(begin(), SINEW_LOOP_REPEAT, 1);
    FIRES(0, "a");
    FIRES(0, "");
    FIRES(0.5, "b");
    FIRES(0.25, "");
    FIRES(0.25, "cLa");
    FIRES(0.25, "");
}

static void one_step_of_three_and_a_half_loops_fires_everything(void **state)
{
    (void)state;
    start(begin(), SINEW_LOOP_REPEAT, 1);
    FIRES(3.5, "abcLabcLabcLab");
}

static void backwards_is_the_mirror_image(void **state)
{
    (void)state;
    start(begin(), SINEW_LOOP_REPEAT, -1);
    FIRES(3.5, "cbaLcbaLcbaLcb");
    FIRES(0.5, "aLc");
    FIRES(0.25, "");
}

static void once_stops_and_ends_and_hold_holds(void **state)
{
    (void)state;
    sinew_clip *clip = begin();
    start(clip, SINEW_LOOP_ONCE, 1);
    FIRES(1, "abcS");
    FIRES(0.125, "");
    FIRES(0.125, "E");
    start(clip, SINEW_LOOP_ONCE, -1);
    FIRES(9, "cbaSE");
    const sinew_track held = start(clip, SINEW_LOOP_HOLD, 1);
    FIRES(9, "abcH");
    FIRES(9, "");
    OK(sinew_track_stop(animator, held, 0));
    OK(sinew_track_stop(animator, held, 0));
    FIRES(0, "SE");
}

static void a_fading_track_fires_only_until_it_ends(void **state)
{
    (void)state;
    const sinew_track track = start(begin(), SINEW_LOOP_REPEAT, 1);
    FIRES(0.25, "a");
    OK(sinew_track_stop(animator, track, 1));
    FIRES(50, "SbcLaE");
}

static void a_seek_and_a_pause_fire_nothing(void **state)
{
    (void)state;
    const sinew_track track = start(begin(), SINEW_LOOP_REPEAT, 1);
    OK(sinew_track_seek(animator, track, 0.5));
    FIRES(0.125, "");
    OK(sinew_track_seek(animator, track, 7.25));
    OK(sinew_track_set_paused(animator, track, true));
    FIRES(3, "");
    OK(sinew_track_set_paused(animator, track, false));
    FIRES(0.25, "b");
}

static void a_clip_of_no_length_fires_once_and_never_loops(void **state)
{
    (void)state;
    begin();
    sinew_clip *instant = empty_clip(0);
    add_named_marker(instant, 0, "z");
    start(instant, SINEW_LOOP_REPEAT, 1);
    FIRES(1, "z");
    FIRES(1, "");
    start(instant, SINEW_LOOP_ONCE, 1);
    FIRES(1, "zSE");
}

static void a_marker_can_be_added_in_mid_play(void **state)
{
    (void)state;
    sinew_clip *clip = begin();
    start(clip, SINEW_LOOP_REPEAT, 1);
    FIRES(0.25, "a");
    add_named_marker(clip, 0.375, "x");
    FIRES(0.25, "xb");
}

static void tracks_interleave_by_when_things_happened(void **state)
{
    (void)state;
    start(begin(), SINEW_LOOP_HOLD, 1);
    sinew_clip *other = empty_clip(1);
    add_named_marker(other, 0.5, "x");
    start(other, SINEW_LOOP_REPEAT, 2.5F);
    FIRES(1.125, "axLbxLcHx");
}

static void the_size_of_steps_makes_no_difference(void **state)
{
    (void)state;
    sinew_clip *clip = begin();
    add_named_marker(clip, 0.5, "B");
    add_named_marker(clip, 0.3, "x");
    for (int round = 0; round < 300; round++) {
        const sinew_loop loop = (sinew_loop)(1 + round % 3);
        const float speed = random_between(0.2F, 3) * (round % 2 ? 1.0F : -1.0F);
        char got[2][512] = {"", ""};
        for (int pieces = 0; pieces < 2; pieces++) {
            start(clip, loop, speed);
            for (double left = 7; left > 0;) {
                const double piece = pieces ? random_below(40) / 64.0 : left;
                const double seconds = piece < left ? piece : left;
                strncat(got[pieces], step(seconds), sizeof got[0] - strlen(got[pieces]) - 1);
                left -= seconds;
            }
            OK(sinew_animator_stop_all(animator, 0));
            step(0);
        }
        assert_string_equal(got[0], got[1]);
    }
}

static void an_event_names_its_source_and_keeps_it_alive(void **state)
{
    (void)state;
    sinew_clip *clip = begin();
    sinew_animator *crowd[2] = {animator};
    OK(sinew_animator_create(sinew_animator_rig(animator), NULL, &crowd[1], &error));
    sinew_play_desc desc = play_defaults();
    desc.time = 0.25;
    const sinew_track track = play_with(crowd[1], clip, desc);
    OK(sinew_crowd_update(crowd, 2, 0.5, &listener, &error));
    sinew_animator_release(crowd[1]);
    int32_t count;
    const sinew_event *event = sinew_event_queue_take(listener.events, &count);
    REQUIRE(count == 1 && event->animator_index == 1 && event->track.id == track.id && event->clip == clip);
    REQUIRE(event->time == 0.5 && event->offset == 0.25 && strcmp(event->value, "value") == 0);
    NEAR(track_state(event->animator, event->track).time, 0.75, 0);
}

static void the_queue_grows_and_past_its_limit_refuses_the_step(void **state)
{
    (void)state;
    const sinew_track track = start(begin(), SINEW_LOOP_REPEAT, 1);
    OK(sinew_animator_update(animator, 1000, &listener, &error));
    OK(sinew_animator_update(animator, 1000.25, &listener, &error));
    FAILS(sinew_animator_update(animator, 1e11 + 0.5, &listener, &error), SINEW_ERROR_LIMIT, "limit of 4194304");
    allocations.failing_call = allocations.calls + 1;
    FAILS(sinew_animator_update(animator, 5000.5, &listener, &error), SINEW_ERROR_MEMORY, NULL);
    NEAR(track_state(animator, track).time, 0.25, 0);
    int32_t count;
    sinew_event_queue_take(listener.events, &count);
    assert_int_equal(count, 1 + 4 * 2000);
    advance_by(animator, 1e11 + 0.5);
    NEAR(track_state(animator, track).time, 0.75, 0);
}

static void a_marker_on_the_last_frame_of_a_files_clip_fires(void **state)
{
    (void)state;
    begin();
    sinew_clip *clip = empty_clip(25.0F / 30);
    start(clip, SINEW_LOOP_REPEAT, 1);
    add_named_marker(clip, 25.0 / 30, "z");
    FIRES(1, "zL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(markers_fire_once_at_time_zero_and_on_the_last_frame),
        FIGURE_TEST(one_step_of_three_and_a_half_loops_fires_everything),
        FIGURE_TEST(backwards_is_the_mirror_image),
        FIGURE_TEST(once_stops_and_ends_and_hold_holds),
        FIGURE_TEST(a_fading_track_fires_only_until_it_ends),
        FIGURE_TEST(a_seek_and_a_pause_fire_nothing),
        FIGURE_TEST(a_clip_of_no_length_fires_once_and_never_loops),
        FIGURE_TEST(a_marker_can_be_added_in_mid_play),
        FIGURE_TEST(tracks_interleave_by_when_things_happened),
        FIGURE_TEST(the_size_of_steps_makes_no_difference),
        FIGURE_TEST(an_event_names_its_source_and_keeps_it_alive),
        FIGURE_TEST(the_queue_grows_and_past_its_limit_refuses_the_step),
        FIGURE_TEST(a_marker_on_the_last_frame_of_a_files_clip_fires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
