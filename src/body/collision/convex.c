/* convex.c: the gap to a convex shape is a convex function of the distance moved, so Newton's method closes on the
 * first touch from before it and can never step through. Each shape need only say where it is nearest to a segment. */
#include "body/collision/convex.h"

#include "base/memory.h"

enum { MOST_NEWTON_STEPS = 40 };

/* Nearer than this, a segment is inside, and the difference of two points gives no direction. */
static const double no_distance = 1e-9;

/* Fills in the touch's point, normal and on_face, for the upright segment that rises by `rise` from `foot`. Returns
 * the distance, which is negative inside. */
typedef double nearest_function(const void *shape, sinewi_dvec foot, double rise, sinewi_touch *touch);

static inline bool close_in(const sinewi_sweep *sweep, nearest_function *nearest, const void *shape, double limit,
                            sinewi_touch *touch)
{
    const sinewi_dvec foot = {sweep->origin.x, sweep->origin.y - sweep->half_height, sweep->origin.z};
    const double length = sinewi_dvec_length(sweep->motion),
                 tolerance = 1e-7 * sweep->radius + 1e-12 * length + no_distance;
    touch->fraction = touch->depth = 0;
    for (int step = 0; step < MOST_NEWTON_STEPS; step++) {
        const sinewi_dvec at = sinewi_dvec_along(foot, sweep->motion, touch->fraction);
        const double gap = nearest(shape, at, 2 * sweep->half_height, touch) - sweep->radius;
        if (step == 0 && gap < -tolerance) {
            touch->depth = -gap;
            return sweep->radius > 0;
        }
        const double closing = -sinewi_dvec_dot(touch->normal, sweep->motion);
        if (closing <= 1e-9 * length) {
            return false;
        }
        if (gap <= tolerance) {
            return true;
        }
        touch->fraction += gap / closing;
        if (touch->fraction > limit) {
            return false;
        }
    }
    return true;
}

/* ---- Boxes ---- */

static void into_box(const sinewi_solid_box *box, sinewi_dvec vector, double local[3])
{
    for (int i = 0; i < 3; i++) {
        local[i] = sinewi_dvec_dot(box->frame.axes[i], vector);
    }
}

/* Half the rate at which the squared distance to the box changes, at `share` of the segment. */
static double distance_slope(const double half[3], const double start[3], const double way[3], double share)
{
    double slope = 0;
    for (int i = 0; i < 3; i++) {
        const double at = start[i] + way[i] * share;
        slope += (at - sinewi_clamp(at, -half[i], half[i])) * way[i];
    }
    return slope;
}

/* That slope only grows, and is linear between the places where the segment crosses a face's plane. */
static double nearest_share(const double half[3], const double start[3], const double way[3])
{
    double low = 0, low_slope = distance_slope(half, start, way, 0);
    if (low_slope >= 0) {
        return 0;
    }
    double high = 1, high_slope = distance_slope(half, start, way, 1);
    if (high_slope < 0) {
        return 1;
    }
    for (int face = 0; face < 6; face++) {
        const int i = face / 2;
        const double share = way[i] != 0 ? ((face % 2 ? half[i] : -half[i]) - start[i]) / way[i] : 0;
        if (share > low && share < high) {
            const double slope = distance_slope(half, start, way, share);
            *(slope < 0 ? &low : &high) = share;
            *(slope < 0 ? &low_slope : &high_slope) = slope;
        }
    }
    return low + (high - low) * (low_slope / (low_slope - high_slope));
}

/* The face through which the segment leaves soonest; of equals, the highest. */
static double leave_box(const sinewi_solid_box *box, const double start[3], const double way[3], sinewi_touch *touch)
{
    double best = -HUGE_VAL;
    for (int face = 0; face < 6; face++) {
        const int i = face / 2;
        const double sign = face % 2 ? 1 : -1;
        const double distance = sign * start[i] + SINEWI_MIN(sign * way[i], 0) - box->half[i];
        const sinewi_dvec normal = sinewi_dvec_scale(box->frame.axes[i], sign);
        if (face == 0 || distance > best || (distance == best && normal.y > touch->normal.y)) {
            best = distance;
            touch->normal = normal;
        }
    }
    touch->on_face = true;
    return best;
}

