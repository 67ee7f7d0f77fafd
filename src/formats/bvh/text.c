/* text.c: the words of a BVH file. */
#include "formats/bvh/reader.h"

#include <string.h>

static bool stands_alone(uint8_t letter)
{
    return letter == '{' || letter == '}' || letter == ':';
}

/* Text that was copied from a web page is indented with these. */
static bool is_no_break_space(const bvh_text *text, size_t at)
{
    return text->bytes.data[at] == 0xc2 && at + 1 < text->bytes.size && text->bytes.data[at + 1] == 0xa0;
}

static void skip_space(bvh_text *text)
{
    const uint8_t *b = text->bytes.data;
    const size_t size = text->bytes.size;
    for (bool in_comment = false; text->at < size; text->at++) {
        const uint8_t letter = b[text->at], next = text->at + 1 < size ? b[text->at + 1] : 0;
        if (letter == '\n' || letter == '\r') {
            in_comment = false;
            text->line += text->line < INT32_MAX && (letter == '\n' || next != '\n');
        } else if (letter == '#' || (letter == '/' && next == '/')) {
            in_comment = true;
        } else if (is_no_break_space(text, text->at)) {
            text->at++;
        } else if (letter > ' ' && !in_comment) {
            return;
        }
    }
}

sinewi_bytes sinewi_bvh_word(bvh_text *text)
{
    skip_space(text);
    const uint8_t *b = text->bytes.data;
    const size_t start = text->at;
    size_t end = start;
    while (end < text->bytes.size && b[end] > ' ' && !stands_alone(b[end]) && !is_no_break_space(text, end)) {
        end++;
    }
    text->at = end + (end == start && end < text->bytes.size);
    return (sinewi_bytes){b + start, text->at - start};
}

bool sinewi_bvh_take(bvh_text *text, const char *word)
{
    bvh_text ahead = *text;
    const bool found = sinewi_spells(sinewi_bvh_word(&ahead), word);
    *text = found ? ahead : *text;
    return found;
}

bool sinewi_bvh_number(bvh_reader *reader, sinewi_bytes word, double *out_value)
{
    if (sinewi_parse_real(word, false, out_value)) {
        return true;
    }
    /* Some exporters print numbers in their user's locale. */
    uint8_t copy[64];
    const uint8_t *comma = memchr(word.data, ',', word.size);
    if (comma == NULL || word.size > sizeof copy) {
        return false;
    }
    memcpy(copy, word.data, word.size);
    copy[comma - word.data] = '.';
    if (!sinewi_parse_real((sinewi_bytes){copy, word.size}, false, out_value)) {
        return false;
    }
    if (!reader->decimal_commas) {
        reader->decimal_commas = true;
        sinewi_source_warn(reader->source, "line %d: commas in numbers were read as decimal points", reader->text.line);
    }
    return true;
}

void sinewi_bvh_expected(bvh_reader *reader, const char *what, sinewi_bytes found)
{
    if (found.size == 0) {
        sinewi_source_fail(reader->source, SINEW_ERROR_DATA, "line %d: the file is cut off where %s should be",
                           reader->text.line, what);
        return;
    }
    char word[48];
    sinewi_format(word, sizeof word, "%.*s", (int)SINEWI_MIN(found.size, 2 * sizeof word), (const char *)found.data);
    sinewi_source_fail(reader->source, SINEW_ERROR_DATA, "line %d: expected %s, but found \"%s\"", reader->text.line,
                       what, word);
}
