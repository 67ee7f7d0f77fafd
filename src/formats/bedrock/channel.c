#include "formats/bedrock/channel.h"

#include "formats/bedrock/reader.h"

#include <string.h>

static void destroy_channel(void *object)
{
    sinewi_arena_free(&((bedrock_channel *)object)->arena);
}

bedrock_channel *sinewi_bedrock_channel_create(sinew_context *context)
{
    bedrock_channel *channel = sinewi_object_create(context, sizeof *channel, destroy_channel);
    if (channel != NULL) {
        channel->arena.context = context;
    }
    return channel;
}

typedef struct triple {
    double axes[3];
} triple;

/* In sinew's units and axes. */
static triple work_out(const bedrock_channel *channel, const bedrock_value *value, double time)
{
    static const double metres[] = {-BEDROCK_TEXEL, BEDROCK_TEXEL, BEDROCK_TEXEL};
    static const double radians[] = {-BEDROCK_DEGREE, -BEDROCK_DEGREE, BEDROCK_DEGREE};
    triple result;
    memcpy(result.axes, value->numbers, sizeof result.axes);
    if (value->expressions[0] || value->expressions[1] || value->expressions[2]) {
        molang_run run = {.time = time};
        sinewi_molang_run(&run, channel->prelude);
        for (int i = 0; i < 3; i++) {
            result.axes[i] += sinewi_molang_run(&run, value->expressions[i]);
        }
    }
    for (int i = 0; i < 3; i++) {
        const double given = result.axes[i];
        result.axes[i] =
            channel->property == SINEW_PROPERTY_SCALE
                ? 1 + channel->weight * (given - 1)
                : channel->weight * given * (channel->property == SINEW_PROPERTY_EULER ? radians : metres)[i];
    }
    return result;
}

/* From a key to the next. Its slopes are for the whole way, not for a second. */
typedef struct segment {
    triple from, to, out_slope, in_slope;
    bool is_smooth;
} segment;

/* A smooth one is uniform Catmull-Rom. A loop's last key stands for its first, so its neighbours wrap past it. */
static segment segment_from(const bedrock_channel *channel, int32_t key, double time)
{
    const bedrock_key *keys = channel->keys;
    const int32_t last = channel->key_count - 1;
    segment s = {.from = work_out(channel, &keys[key].post, time),
                 .to = work_out(channel, &keys[key + 1].pre, time),
                 .is_smooth = keys[key].is_smooth || keys[key + 1].is_smooth};
    if (s.is_smooth) {
        const bool wraps = channel->loops && last >= 2;
        const triple before =
            key > 0 || wraps ? work_out(channel, &keys[key > 0 ? key - 1 : last - 1].post, time) : s.from;
        const triple after =
            key + 1 < last || wraps ? work_out(channel, &keys[key + 1 < last ? key + 2 : 1].pre, time) : s.to;
        for (int i = 0; i < 3; i++) {
            s.out_slope.axes[i] = (s.to.axes[i] - before.axes[i]) / 2;
            s.in_slope.axes[i] = (after.axes[i] - s.from.axes[i]) / 2;
        }
    }
    return s;
}

static triple sample(const bedrock_channel *channel, double time)
{
    int32_t key = 0;
    for (int32_t span = channel->key_count; span > 1; span -= span / 2) {
        key += channel->keys[key + span / 2].time <= time ? span / 2 : 0;
    }
    const bedrock_key *from = &channel->keys[key];
    if (time <= from->time || key + 1 == channel->key_count || from->holds) {
        return work_out(channel, time < from->time ? &from->pre : &from->post, time);
    }
    const double u = sinewi_bedrock_ease(from[1].easing, (time - from->time) / (from[1].time - from->time));
    segment s = segment_from(channel, key, time);
    for (int i = 0; i < 3; i++) {
        s.from.axes[i] += (s.is_smooth ? u * u * (3 - 2 * u) : u) * (s.to.axes[i] - s.from.axes[i]) +
                          u * (1 - u) * ((1 - u) * s.out_slope.axes[i] - u * s.in_slope.axes[i]);
    }
    return s.from;
}

static void call_channel(void *channel, const sinew_curve_call *call)
{
    const triple value = sample(channel, call->time);
    memcpy(call->values, value.axes, sizeof value.axes);
}

