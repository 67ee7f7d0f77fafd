/* Filling a draw list with no scene: by hand, and from outfits. */
#include "scene/stage.h"

static sinew_outfit *outfit;

static void see_list_and_outfit(void)
{
    see_draw_list(list);
    for (int32_t i = 0; i < sinew_outfit_slot_count(outfit); i++) {
        SEE_TEXT(sinew_outfit_slot_name(outfit, i));
        SEE_ADDRESS(sinew_outfit_slot_name(outfit, i));
        SEE(sinew_outfit_slot_visible(outfit, i));
    }
}

static int open_outfit(void **state)
{
    open_scene(state);
    STARVED(sinew_outfit_create(sinew_asset_rig(arm, 0), arm, &outfit, &error));
    sinew_draw_list_finish(list);
    watch(see_list_and_outfit);
    return 0;
}

static int close_outfit(void **state)
{
    sinew_outfit_release(outfit);
    return close_scene(state);
}

#define OUTFIT_TEST(function) cmocka_unit_test_setup_teardown(function, open_outfit, close_outfit)

static const sinew_draw_contents *finished(void)
{
    sinew_draw_list_finish(list);
    return sinew_draw_list_contents(list);
}

static const sinew_draw_contents *drawn(const sinew_posture *posture, const sinew_look *look)
{
    sinew_draw_list_clear(list);
    sinew_draw_list_finish(list);
    STARVED(sinew_outfit_draw(outfit, posture, NULL, look, 0, list, &error));
    return finished();
}

static void add_images(sinew_asset *asset, int count)
{
    DESC(sinew_image, image);
    for (int i = 0; i < count; i++) {
        OK(sinew_asset_add_image(asset, &image, &error));
    }
}

static sinew_mesh *make_bare_mesh(void)
{
    DESC(sinew_mesh_desc, desc);
    desc.vertex_count = 3;
    desc.positions = (const float[]){0, 0, 0, 1, 0, 0, 0, 1, 0};
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    return mesh;
}

static void add_rigid_shape(sinew_asset *asset, const char *name, int32_t rig, int32_t joint)
{
    DESC(sinew_shape, shape);
    shape.name = name;
    shape.mesh = make_bare_mesh();
    shape.rig = rig;
    shape.joint = joint;
    OK(sinew_asset_add_shape(asset, &shape, &error));
    sinew_mesh_release(shape.mesh);
}

static sinew_outfit_part part_of(sinew_asset *asset, const char *shape)
{
    DESC(sinew_outfit_part, part);
    part.asset = asset;
    part.shape = shape;
    return part;
}

static void wear(const char *slot, sinew_outfit_part part)
{
    STARVED(sinew_outfit_equip(outfit, slot, &part, &error));
}

static void a_list_gives_back_what_it_was_given(void **state)
{
    (void)state;
    const sinew_mat4 palette[] = {moved(0, 1, 0), moved(0, 2, 0)};
    const sinew_line line = {{-1, 0, 0}, {0, 9, 0}, {1, 1, 1, 1}};
    DESC(sinew_draw, draw);
    draw.mesh = sinew_asset_shape(arm, 0)->mesh;
    draw.bounds = (sinew_box){{0, 0, 0}, {2, 2, 2}};
    DESC(sinew_light, light);
    sinew_instance instance = sinew_instance_default();
    for (int i = 0; i < 2; i++) {
        finished();
        STARVED(sinew_draw_list_add_palette(list, &palette[i], 1, &instance.first_matrix, &error));
        finished();
        STARVED(sinew_draw_list_add_weights(list, (const float[]){0.5F}, 1, &instance.first_weight, &error));
        finished();
        STARVED(sinew_draw_list_add(list, &draw, &instance, 1, &error));
        finished();
        STARVED(sinew_draw_list_add_lines(list, &line, 1, &error));
        finished();
        STARVED(sinew_draw_list_add_light(list, &light, &error));
    }
    light.kind = SINEW_LIGHT_AMBIENT;
    light.intensity = 0.25F;
    OK(sinew_draw_list_add_light(list, &light, &error));
    OK(sinew_draw_list_add_light(list, &light, &error));
    OK(sinew_draw_list_add_lines(list, NULL, 0, &error));
    REQUIRE(sinew_draw_list_draw(list, 0) == NULL && sinew_draw_list_light(list, 0) == NULL);
    const sinew_draw_contents *all = finished();
    REQUIRE(all->draw_count == 1 && sinew_draw_list_draw(list, 0)->skinned && all->instances[1].first_weight == 1);
    REQUIRE(all->light_count == 2 && all->has_ambient && all->ambient[2] == 0.5F && all->line_count == 2);
    VEC3_NEAR(tip_of(list, 1), 2, 2, 0, 0);
    VEC3_NEAR(all->bounds.min, -1, 0, 0, 0);
    VEC3_NEAR(all->bounds.max, 2, 9, 2, 0);
    REQUIRE(sinew_draw_list_draw(list, -1) == NULL && sinew_draw_list_draw(list, 1) == NULL);
    REQUIRE(sinew_draw_list_light(list, -1) == NULL && sinew_draw_list_light(list, 2) == NULL);

    DESC(sinew_camera, camera);
    OK(sinew_draw_list_set_camera(list, &camera, &error));
    NEAR(sinew_draw_list_contents(list)->camera->eye.z, 5, 0);
    UNREAD(sinew_draw_list_set_camera(list, ZEROED(sinew_camera), &error));
    OK(sinew_draw_list_set_camera(list, NULL, &error));
    assert_null(sinew_draw_list_contents(list)->camera);
}

