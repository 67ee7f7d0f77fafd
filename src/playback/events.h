/* events.h: an update's side of the event queue. */
#ifndef SINEWI_EVENTS_H
#define SINEWI_EVENTS_H

#include "sinew/events.h"

/* Lengthens the queue by `count` events, all of which the
 * caller must then write at *out_events. That is never NULL. */
sinew_result sinewi_event_queue_extend(sinew_event_queue *queue, double count, sinew_event **out_events,
                                       sinew_error *error);

/* Lets go of the events that were taken. Call it when the update is over: until then, an animator whose last reference
 * is a taken event may still be in use. */
void sinewi_event_queue_settle(sinew_event_queue *queue);

#endif
