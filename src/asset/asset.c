/* asset.c: the lists that an asset holds. */
#include "asset/asset.h"

#include "asset/clip.h"
#include "asset/mesh.h"
#include "base/error.h"
#include "base/suggest.h"

#include <string.h>

struct sinew_asset {
    sinewi_object object;
    sinewi_arena arena;
    const char *format, *origin;
    SINEWI_ARRAY(sinew_rig *) rigs;
    SINEWI_ARRAY(sinew_clip *) clips;
    SINEWI_ARRAY(sinew_shape) shapes;
    SINEWI_ARRAY(sinew_material) materials;
    SINEWI_ARRAY(sinew_image) images;
    SINEWI_ARRAY(const char *) warnings;
};

void sinew_shape_init(sinew_shape *shape, size_t size)
{
    static const sinew_shape defaults = {
        .name = "", .material = SINEW_NONE, .skin = SINEW_NONE, .first_channel = SINEW_NONE};
    sinewi_desc_init(shape, size, &defaults, sizeof defaults);
}

void sinew_image_init(sinew_image *image, size_t size)
{
    static const sinew_image defaults = {.name = "", .media_type = ""};
    sinewi_desc_init(image, size, &defaults, sizeof defaults);
}

void sinew_material_init(sinew_material *material, size_t size)
{
    const sinew_texture none = {.image = SINEW_NONE, .scale = {1, 1}};
    const sinew_material defaults = {.name = "",
                                     .base_color = {1, 1, 1, 1},
                                     .roughness = 1,
                                     .normal_scale = 1,
                                     .occlusion_strength = 1,
                                     .alpha_cutoff = 0.5F,
                                     .base_color_texture = none,
                                     .metallic_roughness_texture = none,
                                     .normal_texture = none,
                                     .occlusion_texture = none,
                                     .emissive_texture = none};
    sinewi_desc_init(material, size, &defaults, sizeof defaults);
}

static void destroy_asset(void *object)
{
    sinew_asset *asset = object;
    for (int32_t i = 0; i < asset->rigs.count; i++) {
        sinew_rig_release(asset->rigs.items[i]);
    }
    for (int32_t i = 0; i < asset->clips.count; i++) {
        sinew_clip_release(asset->clips.items[i]);
    }
    for (int32_t i = 0; i < asset->shapes.count; i++) {
        sinew_mesh_release(asset->shapes.items[i].mesh);
    }
    SINEWI_FREE_ARRAY(asset->object.context, asset->rigs);
    SINEWI_FREE_ARRAY(asset->object.context, asset->clips);
    SINEWI_FREE_ARRAY(asset->object.context, asset->shapes);
    SINEWI_FREE_ARRAY(asset->object.context, asset->materials);
    SINEWI_FREE_ARRAY(asset->object.context, asset->images);
    SINEWI_FREE_ARRAY(asset->object.context, asset->warnings);
    sinewi_arena_free(&asset->arena);
}

