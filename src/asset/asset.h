/* asset.h: what only the library does to an asset. */
#ifndef SINEWI_ASSET_H
#define SINEWI_ASSET_H

#include "sinew/asset.h"

sinew_result sinewi_asset_set_origin(sinew_asset *asset, const char *origin, sinew_error *error);

/* The lengths of the lists that a model adds to, so that one which fails part of the way can be taken out again. */
typedef struct sinewi_asset_mark {
    int32_t rigs, shapes, materials, warnings;
} sinewi_asset_mark;

sinewi_asset_mark sinewi_asset_mark_of(const sinew_asset *asset);
void sinewi_asset_rewind(sinew_asset *asset, sinewi_asset_mark mark);

#endif
