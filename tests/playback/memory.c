#include "support/figures.h"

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(three_tracks_take_at_most_512_bytes),
        FIGURE_TEST(playing_and_updating_allocate_nothing_once_warm),
        FIGURE_TEST(a_million_spawns_leave_memory_flat),
        FIGURE_TEST(ten_thousand_clips_replaced_in_mid_play_leave_memory_flat),
        FIGURE_TEST(a_clip_forgets_the_rigs_that_are_gone),
        FIGURE_TEST(running_out_of_memory_anywhere_is_a_clean_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
