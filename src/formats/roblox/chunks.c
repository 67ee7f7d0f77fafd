#include "formats/roblox/chunks.h"

#include <lz4.h>
#include <zstd.h>

/* No LZ4 block grows by more than this, which shows a false size before any memory is spent on it. */
enum { LZ4_GREATEST_RATIO = 255, FIRST_ZSTD_ROOM = 1 << 16 };

void sinewi_chunk_fail(sinewi_source *source, const sinewi_chunk *chunk, const char *format, ...)
{
    char cause[sizeof source->error.message];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    sinewi_source_fail(source, SINEW_ERROR_DATA, "the %s chunk at byte %zu %s", chunk->name, chunk->offset, cause);
}

bool sinewi_chunk_next(sinewi_source *source, sinewi_cursor *file, sinewi_chunk *out_chunk)
{
    *out_chunk = (sinewi_chunk){.offset = source->bytes.size - file->left};
    const uint8_t *header = sinewi_take(file, 16, 1);
    if (header == NULL) {
        sinewi_source_fail(source, SINEW_ERROR_DATA, "the file is cut off: it ends at byte %zu, with no END chunk",
                           source->bytes.size);
        return false;
    }
    for (int i = 0; i < 4; i++) {
        out_chunk->name[i] = (char)(header[i] > ' ' && header[i] <= '~' ? header[i] : header[i] || i < 3 ? '?' : 0);
    }
    const size_t packed_size = sinewi_read_u32(header + 4), left = file->left;
    out_chunk->raw_size = sinewi_read_u32(header + 8);
    out_chunk->compressed = packed_size != 0;
    out_chunk->body.size = out_chunk->compressed ? packed_size : out_chunk->raw_size;
    out_chunk->body.data = sinewi_take(file, out_chunk->body.size, 1);
    if (file->overran) {
        sinewi_chunk_fail(source, out_chunk, "is cut off: it claims %zu bytes, and the file has %zu left",
                          out_chunk->body.size, left);
    }
    return sinewi_source_ok(source);
}

static bool make_room(sinewi_source *source, sinewi_inflater *inflater, size_t size)
{
    if (!SINEWI_RESERVE(source->context, inflater->buffer, (int64_t)SINEWI_MAX(size, 1))) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
    }
    return sinewi_source_ok(source);
}

static bool inflate_lz4(sinewi_source *source, sinewi_inflater *inflater, const sinewi_chunk *chunk, size_t wanted)
{
    if (!make_room(source, inflater, wanted)) {
        return false;
    }
    const char *from = (const char *)chunk->body.data;
    char *to = (char *)inflater->buffer.items;
    const int size = (int)chunk->body.size, room = (int)wanted;
    return room == (wanted < chunk->raw_size ? LZ4_decompress_safe_partial(from, to, size, room, room)
                                             : LZ4_decompress_safe(from, to, size, room));
}

/* The buffer grows only as data really arrives, since a frame need not say how much it holds. */
static bool inflate_zstd(sinewi_source *source, sinewi_inflater *inflater, const sinewi_chunk *chunk, size_t wanted)
{
    inflater->zstd = inflater->zstd ? inflater->zstd : ZSTD_createDCtx();
    if (inflater->zstd == NULL) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
        return false;
    }
    ZSTD_DCtx_reset(inflater->zstd, ZSTD_reset_session_only);
    ZSTD_inBuffer in = {chunk->body.data, chunk->body.size, 0};
    ZSTD_outBuffer out = {NULL, 0, 0};
    for (;;) {
        out.size = SINEWI_MIN(wanted, SINEWI_MAX(2 * out.pos, FIRST_ZSTD_ROOM));
        if (!make_room(source, inflater, out.size)) {
            return false;
        }
        out.dst = inflater->buffer.items;
        const size_t before = in.pos + out.pos;
        const size_t more = ZSTD_decompressStream(inflater->zstd, &out, &in);
        if (more == 0 || (out.pos == wanted && wanted < chunk->raw_size)) {
            return out.pos == wanted;
        }
        if (ZSTD_isError(more) || in.pos + out.pos == before) {
            return false;
        }
    }
}

sinewi_cursor sinewi_chunk_open(sinewi_source *source, sinewi_inflater *inflater, const sinewi_chunk *chunk,
                                size_t most)
{
    const size_t wanted = SINEWI_MIN(most, chunk->raw_size);
    if (!chunk->compressed) {
        return (sinewi_cursor){chunk->body.data, wanted, false};
    }
    const bool zstd = chunk->body.size >= 4 && sinewi_read_u32(chunk->body.data) == ZSTD_MAGICNUMBER;
    const bool possible = chunk->raw_size <= INT32_MAX && chunk->body.size <= INT32_MAX &&
                          (zstd || chunk->raw_size / LZ4_GREATEST_RATIO <= chunk->body.size);
    if (!possible || !sinewi_source_spend(source, wanted, 1) ||
        !(zstd ? inflate_zstd : inflate_lz4)(source, inflater, chunk, wanted)) {
        sinewi_chunk_fail(source, chunk, "is damaged: its %s data does not expand to the %zu bytes that it claims",
                          zstd ? "zstd" : "LZ4", chunk->raw_size);
        return (sinewi_cursor){NULL, 0, true};
    }
    return (sinewi_cursor){inflater->buffer.items, wanted, false};
}

void sinewi_inflater_free(sinewi_inflater *inflater, sinew_context *context)
{
    SINEWI_FREE_ARRAY(context, inflater->buffer);
    ZSTD_freeDCtx(inflater->zstd);
}

void sinewi_chunk_write(sinewi_sink *sink, const char name[4], sinewi_outfile *body, bool compress)
{
    if (body->size > LZ4_MAX_INPUT_SIZE) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_LIMIT, "one property holds more than a binary file can");
    }
    if (!sinewi_sink_check(sink, body->result, &body->error)) {
        return;
    }
    /* With no more room than the body takes, data that would not shrink gives 0, which means raw. */
    const int size = (int)body->size;
    char *packed = sinewi_allocate(sink->context, (size_t)size, 1);
    if (packed == NULL) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
        return;
    }
    const int packed_size = compress ? LZ4_compress_default((const char *)body->memory, packed, size, size) : 0;
    const uint32_t header[] = {(uint32_t)packed_size, (uint32_t)size, 0};
    sinewi_outfile_write(&sink->out, name, 4);
    sinewi_outfile_write(&sink->out, header, sizeof header);
    sinewi_outfile_write(&sink->out, packed_size > 0 ? (const void *)packed : body->memory,
                         (size_t)(packed_size > 0 ? packed_size : size));
    sinewi_free(sink->context, packed, (size_t)size, 1);
    body->size = 0;
}
