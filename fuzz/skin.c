/* skin.c: PNG sheets. A PNG file has its checksums put right. Anything else is a recipe for one, so that the pixels
 * can change without the compressed data breaking. */
#include "baked/file.h"
#include "support/assets.h"

#include <sinew/resources.h>
#include <stdlib.h>
#include <string.h>

typedef struct recipe {
    uint8_t width, height, depth, color_type, interlace;
    uint8_t pattern[]; /* Repeated, as the palette and as the pixels. */
} recipe;

enum { CHUNK_OVERHEAD = 12, MOST_RAW_BYTES = 65535 /* One stored block. */ };

static const uint8_t signature[8] = "\x89PNG\r\n\x1a\n";
static uint8_t png[MOST_RAW_BYTES + 2048];

static uint8_t *put_u32(uint8_t *to, size_t value)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        *to++ = (uint8_t)(value >> shift);
    }
    return to;
}

/* Its body is already in place. Returns where the next starts. */
static uint8_t *close_chunk(uint8_t *chunk, const void *name, size_t size)
{
    memmove(put_u32(chunk, size), name, 4);
    return put_u32(chunk + 8 + size, sinewi_crc32(chunk + 4, size + 4));
}

static uint8_t *put_pixels(uint8_t *chunk, const recipe *r, size_t pattern_size)
{
    static const size_t channels[8] = {1, 1, 3, 1, 2, 1, 4, 1};
    const size_t row = 1 + (r->width * channels[r->color_type % 8] * r->depth + 7) / 8;
    const size_t wanted = row * r->height * (r->interlace ? 2 : 1);
    const size_t size = wanted < MOST_RAW_BYTES ? wanted : MOST_RAW_BYTES;
    const uint8_t start[] = {0x78, 1, 1, (uint8_t)size, (uint8_t)(size >> 8), (uint8_t)~size, (uint8_t)(~size >> 8)};
    uint8_t *raw = (uint8_t *)memcpy(chunk + 8, start, sizeof start) + sizeof start;
    size_t low = 1, high = 0;
    for (size_t i = 0; i < size; i++) {
        /* Each row starts with one of five filters. */
        raw[i] = (uint8_t)(r->pattern[i % pattern_size] % (r->interlace || i % row == 0 ? 5 : 256));
        low += raw[i];
        high += low;
    }
    put_u32(raw + size, high % 65521 << 16 | low % 65521);
    return close_chunk(chunk, "IDAT", sizeof start + size + 4);
}

static size_t cook(const recipe *r, size_t pattern_size)
{
    uint8_t *chunk = (uint8_t *)memcpy(png, signature, sizeof signature) + sizeof signature;
    memcpy(put_u32(put_u32(chunk + 8, r->width), r->height), (uint8_t[]){r->depth, r->color_type, 0, 0, r->interlace},
           5);
    chunk = close_chunk(chunk, "IHDR", 13);
    for (size_t part = 0; r->color_type == 3 && part < 2; part++) {
        const size_t size = (r->depth < 8 ? 1U << r->depth : 256) * (part == 0 ? 3 : 1);
        for (size_t i = 0; i < size; i++) {
            chunk[8 + i] = r->pattern[i % pattern_size];
        }
        chunk = close_chunk(chunk, part == 0 ? "PLTE" : "tRNS", size);
    }
    return (size_t)(close_chunk(put_pixels(chunk, r, pattern_size), "IEND", 0) - png);
}

static size_t repair(const uint8_t *data, size_t size)
{
    memcpy(png, data, size);
    for (uint8_t *chunk = png + sizeof signature; chunk + CHUNK_OVERHEAD <= png + size;) {
        const size_t length = (size_t)chunk[0] << 24 | (size_t)chunk[1] << 16 | (size_t)chunk[2] << 8 | chunk[3];
        if (length > (size_t)(png + size - chunk) - CHUNK_OVERHEAD) {
            break;
        }
        chunk = close_chunk(chunk, chunk + 4, length);
    }
    return size;
}

void make_seeds(void)
{
    static const uint8_t recipes[][8] = {{64, 64, 8, 6, 0, 0, 255, 9}, {64, 32, 2, 3, 0, 0, 255, 9},
                                         {22, 17, 16, 4, 1, 1, 2, 3},  {46, 22, 8, 2, 0, 4, 0, 7},
                                         {128, 64, 1, 0, 0, 0, 0, 0},  {3, 5, 8, 3, 0, 5, 0, 200}};
    for (size_t i = 0; i < COUNT(recipes); i++) {
        add_seed(recipes[i], sizeof recipes[i]);
        add_seed(png, cook((const recipe *)recipes[i], sizeof recipes[i] - sizeof(recipe)));
    }
}

void try_input(const uint8_t *data, size_t size)
{
    if (size <= sizeof(recipe) || size > sizeof png) {
        return;
    }
    const uint32_t choice = choice_for(data, size);
    size = data[0] == signature[0] ? repair(data, size) : cook((const recipe *)data, size - sizeof(recipe));
    uint8_t *file = malloc(size);
    REQUIRE(file != NULL);
    memcpy(file, png, size);
    /* A header may rightly ask for 8192 by 8192 pixels, which takes too long. */
    const bool is_large = size > 24 && (file[18] > 1 || file[22] > 1);
    if (choice % 4 == 0 || is_large) {
        try_file(file, size, NULL);
    } else {
        sinew_sheet *sheet;
        sinew_sheet_decode(context, file, size, (sinew_sheet_kind)(choice / 4 % 5), "input", &sheet, NULL);
        sinew_sheet_release(sheet);
    }
    free(file);
}
