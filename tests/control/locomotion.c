#include "support/motion.h"

static sinew_asset *body;
static sinew_animator *animator;
static sinew_controller controller;

static sinew_locomotion_desc stock(void)
{
    body = kept(builtin("r15"));
    DESC(sinew_locomotion_desc, desc);
    desc.library = body;
    return desc;
}

static void start(sinew_locomotion_desc desc, float airborne_above)
{
    sinew_machine *machine;
    OK(sinew_locomotion_create(sinew_asset_rig(body, 0), &desc, &machine, &error));
    animator = animator_of(sinew_asset_rig(body, 0));
    sinew_controller_desc layer = running(kept(machine));
    layer.airborne_above = airborne_above;
    controller = control(animator, layer);
}

static const char *move(float speed, float rise, bool grounded, int frames)
{
    for (int i = 0; i < frames; i++) {
        OK(sinew_controller_set_motion(animator, controller, (sinew_vec3){0, rise, -speed}, grounded));
        advance_by(animator, 1.0 / 60);
    }
    return status_of(animator, controller).state;
}

static void it_idles_walks_runs_jumps_and_falls(void **state)
{
    (void)state;
    sinew_locomotion_desc desc = stock();
    desc.run_above = 10;
    start(desc, 0);
    assert_string_equal(move(0, 0, true, 2), "idle");
    assert_string_equal(move(4, 0, true, 1), "walk");
    assert_string_equal(move(16, 0, true, 1), "run");
    assert_string_equal(move(16, 40, false, 1), "jump");
    assert_string_equal(move(16, -1, false, 1), "fall");
    assert_string_equal(move(16, 0, true, 1), "run");
    /* A bump is no fall, but a ledge is. */
    assert_string_equal(move(16, -1, false, 5), "run");
    assert_string_equal(move(16, 0, true, 1), "run");
    assert_string_equal(move(16, -9, false, 9), "fall");
    assert_string_equal(move(0, 0, true, 1), "idle");
}

static void a_speed_that_trembles_at_a_threshold_changes_state_once(void **state)
{
    (void)state;
    sinew_locomotion_desc desc = stock();
    desc.walk_above = 1;
    desc.run_above = 10;
    start(desc, 0);
    seed_random(1);
    for (int threshold = 1; threshold <= 10; threshold += 9) {
        const char *last = status_of(animator, controller).state;
        int changes = 0;
        for (int frame = 0; frame < 300; frame++) {
            const char *now = move((float)threshold * random_between(0.9F, 1.1F), 0, true, 1);
            changes += now != last;
            last = now;
        }
        REQUIRE(changes == 1);
    }
}

static const char *clip_of_state(const char *name)
{
    if (sinew_controller_set_state(animator, controller, name, 0, NULL) != SINEW_OK) {
        return "";
    }
    DESC(sinew_track_status, track);
    OK(sinew_track_query(animator, status_of(animator, controller).track, &track));
    return sinew_clip_describe(track.clip)->name;
}

static void clips_are_found_by_the_names_that_packs_give_them(void **state)
{
    (void)state;
    const char *const names[] = {"Lie_Idle",  "Idle_Loop", "Walk_Back",  "WalkForward", "Drunk",    "Sprint",
                                 "Rig|JOG_F", "Jump_Land", "Jump_Start", "Jump_Loop",   "DeathFall"};
    sinew_locomotion_desc desc = stock();
    sinew_asset *library;
    OK(sinew_asset_create(context, "test", &library, &error));
    desc.library = kept(library);
    for (size_t i = 0; i < COUNT(names); i++) {
        DESC(sinew_clip_desc, named);
        named.name = names[i];
        named.duration = 1;
        sinew_clip *clip;
        OK(sinew_clip_create(context, &named, &clip, &error));
        OK(sinew_asset_add_clip(library, kept(clip), &error));
    }
    /* Above the usual speed for a run, as in a rig that is in centimetres. */
    desc.walk_above = 20;
    start(desc, 0);
    const char *const expected[][2] = {
        {"idle", "Idle_Loop"}, {"walk", "WalkForward"}, {"run", "Rig|JOG_F"}, {"jump", "Jump_Loop"}, {"fall", ""}};
    for (size_t i = 0; i < COUNT(expected); i++) {
        assert_string_equal(clip_of_state(expected[i][0]), expected[i][1]);
    }
}

static void the_stock_gaits_are_measured(void **state)
{
    (void)state;
    stock();
    const char *const names[] = {"idle", "walk", "run"};
    for (size_t i = 0; i < COUNT(names); i++) {
        DESC(sinew_gait, gait);
        OK(sinew_clip_measure_gait(sinew_asset_find_clip(body, names[i], &error), sinew_asset_rig(body, 0), &gait,
                                   &error));
        NEAR(gait.speed, sinew_stock_clip_speed(names[i]), 0.08 * sinew_stock_clip_speed(names[i]));
    }
}

/* The slowest that the left foot moves over the ground, taking three frames at a time. */
static float least_slip(float speed)
{
    const int32_t foot = joint_named(sinew_asset_rig(body, 0), "LeftFoot");
    move(speed, 0, true, 90);
    float least = INFINITY, last = origin_of(animator, foot).z;
    for (int i = 0; i < 60; i++) {
        move(speed, 0, true, 3);
        const float now = origin_of(animator, foot).z;
        least = fminf(least, speed - (now - last) * 20);
        last = now;
    }
    return least;
}

