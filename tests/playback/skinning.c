#include "support/figures.h"

#include <math.h>

enum { MOST_VERTICES = 150, MOST_INFLUENCES = 6, MORPHS = 3 };

static float positions[MOST_VERTICES * 3], normals[MOST_VERTICES * 3], morphs[2][MORPHS * MOST_VERTICES * 3];

/* With few joints the skinner keeps the mesh's order, and with many it sorts. */
static sinew_mesh *random_mesh(int32_t joint_count)
{
    static uint32_t joints[MOST_VERTICES * MOST_INFLUENCES];
    static float weights[MOST_VERTICES * MOST_INFLUENCES];
    sinew_mesh_desc desc;
    sinew_mesh_desc_init(&desc, sizeof desc);
    desc.topology = SINEW_TOPOLOGY_POINTS;
    desc.vertex_count = 1 + random_below(MOST_VERTICES);
    desc.influence_count = random_below(MOST_INFLUENCES + 1);
    desc.morph_count = MORPHS;
    for (size_t i = 0; i < COUNT(joints); i++) {
        joints[i] = (uint32_t)random_below(joint_count);
        weights[i] = random_below(2) ? random_between(0, 1) : 0;
    }
    for (size_t i = 0; i < COUNT(morphs[0]); i++) {
        positions[i % COUNT(positions)] = random_between(-1, 1);
        normals[i % COUNT(normals)] = random_between(0.5F, 1);
        morphs[0][i] = i / 60 % 2 ? random_between(-0.2F, 0.2F) : 0;
        morphs[1][i] = morphs[0][i] / 2;
    }
    desc.positions = positions;
    desc.normals = normals;
    desc.joints = joints;
    desc.weights = weights;
    desc.morph_positions = morphs[0];
    desc.morph_normals = morphs[1];
    sinew_mesh *mesh;
    OK(sinew_mesh_create(context, &desc, &mesh, &error));
    return kept(mesh);
}

static sinew_vec3 morphed(const sinew_mesh_desc *mesh, const float *base, const float *offsets, const float *weights,
                          int v)
{
    float sum[3];
    for (int i = 0; i < 3; i++) {
        sum[i] = base[3 * v + i];
        for (int t = 0; weights != NULL && t < MORPHS; t++) {
            sum[i] += weights[t] * offsets[3 * (t * mesh->vertex_count + v) + i];
        }
    }
    return (sinew_vec3){sum[0], sum[1], sum[2]};
}

static sinew_mat4 blended(const sinew_mesh_desc *mesh, const sinew_mat4 *palette, bool rigid, int v)
{
    if (rigid || mesh->influence_count == 0) {
        return palette[0];
    }
    sinew_mat4 sum = {{0}};
    for (int at = v * mesh->influence_count; at < (v + 1) * mesh->influence_count; at++) {
        for (int i = 0; i < 16; i++) {
            sum.m[i] += mesh->weights[at] * palette[mesh->joints[at]].m[i];
        }
    }
    return sum;
}

static sinew_vec3 turned(sinew_mat4 matrix, sinew_vec3 normal, bool exact)
{
    matrix.m[12] = matrix.m[13] = matrix.m[14] = 0;
    if (!exact) {
        return sinew_mat4_apply(&matrix, normal);
    }
    REQUIRE(sinew_mat4_invert(&matrix, &matrix));
    float n[3];
    for (int i = 0; i < 3; i++) {
        n[i] = matrix.m[4 * i] * normal.x + matrix.m[4 * i + 1] * normal.y + matrix.m[4 * i + 2] * normal.z;
    }
    const float length = hypotf(hypotf(n[0], n[1]), n[2]);
    return (sinew_vec3){n[0] / length, n[1] / length, n[2] / length};
}

