/* encode.c: a prepared sheet as a PNG file, since assets keep their images as files and the core has no libpng.
 * Pixel art repeats the pixel before or the one above, so those two matches and the fixed code of RFC 1951 do. */
#include "body/block/sheet.h"

#include <string.h>

enum { SHORTEST_MATCH = 3, LONGEST_MATCH = 258, FURTHEST_MATCH = 32768, END_OF_BLOCK = 256 };

typedef struct writer {
    uint8_t *at;
    uint32_t bits;
    int bit_count;
} writer;

static void put_bits(writer *w, uint32_t value, int count)
{
    w->bits |= value << w->bit_count;
    for (w->bit_count += count; w->bit_count >= 8; w->bit_count -= 8) {
        *w->at++ = (uint8_t)w->bits;
        w->bits >>= 8;
    }
}

/* Huffman codes go in from their highest bit. */
static void put_code(writer *w, uint32_t code, int count)
{
    uint32_t reversed = 0;
    for (int i = 0; i < count; i++) {
        reversed = reversed << 1 | (code >> i & 1);
    }
    put_bits(w, reversed, count);
}

static void put_symbol(writer *w, uint32_t symbol)
{
    if (symbol < 144) {
        put_code(w, 0x30 + symbol, 8);
    } else if (symbol < 256) {
        put_code(w, 0x190 + symbol - 144, 9);
    } else if (symbol < 280) {
        put_code(w, symbol - 256, 7);
    } else {
        put_code(w, 0xc0 + symbol - 280, 8);
    }
}

/* Lengths and distances are coded alike: `group` codes for each count of extra bits. */
static int extra_bits(uint32_t value, uint32_t group)
{
    int extra = 0;
    while (value >> extra >= 2 * group) {
        extra++;
    }
    return extra;
}

static void put_match(writer *w, uint32_t length, uint32_t distance)
{
    const uint32_t run = length - SHORTEST_MATCH, back = distance - 1;
    const int run_bits = length == LONGEST_MATCH ? 0 : extra_bits(run, 4), back_bits = extra_bits(back, 2);
    put_symbol(w, length == LONGEST_MATCH ? 285 : 257 + 4 * (uint32_t)run_bits + (run >> run_bits));
    put_bits(w, run & ((1U << run_bits) - 1), run_bits);
    put_code(w, 2 * (uint32_t)back_bits + (back >> back_bits), 5);
    put_bits(w, back & ((1U << back_bits) - 1), back_bits);
}

static uint32_t match_length(const uint8_t *bytes, size_t size, size_t at, size_t distance)
{
    const size_t most = distance > at || distance > FURTHEST_MATCH ? 0 : SINEWI_MIN(size - at, LONGEST_MATCH);
    uint32_t length = 0;
    while (length < most && bytes[at + length] == bytes[at + length - distance]) {
        length++;
    }
    return length;
}

static void put_word(writer *w, uint32_t word)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        *w->at++ = (uint8_t)(word >> shift);
    }
}

static void put_zlib(writer *w, const uint8_t *bytes, size_t size, size_t stride)
{
    put_bits(w, 0x0178, 16);
    put_bits(w, 3, 3); /* The last block, in the fixed code. */
    for (size_t at = 0; at < size;) {
        const uint32_t beside = match_length(bytes, size, at, sizeof(sinewi_texel));
        const uint32_t above = match_length(bytes, size, at, stride), length = SINEWI_MAX(beside, above);
        if (length < SHORTEST_MATCH) {
            put_symbol(w, bytes[at++]);
        } else {
            put_match(w, length, (uint32_t)(beside >= above ? sizeof(sinewi_texel) : stride));
            at += length;
        }
    }
    put_symbol(w, END_OF_BLOCK);
    put_bits(w, 0, (8 - w->bit_count) % 8);
    uint32_t low = 1, high = 0;
    for (size_t i = 0; i < size; i++) {
        low = (low + bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    put_word(w, high << 16 | low);
}

static uint8_t *open_chunk(writer *w, const char type[4])
{
    uint8_t *start = w->at;
    memcpy(start + 4, type, 4);
    w->at += 8;
    return start;
}

static void close_chunk(writer *w, uint8_t *start)
{
    put_word(&(writer){.at = start}, (uint32_t)(w->at - start - 8));
    uint32_t crc = UINT32_MAX;
    for (const uint8_t *byte = start + 4; byte < w->at; byte++) {
        crc ^= *byte;
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? UINT32_C(0xedb88320) : 0);
        }
    }
    put_word(w, ~crc);
}

const uint8_t *sinewi_encode_png(sinewi_arena *arena, const sinewi_texel *pixels, int32_t width, int32_t height,
                                 size_t *out_size)
{
    /* Each row starts with its filter, which is none. No byte costs more than nine bits. */
    const size_t stride = 1 + (size_t)width * sizeof *pixels, size = stride * (size_t)height;
    uint8_t *rows = SINEWI_NEW(arena, uint8_t, size), *file = SINEWI_NEW(arena, uint8_t, size + size / 8 + 128);
    if (rows == NULL || file == NULL) {
        return NULL;
    }
    for (size_t y = 0; y < (size_t)height; y++) {
        memcpy(rows + y * stride + 1, pixels + y * (size_t)width, stride - 1);
    }
    writer w = {.at = file};
    put_word(&w, 0x89504e47);
    put_word(&w, 0x0d0a1a0a);
    uint8_t *chunk = open_chunk(&w, "IHDR");
    put_word(&w, (uint32_t)width);
    put_word(&w, (uint32_t)height);
    put_word(&w, 0x08060000); /* Eight bits each of red, green, blue and alpha. */
    *w.at++ = 0;
    close_chunk(&w, chunk);
    chunk = open_chunk(&w, "IDAT");
    put_zlib(&w, rows, size, stride);
    close_chunk(&w, chunk);
    close_chunk(&w, open_chunk(&w, "IEND"));
    *out_size = (size_t)(w.at - file);
    return file;
}
