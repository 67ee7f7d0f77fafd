/* materials.c: images and materials, which keep the file's indices. */
#include "formats/gltf/reader.h"

#include <string.h>

enum { NEAREST = 9728, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

/* A fault in how a model looks must not keep it from playing. Call it where all was well before. */
static void forgive(gltf_reader *reader, const char *outcome)
{
    sinewi_source *source = reader->source;
    if (source->result == SINEW_ERROR_DATA || source->result == SINEW_ERROR_NOT_FOUND) {
        const sinew_error fault = source->error;
        source->result = SINEW_OK;
        sinewi_source_warn(source, "%s; %s", fault.message, outcome);
    }
}

static void read_image(gltf_reader *reader, const sinewi_json *json)
{
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    const char *uri = sinewi_json_string(json, "uri", NULL);
    image.name = sinewi_json_string(json, "name", uri != NULL && strncmp(uri, "data:", 5) != 0 ? uri : "");
    image.media_type = sinewi_json_string(json, "mimeType", "");
    sinew_error error;
    sinewi_bytes bytes = {NULL, 0};
    if (sinewi_json_has(json, "bufferView")) {
        const gltf_view *view = sinewi_gltf_view(reader, json);
        bytes = view ? view->bytes : bytes;
    } else {
        const sinew_result result = uri ? sinewi_gltf_read_uri(reader, uri, &bytes, &error)
                                        : SINEWI_FAIL(&error, SINEW_ERROR_DATA, "it has no uri or bufferView");
        if (result == SINEW_ERROR_MEMORY) {
            sinewi_source_check(reader->source, result, &error, json->place);
        } else if (result != SINEW_OK) {
            sinewi_json_warn(json, "the texture is left out: %s", error.message);
            bytes = (sinewi_bytes){NULL, 0};
        }
    }
    forgive(reader, "the texture is left out");
    image.bytes = bytes.data;
    image.byte_count = bytes.size;
    if (sinewi_source_spend(reader->source, bytes.size, 1)) {
        sinewi_source_check(reader->source, sinew_asset_add_image(reader->source->asset, &image, &error), &error,
                            json->place);
    }
}

static sinew_wrap read_wrap(const sinewi_json *sampler, const char *key)
{
    const int64_t wrap = sinewi_json_integer(sampler, key, INT32_MAX, 0);
    return wrap == CLAMP_TO_EDGE ? SINEW_WRAP_CLAMP : wrap == MIRRORED_REPEAT ? SINEW_WRAP_MIRROR : SINEW_WRAP_REPEAT;
}

static sinewi_json follow(const gltf_reader *reader, const sinewi_json *from, const char *key, const char *list)
{
    return sinewi_json_item(&reader->root, list,
                            sinewi_json_index(from, key, sinewi_json_count(&reader->root, list), false));
}

/* Returns the reference, for its other fields. */
static sinewi_json read_texture(gltf_reader *reader, const sinewi_json *owner, const char *key, sinew_texture *texture)
{
    const sinewi_json reference = sinewi_json_object(owner, key);
    if (reference.value == NULL) {
        return reference;
    }
    const sinewi_json json = follow(reader, &reference, "index", "textures");
    const int32_t image_count = sinew_asset_image_count(reader->source->asset);
    static const char *const other_sources[] = {"EXT_texture_webp", "KHR_texture_basisu"};
    texture->image = sinewi_json_index(&json, "source", image_count, false);
    for (size_t i = 0; i < SINEWI_COUNT(other_sources) && texture->image == SINEW_NONE; i++) {
        const sinewi_json other = gltf_extension(&json, other_sources[i]);
        texture->image = sinewi_json_index(&other, "source", image_count, false);
    }
    const sinewi_json sampler = follow(reader, &json, "sampler", "samplers");
    texture->wrap_u = read_wrap(&sampler, "wrapS");
    texture->wrap_v = read_wrap(&sampler, "wrapT");
    texture->nearest = sinewi_json_integer(&sampler, "magFilter", INT32_MAX, 0) == NEAREST;

    const sinewi_json transform = gltf_extension(&reference, "KHR_texture_transform");
    sinewi_json_floats(&transform, "offset", 2, texture->offset);
    sinewi_json_floats(&transform, "scale", 2, texture->scale);
    texture->rotation = sinewi_json_float(&transform, "rotation", 0);
    /* Blender writes -1 for a texture whose uv map is gone. */
    const float set = sinewi_json_float(&transform, "texCoord", sinewi_json_float(&reference, "texCoord", 0));
    if (set != 0 && set != 1) {
        sinewi_json_warn(&reference, "it uses uv set %g, and only 0 and 1 are read; it was given set 0", (double)set);
    }
    texture->uv_set = set == 1;
    return reference;
}

static void read_surface(gltf_reader *reader, const sinewi_json *json, sinew_material *material)
{
    const sinewi_json surface = sinewi_json_object(json, "pbrMetallicRoughness");
    const sinewi_json older = gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    if (older.value != NULL && !sinewi_json_has(&surface, "baseColorTexture")) {
        /* Its diffuse colour is near enough to show the model by. */
        sinewi_json_floats(&older, "diffuseFactor", 4, material->base_color);
        read_texture(reader, &older, "diffuseTexture", &material->base_color_texture);
        return;
    }
    sinewi_json_floats(&surface, "baseColorFactor", 4, material->base_color);
    material->metallic = sinewi_json_float(&surface, "metallicFactor", 1);
    material->roughness = sinewi_json_float(&surface, "roughnessFactor", 1);
    read_texture(reader, &surface, "baseColorTexture", &material->base_color_texture);
    read_texture(reader, &surface, "metallicRoughnessTexture", &material->metallic_roughness_texture);
}

static void read_material(gltf_reader *reader, const sinewi_json *json)
{
    static const char *const alpha_modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    material.name = sinewi_json_string(json, "name", "");
    material.alpha_mode = (sinew_alpha_mode)sinewi_json_choice(json, "alphaMode", alpha_modes, SINEW_ALPHA_OPAQUE);
    material.alpha_cutoff = sinewi_json_float(json, "alphaCutoff", material.alpha_cutoff);
    material.double_sided = sinewi_json_bool(json, "doubleSided");
    material.unlit = gltf_extension(json, "KHR_materials_unlit").value != NULL;
    read_surface(reader, json, &material);

    const sinewi_json normal = read_texture(reader, json, "normalTexture", &material.normal_texture);
    const sinewi_json occlusion = read_texture(reader, json, "occlusionTexture", &material.occlusion_texture);
    const sinewi_json glow = gltf_extension(json, "KHR_materials_emissive_strength");
    material.normal_scale = sinewi_json_float(&normal, "scale", 1);
    material.occlusion_strength = sinewi_json_float(&occlusion, "strength", 1);
    read_texture(reader, json, "emissiveTexture", &material.emissive_texture);
    sinewi_json_floats(json, "emissiveFactor", 3, material.emissive);
    for (int i = 0; i < 3; i++) {
        material.emissive[i] *= sinewi_json_float(&glow, "emissiveStrength", 1);
    }
    forgive(reader, "the material goes without it");
    sinew_error error;
    sinewi_source_check(reader->source, sinew_asset_add_material(reader->source->asset, &material, &error), &error,
                        json->place);
}

void sinewi_gltf_read_materials(gltf_reader *reader)
{
    for (int32_t i = 0; i < sinewi_json_count(&reader->root, "images") && gltf_ok(reader); i++) {
        const sinewi_json json = sinewi_json_item(&reader->root, "images", i);
        read_image(reader, &json);
    }
    for (int32_t i = 0; i < reader->material_count && gltf_ok(reader); i++) {
        const sinewi_json json = sinewi_json_item(&reader->root, "materials", i);
        read_material(reader, &json);
    }
}
