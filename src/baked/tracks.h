/* tracks.h: a clip's motion as the file has it: a track for each part of each slot, which says
 * nothing of lanes or blocks. */
#ifndef SINEWI_BAKED_TRACKS_H
#define SINEWI_BAKED_TRACKS_H

#include "baked/wire.h"
#include "playback/packing.h"

typedef struct sinewi_baked_track {
    int32_t slot;
    sinewi_part part;
    sinewi_form form;
    int32_t timeline; /* When it is animated. */
} sinewi_baked_track;

typedef struct sinewi_timeline {
    const double *times;
    int32_t count;
} sinewi_timeline;

/* All that comes before the tracks' numbers. It has been checked. */
typedef struct sinewi_motion {
    sinew_rig *rig;
    uint64_t identity;
    bool follows_rest;
    float tolerance, error;
    sinewi_timeline *timelines;
    sinewi_baked_track *tracks;
    int32_t timeline_count, track_count;
} sinewi_motion;

/* One track's numbers, to or from their places in a packing. Reading checks them. */
void sinewi_wire_track_numbers(sinewi_wire *wire, const sinewi_packed_lane *packed);

/* Reads the numbers of every track, and gives back `outline` or a clip like it, with the motion
 * packed or as curves. It takes over the reference, and gives NULL when the wire has failed. */
sinew_clip *sinewi_wire_read_motion(sinewi_wire *wire, const sinewi_motion *motion, sinew_clip *outline, bool unpack);

#endif
