/* Each rule of a mover's profile, its states, its health and its events. */
#include "support/sight.h"
#include "support/yard.h"

#include <stdio.h>
#include <string.h>

static const int rates[] = {20, 60, 144};

static int open_floor(void **state)
{
    open_context(state);
    open_yard(BOXES);
    add_floor();
    put(0, 0, 0);
    return 0;
}

static int close_floor(void **state)
{
    close_yard();
    return close_context(state);
}

#define ON_A_FLOOR(function) cmocka_unit_test_setup_teardown(function, open_floor, close_floor)

/* The waiting events, as words. */
static const char *told(void)
{
    static const char *const names[] = {"state",   "died",    "health", "damaged",  "arrived",  "running",
                                        "jumping", "falling", "seated", "platform", "swimming", "climbing"};
    static char text[2048];
    size_t length = 0;
    text[0] = '\0';
    for (sinew_mover_event event; sinew_mover_next_event(mover, &event);) {
        char *end = text + length;
        length += (size_t)(event.kind == SINEW_MOVER_EVENT_STATE_CHANGED
                               ? snprintf(end, sizeof text - length, ">%s ", sinew_mover_state_name(event.to))
                               : snprintf(end, sizeof text - length, "%s(%.2g) ", names[event.kind], event.value));
    }
    return text;
}

static float jump_peak(int rate)
{
    OK(sinew_mover_jump(mover));
    return run_at(2, rate).top;
}

static void walk_speed_is_metres_a_second_at_any_tick_rate(void **state)
{
    (void)state;
    SET(walk_speed, 6);
    steer(3, 7, 0);
    run(1);
    for (size_t i = 0; i < COUNT(rates); i++) {
        const sinew_mover_status before = status();
        run_at(1, rates[i]);
        NEAR(status().position.x - before.position.x, 6, 1e-4);
        NEAR(status().distance - before.distance, 6, 1e-4);
    }
    /* Ticks between substeps are even too. */
    for (int i = 0; i < 20; i++) {
        const float before = status().position.x;
        run_at(1.0 / 144, 144);
        NEAR(status().position.x - before, 6.0 / 144, 1e-5);
    }
    CONTROL(sprint, true);
    run(1);
    NEAR(status().velocity.x, 7.8, 1e-4);
    CONTROL(sneak, true);
    steer(0.5F, 0, 0);
    run(1);
    NEAR(status().velocity.x, 0.9, 1e-4);
}

static void jump_power_is_a_speed_and_the_peak_is_the_same_at_any_tick_rate(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT(rates); i++) {
        NEAR(jump_peak(rates[i]), 1.030, 0.002);
    }
    SET(fall_drag, 1);
    NEAR(jump_peak(60), 8.4 * 8.4 / 64, 0.002);
    SET(jump_power, 9);
    for (size_t i = 0; i < COUNT(rates); i++) {
        NEAR(jump_peak(rates[i]), 81.0 / 64 - 0.003, 0.003);
        SET(substep_rate, (float)rates[i]);
    }
    SET(gravity_scale, 2);
    NEAR(jump_peak(144), 81.0 / 128, 0.002);
    SET(gravity_scale, -1);
    NEAR(run(1).top, 16, 0.01);
}

static void the_accelerations_say_how_soon_it_starts_and_stops(void **state)
{
    (void)state;
    SET(walk_speed, 6);
    SET(ground_acceleration, 36);
    SET(ground_deceleration, 6);
    steer(0, 0, 1);
    run(0.1);
    NEAR(status().velocity.z, 3.6, 1e-4);
    run(0.9);
    steer(0, 0, 0);
    run(2);
    NEAR(status().position.z, 5.5 + 3, 1e-3);
}

static void drag_is_the_share_of_speed_that_a_second_of_air_leaves(void **state)
{
    (void)state;
    SET(air_drag, 0.667F);
    SET(gravity_scale, 0);
    for (size_t i = 0; i < COUNT(rates); i++) {
        put(0, 500, 0);
        OK(sinew_mover_set_velocity(mover, (sinew_vec3){10, -10, 0}));
        run_at(1, rates[i]);
        VEC3_NEAR(status().velocity, 6.67F, -6.676F, 0, 1e-4);
    }
    put(0, 500, 0);
    steer(1, 0, 0);
    run(0.5);
    NEAR(status().velocity.x, 1.82, 1e-4);
    run(2);
    NEAR(status().velocity.x, 4.444, 1e-4);
    SET(air_deceleration, 100);
    steer(0, 0, 0);
    run(0.1);
    NEAR(status().velocity.x, 0, 0);
}

