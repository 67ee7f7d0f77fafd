/* The tree, the frame, and what nodes carry. */
#include "scene/stage.h"

static void ids_go_stale(void **state)
{
    (void)state;
    const sinew_node parent = add(none, 0, false), child = add(parent, 0, true);
    OK(sinew_node_remove(scene, parent));
    const sinew_node reused[] = {add(none, 1, false), add(none, 2, false)};
    assert_int_equal(sinew_scene_node_count(scene), 2);
    assert_false(sinew_scene_has_node(scene, parent) || sinew_scene_has_node(scene, child));
    FAILS(sinew_node_set_visible(scene, child, false), SINEW_ERROR_STALE, NULL);
    FAILS(sinew_node_set_parent(scene, reused[0], parent, false, &error), SINEW_ERROR_STALE, "gone");
    FAILS(sinew_node_remove(scene, none), SINEW_ERROR_STALE, NULL);
    assert_null(sinew_node_animator(scene, child, 0));
    check_at(reused[1], 2, 0);
}

static void reparenting_can_keep_the_place(void **state)
{
    (void)state;
    const sinew_node deck = add(none, 5, false), rider = add(none, 7, false);
    sinew_transform turned = {{5, 0, 0}, sinew_quat_from_axis_angle((sinew_vec3){0, 0, 1}, 1.5707963F), {2, 2, 2}};
    OK(sinew_node_set_transform(scene, deck, &turned));
    OK(sinew_node_set_parent(scene, rider, deck, true, &error));
    check_at(rider, 7, 0);
    turned.rotation = (sinew_quat){0, 0, 0, 1};
    OK(sinew_node_set_transform(scene, deck, &turned));
    check_at(rider, 5, -2);
    FAILS(sinew_node_set_parent(scene, deck, rider, false, &error), SINEW_ERROR_ARGUMENT, "follows it");
}

static void a_tree_may_be_deep(void **state)
{
    (void)state;
    const sinew_node top = add(none, 1, false);
    sinew_node last = top;
    for (int i = 1; i < 50000; i++) {
        last = add(last, 1, false);
    }
    check_at(last, 50000, 0);
    OK(sinew_node_remove(scene, top));
    assert_int_equal(sinew_scene_node_count(scene), 0);
}

static void a_socket_is_on_its_joint_in_the_same_frame(void **state)
{
    (void)state;
    /* Each is made before what it follows. */
    const sinew_node gem = add(none, 9, false), sword = add(none, -3, true), hero = add(none, 10, true);
    OK(attach(scene, sword, hero, "hand"));
    OK(attach(scene, gem, sword, NULL));
    frame(0.5);
    check_at(sword, 10 + 2 * diagonal, 2 * diagonal);
    check_at(gem, 10 + 2 * diagonal, 2 * diagonal + 2);
    VEC3_NEAR(tip_of(list, 0), 10 + 2 * diagonal, 2 * diagonal + 2, 0, 2e-3);

    FAILS(attach(scene, hero, sword, "hand"), SINEW_ERROR_ARGUMENT, "follows it");
    FAILS(attach(scene, gem, hero, "Hnd"), SINEW_ERROR_NOT_FOUND, "\"hand\"");
    OK(sinew_node_enable_socket(scene, sword, false));
    check_at(sword, -3, 0);
    OK(sinew_node_remove(scene, sword));
    check_at(gem, 9, 0);
}

static void a_rising_node_is_half_faded_at_half_a_second(void **state)
{
    (void)state;
    DESC(sinew_keyframes_desc, desc);
    const double times[] = {0, 1};
    desc.duration = 1;
    desc.position = (sinew_keys){2, times, (const float[]){0, 0, 0, 0, 2, 0}};
    desc.alpha = (sinew_keys){2, times, (const float[]){1, 0}};
    sinew_keyframes *keyframes;
    OK(sinew_keyframes_create(context, &desc, &keyframes, &error));
    const sinew_node node = add(none, 4, true);
    OK(sinew_node_set_keyframes(scene, node, keyframes));
    sinew_keyframes_release(keyframes);
    for (int loop = 0; loop < 2; loop++) {
        NEAR(frame(loop == 0 ? 0.5 : 1)->instances[0].color[3], 0.5, 1e-6);
        assert_int_equal(sinew_draw_list_draw(list, 0)->material->alpha_mode, SINEW_ALPHA_BLEND);
        check_at(node, 0, 1);
    }
    NEAR(sinew_node_transform(scene, node).translation.x, 4, 0);
    OK(sinew_scene_seek(scene, 0, &error));
    check_at(node, 0, 0);
    frame(0);
    VEC3_NEAR(tip_of(list, 0), 2, 0, 0, 2e-3);
}

