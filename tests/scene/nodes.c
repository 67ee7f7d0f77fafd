/* Walking the tree, placing nodes, and the components that have no rig. */
#include "scene/stage.h"

static const double ends[] = {0, 2};

static sinew_node add_named(sinew_node parent, const char *name)
{
    DESC(sinew_node_desc, desc);
    desc.parent = parent;
    desc.name = name;
    desc.user = &scene;
    sinew_node node;
    STARVED(sinew_scene_add_node(scene, &desc, &node, &error));
    return node;
}

static void scale_node(sinew_node node, float x, float y, float z)
{
    const sinew_transform transform = scaled(x, y, z);
    OK(sinew_node_set_transform(scene, node, &transform));
}

static void the_walk_has_each_node_before_its_children(void **state)
{
    (void)state;
    const sinew_node a = add_named(none, "a"), d = add_named(none, "twin"), b = add_named(a, "twin"),
                     c = add_named(a, NULL);
    const sinew_node walk[] = {none, a, b, c, d, none};
    for (size_t i = 1; i < COUNT(walk); i++) {
        assert_int_equal(sinew_scene_next_node(scene, walk[i - 1]).id, walk[i].id);
    }
    REQUIRE(sinew_node_first_child(scene, none).id == a.id && sinew_node_first_child(scene, a).id == b.id);
    REQUIRE(sinew_node_next_sibling(scene, b).id == c.id && sinew_node_next_sibling(scene, c).id == 0);
    REQUIRE(sinew_scene_find_node(scene, "twin").id == b.id && sinew_scene_find_node(scene, "").id == c.id);
    STARVED(sinew_node_set_name(scene, b, "b"));
    REQUIRE(sinew_scene_find_node(scene, "twin").id == d.id && sinew_scene_find_node(scene, "nobody").id == 0);
    OK(sinew_node_set_name(scene, b, sinew_node_name(scene, b)));
    assert_string_equal(sinew_node_name(scene, b), "b");
    OK(sinew_node_set_parent(scene, b, a, false, &error));
    assert_int_equal(sinew_node_next_sibling(scene, c).id, b.id);
    OK(sinew_node_set_visible(scene, a, false));
    REQUIRE(!sinew_node_visible(scene, a) && sinew_node_visible(scene, b) && sinew_node_user(scene, b) == &scene);
    REQUIRE(sinew_scene_context(scene) == context && sinew_scene_retain(scene) == scene);
    sinew_scene_release(scene);
}

static void check_gives_nothing(sinew_scene *owner, sinew_node node)
{
    const sinew_mat4 identity = sinew_mat4_identity(), world = sinew_node_world(owner, node);
    ALL_NEAR(world.m, identity.m, 16, 0);
    ALL_NEAR(sinew_node_member_transform(owner, node, 0).m, identity.m, 16, 0);
    VEC3_NEAR(sinew_node_transform(owner, node).translation, 0, 0, 0, 0);
    const void *const pointers[] = {sinew_node_name(owner, node),   sinew_node_user(owner, node),
                                    sinew_node_look(owner, node),   sinew_node_keyframes(owner, node),
                                    sinew_node_socket(owner, node), sinew_node_camera(owner, node),
                                    sinew_node_light(owner, node),  sinew_node_outfit(owner, node),
                                    sinew_node_block(owner, node),  sinew_node_mover(owner, node)};
    for (size_t i = 0; i < COUNT(pointers); i++) {
        assert_null(pointers[i]);
    }
    assert_int_equal(sinew_scene_next_node(owner, node).id | sinew_node_parent(owner, node).id |
                         sinew_node_first_child(owner, node).id | sinew_node_next_sibling(owner, node).id |
                         sinew_node_collider(owner, node).id,
                     0);
    REQUIRE(!sinew_node_visible(owner, node) && sinew_node_member_count(owner, node) == 0);
}

