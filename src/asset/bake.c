/* bake.c: a signal is first cut into pieces that are straight to a fraction of the tolerance, and
 * those are then thinned by the rest of it, so that the two errors together stay inside. */
#include "asset/bake.h"

#include "asset/clip.h"
#include "asset/rig.h"
#include "base/error.h"
#include "base/sort.h"

enum { MOST_KEYS = 1 << 22, DEEPEST_CUT = 18 };

#define CUTTING_SHARE 0.2
#define THINNING_SHARE 0.7 /* What is left is for the places between probes, and for rounding. */
/* A formula has no keys to say where it turns, so it is probed at least this often. */
#define FORMULA_STEP (1.0 / 16)

typedef SINEWI_ARRAY(double) time_list;

typedef struct baker {
    sinew_context *context;
    const sinewi_signal *signal;
    double tolerance;
    sinewi_keys *keys;
    sinew_error *error;
} baker;

sinewi_value sinewi_value_mix(sinewi_part part, sinewi_value from, sinewi_value to, double fraction)
{
    if (part == SINEWI_ROTATION) {
        return sinewi_dquat_slerp(from, to, fraction);
    }
    for (int i = 0; i < 4; i++) {
        from.q[i] += fraction * (to.q[i] - from.q[i]);
    }
    return from;
}

/* Halfway round, which way a slerp goes is up to rounding. */
static bool can_join(sinewi_part part, const sinewi_key *from, const sinewi_key *to)
{
    return part != SINEWI_ROTATION || fabs(sinewi_dquat_dot(from->value, to->value)) > 0.1;
}

static bool stands_for_all_between(const sinewi_key *from, const sinewi_key *to, sinewi_part part, double tolerance)
{
    const double span = to->time - from->time;
    for (const sinewi_key *key = from + 1; key < to; key++) {
        const double fraction = span > 0 ? (key->time - from->time) / span : 0;
        const sinewi_value joined = sinewi_value_mix(part, from->value, to->value, fraction);
        if (!(sinewi_value_distance(part, joined, key->value) <= tolerance)) {
            return false;
        }
    }
    return can_join(part, from, to);
}

/* Doubling and then halving the stride keeps a long straight run from costing its square. */
static int32_t farthest_reach(const sinewi_key *from, int32_t most, sinewi_part part, double tolerance)
{
    int32_t good = 1, bad = most + 1;
    while (good + 1 < bad) {
        const int32_t tried = bad > most ? (int32_t)SINEWI_MIN(2 * (int64_t)good, most) : good + (bad - good) / 2;
        *(stands_for_all_between(from, from + tried, part, tolerance) ? &good : &bad) = tried;
    }
    return good;
}

void sinewi_thin(sinewi_keys *keys, sinewi_part part, double tolerance)
{
    int32_t kept = SINEWI_MIN(keys->count, 1);
    for (int32_t at = 0; at + 1 < keys->count; kept++) {
        at += farthest_reach(&keys->items[at], keys->count - 1 - at, part, tolerance);
        keys->items[kept] = keys->items[at];
        if (part == SINEWI_ROTATION) {
            keys->items[kept].value = sinewi_dquat_align(keys->items[kept].value, keys->items[kept - 1].value);
        }
    }
    keys->count = kept;
}

static sinewi_key sample(const baker *b, double time)
{
    return (sinewi_key){time, b->signal->sample(b->signal->user, time)};
}

static sinew_result too_many_keys(sinew_error *error)
{
    return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "baking it takes more than %d keys; allow a larger error", MOST_KEYS);
}

static sinew_result emit(baker *b, sinewi_key key)
{
    if (!sinewi_value_fits(key.value)) {
        return SINEWI_FAIL(b->error, SINEW_ERROR_DATA, "it is NaN or infinite at %g s", key.time);
    }
    if (b->keys->count >= MOST_KEYS) {
        return too_many_keys(b->error);
    }
    return SINEWI_PUSH(b->context, *b->keys, key) ? SINEW_OK : SINEWI_NO_MEMORY(b->error);
}

/* The probes are uneven, so that nothing that repeats can pass through all of them. */
static bool is_straight(const baker *b, sinewi_key from, sinewi_key to)
{
    static const double probes[] = {0.5, 0.211, 0.809, 0.057, 0.953, 0.382, 0.647};
    const sinewi_part part = b->signal->part;
    for (size_t i = 0; i < SINEWI_COUNT(probes); i++) {
        const sinewi_value truth = sample(b, from.time + probes[i] * (to.time - from.time)).value;
        const sinewi_value joined = sinewi_value_mix(part, from.value, to.value, probes[i]);
        /* Keys are floats, which cannot follow a huge value any closer than this. */
        const double grain = 1e-7 * sqrt(sinewi_dquat_dot(truth, truth));
        if (!(sinewi_value_distance(part, joined, truth) <= CUTTING_SHARE * b->tolerance + grain)) {
            return false;
        }
    }
    return can_join(part, &from, &to);
}

/* Adds the keys after `from`, up to and including `to`. */
static sinew_result cut(baker *b, sinewi_key from, sinewi_key to, int depth)
{
    const double middle_time = from.time + (to.time - from.time) / 2;
    if (depth == DEEPEST_CUT || middle_time <= from.time || middle_time >= to.time || is_straight(b, from, to)) {
        return emit(b, to);
    }
    const sinewi_key middle = sample(b, middle_time);
    SINEWI_TRY(cut(b, from, middle, depth + 1));
    return cut(b, middle, to, depth + 1);
}

