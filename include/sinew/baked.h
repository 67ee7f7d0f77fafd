/* baked.h: reading sinew's own file format, .sinew, with no other library. docs/format.md specifies it.
 * sinew_asset_save() and `sinew convert` write it, and sinew_asset_load() reads it too. */
#ifndef SINEW_BAKED_H
#define SINEW_BAKED_H

#include "asset.h"

typedef struct sinew_baked_desc {
    uint32_t size;
    /* Gives clips of curves, to evaluate or edit, in place of packed ones. Default false. */
    bool unpack_clips;
    size_t max_decoded_bytes; /* For all that is expanded. Default 512 MiB. */
} sinew_baked_desc;

SINEW_API void sinew_baked_desc_init(sinew_baked_desc *desc, size_t size);

/* The asset's format is "sinew". Each clip comes packed for one of its rigs, ready to play; see
 * sinew_clip_packed_rig(). The bytes need no alignment and are not kept. Everything is checked, and a
 * damaged file is SINEW_ERROR_DATA. */
SINEW_API sinew_result sinew_asset_load_baked(sinew_context *context, const void *bytes, size_t byte_count,
                                              const sinew_baked_desc *desc, sinew_asset **out_asset,
                                              sinew_error *error);

#endif
