/* A mover against ledges, slopes, seams and corners. Each test runs on boxes, on meshes and through a host. */
#include "support/yard.h"

static void a_ledge_under_the_step_height_is_climbed_and_one_over_it_is_not(void **state)
{
    (void)state;
    static const float steps[] = {0.05F, 0.2F, 0.6F, 1}, speeds[] = {0.2F, 6, 100};
    static const int rates[] = {20, 60, 144};
    for (stuff of = BOXES; of <= HOSTED; of++) {
        for (int i = 0; i < 4 * 3 * 2; i++) {
            const float step = steps[i % 4], speed = speeds[i / 4 % 3], ledge = step + (i < 12 ? -0.002F : 0.002F);
            open_yard(of);
            add_floor();
            add_box(100.5F, ledge / 2, 0, 200, ledge, 400);
            SET(step_height, step);
            SET(walk_speed, speed);
            OK(sinew_mover_set_velocity(mover, (sinew_vec3){speed, 0, 0}));
            steer(1, 0, i % 5 == 0 ? 1 : 0);
            assert_int_equal(run_at(speed < 1 ? 5 : 1, rates[i % 3]).ticks_in_air, 0);
            NEAR(status().position.y, ledge < step ? ledge : 0, 1e-4);
            REQUIRE((status().position.x > 0.5F) == (ledge < step));
            close_yard();
        }
    }
}

static void a_slope_under_the_limit_is_climbed_and_one_over_it_is_not(void **state)
{
    (void)state;
    static const float limits[] = {15, 45, 70};
    for (stuff of = BOXES; of <= HOSTED; of++) {
        for (int i = 0; i < 6; i++) {
            const float limit = limits[i % 3] * DEGREE, slope = limit + (i < 3 ? -0.2F : 0.2F) * DEGREE;
            open_yard(of);
            add_floor();
            add_ramp(1, slope, 60);
            SET(slope_limit, limit);
            steer(1, 0, 0);
            assert_int_equal(run(2).ticks_in_air, 0);
            if (slope < limit) {
                NEAR(status().position.x, 4.317 * 2 - 4.317 * 4.317 / (2 * 22.7), 0.02);
                REQUIRE(status().position.y > 7 * tanf(slope));
                steer(-1, 0, 0);
                assert_int_equal(run(3).ticks_in_air, 0);
            } else {
                REQUIRE(status().position.x < 1);
                /* Jumping at it gains nothing that it keeps. */
                for (int jump = 0; jump < 5; jump++) {
                    OK(sinew_mover_jump(mover));
                    REQUIRE(run(0.5).top < 1.1F);
                }
                steer(0, 0, 0);
                run(3);
            }
            NEAR(status().position.y, 0, 1e-3);
            close_yard();
        }
    }
}

static void it_holds_still_on_a_gentle_slope_and_slides_down_a_steep_one(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_floor();
        add_ramp(0, 40 * DEGREE, 40);
        put(10, 9, 0);
        run(3);
        NEAR(status().position.x, 10, 0.005);
        NEAR(status().floor_normal.x, -sinf(40 * DEGREE), 1e-3);
        SET(slope_limit, 30 * DEGREE);
        SET(slide_acceleration, 1);
        run(0.5);
        REQUIRE(status().state == SINEW_MOVER_FALLING && status().position.x > 9.5F && status().position.x < 10);
        SET(slide_acceleration, 32);
        run(4);
        REQUIRE(status().state == SINEW_MOVER_STANDING && status().position.x < 0);
        close_yard();
    }
}

static void stairs_are_walked_up_and_down_at_full_speed(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_floor();
        for (int i = 0; i < 20; i++) {
            add_box(11 + 0.28F * (float)i, 0.09F + 0.18F * (float)i, 0, 20, 0.18F, 4);
        }
        steer(1, 0, 0);
        assert_int_equal(run(2).ticks_in_air, 0);
        VEC3_NEAR(status().position, 8.224F, 3.6F, 0, 0.02);
        steer(-1, 0, 0);
        assert_int_equal(run(2.5).ticks_in_air, 0);
        NEAR(status().position.y, 0, 1e-4);
        put(8, 3.6F, 0);
        SET(follow_slopes, false);
        REQUIRE(run(2).ticks_in_air > 10);
        close_yard();
    }
}

