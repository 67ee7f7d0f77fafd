/* clips.c: the CLIP section. The kernels trust a packing, so all that shapes one is checked here. */
#include "baked/sections.h"
#include "baked/tracks.h"

#include <string.h>

_Static_assert(SINEWI_FORM_REST == 0 && SINEWI_FORM_CONSTANT == 1 && SINEWI_FORM_SHORT == 2 && SINEWI_FORM_FLOAT == 3 &&
                   SINEWI_FORM_CUBIC == 4 && SINEWI_ROTATION == 0 && SINEWI_TRANSLATION == 1 && SINEWI_SCALE == 2,
               "files hold these numbers");

static void transfer_desc(sinewi_wire *wire, sinew_clip_desc *desc, int32_t *rig, sinewi_motion *motion)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_text(wire, &desc->name);
    sinewi_wire_number(wire, rig);
    sinewi_wire_double(wire, &desc->duration);
    desc->loop = (sinew_loop)sinewi_wire_choice(wire, (int32_t)desc->loop, SINEW_LOOP_HOLD, "loop");
    desc->priority =
        (sinew_priority)sinewi_wire_choice(wire, (int32_t)desc->priority, SINEW_PRIORITY_ACTION4, "priority");
    sinewi_wire_bytes(wire, &motion->identity, sizeof motion->identity);
    sinewi_wire_flag(wire, &motion->follows_rest);
    sinewi_wire_floats(wire, &motion->tolerance, 1);
    sinewi_wire_floats(wire, &motion->error, 1);
    sinewi_wire_close(wire, record);
}

static void transfer_marker(sinewi_wire *wire, sinew_marker *marker)
{
    const size_t record = sinewi_wire_open(wire);
    sinewi_wire_double(wire, &marker->time);
    sinewi_wire_text(wire, &marker->name);
    sinewi_wire_text(wire, &marker->value);
    sinewi_wire_close(wire, record);
}

static void transfer_track(sinewi_wire *wire, sinewi_baked_track *track)
{
    sinewi_wire_number(wire, &track->slot);
    track->part = (sinewi_part)sinewi_wire_choice(wire, (int32_t)track->part, SINEWI_SCALE, "property");
    track->form = (sinewi_form)sinewi_wire_choice(wire, (int32_t)track->form, SINEWI_FORM_CUBIC, "form of track");
    if (track->form >= SINEWI_FORM_SHORT) {
        sinewi_wire_number(wire, &track->timeline);
    }
}

/* The kernels divide by a blend's length, and take the way between two keys as it is given. */
static bool turns_soundly(const sinewi_packed_lane *packed)
{
    float last[4] = {0};
    for (int32_t key = 0; key < (packed->stream ? packed->stream->key_count : 1); key++) {
        float square = 0, agreement = 0;
        for (int row = 0; row < 4; row++) {
            const float number = sinewi_packed_number(packed, key, row);
            square += number * number;
            agreement += number * last[row];
            last[row] = number;
        }
        if (!(square > 0.9F && square < 1.1F && agreement > -0.1F)) {
            return false;
        }
    }
    return true;
}

static void transfer_floats_series(sinewi_wire *wire, char *first, const sinewi_stream *stream)
{
    sinewi_wire_series(wire, first, (size_t)stream->frame_size, stream->key_count, sizeof(float));
    for (int32_t key = 0; key < stream->key_count && sinewi_wire_ok(wire); key++) {
        float number;
        memcpy(&number, first + (size_t)key * (size_t)stream->frame_size, sizeof number);
        sinewi_wire_require(wire, isfinite(number), "a key is NaN or infinite");
    }
}

void sinewi_wire_track_numbers(sinewi_wire *wire, const sinewi_packed_lane *packed)
{
    const sinewi_form form = packed->part->form;
    const sinewi_stream *stream = packed->stream;
    const size_t lane = (size_t)packed->lane, rows = (size_t)packed->rows;
    const bool turns = packed->which == SINEWI_ROTATION;
    for (int row = 0; row < sinewi_constant_rows(form, packed->which, packed->rows); row++) {
        sinewi_wire_floats(wire, (float *)&packed->part->constants[row].lane[lane], 1);
    }
    for (size_t row = 0; stream != NULL && row < (form == SINEWI_FORM_CUBIC ? 3 * rows : rows); row++) {
        char *part = (char *)stream->frames + packed->part->offset;
        if (form == SINEWI_FORM_SHORT) {
            const size_t place = turns ? (row / 2 * SINEWI_LANES + lane) * 2 + row % 2 : row * SINEWI_LANES + lane;
            sinewi_wire_series(wire, part + 2 * place, (size_t)stream->frame_size, stream->key_count, 2);
        } else {
            transfer_floats_series(wire, part + (row * SINEWI_LANES + lane) * sizeof(float), stream);
        }
    }
    if (wire->reading && turns && sinewi_wire_ok(wire)) {
        sinewi_wire_require(wire, turns_soundly(packed), "a rotation is not of unit length, or goes the long way");
    }
}

typedef enum track_pass { COUNT_TRACKS, WRITE_TRACKS, WRITE_NUMBERS } track_pass;

/* Returns how many there are. */
static int32_t visit_tracks(sinewi_wire *wire, const sinewi_packing *packing, const sinew_rig *rig, track_pass pass)
{
    int32_t count = 0;
    for (int32_t slot = 0; slot < sinewi_slot_count(rig); slot++) {
        for (sinewi_part part = 0; sinewi_packing_keys(packing, rig, slot) && part < SINEWI_PART_COUNT; part++) {
            const sinewi_packed_lane packed = sinewi_packing_lane(packing, rig, slot, part);
            if (!sinewi_packed_lane_matters(&packed)) {
                continue;
            }
            count++;
            if (pass == WRITE_TRACKS) {
                transfer_track(wire, &(sinewi_baked_track){slot, part, packed.part->form, packed.part->stream});
            } else if (pass == WRITE_NUMBERS) {
                sinewi_wire_track_numbers(wire, &packed);
            }
        }
    }
    return count;
}

