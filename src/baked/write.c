/* write.c: puts an asset's sections in order, each after those that it refers to, and seals the file. */
#include "asset/clip.h"
#include "baked/file.h"
#include "baked/sections.h"
#include "base/sort.h"

#include <string.h>

static size_t open_section(sinewi_wire *wire, const char *tag)
{
    sinewi_wire_bytes(wire, (char *)tag, 4);
    return sinewi_wire_open(wire);
}

typedef struct use {
    uintptr_t thing;
    int32_t shape;
} use;

static bool use_before(const void *first, const void *second)
{
    const use *a = first, *b = second;
    return a->thing != b->thing ? a->thing < b->thing : a->shape < b->shape;
}

/* For each shape, the last before it with the same mesh, or the same vertices; or SINEW_NONE. NULL when out of memory.
 */
static int32_t *find_sharers(sinewi_arena *arena, const sinew_asset *asset, bool of_vertices)
{
    const int32_t count = sinew_asset_shape_count(asset);
    use *uses = SINEWI_NEW(arena, use, count);
    int32_t *sharers = uses ? SINEWI_NEW(arena, int32_t, count) : NULL;
    if (sharers == NULL) {
        return NULL;
    }
    for (int32_t i = 0; i < count; i++) {
        const sinew_mesh *mesh = sinew_asset_shape(asset, i)->mesh;
        uses[i] = (use){of_vertices ? (uintptr_t)sinew_mesh_describe(mesh)->positions : (uintptr_t)mesh, i};
    }
    sinewi_sort(uses, (size_t)count, sizeof *uses, use_before);
    for (int32_t i = 0; i < count; i++) {
        sharers[uses[i].shape] = i > 0 && uses[i - 1].thing == uses[i].thing ? uses[i - 1].shape : SINEW_NONE;
    }
    return sharers;
}

static void write_shapes(sinewi_wire *wire, const sinew_asset *asset)
{
    sinewi_arena arena = {wire->scratch.context, NULL};
    const int32_t *same_mesh = find_sharers(&arena, asset, false);
    const int32_t *same_vertices = same_mesh ? find_sharers(&arena, asset, true) : NULL;
    int32_t *mesh_of = same_vertices ? SINEWI_NEW(&arena, int32_t, sinew_asset_shape_count(asset)) : NULL;
    if (mesh_of == NULL) {
        sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
    }
    for (int32_t i = 0, meshes = 0; mesh_of != NULL && i < sinew_asset_shape_count(asset); i++) {
        sinew_shape shape = *sinew_asset_shape(asset, i);
        mesh_of[i] = same_mesh[i] == SINEW_NONE ? meshes++ : mesh_of[same_mesh[i]];
        if (same_mesh[i] == SINEW_NONE) {
            const size_t section = open_section(wire, "MESH");
            sinewi_wire_write_mesh(wire, shape.mesh,
                                   same_vertices[i] == SINEW_NONE ? SINEW_NONE : mesh_of[same_vertices[i]]);
            sinewi_wire_close(wire, section);
        }
        const size_t section = open_section(wire, "SHAP");
        sinewi_wire_shape(wire, &shape, &mesh_of[i]);
        sinewi_wire_close(wire, section);
    }
    sinewi_arena_free(&arena);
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
    write_shapes(wire, asset);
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
