#include "baked/wire.h"

#include "base/maths.h"

#include <string.h>

void sinewi_wire_fail(sinewi_wire *wire, sinew_result code, const char *format, ...)
{
    if (sinewi_wire_ok(wire)) {
        wire->result = code;
        va_list arguments;
        va_start(arguments, format);
        sinewi_format_list(wire->error.message, sizeof wire->error.message, format, arguments);
        va_end(arguments);
    }
}

bool sinewi_wire_require(sinewi_wire *wire, bool holds, const char *fault)
{
    if (!holds) {
        sinewi_wire_fail(wire, SINEW_ERROR_DATA, "%s", fault);
    }
    return sinewi_wire_ok(wire);
}

void sinewi_wire_adopt(sinewi_wire *wire, sinew_result result)
{
    wire->result = result == SINEW_ERROR_ARGUMENT ? SINEW_ERROR_DATA : result;
}

bool sinewi_wire_spend(sinewi_wire *wire, uint64_t count, size_t item_size)
{
    if (item_size != 0 && count > wire->allowance / item_size) {
        sinewi_wire_fail(wire, SINEW_ERROR_LIMIT,
                         "its data expands past the limit (max_decoded_bytes; --max-memory raises it)");
    } else if (wire->reading) {
        wire->allowance -= (size_t)count * item_size;
    }
    return sinewi_wire_ok(wire);
}

void *sinewi_wire_allocate(sinewi_wire *wire, uint64_t count, size_t item_size)
{
    void *memory = sinewi_wire_spend(wire, count, item_size)
                       ? sinewi_arena_allocate(&wire->scratch, (size_t)count, item_size)
                       : NULL;
    if (memory == NULL) {
        sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
    }
    return memory;
}

static void grow(sinewi_wire *wire, uint64_t size)
{
    const uint64_t wanted = 2 * (wire->at + size);
    uint8_t *grown = wanted < SIZE_MAX / 2 ? sinewi_allocate(wire->scratch.context, (size_t)wanted, 1) : NULL;
    if (grown == NULL) {
        sinewi_wire_fail(wire, SINEW_ERROR_MEMORY, "out of memory");
        return;
    }
    if (wire->bytes != NULL) {
        memcpy(grown, wire->bytes, wire->at);
        sinewi_free(wire->scratch.context, wire->bytes, wire->end, 1);
    }
    wire->bytes = grown;
    wire->end = (size_t)wanted;
}

uint8_t *sinewi_wire_pass(sinewi_wire *wire, uint64_t size)
{
    if (size > wire->end - wire->at && sinewi_wire_require(wire, !wire->reading, "it ends too soon")) {
        grow(wire, size);
    }
    if (!sinewi_wire_ok(wire)) {
        return NULL;
    }
    wire->at += (size_t)size;
    return wire->bytes + wire->at - size;
}

void sinewi_wire_bytes(sinewi_wire *wire, void *bytes, size_t size)
{
    uint8_t *place = sinewi_wire_pass(wire, size);
    if (place != NULL) {
        memcpy(wire->reading ? bytes : place, wire->reading ? place : bytes, size);
    } else if (wire->reading) {
        memset(bytes, 0, size);
    }
}

void sinewi_wire_floats(sinewi_wire *wire, void *floats, size_t count)
{
    sinewi_wire_bytes(wire, floats, count * sizeof(float));
    sinewi_wire_require(wire, sinewi_first_not_finite(floats, count) == count, "a number is NaN or infinite");
}

void sinewi_wire_double(sinewi_wire *wire, double *value)
{
    sinewi_wire_bytes(wire, value, sizeof *value);
    sinewi_wire_require(wire, isfinite(*value), "a time is NaN or infinite");
}

