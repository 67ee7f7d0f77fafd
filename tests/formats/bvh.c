#include "support/texts.h"

static const char arm[] = "HIERARCHY\n"
                          "ROOT Hips\n{\n OFFSET 0 10 0\n"
                          " CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                          " JOINT Left Arm\n {\n  OFFSET 100 0 0\n  CHANNELS 1 Yrotation\n"
                          "  End Site\n  {\n   OFFSET 120 0 0\n  }\n }\n}\n"
                          "MOTION\nFrames: 3\nFrame Time: 0.5\n"
                          "0 0 0 0 0 0 0\n"
                          "1 2 3 90 0 0 0\n"
                          "0 0 0 90 90 90 45.0\n";

static void check_arm(const sinew_asset *asset)
{
    assert_string_equal(sinew_asset_format(asset), "bvh");
    NEAR(sinew_clip_duration(sinew_asset_clip(asset, 0)), 1, 0);
    VEC3_NEAR(joint_at(asset, 0.25, "Left Arm"), 71.2107F, 81.7107F, 1.5F, 1e-3);
    VEC3_NEAR(joint_at(asset, 0.5, "Left Arm"), 1, 112, 3, 1e-4);
    VEC3_NEAR(joint_at(asset, 1, "Left Arm"), -100, 10, 0, 1e-4);
}

static void channels_multiply_in_their_order_and_add_to_the_offset(void **state)
{
    (void)state;
    const sinew_asset *asset = load_text_as(arm, "takes/wave.bvh", serving(NULL));
    check_arm(asset);
    assert_int_equal(sinew_asset_warning_count(asset), 0);
    assert_string_equal(sinew_clip_describe(sinew_asset_clip(asset, 0))->name, "wave");
    const sinew_rig *rig = sinew_asset_rig(asset, 0);
    assert_int_equal(sinew_rig_joint_count(rig), 2);
    NEAR(sinew_rig_attachment(rig, sinew_rig_find_attachment(rig, "Left Arm_end"))->offset.translation.x, 120, 0);
    NEAR(sinew_rig_describe(rig)->metres_per_unit, 0.01, 1e-9);
    const sinew_asset *in_metres = load_text(replaced(replaced(arm, "100 0", "1 0"), "120 0", "1.2 0"));
    NEAR(sinew_rig_describe(sinew_asset_rig(in_metres, 0))->metres_per_unit, 1, 0);
}

static void it_reads_however_it_was_saved(void **state)
{
    (void)state;
    static const char *const changes[][2] = {{"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {"\n", " \t\n\n"},
                                             {"0 ", "0\t"},
                                             {"HIERARCHY", "\xef\xbb\xbf# a note\nhierarchy"},
                                             {"HIERARCHY\n", ""},
                                             {"rotation", "ROTATION"},
                                             {"End Site", "end site"},
                                             {"Frame Time: ", "FRAME TIME :"},
                                             {"Frames: ", "frames:"},
                                             {"Hips\n{", "Hips{"},
                                             {"45.0\n", "+4.5E1\x1a"},
                                             {"0\n1 2 3 90 0 0 0\n", "0 1 2 3 90 0 0 0 "},
                                             {"0 0 0 0 0 0 0\n", "0 0 0\n0 0 0 0\n"}};
    for (size_t i = 0; i < COUNT(changes); i++) {
        const sinew_asset *asset = load_text(replaced(arm, changes[i][0], changes[i][1]));
        check_arm(asset);
        assert_int_equal(sinew_asset_warning_count(asset), 0);
    }
    char wide[2 * sizeof arm] = "\xff\xfe";
    for (size_t i = 0; arm[i] != '\0'; i++) {
        wide[2 + 2 * i] = arm[i];
    }
    sinew_asset *asset;
    OK(sinew_asset_load_memory(context, wide, sizeof wide, NULL, NULL, &asset, &error));
    check_arm(kept(asset));
}

static void what_is_assumed_is_a_warning(void **state)
{
    (void)state;
    static const char *const changes[][3] = {{"Frames: 3", "Frames: 2", "has 2 frames, but has 3"},
                                             {"Frames: 3", "Frames: 4000000000", "but has 3"},
                                             {"Frames: 3\n", "", "all 3 were read"},
                                             {"45.0\n", "45.0\n1 2", "line 22: the last frame is cut off"},
                                             {"0.5", "0,5", "commas"},
                                             {"45.0", "-nan(ind)", "held from the frame before"},
                                             {"CHANNELS 1", "CHANNELS 3", "says 3 but names 1"}};
    for (size_t i = 0; i < COUNT(changes); i++) {
        const sinew_asset *asset = load_text(replaced(arm, changes[i][0], changes[i][1]));
        check_arm(asset);
        REQUIRE(warns(asset, changes[i][2]));
    }
    const sinew_asset *untimed = load_text(replaced(arm, "0.5", "0"));
    REQUIRE(warns(untimed, "30 frames a second"));
    NEAR(sinew_clip_duration(sinew_asset_clip(untimed, 0)), 2.0 / 30, 1e-12);

    const sinew_asset *whole = load_text(replaced(arm, "0.5\n0 0 0", "0.5\n0 10 0"));
    REQUIRE(warns(whole, "replace them"));
    VEC3_NEAR(joint_at(whole, 0, "Hips"), 0, 10, 0, 0);

    const sinew_asset *still = load_text("HIERARCHY ROOT a { OFFSET 1 2 3 } ROOT b { OFFSET 4 5 6 }");
    REQUIRE(warns(still, "only its skeleton") && sinew_asset_clip_count(still) == 0);
    VEC3_NEAR(joint_at(still, 0, "b"), 4, 5, 6, 0);
}

static void each_fault_is_named_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][3] = {{"1 2 3 90", "1 2 90", "line 20: it has 6 values, but the joints have 7"},
                                            {"1 2 3", "1 two 3", "line 20: expected a number, but found \"two\""},
                                            {"100 0 0", "100 0", "line 9: expected one of OFFSET's"},
                                            {"1 Yrotation", "1 Wrotation", "line 9: expected a channel"},
                                            {" }\n}\n", " }\n", "but found \"MOTION\""},
                                            {"0.5", "1e30", "duration"}};
    for (size_t i = 0; i < COUNT(faults); i++) {
        FAILS(try_text(replaced(arm, faults[i][0], faults[i][1])), SINEW_ERROR_DATA, faults[i][2]);
    }
    FAILS(try_bytes(arm, 30, NULL, serving(NULL)), SINEW_ERROR_DATA, "cut off");
    survives_damage(arm, 1, 500);
}

