#include "support/motion.h"

static void a_joint_edit_goes_over_or_in_place_of_the_animation(void **state)
{
    (void)state;
    const float expected[][2] = {{5, 1}, {2, 1}, {2, 0}};
    for (sinew_edit_mode mode = SINEW_EDIT_OVER; mode <= SINEW_EDIT_ABSOLUTE; mode++) {
        sinew_animator *animator = animator_of(simple_rig());
        play_with(animator, slide_clip("arm", 3, 3, 1), play_defaults());
        DESC(sinew_joint_edit_desc, desc);
        desc.joint = ARM;
        desc.mode = mode;
        sinew_modifier edit;
        OK(sinew_animator_add_joint_edit(animator, &desc, &edit, &error));
        OK(sinew_joint_edit_set_transform(animator, edit, &(sinew_transform){{2, 0, 0}, {0, 0, 0, 1}, {4, 4, 4}}));
        VEC3_NEAR(origin_of(animator, HAND), expected[mode][0], 1 + expected[mode][1] + 4 + origin_of(animator, ROOT).y,
                  0, 1e-3);
        OK(sinew_modifier_set_weight(animator, edit, 0, 1));
        advance_by(animator, 0.5);
        NEAR(posed_x(animator, ARM), (expected[mode][0] + 3) / 2, 1e-3);
        FAILS(sinew_look_at_set_target(animator, edit, NULL), SINEW_ERROR_ARGUMENT, NULL);
    }
}

static void a_weight_that_is_asked_for_in_every_frame_arrives_on_time(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    sinew_modifier edit;
    OK(sinew_animator_add_pose_edit(animator, NULL, &edit, &error));
    for (int frame = 0; frame <= 10; frame++) {
        NEAR(sinew_modifier_weight(animator, edit), 1 - frame / 10.0, 1e-6);
        OK(sinew_modifier_set_weight(animator, edit, 0, 1));
        advance_by(animator, 0.1);
    }
    NEAR(sinew_modifier_weight(animator, (sinew_modifier){0}), 0, 0);
}

static void a_ragdoll_takes_over_under_a_mask_and_gives_back(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_animator *animator = animator_of(rig);
    play_with(animator, slide_clip("spine", 3, 3, 1), play_defaults());
    DESC(sinew_pose_edit_desc, desc);
    OK(sinew_mask_create(rig, 0, &desc.mask, &error));
    OK(sinew_mask_set_subtree(kept(desc.mask), ARM, 1));
    sinew_modifier edit;
    OK(sinew_animator_add_pose_edit(animator, &desc, &edit, &error));
    const sinew_mat4 spine = frame_of(animator, SPINE), hand = frame_of(animator, HAND);
    const sinew_mat4 placement = place_at(animator, (sinew_vec3){5, 0, 2}, 1);

    seed_random(1);
    sinew_transform locals[SIMPLE_JOINTS];
    sinew_mat4 frames[SIMPLE_JOINTS];
    for (int i = 0; i < SIMPLE_JOINTS; i++) {
        locals[i] = (sinew_transform){random_vector(-2, 2), {0, 0, 0, 1}, {1, 1, 1}};
        locals[i].rotation = random_rotation();
        frames[i] = sinew_transform_to_mat4(&locals[i]);
    }
    OK(sinew_pose_edit_set_frames(animator, edit, frames, SIMPLE_JOINTS, SINEW_SPACE_MODEL));
    ALL_NEAR(frame_of(animator, HAND).m, frames[HAND].m, 16, 1e-4);
    OK(sinew_pose_edit_set_frames(animator, edit, frames, SIMPLE_JOINTS, SINEW_SPACE_WORLD));
    const sinew_mat4 placed = frame_of(animator, HAND);
    ALL_NEAR(sinew_mat4_multiply(&placement, &placed).m, frames[HAND].m, 16, 1e-4);
    ALL_NEAR(frame_of(animator, SPINE).m, spine.m, 16, 0);
    OK(sinew_pose_edit_set_locals(animator, edit, locals, SIMPLE_JOINTS));
    NEAR(posed_x(animator, ARM), locals[ARM].translation.x, 0);
    FAILS(sinew_pose_edit_set_locals(animator, edit, locals, 2), SINEW_ERROR_ARGUMENT, NULL);

    OK(sinew_modifier_set_weight(animator, edit, 0, 0.5));
    advance_by(animator, 0.5);
    ALL_NEAR(frame_of(animator, HAND).m, hand.m, 16, 0);
}

