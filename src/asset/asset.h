/* asset.h: what only a file's reader does to an asset. */
#ifndef SINEWI_ASSET_H
#define SINEWI_ASSET_H

#include "sinew/asset.h"

sinew_result sinewi_asset_set_origin(sinew_asset *asset, const char *origin, sinew_error *error);

#endif
