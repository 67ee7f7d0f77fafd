/* sheet.h: the inside of a sheet. */
#ifndef SINEWI_SHEET_H
#define SINEWI_SHEET_H

#include "base/memory.h"
#include "base/object.h"
#include "sinew/asset.h"
#include "sinew/sheet.h"

enum { SINEWI_SHEET_TEXELS = 64, SINEWI_LONGEST_SHEET_SIDE = 8192 };

typedef struct sinewi_texel {
    uint8_t r, g, b, a;
} sinewi_texel;

struct sinew_sheet {
    sinewi_object object;
    sinew_sheet_facts facts;
    sinew_asset *images; /* Its one image, as a draw wants it. */
    bool is_default;
};

/* Whether a picture of that size can be such a sheet, so that a reader may know before it decodes one. */
sinew_result sinewi_check_sheet_shape(sinew_sheet_kind kind, int64_t width, int64_t height, sinew_error *error);

/* default_skin.c */
sinew_result sinewi_default_skin(sinew_context *context, bool slim, sinew_sheet **out_sheet, sinew_error *error);

/* encode.c: the bytes of a PNG file, in the arena. NULL when out of memory. */
const uint8_t *sinewi_encode_png(sinewi_arena *arena, const sinewi_texel *pixels, int32_t width, int32_t height,
                                 size_t *out_size);

#endif