static void check_skinning(int way)
{
    const int32_t joint_count = way & 1 ? 2 : 20;
    sinew_mat4 palette[20];
    sinew_mat3x4 rows[20];
    for (int32_t j = 0; j < joint_count; j++) {
        sinew_transform frame = {.translation = random_vector(-1, 1)};
        frame.rotation = sinew_quat_from_euler(random_vector(-0.5F, 0.5F), SINEW_EULER_XYZ);
        frame.scale = random_vector(0.5F, 2);
        frame.scale.x *= way % 3 == 0 ? -1 : 1;
        palette[j] = sinew_transform_to_mat4(&frame);
        for (int i = 0; i < 12; i++) {
            rows[j].m[i] = palette[j].m[i % 4 * 4 + i / 4];
        }
    }
    const sinew_mesh *made = random_mesh(joint_count);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(made);
    sinew_skinner *skinner;
    OK(sinew_skinner_create(made, &skinner, &error));
    sinew_vec3 out[2 * MOST_VERTICES + 1] = {0};
    sinew_skinning_desc job;
    sinew_skinning_desc_init(&job, sizeof job);
    job.layout = way & 2 ? SINEW_MATRIX_3X4 : SINEW_MATRIX_4X4;
    job.matrices = way & 2 ? (void *)rows : (void *)palette;
    job.matrix_count = joint_count;
    job.morph_weights = way & 4 ? (float[]){0.7F, 0, -1.5F} : NULL;
    job.exact_normals = way & 8;
    job.rigid = way % 7 == 0;
    const int apart = way & 16 ? 2 : 1, first_normal = way & 16 ? 1 : mesh->vertex_count;
    job.positions = (sinew_buffer){out, sizeof out, (size_t)apart * sizeof *out};
    job.normals = (sinew_buffer){out + first_normal, sizeof out, (size_t)apart * sizeof *out};
    OK(sinew_skinner_run(kept(skinner), &job, &error));
    for (int v = 0; v < mesh->vertex_count; v++) {
        const sinew_mat4 matrix = blended(mesh, palette, job.rigid, v);
        const sinew_vec3 p = sinew_mat4_apply(&matrix, morphed(mesh, positions, morphs[0], job.morph_weights, v));
        const sinew_vec3 n = turned(matrix, morphed(mesh, normals, morphs[1], job.morph_weights, v), job.exact_normals);
        VEC3_NEAR(out[v * apart], p.x, p.y, p.z, 1e-5);
        VEC3_NEAR(out[first_normal + v * apart], n.x, n.y, n.z, 1e-5);
    }
    REQUIRE(out[2 * mesh->vertex_count].x == 0);
    job.matrix_count = 0;
    FAILS(sinew_skinner_run(skinner, &job, &error), SINEW_ERROR_ARGUMENT, "matrix_count is 0");
}

static void every_kernel_skins_as_the_formula_says(void **state)
{
    (void)state;
    for (sinew_simd simd = SINEW_SIMD_PLAIN; sinew_simd_name(simd) != NULL; simd++) {
        if (sinew_simd_available(simd)) {
            sinew_context_release(context);
            context = make_context(simd, 1);
            for (int way = 0; way < 96; way++) {
                check_skinning(way);
            }
        }
    }
}

static void animated_bounds_hold_every_vertex(void **state)
{
    (void)state;
    for (int round = 0; round < 30; round++) {
        sinew_rig_builder *builder = simple_builder();
        const sinew_mesh *mesh = random_mesh(SIMPLE_JOINTS);
        const bool rigid = sinew_mesh_describe(mesh)->influence_count == 0;
        OK(sinew_rig_builder_enclose(builder, mesh, rigid ? SINEW_NONE : 0, ROOT, &error));
        sinew_rig *rig;
        OK(sinew_rig_create(builder, &rig, &error));
        sinew_pose *pose = pose_of(kept(rig));
        OK(sinew_clip_evaluate(random_clip(rig, 3), 0.2, pose, &error));
        sinew_mat4 palette[SIMPLE_JOINTS];
        sinew_box box;
        sinew_output output = no_output();
        output.palettes = (sinew_buffer){palette, sizeof palette, 0};
        output.bounds = (sinew_buffer){&box, sizeof box, 0};
        OK(sinew_pose_write(pose, &output, &error));
        for (int v = 0; v < sinew_mesh_describe(mesh)->vertex_count; v++) {
            const sinew_mat4 matrix = blended(sinew_mesh_describe(mesh), palette, rigid, v);
            const sinew_vec3 p = sinew_mat4_apply(
                &matrix, morphed(sinew_mesh_describe(mesh), positions, morphs[0], (float[]){1, -1, 1}, v));
            const sinew_box grown = sinew_box_union(box, (sinew_box){p, p});
            VEC3_NEAR(grown.min, box.min.x, box.min.y, box.min.z, 1e-5);
            VEC3_NEAR(grown.max, box.max.x, box.max.y, box.max.z, 1e-5);
        }
        REQUIRE(box.max.x - box.min.x < 14);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(every_kernel_skins_as_the_formula_says),
        FIGURE_TEST(animated_bounds_hold_every_vertex),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
