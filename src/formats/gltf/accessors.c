/* accessors.c: typed arrays, strided, quantized or sparse, as plain floats or indices. */
#include "formats/gltf/reader.h"

#include <math.h>
#include <string.h>

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

typedef struct accessor {
    sinewi_json json;
    int type, width;
    int32_t count;
    bool as_indices; /* It is read into uint32_t and not float; both take four bytes. */
} accessor;

static size_t size_of(int type)
{
    return type <= UNSIGNED_BYTE ? 1 : type <= UNSIGNED_SHORT ? 2 : 4;
}

static bool is_unsigned(int type)
{
    return type == UNSIGNED_BYTE || type == UNSIGNED_SHORT || type == UNSIGNED_INT;
}

static int component_type(const sinewi_json *json)
{
    const int type = (int)sinewi_json_integer(json, "componentType", INT32_MAX, SINEWI_REQUIRED);
    if (type < BYTE || type > FLOAT || type == UNSIGNED_INT - 1) {
        sinewi_json_fail(json, "componentType %d is not one of glTF's", type);
    }
    return type;
}

static double read_number(const uint8_t *at, int type)
{
    union {
        int8_t byte;
        int16_t signed_short;
        uint16_t unsigned_short;
        uint32_t unsigned_int;
        float real;
    } number;
    switch (type) {
    case BYTE: memcpy(&number, at, 1); return number.byte;
    case UNSIGNED_BYTE: return *at;
    case SHORT: memcpy(&number, at, 2); return number.signed_short;
    case UNSIGNED_SHORT: memcpy(&number, at, 2); return number.unsigned_short;
    case UNSIGNED_INT: memcpy(&number, at, 4); return number.unsigned_int;
    default: memcpy(&number, at, 4); return number.real;
    }
}

static void read_element(const accessor *a, const uint8_t *from, void *array, size_t index)
{
    for (size_t i = 0; i < (size_t)a->width; i++) {
        const double number = read_number(from + i * size_of(a->type), a->type);
        if (a->as_indices) {
            ((uint32_t *)array)[index] = (uint32_t)number;
        } else {
            ((float *)array)[index * (size_t)a->width + i] = (float)number;
        }
    }
}

/* Finds `count` elements in the view that `json` names, and sets the stride. NULL after a failure. */
static const uint8_t *locate(gltf_reader *reader, const sinewi_json *json, int32_t count, size_t element_size,
                             size_t *out_stride)
{
    const uint64_t offset = (uint64_t)sinewi_json_integer(json, "byteOffset", UINT32_MAX, 0);
    const gltf_view *view = sinewi_gltf_view(reader, json);
    if (view == NULL) {
        return NULL;
    }
    *out_stride = view->stride ? view->stride : element_size;
    const uint64_t end = offset + (count > 0 ? (uint64_t)(count - 1) * *out_stride + element_size : 0);
    if (*out_stride < element_size) {
        sinewi_json_fail(json, "its elements have %zu bytes, but its buffer view's byteStride is %zu", element_size,
                         *out_stride);
    } else if (end > view->bytes.size) {
        sinewi_json_fail(json, "it is out of range: its %d elements end at byte %.0f, but its buffer view has only %zu",
                         count, (double)end, view->bytes.size);
    }
    return gltf_ok(reader) ? view->bytes.data + offset : NULL;
}

static void apply_sparse(gltf_reader *reader, const accessor *a, void *array)
{
    const sinewi_json sparse = sinewi_json_object(&a->json, "sparse");
    const sinewi_json indices = sinewi_json_object(&sparse, "indices"), values = sinewi_json_object(&sparse, "values");
    const int32_t count = (int32_t)sinewi_json_integer(&sparse, "count", a->count, SINEWI_REQUIRED);
    const int index_type = component_type(&indices);
    if (!is_unsigned(index_type)) {
        sinewi_json_fail(&indices, "they must be unsigned integers");
    }
    size_t index_stride, value_stride;
    const uint8_t *index_bytes = locate(reader, &indices, count, size_of(index_type), &index_stride);
    const uint8_t *value_bytes = locate(reader, &values, count, size_of(a->type) * (size_t)a->width, &value_stride);
    for (size_t i = 0; index_bytes != NULL && value_bytes != NULL && i < (size_t)count; i++) {
        const double index = read_number(index_bytes + i * index_stride, index_type);
        if (index >= a->count) {
            sinewi_json_fail(&indices, "index %.0f is out of range: the accessor has %d elements", index, a->count);
            return;
        }
        read_element(a, value_bytes + i * value_stride, array, (size_t)index);
    }
}

