#include "asset/identity.h"
#include "baked/files.h"
#include "base/hash.h"
#include "playback/packing.h"

#include <stdio.h>

enum { JOINTS = 21, CHANNELS = 3 };

typedef struct posed {
    sinew_mat4 frames[JOINTS];
    float channels[CHANNELS];
} posed;

static file first, second;

static posed pose_at(sinew_clip *clip, sinew_rig *rig, double time)
{
    sinew_animator *animator;
    OK(sinew_animator_create(rig, NULL, &animator, &error));
    sinew_play_desc desc = play_defaults();
    desc.loop = SINEW_LOOP_HOLD;
    desc.time = time;
    play_with(animator, clip, desc);
    posed p = {0};
    sinew_output output = no_output();
    output.frames = (sinew_buffer){p.frames, sizeof p.frames, 0};
    output.channels = (sinew_buffer){p.channels, sizeof p.channels, 0};
    OK(sinew_animator_pose(animator, &output, &error));
    sinew_animator_release(animator);
    return p;
}

static void check_plays_alike(sinew_clip *a, sinew_rig *a_rig, sinew_clip *b, sinew_rig *b_rig, double tolerance)
{
    for (int step = 0; step <= 12; step++) {
        const double time = sinew_clip_duration(a) * step / 12;
        const posed one = pose_at(a, a_rig, time), other = pose_at(b, b_rig, time);
        ALL_NEAR((const float *)&one, (const float *)&other, sizeof one / sizeof(float), tolerance);
    }
}

static void clips_come_back_as_they_were_packed(void **state)
{
    (void)state;
    for (int trial = 0; trial < 12; trial++) {
        sinew_rig *rig = random_rig(JOINTS, CHANNELS);
        sinew_asset *asset = asset_with(rig);
        sinew_clip *source = random_clip(rig, 2);
        add_named_marker(source, 0.25, "step");
        sinew_clip *packed = add_packed(asset, source, (float)(trial % 3) * 0.01F);
        write_to(&first, asset);

        sinew_asset *back = loaded(&first, false);
        sinew_clip *clip = sinew_asset_clip(back, 0);
        REQUIRE(sinew_clip_packed_rig(clip) == sinew_asset_rig(back, 0));
        REQUIRE(sinewi_clip_identity(clip) == sinewi_clip_identity(source));
        assert_string_equal(sinew_clip_marker(clip, 0)->name, "step");
        /* A reader that packed it afresh would report another error. */
        REQUIRE(((sinewi_packing *)clip->packing)->report.error == ((sinewi_packing *)packed->packing)->report.error);
        check_plays_alike(packed, rig, clip, sinew_asset_rig(back, 0), 1e-5);

        sinew_asset *curves = loaded(&first, true);
        REQUIRE(!sinew_clip_is_packed(sinew_asset_clip(curves, 0)));
        check_plays_alike(packed, rig, sinew_asset_clip(curves, 0), sinew_asset_rig(curves, 0), 0.01);
        release_kept();
    }
}

static void a_larger_tolerance_gives_a_smaller_file_within_it(void **state)
{
    (void)state;
    sinew_rig *rig = random_rig(JOINTS, CHANNELS);
    sinew_clip *source = random_clip(rig, 2);
    sinew_pose *exact = pose_of(rig);
    size_t last_size = SIZE_MAX;
    for (int i = 0; i < 3; i++) {
        const float tolerance = (float[]){0.001F, 0.01F, 0.1F}[i];
        sinew_asset *asset = asset_with(rig);
        add_packed(asset, source, tolerance);
        write_to(&first, asset);
        REQUIRE(first.size < last_size);
        last_size = first.size;
        sinew_asset *back = loaded(&first, false);
        for (int step = 0; step <= 50; step++) {
            const double time = sinew_clip_duration(source) * step / 50;
            const posed p = pose_at(sinew_asset_clip(back, 0), sinew_asset_rig(back, 0), time);
            OK(sinew_clip_evaluate(source, time, exact, &error));
            for (int32_t j = 0; j < JOINTS; j++) {
                const sinew_mat4 want = sinew_pose_frame(exact, j);
                ALL_NEAR(p.frames[j].m + 12, want.m + 12, 3, tolerance);
            }
        }
    }
}

static void looks_come_back_whole_and_still_shared(void **state)
{
    (void)state;
    sinew_asset *asset = asset_with(simple_rig());
    add_looks(asset);
    write_to(&first, asset);
    sinew_asset *back = loaded(&first, false);
    assert_string_equal(sinew_asset_format(back), "sinew");
    assert_string_equal(sinew_asset_origin(back), "made up");
    assert_null(sinew_asset_image(back, 0)->bytes);
    assert_string_equal(sinew_asset_image(back, 1)->name, "h\xc3\xa5r");
    assert_memory_equal(sinew_asset_image(back, 1)->bytes, sinew_asset_image(asset, 1)->bytes, 15);
    const sinew_texture *texture = &sinew_asset_material(back, 0)->normal_texture;
    REQUIRE(texture->image == 1 && texture->wrap_v == SINEW_WRAP_MIRROR && texture->rotation == 5);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(sinew_asset_shape(back, 0)->mesh);
    const sinew_mesh_desc *lines = sinew_mesh_describe(sinew_asset_shape(back, 2)->mesh);
    REQUIRE(mesh->flat_shaded && mesh->uvs[0] == NULL && mesh->uvs[1][2] == 0.25F && mesh->weights[1] == 0.25F);
    REQUIRE(sinew_asset_shape(back, 1)->mesh == sinew_asset_shape(back, 0)->mesh);
    REQUIRE(lines->positions == mesh->positions && lines->topology == SINEW_TOPOLOGY_LINES && lines->indices[0] == 2);
    write_to(&second, back);
    assert_int_equal(second.size, first.size);
    assert_memory_equal(second.bytes, first.bytes, first.size);
}