static void a_thousand_copies_are_one_draw_and_allocate_nothing(void **state)
{
    (void)state;
    DESC(sinew_character_desc, crowd);
    crowd.asset = arm;
    crowd.count = 999;
    const sinew_node node = add(none, 0, false);
    OK(sinew_node_set_character(scene, node, &crowd, &error));
    OK(attach(scene, add(none, 0, true), node, "hand"));
    const sinew_draw_contents *all = frame(0.1);
    assert_int_equal(all->draw_count, 1);
    assert_int_equal(sinew_draw_list_draw(list, 0)->instance_count, 1000);
    assert_true(tip_of(list, 0).y != tip_of(list, 1).y);
    const size_t calls = allocations.calls;
    for (int i = 0; i < 20; i++) {
        frame(0.1);
    }
    assert_int_equal(allocations.calls, calls);
    OK(sinew_node_set_visible(scene, node, false));
    assert_int_equal(frame(0)->instance_count, 1);
}

static void a_caller_can_write_the_palettes(void **state)
{
    (void)state;
    DESC(sinew_character_desc, crowd);
    crowd.asset = arm;
    crowd.count = 2;
    crowd.spacing = 4;
    crowd.animated = false;
    const sinew_node node = add(none, 0, false), held = add(none, 0, false);
    OK(sinew_node_set_character(scene, node, &crowd, &error));
    OK(attach(scene, held, node, "hand"));
    sinew_mat4 palette[] = {sinew_mat4_identity(), sinew_mat4_identity()};
    palette[0].m[13] = 3;
    DESC(sinew_posture, posture);
    posture.rig = sinew_asset_rig(arm, 0);
    posture.palette = palette;
    OK(sinew_node_set_posture(scene, node, 0, &posture, &error));
    frame(1);
    VEC3_NEAR(tip_of(list, 0), 0, 3, 0, 1e-6);
    VEC3_NEAR(tip_of(list, 1), 4, 0, 0, 1e-6);
    check_at(held, 0, 3);
}

static void parts_from_another_file_match_by_name(void **state)
{
    (void)state;
    sinew_asset *glove = make_body((const char *const[]){"root", "shoulder", "finger"}, 3);
    sinew_asset *tail = make_body((const char *const[]){"hip", "tail"}, 2);
    sinew_outfit *outfit = sinew_node_outfit(scene, add(none, 0, true));
    DESC(sinew_outfit_part, part);
    part.asset = glove;
    FAILS(sinew_outfit_equip(outfit, "glove", &part, &error), SINEW_ERROR_ARGUMENT, "shares no joint");
    sinew_asset_release(glove);
    part.asset = glove = make_body((const char *const[]){"shoulder", "cuff", "finger"}, 3);
    OK(sinew_outfit_equip(outfit, "glove", &part, &error));
    part.asset = tail;
    FAILS(sinew_outfit_equip(outfit, "glove", &part, &error), SINEW_ERROR_ARGUMENT, "shares no joint");
    sinew_asset_release(glove);
    sinew_asset_release(tail);

    const sinew_draw_contents *all = frame(0.5);
    assert_int_equal(all->draw_count, 2);
    VEC3_NEAR(tip_of(list, 1), 2 * diagonal, 2 * diagonal, 0, 2e-3);
    NEAR(all->weights[all->instances[1].first_weight], 0.25, 0);
    VEC3_NEAR(all->bounds.max, 2 * diagonal, 2 * diagonal, 1.5F, 2e-3);
    OK(sinew_outfit_set_visible(outfit, "skin", false, &error));
    assert_int_equal(frame(0)->draw_count, 1);
    FAILS(sinew_outfit_unequip(outfit, "glov", &error), SINEW_ERROR_NOT_FOUND, "\"glove\"");
    OK(sinew_outfit_unequip(outfit, "glove", &error));
    assert_int_equal(frame(0)->draw_count, 0);
}

static void a_character_follows_its_animator_to_another_rig(void **state)
{
    (void)state;
    const sinew_node hero = add(none, 0, true), held = add(none, 0, false);
    OK(attach(scene, held, hero, "hand"));
    frame(0.25);
    sinew_rig *longer = make_chain((const char *const[]){"shoulder", "elbow", "hand"}, 3);
    OK(sinew_animator_set_rig(sinew_node_animator(scene, hero, 0), longer, &error));
    sinew_rig_release(longer);
    frame(0.25);
    VEC3_NEAR(tip_of(list, 0), 2 * diagonal, 2 * diagonal, 0, 2e-3);
    check_at(held, 2 * diagonal, 2 * diagonal);
}

static void a_bare_rig_shows_its_skeleton(void **state)
{
    (void)state;
    DESC(sinew_character_desc, bare);
    bare.rig = sinew_asset_rig(arm, 0);
    OK(sinew_node_set_character(scene, add(none, 3, false), &bare, &error));
    add(none, 0, true);
    const sinew_draw_contents *all = frame(0);
    assert_int_equal(all->line_count, 2);
    VEC3_NEAR(all->lines[1].from, 3, 0, 0, 0);
    VEC3_NEAR(all->lines[1].to, 4, 0, 0, 0);
}

