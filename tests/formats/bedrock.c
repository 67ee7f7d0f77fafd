#include "support/texts.h"

#include <sinew/bedrock.h>

#include <math.h>

/* clang-format off */
#define JSON(...) #__VA_ARGS__

static const char geometry[] = JSON({"format_version": "1.12.0", "minecraft:geometry": [{
    "description": {"identifier": "geometry.toy", "texture_width": 32, "texture_height": 16},
    "bones": [{"name": "Hand", "parent": "arm", "pivot": [-16, 0, 0], "locators": {"grip": [-16, 8, 0]}},
              {"name": "Arm", "pivot": [0, 0, 0], "rotation": [0, 0, 90],
               "cubes": [{"origin": [0, 0, 0], "size": [4, 2, 1], "uv": [8, 4]}]}]}]});

static const char animations[] = JSON({"format_version": "1.8.0", "animations": {"wave": {
    "loop": "hold_on_last_frame",
    "bones": {"ARM": {"rotation": {"2.0": [0, 0, 360], "0.0": {"vector": [0, 0, "q.anim_time * 0"]}}},
              "hand": {"scale": 2}},
    "sound_effects": {"0.5": {"effect": "swish"}},
    "particle_effects": {"1": [{"effect": "dust", "locator": "grip"}]}}}});
/* clang-format on */

/* Only its header is looked at: 64 wide and 96 high, so three frames of the size that is declared. */
static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x40\0\0\0\x60";

static served_file files[] = {{"in/toy.geo.json", geometry, sizeof geometry - 1}, {"in/toy.png", png, sizeof png}, {0}};

static void an_animation_brings_its_geometry_and_texture(void **state)
{
    (void)state;
    const sinew_asset *asset = load_text_as(animations, "in/toy.animation.json", serving(files));
    assert_int_equal(sinew_asset_warning_count(asset), 0);
    const sinew_clip *clip = sinew_asset_clip(asset, 0);
    assert_int_equal(sinew_clip_describe(clip)->loop, SINEW_LOOP_HOLD);
    NEAR(sinew_clip_duration(clip), 2, 0);
    assert_string_equal(sinew_clip_marker(clip, 0)->name, "sound");
    assert_string_equal(sinew_clip_marker(clip, 1)->value, "dust@grip");
    /* Angles add to the rest's, and go the long way round. */
    VEC3_NEAR(joint_at(asset, 0, "Hand"), 0, 1, 0, 1e-6);
    VEC3_NEAR(joint_at(asset, 0.5, "Hand"), -1, 0, 0, 1e-6);
    VEC3_NEAR(point_at(sinew_asset_rig(asset, 0), clip, 1, "Hand", (sinew_vec3){1, 0, 0}), 0, -3, 0, 1e-6);
    VEC3_NEAR(sinew_rig_attachment(sinew_asset_rig(asset, 0), 0)->offset.translation, 0, 0.5F, 0, 0);
    REQUIRE(sinew_asset_material(asset, 0)->base_color_texture.nearest);
    assert_string_equal(sinew_asset_image(asset, 0)->name, "toy.png");
    assert_int_equal(sinew_asset_rig_count(load_text(animations)), 0);
    REQUIRE(warns(load_text(geometry), "no test.png beside it"));
}

