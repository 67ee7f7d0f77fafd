#include "support/bodies.h"

#include <float.h>
#include <sinew/save.h>
#include <stdio.h>

static char warnings[2048];

static void note_warning(void *user, const char *message)
{
    (void)user;
    (void)snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static sinew_save_desc saving(const char *format, sinew_clip *clip)
{
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.format = format;
    desc.clip = clip;
    desc.warn = note_warning;
    warnings[0] = '\0';
    return desc;
}

static sinew_asset *there_and_back(const sinew_asset *asset, sinew_save_desc desc)
{
    sinew_saved *saved;
    sinew_asset *copy;
    OK(sinew_asset_save_memory(asset, &desc, &saved, &error));
    OK(sinew_asset_load_memory(context, sinew_saved_bytes(saved), sinew_saved_byte_count(saved), NULL, NULL, &copy,
                               &error));
    assert_int_equal(sinew_asset_warning_count(copy), 0);
    sinew_saved_release(saved);
    return copy;
}

static sinew_vec3 first_vertex(const sinew_asset *asset, const sinew_clip *clip, double time, const char *part)
{
    REQUIRE(shape_named(asset, part) != NULL);
    const float *positions = sinew_mesh_describe(shape_named(asset, part)->mesh)->positions;
    return part_point(sinew_asset_rig(asset, 0), clip, time, part, sinewi_vec3_load(positions));
}

static void a_body_comes_back_in_metres_facing_z(void **state)
{
    (void)state;
    for (int i = 0; i < 2; i++) {
        sinew_asset *body = builtin(sinew_builtin_name(i)),
                    *copy = there_and_back(body, saving(i ? "gltf" : "glb", NULL));
        assert_int_equal(sinew_asset_shape_count(copy), sinew_asset_shape_count(body));
        assert_int_equal(sinew_asset_clip_count(copy), 10);
        for (int32_t c = 0; c < 10; c++) {
            const sinew_clip *from = sinew_asset_clip(body, c), *to = sinew_asset_clip(copy, c);
            NEAR(sinew_clip_duration(to), sinew_clip_duration(from), 1e-6);
            assert_string_equal(sinew_clip_describe(to)->name, sinew_clip_describe(from)->name);
            assert_int_equal(sinew_clip_describe(to)->loop, sinew_clip_describe(from)->loop);
            assert_int_equal(sinew_clip_describe(to)->priority, sinew_clip_describe(from)->priority);
            assert_int_equal(sinew_clip_marker_count(to), sinew_clip_marker_count(from));
            const double time = random_between(0, (float)sinew_clip_duration(from));
            const char *part = i ? "Right Arm" : "RightHand";
            const sinew_vec3 want = first_vertex(body, from, time, part), got = first_vertex(copy, to, time, part);
            VEC3_NEAR(got, -0.28F * want.x, 0.28F * want.y, -0.28F * want.z, 1e-3);
        }
        sinew_asset_release(copy);
        sinew_asset_release(body);
    }
}

static void every_easing_and_jump_is_baked_within_the_tolerance(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    for (int round = 0; round < 33; round += 2) {
        const sinew_easing easing = (sinew_easing)(round / 3);
        const sinew_easing_direction direction = (sinew_easing_direction)(round % 3);
        const sinew_table_row rows[] = {{0.25, "Head", .easing = easing, .direction = direction},
                                        {1, "Head", {100, 20, -40}, .hold = true},
                                        {1.5, "Head", .degrees = {0, 70, 0}},
                                        {0, .channel = "JawDrop", .easing = easing, .direction = direction},
                                        {2, .channel = "JawDrop", .value = 1},
                                        {0.5, .channel = "LeftEyeClosed", .hold = true},
                                        {0.75, .channel = "LeftEyeClosed", .value = 1}};
        sinew_clip *clip = clip_of(table_of(rows, COUNT(rows)));
        sinew_asset *copy = there_and_back(body, saving("glb", clip));
        REQUIRE((strstr(warnings, "baked to keys, within 0.0005") != NULL) == (easing != SINEW_EASING_NONE));
        sinew_rig *rigs[] = {sinew_asset_rig(body, 0), sinew_asset_rig(copy, 0)};
        sinew_pose *poses[2];
        OK(sinew_pose_create(rigs[0], &poses[0], &error));
        OK(sinew_pose_create(rigs[1], &poses[1], &error));
        for (int i = 0; i <= 256; i++) {
            OK(sinew_clip_evaluate(clip, i / 128.0, poses[0], &error));
            OK(sinew_clip_evaluate(sinew_asset_clip(copy, 0), i / 128.0, poses[1], &error));
            NEAR(angle_between(sinew_pose_local(poses[0], joint_named(rigs[0], "Head")).rotation,
                               sinew_pose_local(poses[1], joint_named(rigs[1], "Head")).rotation),
                 0, 0.0005);
            for (int32_t channel = 0; channel < sinew_rig_channel_count(rigs[1]); channel++) {
                NEAR(sinew_pose_channel(poses[1], channel), sinew_pose_channel(poses[0], channel), 0.0005);
            }
        }
        sinew_pose_release(poses[0]);
        sinew_pose_release(poses[1]);
        sinew_asset_release(copy);
        sinew_clip_release(clip);
    }
    sinew_asset_release(body);
}

static void a_clip_that_moves_nothing_keeps_its_length_and_markers(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    const sinew_table_row rows[] = {{0, .joint = "Tail"},
                                    {0, .channel = "TongueOut"},
                                    {0.1, .marker = "caf\xe9"},
                                    {0.7, .marker = "<\"\\\x01\xe2\x9d\xa4>", .text = "a\nb"}};
    sinew_clip *clip = clip_of(table_of(rows, COUNT(rows)));
    sinew_save_desc desc = saving("gltf", clip);
    desc.rig = 0;
    sinew_asset *copy = there_and_back(body, desc);
    REQUIRE(strstr(warnings, "2 of its 2 curves") != NULL && strstr(warnings, "Latin-1") != NULL);
    const sinew_clip *back = sinew_asset_clip(copy, 0);
    NEAR(sinew_clip_duration(back), 0.7, 1e-7);
    assert_int_equal(sinew_clip_marker_count(back), 2);
    assert_string_equal(sinew_clip_marker(back, 0)->name, "caf\xc3\xa9");
    assert_string_equal(sinew_clip_marker(back, 1)->name, rows[3].marker);
    assert_string_equal(sinew_clip_marker(back, 1)->value, rows[3].text);
    sinew_asset_release(copy);
    sinew_clip_release(clip);
    sinew_asset_release(body);
}

static void other_peoples_extras_are_no_error(void **state)
{
    (void)state;
    static const char text[] = "{\"asset\": {\"version\": \"2.0\"}, \"animations\": [{\"extras\": 3},"
                               "{\"extras\": {\"loop\": 2, \"priority\": [], \"markers\": [7, {\"time\": 1e300, "
                               "\"name\": \"far\"}, {\"time\": 0, \"name\": \"near\", \"value\": 5}]}}]}";
    sinew_asset *asset;
    OK(sinew_asset_load_memory(context, text, sizeof text - 1, NULL, NULL, &asset, &error));
    assert_int_equal(sinew_clip_marker_count(sinew_asset_clip(asset, 1)), 1);
    REQUIRE(strstr(sinew_asset_warning(asset, 0), "2 of extras.markers") != NULL);
    sinew_asset_release(asset);
}

static void the_largest_float_comes_back(void **state)
{
    (void)state;
    static const char text[] =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"translation\": [0, 3.4028234e38, 0]}]}";
    sinew_asset *far;
    OK(sinew_asset_load_memory(context, text, strlen(text), NULL, NULL, &far, &error));
    sinew_asset *copy = there_and_back(far, saving("gltf", NULL));
    NEAR(sinew_rig_joint(sinew_asset_rig(copy, 0), 0)->rest.translation.y, FLT_MAX, 0);
    sinew_asset_release(copy);
    sinew_asset_release(far);
}

static void a_packed_clip_is_written_too(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    sinew_clip *walk = sinew_asset_find_clip(body, "walk", &error), *packed;
    OK(sinew_clip_pack(walk, sinew_asset_rig(body, 0), NULL, &packed, &error));
    sinew_asset *copy = there_and_back(body, saving("glb", packed));
    NEAR(first_vertex(copy, sinew_asset_clip(copy, 0), 0.3, "LeftFoot").z,
         -0.28 * first_vertex(body, walk, 0.3, "LeftFoot").z, 1e-3);
    sinew_asset_release(copy);
    sinew_clip_release(packed);
    sinew_asset_release(body);
}

static sinew_result save_the_wave(void *body)
{
    const sinew_save_desc desc = saving("gltf", sinew_asset_find_clip(body, "wave", &error));
    sinew_saved *saved;
    const sinew_result result = sinew_asset_save_memory(body, &desc, &saved, &error);
    sinew_saved_release(saved);
    return result;
}

static void failures_are_errors(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    sinew_saved *saved;
    FAILS(sinew_asset_save_memory(body, NULL, &saved, &error), SINEW_ERROR_ARGUMENT, "needs a format");
    FAILS(sinew_asset_save(body, "body.obj", NULL, &error), SINEW_ERROR_UNSUPPORTED, "glb, gltf");
    sinew_save_desc desc = saving("glb", NULL);
    desc.rig = 1;
    FAILS(sinew_asset_save_memory(body, &desc, &saved, &error), SINEW_ERROR_ARGUMENT, "no rig 1");
    REQUIRE(saved == NULL);
    sinew_asset_release(body);
    body = builtin("r6");
    fail_each_allocation(save_the_wave, body);
    sinew_asset_release(body);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_body_comes_back_in_metres_facing_z),
        TEST(every_easing_and_jump_is_baked_within_the_tolerance),
        TEST(a_clip_that_moves_nothing_keeps_its_length_and_markers),
        TEST(other_peoples_extras_are_no_error),
        TEST(the_largest_float_comes_back),
        TEST(a_packed_clip_is_written_too),
        TEST(failures_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
