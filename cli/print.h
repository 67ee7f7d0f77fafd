/* print.h: writing for people and as JSON. Names come from files, so they are always escaped. */
#ifndef CLI_PRINT_H
#define CLI_PRINT_H

#include <sinew/rig.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Shows control characters, and bytes that are not UTF-8, as \x1b and the like, so that a name cannot command the
 * terminal. Returns the characters that it wrote. */
int print_text(FILE *stream, const char *text);
/* To standard output: escaped on a terminal, but for its tabs and line breaks, and elsewhere as it is. A NUL follows
 * it. */
void print_passage(const char *text, size_t size);
/* To standard output, and then spaces up to `width`, and at least one. */
void print_padded(const char *text, int width);

void print_error(const char *message);
void print_warning(const char *file, const char *message);

/* One document, to standard output. Zero is a fresh one. A key is NULL inside an array. */
typedef struct json_writer {
    int depth;
    bool needs_comma;
} json_writer;

/* `bracket` is one of { [ } ]. */
void json_open(json_writer *json, const char *key, char bracket);
void json_close(json_writer *json, char bracket);
void json_text(json_writer *json, const char *key, const char *text);
void json_flag(json_writer *json, const char *key, bool flag);
/* What is not finite is written as null. */
void json_number(json_writer *json, const char *key, double number);
void json_float(json_writer *json, const char *key, float number);
void json_floats(json_writer *json, const char *key, const float *numbers, size_t count);
/* The member "joints": each one's name and parent. */
void json_joints(json_writer *json, const sinew_rig *rig);

#endif
