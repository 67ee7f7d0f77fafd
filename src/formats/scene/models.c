/* models.c: what a name in a document stands for: the host's asset, a built-in shape or body, or a file. */
#include "formats/files.h"
#include "formats/scene/reader.h"
#include "sinew/bodies.h"

#include <string.h>

/* NULL when out of memory. */
static char *join(scene_reader *reader, const char *folder, size_t folder_length, const char *name)
{
    const size_t length = strlen(name);
    char *path = sinewi_scene_allocate(reader, folder_length + length + 1, 1);
    if (path != NULL) {
        memcpy(path, folder, folder_length);
        for (size_t i = 0; i < length; i++) {
            path[folder_length + i] = (char)(name[i] == '\\' ? '/' : name[i]);
        }
    }
    return path;
}

static sinew_result load_file(scene_reader *reader, scene_model *model)
{
    const char *root = reader->desc.root;
    const char *anchor = root ? join(reader, root, strlen(root), root[0] ? "/" : "") : reader->path;
    const size_t folder = anchor && !sinewi_is_absolute_path(model->name) ? sinewi_folder_length(anchor) : 0;
    const char *path = join(reader, anchor ? anchor : "", folder, model->name);
    if (reader->out_of_memory) {
        return SINEWI_NO_MEMORY(&model->error);
    }
    sinewi_source source = {.context = reader->context,
                            .desc = reader->load,
                            .path = anchor,
                            .arena = {.context = reader->context},
                            .decoded_bytes = reader->decoded_bytes};
    sinewi_bytes bytes;
    sinew_result result = sinewi_source_open_beside(&source, model->name, &bytes, &model->error);
    if (result == SINEW_OK) {
        result = sinewi_load_within(&source, bytes, path, &model->asset, &model->error);
    } else {
        sinewi_error_prefix(&model->error, "%s", path);
    }
    sinewi_source_close(&source);
    reader->decoded_bytes = source.decoded_bytes;
    return result;
}

static sinew_result load_model(scene_reader *reader, scene_model *model)
{
    sinew_asset_request request = {sizeof request, model->name, NULL};
    if (reader->desc.find_asset != NULL) {
        reader->desc.find_asset(reader->desc.user, &request);
    }
    model->asset = request.asset;
    if (model->asset == NULL) {
        SINEWI_TRY(sinewi_make_shape(reader->context, model->name, &model->asset, &model->error));
    }
    for (int32_t i = 0; model->asset == NULL && sinew_builtin_name(i) != NULL; i++) {
        if (strcmp(model->name, sinew_builtin_name(i)) == 0) {
            return sinew_builtin_create(reader->context, model->name, &model->asset, &model->error);
        }
    }
    return model->asset ? SINEW_OK : load_file(reader, model);
}

scene_model *sinewi_scene_model(const scene_value *object, const char *key)
{
    const scene_value value = sinewi_scene_field(object, key, JSON_STRING);
    const char *name = json_string_value(value.json);
    scene_reader *reader = object->reader;
    if (name == NULL || reader->scene == NULL) {
        return NULL;
    }
    scene_model *model = sinewi_table_find(&reader->models_by_name, name, strlen(name));
    if (model == NULL) {
        model = sinewi_scene_allocate(reader, 1, sizeof *model);
        sinewi_table_entry *entry = sinewi_table_enter(&reader->models_by_name, name, strlen(name));
        if (model == NULL || entry == NULL || !SINEWI_PUSH(reader->context, reader->models, model)) {
            reader->out_of_memory = true;
            return NULL;
        }
        entry->value = model;
        model->name = name;
        model->error.code = load_model(reader, model);
        for (int32_t i = 0; i < sinew_asset_warning_count(model->asset); i++) {
            sinewi_scene_warn(&value, "%s: %s", name, sinew_asset_warning(model->asset, i));
        }
    }
    return sinewi_scene_check(&value, model->error.code, &model->error) ? model : NULL;
}
