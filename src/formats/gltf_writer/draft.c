#include "formats/gltf_writer/draft.h"

#include <math.h>
#include <string.h>

static void run_out(gltf_draft *draft)
{
    sinewi_outfile_fail(&draft->sink->out, SINEW_ERROR_MEMORY, "out of memory");
}

void sinewi_draft_set(gltf_draft *draft, json_t *object, const char *key, json_t *value)
{
    if (json_object_set_new(object, key, value) != 0) {
        run_out(draft);
    }
}

json_t *sinewi_draft_member(gltf_draft *draft, json_t *object, const char *key)
{
    if (json_object_get(object, key) == NULL) {
        sinewi_draft_set(draft, object, key, json_object());
    }
    return json_object_get(object, key);
}

int32_t sinewi_draft_append(gltf_draft *draft, json_t *object, const char *key, json_t *item)
{
    if (json_object_get(object, key) == NULL) {
        sinewi_draft_set(draft, object, key, json_array());
    }
    json_t *array = json_object_get(object, key);
    if (json_array_append_new(array, item) != 0) {
        run_out(draft);
        return 0;
    }
    return (int32_t)json_array_size(array) - 1;
}

static void declare(gltf_draft *draft, const char *list, const char *name)
{
    const json_t *names = json_object_get(draft->root, list);
    for (size_t i = 0; i < json_array_size(names); i++) {
        if (strcmp(json_string_value(json_array_get(names, i)), name) == 0) {
            return;
        }
    }
    sinewi_draft_append(draft, draft->root, list, json_string(name));
}

json_t *sinewi_draft_extension(gltf_draft *draft, json_t *element, const char *name, bool required)
{
    declare(draft, "extensionsUsed", name);
    if (required) {
        declare(draft, "extensionsRequired", name);
    }
    return sinewi_draft_member(draft, sinewi_draft_member(draft, element, "extensions"), name);
}

void *sinewi_draft_allocate(gltf_draft *draft, size_t count, size_t item_size)
{
    void *memory = gltf_draft_ok(draft) ? sinewi_arena_allocate(&draft->scratch, count, item_size) : NULL;
    if (memory == NULL) {
        run_out(draft);
    }
    return memory;
}

json_t *sinewi_draft_text(gltf_draft *draft, const char *text)
{
    json_t *string = json_string(text);
    char *wide = string ? NULL : sinewi_draft_allocate(draft, strlen(text) + 1, 2);
    if (wide == NULL) {
        return string;
    }
    char *end = wide;
    for (const unsigned char *byte = (const unsigned char *)text; *byte != 0; byte++) {
        if (*byte >= 0x80) {
            *end++ = (char)(0xc0 | *byte >> 6);
        }
        *end++ = (char)(*byte >= 0x80 ? *byte & 0xbf : *byte);
    }
    if (!draft->warned_of_encoding) {
        sinewi_sink_warn(draft->sink, "glTF takes only UTF-8, so \"%s\", and any text like it, was read as Latin-1",
                         wide);
        draft->warned_of_encoding = true;
    }
    return json_string(wide);
}

void sinewi_draft_name(gltf_draft *draft, json_t *object, const char *name)
{
    if (name[0] != '\0') {
        sinewi_draft_set(draft, object, "name", sinewi_draft_text(draft, name));
    }
}

json_t *sinewi_draft_floats(const float *values, size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        if (json_array_append_new(array, json_real(isfinite(values[i]) ? values[i] : 0)) != 0) {
            json_decref(array);
            return NULL;
        }
    }
    return array;
}

int32_t sinewi_draft_view(gltf_draft *draft, const void *bytes, size_t size, int target)
{
    if (!gltf_draft_ok(draft)) {
        return 0;
    }
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)draft->buffer.size, "byteLength",
                             (json_int_t)size);
    if (target != GLTF_NO_TARGET) {
        sinewi_draft_set(draft, view, "target", json_integer(target));
    }
    sinewi_outfile_write(&draft->buffer, bytes, size);
    sinewi_outfile_write(&draft->buffer, "\0\0\0", sinewi_round_up(size, 4) - size);
    sinewi_sink_check(draft->sink, draft->buffer.result, &draft->buffer.error);
    return sinewi_draft_append(draft, draft->root, "bufferViews", view);
}

int32_t sinewi_draft_accessor(gltf_draft *draft, const void *items, size_t count, int width, int type, int target)
{
    static const char *const shapes[] = {"MAT4", "SCALAR", "VEC2", "VEC3", "VEC4"};
    const int32_t view = sinewi_draft_view(draft, items, count * (size_t)width * (type == GLTF_U16 ? 2 : 4), target);
    return sinewi_draft_append(draft, draft->root, "accessors",
                               json_pack("{si si sI ss}", "bufferView", view, "componentType", type, "count",
                                         (json_int_t)count, "type", shapes[width % 16]));
}

int32_t sinewi_draft_bounded(gltf_draft *draft, const float *items, size_t count, int width, int target)
{
    const int32_t index = sinewi_draft_accessor(draft, items, count, width, GLTF_FLOAT, target);
    if (!gltf_draft_ok(draft)) {
        return 0;
    }
    float least[3] = {INFINITY, INFINITY, INFINITY}, most[3] = {-INFINITY, -INFINITY, -INFINITY};
    const size_t axes = width == 1 ? 1 : 3;
    for (size_t i = 0; i < count * axes; i++) {
        const size_t axis = i % axes;
        least[axis] = SINEWI_MIN(items[i], least[axis]);
        most[axis] = SINEWI_MAX(items[i], most[axis]);
    }
    json_t *accessor = json_array_get(json_object_get(draft->root, "accessors"), (size_t)index);
    sinewi_draft_set(draft, accessor, "min", sinewi_draft_floats(least, axes));
    sinewi_draft_set(draft, accessor, "max", sinewi_draft_floats(most, axes));
    return index;
}
