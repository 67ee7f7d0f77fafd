/* source.h: what a format's reader is given: the file's bytes, the asset to fill, and the means to
 * fail, to warn, and to read the files that this one refers to. */
#ifndef SINEWI_SOURCE_H
#define SINEWI_SOURCE_H

#include "base/error.h"
#include "base/memory.h"
#include "sinew/load.h"

typedef struct sinewi_bytes {
    const uint8_t *data;
    size_t size;
} sinewi_bytes;

/* Failure sticks: the first one is kept, so a reader may go on through code that is safe with
 * default values, and need look at `result` only before it relies on what it has read. */
typedef struct sinewi_source {
    sinew_context *context;
    sinew_load_desc desc;
    const char *path; /* May be NULL. */
    sinewi_bytes bytes;
    sinew_asset *asset;
    sinewi_arena arena; /* Lasts until the load is over. */
    sinew_result result;
    sinew_error error;

    size_t decoded_bytes;
    SINEWI_ARRAY(sinew_file) open_files;
} sinewi_source;

typedef struct sinewi_format_reader {
    const char *name;
    bool (*recognises)(sinewi_bytes bytes);
    void (*read)(sinewi_source *source);
} sinewi_format_reader;

static inline bool sinewi_source_ok(const sinewi_source *source)
{
    return source->result == SINEW_OK;
}

void sinewi_source_fail(sinewi_source *source, sinew_result code, const char *format, ...) SINEWI_PRINTF(3, 4);
void sinewi_source_warn(sinewi_source *source, const char *format, ...) SINEWI_PRINTF(2, 3);

/* Takes on the failure of a call into the library, as a fault of the file at `place`. Returns
 * whether all is still well. */
bool sinewi_source_check(sinewi_source *source, sinew_result result, const sinew_error *error, const char *place);

/* Counts against max_decoded_bytes. False, having failed the load, past it or after any failure. */
bool sinewi_source_spend(sinewi_source *source, size_t count, size_t item_size);
/* The same for memory that is soon freed: it must fit, and is not counted afterwards. */
bool sinewi_source_borrow(sinewi_source *source, size_t count, size_t item_size);
/* Spends for a joint that is about to be added to a rig, and a curve to a clip. Names count, since a file can give
 * one long name to many things. */
bool sinewi_source_spend_joint(sinewi_source *source, const char *name, const char *parent_name);
bool sinewi_source_spend_curve(sinewi_source *source, const sinew_curve *curve);
/* Spends, and allocates zeroed memory. NULL, having failed the load, when it cannot. */
void *sinewi_source_allocate(sinewi_source *source, sinewi_arena *arena, size_t count, size_t item_size);

/* A copy with a NUL after it, which lasts until the load is over. "", having failed the load, when it cannot. */
const char *sinewi_source_string(sinewi_source *source, sinewi_bytes text);
/* The file's name without its folder and extension; "" when it has no path. */
const char *sinewi_source_stem(sinewi_source *source);

/* Makes the rig, laid out for the clips that the asset has so far, and adds it. Returns whether all is well. */
bool sinewi_source_add_rig(sinewi_source *source, sinew_rig_builder *builder);

/* Opens a file for the rest of the load. A failure is only returned, for the caller to judge. */
sinew_result sinewi_source_open(sinewi_source *source, const char *path, sinewi_bytes *out_bytes, sinew_error *error);
/* The same for a path that is written in the file, and starts from its folder. Its size is spent. */
sinew_result sinewi_source_open_beside(sinewi_source *source, const char *relative_path, sinewi_bytes *out_bytes,
                                       sinew_error *error);
void sinewi_source_close(sinewi_source *source);

/* sinew_asset_load_memory() for a file that `owner` refers to, which spends from the owner's allowance. */
sinew_result sinewi_load_within(sinewi_source *owner, sinewi_bytes bytes, const char *path, sinew_asset **out_asset,
                                sinew_error *error);

#endif
