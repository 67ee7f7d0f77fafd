/* read.c: checks a file's header and checksum, and reads its sections into an asset. */
#include "asset/asset.h"
#include "baked/file.h"
#include "baked/sections.h"
#include "base/object.h"
#include "sinew/version.h"

#include <string.h>

/* About what the least of objects takes, so that a file of countless empty ones meets the limit. */
enum { BYTES_PER_SECTION = 512 };

typedef struct reader {
    sinewi_wire wire;
    sinew_asset *asset;
    sinewi_meshes meshes;
    bool unpack;
} reader;

void sinew_baked_desc_init(sinew_baked_desc *desc, size_t size)
{
    static const sinew_baked_desc defaults = {.max_decoded_bytes = 512 << 20};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void read_rig(reader *r)
{
    sinew_rig *rig = sinewi_wire_read_rig(&r->wire);
    SINEWI_WIRE_CALL(&r->wire, sinew_asset_add_rig(r->asset, rig, &r->wire.error));
    sinew_rig_release(rig);
}

static void read_clip(reader *r)
{
    sinew_clip *clip = sinewi_wire_read_clip(&r->wire, r->asset, r->unpack);
    SINEWI_WIRE_CALL(&r->wire, sinew_asset_add_clip(r->asset, clip, &r->wire.error));
    sinew_clip_release(clip);
}

static void read_mesh(reader *r)
{
    sinew_mesh *mesh = sinewi_wire_read_mesh(&r->wire, &r->meshes);
    if (mesh != NULL && !SINEWI_PUSH(r->wire.scratch.context, r->meshes, mesh)) {
        sinew_mesh_release(mesh);
        sinewi_wire_fail(&r->wire, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static void read_image(reader *r)
{
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    sinewi_wire_image(&r->wire, &image);
    SINEWI_WIRE_CALL(&r->wire, sinew_asset_add_image(r->asset, &image, &r->wire.error));
}

static void read_material(reader *r)
{
    sinew_material material;
    sinew_material_init(&material, sizeof material);
    sinewi_wire_material(&r->wire, &material);
    SINEWI_WIRE_CALL(&r->wire, sinew_asset_add_material(r->asset, &material, &r->wire.error));
}

static void read_shape(reader *r)
{
    sinew_shape shape;
    sinew_shape_init(&shape, sizeof shape);
    int32_t mesh = 0;
    sinewi_wire_shape(&r->wire, &shape, &mesh);
    shape.mesh = SINEWI_HAS(r->meshes, mesh) ? r->meshes.items[mesh] : NULL;
    SINEWI_WIRE_CALL(&r->wire, sinew_asset_add_shape(r->asset, &shape, &r->wire.error));
}

static void read_origin(reader *r)
{
    const char *origin = "";
    sinewi_wire_text(&r->wire, &origin);
    SINEWI_WIRE_CALL(&r->wire, sinewi_asset_set_origin(r->asset, origin, &r->wire.error));
}

static void skip_section(reader *r, const char *tag)
{
    /* As in PNG, the case of the first letter says whether a reader can do without it. */
    if (tag[0] < 'a' || tag[0] > 'z') {
        sinewi_wire_fail(&r->wire, SINEW_ERROR_UNSUPPORTED, "it needs a later release of sinew than %s",
                         sinew_version());
    }
}

static void read_section(reader *r)
{
    static const struct {
        const char *tag;
        void (*read)(reader *r);
    } kinds[] = {{"RIG ", read_rig},      {"CLIP", read_clip},  {"MESH", read_mesh},  {"IMAG", read_image},
                 {"MATL", read_material}, {"SHAP", read_shape}, {"from", read_origin}};
    const size_t start = r->wire.at;
    char tag[5] = {0};
    sinewi_wire_bytes(&r->wire, tag, 4);
    const size_t record = sinewi_wire_open(&r->wire);
    size_t kind = 0;
    while (kind < SINEWI_COUNT(kinds) && strcmp(tag, kinds[kind].tag) != 0) {
        kind++;
    }
    if (kind == SINEWI_COUNT(kinds)) {
        skip_section(r, tag);
    } else if (sinewi_wire_spend(&r->wire, 1, BYTES_PER_SECTION)) {
        kinds[kind].read(r);
    }
    sinewi_wire_close(&r->wire, record);
    sinewi_arena_free(&r->wire.scratch);
    if (!sinewi_wire_ok(&r->wire)) {
        sinewi_error_prefix(&r->wire.error, "the %s section at byte %zu",
                            kind < SINEWI_COUNT(kinds) ? kinds[kind].tag : "unknown", start);
    }
}

bool sinewi_baked_recognises(const uint8_t *bytes, size_t size)
{
    /* The letters alone, so that a file that was sent as text is told what happened to it. */
    return size >= 6 && memcmp(bytes + 1, "SINEW", 5) == 0 && (bytes[0] & 127) == (SINEWI_BAKED_MAGIC[0] & 127);
}

static sinew_result check_header(const uint8_t *bytes, size_t size, sinew_error *error)
{
    sinewi_baked_header header;
    if (!sinewi_baked_recognises(bytes, size)) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "it is not a .sinew file; `sinew convert` makes one");
    }
    if (size < sizeof header) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "it is cut short, within its header");
    }
    memcpy(&header, bytes, sizeof header);
    if (memcmp(header.magic, SINEWI_BAKED_MAGIC, sizeof header.magic) != 0) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "it was damaged by being copied as text; copy it as binary");
    }
    if (header.size > size) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "it is cut short: it has %zu bytes of %.0f", size,
                           (double)header.size);
    }
    if (header.size < sizeof header ||
        header.checksum !=
            sinewi_crc32(bytes + SINEWI_BAKED_CHECKED_FROM, (size_t)header.size - SINEWI_BAKED_CHECKED_FROM)) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "it is damaged: its checksum is wrong; copy or convert it again");
    }
    if (header.version != SINEWI_BAKED_VERSION) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "it is version %u of the format, and sinew %s reads %d",
                           (unsigned)header.version, sinew_version(), SINEWI_BAKED_VERSION);
    }
    return SINEW_OK;
}

