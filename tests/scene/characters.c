/* Characters and crowds, their sockets, seeking them and steering them. */
#include "base/context.h"
#include "scene/stage.h"

static sinew_character_desc arms(int32_t count)
{
    DESC(sinew_character_desc, desc);
    desc.asset = arm;
    desc.count = count;
    return desc;
}

static sinew_node add_character(sinew_character_desc desc)
{
    const sinew_node node = add(none, 0, false);
    STARVED(sinew_node_set_character(scene, node, &desc, &error));
    return node;
}

static double track_time(sinew_node node)
{
    const sinew_animator *animator = sinew_node_animator(scene, node, 0);
    DESC(sinew_track_status, track);
    OK(sinew_track_query(animator, sinew_animator_track(animator, 0), &track));
    return track.time;
}

static void move_to_chain(sinew_node node, const char *shoulder, const char *hand)
{
    sinew_rig *rig = make_chain((const char *const[]){shoulder, hand}, 2);
    OK(sinew_animator_set_rig(sinew_node_animator(scene, node, 0), rig, &error));
    sinew_rig_release(rig);
}

static void a_crowd_stands_in_its_columns_until_it_is_moved(void **state)
{
    (void)state;
    sinew_character_desc desc = arms(5);
    desc.spacing = 2;
    desc.columns = 2;
    const sinew_node grid = add_character(desc);
    desc.columns = 9;
    const sinew_node row = add_character(desc);
    VEC3_NEAR(PLACE(sinew_node_member_transform(scene, grid, 4)), -1, 0, -2, 0);
    VEC3_NEAR(PLACE(sinew_node_member_transform(scene, row, 4)), 4, 0, 0, 0);
    sinew_mat4 aloft = moved(0, 5, 0);
    OK(sinew_node_set_member_transform(scene, grid, 0, &aloft));
    frame(0);
    VEC3_NEAR(tip_of(list, 0), 2, 5, 0, 2e-3);
    REFUSED(sinew_node_set_member_transform(scene, grid, -1, &aloft), NULL);
    REFUSED(sinew_node_set_member_transform(scene, grid, 5, &aloft), NULL);
    REFUSED(sinew_node_set_member_transform(scene, grid, 0, NULL), NULL);
    REFUSED_WITH(aloft.m[0], NAN, sinew_node_set_member_transform(scene, grid, 0, &aloft), NULL);
    OK(sinew_node_set_character(scene, row, NULL, &error));
    assert_int_equal(frame(0)->instance_count, 5);
}

static void a_character_that_cannot_be_leaves_the_last_one(void **state)
{
    (void)state;
    const sinew_node node = add(none, 0, true);
    sinew_asset *stranger = make_arm(), *empty;
    OK(sinew_asset_create(context, NULL, &empty, &error));
    sinew_context *home = context;
    context = make_context(SINEW_SIMD_BEST, 1);
    sinew_asset *foreign = make_arm();
    sinew_context_release(context);
    context = home;
    sinew_character_desc desc = arms(1);
#define BAD_CHARACTER(field, value, words)                                                                             \
    REFUSED_WITH(desc.field, value, sinew_node_set_character(scene, node, &desc, &error), words)
    BAD_CHARACTER(size, 0, "sinew_character_desc_init()");
    BAD_CHARACTER(asset, NULL, "needs a rig, and has none");
    BAD_CHARACTER(asset, empty, "the asset has none");
    BAD_CHARACTER(asset, foreign, "another context");
    BAD_CHARACTER(count, 0, "and not 0");
    BAD_CHARACTER(count, INT32_MAX, "from 1 to 16777216 members");
    BAD_CHARACTER(stagger, -1, "stagger");
    BAD_CHARACTER(stagger, 2, "stagger");
    BAD_CHARACTER(spacing, -1, "spacing");
    BAD_CHARACTER(spacing, INFINITY, "spacing");
    BAD_CHARACTER(columns, -1, "columns");
    desc.animator = sinew_node_animator(scene, node, 0);
    BAD_CHARACTER(count, 2, "single, animated member");
    BAD_CHARACTER(animated, false, "single, animated member");
    BAD_CHARACTER(rig, sinew_asset_rig(stranger, 0), "of one rig");
    sinew_node made = node;
    REFUSED(sinew_scene_spawn(scene, empty, NULL, &made, &error), "the asset has none");
    assert_int_equal(made.id, 0);
    STARVED(sinew_scene_spawn(scene, stranger, NULL, NULL, &error));
    assert_int_equal(frame(0)->instance_count, 2);
    sinew_asset_release(stranger);
    sinew_asset_release(empty);
    sinew_asset_release(foreign);
}

