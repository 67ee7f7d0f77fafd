/* Wrong calls on animators, tracks, masks, updates and skinners. */
#include "support/refusals.h"
#include "playback/mask.h"

static sinew_rig *rig;
static sinew_clip *clip;
static sinew_mask *mask;
static sinew_animator *animator, *crowd[2];
static sinew_track track;
static sinew_mat4 written[2][SIMPLE_JOINTS];

static uint64_t digest(void)
{
    const uint64_t parts[] = {animator_digest(animator), animator_digest(crowd[1]), sinewi_mask_identity(mask)};
    return sinewi_hash_bytes(sinewi_hash_bytes(0, parts, sizeof parts), written, sizeof written);
}

static void start_playing(void)
{
    rig = simple_rig();
    clip = slide_clip("arm", 0, 1, 1);
    OK(sinew_mask_create(rig, 0.5F, &mask, &error));
    kept(mask);
    for (int i = 2; i-- > 0;) {
        animator = crowd[i] = animator_of(rig);
        track = play_with(animator, clip, play_defaults());
    }
    watched = digest;
}

static void objects_need_their_owners_and_sane_sizes(void **state)
{
    (void)state;
    start_playing();
    sinew_animator *made;
    DESC(sinew_animator_desc, desc);
#define CREATE sinew_animator_create(rig, &desc, MADE(made), &error)
    REFUSED_WITH(desc.size, 0, CREATE, "sinew_animator_desc_init");
    REFUSED_WITH(desc.track_capacity, 0, CREATE, "track_capacity is 0");
    REFUSED_WITH(desc.track_capacity, INT32_MAX, CREATE, "from 1 to 65536");
    REFUSED_WITH(rig, NULL, CREATE, "rig is NULL");
#undef CREATE
    REFUSED(sinew_animator_create(rig, NULL, NULL, &error), "out_animator is NULL");

    sinew_event_queue *queue;
    DESC(sinew_event_queue_desc, room);
#define CREATE sinew_event_queue_create(context, &room, MADE(queue), &error)
    REFUSED_WITH(room.size, 0, CREATE, "sinew_event_queue_desc_init");
    REFUSED_WITH(room.capacity, 0, CREATE, "at least 1");
    REFUSED_WITH(room.limit, 0, CREATE, "at least 1");
    REFUSED_WITH(context, NULL, CREATE, "context is NULL");
#undef CREATE
    REFUSED(sinew_event_queue_create(context, NULL, NULL, &error), "out_queue is NULL");
    int32_t count = 1;
    REQUIRE(!sinew_event_queue_take(NULL, &count) && count == 0 && !sinew_event_queue_take(NULL, NULL));
    REQUIRE(!sinew_animator_user(NULL) && !sinew_animator_track_count(NULL) && !sinew_animator_lod_level(NULL));
    REQUIRE(!sinew_clip_is_packed(NULL) && !sinew_clip_packed_rig(NULL) && sinew_animator_track(animator, -1).id == 0);
}

static void a_mask_takes_factors_from_0_to_1(void **state)
{
    (void)state;
    start_playing();
    sinew_mask *made, *const masks[] = {NULL, mask, mask};
    const int32_t indices[] = {0, -1, SIMPLE_JOINTS};
    const float factors[] = {-0.1F, 1.1F, NAN};
    for (size_t i = 0; i < COUNT(indices); i++) {
        REFUSED(sinew_mask_set_joint(masks[i], indices[i], 1), NULL);
        REFUSED(sinew_mask_set_subtree(masks[i], indices[i], 1), NULL);
        REFUSED(sinew_mask_set_channel(masks[i], indices[i], 1), NULL);
        REQUIRE(sinew_mask_joint(masks[i], indices[i]) == 0 && sinew_mask_channel(masks[i], indices[i]) == 0);
        REFUSED(sinew_mask_create(rig, factors[i], MADE(made), &error), "from 0 to 1");
        REFUSED(sinew_mask_set_joint(mask, ARM, factors[i]), NULL);
        REFUSED(sinew_mask_set_channel(mask, 0, factors[i]), NULL);
    }
    REFUSED(sinew_mask_create(NULL, 1, MADE(made), &error), "rig is NULL");
    REFUSED(sinew_mask_create(rig, 1, NULL, &error), "out_mask is NULL");
    OK(sinew_mask_set_channel(mask, 0, 0.25F));
    REQUIRE(sinew_mask_channel(mask, 0) == 0.25F && sinew_mask_joint(mask, SPINE) == 0.5F);
}

