#include "formats/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

sinewi_bytes sinewi_trim(sinewi_bytes text)
{
    while (text.size > 0 && text.data[0] <= ' ') {
        text = (sinewi_bytes){text.data + 1, text.size - 1};
    }
    while (text.size > 0 && text.data[text.size - 1] <= ' ') {
        text.size--;
    }
    return text;
}

bool sinewi_starts_like(sinewi_bytes text, const char *word)
{
    size_t i = 0;
    while (word[i] != '\0' && i < text.size && (text.data[i] | 0x20) == (word[i] | 0x20)) {
        i++;
    }
    return word[i] == '\0';
}

bool sinewi_spells(sinewi_bytes text, const char *word)
{
    text = sinewi_trim(text);
    return text.size == strlen(word) && sinewi_starts_like(text, word);
}

static bool take_sign(sinewi_bytes *text)
{
    const bool negative = text->size > 0 && text->data[0] == '-';
    if (negative || (text->size > 0 && text->data[0] == '+')) {
        *text = (sinewi_bytes){text->data + 1, text->size - 1};
    }
    return negative;
}

bool sinewi_parse_integer(sinewi_bytes text, uint64_t *out_value)
{
    const bool negative = take_sign(&text);
    uint64_t value = 0;
    for (size_t i = 0; i < text.size; i++) {
        const unsigned digit = (unsigned)(text.data[i] - '0');
        if (digit > 9 || value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        value = 10 * value + digit;
    }
    *out_value = negative ? 0 - value : value;
    return text.size > 0;
}

/* Up to 15 digits and their power of ten are both exact, so one division rounds correctly. */
static bool parse_short(sinewi_bytes text, double *out_value)
{
    uint64_t digits = 0, divisor = 0;
    if (text.size > 15) {
        return false;
    }
    for (size_t at = 0; at < text.size; at++) {
        const unsigned digit = (unsigned)(text.data[at] - '0');
        if (digit <= 9) {
            digits = 10 * digits + digit;
            divisor *= 10;
        } else if (text.data[at] == '.' && divisor == 0) {
            divisor = 1;
        } else {
            return false;
        }
    }
    *out_value = (double)digits / (double)SINEWI_MAX(divisor, 1);
    return text.size > (divisor != 0);
}

/* The C library is handed digits and an exponent, with no point for a locale to disagree about. */
static bool parse_finite(sinewi_bytes text, bool single, double *out_value)
{
    enum { MOST_DIGITS = 60 };
    char plain[MOST_DIGITS + sizeof "e+999"] = "0";
    size_t length = 1, at = 0;
    int64_t exponent = 0;
    bool past_point = false;
    for (; at < text.size && (text.data[at] | 0x20) != 'e'; at++) {
        const uint8_t letter = text.data[at];
        if (letter == '.' && !past_point) {
            past_point = true;
        } else if (letter < '0' || letter > '9') {
            return false;
        } else if (length < MOST_DIGITS) {
            plain[length] = (char)letter;
            length += length > 1 || letter != '0';
            exponent -= past_point;
        } else {
            exponent += !past_point;
        }
    }
    uint64_t written = 0;
    if (at == past_point ||
        (at < text.size && !sinewi_parse_integer((sinewi_bytes){text.data + at + 1, text.size - at - 1}, &written))) {
        return false;
    }
    exponent += SINEWI_MAX(SINEWI_MIN((int64_t)written, INT32_MAX), INT32_MIN);
    plain[length++] = 'e';
    plain[length++] = exponent < 0 ? '-' : '+';
    const int64_t magnitude = SINEWI_MIN(exponent < 0 ? -exponent : exponent, 999);
    for (int64_t unit = 100; unit > 0; unit /= 10) {
        plain[length++] = (char)('0' + magnitude / unit % 10);
    }
    *out_value = single ? strtof(plain, NULL) : strtod(plain, NULL);
    return true;
}

bool sinewi_parse_real(sinewi_bytes text, bool single, double *out_value)
{
    const bool negative = take_sign(&text);
    if ((single || !parse_short(text, out_value)) && !parse_finite(text, single, out_value)) {
        const bool infinite = sinewi_starts_like(text, "inf") || sinewi_starts_like(text, "1.#inf");
        if (!infinite && !sinewi_starts_like(text, "nan") && !sinewi_starts_like(text, "1.#")) {
            return false;
        }
        *out_value = infinite ? INFINITY : NAN;
    }
    *out_value = negative ? -*out_value : *out_value;
    return true;
}
