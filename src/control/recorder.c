/* recorder.c: keeps each sample as a frame: a transform for each slot, taken from its rest, so that
 * the clip also fits bodies of other proportions. A channel is the x of a translation. */
#include "sinew/recorder.h"

#include "asset/bake.h"
#include "asset/rig.h"
#include "base/error.h"
#include "sinew/update.h"

/* Steps that should add up to a sample's time may fall this far short of it by rounding. */
#define TIME_SLACK 1e-9
/* Less than this from rest is the animator's rounding, and not motion. */
#define STILL 1e-5

enum { MOST_TRANSFORMS = 1 << 26 };

struct sinew_recorder {
    sinewi_object object;
    sinew_recorder_desc desc;
    sinew_animator *animator;
    sinew_rig *rig; /* As at the start. */
    int32_t slot_count, sample_count;
    double seconds;
    sinewi_arena arena;
    sinew_transform *latest, *incoming; /* The frames at `seconds`, and at the end of the step in hand. */
    SINEWI_ARRAY(sinew_transform) samples;
    SINEWI_ARRAY(sinew_transform) locals;
    SINEWI_ARRAY(float) channels;
    SINEWI_ARRAY(sinew_marker) markers;
    sinew_event_queue *queue;
};

void sinew_recorder_desc_init(sinew_recorder_desc *desc, size_t size)
{
    static const sinew_recorder_desc defaults = {.samples_per_second = 30, .duration = -1};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static void destroy_recorder(void *object)
{
    sinew_recorder *recorder = object;
    SINEWI_FREE_ARRAY(recorder->object.context, recorder->samples);
    SINEWI_FREE_ARRAY(recorder->object.context, recorder->locals);
    SINEWI_FREE_ARRAY(recorder->object.context, recorder->channels);
    SINEWI_FREE_ARRAY(recorder->object.context, recorder->markers);
    sinewi_arena_free(&recorder->arena);
    sinew_event_queue_release(recorder->queue);
    sinew_animator_release(recorder->animator);
    sinew_rig_release(recorder->rig);
}

/* A rest that is scaled to nothing cannot be divided out, so that joint is recorded as it is. */
static bool is_relative(const sinew_joint *joint)
{
    return isnormal(joint->rest.scale.x) && isnormal(joint->rest.scale.y) && isnormal(joint->rest.scale.z);
}

static sinew_vec3 divide(sinew_vec3 a, sinew_vec3 b)
{
    return (sinew_vec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

static sinew_transform from_rest(const sinew_transform *rest, const sinew_transform *local)
{
    const sinew_quat back = sinew_quat_inverse(rest->rotation);
    const sinew_vec3 moved = sinew_quat_rotate(back, sinewi_vec3_subtract(local->translation, rest->translation));
    return (sinew_transform){divide(moved, rest->scale), sinew_quat_multiply(back, local->rotation),
                             divide(local->scale, rest->scale)};
}

static sinew_transform at_rest(const sinew_rig *rig, int32_t slot)
{
    sinew_transform rest = SINEWI_IDENTITY;
    const sinew_joint *joint = sinew_rig_joint(rig, slot);
    if (joint == NULL) {
        rest.translation.x = sinew_rig_channel(rig, slot - sinew_rig_joint_count(rig))->rest;
    }
    return joint != NULL && !is_relative(joint) ? joint->rest : rest;
}

static sinew_result read_frame(sinew_recorder *recorder, sinew_transform *frame, sinew_error *error)
{
    const sinew_rig *rig = sinew_animator_rig(recorder->animator);
    const int32_t joints = sinew_rig_joint_count(rig), channels = sinew_rig_channel_count(rig);
    if (!SINEWI_RESERVE(recorder->object.context, recorder->locals, joints + 1) ||
        !SINEWI_RESERVE(recorder->object.context, recorder->channels, channels + 1)) {
        return SINEWI_NO_MEMORY(error);
    }
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.locals = (sinew_buffer){recorder->locals.items, (size_t)joints * sizeof(sinew_transform), 0};
    output.channels = (sinew_buffer){recorder->channels.items, (size_t)channels * sizeof(float), 0};
    SINEWI_TRY(sinew_animator_pose(recorder->animator, &output, error));
    for (int32_t slot = 0; slot < recorder->slot_count; slot++) {
        const int32_t now = rig == recorder->rig ? slot : sinewi_match_slot(rig, recorder->rig, slot);
        frame[slot] = at_rest(recorder->rig, slot);
        if (now >= joints) {
            frame[slot].translation.x = recorder->channels.items[now - joints];
        } else if (now != SINEW_NONE && !is_relative(sinew_rig_joint(recorder->rig, slot))) {
            frame[slot] = recorder->locals.items[now];
        } else if (now != SINEW_NONE && is_relative(sinew_rig_joint(rig, now))) {
            frame[slot] = from_rest(&sinew_rig_joint(rig, now)->rest, &recorder->locals.items[now]);
        }
    }
    return SINEW_OK;
}

static double sample_time(const sinew_recorder *recorder, int32_t sample)
{
    return sample / recorder->desc.samples_per_second;
}

static sinew_result make_room_until(sinew_recorder *recorder, double end, sinew_error *error)
{
    const double wanted =
        (floor((end + TIME_SLACK) * recorder->desc.samples_per_second) + 2) * SINEWI_MAX(recorder->slot_count, 1);
    if (wanted > MOST_TRANSFORMS) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT,
                           "%g s of this rig is more than a recording holds (%d transforms); lower samples_per_second",
                           end, MOST_TRANSFORMS);
    }
    return SINEWI_RESERVE(recorder->object.context, recorder->samples, (int64_t)wanted) ? SINEW_OK
                                                                                        : SINEWI_NO_MEMORY(error);
}

/* From the latest frame toward the incoming one. `out` may be the latest. */
static void blend_frames(const sinew_recorder *recorder, double fraction, sinew_transform *out)
{
    const float f = (float)fraction;
    for (int32_t slot = 0; slot < recorder->slot_count; slot++) {
        const sinew_transform from = recorder->latest[slot], to = recorder->incoming[slot];
        out[slot] = f >= 1 ? to
                           : (sinew_transform){sinewi_vec3_lerp(from.translation, to.translation, f),
                                               sinew_quat_slerp(from.rotation, to.rotation, f),
                                               sinewi_vec3_lerp(from.scale, to.scale, f)};
    }
}

static bool keep_markers(sinew_recorder *recorder, double end, const sinew_event *events, int32_t count)
{
    const int32_t before = recorder->markers.count;
    for (int32_t i = 0; i < count; i++) {
        const double time = recorder->seconds + events[i].offset;
        if (events[i].kind != SINEW_EVENT_MARKER || events[i].animator != recorder->animator ||
            time > end + TIME_SLACK) {
            continue;
        }
        sinew_marker marker;
        sinew_marker_init(&marker, sizeof marker);
        marker.time = time;
        marker.name = sinewi_arena_string(&recorder->arena, events[i].name);
        marker.value = sinewi_arena_string(&recorder->arena, events[i].value);
        if (!marker.name || !marker.value || !SINEWI_PUSH(recorder->object.context, recorder->markers, marker)) {
            recorder->markers.count = before;
            return false;
        }
    }
    return true;
}

static double end_of_step(const sinew_recorder *recorder, double seconds)
{
    const double end = recorder->seconds + seconds;
    return recorder->desc.duration >= 0 ? SINEWI_MIN(end, recorder->desc.duration) : end;
}

static bool is_full(const sinew_recorder *recorder)
{
    return recorder->sample_count > 0 && recorder->seconds == recorder->desc.duration;
}

static sinew_result check_step(double seconds, sinew_error *error)
{
    return seconds >= 0 && isfinite(seconds) ? SINEW_OK
                                             : SINEWI_REFUSE(error, "a recorder's step must be 0 seconds or more");
}

sinew_result sinew_recorder_capture(sinew_recorder *recorder, double seconds, const sinew_event *events,
                                    int32_t event_count, sinew_error *error)
{
    SINEWI_NEED(recorder, error);
    SINEWI_TRY(check_step(seconds, error));
    if (is_full(recorder)) {
        return SINEW_OK;
    }
    const double start = recorder->seconds, end = end_of_step(recorder, seconds);
    SINEWI_TRY(make_room_until(recorder, end, error));
    SINEWI_TRY(read_frame(recorder, recorder->incoming, error));
    if (!keep_markers(recorder, end, events, events ? event_count : 0)) {
        return SINEWI_NO_MEMORY(error);
    }
    for (double time; (time = sample_time(recorder, recorder->sample_count)) <= end + TIME_SLACK;) {
        blend_frames(recorder, seconds > 0 ? (time - start) / seconds : 1,
                     recorder->samples.items + recorder->samples.count);
        recorder->samples.count += recorder->slot_count;
        recorder->sample_count++;
    }
    blend_frames(recorder, end < start + seconds ? (end - start) / seconds : 1, recorder->latest);
    /* Landing on a sample takes its exact time, so that rounding never builds up. */
    const double last_sample = sample_time(recorder, recorder->sample_count - 1);
    const bool landed = end - last_sample < TIME_SLACK && end != recorder->desc.duration && seconds > TIME_SLACK;
    recorder->seconds = landed ? last_sample : end;
    return SINEW_OK;
}

sinew_result sinew_recorder_advance(sinew_recorder *recorder, double seconds, sinew_error *error)
{
    SINEWI_NEED(recorder, error);
    SINEWI_TRY(check_step(seconds, error));
    SINEWI_TRY(make_room_until(recorder, end_of_step(recorder, seconds), error));
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.events = recorder->queue;
    while (seconds > 0) {
        const double to_sample = sample_time(recorder, recorder->sample_count) - recorder->seconds;
        const double step = is_full(recorder) || seconds < to_sample + TIME_SLACK ? seconds : to_sample;
        SINEWI_TRY(sinew_animator_update(recorder->animator, step, &output, error));
        int32_t count;
        const sinew_event *events = sinew_event_queue_take(recorder->queue, &count);
        SINEWI_TRY(sinew_recorder_capture(recorder, step, events, count, error));
        seconds -= step;
    }
    return SINEW_OK;
}

static sinew_result start_recording(sinew_recorder *recorder, sinew_error *error)
{
    recorder->latest = SINEWI_NEW(&recorder->arena, sinew_transform, recorder->slot_count);
    recorder->incoming = SINEWI_NEW(&recorder->arena, sinew_transform, recorder->slot_count);
    if (recorder->latest == NULL || recorder->incoming == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(sinew_event_queue_create(recorder->object.context, NULL, &recorder->queue, error));
    return sinew_recorder_capture(recorder, 0, NULL, 0, error);
}

sinew_result sinew_recorder_create(sinew_animator *animator, const sinew_recorder_desc *desc,
                                   sinew_recorder **out_recorder, sinew_error *error)
{
    SINEWI_NEED(out_recorder, error);
    *out_recorder = NULL;
    SINEWI_NEED(animator, error);
    SINEWI_READ_DESC(sinew_recorder_desc, settings, desc, error);
    if (!(settings.samples_per_second > 0 && settings.samples_per_second <= 10000) || isnan(settings.duration)) {
        return SINEWI_REFUSE(
            error, "a recorder's samples_per_second must be above 0 and at most 10,000, and its duration a number");
    }
    sinew_rig *rig = sinew_animator_rig(animator);
    sinew_recorder *recorder = sinewi_object_create(rig->object.context, sizeof *recorder, destroy_recorder);
    if (recorder == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    recorder->desc = settings;
    recorder->animator = sinew_animator_retain(animator);
    recorder->rig = sinew_rig_retain(rig);
    recorder->slot_count = sinewi_slot_count(rig);
    recorder->arena.context = rig->object.context;
    const sinew_result result = start_recording(recorder, error);
    *out_recorder = sinewi_keep_if_ok(recorder, result);
    return result;
}

void sinew_recorder_release(sinew_recorder *recorder)
{
    sinewi_release(recorder);
}

double sinew_recorder_seconds(const sinew_recorder *recorder)
{
    return recorder ? recorder->seconds : 0;
}

static sinewi_value part_of(const sinew_transform *transform, sinewi_part part)
{
    const sinew_vec3 v = part == SINEWI_SCALE ? transform->scale : transform->translation;
    return part == SINEWI_ROTATION ? sinewi_dquat_widen(transform->rotation) : (sinewi_value){{v.x, v.y, v.z, 0}};
}

/* `keys` has its count already. Returns whether the part ever leaves its rest. */
static bool gather_keys(const sinew_recorder *recorder, int32_t slot, sinewi_part part, sinewi_keys *keys)
{
    const sinew_transform rest = at_rest(recorder->rig, slot);
    bool moves = false;
    for (int32_t i = 0; i < keys->count; i++) {
        const bool sampled = i < recorder->sample_count;
        const sinew_transform *frame = sampled ? &recorder->samples.items[i * recorder->slot_count] : recorder->latest;
        sinewi_value value = part_of(&frame[slot], part);
        value = part == SINEWI_ROTATION && i > 0 ? sinewi_dquat_align(value, keys->items[i - 1].value) : value;
        keys->items[i] = (sinewi_key){sampled ? sample_time(recorder, i) : recorder->seconds, value};
        moves |= sinewi_value_distance(part, part_of(&rest, part), value) > STILL;
    }
    return moves;
}

static sinew_result add_slot(const sinew_recorder *recorder, int32_t slot, sinewi_keys *keys, sinew_clip *clip,
                             sinew_error *error)
{
    static const sinew_property properties[] = {[SINEWI_ROTATION] = SINEW_PROPERTY_ROTATION,
                                                [SINEWI_TRANSLATION] = SINEW_PROPERTY_TRANSLATION,
                                                [SINEWI_SCALE] = SINEW_PROPERTY_SCALE};
    const sinew_rig *rig = recorder->rig;
    const sinew_joint *joint = sinew_rig_joint(rig, slot);
    const sinewi_name name =
        joint ? sinewi_joint_name(rig, slot) : sinewi_channel_name(rig, slot - sinew_rig_joint_count(rig));
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = name.name;
    curve.target_parent = name.parent;
    curve.target_index = name.source_index;
    curve.space = joint != NULL && is_relative(joint) ? SINEW_CURVE_AFTER_REST : SINEW_CURVE_ABSOLUTE;
    for (sinewi_part part = 0; part < SINEWI_PART_COUNT; part++) {
        /* One curve is enough to claim a joint. */
        const bool claims = recorder->desc.key_all && part == (joint ? SINEWI_ROTATION : SINEWI_TRANSLATION);
        if ((joint != NULL || part == SINEWI_TRANSLATION) && (gather_keys(recorder, slot, part, keys) || claims)) {
            curve.property = joint ? properties[part] : SINEW_PROPERTY_CHANNEL;
            SINEWI_TRY(sinewi_clip_add_keys(clip, &curve, keys, error));
        }
    }
    return SINEW_OK;
}

static sinew_result fill_clip(const sinew_recorder *recorder, sinewi_keys *keys, sinew_clip *clip, sinew_error *error)
{
    const bool has_tail = recorder->seconds > sample_time(recorder, recorder->sample_count - 1) + TIME_SLACK;
    if (!SINEWI_RESERVE(recorder->object.context, *keys, recorder->sample_count + has_tail)) {
        return SINEWI_NO_MEMORY(error);
    }
    keys->count = recorder->sample_count + has_tail;
    for (int32_t slot = 0; slot < recorder->slot_count; slot++) {
        SINEWI_TRY(add_slot(recorder, slot, keys, clip, error));
    }
    for (int32_t i = 0; i < recorder->markers.count; i++) {
        sinew_marker marker = recorder->markers.items[i];
        marker.time = SINEWI_MIN(marker.time, recorder->seconds);
        SINEWI_TRY(sinew_clip_add_marker(clip, &marker, error));
    }
    return SINEW_OK;
}

sinew_result sinew_recorder_make_clip(const sinew_recorder *recorder, const sinew_clip_desc *desc,
                                      sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(recorder, error);
    SINEWI_READ_DESC(sinew_clip_desc, settings, desc, error);
    settings.duration = recorder->seconds;
    settings.loop = desc ? settings.loop : SINEW_LOOP_ONCE;
    sinew_clip *clip;
    SINEWI_TRY(sinew_clip_create(recorder->object.context, &settings, &clip, error));
    sinewi_keys keys = {0};
    const sinew_result result = fill_clip(recorder, &keys, clip, error);
    SINEWI_FREE_ARRAY(recorder->object.context, keys);
    *out_clip = sinewi_keep_if_ok(clip, result);
    return result;
}