sinew_result sinewi_baked_read(sinew_asset *asset, const uint8_t *bytes, size_t size, const sinew_baked_desc *desc,
                               sinew_error *error)
{
    SINEWI_TRY(check_header(bytes, size, error));
    sinewi_baked_header header;
    memcpy(&header, bytes, sizeof header);
    sinew_context *context = ((sinewi_object *)asset)->context;
    reader r = {.wire = {.scratch = {context, NULL},
                         .reading = true,
                         .bytes = (uint8_t *)bytes,
                         .at = sizeof header,
                         .end = (size_t)header.size,
                         .allowance = desc->max_decoded_bytes},
                .asset = asset,
                .unpack = desc->unpack_clips};
    while (r.wire.at < r.wire.end && sinewi_wire_ok(&r.wire)) {
        read_section(&r);
    }
    for (int32_t i = 0; i < r.meshes.count; i++) {
        sinew_mesh_release(r.meshes.items[i]);
    }
    SINEWI_FREE_ARRAY(context, r.meshes);
    return sinewi_wire_ok(&r.wire) ? SINEW_OK : SINEWI_FAIL(error, r.wire.result, "%s", r.wire.error.message);
}

sinew_result sinew_asset_load_baked(sinew_context *context, const void *bytes, size_t byte_count,
                                    const sinew_baked_desc *desc, sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(bytes, error);
    SINEWI_READ_DESC(sinew_baked_desc, settings, desc, error);
    sinew_asset *asset;
    SINEWI_TRY(sinew_asset_create(context, "sinew", &asset, error));
    const sinew_result result = sinewi_baked_read(asset, bytes, byte_count, &settings, error);
    *out_asset = sinewi_keep_if_ok(asset, result);
    return result;
}
