/* unpack.c: from a packing back to curves, with a key for each frame. */
#include "base/error.h"
#include "playback/packing.h"

#include <string.h>

typedef struct key_arrays {
    int32_t count;
    double *times;
    float *values, *in_slopes, *out_slopes; /* One after another. */
} key_arrays;

static float read_float(const char *rows, int row, int lane)
{
    float number;
    memcpy(&number, rows + ((size_t)row * SINEWI_LANES + (size_t)lane) * sizeof number, sizeof number);
    return number;
}

float sinewi_packed_number(const sinewi_packed_lane *packed, int32_t key, int row)
{
    const sinewi_packed_part *part = packed->part;
    const int lane = packed->lane;
    const bool turns = packed->which == SINEWI_ROTATION;
    if (packed->stream == NULL) {
        return turns || part->form == SINEWI_FORM_CONSTANT ? part->constants[row].lane[lane] : 0;
    }
    const char *frame = packed->stream->frames + (size_t)key * (size_t)packed->stream->frame_size + part->offset;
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

static bool rests(const sinewi_packed_lane *packed)
{
    const int rows = packed->rows * (packed->part->form == SINEWI_FORM_CUBIC ? 3 : 1);
    for (int32_t key = 0; key < (packed->stream ? packed->stream->key_count : 1); key++) {
        for (int row = 0; row < rows; row++) {
            if (sinewi_packed_number(packed, key, row) != 0) {
                return false;
            }
        }
    }
    return true;
}

static void read_keys(const sinewi_packed_lane *packed, double duration, const key_arrays *keys)
{
    const int rows = packed->rows;
    for (int32_t k = 0; k < keys->count; k++) {
        keys->times[k] = packed->stream ? fmin(packed->stream->keys[k].time, duration) : 0;
        for (int row = 0; row < rows; row++) {
            const size_t at = (size_t)k * (size_t)rows + (size_t)row;
            keys->values[at] = sinewi_packed_number(packed, k, row);
            if (packed->stream != NULL && packed->part->form == SINEWI_FORM_CUBIC && k + 1 < keys->count) {
                const float rise = sinewi_packed_number(packed, k + 1, row) - keys->values[at];
                const float c = sinewi_packed_number(packed, k, rows + row);
                const float d = sinewi_packed_number(packed, k, 2 * rows + row);
                keys->out_slopes[at] = (rise + c) * packed->stream->keys[k].rate;
                keys->in_slopes[at + (size_t)rows] = (rise - c - d) * packed->stream->keys[k].rate;
            }
        }
    }
}

/* Into the terms of SINEW_CURVE_AFTER_REST. That is linear, so it does for slopes too. */
static void take_out_rest(const sinewi_packed_lane *packed, const sinew_transform *rest, float *numbers, int32_t count)
{
    const sinewi_dquat undo = sinewi_dquat_widen(sinew_quat_inverse(rest->rotation));
    const double scale[4] = {rest->scale.x, rest->scale.y, rest->scale.z, 1};
    for (float *key = numbers; key < numbers + (size_t)count * (size_t)packed->rows; key += packed->rows) {
        const sinewi_value given = {{key[0], key[1], key[2], packed->which == SINEWI_ROTATION ? key[3] : 0}};
        sinewi_value value = packed->which == SINEWI_ROTATION ? sinewi_dquat_multiply(undo, given) : given;
        if (packed->which == SINEWI_TRANSLATION) {
            sinewi_dquat_rotate(undo, given.q, value.q);
        }
        for (int row = 0; row < packed->rows; row++) {
            key[row] = (float)(packed->which == SINEWI_ROTATION ? value.q[row] : value.q[row] / scale[row]);
        }
    }
}

static sinew_result add_curve(const sinewi_packed_lane *packed, const sinew_rig *rig, bool follows_rest,
                              const key_arrays *keys, sinew_clip *clip, sinew_error *error)
{
    static const sinew_property properties[] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};
    const int32_t slot = packed->slot, channel = slot - rig->parts.joints.count;
    const sinew_transform *rest = channel < 0 ? &rig->parts.joints.items[slot].rest : NULL;
    const bool after_rest = follows_rest && rest != NULL && isnormal(rest->scale.x * rest->scale.y * rest->scale.z);
    const bool adds_rest = packed->which == SINEWI_SCALE || (packed->which == SINEWI_TRANSLATION && !after_rest);
    for (size_t i = 0; adds_rest && i < (size_t)keys->count * (size_t)packed->rows; i++) {
        const int row = sinewi_first_row(packed->which) + (int)(i % (size_t)packed->rows);
        keys->values[i] += sinewi_cell_value(rig->rest, rig->lane_of[slot], row);
    }
    if (after_rest) {
        take_out_rest(packed, rest, keys->values, 3 * keys->count);
    }
    const sinewi_name name = channel < 0 ? sinewi_joint_name(rig, slot) : sinewi_channel_name(rig, channel);
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = channel < 0 ? properties[packed->which] : SINEW_PROPERTY_CHANNEL;
    curve.space = after_rest ? SINEW_CURVE_AFTER_REST : SINEW_CURVE_ABSOLUTE;
    curve.target = name.name;
    curve.target_parent = name.parent;
    curve.target_index = name.source_index;
    curve.key_count = keys->count;
    curve.times = keys->times;
    curve.values = keys->values;
    if (packed->part->form == SINEWI_FORM_CUBIC) {
        curve.segment.interpolation = SINEW_INTERPOLATION_CUBIC;
        curve.in_slopes = keys->in_slopes;
        curve.out_slopes = keys->out_slopes;
    }
    return sinew_clip_add_curve(clip, &curve, error);
}