static void the_feet_keep_pace_with_the_ground(void **state)
{
    (void)state;
    start(stock(), 0);
    const float speeds[] = {2, 4, 7, 11, 16, 20};
    for (size_t i = 0; i < COUNT(speeds); i++) {
        NEAR(least_slip(speeds[i]), 0, 0.25 * speeds[i]);
    }
}

static void it_can_tell_its_motion_from_its_placement(void **state)
{
    (void)state;
    start(stock(), 7);
    char seen[16] = "";
    for (int frame = 0; frame < 200; frame++) {
        const float t = (float)frame / 60, flight = fmaxf(t - 1, 0);
        place_at(animator, (sinew_vec3){4 * fmaxf(t - 0.5F, 0), fmaxf(20 * flight - 17.5F * flight * flight, 0), 0}, 1);
        advance_by(animator, 1.0 / 60);
        const size_t length = strlen(seen);
        if (length == 0 || (seen[length - 1] != status_of(animator, controller).state[0] && length < 15)) {
            seen[length] = status_of(animator, controller).state[0];
        }
    }
    assert_string_equal(seen, "iwjfw");
    NEAR(sinew_controller_parameter(animator, controller, "speed"), 4, 1e-2);
}

/* Clips that differ only in their names, on a body with no legs to measure. */
static void make_library(const char *const *names, size_t count)
{
    OK(sinew_asset_create(context, NULL, &body, &error));
    OK(sinew_asset_add_rig(kept(body), simple_rig(), &error));
    for (size_t i = 0; i < count; i++) {
        sinew_clip *clip = empty_clip(0.25);
        sinew_clip_desc desc = *sinew_clip_describe(clip);
        desc.name = names[i];
        OK(sinew_clip_configure(clip, &desc, &error));
        OK(sinew_asset_add_clip(body, clip, &error));
    }
}

static const char *clip_at(float speed)
{
    move(speed, 0, true, 2);
    return sinew_clip_describe(track_state(animator, status_of(animator, controller).track).clip)->name;
}

static void the_plainest_name_wins_and_unknown_speeds_change_at_three_metres_a_second(void **state)
{
    (void)state;
    static const char *const names[] = {"Sword_Idle", "Idle_Long", "Idle_A", "Idle_Other", "Bow_Idle",
                                        "CATWALK",    "NPCWalk",   "Drunk",  "Rig|Jog"};
    make_library(names, COUNT(names));
    DESC(sinew_locomotion_desc, desc);
    desc.library = body;
    start(desc, 0);
    assert_string_equal(clip_at(0), "Idle_A");
    assert_string_equal(clip_at(2.9F), "NPCWalk");
    assert_string_equal(clip_at(3.1F), "Rig|Jog");
}

static void a_take_off_and_a_landing_play_through_and_a_lone_run_serves_for_any_speed(void **state)
{
    (void)state;
    static const char *const names[] = {"Run", "Jump", "Crouch", "Thud"};
    make_library(names, COUNT(names));
    DESC(sinew_locomotion_desc, desc);
    desc.library = body;
    desc.take_off = sinew_asset_clip(body, 2);
    desc.land = sinew_asset_clip(body, 3);
    start(desc, 0);
    assert_string_equal(move(0, 3, false, 14), "take_off");
    assert_string_equal(move(0, 3, false, 3), "jump");
    assert_string_equal(move(0, -3, false, 30), "jump");
    assert_string_equal(move(0, 0, true, 14), "land");
    assert_string_equal(move(0, 0, true, 3), "idle");
    assert_string_equal(move(0.2F, 0, true, 1), "run");
}

static void what_it_has_gauged_is_rolled_back(void **state)
{
    (void)state;
    make_library((const char *[]){"Walk"}, 1);
    DESC(sinew_locomotion_desc, desc);
    desc.library = body;
    start(desc, 1);
    place_at(animator, (sinew_vec3){0, 0, 0}, 0);
    advance_by(animator, 0.5);
    uint8_t bytes[1024];
    size_t size;
    OK(sinew_animator_save(animator, bytes, sizeof bytes, &size, &error));
    for (int i = 1; i <= 2; i++) {
        place_at(animator, (sinew_vec3){0, 0, (float)i}, 0);
        advance_by(animator, 0.5);
        NEAR(sinew_controller_parameter(animator, controller, "speed"), 2 * i, 1e-6);
        OK(sinew_animator_restore(animator, bytes, size, NULL, &error));
    }
}

static void with_no_idle_clip_it_still_comes_to_rest(void **state)
{
    (void)state;
    make_library((const char *[]){"Walk"}, 1);
    DESC(sinew_locomotion_desc, desc);
    desc.library = body;
    start(desc, 0);
    assert_string_equal(move(1, 0, true, 15), "walk");
    assert_string_equal(move(0, 0, true, 15), "idle");
    assert_int_equal(sinew_animator_track_count(animator), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(it_idles_walks_runs_jumps_and_falls),
        FIGURE_TEST(a_speed_that_trembles_at_a_threshold_changes_state_once),
        FIGURE_TEST(clips_are_found_by_the_names_that_packs_give_them),
        FIGURE_TEST(the_stock_gaits_are_measured),
        FIGURE_TEST(the_feet_keep_pace_with_the_ground),
        FIGURE_TEST(it_can_tell_its_motion_from_its_placement),
        FIGURE_TEST(the_plainest_name_wins_and_unknown_speeds_change_at_three_metres_a_second),
        FIGURE_TEST(a_take_off_and_a_landing_play_through_and_a_lone_run_serves_for_any_speed),
        FIGURE_TEST(what_it_has_gauged_is_rolled_back),
        FIGURE_TEST(with_no_idle_clip_it_still_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
