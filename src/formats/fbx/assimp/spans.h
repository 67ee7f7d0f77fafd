/* spans.h: the times at which takes start and stop. assimp drops each key outside a take's span, which spoils the
 * motion near its ends, and aborts when a joint is left with none. So it is given a file whose spans hold everything.
 */
#ifndef SINEWI_FBX_SPANS_H
#define SINEWI_FBX_SPANS_H

#include "formats/fbx/assimp/records.h"

#define FBX_TICKS_A_SECOND 46186158000

typedef struct fbx_span {
    const char *take;
    double start, stop; /* Seconds. */
    double lead;        /* How much later than they should be assimp's times are. */
} fbx_span;

typedef struct fbx_patch {
    sinewi_bytes old;
    int64_t ticks;
} fbx_patch;

/* Zero is empty. */
typedef struct fbx_spans {
    SINEWI_ARRAY(fbx_span) takes;
    SINEWI_ARRAY(fbx_patch) patches;
    bool in_take;
} fbx_spans;

/* For each record in turn. */
void sinewi_fbx_spans_note(sinewi_source *source, fbx_spans *spans, const fbx_record *record);
sinewi_bytes sinewi_fbx_spans_widen(sinewi_source *source, const fbx_spans *spans, sinewi_bytes file);
/* NULL for a take that states none. */
const fbx_span *sinewi_fbx_spans_find(const fbx_spans *spans, const char *take);
void sinewi_fbx_spans_free(sinew_context *context, fbx_spans *spans);

#endif
