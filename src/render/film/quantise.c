/* quantise.c: counts the colours, splits the worst cluster of them until the palette is full, and
 * then lets the clusters settle by k-means.
 *
 * There is no dithering: between frames it shimmers, and it triples the size of a GIF. */
#include "render/film/quantise.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

enum { MAX_SHADES = 1 << 15, SLOT_BITS = 16, SLOT_COUNT = 1 << SLOT_BITS, SETTLING_ROUNDS = 2 };

static const double channel_weights[3] = {3, 4, 2};

typedef struct shade {
    uint8_t channel[3];
    uint8_t entry; /* Of the palette. */
    uint32_t count;
    /* The root of the count: by the count itself, a plain backdrop would starve the face before it. */
    float weight;
} shade;

typedef struct moments {
    double weight, sum[3], squares[3];
} moments;

typedef struct cluster {
    int32_t first, count; /* In `order`. */
    int axis;             /* The channel that varies most. */
    double mean, error;   /* On that axis, and in all. */
} cluster;

struct sinewi_quantiser {
    uint16_t slots[SLOT_COUNT]; /* A hash table of one more than a shade's index. */
    shade shades[MAX_SHADES];
    uint16_t order[MAX_SHADES];
    int32_t shade_count;
    uint8_t kept_bits; /* A mask. Low bits are dropped when there are too many shades. */
    cluster clusters[SINEWI_PALETTE_SIZE];
    moments totals[SINEWI_PALETTE_SIZE];
};

sinewi_quantiser *sinewi_quantiser_create(sinew_context *context)
{
    return sinewi_allocate(context, 1, sizeof(sinewi_quantiser));
}

void sinewi_quantiser_destroy(sinew_context *context, sinewi_quantiser *quantiser)
{
    sinewi_free(context, quantiser, 1, sizeof *quantiser);
}

static uint32_t key_of(const sinewi_quantiser *q, uint8_t red, uint8_t green, uint8_t blue)
{
    return ((uint32_t)red << 16 | (uint32_t)green << 8 | blue) & q->kept_bits * 0x010101u;
}

/* The slot that holds the pixel's shade, or the empty one where it belongs. */
static uint16_t *find_slot(sinewi_quantiser *q, sinew_pixel pixel)
{
    const uint32_t key = key_of(q, pixel.r, pixel.g, pixel.b);
    uint32_t at = key * 2654435761u >> (32 - SLOT_BITS);
    for (; q->slots[at] != 0; at = (at + 1) % SLOT_COUNT) {
        const uint8_t *channel = q->shades[q->slots[at] - 1].channel;
        if (key_of(q, channel[0], channel[1], channel[2]) == key) {
            break;
        }
    }
    return &q->slots[at];
}

static bool count_shades(sinewi_quantiser *q, const sinew_pixel *pixels, size_t count, uint8_t skipped,
                         const uint8_t *indices)
{
    memset(q->slots, 0, sizeof q->slots);
    q->shade_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] == skipped) {
            continue;
        }
        uint16_t *slot = find_slot(q, pixels[i]);
        if (*slot == 0) {
            if (q->shade_count == MAX_SHADES) {
                return false;
            }
            q->shades[q->shade_count] = (shade){.channel = {pixels[i].r, pixels[i].g, pixels[i].b}};
            *slot = (uint16_t)++q->shade_count;
        }
        q->shades[*slot - 1].count++;
    }
    for (int32_t i = 0; i < q->shade_count; i++) {
        q->shades[i].weight = sqrtf((float)q->shades[i].count);
        q->order[i] = (uint16_t)i;
    }
    return true;
}

static void add_shade(moments *total, const shade *s)
{
    total->weight += s->weight;
    for (int c = 0; c < 3; c++) {
        total->sum[c] += (double)s->weight * s->channel[c];
        total->squares[c] += (double)s->weight * s->channel[c] * s->channel[c];
    }
}

static cluster measure(const sinewi_quantiser *q, int32_t first, int32_t count)
{
    moments total = {0};
    for (int32_t i = first; i < first + count; i++) {
        add_shade(&total, &q->shades[q->order[i]]);
    }
    cluster made = {.first = first, .count = count};
    double most = 0;
    for (int c = 0; c < 3 && count > 1; c++) {
        const double spread = channel_weights[c] * (total.squares[c] - total.sum[c] * total.sum[c] / total.weight);
        made.error += spread;
        if (spread > most) {
            most = spread;
            made.axis = c;
            made.mean = total.sum[c] / total.weight;
        }
    }
    return made;
}

