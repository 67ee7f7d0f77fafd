/* cursor.h: reading bytes in order. Running past the end sticks, and gives zeros. */
#ifndef SINEWI_ROBLOX_CURSOR_H
#define SINEWI_ROBLOX_CURSOR_H

#include "formats/text.h"

#include <string.h>

typedef struct sinewi_cursor {
    const uint8_t *at;
    size_t left;
    bool overran;
} sinewi_cursor;

/* NULL when there are not that many. */
static inline const uint8_t *sinewi_take(sinewi_cursor *cursor, size_t count, size_t item_size)
{
    if (cursor->overran || (item_size != 0 && count > cursor->left / item_size)) {
        cursor->overran = true;
        return NULL;
    }
    const uint8_t *start = cursor->at;
    cursor->at += count * item_size;
    cursor->left -= count * item_size;
    return start;
}

static inline uint8_t sinewi_take_u8(sinewi_cursor *cursor)
{
    const uint8_t *bytes = sinewi_take(cursor, 1, 1);
    return bytes ? bytes[0] : 0;
}

static inline uint32_t sinewi_take_u32(sinewi_cursor *cursor)
{
    const uint8_t *bytes = sinewi_take(cursor, 1, 4);
    return bytes ? sinewi_read_u32(bytes) : 0;
}

static inline float sinewi_take_float(sinewi_cursor *cursor)
{
    const uint32_t bits = sinewi_take_u32(cursor);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* A u32 count, and that many items. */
static inline sinewi_bytes sinewi_take_counted(sinewi_cursor *cursor, size_t item_size)
{
    const size_t count = sinewi_take_u32(cursor);
    const uint8_t *items = sinewi_take(cursor, count, item_size);
    return items ? (sinewi_bytes){items, count * item_size} : (sinewi_bytes){(const uint8_t *)"", 0};
}

#endif
