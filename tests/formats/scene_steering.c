/* Controllers and modifiers in scene documents, and seeking them. The text is written with ' for ". */
#include "support/motion.h"

#include <sinew/document.h>
#include <stdio.h>

#define R15 "{'component': 'mesh_renderer', 'mesh': 'r15', 'material': 'default'}"

static sinew_scene *scene;

static sinew_result load(const char *nodes)
{
    char text[2048];
    (void)snprintf(text, sizeof text, "{'nodes': [%s]}", nodes);
    for (char *c = text; (c = strchr(c, '\'')) != NULL;) {
        *c = '"';
    }
    OK(sinew_scene_create(context, &scene, &error));
    kept(scene);
    sinew_document *document;
    const sinew_result result = sinew_document_load_memory(context, text, strlen(text), NULL, NULL, &document, &error);
    return result != SINEW_OK ? result
                              : sinew_document_instantiate(kept(document), NULL, scene, (sinew_node){0}, &error);
}

static sinew_animator *hero(void)
{
    return sinew_node_animator(scene, sinew_scene_find_node(scene, "hero"), 0);
}

static const char *state_at(double time, const char *layer)
{
    OK(sinew_scene_seek(scene, time, &error));
    return status_of(hero(), sinew_animator_find_controller(hero(), layer)).state;
}

static sinew_vec3 in_world(const char *joint)
{
    const sinew_mat4 world = sinew_node_world(scene, sinew_scene_find_node(scene, "hero"));
    return sinew_mat4_apply(&world, origin_of(hero(), joint_named(sinew_animator_rig(hero()), joint)));
}

static void locomotion_follows_keyframes_and_cues_steer_a_machine_either_way_in_time(void **state)
{
    (void)state;
    OK(load("{'name': 'hero', 'components': [" R15 ", {'component': 'keyframe_animation', 'duration': 4, 'position': ["
            "{'time': 1, 'value': {}}, {'time': 2, 'value': {'z': -2}}, {'time': 3, 'value': {'z': -12}}]},"
            "{'component': 'locomotion_animation', 'idle': 'idle', 'walk': 'walk', 'run': 'run', 'land': 'missing'},"
            "{'component': 'state_machine', 'name': 'arms', 'mask': 'UpperTorso', 'states': [{'name': 'none'},"
            "{'name': 'wave', 'clip': 'wave'}], 'transitions': [{'to': 'wave', 'when': [{'parameter': 'joy', 'above': "
            "1}]}],"
            "'cues': [{'time': 2.2, 'set': 'joy', 'value': 2}]}]}"));
    assert_string_equal(state_at(1.5, "locomotion"), "walk");
    const sinew_vec3 hand = in_world("RightHand");
    assert_string_equal(state_at(2.5, "locomotion"), "run");
    assert_string_equal(state_at(2.5, "arms"), "wave");
    assert_string_equal(state_at(3.5, "locomotion"), "idle");
    assert_string_equal(state_at(4.01, "locomotion"), "idle");
    assert_string_equal(state_at(1.5, "arms"), "none");
    VEC3_NEAR(in_world("RightHand"), hand.x, hand.y, hand.z, 1e-5);
}

static void a_mover_feeds_locomotion_and_feet_find_the_colliders(void **state)
{
    (void)state;
    OK(load("{'components': [{'component': 'physics_body', 'shape': {'type': 'box', 'halfExtents': {'x': 9, 'y': 1, "
            "'z': 50}}}]},"
            "{'transform': {'position': {'x': 5.4, 'y': 1}}, 'components': [{'component': 'physics_body', 'shape':"
            "{'type': 'box', 'halfExtents': {'x': 5, 'y': 0.5, 'z': 50}}}]},"
            "{'name': 'hero', 'transform': {'position': {'y': 4}}, 'components': [" R15
            ", {'component': 'locomotion_animation'},"
            "{'component': 'movement', 'feet': {'y': -3}, 'walkSpeed': 3, 'walkTo': {'z': -3}},"
            "{'component': 'modifiers', 'stack': [{'kind': 'feet'}]}]}"));
    for (int frame = 0; frame < 120; frame++) {
        OK(sinew_scene_update(scene, 1.0 / 60, NULL, &error));
        REQUIRE(frame != 30 ||
                strcmp(status_of(hero(), sinew_animator_find_controller(hero(), NULL)).state, "walk") == 0);
    }
    NEAR(in_world("RightFoot").y - in_world("LeftFoot").y, 0.5, 0.02);
}

