/* mix.h: the one mixer. Priorities, masks and keys all come down to a weight for each lane. */
#ifndef SINEWI_KERNELS_MIX_H
#define SINEWI_KERNELS_MIX_H

#include "playback/kernels/sample.h"
#include "playback/shares.h"

#include <float.h>

/* WIDTH lanes of one block, and how their weights are to be had. */
typedef struct stretch {
    int32_t block;
    int at;
    bool ragged;
    vec left; /* The base's share. */
} stretch;

KERNEL vec claim_of(const sinewi_layer *layer, stretch s)
{
    const vec claim = row_of(layer->packing->keyed, s.block, s.at) * layer->weight;
    return layer->mask ? claim * row_of(layer->mask, s.block, s.at) : claim;
}

/* sinewi_share_out(), lane by lane. */
KERNEL vec share_out_lanes(const sinewi_mix *mix, int32_t count, stretch s)
{
    vec left = splat(1), total = splat(0);
    for (int32_t l = 0, level_start = 0; l < count; l++) {
        sinewi_layer *layer = &mix->layers[l];
        const vec claim = claim_of(layer, s);
        if (layer->ends_level && l == level_start) {
            const vec share = minimum(claim, left);
            store(&layer->lane_share.lane[s.at], share);
            left -= share;
            level_start++;
            continue;
        }
        store(&layer->lane_share.lane[s.at], claim);
        total += claim;
        if (layer->ends_level) {
            const vec factor = left / maximum(maximum(total, left), splat(FLT_MIN));
            for (; level_start <= l; level_start++) {
                float *share = &mix->layers[level_start].lane_share.lane[s.at];
                store(share, load(share) * factor);
            }
            left -= minimum(total, left);
            total = splat(0);
        }
    }
    return left;
}

KERNEL vec share_of(const sinewi_layer *layer, stretch s)
{
    return s.ragged ? load(&layer->lane_share.lane[s.at]) : splat(layer->share);
}

KERNEL const sinewi_packed_part *part_of(const sinewi_layer *layer, stretch s, sinewi_part part)
{
    return &layer->blocks[s.block].parts[part];
}

/* The rows of a part in a pose, which may be NULL for rest. */
KERNEL const sinewi_row *rows_in(const sinewi_mix *mix, const sinew_pose *pose, stretch s, sinewi_part part)
{
    const sinewi_block *blocks = pose != NULL && pose->moved[s.block] & 1 << part ? pose->blocks : mix->rig->rest;
    return blocks[s.block].row + sinewi_first_row(part);
}

/* q and -q are one rotation: add whichever lies nearer to the sum. */
KERNEL void add_aligned(vec sum[4], const vec q[4])
{
    const uvec sign = sign_of(dot4(sum, q));
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        sum[i] += flip(q[i], sign);
    }
}

KERNEL void multiply(const vec a[4], const vec b[4], vec product[4])
{
    const vec x = (a[3] * b[0] + a[0] * b[3]) + (a[1] * b[2] - a[2] * b[1]);
    const vec y = (a[3] * b[1] + a[1] * b[3]) + (a[2] * b[0] - a[0] * b[2]);
    const vec z = (a[3] * b[2] + a[2] * b[3]) + (a[0] * b[1] - a[1] * b[0]);
    product[3] = (a[3] * b[3] - a[0] * b[0]) - (a[1] * b[1] + a[2] * b[2]);
    product[0] = x;
    product[1] = y;
    product[2] = z;
}

KERNEL void turn_by_additive(const sinewi_mix *mix, sinewi_layer *layer, stretch s, vec rotation[4])
{
    const sinewi_row *reference = rows_in(mix, layer->reference, s, SINEWI_ROTATION);
    vec undo[4], delta[4];
    sample_rotation(layer, part_of(layer, s, SINEWI_ROTATION), s.at, splat(1), delta);
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        undo[i] = i < 3 ? -row_of(reference, i, s.at) : row_of(reference, i, s.at);
    }
    multiply(undo, delta, delta);
    /* A straight line from no turn, with the weight bent so that it follows slerp. The bend is
     * only good near 0 to 1, so far beyond that it stops growing. */
    const vec claim = claim_of(layer, s), near = minimum(claim, splat(2)), cosine = magnitude(delta[3]);
    const vec weight = claim + near * (1 - near) * (1 - (near + near)) * ((1 - cosine) * (1.0F / 3));
    const vec signed_weight = flip(weight, sign_of(delta[3]));
    UNROLLED_FOR (int i = 0; i < 3; i++) {
        delta[i] *= signed_weight;
    }
    delta[3] = (1 - weight) + weight * cosine;
    multiply(rotation, delta, rotation);
}

