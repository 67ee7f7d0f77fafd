/* Any clip, written as either of Roblox's kinds and read back. */
#include "support/figures.h"

#include <math.h>
#include <sinew/rig_choice.h>
#include <sinew/roblox.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char warnings[4096];

static void note_warning(void *user, const char *message)
{
    (void)user;
    (void)snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static sinew_save_desc settings(const char *format, sinew_clip_form form)
{
    sinew_save_desc desc;
    sinew_save_desc_init(&desc, sizeof desc);
    desc.format = format;
    desc.clip_form = form;
    desc.warn = note_warning;
    warnings[0] = '\0';
    return desc;
}

static sinew_asset *asset_of(sinew_rig *rig, sinew_clip *clip)
{
    sinew_asset *asset;
    OK(sinew_asset_create(context, NULL, &asset, &error));
    OK(rig ? sinew_asset_add_rig(asset, rig, &error) : SINEW_OK);
    OK(sinew_asset_add_clip(asset, clip, &error));
    return kept(asset);
}

static sinew_clip *rewritten(sinew_rig *rig, sinew_clip *clip, const char *format, sinew_clip_form form)
{
    const sinew_save_desc desc = settings(format, form);
    sinew_saved *saved;
    sinew_asset *back;
    OK(sinew_asset_save_memory(asset_of(rig, clip), &desc, &saved, &error));
    OK(sinew_asset_load_memory(context, sinew_saved_bytes(saved), sinew_saved_byte_count(saved), NULL, NULL, &back,
                               &error));
    sinew_saved_release(saved);
    assert_int_equal(sinew_asset_warning_count(back), 0);
    return sinew_asset_clip(kept(back), 0);
}

/* The farthest that any joint or channel differs, in radians or units. */
static double difference(sinew_rig *rig, const sinew_clip *a, const sinew_clip *b)
{
    enum { SAMPLES = 97 };
    sinew_pose *first = pose_of(rig), *second = pose_of(rig);
    double worst = 0;
    for (int i = 0; i < SAMPLES; i++) {
        const double time = sinew_clip_duration(a) * (i + 0.37) / SAMPLES;
        OK(sinew_clip_evaluate(a, time, first, &error));
        OK(sinew_clip_evaluate(b, time, second, &error));
        for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
            const sinew_transform p = sinew_pose_local(first, j), q = sinew_pose_local(second, j);
            const double x = p.translation.x - q.translation.x, y = p.translation.y - q.translation.y;
            worst = fmax(worst, hypot(hypot(x, y), p.translation.z - q.translation.z));
            worst = fmax(worst, angle_between(p.rotation, q.rotation));
        }
        worst = fmax(worst, fabsf(sinew_pose_channel(first, 0) - sinew_pose_channel(second, 0)));
    }
    return worst;
}

static void add_random_curve(sinew_clip *clip, const char *target, sinew_property property, sinew_curve_space space,
                             sinew_segment segment)
{
    static const double times[] = {0.125, 0.5, 0.5, 1};
    float numbers[3][16];
    for (size_t i = 0; i < 48; i++) {
        numbers[i / 16][i % 16] = random_between(-1, 1);
    }
    sinew_curve curve = curve_of(target, property, 4, times, numbers[0]);
    curve.space = space;
    curve.segment = segment;
    curve.euler_order = (sinew_euler_order)random_below(6);
    curve.in_slopes = numbers[1];
    curve.out_slopes = numbers[2];
    OK(sinew_clip_add_curve(clip, &curve, &error));
}

