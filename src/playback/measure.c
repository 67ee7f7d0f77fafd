/* measure.c: how far a packing strays from the exact evaluator in model space, as the kernels
 * really decode it. */
#include "playback/kernels.h"
#include "playback/packer.h"

/* A longer clip is checked at this many of its intervals, spread evenly. A compact one
 * uses up its tolerance, so it is checked at all of them. */
enum { MOST_INTERVALS = 256 };

/* Rows of an affine matrix. */
typedef struct frame {
    double m[3][4];
} frame;

typedef struct gauge {
    sinewi_packer *packer;
    const sinewi_packing *packing;
    sinewi_block *blocks;
    uint8_t *moved;
    frame *exact, *packed;
} gauge;

static frame compose(const frame *parent, const sinewi_value local[SINEWI_PART_COUNT])
{
    double turn[3][3];
    sinewi_dquat_to_matrix(local[SINEWI_ROTATION], turn);
    frame result = {0};
    for (int row = 0; row < 3; row++) {
        for (int k = 0; k < 3; k++) {
            const double factor = parent ? parent->m[row][k] : row == k;
            for (int column = 0; column < 3; column++) {
                result.m[row][column] += factor * turn[k][column] * local[SINEWI_SCALE].q[column];
            }
            result.m[row][3] += factor * local[SINEWI_TRANSLATION].q[k];
        }
        result.m[row][3] += parent ? parent->m[row][3] : 0;
    }
    return result;
}

/* The most that a point `reach` from the joint, along any of its axes, has moved. */
static double drift(const frame *exact, const frame *packed, double reach)
{
    double moved[4] = {0}, size = 0;
    for (int column = 0; column < 4; column++) {
        double length = 0;
        for (int row = 0; row < 3; row++) {
            const double change = packed->m[row][column] - exact->m[row][column];
            moved[column] += change * change;
            length += exact->m[row][column] * exact->m[row][column];
        }
        size = column < 3 ? fmax(size, length) : size;
    }
    /* A joint that has shrunk carries its points in with it. */
    return sqrt(moved[3]) + reach * sqrt(fmax(moved[0], fmax(moved[1], moved[2])) / fmax(size, 1));
}

static double error_at(const gauge *g, double time)
{
    const sinew_rig *rig = g->packer->rig;
    sinewi_layer layer = {.packing = g->packing, .time = time, .weight = 1, .ends_level = true};
    sinewi_mix mix = {.rig = rig, .layers = &layer, .count = 1, .blocks = g->blocks, .moved = g->moved};
    sinewi_kernels_for(g->packer->context)->mix(&mix, 1);

    double worst = 0;
    for (int32_t j = 0; j < rig->parts.joints.count; j++) {
        const int32_t lane = rig->lane_of[j], parent = rig->parts.joints.items[j].parent;
        sinewi_value exact[SINEWI_PART_COUNT], packed[SINEWI_PART_COUNT] = {0};
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            exact[part] = sinewi_drivers_sample(&g->packer->drivers[j], rig, j, part, time);
            const sinewi_block *blocks = g->moved[lane / SINEWI_LANES] & 1 << part ? g->blocks : rig->rest;
            for (int row = 0; row < sinewi_row_count(part); row++) {
                packed[part].q[row] = sinewi_cell_value(blocks, lane, sinewi_first_row(part) + row);
            }
        }
        g->exact[j] = compose(parent == SINEW_NONE ? NULL : &g->exact[parent], exact);
        g->packed[j] = compose(parent == SINEW_NONE ? NULL : &g->packed[parent], packed);
        worst = fmax(worst, drift(&g->exact[j], &g->packed[j], g->packer->reach));
    }
    return worst;
}

bool sinewi_measure(sinewi_packer *packer, const sinewi_packing *packing, double *out_error)
{
    const sinew_rig *rig = packer->rig;
    const gauge g = {packer,
                     packing,
                     SINEWI_NEW(&packer->scratch, sinewi_block, rig->block_count),
                     SINEWI_NEW(&packer->scratch, uint8_t, sinewi_moved_size(rig)),
                     SINEWI_NEW(&packer->scratch, frame, rig->parts.joints.count),
                     SINEWI_NEW(&packer->scratch, frame, rig->parts.joints.count)};
    if (!g.blocks || !g.moved || !g.exact || !g.packed) {
        return false;
    }
    int64_t intervals = 0;
    for (int32_t s = 0; s < packing->stream_count; s++) {
        intervals += packing->streams[s].key_count - 1;
    }
    const int64_t stride = packer->compact ? 1 : intervals / MOST_INTERVALS + 1;
    double worst = error_at(&g, packer->duration);
    int64_t next = 0;
    for (int32_t s = 0; s < packing->stream_count; s++) {
        const sinewi_stream *stream = &packing->streams[s];
        for (; next < stream->key_count - 1; next += stride) {
            /* Rounding is worst at a key, and interpolation about a quarter of the way from one. */
            const double start = stream->keys[next].time, end = fmin(stream->keys[next + 1].time, packer->duration);
            worst = fmax(worst, fmax(error_at(&g, start), error_at(&g, start + 0.27 * (end - start))));
        }
        next -= stream->key_count - 1;
    }
    *out_error = worst;
    return true;
}
