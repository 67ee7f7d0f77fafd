#include "asset/curve.h"

#include "base/error.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

void sinew_curve_init(sinew_curve *curve, size_t size)
{
    static const sinew_curve defaults = {.target = "", .target_index = SINEW_NONE, .axis = SINEW_NONE};
    sinewi_desc_init(curve, size, &defaults, sizeof defaults);
}

int sinewi_curve_width(const sinew_curve *curve)
{
    if (curve->property == SINEW_PROPERTY_CHANNEL || curve->axis != SINEW_NONE) {
        return 1;
    }
    return curve->property == SINEW_PROPERTY_ROTATION ? 4 : 3;
}

static sinew_segment segment_of(const sinew_curve *curve, int32_t key)
{
    return curve->segments ? curve->segments[key] : curve->segment;
}

static sinew_result check_settings(const sinew_curve *curve, sinew_error *error)
{
    if ((unsigned)curve->property > SINEW_PROPERTY_CHANNEL || (unsigned)curve->space > SINEW_CURVE_ADDED ||
        (unsigned)curve->euler_order > SINEW_EULER_ZYX) {
        return SINEWI_REFUSE(error, "its property, space or Euler order is unknown");
    }
    const bool has_axes = curve->property != SINEW_PROPERTY_ROTATION && curve->property != SINEW_PROPERTY_CHANNEL;
    if (curve->axis != SINEW_NONE && !(has_axes && curve->axis >= 0 && curve->axis < 3)) {
        return SINEWI_REFUSE(error, "it has no axis %d", curve->axis);
    }
    if (curve->function != NULL && curve->key_count != 0) {
        return SINEWI_REFUSE(error, "it has both keys and a function");
    }
    if (curve->function == NULL && (curve->key_count < 1 || curve->times == NULL || curve->values == NULL)) {
        return SINEWI_REFUSE(error, "it has no keys");
    }
    return SINEW_OK;
}

static sinew_result check_key(const sinew_curve *curve, int32_t key, sinew_error *error)
{
    const double time = curve->times[key];
    if (isnan(time)) {
        return SINEWI_REFUSE(error, "the time of key %d is NaN", key);
    }
    if (fabs(time) > SINEWI_LATEST_TIME) {
        return SINEWI_REFUSE(error, "the time of key %d, %g, is past the limit of %g seconds", key, time,
                             SINEWI_LATEST_TIME);
    }
    if (key > 0 && time < curve->times[key - 1]) {
        return SINEWI_REFUSE(error, "its times are out of order: key %d is at %g, but the one before is at %g", key,
                             time, curve->times[key - 1]);
    }
    const sinew_segment segment = segment_of(curve, key);
    if ((unsigned)segment.interpolation > SINEW_INTERPOLATION_CUBIC || (unsigned)segment.easing > SINEW_EASING_BOUNCE ||
        (unsigned)segment.direction > SINEW_EASE_IN_OUT) {
        return SINEWI_REFUSE(error, "the interpolation or easing of key %d is unknown", key);
    }
    if (segment.interpolation == SINEW_INTERPOLATION_CUBIC && (!curve->in_slopes || !curve->out_slopes)) {
        return SINEWI_REFUSE(error, "key %d is cubic, but there are no slopes", key);
    }
    const size_t width = (size_t)sinewi_curve_width(curve);
    const float *const arrays[] = {curve->values, curve->in_slopes, curve->out_slopes};
    for (size_t i = 0; i < SINEWI_COUNT(arrays); i++) {
        if (arrays[i] != NULL && sinewi_first_not_finite(arrays[i] + (size_t)key * width, width) < width) {
            return SINEWI_REFUSE(error, "the %s of key %d is NaN or infinite", i == 0 ? "value" : "slope", key);
        }
    }
    return SINEW_OK;
}