static void a_member_with_no_animator_keeps_a_copy_of_its_posture(void **state)
{
    (void)state;
    sinew_character_desc desc = arms(2);
    desc.animated = false;
    const sinew_node puppets = add_character(desc), live = add(none, 0, true), held = add(none, 0, false);
    const sinew_mat4 origin = sinew_mat4_identity();
    OK(sinew_node_set_member_transform(scene, puppets, 0, &origin));
    OK(attach(scene, held, puppets, "hand"));
    sinew_mat4 frames[] = {origin, moved(1, 2, 0)};
    DESC(sinew_posture, posture);
    DESC(sinew_posture, kept);
    posture.rig = sinew_asset_rig(arm, 0);
    posture.frames = frames;
    posture.channels = (const float[]){0.75F};
    STARVED(sinew_node_set_posture(scene, puppets, 0, &posture, &error));
    frames[1] = moved(1, 3, 0);
    OK(sinew_node_set_posture(scene, puppets, 1, &posture, &error));
    check_at(held, 2, 2);
    OK(sinew_node_posture(scene, puppets, 1, &kept));
    REQUIRE(kept.frames[1].m[13] == 3 && kept.channels[0] == 0.75F && kept.palette == NULL);

    sinew_asset *stranger = make_arm();
#define BAD_POSTURE(field, value, words)                                                                               \
    REFUSED_WITH(posture.field, value, sinew_node_set_posture(scene, puppets, 0, &posture, &error), words)
    BAD_POSTURE(size, 0, "sinew_posture_init()");
    BAD_POSTURE(rig, NULL, "needs a rig");
    BAD_POSTURE(rig, sinew_asset_rig(stranger, 0), "another rig");
    BAD_POSTURE(channels, (const float[]){NAN}, "NaN or infinite");
    REFUSED(sinew_node_set_posture(scene, puppets, 2, &posture, &error), "has no member 2");
    REFUSED(sinew_node_set_posture(scene, live, 0, &posture, &error), "posed by its animators");
    REFUSED(sinew_node_posture(scene, puppets, 2, &kept), NULL);
    REFUSED(sinew_node_aim(scene, puppets, (sinew_modifier){1}, live, &error), "has no animator");
    REFUSED(sinew_node_follow_root_motion(scene, puppets, true), NULL);
    sinew_asset_release(stranger);
    OK(sinew_node_set_posture(scene, puppets, 0, NULL, &error));
    check_at(held, 2, 0);
}

static void a_socket_that_cannot_be_leaves_the_last_one(void **state)
{
    (void)state;
    const sinew_node hero = add(none, 0, true), sword = add(none, 9, false), bare = add(none, 0, false),
                     gone = add_gone();
    REFUSED(sinew_node_enable_socket(scene, sword, true), NULL);
    STARVED(attach(scene, sword, hero, "hand"));
    sinew_socket_desc desc = *sinew_node_socket(scene, sword);
    sinew_socket socket = *desc.socket;
    desc.socket = &socket;
#define BAD_SOCKET(which, field, value, words)                                                                         \
    REFUSED_WITH((which).field, value, sinew_node_set_socket(scene, sword, &desc, &error), words)
    BAD_SOCKET(desc, size, 0, "sinew_socket_desc_init()");
    BAD_SOCKET(desc, socket, NULL, "has no socket");
    BAD_SOCKET(desc, target, bare, "has no character");
    BAD_SOCKET(desc, member, -1, "no member -1");
    BAD_SOCKET(desc, member, 1, "no member 1; it has 1");
    BAD_SOCKET(socket, size, 0, "sinew_socket_init()");
    BAD_SOCKET(socket, offset.rotation.w, NAN, "offset is NaN");
    socket.joint = NULL;
    BAD_SOCKET(socket, skin, 1, "no skin 1");
    BAD_SOCKET(socket, skin_joint, -1, "no joint -1");
    FAILS_CLEANLY(attach(scene, sword, gone, "hand"), SINEW_ERROR_STALE, "target is gone");
    check_at(sword, 2, 0);
    OK(sinew_node_set_socket(scene, sword, NULL, &error));
    assert_null(sinew_node_socket(scene, sword));
    check_at(sword, 9, 0);
}

