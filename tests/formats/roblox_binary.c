/* Binary Roblox files, made byte by byte: compression, damage, and what loading costs. */
#include "formats/roblox/layouts.h"
#include "support/support.h"

#include <lz4.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { ROOM = 1 << 23, MOST_INSTANCES = 4000, NIL = -1 };

typedef enum packing { RAW, LZ4, ZSTD } packing;

static uint8_t file[ROOM], body[ROOM];
static size_t file_size, body_size;
static packing packed_as;

static void put(const void *bytes, size_t size)
{
    memcpy(body + body_size, bytes, size);
    body_size += size;
}

static void put_u32(uint32_t value)
{
    put(&value, sizeof value);
}

static void put_string(const char *text)
{
    put_u32((uint32_t)strlen(text));
    put(text, strlen(text));
}

static void put_referents(const int32_t *referents, size_t count)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        for (size_t i = 0; i < count; i++) {
            const uint32_t step = (uint32_t)referents[i] - (i > 0 ? (uint32_t)referents[i - 1] : 0);
            body[body_size++] = (uint8_t)((step << 1 ^ (0 - (step >> 31))) >> shift);
        }
    }
}

static void patch(size_t at, uint32_t value)
{
    memcpy(file + at, &value, sizeof value);
}

static void end_chunk(const char name[4])
{
    uint8_t *to = file + file_size + 16;
    const size_t room = ROOM - file_size - 16;
    const size_t packed = packed_as == LZ4
                              ? (size_t)LZ4_compress_default((char *)body, (char *)to, (int)body_size, (int)room)
                          : packed_as == ZSTD ? ZSTD_compress(to, room, body, body_size, 1)
                                              : 0;
    memcpy(to, body, packed ? 0 : body_size);
    memcpy(file + file_size, name, 4);
    patch(file_size + 4, (uint32_t)packed);
    patch(file_size + 8, (uint32_t)body_size);
    file_size += 16 + (packed ? packed : body_size);
    body_size = 0;
}

static void begin_file(packing how, uint32_t classes, uint32_t instances)
{
    memset(file, 0, 32);
    memcpy(file, SINEWI_BINARY_MAGIC, sizeof SINEWI_BINARY_MAGIC);
    patch(16, classes);
    patch(20, instances);
    file_size = 32;
    packed_as = how;
}

static void add_class(uint32_t id, const char *name, const int32_t *referents, size_t count)
{
    put_u32(id);
    put_string(name);
    put("", 1);
    put_u32((uint32_t)count);
    put_referents(referents, count);
    end_chunk("INST");
}

static void begin_property(uint32_t id, const char *name, uint8_t type)
{
    put_u32(id);
    put_string(name);
    put(&type, 1);
}

static void end_file(const int32_t *children, const int32_t *parents, size_t count)
{
    put("", 1);
    put_u32((uint32_t)count);
    put_referents(children, count);
    put_referents(parents, count);
    end_chunk("PRNT");
    packed_as = RAW;
    put("</roblox>", 9);
    end_chunk("END");
}

/* Referents are keys, and need not be small. */
static const int32_t trio[] = {2000000000, -7, 3};

/* A clip of one keyframe at 1 s, which moves "Arm" 2 along x and turns it by rotation id 3. */
static void begin_clip(packing how)
{
    begin_file(how, 3, 3);
    add_class(9, "KeyframeSequence", trio, 1);
    add_class(1, "Keyframe", trio + 1, 1);
    add_class(5, "Pose", trio + 2, 1);
    begin_property(1, "Time", 0x04);
    put("\x7f\0\0\0", 4);
    end_chunk("PROP");
    begin_property(5, "CFrame", 0x10);
    put("\x03\x80\0\0\0\0\0\0\0\0\0\0\0", 13);
    end_chunk("PROP");
    begin_property(5, "Name", 0x01);
    put_string("Arm");
    end_chunk("PROP");
}

static void end_clip(void)
{
    end_file(trio, (const int32_t[]){NIL, trio[0], trio[1]}, 3);
}

static sinew_result load(void *desc)
{
    sinew_asset *asset;
    /* A copy of just the right size, so that a sanitizer sees any read past it. */
    void *copy = memcpy(test_malloc(file_size), file, file_size);
    const sinew_result result = sinew_asset_load_memory(context, copy, file_size, "x.rbxm", desc, &asset, &error);
    test_free(copy);
    sinew_asset_release(asset);
    return result;
}

static void every_compression_reads_alike(void **state)
{
    (void)state;
    for (packing how = RAW; how <= ZSTD; how++) {
        begin_clip(how);
        put_string("a signature");
        end_chunk("SIGN");
        put_u32(5);
        put_string("Weight");
        end_chunk("PROP");
        end_clip();
        sinew_asset *asset;
        OK(sinew_asset_load_memory(context, file, file_size, NULL, NULL, &asset, &error));
        const sinew_clip *clip = sinew_asset_clip(asset, 0);
        NEAR(sinew_clip_duration(clip), 1, 0);
        assert_string_equal(sinew_clip_curve(clip, 0)->target, "Arm");
        ALL_NEAR(sinew_clip_curve(clip, 0)->values, ((float[]){2, 0, 0}), 3, 0);
        ALL_NEAR(sinew_clip_curve(clip, 1)->values, ((float[]){0.70710678F, 0, 0, 0.70710678F}), 4, 1e-6);
        sinew_asset_release(asset);
        fail_each_allocation(load, NULL);
    }
}