static void depth_takes_no_stack_and_size_obeys_the_limit(void **state)
{
    (void)state;
    enum { DEPTH = 20000 };
    static const char joint[] = "JOINT a{ ";
    static char text[DEPTH * sizeof joint + 16] = "ROOT a{ ";
    size_t size = strlen(text);
    for (int i = 0; i < DEPTH; i++, size += strlen(joint)) {
        memcpy(text + size, joint, sizeof joint);
    }
    memset(text + size, '}', DEPTH + 1);
    assert_int_equal(sinew_rig_joint_count(sinew_asset_rig(load_text(text), 0)), DEPTH + 1);
    sinew_load_desc desc = serving(NULL);
    desc.max_decoded_bytes = 100000;
    FAILS(try_bytes(text, strlen(text), NULL, desc), SINEW_ERROR_LIMIT, "max_decoded_bytes");
}

static sinew_result try_arm(void *unused)
{
    (void)unused;
    return try_text(arm);
}

static void running_out_of_memory_is_a_clean_error(void **state)
{
    (void)state;
    fail_each_allocation(try_arm, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(channels_multiply_in_their_order_and_add_to_the_offset),
        FIGURE_TEST(it_reads_however_it_was_saved),
        FIGURE_TEST(what_is_assumed_is_a_warning),
        FIGURE_TEST(each_fault_is_named_with_its_line),
        FIGURE_TEST(depth_takes_no_stack_and_size_obeys_the_limit),
        FIGURE_TEST(running_out_of_memory_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