static void check_takes_nothing(sinew_scene *owner, sinew_node node, sinew_result code, const char *words)
{
    const sinew_transform twice = scaled(2, 2, 2);
    const sinew_mat4 aside = moved(1, 0, 0);
    DESC(sinew_posture, posture);
    FAILS_CLEANLY(sinew_node_remove(owner, node), code, NULL);
    FAILS_CLEANLY(sinew_node_set_parent(owner, node, none, false, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_name(owner, node, "name"), code, NULL);
    FAILS_CLEANLY(sinew_node_set_transform(owner, node, &twice), code, NULL);
    FAILS_CLEANLY(sinew_node_set_world(owner, node, &aside), code, NULL);
    FAILS_CLEANLY(sinew_node_set_visible(owner, node, false), code, NULL);
    FAILS_CLEANLY(sinew_node_set_character(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_member_transform(owner, node, 0, &aside), code, NULL);
    FAILS_CLEANLY(sinew_node_posture(owner, node, 0, &posture), code, NULL);
    FAILS_CLEANLY(sinew_node_set_posture(owner, node, 0, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_look(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_keyframes(owner, node, NULL), code, NULL);
    FAILS_CLEANLY(sinew_node_set_socket(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_enable_socket(owner, node, true), code, NULL);
    FAILS_CLEANLY(sinew_node_set_camera(owner, node, NULL, false, &error), code, words);
    FAILS_CLEANLY(sinew_scene_choose_camera(owner, node), code, NULL);
    FAILS_CLEANLY(sinew_node_set_light(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_block(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_collider(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_set_mover(owner, node, NULL, &error), code, words);
    FAILS_CLEANLY(sinew_node_aim(owner, node, (sinew_modifier){1}, none, &error), code, words);
    FAILS_CLEANLY(sinew_node_follow_root_motion(owner, node, true), code, NULL);
}

static void a_node_that_is_gone_gives_nothing_and_takes_nothing(void **state)
{
    (void)state;
    const sinew_node gone = add_gone(), heir = add(none, 3, true), never = {heir.id + 1000};
    check_gives_nothing(scene, gone);
    check_gives_nothing(scene, never);
    check_gives_nothing(NULL, heir);
    check_takes_nothing(scene, gone, SINEW_ERROR_STALE, "node is gone");
    check_takes_nothing(NULL, heir, SINEW_ERROR_ARGUMENT, "scene is NULL");
}

static void a_scene_that_is_missing_is_refused_or_empty(void **state)
{
    (void)state;
    sinew_scene *made = scene;
    LACKS(sinew_scene_create(context, NULL, &error), "out_scene");
    LACKS(sinew_scene_create(NULL, &made, &error), "context");
    assert_null(made);
    LACKS(sinew_scene_add_node(NULL, NULL, NULL, &error), "scene");
    LACKS(sinew_scene_update(NULL, 1, NULL, &error), "scene");
    LACKS(sinew_scene_seek(NULL, 1, &error), "scene");
    LACKS(sinew_scene_draw(NULL, NULL, list, &error), "scene");
    LACKS(sinew_scene_draw(scene, NULL, NULL, &error), "list");
    LACKS(sinew_scene_set_viewer(NULL, NULL, &error), "scene");
    REFUSED(sinew_scene_interpolate(NULL, 1), NULL);
    REQUIRE(sinew_scene_time(NULL) == 0 && sinew_scene_duration(NULL) == 0 && sinew_scene_node_count(NULL) == 0);
    REQUIRE(sinew_scene_context(NULL) == NULL && sinew_scene_collision_world(NULL) == NULL);
    assert_int_equal(sinew_scene_find_node(NULL, "").id | sinew_scene_find_node(scene, NULL).id |
                         sinew_collider_node(NULL, (sinew_collider){1}).id,
                     0);
}

static void a_place_that_cannot_be_is_refused(void **state)
{
    (void)state;
    const sinew_node flat = add(none, 0, false), child = add(flat, 1, false), other = add(none, 2, false),
                     gone = add_gone();
    sinew_node made = flat;
    DESC(sinew_node_desc, desc);
    UNREAD(sinew_scene_add_node(scene, ZEROED(sinew_node_desc), &made, &error));
    assert_int_equal(made.id, 0);
    REFUSED_WITH(desc.transform.scale.y, NAN, sinew_scene_add_node(scene, &desc, NULL, &error), "NaN");
    desc.parent = gone;
    FAILS_CLEANLY(sinew_scene_add_node(scene, &desc, NULL, &error), SINEW_ERROR_STALE, "parent is gone");
    REFUSED(sinew_node_set_transform(scene, child, NULL), NULL);
    REFUSED_WITH(desc.transform.translation.x, INFINITY, sinew_node_set_transform(scene, child, &desc.transform), NULL);
    sinew_mat4 there = moved(1e30F, 0, 0);
    REFUSED(sinew_node_set_world(scene, child, NULL), NULL);
    REFUSED_WITH(there.m[13], NAN, sinew_node_set_world(scene, child, &there), NULL);
    scale_node(flat, 1e-10F, 1, 1);
    REFUSED(sinew_node_set_world(scene, child, &there), NULL);
    scale_node(flat, 0, 1, 1);
    REFUSED(sinew_node_set_world(scene, child, &there), NULL);
    REFUSED(sinew_node_set_parent(scene, other, flat, true, &error), "scaled to nothing");
    REFUSED(sinew_scene_interpolate(scene, -0.1F), NULL);
    REFUSED(sinew_scene_interpolate(scene, 1.1F), NULL);
    REFUSED(sinew_scene_update(scene, -1, NULL, &error), "the step is -1");
    REFUSED(sinew_scene_seek(scene, NAN, &error), "the time is");
}

static void shear_is_dropped_but_a_mirror_image_stays_one(void **state)
{
    (void)state;
    const sinew_node node = add(none, 0, false);
    for (int sign = -1; sign <= 1; sign += 2) {
        sinew_mat4 sheared = moved(1, 2, 3);
        sheared.m[4] = 0.02F;
        sheared.m[5] = 2;
        sheared.m[10] = 3 * (float)sign;
        OK(sinew_node_set_world(scene, node, &sheared));
        ALL_NEAR(sinew_node_world(scene, node).m, sheared.m, 16, 0.02);
    }
}

static sinew_keyframes_desc spin_and_swell(void)
{
    static const float turn[] = {0, 0, 0, 3.14159265F, 3.14159265F, 0}, size[] = {0, 0, 0, 4, 4, 4};
    DESC(sinew_keyframes_desc, desc);
    desc.duration = 2;
    desc.rotation = (sinew_keys){2, ends, turn};
    desc.scale = (sinew_keys){2, ends, size};
    return desc;
}

static void keyframes_replace_only_what_they_key_and_wrap_both_ways(void **state)
{
    (void)state;
    const sinew_keyframes_desc desc = spin_and_swell();
    sinew_keyframes *keyframes;
    STARVED(sinew_keyframes_create(context, &desc, &keyframes, &error));
    REQUIRE(sinew_keyframes_describe(keyframes)->scale.values != desc.scale.values);
    for (int loop = -1; loop <= 1; loop++) {
        sinew_transform transform = {{7, 8, 9}, {0, 0, 0, 1}, {1, 1, 1}};
        float alpha = 0.25F;
        OK(sinew_keyframes_sample(keyframes, 1 + 2 * loop, &transform, &alpha));
        const sinew_mat4 matrix = sinew_transform_to_mat4(&transform);
        /* A quarter turn about X takes Y to Z, and one about Y takes that to X. */
        VEC3_NEAR(sinew_mat4_apply(&matrix, (sinew_vec3){0, 1, 0}), 9, 8, 9, 1e-5);
        NEAR(alpha, 0.25, 0);
    }
    REFUSED(sinew_keyframes_sample(keyframes, INFINITY, NULL, NULL), NULL);
    REFUSED(sinew_keyframes_sample(NULL, 0, NULL, NULL), NULL);

    const sinew_node node = add(none, 0, true);
    OK(sinew_node_set_keyframes(scene, node, keyframes));
    sinew_keyframes_release(keyframes);
    REQUIRE(sinew_node_keyframes(scene, node) == keyframes && sinew_scene_duration(scene) == 2);
    NEAR(frame(1)->instances->color[3], 1, 0);
    OK(sinew_node_set_keyframes(scene, node, NULL));
    NEAR(sinew_scene_duration(scene), 1, 0);
}

static void keyframes_must_lie_within_their_duration(void **state)
{
    (void)state;
    sinew_keyframes_desc desc = spin_and_swell();
    sinew_keyframes *made;
    LACKS(sinew_keyframes_create(context, &desc, NULL, &error), "out_keyframes");
    LACKS(sinew_keyframes_create(NULL, &desc, &made, &error), "context");
    UNREAD(sinew_keyframes_create(context, ZEROED(sinew_keyframes_desc), &made, &error));
#define BAD_KEYS(field, value, words)                                                                                  \
    REFUSED_WITH(desc.field, value, sinew_keyframes_create(context, &desc, &made, &error), words)
    BAD_KEYS(duration, 0, "the duration is 0");
    BAD_KEYS(duration, 1e10, "at most 1e+09");
    BAD_KEYS(duration, 1, "the rotation keys run from 0 to 2");
    BAD_KEYS(scale.times, ((const double[]){-1, 0}), "the scale keys run from -1");
    BAD_KEYS(scale.count, -1, "scale");
    BAD_KEYS(scale.values, NULL, "scale");
    assert_null(made);
}

static void a_keyed_alpha_stands_in_for_the_materials_and_stays_from_0_to_1(void **state)
{
    (void)state;
    DESC(sinew_keyframes_desc, desc);
    desc.duration = 2;
    desc.alpha = (sinew_keys){2, ends, (const float[]){2, -2}};
    sinew_keyframes *keyframes;
    OK(sinew_keyframes_create(context, &desc, &keyframes, &error));
    const sinew_node node = add(none, 0, true);
    OK(sinew_node_set_keyframes(scene, node, keyframes));
    sinew_keyframes_release(keyframes);
    DESC(sinew_material, glass);
    glass.base_color[3] = 0.1F;
    DESC(sinew_look, look);
    look.material = &glass;
    STARVED(sinew_node_set_look(scene, node, &look, &error));
    NEAR(frame(0)->instances->color[3], 1, 0);
    NEAR(frame(0.75)->instances->color[3], 0.5, 1e-6);
    NEAR(sinew_draw_list_draw(list, 0)->material->base_color[3], 1, 0);
    NEAR(frame(1)->instances->color[3], 0, 0);
}

static void a_look_is_copied_checked_and_removed(void **state)
{
    (void)state;
    const sinew_node node = add(none, 0, true);
    DESC(sinew_material, red);
    red.base_color[1] = red.base_color[2] = 0;
    DESC(sinew_look, look);
    look.material = &red;
    OK(sinew_node_set_look(scene, node, &look, &error));
    red.base_color[0] = 0.5F;
    look = *sinew_node_look(scene, node);
    look.additive = true;
    OK(sinew_node_set_look(scene, node, &look, &error));
    frame(0);
    REQUIRE(sinew_draw_list_draw(list, 0)->additive);
    ALL_NEAR(sinew_draw_list_draw(list, 0)->material->base_color, ((float[]){1, 0, 0, 1}), 4, 0);

    look.material = &red;
#define BAD_LOOK(which, field, value, words)                                                                           \
    REFUSED_WITH((which).field, value, sinew_node_set_look(scene, node, &look, &error), words)
    BAD_LOOK(look, size, 0, "sinew_look_init()");
    BAD_LOOK(look, skeleton, (sinew_skeleton_overlay)4, "skeleton or culling is unknown");
    BAD_LOOK(look, cull, (sinew_cull)4, "skeleton or culling is unknown");
    BAD_LOOK(look, color[3], NAN, "not finite");
    BAD_LOOK(look, wash[0], INFINITY, "not finite");
    BAD_LOOK(red, size, 0, "sinew_material_init()");
    BAD_LOOK(red, alpha_mode, (sinew_alpha_mode)3, "alpha mode");
    BAD_LOOK(red, base_color[2], NAN, "not finite");
    BAD_LOOK(red, emissive[2], NAN, "not finite");
    BAD_LOOK(red, roughness, NAN, "not finite");
    OK(sinew_node_set_look(scene, node, NULL, &error));
    REQUIRE(sinew_node_look(scene, node)->material == NULL && !sinew_node_look(scene, node)->additive);
}

static void the_camera_is_the_given_one_then_the_chosen_one_then_the_first(void **state)
{
    (void)state;
    const sinew_node bare = add(none, 0, false), first = add(none, 1, false), second = add(none, 2, false);
    assert_null(frame(0)->camera);
    DESC(sinew_camera, camera);
    STARVED(sinew_node_set_camera(scene, second, &camera, false, &error));
    OK(sinew_node_set_camera(scene, first, &camera, false, &error));
    NEAR(frame(0)->camera->eye.x, 1, 0);
    OK(sinew_scene_choose_camera(scene, second));
    NEAR(frame(0)->camera->eye.x, 2, 0);
    OK(sinew_scene_draw(scene, &camera, list, &error));
    NEAR(sinew_draw_list_contents(list)->camera->eye.x, 0, 0);
    OK(sinew_scene_choose_camera(scene, bare));
    NEAR(frame(0)->camera->eye.x, 1, 0);
    OK(sinew_scene_choose_camera(scene, none));
    OK(sinew_node_set_camera(scene, first, NULL, false, &error));
    REQUIRE(sinew_node_camera(scene, first) == NULL && sinew_node_camera(scene, second)->eye.x == 0);
    NEAR(frame(0)->camera->eye.x, 2, 0);

    add(none, 0, true);
    FAILS(sinew_scene_draw(scene, ZEROED(sinew_camera), list, &error), SINEW_ERROR_ARGUMENT, "sinew_camera_init()");
    assert_int_equal(sinew_draw_list_contents(list)->draw_count, 0);
}

static void a_camera_must_see_something(void **state)
{
    (void)state;
    const sinew_node node = add(none, 0, false);
    DESC(sinew_camera, camera);
    OK(sinew_node_set_camera(scene, node, &camera, false, &error));
#define BAD_CAMERA(field, value, words)                                                                                \
    REFUSED_WITH(camera.field, value, sinew_node_set_camera(scene, node, &camera, true, &error), words)
    BAD_CAMERA(eye.z, 0, "finite, and apart");
    BAD_CAMERA(target.x, INFINITY, "finite, and apart");
    BAD_CAMERA(up.y, 0, "up must be finite");
    BAD_CAMERA(fov_y, 0, "field of view");
    BAD_CAMERA(fov_y, 60, "field of view");
    BAD_CAMERA(near_plane, 0, "near plane (0)");
    BAD_CAMERA(far_plane, 0.05F, "far plane (0.05)");
    camera.orthographic = true;
    camera.near_plane = -5;
    BAD_CAMERA(half_height, 0, "half height");
    OK(sinew_node_set_camera(scene, node, &camera, false, &error));
    NEAR(sinew_node_camera(scene, node)->near_plane, -5, 0);
}

static void a_light_goes_with_its_node_and_is_checked(void **state)
{
    (void)state;
    const sinew_node lamp = add(none, 3, false), node = add(lamp, 1, false);
    DESC(sinew_light, light);
    light.direction = (sinew_vec3){0, 0, 0};
    STARVED(sinew_node_set_light(scene, node, &light, &error));
    STARVED(sinew_scene_draw(scene, NULL, list, &error));
    VEC3_NEAR(sinew_draw_list_light(list, 0)->position, 4, 0, 0, 0);
#define BAD_LIGHT(field, value, words)                                                                                 \
    REFUSED_WITH(light.field, value, sinew_node_set_light(scene, node, &light, &error), words)
    BAD_LIGHT(size, 0, "sinew_light_init()");
    BAD_LIGHT(kind, (sinew_light_kind)3, "kind of light");
    for (int i = 0; i < 3; i++) {
        BAD_LIGHT(color[i], -1, "not negative");
    }
    BAD_LIGHT(intensity, INFINITY, "must be finite");
    BAD_LIGHT(shadow_distance, NAN, "must be finite");
    BAD_LIGHT(range, 0, "a range above 0");
    BAD_LIGHT(position.y, NAN, "a finite position");
    BAD_LIGHT(kind, SINEW_LIGHT_DIRECTIONAL, "direction must be finite, and not zero");
    OK(sinew_node_set_visible(scene, lamp, false));
    assert_int_equal(frame(0)->light_count, 0);
    OK(sinew_node_set_light(scene, node, NULL, &error));
    assert_null(sinew_node_light(scene, node));
}

static void a_camera_and_a_light_outlast_a_scale_of_nothing(void **state)
{
    (void)state;
    const sinew_node node = add(none, 0, false);
    DESC(sinew_camera, camera);
    DESC(sinew_light, sun);
    sun.kind = SINEW_LIGHT_DIRECTIONAL;
    sun.direction = (sinew_vec3){0, 0, 7};
    OK(sinew_node_set_camera(scene, node, &camera, false, &error));
    OK(sinew_node_set_light(scene, node, &sun, &error));
    scale_node(node, 0, 0, 0);
    const sinew_draw_contents *all = frame(0);
    VEC3_NEAR(all->camera->eye, 0, 0, 0, 0);
    VEC3_NEAR(all->camera->target, 0, 0, -5, 0);
    VEC3_NEAR(sinew_draw_list_light(list, 0)->direction, 0, 0, 1, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(the_walk_has_each_node_before_its_children),
        SCENE_TEST(a_node_that_is_gone_gives_nothing_and_takes_nothing),
        SCENE_TEST(a_scene_that_is_missing_is_refused_or_empty),
        SCENE_TEST(a_place_that_cannot_be_is_refused),
        SCENE_TEST(shear_is_dropped_but_a_mirror_image_stays_one),
        SCENE_TEST(keyframes_replace_only_what_they_key_and_wrap_both_ways),
        SCENE_TEST(keyframes_must_lie_within_their_duration),
        SCENE_TEST(a_keyed_alpha_stands_in_for_the_materials_and_stays_from_0_to_1),
        SCENE_TEST(a_look_is_copied_checked_and_removed),
        SCENE_TEST(the_camera_is_the_given_one_then_the_chosen_one_then_the_first),
        SCENE_TEST(a_camera_must_see_something),
        SCENE_TEST(a_light_goes_with_its_node_and_is_checked),
        SCENE_TEST(a_camera_and_a_light_outlast_a_scale_of_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
