#include "support/motion.h"

enum { KEYS = 9, HIPS = 1 };

static sinew_rig *rig;

/* Under a parent that is turned and scaled, the hips bob and lean while they go round `turn` radians. */
static sinew_clip *curving_walk(float turn, float distance)
{
    sinew_pose *rest = pose_of(rig);
    const sinew_mat4 parent = sinew_pose_frame(rest, 0);
    sinew_mat4 inverse;
    REQUIRE(sinew_mat4_invert(&parent, &inverse));
    double times[KEYS];
    sinew_vec3 places[KEYS];
    sinew_quat turns[KEYS];
    for (int i = 0; i < KEYS; i++) {
        const float f = (float)i / (KEYS - 1), bob = i % 2 ? 0.1F : 0;
        const sinew_quat lean = sinew_quat_from_axis_angle(sinewi_axis_within(&parent, (sinew_vec3){1, 0, 0}), bob);
        const sinew_quat heading =
            sinew_quat_from_axis_angle(sinewi_axis_within(&parent, (sinew_vec3){0, 1, 0}), turn * f);
        times[i] = 0.75 * f;
        places[i] = sinew_mat4_apply(&inverse, (sinew_vec3){0.5F + turn * f * f, 1 + bob, distance * f});
        turns[i] = sinew_quat_multiply(heading, sinew_quat_multiply(lean, sinew_pose_local(rest, HIPS).rotation));
    }
    sinew_clip *clip = empty_clip(0.75);
    const sinew_curve curves[] = {curve_of("j1", SINEW_PROPERTY_TRANSLATION, KEYS, times, &places[0].x),
                                  curve_of("j1", SINEW_PROPERTY_ROTATION, KEYS, times, &turns[0].x)};
    OK(sinew_clip_add_curve(clip, &curves[0], &error));
    OK(sinew_clip_add_curve(clip, &curves[1], &error));
    return clip;
}

static sinew_animator *extracting(void)
{
    sinew_animator *animator = animator_of(rig);
    DESC(sinew_root_motion_desc, desc);
    desc.joint = HIPS;
    OK(sinew_animator_set_root_motion(animator, &desc, &error));
    return animator;
}

static void make_rig(void)
{
    seed_random(11);
    rig = rolled_line((sinew_vec3[]){{0, 0, 0}, {0, 1, 0}, {0, 2, 0}}, 3, 0.01F);
}

static sinew_mat4 travel(sinew_animator *animator, sinew_mat4 frame, double seconds, double step)
{
    while (seconds > 0) {
        advance_by(animator, fmin(step, seconds));
        seconds -= step;
        const sinew_transform moved = sinew_animator_root_motion(animator);
        const sinew_mat4 delta = sinew_transform_to_mat4(&moved);
        frame = sinew_mat4_multiply(&frame, &delta);
    }
    return frame;
}

static void loops_compose_at_any_step_and_backwards_undoes_them(void **state)
{
    (void)state;
    make_rig();
    sinew_clip *walk = curving_walk(0.9F, 2);
    REQUIRE(sinew_clip_find_root(walk, rig) == HIPS);
    const sinew_mat4 identity = sinew_mat4_identity();
    sinew_animator *first = extracting();
    play_with(first, walk, play_defaults());
    const sinew_mat4 lap = travel(first, identity, 0.75, 1);
    NEAR(atan2f(lap.m[8], lap.m[10]), 0.9, 1e-3);
    VEC3_NEAR(sinew_mat4_apply(&lap, (sinew_vec3){0.5F, 0, 0}), 1.4F, 0, 2, 1e-3);
    sinew_mat4 laps = identity;
    for (int i = 0; i < 5; i++) {
        laps = sinew_mat4_multiply(&laps, &lap);
    }
    const double steps[] = {1.0 / 165, 1.0 / 30, 0.4, 0.75, 1.7, 10};
    for (size_t i = 0; i < COUNT(steps); i++) {
        sinew_animator *animator = extracting();
        const sinew_track track = play_with(animator, walk, play_defaults());
        const sinew_mat4 there = travel(animator, identity, 5 * 0.75, steps[i]);
        ALL_NEAR(there.m, laps.m, 16, 2e-4);
        OK(sinew_track_set_speed(animator, track, -1));
        ALL_NEAR(travel(animator, there, 5 * 0.75, steps[COUNT(steps) - 1 - i]).m, identity.m, 16, 2e-4);
    }
}