static void coyote_time_forgives_a_late_jump_once(void **state)
{
    (void)state;
    add_box(0, 25, 0, 2, 50, 2);
    SET(jump_buffer, 0);
    for (int late = 0; late < 2; late++) {
        put(0, 50, 0);
        steer(1, 0, 0);
        while (status().grounded) {
            run(1.0 / 60);
        }
        run(late ? 0.15 : 0.12);
        OK(sinew_mover_jump(mover));
        run(1.0 / 60);
        const float speed = status().velocity.y;
        REQUIRE(late ? speed < 0 : speed > 7);
        OK(sinew_mover_jump(mover));
        run(1.0 / 60);
        REQUIRE(status().velocity.y < speed);
    }
}

static void the_jump_buffer_keeps_an_early_jump(void **state)
{
    (void)state;
    for (int early = 0; early < 2; early++) {
        put(0, 4, 0); /* It lands after 0.52 seconds. */
        run(early ? 0.3 : 0.4);
        OK(sinew_mover_jump(mover));
        run(early ? 0.3 : 0.2);
        assert_int_equal(status().state, early ? SINEW_MOVER_STANDING : SINEW_MOVER_JUMPING);
        REQUIRE(!sinew_mover_get_controls(mover)->jump);
    }
}

static void it_turns_to_face_its_way_at_ten_radians_a_second(void **state)
{
    (void)state;
    steer(1, 0, 0);
    run(0.1);
    NEAR(status().heading, -1, 1e-5);
    run(0.1);
    NEAR(status().heading, -90 * DEGREE, 1e-5);
    OK(sinew_mover_set_heading(mover, 3));
    steer(0.5F, 0, 0.5F);
    run(0.05);
    NEAR(status().heading, 3.5 - 360 * DEGREE, 1e-5);
    SET(auto_rotate, false);
    run(1);
    NEAR(status().heading, 3.5 - 360 * DEGREE, 1e-5);
}

static void move_to_goes_straight_there_and_says_so_once(void **state)
{
    (void)state;
    for (int fast = 0; fast < 2; fast++) {
        put(0, 0, 0);
        SET(walk_speed, fast ? 100 : 4);
        SET(ground_acceleration, 1e6F);
        SET(ground_deceleration, 1e6F);
        OK(sinew_mover_move_to(mover, (sinew_vec3){6, 9, 8}));
        run(4);
        const char *arrival = strstr(told(), "arrived");
        REQUIRE(arrival != NULL && strstr(arrival + 1, "arrived") == NULL && !sinew_mover_get_controls(mover)->walking);
        VEC3_NEAR(status().position, 6, 0, 8, fast ? 1.5 : 0.5);
        NEAR(status().position.x / status().position.z, 0.75, 1e-5);
    }
}

static void states_follow_the_motion_and_tell_of_it_in_order(void **state)
{
    (void)state;
    run(1);
    assert_string_equal(told(), "");
    SET(ground_acceleration, 60);
    SET(ground_deceleration, 1000);
    steer(1, 0, 0);
    run(1);
    assert_string_equal(told(), "running(1) >running running(2) running(3) running(4) ");
    OK(sinew_mover_jump(mover));
    run(0.4);
    steer(0, 0, 0);
    assert_string_equal(told(), "running(0) jumping(1) >jumping jumping(0) falling(1) >falling ");
    OK(sinew_mover_set_velocity(mover, (sinew_vec3){0, -5, 0}));
    run(1);
    assert_string_equal(told(), "falling(0) >standing ");
    REQUIRE(status().floor.id != 0);
}

static void sitting_and_platform_standing_take_the_controls_away(void **state)
{
    (void)state;
    steer(1, 0, 0);
    CONTROL(platform_stand, true);
    NEAR(jump_peak(60), 0, 0);
    OK(sinew_mover_change_state(mover, SINEW_MOVER_SEATED));
    run(1);
    assert_string_equal(told(), "platform(1) >platformStanding platform(0) seated(1) >seated ");
    NEAR(status().position.x, 0, 0);
    NEAR(jump_peak(60), 1.03, 0.002);
    REQUIRE(!sinew_mover_get_controls(mover)->sit && status().position.x > 1);
}

