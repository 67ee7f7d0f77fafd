/* text.h: text as editors save it, and the encodings that text formats put bytes in. */
#ifndef SINEWI_TEXT_H
#define SINEWI_TEXT_H

#include "formats/source.h"

/* The first character that is not a byte order mark or a space, in UTF-8 or UTF-16; or 0. */
int sinewi_first_character(sinewi_bytes text);

/* The start of the text, for telling its format: a byte for each character, with '?' for those
 * beyond ASCII. The result lies in `room`. */
sinewi_bytes sinewi_peek_text(sinewi_bytes text, uint8_t *room, size_t room_size);

/* The text as UTF-8, with no byte order mark. UTF-16 is converted. Bytes that are not UTF-8 are read
 * as Windows-1252, with a warning. */
sinewi_bytes sinewi_to_utf8(sinewi_source *source, sinewi_bytes text);

/* Skips white space. False when it is not base64, or the load has failed. */
bool sinewi_decode_base64(sinewi_source *source, sinewi_arena *arena, sinewi_bytes text, sinewi_bytes *out_bytes);

/* Undoes %XX once, and adds a NUL that the size does not count. A stray % stays as it is. */
sinewi_bytes sinewi_decode_percent(sinewi_source *source, sinewi_arena *arena, const char *text);

static inline uint32_t sinewi_read_u32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#endif