static void the_overlay_leaves_out_joints_that_move_nothing(void **state)
{
    (void)state;
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_derive(sinew_asset_rig(arm, 0), &builder, &error));
    DESC(sinew_joint, handle);
    handle.parent = 0;
    OK(sinew_rig_builder_add_joint(builder, &handle, NULL, &error));
    DESC(sinew_skin, skin);
    skin.joint_count = 1;
    skin.joints = (const int32_t[]){2};
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    OK(sinew_rig_builder_enclose(builder, sinew_asset_shape(arm, 0)->mesh, 0, 0, &error));
    DESC(sinew_character_desc, bare);
    OK(sinew_rig_create(builder, &bare.rig, &error));
    OK(sinew_node_set_character(scene, add(none, 0, false), &bare, &error));
    sinew_rig_release(bare.rig);
    sinew_rig_builder_release(builder);
    assert_int_equal(frame(0)->line_count, 2);
}

static void a_billboard_faces_a_camera_that_rides_on_a_node(void **state)
{
    (void)state;
    DESC(sinew_look, look);
    look.billboard = true;
    OK(sinew_node_set_look(scene, add(none, 0, true), &look, &error));
    DESC(sinew_camera, camera);
    camera.eye = (sinew_vec3){5, 0, 0};
    OK(sinew_node_set_camera(scene, add(none, 2, false), &camera, false, &error));
    const sinew_draw_contents *all = frame(0);
    VEC3_NEAR(all->camera->eye, 7, 0, 0, 0);
    VEC3_NEAR(tip_of(list, 0), 0, 0, -2, 2e-3);
}

static void a_socket_needs_no_scene_and_can_ignore_scale(void **state)
{
    (void)state;
    sinew_mat4 frames[] = {sinew_mat4_identity(), sinew_mat4_identity()}, found;
    frames[1].m[0] = 100;
    DESC(sinew_posture, posture);
    posture.rig = sinew_asset_rig(arm, 0);
    posture.frames = frames;
    DESC(sinew_socket, socket);
    socket.offset.translation.x = 1;
    OK(sinew_socket_locate(&socket, &posture, &found, &error));
    NEAR(found.m[12], 100, 0);
    socket.ignore_scale = true;
    OK(sinew_socket_locate(&socket, &posture, &found, &error));
    NEAR(found.m[12], 1, 0);
    socket.skin_joint = 2;
    FAILS(sinew_socket_locate(&socket, &posture, &found, &error), SINEW_ERROR_ARGUMENT, "no joint 2");
}

static void a_host_can_fill_a_list_itself(void **state)
{
    (void)state;
    DESC(sinew_draw, draw);
    draw.mesh = sinew_asset_shape(arm, 0)->mesh;
    sinew_instance copies[4];
    for (int i = 0; i < 4; i++) {
        copies[i] = sinew_instance_default();
        copies[i].tag = (uint64_t)i;
    }
    copies[0].color[3] = 0.5F;
    copies[2].transform.m[0] = -1;
    OK(sinew_draw_list_add(list, &draw, copies, 4, &error));
    assert_null(sinew_draw_list_contents(list));
    copies[0].first_matrix = 0;
    FAILS(sinew_draw_list_add(list, &draw, copies, 1, &error), SINEW_ERROR_ARGUMENT, "matrices");
    sinew_draw_list_finish(list);
    const uint64_t order[] = {1, 3, 2, 0};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(sinew_draw_list_contents(list)->instances[i].tag, order[i]);
    }
    assert_true(sinew_draw_list_draw(list, 1)->mirrored);
}

static sinew_result build_and_draw(void *data)
{
    (void)data;
    sinew_scene *own = NULL;
    sinew_draw_list *drawn = NULL;
    sinew_node hero = {0}, sword = {0};
    sinew_result result = sinew_scene_create(context, &own, &error);
    result = result == SINEW_OK ? sinew_draw_list_create(context, &drawn, &error) : result;
    result = result == SINEW_OK ? sinew_scene_spawn(own, arm, NULL, &hero, &error) : result;
    result = result == SINEW_OK ? sinew_scene_spawn(own, arm, NULL, &sword, &error) : result;
    result = result == SINEW_OK ? attach(own, sword, hero, "hand") : result;
    result = result == SINEW_OK ? sinew_scene_update(own, 0.5, NULL, &error) : result;
    result = result == SINEW_OK ? sinew_scene_draw(own, NULL, drawn, &error) : result;
    sinew_draw_list_release(drawn);
    sinew_scene_release(own);
    return result;
}

