#include "formats/source.h"

#include "formats/files.h"

#include <errno.h>
#include <string.h>

enum { MOST_WARNINGS = 200 };

/* About what each takes at the height of a load, with the copies and tables that are made of it. */
enum { JOINT_BYTES = 1024, CURVE_BYTES = 256, NAME_COPIES = 3 };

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
                           "its data expands past the limit of %g MiB (max_decoded_bytes; --max-memory raises it)",
                           (double)source->desc.max_decoded_bytes / (1 << 20));
    } else {
        source->decoded_bytes += count * item_size;
    }
    return sinewi_source_ok(source);
}

bool sinewi_source_borrow(sinewi_source *source, size_t count, size_t item_size)
{
    const size_t before = source->decoded_bytes;
    sinewi_source_spend(source, count, item_size);
    source->decoded_bytes = before;
    return sinewi_source_ok(source);
}

bool sinewi_source_spend_joint(sinewi_source *source, const char *name, const char *parent_name)
{
    return sinewi_source_ok(source) &&
           sinewi_source_spend(source, JOINT_BYTES + NAME_COPIES * (strlen(name) + strlen(parent_name)), 1);
}

bool sinewi_source_spend_curve(sinewi_source *source, const sinew_curve *curve)
{
    const size_t width = curve->property == SINEW_PROPERTY_CHANNEL ? 1 : 4, arrays = curve->in_slopes ? 3 : 1;
    return sinewi_source_ok(source) &&
           sinewi_source_spend(
               source, CURVE_BYTES + strlen(curve->target) + (curve->target_parent ? strlen(curve->target_parent) : 0),
               1) &&
           sinewi_source_spend(source, (size_t)curve->key_count, sizeof(double) + arrays * width * sizeof(float));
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

/* A folder from an archive or a repository can hold links. */
static bool links_out_of_folder(const char *path, const char *model)
{
    char real[SINEWI_LONGEST_PATH], folder[SINEWI_LONGEST_PATH];
    if (sinewi_find_real_path(path, real) == SINEWI_PATH_ABSENT) {
        return errno == ENAMETOOLONG;
    }
    return sinewi_find_real_folder(model, folder) == SINEWI_PATH_ABSENT || !sinewi_path_is_within(real, folder);
}

/* On the author's disk, "skin.png" and "skin.PNG" were one name. */
static void match_extension_case(char *path)
{
    char real[SINEWI_LONGEST_PATH];
    char *dot = strrchr(path + sinewi_folder_length(path), '.');
    for (int flips = 0; dot != NULL && flips < 2 && sinewi_find_real_path(path, real) == SINEWI_PATH_ABSENT; flips++) {
        for (char *letter = dot; *letter != '\0'; letter++) {
            *letter = (char)((*letter | 0x20) >= 'a' && (*letter | 0x20) <= 'z' ? *letter ^ 0x20 : *letter);
        }
    }
}

static sinew_result refuse_outside(const char *how, sinew_error *error)
{
    return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                       "it is outside the model's folder%s; if you trust the file, allow that with "
                       "allow_outside_paths (--allow-outside-paths)",
                       how);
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
        return refuse_outside("", error);
    }
    if (source->desc.open_file == NULL) {
        match_extension_case(path);
        if (!source->desc.allow_outside_paths && links_out_of_folder(path, model)) {
            return refuse_outside(", by way of a link", error);
        }
    }
    SINEWI_TRY(sinewi_source_open(source, path, out_bytes, error));
    /* Or a small file could name a large one many times. */
    return sinewi_source_spend(source, out_bytes->size, 1)
               ? SINEW_OK
               : SINEWI_FAIL(error, source->result, "%s", source->error.message);
}

void sinewi_source_close(sinewi_source *source)
{
    for (int32_t i = 0; source->desc.close_file != NULL && i < source->open_files.count; i++) {
        source->desc.close_file(source->desc.user, &source->open_files.items[i]);
    }
    SINEWI_FREE_ARRAY(source->context, source->open_files);
    sinewi_arena_free(&source->arena);
}
