#include "bedrock.h"

#include "print.h"

#include <sinew/bedrock.h>

#include <string.h>

typedef struct bone_census {
    int64_t player_curves, other_curves;
    char others[400]; /* As ", NAME, NAME,". */
} bone_census;

static bone_census count_bones(const sinew_asset *asset)
{
    bone_census census = {.others = ","};
    for (int32_t i = 0; i < sinew_asset_clip_count(asset); i++) {
        const sinew_clip *clip = sinew_asset_clip(asset, i);
        for (int32_t c = 0; c < sinew_clip_curve_count(clip); c++) {
            const sinew_curve *curve = sinew_clip_curve(clip, c);
            if (sinew_bedrock_drives_player(curve)) {
                census.player_curves++;
                continue;
            }
            census.other_curves++;
            char entry[64];
            const size_t used = strlen(census.others);
            const int length = snprintf(entry, sizeof entry, ", %s,", curve->target);
            if ((size_t)length < sizeof entry && used + sizeof entry < sizeof census.others &&
                strstr(census.others, entry) == NULL) {
                memcpy(census.others + used, entry + 1, (size_t)length);
            }
        }
    }
    census.others[strlen(census.others) - 1] = '\0';
    return census;
}

exit_status fit_bedrock_clips(const subject *s)
{
    if (!has_format(s->asset, "bedrock") || sinew_asset_clip_count(s->asset) == 0 ||
        (s->rig != NULL && strcmp(sinew_rig_describe(s->rig)->name, "block") != 0)) {
        return EXIT_DONE;
    }
    const bone_census census = count_bones(s->asset);
    if (s->rig == NULL && census.player_curves <= 2 * census.other_curves) {
        print_warning(s->path, "no geometry of its name is beside it, so its bones have no places; give --rig a "
                               ".geo.json, a skin or block");
        return EXIT_DONE;
    }
    if (census.other_curves > 0) {
        char message[512];
        (void)snprintf(message, sizeof message, "a block body lacks some of its bones, which were left out:%s",
                       census.others + (census.others[0] == ','));
        print_warning(s->path, message);
    }
    sinew_error error;
    sinew_result result = SINEW_OK;
    for (int32_t i = 0; result == SINEW_OK && i < sinew_asset_clip_count(s->asset); i++) {
        sinew_clip *fitted;
        result = sinew_bedrock_fit_player(sinew_asset_clip(s->asset, i), s->rig, &fitted, &error);
        if (result == SINEW_OK) {
            sinew_asset_set_clip(s->asset, i, fitted);
        }
        sinew_clip_release(fitted);
    }
    return report(result, &error);
}
