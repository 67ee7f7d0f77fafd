/* events.h: what happened to tracks during updates, read afterwards as an array.
 *
 * A step fires what lies after the track's old time, up to and including its new one, in either
 * direction and through any number of loops. A track's first step includes its starting time too.
 * At a loop's seam come the markers at the end, the loop, and then the markers at the start.
 * Events are in order of animator, then of `offset`, then of track. */
#ifndef SINEW_EVENTS_H
#define SINEW_EVENTS_H

#include "track.h"

typedef struct sinew_event_queue sinew_event_queue;

typedef enum sinew_event_kind {
    SINEW_EVENT_MARKER = 0,
    SINEW_EVENT_LOOPED = 1,
    SINEW_EVENT_STOPPED = 2, /* It began to fade out: it was stopped, or SINEW_LOOP_ONCE reached its end. */
    SINEW_EVENT_ENDED = 3,   /* The fade is over, and the id is stale. */
    SINEW_EVENT_HELD = 4,    /* SINEW_LOOP_HOLD reached its end. */
    SINEW_EVENT_FORCE_32 = 0x7fffffff
} sinew_event_kind;

/* The queue keeps alive all that an event points to. */
typedef struct sinew_event {
    sinew_event_kind kind;
    int32_t animator_index; /* In the array that was updated. */
    sinew_animator *animator;
    sinew_track track;
    sinew_clip *clip;
    const char *name;  /* The marker's; "" for other kinds. */
    const char *value; /* Likewise. */
    double time;       /* In the clip. */
    double offset;     /* Seconds into the update's step. */
    float weight;      /* The track's, as the step began. */
} sinew_event;

typedef struct sinew_event_queue_desc {
    uint32_t size;
    int32_t capacity; /* Room from the start. An update grows it if need be. Default 256. */
    /* An update that would leave more than this waiting is refused, and changes nothing.
     * Default 4,194,304. */
    int32_t limit;
} sinew_event_queue_desc;

SINEW_API void sinew_event_queue_desc_init(sinew_event_queue_desc *desc, size_t size);

SINEW_API sinew_result sinew_event_queue_create(sinew_context *context, const sinew_event_queue_desc *desc,
                                                sinew_event_queue **out_queue, sinew_error *error);
SINEW_API void sinew_event_queue_release(sinew_event_queue *queue);

/* All the events since the last take. They are valid until the queue is next taken from or given
 * to an update. */
SINEW_API const sinew_event *sinew_event_queue_take(sinew_event_queue *queue, int32_t *out_count);

#endif
