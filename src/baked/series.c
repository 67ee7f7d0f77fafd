/* series.c: one number's course through a clip's keys, kept exactly: the first value, and then the
 * steps between values in as few bits as the largest needs. Smooth motion has small steps, and a
 * compact packing's are all multiples of a power of two, which is taken out. */
#include "baked/wire.h"

#include <string.h>

typedef struct series {
    char *first;
    size_t stride, width;
    int32_t count;
    uint8_t bits, shift;
} series;

static uint32_t value_at(const series *s, int32_t index)
{
    uint32_t value = 0;
    memcpy(&value, s->first + (size_t)index * s->stride, s->width);
    return value;
}

/* The short way round, as integers of the series' width. */
static int64_t step_to(const series *s, int32_t index)
{
    const uint32_t step = value_at(s, index) - value_at(s, index - 1);
    return s->width == 2 ? (int16_t)step : (int32_t)step;
}

static void measure(series *s)
{
    int64_t any = 0, largest = 0;
    for (int32_t i = 1; i < s->count; i++) {
        const int64_t step = step_to(s, i);
        any |= step;
        largest |= step < 0 ? ~step : step;
    }
    for (; any != 0 && any % 2 == 0; any /= 2) {
        s->shift++;
    }
    for (s->bits = any != 0, largest >>= s->shift; largest != 0; largest >>= 1) {
        s->bits++;
    }
}

static void write_steps(const series *s, uint8_t *bytes)
{
    const uint64_t mask = (UINT64_C(1) << s->bits) - 1;
    uint64_t pending = 0;
    int held = 0;
    for (int32_t i = 1; i < s->count; i++) {
        pending |= ((uint64_t)step_to(s, i) >> s->shift & mask) << held;
        for (held += s->bits; held >= 8; held -= 8, pending >>= 8) {
            *bytes++ = (uint8_t)pending;
        }
    }
    if (held > 0) {
        *bytes = (uint8_t)pending;
    }
}

static inline void read_steps(series s, size_t width, const uint8_t *bytes)
{
    const uint64_t mask = (UINT64_C(1) << s.bits) - 1, sign = (mask + 1) / 2;
    uint32_t value = 0;
    memcpy(&value, s.first, width);
    uint64_t pending = 0;
    int held = 0;
    for (int32_t i = 1; i < s.count; i++) {
        for (; held < s.bits; held += 8) {
            pending |= (uint64_t)*bytes++ << held;
        }
        value += (uint32_t)(((pending & mask) ^ sign) - sign) << s.shift;
        pending >>= s.bits;
        held -= s.bits;
        const uint32_t stored = value;
        memcpy(s.first + (size_t)i * s.stride, &stored, width);
    }
}

void sinewi_wire_series(sinewi_wire *wire, char *first, size_t stride, int32_t count, size_t width)
{
    series s = {first, stride, width, count, 0, 0};
    if (!wire->reading) {
        measure(&s);
    }
    sinewi_wire_bytes(wire, first, width);
    sinewi_wire_bytes(wire, &s.bits, 1);
    sinewi_wire_bytes(wire, &s.shift, s.bits > 0);
    sinewi_wire_require(wire, (size_t)s.bits + s.shift <= 8 * width, "a series has steps wider than its values");
    uint8_t *bytes = sinewi_wire_pass(wire, ((uint64_t)(count - 1) * s.bits + 7) / 8);
    if (bytes != NULL && !wire->reading) {
        write_steps(&s, bytes);
    } else if (bytes != NULL && width == 2) {
        read_steps(s, 2, bytes);
    } else if (bytes != NULL) {
        read_steps(s, 4, bytes);
    }
}
