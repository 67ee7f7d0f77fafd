#include "support/motion.h"

static sinew_animator *animator;

/* States "a", "b" and "c" hold the arm near 10, 20 and 30, far from its rest at 0. */
static sinew_machine *three_states(sinew_loop loop)
{
    animator = animator_of(simple_rig());
    sinew_machine *machine = new_machine();
    add_clip_state(machine, "a", slide_clip("arm", 10, 10, 1), loop);
    add_clip_state(machine, "b", slide_clip("arm", 20, 20, 1), loop);
    add_clip_state(machine, "c", slide_clip("arm", 30, 30, 1), loop);
    return machine;
}

static void join(sinew_machine *machine, const char *from, const char *to, sinew_condition condition, double exit_time)
{
    DESC(sinew_transition_desc, transition);
    transition.from = from;
    transition.to = to;
    transition.conditions = &condition;
    transition.condition_count = condition.parameter != NULL;
    transition.exit_time = exit_time;
    OK(sinew_machine_add_transition(machine, &transition, &error));
}

static const char *after(sinew_controller controller, int frames)
{
    for (int i = 0; i < frames; i++) {
        advance_by(animator, 1.0 / 30);
    }
    return status_of(animator, controller).state;
}

static void interrupt_at(sinew_loop loop, bool inertial, const char *third, int frame)
{
    sinew_controller_desc desc = running(three_states(loop));
    desc.inertial = inertial;
    const sinew_controller controller = control(animator, desc);
    OK(sinew_controller_set_state(animator, controller, "b", 0.3, &error));
    float last = 10;
    for (int i = 0; i < 42; i++) {
        OK(i == frame ? sinew_controller_set_state(animator, controller, third, 0.3, &error) : SINEW_OK);
        NEAR(posed_x(animator, ARM), last, 1e-3);
        advance_by(animator, 1.0 / 60);
        const float now = posed_x(animator, ARM);
        /* The widest gap, 20, over 18 frames, and half as much again at the middle of an inertial one. */
        REQUIRE(fabsf(now - last) < (inertial ? 1.8F : 1.12F) && now > 9.999F);
        last = now;
    }
    NEAR(last, third[0] == 'a' ? 10 : 30, 1e-3);
    REQUIRE(sinew_animator_track_count(animator) == 1);
    release_kept();
}

static void an_interrupted_transition_never_jumps_or_shows_rest(void **state)
{
    (void)state;
    for (int frame = 0; frame <= 20; frame++) {
        for (int way = 0; way < 8; way++) {
            interrupt_at(way & 1 ? SINEW_LOOP_REPEAT : SINEW_LOOP_HOLD, way & 2, way & 4 ? "a" : "c", frame);
        }
    }
}

static void changing_state_every_frame_keeps_a_track_for_each(void **state)
{
    (void)state;
    sinew_machine *machine = three_states(SINEW_LOOP_REPEAT);
    const sinew_controller controller = control(animator, running(machine));
    const size_t calls = allocations.calls;
    seed_random(5);
    for (int i = 0; i < 500; i++) {
        OK(sinew_controller_set_state(animator, controller, (const char *[]){"a", "b", "c"}[random_below(3)], 0.4,
                                      &error));
        advance_by(animator, 1.0 / 60);
        REQUIRE(sinew_animator_track_count(animator) <= 4 && posed_x(animator, ARM) > 9.999F);
    }
    REQUIRE(allocations.calls == calls);
}

static void an_inertial_cut_keeps_the_velocity(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    sinew_play_desc play = play_defaults();
    play.group = 1;
    play_with(animator, slide_clip("arm", 0, 2, 1), play);
    advance_by(animator, 0.5);
    play.inertial = true;
    play.fade_seconds = 0.4;
    play_with(animator, slide_clip("arm", -1, -1, 1), play);
    advance_by(animator, 0.0005);
    NEAR((posed_x(animator, ARM) - 1) / 0.0005, 2, 0.15);
    REQUIRE(sinew_animator_track_count(animator) == 1);
    advance_by(animator, 0.4);
    NEAR(posed_x(animator, ARM), -1, 1e-4);
}

