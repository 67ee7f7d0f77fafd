/* Block bodies by pixel: each face the right way round, no bleeding, no fighting over depth, and the arm on top. */
#include "render/support/studio.h"

#include <jansson.h>
#include <math.h>
#include <sinew/resources.h>
#include <string.h>

static sinew_block *body;

static void set(const char *name, const char *text)
{
    const sinew_setting setting = {name, {.kind = SINEW_VALUE_TYPED, .text = text}};
    OK(sinew_block_set_properties(body, &setting, 1, &error));
}

/* Under this light a matt surface shows nearly its own colour, from every side. */
static void shoot_body(void)
{
    sinew_light light;
    sinew_light_init(&light, sizeof light);
    light.kind = SINEW_LIGHT_AMBIENT;
    light.intensity = 0.8F;
    OK(sinew_draw_list_add_light(list, &light, &error));
    OK(sinew_block_draw(body, NULL, NULL, NULL, 0, list, &error));
    shoot();
}

static int as_lit(int channel)
{
    const double linear = 0.8 * (pow((channel / 255.0 + 0.055) / 1.055, 2.4) + 0.04);
    return (int)lround(255 * (1.055 * pow(linear, 1 / 2.4) - 0.055));
}

static int open_dressing_room(void **state)
{
    open_studio(state);
    const char *const folders[] = {shared_path("corpus/block/skins")};
    const sinew_resources_desc desc = {sizeof desc, folders[0] != NULL, folders, NULL, NULL, NULL, NULL, NULL};
    sinew_wardrobe *wardrobe;
    OK(sinew_wardrobe_open(context, &desc, &wardrobe, &error));
    OK(sinew_block_create(wardrobe, NULL, &body, &error));
    sinew_wardrobe_release(wardrobe);
    set("animate", "false");
    return 0;
}

static int close_dressing_room(void **state)
{
    sinew_block_release(body);
    return close_studio(state);
}

#define ROOM_TEST(function) cmocka_unit_test_setup_teardown(function, open_dressing_room, close_dressing_room)

static void show_only(const char *name)
{
    for (int32_t i = 1; sinew_block_limb_at(body, i) != NULL; i++) {
        sinew_block_limb limb = *sinew_block_limb_at(body, i);
        limb.visible = strcmp(limb.name, name) == 0;
        OK(sinew_block_set_limb(body, &limb, &error));
    }
}

/* Seen so, the sheet's y runs down the picture and its x to the right, except on the bottom. */
static const struct {
    const char *name;
    sinew_vec3 out, up;
    int across, down; /* Axes of the box. */
} sides[] = {{"top", {0, 1, 0}, {0, 0, 1}, 0, 2},   {"bottom", {0, -1, 0}, {0, 0, 1}, 0, 2},
             {"right", {1, 0, 0}, {0, 1, 0}, 2, 1}, {"front", {0, 0, -1}, {0, 1, 0}, 0, 1},
             {"left", {-1, 0, 0}, {0, 1, 0}, 2, 1}, {"back", {0, 0, 1}, {0, 1, 0}, 0, 1}};

static void look_at(sinew_vec3 target, sinew_vec3 out, sinew_vec3 up)
{
    camera.target = target;
    camera.eye = (sinew_vec3){target.x + 3 * out.x, target.y + 3 * out.y, target.z + 3 * out.z};
    camera.up = up;
}

/* The first texel of a face is white, the next is dark, and all the rest are its colour. */
static void check_face(const sinew_block_limb *limb, size_t side, const json_t *color)
{
    const float texels[] = {limb->texels.x, limb->texels.y, limb->texels.z};
    const int width = (int)texels[sides[side].across], height = (int)texels[sides[side].down];
    int rgb[3];
    for (size_t i = 0; i < 3; i++) {
        rgb[i] = as_lit((int)json_integer_value(json_array_get(color, i)));
    }
    /* A texel is four pixels wide. */
    assert_int_equal(count_covered(&(float){0}, &(float){0}), 16 * width * height);
    for (int i = 0; i < 16 * width * height; i++) {
        const int x = i % (4 * width), y = i / (4 * width),
                  texel = y / 4 * width + (side == 1 ? 4 * width - 1 - x : x) / 4;
        const sinew_pixel got =
            sinew_picture_pixels(picture)[(SIDE / 2 - 2 * height + y) * SIDE + SIDE / 2 - 2 * width + x];
        if (texel > 1) {
            PIXEL_NEAR(got, (uint8_t)rgb[0], (uint8_t)rgb[1], (uint8_t)rgb[2], 255, 4);
        } else {
            REQUIRE(texel == 0 ? got.r > 220 && got.g > 220 && got.b > 220 : got.r < 70 && got.g < 70 && got.b < 70);
        }
    }
}