sinew_result sinewi_unpack_lane(const sinewi_packed_lane *packed, const sinew_rig *rig, bool follows_rest,
                                sinew_clip *clip, sinew_error *error)
{
    sinewi_arena scratch = {clip->object.context, NULL};
    key_arrays keys = {.count = packed->stream ? packed->stream->key_count : 1};
    const size_t numbers = (size_t)keys.count * (size_t)packed->rows;
    keys.times = SINEWI_NEW(&scratch, double, keys.count);
    keys.values = sinewi_arena_allocate(&scratch, numbers, 3 * sizeof(float));
    sinew_result result;
    if (keys.times == NULL || keys.values == NULL) {
        result = SINEWI_NO_MEMORY(error);
    } else {
        keys.in_slopes = keys.values + numbers;
        keys.out_slopes = keys.in_slopes + numbers;
        read_keys(packed, sinew_clip_duration(clip), &keys);
        result = add_curve(packed, rig, follows_rest, &keys, clip, error);
    }
    sinewi_arena_free(&scratch);
    return result;
}

bool sinewi_packed_lane_matters(const sinewi_packed_lane *packed)
{
    /* A channel, and a joint's rotation, are kept even at rest, so that they stay keyed. */
    return packed->rows == 1 || packed->rows == 4 || (packed->rows > 0 && !rests(packed));
}

sinew_result sinew_clip_unpack(sinew_clip *packed, sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(packed, error);
    const sinewi_packing *packing = packed->packing;
    const sinew_rig *rig = packed->packed_for;
    if (packing == NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is not packed", packed->desc.name);
    }
    sinew_clip *clip;
    sinew_result result = sinewi_clip_copy_outline(packed, &clip, error);
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        for (sinewi_part part = 0; result == SINEW_OK && part < SINEWI_PART_COUNT; part++) {
            const sinewi_packed_lane lane = sinewi_packing_lane(packing, rig, slot, part);
            if (sinewi_packing_keys(packing, rig, slot) && sinewi_packed_lane_matters(&lane)) {
                result = sinewi_unpack_lane(&lane, rig, packing->follows_rest, clip, error);
            }
        }
    }
    *out_clip = sinewi_keep_if_ok(clip, result);
    return result;
}
