/* load.c: finds the reader for a file's content, and runs it. */
#include "formats/baked/baked.h"
#include "formats/bedrock/bedrock.h"
#include "formats/bvh/bvh.h"
#include "formats/fbx/fbx.h"
#include "formats/files.h"
#include "formats/gltf/gltf.h"
#include "formats/roblox/roblox.h"
#include "formats/skin/skin.h"
#include "formats/strangers.h"

static const sinewi_format_reader *const readers[] = {
    &sinewi_baked_reader,  &sinewi_skin_reader, &sinewi_bedrock_reader, &sinewi_gltf_reader,
    &sinewi_roblox_reader, &sinewi_bvh_reader,  &sinewi_fbx_reader};

void sinew_load_desc_init(sinew_load_desc *desc, size_t size)
{
    static const sinew_load_desc defaults = {.max_file_bytes = 256 << 20, .max_decoded_bytes = 512 << 20};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void read_any(sinewi_source *source)
{
    for (size_t i = 0; i < SINEWI_COUNT(readers); i++) {
        if (readers[i]->recognises(source->bytes)) {
            source->result = sinew_asset_create(source->context, readers[i]->name, &source->asset, &source->error);
            if (sinewi_source_ok(source)) {
                readers[i]->read(source);
            }
            return;
        }
    }
    sinewi_refuse_stranger(source);
}

/* With no bytes, it reads the path. It adds what it spends to *decoded_bytes. */
static sinew_result load(sinew_context *context, sinewi_bytes bytes, const char *path, const sinew_load_desc *desc,
                         size_t *decoded_bytes, sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_load_desc, settings, desc, error);
    sinewi_source source = {.context = context,
                            .desc = settings,
                            .path = path,
                            .bytes = bytes,
                            .arena = {context, NULL},
                            .decoded_bytes = *decoded_bytes};
    source.result = bytes.data ? sinewi_check_file_size(bytes.size, settings.max_file_bytes, &source.error)
                               : sinewi_source_open(&source, path, &source.bytes, &source.error);
    if (sinewi_source_ok(&source)) {
        read_any(&source);
    }
    sinewi_source_close(&source);
    *decoded_bytes = source.decoded_bytes;
    if (sinewi_source_ok(&source)) {
        *out_asset = source.asset;
        return SINEW_OK;
    }
    sinew_asset_release(source.asset);
    sinewi_error_set(error, source.result, "%s", source.error.message);
    if (path != NULL) {
        sinewi_error_prefix(error, "%s", path);
    }
    return source.result;
}

sinew_result sinew_asset_load(sinew_context *context, const char *path, const sinew_load_desc *desc,
                              sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(path, error);
    return load(context, (sinewi_bytes){NULL, 0}, path, desc, &(size_t){0}, out_asset, error);
}

sinew_result sinew_asset_load_memory(sinew_context *context, const void *bytes, size_t byte_count, const char *path,
                                     const sinew_load_desc *desc, sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(bytes, error);
    return load(context, (sinewi_bytes){bytes, byte_count}, path, desc, &(size_t){0}, out_asset, error);
}

sinew_result sinewi_load_within(sinewi_source *owner, sinewi_bytes bytes, const char *path, sinew_asset **out_asset,
                                sinew_error *error)
{
    *out_asset = NULL;
    return load(owner->context, bytes, path, &owner->desc, &owner->decoded_bytes, out_asset, error);
}
