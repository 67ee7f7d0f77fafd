/* advance.c: a track's time is always kept inside its clip, so its precision never wears away. */
#include "playback/advance.h"

#include "base/sort.h"
#include "playback/root_motion.h"

/* What one step will do to a track. Offsets are seconds into the step. */
typedef struct journey {
    double time; /* Where it arrives. */
    double laps; /* Seams that it crosses. */
    bool backwards;
    bool from_start; /* Markers at its starting time count. */
    bool finishes;   /* It reaches the end of a clip that does not repeat. */
    bool ends;
    double finish_offset, end_offset;
} journey;

/* Markers by their places in the clip's list, which each lap runs through once more. */
typedef struct marker_run {
    int32_t per_lap, start, end;
} marker_run;

typedef struct narrator {
    sinew_animator *animator;
    const sinewi_track *track;
    sinewi_event_cursor *events;
    double offset, seconds;
    float weight;
} narrator;

void sinewi_place_playhead(sinewi_playhead *playhead, double time)
{
    const double duration = playhead->packing->duration;
    if (playhead->loop == SINEW_LOOP_REPEAT && duration > 0 && (time < 0 || time > duration)) {
        time = fmod(time, duration);
        time += time < 0 ? duration : 0;
    }
    playhead->time = time > 0 ? fmin(time, duration) : 0;
}

void sinewi_swap_packing(sinewi_playhead *playhead, sinewi_packing *packing)
{
    sinewi_release(playhead->packing);
    playhead->packing = packing;
    sinewi_place_playhead(playhead, playhead->time);
    if (playhead->time > 0 && playhead->time < packing->duration) {
        playhead->state &= (uint8_t)~SINEWI_FINISHED;
    }
}

void sinewi_start_fade(sinewi_playhead *playhead, sinewi_track *track, float target, double seconds)
{
    playhead->weight = sinewi_fade_start(&track->fade, playhead->weight, target, seconds);
    playhead->state &= (uint8_t) ~(SINEWI_FADING | SINEWI_FADE_HELD);
    playhead->state |= seconds > 0 ? SINEWI_FADING : 0;
}

static void plan_loop(journey *j, double target, double duration)
{
    if (j->backwards ? target > 0 : target < duration) {
        j->time = target;
        return;
    }
    const double beyond = j->backwards ? -target : target - duration;
    const double into_lap = fmod(beyond, duration);
    j->laps = floor((beyond - into_lap) / duration + 0.5) + 1;
    j->time = j->backwards ? duration - into_lap : into_lap;
}

static journey plan_journey(const sinewi_playhead *playhead, const sinewi_track *track, double seconds)
{
    const unsigned state = playhead->state;
    journey j = {.time = playhead->time, .backwards = playhead->speed < 0};
    double life = seconds;
    if (state & SINEWI_STOPPING && sinewi_fade_ends_within(&track->fade, state & SINEWI_FADE_HELD ? 0 : seconds)) {
        life = fmin(seconds, track->fade.duration - track->fade.elapsed);
        j.ends = true;
        j.end_offset = life;
    }
    if (state & SINEWI_CLOCK_HELD || (j.ends && life == 0)) {
        return j;
    }
    j.from_start = state & SINEWI_FRESH;
    const double duration = playhead->packing->duration, distance = life * playhead->speed;
    const double target = playhead->time + distance;
    if (playhead->loop == SINEW_LOOP_REPEAT) {
        if (duration > 0 && distance != 0) {
            plan_loop(&j, target, duration);
        }
        return j;
    }

    j.time = target > 0 ? fmin(target, duration) : 0;
    const bool at_end = playhead->speed != 0 && j.time == (j.backwards ? 0 : duration);
    j.finishes = at_end && (!(state & SINEWI_FINISHED) || j.time != playhead->time);
    if (j.finishes) {
        j.finish_offset = fmin((j.time - playhead->time) / playhead->speed, life);
        const sinewi_fade end_fade = {.duration = track->end_fade_seconds};
        if (playhead->loop == SINEW_LOOP_ONCE && !(state & SINEWI_STOPPING) &&
            sinewi_fade_ends_within(&end_fade, seconds - j.finish_offset)) {
            j.ends = true;
            j.end_offset = fmin(j.finish_offset + end_fade.duration, seconds);
        }
    }
    return j;
}

