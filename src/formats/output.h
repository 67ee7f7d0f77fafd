/* output.h: a file that is being written. The bytes go to a temporary file beside it, which takes
 * its place only when all is well, so a failure never costs the file that was there.
 *
 * Failure sticks: the first one is kept and later writes do nothing, so a writer need look only at
 * what sinewi_outfile_finish() returns. Every open must be followed by a finish or a discard. */
#ifndef SINEWI_OUTPUT_H
#define SINEWI_OUTPUT_H

#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>

typedef struct sinewi_outfile {
    sinewi_arena arena;
    const char *path;      /* As it was given. NULL when writing to memory. */
    const char *target;    /* The same, with links followed. */
    const char *temporary; /* NULL while the file has no name. */
    FILE *file;
    uint8_t *memory;
    size_t capacity;
    uint64_t size; /* Bytes so far. */
    sinew_result result;
    sinew_error error; /* Without the path. */
} sinewi_outfile;

/* `path` is UTF-8, and is copied. With NULL, the bytes gather in out->memory, until the finish or
 * the discard frees them. Returns whether all is well. */
bool sinewi_outfile_open(sinewi_outfile *out, sinew_context *context, const char *path);

/* The temporary file's path, for another program to write to instead, as long as it is done by the finish. "" after a
 * failure. */
const char *sinewi_outfile_temporary(sinewi_outfile *out);

static inline bool sinewi_outfile_ok(const sinewi_outfile *out)
{
    return out->result == SINEW_OK;
}

void sinewi_outfile_write(sinewi_outfile *out, const void *bytes, size_t size);
/* Without its NUL. */
void sinewi_outfile_text(sinewi_outfile *out, const char *text);
/* Little-endian. */
void sinewi_outfile_u32(sinewi_outfile *out, uint32_t value);
void sinewi_outfile_base64(sinewi_outfile *out, const uint8_t *bytes, size_t size);

void sinewi_outfile_fail(sinewi_outfile *out, sinew_result code, const char *format, ...) SINEWI_PRINTF(3, 4);

/* Puts the file in its place or, after any failure, removes it. The message starts with the path. */
sinew_result sinewi_outfile_finish(sinewi_outfile *out, sinew_error *error);
/* Removes the temporary file. Harmless on a zeroed or finished one. */
void sinewi_outfile_discard(sinewi_outfile *out);

/* Writes four digits for each three bytes or part of three, and no NUL. Returns how many. */
size_t sinewi_base64_encode(const uint8_t *bytes, size_t size, char *digits);

/* Whether the path ends in a dot and `extension`, which is in lower case; the path may be in either. */
bool sinewi_has_extension(const char *path, const char *extension);

#endif
