/* Block bodies in a scene: what is drawn, in which batches, and what a player sees of their own. */
#include "support/blocks.h"
#include "support/sight.h"

static sinew_scene *scene;
static sinew_draw_list *list;
static sinew_node node;

static sinew_node add_body(sinew_block *block)
{
    sinew_node added;
    OK(sinew_scene_add_node(scene, NULL, &added, &error));
    OK(sinew_node_set_block(scene, added, block, &error));
    return added;
}

static int open_scene(void **state)
{
    open_body(state);
    OK(sinew_scene_create(context, &scene, &error));
    OK(sinew_draw_list_create(context, &list, &error));
    node = add_body(body);
    return 0;
}

static int close_scene(void **state)
{
    sinew_scene_release(scene);
    sinew_draw_list_release(list);
    return close_body(state);
}

#define SCENE_TEST(function) cmocka_unit_test_setup_teardown(function, open_scene, close_scene)

static const sinew_draw_contents *draw(void)
{
    OK(sinew_scene_update(scene, 0, NULL, &error));
    OK(sinew_scene_draw(scene, NULL, list, &error));
    return sinew_draw_list_contents(list);
}

static int32_t count_instances(bool foreground)
{
    int32_t count = 0;
    for (int32_t i = 0; i < sinew_draw_list_contents(list)->draw_count; i++) {
        count +=
            sinew_draw_list_draw(list, i)->foreground == foreground ? sinew_draw_list_draw(list, i)->instance_count : 0;
    }
    return count;
}

static int32_t count_sheets(void)
{
    int32_t count = 0;
    for (int32_t i = 0; i < sinew_draw_list_contents(list)->draw_count; i++) {
        bool is_new = sinew_draw_list_draw(list, i)->images != NULL;
        for (int32_t k = 0; k < i; k++) {
            is_new = is_new && sinew_draw_list_draw(list, k)->images != sinew_draw_list_draw(list, i)->images;
        }
        count += is_new;
    }
    return count;
}

static void bodies_share_their_draws_whatever_their_sizes_and_tints(void **state)
{
    (void)state;
    assert_int_equal(draw()->draw_count, 12);
    for (int i = 0; i < 20; i++) {
        sinew_block *other = make_body();
        OK(try_set(other, i % 2 ? "scale" : "torso.color", i % 2 ? "1.5" : "#808080"));
        add_body(other);
        sinew_block_release(other);
    }
    assert_int_equal(draw()->draw_count, 12);
    assert_int_equal(draw()->instance_count, 21 * 12);
}

static void armour_is_ten_boxes_and_each_sheet_has_its_own_batch(void **state)
{
    (void)state;
    SET("head", "diamond");
    SET("chest", "iron");
    SET("legs", "leggings");
    SET("feet", "gold");
    assert_int_equal(draw()->instance_count, 22);
    assert_int_equal(count_sheets(), 5);
    SET("crouching", "true");
    ALL_NEAR(frame_of("torso.chestplate").m, frame_of("torso").m, 16, 1e-6);
    SET("hat", "skull");
    assert_int_equal(draw()->instance_count, 21);
    SET("hatLayered", "true");
    assert_int_equal(draw()->instance_count, 22);
    SET("hat", "missing");
    SET("ears", "true");
    SET("cape", "red");
    assert_int_equal(draw()->instance_count, 25);
    SET("wings", "red");
    assert_int_equal(draw()->instance_count, 26);
}

static void a_tint_multiplies_the_sheet_and_a_part_is_flat(void **state)
{
    (void)state;
    SET("head.color", "0.5,1,1");
    SET("hurt", "true");
    const sinew_instance *head = draw()->instances;
    ALL_NEAR(head->color, ((float[]){0.214F, 1, 1, 1}), 4, 1e-3);
    ALL_NEAR(head->wash, ((float[]){1, 0, 0, 0.3F}), 4, 1e-6);
    ALL_NEAR(head[6].color, head->color, 4, 0);
    assert_int_equal(sinew_draw_list_draw(list, 0)->material->base_color_texture.image, 0);
    SET("hurt", "false");
    SET("whiteFlash", "1");
    ALL_NEAR(draw()->instances->wash, ((float[]){1, 1, 1, 0.75F}), 4, 1e-6);

    SET("leftArm.transparency", "0.5");
    NEAR(draw()->instances[11].color[3], 0.5, 0);
    assert_int_equal(sinew_draw_list_draw(list, 11)->material->alpha_mode, SINEW_ALPHA_BLEND);
    OK(try_tail(body, "tail", "torso"));
    REQUIRE(draw()->instance_count == 13 && sinew_draw_list_draw(list, 5)->images != NULL);
    SET("tail.plain", "true");
    REQUIRE(draw()->instance_count == 13 && sinew_draw_list_draw(list, 5)->images == NULL);
}

