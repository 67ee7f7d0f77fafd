/* sync.c: a group has no clock of its own. Its phase is its oldest track's, and each step every track is
 * aimed at where that phase will be, so rounding cannot add up and no marker is jumped over. */
#include "playback/sync.h"

#include "playback/advance.h"

#include <string.h>

enum { MOST_BEATS = 64 };

/* Phase runs evenly from each beat to the next, and gains 1 in a cycle. */
typedef struct cycle {
    double beats[MOST_BEATS + 1]; /* The last is the first of the next lap. */
    int32_t count, first;
    double duration, phase_per_beat;
} cycle;

static void read_cycle(cycle *c, const sinewi_synced *synced, const sinewi_packing *packing)
{
    const sinew_clip *clip = packing->clip;
    c->count = 0;
    for (int32_t i = 0; i < SINEWI_MIN(clip->markers.count, MOST_BEATS) && synced->beats >> i != 0; i++) {
        if (synced->beats >> i & 1) {
            c->beats[c->count++] = clip->markers.items[i].time;
        }
    }
    c->first = synced->first_beat;
    c->phase_per_beat = c->count > 0 ? (double)synced->cycles / c->count : 1;
    if (c->count == 0) {
        c->beats[c->count++] = synced->cycle_start;
    }
    c->duration = packing->duration;
    c->beats[c->count] = c->beats[0] + c->duration;
}

/* Both take times and phases that run on past the end of the clip. */
static double phase_at(const cycle *c, double time)
{
    const double laps = floor((time - c->beats[0]) / c->duration);
    time -= laps * c->duration;
    int32_t beat = 0;
    while (beat + 1 < c->count && time >= c->beats[beat + 1]) {
        beat++;
    }
    const double gap = c->beats[beat + 1] - c->beats[beat], fraction = gap > 0 ? (time - c->beats[beat]) / gap : 0;
    return (laps * c->count + (beat - c->first) + fraction) * c->phase_per_beat;
}

static double time_at(const cycle *c, double phase)
{
    const double beats = phase / c->phase_per_beat + c->first, laps = floor(beats / c->count);
    const double into_lap = fmax(0, fmin(beats - laps * c->count, c->count));
    const int32_t beat = SINEWI_MIN((int32_t)into_lap, c->count - 1);
    return laps * c->duration + c->beats[beat] + (into_lap - beat) * (c->beats[beat + 1] - c->beats[beat]);
}

/* The playhead of a member that takes part, with its cycle; or NULL. */
static sinewi_playhead *taking_part(const sinew_animator *animator, const sinewi_synced *synced, uint32_t group,
                                    cycle *c)
{
    const int32_t index = synced->group == group ? sinewi_track_index(animator, synced->track) : SINEW_NONE;
    if (index == SINEW_NONE || !(animator->playheads[index].packing->duration > 1e-6)) {
        return NULL;
    }
    read_cycle(c, synced, animator->playheads[index].packing);
    return &animator->playheads[index];
}

sinewi_synced *sinewi_find_synced(const sinew_animator *animator, uint64_t track)
{
    for (int32_t i = 0; animator->extras != NULL && i < animator->extras->synced.count; i++) {
        if (animator->extras->synced.items[i].track == track) {
            return &animator->extras->synced.items[i];
        }
    }
    return NULL;
}

static void forget_ended(const sinew_animator *animator)
{
    sinewi_extras *extras = animator->extras;
    for (int32_t i = extras->synced.count; i-- > 0;) {
        if (sinewi_track_index(animator, extras->synced.items[i].track) == SINEW_NONE) {
            SINEWI_REMOVE(extras->synced, i);
        }
    }
}

bool sinewi_sync_make_room(sinew_animator *animator, int32_t more)
{
    sinewi_extras *extras = sinewi_animator_extras(animator);
    if (extras == NULL) {
        return false;
    }
    forget_ended(animator);
    return SINEWI_RESERVE(animator->object.context, extras->synced, (int64_t)extras->synced.count + more);
}

static int compare_markers(const sinew_marker *a, const sinew_marker *b)
{
    const int by_name = strcmp(a->name, b->name);
    return by_name != 0 ? by_name : strcmp(a->value, b->value);
}

/* A cycle starts at the beat that sorts first, so that clips agree whichever foot they start on. */
static void find_beats(sinewi_synced *synced, const sinewi_packing *packing, const char *prefix, size_t length)
{
    const sinew_marker *markers = packing->clip->markers.items, *start = NULL, *earliest = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < SINEWI_MIN(packing->clip->markers.count, MOST_BEATS); i++) {
        const bool repeats_the_seam = earliest != NULL && markers[i].time >= earliest->time + packing->duration;
        if (strncmp(markers[i].name, prefix, length) != 0 || repeats_the_seam) {
            continue;
        }
        const int order = start ? compare_markers(&markers[i], start) : -1;
        if (order < 0) {
            start = &markers[i];
            synced->first_beat = count;
        }
        synced->cycles = order < 0 ? 1 : synced->cycles + (order == 0);
        synced->beats |= UINT64_C(1) << i;
        earliest = earliest ? earliest : &markers[i];
        count++;
    }
    /* Beats that are all alike cannot say where a cycle ends, so the clip is one. */
    synced->cycles = synced->cycles == count ? 1 : synced->cycles;
}

/* Puts one repeating member at another's phase. False when either cannot take part. */
static bool align(const sinew_animator *animator, const sinewi_synced *follower, const sinewi_synced *leader)
{
    cycle from, to;
    const sinewi_playhead *leading = taking_part(animator, leader, follower->group, &from);
    sinewi_playhead *following = leading ? taking_part(animator, follower, leader->group, &to) : NULL;
    if (!following || follower == leader || leading->loop != SINEW_LOOP_REPEAT ||
        following->loop != SINEW_LOOP_REPEAT) {
        return false;
    }
    sinewi_place_playhead(following, time_at(&to, phase_at(&from, leading->time)));
    /* A marker at this very phase has been told, or will be, as the leader's was. */
    following->state = (uint8_t)((following->state & ~SINEWI_FRESH) | (leading->state & SINEWI_FRESH));
    return true;
}

