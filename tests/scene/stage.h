/* stage.h: each SCENE_TEST has an empty scene, a draw list, and the arm to put in them. */
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "scene/arm.h"
#include "support/sight.h"

static const float diagonal = 0.70710678F;

static sinew_asset *arm;
static sinew_scene *scene;
static sinew_draw_list *list;

static inline void see_node(sinew_node node)
{
    const sinew_transform transform = sinew_node_transform(scene, node);
    const sinew_mat4 world = sinew_node_world(scene, node);
    SEE_AT(&transform);
    SEE_AT(&world);
    SEE_TEXT(sinew_node_name(scene, node));
    SEE(sinew_node_parent(scene, node).id);
    SEE_AT(sinew_node_look(scene, node));
    SEE_AT(sinew_node_socket(scene, node));
    SEE_AT(sinew_node_camera(scene, node));
    SEE_AT(sinew_node_light(scene, node));
    SEE_ADDRESS(sinew_node_keyframes(scene, node));
    SEE(sinew_node_collider(scene, node).id);
    see_mover(sinew_node_mover(scene, node));
    for (int32_t i = 0; i < sinew_node_member_count(scene, node); i++) {
        const sinew_animator *animator = sinew_node_animator(scene, node, i);
        const sinew_mat4 member = sinew_node_member_transform(scene, node, i);
        DESC(sinew_track_status, track);
        sinew_track_query(animator, sinew_animator_track(animator, 0), &track);
        SEE_ADDRESS(animator);
        SEE_AT(&member);
        SEE(track.time);
    }
}

static inline void see_scene(void)
{
    SEE(sinew_scene_time(scene));
    for (sinew_node node = {0}; (node = sinew_scene_next_node(scene, node)).id != 0;) {
        see_node(node);
    }
}

static inline int open_scene(void **state)
{
    open_context(state);
    watch(see_scene);
    arm = make_arm();
    OK(sinew_scene_create(context, &scene, &error));
    OK(sinew_draw_list_create(context, &list, &error));
    return 0;
}

static inline int close_scene(void **state)
{
    sinew_asset_release(arm);
    sinew_scene_release(scene);
    sinew_draw_list_release(list);
    return close_context(state);
}

static inline sinew_node add(sinew_node parent, float x, bool with_arm)
{
    DESC(sinew_node_desc, desc);
    desc.parent = parent;
    desc.transform.translation.x = x;
    sinew_node node;
    OK(with_arm ? sinew_scene_spawn(scene, arm, &desc, &node, &error)
                : sinew_scene_add_node(scene, &desc, &node, &error));
    return node;
}

static inline sinew_result attach(sinew_scene *owner, sinew_node node, sinew_node target, const char *joint)
{
    DESC(sinew_socket, socket);
    socket.joint = joint;
    socket.offset.translation.x = 1;
    DESC(sinew_socket_desc, desc);
    desc.target = target;
    desc.socket = &socket;
    return sinew_node_set_socket(owner, node, &desc, &error);
}

static inline const sinew_draw_contents *frame(double seconds)
{
    OK(sinew_scene_update(scene, seconds, NULL, &error));
    OK(sinew_scene_draw(scene, NULL, list, &error));
    return sinew_draw_list_contents(list);
}

static inline void check_at(sinew_node node, float x, float y)
{
    const sinew_mat4 world = sinew_node_world(scene, node);
    VEC3_NEAR(PLACE(world), x, y, 0, 2e-3);
}

static const sinew_node none = {0};

static inline sinew_node add_gone(void)
{
    const sinew_node gone = add(none, 1, true);
    OK(sinew_node_remove(scene, gone));
    return gone;
}

static inline sinew_transform scaled(float x, float y, float z)
{
    return (sinew_transform){{0, 0, 0}, {0, 0, 0, 1}, {x, y, z}};
}

static inline sinew_mat4 moved(float x, float y, float z)
{
    return sinew_transform_to_mat4(&(sinew_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}});
}

#define SCENE_TEST(function) cmocka_unit_test_setup_teardown(function, open_scene, close_scene)

#endif
