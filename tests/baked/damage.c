/* The sanitizers see to the other half of these tests: that nothing is read out of bounds. */
#include "baked/files.h"

#include <stdlib.h>

static file whole, damaged;

static void make_whole(void)
{
    sinew_rig *rig = random_rig(9, 1);
    sinew_asset *asset = asset_with(rig);
    add_looks(asset);
    for (int i = 0; i < 3; i++) {
        sinew_clip *clip = random_clip(rig, 1);
        add_named_marker(clip, 0.1, "step");
        add_packed(asset, clip, i == 0 ? 0 : 0.1F);
    }
    write_to(&whole, asset);
}

static void copy_whole(size_t size)
{
    damaged.size = 0;
    append(&damaged, whole.bytes, size);
}

static void accidents_are_noticed_and_named(void **state)
{
    (void)state;
    make_whole();
    sinew_asset *asset;
    for (size_t at = 0; at < whole.size; at += at < 32 ? 1 : 97) {
        copy_whole(whole.size);
        damaged.bytes[at] ^= (uint8_t)(1 << random_below(8));
        REQUIRE(try_loading(&damaged, false, &asset) != SINEW_OK && asset == NULL);
        copy_whole(at);
        FAILS(try_loading(&damaged, false, &asset), at < 6 ? SINEW_ERROR_UNSUPPORTED : SINEW_ERROR_DATA,
              at < 6 ? "not a .sinew" : "cut short");
    }
    copy_whole(whole.size);
    damaged.bytes[whole.size / 2]++;
    FAILS(try_loading(&damaged, false, &asset), SINEW_ERROR_DATA, "checksum");
    copy_whole(6);
    append(&damaged, whole.bytes + 7, whole.size - 7);
    FAILS(try_loading(&damaged, false, &asset), SINEW_ERROR_DATA, "as text");

    /* An archive or a linker may pad what it holds. */
    copy_whole(whole.size);
    append(&damaged, "\0\0\0", 3);
    loaded(&damaged, false);
}

static void play_through(sinew_asset *asset)
{
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        sinew_clip *clip = sinew_asset_clip(asset, i);
        sinew_animator *animator;
        OK(sinew_animator_create(sinew_clip_packed_rig(clip), NULL, &animator, &error));
        sinew_play_desc desc = play_defaults();
        desc.loop = SINEW_LOOP_HOLD;
        play_with(animator, clip, desc);
        for (int step = 0; step < 5; step++) {
            posed_local(animator, 0);
            advance_by(animator, sinew_clip_duration(clip) / 3);
        }
        sinew_animator_release(animator);
    }
}

static void a_forged_file_is_refused_or_plays_safely(void **state)
{
    (void)state;
    static const uint8_t telling[] = {0, 1, 2, 3, 4, 5, 0x7f, 0x80, 0xff};
    make_whole();
    int refused = 0, played = 0;
    for (int trial = 0; trial < 1500; trial++) {
        copy_whole(whole.size);
        for (int edits = 1 + random_below(3); edits > 0; edits--) {
            /* Small numbers are mostly counts, indices and kinds. */
            size_t at = 24 + (size_t)random_below((int32_t)whole.size - 24);
            while (trial % 2 && at + 1 < whole.size && (whole.bytes[at] == 0 || whole.bytes[at] > 16)) {
                at++;
            }
            damaged.bytes[at] = random_below(3) ? telling[random_below(COUNT(telling))] : (uint8_t)random_below(256);
        }
        seal(&damaged);
        /* In a block of its exact size, so that the sanitizer sees a read past the end. */
        uint8_t *exact = malloc(damaged.size);
        REQUIRE(exact != NULL);
        sinew_asset *asset;
        const sinew_result result = sinew_asset_load_baked(context, memcpy(exact, damaged.bytes, damaged.size),
                                                           damaged.size, NULL, &asset, &error);
        free(exact);
        REQUIRE(result == SINEW_OK || result == SINEW_ERROR_DATA || result == SINEW_ERROR_UNSUPPORTED);
        play_through(asset);
        ++*(result == SINEW_OK ? &played : &refused);
        sinew_asset_release(asset);
    }
    REQUIRE(refused > 300 && played > 300);
}

