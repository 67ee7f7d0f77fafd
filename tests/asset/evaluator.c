#include "support/figures.h"

#include <math.h>

static const float quarter = 1.57079633F;

static sinew_transform arm_at(sinew_rig *rig, const sinew_curve *curve, double time)
{
    sinew_clip *clip = empty_clip(10);
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_add_curve(clip, curve, &error));
    OK(sinew_clip_evaluate(clip, time, pose, &error));
    return sinew_pose_local(pose, sinew_rig_find_joint(rig, curve->target));
}

static void segments_have_their_shapes_and_the_ends_hold(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_curve curve =
        curve_of("arm", SINEW_PROPERTY_TRANSLATION, 6, (double[]){1, 2, 3, 5, 6, 6}, (float[]){10, 20, 30, 40, 48, 99});
    curve.axis = 0;
    curve.segments = (sinew_segment[6]){{.interpolation = SINEW_INTERPOLATION_LINEAR},
                                        {.interpolation = SINEW_INTERPOLATION_STEP},
                                        {.interpolation = SINEW_INTERPOLATION_CUBIC},
                                        {.easing = SINEW_EASING_CUBIC}};
    curve.out_slopes = (float[6]){[2] = 8};
    curve.in_slopes = (float[6]){[3] = -4};
    const double samples[][2] = {{-1, 10},        {0.5, 10}, {1.25, 12.5}, {2.999, 20}, {3, 30},
                                 {4, 35 + 2 + 1}, {5.5, 41}, {6, 99},      {20, 99}};
    for (size_t i = 0; i < COUNT(samples); i++) {
        const sinew_transform arm = arm_at(rig, &curve, samples[i][0]);
        VEC3_NEAR(arm.translation, (float)samples[i][1], 1, 0, 1e-5);
    }
}

static void euler_angles_spin_past_half_a_turn(void **state)
{
    (void)state;
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_EULER, 2, (double[]){0, 1}, (float[]){0, 4 * quarter});
    curve.axis = 1;
    NEAR(angle_between(arm_at(simple_rig(), &curve, 0.25).rotation,
                       sinew_quat_from_axis_angle((sinew_vec3){0, 1, 0}, quarter)),
         0, 1e-6);
}

static void each_space_relates_to_the_rest_in_its_own_way(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = "fin";
    joint.has_rest_angles = true;
    joint.rest_angles = (sinew_vec3){0, 2 * quarter, 0};
    joint.rest = (sinew_transform){{0, 5, 0}, sinew_quat_from_euler(joint.rest_angles, SINEW_EULER_ZYX), {2, 2, 2}};
    sinew_rig *rig;
    OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    OK(sinew_rig_create(builder, &rig, &error));
    kept(rig);

    sinew_curve curve = curve_of("fin", SINEW_PROPERTY_TRANSLATION, 1, (double[]){0}, (float[]){1, 0, 0.5F});
    const float moved[3][3] = {{1, 0, 0.5F}, {-2, 5, -1}, {1, 5, 0.5F}};
    for (int space = 0; space < 3; space++) {
        curve.space = (sinew_curve_space)space;
        const sinew_transform fin = arm_at(rig, &curve, 0);
        VEC3_NEAR(fin.translation, moved[space][0], moved[space][1], moved[space][2], 1e-6);
    }
    curve.property = SINEW_PROPERTY_SCALE;
    const sinew_transform scaled = arm_at(rig, &curve, 0);
    VEC3_NEAR(scaled.scale, 2, 0, 1, 0);
    curve.property = SINEW_PROPERTY_EULER;
    curve.euler_order = SINEW_EULER_ZYX;
    NEAR(angle_between(arm_at(rig, &curve, 0).rotation,
                       sinew_quat_from_euler((sinew_vec3){1, 2 * quarter, 0.5F}, SINEW_EULER_ZYX)),
         0, 1e-6);
    curve.space = SINEW_CURVE_AFTER_REST;
    const sinew_quat turn = sinew_quat_from_euler((sinew_vec3){1, 0, 0.5F}, SINEW_EULER_ZYX);
    NEAR(angle_between(arm_at(rig, &curve, 0).rotation, sinew_quat_multiply(joint.rest.rotation, turn)), 0, 1e-6);
}

static void wave(void *user, const sinew_curve_call *call)
{
    call->values[0] = call->time > *(double *)user ? NAN : sin(3 * call->time);
}

static void count_release(void *user)
{
    *(double *)user = -1;
}

static void a_function_has_no_end_until_it_is_given_one(void **state)
{
    (void)state;
    double fails_after = 200;
    sinew_rig *rig = simple_rig();
    sinew_pose *pose = pose_of(rig);
    sinew_clip *clip = empty_clip(-1);
    sinew_curve curve = curve_of("smile", SINEW_PROPERTY_CHANNEL, 0, NULL, NULL);
    curve.function = wave;
    curve.release = count_release;
    curve.user = &fails_after;
    OK(sinew_clip_add_curve(clip, &curve, &error));
    OK(sinew_clip_evaluate(clip, 100, pose, &error));
    FAILS(sinew_clip_evaluate(clip, 300, pose, &error), SINEW_ERROR_DATA, "\"smile\" is NaN");
    NEAR(sinew_pose_channel(pose, 0), sin(300), 1e-7);
    FAILS(sinew_clip_bind(clip, rig, NULL, &error), SINEW_ERROR_ARGUMENT, "has no end");

    sinew_clip_desc desc = *sinew_clip_describe(clip);
    desc.duration = 4;
    OK(sinew_clip_configure(clip, &desc, &error));
    fails_after = 3;
    FAILS(sinew_clip_bind(clip, rig, NULL, &error), SINEW_ERROR_DATA, "\"smile\" is NaN");
    fails_after = 200;
    sinew_animator *animator = animator_of(rig);
    float smile;
    sinew_output output = no_output();
    output.channels = (sinew_buffer){&smile, sizeof smile, 0};
    play_with(animator, clip, play_defaults());
    OK(sinew_animator_update(animator, 1.234, &output, &error));
    NEAR(smile, sin(3 * 1.234), 2e-4);
    OK(sinew_clip_remove_curve(clip, 0));
    REQUIRE(fails_after == -1);
}