static void packing_is_checked(void **state)
{
    (void)state;
    start_playing();
    sinew_clip *made;
    DESC(sinew_pack_desc, desc);
#define PACK sinew_clip_pack(clip, rig, &desc, MADE(made), &error)
    REFUSED_WITH(desc.size, 0, PACK, "sinew_pack_desc_init");
    REFUSED_WITH(desc.tolerance, -1, PACK, "not negative");
    REFUSED_WITH(desc.reach, NAN, PACK, "not negative");
    REFUSED_WITH(desc.reach, INFINITY, PACK, "finite");
    REFUSED_WITH(clip, NULL, PACK, "clip is NULL");
    REFUSED_WITH(rig, NULL, PACK, "rig is NULL");
    REFUSED_WITH(rig, foreign_rig(), PACK, "different contexts");
#undef PACK
    REFUSED(sinew_clip_pack(clip, rig, NULL, NULL, &error), "out_packed is NULL");
    REFUSED(sinew_clip_bind(NULL, rig, NULL, &error), "clip is NULL");
    REFUSED(sinew_clip_bind(clip, NULL, NULL, &error), "rig is NULL");
    REFUSED(sinew_clip_bind(clip, rig, &(sinew_bind_report){0}, &error), "sinew_bind_report_init");
    REFUSED(sinew_clip_unpack(clip, MADE(made), &error), "is not packed");
    REFUSED(sinew_clip_unpack(NULL, MADE(made), &error), "packed is NULL");
    REFUSED(sinew_clip_unpack(clip, NULL, &error), "out_clip is NULL");
}

static void a_play_that_is_refused_does_not_stop_its_group(void **state)
{
    (void)state;
    start_playing();
    sinew_play_desc desc = play_defaults();
    desc.group = 1;
    play_with(animator, clip, desc);
    sinew_track made;
#define PLAY sinew_animator_play(animator, clip, &desc, MADE(made), &error)
    REFUSED_WITH(desc.size, 0, PLAY, "sinew_play_desc_init");
    REFUSED_WITH(desc.weight, 2e6F, PLAY, "cannot play \"test\": the weight, 2e+06");
    REFUSED_WITH(desc.speed, -2e6F, PLAY, "the speed, -2e+06");
    REFUSED_WITH(desc.fade_seconds, 2e12, PLAY, "a fade must last");
    REFUSED_WITH(desc.end_fade_seconds, -1, PLAY, "a fade must last");
    REFUSED_WITH(desc.time, INFINITY, PLAY, "time to start");
    REFUSED_WITH(desc.cycle_start, -1, PLAY, "its cycle");
    REFUSED_WITH(desc.loop, (sinew_loop)4, PLAY, "is unknown");
    REFUSED_WITH(desc.priority, (sinew_priority)8, PLAY, "is unknown");
    REFUSED_WITH(desc.mask, random_mask(simple_rig()), PLAY, "another rig");
    REFUSED_WITH(desc.reference, pose_of(simple_rig()), PLAY, "another rig");
    REFUSED_WITH(desc.reference, pose_of(rig), PLAY, "not additive");
    REFUSED_WITH(clip, foreign_clip(), PLAY, "different contexts");
    REFUSED_WITH(clip, NULL, PLAY, "clip is NULL");
#undef PLAY
    REFUSED(sinew_animator_play(NULL, clip, NULL, MADE(made), &error), "animator is NULL");
}

