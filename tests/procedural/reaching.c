#include "support/reaching.h"
#include "support/person.h"

static sinew_asset *body;

static sinew_animator *playing(const char *name, const char *clip)
{
    seed_random(21);
    body = kept(builtin(name));
    sinew_animator *animator = animator_of(sinew_asset_rig(body, 0));
    if (clip != NULL) {
        play_with(animator, sinew_asset_find_clip(body, clip, &error), play_defaults());
    }
    return animator;
}

static void r15_reaches_without_flipping(void **state)
{
    (void)state;
    sinew_animator *animator = playing("r15", NULL);
    try_mapped_limb(animator, SINEW_ANATOMY_RIGHT_ARM, false);
    try_mapped_limb(animator, SINEW_ANATOMY_LEFT_LEG, true);
}

static void rolled_scaled_and_mirrored_limbs_reach_without_flipping(void **state)
{
    (void)state;
    seed_random(9);
    const sinew_vec3 straight[] = {{0, 0, 0}, {0, 2, 0}, {0, 1, 0}, {0, 0, 0}};
    const sinew_vec3 bent[] = {{0, 0, 0}, {0, 2, 0}, {0.4F, 2, 0.1F}, {0.7F, 2, 0.175F}, {1.6F, 2, 0}};
    DESC(sinew_ik_desc, desc);
    desc.upper = 1;
    desc.lower = 2;
    desc.end = 3;
    try_limb(animator_of(rolled_line(straight, 4, 100)), desc, (int32_t[]){1, 2, 3}, true);
    desc.lower = 3;
    desc.end = 4;
    try_limb(animator_of(rolled_line(bent, 5, -1)), desc, (int32_t[]){1, 3, 4}, true);
}

static void a_limb_that_is_bent_off_its_hinge_folds_smoothly_and_meets_its_pole(void **state)
{
    (void)state;
    seed_random(4);
    sinew_rig *rig = rolled_line((sinew_vec3[]){{0, 2, 0}, {0, 1, 0}, {0.25F, 0.4F, -0.5F}}, 3, 1);
    DESC(sinew_ik_desc, desc);
    desc.upper = 0;
    desc.lower = 1;
    desc.end = 2;
    desc.hinge = sinew_quat_rotate(sinew_quat_inverse(sinew_rig_joint(rig, 0)->rest.rotation), (sinew_vec3){1, 0, 0});
    try_limb(animator_of(rig), desc, (int32_t[]){0, 1, 2}, true);
}

static void a_limb_and_a_chest_are_found_again_in_a_new_rig(void **state)
{
    (void)state;
    sinew_animator *both[] = {playing("r15", NULL), playing("r6", NULL)};
    DESC(sinew_ik_goal, goal);
    goal.target = (sinew_vec3){2, 1, -3};
    for (size_t i = 0; i < COUNT(both); i++) {
        sinew_modifier ik;
        OK(sinew_animator_add_breathing(both[i], NULL, NULL, &error));
        OK(sinew_animator_add_ik(both[i], NULL, &ik, &error));
        OK(sinew_ik_set_goal(both[i], ik, &goal));
        OK(sinew_animator_set_rig(both[i], sinew_asset_rig(body, 0), &error));
        advance_by(both[i], 1);
    }
    for (int32_t joint = 0; joint < sinew_rig_joint_count(sinew_asset_rig(body, 0)); joint++) {
        const sinew_mat4 expected = frame_of(both[1], joint);
        ALL_NEAR(frame_of(both[0], joint).m, expected.m, 16, 1e-6);
    }
}

static void soft_reach_eases_into_straight_and_the_hand_can_be_turned(void **state)
{
    (void)state;
    seed_random(2);
    sinew_animator *animator = animator_of(rolled_line((sinew_vec3[]){{0, 0, 0}, {0, -1, 0}, {0, -2, 0}}, 3, 1));
    DESC(sinew_ik_desc, desc);
    FAILS(sinew_animator_add_ik(animator, &desc, NULL, &error), SINEW_ERROR_ARGUMENT, "that limb was not found");
    desc.upper = 0;
    desc.lower = 1;
    desc.end = 2;
    desc.softness = 0.1F;
    sinew_modifier ik;
    OK(sinew_animator_add_ik(animator, &desc, &ik, &error));
    DESC(sinew_ik_goal, goal);
    goal.has_rotation = true;
    const float spans[][2] = {{1.8F, 1.8F}, {2, 1.9264F}, {9, 2}};
    for (size_t i = 0; i < COUNT(spans); i++) {
        goal.target.x = spans[i][0];
        OK(sinew_ik_set_goal(animator, ik, &goal));
        sinew_mat4 expected = sinew_mat4_identity();
        expected.m[12] = spans[i][1];
        ALL_NEAR(frame_of(animator, 2).m, expected.m, 16, 1e-3);
    }
}

