/* Materials, textures, blending and light, against what their definitions give. */
#include "render/support/studio.h"

#include <stdlib.h>
#include <string.h>

/* A linear half, in sRGB. */
enum { HALF = 188 };

static sinew_asset *asset_with_image(const void *bytes, size_t size)
{
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    image.name = "sheet";
    image.bytes = bytes;
    image.byte_count = size;
    sinew_asset *asset;
    OK(sinew_asset_create(context, NULL, &asset, &error));
    OK(sinew_asset_add_image(asset, &image, &error));
    return asset;
}

/* Two by two, in rows from the top. */
static sinew_asset *asset_with_texels(const sinew_pixel texels[4])
{
    sinew_picture *source;
    OK(sinew_picture_create(context, 2, 2, &source, &error));
    memcpy(sinew_picture_pixels(source), texels, 4 * sizeof *texels);
    size_t size;
    uint8_t *bytes = encode_png(source, &size);
    sinew_asset *asset = asset_with_image(bytes, size);
    free(bytes);
    sinew_picture_release(source);
    return asset;
}

static const sinew_pixel quarters[4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {100, 100, 100, 64}};

static void shoot_square(const sinew_material *material, sinew_asset *images)
{
    sinew_mesh *square = make_mesh(NULL);
    add(square, material, images, placed(0, 0, 0, 1));
    sinew_mesh_release(square);
    shoot();
}

static void add_light(sinew_light_kind kind, sinew_vec3 place, float intensity)
{
    sinew_light light;
    sinew_light_init(&light, sizeof light);
    light.kind = kind;
    light.position = light.direction = place;
    light.intensity = intensity;
    light.range = 1;
    light.shadow_distance = 6;
    OK(sinew_draw_list_add_light(list, &light, &error));
}

static void colours_multiply_and_leave_as_srgb(void **state)
{
    (void)state;
    sinew_mesh_desc desc = square_desc();
    desc.colors = (const float[]){1, 0.5f, 1, 1, 1, 0.5f, 1, 1, 1, 0.5f, 1, 1, 1, 0.5f, 1, 1};
    sinew_mesh *square = make_mesh(&desc);
    const sinew_material material = unlit(0.5f, 1, 1, 0.25f);
    sinew_instance tinted = placed(-0.5f, 0, 0, 0.4f), washed = placed(0.5f, 0, 0, 0.4f);
    tinted.color[2] = 0;
    washed.wash[0] = washed.wash[3] = 1;
    add(square, &material, NULL, tinted);
    add(square, &material, NULL, washed);
    look.background = (sinew_pixel){12, 130, 233, 255};
    look.antialias = true;
    shoot();
    PIXEL_NEAR(pixel_at(-0.5f, 0), HALF, HALF, 0, 255, 1);
    PIXEL_NEAR(pixel_at(0.5f, 0), 255, 0, 0, 255, 0);
    PIXEL_NEAR(pixel_at(0, 0.9f), 12, 130, 233, 255, 0);
    sinew_mesh_release(square);
}

