/* unpack.c: from a packing back to curves, with a key for each frame. */
#include "base/error.h"
#include "playback/packing.h"

#include <string.h>

typedef struct unpacker {
    const sinew_rig *rig;
    const sinewi_packing *packing;
    sinew_clip *clip;
    /* Room for the longest curve. */
    double *times;
    float *values, *in_slopes, *out_slopes;
} unpacker;

static float read_float(const char *rows, int row, int lane)
{
    float number;
    memcpy(&number, rows + ((size_t)row * SINEWI_LANES + (size_t)lane) * sizeof number, sizeof number);
    return number;
}

/* One number of a frame, still less its rest. */
static float decode(const sinewi_packed_part *part, bool turns, const char *frame, int row, int lane)
{
    if (part->form != SINEWI_FORM_SHORT) {
        return read_float(frame, row, lane);
    }
    if (turns) {
        uint32_t word;
        memcpy(&word, frame + ((size_t)(row / 2) * SINEWI_LANES + (size_t)lane) * sizeof word, sizeof word);
        return (float)(int32_t)(row % 2 ? word : word << 16) / SINEWI_WORD_ONE;
    }
    int16_t number;
    memcpy(&number, frame + ((size_t)row * SINEWI_LANES + (size_t)lane) * sizeof number, sizeof number);
    return part->constants[2 * row].lane[lane] + part->constants[2 * row + 1].lane[lane] * (float)number;
}

/* Returns how many keys it wrote. */
static int32_t read_keys(const unpacker *u, const sinewi_packed_part *part, bool turns, int rows, int lane)
{
    if (part->form < SINEWI_FORM_SHORT) {
        u->times[0] = 0;
        for (int row = 0; row < rows; row++) {
            u->values[row] = turns || part->form == SINEWI_FORM_CONSTANT ? part->constants[row].lane[lane] : 0;
        }
        return 1;
    }
    const sinewi_stream *stream = &u->packing->streams[part->stream];
    for (int32_t k = 0; k < stream->key_count; k++) {
        const char *frame = stream->frames + (size_t)k * (size_t)stream->frame_size + part->offset;
        u->times[k] = fmin(stream->keys[k].time, u->packing->duration);
        for (int row = 0; row < rows; row++) {
            const size_t at = (size_t)k * (size_t)rows + (size_t)row;
            u->values[at] = decode(part, turns, frame, row, lane);
            if (part->form == SINEWI_FORM_CUBIC && k + 1 < stream->key_count) {
                const float rise = read_float(frame + stream->frame_size, row, lane) - u->values[at];
                const float c = read_float(frame, rows + row, lane), d = read_float(frame, 2 * rows + row, lane);
                u->out_slopes[at] = (rise + c) * stream->keys[k].rate;
                u->in_slopes[at + (size_t)rows] = (rise - c - d) * stream->keys[k].rate;
            }
        }
    }
    return stream->key_count;
}

static sinew_result unpack_part(const unpacker *u, int32_t slot, sinewi_part which, sinew_error *error)
{
    static const sinew_property properties[] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};
    const int32_t lane = u->rig->lane_of[slot], channel = slot - u->rig->parts.joints.count;
    const int rows = sinewi_rows_in(u->rig, lane / SINEWI_LANES, which);
    const sinewi_packed_part *part = &u->packing->blocks[lane / SINEWI_LANES].parts[which];
    /* A joint keeps its rotation even at rest, so that it stays keyed. */
    if (rows == 0 || (channel < 0 && which != SINEWI_ROTATION && part->form == SINEWI_FORM_REST)) {
        return SINEW_OK;
    }
    const sinewi_name name = channel < 0 ? sinewi_joint_name(u->rig, slot) : sinewi_channel_name(u->rig, channel);
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = channel < 0 ? properties[which] : SINEW_PROPERTY_CHANNEL;
    curve.target = name.name;
    curve.target_parent = name.parent;
    curve.target_index = name.source_index;
    curve.key_count = read_keys(u, part, which == SINEWI_ROTATION, rows, lane % SINEWI_LANES);
    curve.times = u->times;
    curve.values = u->values;
    for (size_t i = 0; which != SINEWI_ROTATION && i < (size_t)curve.key_count * (size_t)rows; i++) {
        u->values[i] += sinewi_cell_value(u->rig->rest, lane, sinewi_first_row(which) + (int)(i % (size_t)rows));
    }
    if (part->form == SINEWI_FORM_CUBIC) {
        curve.segment.interpolation = SINEW_INTERPOLATION_CUBIC;
        curve.in_slopes = u->in_slopes;
        curve.out_slopes = u->out_slopes;
    }
    return sinew_clip_add_curve(u->clip, &curve, error);
}

static sinew_result unpack_curves(unpacker *u, sinewi_arena *scratch, sinew_error *error)
{
    size_t most_keys = 1;
    for (int32_t s = 0; s < u->packing->stream_count; s++) {
        most_keys = SINEWI_MAX(most_keys, (size_t)u->packing->streams[s].key_count);
    }
    u->times = SINEWI_NEW(scratch, double, most_keys);
    u->values = SINEWI_NEW(scratch, float, most_keys * 4);
    u->in_slopes = SINEWI_NEW(scratch, float, most_keys * 4);
    u->out_slopes = SINEWI_NEW(scratch, float, most_keys * 4);
    if (!u->times || !u->values || !u->in_slopes || !u->out_slopes) {
        return SINEWI_NO_MEMORY(error);
    }
    for (int32_t slot = 0; slot < sinewi_slot_count(u->rig); slot++) {
        const int32_t lane = u->rig->lane_of[slot];
        const bool keyed = u->packing->keyed[lane / SINEWI_LANES].lane[lane % SINEWI_LANES] != 0;
        for (sinewi_part part = 0; keyed && part < SINEWI_PART_COUNT; part++) {
            SINEWI_TRY(unpack_part(u, slot, part, error));
        }
    }
    return SINEW_OK;
}

sinew_result sinew_clip_unpack(sinew_clip *packed, sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(packed, error);
    if (packed->packing == NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is not packed", packed->desc.name);
    }
    unpacker u = {.rig = packed->packed_for, .packing = packed->packing};
    SINEWI_TRY(sinewi_clip_copy_outline(packed, &u.clip, error));
    sinewi_arena scratch = {packed->object.context, NULL};
    const sinew_result result = unpack_curves(&u, &scratch, error);
    sinewi_arena_free(&scratch);
    *out_clip = sinewi_keep_if_ok(u.clip, result);
    return result;
}
