/* Skin sheets, boxes and the first-person arm against the corpus's answers. */
#include "formats/png_reader.h"
#include "support/blocks.h"

#include <jansson.h>
#include <sinew/resources.h>
#include <stdlib.h>

typedef struct pixels {
    uint8_t bytes[256 * 256 * 4 + 128];
    size_t size;
} pixels;

static json_t *read_answers(const char *name)
{
    json_t *answers = json_load_file(shared_path(name), 0, NULL);
    REQUIRE(answers != NULL);
    return answers;
}

static sinew_result give_room(void *user, int64_t width, int64_t height, uint8_t **out_pixels)
{
    pixels *p = user;
    p->size = (size_t)(width * height) * 4;
    REQUIRE(p->size + 128 <= sizeof p->bytes);
    *out_pixels = p->bytes;
    return SINEW_OK;
}

static void decode(const sinew_sheet *sheet, pixels *p)
{
    const sinew_image *image = sinew_sheet_get_facts(sheet)->image;
    OK(sinewi_read_png((sinewi_bytes){image->bytes, image->byte_count}, give_room, p, &error));
}

static uint32_t spin(uint32_t word, int by)
{
    return word >> by | word << (32 - by);
}

static void digest_block(uint32_t sum[8], const uint32_t constants[64], const uint8_t *block)
{
    uint32_t w[64], v[8];
    memcpy(v, sum, sizeof v);
    for (int i = 0; i < 64; i++, block += i < 16 ? 4 : 0) {
        w[i] = i < 16 ? (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3]
                      : w[i - 16] + w[i - 7] + (spin(w[i - 15], 7) ^ spin(w[i - 15], 18) ^ w[i - 15] >> 3) +
                            (spin(w[i - 2], 17) ^ spin(w[i - 2], 19) ^ w[i - 2] >> 10);
        const uint32_t first = v[7] + (spin(v[4], 6) ^ spin(v[4], 11) ^ spin(v[4], 25)) +
                               ((v[4] & v[5]) ^ (~v[4] & v[6])) + constants[i] + w[i];
        const uint32_t second =
            (spin(v[0], 2) ^ spin(v[0], 13) ^ spin(v[0], 22)) + ((v[0] & v[1]) ^ (v[0] & v[2]) ^ (v[1] & v[2]));
        memmove(v + 1, v, 7 * sizeof *v);
        v[4] += first;
        v[0] = first + second;
    }
    for (int i = 0; i < 8; i++) {
        sum[i] += v[i];
    }
}

/* The answers are the SHA-256 of the pixels, with what is transparent made black. The size is a multiple of 64. */
static void digest(pixels *p, char text[65])
{
    uint32_t sum[8], constants[64];
    for (int number = 2, found = 0; found < 64; number++) {
        int factor = 2;
        while (number % factor != 0) {
            factor++;
        }
        if (factor == number && found < 8) {
            sum[found] = (uint32_t)(fmod(sqrt(number), 1) * 4294967296.0);
        }
        if (factor == number) {
            constants[found++] = (uint32_t)(fmod(cbrt(number), 1) * 4294967296.0);
        }
    }
    for (size_t i = 0; i < p->size; i++) {
        p->bytes[i] = p->bytes[i | 3] == 0 ? 0 : p->bytes[i];
    }
    memset(p->bytes + p->size, 0, 64);
    p->bytes[p->size] = 128;
    for (size_t i = 0; i < 4; i++) {
        p->bytes[p->size + 63 - i] = (uint8_t)(8 * p->size >> 8 * i);
    }
    for (size_t at = 0; at <= p->size; at += 64) {
        digest_block(sum, constants, p->bytes + at);
    }
    for (size_t i = 0; i < 8; i++) {
        (void)snprintf(text + 8 * i, 9, "%08x", (unsigned)sum[i]);
    }
}

/* The body takes its sheets from the corpus. */
static int open_corpus(void **state)
{
    REQUIRE(open_context(state) == 0);
    const char *const folders[] = {"nowhere", shared_path("corpus/block")};
    const sinew_resources_desc desc = {sizeof desc, 2, folders, NULL, NULL, note_missing, NULL, NULL};
    missing_count = 0;
    OK(sinew_wardrobe_open(context, &desc, &wardrobe, &error));
    body = make_body();
    return 0;
}

#define CORPUS_TEST(function) cmocka_unit_test_setup_teardown(function, open_corpus, close_body)

static void every_sheet_is_prepared_as_the_game_does_it(void **state)
{
    (void)state;
    static pixels p;
    json_t *answers = read_answers("corpus/block/skins.expected.json"), *want;
    const char *file;
    int count = 0;
    json_object_foreach (json_object_get(answers, "files"), file, want) {
        char name[128], text[65];
        (void)snprintf(name, sizeof name, "res://%s", file);
        SET("skin", name);
        decode(sinew_block_skin(body), &p);
        digest(&p, text);
        assert_string_equal(text, json_string_value(json_object_get(want, "prepared")));
        assert_int_equal(sinew_sheet_get_facts(sinew_block_skin(body))->legacy,
                         json_is_true(json_object_get(want, "legacy")));
        assert_int_equal(sinew_block_is_slim(body), json_is_true(json_object_get(want, "slim")));
        count++;
    }
    REQUIRE(count >= 20 && missing_count == 0);
    json_decref(answers);
}

