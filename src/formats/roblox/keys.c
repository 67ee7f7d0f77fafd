/* keys.c: ValuesAndTimes is a block of values and then one of times, each with its own version.
 * Roblox does not document them. */
#include "formats/roblox/keys.h"

#include "asset/curve.h"
#include "formats/output.h"
#include "formats/roblox/cursor.h"
#include "formats/roblox/vocabulary.h"

enum { FLOAT_VERSION = 2, ROTATION_VERSION = 1, MARKER_VERSION = 1, TIMES_VERSION = 1 };
enum { FLOAT_KEY_SIZE = 14, ROTATION_KEY_SIZE = 25 };
/* A rotation key's first byte: its mode, and then a bit for each slope that is not set by hand. */
enum { MODE_BITS = 3, AUTOMATIC_LEFT = 4 };

int32_t sinewi_tick_of(double time)
{
    return (int32_t)round(time * SINEWI_TICKS_A_SECOND);
}

sinew_segment sinewi_segment_of_mode(int mode)
{
    return (sinew_segment){.interpolation = mode == SINEWI_MODE_CONSTANT ? SINEW_INTERPOLATION_STEP
                                            : mode == SINEWI_MODE_CUBIC  ? SINEW_INTERPOLATION_CUBIC
                                                                         : SINEW_INTERPOLATION_LINEAR};
}

sinewi_dquat sinewi_key_rotation(const sinewi_curve_key *key)
{
    return sinewi_dquat_normalize((sinewi_dquat){{key->value[0], key->value[1], key->value[2], key->value[3]}});
}

sinewi_dquat sinewi_turn_between(const sinewi_curve_key *from, const sinewi_curve_key *to, double fraction)
{
    const double u = fraction, span = to->time - from->time, out = span * from->slopes[1], in = span * to->slopes[0];
    const double cubic = u * u * (3 - 2 * u) + u * (1 - u) * ((1 - u) * out - u * in);
    const double way = from->mode == SINEWI_MODE_CONSTANT ? 0 : from->mode == SINEWI_MODE_CUBIC ? cubic : u;
    return sinewi_dquat_slerp(sinewi_key_rotation(from), sinewi_key_rotation(to), way);
}

/* Of a key that has a neighbour on each side. */
static double automatic_slope(sinewi_kind kind, const sinewi_curve_key *key)
{
    const double before = key->time - key[-1].time, after = key[1].time - key->time;
    if (!(before > 0 && after > 0)) {
        return 0;
    }
    if (kind == SINEWI_ROTATION_CURVE) {
        return (1 / before + 1 / after) / 2;
    }
    const double rise = (double)key->value[0] - key[-1].value[0], next_rise = (double)key[1].value[0] - key->value[0];
    if (key[-1].mode == SINEWI_MODE_LINEAR || key->mode == SINEWI_MODE_LINEAR) {
        return key[-1].mode == SINEWI_MODE_LINEAR ? rise / before : next_rise / after;
    }
    /* It flattens toward a peak, so that the curve does not overshoot its keys. */
    const double height = rise + next_rise == 0 ? 0 : rise / (rise + next_rise);
    return (rise / before + next_rise / after) / 2 * fmin(fmax(4 * fmin(height, 1 - height), 0), 1);
}

void sinewi_settle_slopes(sinewi_kind kind, sinewi_curve_key *keys, int32_t count, int32_t index)
{
    const double slope = index > 0 && index + 1 < count ? automatic_slope(kind, &keys[index]) : 0;
    for (int side = 0; side < 2; side++) {
        keys[index].slopes[side] = keys[index].by_hand[side] ? keys[index].slopes[side] : (float)slope;
    }
}

static void take_value(sinewi_cursor *in, bool is_rotation, sinewi_curve_key *key)
{
    const uint8_t first = sinewi_take_u8(in);
    const int by_hand = is_rotation ? (uint8_t)~first / AUTOMATIC_LEFT : sinewi_take_u8(in);
    key->mode = is_rotation ? first & MODE_BITS : first;
    for (int i = 0; i < (is_rotation ? 4 : 1); i++) {
        key->value[i] = sinewi_take_float(in);
    }
    for (int side = 0; side < 2; side++) {
        const float slope = sinewi_take_float(in);
        key->slopes[side] = isfinite(slope) ? slope : 0;
        key->by_hand[side] = by_hand >> side & 1;
    }
}

static size_t take_texts(sinewi_cursor *in, uint32_t version, sinewi_curve_key *keys)
{
    const uint8_t ending = version == 0 ? '\n' : '\0';
    const size_t said = sinewi_take_u32(in), left = in->left;
    const uint8_t *start = in->at;
    size_t count = 0;
    /* Version 0 gives the length of its text, and the later ones a count. */
    while (!in->overran && (version == 0 ? left - in->left : count) < said) {
        if (sinewi_take_u8(in) == ending && !in->overran) {
            if (keys != NULL) {
                keys[count] =
                    (sinewi_curve_key){.text = (const char *)start, .text_size = (size_t)(in->at - start) - 1};
            }
            start = in->at;
            count++;
        }
    }
    return count;
}

