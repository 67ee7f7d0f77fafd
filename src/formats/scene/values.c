/* values.c: a document's numbers, vectors and colours, and the reporting of what is wrong with them. */
#include "base/color.h"
#include "formats/scene/reader.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Of a path too long to fit, the end says most. Returns where it starts in `text`. */
static const char *format_path(const scene_path *path, char *text, size_t size)
{
    char *start = text + size - 1;
    *start = '\0';
    for (; path != NULL; path = path->parent) {
        char step[256];
        if (path->name != NULL) {
            sinewi_format(step, sizeof step, "%s%s", path->parent ? "/" : "", path->name);
        } else {
            sinewi_format(step, sizeof step, "%s#%zu", path->parent ? "/" : "", path->index);
        }
        const bool fits = strlen(step) + 3 <= (size_t)(start - text);
        for (const char *piece = fits ? step : "...", *end = piece + strlen(piece); end > piece;) {
            *--start = *--end;
        }
        if (!fits) {
            break;
        }
    }
    return start;
}

static void tell(const scene_value *at, bool fault, const char *format, va_list arguments) SINEWI_PRINTF(3, 0);
static void tell(const scene_value *at, bool fault, const char *format, va_list arguments)
{
    scene_reader *reader = at->reader;
    char cause[1024], message[sizeof cause + sizeof at->place], path[1024];
    sinewi_format_list(cause, sizeof cause, format, arguments);
    sinewi_format(message, sizeof message, "%s%s%s", at->place, at->place[0] ? ": " : "", cause);
    const sinew_document_problem problem = {sizeof problem, fault, format_path(at->path, path, sizeof path), message};
    if (reader->desc.report != NULL && !reader->out_of_memory) {
        reader->desc.report(reader->desc.user, &problem);
    }
    const size_t used = strlen(reader->listed), room = sizeof reader->listed - used;
    const bool fits = used == 0 || strlen(problem.node) + strlen(message) + 5 <= room;
    if (fault && fits && reader->listed_count == reader->fault_count) {
        sinewi_format(reader->listed + used, room, "%s%s%s%s", used ? "\n" : "", problem.node, at->path ? ": " : "",
                      message);
        reader->listed_count++;
    }
    reader->fault_count += fault;
}

void sinewi_scene_fault(const scene_value *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(at, true, format, arguments);
    va_end(arguments);
}

void sinewi_scene_warn(const scene_value *at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    tell(at, false, format, arguments);
    va_end(arguments);
}

bool sinewi_scene_check(const scene_value *at, sinew_result result, const sinew_error *error)
{
    at->reader->out_of_memory |= result == SINEW_ERROR_MEMORY;
    at->reader->past_limit |= result == SINEW_ERROR_LIMIT;
    if (result != SINEW_OK) {
        sinewi_scene_fault(at, "%s", error->message);
    }
    return result == SINEW_OK;
}

bool sinewi_scene_spend(const scene_value *at, size_t count, size_t item_size)
{
    sinewi_source source = {.desc = at->reader->load, .decoded_bytes = at->reader->decoded_bytes};
    sinewi_source_spend(&source, count, item_size);
    at->reader->decoded_bytes = source.decoded_bytes;
    return sinewi_scene_check(at, source.result, &source.error);
}

void *sinewi_scene_allocate(scene_reader *reader, size_t count, size_t item_size)
{
    void *memory = sinewi_arena_allocate(&reader->arena, count, item_size);
    reader->out_of_memory |= memory == NULL;
    return memory;
}

static const json_t *raw(const scene_value *object, const char *key)
{
    const json_t *json = json_object_get(object->json, key);
    return json_is_null(json) ? NULL : json;
}

static scene_value inside(const scene_value *object, const char *key)
{
    scene_value value = {object->reader, object->path, raw(object, key), ""};
    sinewi_format(value.place, sizeof value.place, "%s%s%s", object->place, object->place[0] ? "." : "", key);
    return value;
}

static scene_value typed(scene_value value, json_type type)
{
    static const char *const names[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "a list",
                                        [JSON_STRING] = "a string",
                                        [JSON_REAL] = "a number",
                                        [JSON_TRUE] = "true or false"};
    if (value.json == NULL) {
        return value;
    }
    const json_type own = json_typeof(value.json);
    if ((own == JSON_INTEGER ? JSON_REAL : own == JSON_FALSE ? JSON_TRUE : own) != type) {
        sinewi_scene_fault(&value, "it must be %s", names[type]);
        value.json = NULL;
    } else if (type == JSON_STRING && strlen(json_string_value(value.json)) != json_string_length(value.json)) {
        sinewi_scene_fault(&value, "it has a NUL character in it");
        value.json = NULL;
    }
    return value;
}

bool sinewi_scene_has(const scene_value *object, const char *key)
{
    return raw(object, key) != NULL;
}

bool sinewi_scene_require(const scene_value *object, const char *key)
{
    if (object->json != NULL && raw(object, key) == NULL) {
        sinewi_scene_fault(object, "\"%s\" is missing", key);
    }
    return raw(object, key) != NULL;
}

scene_value sinewi_scene_field(const scene_value *object, const char *key, json_type type)
{
    return typed(inside(object, key), type);
}

scene_value sinewi_scene_item(const scene_value *array, size_t index, json_type type)
{
    scene_value value = {array->reader, array->path, json_array_get(array->json, index), ""};
    sinewi_format(value.place, sizeof value.place, "%s[%zu]", array->place, index);
    return typed(value, type);
}

const char *sinewi_scene_string(const scene_value *object, const char *key)
{
    return json_string_value(sinewi_scene_field(object, key, JSON_STRING).json);
}

bool sinewi_scene_bool(const scene_value *object, const char *key, bool fallback)
{
    const json_t *json = sinewi_scene_field(object, key, JSON_TRUE).json;
    return json ? json_is_true(json) : fallback;
}

