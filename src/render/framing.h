/* framing.h: the inside of a framing: the points that lie furthest along each of many axes. They
 * stand for the convex hull, to within a few percent, at a fixed size. */
#ifndef SINEWI_FRAMING_H
#define SINEWI_FRAMING_H

#include "base/object.h"
#include "sinew/framing.h"

/* Every direction whose components are whole numbers from -2 to 2, one for each pair of opposites. */
enum { SINEWI_EXTREME_AXES = 49 };

typedef struct sinewi_extremes {
    sinew_vec3 axes[SINEWI_EXTREME_AXES];
    float least[SINEWI_EXTREME_AXES], most[SINEWI_EXTREME_AXES];
    sinew_vec3 points[2 * SINEWI_EXTREME_AXES];
    sinew_box bounds;
} sinewi_extremes;

void sinewi_extremes_init(sinewi_extremes *extremes);
void sinewi_extremes_add_list(sinewi_extremes *extremes, const sinew_draw_list *list);
sinew_camera sinewi_extremes_camera(const sinewi_extremes *extremes, const sinew_view_desc *view);

static inline sinew_vec3 sinewi_box_corner(sinew_box box, int corner)
{
    return (sinew_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}

/* A sphere round the box. One that has no size, or is empty, gets a radius of 1. */
void sinewi_box_sphere(sinew_box box, sinew_vec3 *out_centre, float *out_radius);

#endif
