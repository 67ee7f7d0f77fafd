/* json_extras.c: what people write in JSON that JSON does not allow. */
#include "formats/json.h"

#include <string.h>

size_t sinewi_json_skip_string(sinewi_bytes text, size_t at)
{
    for (at++; at < text.size && text.data[at] != '"'; at++) {
        at += text.data[at] == '\\';
    }
    return SINEWI_MIN(at + 1, text.size);
}

/* The end of the comment that starts at `at`, or `at` when none does. The code fence round pasted text is one too. */
static size_t skip_comment(sinewi_bytes text, size_t at)
{
    const uint8_t *b = text.data;
    const bool is_fence = text.size - at >= 3 && memcmp(b + at, "```", 3) == 0;
    if (!is_fence && (b[at] != '/' || at + 1 == text.size || (b[at + 1] != '/' && b[at + 1] != '*'))) {
        return at;
    }
    const bool is_block = b[at + 1] == '*';
    size_t end = at + 2;
    while (end < text.size &&
           (is_block ? end < at + 4 || b[end - 2] != '*' || b[end - 1] != '/' : b[end] != '\n' && b[end] != '\r')) {
        end++;
    }
    return end;
}

void sinewi_json_blank_extras(uint8_t *b, size_t size)
{
    const sinewi_bytes text = {b, size};
    uint8_t *comma = NULL;
    for (size_t at = 0; at < size;) {
        const size_t end = skip_comment(text, at);
        if (end > at || b[at] <= ' ') {
            do {
                b[at] = b[at] == '\n' ? '\n' : ' ';
            } while (++at < end);
            continue;
        }
        if (comma != NULL && (b[at] == '}' || b[at] == ']')) {
            *comma = ' ';
        }
        comma = b[at] == ',' ? &b[at] : NULL;
        at = b[at] == '"' ? sinewi_json_skip_string(text, at) : at + 1;
    }
}
