/* sink.h: what a format's writer is given: what to write, where to, and the means to fail and warn. */
#ifndef SINEWI_SINK_H
#define SINEWI_SINK_H

#include "formats/output.h"
#include "sinew/save.h"

/* Failure sticks, in `out`: write with sinewi_outfile_write(&sink->out, ...), and fail with
 * sinewi_outfile_fail(). The caller finishes the file. */
typedef struct sinewi_sink {
    sinew_context *context;
    sinew_save_desc desc; /* Checked. Its body is never NULL, though it may have no rigs. */
    sinew_clip **clips;   /* Those to write. None is packed, unless the writer takes those. */
    int32_t clip_count;
    bool rigs_are_given; /* The caller chose a body or a rig. */
    sinewi_arena arena;  /* Lasts until the save is over. */
    sinewi_outfile out;
} sinewi_sink;

typedef struct sinewi_format_writer {
    const char *extension; /* In lower case, with no dot. */
    void (*write)(sinewi_sink *sink);
    bool takes_packed_clips;
} sinewi_format_writer;

static inline bool sinewi_sink_ok(const sinewi_sink *sink)
{
    return sinewi_outfile_ok(&sink->out);
}

void sinewi_sink_warn(sinewi_sink *sink, const char *format, ...) SINEWI_PRINTF(2, 3);

/* Takes on the failure of a call into the library. Returns whether all is still well. */
bool sinewi_sink_check(sinewi_sink *sink, sinew_result result, const sinew_error *error);

/* Zeroed, from the arena. NULL, having failed the save, when it cannot. */
void *sinewi_sink_allocate(sinewi_sink *sink, size_t count, size_t item_size);

/* The index of the body's rig that the clip is written for; SINEW_NONE when it has no rigs. */
int32_t sinewi_sink_rig_for(const sinewi_sink *sink, const sinew_clip *clip);

#endif
