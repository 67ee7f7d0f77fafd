/* A file put together from docs/format.md alone, as another program or a later release might write it.
 * Every release must go on reading it. */
#include "baked/files.h"

static file made;

#define BYTES(...) append(&made, (const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))
#define FLOATS(...) append(&made, (const float[]){__VA_ARGS__}, sizeof((const float[]){__VA_ARGS__}))
#define DOUBLES(...) append(&made, (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}))

/* Every record ends with a field from the future. */
static size_t open_record(const char *tag)
{
    append(&made, tag, strlen(tag));
    BYTES(0, 0, 0, 0);
    return made.size;
}

static void close_record(size_t start)
{
    BYTES(0xff, 0xff, 0xff);
    const uint32_t size = (uint32_t)(made.size - start);
    memcpy(made.bytes + start - 4, &size, 4);
}

static void put_rig(void)
{
    const size_t section = open_record("RIG ");
    size_t record = open_record("");
    BYTES(3, 'a', 'r', 'm');
    FLOATS(0.5F, 0, 0, -1);
    close_record(record);
    BYTES(2);
    for (uint8_t joint = 0; joint < 2; joint++) {
        record = open_record("");
        BYTES(1, (uint8_t)('a' + joint), joint, 0, (uint8_t)(1 - joint));
        FLOATS(0, 1, 0, 0, 0, 0, 1, 1, 1, 1);
        FLOATS(0, 0, 0, 0, 0, 0, 1, 1, 1, 1);
        FLOATS(1, 1, 1, -1, -1, -1);
        BYTES(0);
        FLOATS(0, 0, 0);
        BYTES(joint ? 6 : 200);
        close_record(record);
    }
    BYTES(0, 0, 0);
    close_record(section);
}

/* Joint b slides by 16-bit keys at x = 10, 11 and 9. With `mixed`, joint a is held away from its rest
 * too, in another form than its neighbour's, which is no way to pack a block. */
static void put_clip(bool mixed)
{
    const size_t section = open_record("CLIP");
    const size_t record = open_record("");
    BYTES(2, 'g', 'o', 0);
    DOUBLES(2);
    BYTES(3, 4, 1, 2, 3, 4, 5, 6, 7, 8, 0);
    FLOATS(0, 0);
    close_record(record);
    BYTES(0, 1, 3);
    DOUBLES(0, 1, 2);
    BYTES(mixed ? 2 : 1);
    if (mixed) {
        BYTES(0, 1, 1);
    }
    BYTES(1, 1, 2, 0);
    if (mixed) {
        FLOATS(0, 0, 7);
    }
    FLOATS(10, 0.25F, 0, 0, 0, 0);
    /* From 0, by steps of 1 and -2, in 2 bits each, times 4. */
    BYTES(0, 0, 2, 2, 0x9);
    BYTES(0, 0, 0, 0, 0, 0);
    close_record(section);
}

static void make_file(bool mixed, const char *strange_section)
{
    made.size = 0;
    BYTES(0x89, 'S', 'I', 'N', 'E', 'W', '\r', '\n', 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    put_rig();
    close_record(open_record(strange_section));
    put_clip(mixed);
    seal(&made);
}

static void it_plays_as_the_specification_says(void **state)
{
    (void)state;
    for (int way = 0; way < 4; way++) {
        const bool mixed = way % 2, unpack = way / 2;
        make_file(mixed, "news");
        sinew_asset *asset = loaded(&made, unpack);
        sinew_rig *rig = sinew_asset_rig(asset, 0);
        sinew_clip *clip = sinew_asset_find_clip(asset, "go", &error);
        REQUIRE(sinew_rig_describe(rig)->metres_per_unit == 0.5F && sinew_rig_joint(rig, 1)->parent == 0);
        REQUIRE(sinew_clip_describe(clip)->loop == SINEW_LOOP_HOLD && sinew_clip_is_packed(clip) != unpack);
        REQUIRE(sinew_rig_find_role(rig, SINEW_ROLE_HEAD) == 1);
        sinew_animator *animator = animator_of(rig);
        play_with(animator, clip, play_defaults());
        for (int step = 0; step < 5; step++) {
            VEC3_NEAR(posed_local(animator, 1).translation, ((float[]){10, 10.5F, 11, 10, 9})[step], 1, 0, 1e-4);
            VEC3_NEAR(posed_local(animator, 0).translation, 0, 1, mixed ? 7 : 0, 1e-4);
            advance_by(animator, 0.5);
        }
    }
}

static void what_needs_a_later_release_says_so(void **state)
{
    (void)state;
    sinew_asset *asset;
    make_file(false, "NEWS");
    FAILS(try_loading(&made, false, &asset), SINEW_ERROR_UNSUPPORTED, "later release");
    make_file(false, "news");
    made.bytes[12] = 2;
    seal(&made);
    FAILS(try_loading(&made, false, &asset), SINEW_ERROR_UNSUPPORTED, "version 2");
}

static void the_checksum_is_the_usual_one(void **state)
{
    (void)state;
    assert_int_equal(sinewi_crc32((const uint8_t *)"123456789", 9), 0xcbf43926);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(it_plays_as_the_specification_says),
        FIGURE_TEST(what_needs_a_later_release_says_so),
        FIGURE_TEST(the_checksum_is_the_usual_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