static void a_socket_lets_go_while_its_member_or_joint_is_gone(void **state)
{
    (void)state;
    const sinew_node hero = add_character(arms(2)), sword = add(none, 9, false);
    OK(attach(scene, sword, hero, "hand"));
    sinew_socket_desc second = *sinew_node_socket(scene, sword);
    second.member = 1;
    OK(sinew_node_set_socket(scene, sword, &second, &error));
    const sinew_character_desc alone = arms(1);
    OK(sinew_node_set_character(scene, hero, &alone, &error));
    check_at(sword, 9, 0);
    OK(attach(scene, sword, hero, "hand"));
    move_to_chain(hero, "shoulder", "hook");
    frame(0);
    check_at(sword, 9, 0);
    move_to_chain(hero, "shoulder", "hand");
    frame(0);
    check_at(sword, 2, 0);
}

static void a_socket_is_found_from_whichever_arrays_a_posture_has(void **state)
{
    (void)state;
    const sinew_mat4 flat = {{[15] = 1}}, raised[] = {moved(0, 3, 0), moved(0, 5, 0)}, squashed[] = {flat, flat};
    DESC(sinew_socket, socket);
    socket.joint = "hand";
    socket.ignore_scale = true;
    const sinew_rig *rig = sinew_asset_rig(arm, 0);
    const struct {
        sinew_posture posture;
        float x, y;
    } cases[] = {{{sizeof(sinew_posture), rig, .palette = NULL}, 1, 0},
                 {{sizeof(sinew_posture), rig, .palette = raised}, 1, 3},
                 {{sizeof(sinew_posture), rig, .parts = raised}, 0, 5},
                 {{sizeof(sinew_posture), rig, .frames = squashed}, 0, 0}};
    sinew_mat4 found;
    for (size_t i = 0; i < COUNT(cases); i++) {
        OK(sinew_socket_locate(&socket, &cases[i].posture, &found, &error));
        VEC3_NEAR(PLACE(found), cases[i].x, cases[i].y, 0, 1e-6);
    }
    LACKS(sinew_socket_locate(NULL, &cases->posture, &found, &error), "socket");
    LACKS(sinew_socket_locate(&socket, &cases->posture, NULL, &error), "out_frame");
    UNREAD(sinew_socket_locate(ZEROED(sinew_socket), &cases->posture, &found, &error));
    REFUSED(sinew_socket_locate(&socket, NULL, &found, &error), "needs a rig");
}

static void a_rig_that_a_character_cannot_follow_is_refused(void **state)
{
    (void)state;
    const sinew_node crowd = add_character(arms(2));
    OK(sinew_node_set_name(scene, crowd, "mob"));
    move_to_chain(crowd, "shoulder", "hand");
    REFUSED(sinew_scene_update(scene, 1, NULL, &error), "the crowd \"mob\" has moved to another rig");
    OK(sinew_node_remove(scene, crowd));
    const sinew_node hero = add(none, 0, true);
    move_to_chain(hero, "hip", "tail");
    REFUSED(sinew_scene_seek(scene, 1, &error), "shares no joint");
    move_to_chain(hero, "shoulder", "hand");
    STARVED(sinew_scene_update(scene, 0.25, NULL, &error));
    NEAR(track_time(hero), 0.25, 0);

    sinew_character_desc twin = arms(1);
    twin.asset = NULL;
    twin.animator = sinew_node_animator(scene, hero, 0);
    add_character(twin);
    REFUSED(sinew_scene_update(scene, 0.25, NULL, &error), "listed twice");
    REFUSED(sinew_scene_seek(scene, 0.5, &error), "listed twice");
}

static void tracks_that_stand_still_are_not_sought_and_take_no_time(void **state)
{
    (void)state;
    const sinew_node paused = add(none, 0, true), stopped = add(none, 0, true);
    sinew_animator *a = sinew_node_animator(scene, paused, 0), *b = sinew_node_animator(scene, stopped, 0);
    OK(sinew_track_set_speed(b, sinew_animator_track(b, 0), -0.25F));
    NEAR(sinew_scene_duration(scene), 4, 0);
    OK(sinew_track_set_paused(a, sinew_animator_track(a, 0), true));
    OK(sinew_track_set_speed(b, sinew_animator_track(b, 0), 0));
    OK(sinew_scene_seek(scene, 0.5, &error));
    REQUIRE(track_time(paused) == 0 && track_time(stopped) == 0 && sinew_scene_duration(scene) == 0);
}

