/* Scenes, from the update to the pixels; and what a renderer keeps between frames. */
#include "render/support/studio.h"

#include <math.h>
#include <sinew/components.h>

/* A square of that half size, weighted to the one joint "hand", which its clip moves from x = -0.5 to
 * 0.5 in a second, while it turns by a quarter about Z. */
static sinew_asset *make_body(float half, bool skinned)
{
    sinew_rig_builder *builder;
    sinew_joint joint;
    sinew_skin skin;
    sinew_rig *rig;
    sinew_joint_init(&joint, sizeof joint);
    joint.name = "hand";
    sinew_skin_init(&skin, sizeof skin);
    skin.joint_count = 1;
    skin.joints = (const int32_t[]){0};
    OK(sinew_rig_builder_create(context, NULL, &builder, &error));
    OK(sinew_rig_builder_add_joint(builder, &joint, NULL, &error));
    OK(sinew_rig_builder_add_skin(builder, &skin, NULL, &error));
    OK(sinew_rig_create(builder, &rig, &error));

    sinew_clip *clip;
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = "hand";
    curve.key_count = 2;
    curve.times = (const double[]){0, 1};
    curve.values = (const float[]){-0.5f, 0, 0, 0.5f, 0, 0};
    OK(sinew_clip_create(context, NULL, &clip, &error));
    OK(sinew_clip_add_curve(clip, &curve, &error));
    curve.property = SINEW_PROPERTY_EULER;
    curve.values = (const float[]){0, 0, 0, 0, 0, 1.5707963f};
    OK(sinew_clip_add_curve(clip, &curve, &error));

    float positions[12];
    sinew_mesh_desc mesh = square_desc();
    for (int i = 0; i < 12; i++) {
        positions[i] = mesh.positions[i] * half;
    }
    mesh.positions = positions;
    mesh.influence_count = 1;
    mesh.joints = (const uint32_t[]){0, 0, 0, 0};
    mesh.weights = (const float[]){1, 1, 1, 1};
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    shape.mesh = make_mesh(&mesh);
    shape.skin = skinned ? 0 : SINEW_NONE;

    sinew_asset *asset;
    OK(sinew_asset_create(context, NULL, &asset, &error));
    OK(sinew_asset_add_rig(asset, rig, &error));
    OK(skinned ? sinew_asset_add_clip(asset, clip, &error) : SINEW_OK);
    OK(sinew_asset_add_shape(asset, &shape, &error));
    sinew_mesh_release(shape.mesh);
    sinew_clip_release(clip);
    sinew_rig_release(rig);
    sinew_rig_builder_release(builder);
    return asset;
}

static sinew_node spawn(sinew_scene *scene, float half, bool skinned)
{
    sinew_asset *asset = make_body(half, skinned);
    sinew_node node;
    OK(sinew_scene_spawn(scene, asset, NULL, &node, &error));
    sinew_asset_release(asset);
    return node;
}

static void run_frame(sinew_scene *scene, double seconds)
{
    OK(sinew_scene_update(scene, seconds, NULL, &error));
    OK(sinew_scene_draw(scene, NULL, list, &error));
    shoot();
}

static void a_socket_is_on_its_joint_in_the_same_frame(void **state)
{
    (void)state;
    sinew_scene *scene;
    OK(sinew_scene_create(context, &scene, &error));
    /* The prop comes first, which is the order that would lag. */
    const sinew_node prop = spawn(scene, 0.15f, false), body = spawn(scene, 0.1f, true);
    OK(sinew_outfit_set_visible(sinew_node_outfit(scene, body), "", false, &error));
    sinew_socket socket;
    sinew_socket_init(&socket, sizeof socket);
    socket.joint = "hand";
    socket.offset.translation.x = 0.25f;
    sinew_socket_desc desc;
    sinew_socket_desc_init(&desc, sizeof desc);
    desc.target = body;
    desc.socket = &socket;
    OK(sinew_node_set_socket(scene, prop, &desc, &error));
    for (int frame = 1; frame <= 3; frame++) {
        run_frame(scene, 0.3);
        const double time = 0.3 * frame, angle = time * 1.5707963;
        float x, y;
        NEAR(count_covered(&x, &y), pow(0.15 * SIDE, 2), 6);
        NEAR(x, time - 0.5 + 0.25 * cos(angle), 0.5 / SIDE);
        NEAR(y, 0.25 * sin(angle), 0.5 / SIDE);
    }
    sinew_scene_release(scene);
}

static void a_rising_node_is_half_faded_half_way(void **state)
{
    (void)state;
    sinew_keyframes_desc desc;
    sinew_keyframes_desc_init(&desc, sizeof desc);
    desc.duration = 1;
    desc.position = (sinew_keys){2, (const double[]){0, 1}, (const float[]){0, 0, 0, 0, 2, 0}};
    desc.alpha = (sinew_keys){2, (const double[]){0, 1}, (const float[]){1, 0}};
    sinew_keyframes *keyframes;
    sinew_scene *scene;
    OK(sinew_keyframes_create(context, &desc, &keyframes, &error));
    OK(sinew_scene_create(context, &scene, &error));
    const sinew_node node = spawn(scene, 0.25f, false);
    sinew_look see_through = *sinew_node_look(scene, node);
    see_through.transparent = true;
    OK(sinew_node_set_look(scene, node, &see_through, &error));
    OK(sinew_node_set_keyframes(scene, node, keyframes));
    camera.half_height = 2;
    run_frame(scene, 0);
    const sinew_pixel solid = pixel_at(0, 0);
    REQUIRE(solid.a == 255 && pixel_at(0, 0.5f).a == 0);
    run_frame(scene, 0.5);
    float x, y;
    assert_int_equal(count_covered(&x, &y), 8 * 8);
    NEAR(y * camera.half_height, 1, 1e-4);
    PIXEL_NEAR(pixel_at(0, 0.5f), solid.r, solid.g, solid.b, 128, 2);
    sinew_keyframes_release(keyframes);
    sinew_scene_release(scene);
}