static void noise_and_long_runs_come_back_from_our_own_png(void **state)
{
    (void)state;
    static pixels given, back;
    seed_random(4);
    for (int32_t width = 1; width <= 256; width = width * 3 + 1) {
        for (size_t i = 0; i < sizeof given.bytes; i++) {
            const size_t row = 4 * (size_t)width, from = i / 900 % 3 == 0 ? 4 : row;
            given.bytes[i] = i < row || i / 900 % 3 == 2 || random_below(200) == 0 ? (uint8_t)random_below(256)
                                                                                   : given.bytes[i - from];
        }
        const sinew_sheet_desc desc = {sizeof desc, SINEW_SHEET_PLAIN, "", width, 200, given.bytes};
        sinew_sheet *sheet;
        OK(sinew_sheet_create(context, &desc, &sheet, &error));
        decode(sheet, &back);
        assert_int_equal(back.size, 800 * width);
        assert_memory_equal(back.bytes, given.bytes, back.size);
        sinew_sheet_release(sheet);
    }
}

static float number_at(const json_t *array, size_t index)
{
    return (float)json_number_value(json_array_get(array, index));
}

static bool is_corner(const sinew_mesh_desc *mesh, const sinew_mat4 *part, size_t vertex, const json_t *corner,
                      const json_t *sheet)
{
    const float *xyz = mesh->positions + 3 * vertex, *uv = mesh->uvs[0] + 2 * vertex;
    const sinew_vec3 at = sinew_mat4_apply(part, (sinew_vec3){xyz[0], xyz[1], xyz[2]});
    const float got[] = {at.x, at.y, at.z, uv[0] * number_at(sheet, 0), uv[1] * number_at(sheet, 1)};
    bool same = true;
    for (size_t i = 0; i < 5; i++) {
        same = same && fabsf(got[i] - number_at(corner, i)) < 1e-5F;
    }
    return same;
}

/* Two triangles must lie on the face's corners, and run round them the same way. */
static void check_face(const sinew_mesh_desc *mesh, const sinew_mat4 *part, const json_t *corners, const json_t *sheet)
{
    int found = 0;
    for (const uint32_t *triangle = mesh->indices; triangle < mesh->indices + mesh->index_count; triangle += 3) {
        int places[3] = {-1, -1, -1};
        for (int i = 0; i < 12; i++) {
            const bool same = is_corner(mesh, part, triangle[i / 4], json_array_get(corners, (size_t)i % 4), sheet);
            places[i / 4] = same ? i % 4 : places[i / 4];
        }
        found += (places[0] | places[1] | places[2]) >= 0 &&
                 (places[1] - places[0] + 4) % 4 < (places[2] - places[0] + 4) % 4;
    }
    assert_int_equal(found, 2);
}

/* Gives how many of the group's boxes the body wears. */
static int check_boxes(const json_t *answers, const char *group)
{
    const sinew_block_asset_desc exact = {sizeof exact, true, false};
    sinew_asset *asset;
    OK(sinew_block_make_asset(body, &exact, &asset, &error));
    int count = 0;
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        const sinew_shape *shape = sinew_asset_shape(asset, i);
        const json_t *boxes = json_object_get(answers, group), *box = json_object_get(boxes, shape->name);
        box = box || strncmp(shape->name, "head.", 5) != 0 ? box : json_object_get(boxes, shape->name + 5);
        const sinew_mat4 part = frame_of(sinew_rig_joint(rig_of(body), shape->joint)->name);
        const char *side;
        json_t *corners;
        json_object_foreach (json_object_get(box, "faces"), side, corners) {
            check_face(sinew_mesh_describe(shape->mesh), &part, corners, json_object_get(box, "sheet"));
        }
        count += box != NULL;
    }
    sinew_asset_release(asset);
    return count;
}

static void every_box_has_its_corners_rects_and_winding(void **state)
{
    (void)state;
    json_t *answers = read_answers("corpus/block/boxes.expected.json");
    SET("animate", "false");
    SET("head", "minecraft:sheets/armour");
    SET("chest", "res://sheets/armour.png");
    SET("legs", "res://sheets/leggings.png");
    SET("feet", "res://sheets/armour.png");
    for (int slim = 0; slim < 2; slim++) {
        SET("slim", slim ? "true" : "false");
        assert_int_equal(check_boxes(answers, slim ? "slim" : "wide"), 12);
        assert_int_equal(check_boxes(answers, "armour"), 10);
    }
    SET("cape", "res://sheets/cape-wings.png");
    SET("ears", "true");
    SET("hat", "res://skins/wide.png");
    SET("hatLayered", "true");
    assert_int_equal(check_boxes(answers, "extras"), 5);
    SET("wings", "res://sheets/cape-wings.png");
    assert_int_equal(check_boxes(answers, "extras"), 6);
    SET("hat", "res://skins/legacy.png");
    NEAR(get("head.wornHead.sheetHeight").number, 32, 0);
    json_decref(answers);
}

