/* save.c: finds the writer for a format, gathers the clips for it, and runs it. */
#include "base/object.h"
#include "formats/baked/baked.h"
#include "formats/gltf_writer/gltf_writer.h"
#include "formats/page/page.h"
#include "formats/roblox/roblox.h"
#include "sinew/packing.h"

#include <math.h>
#include <string.h>

static const sinewi_format_writer *const writers[] = {&sinewi_glb_writer,   &sinewi_gltf_writer,  &sinewi_rbxm_writer,
                                                      &sinewi_rbxmx_writer, &sinewi_baked_writer, &sinewi_page_writer};

struct sinew_saved {
    sinewi_object object;
    sinewi_outfile out;
};

void sinew_save_desc_init(sinew_save_desc *desc, size_t size)
{
    static const sinew_save_desc defaults = {.rig = SINEW_NONE, .tolerance = 0.0005F};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

const char *sinew_save_format(int32_t index)
{
    return (size_t)index < SINEWI_COUNT(writers) ? writers[index]->extension : NULL;
}

static sinew_result find_writer(const char *format, const char *path, const sinewi_format_writer **out_writer,
                                sinew_error *error)
{
    char known[128] = "";
    for (size_t i = 0; i < SINEWI_COUNT(writers); i++) {
        const char *extension = writers[i]->extension;
        if (format ? strcmp(format, extension) == 0 : path && sinewi_has_extension(path, extension)) {
            *out_writer = writers[i];
            return SINEW_OK;
        }
        sinewi_format(known + strlen(known), sizeof known - strlen(known), "%s%s", i > 0 ? ", " : "", extension);
    }
    if (format == NULL && path == NULL) {
        return SINEWI_REFUSE(error, "saving to memory needs a format, one of: %s", known);
    }
    return format
               ? SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "the format \"%.200s\" is not one of: %s", format, known)
               : SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "%.500s: its extension is not one of: %s", path, known);
}

static sinew_result check_settings(const sinew_save_desc *desc, sinew_error *error)
{
    if ((unsigned)desc->clip_form > SINEW_CLIP_FORM_CURVES) {
        return SINEWI_REFUSE(error, "the clip_form to save as is unknown");
    }
    if (!(desc->tolerance > 0 && isfinite(desc->tolerance))) {
        return SINEWI_REFUSE(error, "the tolerance to save within must be above 0");
    }
    if (!(desc->pack_tolerance >= 0 && isfinite(desc->pack_tolerance))) {
        return SINEWI_REFUSE(error, "the pack_tolerance to save within must be finite, and not negative");
    }
    if (desc->rig != SINEW_NONE && sinew_asset_rig(desc->body, desc->rig) == NULL) {
        return SINEWI_REFUSE(error, "there is no rig %d to save: the asset has %d", desc->rig,
                             sinew_asset_rig_count(desc->body));
    }
    return SINEW_OK;
}

static void gather_clips(sinewi_sink *sink, const sinew_asset *asset, bool unpack)
{
    const int32_t count = sink->desc.clip ? 1 : sinew_asset_clip_count(asset);
    sink->clips = sinewi_sink_allocate(sink, (size_t)count, sizeof *sink->clips);
    for (; sink->clips != NULL && sink->clip_count < count && sinewi_sink_ok(sink); sink->clip_count++) {
        sinew_clip *clip = sink->desc.clip ? sink->desc.clip : sinew_asset_clip(asset, sink->clip_count);
        sinew_error error;
        if (unpack && sinew_clip_is_packed(clip)) {
            sinewi_sink_check(sink, sinew_clip_unpack(clip, &sink->clips[sink->clip_count], &error), &error);
        } else {
            sink->clips[sink->clip_count] = sinew_clip_retain(clip);
        }
    }
}

/* With a NULL path, it writes to memory. Unless it fails, `out` is left for the caller to finish. */
static sinew_result save(const sinew_asset *asset, const char *path, const sinew_save_desc *desc, sinewi_outfile *out,
                         sinew_error *error)
{
    SINEWI_READ_DESC(sinew_save_desc, settings, desc, error);
    const bool rigs_are_given = settings.body != NULL || settings.rig != SINEW_NONE;
    settings.body = settings.body ? settings.body : asset;
    const sinewi_format_writer *writer;
    SINEWI_TRY(find_writer(settings.format, path, &writer, error));
    SINEWI_TRY(check_settings(&settings, error));
    sinew_context *context = ((const sinewi_object *)asset)->context;
    sinewi_sink sink = {
        .context = context, .desc = settings, .rigs_are_given = rigs_are_given, .arena = {context, NULL}};
    sinewi_outfile_open(&sink.out, context, path);
    gather_clips(&sink, asset, !writer->takes_packed_clips);
    if (sinewi_sink_ok(&sink)) {
        writer->write(&sink);
    }
    for (int32_t i = 0; sink.clips != NULL && i < sink.clip_count; i++) {
        sinew_clip_release(sink.clips[i]);
    }
    sinewi_arena_free(&sink.arena);
    *out = sink.out;
    return sinewi_outfile_ok(out) ? SINEW_OK : sinewi_outfile_finish(out, error);
}

sinew_result sinew_asset_save(const sinew_asset *asset, const char *path, const sinew_save_desc *desc,
                              sinew_error *error)
{
    SINEWI_NEED(asset, error);
    SINEWI_NEED(path, error);
    sinewi_outfile out;
    SINEWI_TRY(save(asset, path, desc, &out, error));
    return sinewi_outfile_finish(&out, error);
}

static void destroy_saved(void *object)
{
    sinewi_outfile_discard(&((sinew_saved *)object)->out);
}

sinew_result sinew_asset_save_memory(const sinew_asset *asset, const sinew_save_desc *desc, sinew_saved **out_saved,
                                     sinew_error *error)
{
    SINEWI_NEED(out_saved, error);
    *out_saved = NULL;
    SINEWI_NEED(asset, error);
    sinew_saved *saved = sinewi_object_create(((const sinewi_object *)asset)->context, sizeof *saved, destroy_saved);
    if (saved == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    const sinew_result result = save(asset, NULL, desc, &saved->out, error);
    *out_saved = sinewi_keep_if_ok(saved, result);
    return result;
}

const void *sinew_saved_bytes(const sinew_saved *saved)
{
    return saved ? saved->out.memory : NULL;
}

size_t sinew_saved_byte_count(const sinew_saved *saved)
{
    return saved ? (size_t)saved->out.size : 0;
}

void sinew_saved_release(sinew_saved *saved)
{
    sinewi_release(saved);
}
