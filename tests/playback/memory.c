#include "support/refusals.h"

static void three_tracks_take_at_most_512_bytes(void **state)
{
    (void)state;
    sinew_rig *rig = random_rig(41, 4);
    sinew_clip *clip = random_clip(rig, 1);
    play_with(animator_of(rig), clip, play_defaults());
    const size_t before = allocations.live_bytes;
    sinew_animator *animator = animator_of(rig);
    for (int i = 0; i < 3; i++) {
        play_with(animator, clip, play_defaults());
    }
    posed_local(animator, 0);
    REQUIRE(allocations.live_bytes - before <= 512);
}

static void playing_and_updating_allocate_nothing_once_warm(void **state)
{
    (void)state;
    enum { CROWD = 20 };
    sinew_rig *rig = simple_rig();
    sinew_clip *clip = slide_clip("arm", 0, 1, 0.3);
    add_named_marker(clip, 0.1, "step");
    OK(sinew_clip_bind(clip, rig, NULL, &error));
    sinew_animator *crowd[CROWD];
    for (int i = 0; i < CROWD; i++) {
        crowd[i] = animator_of(rig);
    }
    sinew_mat4 palettes[CROWD][SIMPLE_JOINTS];
    sinew_box bounds[CROWD];
    sinew_output output = no_output();
    output.palettes = (sinew_buffer){palettes, sizeof palettes, 0};
    output.bounds = (sinew_buffer){bounds, sizeof bounds, 0};
    OK(sinew_event_queue_create(context, NULL, &output.events, &error));
    kept(output.events);
    sinew_play_desc desc = play_defaults();
    desc.group = 1;
    desc.fade_seconds = 0.1;
    const size_t calls = allocations.calls;
    int32_t events = 0;
    for (int frame = 0; frame < 500; frame++) {
        play_with(crowd[frame % CROWD], clip, desc);
        OK(sinew_crowd_update(crowd, CROWD, 1.0 / 60, &output, &error));
        int32_t count;
        sinew_event_queue_take(output.events, &count);
        events += count;
    }
    REQUIRE(allocations.calls == calls && events > 1000);
}

static void a_million_spawns_leave_memory_flat(void **state)
{
    (void)state;
    sinew_rig *rig = simple_rig();
    sinew_clip *clip = slide_clip("arm", 0, 1, 1);
    play_with(animator_of(rig), clip, play_defaults());
    const size_t before = allocations.live_bytes;
    allocations.peak_bytes = before;
    for (int i = 0; i < 1000000; i++) {
        sinew_animator *animator;
        OK(sinew_animator_create(rig, NULL, &animator, &error));
        OK(sinew_animator_play(animator, clip, NULL, NULL, &error));
        sinew_animator_release(animator);
    }
    REQUIRE(allocations.live_bytes == before && allocations.peak_bytes <= before + 512);
}

static void ten_thousand_clips_replaced_in_mid_play_leave_memory_flat(void **state)
{
    (void)state;
    sinew_rig *rig = sinew_rig_retain(simple_rig());
    sinew_animator *animator = sinew_animator_retain(animator_of(rig));
    const sinew_track track = play_with(animator, slide_clip("arm", 0, 0, 1), play_defaults());
    size_t settled = 0;
    for (int i = 1; i <= 10000; i++) {
        OK(sinew_track_set_clip(animator, track, slide_clip("arm", (float)i, (float)i, 1), &error));
        release_kept();
        advance_by(animator, 1.0 / 60);
        NEAR(posed_x(animator, ARM), i, 0);
        settled = i == 1 ? allocations.live_bytes : settled;
    }
    assert_int_equal(allocations.live_bytes, settled);
    sinew_rig_release(rig);
    sinew_animator_release(animator);
}

