/* roblox_binary.c: Roblox's binary container. Seeds come as they are written and with their chunks expanded, since
 * few changes survive decompression.
 * Dictionary: src/formats/roblox src/instances */
#include "formats/files.h"
#include "formats/roblox/chunks.h"
#include "support/mutate.h"
#include "support/roblox.h"

#include <string.h>

enum { FILE_HEADER_SIZE = 32, CHUNK_HEADER_SIZE = 16, PACKED_SIZE_AT = 4, RAW_SIZE_AT = 8 };

static void add_both_seeds(const void *bytes, size_t size)
{
    add_seed(bytes, size);
    sinewi_source source = source_of(bytes, size);
    sinewi_cursor file = {(const uint8_t *)bytes + FILE_HEADER_SIZE, size - FILE_HEADER_SIZE, false};
    sinewi_inflater inflater = {0};
    sinewi_outfile out;
    sinewi_outfile_open(&out, context, NULL);
    sinewi_outfile_write(&out, bytes, FILE_HEADER_SIZE);
    for (sinewi_chunk chunk; file.left > 0 && sinewi_chunk_next(&source, &file, &chunk);) {
        sinewi_cursor body = sinewi_chunk_open(&source, &inflater, &chunk, SIZE_MAX);
        sinewi_outfile_write(&out, chunk.name, 4);
        sinewi_outfile_write(&out, (uint32_t[]){0, (uint32_t)chunk.raw_size, 0}, 3 * sizeof(uint32_t));
        sinewi_outfile_write(&out, sinewi_take(&body, chunk.raw_size, 1), chunk.raw_size);
    }
    add_seed(out.memory, (size_t)out.size);
    sinewi_outfile_discard(&out);
    sinewi_inflater_free(&inflater, context);
    close_source(&source);
}

void make_seeds(void)
{
    convert_seeds("rbxm", add_both_seeds);
    sinewi_arena arena = {context, NULL};
    sinewi_bytes types;
    REQUIRE(sinewi_read_file(&arena, "fuzz/seeds/roblox_xml/types.rbxmx", SIZE_MAX / 2, &types, NULL) == SINEW_OK);
    rewrite_tree(types.data, types.size, false, add_both_seeds);
    sinewi_arena_free(&arena);
}

void try_input(const uint8_t *data, size_t size)
{
    try_roblox_file(data, size);
}

/* Changes the body of the chunk that a random byte is in, and corrects its size. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const size_t wanted = seed % 8 != 0 && size > 0 ? seed / 8 % size : SIZE_MAX;
    for (size_t at = FILE_HEADER_SIZE; at + CHUNK_HEADER_SIZE < size;) {
        uint32_t length;
        memcpy(&length, data + at + PACKED_SIZE_AT, sizeof length);
        uint8_t *stated = data + at + (length != 0 ? PACKED_SIZE_AT : RAW_SIZE_AT);
        memcpy(&length, stated, sizeof length);
        const size_t start = at + CHUNK_HEADER_SIZE;
        at = start + length;
        if (wanted < at && at <= size && length > 0) {
            const size_t rest = size - at;
            memmove(data + room - rest, data + at, rest);
            length = (uint32_t)mutate_binary(data + start, length, room - rest - start, seed);
            memmove(data + start + length, data + room - rest, rest);
            memcpy(stated, &length, sizeof length);
            return start + length + rest;
        }
    }
    return mutate_binary(data, size, room, seed);
}