static void a_kerb_that_leans_and_a_doorstep_under_a_lintel_are_climbed(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_floor();
        add_ramp(1, 70 * DEGREE, 0.5F / sinf(70 * DEGREE));
        add_box(11.182F, 0.25F, 0, 20, 0.5F, 4);
        add_box(14, 0.55F, 0, 20, 0.1F, 4);
        add_box(14, 3.45F, 0, 20, 2, 4);
        steer(1, 0, 0);
        run(2);
        REQUIRE(status().position.x > 8);
        NEAR(status().position.y, 0.6, 1e-4);
        close_yard();
    }
}

static void a_stack_of_crates_that_is_not_quite_flush_is_no_staircase(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_floor();
        for (int i = 0; i < 4; i++) {
            add_box(2 + 0.03F * (float)i, 0.25F + 0.5F * (float)i, 0, 2, 0.5F, 9);
        }
        steer(1, 0, 0);
        NEAR(run(0.6).top, 0, 1e-4);
        close_yard();
    }
}

static void a_lintel_ends_a_jump_and_does_not_throw_it_back(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_floor();
        add_box(2, 2.5F, 0, 2, 1, 9);
        put(0.85F, 0, 0);
        OK(sinew_mover_jump(mover));
        REQUIRE(run(0.4).top < 0.3F);
        VEC3_NEAR(status().position, 0.85F, 0, 0, 0.01);
        close_yard();
    }
}

static void nothing_is_passed_through_at_100_metres_a_second(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_box(0, 0, 0, 100, 0, 100);
        add_box(20, 50, 0, 0.001F, 100, 100);
        add_box(0, 30, 0, 100, 0.001F, 100);
        seed_random(1);
        for (int i = 0; i < 30; i++) {
            put(random_between(10, 19), i % 2 ? 0 : random_between(0, 9), 0);
            const sinew_vec3 throws[] = {{100, 0, 0}, {0, -100, 0}, {70, 100, 3}, {70, -70, -3}, {1000, 0, 0}};
            OK(sinew_mover_set_velocity(mover, throws[i % 5]));
            REQUIRE(run_at(0.5, 20).top < 28.21F);
            REQUIRE(status().position.x < 19.71F && status().position.y > -0.01F);
        }
        close_yard();
    }
}

static void seams_in_floors_and_walls_cost_no_speed(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        for (int i = 0; i < 30 * 3; i++) {
            const float x = (float)(i % 30), level = floorf((float)i / 30);
            add_box(x, -0.5F, level - 1, 1, 1, 1);
            add_box(x, level + 0.5F, 1, 1, 1, 1);
        }
        steer(0.8F, 0, 0.6F);
        run(1);
        const float start = status().position.x;
        const outing seen = run(4);
        REQUIRE(seen.ticks_in_air == 0 && seen.top < 1e-4F);
        VEC3_NEAR(status().position, start + 4 * 0.8F * 4.317F, 0, 0.2F, 0.005);
        OK(sinew_mover_jump(mover));
        NEAR(run(0.3).top, 1.03, 0.005);
        /* The jump reaches the seam at a height of 1, which is no ledge. */
        run(0.5);
        NEAR(status().position.y, 0, 1e-4);
        close_yard();
    }
}

static void a_corner_stops_it_dead_and_lets_it_go(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        for (int half_angle = 10; half_angle <= 80; half_angle += 35) {
            open_yard(of);
            add_floor();
            for (int side = -1; side <= 1; side += 2) {
                add_turned_box((sinew_vec3){6, 2, 0}, (sinew_vec3){30, 4, 0.01F},
                               sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, (float)(side * half_angle) * DEGREE));
            }
            steer(1, 0, 0.05F);
            run(4);
            const sinew_vec3 stopped = status().position;
            VEC3_NEAR(stopped, 6 - 0.305F / sinf((float)half_angle * DEGREE), 0, 0, 0.03);
            for (int i = 0; i < 30; i++) {
                run(1.0 / 60);
                VEC3_NEAR(status().position, stopped.x, 0, stopped.z, 1e-4);
            }
            OK(sinew_mover_jump(mover));
            NEAR(run(1).top, 1.03, 0.005);
            steer(-1, 0, 0);
            run(1);
            NEAR(status().position.x, stopped.x - 3.906, 0.05);
            close_yard();
        }
    }
}