static void display_is_a_policy_that_forgets_nothing(void **state)
{
    (void)state;
    SET("head.overlay.visible", "false");
    assert_int_equal(draw()->instance_count, 11);
    SET("leftLeg.visible", "false");
    OK(sinew_block_remove_limb(body, "leftArm", &error));
    assert_int_equal(draw()->instance_count, 7);
    SET("display", "hitbox");
    assert_int_equal(draw()->instance_count, 1);
    VEC3_NEAR(draw()->bounds.max, 0.3F, 1.8F, 0.3F, 1e-6);
    SET("display", "hidden");
    assert_int_equal(draw()->instance_count, 0);
    SET("display", "model");
    assert_int_equal(draw()->instance_count, 7);
}

static void a_held_tool_is_drawn_at_the_grip_and_exported(void **state)
{
    (void)state;
    sinew_asset *model, *asset;
    OK(sinew_builtin_create(context, "block", &model, &error));
    SET("animate", "false");
    OK(try_tool(body, "stick", SINEW_HAND_RIGHT, NULL));
    OK(try_tool(body, "doll", SINEW_HAND_NONE, model));
    assert_int_equal(draw()->instance_count, 13);
    ALL_NEAR(&draw()->instances[6].transform.m[12], ((float[]){0.375F, 0.75F, -0.5F}), 3, 1e-6);
    OK(sinew_block_equip(body, "doll", SINEW_HAND_LEFT, &error));
    assert_int_equal(draw()->instance_count, 25);
    NEAR(draw()->bounds.max.y, 0.75 + 2.03125, 1e-4);
    OK(sinew_block_make_asset(body, NULL, &asset, &error));
    REQUIRE(sinew_asset_shape_count(asset) == 25 && sinew_asset_image_count(asset) == 2);
    OK(sinew_block_remove_limb(body, "leftArm", &error));
    assert_int_equal(draw()->instance_count, 11);
    sinew_asset_release(asset);
    sinew_asset_release(model);
}

static void a_body_is_drawn_rightly_straight_after_its_rig_changes_and_ages_with_a_seek(void **state)
{
    (void)state;
    (void)draw();
    SET("scale", "2");
    OK(try_tail(body, "tail", "torso"));
    OK(sinew_scene_draw(scene, NULL, list, &error));
    NEAR(sinew_draw_list_contents(list)->bounds.max.y, 4.0625, 1e-4);
    OK(sinew_scene_seek(scene, 3, &error));
    OK(sinew_scene_seek(scene, 1, &error));
    NEAR(sinew_block_age(body), 1, 0);
    OK(sinew_node_set_block(scene, node, NULL, &error));
    REQUIRE(draw()->instance_count == 0 && sinew_node_block(scene, node) == NULL);

    OK(sinew_block_draw(body, NULL, NULL, NULL, 7, list, &error));
    sinew_draw_list_finish(list);
    REQUIRE(count_instances(false) == 13 && sinew_draw_list_contents(list)->instances->tag == 7);
    FAILS(sinew_block_draw_arm(body, 1, list, &error), SINEW_ERROR_ARGUMENT, "camera");
}

typedef enum who { NOBODY, PLAYER, STRANGER } who;