static void swimming_climbing_and_flying_have_no_weight(void **state)
{
    (void)state;
    steer(0, 1, 0);
    CONTROL(swim, true);
    run(1);
    NEAR(status().position.y, 3.906, 0.01);
    steer(0, 0, 0);
    OK(sinew_mover_change_state(mover, SINEW_MOVER_CLIMBING));
    run(1);
    OK(sinew_mover_change_state(mover, SINEW_MOVER_FLYING));
    run(1);
    NEAR(status().position.y, 4.317, 0.01);
    assert_string_equal(told(), "swimming(4.3) >swimming swimming(0) climbing(4.3) >climbing climbing(0) >flying ");
    steer(0, -1, 0);
    run(3);
    NEAR(status().position.y, 0, 0.005);
}

static void health_is_lost_regained_and_held_to_its_most(void **state)
{
    (void)state;
    OK(sinew_mover_take_damage(mover, 5));
    run(0.1);
    assert_string_equal(told(), "health(15) damaged(5) ");
    SET(health_regen, 2);
    run(1);
    NEAR(status().health, 17, 1e-4);
    run(5);
    NEAR(status().health, 20, 0);
    OK(sinew_mover_set_health(mover, 40));
    SET(max_health, 40);
    run(0.1);
    NEAR(status().health, 40, 0);
    told();
    steer(1, 0, 0);
    OK(sinew_mover_take_damage(mover, 100));
    NEAR(jump_peak(60), 0, 0);
    assert_string_equal(told(), "health(0) damaged(40) >dead died(0) ");
    NEAR(status().position.x, 0, 0);
}

static void a_state_that_is_off_takes_its_ability_away(void **state)
{
    (void)state;
    static const sinew_mover_state off[] = {SINEW_MOVER_JUMPING, SINEW_MOVER_RUNNING, SINEW_MOVER_SEATED,
                                            SINEW_MOVER_DEAD};
    for (size_t i = 0; i < COUNT(off); i++) {
        OK(sinew_mover_enable_state(mover, off[i], false));
        REQUIRE(!sinew_mover_state_enabled(mover, off[i]));
    }
    steer(1, 0, 0);
    CONTROL(sit, true);
    OK(sinew_mover_set_health(mover, 0));
    NEAR(jump_peak(60), 0, 0);
    assert_string_equal(told(), "health(0) damaged(20) ");
    NEAR(status().position.x, 0, 0);
    OK(sinew_mover_enable_state(mover, SINEW_MOVER_DEAD, true));
    run(0.1);
    assert_int_equal(status().state, SINEW_MOVER_DEAD);
}

static void it_passes_through_what_is_not_solid_or_not_on_its_layers(void **state)
{
    (void)state;
    const sinew_collider ghost = add_box(2, 1, 0, 1, 2, 9), glass = add_box(4, 1, 0, 1, 2, 9);
    add_box(8, 1, 0, 1, 2, 9);
    sinew_collider_desc desc = *sinew_collider_describe(world, ghost);
    desc.solid = false;
    OK(sinew_collider_configure(world, ghost, &desc, &error));
    desc = *sinew_collider_describe(world, glass);
    desc.layers = 2;
    OK(sinew_collider_configure(world, glass, &desc, &error));
    steer(1, 0, 0);
    run(2);
    NEAR(status().position.x, 3.2, 1e-4);
    SET(layers, 1);
    SET(radius, 0.5F);
    run(2);
    NEAR(status().position.x, 7, 1e-4);
}

