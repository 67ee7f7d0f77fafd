#include "formats/roblox/fit.h"

#include "asset/bake.h"
#include "asset/curve.h"
#include "base/sort.h"
#include "formats/roblox/vocabulary.h"

enum { PROBES = 16, MOST_KEYS = 1 << 21, MOST_MISSES = 5000, FORMULA_RATE = 16 };

/* Errors below this are rounding. */
#define EXACT 2e-6
/* The rest of the tolerance is for the places between probes. */
#define PROBED_SHARE 0.8

typedef struct fitter {
    sinewi_sink *sink;
    const sinewi_motion *motion;
    sinewi_fit *fit;
} fitter;

/* A way from one key to the next, with the motion that it has to follow. */
typedef struct span {
    sinewi_fitted_key from, to;
    double fractions[PROBES];
    sinewi_sample truth[PROBES];
} span;

static const sinew_segment linear = {SINEW_INTERPOLATION_LINEAR, SINEW_EASING_NONE, SINEW_EASE_IN};
static const sinew_segment constant = {SINEW_INTERPOLATION_STEP, SINEW_EASING_NONE, SINEW_EASE_IN};
static const sinew_segment cubic = {SINEW_INTERPOLATION_CUBIC, SINEW_EASING_NONE, SINEW_EASE_IN};

static sinewi_sample sample(const fitter *f, double time, const sinewi_sample *near)
{
    return f->motion->sample(f->motion->user, time, near);
}

/* How the curve leaves `time`, if the target can say that; otherwise linear. */
static sinew_segment segment_at(const fitter *f, const sinew_curve *curve, double time)
{
    if (curve == NULL || curve->function != NULL) {
        return linear;
    }
    const sinew_segment segment = curve->segments ? curve->segments[sinewi_curve_key_at(curve, time)] : curve->segment;
    uint32_t style, direction;
    if (segment.interpolation == SINEW_INTERPOLATION_STEP) {
        return constant;
    }
    return f->motion->kind == SINEWI_KEYS_OF_POSES && sinewi_segment_to_pose(segment, &style, &direction) ? segment
                                                                                                          : linear;
}

/* The cubic through both ends and the two points a third of the way in. */
static void find_slopes(const fitter *f, span *s)
{
    const double length = s->to.time - s->from.time, start = s->from.value.vector.q[0];
    const double first = sample(f, s->from.time + length / 3, &s->from.value).vector.q[0] - start;
    const double second = sample(f, s->from.time + 2 * length / 3, &s->from.value).vector.q[0] - start;
    const double end = s->to.value.vector.q[0] - start;
    s->from.out_slope = (9 * first - 4.5 * second + end) / length;
    s->to.in_slope = (4.5 * first - 9 * second + 5.5 * end) / length;
}

static sinewi_sample follow(const span *s, sinew_segment segment, double u)
{
    sinewi_sample value = s->from.value;
    if (segment.interpolation == SINEW_INTERPOLATION_CUBIC) {
        const double length = s->to.time - s->from.time;
        value.vector.q[0] += u * u * (3 - 2 * u) * (s->to.value.vector.q[0] - value.vector.q[0]) +
                             length * u * (1 - u) * ((1 - u) * s->from.out_slope - u * s->to.in_slope);
    } else if (segment.interpolation == SINEW_INTERPOLATION_LINEAR) {
        u = sinew_ease(segment.easing, segment.direction, u);
        value.vector = sinewi_value_mix(SINEWI_TRANSLATION, value.vector, s->to.value.vector, u);
        value.rotation = sinewi_value_mix(SINEWI_ROTATION, value.rotation, s->to.value.rotation, u);
    }
    return value;
}

/* It stops early, once past `limit`. */
static double error_of(const span *s, sinew_segment segment, double limit)
{
    double worst = 0;
    for (int i = 0; i < PROBES && worst <= limit; i++) {
        const sinewi_sample got = follow(s, segment, s->fractions[i]), *want = &s->truth[i];
        /* Keys are floats, which cannot follow a huge value any closer than this. */
        const double grain = 1e-7 * sqrt(sinewi_dquat_dot(want->vector, want->vector));
        worst = fmax(worst, sinewi_value_distance(SINEWI_TRANSLATION, got.vector, want->vector) - grain);
        worst = fmax(worst, sinewi_value_distance(SINEWI_ROTATION, got.rotation, want->rotation));
    }
    return worst;
}

