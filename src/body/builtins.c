/* builtins.c: the bodies that go by a name. */
#include "base/error.h"
#include "base/object.h"
#include "body/block/block.h"
#include "body/stock.h"

#include <string.h>

enum { BUILTIN_R15, BUILTIN_R6, BUILTIN_BLOCK };

sinew_result sinewi_builtin_body(sinew_context *context, int32_t index, sinew_asset **out_asset, sinew_error *error)
{
    if (index == BUILTIN_BLOCK) {
        return sinewi_block_asset_in(context, NULL, false, out_asset, error);
    }
    const sinewi_body_plan *plan = index == BUILTIN_R6 ? &sinewi_r6_plan : &sinewi_r15_plan;
    sinewi_part_style styles[SINEWI_R15_PART_COUNT];
    sinewi_plain_styles(plan, styles);
    return sinewi_body_create(context, plan, styles, out_asset, error);
}

static sinew_result create_r6(sinew_context *context, sinew_asset **out_asset, sinew_error *error)
{
    sinew_asset *r6, *r15 = NULL;
    SINEWI_TRY(sinewi_builtin_body(context, BUILTIN_R6, &r6, error));
    sinew_result result = sinew_r15_create(context, NULL, &r15, error);
    for (int32_t i = 0; result == SINEW_OK && i < sinew_asset_clip_count(r15); i++) {
        sinew_clip *clip = NULL;
        result = sinewi_stock_clip_for_r6(sinew_asset_rig(r15, 0), sinew_asset_clip(r15, i), &clip, error);
        if (result == SINEW_OK) {
            result = sinew_asset_add_clip(r6, clip, error);
        }
        sinew_clip_release(clip);
    }
    sinew_asset_release(r15);
    *out_asset = sinewi_keep_if_ok(r6, result);
    return result;
}

const char *sinew_builtin_name(int32_t index)
{
    return index == BUILTIN_R15 ? "r15" : index == BUILTIN_R6 ? "r6" : index == BUILTIN_BLOCK ? "block" : NULL;
}

sinew_result sinew_builtin_create(sinew_context *context, const char *name, sinew_asset **out_asset, sinew_error *error)
{
    SINEWI_NEED(out_asset, error);
    *out_asset = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(name, error);
    if (strcmp(name, "r15") == 0) {
        return sinew_r15_create(context, NULL, out_asset, error);
    }
    if (strcmp(name, "r6") == 0) {
        return create_r6(context, out_asset, error);
    }
    if (strcmp(name, "block") == 0) {
        return sinewi_block_asset_in(context, NULL, true, out_asset, error);
    }
    return SINEWI_FAIL(error, SINEW_ERROR_NOT_FOUND, "no body is built in as \"%s\"; there are r15, r6 and block",
                       name);
}
