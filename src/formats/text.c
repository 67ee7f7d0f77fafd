#include "formats/text.h"

#include <string.h>

typedef enum encoding { UTF8, UTF16_LITTLE, UTF16_BIG } encoding;

enum { REPLACEMENT_CHARACTER = 0xfffd };

/* Takes off the byte order mark. Without one, UTF-16 shows by the zero in its first character. */
static encoding strip_mark(sinewi_bytes *text)
{
    const uint8_t *b = text->data;
    if (text->size >= 3 && b[0] == 0xef && b[1] == 0xbb && b[2] == 0xbf) {
        *text = (sinewi_bytes){b + 3, text->size - 3};
        return UTF8;
    }
    if (text->size < 2) {
        return UTF8;
    }
    if ((b[0] == 0xff && b[1] == 0xfe) || (b[0] == 0xfe && b[1] == 0xff)) {
        *text = (sinewi_bytes){b + 2, text->size - 2};
        return b[0] == 0xff ? UTF16_LITTLE : UTF16_BIG;
    }
    return b[0] != 0 && b[1] == 0 ? UTF16_LITTLE : b[0] == 0 && b[1] != 0 ? UTF16_BIG : UTF8;
}

static uint32_t unit_at(sinewi_bytes text, size_t at, encoding kind)
{
    if (kind == UTF8) {
        return text.data[at];
    }
    return (uint32_t)text.data[at + (kind == UTF16_LITTLE)] << 8 | text.data[at + (kind == UTF16_BIG)];
}

