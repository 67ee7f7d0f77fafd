/* Running out of memory while making rigs, clips, meshes and assets. */
#include "support/person.h"

#include "asset/digests.h"

static uint64_t build_a_rig(void)
{
    DESC(sinew_rig_desc, desc);
    desc.name = long_name(0);
    ALL_OR_NOTHING(sinew_rig_builder_create(context, &desc, MADE(builder), &error));
    kept(builder);
    for (int32_t i = 0; i < 3; i++) {
        DESC(sinew_joint, joint);
        DESC(sinew_channel, channel);
        DESC(sinew_attachment, grip);
        DESC(sinew_skin, skin);
        joint.name = channel.name = grip.name = skin.name = long_name(i);
        joint.parent = i - 1;
        channel.joint = grip.joint = i;
        skin.joints = (int32_t[20]){0};
        skin.joint_count = 20;
        ALL_OR_NOTHING(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
        ALL_OR_NOTHING(sinew_rig_builder_add_attachment(builder, &grip, NULL, &error));
        ALL_OR_NOTHING(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
        ALL_OR_NOTHING(sinew_rig_builder_add_channel(builder, &channel, NULL, &error));
    }
    ALL_OR_NOTHING(sinew_rig_builder_expect_clip(builder, clip, &error));
    ALL_OR_NOTHING(sinew_rig_builder_remove_joint(builder, 2, &error));
    ALL_OR_NOTHING(sinew_rig_create(builder, MADE(rig), &error));
    sinew_rig_builder *derived;
    ALL_OR_NOTHING(sinew_rig_builder_derive(rig, MADE(derived), &error));
    kept(derived);
    REQUIRE(sinew_rig_joint_count(kept(rig)) == 2 && sinew_rig_channel_count(rig) == 2);
    REQUIRE(sinew_rig_attachment_count(rig) == 2 && sinew_rig_palette_count(rig) == 60);
    assert_int_equal(parts_digest(&derived->parts), parts_digest(&builder->parts));
    return parts_digest(&rig->parts);
}

static void start_with_a_clip(void)
{
    watch_nothing_yet();
    clip = slide_clip("arm", 0, 1, 1);
}

static void a_rig_is_built_whole_or_not_at_all(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_clip, build_a_rig);
}

static void start_with_a_nameless_person(void)
{
    static const naming blanks = {{"", "", "", "", ""}, {"", "", "", "", "", "", "", ""}, {"", ""}};
    watch_nothing_yet();
    OK(sinew_rig_builder_derive(kept(make_person((person){.names = &blanks}, NULL)), &builder, &error));
    kept(builder);
}

static uint64_t find_its_anatomy(void)
{
    ALL_OR_NOTHING(sinew_rig_create(builder, MADE(rig), &error));
    ALL_OR_NOTHING(sinew_pose_create(rig, MADE(pose), &error));
    OK(sinew_pose_set_reference(kept(pose), &error));
    NEAR(sinew_rig_anatomy(kept(rig))->leg_length, 0.8, 1e-5);
    return 0;
}

static void a_humanoid_map_is_never_left_half_found(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_nameless_person, find_its_anatomy);
}

static void wave(void *user, const sinew_curve_call *call)
{
    (void)user;
    call->values[0] = call->time * (1 - call->time);
}

static void start_with_a_pose(void)
{
    watch_nothing_yet();
    pose = pose_of(simple_rig());
}

static uint64_t author_clips(void)
{
    static const sinew_table_row rows[] = {{.joint = "arm"},
                                           {.time = 0.5, .joint = "arm", .degrees = {20, 0, 0}, .offset = {1, 0, 0}},
                                           {.time = 0.5, .channel = "smile", .value = 1},
                                           {.time = 0.25, .marker = "hit", .text = "hard"}};
    DESC(sinew_table_desc, table);
    table.rows = rows;
    table.row_count = COUNT(rows);
    table.motion = SINEW_TABLE_SMOOTH;
    ALL_OR_NOTHING(sinew_clip_from_table(context, &table, MADE(clip), &error));
    sinew_clip_desc desc = *sinew_clip_describe(kept(clip));
    desc.name = long_name(0);
    desc.duration = 1;
    ALL_OR_NOTHING(sinew_clip_configure(clip, &desc, &error));
    DESC(sinew_marker, marker);
    marker.value = long_name(1);
    ALL_OR_NOTHING(sinew_clip_add_marker(clip, &marker, &error));
    sinew_curve curve = curve_of("leg", SINEW_PROPERTY_TRANSLATION, 0, NULL, NULL);
    curve.axis = 0;
    curve.function = wave;
    ALL_OR_NOTHING(sinew_clip_add_curve(clip, &curve, &error));
    sinew_clip *reduced, *closed;
    ALL_OR_NOTHING(sinew_clip_reduce(clip, NULL, MADE(reduced), &error));
    ALL_OR_NOTHING(sinew_clip_close_loop(reduced, 0.25, MADE(closed), &error));
    ALL_OR_NOTHING(sinew_clip_evaluate(reduced, 0.4, pose, &error));
    NEAR(sinew_pose_local(pose, LEG).translation.x, 0.24, 0.001);
    REQUIRE(sinew_clip_curve(reduced, 3)->function == NULL && sinew_clip_curve(reduced, 3)->key_count < 40);
    return clip_digest(kept(reduced)) ^ clip_digest(kept(closed));
}

static void a_clip_is_edited_whole_or_not_at_all(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_pose, author_clips);
}

static void start_with_a_rig_and_a_clip(void)
{
    start_with_a_clip();
    rig = simple_rig();
}

static uint64_t furnish_an_asset(void)
{
    ALL_OR_NOTHING(sinew_asset_create(context, long_name(0), MADE(asset), &error));
    kept(asset);
    const sinew_mesh_desc desc = full_triangle();
    DESC(sinew_shape, shape);
    DESC(sinew_image, image);
    DESC(sinew_material, material);
    ALL_OR_NOTHING(sinew_mesh_create(context, &desc, MADE(shape.mesh), &error));
    kept(shape.mesh);
    image.bytes = image.name = image.media_type = material.name = shape.name = long_name(1);
    image.byte_count = 500;
    ALL_OR_NOTHING(sinew_asset_add_rig(asset, rig, &error));
    ALL_OR_NOTHING(sinew_asset_add_clip(asset, clip, &error));
    ALL_OR_NOTHING(sinew_asset_add_image(asset, &image, &error));
    ALL_OR_NOTHING(sinew_asset_add_material(asset, &material, &error));
    ALL_OR_NOTHING(sinew_asset_add_shape(asset, &shape, &error));
    ALL_OR_NOTHING(sinew_asset_add_warning(asset, long_name(1), &error));
    assert_memory_equal(sinew_asset_image(asset, 0)->bytes, long_name(1), 500);
    assert_string_equal(sinew_asset_warning(asset, 0), sinew_asset_material(asset, 0)->name);
    return sinewi_hash_bytes(0, sinew_mesh_describe(shape.mesh)->weights, 6 * sizeof(float));
}

static void an_asset_is_added_to_whole_or_not_at_all(void **state)
{
    (void)state;
    sweep_allocations(start_with_a_rig_and_a_clip, furnish_an_asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(a_rig_is_built_whole_or_not_at_all),
        REFUSAL_TEST(a_humanoid_map_is_never_left_half_found),
        REFUSAL_TEST(a_clip_is_edited_whole_or_not_at_all),
        REFUSAL_TEST(an_asset_is_added_to_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
