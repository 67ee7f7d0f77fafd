/* edits.h: tables of edits to a good file, each with what must come of it; and reading a file with too little memory,
 * too low a limit or too few of its bytes. Files and outcomes are written with ' for ". */
#ifndef TEST_EDITS_H
#define TEST_EDITS_H

#include "support/outline.h"
#include "support/texts.h"

#include <stdlib.h>

/* Reads a file, says what it holds, and releases it. */
typedef sinew_result (*file_reader)(const void *bytes, size_t size, sinew_load_desc desc);

/* What the next reads are given. A test's setup clears it. */
static struct {
    const char *path;
    sinew_load_desc desc;
    file_reader read;
} reading;

static inline sinew_result read_asset(const void *bytes, size_t size, sinew_load_desc desc)
{
    sinew_asset *asset;
    const sinew_result result = sinew_asset_load_memory(context, bytes, size, reading.path, &desc, &asset, &error);
    REQUIRE((asset != NULL) == (result == SINEW_OK));
    say_asset(asset);
    sinew_asset_release(asset);
    return result;
}

static inline int open_reading(void **state)
{
    reading.path = "in/toy";
    reading.desc = serving(NULL);
    reading.read = read_asset;
    return open_context(state);
}

#define READING_TEST(function) cmocka_unit_test_setup_teardown(function, open_reading, close_figures)

static inline char *swap_quotes(char *text, char from, char to)
{
    for (char *at = text; (at = strchr(at, from)) != NULL;) {
        *at = to;
    }
    return text;
}

/* It lasts until the next call. */
static inline const char *quoted(const char *text)
{
    static char copy[16384];
    REQUIRE(snprintf(copy, sizeof copy, "%s", text) < (int)sizeof copy);
    return swap_quotes(copy, '\'', '"');
}

/* Leaves the outline, or for a failure its code and message: "DATA: in/toy: the file is empty". */
static inline sinew_result read_bytes(const void *bytes, size_t size)
{
    static const char *const codes[] = {"OK", "ARGUMENT", "MEMORY",      "STALE", "NOT_FOUND",
                                        "IO", "DATA",     "UNSUPPORTED", "LIMIT"};
    outline[0] = error.message[0] = '\0';
    const sinew_result result = reading.read(bytes, size, reading.desc);
    if (result != SINEW_OK) {
        (void)snprintf(outline, sizeof outline, "%s: %s\n", codes[result], error.message);
    }
    swap_quotes(outline, '"', '\'');
    return result;
}

/* The outline must hold each piece of `wanted`, in order. Pieces are parted by "|", and one that starts with "!" must
 * be nowhere. A failure must be wanted by its code, and a warning by the word. */
static inline bool outline_matches(sinew_result result, const char *wanted)
{
    bool matches = result == SINEW_OK ? strstr(outline, "warning: ") == NULL || strstr(wanted, "warning:") != NULL
                                      : strncmp(outline, wanted, strcspn(outline, ":") + 1) == 0;
    for (const char *at = outline; matches && *wanted != '\0';) {
        char piece[1024];
        const size_t length = strcspn(wanted, "|");
        (void)snprintf(piece, sizeof piece, "%.*s", (int)length, wanted);
        wanted += length + (wanted[length] == '|');
        if (piece[0] == '!') {
            matches = strstr(outline, piece + 1) == NULL;
        } else if ((matches = (at = strstr(at, piece)) != NULL)) {
            at += length;
        }
    }
    return matches;
}

static inline bool bytes_give(const void *bytes, size_t size, const char *wanted)
{
    const bool matches = outline_matches(read_bytes(bytes, size), wanted);
    if (!matches) {
        printf("wanted: %s\ngot:\n%s\n", wanted, outline);
    }
    return matches;
}

static inline bool gives(const char *text, const char *wanted)
{
    return bytes_give(quoted(text), strlen(text), wanted);
}

/* What to replace wherever it is, what with, and what is wanted then. */
typedef const char *const edit[3];

