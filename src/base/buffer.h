/* buffer.h: checking a caller's buffer before anything is written to it. */
#ifndef SINEWI_BUFFER_H
#define SINEWI_BUFFER_H

#include "base/error.h"

/* Makes sure that it holds `count` items of `item_size` bytes, and resolves a stride of 0. */
static inline sinew_result sinewi_buffer_check(sinew_buffer *buffer, size_t count, size_t item_size, const char *name,
                                               sinew_error *error)
{
    if (buffer->data == NULL || count == 0) {
        return SINEW_OK;
    }
    buffer->stride = buffer->stride == 0 ? item_size : buffer->stride;
    if (((uintptr_t)buffer->data | buffer->stride) % 4 != 0) {
        return SINEWI_REFUSE(error, "the %s buffer and its stride must be aligned to 4 bytes", name);
    }
    if (buffer->stride < item_size) {
        return SINEWI_REFUSE(error, "the %s buffer has a stride of %zu bytes, and needs %zu", name, buffer->stride,
                             item_size);
    }
    if (buffer->size < item_size || (count > 1 && (buffer->size - item_size) / (count - 1) < buffer->stride)) {
        return SINEWI_REFUSE(error, "the %s buffer has %zu bytes, and needs %.0f", name, buffer->size,
                             (double)(count - 1) * (double)buffer->stride + (double)item_size);
    }
    return SINEW_OK;
}

static inline void *sinewi_buffer_at(const sinew_buffer *buffer, int32_t index)
{
    return (char *)buffer->data + (size_t)index * buffer->stride;
}

#endif