double sinewi_arrival(const sinewi_playhead *playhead, const sinewi_track *track, double seconds, double *out_laps)
{
    const journey j = plan_journey(playhead, track, seconds);
    *out_laps = j.backwards ? -j.laps : j.laps;
    return j.time;
}

/* How many markers are before `time`, or with `inclusive`, not after it. */
static int32_t markers_before(const sinew_clip *clip, double time, bool inclusive)
{
    int32_t low = 0;
    for (int32_t high = clip->markers.count; low < high;) {
        const int32_t middle = low + (high - low) / 2;
        const double at = clip->markers.items[middle].time;
        if (at < time || (inclusive && at == time)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static marker_run markers_passed(const sinewi_playhead *playhead, const sinew_clip *clip, const journey *j)
{
    return (marker_run){.per_lap = j->laps > 0 ? markers_before(clip, playhead->packing->duration, true) : 0,
                        .start = markers_before(clip, playhead->time, j->backwards == j->from_start),
                        .end = markers_before(clip, j->time, !j->backwards)};
}

static bool tells_of_finish(const sinewi_playhead *playhead, const journey *j)
{
    return j->finishes && !(playhead->state & SINEWI_STOPPING);
}

double sinewi_count_track_events(const sinewi_playhead *playhead, const sinewi_track *track, double seconds)
{
    const journey j = plan_journey(playhead, track, seconds);
    const marker_run run = markers_passed(playhead, track->clip, &j);
    const int others = ((playhead->state & SINEWI_STOP_UNTOLD) != 0) + tells_of_finish(playhead, &j) + j.ends;
    if (playhead->quiet) {
        return others;
    }
    return j.laps * (run.per_lap + 1.0) + (j.backwards ? run.start - run.end : run.end - run.start) + others;
}

static void tell(narrator *n, sinew_event_kind kind, const sinew_marker *marker, double time, double offset)
{
    /* Rounding must not reorder a track's own events, nor put one outside the step. */
    n->offset = offset > n->offset ? fmin(offset, n->seconds) : n->offset;
    *n->events->next++ = (sinew_event){.kind = kind,
                                       .animator = sinew_animator_retain(n->animator),
                                       .track = {n->track->id},
                                       .clip = sinew_clip_retain(n->track->clip),
                                       .name = marker ? marker->name : "",
                                       .value = marker ? marker->value : "",
                                       .time = time,
                                       .offset = n->offset,
                                       .weight = n->weight};
}

static void tell_laps(narrator *n, const sinewi_playhead *playhead, const journey *j)
{
    const marker_run run = markers_passed(playhead, n->track->clip, j);
    const double duration = playhead->packing->duration, seam = j->backwards ? 0 : duration;
    const double seconds_per_second = playhead->speed == 0 ? 0 : 1.0 / playhead->speed;
    const int32_t laps = (int32_t)j->laps, lap_start = j->backwards ? run.per_lap : 0, step = j->backwards ? -1 : 1;
    for (int32_t lap = 0; lap <= laps; lap++) {
        const double origin = step * lap * duration - playhead->time;
        const int32_t end = lap == laps ? run.end : run.per_lap - lap_start;
        for (int32_t i = lap == 0 ? run.start : lap_start; i != end; i += step) {
            const sinew_marker *marker = &n->track->clip->markers.items[j->backwards ? i - 1 : i];
            tell(n, SINEW_EVENT_MARKER, marker, marker->time, (origin + marker->time) * seconds_per_second);
        }
        if (lap < laps) {
            tell(n, SINEW_EVENT_LOOPED, NULL, seam, (origin + seam) * seconds_per_second);
        }
    }
}

static void tell_journey(narrator *n, const sinewi_playhead *playhead, const journey *j)
{
    if (playhead->state & SINEWI_STOP_UNTOLD) {
        tell(n, SINEW_EVENT_STOPPED, NULL, playhead->time, 0);
    }
    if (!playhead->quiet) {
        tell_laps(n, playhead, j);
    }
    if (tells_of_finish(playhead, j)) {
        tell(n, playhead->loop == SINEW_LOOP_ONCE ? SINEW_EVENT_STOPPED : SINEW_EVENT_HELD, NULL, j->time,
             j->finish_offset);
    }
    if (j->ends) {
        tell(n, SINEW_EVENT_ENDED, NULL, j->time, j->end_offset);
    }
}

static void run_fade(sinewi_playhead *playhead, sinewi_track *track, double seconds)
{
    if ((playhead->state & (SINEWI_FADING | SINEWI_FADE_HELD)) == SINEWI_FADING) {
        playhead->weight = sinewi_fade_advance(&track->fade, seconds);
        if (sinewi_fade_ends_within(&track->fade, 0)) {
            playhead->state &= (uint8_t)~SINEWI_FADING;
        }
    }
}

static void travel(sinewi_playhead *playhead, sinewi_track *track, const journey *j, double seconds)
{
    if (tells_of_finish(playhead, j) && playhead->loop == SINEW_LOOP_ONCE) {
        run_fade(playhead, track, j->finish_offset);
        sinewi_start_fade(playhead, track, 0, track->end_fade_seconds);
        playhead->state |= SINEWI_STOPPING;
        seconds -= j->finish_offset;
    }
    run_fade(playhead, track, seconds);
    const int done_with =
        SINEWI_STOP_UNTOLD | (j->from_start ? SINEWI_FRESH : 0) | (j->time != playhead->time ? SINEWI_FINISHED : 0);
    playhead->state = (uint8_t)((playhead->state & ~done_with) | (j->finishes ? SINEWI_FINISHED : 0));
    playhead->time = j->time;
}

static bool happens_before(const void *first, const void *second)
{
    const sinew_event *a = first, *b = second;
    return a->offset != b->offset ? a->offset < b->offset : a->animator_index < b->animator_index;
}

/* Until they are sorted, animator_index holds the order in which events were told. */
static void order_events(sinew_event *events, size_t count, int32_t animator_index)
{
    for (size_t i = 0; i < count; i++) {
        events[i].animator_index = (int32_t)i;
    }
    sinewi_sort(events, count, sizeof *events, happens_before);
    for (size_t i = 0; i < count; i++) {
        events[i].animator_index = animator_index;
    }
}

void sinewi_advance_slowly(sinew_animator *animator, int32_t first_track, double seconds, sinewi_event_cursor *events)
{
    sinew_event *first_event = events->next;
    int32_t kept = first_track;
    for (int32_t i = first_track; i < animator->track_count; i++) {
        sinewi_playhead *playhead = &animator->playheads[i];
        sinewi_track *track = &animator->tracks[i];
        const journey j = plan_journey(playhead, track, seconds);
        if (events->next != NULL) {
            tell_journey(&(narrator){animator, track, events, 0, seconds, playhead->weight}, playhead, &j);
        }
        if (j.ends) {
            sinewi_track_release(playhead, track);
            continue;
        }
        travel(playhead, track, &j, seconds);
        if (kept++ != i) {
            animator->playheads[kept - 1] = *playhead;
            animator->tracks[kept - 1] = *track;
        }
    }
    animator->track_count = kept;
    if (events->next != first_event) {
        order_events(first_event, (size_t)(events->next - first_event), events->animator_index);
    }
}

void sinewi_advance_with_extras(sinew_animator *animator, double seconds, sinewi_event_cursor *events)
{
    if (animator->extras->root.enabled) {
        sinewi_measure_root_motion(animator, seconds);
    }
    sinewi_advance_tracks(animator, seconds, events);
    sinewi_step_extras(animator, seconds);
}
