/* precise.h: vectors and affine frames in double precision, for what must not drift or is far from the origin. */
#ifndef SINEWI_PRECISE_H
#define SINEWI_PRECISE_H

#include "base/maths.h"

typedef struct sinewi_dvec {
    double x, y, z;
} sinewi_dvec;

typedef struct sinewi_dframe {
    sinewi_dvec axes[3], origin;
} sinewi_dframe;

static inline sinewi_dvec sinewi_dvec_widen(sinew_vec3 v)
{
    return (sinewi_dvec){v.x, v.y, v.z};
}

static inline sinew_vec3 sinewi_dvec_narrow(sinewi_dvec v)
{
    return (sinew_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline sinewi_dvec sinewi_dvec_add(sinewi_dvec a, sinewi_dvec b)
{
    return (sinewi_dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline sinewi_dvec sinewi_dvec_subtract(sinewi_dvec a, sinewi_dvec b)
{
    return (sinewi_dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline sinewi_dvec sinewi_dvec_scale(sinewi_dvec v, double factor)
{
    return (sinewi_dvec){v.x * factor, v.y * factor, v.z * factor};
}

/* from + way * amount */
static inline sinewi_dvec sinewi_dvec_along(sinewi_dvec from, sinewi_dvec way, double amount)
{
    return sinewi_dvec_add(from, sinewi_dvec_scale(way, amount));
}

static inline double sinewi_dvec_dot(sinewi_dvec a, sinewi_dvec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline sinewi_dvec sinewi_dvec_cross(sinewi_dvec a, sinewi_dvec b)
{
    return (sinewi_dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double sinewi_dvec_length(sinewi_dvec v)
{
    return sqrt(sinewi_dvec_dot(v, v));
}

/* Zero stays zero. */
static inline sinewi_dvec sinewi_dvec_direction(sinewi_dvec v)
{
    const double length = sinewi_dvec_length(v);
    return length > 0 ? (sinewi_dvec){v.x / length, v.y / length, v.z / length} : v;
}

static inline sinewi_dvec sinewi_dvec_absolute(sinewi_dvec v)
{
    return (sinewi_dvec){fabs(v.x), fabs(v.y), fabs(v.z)};
}

static inline sinewi_dframe sinewi_dframe_widen(const sinew_mat4 *matrix)
{
    return (sinewi_dframe){{sinewi_dvec_widen(sinewi_mat4_column(matrix, 0)),
                            sinewi_dvec_widen(sinewi_mat4_column(matrix, 1)),
                            sinewi_dvec_widen(sinewi_mat4_column(matrix, 2))},
                           sinewi_dvec_widen(sinewi_mat4_column(matrix, 3))};
}

static inline sinewi_dvec sinewi_dframe_vector(const sinewi_dframe *frame, sinewi_dvec v)
{
    return sinewi_dvec_along(sinewi_dvec_along(sinewi_dvec_scale(frame->axes[0], v.x), frame->axes[1], v.y),
                             frame->axes[2], v.z);
}

static inline sinewi_dvec sinewi_dframe_point(const sinewi_dframe *frame, sinewi_dvec point)
{
    return sinewi_dvec_add(frame->origin, sinewi_dframe_vector(frame, point));
}

/* How far a box with those half extents reaches along each axis, once the frame has turned it. */
static inline sinewi_dvec sinewi_dframe_reach(const sinewi_dframe *frame, sinewi_dvec half)
{
    const sinewi_dframe unsigned_frame = {.axes = {sinewi_dvec_absolute(frame->axes[0]),
                                                   sinewi_dvec_absolute(frame->axes[1]),
                                                   sinewi_dvec_absolute(frame->axes[2])}};
    return sinewi_dframe_vector(&unsigned_frame, half);
}

static inline sinewi_dvec sinewi_first_direction(sinewi_dvec a, sinewi_dvec b, sinewi_dvec c)
{
    return sinewi_dvec_direction(sinewi_dvec_dot(a, a) > 1e-24 ? a : sinewi_dvec_dot(b, b) > 1e-24 ? b : c);
}

/* Without its scale, shear or mirroring. An axis that is scaled to nothing is made up from the others. */
static inline sinewi_dframe sinewi_dframe_square(const sinewi_dframe *frame)
{
    const sinewi_dvec *given = frame->axes;
    const sinewi_dvec x =
        sinewi_first_direction(given[0], sinewi_dvec_cross(given[1], given[2]), (sinewi_dvec){1, 0, 0});
    const sinewi_dvec any = sinewi_dvec_cross(x, fabs(x.y) < 0.9 ? (sinewi_dvec){0, 1, 0} : (sinewi_dvec){0, 0, 1});
    const sinewi_dvec z = sinewi_first_direction(sinewi_dvec_cross(x, given[1]),
                                                 sinewi_dvec_cross(x, sinewi_dvec_cross(given[2], x)), any);
    return (sinewi_dframe){{x, sinewi_dvec_cross(z, x), z}, frame->origin};
}

/* False, with *out_inverse untouched, when it has none. */
static inline bool sinewi_dframe_invert(const sinewi_dframe *frame, sinewi_dframe *out_inverse)
{
    const sinewi_dvec *axes = frame->axes;
    const sinewi_dvec a = sinewi_dvec_cross(axes[1], axes[2]), b = sinewi_dvec_cross(axes[2], axes[0]),
                      c = sinewi_dvec_cross(axes[0], axes[1]);
    const double volume = sinewi_dvec_dot(axes[0], a);
    if (!(fabs(volume) > 1e-60)) {
        return false;
    }
    sinewi_dframe inverse = {.axes = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}}};
    for (int i = 0; i < 3; i++) {
        inverse.axes[i] = sinewi_dvec_scale(inverse.axes[i], 1 / volume);
    }
    inverse.origin = sinewi_dvec_scale(sinewi_dframe_vector(&inverse, frame->origin), -1);
    *out_inverse = inverse;
    return true;
}

#endif
