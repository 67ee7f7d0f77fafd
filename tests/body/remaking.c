/* Mirroring, holding in place and retargeting clips that are more than turns of a humanoid's joints. */
#include "support/figures.h"
#include "support/person.h"
#include "support/sight.h"

static const double ends[] = {0, 1};

/* No humanoid. Its sides lie along Z, across the way that its desc would have them. */
static sinew_rig *make_kite(void)
{
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    kept(builder);
    static const char *const joints[] = {"spar", "LeftFlap", "RightFlap"}, *const channels[] = {"LeftLamp", "RightLamp",
                                                                                                "LeftOnly"};
    for (int i = 0; i < 3; i++) {
        DESC(sinew_joint, joint);
        joint.name = joints[i];
        joint.parent = i > 0 ? 0 : SINEW_NONE;
        joint.rest.translation.z = i == 0 ? 0.0F : i == 1 ? -1.0F : 1.0F;
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
        DESC(sinew_channel, channel);
        channel.name = channels[i];
        OK(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));
    }
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    return kept(rig);
}

/* Each value is the time, times what `user` points at. */
static void rise(void *user, const sinew_curve_call *call)
{
    for (int32_t i = 0; i < call->value_count; i++) {
        call->values[i] = call->time * *(const double *)user;
    }
}

static void add_formula(sinew_clip *clip, const char *target, sinew_property property, double *rate)
{
    DESC(sinew_curve, curve);
    curve.target = target;
    curve.property = property;
    curve.function = rise;
    curve.user = rate;
    OK(sinew_clip_add_curve(clip, &curve, &error));
}

static void add_line(sinew_clip *clip, const char *target, sinew_property property, int32_t axis, const float *values)
{
    sinew_curve curve = curve_of(target, property, 2, ends, values);
    curve.axis = axis;
    OK(sinew_clip_add_curve(clip, &curve, &error));
}

static sinew_pose *pose_at(sinew_rig *rig, const sinew_clip *clip, double time)
{
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_evaluate(clip, time, pose, &error));
    return pose;
}

static void a_mirror_bakes_axes_and_formulas_and_swaps_the_channels_that_have_partners(void **state)
{
    (void)state;
    static double one = 1;
    sinew_rig *kite = make_kite();
    sinew_clip *clip = empty_clip(1), *image;
    add_line(clip, "LeftFlap", SINEW_PROPERTY_TRANSLATION, 2, (const float[]){-1, -3});
    add_line(clip, "LeftFlap", SINEW_PROPERTY_SCALE, 0, (const float[]){1, 5});
    add_formula(clip, "spar", SINEW_PROPERTY_TRANSLATION, &one);
    add_formula(clip, "LeftLamp", SINEW_PROPERTY_CHANNEL, &one);
    add_line(clip, "LeftOnly", SINEW_PROPERTY_CHANNEL, SINEW_NONE, (const float[]){0, 4});
    add_line(clip, "LeftAbsent", SINEW_PROPERTY_CHANNEL, SINEW_NONE, (const float[]){0, 4});
    add_named_marker(clip, 0.5, "LeftFlash");
    STARVED(sinew_clip_mirror(clip, kite, &image, &error));
    const sinew_pose *pose = pose_at(kite, kept(image), 0.5);
    VEC3_NEAR(sinew_pose_local(pose, 0).translation, 0.5F, 0.5F, -0.5F, 1e-5);
    VEC3_NEAR(sinew_pose_local(pose, 1).translation, 0, 0, -1, 1e-5);
    VEC3_NEAR(sinew_pose_local(pose, 2).translation, 0, 0, 2, 1e-5);
    VEC3_NEAR(sinew_pose_local(pose, 2).scale, 3, 1, 1, 1e-5);
    ALL_NEAR(((float[]){sinew_pose_channel(pose, 0), sinew_pose_channel(pose, 1), sinew_pose_channel(pose, 2)}),
             ((float[]){0, 0.5F, 2}), 3, 1e-5);
    assert_string_equal(sinew_clip_curve(image, sinew_clip_curve_count(image) - 1)->target, "RightAbsent");
    assert_string_equal(sinew_clip_marker(image, 0)->name, "RightFlash");
}

static void with_no_hips_the_first_joint_that_slides_is_held_in_place(void **state)
{
    (void)state;
    sinew_rig *kite = make_kite();
    sinew_clip *clip = empty_clip(1), *held;
    add_line(clip, "spar", SINEW_PROPERTY_TRANSLATION, SINEW_NONE, (const float[]){0, 0, 0, 6, 2, 0});
    add_line(clip, "RightFlap", SINEW_PROPERTY_TRANSLATION, 0, (const float[]){0, 1});
    add_slide(clip, "absent", 0, 1);
    sinew_vec3 travel;
    STARVED(sinew_clip_in_place(clip, kite, &held, &travel, &error));
    const sinew_pose *pose = pose_at(kite, kept(held), 0.5);
    VEC3_NEAR(travel, 6, 0, 0, 1e-5);
    VEC3_NEAR(sinew_pose_local(pose, 0).translation, 0, 1, 0, 1e-5);
    VEC3_NEAR(sinew_pose_local(pose, 2).translation, 0.5F, 0, 1, 1e-5);
    assert_int_equal(sinew_clip_curve_count(held), 3);
}

