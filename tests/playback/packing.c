#include "support/figures.h"

#include <math.h>
#include <stdlib.h>

static sinew_bind_report bind(sinew_clip *clip, sinew_rig *rig)
{
    sinew_bind_report report;
    sinew_bind_report_init(&report, sizeof report);
    OK(sinew_clip_bind(clip, rig, &report, &error));
    return report;
}

/* Holds a played clip against the curves of `source`, at random times and on and just before keys. */
static void check_against(sinew_clip *played, const sinew_clip *source, sinew_rig *rig, double tolerance)
{
    sinew_animator *animator = animator_of(rig);
    sinew_pose *pose = pose_of(rig);
    sinew_play_desc desc = play_defaults();
    desc.loop = SINEW_LOOP_HOLD;
    const sinew_track track = play_with(animator, played, desc);
    sinew_mat4 frames[MOST_TEST_JOINTS];
    float channels[MOST_TEST_JOINTS];
    sinew_output output = no_output();
    output.frames = (sinew_buffer){frames, sizeof frames, 0};
    output.channels = (sinew_buffer){channels, sizeof channels, 0};
    for (int i = 0; i < 40; i++) {
        double time = sinew_clip_duration(source) * (i < 2 ? (float)i : random_between(0, 1));
        const sinew_curve *curve = sinew_clip_curve(source, random_below(sinew_clip_curve_count(source)));
        if (i >= 20 && curve != NULL) {
            time = curve->times[random_below(curve->key_count)] - (i % 2) * 1e-4;
        }
        OK(sinew_track_seek(animator, track, time));
        OK(sinew_animator_pose(animator, &output, &error));
        OK(sinew_clip_evaluate(source, time, pose, &error));
        for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
            const sinew_mat4 exact = sinew_pose_frame(pose, j);
            const sinew_vec3 point =
                sinew_quat_rotate(random_rotation(), (sinew_vec3){sinew_rig_extent(rig) / 20, 0, 0});
            const sinew_vec3 got = sinew_mat4_apply(&frames[j], point), want = sinew_mat4_apply(&exact, point);
            NEAR(hypotf(hypotf(got.x - want.x, got.y - want.y), got.z - want.z), 0, tolerance);
        }
        for (int32_t c = 0; c < sinew_rig_channel_count(rig); c++) {
            NEAR(channels[c], sinew_pose_channel(pose, c), tolerance / sinew_rig_extent(rig));
        }
    }
}

static sinew_rig *seeded_rig(int seed)
{
    release_kept();
    seed_random((uint64_t)seed);
    const int32_t joints = 1 + random_below(30);
    return random_rig(joints, random_below(10));
}

static void random_clips_stay_within_their_tolerance(void **state)
{
    (void)state;
    for (int seed = 0; seed < 60; seed++) {
        sinew_rig *rig = seeded_rig(seed);
        sinew_clip *clip = random_clip(rig, seed % 2 ? 3 : 0.3F);
        const sinew_bind_report report = bind(clip, rig);
        REQUIRE(report.error <= report.tolerance && report.unmatched_curve_count == 0);
        check_against(clip, clip, rig, report.tolerance);
    }
}

static void a_tighter_tolerance_is_met_with_more_bytes(void **state)
{
    (void)state;
    sinew_rig *rig = seeded_rig(3);
    sinew_clip *clip = random_clip(rig, 1), *packed;
    size_t bytes = 0;
    sinew_pack_desc desc;
    sinew_pack_desc_init(&desc, sizeof desc);
    for (int i = 0; i < 2; i++) {
        desc.tolerance = i == 0 ? 1e-2F : 1e-5F;
        OK(sinew_clip_pack(clip, rig, &desc, &packed, &error));
        check_against(kept(packed), clip, rig, desc.tolerance);
        REQUIRE(bind(packed, rig).byte_count > bytes);
        bytes = bind(packed, rig).byte_count;
    }
}

static void a_packed_clip_unpacks_to_what_it_plays(void **state)
{
    (void)state;
    for (int seed = 100; seed < 120; seed++) {
        sinew_rig *rig = seeded_rig(seed);
        sinew_clip *clip = random_clip(rig, 1), *packed, *unpacked;
        add_named_marker(clip, 0.25, "step");
        OK(sinew_clip_pack(clip, rig, NULL, &packed, &error));
        OK(sinew_clip_unpack(kept(packed), &unpacked, &error));
        const sinew_bind_report report = bind(packed, rig);
        check_against(packed, kept(unpacked), rig, report.tolerance);
        REQUIRE(sinew_clip_is_packed(packed) && sinew_clip_curve_count(packed) == 0 &&
                sinew_clip_marker_count(unpacked) == 1);
        REQUIRE(bind(unpacked, rig).keyed_joint_count == report.keyed_joint_count);
        FAILS(sinew_clip_evaluate(packed, 0, pose_of(rig), &error), SINEW_ERROR_ARGUMENT, "is packed");
    }
}

