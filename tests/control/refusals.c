/* Wrong calls on machines, controllers, locomotion, players and recorders. */
#include "control/digests.h"

static void states_are_checked(void **state)
{
    (void)state;
    start_with_a_library();
    REFUSED(sinew_machine_create(NULL, MADE(machine), &error), "context is NULL");
    REFUSED(sinew_machine_create(context, NULL, &error), "out_machine is NULL");
    machine = new_machine();
    sinew_blend_point points[] = {{.clip = clips[0]}, {.clip = clips[1], .x = 1}};
    DESC(sinew_state_desc, desc);
    desc.name = "move";
    desc.points = points;
    desc.point_count = 2;
    desc.x_parameter = "speed";
#define ADD sinew_machine_add_state(machine, &desc, &error)
    REFUSED_WITH(machine, NULL, ADD, "machine is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_state_desc_init");
    REFUSED_WITH(desc.name, NULL, ADD, "needs a name");
    REFUSED_WITH(desc.name, "", ADD, "needs a name");
    REFUSED_WITH(desc.clip, clips[0], ADD, "both a clip and points");
    REFUSED_WITH(desc.point_count, -1, ADD, "state \"move\": its points");
    REFUSED_WITH(desc.points, NULL, ADD, "its points are NULL");
    REFUSED_WITH(desc.loop, (sinew_loop)4, ADD, "loop is unknown");
    REFUSED_WITH(desc.speed, NAN, ADD, "its speed");
    REFUSED_WITH(desc.smoothing, -1, ADD, "its smoothing");
    REFUSED_WITH(points[1].clip, NULL, ADD, "a clip is NULL");
    REFUSED_WITH(points[1].clip, foreign_clip(), ADD, "another context");
    REFUSED_WITH(points[1].x, NAN, ADD, "\"walk\" must lie within a million");
    REFUSED_WITH(points[1].y, 2e6F, ADD, "within a million");
    REFUSED_WITH(points[1].cycle_start, -1, ADD, "no negative time");
    REFUSED_WITH(points[1].x, 0, ADD, "\"idle\" and \"walk\" are at the same point");
    REFUSED(sinew_machine_add_state(machine, NULL, &error), "desc is NULL");
    OK(ADD);
#undef ADD
    REQUIRE(!sinew_machine_state_name(NULL, 0) && !sinew_machine_state_name(machine, -1));
    REQUIRE(!sinew_machine_parameter_name(NULL, 0) && !sinew_machine_parameter_name(machine, -1));
    assert_string_equal(sinew_machine_parameter_name(machine, 0), "speed");
}

static void transitions_are_checked(void **state)
{
    (void)state;
    start_with_a_library();
    machine = new_machine();
    sinew_condition condition = {"go", SINEW_IS_ABOVE, 0};
    DESC(sinew_transition_desc, desc);
    desc.conditions = &condition;
    desc.condition_count = 1;
#define ADD sinew_machine_add_transition(machine, &desc, &error)
    FAILS_CLEANLY(ADD, SINEW_ERROR_NOT_FOUND, "no state is named \"\"; the machine has none");
    add_clip_state(machine, "idle", clips[0], SINEW_LOOP_REPEAT);
    desc.to = "idle";
    REFUSED_WITH(machine, NULL, ADD, "machine is NULL");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_transition_desc_init");
    REFUSED_WITH(desc.fade_seconds, -1, ADD, "to \"idle\" has a negative");
    REFUSED_WITH(desc.exit_time, NAN, ADD, "exit time");
    REFUSED_WITH(desc.condition_count, -1, ADD, "or count");
    REFUSED_WITH(desc.conditions, NULL, ADD, "NULL conditions");
    REFUSED_WITH(condition.parameter, NULL, ADD, "condition 0");
    REFUSED_WITH(condition.comparison, (sinew_comparison)5, ADD, "condition 0");
    REFUSED_WITH(condition.value, NAN, ADD, "condition 0");
    REFUSED(sinew_machine_add_transition(machine, NULL, &error), "desc is NULL");
    desc.from = "idol";
    FAILS_CLEANLY(ADD, SINEW_ERROR_NOT_FOUND, "\"idol\"; the nearest: \"idle\"");
    desc.from = NULL;
    control(animator, running(machine));
    REFUSED(ADD, "once a controller has used it");
#undef ADD
}

