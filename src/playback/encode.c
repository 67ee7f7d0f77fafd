/* encode.c: gathers fitted parts into streams, and writes a packing's memory. */
#include "playback/packer.h"

#include <string.h>

enum {
    COARSEST_GRAIN = 256,
    STREAMS_TRIED = 4,  /* A part looks for company only among the newest few. */
    LOOKUP_WORTH = 2048 /* Bytes that it is worth spending to save a lookup of the time. */
};

typedef struct stream_plan {
    sinewi_knots knots;
    size_t frame_size;
    double bytes_apart; /* What its parts would take with a stream each. */
} stream_plan;

typedef SINEWI_ARRAY(stream_plan) stream_plans;

/* The time of a frame. Before a jump, its value is taken a moment early. */
typedef struct moment {
    double time, sampled_at;
} moment;

static double stream_bytes(int64_t keys, size_t frame_size)
{
    return (double)keys * (double)(frame_size + sizeof(sinewi_key));
}

static int64_t count_frames(const sinewi_knots *knots)
{
    int64_t frames = knots->count;
    for (int32_t i = 0; i < knots->count; i++) {
        frames += knots->items[i].jump;
    }
    return frames;
}

/* Counts the frames that the union of two lists needs, and writes the union if asked. */
static int64_t unite(const sinewi_knots *a, const sinewi_knots *b, sinewi_knots *both)
{
    int64_t frames = 0;
    for (int32_t i = 0, j = 0; i < a->count || j < b->count;) {
        const bool from_a = i < a->count && (j == b->count || a->items[i].time <= b->items[j].time);
        sinewi_knot knot = from_a ? a->items[i++] : b->items[j++];
        if (from_a && j < b->count && b->items[j].time == knot.time) {
            knot.jump |= b->items[j++].jump;
        }
        frames += 1 + knot.jump;
        if (both != NULL) {
            both->items[both->count++] = knot;
        }
    }
    return frames;
}

static bool join_stream(sinew_context *context, stream_plans *plans, const sinewi_fit *fit, sinewi_packed_part *part)
{
    const size_t size = sinewi_size_in_frame(fit->form, fit->rows);
    const double alone = stream_bytes(count_frames(&fit->knots), size);
    int32_t chosen = plans->count;
    for (int32_t s = SINEWI_MAX(plans->count - STREAMS_TRIED, 0); s < plans->count && chosen == plans->count; s++) {
        const stream_plan *plan = &plans->items[s];
        const double together = stream_bytes(unite(&plan->knots, &fit->knots, NULL), plan->frame_size + size);
        if (plan->frame_size + size <= SINEWI_LARGEST_FRAME &&
            together <= 1.25 * (plan->bytes_apart + alone) + LOOKUP_WORTH) {
            chosen = s;
        }
    }
    if (chosen == plans->count && !SINEWI_PUSH(context, *plans, (stream_plan){0})) {
        return false;
    }
    stream_plan *plan = &plans->items[chosen];
    sinewi_knots both = {0};
    if (!SINEWI_RESERVE(context, both, (int64_t)plan->knots.count + fit->knots.count)) {
        return false;
    }
    unite(&plan->knots, &fit->knots, &both);
    SINEWI_FREE_ARRAY(context, plan->knots);
    part->stream = chosen;
    part->offset = (uint16_t)plan->frame_size;
    *plan = (stream_plan){both, plan->frame_size + size, plan->bytes_apart + alone};
    return true;
}

static moment *start_stream(sinewi_packer *packer, sinewi_packing *packing, const stream_plan *plan,
                            sinewi_stream *stream)
{
    /* A lookup never lands on the last key, so a jump at the very end needs a frame after it. */
    const sinewi_knot end = plan->knots.items[plan->knots.count - 1];
    const int64_t count = count_frames(&plan->knots) + end.jump;
    moment *moments = count <= INT32_MAX ? SINEWI_NEW(&packer->scratch, moment, count) : NULL;
    sinewi_key *keys = moments ? sinewi_packing_take(packing, (size_t)count, sizeof *keys) : NULL;
    stream->frames = keys ? sinewi_packing_take(packing, (size_t)count, plan->frame_size) : NULL;
    if (stream->frames == NULL) {
        return NULL;
    }
    for (int32_t i = 0; i < plan->knots.count; i++) {
        const double time = plan->knots.items[i].time;
        if (plan->knots.items[i].jump) {
            moments[stream->key_count++] = (moment){time, sinewi_just_before(time)};
        }
        moments[stream->key_count++] = (moment){time, time};
    }
    if (end.jump) {
        moments[stream->key_count++] = (moment){end.time, end.time};
    }
    stream->frame_size = (int32_t)plan->frame_size;
    for (int32_t k = 0; k < stream->key_count; k++) {
        keys[k].time = moments[k].time;
    }
    sinewi_stream_index(stream, keys);
    return moments;
}