static void a_packed_clip_plays_on_another_rig(void **state)
{
    (void)state;
    sinew_clip *packed;
    OK(sinew_clip_pack(slide_clip("arm", 0, 4, 1), simple_rig(), NULL, &packed, &error));
    sinew_animator *animator = animator_of(simple_rig());
    play_with(animator, kept(packed), play_defaults());
    advance_by(animator, 0.25);
    NEAR(posed_x(animator, ARM), 1, 1e-3);
}

static void binding_reports_what_matched_nothing(void **state)
{
    (void)state;
    sinew_clip *clip = slide_clip("arm", 0, 0, 1);
    add_slide(clip, "tail", 0, 1);
    const sinew_bind_report report = bind(clip, simple_rig());
    REQUIRE(report.unmatched_curve_count == 1 && report.keyed_joint_count == 1 && report.keyed_channel_count == 0);
}

static size_t pack_unrelated_keys(int32_t joints, int32_t keys, double duration)
{
    sinew_rig *rig = random_rig(joints, 0);
    sinew_clip *clip = empty_clip(duration);
    double *times = malloc((size_t)keys * sizeof *times);
    float *values = malloc((size_t)keys * 4 * sizeof *values);
    REQUIRE(times != NULL && values != NULL);
    for (int32_t j = 0; j < joints; j++) {
        for (int32_t key = 0; key < keys; key++) {
            times[key] = (key + (double)random_between(0, 1)) * duration / keys;
            const sinew_vec3 turn = random_vector(-0.2F, 0.2F);
            float *q = values + 4 * (size_t)key;
            q[0] = turn.x, q[1] = turn.y, q[2] = turn.z, q[3] = 1;
        }
        const sinew_curve curve = curve_of(sinew_rig_joint(rig, j)->name, SINEW_PROPERTY_ROTATION, keys, times, values);
        OK(sinew_clip_add_curve(clip, &curve, &error));
    }
    free(times);
    free(values);
    const size_t before = allocations.live_bytes;
    allocations.peak_bytes = before;
    const sinew_bind_report report = bind(clip, rig);
    REQUIRE(allocations.peak_bytes - before < 4 * report.byte_count);
    check_against(clip, clip, rig, report.tolerance);
    return report.byte_count / (size_t)(joints * keys);
}

static void an_hour_of_unrelated_keys_packs_in_proportion_to_them(void **state)
{
    (void)state;
    /* A block has eight joints, so one key costs at most a frame of floats for eight, and its time. */
    const size_t most_per_key = 8 * 16 + 16 + 8;
    REQUIRE(pack_unrelated_keys(8, 100, 360) <= most_per_key);
    REQUIRE(pack_unrelated_keys(48, 600, 3600) <= most_per_key);
}

static void crowded_keys_are_found(void **state)
{
    (void)state;
    double times[200];
    float values[200];
    for (int key = 0; key < 200; key++) {
        times[key] = key < 199 ? 50 + key * 1e-3 : 100;
        values[key] = (float)(key % 2);
    }
    sinew_clip *clip = empty_clip(100);
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_TRANSLATION, 200, times, values);
    curve.axis = 0;
    OK(sinew_clip_add_curve(clip, &curve, &error));
    check_against(clip, clip, simple_rig(), 5e-4);
}

static void a_part_that_is_shown_only_briefly_keeps_its_motion(void **state)
{
    (void)state;
    sinew_clip *clip = slide_clip("hand", 0, 1, 8);
    sinew_curve shown =
        curve_of("arm", SINEW_PROPERTY_SCALE, 3, (double[]){0, 1.25, 1.5}, (float[]){0, 0, 0, 1, 1, 1, 0, 0, 0});
    shown.segment.interpolation = SINEW_INTERPOLATION_STEP;
    OK(sinew_clip_add_curve(clip, &shown, &error));
    check_against(clip, clip, simple_rig(), 5e-4);
}

static void a_vast_floor_does_not_loosen_the_tolerance(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    for (int i = 0; i < 2; i++) {
        const float half = i == 0 ? 250 : 1;
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.parent = i == 0 ? SINEW_NONE : HAND;
        joint.bounds = (sinew_box){{-half, 0, -half}, {half, 0, half}};
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_clip *bob = slide_clip("spine", 0, 0.01F, 1);
    check_against(bob, bob, kept(rig), 2.0 / 6000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(random_clips_stay_within_their_tolerance),
        FIGURE_TEST(a_tighter_tolerance_is_met_with_more_bytes),
        FIGURE_TEST(a_packed_clip_unpacks_to_what_it_plays),
        FIGURE_TEST(a_packed_clip_plays_on_another_rig),
        FIGURE_TEST(binding_reports_what_matched_nothing),
        FIGURE_TEST(an_hour_of_unrelated_keys_packs_in_proportion_to_them),
        FIGURE_TEST(crowded_keys_are_found),
        FIGURE_TEST(a_part_that_is_shown_only_briefly_keeps_its_motion),
        FIGURE_TEST(a_vast_floor_does_not_loosen_the_tolerance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
