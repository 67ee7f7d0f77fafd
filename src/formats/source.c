#include "formats/source.h"

#include "formats/files.h"

#include <string.h>

enum { MOST_WARNINGS = 200 };

void sinewi_source_fail(sinewi_source *source, sinew_result code, const char *format, ...)
{
    if (!sinewi_source_ok(source)) {
        return;
    }
    source->result = source->error.code = code;
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(source->error.message, sizeof source->error.message, format, arguments);
    va_end(arguments);
}

void sinewi_source_warn(sinewi_source *source, const char *format, ...)
{
    const int32_t count = sinew_asset_warning_count(source->asset);
    if (!sinewi_source_ok(source) || count > MOST_WARNINGS) {
        return;
    }
    char text[sizeof source->error.message];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *warning = count < MOST_WARNINGS ? text : "there are more warnings than are worth listing";
    source->result = sinew_asset_add_warning(source->asset, warning, &source->error);
}

bool sinewi_source_check(sinewi_source *source, sinew_result result, const sinew_error *error, const char *place)
{
    if (result == SINEW_ERROR_MEMORY) {
        sinewi_source_fail(source, result, "%s", error->message);
    } else if (result != SINEW_OK) {
        sinewi_source_fail(source, result == SINEW_ERROR_ARGUMENT ? SINEW_ERROR_DATA : result, "%s: %s", place,
                           error->message);
    }
    return sinewi_source_ok(source);
}

bool sinewi_source_spend(sinewi_source *source, size_t count, size_t item_size)
{
    if (item_size != 0 && count > (source->desc.max_decoded_bytes - source->decoded_bytes) / item_size) {
        sinewi_source_fail(source, SINEW_ERROR_LIMIT,
                           "its data expands past the limit of %zu bytes (max_decoded_bytes)",
                           source->desc.max_decoded_bytes);
    } else {
        source->decoded_bytes += count * item_size;
    }
    return sinewi_source_ok(source);
}

void *sinewi_source_allocate(sinewi_source *source, sinewi_arena *arena, size_t count, size_t item_size)
{
    void *memory =
        sinewi_source_spend(source, count, item_size) ? sinewi_arena_allocate(arena, count, item_size) : NULL;
    if (memory == NULL) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
    }
    return memory;
}

const char *sinewi_source_string(sinewi_source *source, sinewi_bytes text)
{
    char *copy = sinewi_source_allocate(source, &source->arena, text.size + 1, 1);
    return copy ? memcpy(copy, text.data, text.size) : "";
}

const char *sinewi_source_stem(sinewi_source *source)
{
    const char *name = source->path ? source->path + sinewi_folder_length(source->path) : "";
    const char *dot = strrchr(name, '.');
    return sinewi_source_string(
        source, (sinewi_bytes){(const uint8_t *)name, dot != NULL && dot > name ? (size_t)(dot - name) : strlen(name)});
}

bool sinewi_source_add_rig(sinewi_source *source, sinew_rig_builder *builder)
{
    if (!sinewi_source_ok(source)) {
        return false;
    }
    sinew_error error;
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; result == SINEW_OK && i < sinew_asset_clip_count(source->asset); i++) {
        result = sinew_rig_builder_expect_clip(builder, sinew_asset_clip(source->asset, i), &error);
    }
    sinew_rig *rig = NULL;
    result = result == SINEW_OK ? sinew_rig_create(builder, &rig, &error) : result;
    result = result == SINEW_OK ? sinew_asset_add_rig(source->asset, rig, &error) : result;
    sinew_rig_release(rig);
    return sinewi_source_check(source, result, &error, "the rig");
}

sinew_result sinewi_source_open(sinewi_source *source, const char *path, sinewi_bytes *out_bytes, sinew_error *error)
{
    if (source->desc.open_file == NULL) {
        return sinewi_read_file(&source->arena, path, source->desc.max_file_bytes, out_bytes, error);
    }
    if (!SINEWI_MAKE_ROOM(source->context, source->open_files)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_file file = {.size = sizeof file, .path = path};
    const sinew_result result = source->desc.open_file(source->desc.user, &file);
    if (result != SINEW_OK) {
        return SINEWI_FAIL(error, result, "cannot read it: %s", sinew_result_name(result));
    }
    source->open_files.items[source->open_files.count++] = file;
    *out_bytes = file.bytes ? (sinewi_bytes){file.bytes, file.byte_count} : (sinewi_bytes){(const uint8_t *)"", 0};
    return sinewi_check_file_size(file.byte_count, source->desc.max_file_bytes, error);
}

static bool leaves_folder(const char *path)
{
    if (sinewi_is_absolute_path(path)) {
        return true;
    }
    for (ptrdiff_t depth = 0; *path != '\0';) {
        const size_t length = strcspn(path, "/");
        const bool up = length == 2 && path[0] == '.' && path[1] == '.';
        depth += up ? -1 : length > 1 || (length == 1 && path[0] != '.');
        if (depth < 0) {
            return true;
        }
        path += length + (path[length] == '/');
    }
    return false;
}

sinew_result sinewi_source_open_beside(sinewi_source *source, const char *relative_path, sinewi_bytes *out_bytes,
                                       sinew_error *error)
{
    if (source->path == NULL && source->desc.open_file == NULL) {
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND,
                           "it is a separate file, and the load was given neither a path nor an open_file callback");
    }
    const char *model = source->path ? source->path : "";
    const size_t folder = sinewi_is_absolute_path(relative_path) ? 0 : sinewi_folder_length(model);
    const size_t length = strlen(relative_path);
    char *path = SINEWI_NEW(&source->arena, char, folder + length + 1);
    if (path == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    memcpy(path, model, folder);
    /* Exporters on Windows write backslashes. */
    for (size_t i = 0; i < length; i++) {
        path[folder + i] = (char)(relative_path[i] == '\\' ? '/' : relative_path[i]);
    }
    if (!source->desc.allow_outside_paths && leaves_folder(path + folder)) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "it is outside the model's folder; if you trust the file, allow that with "
                           "allow_outside_paths (--allow-outside-paths)");
    }
    return sinewi_source_open(source, path, out_bytes, error);
}

void sinewi_source_close(sinewi_source *source)
{
    for (int32_t i = 0; source->desc.close_file != NULL && i < source->open_files.count; i++) {
        source->desc.close_file(source->desc.user, &source->open_files.items[i]);
    }
    SINEWI_FREE_ARRAY(source->context, source->open_files);
    sinewi_arena_free(&source->arena);
}
