/* texture.c: a geometry does not name its texture, so that is looked for. */
#include "formats/bedrock/reader.h"
#include "formats/files.h"

#include <string.h>

static bool find_texture(sinewi_source *source, const char *name, const char *identifier, const char **out_path,
                         sinewi_bytes *out_bytes)
{
    static const char *const places[] = {"*.png",
                                         "*.geo.png",
                                         "textures/*.png",
                                         "../textures/entity/*.png",
                                         "../textures/entity/*/*.png",
                                         "../../textures/entity/*.png",
                                         "../../textures/entity/*/*.png",
                                         NULL};
    static const char *const blockbench_default[] = {"texture.png", NULL};
    if (source->desc.texture != NULL) {
        sinew_error error;
        *out_path = source->desc.texture;
        return sinewi_source_check(source, sinewi_source_open(source, *out_path, out_bytes, &error), &error, *out_path);
    }
    const char *dot = strchr(identifier, '.');
    return sinewi_bedrock_find(source, places, name, out_path, out_bytes) ||
           sinewi_bedrock_find(source, places, dot ? dot + 1 : identifier, out_path, out_bytes) ||
           sinewi_bedrock_find(source, blockbench_default, name, out_path, out_bytes);
}

static float read_big_endian(const uint8_t *bytes)
{
    return (float)((uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3]);
}

static void settle_size(bedrock_sheet *sheet, sinewi_bytes png)
{
    enum { HEADER_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, HEADER_END = 24 };
    const bool known = png.size >= HEADER_END && memcmp(png.data + HEADER_AT, "IHDR", 4) == 0;
    const float width = known ? fmaxf(read_big_endian(png.data + WIDTH_AT), 1) : 16;
    const float height = known ? fmaxf(read_big_endian(png.data + HEIGHT_AT), 1) : 16;
    sheet->width = sheet->width > 0 ? sheet->width : width;
    sheet->height = sheet->height > 0 ? sheet->height : height;
    if (known) {
        sheet->height = fmaxf(sheet->height, sheet->width * height / width);
    }
}

static int32_t find_image(const sinew_asset *asset, const char *name)
{
    for (int32_t i = 0; i < sinew_asset_image_count(asset); i++) {
        if (strcmp(sinew_asset_image(asset, i)->name, name) == 0) {
            return i;
        }
    }
    return SINEW_NONE;
}

void sinewi_bedrock_add_material(sinewi_source *source, const char *name, const char *identifier, bedrock_sheet *sheet)
{
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    material.name = identifier;
    material.alpha_mode = SINEW_ALPHA_MASK;
    material.alpha_cutoff = 0.1F;
    material.double_sided = true;
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    sinew_error error;
    sinewi_bytes bytes = {NULL, 0};
    if (find_texture(source, name, identifier, &image.name, &bytes) && sinewi_source_spend(source, bytes.size, 1)) {
        image.name += sinewi_folder_length(image.name);
        image.bytes = bytes.data;
        image.byte_count = bytes.size;
        if (find_image(source->asset, image.name) == SINEW_NONE) {
            sinewi_source_check(source, sinew_asset_add_image(source->asset, &image, &error), &error, image.name);
        }
        material.base_color_texture.image = find_image(source->asset, image.name);
        material.base_color_texture.nearest = true;
    } else if (sinew_asset_material_count(source->asset) == 0) {
        sinewi_source_warn(source, "there is no %s.png beside it, so it has no texture; name one with --texture%s",
                           name[0] != '\0' ? name : "texture",
                           source->desc.allow_outside_paths ? "" : ", or search its pack with --allow-outside-paths");
    }
    settle_size(sheet, bytes);
    sinewi_source_check(source, sinew_asset_add_material(source->asset, &material, &error), &error, identifier);
}
