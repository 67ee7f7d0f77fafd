/* What a block body is made of, and changing that while it runs. */
#include "support/blocks.h"

static void a_body_builds_its_own_rig(void **state)
{
    (void)state;
    static const char *const names[] = {"root", "head", "torso", "rightArm", "leftArm", "rightLeg", "leftLeg"};
    const sinew_rig *rig = rig_of(body);
    assert_int_equal(sinew_rig_joint_count(rig), COUNT(names));
    for (int32_t i = 0; i < (int32_t)COUNT(names); i++) {
        char overlay[32];
        (void)snprintf(overlay, sizeof overlay, "%s.overlay", names[i]);
        assert_string_equal(sinew_rig_joint(rig, i)->name, names[i]);
        assert_int_equal(sinew_rig_joint(rig, i)->parent, i == 0 ? SINEW_NONE : 0);
        REQUIRE(sinew_block_find_joint(body, names[i]) != NULL && sinew_block_find_limb(body, names[i]) != NULL);
        REQUIRE((sinew_block_find_limb(body, overlay) != NULL) == (i > 0));
    }
    REQUIRE(sinew_block_mover(body) != NULL && sinew_block_tool_at(body, 0) == NULL);
    VEC3_NEAR(sinew_rig_describe(rig)->forward, 0, 0, -1, 0);
    NEAR(sinew_rig_extent(rig), 2, 1e-6);
    SET("animate", "false");
    LIMB_AT("rightArm", 6, 18, 0);
    LIMB_AT("leftLeg", -1.9F, 6, 0);
}

static void scale_rebuilds_the_rig_and_leaves_the_capsule(void **state)
{
    (void)state;
    SET("scale", "2");
    LIMB_AT("head", 0, 56, 0);
    VEC3_NEAR(get("head.size").vector, 1, 1, 1, 0);
    VEC3_NEAR(sinew_rig_joint(rig_of(body), 1)->rest.scale, 1, 1, 1, 0);
    VEC3_NEAR(sinew_block_hitbox(body).max, 0.3F, 1.8F, 0.3F, 0);
    SET("crouching", "true");
    NEAR(place_of("head").y, 2 * (28 - 4.2), 0.01);
    SET("radius", "0.4");
    SET("height", "2.4");
    VEC3_NEAR(sinew_block_hitbox(body).min, -0.4F, 0, -0.4F, 0);
    VEC3_NEAR(sinew_block_hitbox(body).max, 0.4F, 2.4F, 0.4F, 0);
    FAILS(try_set(body, "hitbox.size", "9,9,9"), SINEW_ERROR_NOT_FOUND, "hitbox");
    FAILS(try_set(body, "scale", "0"), SINEW_ERROR_ARGUMENT, "scale cannot be 0");
}

static void joints_are_input_and_limbs_are_output(void **state)
{
    (void)state;
    SET("animate", "false");
    SET("joints.rightArm.transform", "3.14159265,0,0");
    LIMB_AT("rightArm", 6, 26, 0);
    FAILS(try_set(body, "rightArm.cframe", "0,0,0"), SINEW_ERROR_NOT_FOUND, "not a property of a limb");
    FAILS(try_set(body, "joints.head.c0", "0,0,0"), SINEW_ERROR_ARGUMENT, "the body's own");
    SET("joints.torso.transform", "0.5,1,0");
    LIMB_AT("rightArm", 6, 26, 0);
    SET("joints.head.scale", "2.2");
    LIMB_AT("head", 0, 32.8F, 0);
    SET("joints.root.transform", "1.57079633,0,0");
    LIMB_AT("head", 0, 0, 32.8F);
    SET("joints.head.scale", "1");
    SET("joints.root.transform", "0,0,0");
    SET("joints.torso.transform", "0,0,0");
    SET("joints.rightArm.transform", "0,0,0");
    LIMB_AT("head", 0, 28, 0);
}

