/* materials.c: materials, textures, samplers and images, each written when it is first used. */
#include "base/maths.h"
#include "formats/gltf_writer/draft.h"

#include <math.h>
#include <string.h>

enum { NEAREST = 9728, NEAREST_MIPMAP_LINEAR = 9986 };

static json_t *finite_or(float value, float fallback)
{
    return json_real(isfinite(value) ? value : fallback);
}

/* False when nothing has been written under the key. */
static bool recall(const gltf_draft *draft, const char *key, int32_t *out_index)
{
    const json_t *known = json_object_get(draft->written, key);
    *out_index = (int32_t)json_integer_value(known);
    return known != NULL;
}

static int32_t remember(gltf_draft *draft, const char *key, int32_t index)
{
    sinewi_draft_set(draft, draft->written, key, json_integer(index));
    return index;
}

/* "" for a type that needs none, and NULL for one that glTF cannot hold. */
static const char *extension_for(const sinew_image *image)
{
    static const char *const kinds[][2] = {{"image/png", ""},
                                           {"image/jpeg", ""},
                                           {"image/webp", "EXT_texture_webp"},
                                           {"image/ktx2", "KHR_texture_basisu"}};
    for (size_t i = 0; image->byte_count > 0 && i < SINEWI_COUNT(kinds); i++) {
        if (strcmp(image->media_type, kinds[i][0]) == 0) {
            return kinds[i][1];
        }
    }
    return NULL;
}

static int32_t write_image(gltf_draft *draft, const sinew_image *image)
{
    char key[48];
    int32_t index;
    sinewi_format(key, sizeof key, "image %p", (const void *)image);
    if (recall(draft, key, &index)) {
        return index;
    }
    if (extension_for(image) == NULL) {
        sinewi_sink_warn(draft->sink, "the image \"%s\" was left out: %s", image->name,
                         image->byte_count > 0 ? "glTF takes only PNG, JPEG, WebP and KTX2" : "it was never found");
        return remember(draft, key, SINEW_NONE);
    }
    const int32_t view = sinewi_draft_view(draft, image->bytes, image->byte_count, GLTF_NO_TARGET);
    json_t *json = json_pack("{si ss}", "bufferView", view, "mimeType", image->media_type);
    sinewi_draft_name(draft, json, image->name);
    return remember(draft, key, sinewi_draft_append(draft, draft->root, "images", json));
}

static int32_t write_sampler(gltf_draft *draft, const sinew_texture *texture)
{
    static const int wraps[] = {[SINEW_WRAP_REPEAT] = 10497, [SINEW_WRAP_CLAMP] = 33071, [SINEW_WRAP_MIRROR] = 33648};
    const int u = wraps[(unsigned)texture->wrap_u % 3], v = wraps[(unsigned)texture->wrap_v % 3];
    char key[48];
    int32_t index;
    sinewi_format(key, sizeof key, "sampler %d %d %d", u, v, texture->nearest);
    if (recall(draft, key, &index)) {
        return index;
    }
    json_t *json = json_pack("{si si}", "wrapS", u, "wrapT", v);
    if (texture->nearest) {
        sinewi_draft_set(draft, json, "magFilter", json_integer(NEAREST));
        sinewi_draft_set(draft, json, "minFilter", json_integer(NEAREST_MIPMAP_LINEAR));
    }
    return remember(draft, key, sinewi_draft_append(draft, draft->root, "samplers", json));
}

static int32_t write_texture(gltf_draft *draft, const sinew_image *image, const sinew_texture *texture)
{
    const int32_t source = write_image(draft, image);
    const char *extension = extension_for(image);
    if (extension == NULL) {
        return SINEW_NONE;
    }
    const int32_t sampler = write_sampler(draft, texture);
    char key[48];
    int32_t index;
    sinewi_format(key, sizeof key, "texture %d %d", source, sampler);
    if (recall(draft, key, &index)) {
        return index;
    }
    json_t *json = json_pack("{si}", "sampler", sampler);
    json_t *holder = extension[0] == '\0' ? json : sinewi_draft_extension(draft, json, extension, true);
    sinewi_draft_set(draft, holder, "source", json_integer(source));
    return remember(draft, key, sinewi_draft_append(draft, draft->root, "textures", json));
}