static void add_as_new_draw(const sinew_draw *draw, int line)
{
    const int32_t before = finished()->draw_count;
    const sinew_instance instance = sinew_instance_default();
    OK(sinew_draw_list_add(list, draw, &instance, 1, &error));
    OK(sinew_draw_list_add(list, draw, &instance, 1, &error));
    check_near(finished()->draw_count, before + 1, 0, "the count of draws", __FILE__, line);
}

static void instances_share_a_draw_only_when_nothing_tells_them_apart(void **state)
{
    (void)state;
    add_images(arm, 2);
    DESC(sinew_material, usual);
    usual.base_color_texture.image = 0;
    sinew_material material = usual;
    DESC(sinew_draw, plain);
    plain.mesh = sinew_asset_shape(arm, 0)->mesh;
    plain.material = &material;
    plain.images = arm;
    plain.cull = SINEW_CULL_BACK;
    sinew_draw draw = plain;
    add_as_new_draw(&draw, __LINE__);
#define DIFFERS(field, value) (draw = plain, material = usual, (field) = (value), add_as_new_draw(&draw, __LINE__))
    DIFFERS(draw.cull, SINEW_CULL_FRONT);
    DIFFERS(draw.additive, true);
    DIFFERS(draw.casts_shadow, false);
    DIFFERS(draw.foreground, true);
    DIFFERS(material.alpha_mode, SINEW_ALPHA_MASK);
    DIFFERS(material.base_color[1], 0.5F);
    DIFFERS(material.emissive[1], 1);
    DIFFERS(material.metallic, 1);
    DIFFERS(material.roughness, 0);
    DIFFERS(material.normal_scale, 2);
    DIFFERS(material.occlusion_strength, 0);
    DIFFERS(material.alpha_cutoff, 0);
    DIFFERS(material.double_sided, true);
    DIFFERS(material.unlit, true);
    DIFFERS(material.normal_texture.image, 1);
    DIFFERS(material.base_color_texture.uv_set, 1);
    DIFFERS(material.base_color_texture.wrap_u, SINEW_WRAP_CLAMP);
    DIFFERS(material.base_color_texture.wrap_v, SINEW_WRAP_CLAMP);
    DIFFERS(material.base_color_texture.nearest, true);
    DIFFERS(material.base_color_texture.offset[1], 1);
    DIFFERS(material.base_color_texture.scale[1], 2);
    DIFFERS(material.base_color_texture.rotation, 1);
    const int32_t count = finished()->draw_count;
    REQUIRE(sinew_draw_list_draw(list, count - 2)->material->alpha_mode == SINEW_ALPHA_MASK &&
            sinew_draw_list_draw(list, count - 1)->additive);
}