static void a_hand_is_on_a_moving_node_with_no_lag(void **state)
{
    (void)state;
    OK(load("{'name': 'hero', 'transform': {'rotation': {'y': 0.3}}, 'components': [" R15
            ", {'component': 'modifiers', 'stack': ["
            "{'kind': 'breathing'}, {'kind': 'look_at', 'target': 'ball'}, {'kind': 'ik', 'target': 'ball'}]}]},"
            "{'name': 'ball', 'components': [{'component': 'keyframe_animation', 'duration': 1, 'position': ["
            "{'time': 0, 'value': {'x': 1, 'z': -1}}, {'time': 1, 'value': {'x': 1, 'y': 1, 'z': -1}}]}]}"));
    for (int frame = 1; frame < 10; frame++) {
        OK(sinew_scene_update(scene, 0.1, NULL, &error));
        VEC3_NEAR(in_world("RightHand"), 1, 0.1F * (float)frame, -1, 1e-3);
    }
}

static void a_member_follows_its_root_motion(void **state)
{
    (void)state;
    OK(load("{'name': 'hero', 'components': [" R15 ", {'component': 'animator', 'tracks': []},"
            "{'component': 'root_motion', 'joint': 'LowerTorso'}]}"));
    play_with(hero(), slide_clip("LowerTorso", 0, 2, 1), play_defaults());
    const double times[] = {2.5, 1};
    for (size_t i = 0; i < COUNT(times); i++) {
        OK(sinew_scene_seek(scene, times[i], &error));
        NEAR(sinew_node_member_transform(scene, sinew_scene_find_node(scene, "hero"), 0).m[12], 2 * times[i], 1e-3);
    }
}

static void root_motion_finds_its_joint_in_a_state_that_is_yet_to_play(void **state)
{
    (void)state;
    OK(load("{'name': 'hero', 'components': [" R15 ", {'component': 'root_motion', 'vertical': true},"
            "{'component': 'state_machine', 'states': [{'name': 'still'}, {'name': 'run', 'clip': 'run'}],"
            "'cues': [{'state': 'run', 'fade': 0}]}]}"));
    OK(sinew_scene_update(scene, 0.1, NULL, &error));
    REQUIRE(fabsf(sinew_animator_root_motion(hero()).translation.y) > 1e-3F);
}

static void faults_name_their_causes(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"{'component': 'modifiers', 'stack': [{'kind': 'chain', 'first': 'head'}]}", "nearest: \"Head\""},
        {"{'component': 'modifiers', 'stack': [{'kind': 'look_at', 'target': 'nobody'}]}", "not the name of a node"},
        {"{'component': 'modifiers', 'stack': [{'kind': 'wobble'}]}", "look_at"},
        {"{'component': 'state_machine', 'states': [{'name': 'a', 'clip': 'wlak'}]}", "nearest: \"walk\""},
        {"{'component': 'state_machine', 'states': [{'name': 'a'}], 'cues': [{'state': 'b'}]}",
         "no state is named \"b\""},
        {"{'component': 'state_machine', 'states': [{'name': 'a'}], 'transitions': [{'to': 'a', 'when': [{}]}]}",
         "trigger"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char node[400];
        (void)snprintf(node, sizeof node, "{'components': [" R15 ", %s]}", cases[i][0]);
        FAILS(load(node), SINEW_ERROR_DATA, cases[i][1]);
    }
    FAILS(load("{'components': [{'component': 'locomotion_animation'}]}"), SINEW_ERROR_DATA, "needs a mesh_renderer");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(locomotion_follows_keyframes_and_cues_steer_a_machine_either_way_in_time),
        FIGURE_TEST(a_mover_feeds_locomotion_and_feet_find_the_colliders),
        FIGURE_TEST(a_hand_is_on_a_moving_node_with_no_lag),
        FIGURE_TEST(a_member_follows_its_root_motion),
        FIGURE_TEST(root_motion_finds_its_joint_in_a_state_that_is_yet_to_play),
        FIGURE_TEST(faults_name_their_causes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
