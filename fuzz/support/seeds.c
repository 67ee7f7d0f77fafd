#include "support/assets.h"

#include <sinew/save.h>

void convert_seeds(const char *format, void (*take)(const void *bytes, size_t size))
{
    static const char *const paths[] = {"fuzz/seeds/gltf/arm.gltf", "fuzz/seeds/bedrock/toy.json",
                                        "fuzz/seeds/bvh/person.bvh", "fuzz/seeds/roblox_xml/rig.rbxmx"};
    for (size_t i = 0; i < 2 * COUNT(paths); i++) {
        sinew_save_desc desc;
        sinew_save_desc_init(&desc, sizeof desc);
        desc.format = format;
        desc.tolerance = 0.05F;
        desc.clip_form = i % 2 ? SINEW_CLIP_FORM_CURVES : SINEW_CLIP_FORM_KEYFRAMES;
        desc.pack_tolerance = i % 2 ? 0.05F : 0;
        sinew_asset *asset;
        sinew_saved *saved;
        sinew_error error;
        if (sinew_asset_load(context, paths[i / 2], NULL, &asset, &error) != SINEW_OK ||
            sinew_asset_save_memory(asset, &desc, &saved, &error) != SINEW_OK) {
            fail_at(__FILE__, __LINE__, error.message);
        }
        take(sinew_saved_bytes(saved), sinew_saved_byte_count(saved));
        sinew_saved_release(saved);
        sinew_asset_release(asset);
    }
}
