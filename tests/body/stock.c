#include "support/bodies.h"

enum { STEPS = 173 };

typedef struct foot_trace {
    const char *name;
    sinew_vec3 half;     /* Of its size. */
    sinew_vec3 edges[2]; /* The toe and the heel of its sole. */
} foot_trace;

static void trace(foot_trace *foot, sinew_rig *rig, const sinew_clip *clip, double time)
{
    for (int i = 0; i < 2; i++) {
        const sinew_vec3 edge = {0, -foot->half.y, i ? foot->half.z : -foot->half.z};
        foot->edges[i] = part_point(rig, clip, time, foot->name, edge);
    }
}

/* Returns the share of the clip for which the foot is down. */
static double check_foot(sinew_rig *rig, const sinew_clip *clip, foot_trace foot, float floor, float speed)
{
    const double step = sinew_clip_duration(clip) / STEPS;
    double slid = 0;
    int down = 0;
    trace(&foot, rig, clip, 0);
    for (int i = 1; i <= STEPS; i++) {
        const foot_trace before = foot;
        trace(&foot, rig, clip, i * step);
        const int low = foot.edges[1].y < foot.edges[0].y;
        const sinew_vec3 now = foot.edges[low], then = before.edges[low];
        if (now.y < floor - 0.012F) {
            fail_at(__FILE__, __LINE__, "%s: %s sinks %g at %g s", sinew_clip_describe(clip)->name, foot.name,
                    (double)(floor - now.y), i * step);
        }
        const bool planted = now.y < floor + 0.005F && then.y < floor + 0.005F;
        down += planted;
        slid = planted ? slid + (now.z - then.z - speed * step) : 0;
        if (fabs(slid) > 0.03) {
            fail_at(__FILE__, __LINE__, "%s: %s slides %g by %g s", sinew_clip_describe(clip)->name, foot.name, slid,
                    i * step);
        }
    }
    return (double)down / STEPS;
}

static void feet_neither_sink_nor_slide_on_any_build(void **state)
{
    (void)state;
    static const struct {
        const char *clip;
        double least_down;
    } cases[] = {{"idle", 1}, {"walk", 0.55}, {"run", 0.2}, {"limp", 0.4}, {"jump", 0.2}, {"fall", 0}};
    static const float builds[][2] = {{1, 1}, {1.5F, 0.8F}, {0.7F, 1.1F}};
    for (size_t b = 0; b < COUNT(builds); b++) {
        sinew_r15_desc desc;
        sinew_r15_desc_init(&desc, sizeof desc);
        desc.height_scale = builds[b][0];
        desc.width_scale = desc.depth_scale = builds[b][1];
        sinew_asset *body;
        OK(sinew_r15_create(context, &desc, &body, &error));
        for (size_t i = 0; i < 2 * COUNT(cases); i++) {
            const foot_trace foot = {i % 2 ? "RightFoot" : "LeftFoot",
                                     .half = {0, 0.15F * desc.height_scale, 0.5F * desc.depth_scale}};
            const char *name = cases[i / 2].clip;
            REQUIRE(check_foot(sinew_asset_rig(body, 0), sinew_asset_find_clip(body, name, &error), foot,
                               -sinew_r15_root_height(&desc),
                               sinew_stock_clip_speed(name) * desc.height_scale) >= cases[i / 2].least_down);
        }
        sinew_asset_release(body);
    }
}

static void knees_and_elbows_bend_the_right_way(void **state)
{
    (void)state;
    static const char *const hinges[] = {"LeftLowerLeg", "RightLowerLeg", "LeftLowerArm", "RightLowerArm"};
    sinew_asset *body = builtin("r15");
    sinew_rig *rig = sinew_asset_rig(body, 0);
    sinew_pose *pose;
    OK(sinew_pose_create(rig, &pose, &error));
    assert_int_equal(sinew_asset_clip_count(body), 10);
    for (int i = 0; i < 10 * STEPS; i++) {
        const sinew_clip *clip = sinew_asset_clip(body, i / STEPS);
        OK(sinew_clip_evaluate(clip, sinew_clip_duration(clip) * (i % STEPS) / STEPS, pose, &error));
        for (size_t h = 0; h < COUNT(hinges); h++) {
            const sinew_quat turn = sinew_pose_local(pose, joint_named(rig, hinges[h])).rotation;
            const float bend = (h < 2 ? -1.0F : 1.0F) * sinew_quat_to_euler(turn, SINEW_EULER_XYZ).x;
            REQUIRE(bend >= -1e-5F && bend < 2.4F);
        }
    }
    sinew_pose_release(pose);
    sinew_asset_release(body);
}

