/* lod.h: which characters an update poses. */
#ifndef SINEWI_LOD_H
#define SINEWI_LOD_H

#include "playback/animator.h"
#include "sinew/update.h"

/* A character's count of updates wraps here, which every small interval divides. */
enum { SINEWI_LOD_PERIOD = 55440, SINEWI_MOST_LOD_LEVELS = 255 };

sinew_result sinewi_read_lod(const sinew_lod *given, sinew_lod *out_lod, sinew_error *error);

/* Once an update. Characters start at different counts, which is what spreads them over frames. */
static inline bool sinewi_is_due(sinew_animator *animator, const sinew_lod *lod, float distance)
{
    const unsigned tick = animator->lod_tick + 1U;
    animator->lod_tick = (uint16_t)(tick == SINEWI_LOD_PERIOD ? 0 : tick);
    const bool was_shown = animator->lod_shown;
    animator->lod_shown = !(distance < 0);
    if (distance < 0) {
        return false;
    }
    int32_t level = SINEWI_MIN(animator->lod_level, lod->level_count);
    while (level < lod->level_count && distance > lod->levels[level].distance) {
        level++;
    }
    while (level > 0 && !(distance > lod->levels[level - 1].distance * (1 - lod->hysteresis))) {
        level--;
    }
    animator->lod_level = (uint8_t)level;
    return level == 0 || !was_shown || tick % (unsigned)lod->levels[level - 1].interval == 0;
}

#endif