/* The texel at the corner of the face with this normal that lies farthest along `towards`. */
static sinew_vec3 texel_at(const char *text, sinew_vec3 normal, sinew_vec3 towards)
{
    const sinew_asset *asset = load_text_as(text, "in/toy.geo.json", serving(files));
    const sinew_mesh_desc *mesh = sinew_mesh_describe(sinew_asset_shape(asset, 0)->mesh);
    const sinew_vec3 *points = (const sinew_vec3 *)mesh->positions, *normals = (const sinew_vec3 *)mesh->normals;
    sinew_vec3 texel = {-1, -1, 0};
    float best = -INFINITY;
    for (int32_t i = 0; i < mesh->index_count; i += 3) {
        const sinew_vec3 a = points[mesh->indices[i]], b = points[mesh->indices[i + 1]],
                         c = points[mesh->indices[i + 2]];
        const sinew_vec3 n = normals[mesh->indices[i]], u = {b.x - a.x, b.y - a.y, b.z - a.z},
                         v = {c.x - a.x, c.y - a.y, c.z - a.z};
        REQUIRE(n.x * (u.y * v.z - u.z * v.y) + n.y * (u.z * v.x - u.x * v.z) + n.z * (u.x * v.y - u.y * v.x) > 0);
    }
    for (int32_t v = 0; v < mesh->vertex_count; v++) {
        const float reach = points[v].x * towards.x + points[v].y * towards.y + points[v].z * towards.z;
        if (normals[v].x * normal.x + normals[v].y * normal.y + normals[v].z * normal.z > 0.9F && reach > best) {
            best = reach;
            texel = (sinew_vec3){mesh->uvs[0][2 * v] * 32, mesh->uvs[0][2 * v + 1] * 48, 0};
        }
    }
    return texel;
}

static void cubes_are_unwrapped_into_the_top_frame(void **state)
{
    (void)state;
    const sinew_vec3 front = {0, 0, -1}, right = {1, 0, 0}, below = {0, -1, 0}, corner = {1, 1, 1};
    VEC3_NEAR(texel_at(geometry, front, corner), 9, 5, 0, 0.02);
    VEC3_NEAR(texel_at(geometry, right, corner), 8, 5, 0, 0.02);
    VEC3_NEAR(texel_at(geometry, below, corner), 13, 4, 0, 0.02);
    const char *mirrored = replaced(geometry, "\"uv\"", "\"mirror\": true, \"uv\"");
    VEC3_NEAR(texel_at(mirrored, front, corner), 13, 5, 0, 0.02);
    VEC3_NEAR(texel_at(mirrored, right, corner), 14, 5, 0, 0.02);
    const char *own = replaced(geometry, "[8, 4]", "{\"north\": {\"uv\": [2, 3], \"uv_size\": [6, 7]}}");
    VEC3_NEAR(texel_at(own, front, corner), 2, 3, 0, 0.02);
    VEC3_NEAR(texel_at(own, right, corner), -1, -1, 0, 0);
    const char *turned = replaced(own, "[6, 7]", "[6, 7], \"uv_rotation\": 90");
    VEC3_NEAR(texel_at(turned, front, corner), 2, 10, 0, 0.02);
}

static void an_old_geometry_builds_on_its_parent(void **state)
{
    (void)state;
    const sinew_asset *asset = load_text(JSON({
        "geometry.b:geometry.a" : {"bones" : [ {"name" : "head", "cubes" : [ {"size" : [ 1, 1, 0 ]} ]} ]},
        "geometry.a" : {"bones" : [ {"name" : "head", "pivot" : [ 0, 32, 0 ], "cubes" : [ {"size" : [ 1, 1, 1 ]} ]} ]}
    }));
    assert_string_equal(sinew_rig_describe(sinew_asset_rig(asset, 0))->name, "geometry.b");
    VEC3_NEAR(joint_at(asset, 0, "head"), 0, 2, 0, 0);
    assert_int_equal(sinew_mesh_describe(sinew_asset_shape(asset, 0)->mesh)->vertex_count, 4 * (6 + 2));
    assert_int_equal(sinew_mesh_describe(sinew_asset_shape(asset, 1)->mesh)->vertex_count, 4 * 6);
}

static sinew_clip *clip_of(const char *settings, const char *bones)
{
    char text[2048];
    (void)snprintf(text, sizeof text, "{\"animations\": {\"a\": {%s \"bones\": {%s}}}}", settings, bones);
    return sinew_asset_clip(load_text(text), 0);
}

static float height_at(const sinew_clip *clip, double time)
{
    return 16 * point_at(simple_rig(), clip, time, "root", (sinew_vec3){0, 0, 0}).y -
           16 * point_at(simple_rig(), NULL, 0, "root", (sinew_vec3){0, 0, 0}).y;
}