KERNEL void mix_rotation(const sinewi_mix *mix, int32_t count, bool plain, stretch s)
{
    vec sum[4], q[4];
    if (count > 0) {
        sample_rotation(mix->layers, part_of(mix->layers, s, SINEWI_ROTATION), s.at, share_of(mix->layers, s), sum);
    } else {
        sum[0] = sum[1] = sum[2] = sum[3] = splat(0);
    }
    for (int32_t l = 1; l < count; l++) {
        sinewi_layer *layer = &mix->layers[l];
        sample_rotation(layer, part_of(layer, s, SINEWI_ROTATION), s.at, share_of(layer, s), q);
        add_aligned(sum, q);
    }
    if (s.ragged || mix->left > 0) {
        const sinewi_row *base = rows_in(mix, plain ? NULL : mix->base, s, SINEWI_ROTATION);
        UNROLLED_FOR (int i = 0; i < 4; i++) {
            q[i] = row_of(base, i, s.at) * s.left;
        }
        add_aligned(sum, q);
    }
    for (int32_t l = count; !plain && l < count + mix->additive_count; l++) {
        turn_by_additive(mix, &mix->layers[l], s, sum);
    }
    const vec to_unit = 1 / square_root(dot4(sum, sum));
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        store(&mix->blocks[s.block].row[SINEWI_ROTATION_ROW + i].lane[s.at], sum[i] * to_unit);
    }
}

KERNEL void shift_by_additive(const sinewi_mix *mix, sinewi_layer *layer, sinewi_part part, int rows, stretch s,
                              vec value[3])
{
    const sinewi_row *rest = rows_in(mix, NULL, s, part), *reference = rows_in(mix, layer->reference, s, part);
    if (reference == rest && part_of(layer, s, part)->form == SINEWI_FORM_REST) {
        return;
    }
    vec delta[3];
    UNROLLED_FOR (int i = 0; i < rows; i++) {
        delta[i] = row_of(rest, i, s.at) - row_of(reference, i, s.at);
    }
    add_vector(layer, part_of(layer, s, part), rows, s.at, splat(1), delta);
    const vec weight = claim_of(layer, s);
    UNROLLED_FOR (int i = 0; i < rows; i++) {
        if (part == SINEWI_SCALE) {
            /* Scales multiply, and no ratio can be taken to a reference of 0. */
            const vec from = row_of(reference, i, s.at);
            delta[i] = if_less(magnitude(from), splat(1e-12F), splat(0), value[i] * (delta[i] / from));
        }
        value[i] += delta[i] * weight;
    }
}

KERNEL void mix_vector(const sinewi_mix *mix, int32_t count, bool plain, sinewi_part part, int rows, stretch s)
{
    const sinewi_row *rest = rows_in(mix, NULL, s, part);
    vec sum[3];
    UNROLLED_FOR (int i = 0; i < rows; i++) {
        sum[i] = row_of(rest, i, s.at);
    }
    if (!plain && mix->base != NULL) {
        const sinewi_row *base = rows_in(mix, mix->base, s, part);
        UNROLLED_FOR (int i = 0; i < rows; i++) {
            sum[i] += (row_of(base, i, s.at) - sum[i]) * s.left;
        }
    }
    for (int32_t l = 0; l < count; l++) {
        sinewi_layer *layer = &mix->layers[l];
        add_vector(layer, part_of(layer, s, part), rows, s.at, share_of(layer, s), sum);
    }
    for (int32_t l = count; !plain && l < count + mix->additive_count; l++) {
        shift_by_additive(mix, &mix->layers[l], part, rows, s, sum);
    }
    UNROLLED_FOR (int i = 0; i < rows; i++) {
        store(&mix->blocks[s.block].row[sinewi_first_row(part) + i].lane[s.at], sum[i]);
    }
}