static sinew_rig *turned_rig(void)
{
    static const char *const names[] = {"hips", "arm", "hand"};
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    for (int32_t i = 0; i < 3; i++) {
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = names[i];
        joint.parent = i - 1;
        joint.rest.translation = random_vector(-1, 1);
        joint.rest.rotation = random_rotation();
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    }
    const sinew_channel channel = {sizeof channel, 1, "glow", 0};
    OK(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    sinew_rig_builder_release(builder);
    return kept(rig);
}

static void any_motion_stays_within_the_tolerance(void **state)
{
    (void)state;
    /* Circular easing is left out: it ends infinitely fast, where a tick of time is the limit. */
    static const sinew_easing easings[] = {SINEW_EASING_NONE, SINEW_EASING_SINE, SINEW_EASING_CUBIC, SINEW_EASING_BACK};
    for (int round = 0; round < 12; round++) {
        sinew_rig *rig = turned_rig();
        sinew_clip *clip = empty_clip(1.25);
        const sinew_curve_space space = (sinew_curve_space)(round % 3);
        for (int i = 0; i < 4; i++) {
            static const char *const targets[] = {"hips", "hips", "hand", "glow"};
            static const sinew_property properties[] = {SINEW_PROPERTY_TRANSLATION, SINEW_PROPERTY_EULER,
                                                        SINEW_PROPERTY_ROTATION, SINEW_PROPERTY_CHANNEL};
            sinew_segment segment = {(sinew_interpolation)random_below(i == 2 ? 2 : 3), SINEW_EASING_NONE,
                                     SINEW_EASE_IN};
            segment.easing = easings[random_below((int32_t)COUNT(easings))];
            segment.direction = (sinew_easing_direction)random_below(3);
            add_random_curve(clip, targets[i], properties[i], space, segment);
        }
        for (sinew_clip_form form = SINEW_CLIP_FORM_KEYFRAMES; form <= SINEW_CLIP_FORM_CURVES; form++) {
            const sinew_clip *back = rewritten(rig, clip, "rbxm", form);
            NEAR(sinew_clip_duration(back), 1.25, 0);
            NEAR(difference(rig, clip, back), 0, strstr(warnings, "baked, to within 0.0005") ? 0.0005 : 0.00002);
        }
        release_kept();
    }
}

static void easing_is_kept_where_it_can_be_said(void **state)
{
    (void)state;
    static const double times[] = {0, 0.5};
    static const float values[] = {0, 0, 0, 1, 2, 3};
    sinew_rig *rig = simple_rig();
    for (sinew_easing easing = SINEW_EASING_SINE; easing <= SINEW_EASING_BOUNCE; easing++) {
        sinew_curve curve = curve_of("arm", SINEW_PROPERTY_TRANSLATION, 2, times, values);
        curve.space = SINEW_CURVE_AFTER_REST;
        curve.segment = (sinew_segment){SINEW_INTERPOLATION_LINEAR, easing, SINEW_EASE_OUT};
        sinew_clip *clip = empty_clip(0.5);
        OK(sinew_clip_add_curve(clip, &curve, &error));

        const bool posed = easing == SINEW_EASING_CUBIC || easing >= SINEW_EASING_ELASTIC;
        const sinew_curve *back = sinew_clip_curve(rewritten(rig, clip, "rbxm", SINEW_CLIP_FORM_KEYFRAMES), 0);
        assert_int_equal(back->key_count == 2, posed);
        assert_int_equal(strstr(warnings, "baked") == NULL, posed);
        REQUIRE(!posed || (back->segment.easing == easing && back->segment.direction == SINEW_EASE_OUT));

        const bool cubic = easing == SINEW_EASING_QUAD || easing == SINEW_EASING_CUBIC || easing == SINEW_EASING_BACK;
        back = sinew_clip_curve(rewritten(rig, clip, "rbxm", SINEW_CLIP_FORM_CURVES), 0);
        assert_int_equal(back->key_count == 2, cubic);
        assert_int_equal(strstr(warnings, "baked") == NULL, cubic);
    }
}

static const char awkward[] = " <a & \"b\"> 'c' ]]> &#1; \x01\x1b\r\n\t \xef\xb7\x90"
                              "ab \xc3\xa9 \xf0\x9f\x8e\x89 ";

static sinew_clip *awkward_clip(void)
{
    sinew_clip *clip = slide_clip(awkward, 0, 1, 1);
    sinew_clip_desc desc = *sinew_clip_describe(clip);
    desc.name = awkward;
    desc.loop = SINEW_LOOP_ONCE;
    desc.priority = SINEW_PRIORITY_CORE;
    OK(sinew_clip_configure(clip, &desc, &error));
    const sinew_marker markers[] = {{sizeof *markers, 0.25, awkward, awkward},
                                    {sizeof *markers, 0.5, SINEW_KEYFRAME_MARKER, "first"},
                                    {sizeof *markers, 0.5, SINEW_KEYFRAME_MARKER, "\xef\xbf\xbf"}};
    for (size_t i = 0; i < COUNT(markers); i++) {
        OK(sinew_clip_add_marker(clip, &markers[i], &error));
    }
    return clip;
}

static void names_and_markers_survive(void **state)
{
    (void)state;
    sinew_clip *clip = awkward_clip();
    for (int i = 0; i < 4; i++) {
        const sinew_clip *back = rewritten(NULL, clip, i % 2 ? "rbxmx" : "rbxm", (sinew_clip_form)(1 + i / 2));
        assert_string_equal(sinew_clip_describe(back)->name, awkward);
        assert_int_equal(sinew_clip_describe(back)->loop, SINEW_LOOP_ONCE);
        assert_int_equal(sinew_clip_describe(back)->priority, SINEW_PRIORITY_CORE);
        assert_string_equal(sinew_clip_curve(back, 0)->target, awkward);
        assert_int_equal(sinew_clip_marker_count(back), 3);
        for (int32_t m = 0; m < 3; m++) {
            assert_string_equal(sinew_clip_marker(back, m)->name, sinew_clip_marker(clip, m)->name);
            assert_string_equal(sinew_clip_marker(back, m)->value, sinew_clip_marker(clip, m)->value);
            NEAR(sinew_clip_marker(back, m)->time, sinew_clip_marker(clip, m)->time, 0);
        }
    }
}

static void sway(void *user, const sinew_curve_call *call)
{
    (void)user;
    call->values[0] = sin(9 * call->time);
}

static void what_roblox_lacks_is_named(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_clip *clip = empty_clip(2);
    for (sinew_clip_form form = SINEW_CLIP_FORM_KEYFRAMES; form <= SINEW_CLIP_FORM_CURVES; form++) {
        NEAR(sinew_clip_duration(rewritten(rig, clip, "rbxm", form)), 2, 0);
    }
    add_random_curve(clip, "arm", SINEW_PROPERTY_SCALE, SINEW_CURVE_ABSOLUTE, (sinew_segment){0});
    rewritten(rig, clip, "rbxm", SINEW_CLIP_FORM_AUTO);
    REQUIRE(strstr(warnings, "cannot scale a joint") != NULL);

    clip = empty_clip(-1);
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_TRANSLATION, 0, NULL, NULL);
    curve.axis = 1;
    curve.function = sway;
    OK(sinew_clip_add_curve(clip, &curve, &error));
    const sinew_save_desc desc = settings("rbxm", SINEW_CLIP_FORM_AUTO);
    sinew_saved *saved;
    FAILS(sinew_asset_save_memory(asset_of(rig, clip), &desc, &saved, &error), SINEW_ERROR_LIMIT, "has no end");
    sinew_clip_desc ending = *sinew_clip_describe(clip);
    ending.duration = 1;
    OK(sinew_clip_configure(clip, &ending, &error));
    NEAR(difference(rig, clip, rewritten(rig, clip, "rbxm", SINEW_CLIP_FORM_AUTO)), 0, 0.0005);
}

