/* sample.h: decodes one part of a packed block at a layer's time, for WIDTH of its lanes from `at`. */
#ifndef SINEWI_KERNELS_SAMPLE_H
#define SINEWI_KERNELS_SAMPLE_H

#include "base/simd.h"
#include "playback/kernels.h"

KERNEL void seek_stream(sinewi_layer *layer, int32_t index)
{
    const sinewi_stream *stream = &layer->packing->streams[index];
    const int32_t key = sinewi_key_at(stream, layer->time);
    const float f = (float)(layer->time - stream->keys[key].time) * stream->keys[key].rate;
    layer->stream = index;
    layer->frame = stream->frames + (size_t)key * (size_t)stream->frame_size;
    layer->next_frame = layer->frame + stream->frame_size;
    layer->fraction = f;
    sinewi_slerp_terms(1 - f, layer->from);
    sinewi_slerp_terms(f, layer->to);
}

KERNEL vec row_of(const sinewi_row *rows, int row, int at)
{
    return load(&rows[row].lane[at]);
}

/* For rows of floats or words in a frame. */
KERNEL const char *in_frame(const char *part, int row, int at)
{
    return part + (size_t)(row * SINEWI_LANES + at) * sizeof(float);
}

KERNEL vec dot4(const vec a[4], const vec b[4])
{
    return (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
}

/* `unit` is the length of a and of b. */
KERNEL void slerp(const sinewi_layer *layer, const vec a[4], const vec b[4], float unit, vec weight, vec q[4])
{
    const vec cosine = dot4(a, b) * (1 / (unit * unit)), square = cosine * cosine, scale = weight * (1 / unit);
    const vec from = ((layer->from[0] + layer->from[1] * cosine) + layer->from[2] * square) * scale;
    const vec to = ((layer->to[0] + layer->to[1] * cosine) + layer->to[2] * square) * scale;
    UNROLLED_FOR (int i = 0; i < 4; i++) {
        q[i] = a[i] * from + b[i] * to;
    }
}

KERNEL void decode_words(const char *part, int at, vec q[4])
{
    UNROLLED_FOR (int row = 0; row < 2; row++) {
        const uvec words = load_words(in_frame(part, row, at));
        q[2 * row] = convert(words << 16);
        q[2 * row + 1] = convert(words);
    }
}

/* For SINEWI_FORM_FLOAT and SINEWI_FORM_CUBIC, without slerp. */
KERNEL vec sample_row(const sinewi_layer *layer, const sinewi_packed_part *part, int rows, int row, int at)
{
    const char *frame = layer->frame + part->offset;
    const vec a = load(in_frame(frame, row, at));
    vec rise = load(in_frame(layer->next_frame + part->offset, row, at)) - a;
    if (part->form == SINEWI_FORM_CUBIC) {
        const vec c = load(in_frame(frame, rows + row, at)), d = load(in_frame(frame, 2 * rows + row, at));
        rise += (1 - layer->fraction) * (c + layer->fraction * d);
    }
    return a + layer->fraction * rise;
}

/* The rotation, times `weight`. */
KERNEL void sample_rotation(sinewi_layer *layer, const sinewi_packed_part *part, int at, vec weight, vec q[4])
{
    if (part->form < SINEWI_FORM_SHORT) {
        UNROLLED_FOR (int i = 0; i < 4; i++) {
            q[i] = row_of(part->constants, i, at) * weight;
        }
        return;
    }
    if (RARELY(part->stream != layer->stream)) {
        seek_stream(layer, part->stream);
    }
    vec a[4], b[4];
    if (!RARELY(part->form != SINEWI_FORM_SHORT)) {
        decode_words(layer->frame + part->offset, at, a);
        decode_words(layer->next_frame + part->offset, at, b);
        slerp(layer, a, b, SINEWI_WORD_ONE, weight, q);
    } else if (part->form == SINEWI_FORM_FLOAT) {
        UNROLLED_FOR (int i = 0; i < 4; i++) {
            a[i] = load(in_frame(layer->frame + part->offset, i, at));
            b[i] = load(in_frame(layer->next_frame + part->offset, i, at));
        }
        slerp(layer, a, b, 1, weight, q);
    } else {
        UNROLLED_FOR (int i = 0; i < 4; i++) {
            q[i] = sample_row(layer, part, 4, i, at) * weight;
        }
    }
}

/* Adds `weight` times the part's difference from rest to `sum`. */
KERNEL void add_vector(sinewi_layer *layer, const sinewi_packed_part *part, int rows, int at, vec weight, vec sum[3])
{
    if (part->form == SINEWI_FORM_REST) {
        return;
    }
    if (part->form == SINEWI_FORM_CONSTANT) {
        UNROLLED_FOR (int i = 0; i < rows; i++) {
            sum[i] += row_of(part->constants, i, at) * weight;
        }
        return;
    }
    if (RARELY(part->stream != layer->stream)) {
        seek_stream(layer, part->stream);
    }
    if (RARELY(part->form != SINEWI_FORM_SHORT)) {
        UNROLLED_FOR (int i = 0; i < rows; i++) {
            sum[i] += sample_row(layer, part, rows, i, at) * weight;
        }
        return;
    }
    const int16_t *from = (const int16_t *)(layer->frame + part->offset) + at;
    const int16_t *to = (const int16_t *)(layer->next_frame + part->offset) + at;
    UNROLLED_FOR (int i = 0; i < rows; i++) {
        const vec a = load_shorts(from + i * SINEWI_LANES), b = load_shorts(to + i * SINEWI_LANES);
        const vec steps = a + layer->fraction * (b - a);
        sum[i] += (row_of(part->constants, 2 * i, at) + row_of(part->constants, 2 * i + 1, at) * steps) * weight;
    }
}

#endif
