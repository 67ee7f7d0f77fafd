#include "support/figures.h"

#include <math.h>

static void speed_pause_and_seek_move_the_clock(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    const sinew_track track = play_with(animator, slide_clip("arm", 0, 2, 2), play_defaults());
    advance_by(animator, 0.5);
    OK(sinew_track_set_speed(animator, track, 0));
    advance_by(animator, 9);
    NEAR(posed_x(animator, ARM), 0.5, 1e-4);
    OK(sinew_track_set_speed(animator, track, -2));
    advance_by(animator, 0.5);
    NEAR(posed_x(animator, ARM), 1.5, 1e-4);
    OK(sinew_track_set_paused(animator, track, true));
    advance_by(animator, 0.3);
    NEAR(track_state(animator, track).time, 1.5, 0);
    OK(sinew_track_seek(animator, track, -4.25));
    NEAR(track_state(animator, track).time, 1.75, 0);
    OK(sinew_track_set_loop(animator, track, SINEW_LOOP_HOLD));
    OK(sinew_track_seek(animator, track, 7));
    NEAR(posed_x(animator, ARM), 2, 1e-4);
}

static void fades_are_linear_in_real_time_and_the_track_plays_on(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_play_desc desc = play_defaults();
    desc.fade_seconds = 1;
    desc.weight = 0.8F;
    desc.speed = 3;
    const sinew_track track = play_with(animator, empty_clip(100), desc);
    advance_by(animator, 0.5);
    NEAR(track_state(animator, track).weight, 0.4, 1e-7);
    OK(sinew_track_stop(animator, track, 0.1));
    OK(sinew_track_set_weight(animator, track, 1, 0));
    for (int i = 0; i < 3; i++) {
        advance_by(animator, 1.0 / 60);
    }
    const sinew_track_status half = track_state(animator, track);
    REQUIRE(half.stopping && half.target_weight == 0);
    NEAR(half.weight, 0.2, 1e-7);
    NEAR(half.time, 1.65, 1e-12);
    for (int i = 0; i < 3; i++) {
        advance_by(animator, 1.0 / 60);
    }
    REQUIRE(sinew_animator_track_count(animator) == 0);
}

static void once_fades_from_its_last_pose_and_hold_keeps_it(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_play_desc desc = play_defaults();
    desc.loop = SINEW_LOOP_ONCE;
    desc.end_fade_seconds = 0.5;
    play_with(animator, slide_clip("arm", 0, 4, 1), desc);
    desc.loop = SINEW_LOOP_HOLD;
    const sinew_track held = play_with(animator, slide_clip("leg", 0, 4, 1), desc);
    advance_by(animator, 1.125);
    NEAR(posed_x(animator, ARM), 3, 1e-4);
    advance_by(animator, 50);
    REQUIRE(posed_x(animator, ARM) == 0 && sinew_animator_track_count(animator) == 1);
    NEAR(posed_x(animator, LEG), 4, 1e-4);
    REQUIRE(track_state(animator, held).finished);
    OK(sinew_track_set_speed(animator, held, -1));
    advance_by(animator, 0.25);
    REQUIRE(!track_state(animator, held).finished);
    NEAR(posed_x(animator, LEG), 3, 1e-4);
}

static void interrupting_a_fade_never_makes_the_pose_jump(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_clip *clips[] = {slide_clip("arm", 10, 10, 1), slide_clip("arm", 11, 11, 1), slide_clip("arm", 12, 12, 1)};
    sinew_play_desc desc = play_defaults();
    desc.group = 1;
    play_with(animator, clips[0], desc);
    for (int frame = 0; frame < 3000; frame++) {
        const float before = posed_x(animator, ARM);
        if (random_below(frame < 1000 ? 1 : 10) == 0) {
            desc.fade_seconds = random_between(0.1F, 0.5F);
            play_with(animator, clips[random_below(3)], desc);
            NEAR(posed_x(animator, ARM), before, 1e-3);
        }
        advance_by(animator, 1.0 / 60);
        /* Between the clips means that the weights add up to 1, with none of the rest pose. */
        NEAR(posed_x(animator, ARM), 11, 1.002);
        NEAR(posed_x(animator, ARM), before, 2 / 6.0 + 1e-3);
        REQUIRE(sinew_animator_track_count(animator) < 250);
    }
}

static void a_stale_id_is_refused_when_its_place_is_reused(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_clip *clip = empty_clip(1);
    const sinew_track old = play_with(animator, clip, play_defaults());
    OK(sinew_animator_stop_all(animator, 0));
    advance_by(animator, 0);
    const sinew_track fresh = play_with(animator, clip, play_defaults());
    FAILS(sinew_track_stop(animator, old, 0), SINEW_ERROR_STALE, NULL);
    FAILS(sinew_track_set_weight(animator, old, 0, 0), SINEW_ERROR_STALE, NULL);
    FAILS(sinew_track_seek(animator, (sinew_track){0}, 0), SINEW_ERROR_STALE, NULL);
    FAILS(sinew_track_set_clip(animator, old, clip, &error), SINEW_ERROR_STALE, "has ended");
    REQUIRE(track_state(animator, fresh).weight == 1 && !track_state(animator, fresh).stopping);
}