/* Sets the best segment, and gives its error. The motion's own are tried first, and win ties. */
static double choose_segment(const fitter *f, span *s)
{
    for (int i = 0; i < PROBES; i++) {
        /* The last is near enough to the end to see a jump there. */
        s->fractions[i] = i + 1 < PROBES ? (i + 0.5) / (PROBES - 1) : 0.999;
        s->truth[i] = sample(f, s->from.time + s->fractions[i] * (s->to.time - s->from.time), &s->from.value);
    }
    const size_t own_count = SINEWI_COUNT(f->motion->curves);
    const sinew_segment others[] = {linear, constant, cubic};
    const size_t count = own_count + 2 + (f->motion->kind == SINEWI_KEYS_OF_FLOATS);
    double least = HUGE_VAL;
    for (size_t i = 0; i < count && least > EXACT; i++) {
        const sinew_curve *const *curves = f->motion->curves;
        if (i < own_count && (curves[i] == NULL || (i > 0 && curves[i] == curves[i - 1]))) {
            continue;
        }
        const sinew_segment segment = i < own_count ? segment_at(f, curves[i], s->from.time) : others[i - own_count];
        if (segment.interpolation == SINEW_INTERPOLATION_CUBIC) {
            find_slopes(f, s);
        }
        const double error = error_of(s, segment, least);
        if (error < least) {
            least = error;
            s->from.segment = segment;
        }
    }
    if (s->from.segment.interpolation != SINEW_INTERPOLATION_CUBIC) {
        s->from.out_slope = s->to.in_slope = 0;
    }
    return least;
}

static void add_key(const fitter *f, sinewi_fitted_key key)
{
    key.segment = segment_at(f, f->motion->curves[0], key.time);
    if (!sinewi_value_fits(key.value.vector) || !sinewi_value_fits(key.value.rotation)) {
        sinewi_outfile_fail(&f->sink->out, SINEW_ERROR_DATA, "a curve is NaN or infinite at %g s", key.time);
    } else if (f->fit->key_count++ >= MOST_KEYS) {
        sinewi_outfile_fail(&f->sink->out, SINEW_ERROR_LIMIT, "it takes more than %d keys; allow a larger error",
                            MOST_KEYS);
    } else if (!SINEWI_PUSH(f->sink->context, f->fit->keys, key)) {
        sinewi_outfile_fail(&f->sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
}

/* Adds keys after the last one, up to and including one at `time`. */
static void reach(const fitter *f, double time)
{
    while (sinewi_sink_ok(f->sink)) {
        sinewi_fitted_key *last = &f->fit->keys.items[f->fit->keys.count - 1];
        span s = {.from = *last, .to = {.time = time, .value = sample(f, time, &last->value)}};
        const double error = choose_segment(f, &s);
        const double ticks = (time - last->time) * SINEWI_TICKS_A_SECOND;
        f->fit->baked = f->fit->baked || error > 5 * EXACT;
        const bool close = error <= PROBED_SHARE * f->motion->tolerance;
        if (!close && ticks < 1.99 && ++f->fit->miss_count > MOST_MISSES) {
            sinewi_outfile_fail(&f->sink->out, SINEW_ERROR_LIMIT,
                                "near %g s it moves too fast for keys to follow; allow a larger error", time);
        } else if (close || ticks < 1.99) {
            *last = s.from;
            add_key(f, s.to);
            return;
        }
        reach(f, round((last->time + time) / 2 * SINEWI_TICKS_A_SECOND) / SINEWI_TICKS_A_SECOND);
    }
}

static bool earlier(const void *a, const void *b)
{
    return *(const double *)a < *(const double *)b;
}

static bool list_corners(const fitter *f)
{
    const sinewi_motion *motion = f->motion;
    sinewi_fit *fit = f->fit;
    sinew_context *context = f->sink->context;
    fit->corners.count = 0;
    bool has_formula = false, fits = true;
    for (size_t c = 0; c < SINEWI_COUNT(motion->curves); c++) {
        const sinew_curve *curve = motion->curves[c];
        if (curve != NULL && (c == 0 || curve != motion->curves[c - 1])) {
            has_formula = has_formula || curve->function != NULL;
            for (int32_t key = 0; fits && key < curve->key_count; key++) {
                fits = SINEWI_PUSH(context, fit->corners, fmin(curve->times[key], motion->duration));
            }
        }
    }
    /* A formula has no keys to say where it turns. */
    for (int32_t i = 1; fits && has_formula && i <= MOST_KEYS && i < motion->duration * FORMULA_RATE; i++) {
        fits = SINEWI_PUSH(context, fit->corners, (double)i / FORMULA_RATE);
    }
    if (fits && (has_formula || motion->to_the_end)) {
        fits = SINEWI_PUSH(context, fit->corners, motion->duration);
    }
    sinewi_sort(fit->corners.items, (size_t)fit->corners.count, sizeof(double), earlier);
    return fits;
}

bool sinewi_fit_motion(sinewi_sink *sink, const sinewi_motion *motion, sinewi_fit *fit)
{
    const fitter f = {sink, motion, fit};
    const sinewi_sample zero = {{{0}}, {{0}}};
    fit->keys.count = 0;
    if (!list_corners(&f)) {
        sinewi_outfile_fail(&sink->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    add_key(&f, (sinewi_fitted_key){.value = sample(&f, 0, &zero)});
    for (int32_t i = 0; i < fit->corners.count && sinewi_sink_ok(sink); i++) {
        if (fit->corners.items[i] > fit->keys.items[fit->keys.count - 1].time) {
            reach(&f, fit->corners.items[i]);
        }
    }
    return sinewi_sink_ok(sink);
}

void sinewi_fit_free(sinewi_fit *fit, sinew_context *context)
{
    SINEWI_FREE_ARRAY(context, fit->keys);
    SINEWI_FREE_ARRAY(context, fit->corners);
}