static sinew_result bake_until(baker *b, double time)
{
    const sinewi_key from = b->keys->items[b->keys->count - 1];
    const sinewi_key arriving = {time, sample(b, nextafter(time, -HUGE_VAL)).value};
    const sinewi_key leaving = sample(b, time);
    const bool jumps = sinewi_value_distance(b->signal->part, arriving.value, leaving.value) > 0.01 * b->tolerance;
    SINEWI_TRY(cut(b, from, jumps ? arriving : leaving, 0));
    return jumps ? emit(b, leaving) : SINEW_OK;
}

static bool earlier(const void *a, const void *b)
{
    return *(const double *)a < *(const double *)b;
}

static sinew_result list_corners(const baker *b, double start, double end, time_list *corners)
{
    bool has_formula = false, fits = SINEWI_PUSH(b->context, *corners, end);
    for (int32_t c = 0; c < b->signal->curve_count; c++) {
        const sinew_curve *curve = b->signal->curves[c];
        if (curve == NULL || (c > 0 && curve == b->signal->curves[c - 1])) {
            continue;
        }
        has_formula |= curve->function != NULL;
        for (int32_t key = 0; fits && key < curve->key_count; key++) {
            fits = curve->times[key] >= end || SINEWI_PUSH(b->context, *corners, curve->times[key]);
        }
    }
    if (has_formula && !((end - start) / FORMULA_STEP < MOST_KEYS)) {
        return too_many_keys(b->error);
    }
    for (int32_t i = 1; fits && has_formula && start + i * FORMULA_STEP < end; i++) {
        fits = SINEWI_PUSH(b->context, *corners, start + i * FORMULA_STEP);
    }
    if (!fits) {
        return SINEWI_NO_MEMORY(b->error);
    }
    sinewi_sort(corners->items, (size_t)corners->count, sizeof(double), earlier);
    return SINEW_OK;
}

sinew_result sinewi_bake(sinew_context *context, const sinewi_signal *signal, double start, double end,
                         double tolerance, sinewi_keys *keys, sinew_error *error)
{
    baker b = {context, signal, tolerance, keys, error};
    keys->count = 0;
    if (!isfinite(end)) {
        return SINEWI_REFUSE(error, "it has no end; give the clip a duration");
    }
    time_list corners = {0};
    sinew_result result = list_corners(&b, start, end, &corners);
    if (result == SINEW_OK) {
        result = emit(&b, sample(&b, start));
    }
    for (int32_t i = 0; result == SINEW_OK && i < corners.count; i++) {
        if (corners.items[i] > keys->items[keys->count - 1].time) {
            result = bake_until(&b, corners.items[i]);
        }
    }
    SINEWI_FREE_ARRAY(context, corners);
    if (result == SINEW_OK) {
        sinewi_thin(keys, signal->part, THINNING_SHARE * tolerance);
    }
    return result;
}

typedef struct slot_signal {
    const sinewi_drivers *drivers;
    const sinew_rig *rig;
    int32_t slot;
    sinewi_part part;
} slot_signal;

static sinewi_value sample_slot(const void *user, double time)
{
    const slot_signal *s = user;
    return sinewi_drivers_sample(s->drivers, s->rig, s->slot, s->part, time);
}

sinew_result sinewi_bake_slot(const sinewi_drivers *drivers, const sinew_rig *rig, int32_t slot, sinewi_part part,
                              double end, double tolerance, sinewi_keys *keys, sinew_error *error)
{
    const slot_signal source = {drivers, rig, slot, part};
    const sinewi_signal signal = {part, sample_slot, &source, drivers->curves[part], 3};
    return sinewi_bake(rig->object.context, &signal, 0, end, tolerance, keys, error);
}

sinew_result sinewi_clip_add_keys(sinew_clip *clip, const sinew_curve *model, const sinewi_keys *keys,
                                  sinew_error *error)
{
    const size_t count = (size_t)keys->count, width = (size_t)sinewi_curve_width(model);
    sinewi_arena scratch = {clip->object.context, NULL};
    double *times = SINEWI_NEW(&scratch, double, count);
    float *values = sinewi_arena_allocate(&scratch, count, width * sizeof(float));
    if (times == NULL || values == NULL) {
        sinewi_arena_free(&scratch);
        return SINEWI_NO_MEMORY(error);
    }
    for (size_t key = 0; key < count; key++) {
        times[key] = keys->items[key].time;
        for (size_t i = 0; i < width; i++) {
            values[key * width + i] = (float)keys->items[key].value.q[i];
        }
    }
    sinew_curve curve;
    sinew_curve_init(&curve, sizeof curve);
    curve.property = model->property;
    curve.target = model->target;
    curve.target_parent = model->target_parent;
    curve.target_index = model->target_index;
    curve.axis = model->axis;
    curve.space = model->space;
    curve.euler_order = model->euler_order;
    curve.key_count = keys->count;
    curve.times = times;
    curve.values = values;
    const sinew_result result = sinew_clip_add_curve(clip, &curve, error);
    sinewi_arena_free(&scratch);
    return result;
}
