/* Sync groups, on tracks that are played by hand. */
#include "support/motion.h"

static sinew_animator *animator;

static sinew_track play_in_step(sinew_clip *clip, sinew_loop loop, float weight)
{
    sinew_play_desc desc = play_defaults();
    desc.sync_group = 1;
    desc.sync_markers = "step";
    desc.loop = loop;
    desc.weight = weight;
    return play_with(animator, clip, desc);
}

static double time_of(sinew_track track)
{
    return track_state(animator, track).time;
}

static sinew_clip *stepping(double duration, double left, double right)
{
    sinew_clip *clip = empty_clip(duration);
    add_named_marker(clip, left, "step_left");
    add_named_marker(clip, right, "step_right");
    return clip;
}

static void speed_pause_and_seek_go_for_the_whole_group(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    const sinew_track slow = play_in_step(empty_clip(2), SINEW_LOOP_REPEAT, 1);
    const sinew_track fast = play_in_step(empty_clip(1), SINEW_LOOP_REPEAT, 1);
    OK(sinew_track_set_speed(animator, slow, 4));
    advance_by(animator, 0.1);
    NEAR(time_of(fast), 0.15, 1e-6);
    NEAR(time_of(slow), 0.3, 1e-6);
    NEAR(track_state(animator, slow).speed, 4, 0);
    OK(sinew_track_seek(animator, fast, 0.75));
    NEAR(time_of(slow), 1.5, 1e-6);
    OK(sinew_track_set_paused(animator, slow, true));
    advance_by(animator, 0.1);
    NEAR(time_of(fast), 0.85, 1e-6);
    OK(sinew_track_set_paused(animator, fast, true));
    advance_by(animator, 0.1);
    NEAR(time_of(fast), 0.85, 1e-6);
    NEAR(time_of(slow), 1.5, 1e-6);
}

static void only_tracks_that_repeat_share_a_phase(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    play_in_step(empty_clip(0), SINEW_LOOP_REPEAT, 1);
    const sinew_track early = play_in_step(empty_clip(4), SINEW_LOOP_HOLD, 0);
    OK(sinew_track_seek(animator, early, 1));
    const sinew_track cycle = play_in_step(empty_clip(1), SINEW_LOOP_REPEAT, 1);
    advance_by(animator, 0.5);
    const sinew_track late = play_in_step(empty_clip(2), SINEW_LOOP_HOLD, 0);
    advance_by(animator, 0.125);
    NEAR(time_of(cycle), 0.625, 1e-6);
    NEAR(time_of(early), 3.5, 1e-5);
    NEAR(time_of(late), 0.25, 1e-6);
}

static void a_beat_on_both_ends_counts_once_and_like_beats_make_one_cycle(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    sinew_clip *closed = stepping(1, 0, 0.5), *alike = empty_clip(2);
    add_named_marker(closed, 1, "step_left");
    add_named_marker(alike, 0.5, "step");
    add_named_marker(alike, 1, "step");
    const sinew_track leader = play_in_step(closed, SINEW_LOOP_REPEAT, 1);
    const sinew_track follower = play_in_step(alike, SINEW_LOOP_REPEAT, 0);
    NEAR(time_of(follower), 0.5, 1e-6);
    advance_by(animator, 0.5);
    NEAR(time_of(leader), 0.5, 1e-6);
    NEAR(time_of(follower), 1, 1e-6);
}

static void a_swapped_clip_keeps_step_by_its_own_beats(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    const sinew_track leader = play_in_step(stepping(1, 0, 0.5), SINEW_LOOP_REPEAT, 1);
    const sinew_track follower = play_in_step(stepping(1, 0, 0.5), SINEW_LOOP_REPEAT, 0);
    sinew_clip *limp = stepping(1, 0.75, 0.125);
    add_named_marker(limp, 0, "cough");
    OK(sinew_track_set_clip(animator, follower, limp, &error));
    for (int i = 0; i < 20; i++) {
        advance_by(animator, 0.0625);
    }
    NEAR(time_of(leader), 0.25, 1e-5);
    NEAR(time_of(follower), 0.9375, 1e-5);
}

static void only_the_first_64_markers_can_be_beats(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    sinew_clip *crowded = stepping(2, 0, 1.5);
    for (int i = 0; i < 63; i++) {
        add_named_marker(crowded, 0.01 * (i + 1), "rustle");
    }
    play_in_step(stepping(1, 0, 0.5), SINEW_LOOP_REPEAT, 1);
    const sinew_track follower = play_in_step(crowded, SINEW_LOOP_REPEAT, 0);
    advance_by(animator, 0.5);
    NEAR(time_of(follower), 1, 1e-6);
    OK(sinew_track_set_clip(animator, follower, crowded, &error));
    OK(sinew_track_set_clip(animator, follower, stepping(4, 0, 3), &error));
    advance_by(animator, 0.25);
    NEAR(time_of(follower), 3, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(speed_pause_and_seek_go_for_the_whole_group),
        FIGURE_TEST(only_tracks_that_repeat_share_a_phase),
        FIGURE_TEST(a_beat_on_both_ends_counts_once_and_like_beats_make_one_cycle),
        FIGURE_TEST(a_swapped_clip_keeps_step_by_its_own_beats),
        FIGURE_TEST(only_the_first_64_markers_can_be_beats),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
