#include "support/motion.h"

typedef struct stage {
    sinew_asset *body;
    sinew_rig *rig;
    sinew_clip *clip;
    sinew_animator *animator;
    sinew_recorder *recorder;
} stage;

static stage start(const char *clip, double rate, double duration)
{
    stage s = {.body = builtin("r15")};
    s.rig = sinew_asset_rig(s.body, 0);
    s.clip = sinew_asset_find_clip(s.body, clip, &error);
    OK(sinew_animator_create(s.rig, NULL, &s.animator, &error));
    OK(sinew_animator_play(s.animator, s.clip, NULL, NULL, &error));
    sinew_recorder_desc desc;
    sinew_recorder_desc_init(&desc, sizeof desc);
    desc.samples_per_second = rate;
    desc.duration = duration;
    OK(sinew_recorder_create(s.animator, &desc, &s.recorder, &error));
    return s;
}

static sinew_clip *recording_of(const stage *s)
{
    sinew_clip *clip;
    OK(sinew_recorder_make_clip(s->recorder, NULL, &clip, &error));
    return clip;
}

static void finish(const stage *s, sinew_clip *recording)
{
    sinew_clip_release(recording);
    sinew_recorder_release(s->recorder);
    sinew_animator_release(s->animator);
    sinew_asset_release(s->body);
}

/* Twenty seconds of the walk, at 30 samples a second. */
static void check_walk(const stage *s, double tolerance)
{
    sinew_clip *recording = recording_of(s);
    const double period = sinew_clip_duration(s->clip);
    const sinew_curve *curve = sinew_clip_curve(recording, 0);
    NEAR(sinew_clip_duration(recording), 20, 0);
    assert_int_equal(curve->key_count, 601);
    for (int32_t key = 0; key < curve->key_count; key++) {
        NEAR(curve->times[key], key / 30.0, 0);
        NEAR(clip_gap(s->rig, recording, key / 30.0, s->clip, fmod(key / 30.0, period)), 0, tolerance);
    }
    assert_int_equal(sinew_clip_marker_count(recording), 1 + (int)(20 / (period / 2)));
    for (int32_t i = 0; i < sinew_clip_marker_count(recording); i++) {
        NEAR(sinew_clip_marker(recording, i)->time, i * period / 2, 1e-6);
        assert_string_equal(sinew_clip_marker(recording, i)->value, i % 2 ? "Right" : "Left");
    }
    finish(s, recording);
}

static void captures_do_not_drift_under_jittered_steps(void **state)
{
    (void)state;
    const stage s = start("walk", 30, 20);
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    OK(sinew_event_queue_create(context, NULL, &output.events, &error));
    for (int frame = 0; frame < 2600; frame++) {
        const double seconds = random_between(0.005F, 0.012F);
        OK(sinew_animator_update(s.animator, seconds, &output, &error));
        int32_t count;
        const sinew_event *events = sinew_event_queue_take(output.events, &count);
        OK(sinew_recorder_capture(s.recorder, seconds, events, count, &error));
    }
    sinew_event_queue_release(output.events);
    check_walk(&s, 0.04);
}

static void advancing_lands_on_every_sample(void **state)
{
    (void)state;
    const stage s = start("walk", 30, 20);
    while (sinew_recorder_seconds(s.recorder) < 20) {
        OK(sinew_recorder_advance(s.recorder, random_between(0, 0.3F), &error));
    }
    check_walk(&s, 0.002);
}

static void steps_that_add_up_to_a_sample_reach_it(void **state)
{
    (void)state;
    const stage s = start("wave", 10, -1);
    for (int frame = 0; frame < 60; frame++) {
        OK(sinew_recorder_advance(s.recorder, 1.0 / 60, &error));
    }
    sinew_clip *recording = recording_of(&s);
    assert_int_equal(sinew_clip_curve(recording, 0)->key_count, 11);
    NEAR(sinew_clip_duration(recording), 1, 0);
    assert_int_equal(sinew_clip_curve_count(recording), sinew_clip_curve_count(s.clip));
    sinew_clip_release(recording);

    OK(sinew_recorder_advance(s.recorder, 0.05, &error));
    recording = recording_of(&s);
    assert_int_equal(sinew_clip_curve(recording, 0)->key_count, 12);
    NEAR(clip_gap(s.rig, recording, 1.05, s.clip, 1.05), 0, 0.002);
    FAILS(sinew_recorder_advance(s.recorder, 1e11, &error), SINEW_ERROR_LIMIT, "lower samples_per_second");
    FAILS(sinew_recorder_capture(s.recorder, NAN, NULL, 0, &error), SINEW_ERROR_ARGUMENT, "step");
    finish(&s, recording);
}