static void heads_point_at_their_targets(void **state)
{
    (void)state;
    DESC(sinew_look_at_desc, desc);
    try_looking(playing("r6", "walk"), desc);
    sinew_animator *animator = playing("r15", "walk");
    try_looking(animator, desc);
    const sinew_rig *rig = sinew_animator_rig(animator);
    desc.joints = (int32_t[]){joint_named(rig, "UpperTorso"), joint_named(rig, "Head")};
    desc.shares = (float[]){1, 2};
    desc.joint_count = 2;
    desc.eye = (sinew_vec3){0, 0.6F, -0.5F};
    try_looking(animator, desc);
}

static void a_head_keeps_to_its_limits_and_never_snaps(void **state)
{
    (void)state;
    sinew_animator *animator = playing("r15", NULL);
    const int32_t head = joint_named(sinew_animator_rig(animator), "Head");
    sinew_modifier look;
    OK(sinew_animator_add_look_at(animator, NULL, &look, &error));
    OK(sinew_look_at_set_target(animator, look, &(sinew_vec3){10, 100, 1}));
    advance_by(animator, 2);
    sinew_vec3 gaze = gaze_of(animator, head);
    NEAR(atan2f(gaze.x, -gaze.z), DEGREES(70), 1e-4);
    NEAR(asinf(gaze.y), DEGREES(40), 1e-4);
    /* Twice round the body, and then gone. */
    for (int frame = 0; frame < 400; frame++) {
        const sinew_vec3 target = {10 * cosf((float)frame / 25), 2, 10 * sinf((float)frame / 25)};
        OK(sinew_look_at_set_target(animator, look, frame < 300 ? &target : NULL));
        advance_by(animator, 1.0 / 60);
        const sinew_vec3 now = gaze_of(animator, head);
        NEAR(sinewi_vec3_angle(now, gaze), 0, DEGREES(12));
        gaze = now;
    }
    VEC3_NEAR(gaze, 0, 0, -1, 1e-5);
}

static void a_head_still_looks_after_a_change_of_rig(void **state)
{
    (void)state;
    sinew_animator *animator = playing("r15", NULL);
    sinew_modifier look;
    OK(sinew_animator_add_look_at(animator, NULL, &look, &error));
    sinew_rig *r6 = sinew_asset_rig(kept(builtin("r6")), 0);
    OK(sinew_animator_set_rig(animator, r6, &error));
    const int32_t head = joint_named(r6, "Head");
    const sinew_vec3 way = {3, 1, -4}, target = sinewi_vec3_add(origin_of(animator, head), way);
    OK(sinew_look_at_set_target(animator, look, &target));
    advance_by(animator, 2);
    NEAR(sinewi_vec3_angle(gaze_of(animator, head), way), 0, DEGREES(0.1));
}

static void planted_feet_meet_slopes_and_stairs(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"r15", "walk"}, {"r15", "idle"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        playing(cases[i][0], NULL);
        try_slopes_and_stairs(sinew_asset_rig(body, 0), sinew_asset_find_clip(body, cases[i][1], &error));
    }
    playing("r6", NULL);
    try_slopes_and_stairs(sinew_asset_rig(body, 0), empty_clip(1));
}

