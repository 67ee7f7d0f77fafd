/* close_loop.c: a copy of a clip that goes on from its last pose to its first, so that it repeats with no jump. */
#include "sinew/authoring.h"

#include "asset/bake.h"
#include "asset/clip.h"
#include "base/error.h"

#include <math.h>
#include <string.h>

#define BAKING_TOLERANCE 1e-4
#define WHOLE_TURN 6.283185307179586

typedef struct closing {
    sinew_clip *closed;
    double old_end, new_end;
    sinew_error *error;
} closing;

/* With room for two more keys, which are zero. NULL for NULL. */
static void *lengthen(sinewi_arena *scratch, const void *items, size_t count, size_t item_size)
{
    void *longer = items ? sinewi_arena_allocate(scratch, count + 2, item_size) : NULL;
    return longer ? memcpy(longer, items, count * item_size) : NULL;
}

/* The curve's keys must all lie within the clip. */
static sinew_result add_closed(const closing *c, const sinew_curve *curve)
{
    const size_t width = (size_t)sinewi_curve_width(curve), row = width * sizeof(float);
    size_t count = (size_t)curve->key_count;
    sinewi_arena scratch = {c->closed->object.context, NULL};
    double *times = lengthen(&scratch, curve->times, count, sizeof *times);
    float *values = lengthen(&scratch, curve->values, count, row);
    sinew_segment *segments = SINEWI_NEW(&scratch, sinew_segment, count + 2);
    sinew_curve closed = *curve;
    closed.in_slopes = lengthen(&scratch, curve->in_slopes, count, row);
    closed.out_slopes = lengthen(&scratch, curve->out_slopes, count, row);
    if (times == NULL || values == NULL || segments == NULL || (curve->in_slopes && !closed.in_slopes) ||
        (curve->out_slopes && !closed.out_slopes)) {
        sinewi_arena_free(&scratch);
        return SINEWI_NO_MEMORY(c->error);
    }
    for (size_t key = 0; key + 1 < count; key++) {
        segments[key] = curve->segments ? curve->segments[key] : curve->segment;
    }
    const float *last = curve->values + (count - 1) * width;
    if (times[count - 1] < c->old_end) {
        times[count] = c->old_end;
        memcpy(values + count++ * width, last, row);
    }
    double first[4];
    sinewi_curve_sample(curve, 0, first);
    for (size_t i = 0; i < width; i++) {
        /* A joint that has spun round does not unwind. */
        const double turns = curve->property == SINEW_PROPERTY_EULER ? round((last[i] - first[i]) / WHOLE_TURN) : 0;
        values[count * width + i] = (float)(first[i] + turns * WHOLE_TURN);
    }
    times[count] = c->new_end;
    closed.key_count = (int32_t)count + 1;
    closed.times = times;
    closed.values = values;
    closed.segments = segments;
    closed.release = NULL;
    const sinew_result result = sinew_clip_add_curve(c->closed, &closed, c->error);
    sinewi_arena_free(&scratch);
    return result;
}

static sinewi_value sample_curve(const void *curve, double time)
{
    sinewi_value value = {0};
    sinewi_curve_sample(curve, time, value.q);
    return value;
}

/* For a function, or for keys that overhang the clip, as trimming through an eased key leaves them. */
static sinew_result add_baked_and_closed(const closing *c, const sinew_curve *curve)
{
    sinew_context *context = c->closed->object.context;
    const sinewi_part part = curve->property == SINEW_PROPERTY_ROTATION ? SINEWI_ROTATION : SINEWI_TRANSLATION;
    const sinewi_signal signal = {part, sample_curve, curve, &curve, 1};
    sinewi_keys keys = {0};
    sinew_clip *baked = NULL;
    sinew_result result = sinewi_bake(context, &signal, 0, c->old_end, BAKING_TOLERANCE, &keys, c->error);
    result = result == SINEW_OK ? sinew_clip_create(context, NULL, &baked, c->error) : result;
    result = result == SINEW_OK ? sinewi_clip_add_keys(baked, curve, &keys, c->error) : result;
    result = result == SINEW_OK ? add_closed(c, sinew_clip_curve(baked, 0)) : result;
    sinew_clip_release(baked);
    SINEWI_FREE_ARRAY(context, keys);
    return result;
}

sinew_result sinew_clip_close_loop(const sinew_clip *clip, double seconds, sinew_clip **out_clip, sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    if (clip->packing != NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is packed, and has no curves; see sinew_clip_unpack()",
                             clip->desc.name);
    }
    closing c = {NULL, sinew_clip_duration(clip), sinew_clip_duration(clip) + seconds, error};
    if (isinf(c.old_end)) {
        return SINEWI_REFUSE(error, "clip \"%s\" has no end; give it a duration", clip->desc.name);
    }
    if (!(seconds > 0 && isfinite(seconds))) {
        return SINEWI_REFUSE(error, "the seconds in which to close a loop must be above 0, not %g", seconds);
    }
    sinew_result result = sinewi_clip_cut_outline(clip, 0, c.new_end, &c.closed, error);
    for (int32_t i = 0; result == SINEW_OK && i < clip->curves.count; i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        const bool fits = !curve->function && curve->times[0] >= 0 && curve->times[curve->key_count - 1] <= c.old_end;
        result = fits ? add_closed(&c, curve) : add_baked_and_closed(&c, curve);
    }
    *out_clip = sinewi_keep_if_ok(c.closed, result);
    return result;
}
