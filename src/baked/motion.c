/* motion.c: from a file's tracks to a packing. When the tracks that fall in one block share their form
 * and times, as they do in a file from a writer with our lanes, the numbers go straight to their
 * places. Any other file is read as curves, and packed afresh. */
#include "baked/tracks.h"

#include <string.h>

static sinewi_packed_part *part_for(sinewi_packing *packing, const sinew_rig *rig, const sinewi_baked_track *track)
{
    return &packing->blocks[rig->lane_of[track->slot] / SINEWI_LANES].parts[track->part];
}

static void *take(sinewi_wire *wire, sinewi_packing *packing, int32_t count, size_t item_size)
{
    void *memory = sinewi_wire_spend(wire, (uint64_t)count, item_size)
                       ? sinewi_packing_take(packing, (size_t)count, item_size)
                       : NULL;
    if (memory == NULL) {
        sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
    }
    return memory;
}

static bool index_stream(sinewi_stream *stream, sinewi_key *keys, const sinewi_timeline *timeline)
{
    if (keys == NULL || stream->frames == NULL) {
        return false;
    }
    stream->key_count = timeline->count;
    for (int32_t k = 0; k < timeline->count; k++) {
        keys[k].time = timeline->times[k];
    }
    sinewi_stream_index(stream, keys);
    return true;
}

/* Gives each part its form and its place in a frame. False when the tracks do not fit our blocks. */
static bool plan_parts(sinewi_packing *packing, const sinewi_motion *motion)
{
    const sinew_rig *rig = motion->rig;
    for (const sinewi_baked_track *track = motion->tracks; track < motion->tracks + motion->track_count; track++) {
        const int32_t lane = rig->lane_of[track->slot];
        sinewi_packed_part *part = part_for(packing, rig, track);
        packing->keyed[lane / SINEWI_LANES].lane[lane % SINEWI_LANES] = 1;
        if (part->form == SINEWI_FORM_REST) {
            *part = (sinewi_packed_part){.form = (uint8_t)track->form, .stream = track->timeline};
        }
    }
    for (int32_t i = 0; i < rig->block_count * SINEWI_PART_COUNT; i++) {
        sinewi_packed_part *part = &packing->blocks[i / SINEWI_PART_COUNT].parts[i % SINEWI_PART_COUNT];
        if (part->form >= SINEWI_FORM_SHORT) {
            sinewi_stream *stream = &packing->streams[part->stream];
            const int rows = sinewi_rows_in(rig, i / SINEWI_PART_COUNT, (sinewi_part)(i % SINEWI_PART_COUNT));
            part->offset = (uint16_t)stream->frame_size;
            stream->frame_size += (int32_t)sinewi_size_in_frame(part->form, rows);
            if (stream->frame_size > SINEWI_LARGEST_FRAME) {
                return false;
            }
        }
    }
    for (const sinewi_baked_track *track = motion->tracks; track < motion->tracks + motion->track_count; track++) {
        const sinewi_packed_part *part = part_for(packing, rig, track);
        if (part->form != track->form || part->stream != track->timeline) {
            return false;
        }
    }
    return true;
}

/* A lane with no track stays at rest. For all but a rotation that is zero, which is there already. */
static void fill_with_rest(sinewi_packing *packing, const sinewi_packed_part *part, const sinewi_row *rest)
{
    if (part->form == SINEWI_FORM_CONSTANT) {
        memcpy((sinewi_row *)part->constants, rest, 4 * sizeof *rest);
    }
    if (part->form < SINEWI_FORM_SHORT) {
        return;
    }
    sinewi_row words[2];
    for (int lane = 0; lane < SINEWI_LANES; lane++) {
        const sinewi_value turn = {{rest[0].lane[lane], rest[1].lane[lane], rest[2].lane[lane], rest[3].lane[lane]}};
        sinewi_put_short_rotation(words, lane, turn, 1);
    }
    const bool shorts = part->form == SINEWI_FORM_SHORT;
    const sinewi_stream *stream = &packing->streams[part->stream];
    for (size_t k = 0; k < (size_t)stream->key_count; k++) {
        memcpy((char *)stream->frames + k * (size_t)stream->frame_size + part->offset, shorts ? words : rest,
               (shorts ? 2 : 4) * sizeof *rest);
    }
}

static void prepare_part(sinewi_wire *wire, sinewi_packing *packing, const sinew_rig *rig, int32_t block,
                         sinewi_part which)
{
    sinewi_packed_part *part = &packing->blocks[block].parts[which];
    const sinewi_row *rest = rig->rest[block].row + sinewi_first_row(which);
    const int rows = sinewi_constant_rows(part->form, which, sinewi_rows_in(rig, block, which));
    part->constants = rows > 0 ? take(wire, packing, rows, sizeof(sinewi_row)) : rest;
    if (which == SINEWI_ROTATION && part->constants != NULL) {
        fill_with_rest(packing, part, rest);
    }
}