static void breathing_rocks_the_chest_and_leaves_the_feet(void **state)
{
    (void)state;
    const char *const cases[][2] = {{"r15", "LeftFoot"}, {"r6", "Left Leg"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        sinew_rig *rig = sinew_asset_rig(kept(builtin(cases[i][0])), 0);
        sinew_animator *animator = animator_of(rig);
        const int32_t foot = joint_named(rig, cases[i][1]), head = joint_named(rig, "Head");
        const sinew_mat4 standing = frame_of(animator, foot);
        const float upright = origin_of(animator, head).z;
        OK(sinew_animator_add_breathing(animator, NULL, NULL, &error));
        advance_by(animator, 1);
        REQUIRE(origin_of(animator, head).z > upright + 0.02F);
        ALL_NEAR(frame_of(animator, foot).m, standing.m, 16, 1e-5);
        advance_by(animator, 3);
        NEAR(origin_of(animator, head).z, upright, 1e-5);
    }
}

static void modifiers_follow_their_joints_to_another_rig(void **state)
{
    (void)state;
    sinew_animator *animator = animator_of(simple_rig());
    DESC(sinew_joint_edit_desc, desc);
    desc.transform.translation.x = 2;
    for (desc.joint = HAND; desc.joint <= LEG; desc.joint++) {
        OK(sinew_animator_add_joint_edit(animator, &desc, NULL, &error));
    }
    sinew_rig_builder *builder;
    sinew_rig *armless;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    kept(builder);
    DESC(sinew_joint, joint);
    joint.name = "leg";
    OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    OK(sinew_rig_create(builder, &armless, &error));
    OK(sinew_animator_set_rig(animator, kept(armless), &error));
    NEAR(posed_x(animator, 0), 2, 0);
}

static void a_half_masked_pose_is_half_taken_and_a_flat_frame_is_passed_over(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_animator *animator = animator_of(rig);
    DESC(sinew_pose_edit_desc, desc);
    OK(sinew_mask_create(rig, 0.5F, &desc.mask, &error));
    kept(desc.mask);
    sinew_mat4 frames[SIMPLE_JOINTS];
    for (int32_t j = 0; j < SIMPLE_JOINTS; j++) {
        frames[j] = frame_of(animator, j);
    }
    frames[LEG].m[12] = frames[HAND].m[12] = 4;
    frames[ARM].m[0] = 0;
    sinew_modifier edit;
    OK(sinew_animator_add_pose_edit(animator, &desc, &edit, &error));
    OK(sinew_pose_edit_set_frames(animator, edit, frames, SIMPLE_JOINTS, SINEW_SPACE_MODEL));
    NEAR(posed_x(animator, LEG), 2, 1e-6);
    VEC3_NEAR(posed_local(animator, ARM).scale, 0.5F, 1, 1, 1e-6);
    NEAR(posed_x(animator, HAND), 0, 0);
}

static void a_rig_of_no_joints_takes_a_pose_of_none(void **state)
{
    (void)state;
    sinew_rig_builder *builder;
    sinew_rig *rig;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    OK(sinew_rig_create(kept(builder), &rig, &error));
    sinew_animator *animator = animator_of(kept(rig));
    const sinew_transform unused = sinew_transform_identity();
    sinew_modifier edit;
    OK(sinew_animator_add_pose_edit(animator, NULL, &edit, &error));
    OK(sinew_pose_edit_set_locals(animator, edit, &unused, 0));
    REQUIRE(sinew_pose_edit_set_locals(animator, edit, &unused, 1) == SINEW_ERROR_ARGUMENT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_joint_edit_goes_over_or_in_place_of_the_animation),
        FIGURE_TEST(a_weight_that_is_asked_for_in_every_frame_arrives_on_time),
        FIGURE_TEST(a_ragdoll_takes_over_under_a_mask_and_gives_back),
        FIGURE_TEST(breathing_rocks_the_chest_and_leaves_the_feet),
        FIGURE_TEST(modifiers_follow_their_joints_to_another_rig),
        FIGURE_TEST(a_half_masked_pose_is_half_taken_and_a_flat_frame_is_passed_over),
        FIGURE_TEST(a_rig_of_no_joints_takes_a_pose_of_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
