#include "print.h"

#include "platform.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_UTF8 = -1 };

/* The character at `at`, and its length in bytes. A stray byte is NOT_UTF8. */
static int32_t decode(const unsigned char *at, size_t *out_length)
{
    static const int32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const size_t length = at[0] < 0x80 ? 1 : at[0] < 0xc0 || at[0] > 0xf4 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    int32_t character = length == 1 ? at[0] : at[0] & 0x7f >> length;
    size_t read = 1;
    for (; read < length && (at[read] & 0xc0) == 0x80; read++) {
        character = character << 6 | (at[read] & 0x3f);
    }
    const bool sound = read == length && character >= least[length] && character <= 0x10ffff && character >> 11 != 0x1b;
    *out_length = sound ? length : 1;
    return sound ? character : NOT_UTF8;
}

/* With those that turn the direction of the text after them, or break its line. */
static bool is_control(int32_t c)
{
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static int print_escaped(FILE *stream, const char *text, size_t size, const char *spared)
{
    int written = 0;
    for (size_t at = 0, length; at < size; at += length) {
        const int32_t character = decode((const unsigned char *)text + at, &length);
        if (!is_control(character) || (character > 0 && character < 0x20 && strchr(spared, character) != NULL)) {
            written += fwrite(text + at, length, 1, stream) > 0;
        } else if (character > 0xff) {
            written += fprintf(stream, "\\u%04x", character);
        } else {
            written += fprintf(stream, "\\x%02x", character == NOT_UTF8 ? (unsigned char)text[at] : character);
        }
    }
    return written;
}

int print_text(FILE *stream, const char *text)
{
    return print_escaped(stream, text, strlen(text), "");
}

void print_passage(const char *text, size_t size)
{
    if (output_goes_to_a_terminal()) {
        print_escaped(stdout, text, size, "\t\n");
    } else {
        (void)fwrite(text, 1, size, stdout);
    }
}

void print_padded(const char *text, int width)
{
    const int written = print_text(stdout, text);
    printf("%*s", written < width ? width - written : 1, "");
}

void print_error(const char *message)
{
    (void)fputs("sinew: ", stderr);
    print_text(stderr, message);
    (void)fputc('\n', stderr);
}

void print_warning(const char *file, const char *message)
{
    (void)fputs("sinew: warning: ", stderr);
    print_text(stderr, file);
    (void)fputs(": ", stderr);
    print_text(stderr, message);
    (void)fputc('\n', stderr);
}

static void write_string(const char *text)
{
    putchar('"');
    for (size_t length; *text != '\0'; text += length) {
        const int32_t character = decode((const unsigned char *)text, &length);
        if (character == '"' || character == '\\') {
            printf("\\%c", character);
        } else if (is_control(character)) {
            printf("\\u%04x", character == NOT_UTF8 ? 0xfffd : character);
        } else {
            (void)fwrite(text, length, 1, stdout);
        }
    }
    putchar('"');
}

static void begin_value(json_writer *json, const char *key)
{
    if (json->needs_comma) {
        putchar(',');
    }
    json->needs_comma = true;
    if (key != NULL) {
        write_string(key);
        putchar(':');
    }
}

void json_open(json_writer *json, const char *key, char bracket)
{
    begin_value(json, key);
    putchar(bracket);
    json->depth++;
    json->needs_comma = false;
}

void json_close(json_writer *json, char bracket)
{
    putchar(bracket);
    json->needs_comma = true;
    if (--json->depth == 0) {
        putchar('\n');
    }
}

void json_text(json_writer *json, const char *key, const char *text)
{
    begin_value(json, key);
    write_string(text);
}

void json_flag(json_writer *json, const char *key, bool flag)
{
    begin_value(json, key);
    printf("%s", flag ? "true" : "false");
}

/* With few digits, but enough to read back as the same number. */
static void write_number(json_writer *json, const char *key, double number, bool single)
{
    begin_value(json, key);
    char text[32] = "null";
    for (int digits = single ? 7 : 15; isfinite(number) && digits <= 17; digits++) {
        (void)snprintf(text, sizeof text, "%.*g", digits, number == 0 ? 0 : number);
        if ((single ? strtof(text, NULL) : strtod(text, NULL)) == number) {
            break;
        }
    }
    printf("%s", text);
}

void json_number(json_writer *json, const char *key, double number)
{
    write_number(json, key, number, false);
}

void json_float(json_writer *json, const char *key, float number)
{
    write_number(json, key, number, true);
}

void json_floats(json_writer *json, const char *key, const float *numbers, size_t count)
{
    json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        json_float(json, NULL, numbers[i]);
    }
    json_close(json, ']');
}

void json_joints(json_writer *json, const sinew_rig *rig)
{
    json_open(json, "joints", '[');
    for (int32_t j = 0; j < sinew_rig_joint_count(rig); j++) {
        json_open(json, NULL, '{');
        json_text(json, "name", sinew_rig_joint(rig, j)->name);
        json_number(json, "parent", sinew_rig_joint(rig, j)->parent);
        json_close(json, '}');
    }
    json_close(json, ']');
}
