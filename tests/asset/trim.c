#include "support/figures.h"

#include <math.h>

static void a_part_moves_as_it_did_in_the_whole(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 30; seed++) {
        seed_random(seed);
        sinew_rig *rig = random_rig(8, 2);
        sinew_clip *whole = random_clip(rig, 1), *part;
        const double start = sinew_clip_duration(whole) * (double)random_between(0, 0.6F);
        const double length = sinew_clip_duration(whole) * (double)random_between(0, 0.4F);
        OK(sinew_clip_trim(whole, start, start + length, &part, &error));
        NEAR(sinew_clip_duration(kept(part)), length, 1e-12);
        sinew_pose *want = pose_of(rig), *got = pose_of(rig);
        for (int step = 0; step <= 10; step++) {
            OK(sinew_clip_evaluate(whole, start + length * step / 10, want, &error));
            OK(sinew_clip_evaluate(part, length * step / 10, got, &error));
            for (int32_t joint = 0; joint < 8; joint++) {
                ALL_NEAR(sinew_pose_frame(got, joint).m, sinew_pose_frame(want, joint).m, 16, 1e-4);
            }
            NEAR(sinew_pose_channel(got, 1), sinew_pose_channel(want, 1), 1e-5);
        }
        release_kept();
    }
}

static void markers_move_with_it(void **state)
{
    (void)state;
    sinew_clip *whole = slide_clip("arm", 0, 4, 4), *part;
    add_named_marker(whole, 0.5, "early");
    add_named_marker(whole, 3, "hit");
    OK(sinew_clip_trim(whole, 1, INFINITY, &part, &error));
    assert_int_equal(sinew_clip_marker_count(kept(part)), 1);
    NEAR(sinew_clip_marker(part, 0)->time, 2, 0);
    /* A straight key is cut, so that formats which cannot start before 0 take it as it is. */
    NEAR(sinew_clip_curve(part, 0)->times[0], 0, 0);
    NEAR(sinew_clip_curve(part, 0)->values[0], 1, 0);
    FAILS(sinew_clip_trim(whole, 5, 6, &part, &error), SINEW_ERROR_ARGUMENT, "runs from 0 to 4 s");
    FAILS(sinew_clip_trim(whole, 2, 1, &part, &error), SINEW_ERROR_ARGUMENT, "no part");
    FAILS(sinew_clip_trim(whole, NAN, 1, &part, &error), SINEW_ERROR_ARGUMENT, "no part");
}

static void give_time(void *user, const sinew_curve_call *call)
{
    (void)user;
    call->values[0] = call->time;
}

static void count_release(void *count)
{
    ++*(int *)count;
}

static sinew_result try_trim(void *clip)
{
    sinew_clip *part;
    const sinew_result result = sinew_clip_trim(clip, 1, 2, &part, &error);
    sinew_clip_release(part);
    return result;
}

static void a_function_outlives_the_clip_that_it_came_from(void **state)
{
    (void)state;
    int releases = 0;
    sinew_curve curve = curve_of("smile", SINEW_PROPERTY_CHANNEL, 0, NULL, NULL);
    curve.function = give_time;
    curve.release = count_release;
    curve.user = &releases;
    sinew_clip *whole = empty_clip(-1), *part;
    OK(sinew_clip_add_curve(whole, &curve, &error));
    fail_each_allocation(try_trim, whole);
    OK(sinew_clip_trim(whole, 10, INFINITY, &part, &error));
    release_kept();
    REQUIRE(releases == 0 && isinf(sinew_clip_duration(part)));
    sinew_pose *pose = pose_of(simple_rig());
    OK(sinew_clip_evaluate(part, 5, pose, &error));
    NEAR(sinew_pose_channel(pose, 0), 15, 0);
    sinew_clip_release(part);
    assert_int_equal(releases, 1);
}

static void an_assets_clip_can_be_replaced_or_removed(void **state)
{
    (void)state;
    sinew_asset *asset;
    OK(sinew_asset_create(context, NULL, &asset, &error));
    sinew_clip *first = empty_clip(1), *second = empty_clip(2);
    OK(sinew_asset_add_clip(kept(asset), first, &error));
    OK(sinew_asset_add_clip(asset, first, &error));
    OK(sinew_asset_set_clip(asset, 1, second));
    OK(sinew_asset_set_clip(asset, 0, NULL));
    REQUIRE(sinew_asset_clip_count(asset) == 1 && sinew_asset_clip(asset, 0) == second);
    FAILS(sinew_asset_set_clip(asset, 1, first), SINEW_ERROR_ARGUMENT, NULL);
}

static sinew_result try_closing(void *clip)
{
    sinew_clip *closed;
    const sinew_result result = sinew_clip_close_loop(clip, 0.25, &closed, &error);
    sinew_clip_release(closed);
    return result;
}

static void same_pose(sinew_rig *rig, const sinew_clip *a, double a_time, const sinew_clip *b, double b_time)
{
    sinew_pose *want = pose_of(rig), *got = pose_of(rig);
    OK(sinew_clip_evaluate(a, a_time, want, &error));
    OK(sinew_clip_evaluate(b, b_time, got, &error));
    for (int32_t joint = 0; joint < sinew_rig_joint_count(rig); joint++) {
        ALL_NEAR(sinew_pose_frame(got, joint).m, sinew_pose_frame(want, joint).m, 16, 5e-3);
    }
    NEAR(sinew_pose_channel(got, 0), sinew_pose_channel(want, 0), 1e-3);
}

static void a_closed_loop_moves_as_before_and_ends_as_it_began(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; seed++) {
        seed_random(seed);
        sinew_rig *rig = random_rig(4, 1);
        sinew_clip *open = random_clip(rig, 1), *closed;
        if (seed % 2 == 1) {
            OK(sinew_clip_trim(open, sinew_clip_duration(open) * 0.3, sinew_clip_duration(open) * 0.6, &open, &error));
            kept(open);
        }
        const double length = sinew_clip_duration(open);
        OK(sinew_clip_close_loop(open, 0.25, &closed, &error));
        NEAR(sinew_clip_duration(kept(closed)), length + 0.25, 1e-12);
        for (int step = 0; step <= 7; step++) {
            same_pose(rig, open, length * step / 7, closed, length * step / 7);
        }
        same_pose(rig, open, 0, closed, length + 0.25);
        release_kept();
    }
}

static void closing_a_loop_does_not_unwind_a_spin(void **state)
{
    (void)state;
    sinew_clip *spin = empty_clip(1), *closed;
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_EULER, 2, (double[]){-1, 1}, (float[]){-6, 6});
    curve.axis = 1;
    OK(sinew_clip_add_curve(spin, &curve, &error));
    OK(sinew_clip_close_loop(spin, 1, &closed, &error));
    const sinew_curve *made = sinew_clip_curve(kept(closed), 0);
    NEAR(made->values[made->key_count - 1], 6.2832, 1e-4);
    fail_each_allocation(try_closing, spin);
    FAILS(sinew_clip_close_loop(spin, 0, &closed, &error), SINEW_ERROR_ARGUMENT, "above 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_part_moves_as_it_did_in_the_whole),
        FIGURE_TEST(markers_move_with_it),
        FIGURE_TEST(a_function_outlives_the_clip_that_it_came_from),
        FIGURE_TEST(an_assets_clip_can_be_replaced_or_removed),
        FIGURE_TEST(a_closed_loop_moves_as_before_and_ends_as_it_began),
        FIGURE_TEST(closing_a_loop_does_not_unwind_a_spin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