static void a_controller_is_checked(void **state)
{
    (void)state;
    start_with_a_library();
    machine = new_machine();
    sinew_controller made;
    sinew_controller_desc desc = running(machine);
#define ADD sinew_animator_add_controller(animator, &desc, MADE(made), &error)
    REFUSED(ADD, "a machine with a state");
    add_clip_state(machine, "idle", clips[0], SINEW_LOOP_REPEAT);
    add_clip_state(machine, "nothing", NULL, SINEW_LOOP_REPEAT);
    REFUSED_WITH(animator, NULL, ADD, "animator is NULL");
    REFUSED_WITH(animator, animator_of(foreign_rig()), ADD, "another context");
    REFUSED_WITH(desc.size, 0, ADD, "sinew_controller_desc_init");
    REFUSED_WITH(desc.machine, NULL, ADD, "a machine with a state");
    REFUSED_WITH(desc.mask, random_mask(simple_rig()), ADD, "another rig");
    REFUSED_WITH(desc.weight, -1, ADD, "weight from 0 to 1");
    REFUSED_WITH(desc.weight, 2, ADD, "weight from 0 to 1");
    REFUSED_WITH(desc.airborne_above, -1, ADD, "airborne_above");
    REFUSED_WITH(desc.priority, SINEW_PRIORITY_FROM_CLIP, ADD, "seven priorities");
    REQUIRE(!sinew_animator_find_controller(NULL, NULL).id && !sinew_animator_find_controller(animator, NULL).id);
    OK(ADD);
#undef ADD
    sinew_track track;
    REFUSED(sinew_controller_remove(animator, made, -1), NULL);
    REFUSED(sinew_controller_set_weight(animator, made, -1, 0), NULL);
    REFUSED(sinew_controller_set_weight(animator, made, 2, 0), NULL);
    REFUSED(sinew_controller_set_weight(animator, made, 0, NAN), NULL);
    REFUSED(sinew_controller_set_state(animator, made, "nothing", -1, &error), "a fade must last");
    REFUSED(sinew_controller_play_once(animator, made, "nothing", 0, MADE(track), &error), "must have one clip");
    FAILS_CLEANLY(sinew_controller_play_once(animator, made, "idol", 0, MADE(track), &error), SINEW_ERROR_NOT_FOUND,
                  "the nearest: \"idle\"");
    REFUSED(sinew_controller_set_motion(animator, made, (sinew_vec3){0, NAN, 0}, true), NULL);
    NEAR(sinew_controller_parameter(animator, made, "speed"), 0, 0);

    OK(sinew_controller_remove(animator, made, 1));
    for (int gone = 0; gone < 2; gone++) {
        sinew_animator *on = gone ? animator : NULL;
        const sinew_result code = gone ? SINEW_ERROR_STALE : SINEW_ERROR_ARGUMENT;
        DESC(sinew_controller_status, status);
        FAILS_CLEANLY(sinew_controller_remove(on, made, 0), code, NULL);
        FAILS_CLEANLY(sinew_controller_set_weight(on, made, 0, 0), code, NULL);
        FAILS_CLEANLY(sinew_controller_set_state(on, made, "idle", 0, &error), code, "no such controller");
        FAILS_CLEANLY(sinew_controller_play_once(on, made, "idle", 0, MADE(track), &error), code, "no such controller");
        FAILS_CLEANLY(sinew_controller_trigger(on, made, "go", &error), code, "no such controller");
        FAILS_CLEANLY(sinew_controller_set_motion(on, made, (sinew_vec3){0, 0, 0}, true), code, NULL);
        FAILS_CLEANLY(sinew_controller_query(on, made, &status), code, NULL);
        NEAR(sinew_controller_parameter(on, made, "speed"), 0, 0);
    }
}

static void give_nan(void *user, const sinew_curve_call *call)
{
    (void)user;
    call->values[0] = NAN;
}