static void a_clip_forgets_the_rigs_that_are_gone(void **state)
{
    (void)state;
    sinew_clip *clip = sinew_clip_retain(slide_clip("arm", 0, 1, 1));
    release_kept();
    const size_t before = allocations.live_bytes;
    for (int i = 0; i < 50; i++) {
        OK(sinew_clip_bind(clip, simple_rig(), NULL, &error));
    }
    release_kept();
    assert_int_equal(allocations.live_bytes, before);
    sinew_clip_release(clip);
}

typedef struct material {
    sinew_rig_builder *builder;
    sinew_clip *clip;
} material;

static sinew_result make_everything(void *data)
{
    const material *from = data;
    sinew_rig *rig = NULL;
    sinew_clip *packed = NULL, *unpacked = NULL;
    sinew_animator *animator = NULL;
    sinew_mask *mask = NULL;
    sinew_event_queue *queue = NULL;
    sinew_result result = sinew_rig_create(from->builder, &rig, &error);
    result = result ? result : sinew_clip_pack(from->clip, rig, NULL, &packed, &error);
    result = result ? result : sinew_clip_unpack(packed, &unpacked, &error);
    result = result ? result : sinew_mask_create(rig, 1, &mask, &error);
    result = result ? result : sinew_event_queue_create(context, NULL, &queue, &error);
    result = result ? result : sinew_animator_create(rig, NULL, &animator, &error);
    for (int i = 0; i < 6; i++) {
        result = result ? result : sinew_animator_play(animator, from->clip, NULL, NULL, &error);
    }
    result = result ? result : sinew_animator_override_rest(animator, ARM, &sinew_rig_joint(rig, ARM)->rest);
    sinew_rig_release(rig);
    sinew_clip_release(packed);
    sinew_clip_release(unpacked);
    sinew_mask_release(mask);
    sinew_event_queue_release(queue);
    sinew_animator_release(animator);
    return result;
}

static void running_out_of_memory_anywhere_is_a_clean_error(void **state)
{
    (void)state;
    material from = {simple_builder(), slide_clip("leg", 0, 1, 1)};
    sinew_curve curve = curve_of("arm", SINEW_PROPERTY_EULER, 2, (double[]){0, 1}, (float[]){0, 0, 0, 1, 2, 3});
    curve.segment.easing = SINEW_EASING_BACK;
    OK(sinew_clip_add_curve(from.clip, &curve, &error));
    add_named_marker(from.clip, 0.5, "step");
    OK(sinew_rig_builder_expect_clip(from.builder, from.clip, &error));
    fail_each_allocation(make_everything, &from);
}

static sinew_animator *character, *plain[5];
static sinew_clip *motion;
static sinew_rig *bigger;
static sinew_mesh *triangle;
static sinew_play_desc layered;

static uint64_t characters_digest(void)
{
    uint64_t hash = animator_digest(character);
    for (size_t i = 0; i < COUNT(plain); i++) {
        hash = sinewi_hash_word(hash, animator_digest(plain[i]));
    }
    return hash;
}

static void prepare_characters(void)
{
    sinew_rig *rig = simple_rig();
    character = NULL;
    for (size_t i = 0; i < COUNT(plain); i++) {
        plain[i] = animator_of(rig);
    }
    OK(sinew_clip_pack(slide_clip("arm", 0, 1, 1), rig, NULL, &motion, &error));
    kept(motion);
    bigger = random_rig(17, 1);
    triangle = mesh_of(full_triangle());
    layered = play_defaults();
    layered.additive = layered.inertial = true;
    layered.fade_seconds = 1;
    layered.mask = random_mask(rig);
    layered.reference = pose_of(rig);
    watched = characters_digest;
}

/* Each is the first thing to need more than the animator's own block. */
static uint64_t give_them_extras(void)
{
    const sinew_mat4 place = sinew_mat4_identity();
    DESC(sinew_root_motion_desc, root);
    root.joint = ROOT;
    sinew_play_desc synced = play_defaults();
    synced.sync_group = 1;
    sinew_track track;
    ALL_OR_NOTHING(sinew_animator_set_base_pose(plain[0], layered.reference));
    ALL_OR_NOTHING(sinew_animator_set_placement(plain[1], &place));
    ALL_OR_NOTHING(sinew_animator_set_airborne(plain[2], true));
    ALL_OR_NOTHING(sinew_animator_set_root_motion(plain[3], &root, &error));
    ALL_OR_NOTHING(sinew_animator_play(plain[4], motion, &synced, MADE(track), &error));
    ALL_OR_NOTHING(sinew_animator_override_part(plain[4], ARM, &(sinew_transform)SINEWI_IDENTITY));
    return track.id;
}