static void what_a_renderer_could_not_draw_is_refused(void **state)
{
    (void)state;
    DESC(sinew_material, material);
    DESC(sinew_draw, draw);
    draw.mesh = sinew_asset_shape(arm, 0)->mesh;
    draw.material = &material;
    sinew_instance instance = sinew_instance_default();
#define BAD_DRAW(which, field, value, words)                                                                           \
    REFUSED_WITH((which).field, value, sinew_draw_list_add(list, &draw, &instance, 1, &error), words)
    BAD_DRAW(draw, size, 0, "sinew_draw_init()");
    BAD_DRAW(draw, mesh, NULL, "needs a mesh");
    BAD_DRAW(draw, cull, (sinew_cull)4, "way of culling");
    BAD_DRAW(material, metallic, NAN, "not finite");
    BAD_DRAW(material, emissive_texture.image, 0, "uses image 0, and the asset given for its images has 0");
    BAD_DRAW(material, normal_texture.uv_set, 2, "uv set 2");
    BAD_DRAW(instance, first_matrix, -2, "matrices from -2 on");
    BAD_DRAW(instance, first_weight, 0, "needs 1 morph weights");
    REFUSED(sinew_draw_list_add(list, &draw, NULL, 1, &error), "the array is NULL");
    REFUSED(sinew_draw_list_add(list, &draw, &instance, -1, &error), "negative");
    LACKS(sinew_draw_list_add(NULL, &draw, &instance, 1, &error), "list");
    draw.mesh = make_bare_mesh();
    BAD_DRAW(instance, first_matrix, 0, "the mesh has no weights");
    sinew_mesh_release(draw.mesh);

    int32_t first = 0;
    REFUSED(sinew_draw_list_add_palette(NULL, &instance.transform, 1, &first, &error), "the draw list");
    assert_int_equal(first, SINEW_NONE);
    LACKS(sinew_draw_list_add_palette(list, &instance.transform, 1, NULL, &error), "out_first");
    LACKS(sinew_draw_list_add_weights(list, instance.color, 1, NULL, &error), "out_first");
    UNREAD(sinew_draw_list_add_light(list, ZEROED(sinew_light), &error));
    LACKS(sinew_draw_list_add_light(NULL, NULL, &error), "list");
    LACKS(sinew_draw_list_set_camera(NULL, NULL, &error), "list");
    sinew_draw_list *made = list;
    LACKS(sinew_draw_list_create(context, NULL, &error), "out_list");
    LACKS(sinew_draw_list_create(NULL, &made, &error), "context");
    sinew_draw_list_clear(made);
    sinew_draw_list_finish(made);
    REQUIRE(!sinew_draw_list_contents(made) && !sinew_draw_list_draw(made, 0) && !sinew_draw_list_light(made, 0));
}

static void an_outfit_is_drawn_alike_from_any_of_a_postures_arrays(void **state)
{
    (void)state;
    const sinew_mat4 frames[] = {moved(0, 3, 0), moved(1, 3, 0)}, palette[] = {moved(0, 3, 0), moved(0, 3, 0)};
    const sinew_rig *rig = sinew_outfit_rig(outfit);
    const float shrunk = -1;
    const sinew_posture postures[] = {{sizeof(sinew_posture), rig, .palette = palette, .channels = &shrunk},
                                      {sizeof(sinew_posture), rig, .frames = frames, .channels = &shrunk},
                                      {sizeof(sinew_posture), rig, .parts = frames, .channels = &shrunk}};
    DESC(sinew_look, look);
    look.skeleton = SINEW_SKELETON_ON;
    for (size_t i = 0; i < COUNT(postures); i++) {
        const sinew_draw_contents *all = drawn(&postures[i], &look);
        VEC3_NEAR(tip_of(list, 0), 2, 3, 0, 1e-6);
        VEC3_NEAR(all->lines[1].to, 1, 3, 0, 1e-6);
        VEC3_NEAR(sinew_draw_list_draw(list, 0)->bounds.min, 1, 3, -2, 1e-6);
    }
    look.skeleton = SINEW_SKELETON_ONLY;
    const sinew_draw_contents *all = drawn(NULL, &look);
    REQUIRE(all->draw_count == 0 && all->line_count == 2 && all->lines[1].to.y == 0);
}

static void a_billboard_with_no_camera_to_face_stays_as_it_is(void **state)
{
    (void)state;
    DESC(sinew_look, look);
    look.billboard = true;
    drawn(NULL, &look);
    VEC3_NEAR(tip_of(list, 0), 2, 0, 0, 0);
    DESC(sinew_camera, overhead);
    overhead.eye = (sinew_vec3){0, 5, 0};
    OK(sinew_draw_list_set_camera(list, &overhead, &error));
    const sinew_mat4 aside = moved(0, 0, 4);
    OK(sinew_outfit_draw(outfit, NULL, &aside, &look, 77, list, &error));
    assert_int_equal(finished()->instances[1].tag, 77);
    VEC3_NEAR(tip_of(list, 1), 2, 0, 4, 0);
}