static void transitions_follow_parameters_triggers_and_exit_times(void **state)
{
    (void)state;
    sinew_machine *machine = three_states(SINEW_LOOP_REPEAT);
    add_clip_state(machine, "hit", slide_clip("arm", 40, 40, 0.5), SINEW_LOOP_ONCE);
    join(machine, "a", "b", (sinew_condition){"speed", SINEW_IS_ABOVE, 1}, 0);
    join(machine, "b", "c", (sinew_condition){"go", SINEW_IS_TRIGGERED, 0}, 0.5);
    join(machine, "hit", "a", (sinew_condition){0}, 1);
    join(machine, NULL, "hit", (sinew_condition){"hurt", SINEW_IS_TRIGGERED, 0}, 0);
    const sinew_controller controller = control(animator, running(machine));

    /* No transition from "a" wants this trigger, so it must not lie in wait. */
    OK(sinew_controller_trigger(animator, controller, "go", &error));
    assert_string_equal(after(controller, 3), "a");
    OK(sinew_controller_set_parameter(animator, controller, "speed", 2, &error));
    assert_string_equal(after(controller, 20), "b");
    OK(sinew_controller_trigger(animator, controller, "go", &error));
    assert_string_equal(after(controller, 25), "b");
    assert_string_equal(after(controller, 1), "c");

    OK(sinew_controller_set_parameter(animator, controller, "speed", 0, &error));
    for (int again = 0; again < 2; again++) {
        OK(sinew_controller_trigger(animator, controller, "hurt", &error));
        assert_string_equal(after(controller, 10), "hit");
    }
    assert_string_equal(after(controller, 5), "hit");
    NEAR(posed_x(animator, ARM), 40, 1e-3);
    assert_string_equal(after(controller, 1), "a");
}

static void layers_and_one_shots_lie_over_the_machine(void **state)
{
    (void)state;
    sinew_machine *machine = three_states(SINEW_LOOP_REPEAT), *limp = new_machine();
    const sinew_controller walk = control(animator, running(machine));
    add_clip_state(limp, "limp", slide_clip("arm", 50, 50, 1), SINEW_LOOP_REPEAT);
    sinew_controller_desc desc = running(limp);
    desc.name = "limp";
    desc.weight = 0;
    desc.priority = SINEW_PRIORITY_ACTION;
    control(animator, desc);
    const sinew_controller layer = sinew_animator_find_controller(animator, "limp");
    for (int frame = 0; frame < 15; frame++) {
        OK(sinew_controller_set_weight(animator, layer, 0.5F, 1));
        advance_by(animator, 1.0 / 30);
    }
    NEAR(posed_x(animator, ARM), 20, 1e-3);
    OK(sinew_controller_remove(animator, layer, 0));
    FAILS(sinew_controller_set_weight(animator, layer, 1, 0), SINEW_ERROR_STALE, NULL);

    OK(sinew_controller_play_once(animator, walk, "c", 0.1, NULL, &error));
    assert_string_equal(after(walk, 15), "a");
    NEAR(posed_x(animator, ARM), 30, 1e-3);
    after(walk, 20);
    NEAR(posed_x(animator, ARM), 10, 1e-3);
}

static sinew_controller blending(const sinew_blend_point *points, int32_t count, const char *sync_markers)
{
    animator = animator_of(simple_rig());
    sinew_machine *machine = new_machine();
    DESC(sinew_state_desc, blend);
    blend.name = "blend";
    blend.points = points;
    blend.point_count = count;
    blend.x_parameter = "x";
    blend.y_parameter = "y";
    blend.sync_markers = sync_markers;
    OK(sinew_machine_add_state(machine, &blend, &error));
    return control(animator, running(machine));
}

static float blended_at(sinew_controller controller, float x, float y)
{
    OK(sinew_controller_set_parameter(animator, controller, "x", x, &error));
    OK(sinew_controller_set_parameter(animator, controller, "y", y, &error));
    advance_by(animator, 0);
    return posed_x(animator, ARM);
}

static void blend_spaces_meet_their_points_and_are_smooth_between(void **state)
{
    (void)state;
    sinew_blend_point points[] = {
        {NULL, 0, 0, 0}, {NULL, 5, 0, 0}, {NULL, 1, 0, 0}, {NULL, 0, 90, 0}, {NULL, 3, -90, 0}};
    for (size_t i = 0; i < COUNT(points); i++) {
        points[i].clip = slide_clip("arm", 10 + (float)i, 10 + (float)i, 1);
    }
    const sinew_controller line = blending(points, 3, NULL);
    NEAR(blended_at(line, 0.25F, 7), 10.5, 1e-4);
    NEAR(blended_at(line, 4, 0), 11.25, 1e-4);
    NEAR(blended_at(line, 1e30F, 0), 11, 1e-4);
    const sinew_controller plane = blending(points, 5, NULL);
    for (size_t i = 0; i < COUNT(points); i++) {
        NEAR(blended_at(plane, points[i].x, points[i].y), 10 + (double)i, 1e-4);
    }
    seed_random(8);
    for (int i = 0; i < 300; i++) {
        const sinew_vec3 at = random_vector(-1, 1);
        const float here = blended_at(plane, 7 * at.x, 120 * at.y);
        REQUIRE(here > 9.999F && here < 14.001F);
        NEAR(blended_at(plane, 7 * at.x + 0.002F, 120 * at.y + 0.05F), here, 0.05);
    }
}

