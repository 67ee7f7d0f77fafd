#include "support/bodies.h"
#include "support/sight.h"

#include <stdio.h>
#include <stdlib.h>

static void parts_rest_where_roblox_has_them(void **state)
{
    (void)state;
    static const struct {
        const char *body, *part;
        sinew_vec3 centre;
    } rests[] = {{"r15", "Head", {0, 1.5F, 0}},           {"r15", "UpperTorso", {0, 0.2F, 0}},
                 {"r15", "LowerTorso", {0, -0.8F, 0}},    {"r15", "LeftHand", {-1.5F, -0.85F, 0}},
                 {"r15", "RightHand", {1.5F, -0.85F, 0}}, {"r15", "LeftFoot", {-0.5F, -2.85F, 0}},
                 {"r15", "RightFoot", {0.5F, -2.85F, 0}}, {"r6", "Head", {0, 1.5F, 0}},
                 {"r6", "Left Arm", {-1.5F, 0, 0}},       {"r6", "Right Leg", {0.5F, -2, 0}}};
    sinew_asset *bodies[] = {builtin("r15"), builtin("r6")};
    for (size_t i = 0; i < COUNT(rests); i++) {
        sinew_rig *rig = sinew_asset_rig(bodies[strcmp(rests[i].body, "r6") == 0], 0);
        const sinew_vec3 ahead = part_point(rig, NULL, 0, rests[i].part, (sinew_vec3){1, 0, -2});
        VEC3_NEAR(ahead, rests[i].centre.x + 1, rests[i].centre.y, -2, 5e-4);
    }
    const sinew_rig *r15 = sinew_asset_rig(bodies[0], 0);
    assert_int_equal(sinew_rig_joint_count(r15), 16);
    assert_int_equal(sinew_rig_channel_count(r15), 50);
    REQUIRE(sinew_rig_find_channel(r15, "RightUpperLipRaiser") != SINEW_NONE);
    const sinew_attachment *grip = sinew_rig_attachment(r15, sinew_rig_find_attachment(r15, "RightGripAttachment"));
    REQUIRE(grip != NULL && grip->joint == joint_named(r15, "RightHand"));
    const sinew_vec3 look = sinew_quat_rotate(grip->offset.rotation, (sinew_vec3){0, 0, -1});
    VEC3_NEAR(look, 0, -1, 0, 1e-6);
    sinew_asset_release(bodies[0]);
    sinew_asset_release(bodies[1]);
    FAILS(sinew_builtin_create(context, "r16", &bodies[0], &error), SINEW_ERROR_NOT_FOUND, "r15, r6 and block");
}

static sinew_vec3 direction_named(const char *word)
{
    static const struct {
        const char *word;
        sinew_vec3 direction;
    } words[] = {{"top", {0, 1, 0}},   {"up", {0, 1, 0}},     {"bottom", {0, -1, 0}},
                 {"down", {0, -1, 0}}, {"front", {0, 0, -1}}, {"forward", {0, 0, -1}},
                 {"back", {0, 0, 1}},  {"left", {-1, 0, 0}},  {"right", {1, 0, 0}}};
    for (size_t i = 0; i < COUNT(words); i++) {
        if (strcmp(word, words[i].word) == 0) {
            return words[i].direction;
        }
    }
    fail_at(__FILE__, __LINE__, "\"%s\" is no side or way", word);
}

/* A row is: | `joint` | motor | side way (remark) | ... */
static void check_row(sinew_rig *rig, const char *row)
{
    char joint[32], side[16], way[16];
    REQUIRE(sscanf(row, "| `%31[^`]", joint) == 1);
    const char *cell = strchr(row + 1, '|');
    for (int axis = 0; axis < 3; axis++) {
        REQUIRE(cell != NULL && (cell = strchr(cell + 1, '|')) != NULL && sscanf(cell, "| %15s %15s", side, way) == 2);
        sinew_clip *clip = turned(joint, (sinew_vec3){axis == 0 ? 30 : 0, axis == 1 ? 30 : 0, axis == 2 ? 30 : 0});
        const sinew_vec3 points = sinewi_vec3_subtract(part_point(rig, clip, 0, joint, direction_named(side)),
                                                       part_centre(rig, clip, 0, joint));
        if (fabsf(sinewi_vec3_dot(points, direction_named(way)) - 0.5F) > 1e-4F) {
            fail_at(__FILE__, __LINE__, "+%c on %s does not send its %s %s", 'X' + axis, joint, side, way);
        }
        sinew_clip_release(clip);
    }
}

