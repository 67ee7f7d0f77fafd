/* json.h: typed reading of a JSON document, with errors that say where: "accessors[3].count".
 * A field that is absent or null gives its default. One of the wrong type fails the load. */
#ifndef SINEWI_JSON_H
#define SINEWI_JSON_H

#include "formats/source.h"

#include <jansson.h>

typedef struct sinewi_json {
    sinewi_source *source;
    const json_t *value; /* NULL when it is absent. */
    char place[112];
} sinewi_json;

/* As a default: the field must be there. */
#define SINEWI_REQUIRED INT64_MIN

/* NULL, having failed the load, for bad text. Free it with json_decref(). */
json_t *sinewi_json_parse(sinewi_source *source, sinewi_bytes text);
/* The same, but a repeated key is only a warning, and its last value stands. */
json_t *sinewi_json_parse_with_repeats(sinewi_source *source, sinewi_bytes text);

/* A deep copy, which is spent. NULL for NULL, and after a failure. */
json_t *sinewi_json_copy(sinewi_source *source, const json_t *value);

/* Puts spaces, which keep lines and columns true, in place of comments, code fences and a comma after a last item. */
void sinewi_json_blank_extras(uint8_t *b, size_t size);
/* The place after the string that starts at `at`. */
size_t sinewi_json_skip_string(sinewi_bytes text, size_t at);

void sinewi_json_fail(const sinewi_json *at, const char *format, ...) SINEWI_PRINTF(2, 3);
void sinewi_json_warn(const sinewi_json *at, const char *format, ...) SINEWI_PRINTF(2, 3);

bool sinewi_json_has(const sinewi_json *object, const char *key);
sinewi_json sinewi_json_object(const sinewi_json *object, const char *key);

/* The length of an array field. */
int32_t sinewi_json_count(const sinewi_json *object, const char *key);
/* An item of an array field: an object, or an index below `limit` (SINEW_NONE after a failure). */
sinewi_json sinewi_json_item(const sinewi_json *object, const char *key, int32_t index);
int32_t sinewi_json_item_index(const sinewi_json *object, const char *key, int32_t index, int32_t limit);

/* A whole number from 0 to `most`. After a failure it is 0. */
int64_t sinewi_json_integer(const sinewi_json *object, const char *key, int64_t most, int64_t fallback);
/* An index below `limit`. It is SINEW_NONE when it is absent, and after a failure. */
int32_t sinewi_json_index(const sinewi_json *object, const char *key, int32_t limit, bool required);
float sinewi_json_float(const sinewi_json *object, const char *key, float fallback);
/* Exactly `count` numbers. False, with `values` untouched, when the field is absent. */
bool sinewi_json_floats(const sinewi_json *object, const char *key, int32_t count, float *values);
bool sinewi_json_bool(const sinewi_json *object, const char *key);
const char *sinewi_json_string(const sinewi_json *object, const char *key, const char *fallback);
/* The place of a string among `names`, which ends with NULL. After a failure it is 0. */
int sinewi_json_choice(const sinewi_json *object, const char *key, const char *const *names, int64_t fallback);

#endif