static double number_within(const scene_value *value, double least, double most, double fallback)
{
    const double number = json_number_value(value->json);
    if (value->json != NULL && (number < least || number > most)) {
        sinewi_scene_fault(value, "it is %g, and must be at %s %g", number, number < least ? "least" : "most",
                           number < least ? least : most);
        return fallback;
    }
    return value->json ? number : fallback;
}

double sinewi_scene_number(const scene_value *object, const char *key, double least, double most, double fallback)
{
    const scene_value value = sinewi_scene_field(object, key, JSON_REAL);
    return number_within(&value, least, most, fallback);
}

float sinewi_scene_float(const scene_value *object, const char *key, float least, float fallback)
{
    return (float)sinewi_scene_number(object, key, least, FLT_MAX, fallback);
}

int32_t sinewi_scene_integer(const scene_value *object, const char *key, int32_t least, int32_t fallback)
{
    const scene_value value = sinewi_scene_field(object, key, JSON_REAL);
    const double number = number_within(&value, least, INT32_MAX, fallback);
    if (number != floor(number)) {
        sinewi_scene_fault(&value, "it is %g, and must be a whole number", number);
        return fallback;
    }
    return (int32_t)number;
}

static bool same_word(const char *a, const char *b)
{
    for (; *a != '\0' && (*a | 0x20) == (*b | 0x20) && *b != '\0'; a++, b++) {
    }
    return *a == '\0' && *b == '\0';
}

int sinewi_scene_choice(const scene_value *object, const char *key, const char *const *names, int fallback)
{
    const scene_value value = sinewi_scene_field(object, key, JSON_STRING);
    if (value.json == NULL) {
        return fallback;
    }
    char choices[160] = "";
    for (int i = 0; names[i] != NULL; i++) {
        if (same_word(names[i], json_string_value(value.json))) {
            return i;
        }
        const size_t used = strlen(choices);
        sinewi_format(choices + used, sizeof choices - used, "%s%s", i > 0 ? ", " : "", names[i]);
    }
    sinewi_scene_fault(&value, "it is \"%s\", and must be one of: %s", json_string_value(value.json), choices);
    return fallback;
}

sinew_vec3 sinewi_scene_vector(const scene_value *object, const char *key, sinew_vec3 fallback)
{
    const scene_value value = inside(object, key);
    if (value.json != NULL && !json_is_object(value.json)) {
        sinewi_scene_fault(&value, "it must be a vector, such as {\"x\": 1, \"y\": 2, \"z\": 3}");
    }
    if (!json_is_object(value.json)) {
        return fallback;
    }
    sinewi_warn_of_other_keys(&value, " x y z ");
    sinew_vec3 vector;
    vector.x = sinewi_scene_float(&value, "x", -FLT_MAX, 0);
    vector.y = sinewi_scene_float(&value, "y", -FLT_MAX, 0);
    vector.z = sinewi_scene_float(&value, "z", -FLT_MAX, 0);
    return vector;
}

/* Such a colour is as a colour picker shows it: sRGB. */
static bool read_hex(const char *text, size_t length, float rgba[4])
{
    const size_t digits = length - 1, width = digits > 4 ? 2 : 1;
    if (text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != digits ||
        !(digits == 3 || digits == 4 || digits == 6 || digits == 8)) {
        return false;
    }
    for (size_t i = 0; i < digits / width; i++) {
        const char pair[] = {text[1 + i * width], text[(i + 1) * width], '\0'};
        const double level = (double)strtol(pair, NULL, 16) / 255;
        rgba[i] = i == 3 ? (float)level : sinewi_linear_color((float)level);
    }
    return true;
}

void sinewi_scene_color(const scene_value *object, const char *key, int count, float *color)
{
    static const char *const channels[] = {"r", "g", "b", "a"};
    const scene_value value = inside(object, key);
    const size_t listed = json_array_size(value.json);
    float rgba[4] = {0, 0, 0, 1};
    if (json_is_object(value.json)) {
        sinewi_warn_of_other_keys(&value, " r g b a ");
        for (int i = 0; i < 4; i++) {
            rgba[i] = sinewi_scene_float(&value, channels[i], 0, rgba[i]);
        }
    } else if (json_is_number(value.json)) {
        rgba[0] = rgba[1] = rgba[2] = (float)number_within(&value, 0, FLT_MAX, 0);
    } else if (listed == 3 || listed == 4) {
        for (size_t i = 0; i < listed; i++) {
            const scene_value item = sinewi_scene_item(&value, i, JSON_REAL);
            rgba[i] = (float)number_within(&item, 0, FLT_MAX, 0);
        }
    } else if (!json_is_string(value.json) ||
               !read_hex(json_string_value(value.json), json_string_length(value.json), rgba)) {
        if (value.json != NULL) {
            sinewi_scene_fault(&value, "it must be a colour: \"#RRGGBB\", {\"r\", \"g\", \"b\"} or 3 or 4 numbers");
        }
        return;
    }
    memcpy(color, rgba, (size_t)count * sizeof *color);
}

sinew_transform sinewi_scene_transform(const scene_value *object, const char *others)
{
    char known[80];
    sinewi_format(known, sizeof known, "%s position rotation scale ", others);
    sinewi_warn_of_other_keys(object, known);
    const sinew_vec3 zero = {0, 0, 0};
    sinew_transform transform;
    transform.translation = sinewi_scene_vector(object, "position", zero);
    transform.rotation = sinew_quat_from_euler(sinewi_scene_vector(object, "rotation", zero), SINEW_EULER_ZYX);
    transform.scale = sinewi_scene_vector(object, "scale", (sinew_vec3){1, 1, 1});
    return transform;
}