static void the_motion_and_the_pose_together_are_the_clip(void **state)
{
    (void)state;
    make_rig();
    sinew_clip *walk = curving_walk(4, 2);
    sinew_animator *animator = extracting(), *plain = animator_of(rig);
    play_with(animator, walk, play_defaults());
    play_with(plain, walk, play_defaults());
    sinew_mat4 body = sinew_mat4_identity();
    for (int frame = 0; frame < 14; frame++) {
        body = travel(animator, body, 0.05, 1);
        advance_by(plain, 0.05);
        const sinew_mat4 head = frame_of(animator, 2);
        ALL_NEAR(sinew_mat4_multiply(&body, &head).m, frame_of(plain, 2).m, 16, 1e-4);
        const sinew_vec3 hips = origin_of(animator, HIPS);
        VEC3_NEAR(hips, 0.5F, hips.y, 0, 1e-3);
    }
}

static void tracks_move_the_body_by_their_shares(void **state)
{
    (void)state;
    make_rig();
    sinew_animator *animator = extracting();
    play_at(animator, curving_walk(0, 2), SINEW_PRIORITY_MOVEMENT, 1);
    const sinew_track run = play_at(animator, curving_walk(0, 6), SINEW_PRIORITY_ACTION, 0.25F);
    advance_by(animator, 0.375);
    VEC3_NEAR(sinew_animator_root_motion(animator).translation, 0, 0, 1.5F, 1e-3);
    OK(sinew_track_seek(animator, run, 0.7));
    advance_by(animator, 0);
    VEC3_NEAR(sinew_animator_root_motion(animator).translation, 0, 0, 0, 0);
    NEAR(origin_of(animator, HIPS).z, 0, 1e-3);
    DESC(sinew_root_motion_desc, desc);
    FAILS(sinew_animator_set_root_motion(animator, &desc, &error), SINEW_ERROR_ARGUMENT, "the joint that travels");
}

static void it_follows_its_joint_to_another_rig_and_ends_without_it(void **state)
{
    (void)state;
    make_rig();
    sinew_clip *walk = curving_walk(0, 3);
    REQUIRE(sinew_clip_find_root(walk, rig) == HIPS && sinew_clip_find_root(empty_clip(1), rig) == SINEW_NONE);
    sinew_animator *animator = extracting();
    play_with(animator, walk, play_defaults());
    make_rig();
    OK(sinew_animator_set_rig(animator, rig, &error));
    advance_by(animator, 0.25);
    VEC3_NEAR(sinew_animator_root_motion(animator).translation, 0, 0, 1, 2e-3);
    OK(sinew_animator_set_rig(animator, simple_rig(), &error));
    advance_by(animator, 0.25);
    VEC3_NEAR(sinew_animator_root_motion(animator).translation, 0, 0, 0, 0);
}

static void what_is_not_asked_for_stays_in_the_pose(void **state)
{
    (void)state;
    make_rig();
    sinew_clip *walk = curving_walk(1, 3);
    sinew_animator *lifted = animator_of(rig), *plain = animator_of(rig);
    DESC(sinew_root_motion_desc, desc);
    desc.joint = HIPS;
    desc.horizontal = desc.turn = false;
    desc.vertical = true;
    OK(sinew_animator_set_root_motion(lifted, &desc, &error));
    OK(sinew_animator_set_base_pose(lifted, pose_of(rig)));
    play_with(lifted, walk, play_defaults());
    play_with(plain, walk, play_defaults());
    OK(sinew_crowd_update((sinew_animator *[]){lifted, plain}, 2, 0.75 * 3 / 8, NULL, &error));
    const sinew_transform moved = sinew_animator_root_motion(lifted);
    VEC3_NEAR(moved.translation, 0, 0.1F, 0, 1e-3);
    NEAR(moved.rotation.y, 0, 0);
    sinew_mat4 expected = frame_of(plain, HIPS);
    expected.m[13] -= 0.1F;
    ALL_NEAR(frame_of(lifted, HIPS).m, expected.m, 16, 1e-3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(loops_compose_at_any_step_and_backwards_undoes_them),
        FIGURE_TEST(the_motion_and_the_pose_together_are_the_clip),
        FIGURE_TEST(tracks_move_the_body_by_their_shares),
        FIGURE_TEST(it_follows_its_joint_to_another_rig_and_ends_without_it),
        FIGURE_TEST(what_is_not_asked_for_stays_in_the_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
