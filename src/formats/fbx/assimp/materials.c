/* materials.c: FBX's Phong materials, as near as metal and roughness come, and their textures. */
#include "formats/fbx/assimp/reader.h"

#include <assimp/material.h>
#include <string.h>

typedef struct material_reader {
    fbx_reader *reader;
    const struct aiMaterial *material;
    sinewi_table images; /* By the path that the file gives: where the asset has each. */
} material_reader;

static const char *base_name(const char *path)
{
    for (const char *letter = path; *letter != '\0'; letter++) {
        path = *letter == '/' || *letter == '\\' ? letter + 1 : path;
    }
    return path;
}

static sinewi_bytes find_embedded(const struct aiScene *scene, const char *path)
{
    sinewi_bytes found = {NULL, 0};
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        const char *name = texture->mFilename.data;
        if (texture->mHeight == 0 && texture->pcData != NULL &&
            (strcmp(name, path) == 0 || (found.data == NULL && strcmp(base_name(name), base_name(path)) == 0))) {
            found = (sinewi_bytes){(const uint8_t *)texture->pcData, texture->mWidth};
        }
    }
    return found;
}

/* The path is often one on its author's disk, so the usual places beside the model are tried too. */
static sinewi_bytes find_beside(sinewi_source *source, const char *path)
{
    sinewi_bytes bytes = {NULL, 0};
    sinew_error first, later;
    sinew_result result = sinewi_source_open_beside(source, path, &bytes, &first);
    const char *const folders[][2] = {
        {"", ""}, {sinewi_source_stem(source), ".fbm/"}, {"textures", "/"}, {"Textures", "/"}};
    for (size_t i = 0; i < SINEWI_COUNT(folders) && result != SINEW_OK && result != SINEW_ERROR_MEMORY; i++) {
        char other[1024];
        sinewi_format(other, sizeof other, "%s%s%s", folders[i][0], folders[i][1], base_name(path));
        result = sinewi_source_open_beside(source, other, &bytes, &later);
    }
    if (result == SINEW_ERROR_MEMORY) {
        sinewi_source_fail(source, result, "out of memory");
    } else if (result != SINEW_OK) {
        sinewi_source_warn(source, "the texture \"%s\" is neither embedded nor beside the file, and is left out: %s",
                           path, first.message);
    }
    return result == SINEW_OK ? bytes : (sinewi_bytes){NULL, 0};
}

static int32_t image_at(material_reader *m, const struct aiString *raw_path)
{
    sinewi_source *source = m->reader->source;
    const int32_t *known = sinewi_table_find(&m->images, raw_path->data, strlen(raw_path->data));
    if (known != NULL) {
        return *known;
    }
    const char *path = sinewi_fbx_text(m->reader, raw_path);
    sinewi_bytes bytes = find_embedded(m->reader->scene, raw_path->data);
    bytes = bytes.data ? bytes : find_beside(source, path);
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    image.name = base_name(path);
    image.bytes = bytes.data;
    image.byte_count = bytes.size;
    int32_t *index = sinewi_source_allocate(source, &source->arena, 1, sizeof *index);
    sinewi_table_entry *entry = sinewi_table_enter(&m->images, raw_path->data, strlen(raw_path->data));
    sinew_error error;
    if (!fbx_fits(m->reader, entry != NULL && index != NULL) || !sinewi_source_spend(source, bytes.size, 1) ||
        !sinewi_source_check(source, sinew_asset_add_image(source->asset, &image, &error), &error, path)) {
        return SINEW_NONE;
    }
    entry->value = index;
    return *index = sinew_asset_image_count(source->asset) - 1;
}

static bool texture_path(const material_reader *m, enum aiTextureType type, struct aiString *path)
{
    return aiGetMaterialString(m->material, AI_MATKEY_TEXTURE(type, 0), path) == aiReturn_SUCCESS && path->length > 0;
}