static void textures_follow_their_samplers_and_transforms(void **state)
{
    (void)state;
    sinew_asset *images = asset_with_texels(quarters);
    sinew_material material = unlit(1, 1, 1, 1);
    sinew_texture *texture = &material.base_color_texture;
    texture->image = 0;
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(0, 0.5f), HALF, HALF, 0, 255, 40);

    texture->nearest = true;
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(-0.02f, 0.02f), 255, 0, 0, 255, 0);
    PIXEL_NEAR(pixel_at(0.02f, 0.02f), 0, 255, 0, 255, 0);
    PIXEL_NEAR(pixel_at(-0.02f, -0.02f), 0, 0, 255, 255, 0);
    PIXEL_NEAR(pixel_at(0.02f, -0.02f), 100, 100, 100, 255, 1);

    /* The top row now runs from u = 1 to 2. */
    texture->offset[0] = 1;
    const uint8_t reds[][2] = {
        [SINEW_WRAP_REPEAT] = {255, 0}, [SINEW_WRAP_CLAMP] = {0, 0}, [SINEW_WRAP_MIRROR] = {0, 255}};
    for (texture->wrap_u = SINEW_WRAP_REPEAT; texture->wrap_u <= SINEW_WRAP_MIRROR; texture->wrap_u++) {
        shoot_square(&material, images);
        REQUIRE(pixel_at(-0.5f, 0.5f).r == reds[texture->wrap_u][0] &&
                pixel_at(0.5f, 0.5f).r == reds[texture->wrap_u][1]);
    }

    /* glTF's quarter turn takes (u, v) to (v, -u): the top left shows what was at the bottom left. */
    *texture = (sinew_texture){.nearest = true, .offset = {0, 1}, .scale = {1, 1}, .rotation = 1.5707963f};
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(-0.5f, 0.5f), 0, 0, 255, 255, 0);
    PIXEL_NEAR(pixel_at(0.5f, 0.5f), 255, 0, 0, 255, 0);

    /* The square has no second set, so those uvs are all 0. */
    *texture = (sinew_texture){.uv_set = 1, .nearest = true, .offset = {0.75f, 0.25f}, .scale = {1, 1}};
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(0.5f, -0.5f), 0, 255, 0, 255, 0);
    sinew_asset_release(images);
}

static void smooth_edges_never_show_the_next_texel(void **state)
{
    (void)state;
    sinew_asset *images = asset_with_texels(quarters);
    sinew_material material = unlit(1, 1, 1, 1);
    material.base_color_texture = (sinew_texture){.nearest = true, .scale = {0.5f, 0.5f}};
    sinew_mesh *square = make_mesh(NULL);
    add(square, &material, images, placed(0.01f, 0.02f, 0, 0.6f));
    camera.up.x = 0.3f;
    look.antialias = true;
    shoot();
    int partial = 0;
    for (const sinew_pixel *p = sinew_picture_pixels(picture); p < sinew_picture_pixels(picture) + SIDE * SIDE; p++) {
        REQUIRE(p->g == 0 && p->b == 0 && (p->a == 0 || p->r >= 250));
        partial += p->a > 0 && p->a < 255;
    }
    assert_in_range(partial, 80, 200);
    sinew_mesh_release(square);
    sinew_asset_release(images);
}

static void alpha_modes_cut_and_blend(void **state)
{
    (void)state;
    sinew_asset *images = asset_with_texels(quarters);
    sinew_material material = unlit(1, 1, 1, 1);
    material.base_color_texture.image = 0;
    material.base_color_texture.nearest = true;
    material.alpha_mode = SINEW_ALPHA_MASK;
    shoot_square(&material, images);
    assert_int_equal(count_covered(NULL, NULL), SIDE * SIDE * 3 / 4);
    material.alpha_cutoff = 0.2f;
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(0.5f, -0.5f), 100, 100, 100, 255, 1);
    material.alpha_mode = SINEW_ALPHA_BLEND;
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(0.5f, -0.5f), 100, 100, 100, 64, 3);
    PIXEL_NEAR(pixel_at(-0.5f, 0.5f), 255, 0, 0, 255, 0);
    sinew_asset_release(images);
}

static void blended_instances_are_sorted_across_draws(void **state)
{
    (void)state;
    sinew_mesh *square = make_mesh(NULL);
    sinew_material red = unlit(1, 0, 0, 0.5f), green = unlit(0, 1, 0, 0.5f), blue = unlit(0, 0, 0.5f, 1);
    red.alpha_mode = green.alpha_mode = SINEW_ALPHA_BLEND;
    add(square, &red, NULL, placed(0, 0, 1, 1));
    add(square, &red, NULL, placed(0, 0, -1, 1));
    add(square, &green, NULL, placed(0, 0, 0, 1));
    sinew_draw glow;
    sinew_draw_init(&glow, sizeof glow);
    glow.mesh = square;
    glow.material = &blue;
    glow.additive = true;
    const sinew_instance in_front = placed(0, 0, 2, 1);
    OK(sinew_draw_list_add(list, &glow, &in_front, 1, &error));
    look.background = (sinew_pixel){0, 0, 0, 255};
    shoot();
    /* Red is 1/2 + 1/8, and green 1/4. */
    PIXEL_NEAR(pixel_at(0, 0), 207, 137, HALF, 255, 2);
    sinew_mesh_release(square);
}