static void a_clip_that_follows_its_rest_suits_another_rig(void **state)
{
    (void)state;
    static const double times[] = {0, 1};
    static const float moves[] = {0, 0, 0, 1, 2, 3}, turns[] = {0, 0, 0, 1, 0.6F, 0, 0, 0.8F};
    sinew_clip *source = empty_clip(1);
    for (int i = 0; i < 2; i++) {
        sinew_curve curve =
            curve_of("j3", i ? SINEW_PROPERTY_ROTATION : SINEW_PROPERTY_TRANSLATION, 2, times, i ? turns : moves);
        curve.space = SINEW_CURVE_AFTER_REST;
        OK(sinew_clip_add_curve(source, &curve, &error));
    }
    sinew_asset *asset = asset_with(random_rig(JOINTS, CHANNELS));
    add_packed(asset, source, 0);
    write_to(&first, asset);
    sinew_clip *clip = sinew_asset_clip(loaded(&first, false), 0);
    sinew_rig *other = random_rig(JOINTS, CHANNELS);
    sinew_pose *want = pose_of(other);
    OK(sinew_clip_evaluate(source, 0.5, want, &error));
    const sinew_mat4 frame = sinew_pose_frame(want, 3);
    const posed got = pose_at(clip, other, 0.5);
    ALL_NEAR(got.frames[3].m, frame.m, 16, 0.002);
}

static sinew_asset *full_asset(void)
{
    sinew_rig *rig = random_rig(JOINTS, CHANNELS);
    sinew_asset *asset = asset_with(rig);
    add_looks(asset);
    for (int i = 0; i < 4; i++) {
        add_packed(asset, random_clip(rig, 2), i % 2 ? 0.01F : 0);
    }
    return asset;
}

static void every_platform_writes_and_plays_the_same_bits(void **state)
{
    (void)state;
    write_to(&first, full_asset());
    uint64_t hash = sinewi_hash_bytes(0, first.bytes, first.size);
    sinew_asset *back = loaded(&first, false);
    for (int32_t i = 0; i < sinew_asset_clip_count(back); i++) {
        const posed p = pose_at(sinew_asset_clip(back, i), sinew_asset_rig(back, 0), 0.2);
        hash = sinewi_hash_bytes(hash, &p, sizeof p);
    }
    assert_int_equal(hash, UINT64_C(0xe5c79341f2420c09));
}

static sinew_result write_and_load(void *asset)
{
    first.size = 0;
    SINEWI_TRY(sinewi_baked_write(asset, append, &first, &error));
    for (int unpack = 0; unpack < 2; unpack++) {
        sinew_asset *back;
        SINEWI_TRY(try_loading(&first, unpack, &back));
        sinew_asset_release(back);
    }
    return SINEW_OK;
}

static void running_out_of_memory_is_an_error(void **state)
{
    (void)state;
    sinew_rig *rig = random_rig(4, 1);
    sinew_asset *asset = asset_with(rig);
    add_looks(asset);
    add_packed(asset, random_clip(rig, 1), 0);
    fail_each_allocation(write_and_load, asset);
}

/* More of them move than one frame of a stream can hold. */
static void thousands_of_joints_come_back_moving(void **state)
{
    (void)state;
    enum { MANY = 5500 };
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    sinew_clip *clip = empty_clip(1);
    for (int32_t j = 0; j < MANY; j++) {
        char name[16];
        (void)snprintf(name, sizeof name, "j%d", j);
        sinew_joint joint;
        sinew_joint_init(&joint, sizeof joint);
        joint.name = name;
        OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
        add_slide(clip, name, 0, (float)j / MANY);
    }
    sinew_rig *rig;
    OK(sinew_rig_create(kept(builder), &rig, &error));
    sinew_asset *asset = asset_with(kept(rig));
    add_packed(asset, clip, 0);
    write_to(&first, asset);
    const sinew_asset *back = loaded(&first, false);
    sinew_animator *animator = animator_of(sinew_asset_rig(back, 0));
    play_with(animator, sinew_asset_clip(back, 0), play_defaults());
    static sinew_transform locals[MANY];
    sinew_output output = no_output();
    output.locals = (sinew_buffer){locals, sizeof locals, 0};
    OK(sinew_animator_update(animator, 0.5, &output, &error));
    for (int32_t j = 0; j < MANY; j++) {
        NEAR(locals[j].translation.x, 0.5 * j / MANY, 2e-4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(clips_come_back_as_they_were_packed),
        FIGURE_TEST(a_larger_tolerance_gives_a_smaller_file_within_it),
        FIGURE_TEST(looks_come_back_whole_and_still_shared),
        FIGURE_TEST(a_clip_that_follows_its_rest_suits_another_rig),
        FIGURE_TEST(every_platform_writes_and_plays_the_same_bits),
        FIGURE_TEST(running_out_of_memory_is_an_error),
        FIGURE_TEST(thousands_of_joints_come_back_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
