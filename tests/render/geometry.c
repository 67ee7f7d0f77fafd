/* Where things land in the picture, against where the CPU says that they are. */
#include "render/support/studio.h"

#include <math.h>
#include <sinew/components.h>
#include <sinew/framing.h>
#include <stdlib.h>
#include <string.h>

/* ---- The same list, deformed by the CPU's skinner and filled by a plain rasteriser ---- */

enum { BIG_SIDE = 160 };

static void fill_triangle(const sinew_vec3 corners[3], bool *covered)
{
    double x[3], y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = ((corners[i].x - camera.eye.x) / camera.half_height + 1) / 2 * BIG_SIDE - 0.5;
        y[i] = (1 - (corners[i].y - camera.eye.y) / camera.half_height) / 2 * BIG_SIDE - 0.5;
    }
    const int left = (int)fmax(ceil(fmin(x[0], fmin(x[1], x[2]))), 0),
              top = (int)fmax(ceil(fmin(y[0], fmin(y[1], y[2]))), 0);
    for (int row = top; row < BIG_SIDE && row <= fmax(y[0], fmax(y[1], y[2])); row++) {
        for (int column = left; column < BIG_SIDE && column <= fmax(x[0], fmax(x[1], x[2])); column++) {
            int sides = 0;
            for (int a = 0, b = 2; a < 3; b = a++) {
                sides += (x[a] - x[b]) * (row - y[b]) - (y[a] - y[b]) * (column - x[b]) > 0 ? 1 : -1;
            }
            covered[row * BIG_SIDE + column] |= abs(sides) == 3;
        }
    }
}

static void fill_instance(const sinew_draw *draw, const sinew_instance *instance, bool *covered)
{
    const sinew_draw_contents *contents = sinew_draw_list_contents(list);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(draw->mesh);
    const sinew_mat4 identity = sinew_mat4_identity();
    sinew_vec3 *positions = calloc((size_t)mesh->vertex_count, sizeof *positions);
    REQUIRE(positions != NULL);
    sinew_skinning_desc desc;
    sinew_skinning_desc_init(&desc, sizeof desc);
    desc.rigid = !draw->skinned;
    desc.matrices = draw->skinned ? contents->palette + instance->first_matrix : &identity;
    desc.matrix_count = draw->skinned ? contents->matrix_count - instance->first_matrix : 1;
    desc.morph_weights = instance->first_weight == SINEW_NONE ? NULL : contents->weights + instance->first_weight;
    desc.positions = (sinew_buffer){positions, (size_t)mesh->vertex_count * sizeof *positions, 0};
    sinew_skinner *skinner;
    OK(sinew_skinner_create(draw->mesh, &skinner, &error));
    OK(sinew_skinner_run(skinner, &desc, &error));
    for (int32_t i = 0; i < mesh->index_count; i += 3) {
        sinew_vec3 corners[3];
        for (int k = 0; k < 3; k++) {
            corners[k] = sinew_mat4_apply(&instance->transform, positions[mesh->indices[i + k]]);
        }
        fill_triangle(corners, covered);
    }
    sinew_skinner_release(skinner);
    free(positions);
}

/* The list is finished, and draws both sides of everything. Only a pixel whose middle is all but on an
 * edge may differ, since the device rounds corners to 1/256 of a pixel. */
static void check_silhouette(void)
{
    static bool covered[BIG_SIDE * BIG_SIDE];
    memset(covered, 0, sizeof covered);
    for (int32_t d = 0; d < sinew_draw_list_contents(list)->draw_count; d++) {
        const sinew_draw *draw = sinew_draw_list_draw(list, d);
        for (int32_t i = 0; i < draw->instance_count; i++) {
            fill_instance(draw, &sinew_draw_list_contents(list)->instances[draw->first_instance + i], covered);
        }
    }
    sinew_picture_release(picture);
    OK(sinew_picture_create(context, BIG_SIDE, BIG_SIDE, &picture, &error));
    shoot();
    int differing = 0;
    for (int i = 0; i < BIG_SIDE * BIG_SIDE; i++) {
        differing += covered[i] != (sinew_picture_pixels(picture)[i].a > 0);
    }
    const int area = count_covered(NULL, NULL);
    assert_in_range(area, 500, BIG_SIDE * BIG_SIDE * 3 / 4);
    assert_in_range(differing, 0, (unsigned)(2 + area / 400));
}