static void feet_turn_to_the_slope_and_let_go_in_the_air(void **state)
{
    (void)state;
    sinew_animator *animator = playing("r15", NULL);
    const int32_t foot = joint_named(sinew_animator_rig(animator), "LeftFoot");
    const int32_t hips = joint_named(sinew_animator_rig(animator), "LowerTorso");
    const sinew_mat4 at_rest = frame_of(animator, foot);
    const float standing = origin_of(animator, hips).y;
    terrain ground = {0.57735F, 0};
    DESC(sinew_feet_desc, feet);
    FAILS(sinew_animator_add_feet(animator, &feet, NULL, &error), SINEW_ERROR_ARGUMENT, "a cast function");
    feet.cast = cast_on_terrain;
    feet.user = &ground;
    FAILS(sinew_animator_add_feet(animator_of(simple_rig()), &feet, NULL, &error), SINEW_ERROR_UNSUPPORTED, "two legs");
    OK(sinew_animator_add_feet(animator, &feet, NULL, &error));
    place_at(animator, (sinew_vec3){0, 3, 0}, 0);
    const sinew_mat4 planted = frame_of(animator, foot);
    VEC3_NEAR(sinewi_mat4_column(&planted, 1), -0.5F, 0.866F, 0, 1e-3);
    NEAR(origin_of(animator, hips).y, standing - 0.5 * 0.57735, 1e-3);
    OK(sinew_animator_set_airborne(animator, true));
    advance_by(animator, 0.2);
    ALL_NEAR(frame_of(animator, foot).m, at_rest.m, 16, 0);
}

static void a_foot_that_hangs_off_the_root_is_brought_along(void **state)
{
    (void)state;
    int32_t roles[SINEW_ROLE_RIGHT_TOES + 1];
    sinew_animator *walker = animator_of(kept(make_person((person){.loose_feet = true}, roles)));
    DESC(sinew_ik_desc, desc);
    desc.limb = SINEW_ANATOMY_LEFT_LEG;
    sinew_modifier leg;
    OK(sinew_animator_add_ik(walker, &desc, &leg, &error));
    DESC(sinew_ik_goal, goal);
    goal.target = (sinew_vec3){0.09F, 0.3F, 0.2F};
    OK(sinew_ik_set_goal(walker, leg, &goal));
    const sinew_vec3 foot = origin_of(walker, roles[SINEW_ROLE_LEFT_FOOT]);
    VEC3_NEAR(foot, 0.09F, 0.3F, 0.2F, 1e-4);
    NEAR(apart(foot, origin_of(walker, roles[SINEW_ROLE_LEFT_LOWER_LEG])), 0.4, 1e-4);
}

static void a_head_is_there_after_a_long_step_and_back_after_another(void **state)
{
    (void)state;
    int32_t roles[SINEW_ROLE_RIGHT_TOES + 1];
    sinew_animator *watcher = animator_of(kept(make_person((person){0}, roles)));
    sinew_modifier look;
    OK(sinew_animator_add_look_at(watcher, NULL, &look, &error));
    OK(sinew_look_at_set_target(watcher, look, &(sinew_vec3){3, 1.6F, 4}));
    advance_by(watcher, 1e9);
    ALL_NEAR(&frame_of(watcher, roles[SINEW_ROLE_HEAD]).m[8], ((float[]){0.6F, 0, 0.8F}), 3, 1e-4);
    OK(sinew_look_at_set_target(watcher, look, NULL));
    advance_by(watcher, 10);
    ALL_NEAR(&frame_of(watcher, roles[SINEW_ROLE_HEAD]).m[8], ((float[]){0, 0, 1}), 3, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(r15_reaches_without_flipping),
        FIGURE_TEST(rolled_scaled_and_mirrored_limbs_reach_without_flipping),
        FIGURE_TEST(a_limb_that_is_bent_off_its_hinge_folds_smoothly_and_meets_its_pole),
        FIGURE_TEST(a_limb_and_a_chest_are_found_again_in_a_new_rig),
        FIGURE_TEST(soft_reach_eases_into_straight_and_the_hand_can_be_turned),
        FIGURE_TEST(heads_point_at_their_targets),
        FIGURE_TEST(a_head_keeps_to_its_limits_and_never_snaps),
        FIGURE_TEST(a_head_still_looks_after_a_change_of_rig),
        FIGURE_TEST(planted_feet_meet_slopes_and_stairs),
        FIGURE_TEST(feet_turn_to_the_slope_and_let_go_in_the_air),
        FIGURE_TEST(a_foot_that_hangs_off_the_root_is_brought_along),
        FIGURE_TEST(a_head_is_there_after_a_long_step_and_back_after_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
