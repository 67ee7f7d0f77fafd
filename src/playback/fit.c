/* fit.c: chooses how one part of one block is stored, and at which times. It starts from the
 * source's own key times, and halves an interval until the kernels' curve follows the exact one. */
#include "base/sort.h"
#include "playback/packer.h"

/* Shares of a lane's tolerance. */
static const double negligible = 0.25, for_interpolation = 0.5;

enum {
    DEEPEST_SPLIT = 20,
    MOST_KNOTS_PER_INTERVAL = 2048, /* Noise can never be followed, and must not fill memory trying. */
    AMPLE_KNOTS_PER_INTERVAL = 32,  /* On average. A fit that needs more draws on the packer's spare ones. */
    CUBIC_SIZE_RATIO = 4            /* About how many linear frames take the room of a cubic one. */
};

typedef struct refiner {
    sinewi_packer *packer;
    sinewi_fit *fit;
    bool straight; /* Every curve is linear or stepped. */
    bool cubic;
    int64_t knot_limit;
    double lowest[SINEWI_LANES][3], highest[SINEWI_LANES][3];
} refiner;

static int32_t slot_in(const sinewi_packer *packer, const sinewi_fit *fit, int lane)
{
    return packer->rig->slot_of[fit->block * SINEWI_LANES + lane];
}

sinewi_value sinewi_fit_sample(sinewi_packer *packer, const sinewi_fit *fit, int lane, double time)
{
    if (!fit->varies[lane]) {
        return fit->first[lane];
    }
    const int32_t slot = slot_in(packer, fit, lane);
    const sinewi_value value = sinewi_drivers_sample(&packer->drivers[slot], packer->rig, slot, fit->part, time);
    if (sinewi_value_fits(value)) {
        return value;
    }
    if (packer->bad_slot == SINEW_NONE) {
        packer->bad_slot = slot;
        packer->bad_time = time;
    }
    return sinewi_rest_value(packer->rig, slot, fit->part);
}

static sinewi_value aligned(const sinewi_fit *fit, sinewi_value value, sinewi_value guide)
{
    return fit->part == SINEWI_ROTATION ? sinewi_dquat_align(value, guide) : value;
}

void sinewi_fit_bend(sinewi_packer *packer, const sinewi_fit *fit, int lane, double start, double end, sinewi_arc *arc)
{
    const double third = (end - start) / 3;
    const sinewi_value early = aligned(fit, sinewi_fit_sample(packer, fit, lane, start + third), arc->a);
    const sinewi_value late = aligned(fit, sinewi_fit_sample(packer, fit, lane, end - third), arc->a);
    for (int i = 0; i < 4; i++) {
        const double early_bulge = early.q[i] - (2 * arc->a.q[i] + arc->b.q[i]) / 3;
        const double late_bulge = late.q[i] - (arc->a.q[i] + 2 * arc->b.q[i]) / 3;
        arc->d.q[i] = 13.5 * (late_bulge - early_bulge);
        arc->c.q[i] = 4.5 * early_bulge - arc->d.q[i] / 3;
    }
}

static double slerp_weight(double f, double cosine)
{
    float terms[3];
    sinewi_slerp_terms((float)f, terms);
    return terms[0] + cosine * (terms[1] + cosine * terms[2]);
}

/* How far the kernels would be from `exact` at fraction f of the arc. */
static double stray(const refiner *r, const sinewi_arc *arc, double f, sinewi_value exact)
{
    const bool turns = r->fit->part == SINEWI_ROTATION;
    const double cosine = sinewi_dquat_dot(arc->a, arc->b);
    const double from = turns && !r->cubic ? slerp_weight(1 - f, cosine) : 1 - f;
    const double to = turns && !r->cubic ? slerp_weight(f, cosine) : f;
    sinewi_value value;
    for (int i = 0; i < 4; i++) {
        value.q[i] = from * arc->a.q[i] + to * arc->b.q[i] + f * (1 - f) * (arc->c.q[i] + f * arc->d.q[i]);
    }
    if (!turns) {
        return sinewi_value_distance(r->fit->part, value, exact);
    }
    /* The length matters too, if less: it acts as a weight in a blend. */
    return sinewi_value_distance(SINEWI_ROTATION, sinewi_dquat_normalize(value), exact) +
           fabs(sinewi_dquat_dot(value, value) - 1) / 16;
}

static void note_range(refiner *r, int lane, sinewi_value value)
{
    for (int i = 0; i < 3; i++) {
        r->lowest[lane][i] = fmin(r->lowest[lane][i], value.q[i]);
        r->highest[lane][i] = fmax(r->highest[lane][i], value.q[i]);
    }
}