/* The arm's x is the clip's time. The run starts on the other foot, and both are uneven. */
static void make_gaits(sinew_clip **walk, sinew_clip **run)
{
    *walk = slide_clip("arm", 0, 1, 1);
    *run = slide_clip("arm", 0, 0.8F, 0.8);
    add_named_marker(*walk, 3.0 / 30, "step_left");
    add_named_marker(*walk, 20.0 / 30, "step_right");
    add_named_marker(*run, 2.0 / 30, "step_right");
    add_named_marker(*run, 5.0 / 30, "dust");
    add_named_marker(*run, 15.0 / 30, "step_left");
}

static void a_walk_and_a_run_put_the_same_foot_down_together(void **state)
{
    (void)state;
    sinew_clip *walk, *run;
    make_gaits(&walk, &run);
    animator = animator_of(simple_rig());
    sinew_play_desc play = play_defaults();
    play.sync_group = 7;
    play.sync_markers = "step";
    const sinew_track walking = play_with(animator, walk, play);
    advance_by(animator, 0.37);
    const sinew_track sprinting = play_with(animator, run, play);
    sinew_event_queue *queue = new_queue();
    seed_random(3);
    int steps = 0;
    for (int frame = 0; frame < 3000; frame++) {
        OK(sinew_track_set_weight(animator, sprinting, random_between(0, 2), 0));
        OK(frame == 1000 ? sinew_track_seek(animator, walking, 0.9) : SINEW_OK);
        int32_t count, balance[2] = {0};
        const sinew_event *events = listen_for(animator, random_between(0.002F, 0.05F), queue, &count);
        for (const sinew_event *e = events; e < events + count; e++) {
            if (strncmp(e->name, "step", 4) == 0) {
                balance[e->name[5] == 'l'] += e->clip == walk ? 1 : -1;
                steps++;
            }
        }
        REQUIRE(balance[0] == 0 && balance[1] == 0);
    }
    REQUIRE(steps > 4 * 75 && track_state(animator, sprinting).speed == 1);
}

static void without_markers_cycles_keep_their_phase(void **state)
{
    (void)state;
    sinew_clip *walk, *run;
    make_gaits(&walk, &run);
    const sinew_controller controller = blending((sinew_blend_point[]){{walk, 0, 0, 0}, {run, 1, 0, 0.2}}, 2, NULL);
    blended_at(controller, 0.4F, 0);
    sinew_event_queue *queue = new_queue();
    for (int frame = 0; frame < 600; frame++) {
        int32_t count;
        const sinew_event *events = listen_for(animator, 1.0 / 60, queue, &count);
        REQUIRE(count == 0 || (events[0].clip == walk && events[count - 1].clip == walk && events[0].weight == 0.6F));
    }
    /* The cadence is 0.6 / 1 + 0.4 / 0.8, so ten seconds are eleven cycles. */
    const double walked = track_state(animator, sinew_animator_track(animator, 0)).time;
    NEAR(fmin(walked, 1 - walked), 0, 1e-4);
    NEAR(track_state(animator, sinew_animator_track(animator, 1)).time, 0.2, 1e-4);
}

static void mistakes_are_named(void **state)
{
    (void)state;
    sinew_machine *machine = three_states(SINEW_LOOP_REPEAT);
    DESC(sinew_transition_desc, transition);
    transition.to = "d";
    FAILS(sinew_machine_add_transition(machine, &transition, &error), SINEW_ERROR_NOT_FOUND, "no state is named \"d\"");
    transition.to = "b";
    FAILS(sinew_machine_add_transition(machine, &transition, &error), SINEW_ERROR_ARGUMENT,
          "a condition or an exit time");
    join(machine, "a", "b", (sinew_condition){"speed", SINEW_IS_ABOVE, 1}, 0);
    DESC(sinew_state_desc, twin);
    twin.name = "a";
    FAILS(sinew_machine_add_state(machine, &twin, &error), SINEW_ERROR_ARGUMENT, "another has that name");
    const sinew_controller controller = control(animator, running(machine));
    FAILS(sinew_controller_set_parameter(animator, controller, "sped", 1, &error), SINEW_ERROR_NOT_FOUND,
          "nearest: \"speed\"");
    FAILS(sinew_controller_set_parameter(animator, controller, "speed", NAN, &error), SINEW_ERROR_ARGUMENT, "NaN");
    twin.name = "late";
    FAILS(sinew_machine_add_state(machine, &twin, &error), SINEW_ERROR_ARGUMENT, "cannot change");
}