sinew_result sinew_asset_create(sinew_context *context, const char *format, sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(context, error);
    sinew_asset *asset = sinewi_object_create(context, sizeof *asset, destroy_asset);
    if (asset == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    asset->arena.context = context;
    asset->origin = asset->format = sinewi_arena_string(&asset->arena, format);
    const sinew_result result = asset->format ? SINEW_OK : SINEWI_NO_MEMORY(error);
    *out_asset = sinewi_keep_if_ok(asset, result);
    return result;
}

sinew_asset *sinew_asset_retain(sinew_asset *asset)
{
    return sinewi_retain(asset);
}

void sinew_asset_release(sinew_asset *asset)
{
    sinewi_release(asset);
}

sinew_result sinew_asset_add_rig(sinew_asset *asset, sinew_rig *rig, sinew_error *error)
{
    SINEWI_NEED(asset, error);
    SINEWI_NEED(rig, error);
    return SINEWI_PUSH(asset->object.context, asset->rigs, sinew_rig_retain(rig)) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_asset_add_clip(sinew_asset *asset, sinew_clip *clip, sinew_error *error)
{
    SINEWI_NEED(asset, error);
    SINEWI_NEED(clip, error);
    return SINEWI_PUSH(asset->object.context, asset->clips, sinew_clip_retain(clip)) ? SINEW_OK
                                                                                     : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_asset_set_clip(sinew_asset *asset, int32_t index, sinew_clip *clip)
{
    if (asset == NULL || !SINEWI_HAS(asset->clips, index)) {
        return SINEW_ERROR_ARGUMENT;
    }
    sinew_clip *old = asset->clips.items[index];
    asset->clips.items[index] = sinew_clip_retain(clip);
    if (clip == NULL) {
        SINEWI_REMOVE(asset->clips, index);
    }
    sinew_clip_release(old);
    return SINEW_OK;
}

static const char *media_type_of(const void *bytes, size_t size)
{
    static const struct {
        size_t offset;
        const char *signature, *type;
    } kinds[] = {{0, "\x89PNG", "image/png"},
                 {0, "\xff\xd8\xff", "image/jpeg"},
                 {8, "WEBP", "image/webp"},
                 {0, "\xabKTX 20", "image/ktx2"},
                 {0, "GIF8", "image/gif"}};
    for (size_t i = 0; i < SINEWI_COUNT(kinds); i++) {
        const size_t length = strlen(kinds[i].signature);
        if (size >= kinds[i].offset + length &&
            memcmp((const char *)bytes + kinds[i].offset, kinds[i].signature, length) == 0) {
            return kinds[i].type;
        }
    }
    return NULL;
}

sinew_result sinew_asset_add_image(sinew_asset *asset, const sinew_image *image, sinew_error *error)
{
    SINEWI_NEED(asset, error);
    SINEWI_READ_DESC(sinew_image, copy, image, error);
    copy.byte_count = copy.bytes ? copy.byte_count : 0;
    /* Files often name the wrong type, so the bytes have the last word. */
    const char *seen_type = media_type_of(copy.bytes, copy.byte_count);
    copy.media_type = seen_type ? seen_type : sinewi_arena_string(&asset->arena, copy.media_type);
    copy.name = sinewi_arena_string(&asset->arena, copy.name);
    if (copy.bytes != NULL && (copy.bytes = sinewi_arena_copy(&asset->arena, copy.bytes, copy.byte_count, 1)) == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    return copy.name && copy.media_type && SINEWI_PUSH(asset->object.context, asset->images, copy)
               ? SINEW_OK
               : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_asset_add_material(sinew_asset *asset, const sinew_material *material, sinew_error *error)
{
    SINEWI_NEED(asset, error);
    SINEWI_READ_DESC(sinew_material, copy, material, error);
    copy.name = sinewi_arena_string(&asset->arena, copy.name);
    if (copy.name == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    if ((unsigned)copy.alpha_mode > SINEW_ALPHA_BLEND) {
        return SINEWI_REFUSE(error, "material \"%s\": its alpha mode is unknown", copy.name);
    }
    const sinew_texture *const textures[] = {&copy.base_color_texture, &copy.metallic_roughness_texture,
                                             &copy.normal_texture, &copy.occlusion_texture, &copy.emissive_texture};
    for (size_t i = 0; i < SINEWI_COUNT(textures); i++) {
        if (textures[i]->image != SINEW_NONE && !SINEWI_HAS(asset->images, textures[i]->image)) {
            return SINEWI_REFUSE(error, "material \"%s\": there is no image %d", copy.name, textures[i]->image);
        }
        if (textures[i]->uv_set != 0 && textures[i]->uv_set != 1) {
            return SINEWI_REFUSE(error, "material \"%s\": there is no uv set %d", copy.name, textures[i]->uv_set);
        }
        if ((unsigned)textures[i]->wrap_u > SINEW_WRAP_MIRROR || (unsigned)textures[i]->wrap_v > SINEW_WRAP_MIRROR) {
            return SINEWI_REFUSE(error, "material \"%s\": a texture's wrap is unknown", copy.name);
        }
    }
    return SINEWI_PUSH(asset->object.context, asset->materials, copy) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

static sinew_result check_shape(const sinew_asset *asset, const sinew_shape *shape, sinew_error *error)
{
    if (shape->mesh == NULL || !SINEWI_HAS(asset->rigs, shape->rig)) {
        return SINEWI_REFUSE(error, "it needs a mesh, and a rig of the asset");
    }
    if (shape->material != SINEW_NONE && !SINEWI_HAS(asset->materials, shape->material)) {
        return SINEWI_REFUSE(error, "there is no material %d", shape->material);
    }
    const sinewi_rig_parts *parts = &asset->rigs.items[shape->rig]->parts;
    const int32_t last_start = parts->channels.count - shape->mesh->desc.morph_count;
    if (shape->first_channel != SINEW_NONE && (shape->first_channel < 0 || shape->first_channel > last_start)) {
        return SINEWI_REFUSE(error, "the rig has too few channels from %d on for its morph targets",
                             shape->first_channel);
    }
    SINEWI_TRY(sinewi_check_mesh_place(parts, shape->mesh, SINEW_NONE, shape->joint, error));
    return sinewi_check_mesh_place(parts, shape->mesh, shape->skin, shape->joint, error);
}

sinew_result sinew_asset_add_shape(sinew_asset *asset, const sinew_shape *shape, sinew_error *error)
{
    SINEWI_NEED(asset, error);
    SINEWI_READ_DESC(sinew_shape, copy, shape, error);
    const sinew_result result = check_shape(asset, &copy, error);
    if (result != SINEW_OK) {
        sinewi_error_prefix(error, "shape \"%s\"", copy.name ? copy.name : "");
        return result;
    }
    copy.name = sinewi_arena_string(&asset->arena, copy.name);
    if (copy.name == NULL || !SINEWI_PUSH(asset->object.context, asset->shapes, copy)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_mesh_retain(copy.mesh);
    return SINEW_OK;
}

sinew_result sinew_asset_add_warning(sinew_asset *asset, const char *warning, sinew_error *error)
{
    SINEWI_NEED(asset, error);
    const char *copy = sinewi_arena_string(&asset->arena, warning);
    return copy && SINEWI_PUSH(asset->object.context, asset->warnings, copy) ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

sinewi_asset_mark sinewi_asset_mark_of(const sinew_asset *asset)
{
    return (sinewi_asset_mark){asset->rigs.count, asset->shapes.count, asset->materials.count, asset->warnings.count};
}

void sinewi_asset_rewind(sinew_asset *asset, sinewi_asset_mark mark)
{
    while (asset->rigs.count > mark.rigs) {
        sinew_rig_release(asset->rigs.items[--asset->rigs.count]);
    }
    while (asset->shapes.count > mark.shapes) {
        sinew_mesh_release(asset->shapes.items[--asset->shapes.count].mesh);
    }
    asset->materials.count = mark.materials;
    asset->warnings.count = mark.warnings;
}

const char *sinew_asset_format(const sinew_asset *asset)
{
    return asset ? asset->format : NULL;
}

const char *sinew_asset_origin(const sinew_asset *asset)
{
    return asset ? asset->origin : NULL;
}

sinew_result sinewi_asset_set_origin(sinew_asset *asset, const char *origin, sinew_error *error)
{
    const char *copy = sinewi_arena_string(&asset->arena, origin);
    asset->origin = copy ? copy : asset->origin;
    return copy ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

int32_t sinew_asset_rig_count(const sinew_asset *asset)
{
    return asset ? asset->rigs.count : 0;
}

sinew_rig *sinew_asset_rig(const sinew_asset *asset, int32_t index)
{
    return asset && SINEWI_HAS(asset->rigs, index) ? asset->rigs.items[index] : NULL;
}

int32_t sinew_asset_clip_count(const sinew_asset *asset)
{
    return asset ? asset->clips.count : 0;
}

sinew_clip *sinew_asset_clip(const sinew_asset *asset, int32_t index)
{
    return asset && SINEWI_HAS(asset->clips, index) ? asset->clips.items[index] : NULL;
}

static const char *clip_name_at(const void *asset, int32_t index)
{
    return ((const sinew_asset *)asset)->clips.items[index]->desc.name;
}

sinew_clip *sinew_asset_find_clip(const sinew_asset *asset, const char *name, sinew_error *error)
{
    name = name ? name : "";
    const int32_t count = sinew_asset_clip_count(asset);
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(clip_name_at(asset, i), name) == 0) {
            return asset->clips.items[i];
        }
    }
    if (error != NULL) {
        char nearest[sizeof error->message / 2];
        sinewi_suggest(nearest, sizeof nearest, name, count, clip_name_at, asset);
        sinewi_error_set(error, SINEW_ERROR_NOT_FOUND, "no clip is named \"%s\"; %s%s", name,
                         count == 0 ? "there are no clips" : "the nearest: ", nearest);
    }
    return NULL;
}

int32_t sinew_asset_shape_count(const sinew_asset *asset)
{
    return asset ? asset->shapes.count : 0;
}

const sinew_shape *sinew_asset_shape(const sinew_asset *asset, int32_t index)
{
    return asset && SINEWI_HAS(asset->shapes, index) ? &asset->shapes.items[index] : NULL;
}

int32_t sinew_asset_material_count(const sinew_asset *asset)
{
    return asset ? asset->materials.count : 0;
}

const sinew_material *sinew_asset_material(const sinew_asset *asset, int32_t index)
{
    return asset && SINEWI_HAS(asset->materials, index) ? &asset->materials.items[index] : NULL;
}

int32_t sinew_asset_image_count(const sinew_asset *asset)
{
    return asset ? asset->images.count : 0;
}

const sinew_image *sinew_asset_image(const sinew_asset *asset, int32_t index)
{
    return asset && SINEWI_HAS(asset->images, index) ? &asset->images.items[index] : NULL;
}

int32_t sinew_asset_warning_count(const sinew_asset *asset)
{
    return asset ? asset->warnings.count : 0;
}

const char *sinew_asset_warning(const sinew_asset *asset, int32_t index)
{
    return asset && SINEWI_HAS(asset->warnings, index) ? asset->warnings.items[index] : NULL;
}
