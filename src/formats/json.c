#include "formats/json.h"

#include "formats/text.h"

#include <math.h>
#include <string.h>

enum { DEEPEST_JSON = 2000 };

/* Jansson allocates for itself, up to a hundred times the text, so what it will take is spent beforehand. */
static bool afford_tree(sinewi_source *source, sinewi_bytes text)
{
    enum { OBJECT_BYTES = 224, ARRAY_BYTES = 128, ITEM_BYTES = 48, STRING_BYTES = 80 };
    uint64_t bytes = 0;
    ptrdiff_t depth = 0;
    for (size_t at = 0, end; at < text.size; at = end) {
        const uint8_t letter = text.data[at];
        end = letter == '"' ? sinewi_json_skip_string(text, at) : at + 1;
        const unsigned made = letter == '"'   ? STRING_BYTES
                              : letter == '{' ? OBJECT_BYTES
                              : letter == '[' ? ARRAY_BYTES
                              : letter == ',' ? ITEM_BYTES
                                              : 0;
        bytes += made + (letter == '"' ? end - at : 0);
        depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (depth > DEEPEST_JSON) {
            sinewi_source_fail(source, SINEW_ERROR_LIMIT, "it is nested more than %d deep", DEEPEST_JSON);
            return false;
        }
    }
    return sinewi_source_spend(source, (size_t)SINEWI_MIN(bytes, SIZE_MAX), 1);
}

static json_t *parse(sinewi_source *source, sinewi_bytes text, bool later_key_wins)
{
    text = sinewi_to_utf8(source, text);
    /* Some writers pad with NULs, and DOS ended a file with Ctrl-Z. */
    while (text.size > 0 && (text.data[text.size - 1] == 0 || text.data[text.size - 1] == 0x1a)) {
        text.size--;
    }
    if (!afford_tree(source, text)) {
        return NULL;
    }
    json_error_t fault;
    const size_t flags = JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL;
    json_t *root = json_loadb((const char *)text.data, text.size, flags, &fault);
    if (root == NULL && later_key_wins && json_error_code(&fault) == json_error_duplicate_key) {
        sinewi_source_warn(source, "line %d, column %d: a key is repeated, and its last value was taken", fault.line,
                           fault.column);
        root = json_loadb((const char *)text.data, text.size, flags & ~(size_t)JSON_REJECT_DUPLICATES, &fault);
    }
    if (root == NULL && json_error_code(&fault) == json_error_premature_end_of_input) {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "line %d, column %d: the JSON is cut off", fault.line,
                           fault.column);
    } else if (root == NULL) {
        sinewi_source_fail(source,
                           json_error_code(&fault) == json_error_out_of_memory ? SINEW_ERROR_MEMORY : SINEW_ERROR_DATA,
                           "line %d, column %d: bad JSON: %s", fault.line, fault.column, fault.text);
    }
    return root;
}

json_t *sinewi_json_parse(sinewi_source *source, sinewi_bytes text)
{
    return parse(source, text, false);
}

json_t *sinewi_json_parse_with_repeats(sinewi_source *source, sinewi_bytes text)
{
    return parse(source, text, true);
}

json_t *sinewi_json_copy(sinewi_source *source, const json_t *value)
{
    enum { BYTES_PER_CHARACTER = 24 };
    const size_t length = sinewi_source_ok(source) && value ? json_dumpb(value, NULL, 0, JSON_COMPACT) : 0;
    return sinewi_source_spend(source, length, BYTES_PER_CHARACTER) ? json_deep_copy(value) : NULL;
}

void sinewi_json_fail(const sinewi_json *at, const char *format, ...)
{
    char cause[sizeof at->source->error.message];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    sinewi_source_fail(at->source, SINEW_ERROR_DATA, "%s%s%s", at->place, at->place[0] ? ": " : "", cause);
}

void sinewi_json_warn(const sinewi_json *at, const char *format, ...)
{
    char cause[sizeof at->source->error.message];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    sinewi_source_warn(at->source, "%s%s%s", at->place, at->place[0] ? ": " : "", cause);
}

static const json_t *field(const sinewi_json *object, const char *key)
{
    const json_t *value = json_object_get(object->value, key);
    return json_is_null(value) ? NULL : value;
}

/* The place of a field or, with an index, of one of its items. */
static sinewi_json inside(const sinewi_json *object, const char *key, int32_t index, const json_t *value)
{
    sinewi_json inner = {.source = object->source, .value = value};
    const char *dot = object->place[0] ? "." : "";
    if (index == SINEW_NONE) {
        sinewi_format(inner.place, sizeof inner.place, "%s%s%s", object->place, dot, key);
    } else {
        sinewi_format(inner.place, sizeof inner.place, "%s%s%s[%d]", object->place, dot, key, index);
    }
    return inner;
}

static void fail_field(const sinewi_json *object, const char *key, int32_t index, const char *cause)
{
    const sinewi_json place = inside(object, key, index, NULL);
    sinewi_json_fail(&place, "%s", cause);
}

bool sinewi_json_has(const sinewi_json *object, const char *key)
{
    return field(object, key) != NULL;
}

static sinewi_json as_object(const sinewi_json *object, const char *key, int32_t index, const json_t *value)
{
    if (value != NULL && !json_is_object(value)) {
        fail_field(object, key, index, "it must be an object");
        value = NULL;
    }
    return inside(object, key, index, value);
}

