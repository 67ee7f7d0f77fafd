/* wire.h: the bytes of a .sinew file, going either way. Each call takes the address of a value, and
 * reads into it or writes from it, so one list of fields serves both and they cannot drift apart.
 *
 * Failure sticks: the first one is kept, and from then on all that is read is zero. */
#ifndef SINEWI_WIRE_H
#define SINEWI_WIRE_H

#include "base/error.h"
#include "base/memory.h"

typedef struct sinewi_wire {
    sinewi_arena scratch; /* What is read into lasts until this is freed. */
    bool reading;
    uint8_t *bytes;
    size_t at;
    size_t end;       /* Of the record being read, or of the memory being written. */
    size_t allowance; /* Bytes that may still be decoded. */
    sinew_result result;
    sinew_error error;
} sinewi_wire;

static inline bool sinewi_wire_ok(const sinewi_wire *wire)
{
    return wire->result == SINEW_OK;
}

void sinewi_wire_fail(sinewi_wire *wire, sinew_result code, const char *format, ...) SINEWI_PRINTF(3, 4);
/* Fails as a damaged file unless `holds`. Returns whether all is still well. */
bool sinewi_wire_require(sinewi_wire *wire, bool holds, const char *fault);
/* Makes a call that is given &wire->error, unless the wire has failed. What it refuses is the file's fault. */
#define SINEWI_WIRE_CALL(wire, call) (sinewi_wire_ok(wire) ? sinewi_wire_adopt(wire, call) : (void)0)
void sinewi_wire_adopt(sinewi_wire *wire, sinew_result result);
/* Counts against max_decoded_bytes. */
bool sinewi_wire_spend(sinewi_wire *wire, uint64_t count, size_t item_size);
/* Spends, and gives zeroed scratch memory. NULL after any failure. */
void *sinewi_wire_allocate(sinewi_wire *wire, uint64_t count, size_t item_size);

/* Passes over so many bytes, and gives their address until the next call. NULL after any failure. */
uint8_t *sinewi_wire_pass(sinewi_wire *wire, uint64_t size);
void sinewi_wire_bytes(sinewi_wire *wire, void *bytes, size_t size);
/* Finite ones. */
void sinewi_wire_floats(sinewi_wire *wire, void *floats, size_t count);
void sinewi_wire_double(sinewi_wire *wire, double *value);
void sinewi_wire_flag(sinewi_wire *wire, bool *flag);
/* From 0 to `most`. A greater one is taken for a kind that a later release added. Returns the value. */
int32_t sinewi_wire_choice(sinewi_wire *wire, int32_t value, int32_t most, const char *what);
/* From 0 to INT32_MAX. */
void sinewi_wire_number(sinewi_wire *wire, int32_t *number);
/* A number of things that take a byte at least, so that what is left of the record bounds it. */
void sinewi_wire_count(sinewi_wire *wire, int32_t *count);
/* A number or SINEW_NONE. */
void sinewi_wire_index(sinewi_wire *wire, int32_t *index);
void sinewi_wire_text(sinewi_wire *wire, const char **text);
/* Reading makes an aligned copy. */
const void *sinewi_wire_array(sinewi_wire *wire, const void *items, uint64_t count, size_t item_size);

/* A record starts with its size, so a reader skips the fields that were added after its time. Give
 * close what open returned. */
size_t sinewi_wire_open(sinewi_wire *wire);
void sinewi_wire_close(sinewi_wire *wire, size_t opened);

/* `count` integers of `width` bytes, 2 or 4, which lie `stride` bytes apart: see series.c. */
void sinewi_wire_series(sinewi_wire *wire, char *first, size_t stride, int32_t count, size_t width);

#endif