static void loops_have_no_seam_and_nothing_snaps(void **state)
{
    (void)state;
    for (int32_t b = 0; b < 2; b++) {
        sinew_asset *body = builtin(sinew_builtin_name(b));
        sinew_rig *rig = sinew_asset_rig(body, 0);
        for (int32_t c = 0; sinew_stock_clip_name(c) != NULL; c++) {
            const sinew_clip *clip = sinew_asset_find_clip(body, sinew_stock_clip_name(c), &error);
            const double end = sinew_clip_duration(clip);
            if (sinew_clip_describe(clip)->loop != SINEW_LOOP_HOLD) {
                NEAR(clip_gap(rig, clip, 0, clip, end), 0, 1e-4);
            }
            for (int i = 0; i < STEPS; i++) {
                NEAR(clip_gap(rig, clip, end * i / STEPS, clip, end * (i + 1) / STEPS), 0, 0.2);
            }
        }
        sinew_asset_release(body);
    }
}

static void markers_fall_where_feet_land_and_the_fist_is_out(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    sinew_rig *rig = sinew_asset_rig(body, 0);
    static const char *const gaits[] = {"walk", "run", "limp"};
    for (int32_t i = 0; i < 6; i++) {
        const sinew_clip *clip = sinew_asset_find_clip(body, gaits[i / 2], &error);
        const sinew_marker *marker = sinew_clip_marker(clip, i % 2);
        REQUIRE(marker != NULL && strcmp(marker->name, "Footstep") == 0);
        assert_string_equal(marker->value, i % 2 ? "Right" : "Left");
        foot_trace foot = {i % 2 ? "RightFoot" : "LeftFoot", .half = {0, 0.15F, 0.5F}};
        const double end = sinew_clip_duration(clip);
        trace(&foot, rig, clip, marker->time);
        NEAR(fminf(foot.edges[0].y, foot.edges[1].y), -3, 0.01);
        trace(&foot, rig, clip, fmod(marker->time + 0.9 * end, end));
        REQUIRE(fminf(foot.edges[0].y, foot.edges[1].y) > -2.96F);
    }
    const sinew_clip *attack = sinew_asset_find_clip(body, "attack", &error);
    const sinew_vec3 fist = part_centre(rig, attack, sinew_clip_marker(attack, 0)->time, "RightHand");
    REQUIRE(fist.z < -2 && fabsf(fist.x) < 1.3F && fist.y > 0.3F && fist.y < 1.5F);
    REQUIRE(part_centre(rig, sinew_asset_find_clip(body, "wave", &error), 0.8, "RightHand").y > 1.8F);
    REQUIRE(part_centre(rig, sinew_asset_find_clip(body, "lean_left", &error), 0, "Head").x < -0.3F);
    REQUIRE(part_centre(rig, sinew_asset_find_clip(body, "lean_right", &error), 0, "Head").x > 0.3F);
    sinew_asset_release(body);
}

static void actions_leave_the_legs_alone(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        sinew_asset *body = builtin(sinew_builtin_name(i / 2));
        const sinew_clip *clip = sinew_asset_find_clip(body, i % 2 ? "wave" : "attack", &error);
        REQUIRE(sinew_clip_curve_count(clip) > 0);
        for (int32_t c = 0; c < sinew_clip_curve_count(clip); c++) {
            const char *target = sinew_clip_curve(clip, c)->target;
            REQUIRE(!strstr(target, "Leg") && !strstr(target, "Foot") && strcmp(target, "Torso") != 0);
        }
        sinew_asset_release(body);
    }
}

static sinew_result make_a_stock_clip(void *name)
{
    sinew_clip *clip;
    const sinew_result result = sinew_stock_clip_create(context, name, &clip, &error);
    sinew_clip_release(clip);
    return result;
}

static void failures_are_errors(void **state)
{
    (void)state;
    FAILS(make_a_stock_clip("wlak"), SINEW_ERROR_NOT_FOUND, "\"walk\"");
    fail_each_allocation(make_a_stock_clip, "run");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(feet_neither_sink_nor_slide_on_any_build),
        TEST(knees_and_elbows_bend_the_right_way),
        TEST(loops_have_no_seam_and_nothing_snaps),
        TEST(markers_fall_where_feet_land_and_the_fist_is_out),
        TEST(actions_leave_the_legs_alone),
        TEST(failures_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
