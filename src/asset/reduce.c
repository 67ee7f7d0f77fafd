#include "asset/reduce.h"

#include "asset/bake.h"
#include "asset/clip.h"
#include "base/error.h"

#define FUNCTION_TOLERANCE 1e-4
/* Two slerps can part a little more between keys than at them. */
#define THINNING_SHARE 0.95

void sinew_reduce_desc_init(sinew_reduce_desc *desc, size_t size)
{
    static const sinew_reduce_desc defaults = {.radians = 0.001F, .distance = 0.001F, .amount = 0.001F};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

/* The errors of three angles can add up outright, and those of three lengths as a diagonal. */
static double tolerance_for(const sinew_curve *curve, const sinew_reduce_desc *limits)
{
    const bool one_axis = curve->axis != SINEW_NONE;
    switch (curve->property) {
    case SINEW_PROPERTY_ROTATION: return limits->radians;
    case SINEW_PROPERTY_EULER: return limits->radians / (one_axis ? 3 : sqrt(3));
    case SINEW_PROPERTY_TRANSLATION: return limits->distance / (one_axis ? sqrt(3) : 1);
    default: return limits->amount;
    }
}

static sinewi_value sample_curve(const void *curve, double time)
{
    sinewi_value value;
    sinewi_curve_sample(curve, time, value.q);
    return value;
}

static bool is_linear(const sinew_curve *curve)
{
    for (int32_t key = 0; key + 1 < curve->key_count; key++) {
        const sinew_segment segment = curve->segments ? curve->segments[key] : curve->segment;
        if (segment.interpolation != SINEW_INTERPOLATION_LINEAR || segment.easing != SINEW_EASING_NONE ||
            curve->times[key] == curve->times[key + 1]) {
            return false;
        }
    }
    return curve->function == NULL;
}

static sinew_result find_keys(const sinew_clip *clip, const sinew_curve *curve, double tolerance, sinewi_keys *keys,
                              sinew_error *error)
{
    sinew_context *context = clip->object.context;
    const sinewi_part part = curve->property == SINEW_PROPERTY_ROTATION ? SINEWI_ROTATION : SINEWI_TRANSLATION;
    if (!is_linear(curve)) {
        const sinewi_signal signal = {part, sample_curve, curve, &curve, 1};
        const double end = curve->function ? sinew_clip_duration(clip) : curve->times[curve->key_count - 1];
        return sinewi_bake(context, &signal, 0, end, tolerance, keys, error);
    }
    if (!SINEWI_RESERVE(context, *keys, curve->key_count)) {
        return SINEWI_NO_MEMORY(error);
    }
    bool still = true;
    for (keys->count = 0; keys->count < curve->key_count; keys->count++) {
        const double time = curve->times[keys->count];
        keys->items[keys->count] = (sinewi_key){time, sample_curve(curve, time)};
        still &= sinewi_value_distance(part, keys->items[0].value, keys->items[keys->count].value) <= tolerance;
    }
    keys->count = still ? 1 : keys->count;
    sinewi_thin(keys, part, THINNING_SHARE * tolerance);
    return SINEW_OK;
}

static sinew_result copy_curve(const sinew_clip *clip, const sinew_curve *curve, const sinew_reduce_desc *limits,
                               sinewi_keys *keys, sinew_clip *copy, sinew_error *error)
{
    if (limits != NULL || curve->function != NULL) {
        SINEWI_TRY(find_keys(clip, curve, limits ? tolerance_for(curve, limits) : FUNCTION_TOLERANCE, keys, error));
        if (curve->function != NULL || keys->count < curve->key_count) {
            return sinewi_clip_add_keys(copy, curve, keys, error);
        }
    }
    sinew_curve same = *curve;
    same.release = NULL;
    return sinew_clip_add_curve(copy, &same, error);
}

sinew_result sinewi_clip_copy(const sinew_clip *clip, const sinew_reduce_desc *limits, sinew_clip **out_copy,
                              sinew_error *error)
{
    *out_copy = NULL;
    if (clip->packing != NULL) {
        return SINEWI_REFUSE(error, "clip \"%s\" is packed, and has no curves; see sinew_clip_unpack()",
                             clip->desc.name);
    }
    if (isinf(sinew_clip_duration(clip))) {
        return SINEWI_REFUSE(error, "clip \"%s\" has no end; give it a duration", clip->desc.name);
    }
    sinew_clip *copy;
    sinewi_keys keys = {0};
    sinew_result result = sinewi_clip_copy_outline(clip, &copy, error);
    for (int32_t i = 0; result == SINEW_OK && i < clip->curves.count; i++) {
        const sinew_curve *curve = sinew_clip_curve(clip, i);
        if ((result = copy_curve(clip, curve, limits, &keys, copy, error)) != SINEW_OK) {
            sinewi_error_prefix(error, "clip \"%s\": the curve for \"%s\"", clip->desc.name, curve->target);
        }
    }
    SINEWI_FREE_ARRAY(clip->object.context, keys);
    *out_copy = sinewi_keep_if_ok(copy, result);
    return result;
}

sinew_result sinew_clip_reduce(const sinew_clip *clip, const sinew_reduce_desc *desc, sinew_clip **out_clip,
                               sinew_error *error)
{
    SINEWI_NEED(out_clip, error);
    *out_clip = NULL;
    SINEWI_NEED(clip, error);
    SINEWI_READ_DESC(sinew_reduce_desc, limits, desc, error);
    if (!(limits.radians > 0 && limits.distance > 0 && limits.amount > 0)) {
        return SINEWI_REFUSE(error, "the radians, distance and amount to reduce a clip by must be above 0");
    }
    return sinewi_clip_copy(clip, &limits, out_clip, error);
}