static void keys_ease_as_geckolib_has_them(void **state)
{
    (void)state;
    static const struct {
        const char *easing;
        double at_0_7;
    } cases[] = {{"\"easeInQuad\"", 0.49},
                 {"\"EASEOUTSINE\"", 0.891007},
                 {"\"easeInOutBack\"", 1.014514},
                 {"\"easeInBack\", \"easingArgs\": [2]", -0.157265},
                 {"\"easeInElastic\"", 1.054999},
                 {"\"easeInBounce\"", 0.861250},
                 {"\"step\", \"easingArgs\": [4]", 0.5},
                 {"\"easeSideways\"", 0.7}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        char bones[256];
        (void)snprintf(bones, sizeof bones,
                       "\"root\": {\"position\": {\"0\": 0, \"1\": {\"vector\": [0, 1, 0], \"easing\": %s}}}",
                       cases[i].easing);
        check_near(height_at(clip_of("", bones), 0.7), cases[i].at_0_7, 2e-5, cases[i].easing, __FILE__, __LINE__);
        release_kept();
    }
}

/* Molang anywhere makes the curve a function, which must move as its keys would. */
static void jumps_and_splines_are_the_same_as_keys_and_as_a_function(void **state)
{
    (void)state;
    static const char bones[] =
        "\"root\": {\"position\": {\"0\": [0, 0, 0], \"1\": {\"post\": 8, \"lerp_mode\": \"catmullrom\"},"
        "\"3\": {\"pre\": 4, \"post\": 2}, \"4\": 0}}";
    const sinew_clip *keyed = clip_of("\"loop\": true,", bones);
    const sinew_clip *formula = clip_of("\"loop\": true,", replaced(bones, "[0, 0, 0]", "[0, \"0 * q.anim_time\", 0]"));
    REQUIRE(sinew_clip_curve(keyed, 0)->function == NULL && sinew_clip_curve(formula, 0)->function != NULL);
    static const double truth[][2] = {{0.5, 4.125}, {2, 6.75}, {2.99999, 4}, {3, 2}, {3.5, 1}};
    for (size_t i = 0; i < COUNT(truth); i++) {
        NEAR(height_at(keyed, truth[i][0]), truth[i][1], 1e-4);
        NEAR(height_at(formula, truth[i][0]), truth[i][1], 1e-4);
    }
}

static void molang_with_no_length_has_no_end(void **state)
{
    (void)state;
    static const char bones[] = "\"root\": {\"position\": [0, \"q.anim_time\", 0], \"scale\": 1}";
    REQUIRE(isinf(sinew_clip_duration(clip_of("", bones))));
    NEAR(height_at(clip_of("", bones), 100), 100, 1e-4);
    NEAR(height_at(clip_of("\"animation_length\": 3, \"blend_weight\": 0.5,", bones), 100), 1.5, 1e-5);
}

static void a_bow_carries_a_block_bodys_head_and_arms(void **state)
{
    (void)state;
    const sinew_clip *bow =
        clip_of("\"timeline\": {\"0\": \"x\"},", "\"waist\": {\"rotation\": [90, 0, 0]}, \"tail\": {\"scale\": 2},"
                                                 "\"right_arm\": {\"rotation\": [-90, 0, 0], \"position\": [0, 2, 0]}");
    REQUIRE(sinew_bedrock_drives_player(sinew_clip_curve(bow, 0)) &&
            !sinew_bedrock_drives_player(sinew_clip_curve(bow, 1)));
    sinew_clip *fitted;
    OK(sinew_bedrock_fit_player(bow, NULL, &fitted, &error));
    release_kept();
    kept(fitted);
    assert_int_equal(sinew_clip_marker_count(fitted), 1);
    sinew_rig *flat =
        sinew_asset_rig(load_text(JSON({
                            "geometry.flat" : {
                                "bones" : [
                                    {"name" : "root"}, {"name" : "head", "parent" : "root", "pivot" : [ 0, 24, 0 ]},
                                    {"name" : "rightArm", "parent" : "root", "pivot" : [ -5, 22, 0 ]},
                                    {"name" : "leftLeg", "parent" : "root", "pivot" : [ 2, 12, 0 ]}
                                ]
                            }
                        })),
                        0);
    VEC3_NEAR(point_at(flat, fitted, 0, "head", (sinew_vec3){0, 1, 0}), 0, 0.75F, -1.75F, 1e-6);
    VEC3_NEAR(point_at(flat, fitted, 0, "rightArm", (sinew_vec3){0, -1, 0}), 0.3125F, -0.25F, -0.75F, 1e-6);
    for (int32_t i = 0; i < sinew_clip_curve_count(fitted); i++) {
        REQUIRE(strstr(sinew_clip_curve(fitted, i)->target, "Leg") == NULL);
    }
    FAILS(sinew_bedrock_fit_player(fitted, simple_rig(), &fitted, &error), SINEW_ERROR_ARGUMENT, "not a block body");
}

