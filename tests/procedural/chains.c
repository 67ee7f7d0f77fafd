#include "base/trig.h"
#include "support/motion.h"

enum { TAIL_JOINTS = 6, LAST = TAIL_JOINTS - 1 };

/* A level tail, a metre long as far as its last joint. */
static sinew_rig *tail_rig(void)
{
    seed_random(6);
    return rolled_line((sinew_vec3[]){{0, 1, 0}, {0, 1, 0}, {0, 1, -0.25F}, {0, 1, -0.5F}, {0, 1, -0.75F}, {0, 1, -1}},
                       TAIL_JOINTS, 1);
}

static sinew_chain_desc tail_desc(void)
{
    DESC(sinew_chain_desc, desc);
    desc.first = 1;
    return desc;
}

static sinew_animator *with_tail(sinew_rig *rig, sinew_chain_desc desc)
{
    sinew_animator *animator = animator_of(rig);
    OK(sinew_animator_add_chain(animator, &desc, NULL, &error));
    return animator;
}

static sinew_vec3 step_to(sinew_animator *animator, sinew_vec3 position, float heading, double seconds)
{
    place_at(animator, position, heading);
    advance_by(animator, seconds);
    sinew_mat4 frames[TAIL_JOINTS];
    OK(sinew_animator_joint_frames(animator, (int32_t[]){0, 1, 2, 3, 4, 5}, TAIL_JOINTS, frames, &error));
    for (int i = 2; i < TAIL_JOINTS; i++) {
        NEAR(apart(sinewi_mat4_column(&frames[i], 3), sinewi_mat4_column(&frames[i - 1], 3)), 0.25, 1e-5);
    }
    return sinewi_mat4_column(&frames[LAST], 3);
}

/* Walks, weaves and turns, from rest. */
static sinew_vec3 wander(sinew_animator *animator, double time, double seconds)
{
    const sinew_vec3 position = {(float)(0.4 * (1 - sinewi_cos(5 * time))), (float)(0.04 * (1 - sinewi_cos(11 * time))),
                                 (float)(1.5 * (time - sinewi_sin(time)))};
    return step_to(animator, position, (float)(0.5 * (1 - sinewi_cos(3 * time))), seconds);
}

static void every_frame_rate_gives_the_same_swing(void **state)
{
    (void)state;
    sinew_rig *rig = tail_rig();
    const int rates[] = {60, 30, 165, 0};
    sinew_vec3 expected[12];
    for (size_t r = 0; r < COUNT(rates); r++) {
        sinew_animator *animator = with_tail(rig, tail_desc());
        double time = 0;
        wander(animator, 0, 0);
        for (size_t third = 0; third < COUNT(expected); third++) {
            const double end = (double)(third + 1) / 3;
            sinew_vec3 tip = {0, 0, 0};
            while (time < end - 1e-9) {
                const double seconds = fmin(rates[r] ? 1.0 / rates[r] : random_between(0.002F, 0.035F), end - time);
                tip = wander(animator, time += seconds, seconds);
            }
            expected[third] = r == 0 ? tip : expected[third];
            NEAR(apart(tip, expected[third]), 0, 0.01);
        }
    }
    /* It did swing. */
    REQUIRE(fabsf(expected[0].x - expected[2].x) + fabsf(expected[3].x - expected[4].x) > 0.1F);
}

static void a_hit_test_between_a_move_and_its_update_changes_nothing(void **state)
{
    (void)state;
    sinew_rig *rig = tail_rig();
    sinew_animator *plain = with_tail(rig, tail_desc()), *tested = with_tail(rig, tail_desc());
    for (int frame = 0; frame < 30; frame++) {
        const sinew_vec3 position = {0.05F * (float)frame, 0, 0}, tip = step_to(plain, position, 0, 1.0 / 60);
        if (frame > 0) {
            place_at(tested, position, 0);
            origin_of(tested, LAST);
        }
        NEAR(apart(step_to(tested, position, 0, 1.0 / 60), tip), 0, 0);
    }
}

static void a_body_that_is_moved_in_a_pause_carries_it_along(void **state)
{
    (void)state;
    sinew_chain_desc desc = tail_desc();
    desc.gravity.y = 0;
    sinew_animator *animator = with_tail(tail_rig(), desc);
    step_to(animator, (sinew_vec3){0, 0, 0}, 0, 1.0 / 60);
    step_to(animator, (sinew_vec3){0.5F, 0, 0}, 0, 0);
    const sinew_vec3 tip = step_to(animator, (sinew_vec3){0.5F, 0, 0}, 0, 1.0 / 60);
    VEC3_NEAR(tip, 0, 1, -1, 1e-4);
}