int32_t sinewi_wire_choice(sinewi_wire *wire, int32_t value, int32_t most, const char *what)
{
    uint8_t byte = (uint8_t)value;
    sinewi_wire_bytes(wire, &byte, 1);
    if (byte > most) {
        sinewi_wire_fail(wire, SINEW_ERROR_UNSUPPORTED, "its %s, %d, is not one that this release of sinew knows", what,
                         byte);
    }
    return sinewi_wire_ok(wire) ? byte : 0;
}

void sinewi_wire_flag(sinewi_wire *wire, bool *flag)
{
    *flag = sinewi_wire_choice(wire, *flag, 1, "flag");
}

/* Seven bits a byte, the lowest first; the top bit says that more follow. */
static uint32_t transfer_unsigned(sinewi_wire *wire, uint32_t value)
{
    uint32_t read = 0;
    for (int shift = 0; shift < 32; shift += 7) {
        uint8_t byte = (uint8_t)((value >> shift & 127) | (value >> shift > 127 ? 128 : 0));
        sinewi_wire_bytes(wire, &byte, 1);
        read |= (uint32_t)(byte & 127) << shift;
        if (byte < (shift < 28 ? 128 : 16)) {
            return read;
        }
    }
    sinewi_wire_require(wire, false, "a number has more than 32 bits");
    return 0;
}

void sinewi_wire_number(sinewi_wire *wire, int32_t *number)
{
    const uint32_t value = transfer_unsigned(wire, (uint32_t)*number);
    *number = sinewi_wire_require(wire, value <= INT32_MAX, "a number is too large") ? (int32_t)value : 0;
}

void sinewi_wire_count(sinewi_wire *wire, int32_t *count)
{
    sinewi_wire_number(wire, count);
    if (wire->reading && !sinewi_wire_require(wire, (size_t)*count <= wire->end - wire->at, "it ends too soon")) {
        *count = 0;
    }
}

void sinewi_wire_index(sinewi_wire *wire, int32_t *index)
{
    *index = (int32_t)(transfer_unsigned(wire, (uint32_t)*index + 1) - 1);
}

void sinewi_wire_text(sinewi_wire *wire, const char **text)
{
    int32_t length = wire->reading ? 0 : (int32_t)strlen(*text);
    sinewi_wire_count(wire, &length);
    char *letters = wire->reading ? sinewi_wire_allocate(wire, (uint64_t)length + 1, 1) : (char *)*text;
    if (letters != NULL) {
        sinewi_wire_bytes(wire, letters, (size_t)length);
        sinewi_wire_require(wire, strlen(letters) == (size_t)length, "a name holds a zero byte");
    }
    *text = letters ? letters : "";
}

const void *sinewi_wire_array(sinewi_wire *wire, const void *items, uint64_t count, size_t item_size)
{
    if (wire->reading) {
        sinewi_wire_require(wire, count <= (wire->end - wire->at) / item_size, "it ends too soon");
        items = sinewi_wire_allocate(wire, count, item_size);
    }
    if (items != NULL) {
        sinewi_wire_bytes(wire, (void *)items, (size_t)count * item_size);
    }
    return items;
}

size_t sinewi_wire_open(sinewi_wire *wire)
{
    const size_t outer_end = wire->end;
    uint32_t size = 0;
    sinewi_wire_bytes(wire, &size, sizeof size);
    if (!wire->reading) {
        return wire->at;
    }
    wire->end = wire->at + (sinewi_wire_require(wire, size <= wire->end - wire->at, "it ends too soon") ? size : 0);
    return outer_end;
}

void sinewi_wire_close(sinewi_wire *wire, size_t opened)
{
    if (wire->reading) {
        wire->at = wire->end;
        wire->end = opened;
        return;
    }
    const uint32_t size = (uint32_t)(wire->at - opened);
    if (size != wire->at - opened) {
        sinewi_wire_fail(wire, SINEW_ERROR_LIMIT, "a mesh, clip or image takes 4 GiB or more");
    }
    if (sinewi_wire_ok(wire)) {
        memcpy(wire->bytes + opened - sizeof size, &size, sizeof size);
    }
}