static void first_person_follows_the_body_the_camera_and_the_hand_switch(void **state)
{
    (void)state;
    /* The arm is two boxes, and a body twelve; the stranger's is always among them. */
    static const struct {
        const char *wanted;
        bool first_person, hand_switch;
        who player, subject;
        int32_t arm, world;
    } cases[] = {{"arm", true, false, PLAYER, NOBODY, 2, 12},  {"hand", true, false, PLAYER, PLAYER, 2, 12},
                 {"none", true, false, PLAYER, NOBODY, 0, 12}, {"none", true, true, PLAYER, NOBODY, 2, 12},
                 {"body", true, false, PLAYER, NOBODY, 0, 23}, {"body", true, true, PLAYER, NOBODY, 0, 23},
                 {"arm", true, false, NOBODY, NOBODY, 0, 24},  {"arm", true, true, NOBODY, NOBODY, 2, 24},
                 {"arm", false, true, PLAYER, NOBODY, 0, 24},  {"arm", true, true, PLAYER, STRANGER, 0, 23},
                 {"arm", true, true, NOBODY, STRANGER, 0, 23}};
    sinew_block *other = make_body();
    const sinew_node nodes[] = {{0}, node, add_body(other)};
    sinew_block_release(other);
    sinew_camera camera;
    sinew_camera_init(&camera, sizeof camera);
    OK(sinew_node_set_camera(scene, node, &camera, true, &error));
    sinew_asset *model;
    OK(sinew_builtin_create(context, "block", &model, &error));
    for (size_t i = 0; i < 2 * COUNT(cases); i++) {
        SET("firstPerson", cases[i / 2].wanted);
        sinew_viewer viewer;
        sinew_viewer_init(&viewer, sizeof viewer);
        viewer.first_person = cases[i / 2].first_person;
        viewer.hand_switch = cases[i / 2].hand_switch;
        viewer.player = nodes[cases[i / 2].player];
        viewer.subject = nodes[cases[i / 2].subject];
        viewer.view_model = i % 2 ? model : NULL;
        OK(sinew_scene_set_viewer(scene, &viewer, &error));
        (void)draw();
        assert_int_equal(count_instances(true), cases[i / 2].arm * (i % 2 ? 6 : 1));
        assert_int_equal(count_instances(false), cases[i / 2].world);
    }
    sinew_asset_release(model);
}

static void the_eye_is_in_the_head_and_the_arm_holds_what_the_body_does(void **state)
{
    (void)state;
    sinew_viewer viewer;
    sinew_viewer_init(&viewer, sizeof viewer);
    viewer.player = node;
    OK(sinew_scene_set_viewer(scene, &viewer, &error));
    SET("lookYaw", "1.57079633");
    SET("chest", "iron");
    OK(try_tool(body, "stick", SINEW_HAND_RIGHT, NULL));
    const sinew_camera *camera = draw()->camera;
    VEC3_NEAR(camera->eye, 0, 1.75F, 0, 1e-5);
    VEC3_NEAR(camera->target, 1, 1.75F, 0, 1e-5);
    assert_int_equal(count_instances(true), 3);
    OK(try_tool(body, "torch", SINEW_HAND_LEFT, NULL));
    REQUIRE(draw()->instance_count == 6 && !sinew_draw_list_draw(list, 0)->casts_shadow);
}

static void see_list(void)
{
    see_draw_list(list);
}

static void empty_the_list(void)
{
    sinew_draw_list_release(list);
    OK(sinew_draw_list_create(context, &list, &error));
    DESC(sinew_camera, camera);
    OK(sinew_draw_list_set_camera(list, &camera, &error));
    sinew_draw_list_finish(list);
    watch(see_list);
}