static sinewi_value less_rest(const sinewi_packer *packer, const sinewi_fit *fit, int lane, sinewi_value value)
{
    for (int row = 0; fit->part != SINEWI_ROTATION && row < fit->rows; row++) {
        value.q[row] -= packer->rig->rest[fit->block].row[sinewi_first_row(fit->part) + row].lane[lane];
    }
    return value;
}

static void put_floats(void *rows, int row_count, int lane, sinewi_value value)
{
    for (int row = 0; row < row_count; row++) {
        const float number = (float)value.q[row];
        memcpy((float *)rows + row * SINEWI_LANES + lane, &number, sizeof number);
    }
}

/* The coarsest steps, in a power of two of the finest, that keep a rotation within `allowed`. */
static int grain_within(double allowed)
{
    int grain = 1;
    while (grain < COARSEST_GRAIN && 2 * grain * SINEWI_SHORT_ROTATION_ERROR <= allowed) {
        grain *= 2;
    }
    return grain;
}

static void put_short_vectors(const sinewi_stream *stream, char *first_frame, const sinewi_value *values, int row_count,
                              int lane, double least_step, sinewi_row *constants)
{
    for (int row = 0; row < row_count; row++) {
        double lowest = values[0].q[row], highest = lowest;
        for (int32_t k = 1; k < stream->key_count; k++) {
            lowest = fmin(lowest, values[k].q[row]);
            highest = fmax(highest, values[k].q[row]);
        }
        const float centre = (float)((lowest + highest) / 2),
                    step = (float)fmax((highest - lowest) / (2 * 32767), least_step);
        constants[2 * row].lane[lane] = centre;
        constants[2 * row + 1].lane[lane] = step;
        for (int32_t k = 0; step > 0 && k < stream->key_count; k++) {
            const int16_t number = sinewi_to_short((values[k].q[row] - centre) / step, 1);
            char *frame = first_frame + (size_t)k * (size_t)stream->frame_size;
            memcpy((int16_t *)frame + row * SINEWI_LANES + lane, &number, sizeof number);
        }
    }
}

static void write_lane(sinewi_packer *packer, const sinewi_fit *fit, int lane, const sinewi_stream *stream,
                       const moment *moments, const sinewi_packed_part *part, sinewi_value *values)
{
    const bool turns = fit->part == SINEWI_ROTATION;
    for (int32_t k = 0; k < stream->key_count; k++) {
        const sinewi_value value = sinewi_fit_sample(packer, fit, lane, moments[k].sampled_at);
        values[k] = turns && k > 0 ? sinewi_dquat_align(value, values[k - 1]) : value;
    }
    const double spare = packer->compact && fit->varies[lane] ? fit->tolerance[lane] : 0;
    char *first_frame = (char *)stream->frames + part->offset;
    const size_t rows_size = (size_t)fit->rows * sizeof(sinewi_row);
    for (int32_t k = 0; k < stream->key_count; k++) {
        char *frame = first_frame + (size_t)k * (size_t)stream->frame_size;
        if (fit->form == SINEWI_FORM_CUBIC && k + 1 < stream->key_count && moments[k + 1].time > moments[k].time) {
            sinewi_arc arc = {.a = values[k], .b = values[k + 1]};
            sinewi_fit_bend(packer, fit, lane, moments[k].time, moments[k + 1].time, &arc);
            put_floats(frame + rows_size, fit->rows, lane, arc.c);
            put_floats(frame + 2 * rows_size, fit->rows, lane, arc.d);
        }
        values[k] = less_rest(packer, fit, lane, values[k]);
        if (fit->form != SINEWI_FORM_SHORT) {
            put_floats(frame, fit->rows, lane, values[k]);
        } else if (turns) {
            sinewi_put_short_rotation(frame, lane, values[k], grain_within(spare));
        }
    }
    if (fit->form == SINEWI_FORM_SHORT && !turns) {
        put_short_vectors(stream, first_frame, values, fit->rows, lane, spare, (sinewi_row *)part->constants);
    }
}