static void fill_packing(sinewi_wire *wire, sinewi_packing *packing, const sinewi_motion *motion)
{
    const sinew_rig *rig = motion->rig;
    for (int32_t s = 0; s < packing->stream_count && sinewi_wire_ok(wire); s++) {
        const sinewi_timeline *timeline = &motion->timelines[s];
        sinewi_stream *stream = &packing->streams[s];
        stream->frames = take(wire, packing, timeline->count, (size_t)stream->frame_size);
        index_stream(stream, take(wire, packing, timeline->count, sizeof(sinewi_key)), timeline);
    }
    for (int32_t i = 0; i < rig->block_count * SINEWI_PART_COUNT && sinewi_wire_ok(wire); i++) {
        prepare_part(wire, packing, rig, i / SINEWI_PART_COUNT, (sinewi_part)(i % SINEWI_PART_COUNT));
    }
    for (int32_t i = 0; i < motion->track_count && sinewi_wire_ok(wire); i++) {
        const sinewi_packed_lane lane =
            sinewi_packing_lane(packing, rig, motion->tracks[i].slot, motion->tracks[i].part);
        sinewi_wire_track_numbers(wire, &lane);
    }
    packing->follows_rest = motion->follows_rest;
    packing->report.tolerance = motion->tolerance;
    packing->report.error = motion->error;
    sinewi_packing_summarise(packing, rig);
}

/* False, with nothing read, when the tracks do not fit our blocks. */
static bool read_packed(sinewi_wire *wire, const sinewi_motion *motion, sinew_clip *clip)
{
    sinewi_packing *packing = sinewi_packing_create(clip, motion->rig);
    if (packing == NULL) {
        sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
        return true;
    }
    sinewi_wire_spend(wire, packing->report.byte_count, 1);
    packing->stream_count = motion->timeline_count;
    packing->streams = take(wire, packing, packing->stream_count, sizeof *packing->streams);
    if (packing->streams == NULL || !plan_parts(packing, motion)) {
        sinewi_release(packing);
        return false;
    }
    fill_packing(wire, packing, motion);
    clip->packing = packing;
    clip->packed_motion = motion->identity;
    clip->packed_for = sinew_rig_retain(motion->rig);
    return true;
}

/* By way of a part that holds this track alone. */
static void read_curve(sinewi_wire *wire, const sinewi_motion *motion, const sinewi_baked_track *track,
                       sinew_clip *clip)
{
    const int32_t block = motion->rig->lane_of[track->slot] / SINEWI_LANES;
    sinewi_row constants[6];
    sinewi_packed_part part = {.constants = constants, .form = (uint8_t)track->form};
    sinewi_stream stream = {0};
    sinewi_packed_lane lane = {.slot = track->slot,
                               .which = track->part,
                               .rows = sinewi_rows_in(motion->rig, block, track->part),
                               .lane = motion->rig->lane_of[track->slot] % SINEWI_LANES,
                               .part = &part};
    sinewi_arena scratch = {wire->scratch.context, NULL};
    if (track->form == SINEWI_FORM_REST) {
        part.constants = motion->rig->rest[block].row + sinewi_first_row(track->part);
    } else if (track->form >= SINEWI_FORM_SHORT) {
        const sinewi_timeline *timeline = &motion->timelines[track->timeline];
        const size_t frame_size = sinewi_size_in_frame(track->form, lane.rows);
        if (sinewi_wire_spend(wire, (uint64_t)timeline->count, frame_size)) {
            stream.frame_size = (int32_t)frame_size;
            stream.frames = sinewi_arena_allocate(&scratch, (size_t)timeline->count, frame_size);
        }
        if (!index_stream(&stream, SINEWI_NEW(&scratch, sinewi_key, timeline->count), timeline)) {
            sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
        }
        lane.stream = &stream;
    }
    /* Each curve has a copy of its target's name, and of its parent's. */
    const int32_t channel = track->slot - motion->rig->parts.joints.count;
    const sinewi_name name =
        channel < 0 ? sinewi_joint_name(motion->rig, track->slot) : sinewi_channel_name(motion->rig, channel);
    if (sinewi_wire_spend(wire, sizeof(sinewi_curve) + strlen(name.name) + strlen(name.parent), 1)) {
        sinewi_wire_track_numbers(wire, &lane);
    }
    SINEWI_WIRE_CALL(wire, sinewi_unpack_lane(&lane, motion->rig, motion->follows_rest, clip, &wire->error));
    sinewi_arena_free(&scratch);
}

sinew_clip *sinewi_wire_read_motion(sinewi_wire *wire, const sinewi_motion *motion, sinew_clip *outline, bool unpack)
{
    if (!sinewi_wire_ok(wire) || (!unpack && read_packed(wire, motion, outline))) {
        return sinewi_keep_if_ok(outline, wire->result);
    }
    for (int32_t i = 0; i < motion->track_count && sinewi_wire_ok(wire); i++) {
        read_curve(wire, motion, &motion->tracks[i], outline);
    }
    if (unpack) {
        return sinewi_keep_if_ok(outline, wire->result);
    }
    sinew_clip *packed = NULL;
    SINEWI_WIRE_CALL(wire, sinew_clip_pack(outline, motion->rig, NULL, &packed, &wire->error));
    sinew_clip_release(outline);
    if (packed != NULL) {
        packed->packed_motion = motion->identity;
    }
    return packed;
}