static void the_manual_says_what_each_axis_does(void **state)
{
    (void)state;
    char text[4096];
    REQUIRE(getenv("SINEW_SOURCE") != NULL);
    (void)snprintf(text, sizeof text, "%s/docs/bodies.md", getenv("SINEW_SOURCE"));
    FILE *manual = fopen(text, "r");
    REQUIRE(manual != NULL);
    sinew_asset *body = NULL;
    int rows = 0;
    while (fgets(text, sizeof text, manual) != NULL) {
        if (text[0] == '#') {
            sinew_asset_release(body);
            body = strncmp(text, "### R", 5) == 0 ? builtin(text[5] == '6' ? "r6" : "r15") : NULL;
        } else if (body != NULL && strncmp(text, "| `", 3) == 0) {
            check_row(sinew_asset_rig(body, 0), text);
            rows++;
        }
    }
    (void)fclose(manual);
    assert_int_equal(rows, 15 + 6);
}

static sinew_r15_desc plain_humanoid(void)
{
    sinew_r15_desc desc;
    sinew_r15_desc_init(&desc, sizeof desc);
    return desc;
}

static void scales_move_the_joints_and_the_floor(void **state)
{
    (void)state;
    sinew_r15_desc desc = plain_humanoid();
    NEAR(sinew_r15_root_height(NULL), 3, 1e-3);
    desc.width_scale = 2;
    desc.height_scale = 1.5F;
    desc.head_scale = 3;
    NEAR(sinew_r15_root_height(&desc), 4.5, 1e-3);
    sinew_asset *body;
    OK(sinew_r15_create(context, &desc, &body, &error));
    const sinew_vec3 hand = part_centre(sinew_asset_rig(body, 0), NULL, 0, "RightHand");
    VEC3_NEAR(hand, 3, -0.85F * 1.5F, 0, 1e-3);
    NEAR(part_centre(sinew_asset_rig(body, 0), NULL, 0, "Head").y, 1.5 + 1.5, 1e-3);
    sinew_asset_release(body);

    desc = plain_humanoid();
    desc.proportion_scale = 1;
    NEAR(sinew_r15_root_height(&desc), 3, 1e-3);
    desc.body_type_scale = 1;
    OK(sinew_r15_create(context, &desc, &body, &error));
    const sinew_vec3 foot = part_centre(sinew_asset_rig(body, 0), NULL, 0, "RightFoot");
    REQUIRE(foot.x < 0.4F && foot.y < -3.5F);
    NEAR(foot.y - 0.15 * 1.45 * 1.03, -sinew_r15_root_height(&desc), 1e-3);
    sinew_asset_release(body);
    desc.depth_scale = 0;
    FAILS(sinew_r15_create(context, &desc, &body, &error), SINEW_ERROR_ARGUMENT, "depth_scale");
    NEAR(sinew_r15_root_height(&desc), 0, 0);
}

static void parts_and_clips_are_replaced_by_name(void **state)
{
    (void)state;
    sinew_mesh_desc triangle;
    sinew_mesh_desc_init(&triangle, sizeof triangle);
    triangle.vertex_count = 3;
    triangle.positions = (const float[]){1, 0, 0, 0, 1, 0, 0, 0, 1};
    sinew_r15_part parts[2];
    sinew_r15_part_init(&parts[0], sizeof parts[0]);
    parts[1] = parts[0];
    parts[0].name = "LeftArm";
    parts[0].has_color = true;
    parts[0].color[0] = 0.5F;
    parts[1].name = "Head";
    OK(sinew_mesh_create(context, &triangle, &parts[1].mesh, &error));
    sinew_r15_desc desc = plain_humanoid();
    desc.head_scale = 2;
    desc.parts = parts;
    desc.part_count = 2;
    desc.run = turned("Head", (sinew_vec3){10, 0, 0});
    sinew_asset *body;
    OK(sinew_r15_create(context, &desc, &body, &error));
    ALL_NEAR(sinew_asset_material(body, shape_named(body, "LeftHand")->material)->base_color,
             ((float[]){0.21404F, 0, 0, 1}), 4, 1e-5);
    REQUIRE(shape_named(body, "LeftHand")->material != shape_named(body, "RightHand")->material);
    NEAR(sinew_mesh_describe(shape_named(body, "Head")->mesh)->positions[0], 2, 0);
    REQUIRE(shape_named(body, "face") == NULL);
    assert_int_equal(sinew_clip_curve_count(sinew_asset_find_clip(body, "run", &error)), 1);
    sinew_asset_release(body);

    parts[1].name = "Torso";
    FAILS(sinew_r15_create(context, &desc, &body, &error), SINEW_ERROR_ARGUMENT, "LowerTorso");
    parts[1].name = "Haed";
    FAILS(sinew_r15_create(context, &desc, &body, &error), SINEW_ERROR_NOT_FOUND, "\"Head\"");
    sinew_mesh_release(parts[1].mesh);
    sinew_clip_release(desc.run);
}