static void a_track_is_steered_only_within_range(void **state)
{
    (void)state;
    start_playing();
    const sinew_track gone = {99};
    float share;
    REFUSED(sinew_track_stop(NULL, track, 0), NULL);
    REFUSED(sinew_animator_stop_all(NULL, 0), NULL);
    REFUSED(sinew_animator_stop_all(animator, NAN), NULL);
    REFUSED(sinew_track_set_weight(animator, track, 0, -1), NULL);
    REFUSED(sinew_track_set_loop(animator, track, (sinew_loop)4), NULL);
    REFUSED(sinew_track_set_priority(animator, track, (sinew_priority)8), NULL);
    REFUSED(sinew_track_set_clip(NULL, track, clip, &error), "animator is NULL");
    REFUSED(sinew_track_set_clip(animator, track, NULL, &error), "clip is NULL");
    REFUSED(sinew_track_set_clip(animator, track, foreign_clip(), &error), "different contexts");
    REFUSED(sinew_track_query(animator, track, NULL), NULL);
    REFUSED(sinew_track_query(animator, track, &(sinew_track_status){0}), NULL);
    REFUSED(sinew_track_query(animator, track, &(sinew_track_status){.size = 1000}), NULL);
    REFUSED(sinew_track_joint_share(animator, track, ARM, NULL), NULL);
    REFUSED(sinew_track_joint_share(animator, track, -1, MADE(share)), NULL);
    REFUSED(sinew_track_joint_share(animator, track, SIMPLE_JOINTS, MADE(share)), NULL);
    REFUSED(sinew_track_channel_share(animator, track, 0, NULL), NULL);
    REFUSED(sinew_track_channel_share(animator, track, -1, MADE(share)), NULL);
    REFUSED(sinew_track_channel_share(animator, track, 1, MADE(share)), NULL);
    STALE(sinew_track_joint_share(animator, gone, ARM, MADE(share)));
    STALE(sinew_track_channel_share(animator, gone, 0, MADE(share)));
    STALE(sinew_track_set_speed(animator, gone, 1));
    STALE(sinew_track_set_paused(animator, gone, true));
    STALE(sinew_track_set_loop(animator, gone, SINEW_LOOP_ONCE));
    STALE(sinew_track_set_mask(animator, gone, mask));

    OK(sinew_track_set_loop(animator, track, SINEW_LOOP_HOLD));
    OK(sinew_track_set_priority(animator, track, SINEW_PRIORITY_IDLE));
    OK(sinew_track_set_loop(animator, track, SINEW_LOOP_FROM_CLIP));
    OK(sinew_track_set_priority(animator, track, SINEW_PRIORITY_FROM_CLIP));
    const sinew_track_status status = track_state(animator, track);
    REQUIRE(status.loop == SINEW_LOOP_REPEAT && status.priority == SINEW_PRIORITY_ACTION);
}

static void a_body_is_changed_only_by_what_fits_it(void **state)
{
    (void)state;
    start_playing();
    const sinew_transform identity = SINEWI_IDENTITY;
    sinew_mat4 place = sinew_mat4_identity();
    REFUSED(sinew_animator_set_base_pose(NULL, NULL), NULL);
    REFUSED(sinew_animator_set_base_pose(animator, pose_of(simple_rig())), NULL);
    REFUSED(sinew_animator_override_rest(NULL, ARM, &identity), NULL);
    REFUSED(sinew_animator_override_rest(animator, -1, &identity), NULL);
    REFUSED(sinew_animator_override_part(animator, SIMPLE_JOINTS, &identity), NULL);
    REFUSED(sinew_animator_override_part(animator, ARM, &(sinew_transform){.scale.x = NAN}), NULL);
    REFUSED(sinew_animator_set_placement(NULL, &place), NULL);
    REFUSED(sinew_animator_set_placement(animator, NULL), NULL);
    REFUSED_WITH(place.m[13], NAN, sinew_animator_set_placement(animator, &place), NULL);
    REFUSED(sinew_animator_set_airborne(NULL, true), NULL);
    REFUSED(sinew_animator_set_rig(NULL, rig, &error), "animator is NULL");
    REFUSED(sinew_animator_set_rig(animator, NULL, &error), "rig is NULL");
    REFUSED(sinew_animator_set_rig(animator, foreign_rig(), &error), "different contexts");
    sinew_animator_teleported(NULL);
    sinew_animator_teleported(animator);
    ALL_NEAR(sinew_animator_placement(NULL).m, place.m, 16, 0);
    ALL_NEAR(sinew_animator_placement(animator).m, place.m, 16, 0);

    DESC(sinew_root_motion_desc, root);
    REFUSED(sinew_animator_set_root_motion(animator, &root, &error), "no joint -1");
    REFUSED_WITH(root.joint, 5, sinew_animator_set_root_motion(animator, &root, &error), "no joint 5");
    REFUSED_WITH(root.size, 0, sinew_animator_set_root_motion(animator, &root, &error), "sinew_root_motion_desc_init");
    REFUSED(sinew_animator_set_root_motion(NULL, NULL, &error), "animator is NULL");
    REQUIRE(sinew_animator_root_motion(NULL).rotation.w == 1 && sinew_animator_root_motion(animator).scale.x == 1);
    REQUIRE(sinew_clip_find_root(NULL, rig) == SINEW_NONE && sinew_clip_find_root(clip, NULL) == SINEW_NONE);
    assert_int_equal(sinew_clip_find_root(foreign_clip(), rig), SINEW_NONE);
}