static inline void check_edits(const char *text, const edit *edits, size_t count)
{
    static char good[16384];
    (void)snprintf(good, sizeof good, "%s", text);
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        if (strstr(good, edits[i][0]) == NULL || !gives(replaced(good, edits[i][0], edits[i][1]), edits[i][2])) {
            printf("with \"%s\" as \"%s\"\n\n", edits[i][0], edits[i][1]);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

#define CHECK_EDITS(text, edits) check_edits(text, edits, COUNT(edits))

/* Makes bytes of words, up to a "<" or the end: b7 is a byte, i7 a 32-bit integer, f0.5 a float, x00ff hexadecimal,
 * sAB text, and tAB text after its length. Between "(" and ")" is the body of a Roblox chunk. Returns their count. */
static inline size_t spell_bytes(const char *words, uint8_t *bytes)
{
    size_t size = 0, body = 0;
    for (size_t length; (length = strcspn(words += strspn(words, " "), " <")) > 0; words += length) {
        const char kind = words[0];
        uint32_t number = kind == 't' ? (uint32_t)length - 1 : (uint32_t)strtoll(words + 1, NULL, 10);
        if (kind == 'f') {
            memcpy(&number, &(float){strtof(words + 1, NULL)}, 4);
        }
        memcpy(bytes + size, &number, 4);
        size += kind == 'b' ? 1 : strchr("ift", kind) ? 4 : 0;
        for (size_t i = 1; i < length && strchr("stx", kind); i += kind == 'x' ? 2 : 1) {
            bytes[size++] = (uint8_t)(kind == 'x' ? strtol((char[]){words[i], words[i + 1], 0}, NULL, 16) : words[i]);
        }
        if (kind == '(') {
            memset(bytes + size, 0, 12);
            body = size += 12;
        } else if (kind == ')') {
            memcpy(bytes + body - 8, &(uint32_t){(uint32_t)(size - body)}, 4);
        }
    }
    return size;
}

typedef struct sweep {
    const void *bytes;
    size_t size;
    char whole[OUTLINE_SIZE];
} sweep;

static inline sinew_result read_all_or_nothing(void *data)
{
    const sweep *s = data;
    const sinew_result result = read_bytes(s->bytes, s->size);
    if (result == SINEW_OK) {
        assert_string_equal(outline, s->whole);
    }
    return result;
}

/* With each allocation refused in turn, and under ever higher limits, a read says so or gives all that it would. */
static inline void check_shortages(const void *bytes, size_t size)
{
    static sweep s;
    OK(read_bytes(s.bytes = bytes, s.size = size));
    memcpy(s.whole, outline, sizeof outline);
    fail_each_allocation(read_all_or_nothing, &s);
    size_t *limit = &reading.desc.max_decoded_bytes;
    const size_t usual = *limit;
    for (*limit = 1; read_all_or_nothing(&s) != SINEW_OK; *limit += 12 + *limit / 64) {
        REQUIRE(outline_matches(SINEW_ERROR_LIMIT, "LIMIT: |max_decoded_bytes") ||
                bytes_give(bytes, size, "DATA: |max_decoded_bytes"));
    }
    *limit = usual;
}

static inline void check_text_shortages(const char *text)
{
    check_shortages(quoted(text), strlen(text));
}

/* Cut to any length below `whole_from`, it is refused in words. */
static inline void check_cuts(const void *bytes, size_t whole_from)
{
    for (size_t length = 0; length < whole_from; length++) {
        /* Of just that size, so that a sanitizer sees any read past it. */
        char *copy = malloc(length + (length == 0));
        REQUIRE(copy != NULL);
        const sinew_result result = read_bytes(memcpy(copy, bytes, length), length);
        free(copy);
        if ((result != SINEW_ERROR_DATA && result != SINEW_ERROR_UNSUPPORTED) || strlen(error.message) < 16) {
            fail_at(__FILE__, __LINE__, "cut to %zu bytes, it gives: %s", length, outline);
        }
    }
}

#endif