static void a_bare_rig_has_a_joint_for_every_curve(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {{"toe", "left"}, {"toe", "right"}, {"left", "right"}, {"right", "left"}};
    sinew_clip *clip = empty_clip(1);
    for (size_t i = 0; i < COUNT(pairs); i++) {
        sinew_curve curve = curve_of(pairs[i][0], SINEW_PROPERTY_TRANSLATION, 1, (double[]){0}, (float[]){1, 0, 0});
        curve.target_parent = pairs[i][1];
        OK(sinew_clip_add_curve(clip, &curve, &error));
    }
    sinew_asset *body;
    int32_t index;
    OK(sinew_clip_choose_body(clip, asset_of(simple_rig(), clip), &body, &index, &error));
    assert_string_equal(sinew_asset_format(kept(body)), "bare");
    unsigned found = 0;
    for (int32_t i = 0; i < 4; i++) {
        found |= 2U << sinew_curve_find_target(sinew_clip_curve(clip, i), sinew_asset_rig(body, index));
    }
    assert_int_equal(found, 0x1e);
}

typedef struct attempt {
    sinew_asset *asset;
    const char *path, *format;
    sinew_clip_form form;
} attempt;

static sinew_result save_and_convert(void *data)
{
    const attempt *a = data;
    sinew_save_desc save = settings(a->format, a->form);
    const sinew_result result = sinew_asset_save(a->asset, a->path, &save, &error);
    save.clip_form = SINEW_CLIP_FORM_KEYFRAMES + SINEW_CLIP_FORM_CURVES - a->form;
    const sinew_roblox_convert_desc desc = {sizeof desc, SINEW_NONE, NULL, &save};
    return result == SINEW_OK ? sinew_roblox_convert(context, a->path, a->path, &desc, &error) : result;
}

