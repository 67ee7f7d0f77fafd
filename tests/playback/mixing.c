#include "support/figures.h"

static sinew_clip *holding(const char *joint, float x)
{
    return slide_clip(joint, x, x, 1);
}

static float share_of(const sinew_animator *animator, sinew_track track, int32_t joint)
{
    float share;
    OK(sinew_track_joint_share(animator, track, joint, &share));
    return share;
}

static void priorities_and_weights_divide_a_joint(void **state)
{
    (void)state;
    const sinew_priority action = SINEW_PRIORITY_ACTION, idle = SINEW_PRIORITY_IDLE;
    const struct {
        sinew_priority b_priority;
        float a_weight, b_weight, a_share, b_share;
    } cases[] = {{action, 0.25F, 0, 0.25F, 0},   {action, 1, 1, 0.5F, 0.5F}, {action, 3, 1, 0.75F, 0.25F},
                 {idle, 0.25F, 1, 0.25F, 0.75F}, {idle, 1, 10, 1, 0},        {idle, 0.5F, 0.25F, 0.5F, 0.25F}};
    sinew_rig *rig = simple_rig();
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        sinew_animator *animator = animator_of(rig);
        sinew_track a = {0};
        /* The order of starting must not matter. */
        if (i % 2 == 0) {
            a = play_at(animator, holding("arm", 1), action, cases[i / 2].a_weight);
        }
        const sinew_track b = play_at(animator, holding("arm", 100), cases[i / 2].b_priority, cases[i / 2].b_weight);
        if (i % 2 == 1) {
            a = play_at(animator, holding("arm", 1), action, cases[i / 2].a_weight);
        }
        NEAR(posed_x(animator, ARM), cases[i / 2].a_share + 100 * cases[i / 2].b_share, 1e-5);
        NEAR(share_of(animator, a, ARM), cases[i / 2].a_share, 1e-7);
        NEAR(share_of(animator, b, ARM), cases[i / 2].b_share, 1e-7);
    }
}

static void each_of_the_seven_priorities_covers_those_below(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    for (int priority = SINEW_PRIORITY_CORE; priority <= SINEW_PRIORITY_ACTION4; priority++) {
        play_at(animator, holding("arm", (float)priority), (sinew_priority)priority, 1);
        NEAR(posed_x(animator, ARM), priority, 0);
    }
    OK(sinew_track_set_priority(animator, sinew_animator_track(animator, 0), SINEW_PRIORITY_CORE));
    NEAR(posed_x(animator, ARM), SINEW_PRIORITY_ACTION3, 0);
}

static void only_keyed_joints_are_claimed_even_when_keyed_at_rest(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_clip *walk = holding("arm", 5);
    add_slide(walk, "leg", 7, 7);
    play_at(animator, walk, SINEW_PRIORITY_MOVEMENT, 1);
    const sinew_track freeze = play_at(animator, holding("arm", 0), SINEW_PRIORITY_ACTION, 1);
    REQUIRE(posed_x(animator, ARM) == 0 && posed_x(animator, LEG) == 7);
    REQUIRE(share_of(animator, freeze, ARM) == 1 && share_of(animator, freeze, LEG) == 0);
}

static void a_subtree_mask_scales_joints_and_their_channels(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_clip *all = empty_clip(1);
    for (int32_t j = 0; j < SIMPLE_JOINTS; j++) {
        add_slide(all, sinew_rig_joint(rig, j)->name, 8, 8);
    }
    const sinew_curve smile = curve_of("smile", SINEW_PROPERTY_CHANNEL, 1, (double[]){0}, (float[]){1});
    OK(sinew_clip_add_curve(all, &smile, &error));
    sinew_play_desc desc = play_defaults();
    OK(sinew_mask_create(rig, 0, &desc.mask, &error));
    kept(desc.mask);
    OK(sinew_mask_set_subtree(desc.mask, SPINE, 0.5F));
    sinew_animator *animator = animator_of(rig);
    const sinew_track track = play_with(animator, all, desc);
    OK(sinew_mask_set_joint(desc.mask, HAND, 1));
    for (int32_t j = 0; j < SIMPLE_JOINTS; j++) {
        NEAR(posed_x(animator, j), ((float[]){0, 4, 4, 8, 0})[j], 0);
    }
    float value, share;
    sinew_output output = no_output();
    output.channels = (sinew_buffer){&value, sizeof value, 0};
    OK(sinew_animator_pose(animator, &output, &error));
    OK(sinew_track_channel_share(animator, track, 0, &share));
    REQUIRE(value == 0.5F && share == 0.5F);
    OK(sinew_track_set_mask(animator, track, NULL));
    NEAR(posed_x(animator, LEG), 8, 0);
    FAILS(sinew_track_set_mask(animator, track, random_mask(simple_rig())), SINEW_ERROR_ARGUMENT, NULL);
}