static size_t take_values(sinewi_cursor *in, bool is_rotation, sinewi_curve_key *keys)
{
    const size_t key_size = is_rotation ? ROTATION_KEY_SIZE : FLOAT_KEY_SIZE;
    const sinewi_bytes block = sinewi_take_counted(in, key_size);
    sinewi_cursor values = {block.data, block.size, false};
    for (sinewi_curve_key *key = keys; key != NULL && values.left > 0; key++) {
        *key = (sinewi_curve_key){0};
        take_value(&values, is_rotation, key);
    }
    return block.size / key_size;
}

static bool take_times(sinewi_cursor *in, size_t count, sinewi_curve_key *keys)
{
    const uint32_t version = sinewi_take_u32(in);
    const double rate = version == 0 ? sinewi_take_float(in) : SINEWI_TICKS_A_SECOND;
    if (version > 1 || sinewi_take_u32(in) != count || in->overran || in->left != 4 * count) {
        return false;
    }
    double last = -SINEWI_LATEST_TIME;
    for (size_t i = 0; i < count; i++) {
        const double time = (version == 0 ? (double)sinewi_take_float(in) : (int32_t)sinewi_take_u32(in)) / rate;
        if (!(time >= last && time <= SINEWI_LATEST_TIME)) {
            return false;
        }
        last = time;
        if (keys != NULL) {
            keys[i].time = time;
        }
    }
    return true;
}

int32_t sinewi_read_curve_keys(const sinewi_instance *curve, sinewi_curve_key *keys)
{
    const sinewi_kind kind = curve->class->kind;
    sinewi_cursor in = {0};
    in.at = (const uint8_t *)sinewi_get_text(curve, "ValuesAndTimes", &in.left);
    if (in.left == 0) {
        return 0;
    }
    const uint32_t version = sinewi_take_u32(&in);
    const size_t count = kind == SINEWI_MARKER_CURVE ? take_texts(&in, version, keys)
                                                     : take_values(&in, kind == SINEWI_ROTATION_CURVE, keys);
    if (!take_times(&in, count, keys)) {
        return -1;
    }
    /* Studio saves the slopes that it works out for numbers, but not those for rotations. */
    for (int32_t i = 0; keys != NULL && kind == SINEWI_ROTATION_CURVE && i < (int32_t)count; i++) {
        sinewi_settle_slopes(kind, keys, (int32_t)count, i);
    }
    return (int32_t)count;
}

static void put_floats(sinewi_outfile *out, const float *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        const float number = numbers[i] + 0.0F;
        sinewi_outfile_write(out, &number, sizeof number);
    }
}

static void put_value(sinewi_outfile *out, sinewi_kind kind, const sinewi_curve_key *key)
{
    if (kind == SINEWI_MARKER_CURVE) {
        sinewi_outfile_write(out, key->text, key->text_size);
        sinewi_outfile_write(out, "", 1);
        return;
    }
    const bool is_rotation = kind == SINEWI_ROTATION_CURVE;
    const int by_hand = key->by_hand[0] + 2 * key->by_hand[1];
    const uint8_t head[] = {(uint8_t)(key->mode | (is_rotation ? (3 - by_hand) * AUTOMATIC_LEFT : 0)),
                            (uint8_t)by_hand};
    sinewi_outfile_write(out, head, is_rotation ? 1 : 2);
    put_floats(out, key->value, is_rotation ? 4 : 1);
    for (int side = 0; side < 2; side++) {
        put_floats(out, &(float){is_rotation && !key->by_hand[side] ? 0 : key->slopes[side]}, 1);
    }
}

bool sinewi_write_curve_keys(sinewi_tree *tree, sinewi_instance *curve, const sinewi_curve_key *keys, int32_t count)
{
    const sinewi_kind kind = curve->class->kind;
    sinewi_outfile out;
    sinewi_outfile_open(&out, tree->arena.context, NULL);
    sinewi_outfile_u32(&out, kind == SINEWI_FLOAT_CURVE      ? FLOAT_VERSION
                             : kind == SINEWI_ROTATION_CURVE ? ROTATION_VERSION
                                                             : MARKER_VERSION);
    sinewi_outfile_u32(&out, (uint32_t)count);
    for (int32_t i = 0; i < count; i++) {
        put_value(&out, kind, &keys[i]);
    }
    sinewi_outfile_u32(&out, TIMES_VERSION);
    sinewi_outfile_u32(&out, (uint32_t)count);
    for (int32_t i = 0; i < count; i++) {
        sinewi_outfile_u32(&out, (uint32_t)sinewi_tick_of(keys[i].time));
    }
    const bool written = sinewi_outfile_ok(&out) &&
                         sinewi_set(tree, curve, "ValuesAndTimes", SINEWI_TYPE_BLOB, out.memory, (size_t)out.size);
    tree->out_of_memory = tree->out_of_memory || !written;
    sinewi_outfile_discard(&out);
    return written;
}
