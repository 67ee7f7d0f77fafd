#include "formats/markers.h"

#include "base/sort.h"

#include <string.h>

void sinewi_list_marker(sinewi_source *source, sinewi_marker_list *list, double time, const char *name,
                        const char *value)
{
    const sinewi_listed_marker listed = {{sizeof(sinew_marker), time, name, value ? value : ""}, list->count};
    if (sinewi_source_spend(source, 1, 4 * sizeof listed + strlen(name) + strlen(listed.marker.value)) &&
        !SINEWI_PUSH(source->context, *list, listed)) {
        sinewi_source_fail(source, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static bool marker_before(const void *first, const void *second)
{
    const sinewi_listed_marker *a = first, *b = second;
    return a->marker.time != b->marker.time ? a->marker.time < b->marker.time : a->order < b->order;
}

void sinewi_add_markers(sinewi_source *source, sinewi_marker_list *list, sinew_clip *clip, const char *place)
{
    sinewi_sort(list->items, (size_t)list->count, sizeof *list->items, marker_before);
    for (int32_t i = 0; i < list->count && sinewi_source_ok(source); i++) {
        sinew_error error;
        sinewi_source_check(source, sinew_clip_add_marker(clip, &list->items[i].marker, &error), &error, place);
    }
    SINEWI_FREE_ARRAY(source->context, *list);
    *list = (sinewi_marker_list){0};
}