static const sinew_draw_contents *draw_alone(const sinew_look *look)
{
    const sinew_mat4 aside = sinew_transform_to_mat4(&(sinew_transform){{10, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
    empty_the_list();
    STARVED(sinew_block_draw(body, NULL, &aside, look, 0, list, &error));
    sinew_draw_list_finish(list);
    return sinew_draw_list_contents(list);
}

static void a_look_gives_a_body_its_skeleton_and_its_blending(void **state)
{
    (void)state;
    DESC(sinew_look, look);
    look.skeleton = SINEW_SKELETON_ON;
    look.transparent = true;
    look.casts_shadow = false;
    const sinew_draw_contents *all = draw_alone(&look);
    REQUIRE(all->instance_count == 12 && all->line_count == 7);
    VEC3_NEAR(all->lines[1].to, 10, 1.5F, 0, 1e-6);
    REQUIRE(sinew_draw_list_draw(list, 0)->material->alpha_mode == SINEW_ALPHA_BLEND &&
            !sinew_draw_list_draw(list, 0)->casts_shadow);
    look.skeleton = SINEW_SKELETON_ONLY;
    all = draw_alone(&look);
    REQUIRE(all->instance_count == 0 && all->line_count == 7);
    DESC(sinew_block_limb, ring);
    ring.name = "ring";
    OK(sinew_block_set_limb(body, &ring, &error));
    SET("root.visible", "false");
    all = draw_alone(NULL);
    REQUIRE(all->instance_count == 1 && all->line_count == 0 && all->instances->transform.m[12] == 10);
}

static void wrong_calls_draw_nothing(void **state)
{
    (void)state;
    empty_the_list();
    LACKS(sinew_block_draw(NULL, NULL, NULL, NULL, 0, list, &error), "block");
    LACKS(sinew_block_draw(body, NULL, NULL, NULL, 0, NULL, &error), "list");
    UNREAD(sinew_block_draw(body, NULL, NULL, ZEROED(sinew_look), 0, list, &error));
    UNREAD(sinew_block_draw(body, ZEROED(sinew_posture), NULL, NULL, 0, list, &error));
    LACKS(sinew_block_draw_arm(NULL, 1, list, &error), "block");
    LACKS(sinew_block_draw_arm(body, 1, NULL, &error), "list");
    REFUSED(sinew_block_draw_arm(body, 70, list, &error), "between 0 and pi");
    STARVED(sinew_block_draw_arm(body, 1, list, &error));
    sinew_draw_list_finish(list);
    assert_int_equal(count_instances(true), 2);
    DESC(sinew_viewer, viewer);
#define BAD_VIEWER(field, value, words)                                                                                \
    REFUSED_WITH(viewer.field, value, sinew_scene_set_viewer(scene, &viewer, &error), words)
    BAD_VIEWER(size, 0, "sinew_viewer_init()");
    BAD_VIEWER(fov_y, 0, "between 0 and pi");
    BAD_VIEWER(arm_fov_y, 70, "between 0 and pi");
    BAD_VIEWER(view_model_frame.scale.x, NAN, "its frame is finite");
}

static void the_eye_goes_where_the_body_is_drawn(void **state)
{
    (void)state;
    DESC(sinew_viewer, viewer);
    viewer.player = node;
    OK(sinew_scene_set_viewer(scene, &viewer, &error));
    const sinew_mat4 walked = sinew_transform_to_mat4(&(sinew_transform){{4, 0, 0}, {0, 1, 0, 0}, {1, 1, 1}});
    OK(sinew_node_set_member_transform(scene, node, 0, &walked));
    VEC3_NEAR(draw()->camera->eye, 4, 1.75F, 0, 1e-5);
    VEC3_NEAR(draw()->camera->target, 4, 1.75F, 1, 1e-5);
    OK(sinew_node_set_transform(scene, node, &(sinew_transform){.rotation.w = 1}));
    VEC3_NEAR(draw()->camera->target, 0, 0, -1, 1e-5);
    OK(sinew_scene_set_viewer(scene, NULL, &error));
    assert_null(draw()->camera);
}

static void a_player_with_no_body_borrows_an_arm_that_only_perspective_shows(void **state)
{
    (void)state;
    watch(NULL);
    DESC(sinew_viewer, viewer);
    viewer.hand_switch = true;
    viewer.stand_in = body;
    OK(try_tail(body, "claw", "rightArm"));
    OK(sinew_block_remove_joint(body, "claw", &error));
    STARVED(sinew_scene_set_viewer(scene, &viewer, &error));
    DESC(sinew_camera, camera);
    STARVED(sinew_scene_draw(scene, &camera, list, &error));
    assert_int_equal(count_instances(true), 3);
    viewer.stand_in = NULL;
    STARVED(sinew_scene_set_viewer(scene, &viewer, &error));
    OK(sinew_scene_draw(scene, &camera, list, &error));
    assert_int_equal(count_instances(true), 2);
    camera.orthographic = true;
    OK(sinew_scene_draw(scene, &camera, list, &error));
    assert_int_equal(count_instances(true), 0);
}

static void a_node_can_be_given_the_body_that_it_has_or_lose_one_that_it_lacks(void **state)
{
    (void)state;
    watch(NULL);
    sinew_block *only = make_body();
    const sinew_node other = add_body(only);
    sinew_block_release(only);
    STARVED(sinew_node_set_block(scene, other, only, &error));
    REQUIRE(sinew_node_block(scene, other) == only && draw()->instance_count == 24);
    DESC(sinew_character_desc, bare);
    bare.rig = rig_of(body);
    OK(sinew_node_set_character(scene, other, &bare, &error));
    OK(sinew_node_set_block(scene, other, NULL, &error));
    REQUIRE(sinew_node_block(scene, other) == NULL && draw()->line_count == 7);
}

/* On its first rig, a triangle to (2, 0, 0) that is skinned to a joint which has since gone up by 1. */
static sinew_asset *make_flag(void)
{
    sinew_rig_builder *builder;
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    DESC(sinew_joint, joint);
    joint.rest.translation.y = 1;
    OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    DESC(sinew_skin, skin);
    skin.joint_count = 1;
    skin.joints = (const int32_t[]){0};
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    DESC(sinew_mesh_desc, mesh);
    mesh.vertex_count = 3;
    mesh.positions = (const float[]){2, 0, 0, 0, 0, 0, 0, 1, 0};
    mesh.influence_count = 1;
    mesh.joints = (const uint32_t[]){0, 0, 0};
    mesh.weights = (const float[]){1, 1, 1};
    DESC(sinew_shape, shape);
    shape.skin = 0;
    sinew_rig *rig;
    sinew_asset *flag;
    OK(sinew_mesh_create(context, &mesh, &shape.mesh, &error));
    OK(sinew_rig_create(builder, &rig, &error));
    OK(sinew_asset_create(context, NULL, &flag, &error));
    for (shape.rig = 0; shape.rig < 2; shape.rig++) {
        OK(sinew_asset_add_rig(flag, rig, &error));
        OK(sinew_asset_add_shape(flag, &shape, &error));
    }
    sinew_mesh_release(shape.mesh);
    sinew_rig_release(rig);
    sinew_rig_builder_release(builder);
    return flag;
}

static void a_skinned_tool_is_held_at_rest_and_exported_where_it_is_drawn(void **state)
{
    (void)state;
    watch(NULL);
    sinew_asset *flag = make_flag(), *asset;
    SET("animate", "false");
    OK(try_tool(body, "flag", SINEW_HAND_RIGHT, flag));
    sinew_asset_release(flag);
    assert_int_equal(draw()->instance_count, 13);
    const sinew_box drawn = draw()->bounds;
    NEAR(drawn.max.x, 2.375, 1e-6);
    NEAR(drawn.max.y, 2.75, 1e-6);
    STARVED(sinew_block_make_asset(body, &(sinew_block_asset_desc){sizeof(sinew_block_asset_desc), .clips = false},
                                   &asset, &error));
    sinew_outfit *outfit;
    OK(sinew_outfit_create(sinew_asset_rig(asset, 0), asset, &outfit, &error));
    sinew_draw_list_clear(list);
    OK(sinew_outfit_draw(outfit, NULL, NULL, NULL, 0, list, &error));
    sinew_draw_list_finish(list);
    assert_int_equal(sinew_draw_list_contents(list)->instance_count, 13);
    ALL_NEAR(&sinew_draw_list_contents(list)->bounds.max.x, &drawn.max.x, 3, 1e-5);
    sinew_outfit_release(outfit);
    sinew_asset_release(asset);
}

static void a_body_with_no_neck_or_arm_still_has_an_eye(void **state)
{
    (void)state;
    DESC(sinew_viewer, viewer);
    viewer.player = node;
    OK(sinew_scene_set_viewer(scene, &viewer, &error));
    OK(sinew_block_remove_joint(body, "head", &error));
    OK(sinew_block_remove_joint(body, "rightArm", &error));
    SET("head.parent", "");
    VEC3_NEAR(draw()->camera->eye, 0, 1.75F, 0, 1e-5);
    assert_int_equal(count_instances(true), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(bodies_share_their_draws_whatever_their_sizes_and_tints),
        SCENE_TEST(armour_is_ten_boxes_and_each_sheet_has_its_own_batch),
        SCENE_TEST(a_tint_multiplies_the_sheet_and_a_part_is_flat),
        SCENE_TEST(display_is_a_policy_that_forgets_nothing),
        SCENE_TEST(a_held_tool_is_drawn_at_the_grip_and_exported),
        SCENE_TEST(a_body_is_drawn_rightly_straight_after_its_rig_changes_and_ages_with_a_seek),
        SCENE_TEST(first_person_follows_the_body_the_camera_and_the_hand_switch),
        SCENE_TEST(the_eye_is_in_the_head_and_the_arm_holds_what_the_body_does),
        SCENE_TEST(a_look_gives_a_body_its_skeleton_and_its_blending),
        SCENE_TEST(wrong_calls_draw_nothing),
        SCENE_TEST(the_eye_goes_where_the_body_is_drawn),
        SCENE_TEST(a_player_with_no_body_borrows_an_arm_that_only_perspective_shows),
        SCENE_TEST(a_node_can_be_given_the_body_that_it_has_or_lose_one_that_it_lacks),
        SCENE_TEST(a_skinned_tool_is_held_at_rest_and_exported_where_it_is_drawn),
        SCENE_TEST(a_body_with_no_neck_or_arm_still_has_an_eye),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
