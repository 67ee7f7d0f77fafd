#include "playback/lod.h"

#include "base/error.h"

void sinew_lod_init(sinew_lod *lod, size_t size)
{
    static const sinew_lod_level levels[] = {{50, 2}, {100, 4}, {200, 10}};
    static const sinew_lod defaults = {.level_count = SINEWI_COUNT(levels), .levels = levels, .hysteresis = 0.1F};
    sinewi_desc_init(lod, size, &defaults, sizeof defaults);
}

sinew_result sinewi_read_lod(const sinew_lod *given, sinew_lod *out_lod, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_lod, lod, given, error);
    if (lod.level_count < 0 || lod.level_count > SINEWI_MOST_LOD_LEVELS || (lod.level_count > 0 && !lod.levels) ||
        !(lod.hysteresis >= 0 && lod.hysteresis < 1)) {
        return SINEWI_REFUSE(error, "a sinew_lod needs from 0 to %d levels, and a hysteresis from 0 to below 1",
                             SINEWI_MOST_LOD_LEVELS);
    }
    for (int32_t i = 0; i < lod.level_count; i++) {
        if (!(lod.levels[i].distance >= (i > 0 ? lod.levels[i - 1].distance : 0)) || lod.levels[i].interval < 1) {
            return SINEWI_REFUSE(
                error, "LOD level %d must be no nearer than the one before, with an interval of 1 or more", i + 1);
        }
    }
    *out_lod = lod;
    return SINEW_OK;
}

int32_t sinew_animator_lod_level(const sinew_animator *animator)
{
    return animator ? animator->lod_level : 0;
}