void sinewi_wire_write_clip(sinewi_wire *wire, const sinew_clip *clip, int32_t rig)
{
    const sinewi_packing *packing = clip->packing;
    sinew_clip_desc desc = clip->desc;
    sinewi_motion motion = {.identity = clip->packed_motion,
                            .follows_rest = packing->follows_rest,
                            .tolerance = packing->report.tolerance,
                            .error = packing->report.error};
    transfer_desc(wire, &desc, &rig, &motion);
    sinewi_wire_count(wire, &(int32_t){clip->markers.count});
    for (int32_t i = 0; i < clip->markers.count; i++) {
        sinew_marker marker = clip->markers.items[i];
        transfer_marker(wire, &marker);
    }
    sinewi_wire_count(wire, &(int32_t){packing->stream_count});
    for (const sinewi_stream *stream = packing->streams; stream < packing->streams + packing->stream_count; stream++) {
        sinewi_wire_count(wire, &(int32_t){stream->key_count});
        for (int32_t key = 0; key < stream->key_count; key++) {
            sinewi_wire_double(wire, &(double){fmin(stream->keys[key].time, packing->duration)});
        }
    }
    sinewi_wire_count(wire, &(int32_t){visit_tracks(wire, packing, clip->packed_for, COUNT_TRACKS)});
    visit_tracks(wire, packing, clip->packed_for, WRITE_TRACKS);
    visit_tracks(wire, packing, clip->packed_for, WRITE_NUMBERS);
}

static void read_markers(sinewi_wire *wire, sinew_clip *clip)
{
    int32_t count = 0;
    sinewi_wire_count(wire, &count);
    for (double latest = 0; count > 0 && sinewi_wire_ok(wire); count--) {
        sinew_marker marker;
        sinew_marker_init(&marker, sizeof marker);
        transfer_marker(wire, &marker);
        sinewi_wire_require(wire, marker.time >= latest, "its markers are out of order");
        latest = marker.time;
        SINEWI_WIRE_CALL(wire, sinew_clip_add_marker(clip, &marker, &wire->error));
    }
}

static void read_timelines(sinewi_wire *wire, sinewi_motion *motion, double duration)
{
    sinewi_wire_count(wire, &motion->timeline_count);
    motion->timelines = sinewi_wire_allocate(wire, (uint64_t)motion->timeline_count, sizeof *motion->timelines);
    for (int32_t i = 0; i < motion->timeline_count && sinewi_wire_ok(wire); i++) {
        int32_t count = 0;
        sinewi_wire_count(wire, &count);
        const double *times = sinewi_wire_array(wire, NULL, (uint64_t)count, sizeof *times);
        bool sound = times != NULL && count >= 2 && duration > 0 && times[0] == 0 && times[count - 1] == duration;
        for (int32_t key = 1; sound && key < count; key++) {
            sound = times[key] >= times[key - 1];
        }
        sinewi_wire_require(wire, sound, "a timeline does not run from 0 to the duration");
        motion->timelines[i] = (sinewi_timeline){times, count};
    }
}

static void read_tracks(sinewi_wire *wire, sinewi_motion *motion)
{
    sinewi_wire_count(wire, &motion->track_count);
    motion->tracks = sinewi_wire_allocate(wire, (uint64_t)motion->track_count, sizeof *motion->tracks);
    for (int32_t i = 0; i < motion->track_count && sinewi_wire_ok(wire); i++) {
        sinewi_baked_track *track = &motion->tracks[i];
        transfer_track(wire, track);
        const bool exists = track->slot < motion->rig->parts.joints.count ||
                            (track->slot < sinewi_slot_count(motion->rig) && track->part == SINEWI_TRANSLATION);
        const bool in_order =
            i == 0 || (track->slot == track[-1].slot ? track->part > track[-1].part : track->slot > track[-1].slot);
        sinewi_wire_require(wire, exists, "a track drives what the rig lacks");
        sinewi_wire_require(wire, in_order, "its tracks are out of order");
        sinewi_wire_require(wire, track->form < SINEWI_FORM_SHORT || track->timeline < motion->timeline_count,
                            "a track names a timeline that is not there");
    }
}

sinew_clip *sinewi_wire_read_clip(sinewi_wire *wire, const sinew_asset *asset, bool unpack)
{
    sinew_clip_desc desc;
    sinew_clip_desc_init(&desc, sizeof desc);
    sinewi_motion motion = {0};
    int32_t rig = 0;
    transfer_desc(wire, &desc, &rig, &motion);
    motion.rig = sinew_asset_rig(asset, rig);
    sinewi_wire_require(wire, motion.rig != NULL, "its rig is not there");
    sinewi_wire_require(wire, desc.duration >= 0 && motion.tolerance >= 0 && motion.error >= 0,
                        "its duration, tolerance or error is negative");
    sinew_clip *clip = NULL;
    SINEWI_WIRE_CALL(wire, sinew_clip_create(wire->scratch.context, &desc, &clip, &wire->error));
    if (clip == NULL || motion.rig == NULL) {
        return NULL;
    }
    read_markers(wire, clip);
    read_timelines(wire, &motion, desc.duration);
    read_tracks(wire, &motion);
    return sinewi_wire_read_motion(wire, &motion, clip, unpack);
}
