/* typed.c: values as a person types them. It is the same in every locale, which strtod() is not. */
#include "base/maths.h"
#include "base/memory.h"
#include "body/block/fields.h"

#include <string.h>

static const char blanks[] = " \t\r\n";

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static bool take_sign(const char **text)
{
    const bool negative = **text == '-';
    *text += negative || **text == '+';
    return negative;
}

static bool take_number(const char **text, double *out_number)
{
    const bool negative = take_sign(text);
    double digits = 0, power = 1;
    int exponent = 0, count = 0;
    for (bool fraction = false; is_digit(**text) || (**text == '.' && !fraction); ++*text) {
        if (**text == '.') {
            fraction = true;
        } else if (count++ < 300) {
            digits = 10 * digits + (**text - '0');
            exponent -= fraction;
        }
    }
    if (**text == 'e' || **text == 'E') {
        ++*text;
        const bool down = take_sign(text);
        int stated = 0;
        for (count = is_digit(**text) ? count : 0; is_digit(**text); ++*text) {
            stated = SINEWI_MIN(10 * stated + (**text - '0'), 1000);
        }
        exponent += down ? -stated : stated;
    }
    for (int i = exponent < 0 ? -exponent : exponent; i > 0; i--) {
        power *= 10;
    }
    *out_number = (negative ? -1 : 1) * (exponent < 0 ? digits / power : digits * power);
    return count > 0;
}

/* Parted by commas or blanks. Gives how many there are, or 0 when the text is not such a list. */
static int take_numbers(const char *text, double *numbers, int most)
{
    for (int count = 0; count < most;) {
        text += strspn(text, blanks);
        if (!take_number(&text, &numbers[count++]) || (*text != ',' && strchr(blanks, *text) == NULL)) {
            return 0;
        }
        text += strspn(text, blanks);
        if (*text == '\0') {
            return count;
        }
        text += *text == ',';
    }
    return 0;
}

static bool take_hex_color(const char *text, double channels[3])
{
    const size_t length = strlen(text), width = length / 3;
    if ((length != 3 && length != 6) || strspn(text, "0123456789abcdefABCDEF") != length) {
        return false;
    }
    for (size_t i = 0; i < 6; i++) {
        const char letter = text[i * width / 2];
        channels[i / 2] += (is_digit(letter) ? letter - '0' : (letter | 32) - 'a' + 10) * (i % 2 ? 1 : 16) / 255.0;
    }
    return true;
}

static int folded(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter | 32 : letter;
}

int32_t sinewi_find_word(const char *text, const char *const *words)
{
    text += strspn(text, blanks);
    for (int32_t i = 0; words[i] != NULL; i++) {
        size_t at = 0;
        while (words[i][at] != '\0' && folded(words[i][at]) == folded(text[at])) {
            at++;
        }
        if (words[i][at] == '\0' && text[at + strspn(text + at, blanks)] == '\0') {
            return i;
        }
    }
    return SINEW_NONE;
}

static bool take_flag(const char *text, bool *out_flag)
{
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes", "off", "on", NULL};
    const int32_t found = sinewi_find_word(text, words);
    *out_flag = found % 2 == 1;
    return found != SINEW_NONE;
}

/* What is out of a float's range stays out of every field's. */
static sinew_vec3 narrow(const double *numbers)
{
    float xyz[3];
    for (int i = 0; i < 3; i++) {
        xyz[i] = (float)SINEWI_MAX(SINEWI_MIN(numbers[i], 1e30), -1e30);
    }
    return sinewi_vec3_load(xyz);
}

bool sinewi_parse_typed(const char *text, sinew_value_kind kind, sinew_value *out_value)
{
    *out_value = (sinew_value){.kind = kind, .text = text, .frame = SINEWI_IDENTITY};
    if (kind == SINEW_VALUE_TEXT || kind == SINEW_VALUE_FLAG) {
        return kind == SINEW_VALUE_TEXT || take_flag(text, &out_value->flag);
    }
    double numbers[6] = {0};
    const bool hex = kind == SINEW_VALUE_COLOR && text[0] == '#';
    const int count = hex ? 3 * take_hex_color(text + 1, numbers) : take_numbers(text, numbers, 6);
    if (kind == SINEW_VALUE_FRAME) {
        out_value->frame.translation = count == 6 ? narrow(numbers) : out_value->frame.translation;
        out_value->frame.rotation = sinew_quat_from_euler(narrow(numbers + (count == 6 ? 3 : 0)), SINEW_EULER_YXZ);
        return count == 3 || count == 6;
    }
    if (count == 1) {
        numbers[1] = numbers[2] = out_value->number = numbers[0];
    }
    out_value->vector = narrow(numbers);
    return count == 1 || (count == 3 && kind != SINEW_VALUE_NUMBER);
}
