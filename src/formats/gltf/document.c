/* document.c: the container, the version and the extensions, and the order of reading. */
#include "formats/gltf/gltf.h"
#include "formats/gltf/reader.h"
#include "formats/text.h"

#include <string.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };

static bool is_binary(sinewi_bytes bytes)
{
    return bytes.size > 0 && memcmp(bytes.data, "glTF", SINEWI_MIN(bytes.size, 4)) == 0;
}

static bool recognises(sinewi_bytes bytes)
{
    return is_binary(bytes) || sinewi_first_character(bytes) == '{';
}

/* Returns the JSON chunk. */
static sinewi_bytes split_chunks(gltf_reader *reader)
{
    const sinewi_bytes file = reader->source->bytes;
    sinewi_bytes text = {NULL, 0};
    if (file.size >= HEADER_SIZE && sinewi_read_u32(file.data + 4) != 2) {
        sinewi_source_fail(reader->source, SINEW_ERROR_UNSUPPORTED,
                           "it is binary glTF version %u; only version 2 is read", sinewi_read_u32(file.data + 4));
        return text;
    }
    const size_t end = file.size >= HEADER_SIZE ? sinewi_read_u32(file.data + 8) : HEADER_SIZE;
    if (end > file.size) {
        sinewi_source_fail(reader->source, SINEW_ERROR_DATA, "the file is cut off: it has %zu bytes of %s%zu",
                           file.size, file.size < HEADER_SIZE ? "at least " : "", end);
        return text;
    }
    for (size_t at = HEADER_SIZE; at + CHUNK_HEADER_SIZE <= end;) {
        const uint8_t *type = file.data + at + 4;
        const sinewi_bytes chunk = {type + 4, sinewi_read_u32(file.data + at)};
        if (chunk.size > end - at - CHUNK_HEADER_SIZE) {
            sinewi_source_fail(reader->source, SINEW_ERROR_DATA,
                               "the chunk at byte %zu claims %zu bytes, which runs past the end of the file", at,
                               chunk.size);
            return text;
        }
        if (text.data == NULL && memcmp(type, "JSON", 4) == 0) {
            text = chunk;
        } else if (reader->binary_chunk.data == NULL && memcmp(type, "BIN", 4) == 0) {
            reader->binary_chunk = chunk;
        }
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    if (text.data == NULL) {
        sinewi_source_fail(reader->source, SINEW_ERROR_DATA, "it has no JSON chunk");
    }
    return text;
}

static void check_version(gltf_reader *reader)
{
    const json_t *version = json_object_get(json_object_get(reader->root.value, "asset"), "version");
    if (version == NULL) {
        sinewi_source_fail(
            reader->source, SINEW_ERROR_UNSUPPORTED, "it is JSON, but not glTF: it has no asset.version%s",
            json_is_number(json_object_get(reader->root.value, "version"))
                ? "; a scene document is not a model, and is for sinew_scene_load() or info, render and view"
                : "");
        return;
    }
    const char *text = json_is_string(version)           ? json_string_value(version)
                       : json_number_value(version) == 2 ? "2"
                                                         : "?";
    if (text[0] != '2' || (text[1] != '.' && text[1] != '\0')) {
        sinewi_source_fail(reader->source, SINEW_ERROR_UNSUPPORTED, "it is glTF version %.16s; only version 2 is read",
                           text);
    }
}

static bool starts_with_any(const char *name, const char *const *starts)
{
    for (; *starts != NULL; starts++) {
        if (strncmp(name, *starts, strlen(*starts)) == 0) {
            return true;
        }
    }
    return false;
}

static void check_extensions(gltf_reader *reader, const char *list, bool required)
{
    /* Compression that this build lacks is refused where it is met, since there may be a fallback. */
    static const char *const known[] = {
        "KHR_mesh_quantization",   "KHR_draco_mesh_compression",      "EXT_meshopt_compression",
        "KHR_meshopt_compression", "KHR_texture_transform",           "EXT_texture_webp",
        "KHR_materials_unlit",     "KHR_materials_emissive_strength", NULL};
    static const char *const leave_poses_alone[] = {"KHR_materials_",
                                                    "KHR_texture_",
                                                    "EXT_texture_",
                                                    "MSFT_texture_",
                                                    "KHR_lights_",
                                                    "EXT_lights_",
                                                    "KHR_techniques_",
                                                    "KHR_xmp",
                                                    "KHR_animation_pointer",
                                                    "KHR_node_",
                                                    "EXT_mesh_gpu_instancing",
                                                    "CESIUM_RTC",
                                                    NULL};
    for (int32_t i = 0; i < sinewi_json_count(&reader->root, list); i++) {
        const char *name = json_string_value(json_array_get(json_object_get(reader->root.value, list), (size_t)i));
        if (name == NULL || starts_with_any(name, known)) {
            continue;
        }
        if (strcmp(name, "VRM") == 0 || strcmp(name, "VRMC_vrm") == 0) {
            sinewi_source_warn(reader->source, "of the extension %s, only the humanoid map is read", name);
        } else if (!required) {
            sinewi_source_warn(reader->source, "the extension %s is not supported, and was left out", name);
        } else if (!starts_with_any(name, leave_poses_alone)) {
            sinewi_source_fail(reader->source, SINEW_ERROR_UNSUPPORTED,
                               "it requires the extension %s, which is not supported; export it without", name);
        }
    }
}

static void *make_table(gltf_reader *reader, const char *key, int32_t *out_count, size_t item_size)
{
    *out_count = sinewi_json_count(&reader->root, key);
    return sinewi_source_allocate(reader->source, &reader->source->arena, (size_t)*out_count, item_size);
}

static void prepare(gltf_reader *reader)
{
    check_version(reader);
    check_extensions(reader, "extensionsRequired", true);
    check_extensions(reader, "extensionsUsed", false);
    reader->buffers = make_table(reader, "buffers", &reader->buffer_count, sizeof *reader->buffers);
    reader->views = make_table(reader, "bufferViews", &reader->view_count, sizeof *reader->views);
    reader->meshes = make_table(reader, "meshes", &reader->mesh_count, sizeof *reader->meshes);
    reader->nodes = make_table(reader, "nodes", &reader->node_count, sizeof *reader->nodes);
    reader->rig_skins = make_table(reader, "skins", &reader->skin_count, sizeof *reader->rig_skins);
    reader->accessor_count = sinewi_json_count(&reader->root, "accessors");
    reader->material_count = sinewi_json_count(&reader->root, "materials");
}

static void finish(gltf_reader *reader)
{
    sinew_error error;
    sinew_rig *rig;
    sinew_result result = sinew_rig_create(reader->builder, &rig, &error);
    if (result == SINEW_OK) {
        result = sinew_asset_add_rig(reader->source->asset, rig, &error);
    }
    sinew_rig_release(rig);
    for (int32_t i = 0; result == SINEW_OK && i < reader->shapes.count; i++) {
        result = sinew_asset_add_shape(reader->source->asset, &reader->shapes.items[i], &error);
    }
    sinewi_source_check(reader->source, result, &error, "the scene");
}

static void clean_up(gltf_reader *reader)
{
    for (int32_t m = 0; reader->meshes != NULL && m < reader->mesh_count; m++) {
        for (int32_t p = 0; p < reader->meshes[m].primitive_count; p++) {
            sinew_mesh_release(reader->meshes[m].primitives[p].mesh);
        }
    }
    sinew_rig_builder_release(reader->builder);
    SINEWI_FREE_ARRAY(reader->source->context, reader->shapes);
}

static void read_document(sinewi_source *source)
{
    gltf_reader reader = {.source = source, .scratch = {source->context, NULL}};
    const sinewi_bytes text = is_binary(source->bytes) ? split_chunks(&reader) : source->bytes;
    json_t *root = gltf_ok(&reader) ? sinewi_json_parse_with_repeats(source, text) : NULL;
    reader.root = (sinewi_json){.source = source, .value = root};
    static void (*const stages[])(gltf_reader *) = {prepare,
                                                    sinewi_gltf_read_materials,
                                                    sinewi_gltf_read_joints,
                                                    sinewi_gltf_read_roles,
                                                    sinewi_gltf_read_skins,
                                                    sinewi_gltf_read_shapes,
                                                    sinewi_gltf_read_clips,
                                                    finish};
    for (size_t i = 0; i < SINEWI_COUNT(stages) && gltf_ok(&reader); i++) {
        stages[i](&reader);
        sinewi_arena_free(&reader.scratch);
    }
    clean_up(&reader);
    json_decref(root);
}

const sinewi_format_reader sinewi_gltf_reader = {"gltf", recognises, read_document};