/* Returns the reference, borrowed, or NULL when there is no texture. */
static json_t *refer(gltf_draft *draft, const sinew_asset *asset, json_t *owner, const char *key,
                     const sinew_texture *texture)
{
    const sinew_image *image = sinew_asset_image(asset, texture->image);
    const int32_t index = image ? write_texture(draft, image, texture) : SINEW_NONE;
    if (index == SINEW_NONE) {
        return NULL;
    }
    sinewi_draft_set(draft, owner, key, json_pack("{si si}", "index", index, "texCoord", texture->uv_set));
    json_t *reference = json_object_get(owner, key);
    if (texture->offset[0] != 0 || texture->offset[1] != 0 || texture->rotation != 0 || texture->scale[0] != 1 ||
        texture->scale[1] != 1) {
        json_t *transform = sinewi_draft_extension(draft, reference, "KHR_texture_transform", false);
        sinewi_draft_set(draft, transform, "offset", sinewi_draft_floats(texture->offset, 2));
        sinewi_draft_set(draft, transform, "rotation", finite_or(texture->rotation, 0));
        sinewi_draft_set(draft, transform, "scale", sinewi_draft_floats(texture->scale, 2));
    }
    return reference;
}

static void write_surface(gltf_draft *draft, const sinew_asset *asset, const sinew_material *material, json_t *json)
{
    float color[4];
    for (int i = 0; i < 4; i++) {
        color[i] = sinewi_within_unit(material->base_color[i]);
    }
    json_t *surface = sinewi_draft_member(draft, json, "pbrMetallicRoughness");
    sinewi_draft_set(draft, surface, "baseColorFactor", sinewi_draft_floats(color, 4));
    sinewi_draft_set(draft, surface, "metallicFactor", json_real(sinewi_within_unit(material->metallic)));
    sinewi_draft_set(draft, surface, "roughnessFactor", json_real(sinewi_within_unit(material->roughness)));
    refer(draft, asset, surface, "baseColorTexture", &material->base_color_texture);
    refer(draft, asset, surface, "metallicRoughnessTexture", &material->metallic_roughness_texture);

    json_t *normal = refer(draft, asset, json, "normalTexture", &material->normal_texture);
    if (normal != NULL) {
        sinewi_draft_set(draft, normal, "scale", finite_or(material->normal_scale, 1));
    }
    json_t *occlusion = refer(draft, asset, json, "occlusionTexture", &material->occlusion_texture);
    if (occlusion != NULL) {
        sinewi_draft_set(draft, occlusion, "strength", json_real(sinewi_within_unit(material->occlusion_strength)));
    }
}

static void write_glow(gltf_draft *draft, const sinew_asset *asset, const sinew_material *material, json_t *json)
{
    const float *glow = material->emissive;
    const float brightest = fmaxf(glow[0], fmaxf(glow[1], glow[2])), strength = fmaxf(brightest, 1);
    const float color[3] = {sinewi_within_unit(glow[0] / strength), sinewi_within_unit(glow[1] / strength),
                            sinewi_within_unit(glow[2] / strength)};
    if (brightest > 0) {
        sinewi_draft_set(draft, json, "emissiveFactor", sinewi_draft_floats(color, 3));
    }
    if (strength > 1) {
        sinewi_draft_set(draft, sinewi_draft_extension(draft, json, "KHR_materials_emissive_strength", false),
                         "emissiveStrength", finite_or(strength, 1));
    }
    refer(draft, asset, json, "emissiveTexture", &material->emissive_texture);
}

int32_t sinewi_draft_material(gltf_draft *draft, const sinew_asset *asset, int32_t index)
{
    const sinew_material *material = sinew_asset_material(asset, index);
    char key[48];
    sinewi_format(key, sizeof key, "material %p", (const void *)material);
    if (recall(draft, key, &index)) {
        return index;
    }
    json_t *json = json_object();
    sinewi_draft_name(draft, json, material->name);
    write_surface(draft, asset, material, json);
    write_glow(draft, asset, material, json);
    if (material->alpha_mode == SINEW_ALPHA_MASK) {
        sinewi_draft_set(draft, json, "alphaMode", json_string("MASK"));
        sinewi_draft_set(draft, json, "alphaCutoff", finite_or(fmaxf(material->alpha_cutoff, 0), 1));
    } else if (material->alpha_mode == SINEW_ALPHA_BLEND) {
        sinewi_draft_set(draft, json, "alphaMode", json_string("BLEND"));
    }
    if (material->double_sided) {
        sinewi_draft_set(draft, json, "doubleSided", json_true());
    }
    if (material->unlit) {
        sinewi_draft_extension(draft, json, "KHR_materials_unlit", false);
    }
    return remember(draft, key, sinewi_draft_append(draft, draft->root, "materials", json));
}
