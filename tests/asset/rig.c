#include "support/figures.h"

#include <math.h>

static int32_t add_joint(sinew_rig_builder *builder, const char *name, int32_t parent, int32_t source_index)
{
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = name;
    joint.parent = parent;
    joint.source_index = source_index;
    int32_t index;
    OK(sinew_rig_builder_add_joint(builder, &joint, &index, &error));
    return index;
}

static sinew_rig *build(const sinew_rig_builder *builder)
{
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    return kept(rig);
}

static void a_rig_reads_back_as_it_was_built(void **state)
{
    (void)state;
    const sinew_rig *rig = simple_rig();
    REQUIRE(sinew_rig_joint_count(rig) == SIMPLE_JOINTS && sinew_rig_palette_count(rig) == SIMPLE_JOINTS);
    REQUIRE(sinew_rig_find_joint(rig, "hand") == HAND && sinew_rig_joint(rig, HAND)->parent == ARM);
    REQUIRE(sinew_rig_find_joint(rig, "tail") == SINEW_NONE && sinew_rig_joint(rig, SIMPLE_JOINTS) == NULL);
    REQUIRE(sinew_rig_find_channel(rig, "smile") == 0 && sinew_rig_palette_start(rig, 1) == SINEW_NONE);
    NEAR(sinew_rig_extent(rig), 3, 0);
}

static void bad_parts_are_refused_by_name(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = "tail";
    joint.parent = SIMPLE_JOINTS;
    FAILS(sinew_rig_builder_add_joint(builder, &joint, NULL, &error), SINEW_ERROR_ARGUMENT, "\"tail\": its parent");
    joint.parent = ROOT;
    joint.rest.scale.y = NAN;
    FAILS(sinew_rig_builder_add_joint(builder, &joint, NULL, &error), SINEW_ERROR_ARGUMENT, "not finite");
    sinew_skin skin;
    sinew_skin_init(&skin, sizeof skin);
    skin.joint_count = 1;
    skin.joints = (int32_t[]){9};
    FAILS(sinew_rig_builder_add_skin(builder, &skin, NULL, &error), SINEW_ERROR_ARGUMENT, "no joint 9");
    const sinew_rig *rig = build(builder);
    REQUIRE(sinew_rig_joint_count(rig) == SIMPLE_JOINTS && sinew_rig_skin_count(rig) == 1);
}

static int32_t target_of(const sinew_rig *rig, const char *name, const char *parent, int32_t index)
{
    sinew_curve curve = curve_of(name, SINEW_PROPERTY_ROTATION, 0, NULL, NULL);
    curve.target_parent = parent;
    curve.target_index = index;
    return sinew_curve_find_target(&curve, rig);
}

static void blank_and_repeated_names_are_settled(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    const int32_t on_hand = add_joint(builder, "tip", HAND, 20), on_leg = add_joint(builder, "tip", LEG, 10);
    const int32_t twin = add_joint(builder, "tip", LEG, 30), blank = add_joint(builder, "", ROOT, 7);
    const sinew_rig *rig = build(builder);
    REQUIRE(sinew_rig_find_joint(rig, "tip") == on_hand);
    REQUIRE(target_of(rig, "tip", "leg", SINEW_NONE) == on_leg && target_of(rig, "tip", "leg", 30) == twin);
    REQUIRE(target_of(rig, "tip", "hand", 10) == on_hand); /* Another file's index counts for less than a parent. */
    REQUIRE(target_of(rig, "tip", NULL, 10) == on_leg && target_of(rig, "arm", "elsewhere", 99) == ARM);
    REQUIRE(target_of(rig, "", NULL, 7) == blank && target_of(rig, "", "root", 8) == SINEW_NONE);
}

static void a_derived_rig_loses_a_limb_and_all_on_it(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder(), *derived;
    const int32_t tail = add_joint(builder, "tail", ROOT, SINEW_NONE);
    const int32_t tip = add_joint(builder, "tip", tail, SINEW_NONE), hat = add_joint(builder, "hat", SPINE, SINEW_NONE);
    for (int i = 0; i < 2; i++) {
        sinew_attachment attachment;
        sinew_attachment_init(&attachment, sizeof attachment);
        attachment.name = i ? "feather" : "bell";
        attachment.joint = i ? hat : tip;
        OK(sinew_rig_builder_add_attachment(builder, &attachment, NULL, &error));
    }
    const sinew_rig *whole = build(builder);
    OK(sinew_rig_builder_derive(whole, &derived, &error));
    kept(derived);
    FAILS(sinew_rig_builder_remove_joint(derived, SPINE, &error), SINEW_ERROR_ARGUMENT, "skin 0 uses it");
    OK(sinew_rig_builder_remove_joint(derived, tail, &error));
    const sinew_rig *rig = build(derived);
    REQUIRE(sinew_rig_joint_count(rig) == SIMPLE_JOINTS + 1 && sinew_rig_joint_count(whole) == SIMPLE_JOINTS + 3);
    REQUIRE(sinew_rig_attachment_count(rig) == 1 && sinew_rig_find_attachment(rig, "feather") == 0);
    REQUIRE(sinew_rig_attachment(rig, 0)->joint == sinew_rig_find_joint(rig, "hat"));
}

