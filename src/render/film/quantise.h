/* quantise.h: choosing the few colours that best stand for many. */
#ifndef SINEWI_QUANTISE_H
#define SINEWI_QUANTISE_H

#include "sinew/picture.h"

/* One short of a GIF's table, which also needs a clear entry. */
enum { SINEWI_PALETTE_SIZE = 255 };

typedef struct sinewi_palette {
    sinew_pixel colors[SINEWI_PALETTE_SIZE];
    int32_t count;
} sinewi_palette;

/* Scratch memory, of a size that does not depend on the pictures. */
typedef struct sinewi_quantiser sinewi_quantiser;

sinewi_quantiser *sinewi_quantiser_create(sinew_context *context);
void sinewi_quantiser_destroy(sinew_context *context, sinewi_quantiser *quantiser);

/* Chooses a palette for the pixels whose index is not `skipped`, and writes their indices. When
 * they have no more colours than a palette holds, it is exact. */
void sinewi_quantise(sinewi_quantiser *quantiser, const sinew_pixel *pixels, size_t count, uint8_t skipped,
                     uint8_t *indices, sinewi_palette *out_palette);

/* Squared, and weighted as the eye weighs the channels. */
static inline int32_t sinewi_color_distance(sinew_pixel a, sinew_pixel b)
{
    const int32_t red = a.r - b.r, green = a.g - b.g, blue = a.b - b.b;
    return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

#endif