static void bad_numbers_are_refused_and_change_nothing(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_clip *clip = empty_clip(1);
    const sinew_track track = play_with(animator, clip, play_defaults());
    FAILS(sinew_animator_update(animator, NAN, NULL, &error), SINEW_ERROR_ARGUMENT, "the step is nan");
    FAILS(sinew_animator_update(animator, -1, NULL, &error), SINEW_ERROR_ARGUMENT, "negative speed");
    FAILS(sinew_track_set_speed(animator, track, INFINITY), SINEW_ERROR_ARGUMENT, NULL);
    FAILS(sinew_track_set_weight(animator, track, -1, 0), SINEW_ERROR_ARGUMENT, NULL);
    FAILS(sinew_track_stop(animator, track, NAN), SINEW_ERROR_ARGUMENT, NULL);
    FAILS(sinew_track_seek(animator, track, NAN), SINEW_ERROR_ARGUMENT, NULL);
    sinew_play_desc desc = play_defaults();
    desc.weight = NAN;
    FAILS(sinew_animator_play(animator, clip, &desc, NULL, &error), SINEW_ERROR_ARGUMENT,
          "cannot play \"test\": the weight");
    sinew_mat4 short_palette[SIMPLE_JOINTS - 1];
    sinew_output output = no_output();
    output.palettes = (sinew_buffer){short_palette, sizeof short_palette, 0};
    FAILS(sinew_animator_update(animator, 0.5, &output, &error), SINEW_ERROR_ARGUMENT,
          "palettes buffer has 256 bytes, and needs 320");
    FAILS(sinew_crowd_update((sinew_animator *[]){animator, animator}, 2, 0.5, NULL, &error), SINEW_ERROR_ARGUMENT,
          "1 of the crowd is listed twice");
    FAILS(sinew_crowd_update((sinew_animator *[]){animator, NULL}, 2, 0.5, NULL, &error), SINEW_ERROR_ARGUMENT,
          "1 of the crowd is NULL");
    const sinew_track_status after = track_state(animator, track);
    REQUIRE(after.time == 0 && after.speed == 1 && after.weight == 1 && sinew_animator_track_count(animator) == 1);
}

static void a_loop_is_as_exact_after_thirty_days(void **state)
{
    (void)state;
    enum { STEPS = 500000 };
    const double step = 30 * 86400.0 / STEPS + 1e-3, duration = 16.0 / 15;
    sinew_animator *animator = animator_of(simple_rig());
    const sinew_track track = play_with(animator, slide_clip("arm", 0, 1, duration), play_defaults());
    for (int i = 0; i < STEPS; i++) {
        advance_by(animator, step);
    }
    const double phase = fmod(fmod(step, duration) * STEPS, duration);
    NEAR(track_state(animator, track).time, phase, 1e-9);
    advance_by(animator, 1e-4);
    NEAR(track_state(animator, track).time, phase + 1e-4, 1e-9);
    NEAR(posed_x(animator, ARM), (phase + 1e-4) / duration, 2e-5);
}

static void an_edited_clip_plays_as_it_was_until_it_is_set_again(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_clip *clip = slide_clip("arm", 1, 1, 1);
    const sinew_track track = play_with(animator, clip, play_defaults());
    advance_by(animator, 0.25);
    add_slide(clip, "arm", 0, 8);
    NEAR(posed_x(animator, ARM), 1, 0);
    OK(sinew_track_set_clip(animator, track, clip, &error));
    NEAR(posed_x(animator, ARM), 2, 1e-3);
}

static void stopping_every_frame_does_not_put_off_the_end(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    const sinew_track track = play_with(animator, empty_clip(1), play_defaults());
    int frames = 0;
    for (; sinew_track_stop(animator, track, 0.2) == SINEW_OK; frames++) {
        advance_by(animator, 1.0 / 60);
    }
    assert_int_equal(frames, 12);
}

static void a_cross_fade_to_a_paused_track_keeps_the_total(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_play_desc desc = play_defaults();
    desc.group = 1;
    play_with(animator, slide_clip("arm", 10, 10, 1), desc);
    desc.paused = true;
    desc.fade_seconds = 1;
    play_with(animator, slide_clip("arm", 12, 99, 1), desc);
    advance_by(animator, 0.5);
    NEAR(posed_x(animator, ARM), 11, 1e-3);
}

static void a_cut_from_a_paused_track_eases_its_channels_from_a_standstill(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_clip *grin = empty_clip(1);
    const sinew_curve curve = curve_of("smile", SINEW_PROPERTY_CHANNEL, 2, (double[]){0, 1}, (float[]){1, 9});
    OK(sinew_clip_add_curve(grin, &curve, &error));
    sinew_play_desc desc = play_defaults();
    desc.group = 1;
    desc.inertial = desc.paused = true;
    play_with(animator, grin, desc);
    desc.fade_seconds = 1;
    play_with(animator, empty_clip(1), desc);
    float smile;
    sinew_output output = no_output();
    output.channels = (sinew_buffer){&smile, sizeof smile, 0};
    const float expected[] = {27.0F / 32, 0.5F, 5.0F / 32, 0};
    for (size_t i = 0; i < COUNT(expected); i++) {
        OK(sinew_animator_update(animator, 0.25, &output, &error));
        NEAR(smile, expected[i], 1e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(speed_pause_and_seek_move_the_clock),
        FIGURE_TEST(fades_are_linear_in_real_time_and_the_track_plays_on),
        FIGURE_TEST(once_fades_from_its_last_pose_and_hold_keeps_it),
        FIGURE_TEST(interrupting_a_fade_never_makes_the_pose_jump),
        FIGURE_TEST(a_stale_id_is_refused_when_its_place_is_reused),
        FIGURE_TEST(bad_numbers_are_refused_and_change_nothing),
        FIGURE_TEST(a_loop_is_as_exact_after_thirty_days),
        FIGURE_TEST(an_edited_clip_plays_as_it_was_until_it_is_set_again),
        FIGURE_TEST(stopping_every_frame_does_not_put_off_the_end),
        FIGURE_TEST(a_cross_fade_to_a_paused_track_keeps_the_total),
        FIGURE_TEST(a_cut_from_a_paused_track_eases_its_channels_from_a_standstill),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