static sinew_clip *turning(float from, float to)
{
    sinew_clip *clip = empty_clip(1);
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_EULER, 2, (double[]){0, 1}, (float[]){from, to});
    curve.axis = 2;
    OK(sinew_clip_add_curve(clip, &curve, &error));
    return clip;
}

static double arm_is_off(sinew_animator *animator, float radians)
{
    return angle_between(posed_local(animator, ARM).rotation,
                         sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, radians));
}

static void rotations_blend_the_short_way_round(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    play_with(animator, turning(3, 3), play_defaults());
    play_with(animator, turning(-3, -3), play_defaults());
    NEAR(arm_is_off(animator, 3.14159265F), 0, 1e-5);
}

static void an_additive_track_adds_its_difference_and_takes_no_share(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_animator *animator = animator_of(rig);
    sinew_clip *walk = turning(1, 1), *lean = turning(0.2F, 1.2F);
    add_slide(walk, "arm", 10, 10);
    add_slide(lean, "arm", 2, 6);
    const sinew_track base = play_with(animator, walk, play_defaults());
    sinew_play_desc desc = play_defaults();
    desc.additive = true;
    desc.time = 0.5;
    desc.reference = pose_of(rig);
    OK(sinew_clip_evaluate(lean, 0, desc.reference, &error));
    const sinew_track added = play_with(animator, lean, desc);
    for (int quarters = 0; quarters <= 8; quarters++) {
        const float weight = (float)quarters / 4;
        OK(sinew_track_set_weight(animator, added, weight, 0));
        NEAR(arm_is_off(animator, 1 + 0.5F * weight), 0, weight <= 1 ? 2e-4 : 5e-3);
        NEAR(posed_x(animator, ARM), 10 + 2 * weight, 5e-4);
        REQUIRE(share_of(animator, base, ARM) == 1 && share_of(animator, added, ARM) == weight);
    }
}

static void what_no_track_claims_goes_to_the_base_pose(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_animator *animator = animator_of(rig);
    sinew_pose *base = pose_of(rig);
    OK(sinew_animator_set_base_pose(animator, base));
    play_at(animator, holding("arm", 8), SINEW_PRIORITY_ACTION, 0.25F);
    sinew_transform local = sinew_pose_local(base, ARM);
    local.translation.x = 4;
    OK(sinew_pose_set_local(base, ARM, &local));
    OK(sinew_pose_set_local(base, LEG, &local));
    REQUIRE(posed_x(animator, ARM) == 5 && posed_x(animator, LEG) == 4);
    OK(sinew_animator_set_base_pose(animator, NULL));
    REQUIRE(posed_x(animator, ARM) == 2 && posed_x(animator, LEG) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(priorities_and_weights_divide_a_joint),
        FIGURE_TEST(each_of_the_seven_priorities_covers_those_below),
        FIGURE_TEST(only_keyed_joints_are_claimed_even_when_keyed_at_rest),
        FIGURE_TEST(a_subtree_mask_scales_joints_and_their_channels),
        FIGURE_TEST(rotations_blend_the_short_way_round),
        FIGURE_TEST(an_additive_track_adds_its_difference_and_takes_no_share),
        FIGURE_TEST(what_no_track_claims_goes_to_the_base_pose),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