static bool is_space(uint32_t character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

int sinewi_first_character(sinewi_bytes text)
{
    const encoding kind = strip_mark(&text);
    const size_t unit = kind == UTF8 ? 1 : 2;
    for (size_t at = 0; at + unit <= text.size; at += unit) {
        if (!is_space(unit_at(text, at, kind))) {
            return (int)unit_at(text, at, kind);
        }
    }
    return 0;
}

sinewi_bytes sinewi_peek_text(sinewi_bytes text, uint8_t *room, size_t room_size)
{
    const encoding kind = strip_mark(&text);
    const size_t unit = kind == UTF8 ? 1 : 2;
    const size_t count = SINEWI_MIN(text.size / unit, room_size);
    for (size_t i = 0; i < count; i++) {
        const uint32_t character = unit_at(text, i * unit, kind);
        room[i] = character < 0x80 ? (uint8_t)character : '?';
    }
    return (sinewi_bytes){room, count};
}

static uint8_t *put_character(uint8_t *to, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    const int following = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *to++ = (uint8_t)(leads[following] | character >> 6 * following);
    for (int i = following; i-- > 0;) {
        *to++ = (uint8_t)(0x80 | (character >> 6 * i & 0x3f));
    }
    return to;
}

/* The length of the well-formed UTF-8 character at `at`, or 0. */
static size_t character_length(sinewi_bytes text, size_t at)
{
    const uint8_t *b = text.data + at;
    if (b[0] < 0x80) {
        return 1;
    }
    const size_t length = b[0] < 0xc2 || b[0] > 0xf4 ? 0 : b[0] < 0xe0 ? 2 : b[0] < 0xf0 ? 3 : 4;
    if (length == 0 || length > text.size - at) {
        return 0;
    }
    for (size_t i = 1; i < length; i++) {
        if ((b[i] & 0xc0) != 0x80) {
            return 0;
        }
    }
    const bool too_long = (b[0] == 0xe0 && b[1] < 0xa0) || (b[0] == 0xf0 && b[1] < 0x90);
    const bool no_character = (b[0] == 0xed && b[1] >= 0xa0) || (b[0] == 0xf4 && b[1] >= 0x90);
    return too_long || no_character ? 0 : length;
}

static uint32_t from_windows_1252(uint8_t byte)
{
    static const uint16_t from_0x80[32] = {0x20ac, 0x81,   0x201a, 0x192,  0x201e, 0x2026, 0x2020, 0x2021,
                                           0x2c6,  0x2030, 0x160,  0x2039, 0x152,  0x8d,   0x17d,  0x8f,
                                           0x90,   0x2018, 0x2019, 0x201c, 0x201d, 0x2022, 0x2013, 0x2014,
                                           0x2dc,  0x2122, 0x161,  0x203a, 0x153,  0x9d,   0x17e,  0x178};
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

static uint8_t *convert_utf16(sinewi_bytes text, encoding kind, uint8_t *to)
{
    for (size_t at = 0; at + 2 <= text.size; at += 2) {
        uint32_t character = unit_at(text, at, kind);
        if (character >> 10 == 0x36 && at + 4 <= text.size && unit_at(text, at + 2, kind) >> 10 == 0x37) {
            at += 2;
            character = 0x10000 + ((character & 0x3ff) << 10 | (unit_at(text, at, kind) & 0x3ff));
        }
        to = put_character(to, character >> 11 == 0x1b ? REPLACEMENT_CHARACTER : character);
    }
    return to;
}

static uint8_t *repair_utf8(sinewi_bytes text, uint8_t *to)
{
    for (size_t at = 0; at < text.size;) {
        const size_t length = character_length(text, at);
        if (length == 0) {
            to = put_character(to, from_windows_1252(text.data[at++]));
        }
        for (size_t i = 0; i < length; i++) {
            *to++ = text.data[at++];
        }
    }
    return to;
}

sinewi_bytes sinewi_to_utf8(sinewi_source *source, sinewi_bytes text)
{
    const encoding kind = strip_mark(&text);
    size_t valid = 0;
    for (size_t length; kind == UTF8 && valid < text.size && (length = character_length(text, valid)) > 0;) {
        valid += length;
    }
    if (valid == text.size) {
        return text;
    }
    uint8_t *converted = sinewi_source_allocate(source, &source->arena, text.size, 3);
    if (converted == NULL) {
        return (sinewi_bytes){text.data, 0};
    }
    if (kind == UTF8) {
        sinewi_source_warn(source, "the text is not UTF-8 at byte %zu; such bytes were read as Windows-1252", valid);
    }
    const uint8_t *end = kind == UTF8 ? repair_utf8(text, converted) : convert_utf16(text, kind, converted);
    return (sinewi_bytes){converted, (size_t)(end - converted)};
}

static int base64_digit(uint8_t letter)
{
    if (letter >= 'A' && letter <= 'Z') {
        return letter - 'A';
    }
    if (letter >= 'a' && letter <= 'z') {
        return letter - 'a' + 26;
    }
    if (letter >= '0' && letter <= '9') {
        return letter - '0' + 52;
    }
    return letter == '+' || letter == '-' ? 62 : letter == '/' || letter == '_' ? 63 : -1;
}

bool sinewi_decode_base64(sinewi_source *source, sinewi_arena *arena, sinewi_bytes text, sinewi_bytes *out_bytes)
{
    uint8_t *bytes = sinewi_source_allocate(source, arena, text.size / 4 + 1, 3);
    if (bytes == NULL) {
        return false;
    }
    size_t size = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (size_t at = 0; at < text.size && text.data[at] != '='; at++) {
        const int digit = base64_digit(text.data[at]);
        if (digit < 0 && !is_space(text.data[at])) {
            return false;
        }
        if (digit >= 0) {
            bits = (bits & 0xffff) << 6 | (uint32_t)digit;
            bit_count += 6;
        }
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes[size++] = (uint8_t)(bits >> bit_count);
        }
    }
    *out_bytes = (sinewi_bytes){bytes, size};
    return true;
}

static int hex_digit(char letter)
{
    const int lower = letter | 0x20;
    return letter >= '0' && letter <= '9' ? letter - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

sinewi_bytes sinewi_decode_percent(sinewi_source *source, sinewi_arena *arena, const char *text)
{
    uint8_t *bytes = sinewi_source_allocate(source, arena, strlen(text) + 1, 1);
    if (bytes == NULL) {
        return (sinewi_bytes){(const uint8_t *)"", 0};
    }
    size_t size = 0;
    while (*text != '\0') {
        const bool escaped = text[0] == '%' && hex_digit(text[1]) >= 0 && hex_digit(text[2]) >= 0;
        bytes[size++] = (uint8_t)(escaped ? hex_digit(text[1]) * 16 + hex_digit(text[2]) : text[0]);
        text += escaped ? 3 : 1;
    }
    return (sinewi_bytes){bytes, size};
}