static void on_a_new_rig_it_hangs_as_one_made_for_that_rig(void **state)
{
    (void)state;
    sinew_animator *moved = with_tail(tail_rig(), tail_desc());
    step_to(moved, (sinew_vec3){0, 0, 0}, 0, 0.25);
    sinew_rig *rig = rolled_line(
        (sinew_vec3[]){{0, 1, 0}, {0, 1, 0}, {0.25F, 1, 0}, {0.5F, 1, 0}, {0.75F, 1, 0}, {1, 1, 0}}, TAIL_JOINTS, 1);
    OK(sinew_animator_set_rig(moved, rig, &error));
    sinew_animator *made = with_tail(rig, tail_desc());
    step_to(moved, (sinew_vec3){0, 0, 0}, 0, 0.25);
    step_to(made, (sinew_vec3){0, 0, 0}, 0, 0.25);
    const sinew_mat4 expected = frame_of(made, LAST);
    ALL_NEAR(frame_of(moved, LAST).m, expected.m, 16, 1e-4);
}

static void it_droops_to_where_the_spring_holds_it(void **state)
{
    (void)state;
    sinew_animator *animator = with_tail(tail_rig(), tail_desc());
    for (int frame = 0; frame < 20; frame++) {
        step_to(animator, (sinew_vec3){0, 0, 0}, 0, 0.25);
    }
    const sinew_vec3 root = origin_of(animator, 1), next = origin_of(animator, 2);
    NEAR((root.y - next.y) / (root.z - next.z), 9.81 / (100 * 0.25), 1e-3);
}

static void a_hitch_or_a_teleport_does_not_shake_it(void **state)
{
    (void)state;
    sinew_chain_desc desc = tail_desc();
    desc.gravity.y = 0;
    sinew_animator *animator = with_tail(tail_rig(), desc);
    step_to(animator, (sinew_vec3){0, 0, 0}, 0, 0);
    const sinew_vec3 places[] = {{8, 0, 0}, {9000, 0, 500}, {9000.5F, 0, 500}};
    for (size_t i = 0; i < COUNT(places); i++) {
        if (i == 2) {
            sinew_animator_teleported(animator);
        }
        for (int frame = 0; frame < 10; frame++) {
            const sinew_vec3 tip = step_to(animator, places[i], (float)i, i == 0 && frame == 0 ? 2 : 1.0 / 60);
            VEC3_NEAR(tip, 0, 1, -1, 1e-3);
        }
    }
}

static void a_body_in_centimetres_is_not_forever_teleporting(void **state)
{
    (void)state;
    seed_random(6);
    sinew_animator *animator =
        with_tail(rolled_line((sinew_vec3[]){{0, 0, 0}, {0, 0, 0}, {0, 0, -50}}, 3, 1), tail_desc());
    for (int frame = 0; frame < 6; frame++) {
        place_at(animator, (sinew_vec3){5.0F * (float)frame, 0, 0}, 0);
        advance_by(animator, 1.0 / 60);
        origin_of(animator, 2);
    }
    REQUIRE(origin_of(animator, 2).x < -5);
}

static void no_setting_or_shaking_blows_it_up(void **state)
{
    (void)state;
    sinew_rig *rig = tail_rig();
    for (int way = 0; way < 4; way++) {
        sinew_chain_desc desc = tail_desc();
        desc.stiffness = way & 1 ? 1e6F : 0;
        desc.damping = desc.drag = way & 2 ? 1e6F : 0;
        sinew_animator *animator = with_tail(rig, desc);
        for (int frame = 0; frame < 200; frame++) {
            const sinew_vec3 place = random_vector(-0.4F, 0.4F);
            step_to(animator, place, 30 * place.x, frame % 50 == 49 ? 2 : 1.0 / 60);
        }
    }
}

static void it_rests_on_spheres_and_capsules(void **state)
{
    (void)state;
    sinew_rig *rig = tail_rig();
    for (int capsule = 0; capsule < 2; capsule++) {
        sinew_chain_desc desc = tail_desc();
        desc.stiffness = 15;
        desc.radius = 0.05F;
        desc.collider_count = 1;
        desc.colliders = &(sinew_chain_collider){
            SINEW_NONE, {(float)-capsule, 0.5F, -0.5F}, {2.0F * (float)capsule, 0.5F, -0.5F}, 0.35F};
        sinew_animator *animator = with_tail(rig, desc);
        float nearest = INFINITY;
        for (int frame = 0; frame < 60; frame++) {
            step_to(animator, (sinew_vec3){0, 0, 0}, 0, 1.0 / 60);
            for (int joint = 2; joint < TAIL_JOINTS; joint++) {
                nearest = fminf(nearest, apart(origin_of(animator, joint), (sinew_vec3){0, 0.5F, -0.5F}));
            }
        }
        NEAR(nearest, 0.4, 0.005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(every_frame_rate_gives_the_same_swing),
        FIGURE_TEST(a_hit_test_between_a_move_and_its_update_changes_nothing),
        FIGURE_TEST(a_body_that_is_moved_in_a_pause_carries_it_along),
        FIGURE_TEST(on_a_new_rig_it_hangs_as_one_made_for_that_rig),
        FIGURE_TEST(it_droops_to_where_the_spring_holds_it),
        FIGURE_TEST(a_hitch_or_a_teleport_does_not_shake_it),
        FIGURE_TEST(a_body_in_centimetres_is_not_forever_teleporting),
        FIGURE_TEST(no_setting_or_shaking_blows_it_up),
        FIGURE_TEST(it_rests_on_spheres_and_capsules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