/* Returns whether there is a picture to show. */
static bool read_texture(material_reader *m, enum aiTextureType type, sinew_texture *texture)
{
    struct aiString path;
    if (!texture_path(m, type, &path)) {
        return false;
    }
    texture->image = image_at(m, &path);
    int uv_set = 0;
    aiGetMaterialIntegerArray(m->material, AI_MATKEY_UVWSRC(type, 0), &uv_set, NULL);
    texture->uv_set = uv_set == 1;
    float uv[5] = {0, 0, 1, 1, 0}; /* The offset, the scale and the turn. */
    unsigned count = SINEWI_COUNT(uv);
    aiGetMaterialFloatArray(m->material, AI_MATKEY_UVTRANSFORM(type, 0), uv, &count);
    if (sinewi_first_not_finite(uv, 4) == 4) {
        memcpy(texture->scale, uv + 2, sizeof texture->scale);
        texture->offset[0] = uv[0];
        texture->offset[1] = 1 - uv[3] - uv[1];
    }
    const sinew_image *image = sinew_asset_image(m->reader->source->asset, texture->image);
    return image != NULL && image->bytes != NULL;
}

static float read_number(const material_reader *m, const char *key, unsigned type, unsigned index, float fallback)
{
    float value = fallback;
    aiGetMaterialFloatArray(m->material, key, type, index, &value, NULL);
    return isfinite(value) && value >= 0 ? value : fallback;
}

static void read_color(const material_reader *m, const char *key, unsigned type, unsigned index, float rgb[3])
{
    struct aiColor4D color;
    if (aiGetMaterialColor(m->material, key, type, index, &color) == aiReturn_SUCCESS) {
        const float given[] = {color.r, color.g, color.b};
        for (int i = 0; i < 3; i++) {
            rgb[i] = fminf(fmaxf(given[i], 0), 1);
        }
    }
}

static void read_material(material_reader *m)
{
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    struct aiString text;
    if (aiGetMaterialString(m->material, AI_MATKEY_NAME, &text) == aiReturn_SUCCESS) {
        material.name = sinewi_fbx_text(m->reader, &text);
    }
    /* In FBX a texture takes the place of a colour. */
    const enum aiTextureType base =
        texture_path(m, aiTextureType_DIFFUSE, &text) ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    const bool textured = read_texture(m, base, &material.base_color_texture);
    if (!textured) {
        read_color(m, AI_MATKEY_COLOR_DIFFUSE, material.base_color);
    }
    if (read_texture(m, aiTextureType_EMISSIVE, &material.emissive_texture)) {
        material.emissive[0] = material.emissive[1] = material.emissive[2] = 1;
    } else if (material.emissive_texture.image == SINEW_NONE) {
        read_color(m, AI_MATKEY_COLOR_EMISSIVE, material.emissive);
    }
    read_texture(m, texture_path(m, aiTextureType_NORMALS, &text) ? aiTextureType_NORMALS : aiTextureType_NORMAL_CAMERA,
                 &material.normal_texture);
    /* The roughness whose highlight is as wide as Blinn-Phong's. */
    material.roughness = sqrtf(sqrtf(2 / (read_number(m, AI_MATKEY_SHININESS, 0) + 2)));
    /* Exporters disagree about which end of the scale is clear, and nobody means a material to vanish. */
    const float opacity = read_number(m, AI_MATKEY_OPACITY, 1);
    if (textured && texture_path(m, aiTextureType_OPACITY, &text)) {
        material.alpha_mode = SINEW_ALPHA_MASK;
        material.double_sided = true;
    } else if (opacity > 0 && opacity < 1) {
        material.alpha_mode = SINEW_ALPHA_BLEND;
        material.base_color[3] = opacity;
    }
    sinew_error error;
    sinewi_source *source = m->reader->source;
    sinewi_source_check(source, sinew_asset_add_material(source->asset, &material, &error), &error, "a material");
}

void sinewi_fbx_read_materials(fbx_reader *reader)
{
    material_reader m = {.reader = reader, .images.keys = {reader->source->context, NULL}};
    for (unsigned i = 0; i < reader->scene->mNumMaterials && fbx_ok(reader); i++) {
        m.material = reader->scene->mMaterials[i];
        read_material(&m);
    }
    sinewi_table_free(&m.images);
}
