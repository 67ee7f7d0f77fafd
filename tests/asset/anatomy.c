#include "asset/joint_words.h"
#include "support/person.h"

/* clang-format off */
static const naming schemes[] = {
    {{"J_Bip_C_Hips", "J_Bip_C_Spine", "J_Bip_C_UpperChest", "J_Bip_C_Neck", "J_Bip_C_Head"},
     {"J_Bip_%_Shoulder", "J_Bip_%_UpperArm", "J_Bip_%_LowerArm", "J_Bip_%_Hand", "J_Bip_%_UpperLeg", "J_Bip_%_LowerLeg", "J_Bip_%_Foot", "J_Bip_%_ToeBase"}, {"L", "R"}},
    {{"pelvis", "spine_01", "spine_03", "neck_01", "head"},
     {"clavicle_%", "upperarm_%", "lowerarm_%", "hand_%", "thigh_%", "calf_%", "foot_%", "ball_%"}, {"l", "r"}},
    {{"DEF-spine", "DEF-spine.001", "DEF-spine.003", "DEF-spine.004", "DEF-spine.006"},
     {"DEF-shoulder.%", "DEF-upper_arm.%", "DEF-forearm.%", "DEF-hand.%", "DEF-thigh.%", "DEF-shin.%", "DEF-foot.%", "DEF-toe.%"}, {"L", "R"}},
    {{"Hips", "lowerback", "Chest", "Neck", "Head"},
     {"%Collar", "%Shoulder", "%Elbow", "%Wrist", "%Hip", "%Knee", "%Ankle", "%Toe"}, {"Left", "Right"}},
    {{"root", "lowerback", "thorax", "lowerneck", "head"},
     {"%clavicle", "%humerus", "%radius", "%wrist", "%femur", "%tibia", "%foot", "%toes"}, {"l", "r"}},
    {{"Bip01 Pelvis", "Bip01 Spine", "Bip01 Spine1", "Bip01 Neck", "Bip01 Head"},
     {"Bip01 % Clavicle", "Bip01 % UpperArm", "Bip01 % Forearm", "Bip01 % Hand", "Bip01 % Thigh", "Bip01 % Calf", "Bip01 % Foot", "Bip01 % Toe0"}, {"L", "R"}},
    {{"HIPS", "SPINE", "CHEST", "NECK", "HEAD"},
     {"%_SHOULDER", "%_ARM", "%_FOREARM", "%_HAND", "%_UPLEG", "%_LEG", "%_FOOT", "%_TOE"}, {"LEFT", "RIGHT"}},
    {{"Bone", "Bone.001", "Bone.002", "Bone.003", "Bone.004"}, {"", "", "", "", "", "", "", ""}, {"", ""}}};
/* clang-format on */

static void expect_roles(const sinew_rig *rig, const int32_t *roles)
{
    for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
        if (sinew_rig_find_role(rig, role) != roles[role]) {
            fail_at(__FILE__, __LINE__, "%s is joint %d, not \"%s\"", sinew_role_name(role),
                    sinew_rig_find_role(rig, role), sinew_rig_joint(rig, roles[role])->name);
        }
    }
}

static void every_naming_scheme_maps_and_so_does_none(void **state)
{
    (void)state;
    seed_random(1);
    for (size_t i = 0; i <= COUNT(schemes); i++) {
        int32_t roles[SINEW_ROLE_RIGHT_TOES + 1];
        sinew_rig *rig =
            make_person((person){i < COUNT(schemes) ? &schemes[i] : NULL, .droop = 40, .rolled = true}, roles);
        expect_roles(rig, roles);
        const sinew_anatomy *anatomy = sinew_rig_anatomy(rig);
        REQUIRE(anatomy->is_humanoid && anatomy->root == roles[SINEW_ROLE_HIPS]);
        VEC3_NEAR(anatomy->forward, 0, 0, 1, 0);
        NEAR(anatomy->leg_length, 0.8, 1e-4);
        NEAR(sinew_rig_limb(rig, SINEW_ANATOMY_LEFT_LEG)->sole_height, 0.08, 1e-4);
        sinew_rig_release(rig);
    }
}

