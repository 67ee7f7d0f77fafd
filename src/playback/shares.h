/* shares.h: the rule by which priorities and weights divide one joint. */
#ifndef SINEWI_SHARES_H
#define SINEWI_SHARES_H

#include "playback/kernels.h"

/* A priority whose claims add up to `total` takes its share of what is `left`. Returns the factor
 * that turns each of those claims into a share. */
static inline float sinewi_take_share(float total, float *left)
{
    const float factor = total <= *left ? 1 : *left / total;
    *left -= SINEWI_MIN(total, *left);
    return factor;
}

/* Sets each layer's share of a joint that all of them key and none masks. Returns the base's. */
static inline float sinewi_share_out(sinewi_layer *layers, int32_t count)
{
    float left = 1, total = 0;
    for (int32_t l = 0, level_start = 0; l < count; l++) {
        total += layers[l].weight;
        if (layers[l].ends_level) {
            const float factor = sinewi_take_share(total, &left);
            for (; level_start <= l; level_start++) {
                layers[level_start].share = layers[level_start].weight * factor;
            }
            total = 0;
        }
    }
    return left;
}

#endif