static void a_part_on_the_body_is_composed_and_not_animated(void **state)
{
    (void)state;
    OK(try_tail(body, "tail", ""));
    SET("moveSpeed", "1");
    SET("sleeping", "true");
    LIMB_AT("tail", 0, -4, 2);
    SET("joints.tail.c1", "0,0,-0.25,0,0,0");
    SET("joints.tail.transform", "-1.57079633,0,0");
    LIMB_AT("tail", 0, 0, 2);
}

static void a_limb_follows_what_it_hangs_from_and_can_join_the_walk(void **state)
{
    (void)state;
    OK(try_tail(body, "tail", "torso"));
    OK(try_tail(body, "tip", "tail"));
    LIMB_AT("tail", 0, 14, 2);
    SET("joints.torso.transform", "-1.57079633,0,0");
    LIMB_AT("tail", 0, 26, 10);
    LIMB_AT("tip", 0, 28, 14);

    SET("joints.torso.transform", "0,0,0");
    SET("moveSpeed", "0.5");
    SET("tail.swing", "1.4");
    NEAR(frame_of("tail").m[6], frame_of("rightLeg").m[6], 0.01);
    NEAR(frame_of("tail").m[6], -0.6442, 1e-4);
    SET("tail.swingPhase", "0.5");
    NEAR(frame_of("tail").m[6], 0.6442, 1e-4);
    SET("tail.swingSideways", "true");
    NEAR(frame_of("tail").m[8], 0.6442, 1e-4);
    SET("animate", "false");
    NEAR(frame_of("tail").m[8], 0, 0);
}

static void a_rebuild_leaves_alone_what_the_user_made_or_changed(void **state)
{
    (void)state;
    OK(try_tail(body, "tail", "torso"));
    OK(sinew_block_remove_limb(body, "leftArm", &error));
    SET("head.visible", "false");
    SET("torso.size", "1,1,1");
    SET("joints.head.scale", "2");
    SET("scale", "2");
    SET("slim", "true");
    advance(1);
    REQUIRE(sinew_block_find_limb(body, "leftArm") == NULL && sinew_block_find_limb(body, "leftArm.overlay") == NULL);
    REQUIRE(!get("head.visible").flag);
    VEC3_NEAR(get("torso.size").vector, 1, 1, 1, 0);
    VEC3_NEAR(get("tail.size").vector, 0.125F, 0.5F, 0.125F, 0);
    VEC3_NEAR(get("rightArm.texels").vector, 3, 12, 4, 0);
    LIMB_AT("tail", 0, 32, 2);
    LIMB_AT("head", 0, 64, 0);
}

static void removing_takes_children_and_joints_along(void **state)
{
    (void)state;
    sinew_rig *plain = rig_of(body);
    OK(try_tail(body, "tail", "torso"));
    OK(try_tail(body, "tip", "tail"));
    assert_int_equal(sinew_rig_joint_count(rig_of(body)), 9);
    OK(sinew_block_remove_limb(body, "tail", &error));
    REQUIRE(sinew_block_find_limb(body, "tip") == NULL && sinew_block_find_joint(body, "tip") == NULL);
    OK(sinew_block_remove_limb(body, "torso", &error));
    REQUIRE(rig_of(body) == plain && sinew_block_find_limb(body, "cape") == NULL);

    SET("lookYaw", "1");
    OK(sinew_block_remove_joint(body, "head", &error));
    LIMB_AT("head", 0, 28, 0);
    NEAR(frame_of("head").m[0], 1, 0);
    FAILS(sinew_block_remove_limb(body, "root", &error), SINEW_ERROR_ARGUMENT, "root");
    FAILS(sinew_block_remove_joint(body, "root", &error), SINEW_ERROR_ARGUMENT, "root");
    FAILS(sinew_block_remove_limb(body, "leftArn", &error), SINEW_ERROR_NOT_FOUND, "\"leftArm\"");
}