static uint64_t grow_a_character(void)
{
    DESC(sinew_animator_desc, desc);
    desc.track_capacity = 20;
    ALL_OR_NOTHING(sinew_animator_create(sinew_clip_packed_rig(motion), &desc, MADE(character), &error));
    kept(character);
    ALL_OR_NOTHING(sinew_animator_play(character, motion, &layered, NULL, &error));
    ALL_OR_NOTHING(sinew_animator_set_rig(character, bigger, &error));
    sinew_box bounds[2];
    sinew_output output = no_output();
    output.bounds = (sinew_buffer){bounds, sizeof bounds, 0};
    DESC(sinew_event_queue_desc, room);
    room.capacity = 1;
    ALL_OR_NOTHING(sinew_event_queue_create(context, &room, MADE(output.events), &error));
    kept(output.events);
    ALL_OR_NOTHING(sinew_crowd_update((sinew_animator *[]){character, plain[0]}, 2, 3.5, &output, &error));
    ALL_OR_NOTHING(sinew_animator_update(character, 3, &output, &error));
    int32_t count;
    sinew_event_queue_take(output.events, &count);
    assert_int_equal(count, 6);
    return sinewi_hash_bytes(0, bounds, sizeof bounds);
}

/* No animator has made room for posing this rig. */
static uint64_t write_a_pose(void)
{
    sinew_pose *pose;
    ALL_OR_NOTHING(sinew_pose_create(bigger, MADE(pose), &error));
    sinew_mat4 parts[17];
    sinew_output output = no_output();
    output.parts = (sinew_buffer){parts, sizeof parts, 0};
    kept(pose);
    ALL_OR_NOTHING(sinew_pose_write(pose, &output, &error));
    ALL_NEAR(parts[16].m, sinew_pose_frame(pose, 16).m, 16, 0);
    return 0;
}

static uint64_t skin_a_triangle(void)
{
    sinew_skinner *skinner;
    ALL_OR_NOTHING(sinew_skinner_create(triangle, MADE(skinner), &error));
    float positions[9];
    DESC(sinew_skinning_desc, desc);
    desc.matrices = (sinew_mat4[]){sinew_mat4_identity(), sinew_mat4_identity(), sinew_mat4_identity()};
    desc.matrix_count = 3;
    desc.morph_weights = &(float){1};
    desc.positions = (sinew_buffer){positions, sizeof positions, 0};
    OK(sinew_skinner_run(kept(skinner), &desc, &error));
    ALL_NEAR(positions, ((float[]){0, 0, 0, 2, 0, 0, 0, 2, 0}), 9, 1e-6);
    return 0;
}

static void a_call_that_runs_out_of_memory_changes_nothing(void **state)
{
    (void)state;
    sweep_allocations(prepare_characters, give_them_extras);
    sweep_allocations(prepare_characters, grow_a_character);
    sweep_allocations(prepare_characters, write_a_pose);
    sweep_allocations(prepare_characters, skin_a_triangle);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(three_tracks_take_at_most_512_bytes),
        FIGURE_TEST(playing_and_updating_allocate_nothing_once_warm),
        FIGURE_TEST(a_million_spawns_leave_memory_flat),
        FIGURE_TEST(ten_thousand_clips_replaced_in_mid_play_leave_memory_flat),
        FIGURE_TEST(a_clip_forgets_the_rigs_that_are_gone),
        FIGURE_TEST(running_out_of_memory_anywhere_is_a_clean_error),
        REFUSAL_TEST(a_call_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
