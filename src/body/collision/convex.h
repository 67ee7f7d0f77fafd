/* convex.h: a ray or an upright capsule against one box, capsule or triangle. */
#ifndef SINEWI_COLLISION_CONVEX_H
#define SINEWI_COLLISION_CONVEX_H

#include "base/precise.h"

/* A sinew_cast's shape and motion. */
typedef struct sinewi_sweep {
    sinewi_dvec origin, motion;
    double radius, half_height;
} sinewi_sweep;

typedef struct sinewi_touch {
    double fraction, depth;
    sinewi_dvec point, normal;
    bool on_face; /* The normal is known to be the surface's own, and not that of an edge or a corner. */
} sinewi_touch;

typedef struct sinewi_solid_box {
    sinewi_dframe frame; /* Its axes are square and of unit length. */
    double half[3];
} sinewi_solid_box;

typedef struct sinewi_solid_capsule {
    sinewi_dvec ends[2];
    double radius;
} sinewi_solid_capsule;

/* Each tells whether there is a touch within `limit` of the motion. The touch does not depend on the limit. */
bool sinewi_sweep_box(const sinewi_sweep *sweep, const sinewi_solid_box *box, double limit, sinewi_touch *touch);
bool sinewi_sweep_capsule(const sinewi_sweep *sweep, const sinewi_solid_capsule *capsule, double limit,
                          sinewi_touch *touch);
bool sinewi_sweep_triangle(const sinewi_sweep *sweep, const sinewi_dvec corners[3], double limit, sinewi_touch *touch);

#endif