static void what_a_file_expands_to_is_limited(void **state)
{
    (void)state;
    make_whole();
    sinew_baked_desc desc;
    sinew_baked_desc_init(&desc, sizeof desc);
    desc.max_decoded_bytes = whole.size;
    sinew_asset *asset;
    FAILS(sinew_asset_load_baked(context, whole.bytes, whole.size, &desc, &asset, &error), SINEW_ERROR_LIMIT,
          "max_decoded_bytes");
}

/* A cut between two sections leaves a file that is sound, and holds less. */
static void a_file_cut_at_any_length_is_refused_though_its_checksum_is_right(void **state)
{
    (void)state;
    sinew_rig *rig = random_rig(2, 1);
    sinew_asset *asset = asset_with(rig);
    add_looks(asset);
    sinew_clip *clip = slide_clip("j1", 0, 1, 1);
    add_named_marker(clip, 0.1, "step");
    add_packed(asset, clip, 0);
    write_to(&whole, asset);
    size_t section = SINEWI_BAKED_HEADER_SIZE, next_section = section;
    for (size_t size = 0; size < whole.size; size++) {
        copy_whole(size);
        FAILS(try_loading(&damaged, false, &asset), size < 6 ? SINEW_ERROR_UNSUPPORTED : SINEW_ERROR_DATA,
              size < 6 ? "not a .sinew" : "cut short");
        if (size == next_section) {
            uint32_t length;
            memcpy(&length, whole.bytes + size + 4, sizeof length);
            section = size;
            next_section = size + 8 + length;
            seal(&damaged);
            assert_int_equal(sinew_asset_clip_count(loaded(&damaged, false)), 0);
        } else if (size > section) {
            /* With the section's own length to match, so that its reader is the one to run out. */
            if (size >= section + 8) {
                memcpy(damaged.bytes + section + 4, &(uint32_t){(uint32_t)(size - section - 8)}, sizeof(uint32_t));
            }
            seal(&damaged);
            FAILS(try_loading(&damaged, size % 2, &asset), SINEW_ERROR_DATA, "ends too soon");
            assert_null(asset);
        }
    }
}

static void wrong_calls_are_refused(void **state)
{
    (void)state;
    sinew_asset *asset = asset_with(simple_rig());
    sinew_clip *packed;
    OK(sinew_clip_pack(empty_clip(1), simple_rig(), NULL, &packed, &error));
    OK(sinew_asset_add_clip(asset, kept(packed), &error));
    whole.size = 0;
    FAILS(sinewi_baked_write(asset, append, &whole, &error), SINEW_ERROR_ARGUMENT, "packed for none of the rigs");
    FAILS(sinew_asset_load_baked(context, NULL, 0, NULL, &asset, &error), SINEW_ERROR_ARGUMENT, "bytes is NULL");
    REQUIRE(asset == NULL && whole.size == 0);
    FAILS(sinew_asset_load_baked(context, "", 0, NULL, NULL, &error), SINEW_ERROR_ARGUMENT, "out_asset is NULL");
    FAILS(sinew_asset_load_baked(context, "", 0, &(sinew_baked_desc){0}, &asset, &error), SINEW_ERROR_ARGUMENT,
          "sinew_baked_desc_init");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(accidents_are_noticed_and_named),
        FIGURE_TEST(a_forged_file_is_refused_or_plays_safely),
        FIGURE_TEST(what_a_file_expands_to_is_limited),
        FIGURE_TEST(a_file_cut_at_any_length_is_refused_though_its_checksum_is_right),
        FIGURE_TEST(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