static double nearest_to_box(const void *shape, sinewi_dvec foot, double rise, sinewi_touch *touch)
{
    const sinewi_solid_box *box = shape;
    const sinewi_dvec *axes = box->frame.axes;
    const double way[3] = {axes[0].y * rise, axes[1].y * rise, axes[2].y * rise};
    double start[3], on[3], off[3];
    into_box(box, sinewi_dvec_subtract(foot, box->frame.origin), start);
    const double share = nearest_share(box->half, start, way);
    for (int i = 0; i < 3; i++) {
        const double at = start[i] + way[i] * share;
        on[i] = sinewi_clamp(at, -box->half[i], box->half[i]);
        off[i] = at - on[i];
    }
    touch->point = sinewi_dframe_point(&box->frame, (sinewi_dvec){on[0], on[1], on[2]});
    const double distance = sinewi_dvec_length((sinewi_dvec){off[0], off[1], off[2]});
    if (distance < no_distance) {
        return leave_box(box, start, way, touch);
    }
    touch->normal =
        sinewi_dframe_vector(&box->frame, (sinewi_dvec){off[0] / distance, off[1] / distance, off[2] / distance});
    touch->on_face = (off[0] != 0) + (off[1] != 0) + (off[2] != 0) == 1;
    return distance;
}

static bool ray_hits_box(const sinewi_sweep *ray, const sinewi_solid_box *box, double limit, sinewi_touch *touch)
{
    double start[3], way[3], enter = -HUGE_VAL, leave = limit;
    into_box(box, sinewi_dvec_subtract(ray->origin, box->frame.origin), start);
    into_box(box, ray->motion, way);
    int axis = 0;
    for (int i = 0; i < 3; i++) {
        if (way[i] == 0) {
            if (fabs(start[i]) > box->half[i]) {
                return false;
            }
            continue;
        }
        const double face = way[i] > 0 ? -box->half[i] : box->half[i];
        const double in = (face - start[i]) / way[i], out = (-face - start[i]) / way[i];
        axis = in > enter ? i : axis;
        enter = SINEWI_MAX(enter, in);
        leave = SINEWI_MIN(leave, out);
    }
    *touch = (sinewi_touch){enter, 0, sinewi_dvec_along(ray->origin, ray->motion, enter),
                            sinewi_dvec_scale(box->frame.axes[axis], way[axis] > 0 ? -1 : 1), true};
    return enter >= 0 && enter <= leave;
}

bool sinewi_sweep_box(const sinewi_sweep *sweep, const sinewi_solid_box *box, double limit, sinewi_touch *touch)
{
    return sweep->radius > 0 ? close_in(sweep, nearest_to_box, box, limit, touch)
                             : ray_hits_box(sweep, box, limit, touch);
}

/* ---- Capsules ---- */

/* From the nearest point of the edge, which is written, to the nearest of the upright segment. */
static sinewi_dvec edge_to_segment(sinewi_dvec from, sinewi_dvec to, sinewi_dvec foot, double rise,
                                   sinewi_dvec *out_point)
{
    const sinewi_dvec edge = sinewi_dvec_subtract(to, from), offset = sinewi_dvec_subtract(foot, from);
    const double across = edge.x * edge.x + edge.z * edge.z, whole = across + edge.y * edge.y;
    const double seen_from_above = across > 0 ? (offset.x * edge.x + offset.z * edge.z) / across : edge.y < 0;
    const double height = sinewi_clamp(edge.y * sinewi_clamp(seen_from_above, 0, 1) - offset.y, 0, rise);
    const sinewi_dvec target = {offset.x, offset.y + height, offset.z};
    const double share = whole > 0 ? sinewi_clamp(sinewi_dvec_dot(target, edge) / whole, 0, 1) : 0;
    *out_point = sinewi_dvec_along(from, edge, share);
    return sinewi_dvec_along(target, edge, -share);
}

static double nearest_to_capsule(const void *shape, sinewi_dvec foot, double rise, sinewi_touch *touch)
{
    const sinewi_solid_capsule *capsule = shape;
    const sinewi_dvec off = edge_to_segment(capsule->ends[0], capsule->ends[1], foot, rise, &touch->point);
    const double distance = sinewi_dvec_length(off);
    touch->normal = distance < no_distance ? (sinewi_dvec){1, 0, 0} : sinewi_dvec_scale(off, 1 / distance);
    touch->point = sinewi_dvec_along(touch->point, touch->normal, capsule->radius);
    touch->on_face = true;
    return distance - capsule->radius;
}