static void a_one_shot_has_its_layers_weight(void **state)
{
    (void)state;
    sinew_controller_desc desc = running(three_states(SINEW_LOOP_REPEAT));
    desc.weight = 0;
    OK(sinew_controller_play_once(animator, control(animator, desc), "c", 0, NULL, &error));
    advance_by(animator, 0.5);
    NEAR(posed_x(animator, ARM), 0, 0);
}

static void transitions_from_any_state_keep_their_order_and_laps_are_counted(void **state)
{
    (void)state;
    sinew_machine *machine = three_states(SINEW_LOOP_REPEAT);
    join(machine, NULL, "b", (sinew_condition){"mood", SINEW_IS_NOT_EQUAL, 0}, 2);
    join(machine, NULL, "c", (sinew_condition){"mood", SINEW_IS_ABOVE, 0}, 2);
    const sinew_controller controller = control(animator, running(machine));
    OK(sinew_controller_set_parameter(animator, controller, "mood", 1, &error));
    assert_string_equal(after(controller, 60), "a");
    assert_string_equal(after(controller, 1), "b");
}

static void a_states_progress_follows_its_track_backwards_paused_or_stopped(void **state)
{
    (void)state;
    sinew_machine *machine = three_states(SINEW_LOOP_REPEAT);
    DESC(sinew_state_desc, rewind);
    rewind.name = "rewind";
    rewind.clip = slide_clip("arm", 0, 1, 1);
    rewind.speed = -1;
    OK(sinew_machine_add_state(machine, &rewind, &error));
    const sinew_controller controller = control(animator, running(machine));
    OK(sinew_controller_set_state(animator, controller, "rewind", 0, &error));
    advance_by(animator, 0.25);
    NEAR(posed_x(animator, ARM), 0.75, 1e-4);
    const sinew_track track = status_of(animator, controller).track;
    OK(sinew_track_set_paused(animator, track, true));
    advance_by(animator, 0.25);
    NEAR(status_of(animator, controller).progress, 0.25, 1e-9);

    /* With its track stopped from outside, asking for the state starts it again. */
    OK(sinew_track_stop(animator, track, 0));
    assert_int_equal(status_of(animator, controller).track.id, 0);
    advance_by(animator, 0.25);
    OK(sinew_controller_set_state(animator, controller, "rewind", 0, &error));
    advance_by(animator, 0.125);
    NEAR(posed_x(animator, ARM), 0.875, 1e-4);
}

static void an_unsynced_blend_matches_its_speed_with_each_clip_at_its_own_pace(void **state)
{
    (void)state;
    animator = animator_of(simple_rig());
    sinew_machine *machine = new_machine();
    DESC(sinew_state_desc, blend);
    blend.name = "move";
    blend.points = (sinew_blend_point[]){{empty_clip(1), .x = 1}, {empty_clip(3), .x = 2}};
    blend.point_count = 2;
    blend.x_parameter = "speed";
    blend.match_speed = true;
    blend.synced = false;
    OK(sinew_machine_add_state(machine, &blend, &error));
    const sinew_controller controller = control(animator, running(machine));
    const float speeds[] = {1.5F, 4, 100}, times[] = {0.125F, 0.375F, 0.875F};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        OK(sinew_controller_set_parameter(animator, controller, "speed", speeds[i], &error));
        advance_by(animator, 0.125);
        NEAR(track_state(animator, sinew_animator_track(animator, 0)).time, times[i], 1e-6);
        NEAR(track_state(animator, sinew_animator_track(animator, 1)).time, times[i], 1e-6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_one_shot_has_its_layers_weight),
        FIGURE_TEST(an_interrupted_transition_never_jumps_or_shows_rest),
        FIGURE_TEST(changing_state_every_frame_keeps_a_track_for_each),
        FIGURE_TEST(an_inertial_cut_keeps_the_velocity),
        FIGURE_TEST(transitions_follow_parameters_triggers_and_exit_times),
        FIGURE_TEST(layers_and_one_shots_lie_over_the_machine),
        FIGURE_TEST(blend_spaces_meet_their_points_and_are_smooth_between),
        FIGURE_TEST(a_walk_and_a_run_put_the_same_foot_down_together),
        FIGURE_TEST(without_markers_cycles_keep_their_phase),
        FIGURE_TEST(mistakes_are_named),
        FIGURE_TEST(transitions_from_any_state_keep_their_order_and_laps_are_counted),
        FIGURE_TEST(a_states_progress_follows_its_track_backwards_paused_or_stopped),
        FIGURE_TEST(an_unsynced_blend_matches_its_speed_with_each_clip_at_its_own_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
