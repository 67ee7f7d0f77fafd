#include "formats/baked/baked.h"

#include "baked/file.h"
#include "formats/cast.h"
#include "sinew/packing.h"

static bool recognises(sinewi_bytes bytes)
{
    return sinewi_baked_recognises(bytes.data, bytes.size);
}

static void read_file(sinewi_source *source)
{
    const sinew_baked_desc desc = {.unpack_clips = source->desc.unpack_clips,
                                   .max_decoded_bytes = source->desc.max_decoded_bytes - source->decoded_bytes};
    source->result = sinewi_baked_read(source->asset, source->bytes.data, source->bytes.size, &desc, &source->error);
}

const sinewi_format_reader sinewi_baked_reader = {.name = "sinew", .recognises = recognises, .read = read_file};

/* Adds the materials and images of `from` after those that are there. */
static sinew_result gather_materials(sinew_asset *whole, const sinew_asset *from, sinew_error *error)
{
    const int32_t first_image = sinew_asset_image_count(whole);
    for (int32_t i = 0; i < sinew_asset_image_count(from); i++) {
        SINEWI_TRY(sinew_asset_add_image(whole, sinew_asset_image(from, i), error));
    }
    for (int32_t i = 0; i < sinew_asset_material_count(from); i++) {
        sinew_material material = *sinew_asset_material(from, i);
        for (int slot = 0; slot < SINEWI_TEXTURE_SLOTS; slot++) {
            sinew_texture *texture = sinewi_texture_in(&material, slot);
            texture->image += texture->image == SINEW_NONE ? 0 : first_image;
        }
        SINEWI_TRY(sinew_asset_add_material(whole, &material, error));
    }
    return SINEW_OK;
}

static sinew_result gather_rig(sinew_asset *whole, sinewi_cast_member member, int32_t first_material,
                               sinew_error *error)
{
    SINEWI_TRY(sinew_asset_add_rig(whole, sinew_asset_rig(member.asset, member.rig), error));
    for (int32_t i = 0; i < sinew_asset_shape_count(member.asset); i++) {
        sinew_shape shape = *sinew_asset_shape(member.asset, i);
        if (shape.rig == member.rig) {
            shape.rig = sinew_asset_rig_count(whole) - 1;
            shape.material += shape.material == SINEW_NONE ? 0 : first_material;
            SINEWI_TRY(sinew_asset_add_shape(whole, &shape, error));
        }
    }
    return SINEW_OK;
}

static sinew_result gather_cast(const sinewi_sink *sink, const sinewi_cast *cast, sinew_asset *whole,
                                sinew_error *error)
{
    /* Only the body can give several rigs, which share its materials. */
    int32_t body_materials = SINEW_NONE;
    for (int32_t i = 0; i < cast->count; i++) {
        const bool of_body = cast->members[i].asset == sink->desc.body;
        int32_t first_material = of_body ? body_materials : SINEW_NONE;
        if (first_material == SINEW_NONE) {
            first_material = sinew_asset_material_count(whole);
            SINEWI_TRY(gather_materials(whole, cast->members[i].asset, error));
        }
        body_materials = of_body ? first_material : body_materials;
        SINEWI_TRY(gather_rig(whole, cast->members[i], first_material, error));
    }
    return SINEW_OK;
}

static void warn_of_losses(sinewi_sink *sink, sinew_clip *packed)
{
    const char *name = sinew_clip_describe(packed)->name;
    sinew_bind_report report;
    sinew_bind_report_init(&report, sizeof report);
    sinew_clip_bind(packed, sinew_clip_packed_rig(packed), &report, NULL);
    if (report.unmatched_curve_count > 0) {
        sinewi_sink_warn(sink, "clip \"%s\": %d of its curves match nothing on the rig, and are left out", name,
                         report.unmatched_curve_count);
    }
    if (report.error > report.tolerance) {
        sinewi_sink_warn(sink, "clip \"%s\" strays by up to %.3g, since it cannot be packed within %.3g", name,
                         report.error, report.tolerance);
    }
}

static sinew_result gather_clip(sinewi_sink *sink, sinew_clip *clip, sinew_rig *rig, sinew_asset *whole,
                                sinew_error *error)
{
    sinew_pack_desc desc;
    sinew_pack_desc_init(&desc, sizeof desc);
    desc.tolerance = sink->desc.pack_tolerance;
    desc.compact = desc.tolerance > 0;
    if (sinew_clip_packed_rig(clip) == rig && !desc.compact) {
        return sinew_asset_add_clip(whole, clip, error);
    }
    sinew_clip *packed;
    SINEWI_TRY(sinew_clip_pack(clip, rig, &desc, &packed, error));
    warn_of_losses(sink, packed);
    const sinew_result result = sinew_asset_add_clip(whole, packed, error);
    sinew_clip_release(packed);
    return result;
}

static void take_bytes(void *out, const void *bytes, size_t size)
{
    sinewi_outfile_write(out, bytes, size);
}

static sinew_result write_whole(sinewi_sink *sink, const sinewi_cast *cast, sinew_asset *whole, sinew_error *error)
{
    SINEWI_TRY(gather_cast(sink, cast, whole, error));
    for (int32_t i = 0; i < sink->clip_count; i++) {
        SINEWI_TRY(gather_clip(sink, sink->clips[i], sinew_asset_rig(whole, cast->member_of_clip[i]), whole, error));
    }
    return sinewi_baked_write(whole, take_bytes, &sink->out, error);
}

static void write_file(sinewi_sink *sink)
{
    sinewi_cast cast = sinewi_cast_choose(sink);
    sinew_asset *whole = NULL;
    sinew_error error;
    if (sinewi_sink_ok(sink) &&
        sinewi_sink_check(sink,
                          sinew_asset_create(sink->context, sinew_asset_origin(cast.members[0].asset), &whole, &error),
                          &error)) {
        sinewi_sink_check(sink, write_whole(sink, &cast, whole, &error), &error);
    }
    sinew_asset_release(whole);
    sinewi_cast_release(&cast);
}

const sinewi_format_writer sinewi_baked_writer = {
    .extension = "sinew", .write = write_file, .takes_packed_clips = true};