static void bad_numbers_are_refused_by_name_and_updates_allocate_nothing(void **state)
{
    (void)state;
    sinew_mover_profile profile = *sinew_mover_get_profile(mover);
    profile.air_drag = 1.5F;
    FAILS(sinew_mover_set_profile(mover, &profile, &error), SINEW_ERROR_ARGUMENT, "air_drag is 1.5");
    FAILS(sinew_mover_update(mover, world, NAN, &error), SINEW_ERROR_ARGUMENT, "seconds");
    FAILS(sinew_mover_move(mover, (sinew_vec3){NAN, 0, 0}), SINEW_ERROR_ARGUMENT, NULL);
    const size_t calls = allocations.calls;
    steer(1, 0, 0);
    OK(sinew_mover_update(mover, world, 1e12, &error));
    NEAR(status().position.x, 60 * 4.317 - 0.41, 0.01);
    assert_int_equal(allocations.calls, calls);
    OK(sinew_mover_update(mover, NULL, 1, &error));
    assert_int_equal(status().state, SINEW_MOVER_FALLING);
}

static void see_the_mover(void)
{
    see_mover(mover);
}

static void wrong_calls_leave_it_as_it_was(void **state)
{
    (void)state;
    watch(see_the_mover);
    sinew_mover *const movers[] = {NULL, mover};
    for (int i = 0; i < 2; i++) {
        /* No mover and a good number, and then the other way about. */
        const float number = i ? NAN : 1;
        const sinew_vec3 vector = {0, number, 0};
        const sinew_mover_state wanted = (sinew_mover_state)(10 * i);
        REFUSED(sinew_mover_move(movers[i], vector), NULL);
        REFUSED(sinew_mover_move_to(movers[i], vector), NULL);
        REFUSED(sinew_mover_set_position(movers[i], vector), NULL);
        REFUSED(sinew_mover_set_velocity(movers[i], vector), NULL);
        REFUSED(sinew_mover_set_heading(movers[i], number), NULL);
        REFUSED(sinew_mover_set_health(movers[i], number), NULL);
        REFUSED(sinew_mover_take_damage(movers[i], number), NULL);
        REFUSED(sinew_mover_update(movers[i], world, number, &error), i ? "the step is" : "mover is NULL");
        REFUSED(sinew_mover_change_state(movers[i], wanted), NULL);
        REFUSED(sinew_mover_enable_state(movers[i], wanted, false), NULL);
        REFUSED(sinew_mover_set_profile(movers[i], ZEROED(sinew_mover_profile), &error),
                i ? "_init()" : "mover is NULL");
        REFUSED(sinew_mover_set_controls(movers[i], ZEROED(sinew_mover_controls), &error),
                i ? "_init()" : "mover is NULL");
        REQUIRE(!sinew_mover_state_enabled(movers[i], wanted) && !sinew_mover_next_event(movers[i], NULL));
    }
    DESC(sinew_mover_controls, controls);
    REFUSED_WITH(controls.direction.x, NAN, sinew_mover_set_controls(mover, &controls, &error), "direction or goal");
    REFUSED_WITH(controls.walk_to.x, NAN, sinew_mover_set_controls(mover, &controls, &error), "direction or goal");
    sinew_mat4 frames[] = {sinew_mat4_identity(), sinew_mat4_identity()};
    REFUSED(sinew_mover_carry(NULL, frames, frames), NULL);
    REFUSED(sinew_mover_carry(mover, NULL, frames), NULL);
    REFUSED(sinew_mover_carry(mover, frames, NULL), NULL);
    for (int i = 0; i < 2; i++) {
        REFUSED_WITH(frames[i].m[12], NAN, sinew_mover_carry(mover, frames, frames + 1), NULL);
        REFUSED_WITH(frames[i].m[0], 0, sinew_mover_carry(mover, frames, frames + 1), NULL);
    }
    sinew_mover *made = mover;
    DESC(sinew_mover_profile, profile);
    REFUSED_WITH(profile.height, -1, sinew_mover_create(context, &profile, &made, &error), "height is -1");
    LACKS(sinew_mover_create(NULL, NULL, &made, &error), "context");
    LACKS(sinew_mover_create(context, NULL, NULL, &error), "out_mover");
    LACKS(sinew_mover_attach(made, NULL, &error), "mover");
    REFUSED(sinew_mover_jump(made), NULL);
    REQUIRE(!sinew_mover_get_profile(made) && !sinew_mover_get_controls(made) &&
            !sinew_mover_state_name((sinew_mover_state)10));
}

