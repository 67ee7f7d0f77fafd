/* advance.h: the passing of time: clocks, fades and events, with no posing. An update first counts
 * the events that it will fire, changing nothing, so that it can make room for them or refuse. */
#ifndef SINEWI_ADVANCE_H
#define SINEWI_ADVANCE_H

#include "playback/animator.h"
#include "sinew/events.h"

/* Where an animator's events are written. `next` is NULL when nobody listens. */
typedef struct sinewi_event_cursor {
    sinew_event *next;
    int32_t animator_index;
} sinewi_event_cursor;

/* Counts are doubles, since one long step can pass more loops than an integer holds. */
double sinewi_count_track_events(const sinewi_playhead *playhead, const sinewi_track *track, double seconds);
void sinewi_advance_slowly(sinew_animator *animator, int32_t first_track, double seconds, sinewi_event_cursor *events);
void sinewi_advance_with_extras(sinew_animator *animator, double seconds, sinewi_event_cursor *events);

/* Whether the step does nothing but move the clock, as nearly every step does. */
static inline bool sinewi_is_uneventful(const sinewi_playhead *playhead, double time, bool listening)
{
    return playhead->state == 0 && time > 0 && time < playhead->packing->duration &&
           !(listening && playhead->packing->clip->markers.count > 0);
}

static inline double sinewi_count_events(const sinew_animator *animator, double seconds)
{
    double count = 0;
    for (int32_t i = 0; i < animator->track_count; i++) {
        const sinewi_playhead *playhead = &animator->playheads[i];
        if (!sinewi_is_uneventful(playhead, playhead->time + seconds * playhead->speed, true)) {
            count += sinewi_count_track_events(playhead, &animator->tracks[i], seconds);
        }
    }
    return count;
}

static inline void sinewi_advance_tracks(sinew_animator *animator, double seconds, sinewi_event_cursor *events)
{
    for (int32_t i = 0; i < animator->track_count; i++) {
        sinewi_playhead *playhead = &animator->playheads[i];
        const double time = playhead->time + seconds * playhead->speed;
        if (!sinewi_is_uneventful(playhead, time, events->next != NULL)) {
            sinewi_advance_slowly(animator, i, seconds, events);
            return;
        }
        playhead->time = time;
    }
}

static inline void sinewi_advance(sinew_animator *animator, double seconds, sinewi_event_cursor *events)
{
    if (animator->extras == NULL) {
        sinewi_advance_tracks(animator, seconds, events);
    } else {
        sinewi_advance_with_extras(animator, seconds, events);
    }
}

/* The time that a step will bring a track to. *out_laps gets the seams that it will cross, below 0 backwards. */
double sinewi_arrival(const sinewi_playhead *playhead, const sinewi_track *track, double seconds, double *out_laps);

/* Wraps or clamps a time into the clip. */
void sinewi_place_playhead(sinewi_playhead *playhead, double time);
/* Takes over the reference to `packing`. */
void sinewi_swap_packing(sinewi_playhead *playhead, sinewi_packing *packing);
void sinewi_start_fade(sinewi_playhead *playhead, sinewi_track *track, float target, double seconds);

#endif