static sinewi_dquat read_key(const sinew_curve *curve, const float *array, int32_t key)
{
    const int width = sinewi_curve_width(curve);
    sinewi_dquat value = {{0}};
    for (int i = 0; i < width; i++) {
        value.q[i] = array[(size_t)key * (size_t)width + (size_t)i];
    }
    return value;
}

static double measure_spread(const sinew_curve *curve)
{
    if (curve->function != NULL) {
        return HUGE_VAL;
    }
    const bool turns = curve->property == SINEW_PROPERTY_ROTATION;
    const sinewi_dquat first = read_key(curve, curve->values, 0);
    double farthest = 0, bulge = 0;
    for (int32_t key = 1; key < curve->key_count; key++) {
        const sinew_segment segment = segment_of(curve, key - 1);
        const bool cubic = segment.interpolation == SINEW_INTERPOLATION_CUBIC;
        sinewi_dquat value = read_key(curve, curve->values, key);
        value = turns && !cubic ? sinewi_dquat_align(value, first) : value;
        for (int i = 0; i < 4; i++) {
            value.q[i] -= first.q[i];
        }
        /* Easing can overshoot, though by less than the whole way from one key to the next. */
        const double distance = sqrt(sinewi_dquat_dot(value, value));
        farthest = SINEWI_MAX(farthest, distance);
        bulge = SINEWI_MAX(bulge, segment.easing == SINEW_EASING_NONE ? 0 : 2 * farthest);
        if (cubic) {
            const sinewi_dquat out = read_key(curve, curve->out_slopes, key - 1);
            const sinewi_dquat in = read_key(curve, curve->in_slopes, key);
            const double slopes = sqrt(sinewi_dquat_dot(out, out)) + sqrt(sinewi_dquat_dot(in, in));
            bulge = SINEWI_MAX(bulge, slopes * (curve->times[key] - curve->times[key - 1]));
        }
    }
    const double spread = farthest + bulge;
    /* A quaternion turns by twice the way that it moves, at unit length. */
    return turns && spread > 0 ? 2 * spread / SINEWI_MAX(sqrt(sinewi_dquat_dot(first, first)), 1e-30) : spread;
}

/* Copies an array to the cursor. With no memory yet, it only counts. */
static const void *append(char *memory, size_t *cursor, const void *items, size_t size)
{
    if (items == NULL) {
        return NULL;
    }
    const size_t start = *cursor;
    *cursor += size;
    return memory ? memcpy(memory + start, items, size) : items;
}

static size_t lay_out(sinew_curve *curve, char *memory)
{
    const size_t keys = (size_t)curve->key_count;
    const size_t floats = keys * (size_t)sinewi_curve_width(curve) * sizeof(float);
    const char *parent = curve->target_parent;
    size_t cursor = sizeof(sinewi_curve);
    curve->times = append(memory, &cursor, curve->times, keys * sizeof(double));
    curve->values = append(memory, &cursor, curve->values, floats);
    curve->in_slopes = append(memory, &cursor, curve->in_slopes, floats);
    curve->out_slopes = append(memory, &cursor, curve->out_slopes, floats);
    curve->segments = append(memory, &cursor, curve->segments, keys * sizeof(sinew_segment));
    curve->target = append(memory, &cursor, curve->target, strlen(curve->target) + 1);
    curve->target_parent = append(memory, &cursor, parent, parent ? strlen(parent) + 1 : 0);
    return cursor;
}