static void a_fading_solid_shows_only_its_nearest_surface(void **state)
{
    (void)state;
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 6;
    desc.positions = (const float[]){-1, -1, 0, 1, -1, 0, 0, 1, 0, -1, -1, 1, 1, -1, 1, 0, 1, 1};
    sinew_mesh *layers = make_mesh(&desc);
    const sinew_material white = unlit(1, 1, 1, 1);
    for (int copies = 1; copies <= 2; copies++) {
        for (int i = 0; i < copies; i++) {
            sinew_instance faded = placed(0, 0, -2.0f * (float)i, 1);
            faded.color[3] = 0.5f;
            add(layers, &white, NULL, faded);
        }
        shoot();
        NEAR(pixel_at(0, 0).a, copies == 1 ? 127.5 : 191.25, 1);
    }
    sinew_mesh_release(layers);
}

static void a_damaged_texture_is_one_warning(void **state)
{
    (void)state;
    sinew_asset *images = asset_with_image("\x89PNG\r\n\x1a\n", 8);
    sinew_material material = unlit(0.5f, 0.5f, 0.5f, 1);
    material.base_color_texture.image = 0;
    shoot_square(&material, images);
    shoot_square(&material, images);
    PIXEL_NEAR(pixel_at(0, 0), HALF, HALF, HALF, 255, 1);
    REQUIRE(warning_count == 1 && strstr(last_warning, "\"sheet\") is left out: the PNG image is damaged"));
    sinew_asset_release(images);
}

static void lights_shine_as_the_list_says(void **state)
{
    (void)state;
    sinew_material matt = unlit(0.5f, 0.5f, 0.5f, 1);
    matt.unlit = false;
    add_light(SINEW_LIGHT_AMBIENT, (sinew_vec3){0, 0, 1}, 0);
    add_light(SINEW_LIGHT_DIRECTIONAL, (sinew_vec3){0, 0, 1}, 1);
    shoot_square(&matt, NULL);
    PIXEL_NEAR(pixel_at(0, 0), HALF, HALF, HALF, 255, 3);

    /* At 60 degrees, half as much. */
    add_light(SINEW_LIGHT_AMBIENT, (sinew_vec3){0, 0, 1}, 0);
    add_light(SINEW_LIGHT_DIRECTIONAL, (sinew_vec3){0.866f, 0, 0.5f}, 1);
    shoot_square(&matt, NULL);
    PIXEL_NEAR(pixel_at(0, 0), 137, 137, 137, 255, 3);

    matt.emissive[0] = 0.25f;
    add_light(SINEW_LIGHT_AMBIENT, (sinew_vec3){0, 0, 1}, 0);
    add_light(SINEW_LIGHT_POINT, (sinew_vec3){0.5f, 0.5f, 0.1f}, 1);
    shoot_square(&matt, NULL);
    NEAR(pixel_at(0.5f, 0.5f).g, HALF, 6);
    PIXEL_NEAR(pixel_at(-0.5f, -0.5f), 137, 0, 0, 255, 1);

    for (int i = 0; i < 65; i++) {
        add_light(SINEW_LIGHT_POINT, (sinew_vec3){0, 0, 9}, 1);
    }
    shoot_square(&matt, NULL);
    REQUIRE(warning_count == 1 && strstr(last_warning, "65 lights"));
}