static bool lane_follows(refiner *r, int lane, double start, double end)
{
    /* Slerp strays most near the first two. The rest are uneven, so that no wave hides from all. */
    static const double probes[] = {0.21, 0.79, 0.5, 0.04, 0.96, 0.11, 0.89, 0.41, 0.62};
    sinewi_arc arc = {.a = sinewi_fit_sample(r->packer, r->fit, lane, start)};
    arc.b = aligned(r->fit, sinewi_fit_sample(r->packer, r->fit, lane, sinewi_just_before(end)), arc.a);
    note_range(r, lane, arc.a);
    note_range(r, lane, arc.b);
    const double allowed = for_interpolation * r->fit->tolerance[lane];
    if (r->straight) {
        /* A line is followed exactly, and a slerp to within this much of the cube of y. */
        const double y = r->fit->part == SINEWI_ROTATION ? 1 - sinewi_dquat_dot(arc.a, arc.b) : 0;
        if (0.02 * y * y * y <= allowed) {
            return true;
        }
    }
    if (r->cubic) {
        sinewi_fit_bend(r->packer, r->fit, lane, start, end, &arc);
    }
    for (size_t i = 0; i < (r->straight ? 3 : SINEWI_COUNT(probes)); i++) {
        const sinewi_value exact = sinewi_fit_sample(r->packer, r->fit, lane, start + probes[i] * (end - start));
        if (stray(r, &arc, probes[i], exact) > allowed) {
            return false;
        }
    }
    return true;
}

/* Adds the knots that are needed strictly between two times. */
static bool split(refiner *r, double start, double end, int depth)
{
    bool follows = true;
    for (int lane = 0; lane < SINEWI_LANES && follows; lane++) {
        follows = !r->fit->varies[lane] || lane_follows(r, lane, start, end);
    }
    const sinewi_knot middle = {(start + end) / 2, false};
    if (follows || depth == DEEPEST_SPLIT || r->fit->knots.count >= r->knot_limit ||
        !(middle.time > start && middle.time < end)) {
        return true;
    }
    return split(r, start, middle.time, depth + 1) && SINEWI_PUSH(r->packer->context, r->fit->knots, middle) &&
           split(r, middle.time, end, depth + 1);
}

static bool jumps_at(refiner *r, double time)
{
    bool jumps = false;
    for (int lane = 0; lane < SINEWI_LANES; lane++) {
        const sinewi_value at = sinewi_fit_sample(r->packer, r->fit, lane, time);
        const sinewi_value before = sinewi_fit_sample(r->packer, r->fit, lane, sinewi_just_before(time));
        note_range(r, lane, at);
        jumps |= sinewi_value_distance(r->fit->part, at, before) > negligible * r->fit->tolerance[lane];
    }
    return jumps;
}

/* Fills the fit's knots. It gives up, leaving more than `most`, when that many will not do. */
static bool refine(refiner *r, const sinewi_knots *seeds, int64_t most)
{
    sinewi_knots *knots = &r->fit->knots;
    const int64_t ample = (int64_t)seeds->count * AMPLE_KNOTS_PER_INTERVAL;
    const int64_t most_split = SINEWI_MIN(most, ample + r->packer->spare_knots);
    knots->count = 0;
    for (int32_t i = 0; i < seeds->count && knots->count <= most; i++) {
        const double time = seeds->items[i].time;
        r->knot_limit = SINEWI_MIN(most_split, (int64_t)knots->count + MOST_KNOTS_PER_INTERVAL);
        if (i > 0 && !split(r, seeds->items[i - 1].time, time, 0)) {
            return false;
        }
        const sinewi_knot knot = {time, i > 0 && jumps_at(r, time)};
        if (!SINEWI_PUSH(r->packer->context, *knots, knot)) {
            return false;
        }
    }
    r->packer->spare_knots -= SINEWI_MIN(SINEWI_MAX(knots->count - ample, 0), r->packer->spare_knots);
    return true;
}

static bool earlier(const void *a, const void *b)
{
    return ((const sinewi_knot *)a)->time < ((const sinewi_knot *)b)->time;
}

static bool add_seeds(const sinewi_packer *packer, const sinew_curve *curve, sinewi_knots *seeds)
{
    const double count = curve->function ? ceil(packer->duration * SINEWI_FUNCTION_KNOTS_PER_SECOND) : curve->key_count;
    if (!SINEWI_RESERVE(packer->context, *seeds, seeds->count + (int64_t)count)) {
        return false;
    }
    for (int32_t i = 0; i < count; i++) {
        const double time = curve->function ? packer->duration * i / count : curve->times[i];
        seeds->items[seeds->count++] = (sinewi_knot){time > 0 ? fmin(time, packer->duration) : 0, false};
    }
    return true;
}

