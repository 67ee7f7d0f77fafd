/* Block bodies in scene documents, with movers, controllers and modifiers. The text is written with ' for ". */
#include "support/motion.h"

#include <sinew/document.h>
#include <stdio.h>

#define BOX(x, y, z) "{'component': 'physics_body', 'shape': {'halfExtents': {'x': " #x ", 'y': " #y ", 'z': " #z "}}}"
#define HERO "{'name': 'hero', 'components': ["

/* On a floor. */
static sinew_scene *load(const char *nodes)
{
    char text[2048];
    (void)snprintf(text, sizeof text,
                   "{'nodes': [{'transform': {'position': {'y': -1}}, 'components': [" BOX(50, 1, 50) "]}, %s]}",
                   nodes);
    for (char *c = text; (c = strchr(c, '\'')) != NULL;) {
        *c = '"';
    }
    sinew_scene *scene;
    sinew_document *document;
    OK(sinew_scene_create(context, &scene, &error));
    kept(scene);
    OK(sinew_document_load_memory(context, text, strlen(text), NULL, NULL, &document, &error));
    OK(sinew_document_instantiate(kept(document), NULL, scene, (sinew_node){0}, &error));
    return scene;
}

static sinew_block *hero(const sinew_scene *scene)
{
    return sinew_node_block(scene, sinew_scene_find_node(scene, "hero"));
}

static sinew_mat4 in_world(sinew_scene *scene, const char *limb)
{
    const sinew_mat4 world = sinew_node_world(scene, sinew_scene_find_node(scene, "hero"));
    sinew_mat4 frame;
    OK(sinew_block_locate(hero(scene), limb, NULL, &frame, &error));
    return sinew_mat4_multiply(&world, &frame);
}

static const char *state_at(sinew_scene *scene, double time)
{
    OK(sinew_scene_seek(scene, time, &error));
    const sinew_animator *animator = sinew_block_animator(hero(scene));
    return status_of(animator, sinew_animator_find_controller(animator, NULL)).state;
}

/* A twin of the scene is updated, and this one sought there and back. */
static void check_seeks(sinew_scene *sought, sinew_scene *updated)
{
    static const char *const limbs[] = {"head", "rightArm", "leftLeg"};
    static const int ticks[] = {12, 50, 90}, order[] = {1, 2, 0, 1};
    sinew_mat4 wanted[COUNT(ticks)][COUNT(limbs)];
    int tick = 0;
    for (size_t i = 0; i < COUNT(ticks); i++) {
        for (; tick < ticks[i]; tick++) {
            OK(sinew_scene_update(updated, 1.0 / 60, NULL, &error));
        }
        for (size_t limb = 0; limb < COUNT(limbs); limb++) {
            wanted[i][limb] = in_world(updated, limbs[limb]);
        }
    }
    for (size_t i = 0; i < COUNT(order); i++) {
        OK(sinew_scene_seek(sought, ticks[order[i]] / 60.0, &error));
        for (size_t limb = 0; limb < COUNT(limbs); limb++) {
            const sinew_mat4 got = in_world(sought, limbs[limb]);
            ALL_NEAR(got.m, wanted[order[i]][limb].m, 16, 2e-3);
        }
    }
}

static void controllers_play_the_bodys_own_clips(void **state)
{
    (void)state;
    sinew_scene *scene = load(HERO "{'component': 'block_body'}, {'component': 'locomotion_animation'},"
                                   "{'component': 'movement', 'walkSpeed': 2, 'walkTo': {'x': 2}}]}");
    assert_string_equal(state_at(scene, 0.5), "walk");
    assert_string_equal(state_at(scene, 1.5), "idle");
    assert_string_equal(state_at(scene, 0.5), "walk");
    /* As in the standard pose, a cycle covers 2.358 metres. */
    const sinew_animator *animator = sinew_block_animator(hero(scene));
    DESC(sinew_track_status, walk);
    OK(sinew_track_query(animator, status_of(animator, sinew_animator_find_controller(animator, NULL)).track, &walk));
    NEAR(2 * walk.duration / walk.speed, 2.358, 0.03);
    scene = load(HERO "{'component': 'block_body'},"
                      "{'component': 'state_machine', 'states': [{'name': 'low', 'clip': 'crouch'}]}]}");
    assert_string_equal(state_at(scene, 0.5), "low");
    NEAR(in_world(scene, "head").m[13], (28 - 4.2) / 16, 1e-3);
}

static void it_stands_on_the_ground_in_a_character_controller(void **state)
{
    (void)state;
    sinew_scene *scene = load(HERO "{'component': 'block_body'}, {'component': 'character_controller'}]}");
    OK(sinew_scene_update(scene, 0.5, NULL, &error));
    NEAR(in_world(scene, "root").m[13], 0, 1e-4);
}

static void a_seek_either_way_finds_it_dying_or_swimming_as_updates_do(void **state)
{
    (void)state;
    static const char dying[] = HERO "{'component': 'block_body', 'health': 0}, {'component': 'movement'}]}";
    check_seeks(load(dying), load(dying));
    sinew_scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = load(HERO "{'component': 'block_body'}, {'component': 'movement', 'move': {'x': 1}}]}");
        OK(sinew_mover_change_state(sinew_block_mover(hero(scenes[i])), SINEW_MOVER_SWIMMING));
    }
    check_seeks(scenes[0], scenes[1]);
}

#define RIDER                                                                                                          \
    "{'name': 'deck', 'transform': {'position': {'x': 2}}, 'components': [" BOX(                                       \
        1.5, 0.3, 3) ","                                                                                               \
                     "{'component': 'keyframe_animation', 'duration': 2, 'position': [{'time': 0, 'value': {'x': 2}}," \
                     "{'time': 2, 'value': {'x': 2, 'z': 2}}]}]}," HERO "{'component': 'block_body'},"                 \
                     "{'component': 'movement', 'walkSpeed': 3, 'move': {'x': 1}, 'rides': true}"

static void a_seek_either_way_takes_it_on_and_off_a_deck_as_updates_do(void **state)
{
    (void)state;
    check_seeks(load(RIDER "]}"), load(RIDER "]}"));
    static const char steered[] = RIDER ", {'component': 'locomotion_animation'}, {'component': 'modifiers', 'stack': "
                                        "[{'kind': 'feet'}, {'kind': 'look_at', 'target': 'deck'}]}]}";
    check_seeks(load(steered), load(steered));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(controllers_play_the_bodys_own_clips),
        FIGURE_TEST(it_stands_on_the_ground_in_a_character_controller),
        FIGURE_TEST(a_seek_either_way_finds_it_dying_or_swimming_as_updates_do),
        FIGURE_TEST(a_seek_either_way_takes_it_on_and_off_a_deck_as_updates_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