static void running_out_of_memory_is_an_error(void **state)
{
    OK(build_and_draw(state));
    fail_each_allocation(build_and_draw, NULL);
}

static void a_socket_follows_an_attachment(void **state)
{
    (void)state;
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_derive(sinew_asset_rig(arm, 0), &builder, &error));
    DESC(sinew_attachment, grip);
    grip.name = "grip";
    grip.joint = 1;
    grip.offset.translation.x = 2;
    OK(sinew_rig_builder_add_attachment(builder, &grip, NULL, &error));
    DESC(sinew_character_desc, desc);
    desc.clip = sinew_asset_clip(arm, 0);
    OK(sinew_rig_create(builder, &desc.rig, &error));
    const sinew_node hero = add(none, 10, false), sword = add(none, 0, false);
    OK(sinew_node_set_character(scene, hero, &desc, &error));
    sinew_rig_release(desc.rig);
    sinew_rig_builder_release(builder);
    OK(attach(scene, sword, hero, "grip"));
    frame(0.5);
    check_at(sword, 10 + 4 * diagonal, 4 * diagonal);
}

static void an_update_tells_of_its_characters_events(void **state)
{
    (void)state;
    const sinew_node hero = add(none, 0, true);
    sinew_event_queue *queue;
    OK(sinew_event_queue_create(context, NULL, &queue, &error));
    OK(sinew_scene_update(scene, 1.5, queue, &error));
    int32_t count;
    const sinew_event *event = sinew_event_queue_take(queue, &count);
    REQUIRE(count == 1 && event->kind == SINEW_EVENT_LOOPED && event->animator == sinew_node_animator(scene, hero, 0));
    sinew_event_queue_release(queue);
}

static void scrubbing_past_a_held_tracks_end_and_back_loses_nothing(void **state)
{
    (void)state;
    sinew_animator *animator = sinew_node_animator(scene, add(none, 0, true), 0);
    const sinew_track track = sinew_animator_track(animator, 0);
    OK(sinew_track_set_loop(animator, track, SINEW_LOOP_HOLD));
    OK(sinew_track_seek(animator, track, 0.25));
    const double moments[][2] = {{0, 0.25}, {0.5, 0.75}, {7, 1}, {3, 1}, {0.25, 0.5}};
    for (size_t i = 0; i < COUNT(moments); i++) {
        DESC(sinew_track_status, now);
        OK(sinew_scene_seek(scene, moments[i][0], &error));
        OK(sinew_track_query(animator, track, &now));
        NEAR(now.time, moments[i][1], 0);
    }
}

static void a_small_rig_with_moved_parts_is_posed_beside_a_larger_one(void **state)
{
    (void)state;
    sinew_asset *larger = make_body((const char *const[]){"shoulder", "a", "b", "hand"}, 4);
    const sinew_node small = add(none, 0, true), sword = add(none, 0, false);
    sinew_node large;
    OK(sinew_scene_spawn(scene, larger, NULL, &large, &error));
    sinew_asset_release(larger);
    const sinew_transform part = {{0, 3, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    OK(sinew_animator_override_part(sinew_node_animator(scene, small, 0), 1, &part));
    OK(attach(scene, sword, large, "hand"));
    frame(0.5);
    check_at(sword, 2 * diagonal, 2 * diagonal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCENE_TEST(ids_go_stale),
                                       SCENE_TEST(scrubbing_past_a_held_tracks_end_and_back_loses_nothing),
                                       SCENE_TEST(a_small_rig_with_moved_parts_is_posed_beside_a_larger_one),
                                       SCENE_TEST(a_socket_follows_an_attachment),
                                       SCENE_TEST(an_update_tells_of_its_characters_events),
                                       SCENE_TEST(reparenting_can_keep_the_place),
                                       SCENE_TEST(a_tree_may_be_deep),
                                       SCENE_TEST(a_socket_is_on_its_joint_in_the_same_frame),
                                       SCENE_TEST(a_rising_node_is_half_faded_at_half_a_second),
                                       SCENE_TEST(a_thousand_copies_are_one_draw_and_allocate_nothing),
                                       SCENE_TEST(a_caller_can_write_the_palettes),
                                       SCENE_TEST(parts_from_another_file_match_by_name),
                                       SCENE_TEST(a_character_follows_its_animator_to_another_rig),
                                       SCENE_TEST(a_bare_rig_shows_its_skeleton),
                                       SCENE_TEST(the_overlay_leaves_out_joints_that_move_nothing),
                                       SCENE_TEST(a_billboard_faces_a_camera_that_rides_on_a_node),
                                       SCENE_TEST(a_socket_needs_no_scene_and_can_ignore_scale),
                                       SCENE_TEST(a_host_can_fill_a_list_itself),
                                       SCENE_TEST(running_out_of_memory_is_an_error)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