static void it_can_be_told_to_jump_in_the_air_or_off_a_ladder_and_to_die(void **state)
{
    (void)state;
    put(0, 50, 0);
    run(1);
    OK(sinew_mover_change_state(mover, SINEW_MOVER_JUMPING));
    run(0.05);
    assert_int_equal(status().state, SINEW_MOVER_JUMPING);
    OK(sinew_mover_change_state(mover, SINEW_MOVER_CLIMBING));
    run(1);
    OK(sinew_mover_jump(mover));
    CONTROL(sprint, true);
    run(0.05);
    REQUIRE(status().state == SINEW_MOVER_JUMPING && !sinew_mover_get_controls(mover)->climb);
    OK(sinew_mover_enable_state(mover, SINEW_MOVER_JUMPING, false));
    run(0.05);
    REQUIRE(status().velocity.y > 0 && status().state == SINEW_MOVER_FALLING);

    OK(sinew_mover_enable_state(mover, SINEW_MOVER_DEAD, false));
    OK(sinew_mover_change_state(mover, SINEW_MOVER_DEAD));
    REQUIRE(status().health == 20 && !sinew_mover_state_enabled(mover, SINEW_MOVER_DEAD));
    OK(sinew_mover_enable_state(mover, SINEW_MOVER_DEAD, true));
    OK(sinew_mover_change_state(mover, SINEW_MOVER_DEAD));
    run(0.05);
    REQUIRE(status().state == SINEW_MOVER_DEAD && sinew_mover_state_enabled(mover, SINEW_MOVER_DEAD));
}

static void the_least_profile_still_stands_and_walks(void **state)
{
    (void)state;
    SET(height, 0);
    SET(step_height, 0);
    SET(jump_power, 0);
    SET(air_drag, 0);
    add_box(0, 1.61F, 0, 100, 2, 100);
    OK(sinew_mover_jump(mover));
    steer(1, 0, 0);
    assert_int_equal(run(1).ticks_in_air, 0);
    VEC3_NEAR(status().position, 4.317F - 0.411F, 0, 0, 1e-3);
}

static bool is_all_rock(void *user, const sinew_cast *cast, sinew_hit *hit)
{
    (void)user;
    hit->depth = 1;
    hit->point = cast->origin;
    hit->normal = (sinew_vec3){1, 0, 0};
    return true;
}

static void with_no_way_out_it_stays_where_it_is(void **state)
{
    (void)state;
    OK(sinew_collision_world_set_host(world, is_all_rock, NULL));
    put(1, 2, 3);
    steer(1, 0, 0);
    run(0.1);
    VEC3_NEAR(status().position, 1, 2, 3, 0);
    VEC3_NEAR(status().velocity, 0, 0, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_A_FLOOR(walk_speed_is_metres_a_second_at_any_tick_rate),
        ON_A_FLOOR(jump_power_is_a_speed_and_the_peak_is_the_same_at_any_tick_rate),
        ON_A_FLOOR(the_accelerations_say_how_soon_it_starts_and_stops),
        ON_A_FLOOR(drag_is_the_share_of_speed_that_a_second_of_air_leaves),
        ON_A_FLOOR(coyote_time_forgives_a_late_jump_once),
        ON_A_FLOOR(the_jump_buffer_keeps_an_early_jump),
        ON_A_FLOOR(it_turns_to_face_its_way_at_ten_radians_a_second),
        ON_A_FLOOR(move_to_goes_straight_there_and_says_so_once),
        ON_A_FLOOR(states_follow_the_motion_and_tell_of_it_in_order),
        ON_A_FLOOR(sitting_and_platform_standing_take_the_controls_away),
        ON_A_FLOOR(swimming_climbing_and_flying_have_no_weight),
        ON_A_FLOOR(health_is_lost_regained_and_held_to_its_most),
        ON_A_FLOOR(a_state_that_is_off_takes_its_ability_away),
        ON_A_FLOOR(it_passes_through_what_is_not_solid_or_not_on_its_layers),
        ON_A_FLOOR(bad_numbers_are_refused_by_name_and_updates_allocate_nothing),
        ON_A_FLOOR(wrong_calls_leave_it_as_it_was),
        ON_A_FLOOR(it_can_be_told_to_jump_in_the_air_or_off_a_ladder_and_to_die),
        ON_A_FLOOR(the_least_profile_still_stands_and_walks),
        ON_A_FLOOR(with_no_way_out_it_stays_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