static void a_state_whose_clip_was_spoilt_is_not_half_entered(void **state)
{
    (void)state;
    start_with_a_library();
    machine = new_machine();
    add_clip_state(machine, "idle", clips[0], SINEW_LOOP_REPEAT);
    DESC(sinew_state_desc, blend);
    blend.name = "move";
    blend.points = (sinew_blend_point[]){{.clip = clips[1]}, {.clip = clips[2], .x = 1}};
    blend.point_count = 2;
    OK(sinew_machine_add_state(machine, &blend, &error));
    const sinew_controller_desc desc = running(machine);
    const sinew_controller controller = control(animator, desc);
    sinew_curve curve = curve_of("leg", SINEW_PROPERTY_SCALE, 0, NULL, NULL);
    curve.function = give_nan;
    OK(sinew_clip_add_curve(clips[2], &curve, &error));
    FAILS_CLEANLY(sinew_controller_set_state(animator, controller, "move", 0, &error), SINEW_ERROR_DATA,
                  "clip \"run\"");
    FAILS_CLEANLY(sinew_animator_add_controller(animator, &desc, NULL, &error), SINEW_ERROR_DATA, "clip \"run\"");
}

static void locomotion_and_gaits_are_checked(void **state)
{
    (void)state;
    start_with_a_library();
    sinew_rig *rig = sinew_animator_rig(animator);
    sinew_machine *made;
    DESC(sinew_locomotion_desc, desc);
    desc.library = library;
#define CREATE sinew_locomotion_create(rig, &desc, MADE(made), &error)
    REFUSED_WITH(rig, NULL, CREATE, "rig is NULL");
    REFUSED_WITH(desc.size, 0, CREATE, "sinew_locomotion_desc_init");
    REFUSED_WITH(desc.library, NULL, CREATE, "needs a clip");
    REFUSED_WITH(desc.walk_speed, -1, CREATE, "from 0 to a million");
    REFUSED_WITH(desc.run_speed, NAN, CREATE, "from 0 to a million");
    REFUSED_WITH(desc.walk_above, -1, CREATE, "from 0 to a million");
    REFUSED_WITH(desc.run_above, 2e6F, CREATE, "from 0 to a million");
    REFUSED_WITH(desc.fade_seconds, -1, CREATE, "times not negative");
    REFUSED_WITH(desc.fall_delay, -1, CREATE, "times not negative");
    REFUSED_WITH(desc.run_above, 0.05F, CREATE, "run_above, 0.05, is less than walk_above, 0.1");
    REFUSED_WITH(desc.jump, foreign_clip(), CREATE, "state \"jump\": a clip");
#undef CREATE
    REFUSED(sinew_locomotion_create(rig, &desc, NULL, &error), "out_machine is NULL");
    DESC(sinew_gait, gait);
    FAILS_CLEANLY(sinew_clip_measure_gait(clips[1], rig, &gait, &error), SINEW_ERROR_UNSUPPORTED, "two legs");
    REFUSED(sinew_clip_measure_gait(NULL, rig, &gait, &error), "clip is NULL");
    REFUSED(sinew_clip_measure_gait(clips[1], NULL, &gait, &error), "rig is NULL");
    REFUSED(sinew_clip_measure_gait(clips[1], rig, NULL, &error), "gait is NULL");
    REFUSED(sinew_clip_measure_gait(clips[1], rig, &(sinew_gait){0}, &error), "sinew_gait_init");
}

static void a_player_is_checked(void **state)
{
    (void)state;
    start_with_a_library();
    sinew_player *player;
    DESC(sinew_player_desc, desc);
#define CREATE sinew_player_create(animator, library, &desc, MADE(player), &error)
    REFUSED_WITH(animator, NULL, CREATE, "animator is NULL");
    REFUSED_WITH(library, NULL, CREATE, "library is NULL");
    REFUSED_WITH(desc.size, 0, CREATE, "sinew_player_desc_init");
    REFUSED_WITH(desc.group, 0, CREATE, "other than 0");
    REFUSED_WITH(desc.priority, SINEW_PRIORITY_FROM_CLIP, CREATE, "seven priorities");
    REFUSED(sinew_player_create(animator, library, NULL, NULL, &error), "out_player is NULL");
    OK(CREATE);
#undef CREATE
    OK(sinew_player_play(kept(player), "walk", true, false, &error));
    sinew_player_pause(player);
    REFUSED(sinew_player_play(player, NULL, true, true, &error), "clip is NULL");
    REFUSED(sinew_player_cross_fade(player, NULL, 0, true, &error), "clip is NULL");
    REFUSED(sinew_player_cross_fade(player, "run", -1, true, &error), "a fade must last");
    REFUSED(sinew_player_stop(player, NAN), NULL);
    REFUSED(sinew_player_set_speed(player, INFINITY), NULL);
    REFUSED(sinew_player_play(NULL, "run", true, true, &error), "player is NULL");
    REFUSED(sinew_player_cross_fade(NULL, "run", 0, true, &error), "player is NULL");
    REFUSED(sinew_player_stop(NULL, 0), NULL);
    REFUSED(sinew_player_seek(NULL, 0), NULL);
    REFUSED(sinew_player_set_speed(NULL, 1), NULL);
    REFUSED(sinew_player_query(NULL, NULL), NULL);
    sinew_player_resume(NULL);
    assert_null(sinew_player_library(NULL));
}

