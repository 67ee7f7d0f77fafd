#include "formats/roblox/xml_text.h"

#include "formats/roblox/layouts.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* U+FDD0, which is set aside for a program's own use. Two letters after it spell one hidden byte. */
static const uint8_t hiding_mark[] = {0xef, 0xb7, 0x90};

bool sinewi_parse_field(sinewi_bytes text, char field, void *out_value)
{
    text = sinewi_trim(text);
    double real = 0;
    if (field == 'f' || field == 'F' || field == 'D') {
        const bool parsed = sinewi_parse_real(text, field != 'D', &real);
        const float single = field == 'D' ? 0 : (float)real;
        memcpy(out_value, field == 'D' ? (const void *)&real : &single, sinewi_field_size(field));
        return parsed;
    }
    uint64_t integer = 0;
    if (!sinewi_parse_integer(text, &integer)) {
        /* Some converters write 1.0. */
        if (!sinewi_parse_real(text, false, &real) || !(fabs(real) < 0x1p63) || real != floor(real)) {
            return false;
        }
        integer = (uint64_t)(int64_t)real;
    }
    const size_t size = sinewi_field_size(field);
    memcpy(out_value, &integer, size);
    return size == 8 || integer >> 8 * size == 0 || ~integer >> (8 * size - 1) == 0;
}