static void each_face_of_the_marked_skins_shows_its_colour_and_its_mark(void **state)
{
    (void)state;
    static const char *const limbs[] = {"head", "torso", "rightArm", "leftArm", "rightLeg", "leftLeg"};
    if (shared_path("corpus/block") == NULL) {
        skip();
    }
    json_t *answers = json_load_file(shared_path("corpus/block/skins.expected.json"), 0, NULL);
    const json_t *colors = json_object_get(json_object_get(answers, "colours"), "skin");
    camera.half_height = 0.5F;
    for (size_t i = 0; i < 8; i++) {
        const char *name = limbs[i < 6 ? i : i - 4];
        set("skin", i < 6 ? "res://wide.png" : "res://slim.png");
        show_only(name);
        sinew_mat4 frame;
        OK(sinew_block_locate(body, name, NULL, &frame, &error));
        for (size_t side = 0; side < COUNT(sides); side++) {
            look_at((sinew_vec3){frame.m[12], frame.m[13], frame.m[14]}, sides[side].out, sides[side].up);
            shoot_body();
            check_face(sinew_block_find_limb(body, name), side,
                       json_object_get(json_object_get(colors, name), sides[side].name));
        }
    }
    json_decref(answers);
}

/* The arms' overlays in sinew's own skin are clear, and lie on the sheet between things that are not. */
static void an_empty_overlay_leaves_no_trace_at_its_edges(void **state)
{
    (void)state;
    show_only("rightArm.overlay");
    set("rightArm.visible", "true");
    set("rightArm.size", "0");
    look.antialias = true;
    camera.orthographic = false;
    camera.fov_y = 0.3F;
    seed_random(5);
    for (int i = 0; i < 8; i++) {
        const sinew_vec3 out = sinew_quat_rotate(random_rotation(), (sinew_vec3){0, 0, 1});
        look_at((sinew_vec3){0.375F, 1.125F, 0}, out, (sinew_vec3){0, 1, 0});
        shoot_body();
        assert_int_equal(count_covered(&(float){0}, &(float){0}), 0);
    }
}

static void where_the_legs_overlap_the_right_one_always_wins(void **state)
{
    (void)state;
    set("rightLeg.color", "1,0,0");
    set("leftLeg.color", "0,0,1");
    camera.orthographic = false;
    camera.fov_y = 0.002F;
    for (int i = 0; i < 8; i++) {
        const sinew_vec3 out = {0.1F * (float)(i - 4), 0.07F * (float)(i % 3), i % 2 ? 1.0F : -1.0F};
        look_at((sinew_vec3){0, 0.5F, 0.125F * out.z}, out, (sinew_vec3){0, 1, 0});
        shoot_body();
        for (int p = 0; p < SIDE * SIDE; p++) {
            REQUIRE(sinew_picture_pixels(picture)[p].r > sinew_picture_pixels(picture)[p].b);
        }
    }
}

static void the_arm_is_drawn_over_a_wall_and_keeps_its_own_field_of_view(void **state)
{
    (void)state;
    const sinew_mesh_desc desc = square_desc();
    sinew_mesh *wall = make_mesh(&desc);
    const sinew_material green = unlit(0, 1, 0, 1);
    int counts[2] = {0, 0};
    camera.orthographic = false;
    for (int i = 0; i < 2; i++) {
        camera.fov_y = i ? 0.5F : 1.8F;
        add(wall, &green, NULL, placed(0, 0, camera.eye.z - 0.2F, 1));
        OK(sinew_draw_list_set_camera(list, &camera, &error));
        OK(sinew_block_draw_arm(body, 1.6F, list, &error));
        shoot();
        for (int p = 0; p < SIDE * SIDE; p++) {
            counts[i] += sinew_picture_pixels(picture)[p].r > 0;
        }
    }
    REQUIRE(counts[0] > 200);
    NEAR(counts[1], counts[0], 2);
    sinew_mesh_release(wall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ROOM_TEST(each_face_of_the_marked_skins_shows_its_colour_and_its_mark),
        ROOM_TEST(an_empty_overlay_leaves_no_trace_at_its_edges),
        ROOM_TEST(where_the_legs_overlap_the_right_one_always_wins),
        ROOM_TEST(the_arm_is_drawn_over_a_wall_and_keeps_its_own_field_of_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