static bool write_constants(const sinewi_packer *packer, sinewi_packing *packing, const sinewi_fit *fit,
                            sinewi_packed_part *part)
{
    const int row_count = sinewi_constant_rows(fit->form, fit->part, fit->rows);
    if (row_count == 0) {
        part->constants = packer->rig->rest[fit->block].row + sinewi_first_row(fit->part);
        return true;
    }
    sinewi_row *rows = sinewi_packing_take(packing, (size_t)row_count, sizeof *rows);
    for (int lane = 0; rows != NULL && fit->form == SINEWI_FORM_CONSTANT && lane < SINEWI_LANES; lane++) {
        put_floats(rows, fit->rows, lane, less_rest(packer, fit, lane, fit->first[lane]));
    }
    part->constants = rows;
    return rows != NULL;
}

static void mark_keyed(const sinewi_packer *packer, sinewi_packing *packing)
{
    const sinew_rig *rig = packer->rig;
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        const int32_t lane = rig->lane_of[slot];
        packing->keyed[lane / SINEWI_LANES].lane[lane % SINEWI_LANES] = sinewi_drives_any(&packer->drivers[slot]);
    }
}

static sinewi_packed_part *part_for(sinewi_packing *packing, const sinewi_fit *fit)
{
    return &packing->blocks[fit->block].parts[fit->part];
}

static bool plan_parts(sinewi_packer *packer, sinewi_packing *packing, stream_plans *plans)
{
    for (int32_t i = 0; i < packer->rig->block_count * SINEWI_PART_COUNT; i++) {
        const sinewi_fit *fit = &packer->fits[i];
        sinewi_packed_part *part = part_for(packing, fit);
        part->form = (uint8_t)fit->form;
        if (!write_constants(packer, packing, fit, part) ||
            (fit->form >= SINEWI_FORM_SHORT && !join_stream(packer->context, plans, fit, part))) {
            return false;
        }
    }
    return true;
}

static bool write_streams(sinewi_packer *packer, sinewi_packing *packing, const stream_plans *plans)
{
    packing->stream_count = plans->count;
    packing->streams = sinewi_packing_take(packing, (size_t)plans->count, sizeof(sinewi_stream));
    moment **moments = SINEWI_NEW(&packer->scratch, moment *, plans->count);
    if (packing->streams == NULL || moments == NULL) {
        return false;
    }
    int32_t most_keys = 0;
    for (int32_t s = 0; s < plans->count; s++) {
        moments[s] = start_stream(packer, packing, &plans->items[s], &packing->streams[s]);
        if (moments[s] == NULL) {
            return false;
        }
        most_keys = SINEWI_MAX(most_keys, packing->streams[s].key_count);
    }
    sinewi_value *values = SINEWI_NEW(&packer->scratch, sinewi_value, most_keys);
    for (int32_t i = 0; values != NULL && i < packer->rig->block_count * SINEWI_PART_COUNT; i++) {
        const sinewi_fit *fit = &packer->fits[i];
        const sinewi_packed_part *part = part_for(packing, fit);
        for (int lane = 0; fit->form >= SINEWI_FORM_SHORT && lane < SINEWI_LANES; lane++) {
            write_lane(packer, fit, lane, &packing->streams[part->stream], moments[part->stream], part, values);
        }
    }
    return values != NULL;
}

bool sinewi_encode(sinewi_packer *packer, sinewi_packing *packing)
{
    mark_keyed(packer, packing);
    stream_plans plans = {0};
    const bool written = plan_parts(packer, packing, &plans) && write_streams(packer, packing, &plans);
    for (int32_t s = 0; s < plans.count; s++) {
        SINEWI_FREE_ARRAY(packer->context, plans.items[s].knots);
    }
    SINEWI_FREE_ARRAY(packer->context, plans);
    sinewi_packing_summarise(packing, packer->rig);
    return written;
}