static void facing_and_size_come_from_the_rest(void **state)
{
    (void)state;
    const sinew_quat z_up = sinew_quat_from_axis_angle((sinew_vec3){1, 0, 0}, SINEWI_DEGREES(90));
    int32_t roles[SINEW_ROLE_RIGHT_TOES + 1];
    sinew_rig *rig =
        make_person((person){.droop = 80, .loose_feet = true, .world = {{0, 0, 0}, z_up, {100, 100, 100}}}, roles);
    expect_roles(rig, roles);
    const sinew_anatomy *anatomy = sinew_rig_anatomy(rig);
    VEC3_NEAR(anatomy->up, 0, 0, 1, 0);
    VEC3_NEAR(anatomy->forward, 0, -1, 0, 0);
    NEAR(anatomy->leg_length, 80, 1e-2);
    const sinew_vec3 hand = role_place(rig, NULL, 0, SINEW_ROLE_RIGHT_HAND);
    VEC3_NEAR(hand, 0.73F / 0.8F, 1.45F / 0.8F, 0, 1e-4);
    sinew_rig_release(rig);
}

static void knees_point_forward_and_elbows_back(void **state)
{
    (void)state;
    seed_random(2);
    sinew_rig *rig = make_person((person){.droop = 90, .rolled = true}, NULL);
    sinew_pose *pose;
    OK(sinew_pose_create(rig, &pose, &error));
    for (int i = 0; i < 4; i++) {
        const sinew_anatomy_limb *limb = sinew_rig_limb(rig, (sinew_anatomy_limb_kind)i);
        sinew_mat4 frame = sinew_pose_frame(pose, limb->upper);
        frame.m[12] = frame.m[13] = frame.m[14] = 0;
        const sinew_vec3 pole = sinew_mat4_apply(&frame, limb->pole), hinge = sinew_mat4_apply(&frame, limb->hinge);
        VEC3_NEAR(pole, 0, 0, i < 2 ? -1 : 1, 1e-4);
        VEC3_NEAR(hinge, i < 2 ? -1 : 1, 0, 0, 1e-4);
    }
    sinew_pose_release(pose);
    sinew_rig_release(rig);
}

static void parts_run_down_their_middles_wherever_they_pivot(void **state)
{
    (void)state;
    sinew_asset *r15 = builtin("r15"), *r6 = builtin("r6");
    const sinew_rig *jointed = sinew_asset_rig(r15, 0), *stiff = sinew_asset_rig(r6, 0);
    NEAR(sinew_rig_limb(jointed, SINEW_ANATOMY_RIGHT_ARM)->length, 1.488, 1e-3);
    VEC3_NEAR(sinew_rig_limb(jointed, SINEW_ANATOMY_RIGHT_ARM)->hinge, 1, 0, 0, 1e-3);
    NEAR(sinew_rig_anatomy(jointed)->floor, -3, 1e-3);
    NEAR(sinew_rig_anatomy(stiff)->leg_length, 2, 1e-4);
    REQUIRE(sinew_rig_limb(stiff, SINEW_ANATOMY_LEFT_LEG)->lower == SINEW_NONE);
    REQUIRE(sinew_rig_find_role(stiff, SINEW_ROLE_HIPS) == sinew_rig_find_role(stiff, SINEW_ROLE_CHEST));
    sinew_asset_release(r15);
    sinew_asset_release(r6);
}

/* A copy whose rest is bent at the spine, under a skin that was bound upright. */
static sinew_rig *bent_at_rest(sinew_rig *upright)
{
    sinew_rig_builder *builder;
    sinew_pose *pose;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    OK(sinew_pose_create(upright, &pose, &error));
    int32_t joints[64];
    sinew_mat4 inverse_binds[64];
    for (int32_t j = 0; j < sinew_rig_joint_count(upright); j++) {
        sinew_joint joint = *sinew_rig_joint(upright, j);
        if (j == sinew_rig_find_role(upright, SINEW_ROLE_SPINE) || j == sinew_rig_find_role(upright, SINEW_ROLE_HIPS)) {
            joint.rest.rotation = sinew_quat_from_axis_angle((sinew_vec3){1, 1, 0}, 0.4F);
        }
        OK(sinew_rig_builder_add_joint(builder, &joint, &joints[j], &error));
        const sinew_mat4 frame = sinew_pose_frame(pose, j);
        REQUIRE(sinew_mat4_invert(&frame, &inverse_binds[j]));
    }
    const sinew_skin skin = {sizeof skin, sinew_rig_joint_count(upright), "", joints, inverse_binds};
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_rig_builder_release(builder);
    sinew_pose_release(pose);
    return rig;
}