static void bad_keys_are_refused_and_change_nothing(void **state)
{
    (void)state;
    sinew_clip *clip = empty_clip(-1);
    const struct {
        double times[2];
        float value;
        const char *words;
    } cases[] = {{{0, NAN}, 0, "\"smile\": the time of key 1 is NaN"},
                 {{2, 1}, 0, "out of order: key 1 is at 1"},
                 {{0, INFINITY}, 0, "past the limit"},
                 {{0, 1}, NAN, "the value of key 1 is NaN"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        const sinew_curve curve =
            curve_of("smile", SINEW_PROPERTY_CHANNEL, 2, cases[i].times, (float[]){0, cases[i].value});
        FAILS(sinew_clip_add_curve(clip, &curve, &error), SINEW_ERROR_ARGUMENT, cases[i].words);
    }
    REQUIRE(sinew_clip_curve_count(clip) == 0 && sinew_clip_duration(clip) == 0);
}

static void markers_stay_in_order_and_inside_the_clip(void **state)
{
    (void)state;
    sinew_clip *clip = empty_clip(-1);
    add_named_marker(clip, 2, "c");
    add_named_marker(clip, 1, "a");
    add_named_marker(clip, 1, "b");
    for (int32_t i = 0; i < 3; i++) {
        REQUIRE(sinew_clip_marker(clip, i)->name[0] == 'a' + i);
    }
    NEAR(sinew_clip_duration(clip), 2, 0);
    const sinew_marker late = *sinew_clip_marker(clip, 2);
    FAILS(sinew_clip_add_marker(empty_clip(1.5), &late, &error), SINEW_ERROR_ARGUMENT, "marker \"c\" is at 2");
    OK(sinew_clip_remove_marker(clip, 2));
    NEAR(sinew_clip_duration(clip), 1, 0);
}

static void an_angle_replaces_a_whole_quaternion_and_joins_other_angles(void **state)
{
    (void)state;
    sinew_clip *clip = empty_clip(1);
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_ROTATION, 1, (double[]){0}, (float[]){1, 0, 0, 1});
    OK(sinew_clip_add_curve(clip, &curve, &error));
    curve.property = SINEW_PROPERTY_EULER;
    for (curve.axis = 1; curve.axis < 3; curve.axis++) {
        OK(sinew_clip_add_curve(clip, &curve, &error));
    }
    sinew_pose *pose = pose_of(simple_rig());
    OK(sinew_clip_evaluate(clip, 0, pose, &error));
    VEC3_NEAR(sinew_quat_to_euler(sinew_pose_local(pose, ARM).rotation, SINEW_EULER_XYZ), 0, 1, 1, 1e-6);
}

static void a_tables_jumps_and_easings_outlast_smoothing_and_reducing(void **state)
{
    (void)state;
    static const sinew_table_row rows[] = {
        {.time = 1, .channel = "smile", .value = 1},
        {.time = 0, .channel = "smile", .easing = SINEW_EASING_QUAD},
        {.time = 1, .channel = "smile", .value = 5},
        {.time = 2, .channel = "smile", .value = 7},
    };
    sinew_table_desc table;
    sinew_table_desc_init(&table, sizeof table);
    table.rows = rows;
    table.row_count = COUNT(rows);
    sinew_pose *pose = pose_of(simple_rig());
    for (table.motion = SINEW_TABLE_SHORTEST; table.motion <= SINEW_TABLE_SMOOTH; table.motion++) {
        sinew_clip *clips[2];
        OK(sinew_clip_from_table(context, &table, &clips[0], &error));
        OK(sinew_clip_reduce(kept(clips[0]), NULL, &clips[1], &error));
        kept(clips[1]);
        const double times[] = {0.5, 1 - 1e-9, 1, 1.5}, values[] = {0.25, 1, 5, 6};
        for (size_t i = 0; i < 2 * COUNT(times); i++) {
            OK(sinew_clip_evaluate(clips[i % 2], times[i / 2], pose, &error));
            NEAR(sinew_pose_channel(pose, 0), values[i / 2], 0.001);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(segments_have_their_shapes_and_the_ends_hold),
        FIGURE_TEST(euler_angles_spin_past_half_a_turn),
        FIGURE_TEST(each_space_relates_to_the_rest_in_its_own_way),
        FIGURE_TEST(a_function_has_no_end_until_it_is_given_one),
        FIGURE_TEST(bad_keys_are_refused_and_change_nothing),
        FIGURE_TEST(markers_stay_in_order_and_inside_the_clip),
        FIGURE_TEST(an_angle_replaces_a_whole_quaternion_and_joins_other_angles),
        FIGURE_TEST(a_tables_jumps_and_easings_outlast_smoothing_and_reducing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