sinew_result sinewi_curve_create(sinew_context *context, const sinew_curve *desc, sinewi_curve **out_curve,
                                 sinew_error *error)
{
    SINEWI_READ_DESC(sinew_curve, copy, desc, error);
    copy.target = copy.target ? copy.target : "";
    sinew_result result = check_settings(&copy, error);
    for (int32_t key = 0; result == SINEW_OK && key < copy.key_count; key++) {
        result = check_key(&copy, key, error);
    }
    if (result != SINEW_OK) {
        sinewi_error_prefix(error, "the curve for \"%s\"", copy.target);
        return result;
    }
    const size_t bytes = lay_out(&copy, NULL);
    sinewi_curve *curve = sinewi_allocate(context, bytes, 1);
    if (curve == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    lay_out(&copy, (char *)curve);
    curve->desc = copy;
    curve->bytes = bytes;
    curve->spread = measure_spread(&copy);
    atomic_init(&curve->references, 1);
    *out_curve = curve;
    return SINEW_OK;
}

sinewi_curve *sinewi_curve_retain(sinewi_curve *curve)
{
    if (curve != NULL) {
        atomic_fetch_add(&curve->references, 1);
    }
    return curve;
}

void sinewi_curve_release(sinew_context *context, sinewi_curve *curve)
{
    if (curve == NULL || atomic_fetch_sub(&curve->references, 1) > 1) {
        return;
    }
    if (curve->desc.release != NULL) {
        curve->desc.release(curve->desc.user);
    }
    sinewi_free(context, curve, curve->bytes, 1);
}

bool sinewi_curve_is_straight(const sinew_curve *curve)
{
    if (curve->function != NULL || curve->property == SINEW_PROPERTY_EULER) {
        return false;
    }
    for (int32_t key = 0; key < (curve->segments ? curve->key_count : 1); key++) {
        const sinew_segment segment = segment_of(curve, key);
        if (segment.interpolation == SINEW_INTERPOLATION_CUBIC ||
            (segment.interpolation == SINEW_INTERPOLATION_LINEAR && segment.easing != SINEW_EASING_NONE)) {
            return false;
        }
    }
    return true;
}

int32_t sinewi_curve_key_at(const sinew_curve *curve, double time)
{
    int32_t key = 0;
    for (int32_t span = curve->key_count; span > 1;) {
        const int32_t half = span / 2;
        key += curve->times[key + half] <= time ? half : 0;
        span -= half;
    }
    return key;
}

static sinewi_dquat sample_keys(const sinew_curve *curve, double time)
{
    const int32_t key = sinewi_curve_key_at(curve, time);
    const sinew_segment segment = segment_of(curve, key);
    sinewi_dquat value = read_key(curve, curve->values, key);
    if (time <= curve->times[key] || key == curve->key_count - 1 || segment.interpolation == SINEW_INTERPOLATION_STEP) {
        return value;
    }
    const sinewi_dquat next = read_key(curve, curve->values, key + 1);
    const double span = curve->times[key + 1] - curve->times[key];
    const double u = sinew_ease(segment.easing, segment.direction, (time - curve->times[key]) / span);
    if (segment.interpolation == SINEW_INTERPOLATION_CUBIC) {
        const sinewi_dquat out = read_key(curve, curve->out_slopes, key);
        const sinewi_dquat in = read_key(curve, curve->in_slopes, key + 1);
        for (int i = 0; i < 4; i++) {
            value.q[i] += u * u * (3 - 2 * u) * (next.q[i] - value.q[i]) +
                          span * u * (1 - u) * ((1 - u) * out.q[i] - u * in.q[i]);
        }
    } else if (curve->property == SINEW_PROPERTY_ROTATION) {
        value = sinewi_dquat_slerp(sinewi_dquat_normalize(value), sinewi_dquat_normalize(next), u);
    } else {
        for (int i = 0; i < 3; i++) {
            value.q[i] += u * (next.q[i] - value.q[i]);
        }
    }
    return value;
}

void sinewi_curve_sample(const sinew_curve *curve, double time, double values[4])
{
    sinewi_dquat value = {{0}};
    if (curve->function != NULL) {
        const sinew_curve_call call = {sizeof call, sinewi_curve_width(curve), time, value.q};
        curve->function(curve->user, &call);
    } else {
        value = sample_keys(curve, time);
    }
    if (curve->property == SINEW_PROPERTY_ROTATION) {
        value = sinewi_dquat_normalize(value);
    }
    memcpy(values, value.q, sizeof value.q);
}
