#include "formats/fbx/assimp/spans.h"

#include "formats/fbx/fbx.h"
#include "formats/words.h"

#include <inttypes.h>
#include <string.h>

enum { MARGIN_SECONDS = 100000, LONGEST_NUMBER = 24 };

void sinewi_fbx_spans_note(sinewi_source *source, fbx_spans *spans, const fbx_record *record)
{
    bool fits = true;
    if (record->depth == 1) {
        const bool is_take = sinewi_spells(record->name, "animationstack");
        const fbx_span span = {is_take ? sinewi_fbx_object_name(source, record->strings[1]) : NULL, 0, 0, 0};
        fits = !is_take || SINEWI_PUSH(source->context, spans->takes, span);
        spans->in_take = is_take && fits;
    }
    const bool starts = sinewi_spells(record->strings[0], "localstart");
    const int64_t ticks = (int64_t)record->last_integer, margin = (int64_t)MARGIN_SECONDS * FBX_TICKS_A_SECOND;
    /* A span from 0 to 0 is none. */
    if (spans->in_take && ticks != 0 && (starts || sinewi_spells(record->strings[0], "localstop"))) {
        fbx_span *span = &spans->takes.items[spans->takes.count - 1];
        *(starts ? &span->start : &span->stop) = (double)ticks / FBX_TICKS_A_SECOND;
        span->lead = starts ? span->start + MARGIN_SECONDS : span->lead;
        fits =
            SINEWI_PUSH(source->context, spans->patches, ((fbx_patch){record->last_value, starts ? -margin : margin}));
    }
    if (!fits) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
    }
}

sinewi_bytes sinewi_fbx_spans_widen(sinewi_source *source, const fbx_spans *spans, sinewi_bytes file)
{
    const size_t room = file.size + (size_t)spans->patches.count * LONGEST_NUMBER;
    uint8_t *copy = spans->patches.count > 0 ? sinewi_source_allocate(source, &source->arena, room, 1) : NULL;
    if (copy == NULL) {
        return file;
    }
    uint8_t *to = copy;
    const uint8_t *from = file.data;
    for (const fbx_patch *patch = spans->patches.items; patch < spans->patches.items + spans->patches.count; patch++) {
        to = (uint8_t *)memcpy(to, from, (size_t)(patch->old.data - from)) + (patch->old.data - from);
        from = patch->old.data + patch->old.size;
        if (sinewi_fbx_is_binary(file)) {
            for (size_t i = 0; i < patch->old.size; i++) {
                *to++ = (uint8_t)((uint64_t)patch->ticks >> 8 * i);
            }
        } else {
            sinewi_format((char *)to, LONGEST_NUMBER, "%" PRId64, patch->ticks);
            to += strlen((char *)to);
        }
    }
    const size_t rest = file.size - (size_t)(from - file.data);
    memcpy(to, from, rest);
    return (sinewi_bytes){copy, (size_t)(to - copy) + rest};
}

const fbx_span *sinewi_fbx_spans_find(const fbx_spans *spans, const char *take)
{
    for (int32_t i = 0; i < spans->takes.count; i++) {
        const fbx_span *span = &spans->takes.items[i];
        if (strcmp(span->take, take) == 0 && (span->start != 0 || span->stop != 0)) {
            return span;
        }
    }
    return NULL;
}

void sinewi_fbx_spans_free(sinew_context *context, fbx_spans *spans)
{
    SINEWI_FREE_ARRAY(context, spans->takes);
    SINEWI_FREE_ARRAY(context, spans->patches);
}
