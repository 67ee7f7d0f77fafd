/* Bodies that change while they play: modifiers, overrides, and moving to another rig. */
#include "support/figures.h"

typedef struct edit {
    float factor, added;
    float hand_x_seen;
    double seconds_seen;
    int releases;
} edit;

static void apply_edit(void *user, const sinew_modifier_call *call)
{
    edit *e = user;
    sinew_transform arm = sinew_pose_local(call->pose, ARM);
    arm.translation.x = arm.translation.x * e->factor + e->added;
    OK(sinew_pose_set_local(call->pose, ARM, &arm));
    e->hand_x_seen = sinew_pose_frame(call->pose, HAND).m[12];
    e->seconds_seen = call->seconds;
}

static void release_edit(void *user)
{
    ((edit *)user)->releases++;
}

static sinew_modifier add_edit(sinew_animator *animator, edit *e)
{
    sinew_modifier_desc desc;
    sinew_modifier_desc_init(&desc, sizeof desc);
    desc.apply = apply_edit;
    desc.release = release_edit;
    desc.user = e;
    sinew_modifier modifier;
    OK(sinew_animator_add_modifier(animator, &desc, &modifier, &error));
    return modifier;
}

static void modifiers_run_in_order_and_fade(void **state)
{
    (void)state;
    edit first = {.factor = 1, .added = 2}, second = {.factor = 10};
    sinew_animator *animator = animator_of(simple_rig());
    const sinew_modifier adding = add_edit(animator, &first);
    NEAR(posed_x(animator, ARM), 2, 0);
    play_with(animator, slide_clip("arm", 1, 1, 1), play_defaults());
    const sinew_modifier scaling = add_edit(animator, &second);
    advance_by(animator, 0.25);
    advance_by(animator, 0.25);
    REQUIRE(posed_x(animator, ARM) == 30 && first.hand_x_seen == 3 && second.hand_x_seen == 30 &&
            second.seconds_seen == 0.5);
    OK(sinew_modifier_set_weight(animator, scaling, 0, 1));
    advance_by(animator, 0.5);
    NEAR(posed_x(animator, ARM), 16.5, 0);
    advance_by(animator, 0.5);
    OK(sinew_modifier_remove(animator, adding));
    FAILS(sinew_modifier_remove(animator, adding), SINEW_ERROR_STALE, NULL);
    REQUIRE(posed_x(animator, ARM) == 1 && first.releases == 1 && second.releases == 0);
    release_kept();
    REQUIRE(second.releases == 1);
}

static void a_joint_moves_about_its_new_rest(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_animator *animator = animator_of(rig), *other = animator_of(rig);
    play_with(animator, slide_clip("arm", 2, 2, 1), play_defaults());
    const sinew_transform rest = {{0, 5, 0}, sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, 1.57079633F), {3, 3, 3}};
    OK(sinew_animator_override_rest(animator, LEG, &rest));
    OK(sinew_animator_override_rest(animator, ARM, &rest));
    const sinew_transform arm = posed_local(animator, ARM), leg = posed_local(animator, LEG);
    VEC3_NEAR(arm.translation, 0, 11, 0, 1e-5);
    VEC3_NEAR(leg.translation, 0, 5, 0, 0);
    REQUIRE(angle_between(arm.rotation, rest.rotation) < 1e-6 && arm.scale.y == 3 &&
            posed_local(other, LEG).translation.y == 1);
    OK(sinew_animator_override_rest(animator, ARM, NULL));
    REQUIRE(posed_x(animator, ARM) == 2 && posed_local(animator, LEG).translation.y == 5);
}

static sinew_rig *with_joint(sinew_rig *rig, const char *name, int32_t parent, const char *without)
{
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_derive(rig, &builder, &error));
    sinew_joint joint;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = name;
    joint.parent = parent;
    OK(sinew_rig_builder_add_joint(kept(builder), &joint, NULL, &error));
    if (without != NULL) {
        OK(sinew_rig_builder_remove_joint(builder, sinew_rig_find_joint(rig, without), &error));
    }
    OK(sinew_rig_create(builder, &rig, &error));
    return kept(rig);
}