static void a_track_that_has_finished_is_taken_to_have_begun_with_the_scene(void **state)
{
    (void)state;
    const sinew_node nodes[] = {add(none, 0, true), add(none, 0, true)};
    for (int backwards = 0; backwards < 2; backwards++) {
        sinew_animator *animator = sinew_node_animator(scene, nodes[backwards], 0);
        const sinew_track track = sinew_animator_track(animator, 0);
        OK(sinew_track_set_loop(animator, track, SINEW_LOOP_HOLD));
        OK(sinew_track_set_speed(animator, track, backwards ? -1 : 1));
        OK(sinew_track_seek(animator, track, backwards));
    }
    frame(3);
    OK(sinew_scene_seek(scene, 2, &error));
    REQUIRE(track_time(nodes[0]) == 1 && track_time(nodes[1]) == 0);
    OK(sinew_scene_seek(scene, 0.25, &error));
    REQUIRE(track_time(nodes[0]) == 0.25 && track_time(nodes[1]) == 0.75);
}

static sinew_modifier add_gaze(sinew_node node)
{
    DESC(sinew_look_at_desc, desc);
    desc.joints = (const int32_t[]){0};
    desc.joint_count = 1;
    desc.forward = (sinew_vec3){1, 0, 0};
    desc.yaw_limit = 2;
    desc.pitch_limit = 1;
    desc.smoothing = 0;
    sinew_modifier gaze;
    OK(sinew_animator_add_look_at(sinew_node_animator(scene, node, 0), &desc, &gaze, &error));
    return gaze;
}

static void an_aim_follows_its_target_until_that_is_gone_or_it_is_stopped(void **state)
{
    (void)state;
    sinew_character_desc desc = arms(2);
    desc.autoplay = false;
    const sinew_node watcher = add_character(desc), hand = add(none, 0, false), bare = add(none, 0, false);
    const sinew_node above = add(none, 0, false), below = add(none, 0, false);
    const sinew_mat4 origin = sinew_mat4_identity(), high = moved(5, 5, 0), low = moved(5, -5, 0);
    OK(sinew_node_set_member_transform(scene, watcher, 0, &origin));
    OK(sinew_node_set_world(scene, above, &high));
    OK(sinew_node_set_world(scene, below, &low));
    OK(attach(scene, hand, watcher, "hand"));
    const sinew_modifier gaze = add_gaze(watcher);
    STARVED(sinew_node_aim(scene, watcher, gaze, above, &error));
    frame(1);
    check_at(hand, 2 * diagonal, 2 * diagonal);
    OK(sinew_node_aim(scene, watcher, gaze, below, &error));
    frame(1);
    check_at(hand, 2 * diagonal, -2 * diagonal);
    OK(sinew_node_remove(scene, below));
    frame(1);
    check_at(hand, 2, 0);
    FAILS_CLEANLY(sinew_node_aim(scene, watcher, gaze, below, &error), SINEW_ERROR_STALE, "target is gone");
    REFUSED(sinew_node_aim(scene, bare, gaze, above, &error), "has no animator");
    REFUSED(sinew_node_follow_root_motion(scene, bare, true), NULL);
    OK(sinew_node_aim(scene, watcher, gaze, above, &error));
    OK(sinew_node_aim(scene, watcher, gaze, none, &error));
    frame(1);
    check_at(hand, 2, 0);
}

static void a_steered_character_is_replayed_from_where_the_seeks_found_it(void **state)
{
    (void)state;
    const sinew_node early = add(none, 0, true), late = add(none, 0, true);
    add_gaze(early);
    frame(0.25);
    STARVED(sinew_scene_seek(scene, 0.75, &error));
    NEAR(track_time(early), 0.75, 1e-9);
    OK(sinew_scene_seek(scene, 0, &error));
    NEAR(track_time(early), 0.25, 1e-9);
    OK(sinew_scene_seek(scene, 0.5, &error));
    NEAR(track_time(early), 0.5, 1e-9);
    add_gaze(late);
    OK(sinew_scene_seek(scene, 0.875, &error));
    OK(sinew_scene_seek(scene, 0.625, &error));
    NEAR(track_time(early), 0.625, 1e-9);
    NEAR(track_time(late), 0.625, 1e-9);
}

static void a_seek_that_runs_out_of_memory_can_be_tried_again(void **state)
{
    (void)state;
    const sinew_node hero = add(none, 0, true);
    /* As if another thread were posing, so that the seek needs room of its own once its tracks have moved. */
    sinewi_workspace *busy = sinewi_workspace_borrow(context, 1);
    watch(NULL);
    STARVED(sinew_scene_seek(scene, 0.25, &error));
    sinewi_workspace_return(context, busy);
    NEAR(track_time(hero), 0.25, 0);
}