static void a_recorder_is_checked(void **state)
{
    (void)state;
    start_with_a_library();
    DESC(sinew_recorder_desc, desc);
#define CREATE sinew_recorder_create(animator, &desc, MADE(recorder), &error)
    REFUSED_WITH(animator, NULL, CREATE, "animator is NULL");
    REFUSED_WITH(desc.size, 0, CREATE, "sinew_recorder_desc_init");
    REFUSED_WITH(desc.samples_per_second, 0, CREATE, "samples_per_second");
    REFUSED_WITH(desc.samples_per_second, 10001, CREATE, "at most 10,000");
    REFUSED_WITH(desc.duration, NAN, CREATE, "its duration a number");
    REFUSED(sinew_recorder_create(animator, NULL, NULL, &error), "out_recorder is NULL");
    OK(CREATE);
#undef CREATE
    kept(recorder);
    play_with(animator, clips[1], play_defaults());
    sinew_clip *made;
    REFUSED(sinew_recorder_advance(recorder, -1, &error), "0 seconds or more");
    REFUSED(sinew_recorder_capture(recorder, INFINITY, NULL, 0, &error), "0 seconds or more");
    FAILS_CLEANLY(sinew_recorder_capture(recorder, 1e9, NULL, 0, &error), SINEW_ERROR_LIMIT, "67108864 transforms");
    REFUSED(sinew_recorder_advance(NULL, 1, &error), "recorder is NULL");
    REFUSED(sinew_recorder_capture(NULL, 1, NULL, 0, &error), "recorder is NULL");
    REFUSED(sinew_recorder_make_clip(NULL, NULL, MADE(made), &error), "recorder is NULL");
    REFUSED(sinew_recorder_make_clip(recorder, &(sinew_clip_desc){0}, MADE(made), &error), "sinew_clip_desc_init");
    REFUSED(sinew_recorder_make_clip(recorder, NULL, NULL, &error), "out_clip is NULL");
}

static void an_update_that_is_refused_and_repeated_is_the_same_as_one(void **state)
{
    (void)state;
    start_with_a_library();
    DESC(sinew_locomotion_desc, desc);
    desc.library = library;
    OK(sinew_locomotion_create(sinew_animator_rig(animator), &desc, &machine, &error));
    kept(machine);
    sinew_animator *const pair[] = {animator, animator_of(sinew_animator_rig(animator))};
    sinew_controller controller;
    for (int i = 0; i < 2; i++) {
        controller = control(pair[i], running(machine));
        OK(sinew_controller_set_motion(pair[i], controller, (sinew_vec3){0, 0, 1}, true));
    }
    FAILS(sinew_crowd_update((sinew_animator *[]){animator, NULL}, 2, 0.1, NULL, &error), SINEW_ERROR_ARGUMENT, "NULL");
    NEAR(posed_x(animator, ARM), 0, 0);
    OK(sinew_crowd_update(pair, 2, 0.1, NULL, &error));
    assert_int_equal(sinew_animator_track_count(pair[0]), sinew_animator_track_count(pair[1]));
    NEAR(posed_x(pair[0], ARM), posed_x(pair[1], ARM), 0);
    NEAR(posed_x(animator, ARM), 10 * 0.1 / 0.15, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(states_are_checked),
        REFUSAL_TEST(transitions_are_checked),
        REFUSAL_TEST(a_controller_is_checked),
        REFUSAL_TEST(a_state_whose_clip_was_spoilt_is_not_half_entered),
        REFUSAL_TEST(locomotion_and_gaits_are_checked),
        REFUSAL_TEST(a_player_is_checked),
        REFUSAL_TEST(a_recorder_is_checked),
        REFUSAL_TEST(an_update_that_is_refused_and_repeated_is_the_same_as_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