static accessor find_accessor(gltf_reader *reader, const sinewi_json *owner, const char *key)
{
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT3", "MAT4", "MAT2", NULL};
    static const int widths[] = {1, 2, 3, 4, 9, 16, 0}; /* Nothing that is read may be a MAT2. */
    accessor a = {
        sinewi_json_item(&reader->root, "accessors", sinewi_json_index(owner, key, reader->accessor_count, true)), 0, 0,
        0, false};
    a.type = component_type(&a.json);
    a.width = widths[sinewi_json_choice(&a.json, "type", types, SINEWI_REQUIRED)];
    a.count = (int32_t)sinewi_json_integer(&a.json, "count", INT32_MAX, SINEWI_REQUIRED);
    return a;
}

static void *read_array(gltf_reader *reader, const accessor *a)
{
    size_t stride = 0;
    const uint8_t *bytes = sinewi_json_has(&a->json, "bufferView")
                               ? locate(reader, &a->json, a->count, size_of(a->type) * (size_t)a->width, &stride)
                               : NULL;
    void *array =
        sinewi_source_allocate(reader->source, &reader->scratch, (size_t)a->count, (size_t)a->width * sizeof(float));
    if (array == NULL) {
        return NULL;
    }
    for (size_t i = 0; bytes != NULL && i < (size_t)a->count; i++) {
        read_element(a, bytes + i * stride, array, i);
    }
    if (sinewi_json_has(&a->json, "sparse")) {
        apply_sparse(reader, a, array);
    }
    return gltf_ok(reader) ? array : NULL;
}

static void normalize(const accessor *a, gltf_floats floats)
{
    if (floats.values == NULL || a->type == FLOAT || !sinewi_json_bool(&a->json, "normalized")) {
        return;
    }
    const float most = (float)((UINT64_C(1) << (8 * size_of(a->type) - !is_unsigned(a->type))) - 1);
    for (size_t i = 0; i < (size_t)floats.count * (size_t)floats.width; i++) {
        floats.values[i] = fmaxf(floats.values[i] / most, -1);
    }
}

void sinewi_gltf_normalize(gltf_reader *reader, const sinewi_json *owner, const char *key, gltf_floats floats)
{
    const accessor a = find_accessor(reader, owner, key);
    if (gltf_ok(reader)) {
        normalize(&a, floats);
    }
}

gltf_floats sinewi_gltf_floats(gltf_reader *reader, const sinewi_json *owner, const char *key, int least_width,
                               int most_width)
{
    const accessor a = find_accessor(reader, owner, key);
    if (a.width < least_width || a.width > most_width) {
        sinewi_json_fail(owner, "%s needs %d numbers to an element, but %s is a %s", key, most_width, a.json.place,
                         sinewi_json_string(&a.json, "type", ""));
    }
    const gltf_floats floats = {gltf_ok(reader) ? read_array(reader, &a) : NULL, a.count, a.width};
    normalize(&a, floats);
    return floats;
}

uint32_t *sinewi_gltf_indices(gltf_reader *reader, const sinewi_json *owner, const char *key, int32_t *out_count)
{
    accessor a = find_accessor(reader, owner, key);
    if (a.width != 1 || !is_unsigned(a.type)) {
        sinewi_json_fail(owner, "%s must be unsigned integers, and %s is not", key, a.json.place);
    }
    a.as_indices = true;
    *out_count = a.count;
    return gltf_ok(reader) ? read_array(reader, &a) : NULL;
}