static void comments_are_allowed_and_faults_are_named(void **state)
{
    (void)state;
    const char *noted = replaced(geometry, "{\"format_version\": \"1.12.0\",",
                                 "\xef\xbb\xbf// a \" note\r\n{/* } */ \"url\": \"a//b\",");
    const sinew_asset *lenient = load_text(replaced(noted, "]}]}]}", "],},],},], // end\n}"));
    VEC3_NEAR(joint_at(lenient, 0, "Hand"), 0, 1, 0, 1e-6);
    OK(try_text("```json\n{\"animations\": {}}\n```\n"));
    FAILS(try_text(replaced(animations, "360", "null")), SINEW_ERROR_DATA, "each axis");
    REQUIRE(warns(load_text(replaced(geometry, "\"arm\"", "\"hand\"")), "is not another bone"));
    FAILS(try_text(replaced(geometry, "\"Arm\",", "\"Arm\", \"parent\": \"hand\",")), SINEW_ERROR_DATA, "cycle");
    FAILS(try_text(replaced(geometry, "[4, 2, 1]", "[4, 2]")), SINEW_ERROR_DATA, "bones[1].cubes[0].size");
    FAILS(try_text(replaced(animations, "\"2.0\"", "\"end\"")), SINEW_ERROR_DATA,
          "wave.bones.ARM.rotation: \"end\" is not a time");
    FAILS(try_text(replaced(animations, "[0, 0, 360]", "[0, 0]")), SINEW_ERROR_DATA, "one item or three");
    FAILS(try_text("{\"geometry.a:geometry.a\": {}}"), SINEW_ERROR_DATA, "cycle");
    FAILS(try_text("{\"meta\": {\"model_format\": \"bedrock\"}, \"animations\": []}"), SINEW_ERROR_UNSUPPORTED,
          "Export Bedrock Geometry");
    FAILS(try_text("{\"animation_controllers\": {}}"), SINEW_ERROR_UNSUPPORTED, "give the .animation.json");
    survives_damage(geometry, 3, 300);
    survives_damage(animations, 3, 300);
}

static sinew_result try_toy(void *unused)
{
    (void)unused;
    return try_bytes(animations, strlen(animations), "in/toy.animation.json", serving(files));
}

static void it_keeps_within_the_memory_that_it_has(void **state)
{
    (void)state;
    fail_each_allocation(try_toy, NULL);
    sinew_load_desc desc = serving(NULL);
    desc.max_decoded_bytes = sizeof geometry + 200;
    FAILS(try_bytes(geometry, strlen(geometry), NULL, desc), SINEW_ERROR_LIMIT, "max_decoded_bytes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(an_animation_brings_its_geometry_and_texture),
        FIGURE_TEST(cubes_are_unwrapped_into_the_top_frame),
        FIGURE_TEST(an_old_geometry_builds_on_its_parent),
        FIGURE_TEST(keys_ease_as_geckolib_has_them),
        FIGURE_TEST(jumps_and_splines_are_the_same_as_keys_and_as_a_function),
        FIGURE_TEST(molang_with_no_length_has_no_end),
        FIGURE_TEST(a_bow_carries_a_block_bodys_head_and_arms),
        FIGURE_TEST(comments_are_allowed_and_faults_are_named),
        FIGURE_TEST(it_keeps_within_the_memory_that_it_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
