/* buffers.c: URIs, buffers and buffer views. Each is read when it is first wanted. */
#include "formats/gltf/reader.h"
#include "formats/text.h"

#include <string.h>

enum { WIDEST_STRIDE = 1 << 16 };

static const int64_t largest_size = SIZE_MAX / 2 < UINT32_MAX ? (int64_t)(SIZE_MAX / 2) : UINT32_MAX;

static sinew_result read_data_uri(gltf_reader *reader, const char *uri, sinewi_bytes *out_bytes, sinew_error *error)
{
    static const char marker[] = ";base64";
    const char *comma = strchr(uri, ',');
    if (comma == NULL) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "its data URI has no comma");
    }
    sinewi_arena *arena = &reader->source->arena;
    const size_t marker_length = sizeof marker - 1;
    const bool base64 =
        (size_t)(comma - uri) >= marker_length && memcmp(comma - marker_length, marker, marker_length) == 0;
    *out_bytes = strchr(comma, '%') || !base64 ? sinewi_decode_percent(reader->source, arena, comma + 1)
                                               : (sinewi_bytes){(const uint8_t *)comma + 1, strlen(comma + 1)};
    if (base64 && !sinewi_decode_base64(reader->source, arena, *out_bytes, out_bytes)) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "its data URI is not valid base64");
    }
    return SINEW_OK;
}

sinew_result sinewi_gltf_read_uri(gltf_reader *reader, const char *uri, sinewi_bytes *out_bytes, sinew_error *error)
{
    if (strncmp(uri, "data:", 5) == 0) {
        return read_data_uri(reader, uri, out_bytes, error);
    }
    const char *path = (const char *)sinewi_decode_percent(reader->source, &reader->scratch, uri).data;
    sinew_result result;
    if (strstr(uri, "://") != NULL) {
        result =
            SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "addresses are never fetched; put the file beside the model");
    } else {
        result = sinewi_source_open_beside(reader->source, path, out_bytes, error);
    }
    /* Some exporters write a name such as "100%20.bin" without escaping it. */
    if (result == SINEW_ERROR_NOT_FOUND && strcmp(path, uri) != 0) {
        result = sinewi_source_open_beside(reader->source, uri, out_bytes, error);
    }
    if (result != SINEW_OK) {
        sinewi_error_prefix(error, "\"%s\"", path);
    }
    return result;
}

static sinewi_bytes buffer_bytes(gltf_reader *reader, int32_t index)
{
    sinewi_bytes *bytes = &reader->buffers[index];
    if (bytes->data != NULL) {
        return *bytes;
    }
    const sinewi_json buffer = sinewi_json_item(&reader->root, "buffers", index);
    const size_t length = (size_t)sinewi_json_integer(&buffer, "byteLength", largest_size, SINEWI_REQUIRED);
    const char *uri = sinewi_json_string(&buffer, "uri", NULL);
    if (uri != NULL) {
        sinew_error error;
        sinewi_source_check(reader->source, sinewi_gltf_read_uri(reader, uri, bytes, &error), &error, buffer.place);
    } else if (index == 0 && reader->binary_chunk.data != NULL) {
        *bytes = reader->binary_chunk;
    } else {
        sinewi_json_fail(&buffer, "it has no uri, and there is no binary chunk for it");
    }
    if (bytes->size < length) {
        const bool named = uri != NULL && strncmp(uri, "data:", 5) != 0;
        sinewi_json_fail(&buffer, "%s is cut off: it has %zu bytes of %zu", named ? uri : "its data", bytes->size,
                         length);
    }
    return *bytes;
}

sinewi_bytes sinewi_gltf_buffer_range(gltf_reader *reader, const sinewi_json *element)
{
    const int32_t index = sinewi_json_index(element, "buffer", reader->buffer_count, true);
    const size_t offset = (size_t)sinewi_json_integer(element, "byteOffset", largest_size, 0);
    const size_t length = (size_t)sinewi_json_integer(element, "byteLength", largest_size, SINEWI_REQUIRED);
    const sinewi_bytes buffer = gltf_ok(reader) ? buffer_bytes(reader, index) : (sinewi_bytes){NULL, 0};
    if (offset + length > buffer.size) {
        sinewi_json_fail(element, "it ends at byte %zu, but buffer %d has only %zu", offset + length, index,
                         buffer.size);
    }
    return gltf_ok(reader) ? (sinewi_bytes){buffer.data + offset, length} : (sinewi_bytes){NULL, 0};
}

const gltf_view *sinewi_gltf_view(gltf_reader *reader, const sinewi_json *element)
{
    const int32_t index = sinewi_json_index(element, "bufferView", reader->view_count, true);
    if (!gltf_ok(reader)) {
        return NULL;
    }
    gltf_view *view = &reader->views[index];
    if (view->bytes.data == NULL) {
        const sinewi_json json = sinewi_json_item(&reader->root, "bufferViews", index);
        view->stride = (size_t)sinewi_json_integer(&json, "byteStride", WIDEST_STRIDE, 0);
        if (!sinewi_gltf_decode_meshopt(reader, &json, view)) {
            view->bytes = sinewi_gltf_buffer_range(reader, &json);
        }
    }
    return gltf_ok(reader) ? view : NULL;
}