static void many_joints_influences_and_morphs_agree_with_the_cpu(void **state)
{
    (void)state;
    enum { VERTICES = 60, JOINTS = 700, INFLUENCES = 7, MORPHS = 3 };
    static sinew_vec3 positions[VERTICES], offsets[MORPHS * VERTICES];
    static uint32_t joints[VERTICES * INFLUENCES];
    static float weights[VERTICES * INFLUENCES];
    static sinew_mat4 palette[JOINTS];
    seed_random(3);
    for (int i = 0; i < VERTICES * INFLUENCES; i++) {
        positions[i % VERTICES] = random_vector(-0.5f, 0.5f);
        offsets[i % (MORPHS * VERTICES)] = random_vector(-0.3f, 0.3f);
        joints[i] = (uint32_t)random_below(JOINTS);
        weights[i] = random_between(0.5f, 1);
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = VERTICES;
    desc.positions = &positions->x;
    desc.influence_count = INFLUENCES;
    desc.joints = joints;
    desc.weights = weights;
    desc.morph_count = MORPHS;
    desc.morph_positions = &offsets->x;
    sinew_mesh *mesh = make_mesh(&desc);
    sinew_material material = unlit(1, 1, 1, 1);
    material.double_sided = true;
    for (int copy = 0; copy < 2; copy++) {
        for (int j = 0; j < JOINTS; j++) {
            sinew_transform joint = {.rotation = random_rotation()};
            joint.translation = random_vector(-0.6f, 0.6f);
            joint.scale = random_vector(0.5f, 2);
            palette[j] = sinew_transform_to_mat4(&joint);
        }
        sinew_instance instance = placed(copy ? 0.5f : -0.5f, 0, 0, 1);
        OK(sinew_draw_list_add_palette(list, palette, JOINTS, &instance.first_matrix, &error));
        if (copy == 1) {
            OK(sinew_draw_list_add_weights(list, (const float[]){1, 0, -0.7f}, MORPHS, &instance.first_weight, &error));
        }
        add(mesh, &material, NULL, instance);
    }
    sinew_draw_list_finish(list);
    check_silhouette();
    sinew_mesh_release(mesh);
}

static void check_model(const char *path)
{
    sinew_asset *asset;
    sinew_scene *scene;
    sinew_node node;
    OK(sinew_asset_load(context, path, NULL, &asset, &error));
    OK(sinew_scene_create(context, &scene, &error));
    OK(sinew_scene_spawn(scene, asset, NULL, &node, &error));
    sinew_look both_sides = *sinew_node_look(scene, node);
    both_sides.cull = SINEW_CULL_NONE;
    OK(sinew_node_set_look(scene, node, &both_sides, &error));
    OK(sinew_scene_update(scene, 0.4, NULL, &error));
    OK(sinew_scene_draw(scene, NULL, list, &error));

    sinew_view_desc view;
    sinew_view_desc_init(&view, sizeof view);
    view.yaw = view.pitch = 0;
    view.orthographic = true;
    sinew_framing *framing;
    OK(sinew_framing_create(context, &framing, &error));
    OK(sinew_framing_add(framing, list, &error));
    OK(sinew_framing_camera(framing, &view, &camera, &error));
    check_silhouette();
    sinew_framing_release(framing);
    sinew_scene_release(scene);
    sinew_asset_release(asset);
}

static void real_models_agree_with_the_cpu(void **state)
{
    (void)state;
    static const char *const names[] = {"corpus/gltf/CesiumMan.glb", "corpus/gltf/Dragon.glb", "corpus/gltf/Fox.glb",
                                        "corpus/gltf/RobotExpressive.glb"};
    if (shared_path(names[0]) == NULL) {
        skip();
    }
    for (size_t i = 0; i < COUNT(names); i++) {
        check_model(shared_path(names[i]));
    }
}

/* ---- Sides, lines, points and bones ---- */

/* Two squares side by side, facing +Z, each on a joint of its own. */
static sinew_mesh *make_skinned_pair(void)
{
    float positions[24];
    for (int i = 0; i < 24; i++) {
        positions[i] = square_desc().positions[i % 12] * 0.4f + (i % 3 == 1 ? (i < 12 ? 0.5f : -0.5f) : 0);
    }
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 8;
    desc.positions = positions;
    desc.index_count = 12;
    desc.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    desc.influence_count = 1;
    desc.joints = (const uint32_t[]){0, 0, 0, 0, 1, 1, 1, 1};
    desc.weights = (const float[]){1, 1, 1, 1, 1, 1, 1, 1};
    return make_mesh(&desc);
}

static void a_mirror_image_keeps_its_front(void **state)
{
    (void)state;
    sinew_mesh *pair = make_skinned_pair();
    sinew_pixel plain = {0};
    /* The bits mirror the instance and each joint, and move the camera behind. */
    for (int bits = 0; bits < 16; bits++) {
        sinew_mat4 palette[2] = {sinew_mat4_identity(), sinew_mat4_identity()};
        sinew_instance instance = placed(0, 0, 0, 1);
        instance.transform.m[0] = bits & 1 ? -1 : 1;
        palette[0].m[0] = bits & 2 ? -1 : 1;
        palette[1].m[0] = bits & 4 ? -1 : 1;
        camera.eye.z = bits & 8 ? -5 : 5;
        OK(sinew_draw_list_add_palette(list, palette, 2, &instance.first_matrix, &error));
        add(pair, NULL, NULL, instance);
        shoot();
        plain = bits == 0 ? pixel_at(0, 0.5f) : plain;
        const sinew_pixel want = bits & 8 ? (sinew_pixel){0} : plain;
        REQUIRE(plain.a == 255 && plain.r > 150);
        check_pixel(pixel_at(0, 0.5f), want, 1, __FILE__, __LINE__);
        check_pixel(pixel_at(0, -0.5f), want, 1, __FILE__, __LINE__);
    }
    /* The lights follow the camera, so the back of a double-sided square looks as its front does. */
    sinew_mesh *square = make_mesh(NULL);
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    material.double_sided = true;
    add(square, &material, NULL, placed(0, 0, 0, 1));
    shoot();
    check_pixel(pixel_at(0, 0), plain, 1, __FILE__, __LINE__);
    sinew_mesh_release(square);
    sinew_mesh_release(pair);
}

static void lines_points_and_bones_are_drawn(void **state)
{
    (void)state;
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 2;
    desc.positions = (const float[]){-0.5f, 0.26f, 0, 0.5f, 0.26f, 0};
    float x, y;
    look.shadows = true;
    for (desc.topology = SINEW_TOPOLOGY_LINES; desc.topology <= SINEW_TOPOLOGY_POINTS; desc.topology++) {
        sinew_mesh *mesh = make_mesh(&desc);
        add(mesh, NULL, NULL, placed(0, 0, 0, 1));
        shoot();
        NEAR(count_covered(&x, &y), desc.topology == SINEW_TOPOLOGY_LINES ? SIDE / 2 : 8, 1);
        NEAR(x, 0, 0.02);
        NEAR(y, 0.26, 0.02);
        sinew_mesh_release(mesh);
    }
    sinew_mesh *wall = make_mesh(NULL);
    const sinew_material black = unlit(0, 0, 0, 1);
    const sinew_line bone = {{-0.8f, 0.26f, -1}, {0.8f, 0.26f, -1}, {1, 0, 0, 1}};
    add(wall, &black, NULL, placed(0, 0, 0, 1));
    OK(sinew_draw_list_add_lines(list, &bone, 1, &error));
    shoot();
    PIXEL_NEAR(pixel_at(-0.5f, 0.26f), 255, 0, 0, 255, 2);
    PIXEL_NEAR(pixel_at(-0.5f, 0), 0, 0, 0, 255, 0);
    sinew_mesh_release(wall);
}

/* ---- Framing ---- */

static void framing_fills_the_picture_at_any_scale(void **state)
{
    (void)state;
    sinew_mesh *square = make_mesh(NULL);
    sinew_material material = unlit(1, 1, 1, 1);
    material.double_sided = true;
    sinew_view_desc view;
    sinew_view_desc_init(&view, sizeof view);
    seed_random(5);
    for (int round = 0; round < 12; round++) {
        const float scale = powf(10, (float)(round - 6));
        view.yaw = random_between(-1, 1);
        view.pitch = random_between(-0.8f, 0.8f);
        view.orthographic = round % 3 == 0;
        for (int i = 0; i < 3; i++) {
            const sinew_vec3 at = random_vector(scale, 5 * scale);
            add(square, &material, NULL, placed(at.x, at.y, at.z, scale));
        }
        sinew_draw_list_finish(list);
        sinew_framing *framing;
        OK(sinew_framing_create(context, &framing, &error));
        OK(sinew_framing_add(framing, list, &error));
        OK(sinew_framing_camera(framing, &view, &camera, &error));
        sinew_framing_release(framing);
        shoot();
        int least[2] = {SIDE, SIDE}, most[2] = {0, 0};
        for (int i = 0; i < 2 * SIDE * SIDE; i++) {
            const int axis = i % 2, at = axis ? i / 2 / SIDE : i / 2 % SIDE;
            const bool covered = sinew_picture_pixels(picture)[i / 2].a > 0;
            least[axis] = covered && at < least[axis] ? at : least[axis];
            most[axis] = covered && at >= most[axis] ? at + 1 : most[axis];
        }
        NEAR(fmax(most[0] - least[0], most[1] - least[1]), view.fill * SIDE, 3);
        NEAR(least[0] + most[0], SIDE, 3);
        NEAR(least[1] + most[1], SIDE, 3);
    }
    sinew_mesh_release(square);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(many_joints_influences_and_morphs_agree_with_the_cpu), STUDIO_TEST(real_models_agree_with_the_cpu),
        STUDIO_TEST(a_mirror_image_keeps_its_front), STUDIO_TEST(lines_points_and_bones_are_drawn),
        STUDIO_TEST(framing_fills_the_picture_at_any_scale)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