static sinew_rig *smiling(sinew_rig *rig)
{
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_derive(kept(rig), &builder, &error));
    DESC(sinew_channel, smile);
    smile.name = "smile";
    OK(sinew_rig_builder_add_channel(kept(builder), &smile, NULL, &error));
    OK(sinew_rig_create(builder, &rig, &error));
    return kept(rig);
}

static void channels_carry_over_by_name_even_from_a_packed_clip(void **state)
{
    (void)state;
    sinew_rig *from = smiling(make_person((person){0}, NULL)), *to = smiling(make_person((person){.droop = 45}, NULL));
    sinew_clip *clip = empty_clip(0.25), *packed, *made;
    add_line(clip, "smile", SINEW_PROPERTY_CHANNEL, SINEW_NONE, (const float[]){0, 4});
    OK(sinew_clip_pack(clip, from, NULL, &packed, &error));
    kept(packed);
    STARVED(sinew_clip_retarget(packed, from, to, NULL, &made, &error));
    NEAR(sinew_pose_channel(pose_at(to, kept(made), 0.125), 0), 0.5, 1e-3);
    OK(sinew_clip_retarget(packed, from, kept(make_person((person){.droop = 45}, NULL)), NULL, &made, &error));
    assert_int_equal(sinew_clip_curve_count(kept(made)), 0);
}

static void a_formula_with_no_end_or_no_value_is_named(void **state)
{
    (void)state;
    static double nonsense = NAN;
    sinew_rig *from = kept(make_person((person){0}, NULL)), *to = kept(make_person((person){.droop = 45}, NULL));
    sinew_clip *endless = empty_clip(-1), *broken = empty_clip(1), *made = broken;
    add_formula(endless, "mixamorig:Hips", SINEW_PROPERTY_TRANSLATION, &nonsense);
    add_formula(broken, "mixamorig:Hips", SINEW_PROPERTY_TRANSLATION, &nonsense);
    REFUSED(sinew_clip_mirror(endless, from, &made, &error), "has no end");
    assert_null(made);
    sinew_findings *findings;
    const char *const words = "\"mixamorig:Hips\" is NaN or infinite at 0 s";
    FAILS_CLEANLY(sinew_clip_retarget(broken, from, to, NULL, &made, &error), SINEW_ERROR_DATA, words);
    FAILS_CLEANLY(sinew_clip_in_place(broken, from, &made, NULL, &error), SINEW_ERROR_DATA, words);
    FAILS_CLEANLY(sinew_clip_check(endless, from, NULL, &findings, &error), SINEW_ERROR_DATA, words);
}

static void wrong_calls_make_nothing(void **state)
{
    (void)state;
    sinew_rig *rig = make_kite();
    sinew_clip *clip = empty_clip(1), *made;
    DESC(sinew_retarget_desc, desc);
    UNREAD(sinew_clip_retarget(clip, rig, rig, ZEROED(sinew_retarget_desc), &made, &error));
    REFUSED_WITH(desc.keys_per_second, 0, sinew_clip_retarget(clip, rig, rig, &desc, &made, &error), "from 1 to 1000");
    REFUSED_WITH(desc.keys_per_second, 1001, sinew_clip_retarget(clip, rig, rig, &desc, &made, &error),
                 "from 1 to 1000");
    LACKS(sinew_clip_retarget(NULL, rig, rig, NULL, &made, &error), "clip");
    LACKS(sinew_clip_retarget(clip, NULL, rig, NULL, &made, &error), "from");
    LACKS(sinew_clip_retarget(clip, rig, NULL, NULL, &made, &error), "to");
    LACKS(sinew_clip_retarget(clip, rig, rig, NULL, NULL, &error), "out_clip");
    LACKS(sinew_clip_mirror(NULL, rig, &made, &error), "clip");
    LACKS(sinew_clip_mirror(clip, NULL, &made, &error), "rig");
    LACKS(sinew_clip_mirror(clip, rig, NULL, &error), "out_clip");
    sinew_vec3 travel = {1, 1, 1};
    float speed = 1;
    LACKS(sinew_clip_in_place(NULL, rig, &made, &travel, &error), "clip");
    LACKS(sinew_clip_in_place(clip, NULL, &made, NULL, &error), "rig");
    LACKS(sinew_clip_in_place(clip, rig, NULL, NULL, &error), "out_clip");
    LACKS(sinew_stock_clip_for_rig(NULL, "walk", NULL, &made, &speed, &error), "rig");
    LACKS(sinew_stock_clip_for_rig(rig, "walk", NULL, NULL, NULL, &error), "out_clip");
    REQUIRE(made == NULL && speed == 0 && travel.x == 0);
}

static void a_stock_clip_for_a_rig_waits_for_all_of_its_memory(void **state)
{
    (void)state;
    sinew_rig *rig = kept(make_person((person){0}, NULL));
    sinew_clip *made;
    STARVED(sinew_stock_clip_for_rig(rig, "lean_left", NULL, &made, NULL, &error));
    REQUIRE(role_place(rig, kept(made), 0, SINEW_ROLE_HEAD).x < -0.1F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_mirror_bakes_axes_and_formulas_and_swaps_the_channels_that_have_partners),
        FIGURE_TEST(with_no_hips_the_first_joint_that_slides_is_held_in_place),
        FIGURE_TEST(channels_carry_over_by_name_even_from_a_packed_clip),
        FIGURE_TEST(a_formula_with_no_end_or_no_value_is_named),
        FIGURE_TEST(wrong_calls_make_nothing),
        FIGURE_TEST(a_stock_clip_for_a_rig_waits_for_all_of_its_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
