/* trim.c: a copy of part of a clip. It moves exactly as that part does: nothing is baked. */
#include "asset/clip.h"
#include "base/error.h"

#include <math.h>

sinew_result sinewi_clip_cut_outline(const sinew_clip *clip, double start, double end, sinew_clip **out_copy,
                                     sinew_error *error)
{
    sinew_clip_desc desc = clip->desc;
    desc.duration = isinf(end) ? -1 : end - start;
    sinew_clip *copy;
    sinew_result result = sinew_clip_create(clip->object.context, &desc, &copy, error);
    for (int32_t i = 0; result == SINEW_OK && i < clip->markers.count; i++) {
        sinew_marker marker = clip->markers.items[i];
        if (marker.time >= start && marker.time <= end) {
            marker.time -= start;
            result = sinew_clip_add_marker(copy, &marker, error);
        }
    }
    *out_copy = sinewi_keep_if_ok(copy, result);
    return result;
}

typedef struct late_function {
    sinewi_object object;
    sinewi_curve *curve; /* A reference. */
    double start;
} late_function;

static void destroy_late_function(void *object)
{
    late_function *late = object;
    sinewi_curve_release(late->object.context, late->curve);
}

static void call_late(void *user, const sinew_curve_call *call)
{
    const late_function *late = user;
    sinew_curve_call shifted = *call;
    shifted.time += late->start;
    late->curve->desc.function(late->curve->desc.user, &shifted);
}

static sinew_result add_function(sinew_clip *clip, sinewi_curve *curve, double start, sinew_error *error)
{
    late_function *late = sinewi_object_create(clip->object.context, sizeof *late, destroy_late_function);
    if (late == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    late->curve = sinewi_curve_retain(curve);
    late->start = start;
    sinew_curve desc = curve->desc;
    desc.function = call_late;
    desc.release = sinewi_release;
    desc.user = late;
    const sinew_result result = sinew_clip_add_curve(clip, &desc, error);
    sinewi_keep_if_ok(late, result);
    return result;
}

/* Half of an eased or cubic segment is no segment, so its key stays where it is, outside the clip. */
static bool can_cut(const sinew_curve *curve, int32_t key)
{
    const sinew_segment segment = curve->segments ? curve->segments[key] : curve->segment;
    return segment.interpolation == SINEW_INTERPOLATION_STEP ||
           (segment.interpolation == SINEW_INTERPOLATION_LINEAR && segment.easing == SINEW_EASING_NONE);
}

static void move_key(const sinew_curve *curve, double time, double *key_time, float *key_values)
{
    double values[4];
    sinewi_curve_sample(curve, time, values);
    *key_time = time;
    for (int i = 0; i < sinewi_curve_width(curve); i++) {
        key_values[i] = (float)values[i];
    }
}

static sinew_result add_keys(sinew_clip *clip, const sinew_curve *curve, double start, double end, sinew_error *error)
{
    const int32_t first = sinewi_curve_key_at(curve, start);
    int32_t last = sinewi_curve_key_at(curve, end);
    last += last + 1 < curve->key_count && curve->times[last] < end;
    const size_t width = (size_t)sinewi_curve_width(curve), count = (size_t)(last - first) + 1;
    const size_t skipped = (size_t)first * width;
    sinewi_arena scratch = {clip->object.context, NULL};
    double *times = sinewi_arena_copy(&scratch, curve->times + first, count, sizeof *times);
    float *values = sinewi_arena_copy(&scratch, curve->values + skipped, count, width * sizeof *values);
    if (times == NULL || values == NULL) {
        sinewi_arena_free(&scratch);
        return SINEWI_NO_MEMORY(error);
    }
    if (count == 1 ? times[0] < start || times[0] > end : times[0] < start && can_cut(curve, first)) {
        move_key(curve, start, times, values);
    }
    if (count > 1 && times[count - 1] > end && can_cut(curve, last - 1)) {
        move_key(curve, end, &times[count - 1], values + (count - 1) * width);
    }
    for (size_t key = 0; key < count; key++) {
        times[key] -= start;
    }
    sinew_curve cut = *curve;
    cut.key_count = (int32_t)count;
    cut.times = times;
    cut.values = values;
    cut.segments = curve->segments ? curve->segments + first : NULL;
    cut.in_slopes = curve->in_slopes ? curve->in_slopes + skipped : NULL;
    cut.out_slopes = curve->out_slopes ? curve->out_slopes + skipped : NULL;
    cut.release = NULL;
    const sinew_result result = sinew_clip_add_curve(clip, &cut, error);
    sinewi_arena_free(&scratch);
    return result;
}

sinew_result sinew_clip_trim(const sinew_clip *clip, double start, double end, sinew_clip **out_clip,
                             sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    if (clip->packing != NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is packed; sinew_clip_unpack() gives one that can be trimmed",
                             clip->desc.name);
    }
    const double duration = sinew_clip_duration(clip);
    if (!(start >= 0 && start <= end && start <= duration && isfinite(start))) {
        return SINEWI_REFUSE(error, "clip \"%s\" runs from 0 to %g s, so it has no part from %g to %g s",
                             clip->desc.name, duration, start, end);
    }
    end = fmin(end, duration);
    sinew_clip *cut;
    sinew_result result = sinewi_clip_cut_outline(clip, start, end, &cut, error);
    for (int32_t i = 0; result == SINEW_OK && i < clip->curves.count; i++) {
        sinewi_curve *curve = clip->curves.items[i];
        result = curve->desc.function ? add_function(cut, curve, start, error)
                                      : add_keys(cut, &curve->desc, start, end, error);
    }
    *out_clip = sinewi_keep_if_ok(cut, result);
    return result;
}