static void what_cannot_be_built_is_refused_and_changes_nothing(void **state)
{
    (void)state;
    OK(try_tail(body, "tail", "torso"));
    OK(try_tail(body, "tip", "tail"));
    FAILS(try_set(body, "joints.tail.part0", "tip"), SINEW_ERROR_ARGUMENT, "would hang from itself");
    FAILS(try_set(body, "tail.parent", "tip"), SINEW_ERROR_ARGUMENT, "its own ancestor");
    FAILS(try_set(body, "joints.tail.part1", "head"), SINEW_ERROR_ARGUMENT, "already held by the joint \"head\"");
    FAILS(try_set(body, "joints.tail.part0", "trunk"), SINEW_ERROR_NOT_FOUND, "trunk");
    FAILS(try_tail(body, "", "torso"), SINEW_ERROR_ARGUMENT, "needs a name");
    sinew_block_limb limb = *sinew_block_find_limb(body, "tail");
    limb.transparency = NAN;
    FAILS(sinew_block_set_limb(body, &limb, &error), SINEW_ERROR_ARGUMENT, "transparency");
    LIMB_AT("tip", 0, 10, 4);
}

static void bodies_of_one_shape_share_a_rig_and_nothing_else(void **state)
{
    (void)state;
    sinew_block *other = make_body();
    SET("chest", "iron");
    SET("skin", "guard");
    SET("head.color", "#ff0000");
    SET("joints.head.scale", "2");
    REQUIRE(rig_of(other) == rig_of(body));
    NEAR(sinew_block_find_limb(other, "head")->color[1], 1, 0);
    NEAR(sinew_block_find_joint(other, "head")->scale.x, 1, 0);
    OK(try_tail(body, "tail", "torso"));
    REQUIRE(rig_of(other) != rig_of(body));
    OK(try_tail(other, "tail", "torso"));
    REQUIRE(rig_of(other) == rig_of(body));
    sinew_block_release(other);
}

static void a_body_that_keeps_growing_leaves_no_rigs_behind(void **state)
{
    (void)state;
    size_t early = 0;
    for (int i = 0; i < 400; i++) {
        sinew_block_desc desc = *sinew_block_describe(body);
        desc.scale = 1 + (float)i / 100;
        OK(sinew_block_configure(body, &desc, &error));
        early = i == 150 ? allocations.peak_bytes : early;
    }
    REQUIRE(allocations.peak_bytes < early + early / 4);
}

static void a_tool_in_a_hand_raises_the_arm(void **state)
{
    (void)state;
    const float hanging = place_of("rightArm").z;
    OK(try_tool(body, "sword", SINEW_HAND_NONE, NULL));
    OK(try_tool(body, "torch", SINEW_HAND_RIGHT, NULL));
    NEAR(place_of("rightArm").z, hanging - 4 * 0.309, 0.01);
    assert_string_equal(get("rightArmPose").text, "empty");
    OK(sinew_block_equip(body, "sword", SINEW_HAND_RIGHT, &error));
    assert_int_equal(sinew_block_find_tool(body, "torch")->hand, SINEW_HAND_NONE);
    OK(sinew_block_remove_tool(body, "sword", &error));
    NEAR(place_of("rightArm").z, hanging, 0);
    assert_string_equal(sinew_block_tool_at(body, 0)->name, "torch");
    FAILS(sinew_block_equip(body, "sword", SINEW_HAND_LEFT, &error), SINEW_ERROR_NOT_FOUND, "\"torch\"");

    const sinew_rig *rig = rig_of(body);
    const sinew_attachment *grip = sinew_rig_attachment(rig, sinew_rig_find_attachment(rig, "leftGrip"));
    VEC3_NEAR(grip->offset.translation, 0, -6.0F / 16, -2.0F / 16, 1e-6);
}