static void drop_jaw(void *user, const sinew_modifier_call *call)
{
    (void)user;
    OK(sinew_pose_set_channel(call->pose, sinew_rig_find_channel(sinew_pose_rig(call->pose), "JawDrop"), 0.75F));
}

static void modifiers_are_recorded_across_a_change_of_rig(void **state)
{
    (void)state;
    const stage s = start("wave", 30, -1);
    sinew_modifier_desc modifier;
    sinew_modifier_desc_init(&modifier, sizeof modifier);
    modifier.apply = drop_jaw;
    OK(sinew_animator_add_modifier(s.animator, &modifier, NULL, &error));
    sinew_rig_builder *builder;
    sinew_rig *one_armed;
    OK(sinew_rig_builder_derive(s.rig, &builder, &error));
    OK(sinew_rig_builder_remove_joint(builder, joint_named(s.rig, "LeftUpperArm"), &error));
    OK(sinew_rig_create(builder, &one_armed, &error));
    OK(sinew_animator_set_rig(s.animator, one_armed, &error));
    OK(sinew_recorder_advance(s.recorder, 1, &error));
    sinew_clip *recording = recording_of(&s);
    NEAR(clip_gap(s.rig, recording, 0.5, s.clip, 0.5), 0, 0.002);
    const sinew_curve *jaw = sinew_clip_curve(recording, sinew_clip_curve_count(recording) - 1);
    assert_string_equal(jaw->target, "JawDrop");
    ALL_NEAR(jaw->values, ((float[]){0, 0.75F}), 2, 1e-6);
    sinew_rig_release(one_armed);
    sinew_rig_builder_release(builder);
    finish(&s, recording);
}

static sinew_result record_a_little(void *animator)
{
    sinew_recorder *recorder;
    sinew_clip *clip = NULL;
    sinew_result result = sinew_recorder_create(animator, NULL, &recorder, &error);
    result = result ? result : sinew_recorder_advance(recorder, 1, &error);
    result = result ? result : sinew_recorder_make_clip(recorder, NULL, &clip, &error);
    sinew_clip_release(clip);
    sinew_recorder_release(recorder);
    return result;
}

static void running_out_of_memory_is_an_error(void **state)
{
    (void)state;
    const stage s = start("walk", 30, -1);
    fail_each_allocation(record_a_little, s.animator);
    finish(&s, NULL);
}

static void key_all_claims_what_is_still_and_a_hidden_joint_is_kept_as_it_is(void **state)
{
    (void)state;
    sinew_rig_builder *builder = simple_builder();
    DESC(sinew_joint, hidden);
    hidden.name = "hidden";
    hidden.rest.scale.y = 0;
    OK(sinew_rig_builder_add_joint(builder, &hidden, NULL, &error));
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_animator *animator = animator_of(kept(rig));
    play_with(animator, slide_clip("hidden", 0, 4, 1), play_defaults());
    DESC(sinew_recorder_desc, desc);
    desc.key_all = true;
    desc.duration = 0.25;
    sinew_recorder *recorder;
    OK(sinew_recorder_create(animator, &desc, &recorder, &error));
    advance_by(animator, 0.5);
    const sinew_event events[] = {{.animator = animator_of(rig), .name = "another's", .value = ""},
                                  {.animator = animator, .name = "in time", .value = "", .offset = 0.25},
                                  {.animator = animator, .name = "too late", .value = "", .offset = 0.3}};
    OK(sinew_recorder_capture(kept(recorder), 0.5, events, COUNT(events), &error));
    sinew_clip *clip;
    OK(sinew_recorder_make_clip(recorder, NULL, &clip, &error));
    REQUIRE(sinew_clip_marker_count(kept(clip)) == 1 && sinew_clip_marker(clip, 0)->time == 0.25);
    DESC(sinew_bind_report, report);
    OK(sinew_clip_bind(clip, rig, &report, &error));
    REQUIRE(report.keyed_joint_count == SIMPLE_JOINTS + 1 && report.keyed_channel_count == 1);
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_evaluate(clip, 0.25, pose, &error));
    VEC3_NEAR(sinew_pose_local(pose, SIMPLE_JOINTS).translation, 1, 0, 0, 1e-3);
    VEC3_NEAR(sinew_pose_local(pose, SIMPLE_JOINTS).scale, 1, 0, 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(captures_do_not_drift_under_jittered_steps),
        TEST(advancing_lands_on_every_sample),
        TEST(steps_that_add_up_to_a_sample_reach_it),
        TEST(modifiers_are_recorded_across_a_change_of_rig),
        TEST(running_out_of_memory_is_an_error),
        FIGURE_TEST(key_all_claims_what_is_still_and_a_hidden_joint_is_kept_as_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
