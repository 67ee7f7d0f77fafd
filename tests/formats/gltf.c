/* A small model, served from memory and spoilt in one way at a time. */
#include "support/figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char clean_text[] =
    "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0,2]}],\n"
    "\"nodes\":[{\"name\":\"hip\",\"children\":[1]},{\"name\":\"gen\xc3\xb6u\",\"translation\":[0,1,0]},\n"
    "  {\"name\":\"body\",\"mesh\":0,\"skin\":0}],\n"
    "\"skins\":[{\"joints\":[1,0]}],\n"
    "\"meshes\":[{\"weights\":[0.5],\"extras\":{\"targetNames\":[\"puff\"]},\"primitives\":[{\"material\":0,\"mode\":4,"
    "\n"
    "  \"attributes\":{\"POSITION\":0,\"JOINTS_0\":3,\"WEIGHTS_0\":4},\"targets\":[{\"POSITION\":0}]}]}],\n"
    "\"materials\":[{\"alphaMode\":\"MASK\",\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],\n"
    "\"textures\":[{\"source\":0,\"sampler\":0}],\"samplers\":[{\"magFilter\":9728,\"wrapT\":33071}],\n"
    "\"images\":[{\"uri\":\"skin%20map.png\"}],\n"
    "\"animations\":[{\"samplers\":[{\"input\":1,\"output\":2}],\n"
    "  \"channels\":[{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"translation\"}}]}],\n"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":3,\"type\":\"VEC3\"},\n"
    "  {\"bufferView\":0,\"byteOffset\":48,\"componentType\":5126,\"count\":2,\"type\":\"SCALAR\"},\n"
    "  {\"bufferView\":0,\"byteOffset\":0,\"componentType\":5126,\"count\":2,\"type\":\"VEC3\"},\n"
    "  {\"bufferView\":0,\"byteOffset\":56,\"componentType\":5121,\"count\":3,\"type\":\"VEC4\"},\n"
    "  "
    "{\"bufferView\":0,\"byteOffset\":68,\"componentType\":5121,\"normalized\":true,\"count\":3,\"type\":\"VEC4\"}],\n"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":80}],\n"
    "\"buffers\":[{\"uri\":\"data.bin\",\"byteLength\":80}]}";

typedef struct binary {
    float positions[12], times[2];
    uint8_t joints[12], weights[12];
} binary;

static const binary clean_binary = {
    {0, 0, 0, 4, 0, 0, 0, 4, 0, 4, 4, 0}, {0, 2}, {0, 1, 9, 9, 1}, {51, 204, 0, 0, 255, 0, 0, 0, 255}};

static char text[8192];
static binary data;
static int open_files;
static sinew_load_desc load_desc;

static sinew_result open_file(void *user, sinew_file *file)
{
    (void)user;
    const bool is_data = strcmp(file->path, "models/data.bin") == 0 || strcmp(file->path, "models/../data.bin") == 0;
    if (!is_data && strcmp(file->path, "models/skin map.png") != 0) {
        return SINEW_ERROR_NOT_FOUND;
    }
    file->bytes = is_data ? (const void *)&data : "\x89PNG";
    file->byte_count = is_data ? sizeof data : 4;
    open_files++;
    return SINEW_OK;
}

static void close_file(void *user, sinew_file *file)
{
    (void)user, (void)file;
    open_files--;
}

static void replace(const char *old, const char *fresh)
{
    char *at = strstr(text, old);
    REQUIRE(at != NULL);
    memmove(at + strlen(fresh), at + strlen(old), strlen(at + strlen(old)) + 1);
    for (size_t i = 0; fresh[i] != '\0'; i++) {
        at[i] = fresh[i];
    }
}

static void start_clean(void)
{
    memcpy(text, clean_text, sizeof clean_text);
    data = clean_binary;
    sinew_load_desc_init(&load_desc, sizeof load_desc);
    load_desc.open_file = open_file;
    load_desc.close_file = close_file;
}

static sinew_result load_bytes(const void *bytes, size_t size, sinew_asset **out_asset)
{
    const sinew_result result =
        sinew_asset_load_memory(context, bytes, size, "models/m.gltf", &load_desc, out_asset, &error);
    REQUIRE(open_files == 0 && (*out_asset != NULL) == (result == SINEW_OK));
    return result;
}

static sinew_result try_text(void *unused)
{
    (void)unused;
    sinew_asset *asset;
    const sinew_result result = load_bytes(text, strlen(text), &asset);
    sinew_asset_release(asset);
    return result;
}