static void converting_survives_running_out_of_memory(void **state)
{
    (void)state;
    char path[] = "/tmp/sinew-roblox-XXXXXX";
    REQUIRE(close(mkstemp(path)) == 0);
    sinew_clip *clip = empty_clip(1);
    add_named_marker(clip, 0.5, "hit");
    sinew_asset *asset = asset_of(simple_rig(), clip);
    fail_each_allocation(save_and_convert, &(attempt){asset, path, "rbxm", SINEW_CLIP_FORM_CURVES});
    fail_each_allocation(save_and_convert, &(attempt){asset, path, "rbxmx", SINEW_CLIP_FORM_KEYFRAMES});
    REQUIRE(remove(path) == 0);
}

static sinew_result save_and_load(void *data)
{
    const attempt *a = data;
    const sinew_save_desc desc = settings(a->format, a->form);
    sinew_saved *saved;
    sinew_asset *back = NULL;
    sinew_result result = sinew_asset_save_memory(a->asset, &desc, &saved, &error);
    if (result == SINEW_OK) {
        result = sinew_asset_load_memory(context, sinew_saved_bytes(saved), sinew_saved_byte_count(saved), NULL, NULL,
                                         &back, &error);
    }
    sinew_saved_release(saved);
    sinew_asset_release(back);
    return result;
}

static void motion_survives_running_out_of_memory(void **state)
{
    (void)state;
    sinew_clip *clip = slide_clip("hand", 0, 1, 1);
    add_slide(clip, "tail", 0, 1);
    add_random_curve(clip, "arm", SINEW_PROPERTY_ROTATION, SINEW_CURVE_ABSOLUTE,
                     (sinew_segment){.interpolation = SINEW_INTERPOLATION_STEP});
    sinew_asset *asset = asset_of(simple_rig(), clip);
    fail_each_allocation(save_and_load, &(attempt){asset, NULL, "rbxmx", SINEW_CLIP_FORM_CURVES});
    fail_each_allocation(save_and_load, &(attempt){asset, NULL, "rbxm", SINEW_CLIP_FORM_KEYFRAMES});
}

int main(void)
{
    const struct CMUnitTest tests[] = {FIGURE_TEST(any_motion_stays_within_the_tolerance),
                                       FIGURE_TEST(easing_is_kept_where_it_can_be_said),
                                       FIGURE_TEST(names_and_markers_survive),
                                       FIGURE_TEST(what_roblox_lacks_is_named),
                                       FIGURE_TEST(a_bare_rig_has_a_joint_for_every_curve),
                                       FIGURE_TEST(converting_survives_running_out_of_memory),
                                       FIGURE_TEST(motion_survives_running_out_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
