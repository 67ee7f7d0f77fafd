/* chunks.h: the framing and compression of a binary file. */
#ifndef SINEWI_ROBLOX_CHUNKS_H
#define SINEWI_ROBLOX_CHUNKS_H

#include "formats/roblox/cursor.h"
#include "formats/sink.h"

typedef struct sinewi_chunk {
    char name[5]; /* Made printable. */
    size_t offset;
    sinewi_bytes body;
    size_t raw_size;
    bool compressed;
} sinewi_chunk;

/* One buffer, used again for each chunk. Zero is fresh. */
typedef struct sinewi_inflater {
    SINEWI_ARRAY(uint8_t) buffer;
    void *zstd;
} sinewi_inflater;

/* False, having failed the load, when the file ends first. */
bool sinewi_chunk_next(sinewi_source *source, sinewi_cursor *file, sinewi_chunk *out_chunk);
/* Up to `most` bytes from the chunk's start, valid until the next call. It has overrun after any failure. */
sinewi_cursor sinewi_chunk_open(sinewi_source *source, sinewi_inflater *inflater, const sinewi_chunk *chunk,
                                size_t most);
void sinewi_inflater_free(sinewi_inflater *inflater, sinew_context *context);

/* Fails the load with a message that says which chunk. */
void sinewi_chunk_fail(sinewi_source *source, const sinewi_chunk *chunk, const char *format, ...) SINEWI_PRINTF(3, 4);

/* Writes what has gathered in `body`, which is then emptied. */
void sinewi_chunk_write(sinewi_sink *sink, const char name[4], sinewi_outfile *body, bool compress);

#endif