static void rigid_parts_of_another_rig_ride_on_the_nearest_joint_that_matches(void **state)
{
    (void)state;
    sinew_asset *kit = make_body((const char *const[]){"stand", "hand", "finger"}, 3);
    add_rigid_shape(kit, "plinth", 0, 0);
    add_rigid_shape(kit, "glove", 0, 1);
    add_rigid_shape(kit, "ring", 0, 2);
    wear("glove", part_of(kit, "glove"));
    wear("ring", part_of(kit, "ring"));
    sinew_outfit_part part = part_of(kit, "plinth");
    REFUSED(sinew_outfit_equip(outfit, "ring", &part, &error), "put a loose prop on a socket");
    sinew_asset_release(kit);
    const sinew_mat4 frames[] = {moved(0, 0, 0), moved(0, 3, 0)};
    const sinew_draw_contents *all =
        drawn(&(sinew_posture){sizeof(sinew_posture), sinew_outfit_rig(outfit), .frames = frames}, NULL);
    assert_int_equal(all->instance_count, 3);
    VEC3_NEAR(PLACE(all->instances[1].transform), 0, 3, 0, 0);
    VEC3_NEAR(PLACE(all->instances[2].transform), 1, 3, 0, 0);
}

static void shapes_of_one_skin_share_a_palette_and_unmatched_joints_stay_still(void **state)
{
    (void)state;
    sinew_asset *sleeve = make_body((const char *const[]){"stand", "hand"}, 2), *other = make_arm();
    wear("sleeve", part_of(sleeve, NULL));
    wear("lining", part_of(sleeve, NULL));
    wear("other", part_of(other, NULL));
    sinew_asset_release(sleeve);
    sinew_asset_release(other);
    const sinew_mat4 frames[] = {moved(0, 3, 0), moved(1, 3, 0)};
    const sinew_draw_contents *all =
        drawn(&(sinew_posture){sizeof(sinew_posture), sinew_outfit_rig(outfit), .frames = frames}, NULL);
    REQUIRE(all->matrix_count == 6 && all->instances[1].first_matrix == all->instances[2].first_matrix);
    VEC3_NEAR(tip_of(list, 1), 2, 3, 0, 0);
    VEC3_NEAR(PLACE(all->palette[all->instances[1].first_matrix + 1]), 0, 0, 0, 0);
}

static void a_slot_takes_a_material_and_stays_hidden_when_it_is_refilled_or_copied(void **state)
{
    (void)state;
    sinew_asset *pictures = make_arm();
    add_images(pictures, 1);
    DESC(sinew_material, painted);
    painted.base_color_texture.image = 0;
    sinew_outfit_part part = part_of(arm, "skin");
    part.material = &painted;
    REFUSED(sinew_outfit_equip(outfit, "skin", &part, &error), "uses image 0");
    part.images = pictures;
    REFUSED_WITH(painted.metallic, NAN, sinew_outfit_equip(outfit, "skin", &part, &error), "not finite");
    OK(sinew_outfit_set_visible(outfit, "skin", false, &error));
    wear("skin", part);
    sinew_outfit *copy;
    STARVED(sinew_outfit_copy(outfit, sinew_asset_rig(pictures, 0), &copy, &error));
    sinew_outfit_release(outfit);
    outfit = copy;
    REQUIRE(sinew_outfit_slot_count(outfit) == 1 && !sinew_outfit_slot_visible(outfit, 0));
    OK(sinew_outfit_set_visible(outfit, "skin", true, &error));
    REQUIRE(drawn(NULL, NULL)->draw_count == 1 && sinew_draw_list_draw(list, 0)->images == pictures);
    sinew_asset_release(pictures);
}

static void an_outfit_takes_only_the_shapes_of_the_rig_that_is_named(void **state)
{
    (void)state;
    sinew_rig *second = make_chain((const char *const[]){"shoulder", "hand"}, 2);
    OK(sinew_asset_add_rig(arm, second, &error));
    sinew_outfit_part part = part_of(arm, NULL);
    part.rig = 1;
    FAILS_CLEANLY(sinew_outfit_equip(outfit, "slot", &part, &error), SINEW_ERROR_NOT_FOUND, "has no shapes");
    add_rigid_shape(arm, "cuff", 1, 1);
    wear("slot", part);
    assert_int_equal(drawn(NULL, NULL)->instance_count, 2);
    sinew_outfit *own;
    OK(sinew_outfit_create(second, arm, &own, &error));
    REQUIRE(sinew_outfit_slot_count(own) == 1 && sinew_outfit_find_slot(own, "cuff") == 0);
    REFUSED(sinew_outfit_draw(own, &(sinew_posture){sizeof(sinew_posture), .rig = sinew_outfit_rig(outfit)}, NULL, NULL,
                              0, list, &error),
            "another rig");
    sinew_outfit_release(own);
    sinew_rig_release(second);
}