static sinew_asset *loaded(const void *bytes, size_t size)
{
    sinew_asset *asset;
    OK(load_bytes(bytes, size, &asset));
    return kept(asset);
}

static void check_clean(const sinew_asset *asset, int32_t warnings)
{
    sinew_rig *rig = sinew_asset_rig(asset, 0);
    assert_int_equal(sinew_asset_warning_count(asset), warnings);
    REQUIRE(sinew_rig_joint_count(rig) == 3 && sinew_rig_find_joint(rig, "gen\xc3\xb6u") == 1);
    sinew_pose *pose = pose_of(rig);
    OK(sinew_clip_evaluate(sinew_asset_find_clip(asset, "clip_0", &error), 0.5, pose, &error));
    REQUIRE(sinew_pose_frame(pose, 1).m[12] == 1 &&
            sinew_pose_channel(pose, sinew_rig_find_channel(rig, "puff")) == 0.5F);
}

static void a_model_arrives_whole(void **state)
{
    (void)state;
    start_clean();
    const sinew_asset *asset = loaded(text, strlen(text));
    check_clean(asset, 0);
    const sinew_shape *shape = sinew_asset_shape(asset, 0);
    const sinew_mesh_desc *mesh = sinew_mesh_describe(shape->mesh);
    REQUIRE(shape->skin == 0 && shape->joint == 2 && shape->first_channel == 0 && mesh->influence_count == 2);
    REQUIRE(mesh->joints[0] == 1 && fabsf(mesh->weights[0] - 0.8F) < 1e-6F && mesh->morph_positions[3] == 4);
    const sinew_material *material = sinew_asset_material(asset, shape->material);
    const sinew_texture texture = material->base_color_texture;
    REQUIRE(material->alpha_mode == SINEW_ALPHA_MASK && material->metallic == 1 &&
            material->normal_texture.image == SINEW_NONE);
    REQUIRE(texture.nearest && texture.wrap_u == SINEW_WRAP_REPEAT && texture.wrap_v == SINEW_WRAP_CLAMP);
    assert_string_equal(sinew_asset_image(asset, texture.image)->media_type, "image/png");
}