static void a_ray_hits_the_body_however_it_is_drawn(void **state)
{
    (void)state;
    static const char *const displays[] = {"model", "hitbox", "hidden"};
    const sinew_vec3 ahead = {0, 1.8F, -5}, back = {0, 0, 2};
    SET("head", "iron");
    SET("head.visible", "false");
    for (size_t i = 0; i < COUNT(displays); i++) {
        float distance;
        SET("display", displays[i]);
        const sinew_block_limb *hit = sinew_block_cast_ray(body, NULL, ahead, back, &distance);
        REQUIRE(hit != NULL && strcmp(hit->name, "head") == 0 && !hit->visible);
        NEAR(distance, 4.75 / 2, 1e-5);
    }
    REQUIRE(sinew_block_cast_ray(body, NULL, ahead, (sinew_vec3){0, 0, -1}, NULL) == NULL);
    REQUIRE(sinew_block_cast_ray(body, NULL, ahead, (sinew_vec3){0, 0, 0}, NULL) == NULL);
    assert_string_equal(sinew_block_cast_ray(body, NULL, (sinew_vec3){5, 1, 0}, (sinew_vec3){-1, 0, 0}, NULL)->name,
                        "rightArm");
    SET("crouching", "true");
    REQUIRE(sinew_block_cast_ray(body, NULL, ahead, back, NULL) == NULL);
    SET("crouching", "false");
    SET("head.collides", "false");
    REQUIRE(sinew_block_cast_ray(body, NULL, ahead, back, NULL) == NULL);
}

static sinew_result live_a_life(void *data)
{
    (void)data;
    sinew_wardrobe *own;
    sinew_block *block = NULL;
    sinew_asset *asset = NULL;
    const sinew_block_asset_desc bare = {sizeof bare, false, false};
    const sinew_setting settings[] = {typed("cape", "red"), typed("joints.head.scale", "2"), typed("height", "3")};
    sinew_result result = try_wardrobe(context, &own);
    result = result == SINEW_OK ? sinew_block_create(own, NULL, &block, &error) : result;
    result = result == SINEW_OK ? try_tool(block, "stick", SINEW_HAND_LEFT, NULL) : result;
    if (result == SINEW_OK &&
        (result = sinew_block_set_properties(block, settings, COUNT(settings), &error)) != SINEW_OK) {
        REQUIRE(sinew_rig_joint_count(rig_of(block)) == 7 && sinew_block_hitbox(block).max.y < 2);
    }
    result = result == SINEW_OK ? sinew_block_make_asset(block, &bare, &asset, &error) : result;
    sinew_asset_release(asset);
    sinew_block_release(block);
    sinew_wardrobe_release(own);
    return result;
}

static void running_out_of_memory_is_an_error_and_no_more(void **state)
{
    (void)state;
    fail_each_allocation(live_a_life, NULL);
}

static void a_wardrobe_that_sweeps_keeps_what_it_was_given_and_what_it_found_missing(void **state)
{
    (void)state;
    sinew_sheet *sheet;
    OK(try_sheet(context, SINEW_SHEET_SKIN, 64, 64, 7, &sheet));
    OK(sinew_wardrobe_add_sheet(wardrobe, "given", sheet, &error));
    sinew_sheet_release(sheet);
    SET("cape", "missing");
    for (int i = 0; i < 150; i++) {
        sinew_block_limb head = *sinew_block_find_limb(body, "head");
        head.u = (float)i;
        OK(sinew_block_set_limb(body, &head, &error));
    }
    SET("skin", "given");
    REQUIRE(sinew_block_skin(body) == sheet && missing_count == 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        BLOCK_TEST(a_body_builds_its_own_rig),
        BLOCK_TEST(scale_rebuilds_the_rig_and_leaves_the_capsule),
        BLOCK_TEST(joints_are_input_and_limbs_are_output),
        BLOCK_TEST(a_part_on_the_body_is_composed_and_not_animated),
        BLOCK_TEST(a_limb_follows_what_it_hangs_from_and_can_join_the_walk),
        BLOCK_TEST(a_rebuild_leaves_alone_what_the_user_made_or_changed),
        BLOCK_TEST(removing_takes_children_and_joints_along),
        BLOCK_TEST(what_cannot_be_built_is_refused_and_changes_nothing),
        BLOCK_TEST(bodies_of_one_shape_share_a_rig_and_nothing_else),
        BLOCK_TEST(a_body_that_keeps_growing_leaves_no_rigs_behind),
        BLOCK_TEST(a_tool_in_a_hand_raises_the_arm),
        BLOCK_TEST(a_ray_hits_the_body_however_it_is_drawn),
        BLOCK_TEST(running_out_of_memory_is_an_error_and_no_more),
        BLOCK_TEST(a_wardrobe_that_sweeps_keeps_what_it_was_given_and_what_it_found_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