static void count_release(void *releases)
{
    ++*(int *)releases;
}

static void do_nothing(void *user, const sinew_modifier_call *call)
{
    (void)user, (void)call;
}

static void a_modifier_that_is_refused_is_not_released(void **state)
{
    (void)state;
    start_playing();
    int releases = 0;
    sinew_modifier made = {1};
    STALE(sinew_modifier_remove(animator, made));
    DESC(sinew_modifier_desc, desc);
    desc.apply = do_nothing;
    desc.release = count_release;
    desc.user = &releases;
#define ADD sinew_animator_add_modifier(animator, &desc, MADE(made), &error)
    REFUSED_WITH(desc.size, 0, ADD, "sinew_modifier_desc_init");
    REFUSED_WITH(desc.apply, NULL, ADD, "apply function");
    REFUSED_WITH(desc.weight, -1, ADD, "weight from 0 to 1");
    REFUSED_WITH(desc.weight, 2, ADD, "weight from 0 to 1");
    REFUSED_WITH(desc.state_size, 4, ADD, "state is NULL");
    REFUSED(sinew_animator_add_modifier(NULL, &desc, MADE(made), &error), "animator is NULL");
    OK(ADD);
#undef ADD
    REFUSED(sinew_modifier_set_weight(NULL, made, 0, 0), NULL);
    REFUSED(sinew_modifier_set_weight(animator, made, NAN, 0), NULL);
    REFUSED(sinew_modifier_set_weight(animator, made, 0, -1), NULL);
    REFUSED(sinew_modifier_set_last_level(animator, made, -1), NULL);
    assert_int_equal(releases, 0);
    OK(sinew_modifier_remove(animator, made));
    STALE(sinew_modifier_set_weight(animator, made, 0, 0));
    STALE(sinew_modifier_set_last_level(animator, made, 0));
    assert_int_equal(releases, 1);
}

static void an_update_that_is_refused_moves_and_writes_nothing(void **state)
{
    (void)state;
    start_playing();
    sinew_lod_level levels[] = {{10, 2}, {20, 4}};
    DESC(sinew_lod, lod);
    lod.levels = levels;
    lod.level_count = COUNT(levels);
    sinew_output output = no_output();
    output.palettes = (sinew_buffer){written, sizeof written, 0};
    output.distances = (float[]){0, 0};
    output.lod = &lod;
    const sinew_buffer small = {written, 3, 0}, askew = {(char *)written + 1, sizeof written - 1, 0};
    double seconds = 0.25;
#define UPDATE sinew_crowd_update(crowd, count, seconds, &output, &error)
    for (int32_t count = 1; count <= 2; count++) {
        REFUSED_WITH(seconds, -1, UPDATE, "the step is -1");
        REFUSED_WITH(crowd[0], NULL, UPDATE, "animator is NULL");
        REFUSED_WITH(output.size, 0, UPDATE, "sinew_output_init");
        REFUSED_WITH(output.layout, (sinew_matrix_layout)2, UPDATE, "is unknown");
        REFUSED_WITH(output.streaming, (sinew_streaming)3, UPDATE, "is unknown");
        REFUSED_WITH(output.frames, small, UPDATE, "frames buffer has 3 bytes");
        REFUSED_WITH(output.parts, small, UPDATE, "parts buffer has 3 bytes");
        REFUSED_WITH(output.attachments, askew, UPDATE, "attachments buffer and its stride");
        REFUSED_WITH(output.locals, small, UPDATE, "locals buffer has 3 bytes");
        REFUSED_WITH(output.channels, small, UPDATE, "channels buffer has 3 bytes");
        REFUSED_WITH(output.bounds, small, UPDATE, "bounds buffer has 3 bytes");
        REFUSED_WITH(lod.size, 0, UPDATE, "sinew_lod_init");
        REFUSED_WITH(lod.level_count, -1, UPDATE, "0 to 255 levels");
        REFUSED_WITH(lod.level_count, 256, UPDATE, "0 to 255 levels");
        REFUSED_WITH(lod.levels, NULL, UPDATE, "0 to 255 levels");
        REFUSED_WITH(lod.hysteresis, -1, UPDATE, "hysteresis");
        REFUSED_WITH(lod.hysteresis, 1, UPDATE, "hysteresis");
        REFUSED_WITH(levels[1].distance, 5, UPDATE, "LOD level 2");
        REFUSED_WITH(levels[0].interval, 0, UPDATE, "LOD level 1");
        REFUSED(sinew_crowd_update(NULL, count, seconds, &output, &error), "the crowd or");
    }
    int32_t count = 2;
    REFUSED_WITH(count, -1, UPDATE, "count is negative");
    REFUSED_WITH(crowd[1], animator, UPDATE, "animator 1 of the crowd is listed twice");
    REFUSED_WITH(crowd[1], animator_of(foreign_rig()), UPDATE, "another context");
    DESC(sinew_event_queue_desc, room);
    room.limit = 3;
    OK(sinew_event_queue_create(context, &room, &output.events, &error));
    kept(output.events);
    seconds = 2.5;
    FAILS_CLEANLY(UPDATE, SINEW_ERROR_LIMIT, "add 4 events");
#undef UPDATE
    const sinew_pose *pose = pose_of(rig);
    REFUSED(sinew_pose_write(NULL, &output, &error), "pose is NULL");
    REFUSED_WITH(output.size, 0, sinew_pose_write(pose, &output, &error), "sinew_output_init");
    REFUSED_WITH(output.frames, small, sinew_pose_write(pose, &output, &error), "frames buffer");
    OK(sinew_pose_write(pose, NULL, &error));
    int32_t joints[] = {ARM, HAND};
#define FRAMES sinew_animator_joint_frames(animator, joints, count, written[0], &error)
    REFUSED_WITH(joints[1], -1, FRAMES, "no joint -1");
    REFUSED_WITH(joints[1], 5, FRAMES, "no joint 5");
    REFUSED_WITH(count, -1, FRAMES, "negative");
    REFUSED_WITH(animator, NULL, FRAMES, "animator is NULL");
#undef FRAMES
    REFUSED(sinew_animator_joint_frames(animator, NULL, 2, written[0], &error), "joints is NULL");
    REFUSED(sinew_animator_joint_frames(animator, joints, 2, NULL, &error), "out_frames is NULL");
}