static void every_rotation_id_is_a_rotation(void **state)
{
    (void)state;
    int valid = 0;
    for (int id = 0; id < 256; id++) {
        float m[9];
        if (sinewi_rotation_of_id((uint8_t)id, m)) {
            valid++;
            NEAR(m[0] * (m[4] * m[8] - m[5] * m[7]) - m[1] * (m[3] * m[8] - m[5] * m[6]) +
                     m[2] * (m[3] * m[7] - m[4] * m[6]),
                 1, 0);
        }
    }
    assert_int_equal(valid, 24);
}

static void a_file_cut_anywhere_is_refused(void **state)
{
    (void)state;
    begin_clip(LZ4);
    end_clip();
    while (--file_size >= 8) {
        FAILS(load(NULL), SINEW_ERROR_DATA, "cut off");
    }
}

static void false_counts_and_sizes_cost_nothing(void **state)
{
    (void)state;
    for (packing how = LZ4; how <= ZSTD; how++) {
        for (uint32_t size = 5; size != 0; size = size < 1000 ? 500000000 : 0) {
            begin_clip(how);
            patch(32 + 8, size);
            end_clip();
            FAILS(load(NULL), SINEW_ERROR_DATA, "the INST chunk at byte 32 is damaged");
        }
    }
    begin_clip(RAW);
    end_clip();
    patch(20, INT32_MAX);
    FAILS(load(NULL), SINEW_ERROR_DATA, "its header counts 3 classes and 2147483647 instances");
    patch(20, 3);
    patch(32 + 16 + 4 + 4 + strlen("KeyframeSequence") + 1, INT32_MAX);
    FAILS(load(NULL), SINEW_ERROR_DATA, "ends before all the values that it counts");
    file[10] = '\n';
    FAILS(load(NULL), SINEW_ERROR_DATA, "as text");
    REQUIRE(allocations.peak_bytes < 1 << 20);
}

static void the_hierarchy_must_be_a_tree(void **state)
{
    (void)state;
    begin_clip(RAW);
    end_file(trio, (const int32_t[]){NIL, trio[2], trio[1]}, 3);
    FAILS(load(NULL), SINEW_ERROR_DATA, "circular");
    begin_clip(RAW);
    end_file(trio, (const int32_t[]){NIL, trio[0], 44}, 3);
    FAILS(load(NULL), SINEW_ERROR_DATA, "refers to instance 44, which is not in the file");
    begin_clip(RAW);
    end_file(trio, (const int32_t[]){NIL, trio[0]}, 2);
    FAILS(load(NULL), SINEW_ERROR_DATA, "Pose \"Arm\"");
    begin_clip(RAW);
    add_class(6, "Folder", trio, 1);
    FAILS(load(NULL), SINEW_ERROR_DATA, "already taken");

    static int32_t chain[MOST_INSTANCES + 1];
    for (int32_t i = 0; i <= MOST_INSTANCES; i++) {
        chain[i] = i - 1;
    }
    begin_file(LZ4, 1, MOST_INSTANCES);
    add_class(0, "Folder", chain + 1, MOST_INSTANCES);
    end_file(chain + 1, chain, MOST_INSTANCES);
    FAILS(load(NULL), SINEW_ERROR_LIMIT, "nested more than");
}

static void unneeded_properties_cost_no_memory(void **state)
{
    (void)state;
    enum { LARGE = ROOM / 2 };
    for (packing how = RAW; how <= ZSTD; how++) {
        begin_clip(how);
        begin_property(5, "AttributesSerialize", 0x01);
        put_u32(LARGE);
        memset(body + body_size, 'x', LARGE);
        body_size += LARGE;
        end_chunk("PROP");
        end_clip();
        OK(load(NULL));
    }
    REQUIRE(allocations.peak_bytes < LARGE / 16);

    sinew_load_desc desc;
    sinew_load_desc_init(&desc, sizeof desc);
    desc.max_decoded_bytes = 200;
    FAILS(load(&desc), SINEW_ERROR_LIMIT, "max_decoded_bytes");
}

static void random_damage_is_an_error_or_harmless(void **state)
{
    (void)state;
    int refused = 0;
    for (int round = 0; round < 1500; round++) {
        begin_clip((packing)(round % 3));
        end_clip();
        const int32_t at = 8 + random_below((int32_t)file_size - 8);
        file[at] = (uint8_t)random_below(256);
        const sinew_result result = load(NULL);
        REQUIRE(result == SINEW_OK || result == SINEW_ERROR_DATA || result == SINEW_ERROR_UNSUPPORTED ||
                result == SINEW_ERROR_LIMIT);
        refused += result != SINEW_OK;
    }
    REQUIRE(refused > 500 && allocations.peak_bytes < 1 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_compression_reads_alike),        TEST(every_rotation_id_is_a_rotation),
        TEST(a_file_cut_anywhere_is_refused),       TEST(false_counts_and_sizes_cost_nothing),
        TEST(the_hierarchy_must_be_a_tree),         TEST(unneeded_properties_cost_no_memory),
        TEST(random_damage_is_an_error_or_harmless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
