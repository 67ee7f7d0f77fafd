/* products.c: hands over what a run has recorded and registered, as assets and files. */
#include "formats/files.h"
#include "formats/output.h"
#include "script/host/run.h"
#include "script/roblox/roblox.h"

#include <string.h>

/* It is named after the script. */
static sinew_result add_recording(const sinew_script *run, sinew_asset *asset, sinew_error *error)
{
    if (!run->desc.recorded) {
        return SINEWI_REFUSE(error, "the run was not recorded; set `recorded` in its desc");
    }
    if (run->recording.whole.recorder == NULL) {
        return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND,
                           "%s: the script uses no character, so there is no motion to record", run->path);
    }
    char name[256];
    const char *file = run->path + sinewi_folder_length(run->path), *dot = strrchr(file, '.');
    sinewi_format(name, sizeof name, "%.*s", (int)(dot != NULL && dot > file ? (size_t)(dot - file) : strlen(file)),
                  file);
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    desc.name = name;
    desc.loop = SINEW_LOOP_ONCE;
    sinew_clip *clip = NULL;
    SINEWI_TRY(sinew_recorder_make_clip(run->recording.whole.recorder, &desc, &clip, error));
    const sinew_result result = sinew_asset_add_clip(asset, clip, error);
    sinew_clip_release(clip);
    return result;
}

static sinew_result add_registered(const sinew_script *run, sinew_asset *asset, sinew_error *error)
{
    if (run->recording.registered.count == 0) {
        return SINEWI_FAIL(
            error, SINEW_ERROR_NOT_FOUND,
            "%s: the script registered no clip; RegisterKeyframeSequence and RegisterAnimationClip do that", run->path);
    }
    for (int32_t i = 0; i < run->recording.registered.count; i++) {
        SINEWI_TRY(sinew_asset_add_clip(asset, run->recording.registered.items[i], error));
    }
    return SINEW_OK;
}

sinew_result sinew_script_make_asset(sinew_script *script, sinew_script_product product, sinew_asset **out_asset,
                                     sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(script, error);
    if (product != SINEW_SCRIPT_RECORDING && product != SINEW_SCRIPT_REGISTERED) {
        return SINEWI_REFUSE(error, "%d is not a sinew_script_product", (int)product);
    }
    sinew_asset *asset = NULL;
    SINEWI_TRY(sinew_asset_create(script->object.context, "script", &asset, error));
    const sinew_result result =
        (product == SINEW_SCRIPT_RECORDING ? add_recording : add_registered)(script, asset, error);
    *out_asset = sinewi_keep_if_ok(asset, result);
    return result;
}

static bool is_format(const char *path, const char *format, const char *name)
{
    return format ? strcmp(format, name) == 0 : sinewi_has_extension(path, name);
}

sinew_result sinew_script_export(sinew_script *script, const char *path, const sinew_save_desc *desc,
                                 sinew_error *error)
{
    SINEWI_NEED(path, error);
    SINEWI_READ_DESC(sinew_save_desc, settings, desc, error);
    sinew_asset *asset;
    SINEWI_TRY(sinew_script_make_asset(script, SINEW_SCRIPT_REGISTERED, &asset, error));
    const bool is_xml = is_format(path, settings.format, "rbxmx");
    const bool is_verbatim = (is_xml || is_format(path, settings.format, "rbxm")) &&
                             settings.clip_form == SINEW_CLIP_FORM_AUTO && settings.clip == NULL &&
                             sinewi_roblox_registered_count(script->L) == sinew_asset_clip_count(asset);
    const sinew_result result = is_verbatim ? sinewi_roblox_export(script->L, path, is_xml, &settings, error)
                                            : sinew_asset_save(asset, path, &settings, error);
    sinew_asset_release(asset);
    return result;
}

sinew_asset *sinew_script_body(const sinew_script *script, int32_t *out_rig)
{
    if (out_rig != NULL) {
        *out_rig = script != NULL && script->recording.body != NULL ? script->recording.rig : SINEW_NONE;
    }
    return script ? script->recording.body : NULL;
}
