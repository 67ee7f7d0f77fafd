#include "print.h"

#include <math.h>
#include <stdlib.h>

int print_text(FILE *stream, const char *text)
{
    int written = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        /* U+0080 to U+009F are controls too. */
        const bool high_control = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0;
        if (*at < 0x20 || *at == 0x7f || high_control) {
            at += high_control;
            written += fprintf(stream, "\\x%02x", *at);
        } else {
            (void)fputc(*at, stream);
            written += (*at & 0xc0) != 0x80;
        }
    }
    return written;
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
    for (const unsigned char *at = (const unsigned char *)text; *at != '\0'; at++) {
        if (*at == '"' || *at == '\\') {
            printf("\\%c", *at);
        } else if (*at < 0x20 || *at == 0x7f) {
            printf("\\u%04x", *at);
        } else {
            putchar(*at);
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
