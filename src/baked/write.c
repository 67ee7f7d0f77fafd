/* write.c: puts an asset's sections in order, each after those that it refers to, and seals the file. */
#include "asset/clip.h"
#include "baked/file.h"
#include "baked/sections.h"

#include <string.h>

static size_t open_section(sinewi_wire *wire, const char *tag)
{
    sinewi_wire_bytes(wire, (char *)tag, 4);
    return sinewi_wire_open(wire);
}

static void write_shape(sinewi_wire *wire, sinew_shape shape, sinewi_meshes *meshes)
{
    int32_t mesh = 0;
    while (mesh < meshes->count && meshes->items[mesh] != shape.mesh) {
        mesh++;
    }
    if (mesh == meshes->count) {
        const size_t section = open_section(wire, "MESH");
        sinewi_wire_write_mesh(wire, shape.mesh, meshes);
        sinewi_wire_close(wire, section);
        if (!SINEWI_PUSH(wire->scratch.context, *meshes, shape.mesh)) {
            sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
        }
    }
    const size_t section = open_section(wire, "SHAP");
    sinewi_wire_shape(wire, &shape, &mesh);
    sinewi_wire_close(wire, section);
}

static void write_looks(sinewi_wire *wire, const sinew_asset *asset)
{
    for (int32_t i = 0; i < sinew_asset_image_count(asset); i++) {
        sinew_image image = *sinew_asset_image(asset, i);
        const size_t section = open_section(wire, "IMAG");
        sinewi_wire_image(wire, &image);
        sinewi_wire_close(wire, section);
    }
    for (int32_t i = 0; i < sinew_asset_material_count(asset); i++) {
        sinew_material material = *sinew_asset_material(asset, i);
        const size_t section = open_section(wire, "MATL");
        sinewi_wire_material(wire, &material);
        sinewi_wire_close(wire, section);
    }
    sinewi_meshes meshes = {0};
    for (int32_t i = 0; i < sinew_asset_shape_count(asset); i++) {
        write_shape(wire, *sinew_asset_shape(asset, i), &meshes);
    }
    SINEWI_FREE_ARRAY(wire->scratch.context, meshes);
}

static void write_clip(sinewi_wire *wire, const sinew_asset *asset, const sinew_clip *clip)
{
    for (int32_t rig = 0; rig < sinew_asset_rig_count(asset); rig++) {
        if (sinew_asset_rig(asset, rig) == clip->packed_for) {
            const size_t section = open_section(wire, "CLIP");
            sinewi_wire_write_clip(wire, clip, rig);
            sinewi_wire_close(wire, section);
            return;
        }
    }
    sinewi_wire_fail(wire, SINEW_ERROR_ARGUMENT, "clip \"%s\" is packed for none of the rigs", clip->desc.name);
}

sinew_result sinewi_baked_write(const sinew_asset *asset, void (*take)(void *user, const void *bytes, size_t size),
                                void *user, sinew_error *error)
{
    sinew_context *context = ((const sinewi_object *)asset)->context;
    sinewi_wire wire = {.scratch = {context, NULL}, .allowance = SIZE_MAX};
    sinewi_wire_pass(&wire, SINEWI_BAKED_HEADER_SIZE);
    const size_t origin = open_section(&wire, "from");
    sinewi_wire_text(&wire, &(const char *){sinew_asset_origin(asset)});
    sinewi_wire_close(&wire, origin);
    for (int32_t i = 0; i < sinew_asset_rig_count(asset); i++) {
        const size_t section = open_section(&wire, "RIG ");
        sinewi_wire_write_rig(&wire, sinew_asset_rig(asset, i));
        sinewi_wire_close(&wire, section);
    }
    write_looks(&wire, asset);
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        write_clip(&wire, asset, sinew_asset_clip(asset, i));
    }
    if (sinewi_wire_ok(&wire)) {
        sinewi_baked_header header = {.version = SINEWI_BAKED_VERSION, .size = wire.at};
        memcpy(header.magic, SINEWI_BAKED_MAGIC, sizeof header.magic);
        memcpy(wire.bytes, &header, sizeof header);
        header.checksum = sinewi_crc32(wire.bytes + SINEWI_BAKED_CHECKED_FROM, wire.at - SINEWI_BAKED_CHECKED_FROM);
        memcpy(wire.bytes, &header, sizeof header);
        take(user, wire.bytes, wire.at);
    }
    sinewi_free(context, wire.bytes, wire.end, 1);
    return sinewi_wire_ok(&wire) ? SINEW_OK : SINEWI_FAIL(error, wire.result, "%s", wire.error.message);
}