static void skinning_needs_its_matrices_and_room(void **state)
{
    (void)state;
    start_playing();
    sinew_skinner *skinner;
    REFUSED(sinew_skinner_create(NULL, MADE(skinner), &error), "mesh is NULL");
    REFUSED(sinew_skinner_create(mesh_of(full_triangle()), NULL, &error), "out_skinner is NULL");
    OK(sinew_skinner_create(mesh_of(full_triangle()), &skinner, &error));
    kept(skinner);
    const sinew_mat4 matrices[3] = {sinew_mat4_identity(), sinew_mat4_identity(), sinew_mat4_identity()};
    DESC(sinew_skinning_desc, desc);
    desc.matrices = matrices;
    desc.matrix_count = 3;
    desc.positions = (sinew_buffer){written[0], sizeof written[0], 0};
    desc.normals = (sinew_buffer){written[1], sizeof written[1], 16};
#define RUN sinew_skinner_run(skinner, &desc, &error)
    REFUSED_WITH(skinner, NULL, RUN, "skinner is NULL");
    REFUSED_WITH(desc.size, 0, RUN, "sinew_skinning_desc_init");
    REFUSED_WITH(desc.matrices, NULL, RUN, "matrices is NULL");
    REFUSED_WITH(desc.matrix_count, 2, RUN, "takes 3 matrices");
    REFUSED_WITH(desc.layout, (sinew_matrix_layout)2, RUN, "known layout");
    REFUSED_WITH(desc.positions.size, 35, RUN, "positions buffer");
    REFUSED_WITH(desc.normals.size, 43, RUN, "normals buffer");
    desc.positions.data = NULL;
    OK(RUN);
#undef RUN
    ALL_NEAR(written[1][0].m, ((float[]){0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0}), 12, 1e-6);
    ALL_NEAR(written[0][0].m, ((float[9]){0}), 9, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        REFUSAL_TEST(objects_need_their_owners_and_sane_sizes),
        REFUSAL_TEST(a_mask_takes_factors_from_0_to_1),
        REFUSAL_TEST(packing_is_checked),
        REFUSAL_TEST(a_play_that_is_refused_does_not_stop_its_group),
        REFUSAL_TEST(a_track_is_steered_only_within_range),
        REFUSAL_TEST(a_body_is_changed_only_by_what_fits_it),
        REFUSAL_TEST(a_modifier_that_is_refused_is_not_released),
        REFUSAL_TEST(an_update_that_is_refused_moves_and_writes_nothing),
        REFUSAL_TEST(skinning_needs_its_matrices_and_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
