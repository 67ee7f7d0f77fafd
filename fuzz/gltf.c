/* gltf.c: .gltf and .glb. JSON that is followed by a NUL and more bytes is made into a .glb whose lengths are right,
 * and those bytes are also every file that it refers to.
 * Dictionary: src/formats/gltf */
#include "support/assets.h"
#include "support/mutate.h"

#include <stdlib.h>
#include <string.h>

enum { TEXT_SIZE_AT = 12, TEXT_AT = 20, CHUNK_HEADER_SIZE = 8 };
enum { MAGIC = 0x46546c67, JSON_CHUNK = 0x4e4f534a, BINARY_CHUNK = 0x4e4942 };

static void add_both_seeds(const void *glb, size_t size)
{
    add_seed(glb, size);
    uint8_t *copy = malloc(size);
    REQUIRE(copy != NULL);
    uint32_t text_size;
    memcpy(&text_size, (uint8_t *)memcpy(copy, glb, size) + TEXT_SIZE_AT, sizeof text_size);
    const size_t binary_at = TEXT_AT + text_size + CHUNK_HEADER_SIZE;
    REQUIRE(binary_at <= size);
    memset(copy + TEXT_AT + text_size, ' ', CHUNK_HEADER_SIZE - 1);
    add_seed(copy + TEXT_AT, size - TEXT_AT);
    free(copy);
}

void make_seeds(void)
{
    convert_seeds("glb", add_both_seeds);
}

static sinew_result serve(void *user, sinew_file *file)
{
    const sinew_buffer *binary = user;
    file->bytes = binary->data;
    file->byte_count = binary->size;
    return SINEW_OK;
}

static bool is_split(const uint8_t *data, size_t size)
{
    return size > 0 && data[0] == '{' && memchr(data, 0, size) != NULL;
}

void try_input(const uint8_t *data, size_t size)
{
    if (!is_split(data, size)) {
        try_file(data, size, NULL);
        return;
    }
    const size_t text_size = strlen((const char *)data), binary_size = size - text_size - 1;
    const size_t total = TEXT_AT + text_size + CHUNK_HEADER_SIZE + binary_size;
    uint8_t *glb = malloc(total);
    REQUIRE(glb != NULL);
    memcpy(glb, (uint32_t[]){MAGIC, 2, (uint32_t)total, (uint32_t)text_size, JSON_CHUNK}, TEXT_AT);
    memcpy(glb + TEXT_AT, data, text_size);
    memcpy(glb + TEXT_AT + text_size, (uint32_t[]){(uint32_t)binary_size, BINARY_CHUNK}, CHUNK_HEADER_SIZE);
    sinew_buffer binary = {memcpy(glb + total - binary_size, data + text_size + 1, binary_size), binary_size, 0};
    sinew_load_desc desc = confined_load_desc();
    desc.open_file = serve;
    desc.user = &binary;
    try_file(glb, total, &desc);
    free(glb);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const size_t at = is_split(data, size) ? strlen((const char *)data) + 1 : size;
    if (at < size && seed % 3 == 0) {
        return at + mutate_binary(data + at, size - at, room - at, seed);
    }
    return (size > 0 && data[0] == 'g' ? mutate_binary : mutate_text)(data, size, room, seed);
}