/* The ends of the clip and the key times of every lane that varies, in order and once each. */
static bool gather_seeds(refiner *r, sinewi_knots *seeds)
{
    const sinewi_packer *packer = r->packer;
    if (!SINEWI_RESERVE(packer->context, *seeds, 2)) {
        return false;
    }
    seeds->items[seeds->count++] = (sinewi_knot){0, false};
    seeds->items[seeds->count++] = (sinewi_knot){packer->duration, false};
    for (int lane = 0; lane < SINEWI_LANES; lane++) {
        for (int axis = 0; r->fit->varies[lane] && axis < 3; axis++) {
            const sinew_curve *const *axes = packer->drivers[slot_in(packer, r->fit, lane)].curves[r->fit->part];
            if (axes[axis] != NULL && (axis == 0 || axes[axis] != axes[axis - 1])) {
                r->straight &= sinewi_curve_is_straight(axes[axis]);
                if (!add_seeds(packer, axes[axis], seeds)) {
                    return false;
                }
            }
        }
    }
    sinewi_sort(seeds->items, (size_t)seeds->count, sizeof *seeds->items, earlier);
    int32_t kept = 1;
    for (int32_t i = 1; i < seeds->count; i++) {
        if (seeds->items[i].time > seeds->items[kept - 1].time) {
            seeds->items[kept++] = seeds->items[i];
        }
    }
    seeds->count = kept;
    return true;
}

static bool fits_in_shorts(const refiner *r)
{
    for (int lane = 0; lane < SINEWI_LANES; lane++) {
        double squares = 0;
        for (int i = 0; i < 3; i++) {
            const double half_step = (r->highest[lane][i] - r->lowest[lane][i]) / (4 * 32767.0);
            squares += half_step * half_step;
        }
        if ((r->fit->part == SINEWI_ROTATION ? SINEWI_SHORT_ROTATION_ERROR : sqrt(squares)) > r->fit->tolerance[lane]) {
            return false;
        }
    }
    return true;
}

static bool fit_animated(sinewi_packer *packer, sinewi_fit *fit)
{
    refiner r = {.packer = packer, .fit = fit, .straight = true};
    for (int i = 0; i < SINEWI_LANES * 3; i++) {
        r.lowest[i / 3][i % 3] = r.highest[i / 3][i % 3] = fit->first[i / 3].q[i % 3];
    }
    sinewi_knots seeds = {0};
    bool fitted = gather_seeds(&r, &seeds);
    const int64_t most_linear = r.straight ? INT32_MAX : (int64_t)seeds.count * CUBIC_SIZE_RATIO;
    fitted = fitted && refine(&r, &seeds, most_linear);
    r.cubic = fit->knots.count > most_linear;
    fitted = fitted && (!r.cubic || refine(&r, &seeds, INT32_MAX));
    fit->form = r.cubic ? SINEWI_FORM_CUBIC : fits_in_shorts(&r) ? SINEWI_FORM_SHORT : SINEWI_FORM_FLOAT;
    SINEWI_FREE_ARRAY(packer->context, seeds);
    return fitted;
}

bool sinewi_fit_part(sinewi_packer *packer, sinewi_fit *fit)
{
    bool animated = false, away = false;
    for (int lane = 0; lane < SINEWI_LANES; lane++) {
        const int32_t slot = slot_in(packer, fit, lane);
        /* A lane that is not keyed gets no weight, so any value will do: its rest, as the kernels have it. */
        fit->varies[lane] = false;
        fit->tolerance[lane] = HUGE_VAL;
        fit->first[lane] = (sinewi_value){{0}};
        for (int row = 0; row < fit->rows; row++) {
            fit->first[lane].q[row] = packer->rig->rest[fit->block].row[sinewi_first_row(fit->part) + row].lane[lane];
        }
        if (slot == SINEW_NONE || fit->rows == 0 || !sinewi_drives_any(&packer->drivers[slot])) {
            continue;
        }
        const sinewi_value rest = fit->first[lane];
        fit->tolerance[lane] = packer->budget[slot][fit->part];
        fit->varies[lane] = true;
        fit->first[lane] = sinewi_fit_sample(packer, fit, lane, 0);
        const double spread = sinewi_drivers_spread(&packer->drivers[slot], packer->rig, slot, fit->part);
        fit->varies[lane] = packer->duration > 0 && spread > negligible * fit->tolerance[lane];
        animated |= fit->varies[lane];
        away |= sinewi_value_distance(fit->part, fit->first[lane], rest) > negligible * fit->tolerance[lane];
    }
    fit->form = away ? SINEWI_FORM_CONSTANT : SINEWI_FORM_REST;
    return !animated || fit_animated(packer, fit);
}
