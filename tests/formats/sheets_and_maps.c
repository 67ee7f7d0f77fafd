/* The files that go with a body: its humanoid map, and the sheets of a block body. */
#include "support/edits.h"

#include <sinew/block.h>
#include <sinew/map_file.h>
#include <sinew/resources.h>

static sinew_rig *rig;

static sinew_result read_map(const void *bytes, size_t size, sinew_load_desc desc)
{
    served_file files[] = {{"in/toy", bytes, size}, {0}};
    desc.user = files;
    sinew_rig *mapped;
    const sinew_result result = sinew_rig_load_map(rig, reading.path, &desc, &mapped, &error);
    REQUIRE((mapped != NULL) == (result == SINEW_OK));
    if (mapped != NULL) {
        say_rig(mapped);
    }
    sinew_rig_release(mapped);
    return result;
}

static void a_map_gives_roles_or_says_what_is_wrong(void **state)
{
    (void)state;
    rig = simple_rig();
    reading.read = read_map;
    static const char map[] = "{'leftHand': 'hand'}";
    static const edit edits[] = {
        {"leftHand", "Left Hand", "joint hand under arm at 0 1 0, as leftHand\n"},
        {"'leftHand': 'hand'", "'left-hand': 2, /* none */ 'neck': null,",
         "joint arm under spine at 0 1 0, as leftHand\n"},
        {"'leftHand': 'hand'", "'hips': 0, 'chest': 0", "joint root under nothing|, as hips\n"},
        {"'leftHand': 'hand'", "'hips': 0, 'head': 0", "DATA: |'root' is given as both hips and head"},
        {"'leftHand': 'hand'", "'head': 0, 'hips': 0", "DATA: |'root' is given as both head and hips"},
        {"leftHand", "leftHands", "DATA: in/toy: 'leftHands' is no part of a humanoid; the nearest: 'leftHand'"},
        {"'hand'", "'hnd'", "NOT_FOUND: |has no joint 'hnd'; the nearest: 'hand'"},
        {"'hand'", "5", "NOT_FOUND: |has no joint 5; it has 5"},
        {"'hand'", "-1", "NOT_FOUND: |has no joint -1"},
        {"'hand'", "1.5", "DATA: |leftHand: give a joint"},
        {"'hand'", "true", "DATA: |leftHand: give a joint"},
        {map, "[]", "DATA: |a map is a JSON object"}};
    CHECK_EDITS(map, edits);
    check_text_shortages(map);
    check_cuts(quoted(map), strlen(map));
    reading.path = "in/gone";
    REQUIRE(gives(map, "NOT_FOUND: in/gone"));
}

/* A red skin, as sinew writes it. Without libpng, the test is skipped. */
static const sinew_image *make_png(void)
{
    static uint8_t pixels[64 * 64][4];
    for (size_t i = 0; i < COUNT(pixels); i++) {
        pixels[i][0] = pixels[i][3] = 255;
    }
    const sinew_sheet_desc desc = {sizeof desc, SINEW_SHEET_SKIN, "red", 64, 64, pixels[0]};
    sinew_sheet *sheet;
    OK(sinew_sheet_create(context, &desc, &sheet, &error));
    const sinew_image *png = sinew_sheet_get_facts(kept(sheet))->image;
    if (sinew_sheet_decode(context, png->bytes, png->byte_count, SINEW_SHEET_SKIN, NULL, &sheet, &error) ==
        SINEW_ERROR_UNSUPPORTED) {
        skip();
    }
    kept(sheet);
    return png;
}

static sinew_result read_sheet(const void *bytes, size_t size, sinew_load_desc desc)
{
    (void)desc;
    sinew_sheet *sheet;
    SINEWI_TRY(sinew_sheet_decode(context, bytes, size, SINEW_SHEET_SKIN, "red", &sheet, &error));
    say("%d by %d", sinew_sheet_get_facts(sheet)->width, sinew_sheet_get_facts(sheet)->height);
    sinew_sheet_release(sheet);
    return SINEW_OK;
}

static void a_sheet_is_whole_or_refused(void **state)
{
    (void)state;
    const sinew_image *png = make_png();
    reading.read = read_sheet;
    REQUIRE(bytes_give(png->bytes, png->byte_count, "64 by 64"));
    REQUIRE(gives("GIF89a", "DATA: it is not a PNG image"));
    check_shortages(png->bytes, png->byte_count);
    /* What follows the pixels is not needed: two checksums, and the IEND chunk. */
    check_cuts(png->bytes, png->byte_count - 20);
}

static void a_skin_is_a_whole_body_or_refused(void **state)
{
    (void)state;
    const sinew_image *png = make_png();
    REQUIRE(bytes_give(png->bytes, png->byte_count, "rig block|joint head|shape head|clip walk"));
    /* Only the first are the reader's. The rest make the body and its clips, and take too long to refuse in turn. */
    for (size_t nth = 1; nth <= 30; nth++) {
        allocations.failing_call = allocations.calls + nth;
        REQUIRE(bytes_give(png->bytes, png->byte_count, "MEMORY: "));
    }
}

static void note_path(void *user, const char *path)
{
    (void)user;
    say("found %s\n", path);
}

static void note_missing(void *user, const char *message)
{
    (void)user;
    say("warning: %s\n", message);
}

static sinew_result dress(const void *name, size_t length, sinew_load_desc load)
{
    (void)length;
    static const char *const folders[] = {"pack", "mod/"};
    const sinew_resources_desc desc = {sizeof desc, 2, folders, "home", &load, note_missing, NULL, note_path};
    sinew_wardrobe *wardrobe;
    SINEWI_TRY(sinew_wardrobe_open(context, &desc, &wardrobe, &error));
    sinew_block_desc body;
    sinew_block_desc_init(&body, sizeof body);
    body.skin = name;
    sinew_block *block;
    const sinew_result result = sinew_block_create(wardrobe, &body, &block, &error);
    sinew_block_release(block);
    sinew_wardrobe_release(wardrobe);
    return result;
}

static void a_sheets_name_is_looked_up_in_each_folder(void **state)
{
    (void)state;
    const sinew_image *png = make_png();
    served_file files[] = {{"mod/assets/ns/a.png", png->bytes, png->byte_count},
                           {"pack/b.png", png->bytes, png->byte_count},
                           {"home/c", png->bytes, png->byte_count},
                           {0}};
    reading.desc = serving(files);
    reading.read = dress;
    REQUIRE(gives("ns:a", "found mod/assets/ns/a.png\n"));
    REQUIRE(gives("res://b.png", "found pack/b.png\n"));
    REQUIRE(gives("c", "found home/c\n"));
    REQUIRE(gives("ns:gone", "!found|warning: |it is in none of the folders"));
    check_text_shortages("ns:a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        READING_TEST(a_map_gives_roles_or_says_what_is_wrong), READING_TEST(a_sheet_is_whole_or_refused),
        READING_TEST(a_skin_is_a_whole_body_or_refused), READING_TEST(a_sheets_name_is_looked_up_in_each_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