void sinewi_sync_join(sinew_animator *animator, uint64_t track, const sinew_play_desc *desc)
{
    sinewi_extras *extras = animator->extras;
    sinewi_synced *joined = &extras->synced.items[extras->synced.count++];
    *joined = (sinewi_synced){
        .track = track, .cycle_start = desc->cycle_start, .speed = desc->speed, .group = desc->sync_group, .cycles = 1};
    if (desc->sync_markers != NULL) {
        find_beats(joined, animator->playheads[sinewi_track_index(animator, track)].packing, desc->sync_markers,
                   strlen(desc->sync_markers));
    }
    const sinewi_synced *leader = extras->synced.items;
    while (leader < joined && !align(animator, joined, leader)) {
        leader++;
    }
}

void sinewi_sync_change_clip(sinew_animator *animator, int32_t index, const sinew_clip *old)
{
    sinewi_synced *synced = sinewi_find_synced(animator, animator->tracks[index].id);
    if (synced == NULL || animator->tracks[index].clip == old) {
        return;
    }
    /* `sync_markers` is not kept, so what the old beats' names all start with stands for it. */
    const char *prefix = NULL;
    size_t length = SIZE_MAX;
    for (int32_t i = 0; i < SINEWI_MIN(old->markers.count, MOST_BEATS); i++) {
        if (synced->beats >> i & 1) {
            const char *name = old->markers.items[i].name;
            prefix = prefix ? prefix : name;
            size_t shared = 0;
            while (shared < length && name[shared] != '\0' && name[shared] == prefix[shared]) {
                shared++;
            }
            length = shared;
        }
    }
    synced->beats = 0;
    synced->first_beat = 0;
    synced->cycles = 1;
    if (prefix != NULL) {
        find_beats(synced, animator->playheads[index].packing, prefix, length);
    }
}

void sinewi_sync_follow(sinew_animator *animator, uint64_t track)
{
    const sinewi_synced *leader = sinewi_find_synced(animator, track);
    for (int32_t i = 0; leader != NULL && i < animator->extras->synced.count; i++) {
        align(animator, &animator->extras->synced.items[i], leader);
    }
}

double sinewi_cycle_seconds(const sinew_animator *animator, int32_t index)
{
    const sinewi_synced *synced = sinewi_find_synced(animator, animator->tracks[index].id);
    return animator->playheads[index].packing->duration / (synced ? synced->cycles : 1);
}

static void steer_group(const sinew_animator *animator, const sinewi_synced *first, const sinewi_synced *end,
                        double seconds)
{
    cycle c;
    double gain = 0, total = 0, phase = 0;
    bool has_leader = false;
    for (const sinewi_synced *member = first; member < end; member++) {
        const sinewi_playhead *playhead = taking_part(animator, member, first->group, &c);
        if (playhead != NULL && !(playhead->state & SINEWI_CLOCK_HELD)) {
            /* A little more than its weight, so that a group with none still moves. */
            const double now = phase_at(&c, playhead->time), weight = playhead->weight + 1e-12;
            gain += weight * (phase_at(&c, playhead->time + seconds * member->speed) - now);
            total += weight;
            phase = has_leader ? phase : now;
            has_leader |= playhead->loop == SINEW_LOOP_REPEAT;
        }
    }
    gain = total > 0 ? gain / total : 0;
    for (const sinewi_synced *member = first; member < end; member++) {
        sinewi_playhead *playhead = taking_part(animator, member, first->group, &c);
        if (playhead != NULL) {
            const double now = phase_at(&c, playhead->time);
            const double behind = playhead->loop == SINEW_LOOP_REPEAT ? phase - now - floor(phase - now + 0.5) : 0;
            const double speed = (time_at(&c, now + behind + gain) - playhead->time) / seconds;
            /* One that is ahead waits, and never runs back over its markers. */
            playhead->speed = speed * gain > 0 ? (float)fmax(-1e6, fmin(speed, 1e6)) : 0;
        }
    }
}

void sinewi_sync_steer(sinew_animator *animator, double seconds)
{
    forget_ended(animator);
    const sinewi_synced *members = animator->extras->synced.items, *end = members + animator->extras->synced.count;
    for (const sinewi_synced *member = members; seconds > 0 && member < end; member++) {
        const sinewi_synced *first = members;
        while (first->group != member->group) {
            first++;
        }
        if (first == member) {
            steer_group(animator, first, end, seconds);
        }
    }
}

void sinewi_sync_archive(sinew_context *context, sinewi_extras *extras, sinewi_archive *archive)
{
    const int32_t count = SINEWI_ARCHIVE_COUNT(archive, context, extras->synced);
    for (int32_t i = 0; i < count; i++) {
        sinewi_synced *synced = &extras->synced.items[i];
        sinewi_archive_word(archive, &synced->track, 1, UINT64_MAX);
        sinewi_archive_word(archive, &synced->beats, 0, UINT64_MAX);
        sinewi_archive_double(archive, &synced->cycle_start, 0, SINEWI_LONGEST_SECONDS);
        sinewi_archive_float(archive, &synced->speed, -1e6F, 1e6F);
        sinewi_archive_unsigned(archive, &synced->group, 1, UINT32_MAX);
        sinewi_archive_int(archive, &synced->first_beat, 0, MOST_BEATS - 1);
        sinewi_archive_int(archive, &synced->cycles, 1, MOST_BEATS);
    }
}