static void it_stands_in_a_steep_gully_and_can_jump_out(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        for (int side = -1; side <= 1; side += 2) {
            add_turned_box((sinew_vec3){0, 0, 0}, (sinew_vec3){20, 0.01F, 40},
                           sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, (float)side * 60 * DEGREE));
        }
        put(0.5F, 3, 0);
        run(2);
        assert_int_equal(status().state, SINEW_MOVER_STANDING);
        steer(0, 0, 1);
        assert_int_equal(run(1).ticks_in_air, 0);
        NEAR(status().position.z, 3.906, 0.02);
        OK(sinew_mover_jump(mover));
        NEAR(run(1).top, 0.31 + 1.03, 0.02);
        close_yard();
    }
}

static void it_stands_at_the_bottom_of_a_steep_funnel(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        for (int side = 0; side < 3; side++) {
            const sinew_vec3 angles = {75 * DEGREE, (float)side * 120 * DEGREE, 0};
            add_turned_box((sinew_vec3){0, 0, 0}, (sinew_vec3){40, 0.01F, 40},
                           sinew_quat_from_euler(angles, SINEW_EULER_YXZ));
        }
        put(0.2F, 5, 0.1F);
        run(2);
        assert_int_equal(run(1).ticks_in_air, 0);
        const float bottom = status().position.y;
        OK(sinew_mover_jump(mover));
        NEAR(run(1).top - bottom, 1.03, 0.01);
        close_yard();
    }
}

static void an_all_but_sheer_face_within_the_limit_is_climbed_at_a_sane_speed(void **state)
{
    (void)state;
    open_yard(BOXES);
    add_floor();
    add_ramp(0.4F, 88 * DEGREE, 200);
    SET(slope_limit, 89 * DEGREE);
    steer(1, 0, 0);
    assert_in_range(run(1).top, 9, 13);
    close_yard();
}

static void it_stands_level_on_an_edge_and_jumps_onto_one_block_but_no_higher(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        add_floor();
        add_box(6, 0.5F, 0, 10, 1, 2);
        add_box(6, 0.6F, 5, 10, 1.2F, 2);
        put(0.75F, 1, 0);
        run(1);
        VEC3_NEAR(status().position, 0.75F, 1, 0, 1e-4);
        for (int high = 0; high < 2; high++) {
            put(0, 0, high ? 5 : 0);
            steer(1, 0, 0);
            run(0.5);
            OK(sinew_mover_jump(mover));
            run(1.5);
            NEAR(status().position.y, high ? 0 : 1, 1e-4);
        }
        close_yard();
    }
}

static void it_gets_out_of_what_it_is_put_in_and_never_through_the_floor(void **state)
{
    (void)state;
    open_yard(BOXES);
    add_floor();
    add_box(10, 1.5F, 0, 8, 3, 8);
    add_box(-10, 2.5F, 0, 4, 2, 4);
    put(0, -0.4F, 0);
    VEC3_NEAR(status().position, 0, 0, 0, 1e-4);
    put(6.1F, 0, 0);
    VEC3_NEAR(status().position, 5.7F, 0, 0, 1e-4);
    put(10, 0, 0);
    run(1);
    VEC3_NEAR(status().position, 10, 3, 0, 1e-4);
    put(-10, 0, 0);
    steer(1, 0, 0);
    REQUIRE(run(1).top < 0.01F && status().position.x > -7);
    close_yard();
}

