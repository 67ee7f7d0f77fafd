#include "support/figures.h"

#include <math.h>

static sinew_mesh_desc triangle(void)
{
    static const float positions[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    static const uint32_t joints[] = {1, 2, 3, 4, 300, 9, 7, 7, 7, 7, 7, 7, 5, 6, 0, 0, 0, 0};
    static const float weights[] = {1, 2, 3, 4, 10, 0, 0, 0, 0, 0, 0, 0, 0.1F, 0.2F, 0, 0, 0, 0};
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.vertex_count = 3;
    desc.positions = positions;
    desc.influence_count = 6;
    desc.joints = joints;
    desc.weights = weights;
    return desc;
}

static sinew_mesh *create(sinew_mesh_desc desc)
{
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    return kept(mesh);
}

static void a_mesh_fills_in_what_it_lacks(void **state)
{
    (void)state;
    const sinew_mesh_desc *mesh = sinew_mesh_describe(create(triangle()));
    REQUIRE(mesh->index_count == 3 && mesh->indices[2] == 2 && mesh->flat_shaded);
    ALL_NEAR(mesh->normals + 3, ((float[]){0, 0, 1}), 3, 0);
    REQUIRE(mesh->influence_count == 5 && mesh->joints[0] == 300 && mesh->joints[5] == 7);
    ALL_NEAR(mesh->weights, ((float[]){0.5F, 0.2F, 0.15F, 0.1F, 0.05F, 1, 0}), 7, 1e-7);
}

static void vertices_come_with_the_four_strongest_weights(void **state)
{
    (void)state;
    struct vertex {
        float position[3], color[4];
        uint16_t joints[4];
        uint8_t weights[4];
    } vertices[3];
    sinew_vertex_layout layout;
    sinew_vertex_layout_init(&layout, sizeof layout);
    layout.position = offsetof(struct vertex, position);
    layout.color = offsetof(struct vertex, color);
    layout.joints = offsetof(struct vertex, joints);
    layout.weights = offsetof(struct vertex, weights);
    layout.weight_bytes = 1;
    const sinew_mesh *mesh = create(triangle());
    OK(sinew_mesh_write_vertices(mesh, &layout, (sinew_buffer){vertices, sizeof vertices, 0}, &error));
    assert_memory_equal(vertices[0].joints, ((uint16_t[]){300, 4, 3, 2}), 8);
    assert_memory_equal(vertices[0].weights, ((uint8_t[]){134, 54, 40, 27}), 4);
    assert_memory_equal(vertices[2].weights, ((uint8_t[]){170, 85, 0, 0}), 4);
    REQUIRE(vertices[2].position[1] == 1 && vertices[2].color[3] == 1);

    FAILS(sinew_mesh_write_vertices(mesh, &layout, (sinew_buffer){vertices, sizeof vertices - 1, 0}, &error),
          SINEW_ERROR_ARGUMENT, "needs 120");
    layout.joint_bytes = 1;
    FAILS(sinew_mesh_write_vertices(mesh, &layout, (sinew_buffer){vertices, sizeof vertices, 0}, &error),
          SINEW_ERROR_ARGUMENT, "joint 300");
}

static void a_mesh_made_from_another_has_its_weights_exactly(void **state)
{
    (void)state;
    sinew_mesh_desc desc = triangle();
    for (int i = 1; i <= 200; i++) {
        const float weights[18] = {0.37F * (float)i, 1.7F, 0.013F * (float)(i * i), 0.3F};
        desc.weights = weights;
        sinew_mesh *first, *second;
        OK(sinew_mesh_create(context, &desc, &first, &error));
        OK(sinew_mesh_create(context, sinew_mesh_describe(first), &second, &error));
        ALL_NEAR(sinew_mesh_describe(first)->weights, sinew_mesh_describe(second)->weights, 4, 0);
        sinew_mesh_release(first);
        sinew_mesh_release(second);
    }
}

static void bad_geometry_is_refused(void **state)
{
    (void)state;
    sinew_mesh *mesh;
    sinew_mesh_desc desc = triangle();
    desc.index_count = 3;
    desc.indices = (uint32_t[]){0, 1, 3};
    FAILS(sinew_mesh_create(context, &desc, &mesh, &error), SINEW_ERROR_ARGUMENT, "index 2 is 3");
    desc = triangle();
    desc.positions = (float[9]){[4] = NAN};
    FAILS(sinew_mesh_create(context, &desc, &mesh, &error), SINEW_ERROR_ARGUMENT, "position of vertex 1");
    FAILS(sinew_rig_builder_enclose(simple_builder(), create(triangle()), 0, ROOT, &error), SINEW_ERROR_ARGUMENT,
          "joint 300");
}

static void vertices_are_padded_to_the_layouts_influences(void **state)
{
    (void)state;
    sinew_vertex_layout layout;
    sinew_vertex_layout_init(&layout, sizeof layout);
    layout.influence_count = 6;
    layout.joints = 0;
    layout.joint_bytes = 4;
    uint32_t joints[3][6];
    OK(sinew_mesh_write_vertices(create(triangle()), &layout, (sinew_buffer){joints, sizeof joints, 0}, &error));
    assert_memory_equal(joints[0], ((uint32_t[]){300, 4, 3, 2, 1, 0}), sizeof joints[0]);
    layout.joints = SINEW_NONE;
    layout.weights = 0;
    layout.weight_bytes = 2;
    uint16_t shorts[3][6];
    OK(sinew_mesh_write_vertices(create(triangle()), &layout, (sinew_buffer){shorts, sizeof shorts, 0}, &error));
    assert_memory_equal(shorts[2], ((uint16_t[]){43690, 21845, 0, 0, 0, 0}), sizeof shorts[2]);

    /* A mesh with no weights follows its first matrix. */
    sinew_mesh_desc rigid = triangle();
    rigid.influence_count = 0;
    layout.weight_bytes = 4;
    float floats[3][6];
    OK(sinew_mesh_write_vertices(create(rigid), &layout, (sinew_buffer){floats, sizeof floats, 0}, &error));
    ALL_NEAR(floats[1], ((float[6]){1}), 6, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_mesh_fills_in_what_it_lacks),
        FIGURE_TEST(vertices_come_with_the_four_strongest_weights),
        FIGURE_TEST(a_mesh_made_from_another_has_its_weights_exactly),
        FIGURE_TEST(bad_geometry_is_refused),
        FIGURE_TEST(vertices_are_padded_to_the_layouts_influences),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