static void narrow(float *to, triple from, double factor)
{
    for (int i = 0; i < 3; i++) {
        const double value = from.axes[i] * factor;
        to[i] = fabs(value) < 1e38 ? (float)value : INFINITY; /* Which the clip then refuses. */
    }
}

/* A key whose pre and post differ becomes two at one time. */
static bool lay_out_keys(const bedrock_channel *channel, sinewi_arena *arena, sinew_curve *curve)
{
    const size_t room = 2 * (size_t)channel->key_count;
    double *times = SINEWI_NEW(arena, double, room);
    sinew_segment *segments = SINEWI_NEW(arena, sinew_segment, room);
    float *values = SINEWI_NEW(arena, float, 3 * 3 * room);
    if (times == NULL || segments == NULL || values == NULL) {
        return false;
    }
    float *in_slopes = values + 3 * room, *out_slopes = in_slopes + 3 * room;
    size_t at = 0;
    for (int32_t i = 0; i < channel->key_count; i++, at++) {
        const bedrock_key *key = &channel->keys[i];
        const triple pre = work_out(channel, &key->pre, 0), post = work_out(channel, &key->post, 0);
        if (pre.axes[0] != post.axes[0] || pre.axes[1] != post.axes[1] || pre.axes[2] != post.axes[2]) {
            narrow(values + 3 * at, pre, 1);
            times[at++] = key->time;
        }
        narrow(values + 3 * at, post, 1);
        times[at] = key->time;
        const double span = i + 1 < channel->key_count ? key[1].time - key->time : 0;
        if (span == 0 || key->holds) {
            segments[at].interpolation = key->holds ? SINEW_INTERPOLATION_STEP : SINEW_INTERPOLATION_LINEAR;
            continue;
        }
        const segment s = segment_from(channel, i, 0);
        segments[at] = (sinew_segment){s.is_smooth ? SINEW_INTERPOLATION_CUBIC : SINEW_INTERPOLATION_LINEAR,
                                       key[1].easing.curve, key[1].easing.direction};
        if (s.is_smooth) {
            narrow(out_slopes + 3 * at, s.out_slope, 1 / span);
            narrow(in_slopes + 3 * (at + 1), s.in_slope, 1 / span);
            curve->in_slopes = in_slopes;
            curve->out_slopes = out_slopes;
        }
    }
    curve->key_count = (int32_t)at;
    curve->times = times;
    curve->values = values;
    curve->segments = segments;
    return true;
}

static bool needs_function(const bedrock_channel *channel)
{
    bool needs = channel->follows_time;
    for (int32_t i = 1; i < channel->key_count; i++) {
        needs |= !sinewi_bedrock_easing_is_native(channel->keys[i].easing);
    }
    return needs;
}

static double steps_of(const bedrock_value *value)
{
    return sinewi_molang_steps(value->expressions[0]) + sinewi_molang_steps(value->expressions[1]) +
           sinewi_molang_steps(value->expressions[2]);
}

double sinewi_bedrock_channel_steps(const bedrock_channel *channel)
{
    double most = 0;
    for (int32_t i = 0; i < channel->key_count; i++) {
        most = fmax(most, fmax(steps_of(&channel->keys[i].pre), steps_of(&channel->keys[i].post)));
    }
    return needs_function(channel) ? most : 0;
}

sinew_result sinewi_bedrock_add_curve(sinew_clip *clip, const char *bone, bedrock_channel *channel, bool as_function,
                                      sinew_error *error)
{
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.target = bone;
    curve.property = channel->property;
    curve.space = SINEW_CURVE_ADDED;
    curve.euler_order = SINEW_EULER_ZYX;
    if (as_function || needs_function(channel)) {
        curve.function = call_channel;
        curve.release = sinewi_release;
        curve.user = channel;
        SINEWI_TRY(sinew_clip_add_curve(clip, &curve, error));
        sinewi_retain(channel);
        return SINEW_OK;
    }
    sinewi_arena scratch = {channel->object.context, NULL};
    const sinew_result result =
        lay_out_keys(channel, &scratch, &curve) ? sinew_clip_add_curve(clip, &curve, error) : SINEWI_NO_MEMORY(error);
    sinewi_arena_free(&scratch);
    return result;
}