static void each_fault_is_named_with_its_place(void **state)
{
    (void)state;
    const struct {
        const char *old, *fresh;
        sinew_result code;
        const char *words;
    } cases[] = {
        {"\"count\":3", "\"count\":7", SINEW_ERROR_DATA, "models/m.gltf: accessors[0]: it is out of range"},
        {"\"input\":1", "\"input\":5", SINEW_ERROR_DATA, "animations[0].samplers[0].input: index 5 is out of range"},
        {"\"output\":2", "\"output\":0", SINEW_ERROR_DATA, "its output has 3 elements, but its 2 keys need 2"},
        {"\"output\":2", "\"output\":1", SINEW_ERROR_DATA, "accessors[1] is a SCALAR"},
        {"\"translation\":[0,1,0]", "\"children\":[0]", SINEW_ERROR_DATA, "form a cycle"},
        {"\"mesh\":0", "\"children\":[1]", SINEW_ERROR_DATA, "nodes[2]: its child, node 1, is also a child of node 0"},
        {"[0,1,0]", "[0,1]", SINEW_ERROR_DATA, "nodes[1].translation: it has 2 numbers"},
        {"[0,1,0]", "[0,1e99,0]", SINEW_ERROR_DATA, "nodes[1].translation[1]"},
        {"[0,1,0]", "[0,NaN,0]", SINEW_ERROR_DATA, "line 2, column"},
        {"\"joints\":[1,0]", "\"joints\":[1]", SINEW_ERROR_DATA, "nodes[2]: a vertex is weighted to joint 1"},
        {"data.bin", "gone.bin", SINEW_ERROR_NOT_FOUND, "buffers[0]: \"gone.bin\""},
        {"data.bin", "../data.bin", SINEW_ERROR_LIMIT, "outside the model's folder"},
        {"data.bin", "a\\\\..\\\\..\\\\data.bin", SINEW_ERROR_LIMIT, "outside the model's folder"},
        {"data.bin", "https://example.invalid/data.bin", SINEW_ERROR_UNSUPPORTED, "never fetched"},
        {"data.bin", "data:;base64,@@@@", SINEW_ERROR_DATA, "not valid base64"},
        {"\"byteLength\":80}]}", "\"byteLength\":99}]}", SINEW_ERROR_DATA,
         "data.bin is cut off: it has 80 bytes of 99"},
        {"\"byteLength\":80", "\"byteLength\":81", SINEW_ERROR_DATA, "bufferViews[0]: it ends at byte 81"},
        {"\"bufferView\":0,\"componentType\":5126,\"count\":3", "\"componentType\":5126,\"count\":2000000000",
         SINEW_ERROR_LIMIT, "max_decoded_bytes"},
        {"\"2.0\"", "\"1.0\"", SINEW_ERROR_UNSUPPORTED, "version 1.0"},
        {"\"scene\":0", "\"extensionsRequired\":[\"ACME_bones\"]", SINEW_ERROR_UNSUPPORTED, "ACME_bones"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_clean();
        replace(cases[i].old, cases[i].fresh);
        FAILS(try_text(NULL), cases[i].code, cases[i].words);
    }
    start_clean();
    data.times[1] = NAN;
    FAILS(try_text(NULL), SINEW_ERROR_DATA,
          "animations[0].samplers[0]: the curve for \"gen\xc3\xb6u\": the time of key 1 is NaN");
    data.times[1] = -1;
    FAILS(try_text(NULL), SINEW_ERROR_DATA, "out of order");
    start_clean();
    replace("data.bin", "../data.bin");
    load_desc.allow_outside_paths = true;
    OK(try_text(NULL));
    load_desc.max_file_bytes = 100;
    FAILS(try_text(NULL), SINEW_ERROR_LIMIT, "max_file_bytes");
}

static void a_missing_texture_is_only_a_warning(void **state)
{
    (void)state;
    start_clean();
    replace("skin%20map.png", "lost.png");
    const sinew_asset *asset = loaded(text, strlen(text));
    check_clean(asset, 1);
    REQUIRE(strstr(sinew_asset_warning(asset, 0), "lost.png") != NULL && sinew_asset_image(asset, 0)->bytes == NULL);
}

static void text_reads_however_an_editor_saved_it(void **state)
{
    (void)state;
    start_clean();
    replace("{", "\xef\xbb\xbf\r\n {");
    check_clean(loaded(text, strlen(text) + 1), 0);
    start_clean();
    replace("\xc3\xb6", "\xf6");
    check_clean(loaded(text, strlen(text)), 1);
    for (size_t big = 0; big < 2; big++) {
        static uint8_t wide[2 * sizeof text];
        memset(wide, 0, sizeof wide);
        wide[big] = 0xff;
        wide[1 - big] = 0xfe;
        for (size_t i = 0; text[i] != '\0'; i++) {
            wide[2 + 2 * i + big] = (uint8_t)text[i];
        }
        check_clean(loaded(wide, 2 + 2 * strlen(text)), 0);
    }
}

static size_t make_glb(uint8_t *glb)
{
    start_clean();
    replace("\"uri\":\"data.bin\",", "");
    const uint32_t length = (uint32_t)strlen(text), total = 28 + length + (uint32_t)sizeof data;
    memcpy(glb, (uint32_t[]){0x46546c67, 2, total, length, 0x4e4f534a}, 20);
    memcpy(glb + 20, text, length + 1);
    memcpy(glb + 20 + length, (uint32_t[]){sizeof data, 0x4e4942}, 8);
    memcpy(glb + 28 + length, &data, sizeof data);
    return total;
}

static void a_file_cut_at_any_length_says_so(void **state)
{
    (void)state;
    static uint8_t glb[sizeof text];
    const size_t size = make_glb(glb);
    check_clean(loaded(glb, size), 0);
    sinew_asset *asset;
    for (size_t length = 1; length < size; length++) {
        FAILS(load_bytes(glb, length, &asset), SINEW_ERROR_DATA, "cut off");
        FAILS(load_bytes(clean_text, length % (sizeof clean_text - 2) + 1, &asset), SINEW_ERROR_DATA, "line ");
    }
    FAILS(load_bytes("", 0, &asset), SINEW_ERROR_DATA, "empty");
}

static void damage_anywhere_loads_and_plays_or_is_refused(void **state)
{
    (void)state;
    static uint8_t glb[sizeof text];
    int survivors = 0;
    for (int round = 0; round < 3000; round++) {
        const int32_t size = (int32_t)make_glb(glb);
        int32_t at = random_below(size);
        while (round % 2 && at + 1 < size && (glb[at] < '0' || glb[at] > '9')) {
            at++;
        }
        glb[at] = (uint8_t)(round % 2 ? '0' + random_below(10) : random_below(256));
        sinew_asset *asset;
        if (load_bytes(glb, (size_t)size, &asset) == SINEW_OK && sinew_asset_clip_count(kept(asset)) > 0) {
            sinew_animator *animator = animator_of(sinew_asset_rig(asset, 0));
            play_with(animator, sinew_asset_clip(asset, 0), play_defaults());
            advance_by(animator, 0.7);
            survivors += sinew_rig_joint_count(sinew_animator_rig(animator)) > 1 && isfinite(posed_x(animator, 1));
        }
        release_kept();
    }
    REQUIRE(survivors > 100);
}

static void strips_and_fans_become_triangles(void **state)
{
    (void)state;
    const uint32_t want[2][6] = {{0, 1, 2, 1, 3, 2}, {1, 2, 0, 2, 3, 0}};
    for (int fan = 0; fan < 2; fan++) {
        start_clean();
        replace("\"mode\":4", fan ? "\"mode\":6" : "\"mode\":5");
        replace("\"count\":3", "\"count\":4");
        replace(",\"JOINTS_0\":3,\"WEIGHTS_0\":4", "");
        const sinew_shape *shape = sinew_asset_shape(loaded(text, strlen(text)), 0);
        REQUIRE(shape->skin == SINEW_NONE && sinew_mesh_describe(shape->mesh)->index_count == 6);
        assert_memory_equal(sinew_mesh_describe(shape->mesh)->indices, want[fan], sizeof want[fan]);
    }
}

static void a_sheared_matrix_keeps_its_shear(void **state)
{
    (void)state;
    start_clean();
    replace("\"name\":\"hip\"", "\"name\":\"hip\",\"matrix\":[1,0,0,0,0.5,1,0,0,0,0,-2,0,7,8,9,1]");
    sinew_rig *rig = sinew_asset_rig(loaded(text, strlen(text)), 0);
    const sinew_mat4 hip = sinew_pose_frame(pose_of(rig), sinew_rig_find_joint(rig, "hip"));
    ALL_NEAR(hip.m, ((float[]){1, 0, 0, 0, 0.5F, 1, 0, 0, 0, 0, -2, 0, 7, 8, 9, 1}), 16, 1e-6);
}

static void running_out_of_memory_anywhere_is_a_clean_error(void **state)
{
    (void)state;
    start_clean();
    fail_each_allocation(try_text, NULL);
}

static void faults_that_need_not_stop_it_playing_are_warnings(void **state)
{
    (void)state;
    const struct {
        const char *old, *fresh;
        int32_t warnings;
    } cases[] = {{"{\"index\":0}", "{\"index\":4}", 1},
                 {"\"source\":0", "\"source\":4", 1},
                 {"\"MASK\"", "\"mask\"", 1},
                 {"\"uri\":\"skin%20map.png\"", "\"bufferView\":7", 1},
                 {"\"scene\":0", "\"scene\":5,\"scene\":0", 1},
                 {"[{\"POSITION\":0}]", "[{\"POSITION\":0,\"NORMAL\":-1}]", 0},
                 {"\"translation\":[0,1,0]", "\"matrix\":[0.707,0.708,0,0,-0.707,0.707,0,0,0,0,1,0,5,0,0,1]", 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        start_clean();
        replace(cases[i].old, cases[i].fresh);
        check_clean(loaded(text, strlen(text)), cases[i].warnings);
    }
}

static void primitives_of_the_same_vertices_share_them(void **state)
{
    (void)state;
    start_clean();
    replace("\"primitives\":[", "\"primitives\":[{\"attributes\":{\"POSITION\":0,\"NORMAL\":0}},"
                                "{\"mode\":0,\"attributes\":{\"POSITION\":0,\"NORMAL\":0}},");
    const sinew_asset *asset = loaded(text, strlen(text));
    const sinew_mesh_desc *first = sinew_mesh_describe(sinew_asset_shape(asset, 0)->mesh);
    const sinew_mesh_desc *second = sinew_mesh_describe(sinew_asset_shape(asset, 1)->mesh);
    REQUIRE(first->positions == second->positions && first->topology != second->topology && second->index_count == 3);
    fail_each_allocation(try_text, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_model_arrives_whole),
        FIGURE_TEST(each_fault_is_named_with_its_place),
        FIGURE_TEST(a_missing_texture_is_only_a_warning),
        FIGURE_TEST(text_reads_however_an_editor_saved_it),
        FIGURE_TEST(a_file_cut_at_any_length_says_so),
        FIGURE_TEST(damage_anywhere_loads_and_plays_or_is_refused),
        FIGURE_TEST(strips_and_fans_become_triangles),
        FIGURE_TEST(a_sheared_matrix_keeps_its_shear),
        FIGURE_TEST(running_out_of_memory_anywhere_is_a_clean_error),
        FIGURE_TEST(faults_that_need_not_stop_it_playing_are_warnings),
        FIGURE_TEST(primitives_of_the_same_vertices_share_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