static void each_side_of_the_face_follows_its_own_control(void **state)
{
    (void)state;
    sinew_asset *body = builtin("r15");
    const sinew_shape *face = shape_named(body, "face");
    REQUIRE(face != NULL);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(face->mesh);
    for (int32_t morph = 0; morph < mesh->morph_count; morph++) {
        const char *name = sinew_rig_channel(sinew_asset_rig(body, 0), face->first_channel + morph)->name;
        int moved = 0;
        for (int32_t v = 0; v < mesh->vertex_count; v++) {
            if (sinewi_vec3_length(sinewi_vec3_load(mesh->morph_positions + 3 * (morph * mesh->vertex_count + v))) >
                0) {
                moved++;
                REQUIRE(strncmp(name, mesh->positions[3 * v] > 0 ? "Left" : "Right", 4) != 0);
            }
            REQUIRE(mesh->positions[3 * v + 2] < -0.5F);
        }
        REQUIRE(moved > 0);
    }
    sinew_asset_release(body);
}

static void a_build_that_would_be_refused_has_no_height(void **state)
{
    (void)state;
    sinew_asset *asset;
    DESC(sinew_r15_part, part);
    part.name = "Head";
    part.has_color = true;
    DESC(sinew_r15_desc, desc);
    desc.parts = &part;
    desc.part_count = 1;
    NEAR(sinew_r15_root_height(&desc), 3, 1e-3);
#define BAD_BUILD(which, field, value, words)                                                                          \
    REFUSED_WITH((which).field, value,                                                                                 \
                 sinew_r15_root_height(&desc) == 0 ? sinew_r15_create(context, &desc, &asset, &error) : SINEW_OK,      \
                 words)
    BAD_BUILD(desc, size, 0, "sinew_r15_desc_init()");
    BAD_BUILD(desc, depth_scale, 1001, "depth_scale is 1001");
    BAD_BUILD(desc, body_type_scale, -1, "from 0 to 1");
    BAD_BUILD(desc, body_type_scale, 2, "from 0 to 1");
    BAD_BUILD(desc, proportion_scale, -1, "from 0 to 1");
    BAD_BUILD(desc, proportion_scale, 2, "from 0 to 1");
    BAD_BUILD(desc, part_count, -1, "part_count");
    BAD_BUILD(desc, parts, NULL, "parts are NULL");
    BAD_BUILD(part, size, 0, "sinew_r15_part_init()");
    BAD_BUILD(part, color[1], NAN, "\"Head\" is not finite");
    BAD_BUILD(part, transparency, NAN, "\"Head\" is not finite");
    part.name = NULL;
    FAILS_CLEANLY(sinew_r15_create(context, &desc, &asset, &error), SINEW_ERROR_NOT_FOUND, "no part \"\"");
    LACKS(sinew_r15_create(NULL, NULL, &asset, &error), "context");
    LACKS(sinew_r15_create(context, NULL, NULL, &error), "out_asset");
    LACKS(sinew_builtin_create(NULL, "r6", &asset, &error), "context");
    LACKS(sinew_builtin_create(context, NULL, &asset, &error), "name");
    LACKS(sinew_builtin_create(context, "r6", NULL, &error), "out_asset");
    sinew_clip *clip;
    LACKS(sinew_stock_clip_create(NULL, "walk", &clip, &error), "context");
    LACKS(sinew_stock_clip_create(context, NULL, &clip, &error), "name");
    LACKS(sinew_stock_clip_create(context, "walk", NULL, &error), "out_clip");
    REQUIRE(asset == NULL && clip == NULL && sinew_stock_clip_speed(NULL) == 0);
}

/* A body takes thousands of allocations, so each refusal is half as far again as the last. */
static void a_built_in_that_runs_out_of_memory_leaves_nothing(void **state)
{
    (void)state;
    for (int32_t i = 0; sinew_builtin_name(i) != NULL; i++) {
        const size_t start = allocations.calls;
        sinew_asset_release(builtin(sinew_builtin_name(i)));
        const size_t count = allocations.calls - start, live = allocations.live_bytes;
        for (size_t nth = 1; nth <= count; nth += 1 + nth / 2) {
            sinew_asset *asset;
            allocations.failing_call = allocations.calls + nth;
            FAILS(sinew_builtin_create(context, sinew_builtin_name(i), &asset, &error), SINEW_ERROR_MEMORY,
                  "out of memory");
            REQUIRE(asset == NULL && allocations.live_bytes == live);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(parts_rest_where_roblox_has_them),
        TEST(the_manual_says_what_each_axis_does),
        TEST(scales_move_the_joints_and_the_floor),
        TEST(parts_and_clips_are_replaced_by_name),
        TEST(each_side_of_the_face_follows_its_own_control),
        TEST(a_build_that_would_be_refused_has_no_height),
        TEST(a_built_in_that_runs_out_of_memory_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