static void wrong_calls_on_an_outfit_say_what_is_wrong(void **state)
{
    (void)state;
    sinew_rig *rig = sinew_outfit_rig(outfit);
    sinew_outfit *made = outfit;
    LACKS(sinew_outfit_create(rig, NULL, NULL, &error), "out_outfit");
    LACKS(sinew_outfit_create(NULL, NULL, &made, &error), "rig");
    LACKS(sinew_outfit_copy(outfit, rig, NULL, &error), "out_outfit");
    LACKS(sinew_outfit_copy(NULL, rig, &made, &error), "outfit");
    LACKS(sinew_outfit_copy(outfit, NULL, &made, &error), "rig");
    assert_null(made);
    sinew_outfit_part part = part_of(arm, "skn");
    FAILS_CLEANLY(sinew_outfit_equip(outfit, "skin", &part, &error), SINEW_ERROR_NOT_FOUND, "the nearest: \"skin\"");
    REFUSED_WITH(part.rig, 1, sinew_outfit_equip(outfit, "skin", &part, &error), "one of its rigs");
    UNREAD(sinew_outfit_equip(outfit, "skin", ZEROED(sinew_outfit_part), &error));
    LACKS(sinew_outfit_equip(NULL, "skin", &part, &error), "outfit");
    LACKS(sinew_outfit_equip(outfit, NULL, &part, &error), "slot");
    LACKS(sinew_outfit_unequip(NULL, "skin", &error), "slot's name");
    LACKS(sinew_outfit_set_visible(outfit, NULL, false, &error), "slot's name");
    LACKS(sinew_outfit_draw(NULL, NULL, NULL, NULL, 0, list, &error), "outfit");
    LACKS(sinew_outfit_draw(outfit, NULL, NULL, NULL, 0, NULL, &error), "list");
    UNREAD(sinew_outfit_draw(outfit, ZEROED(sinew_posture), NULL, NULL, 0, list, &error));
    UNREAD(sinew_outfit_draw(outfit, NULL, NULL, ZEROED(sinew_look), 0, list, &error));
    for (int32_t i = -1; i <= 1; i++) {
        REQUIRE((sinew_outfit_slot_name(outfit, i) != NULL) == (i == 0) &&
                sinew_outfit_slot_visible(outfit, i) == (i == 0));
    }
    REQUIRE(sinew_outfit_slot_name(NULL, 0) == NULL && !sinew_outfit_slot_visible(NULL, 0));
    REQUIRE(sinew_outfit_find_slot(NULL, "skin") == SINEW_NONE && sinew_outfit_find_slot(outfit, NULL) == SINEW_NONE);
    OK(sinew_outfit_unequip(outfit, sinew_outfit_slot_name(outfit, 0), &error));
    FAILS_CLEANLY(sinew_outfit_unequip(outfit, "skin", &error), SINEW_ERROR_NOT_FOUND, "there are none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        OUTFIT_TEST(a_list_gives_back_what_it_was_given),
        OUTFIT_TEST(instances_share_a_draw_only_when_nothing_tells_them_apart),
        OUTFIT_TEST(what_a_renderer_could_not_draw_is_refused),
        OUTFIT_TEST(an_outfit_is_drawn_alike_from_any_of_a_postures_arrays),
        OUTFIT_TEST(a_billboard_with_no_camera_to_face_stays_as_it_is),
        OUTFIT_TEST(rigid_parts_of_another_rig_ride_on_the_nearest_joint_that_matches),
        OUTFIT_TEST(shapes_of_one_skin_share_a_palette_and_unmatched_joints_stay_still),
        OUTFIT_TEST(a_slot_takes_a_material_and_stays_hidden_when_it_is_refilled_or_copied),
        OUTFIT_TEST(an_outfit_takes_only_the_shapes_of_the_rig_that_is_named),
        OUTFIT_TEST(wrong_calls_on_an_outfit_say_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
