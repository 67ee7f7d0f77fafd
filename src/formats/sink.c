#include "formats/sink.h"

#include "sinew/rig_choice.h"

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
    return sink->desc.rig != SINEW_NONE ? sink->desc.rig : sinew_asset_best_rig(sink->desc.body, clip);
}