sinewi_json sinewi_json_object(const sinewi_json *object, const char *key)
{
    return as_object(object, key, SINEW_NONE, field(object, key));
}

int32_t sinewi_json_count(const sinewi_json *object, const char *key)
{
    const json_t *value = field(object, key);
    if (value != NULL && (!json_is_array(value) || json_array_size(value) > INT32_MAX)) {
        fail_field(object, key, SINEW_NONE, "it must be an array");
        return 0;
    }
    return (int32_t)json_array_size(value);
}

sinewi_json sinewi_json_item(const sinewi_json *object, const char *key, int32_t index)
{
    return as_object(object, key, index, json_array_get(field(object, key), (size_t)index));
}

static bool is_whole(const json_t *value, double most)
{
    const double number = json_number_value(value);
    return json_is_number(value) && number >= 0 && number <= most && number == floor(number);
}

static int32_t as_index(const sinewi_json *object, const char *key, int32_t index, const json_t *value, int32_t limit)
{
    if (is_whole(value, limit - 1.0)) {
        return (int32_t)json_number_value(value);
    }
    const sinewi_json place = inside(object, key, index, NULL);
    if (json_is_number(value)) {
        sinewi_json_fail(&place, "index %.16g is out of range: there %s only %d", json_number_value(value),
                         limit == 1 ? "is" : "are", limit);
    } else {
        sinewi_json_fail(&place, "%s", value ? "it must be an index" : "it is missing");
    }
    return SINEW_NONE;
}

int32_t sinewi_json_item_index(const sinewi_json *object, const char *key, int32_t index, int32_t limit)
{
    return as_index(object, key, index, json_array_get(field(object, key), (size_t)index), limit);
}

int32_t sinewi_json_index(const sinewi_json *object, const char *key, int32_t limit, bool required)
{
    const json_t *value = field(object, key);
    /* Some exporters write -1 for none. */
    return !required && (value == NULL || json_number_value(value) == -1)
               ? SINEW_NONE
               : as_index(object, key, SINEW_NONE, value, limit);
}

int64_t sinewi_json_integer(const sinewi_json *object, const char *key, int64_t most, int64_t fallback)
{
    const json_t *value = field(object, key);
    if (value == NULL && fallback != SINEWI_REQUIRED) {
        return fallback;
    }
    if (is_whole(value, (double)most)) {
        return (int64_t)json_number_value(value);
    }
    char cause[80];
    sinewi_format(cause, sizeof cause, "it must be a whole number from 0 to %.0f", (double)most);
    fail_field(object, key, SINEW_NONE, value ? cause : "it is missing");
    return 0;
}

static float as_float(const sinewi_json *object, const char *key, int32_t index, const json_t *value)
{
    /* The largest float is written 3.40282347e38, a little above itself. From here on, numbers round to infinity. */
    static const double too_large = 0x1.ffffffp127;
    if (!json_is_number(value) || fabs(json_number_value(value)) >= too_large) {
        fail_field(object, key, index, "it must be a number that fits in a float");
        return 0;
    }
    return (float)json_number_value(value);
}

float sinewi_json_float(const sinewi_json *object, const char *key, float fallback)
{
    const json_t *value = field(object, key);
    return value ? as_float(object, key, SINEW_NONE, value) : fallback;
}

bool sinewi_json_floats(const sinewi_json *object, const char *key, int32_t count, float *values)
{
    const json_t *array = field(object, key);
    if (array == NULL) {
        return false;
    }
    if (sinewi_json_count(object, key) != count) {
        char cause[80];
        sinewi_format(cause, sizeof cause, "it has %zu numbers, and must have %d", json_array_size(array), count);
        fail_field(object, key, SINEW_NONE, cause);
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        values[i] = as_float(object, key, i, json_array_get(array, (size_t)i));
    }
    return true;
}

bool sinewi_json_bool(const sinewi_json *object, const char *key)
{
    const json_t *value = field(object, key);
    if (value != NULL && !json_is_boolean(value)) {
        fail_field(object, key, SINEW_NONE, "it must be true or false");
    }
    return json_is_true(value);
}

const char *sinewi_json_string(const sinewi_json *object, const char *key, const char *fallback)
{
    const json_t *value = field(object, key);
    if (value != NULL && !json_is_string(value)) {
        fail_field(object, key, SINEW_NONE, "it must be a string");
    }
    return json_is_string(value) ? json_string_value(value) : fallback;
}

int sinewi_json_choice(const sinewi_json *object, const char *key, const char *const *names, int64_t fallback)
{
    const char *text = sinewi_json_string(object, key, NULL);
    if (text == NULL && fallback != SINEWI_REQUIRED) {
        return (int)fallback;
    }
    for (int i = 0; text != NULL && names[i] != NULL; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    char cause[240];
    sinewi_format(cause, sizeof cause, "\"%.40s\" is not one of", text ? text : "");
    for (int i = 0; names[i] != NULL; i++) {
        const size_t used = strlen(cause);
        sinewi_format(cause + used, sizeof cause - used, "%s %s", i > 0 ? "," : "", names[i]);
    }
    fail_field(object, key, SINEW_NONE, text ? cause : "it is missing");
    return 0;
}