bool sinewi_sweep_capsule(const sinewi_sweep *sweep, const sinewi_solid_capsule *capsule, double limit,
                          sinewi_touch *touch)
{
    return close_in(sweep, nearest_to_capsule, capsule, limit, touch);
}

/* ---- Triangles ---- */

typedef struct triangle {
    const sinewi_dvec *corners;
    sinewi_dvec normal;
    double slack; /* So that no ray slips between two neighbours. */
} triangle;

/* Whether the point is inside, seen along the normal. */
static bool covers(const triangle *t, sinewi_dvec point)
{
    for (int i = 0; i < 3; i++) {
        const sinewi_dvec edge = sinewi_dvec_subtract(t->corners[(i + 1) % 3], t->corners[i]);
        if (sinewi_dvec_dot(sinewi_dvec_cross(edge, sinewi_dvec_subtract(point, t->corners[i])), t->normal) <
            -t->slack) {
            return false;
        }
    }
    return true;
}

static double nearest_to_triangle(const void *shape, sinewi_dvec foot, double rise, sinewi_touch *touch)
{
    const triangle *t = shape;
    const double low = sinewi_dvec_dot(sinewi_dvec_subtract(foot, t->corners[0]), t->normal),
                 high = low + t->normal.y * rise;
    const bool crosses = (low < 0) != (high < 0);
    const double share = crosses ? low / (low - high) : fabs(high) < fabs(low);
    const sinewi_dvec at = {foot.x, foot.y + rise * share, foot.z};
    const double side = low + (high - low) * share;
    touch->on_face = covers(t, at);
    if (touch->on_face) {
        /* What passes through is pushed out of the front. */
        touch->point = sinewi_dvec_along(at, t->normal, -side);
        touch->normal = sinewi_dvec_scale(t->normal, crosses || side >= 0 ? 1 : -1);
        return crosses ? SINEWI_MIN(low, high) : fabs(side);
    }
    sinewi_dvec off = edge_to_segment(t->corners[2], t->corners[0], foot, rise, &touch->point);
    for (int i = 0; i < 2; i++) {
        sinewi_dvec point;
        const sinewi_dvec other = edge_to_segment(t->corners[i], t->corners[i + 1], foot, rise, &point);
        if (sinewi_dvec_dot(other, other) < sinewi_dvec_dot(off, off)) {
            off = other;
            touch->point = point;
        }
    }
    const double distance = sinewi_dvec_length(off);
    touch->normal = distance < no_distance ? t->normal : sinewi_dvec_scale(off, 1 / distance);
    return distance;
}

bool sinewi_sweep_triangle(const sinewi_sweep *sweep, const sinewi_dvec corners[3], double limit, sinewi_touch *touch)
{
    const sinewi_dvec across =
        sinewi_dvec_cross(sinewi_dvec_subtract(corners[1], corners[0]), sinewi_dvec_subtract(corners[2], corners[0]));
    const double area = sinewi_dvec_length(across);
    if (area == 0) {
        return false;
    }
    const triangle t = {corners, sinewi_dvec_scale(across, 1 / area), area * 1e-9};
    const double start = sinewi_dvec_dot(sinewi_dvec_subtract(sweep->origin, corners[0]), t.normal);
    const double end = start + sinewi_dvec_dot(sweep->motion, t.normal);
    const double reach = sweep->radius + sweep->half_height * fabs(t.normal.y);
    if (SINEWI_MIN(start, end) > reach || SINEWI_MAX(start, end) < -reach) {
        return false;
    }
    if (sweep->radius > 0) {
        return close_in(sweep, nearest_to_triangle, &t, limit, touch);
    }
    if (start == end) {
        return false;
    }
    const double fraction = start / (start - end);
    *touch = (sinewi_touch){fraction, 0, sinewi_dvec_along(sweep->origin, sweep->motion, fraction),
                            sinewi_dvec_scale(t.normal, end < start ? 1 : -1), true};
    return fraction <= limit && covers(&t, touch->point);
}