static void print_real(char text[SINEWI_NUMBER_ROOM], double value, int digits)
{
    if (!isfinite(value)) {
        sinewi_format(text, SINEWI_NUMBER_ROOM, "%s", isnan(value) ? "NAN" : value < 0 ? "-INF" : "INF");
        return;
    }
    sinewi_format(text, SINEWI_NUMBER_ROOM, "%.*g", digits, value);
    char *point = text + strspn(text, "-0123456789");
    if (*point != '\0' && *point != 'e') {
        const char *fraction = point + strcspn(point, "0123456789");
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
}

void sinewi_print_field(char text[SINEWI_NUMBER_ROOM], char field, const void *value)
{
    union {
        int64_t i64;
        int32_t i32;
        int16_t i16;
        float f32;
        double f64;
    } number = {0};
    memcpy(&number, value, sinewi_field_size(field));
    if (field == 'f' || field == 'F' || field == 'D') {
        print_real(text, field == 'D' ? number.f64 : number.f32, field == 'D' ? 17 : 9);
    } else {
        sinewi_format(text, SINEWI_NUMBER_ROOM, "%" PRId64,
                      field == 'i'   ? number.i32
                      : field == 'H' ? number.i16
                                     : number.i64);
    }
}

static bool is_forbidden(uint64_t character)
{
    return character < ' ' && character != '\t' && character != '\n' && character != '\r';
}

static bool starts_with(sinewi_bytes text, const char *start)
{
    return text.size >= strlen(start) && memcmp(text.data, start, strlen(start)) == 0;
}

/* U+FFFE and U+FFFF, which XML forbids too. */
static bool starts_with_noncharacter(sinewi_bytes text)
{
    return starts_with(text, "\xef\xbf\xbe") || starts_with(text, "\xef\xbf\xbf");
}

/* The length of a reference to a forbidden character, or 0. */
static size_t forbidden_reference(sinewi_bytes text, uint8_t *out_byte)
{
    enum { LONGEST = 12 };
    const uint8_t *end = starts_with(text, "&#") ? memchr(text.data, ';', SINEWI_MIN(text.size, LONGEST)) : NULL;
    if (end == NULL) {
        return 0;
    }
    const bool hexadecimal = text.data[2] == 'x';
    const char *digits = (const char *)text.data + 2 + hexadecimal;
    char *stop;
    const unsigned long character = strtoul(digits, &stop, hexadecimal ? 16 : 10);
    *out_byte = (uint8_t)character;
    return stop > digits && stop == (const char *)end && is_forbidden(character) ? (size_t)(end + 1 - text.data) : 0;
}

static uint8_t *hide(uint8_t *out, uint8_t byte)
{
    memcpy(out, hiding_mark, sizeof hiding_mark);
    out[3] = (uint8_t)('a' + (byte >> 4));
    out[4] = (uint8_t)('a' + (byte & 15));
    return out + 5;
}

size_t sinewi_xml_filter_next(sinewi_xml_filter *filter, uint8_t *out, size_t room)
{
    uint8_t *to = out;
    const uint8_t *at = filter->text.data + filter->at, *end = filter->text.data + filter->text.size;
    while (at < end && to < out + room - SINEWI_FILTER_STEP) {
        const sinewi_bytes rest = {at, (size_t)(end - at)};
        uint8_t byte = *at;
        size_t length = is_forbidden(byte);
        if (filter->closing != NULL) {
            const bool closes = byte == (uint8_t)filter->closing[0] && starts_with(rest, filter->closing);
            filter->closing = closes ? NULL : filter->closing;
        } else if (byte == '<' && rest.size > 1 && at[1] == '!') {
            filter->closing = starts_with(rest, "<![CDATA[") ? "]]>" : starts_with(rest, "<!--") ? "-->" : NULL;
        } else if (byte == '&') {
            length = forbidden_reference(rest, &byte);
        }
        if (length > 0) {
            to = hide(to, byte);
            at += length;
        } else if (*at == hiding_mark[0] && (starts_with(rest, "\xef\xb7\x90") || starts_with_noncharacter(rest))) {
            to = hide(hide(hide(to, at[0]), at[1]), at[2]);
            at += 3;
        } else {
            *to++ = *at++;
        }
    }
    filter->at = (size_t)(at - filter->text.data);
    return (size_t)(to - out);
}

size_t sinewi_unhide(uint8_t *text, size_t size)
{
    size_t kept = 0;
    for (size_t at = 0; at < size; kept++) {
        const bool hidden = text[at] == hiding_mark[0] && size - at >= 5 && memcmp(text + at, hiding_mark, 3) == 0;
        text[kept] = hidden ? (uint8_t)(((text[at + 3] - 'a') & 15) << 4 | ((text[at + 4] - 'a') & 15)) : text[at];
        at += hidden ? 5 : 1;
    }
    return kept;
}

bool sinewi_is_xml_text(sinewi_bytes text)
{
    for (size_t at = 0; at < text.size;) {
        const uint8_t lead = text.data[at];
        const size_t length = lead < 0x80   ? 1
                              : lead < 0xc2 ? 0
                              : lead < 0xe0 ? 2
                              : lead < 0xf0 ? 3
                              : lead < 0xf5 ? 4
                                            : 0;
        if (length == 0 || length > text.size - at) {
            return false;
        }
        uint32_t character = lead & (0x7fU >> length);
        for (size_t i = 1; i < length; i++) {
            if (text.data[at + i] >> 6 != 2) {
                return false;
            }
            character = character << 6 | (text.data[at + i] & 0x3f);
        }
        if ((length == 3 && (character < 0x800 || character >> 11 == 0x1b || character >= 0xfffe)) ||
            (length == 4 && (character < 0x10000 || character > 0x10ffff))) {
            return false;
        }
        at += length;
    }
    return true;
}

void sinewi_write_escaped(sinewi_outfile *out, sinewi_bytes text, bool in_attribute)
{
    size_t start = 0;
    for (size_t at = 0; at < text.size; at++) {
        const uint8_t byte = text.data[at];
        const char *entity = byte == '<' ? "&lt;" : byte == '>' ? "&gt;" : byte == '&' ? "&amp;" : NULL;
        char reference[8];
        if ((in_attribute && byte == '"') || (byte < ' ' && (in_attribute || (byte != '\n' && byte != '\t')))) {
            sinewi_format(reference, sizeof reference, "&#%d;", byte);
            entity = reference;
        }
        if (entity != NULL) {
            sinewi_outfile_write(out, text.data + start, at - start);
            sinewi_outfile_text(out, entity);
            start = at + 1;
        }
    }
    sinewi_outfile_write(out, text.data + start, text.size - start);
}