static void a_wanderer_in_a_heap_of_boxes_is_never_inside_one(void **state)
{
    (void)state;
    for (stuff of = BOXES; of <= HOSTED; of++) {
        open_yard(of);
        seed_random(7 + (uint64_t)of);
        add_floor();
        for (int i = 0; i < 70; i++) {
            const sinew_vec3 middle = random_vector(-8, 8), size = random_vector(0.1F, 3);
            add_turned_box((sinew_vec3){middle.x, middle.y / 6, middle.z}, size, random_rotation());
        }
        put(0, 6, 0);
        sinew_cast inside;
        sinew_cast_init(&inside, sizeof inside);
        inside.radius = 0.29F;
        inside.half_height = 0.6F;
        int in_air = 0;
        for (int tick = 0; tick < 6000; tick++) {
            const sinew_vec3 before = status().position;
            if (tick % 40 == 0) {
                const sinew_vec3 goal = random_vector(-8, 8);
                SET(walk_speed, tick % 400 == 0 ? 40 : 5);
                steer(goal.x - before.x, 0, goal.z - before.z);
                CONTROL(jump, goal.y > 2);
            }
            in_air = run(1.0 / 60).ticks_in_air ? in_air + 1 : 0;
            inside.origin = status().position;
            REQUIRE(inside.origin.y > -0.005F && in_air < 240);
            REQUIRE(hypotf(inside.origin.x - before.x, inside.origin.z - before.z) < 0.7F);
            inside.origin.y += 0.9F;
            REQUIRE(!sinew_collision_world_cast(world, &inside, NULL));
        }
        REQUIRE(status().distance > 100);
        close_yard();
    }
}

static void hills_of_triangles_are_crossed_without_leaving_the_ground(void **state)
{
    (void)state;
    enum { SIDE = 40 };
    static sinew_vec3 points[SIDE * SIDE];
    static uint32_t indices[6 * SIDE * SIDE];
    int32_t count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const float x = (float)(i % SIDE), z = floorf((float)i / SIDE);
        points[i] = (sinew_vec3){x, sinf(x * 0.6F) * cosf(z * 0.5F), z};
        const uint32_t quad[] = {i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1};
        for (int k = 0; k < 6 && x < SIDE - 1 && z < SIDE - 1; k++) {
            indices[count++] = quad[k];
        }
    }
    open_yard(BOXES);
    sinew_collider_desc desc = box_desc((sinew_vec3){5000, 0, 0}, (sinew_vec3){0}, (sinew_quat){0, 0, 0, 1});
    desc.kind = SINEW_COLLIDER_MESH;
    desc.mesh = make_mesh(&points[0].x, SIDE * SIDE, indices, count);
    OK(sinew_collision_world_add_collider(world, &desc, NULL, &error));
    sinew_mesh_release(desc.mesh);
    put(5002, 2, 2);
    run(1);
    steer(0.8F, 0, 0.6F);
    assert_int_equal(run(9).ticks_in_air, 0);
    NEAR(status().distance, 9 * 4.317 - 0.41, 0.05);
    close_yard();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_ledge_under_the_step_height_is_climbed_and_one_over_it_is_not),
        TEST(a_slope_under_the_limit_is_climbed_and_one_over_it_is_not),
        TEST(it_holds_still_on_a_gentle_slope_and_slides_down_a_steep_one),
        TEST(stairs_are_walked_up_and_down_at_full_speed),
        TEST(a_kerb_that_leans_and_a_doorstep_under_a_lintel_are_climbed),
        TEST(a_stack_of_crates_that_is_not_quite_flush_is_no_staircase),
        TEST(a_lintel_ends_a_jump_and_does_not_throw_it_back),
        TEST(nothing_is_passed_through_at_100_metres_a_second),
        TEST(seams_in_floors_and_walls_cost_no_speed),
        TEST(a_corner_stops_it_dead_and_lets_it_go),
        TEST(it_stands_in_a_steep_gully_and_can_jump_out),
        TEST(it_stands_at_the_bottom_of_a_steep_funnel),
        TEST(an_all_but_sheer_face_within_the_limit_is_climbed_at_a_sane_speed),
        TEST(it_stands_level_on_an_edge_and_jumps_onto_one_block_but_no_higher),
        TEST(it_gets_out_of_what_it_is_put_in_and_never_through_the_floor),
        TEST(a_wanderer_in_a_heap_of_boxes_is_never_inside_one),
        TEST(hills_of_triangles_are_crossed_without_leaving_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