static void the_bind_pose_wins_over_a_rest_that_is_a_frame_of_motion(void **state)
{
    (void)state;
    sinew_rig *upright = make_person((person){0}, NULL), *bent = bent_at_rest(upright);
    for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
        NEAR(sinewi_vec3_apart(role_place(bent, NULL, 0, role), role_place(upright, NULL, 0, role)), 0, 1e-4);
    }
    sinew_rig_release(upright);
    sinew_rig_release(bent);
}

static void a_bare_skeleton_caught_in_mid_stride_is_stood_up(void **state)
{
    (void)state;
    sinew_rig *upright = make_person((person){0}, NULL), *caught;
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    for (int32_t j = 0; j < sinew_rig_joint_count(upright); j++) {
        sinew_joint joint = *sinew_rig_joint(upright, j);
        const bool turns = j == sinew_rig_find_role(upright, SINEW_ROLE_HIPS),
                   twists = j == sinew_rig_find_role(upright, SINEW_ROLE_SPINE);
        const bool steps = j == sinew_rig_find_role(upright, SINEW_ROLE_LEFT_UPPER_LEG);
        joint.rest.rotation = sinew_quat_from_euler(
            (sinew_vec3){0.2F * turns - 0.5F * steps, 0.6F * turns - 0.3F * twists, 0}, SINEW_EULER_YXZ);
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    OK(sinew_rig_create(builder, &caught, &error));
    VEC3_NEAR(sinew_rig_anatomy(caught)->forward, 0, 0, 1, 0);
    for (sinew_role role = SINEW_ROLE_HIPS; sinew_role_name(role) != NULL; role++) {
        NEAR(sinewi_vec3_apart(role_place(caught, NULL, 0, role), role_place(upright, NULL, 0, role)), 0, 0.03);
    }
    sinew_rig_builder_release(builder);
    sinew_rig_release(upright);
    sinew_rig_release(caught);
}

static sinew_rig *with_role(sinew_rig *rig, int32_t joint, sinew_role role)
{
    sinew_rig_builder *builder;
    sinew_rig *changed;
    OK(sinew_rig_builder_derive(rig, &builder, &error));
    OK(sinew_rig_builder_set_role(builder, joint, role, &error));
    FAILS(sinew_rig_builder_set_role(builder, joint, (sinew_role)99, &error), SINEW_ERROR_ARGUMENT, "role 99");
    OK(sinew_rig_create(builder, &changed, &error));
    sinew_rig_builder_release(builder);
    sinew_rig_release(rig);
    return changed;
}

static void stated_roles_seed_the_search_and_overrule_it(void **state)
{
    (void)state;
    naming armless = mixamo_names;
    armless.limbs[0] = armless.limbs[1] = armless.limbs[2] = armless.limbs[3] = "tentacle";
    int32_t roles[SINEW_ROLE_RIGHT_TOES + 1];
    sinew_rig *rig = make_person((person){.names = &armless}, roles);
    FAILS(sinew_rig_require_humanoid(rig, &error), SINEW_ERROR_UNSUPPORTED, "leftUpperArm, rightUpperArm");
    REQUIRE(sinew_rig_limb(rig, SINEW_ANATOMY_LEFT_ARM) == NULL && sinew_rig_limb(rig, SINEW_ANATOMY_LEFT_LEG) != NULL);
    rig = with_role(rig, roles[SINEW_ROLE_LEFT_HAND], SINEW_ROLE_LEFT_HAND);
    rig = with_role(rig, roles[SINEW_ROLE_RIGHT_HAND], SINEW_ROLE_RIGHT_HAND);
    expect_roles(rig, roles);
    rig = with_role(rig, roles[SINEW_ROLE_NECK], SINEW_ROLE_NONE);
    roles[SINEW_ROLE_NECK] = SINEW_NONE;
    expect_roles(rig, roles);
    sinew_rig_release(rig);
}

static void sides_swap_only_where_they_are_words(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {
        {"hand.l", "hand.r"},      {"LHipJoint", "RHipJoint"},        {"lShldr", "rShldr"},
        {"LEFT_ARM", "RIGHT_ARM"}, {"left:JawLeft", "left:JawRight"}, {"lhand", "rhand"}};
    char swapped[32];
    for (size_t i = 0; i < 2 * COUNT(pairs); i++) {
        REQUIRE(sinewi_swap_sides(pairs[i / 2][i % 2], swapped, sizeof swapped));
        assert_string_equal(swapped, pairs[i / 2][1 - i % 2]);
    }
    REQUIRE(!sinewi_swap_sides("ring_leaf bright roll leftover", swapped, sizeof swapped));
    REQUIRE(!sinewi_swap_sides("left", swapped, 5));
}

/* Limbs in any arrangement, with any roles stated, make a rig and retarget or are refused. */
static void scrambled_rigs_do_no_harm(void **state)
{
    (void)state;
    seed_random(3);
    sinew_rig *model = make_person((person){0}, NULL);
    int humanoids = 0;
    for (int round = 0; round < 100; round++) {
        sinew_rig_builder *builder;
        OK(sinew_rig_builder_create(context, NULL, &builder, &error));
        for (int32_t j = 0; j < sinew_rig_joint_count(model); j++) {
            sinew_joint joint = *sinew_rig_joint(model, j);
            joint.parent = random_below(10) == 0 ? random_below(j + 1) - 1 : joint.parent;
            joint.role = random_below(15) == 0 ? (sinew_role)random_below(SINEW_ROLE_RIGHT_TOES + 1) : joint.role;
            joint.rest.translation = random_below(20) == 0 ? (sinew_vec3){0, 0, 0} : joint.rest.translation;
            joint.rest.scale.x = random_below(40) == 0 ? (float)random_below(3) - 1 : 1;
            OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
        }
        sinew_rig *rig;
        OK(sinew_rig_create(builder, &rig, &error));
        const bool humanoid = sinew_rig_anatomy(rig)->is_humanoid;
        sinew_clip *clip = turned("mixamorig:LeftArm", (sinew_vec3){0, 0, 30}), *made[4] = {0};
        sinew_findings *findings;
        REQUIRE((sinew_clip_retarget(clip, model, rig, NULL, &made[0], &error) == SINEW_OK) == humanoid);
        REQUIRE((sinew_clip_retarget(clip, rig, model, NULL, &made[1], &error) == SINEW_OK) == humanoid);
        OK(sinew_clip_mirror(clip, rig, &made[2], &error));
        OK(sinew_clip_in_place(clip, rig, &made[3], NULL, &error));
        OK(sinew_clip_check(clip, rig, NULL, &findings, &error));
        humanoids += humanoid;
        for (int i = 0; i < 4; i++) {
            sinew_clip_release(made[i]);
        }
        sinew_findings_release(findings);
        sinew_clip_release(clip);
        sinew_rig_release(rig);
        sinew_rig_builder_release(builder);
    }
    REQUIRE(humanoids > 30);
    sinew_rig_release(model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_naming_scheme_maps_and_so_does_none),
        TEST(facing_and_size_come_from_the_rest),
        TEST(knees_point_forward_and_elbows_back),
        TEST(parts_run_down_their_middles_wherever_they_pivot),
        TEST(the_bind_pose_wins_over_a_rest_that_is_a_frame_of_motion),
        TEST(a_bare_skeleton_caught_in_mid_stride_is_stood_up),
        TEST(stated_roles_seed_the_search_and_overrule_it),
        TEST(sides_swap_only_where_they_are_words),
        TEST(scrambled_rigs_do_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