static void the_first_person_arm_is_where_the_games_is(void **state)
{
    (void)state;
    static const char *const names[] = {"shoulder", "fist", "fistFront"};
    static const float texels[][3] = {{-1, 4, 0}, {0, -6, 0}, {0, -6, -2}};
    json_t *answers = read_answers("corpus/block/poses.expected.json");
    const json_t *cases = json_object_get(answers, "firstPerson");
    sinew_draw_list *list;
    OK(sinew_draw_list_create(context, &list, &error));
    const sinew_camera camera = {sizeof camera, {0, 0, 0}, {0, 0, -1}, {0, 1, 0}, 1, 0.05F, 10, 1, false};
    SET("scale", "2");
    REQUIRE(json_array_size(cases) >= 5);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *want = json_array_get(cases, i);
        sinew_block_state now = *sinew_block_get_state(body);
        now.main_left = now.attack_left = strcmp(json_string_value(json_object_get(want, "arm")), "left") == 0;
        now.attack_time = (float)json_number_value(json_object_get(want, "attackTime"));
        now.arm_lowered = (float)json_number_value(json_object_get(want, "lowered"));
        OK(sinew_block_set_state(body, &now, &error));
        sinew_draw_list_clear(list);
        OK(sinew_draw_list_set_camera(list, &camera, &error));
        OK(sinew_block_draw_arm(body, 1, list, &error));
        sinew_draw_list_finish(list);
        /* The instance is a cube, stretched to the arm's size and a hair. */
        const sinew_mat4 *arm = &sinew_draw_list_contents(list)->instances->transform;
        const float hair = 4.0F / 128;
        for (size_t k = 0; k < COUNT(names); k++) {
            const sinew_vec3 point = {(now.main_left ? -texels[k][0] : texels[k][0]) / (4 + hair),
                                      texels[k][1] / (12 + hair), texels[k][2] / (4 + hair)};
            const json_t *place = json_object_get(want, names[k]);
            VEC3_NEAR(sinew_mat4_apply(arm, point), number_at(place, 0), number_at(place, 1), number_at(place, 2),
                      1e-4);
        }
    }
    sinew_draw_list_release(list);
    json_decref(answers);
}

static void a_name_stays_in_its_folders_and_a_bad_file_says_why(void **state)
{
    (void)state;
    FAILS(try_set(body, "skin", "res://../block/skins/wide.png"), SINEW_ERROR_LIMIT, "outside");
    FAILS(try_set(body, "skin", "res://CREDITS.md"), SINEW_ERROR_DATA, "res://CREDITS.md: it is not a PNG");
    FAILS(try_set(body, "chest", "res://skins/wide.png"), SINEW_ERROR_DATA, "64x64; a sheet of armour is 64x32");
    SET("skin", "minecraft:textures/steve.png");
    REQUIRE(missing_count == 1 && strstr(last_missing, "none of the folders") != NULL);

    const sinew_image *png = sinew_sheet_get_facts(sinew_block_skin(body))->image;
    sinew_asset *asset;
    for (size_t size = 4; size < png->byte_count - 30; size += 211) {
        FAILS(sinew_asset_load_memory(context, png->bytes, size, "me.png", NULL, &asset, &error), SINEW_ERROR_DATA,
              "me.png: the PNG image is damaged");
    }
    sinew_load_desc mean;
    sinew_load_desc_init(&mean, sizeof mean);
    mean.max_decoded_bytes = 1000;
    FAILS(sinew_asset_load_memory(context, png->bytes, png->byte_count, NULL, &mean, &asset, &error), SINEW_ERROR_LIMIT,
          "max_decoded_bytes");
    OK(sinew_asset_load_memory(context, png->bytes, png->byte_count, NULL, NULL, &asset, &error));
    REQUIRE(strcmp(sinew_asset_format(asset), "skin") == 0 && sinew_asset_clip_count(asset) == 6);
    sinew_asset_release(asset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CORPUS_TEST(every_sheet_is_prepared_as_the_game_does_it),
        CORPUS_TEST(noise_and_long_runs_come_back_from_our_own_png),
        CORPUS_TEST(every_box_has_its_corners_rects_and_winding),
        CORPUS_TEST(the_first_person_arm_is_where_the_games_is),
        CORPUS_TEST(a_name_stays_in_its_folders_and_a_bad_file_says_why),
    };
    return shared_path("corpus/block") ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