/* Returns how many are below the mean, having moved them to the front. */
static int32_t partition(sinewi_quantiser *q, const cluster *whole)
{
    uint16_t *order = q->order + whole->first;
    int32_t below = 0;
    for (int32_t i = 0; i < whole->count; i++) {
        const uint16_t index = order[i];
        if (q->shades[index].channel[whole->axis] < whole->mean) {
            order[i] = order[below];
            order[below++] = index;
        }
    }
    return below;
}

static int32_t split_clusters(sinewi_quantiser *q)
{
    int32_t count = 1;
    q->clusters[0] = measure(q, 0, q->shade_count);
    while (count < SINEWI_PALETTE_SIZE) {
        cluster *worst = q->clusters;
        for (int32_t i = 1; i < count; i++) {
            worst = q->clusters[i].error > worst->error ? &q->clusters[i] : worst;
        }
        const int32_t below = worst->error > 0 ? partition(q, worst) : 0;
        if (below == 0 || below == worst->count) {
            break;
        }
        q->clusters[count++] = measure(q, worst->first + below, worst->count - below);
        *worst = measure(q, worst->first, below);
    }
    for (int32_t c = 0; c < count; c++) {
        for (int32_t i = 0; i < q->clusters[c].count; i++) {
            q->shades[q->order[q->clusters[c].first + i]].entry = (uint8_t)c;
        }
    }
    return count;
}

static sinew_pixel color_of(const shade *s)
{
    return (sinew_pixel){s->channel[0], s->channel[1], s->channel[2], 255};
}

/* Each entry goes to the mean of its shades; but to a shade that has most of its pixels, exactly,
 * so that a flat colour is the same in every frame. */
static void centre_entries(sinewi_quantiser *q, sinewi_palette *palette)
{
    uint32_t pixel_counts[SINEWI_PALETTE_SIZE] = {0};
    memset(q->totals, 0, sizeof q->totals);
    for (const shade *s = q->shades; s < q->shades + q->shade_count; s++) {
        add_shade(&q->totals[s->entry], s);
        pixel_counts[s->entry] += s->count;
    }
    for (int32_t e = 0; e < palette->count; e++) {
        const moments *total = &q->totals[e];
        if (total->weight > 0) {
            palette->colors[e] = (sinew_pixel){(uint8_t)lround(total->sum[0] / total->weight),
                                               (uint8_t)lround(total->sum[1] / total->weight),
                                               (uint8_t)lround(total->sum[2] / total->weight), 255};
        }
    }
    for (const shade *s = q->shades; s < q->shades + q->shade_count; s++) {
        if (s->count > pixel_counts[s->entry] / 2) {
            palette->colors[s->entry] = color_of(s);
        }
    }
}

static void assign_shades(sinewi_quantiser *q, const sinewi_palette *palette)
{
    for (shade *s = q->shades; s < q->shades + q->shade_count; s++) {
        /* The entry rides in the low byte, which makes this a plain minimum that compilers vectorise. */
        int32_t best = INT32_MAX;
        for (int32_t e = 0; e < palette->count; e++) {
            const int32_t rank = sinewi_color_distance(color_of(s), palette->colors[e]) * 256 + e;
            best = SINEWI_MIN(best, rank);
        }
        s->entry = (uint8_t)(best % 256);
    }
}

void sinewi_quantise(sinewi_quantiser *quantiser, const sinew_pixel *pixels, size_t count, uint8_t skipped,
                     uint8_t *indices, sinewi_palette *out_palette)
{
    quantiser->kept_bits = 0xff;
    while (!count_shades(quantiser, pixels, count, skipped, indices)) {
        quantiser->kept_bits = (uint8_t)(quantiser->kept_bits << 1);
    }
    *out_palette = (sinewi_palette){.count = split_clusters(quantiser)};
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        centre_entries(quantiser, out_palette);
        assign_shades(quantiser, out_palette);
    }
    for (size_t i = 0; i < count; i++) {
        if (indices[i] != skipped) {
            indices[i] = quantiser->shades[*find_slot(quantiser, pixels[i]) - 1].entry;
        }
    }
}