static void tracks_carry_on_across_a_change_of_rig(void **state)
{
    (void)state;
    sinew_rig *before = with_joint(with_joint(simple_rig(), "tail", ROOT, NULL), "ear", SPINE, NULL);
    sinew_rig *after = with_joint(before, "finger", HAND, "tail");
    sinew_animator *animator = animator_of(before);
    sinew_clip *clip = slide_clip("arm", 0, 8, 4);
    add_slide(clip, "finger", 4, 4);
    add_slide(clip, "leg", 9, 9);
    sinew_play_desc desc = play_defaults();
    desc.fade_seconds = 2;
    OK(sinew_mask_create(before, 0, &desc.mask, &error));
    OK(sinew_mask_set_subtree(kept(desc.mask), ARM, 1));
    const sinew_track track = play_with(animator, clip, desc);
    sinew_transform moved = sinew_transform_identity();
    moved.translation.x = 6;
    sinew_pose *base = pose_of(before);
    OK(sinew_pose_set_local(base, LEG, &moved));
    OK(sinew_animator_set_base_pose(animator, base));
    OK(sinew_animator_override_rest(animator, sinew_rig_find_joint(before, "tail"), &moved));
    OK(sinew_animator_override_rest(animator, sinew_rig_find_joint(before, "ear"), &moved));
    advance_by(animator, 1);

    /* However far it gets before memory runs out, nothing has changed. */
    for (size_t nth = 1; sinew_animator_rig(animator) == before; nth++) {
        NEAR(posed_x(animator, ARM), 1, 1e-3);
        allocations.failing_call = allocations.calls + nth;
        const sinew_result result = sinew_animator_set_rig(animator, after, &error);
        allocations.failing_call = 0;
        FAILS(result, sinew_animator_rig(animator) == after ? SINEW_OK : SINEW_ERROR_MEMORY, NULL);
    }
    NEAR(posed_x(animator, ARM), 1, 1e-3);
    NEAR(posed_x(animator, sinew_rig_find_joint(after, "finger")), 2, 0);
    REQUIRE(posed_x(animator, LEG) == 6 && posed_x(animator, sinew_rig_find_joint(after, "ear")) == 6);
    advance_by(animator, 0.5);
    REQUIRE(track_state(animator, track).weight == 0.75F && track_state(animator, track).time == 1.5);
}

static void a_lost_limb_does_not_hand_its_motion_to_its_namesake(void **state)
{
    (void)state;
    sinew_rig *before = with_joint(with_joint(with_joint(simple_rig(), "tip", HAND, NULL), "tail", ROOT, NULL), "tip",
                                   SIMPLE_JOINTS + 1, NULL);
    sinew_clip *clip = empty_clip(1);
    for (int i = 0; i < 2; i++) {
        sinew_curve curve = curve_of("tip", SINEW_PROPERTY_TRANSLATION, 1, (double[]){0}, (float[]){i ? -7 : 1, 0, 0});
        curve.target_parent = i ? "tail" : "hand";
        OK(sinew_clip_add_curve(clip, &curve, &error));
    }
    sinew_animator *animator = animator_of(before);
    play_with(animator, clip, play_defaults());
    OK(sinew_animator_override_rest(animator, SIMPLE_JOINTS + 2,
                                    &(sinew_transform){{50, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}));
    OK(sinew_animator_set_rig(animator, with_joint(before, "ear", SPINE, "tail"), &error));
    NEAR(posed_x(animator, SIMPLE_JOINTS), 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(modifiers_run_in_order_and_fade),
        FIGURE_TEST(a_joint_moves_about_its_new_rest),
        FIGURE_TEST(tracks_carry_on_across_a_change_of_rig),
        FIGURE_TEST(a_lost_limb_does_not_hand_its_motion_to_its_namesake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