KERNEL void mix_block(const sinewi_mix *mix, int32_t count, bool plain, int32_t block, unsigned moved, bool ragged)
{
    for (int at = 0; at < SINEWI_LANES; at += WIDTH) {
        stretch s = {block, at, ragged, splat(mix->left)};
        if (ragged) {
            s.left = share_out_lanes(mix, count, s);
        }
        if (moved & SINEWI_MOVED_ROTATION) {
            mix_rotation(mix, count, plain, s);
        }
        if (moved & SINEWI_MOVED_TRANSLATION) {
            if (block < mix->rig->joint_blocks) {
                mix_vector(mix, count, plain, SINEWI_TRANSLATION, 3, s);
            } else {
                mix_vector(mix, count, plain, SINEWI_TRANSLATION, 1, s);
            }
        }
        if (RARELY(moved & SINEWI_MOVED_SCALE)) {
            mix_vector(mix, count, plain, SINEWI_SCALE, 3, s);
        }
    }
}

KERNEL uint64_t word_at(const uint8_t *bytes, int32_t first)
{
    uint64_t word;
    memcpy(&word, bytes + first, sizeof word);
    return word;
}

/* `plain` promises that there is no base pose and no additive layer. */
KERNEL void mix_blocks(const sinewi_mix *mix, int32_t count, bool plain)
{
    const uint64_t each_byte = UINT64_C(0x0101010101010101);
    for (int32_t first = 0; first < mix->rig->block_count; first += 8) {
        uint64_t flags = mix->masked ? SINEWI_RAGGED * each_byte : 0;
        for (int32_t l = 0; l < count; l++) {
            flags |= word_at(mix->layers[l].packing->flags, first);
        }
        for (int32_t l = count; !plain && l < count + mix->additive_count; l++) {
            const sinewi_layer *layer = &mix->layers[l];
            flags |= word_at(layer->packing->flags, first) & SINEWI_MOVED_ALL * each_byte;
            flags |= layer->reference ? word_at(layer->reference->moved, first) : 0;
        }
        flags |= !plain && mix->base ? word_at(mix->base->moved, first) : 0;
        uint64_t moved = flags & SINEWI_MOVED_ALL * each_byte;
        memcpy(mix->moved + first, &moved, sizeof moved);
        /* The lowest byte is the first block: the build refuses big-endian targets. */
        for (int32_t block = first; moved != 0; block++, moved >>= 8, flags >>= 8) {
            if ((moved & SINEWI_MOVED_ALL) == 0) {
                continue;
            }
            if (SINEWI_SMALL_CORE) {
                mix_block(mix, count, plain, block, moved & SINEWI_MOVED_ALL, flags & SINEWI_RAGGED);
            } else if (flags & SINEWI_RAGGED) {
                mix_block(mix, count, plain, block, moved & SINEWI_MOVED_ALL, true);
            } else {
                mix_block(mix, count, plain, block, moved & SINEWI_MOVED_ALL, false);
            }
        }
    }
}

static void mix_characters(sinewi_mix *mixes, int32_t count)
{
    /* Every lookup first: each is a chain of dependent loads, and side by side they overlap. */
    for (sinewi_mix *mix = mixes; mix < mixes + count; mix++) {
        mix->left = sinewi_share_out(mix->layers, mix->count);
        for (int32_t l = 0; l < mix->count + mix->additive_count; l++) {
            mix->layers[l].blocks = mix->layers[l].packing->blocks;
            if (mix->layers[l].packing->stream_count > 0) {
                seek_stream(&mix->layers[l], 0);
            }
        }
    }
    for (const sinewi_mix *given = mixes; given < mixes + count; given++) {
        /* A copy, which the compiler knows that no store can change. */
        const sinewi_mix mix = *given;
        if (SINEWI_SMALL_CORE || mix.base != NULL || mix.additive_count > 0) {
            mix_blocks(&mix, mix.count, false);
        } else if (mix.count == 1) {
            mix_blocks(&mix, 1, true);
        } else if (mix.count == 2) {
            mix_blocks(&mix, 2, true);
        } else if (mix.count == 3) {
            mix_blocks(&mix, 3, true);
        } else {
            mix_blocks(&mix, mix.count, true);
        }
    }
}

#endif
