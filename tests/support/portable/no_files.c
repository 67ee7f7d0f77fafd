/* Without the file readers, a test of the corpus is skipped, as it is when the corpus is absent. */
#include "support/support.h"

const char *shared_path(const char *relative)
{
    (void)relative;
    print_message("skipped: the core alone cannot read ../shared\n");
    return NULL;
}

sinew_result sinew_asset_load(sinew_context *unused, const char *path, const sinew_load_desc *desc,
                              sinew_asset **out_asset, sinew_error *out_error)
{
    (void)unused, (void)desc;
    *out_asset = NULL;
    return SINEWI_FAIL(out_error, SINEW_ERROR_UNSUPPORTED, "%s: the file readers were not built", path);
}
