/* layout.c: a packing's memory, for whoever fills one: the packer, or the reader of a file. */
#include "playback/packing.h"

#include <string.h>

static void destroy_packing(void *object)
{
    sinewi_arena_free(&((sinewi_packing *)object)->arena);
}

void *sinewi_packing_take(sinewi_packing *packing, size_t count, size_t item_size)
{
    packing->report.byte_count += count * item_size;
    return sinewi_arena_allocate(&packing->arena, count, item_size);
}

sinewi_packing *sinewi_packing_create(const sinew_clip *clip, const sinew_rig *rig)
{
    sinewi_packing *packing = sinewi_object_create(rig->object.context, sizeof *packing, destroy_packing);
    if (packing == NULL) {
        return NULL;
    }
    packing->arena.context = rig->object.context;
    packing->clip = clip;
    packing->duration = sinew_clip_duration(clip);
    packing->report.byte_count = sizeof *packing;
    packing->keyed = sinewi_packing_take(packing, (size_t)rig->block_count, sizeof *packing->keyed);
    packing->blocks = sinewi_packing_take(packing, (size_t)rig->block_count, sizeof *packing->blocks);
    packing->flags = sinewi_packing_take(packing, sinewi_moved_size(rig), 1);
    return sinewi_keep_if_ok(packing,
                             packing->keyed && packing->blocks && packing->flags ? SINEW_OK : SINEW_ERROR_MEMORY);
}

void sinewi_packing_summarise(sinewi_packing *packing, const sinew_rig *rig)
{
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        if (!sinewi_packing_keys(packing, rig, slot)) {
            packing->flags[rig->lane_of[slot] / SINEWI_LANES] |= SINEWI_RAGGED;
        } else if (slot < rig->parts.joints.count) {
            packing->report.keyed_joint_count++;
        } else {
            packing->report.keyed_channel_count++;
        }
    }
    for (int32_t block = 0; block < rig->block_count; block++) {
        for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
            packing->flags[block] |= (uint8_t)((packing->blocks[block].parts[part].form != SINEWI_FORM_REST) << part);
        }
    }
}

void sinewi_stream_index(sinewi_stream *stream, sinewi_key *keys)
{
    const int32_t last = stream->key_count - 1;
    stream->keys = keys;
    stream->buckets_per_second = fmin(last / keys[last].time, 1e30);
    for (int32_t k = 0; k < last; k++) {
        const double span = keys[k + 1].time - keys[k].time;
        keys[k].rate = span > 1e-30 ? (float)(1 / span) : 0;
    }
    keys[last].time = HUGE_VAL;
    for (int32_t bucket = 0, key = 0; bucket <= last; bucket++) {
        while (key + 1 < last && sinewi_bucket_of(stream, keys[key + 1].time) < bucket) {
            key++;
        }
        keys[bucket].bucket = key;
    }
}

int16_t sinewi_to_short(double value, int grain)
{
    /* Counted down from the top, so that 1 is exact whatever the grain. */
    const double grains = floor((value - INT16_MAX) / grain + 0.5);
    return (int16_t)(INT16_MAX + grain * fmax(fmin(grains, 0), -floor((double)UINT16_MAX / grain)));
}

void sinewi_put_short_rotation(void *rows, int lane, sinewi_value rotation, int grain)
{
    for (int row = 0; row < 2; row++) {
        /* The kernels read the upper half without masking off the lower, so it allows for that. */
        const uint16_t lower = (uint16_t)sinewi_to_short(rotation.q[2 * row] * 32767, grain);
        const uint16_t upper = (uint16_t)sinewi_to_short(rotation.q[2 * row + 1] * 32767 - lower / 65536.0, grain);
        const uint32_t word = (uint32_t)upper << 16 | lower;
        memcpy((uint32_t *)rows + row * SINEWI_LANES + lane, &word, sizeof word);
    }
}

sinewi_packed_lane sinewi_packing_lane(const sinewi_packing *packing, const sinew_rig *rig, int32_t slot,
                                       sinewi_part which)
{
    const int32_t lane = rig->lane_of[slot];
    const sinewi_packed_part *part = &packing->blocks[lane / SINEWI_LANES].parts[which];
    return (sinewi_packed_lane){.slot = slot,
                                .which = which,
                                .rows = sinewi_rows_in(rig, lane / SINEWI_LANES, which),
                                .lane = lane % SINEWI_LANES,
                                .part = part,
                                .stream = part->form >= SINEWI_FORM_SHORT ? &packing->streams[part->stream] : NULL};
}
