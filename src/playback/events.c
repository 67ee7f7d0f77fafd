#include "playback/events.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/object.h"

#include <string.h>

struct sinew_event_queue {
    sinewi_object object;
    SINEWI_ARRAY(sinew_event) events;
    int32_t taken; /* So many at the front have been read, and still hold their references. */
    int32_t limit;
};

void sinew_event_queue_desc_init(sinew_event_queue_desc *desc, size_t size)
{
    static const sinew_event_queue_desc defaults = {.capacity = 256, .limit = 1 << 22};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinewi_event_queue_settle(sinew_event_queue *queue)
{
    if (queue->taken == 0) {
        return;
    }
    sinew_event *events = queue->events.items;
    for (int32_t i = 0; i < queue->taken; i++) {
        sinew_animator_release(events[i].animator);
        sinew_clip_release(events[i].clip);
    }
    queue->events.count -= queue->taken;
    memmove(events, events + queue->taken, (size_t)queue->events.count * sizeof *events);
    queue->taken = 0;
}

static void destroy_queue(void *object)
{
    sinew_event_queue *queue = object;
    queue->taken = queue->events.count;
    sinewi_event_queue_settle(queue);
    SINEWI_FREE_ARRAY(queue->object.context, queue->events);
}

sinew_result sinew_event_queue_create(sinew_context *context, const sinew_event_queue_desc *desc,
                                      sinew_event_queue **out_queue, sinew_error *error)
{
    SINEWI_NEED(out_queue, error);
    *out_queue = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_event_queue_desc, settings, desc, error);
    if (settings.capacity < 1 || settings.limit < 1) {
        return SINEWI_REFUSE(error, "an event queue's capacity and limit must be at least 1");
    }
    sinew_event_queue *queue = sinewi_object_create(context, sizeof *queue, destroy_queue);
    if (queue == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    queue->limit = settings.limit;
    /* One update's events are written behind those that were taken after the last. */
    const bool reserved = SINEWI_RESERVE(context, queue->events, 2 * (int64_t)settings.capacity);
    const sinew_result result = reserved ? SINEW_OK : SINEWI_NO_MEMORY(error);
    *out_queue = sinewi_keep_if_ok(queue, result);
    return result;
}

void sinew_event_queue_release(sinew_event_queue *queue)
{
    sinewi_release(queue);
}

const sinew_event *sinew_event_queue_take(sinew_event_queue *queue, int32_t *out_count)
{
    if (queue != NULL) {
        sinewi_event_queue_settle(queue);
        queue->taken = queue->events.count;
    }
    if (out_count != NULL) {
        *out_count = queue ? queue->taken : 0;
    }
    return queue ? queue->events.items : NULL;
}

sinew_result sinewi_event_queue_extend(sinew_event_queue *queue, double count, sinew_event **out_events,
                                       sinew_error *error)
{
    const int32_t waiting = queue->events.count - queue->taken;
    if (waiting + count > queue->limit) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "the step would add %.0f events to the %d that wait, past the queue's limit of %d; "
                           "take them after each update, or take a shorter step",
                           count, waiting, queue->limit);
    }
    if (!SINEWI_RESERVE(queue->object.context, queue->events, queue->events.count + (int64_t)count)) {
        return SINEWI_NO_MEMORY(error);
    }
    *out_events = queue->events.items + queue->events.count;
    queue->events.count += (int32_t)count;
    return SINEW_OK;
}