static void a_poses_frames_follow_its_edits(void **state)
{
    (void)state;
    sinew_pose *pose = pose_of(simple_rig());
    NEAR(sinew_pose_frame(pose, HAND).m[13], 4, 0);
    sinew_transform local = sinew_pose_local(pose, SPINE);
    local.rotation = (sinew_quat){0, 0, 3, 3};
    local.scale.y = 2;
    OK(sinew_pose_set_local(pose, SPINE, &local));
    const sinew_mat4 hand = sinew_pose_frame(pose, HAND);
    ALL_NEAR(hand.m + 12, ((float[]){-4, 2, 0}), 3, 1e-6);
    local.translation.x = INFINITY;
    FAILS(sinew_pose_set_local(pose, SPINE, &local), SINEW_ERROR_ARGUMENT, NULL);
    sinew_pose_reset(pose);
    NEAR(sinew_pose_frame(pose, HAND).m[13], 4, 0);
}

static void only_an_added_curve_finds_a_joint_in_another_case(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    const int32_t first = add_joint(builder, "leftEar_2", ROOT, SINEW_NONE);
    const int32_t second = add_joint(builder, "LEFTEAR_2", ROOT, SINEW_NONE);
    add_joint(builder, "lefteaR_2", ROOT, SINEW_NONE);
    const sinew_rig *rig = build(builder);
    sinew_curve curve = curve_of("leftear_2", SINEW_PROPERTY_EULER, 0, NULL, NULL);
    assert_int_equal(sinew_curve_find_target(&curve, rig), SINEW_NONE);
    curve.space = SINEW_CURVE_ADDED;
    const char *const names[] = {"leftear_2", "LEFTEAR_2", "leftear", "leftear_22", ""};
    const int32_t expected[] = {first, second, SINEW_NONE, SINEW_NONE, SINEW_NONE};
    for (size_t i = 0; i < COUNT(names); i++) {
        curve.target = names[i];
        assert_int_equal(sinew_curve_find_target(&curve, rig), expected[i]);
    }
}

static void a_rig_of_no_joints_can_be_animated(void **state)
{
    (void)state;
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    sinew_rig *rig = build(kept(builder));
    REQUIRE(sinew_rig_extent(rig) == 1 && !sinew_rig_anatomy(rig)->is_humanoid);
    sinew_animator *animator = animator_of(rig);
    const sinew_track track = play_with(animator, slide_clip("arm", 0, 1, 1), play_defaults());
    sinew_box bounds;
    sinew_output output = no_output();
    output.bounds = (sinew_buffer){&bounds, sizeof bounds, 0};
    OK(sinew_animator_update(animator, 0.25, &output, &error));
    REQUIRE(bounds.min.x > bounds.max.x && track_state(animator, track).time == 0.25);
}

static void a_role_goes_to_the_last_joint_that_is_given_it(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    OK(sinew_rig_builder_set_role(builder, ARM, SINEW_ROLE_HEAD, &error));
    OK(sinew_rig_builder_set_role(builder, HAND, SINEW_ROLE_HEAD, &error));
    const sinew_rig *rig = build(builder);
    REQUIRE(sinew_rig_find_role(rig, SINEW_ROLE_HEAD) == HAND &&
            sinew_rig_joint(rig, ARM)->role == SINEW_ROLE_AUTOMATIC);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_rig_reads_back_as_it_was_built),
        FIGURE_TEST(bad_parts_are_refused_by_name),
        FIGURE_TEST(blank_and_repeated_names_are_settled),
        FIGURE_TEST(a_derived_rig_loses_a_limb_and_all_on_it),
        FIGURE_TEST(a_poses_frames_follow_its_edits),
        FIGURE_TEST(only_an_added_curve_finds_a_joint_in_another_case),
        FIGURE_TEST(a_rig_of_no_joints_can_be_animated),
        FIGURE_TEST(a_role_goes_to_the_last_joint_that_is_given_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