static void an_update_that_is_refused_takes_its_movers_back(void **state)
{
    (void)state;
    const sinew_node deck = add(none, 0, false), rider = add(none, 0, true);
    DESC(sinew_collider_desc, slab);
    slab.half_extents = (sinew_vec3){50, 0, 50};
    STARVED(sinew_node_set_collider(scene, deck, &slab, &error));
    DESC(sinew_node_mover_desc, body);
    body.rides = true;
    STARVED(sinew_node_set_mover(scene, rider, &body, &error));
    sinew_mover *mover = sinew_node_mover(scene, rider);
    frame(0.5);
    sinew_mover_event event;
    while (sinew_mover_next_event(mover, &event)) {
    }
    OK(sinew_mover_move(mover, (sinew_vec3){1, 0, 0}));
    const sinew_mat4 raised = moved(0, 0.25F, 0);
    OK(sinew_node_set_world(scene, deck, &raised));
    OK(sinew_scene_interpolate(scene, 0.5F));

    DESC(sinew_event_queue_desc, small);
    small.capacity = small.limit = 1;
    sinew_event_queue *queue;
    OK(sinew_event_queue_create(context, &small, &queue, &error));
    FAILS_CLEANLY(sinew_scene_update(scene, 3, queue, &error), SINEW_ERROR_LIMIT, "events");
    assert_false(sinew_mover_next_event(mover, &event));
    OK(sinew_scene_update(scene, 1, queue, &error));
    assert_int_equal(sinew_node_parent(scene, rider).id, deck.id);
    check_at(rider, 4.317F - 0.411F, 0.25F);
    sinew_event_queue_release(queue);
}

static void what_a_flattened_posture_cannot_tell_is_at_rest(void **state)
{
    (void)state;
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    DESC(sinew_joint, joint);
    joint.rest.translation.x = 1;
    joint.part = (sinew_transform){{0, 2, 0}, {0, 0, 0, 1}, {1, 1, 0}};
    OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    DESC(sinew_attachment, grip);
    grip.name = "grip";
    grip.joint = 0;
    OK(sinew_rig_builder_add_attachment(builder, &grip, NULL, &error));
    DESC(sinew_skin, skin);
    skin.joint_count = 1;
    skin.joints = (const int32_t[]){0};
    skin.inverse_binds = &(sinew_mat4){{[15] = 1}};
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    sinew_rig *rig;
    OK(sinew_rig_create(builder, &rig, &error));
    const sinew_mat4 far = moved(9, 9, 9);
    sinew_posture posture = {sizeof posture, rig, .palette = &far, .parts = &far};
    DESC(sinew_socket, socket);
    sinew_mat4 found;
    OK(sinew_socket_locate(&socket, &posture, &found, &error));
    VEC3_NEAR(PLACE(found), 1, 0, 0, 0);
    posture.parts = NULL;
    socket.joint = "grip";
    OK(sinew_socket_locate(&socket, &posture, &found, &error));
    VEC3_NEAR(PLACE(found), 1, 2, 0, 0);
    socket.joint = "grp";
    FAILS(sinew_socket_locate(&socket, &posture, &found, &error), SINEW_ERROR_NOT_FOUND, "\"grip\"");
    sinew_rig_release(rig);
    sinew_rig_builder_release(builder);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(a_crowd_stands_in_its_columns_until_it_is_moved),
        SCENE_TEST(a_character_that_cannot_be_leaves_the_last_one),
        SCENE_TEST(a_member_with_no_animator_keeps_a_copy_of_its_posture),
        SCENE_TEST(a_socket_that_cannot_be_leaves_the_last_one),
        SCENE_TEST(a_socket_lets_go_while_its_member_or_joint_is_gone),
        SCENE_TEST(a_socket_is_found_from_whichever_arrays_a_posture_has),
        SCENE_TEST(a_rig_that_a_character_cannot_follow_is_refused),
        SCENE_TEST(tracks_that_stand_still_are_not_sought_and_take_no_time),
        SCENE_TEST(a_track_that_has_finished_is_taken_to_have_begun_with_the_scene),
        SCENE_TEST(an_aim_follows_its_target_until_that_is_gone_or_it_is_stopped),
        SCENE_TEST(a_steered_character_is_replayed_from_where_the_seeks_found_it),
        SCENE_TEST(a_seek_that_runs_out_of_memory_can_be_tried_again),
        SCENE_TEST(an_update_that_is_refused_takes_its_movers_back),
        SCENE_TEST(what_a_flattened_posture_cannot_tell_is_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