static void smooth_metal_mirrors_and_a_normal_map_tilts(void **state)
{
    (void)state;
    sinew_material material = unlit(0.5f, 0.5f, 0.5f, 1);
    material.unlit = false;
    material.metallic = 1;
    material.roughness = 0.2f;
    add_light(SINEW_LIGHT_DIRECTIONAL, (sinew_vec3){0, 0, 1}, 1);
    shoot_square(&material, NULL);
    REQUIRE(pixel_at(0, 0).r > 245);
    add_light(SINEW_LIGHT_DIRECTIONAL, (sinew_vec3){1, 0, 1}, 1);
    shoot_square(&material, NULL);
    REQUIRE(pixel_at(0, 0).r < 90);

    /* Leaning right, left, up and down. */
    const sinew_pixel slopes[4] = {
        {218, 128, 218, 255}, {37, 128, 218, 255}, {128, 218, 218, 255}, {128, 37, 218, 255}};
    sinew_asset *images = asset_with_texels(slopes);
    material.metallic = 0;
    material.roughness = 1;
    material.normal_texture.image = 0;
    material.normal_texture.nearest = true;
    add_light(SINEW_LIGHT_DIRECTIONAL, (sinew_vec3){1, 1, 1}, 1);
    shoot_square(&material, images);
    REQUIRE(pixel_at(-0.5f, 0.5f).r > pixel_at(0.5f, 0.5f).r + 80 &&
            pixel_at(-0.5f, -0.5f).r > pixel_at(0.5f, -0.5f).r + 80);
    sinew_asset_release(images);
}

/* From above. The caster is 0.5 up and the light leans by 45 degrees, so the shadow is 0.5 aside. */
static uint8_t shadow_of(float opacity)
{
    sinew_mesh *square = make_mesh(NULL);
    sinew_material material = unlit(1, 1, 1, opacity);
    material.alpha_mode = SINEW_ALPHA_BLEND;
    sinew_instance lying = sinew_instance_default();
    lying.transform = (sinew_mat4){{0.2f, 0, 0, 0, 0, 0, -0.2f, 0, 0, 0.2f, 0, 0, 0, 0.25f, 0, 1}};
    add(square, &material, NULL, lying);
    sinew_mesh_release(square);
    add_light(SINEW_LIGHT_DIRECTIONAL, (sinew_vec3){1, 1, 0}, 1);
    shoot();
    return pixel_at(-0.5f, 0).a;
}

static void a_shadow_falls_where_the_light_sends_it(void **state)
{
    (void)state;
    camera.eye = (sinew_vec3){0, 5, 0};
    look.shadows = true;
    look.ground = SINEW_GROUND_SHADOW;
    look.ground_height = -0.25f;
    look.focus = (sinew_box){{-0.5f, -0.25f, -0.5f}, {0.5f, 0.5f, 0.5f}};
    const uint8_t full = shadow_of(1);
    REQUIRE(full > 80 && pixel_at(-0.8f, 0).a == 0 && pixel_at(0.5f, 0).a == 0 && pixel_at(-0.5f, 0.3f).a == 0);
    NEAR(shadow_of(0.5f), full / 2.0, 10);
    /* However large the scene, the map is spent on what is within the light's distance. */
    const sinew_box close = look.focus;
    look.focus = (sinew_box){{-100, -0.25f, -100}, {100, 0.5f, 100}};
    NEAR(shadow_of(1), full, 2);
    REQUIRE(pixel_at(-0.8f, 0).a == 0);
    look.focus = close;
    look.ground = SINEW_GROUND_GRID;
    look.grid_spacing = 0.5f;
    shoot();
    REQUIRE(pixel_at(0.5f, 0.25f).a > 0 && pixel_at(0.25f, 0.25f).a == 0);

    /* From the side, it is one row of pixels just under its height. */
    camera.eye = (sinew_vec3){0, 0, 5};
    shoot();
    float x, y;
    assert_int_equal(count_covered(&x, &y), SIDE);
    NEAR(y, -0.25 - 1.0 / SIDE, 1e-4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {STUDIO_TEST(colours_multiply_and_leave_as_srgb),
                                       STUDIO_TEST(textures_follow_their_samplers_and_transforms),
                                       STUDIO_TEST(smooth_edges_never_show_the_next_texel),
                                       STUDIO_TEST(alpha_modes_cut_and_blend),
                                       STUDIO_TEST(blended_instances_are_sorted_across_draws),
                                       STUDIO_TEST(a_fading_solid_shows_only_its_nearest_surface),
                                       STUDIO_TEST(a_damaged_texture_is_one_warning),
                                       STUDIO_TEST(lights_shine_as_the_list_says),
                                       STUDIO_TEST(smooth_metal_mirrors_and_a_normal_map_tilts),
                                       STUDIO_TEST(a_shadow_falls_where_the_light_sends_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
