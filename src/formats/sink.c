#include "formats/sink.h"

void sinewi_sink_warn(sinewi_sink *sink, const char *format, ...)
{
    if (sink->desc.warn == NULL || !sinewi_sink_ok(sink)) {
        return;
    }
    char text[sizeof sink->out.error.message];
    va_list arguments;
    va_start(arguments, format);
    sinewi_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    sink->desc.warn(sink->desc.user, text);
}

bool sinewi_sink_check(sinewi_sink *sink, sinew_result result, const sinew_error *error)
{
    if (result != SINEW_OK) {
        sinewi_outfile_fail(&sink->out, result, "%s", error->message);
    }
    return sinewi_sink_ok(sink);
}

void *sinewi_sink_allocate(sinewi_sink *sink, size_t count, size_t item_size)
{
    void *memory = sinewi_sink_ok(sink) ? sinewi_arena_allocate(&sink->arena, count, item_size) : NULL;
    if (memory == NULL) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    return memory;
}

int32_t sinewi_sink_rig_for(const sinewi_sink *sink, const sinew_clip *clip)
{
    if (sink->desc.rig != SINEW_NONE) {
        return sink->desc.rig;
    }
    int32_t best = SINEW_NONE, most_matched = -1;
    for (int32_t r = 0; r < sinew_asset_rig_count(sink->desc.body); r++) {
        int32_t matched = 0;
        for (int32_t c = 0; c < sinew_clip_curve_count(clip); c++) {
            const sinew_rig *rig = sinew_asset_rig(sink->desc.body, r);
            matched += sinew_curve_find_target(sinew_clip_curve(clip, c), rig) != SINEW_NONE;
        }
        if (matched > most_matched) {
            best = r;
            most_matched = matched;
        }
    }
    return best;
}
