#include "formats/skin/skin.h"

#include "body/block/block.h"
#include "formats/png_reader.h"
#include "sinew/resources.h"

typedef struct reading {
    sinewi_source *source;
    sinew_sheet_desc desc;
    sinew_error *error;
} reading;

static sinew_result make_room(void *user, int64_t width, int64_t height, uint8_t **out_pixels)
{
    reading *r = user;
    SINEWI_TRY(sinewi_check_sheet_shape(r->desc.kind, width, height, r->error));
    r->desc.width = (int32_t)width;
    r->desc.height = (int32_t)height;
    /* A sheet copies the pixels, and encodes them again. */
    sinewi_source_borrow(r->source, (size_t)(width * height), 16);
    r->desc.pixels = *out_pixels = sinewi_source_allocate(r->source, &r->source->arena, (size_t)(width * height), 4);
    return *out_pixels ? SINEW_OK : SINEWI_FAIL(r->error, r->source->result, "%s", r->source->error.message);
}

sinew_result sinewi_read_sheet(sinewi_source *source, sinewi_bytes bytes, sinew_sheet_kind kind, const char *name,
                               sinew_sheet **out_sheet, sinew_error *error)
{
    *out_sheet = NULL;
    if (!sinewi_is_png(bytes)) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "it is not a PNG image, as a sheet must be");
    }
    reading r = {source, {.size = sizeof r.desc, .kind = kind, .name = name}, error};
    SINEWI_TRY(sinewi_read_png(bytes, make_room, &r, error));
    return sinew_sheet_create(source->context, &r.desc, out_sheet, error);
}

sinew_result sinew_sheet_decode(sinew_context *context, const void *bytes, size_t byte_count, sinew_sheet_kind kind,
                                const char *name, sinew_sheet **out_sheet, sinew_error *error)
{
    SINEWI_NEED(out_sheet, error);
    *out_sheet = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(bytes, error);
    sinewi_source source = {.context = context, .arena = {context, NULL}};
    sinew_load_desc_init(&source.desc, sizeof source.desc);
    const sinew_result result =
        sinewi_read_sheet(&source, (sinewi_bytes){bytes, byte_count}, kind, name, out_sheet, error);
    sinewi_source_close(&source);
    return result;
}

static void read_skin(sinewi_source *source)
{
    sinew_sheet *skin;
    sinew_asset *body = NULL;
    sinew_error error;
    sinew_result result =
        sinewi_read_sheet(source, source->bytes, SINEW_SHEET_SKIN, sinewi_source_stem(source), &skin, &error);
    result = result == SINEW_OK ? sinewi_block_asset_in(source->context, skin, true, &body, &error) : result;
    sinew_sheet_release(skin);
    if (result != SINEW_OK) {
        sinewi_source_fail(source, result, "%s", error.message);
        return;
    }
    sinew_asset_release(source->asset);
    source->asset = body;
}

const sinewi_format_reader sinewi_skin_reader = {"skin", sinewi_is_png, read_skin};
