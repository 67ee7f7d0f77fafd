/* meshopt.c: buffer views that are compressed with meshoptimizer. */
#include "formats/gltf/reader.h"

#if defined(SINEWI_HAS_MESHOPT)
#include <meshoptimizer.h>

enum { ATTRIBUTES, TRIANGLES, INDICES };
enum { NO_FILTER, OCTAHEDRAL, QUATERNION, EXPONENTIAL, COLOR };

/* The decoder asserts these, and does not report them. */
static bool is_decodable(int mode, int filter, size_t count, size_t stride)
{
    if (mode != ATTRIBUTES) {
        return (stride == 2 || stride == 4) && filter == NO_FILTER && (mode == INDICES || count % 3 == 0);
    }
    return stride > 0 && stride % 4 == 0 && (filter != OCTAHEDRAL || stride <= 8) &&
           (filter != QUATERNION || stride == 8);
}

/* False when the data is of a newer kind than the decoder knows. */
static bool decode(gltf_reader *reader, const sinewi_json *packed, gltf_view *view)
{
    static const char *const modes[] = {"ATTRIBUTES", "TRIANGLES", "INDICES", NULL};
    static const char *const filters[] = {"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR", NULL};
    const int mode = sinewi_json_choice(packed, "mode", modes, SINEWI_REQUIRED);
    const int filter = sinewi_json_choice(packed, "filter", filters, NO_FILTER);
    const size_t count = (size_t)sinewi_json_integer(packed, "count", INT32_MAX, SINEWI_REQUIRED);
    const size_t stride = (size_t)sinewi_json_integer(packed, "byteStride", 256, SINEWI_REQUIRED);
    const sinewi_bytes from = sinewi_gltf_buffer_range(reader, packed);
    if (!is_decodable(mode, filter, count, stride)) {
        sinewi_json_fail(packed, "its mode, filter, count and byteStride do not go together");
    }
    const bool second_version = mode == ATTRIBUTES && from.size > 0 && from.data[0] == 0xa1;
    if (filter == COLOR || (second_version && MESHOPTIMIZER_VERSION < 230)) {
        return false;
    }
    uint8_t *to = sinewi_source_allocate(reader->source, &reader->source->arena, count, stride);
    if (to == NULL) {
        return true;
    }
    const int fault = mode == ATTRIBUTES  ? meshopt_decodeVertexBuffer(to, count, stride, from.data, from.size)
                      : mode == TRIANGLES ? meshopt_decodeIndexBuffer(to, count, stride, from.data, from.size)
                                          : meshopt_decodeIndexSequence(to, count, stride, from.data, from.size);
    if (fault != 0) {
        sinewi_json_fail(packed, "its compressed data is damaged");
    } else if (filter != NO_FILTER) {
        (filter == OCTAHEDRAL   ? meshopt_decodeFilterOct
         : filter == QUATERNION ? meshopt_decodeFilterQuat
                                : meshopt_decodeFilterExp)(to, count, stride);
    }
    view->bytes = (sinewi_bytes){to, count * stride};
    return true;
}

static const char why_not[] = "it is newer than this build's meshoptimizer; pack the file with `gltfpack -c -ce ext`";
#else
static bool decode(gltf_reader *reader, const sinewi_json *packed, gltf_view *view)
{
    (void)reader, (void)packed, (void)view;
    return false;
}

static const char why_not[] = "sinew was built without meshoptimizer";
#endif

bool sinewi_gltf_decode_meshopt(gltf_reader *reader, const sinewi_json *view, gltf_view *out_view)
{
    static const char *const names[] = {"EXT_meshopt_compression", "KHR_meshopt_compression"};
    for (size_t i = 0; i < SINEWI_COUNT(names) && sinewi_json_has(view, "extensions"); i++) {
        const sinewi_json packed = gltf_extension(view, names[i]);
        if (packed.value == NULL) {
            continue;
        }
        if (decode(reader, &packed, out_view)) {
            return true;
        }
        const sinewi_json fallback =
            sinewi_json_item(&reader->root, "buffers", sinewi_json_index(view, "buffer", reader->buffer_count, true));
        if (!sinewi_json_has(&fallback, "uri")) {
            sinewi_source_fail(reader->source, SINEW_ERROR_UNSUPPORTED, "%s: its %s cannot be decoded: %s", view->place,
                               names[i], why_not);
        }
    }
    return false;
}
