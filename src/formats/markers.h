/* markers.h: a file's markers come in any order, and a clip takes them quickly only in order of time. */
#ifndef SINEWI_MARKERS_H
#define SINEWI_MARKERS_H

#include "formats/source.h"

typedef struct sinewi_listed_marker {
    sinew_marker marker;
    int32_t order;
} sinewi_listed_marker;

/* Zero is empty. */
typedef SINEWI_ARRAY(sinewi_listed_marker) sinewi_marker_list;

/* The texts are not copied. `value` may be NULL. */
void sinewi_list_marker(sinewi_source *source, sinewi_marker_list *list, double time, const char *name,
                        const char *value);
/* Adds them to the clip, unless the load has failed, and frees the list. */
void sinewi_add_markers(sinewi_source *source, sinewi_marker_list *list, sinew_clip *clip, const char *place);

#endif
