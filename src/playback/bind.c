/* bind.c: the cache of packings, and packed clips. */
#include "asset/identity.h"
#include "base/error.h"
#include "playback/packing.h"

void sinew_pack_desc_init(sinew_pack_desc *desc, size_t size)
{
    static const sinew_pack_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_bind_report_init(sinew_bind_report *report, size_t size)
{
    static const sinew_bind_report defaults = {0};
    sinewi_desc_init(report, size, &defaults, sizeof defaults);
}

bool sinew_clip_is_packed(const sinew_clip *clip)
{
    return clip != NULL && clip->packing != NULL;
}

sinew_rig *sinew_clip_packed_rig(const sinew_clip *clip)
{
    return clip ? clip->packed_for : NULL;
}

/* Packs a clip of either form. */
static sinew_result pack_afresh(sinew_clip *clip, const sinew_rig *rig, const sinew_pack_desc *desc,
                                sinewi_packing **out_packing, sinew_error *error)
{
    if (clip->object.context != rig->object.context) {
        return SINEWI_REFUSE(error, "clip \"%s\" and the rig belong to different contexts", clip->desc.name);
    }
    if (clip->packing == NULL) {
        return sinewi_pack(clip, rig, desc, out_packing, error);
    }
    sinew_clip *unpacked;
    SINEWI_TRY(sinew_clip_unpack(clip, &unpacked, error));
    const sinew_result result = sinewi_pack(unpacked, rig, desc, out_packing, error);
    if (result == SINEW_OK) {
        (*out_packing)->clip = clip;
    }
    sinew_clip_release(unpacked);
    return result;
}

sinew_result sinewi_bind(sinew_clip *clip, sinew_rig *rig, sinewi_packing **out_packing, sinew_error *error)
{
    sinew_context *context = rig->object.context;
    *out_packing = clip->packed_for == rig           ? sinewi_retain(clip->packing)
                   : clip->object.context == context ? sinewi_pair_find(context, &clip->packings, &rig->packings)
                                                     : NULL;
    if (*out_packing != NULL) {
        return SINEW_OK;
    }
    sinewi_packing *fresh;
    SINEWI_TRY(pack_afresh(clip, rig, &(sinew_pack_desc){0}, &fresh, error));
    *out_packing = sinewi_pair_insert(context, &clip->packings, &rig->packings, fresh);
    sinewi_release(fresh);
    return *out_packing ? SINEW_OK : SINEWI_NO_MEMORY(error);
}

sinew_result sinew_clip_bind(sinew_clip *clip, sinew_rig *rig, sinew_bind_report *report, sinew_error *error)
{
    SINEWI_NEED(clip, error);
    SINEWI_NEED(rig, error);
    SINEWI_READ_DESC(sinew_bind_report, checked, report, error);
    sinewi_packing *packing;
    SINEWI_TRY(sinewi_bind(clip, rig, &packing, error));
    if (report != NULL) {
        sinewi_desc_write(report, &packing->report, sizeof packing->report);
    }
    sinewi_release(packing);
    return SINEW_OK;
}

sinew_result sinew_clip_pack(sinew_clip *clip, sinew_rig *rig, const sinew_pack_desc *desc, sinew_clip **out_packed,
                             sinew_error *error)
{
    SINEWI_NEED(out_packed, error);
    *out_packed = NULL;
    SINEWI_NEED(clip, error);
    SINEWI_NEED(rig, error);
    SINEWI_READ_DESC(sinew_pack_desc, settings, desc, error);
    if (!(settings.tolerance >= 0 && settings.reach >= 0 && isfinite(settings.tolerance + settings.reach))) {
        return SINEWI_REFUSE(error, "a tolerance and a reach must be finite, and not negative");
    }
    sinewi_packing *packing;
    SINEWI_TRY(pack_afresh(clip, rig, &settings, &packing, error));
    const sinew_result result = sinewi_clip_copy_outline(clip, out_packed, error);
    if (result != SINEW_OK) {
        sinewi_release(packing);
        return result;
    }
    packing->clip = *out_packed;
    (*out_packed)->packing = packing;
    (*out_packed)->packed_motion = sinewi_clip_motion_identity(clip);
    (*out_packed)->packed_for = sinew_rig_retain(rig);
    return SINEW_OK;
}