static void a_thousand_copies_are_one_draw_call(void **state)
{
    (void)state;
    sinew_scene *scene;
    sinew_node node;
    OK(sinew_scene_create(context, &scene, &error));
    OK(sinew_scene_add_node(scene, NULL, &node, &error));
    sinew_character_desc crowd;
    sinew_character_desc_init(&crowd, sizeof crowd);
    crowd.asset = make_body(0.7f, true);
    crowd.count = 1000;
    OK(sinew_node_set_character(scene, node, &crowd, &error));
    /* Each has a cell of 4 by 4 pixels, of which its clip moves it over a pixel's width. */
    sinew_picture_release(picture);
    OK(sinew_picture_create(context, 128, 128, &picture, &error));
    for (int i = 0; i < crowd.count; i++) {
        const int column = i % 32, row = i / 32;
        const sinew_instance cell = placed(((float)column - 15.5f) / 16, (15.5f - (float)row) / 16, 0, 1.0f / 64);
        OK(sinew_node_set_member_transform(scene, node, i, &cell.transform));
    }
    look.shadows = look.antialias = true;
    run_frame(scene, 0);
    const sinew_render_report *report = sinew_renderer_report(renderer);
    REQUIRE(report->draw_calls == 1 && report->shadow_draw_calls == 1 && report->triangles == 2000 && report->software);
    for (int i = 0; i < 1024; i++) {
        const sinew_pixel *middle = sinew_picture_pixels(picture) + (i / 32 * 4 + 1) * 128 + i % 32 * 4 + 1;
        const int left = middle[0].a + middle[128].a, right = middle[1].a + middle[129].a;
        REQUIRE((left + right > 0) == (i < crowd.count));
        /* It leans the way that its own time says, so it was given its own palette. */
        sinew_posture posture;
        sinew_posture_init(&posture, sizeof posture);
        if (i < crowd.count) {
            OK(sinew_node_posture(scene, node, i, &posture));
            REQUIRE(fabsf(posture.palette->m[12]) < 0.3f || (right > left) == (posture.palette->m[12] > 0));
        }
    }
    sinew_asset_release(crowd.asset);
    sinew_scene_release(scene);
}

static void draw_a_new_mesh(void)
{
    sinew_mesh *square = make_mesh(NULL);
    add(square, NULL, NULL, placed(0, 0, 0, 1));
    sinew_mesh_release(square);
    shoot();
}

static void uploads_go_when_their_meshes_do(void **state)
{
    (void)state;
    draw_a_new_mesh();
    draw_a_new_mesh();
    const size_t live = allocations.live_bytes;
    for (int i = 0; i < 20; i++) {
        draw_a_new_mesh();
    }
    assert_int_equal(allocations.live_bytes, live);
}

static sinew_result draw_with_new_renderer(void *data)
{
    (void)data;
    sinew_renderer_desc desc;
    sinew_renderer_desc_init(&desc, sizeof desc);
    desc.software = true;
    sinew_renderer *other;
    sinew_result result = sinew_renderer_create(context, &desc, &other, &error);
    result = result ? result : sinew_renderer_draw(other, list, &look, picture, &error);
    sinew_renderer_release(other);
    return result;
}

static void bad_calls_and_lack_of_memory_are_errors(void **state)
{
    (void)state;
    sinew_mesh *square = make_mesh(NULL);
    sinew_instance faded = placed(7, 8, 9, 1);
    faded.color[3] = 0.5f;
    const sinew_material white = unlit(1, 1, 1, 1);
    add(square, &white, NULL, faded);
    FAILS(sinew_renderer_draw(renderer, list, NULL, picture, &error), SINEW_ERROR_ARGUMENT, "not finished");
    sinew_draw_list_finish(list);
    look.grid_spacing = NAN;
    FAILS(sinew_renderer_draw(renderer, list, &look, picture, &error), SINEW_ERROR_ARGUMENT, "spacing");
    look.grid_spacing = 0;
    fail_each_allocation(draw_with_new_renderer, NULL);
    /* The list has no camera, so it was framed. */
    PIXEL_NEAR(pixel_at(0, 0), 255, 255, 255, 128, 2);
    sinew_mesh_release(square);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(a_socket_is_on_its_joint_in_the_same_frame), STUDIO_TEST(a_rising_node_is_half_faded_half_way),
        STUDIO_TEST(a_thousand_copies_are_one_draw_call), STUDIO_TEST(uploads_go_when_their_meshes_do),
        STUDIO_TEST(bad_calls_and_lack_of_memory_are_errors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
