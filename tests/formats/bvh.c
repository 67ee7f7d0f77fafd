#include "support/edits.h"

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
    const char *far_off = replaced(arm, "0.5\n0 0 0", "0.5\n50 9 0");
    VEC3_NEAR(joint_at(load_text(far_off), 0, "Hips"), 50, 9, 0, 0);
    sinew_load_desc literal = serving(NULL);
    literal.always_add_offsets = true;
    const sinew_asset *doubled = load_text_as(far_off, "test", literal);
    REQUIRE(warns(doubled, "doubles"));
    VEC3_NEAR(joint_at(doubled, 0, "Hips"), 50, 19, 0, 0);

    const sinew_asset *still = load_text("HIERARCHY ROOT a { OFFSET 1 2 3 } ROOT b { OFFSET 4 5 6 }");
    REQUIRE(warns(still, "only its skeleton") && sinew_asset_clip_count(still) == 0);
    VEC3_NEAR(joint_at(still, 0, "b"), 4, 5, 6, 0);
}

#define JOINT(name, offset, below) "JOINT " name " { OFFSET " offset " CHANNELS 1 Zrotation " below " }\n"
#define LIMB(upper, lower, end, offset) JOINT(upper, offset, JOINT(lower, "40 0 0", JOINT(end, "40 0 0", "")))

/* clang-format off */
/* Every bone lies along X. The frame stands it in a T. */
static const char folded[] =
    "ROOT Hips { OFFSET 0 0 0 CHANNELS 2 Xrotation Zrotation\n"
    JOINT("Chest", "30 0 0",
          JOINT("Head", "30 0 0", "")
          LIMB("LeftArm", "LeftForeArm", "LeftHand", "20 -15 0")
          LIMB("RightArm", "RightForeArm", "RightHand", "20 15 0"))
    LIMB("LeftUpLeg", "LeftLeg", "LeftFoot", "0 -10 0")
    LIMB("RightUpLeg", "RightLeg", "RightFoot", "0 10 0")
    "}\nMOTION\nFrames: 1\nFrame Time: 1\n"
    "0 90  0 0  -90 0 0  90 0 0  180 0 0  180 0 0\n";
/* clang-format on */

static void a_folded_skeleton_rests_in_its_first_frame(void **state)
{
    (void)state;
    const sinew_anatomy *body = sinew_rig_anatomy(sinew_asset_rig(load_text(folded), 0));
    REQUIRE(body->is_humanoid);
    VEC3_NEAR(body->up, 0, 1, 0, 1e-5);
    VEC3_NEAR(body->forward, 0, 0, 1, 1e-5);
    NEAR(body->height, 140, 1);
}

static void z_up_is_stood_upright_on_request(void **state)
{
    (void)state;
    const char *z_up = replaced(folded, "\n0 90", "\n90 90");
    VEC3_NEAR(joint_at(load_text(z_up), 0, "Head"), 0, 0, 60, 1e-4);
    sinew_load_desc desc = serving(NULL);
    desc.stand_upright = true;
    VEC3_NEAR(joint_at(load_text_as(z_up, "test", desc), 0, "Head"), 0, 60, 0, 1e-4);
    assert_int_equal(sinew_rig_find_joint(sinew_asset_rig(load_text_as(folded, "test", desc), 0), "Hips"), 0);

    /* Built along Y and tipped by its motion, it stands only if its hips are up Z. */
    char tipped[sizeof folded + 64];
    (void)snprintf(tipped, sizeof tipped, "%s", replaced(replaced(folded, "30 0 0", "0 30 0"), "40 0 0", "0 -40 0"));
    for (int high = 0; high < 2; high++) {
        const char *text =
            replaced(replaced(tipped, "2 Xrotation Zrotation", "3 Zposition Xrotation Zrotation"),
                     "0 90  0 0  -90 0 0  90 0 0  180 0 0  180 0 0",
                     high ? "80 90 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0" : "0 90 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0");
        const sinew_asset *asset = load_text_as(text, "test", desc);
        VEC3_NEAR(joint_at(asset, 0, "Head"), 0, high ? 140 : 0, high ? 0 : 60, 1e-4);
        VEC3_NEAR(sinew_rig_anatomy(sinew_asset_rig(asset, 0))->up, 0, 1, 0, 1e-5);
    }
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

static void odd_channels_and_numbers_are_read_or_named(void **state)
{
    (void)state;
    static const edit edits[] = {
        {"1 Yrotation", "1 Yscale", "scale of Left Arm under Hips [0: 1 0 1] [0.5: 1 0 1] [1: 1 45 1]\n"},
        {"1 Yrotation", "1 Xposition", "translation of Left Arm under Hips [0: 100 0 0] [0.5: 100 0 0] [1: 145 0 0]\n"},
        {"End Site", "// the tip\nEndSite", "attachment Left Arm_end on Left Arm at 120 0 0"},
        {"Frame Time", "FrameTime", "clip toy of 1 s"},
        {"Frame Time", "Frame", "DATA: |line 18: it has"},
        {"120 0 0", "12000 0 0", "unit 0.001,"},
        {"0.5\n0 0 0", "0,5\nnan inf 0,25", "Hips [0: 0 10 0.25]|warning: |commas|(2 in all) were held"},
        {"100 0 0", "1e39 0 0", "DATA: |line 8: expected one of OFFSET"},
        {"100 0 0", "1,0,0 0 0", "DATA: |but found '1,0,0'"},
        {"100 0 0", "/ 0 0", "DATA: |but found '/'"},
        {"CHANNELS 1", "CHANNELS 10", "DATA: |count of CHANNELS, from 0 to 9, but found '10'"},
        {"HIERARCHY\nROOT Hips\n{", "ROOT Hips", "UNSUPPORTED: |its content is not"}};
    CHECK_EDITS(arm, edits);
    reading.desc.stand_upright = true;
    const char *z_up = replaced(folded, "\n0 90", "\n90 90");
    REQUIRE(gives(z_up, "joint (upright) under nothing|joint Hips under (upright)"));
    check_text_shortages(z_up);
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
        FIGURE_TEST(a_folded_skeleton_rests_in_its_first_frame),
        FIGURE_TEST(z_up_is_stood_upright_on_request),
        FIGURE_TEST(each_fault_is_named_with_its_line),
        READING_TEST(odd_channels_and_numbers_are_read_or_named),
        FIGURE_TEST(depth_takes_no_stack_and_size_obeys_the_limit),
        FIGURE_TEST(running_out_of_memory_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
