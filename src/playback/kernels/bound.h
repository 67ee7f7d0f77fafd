/* bound.h: the box round a posed body: the union of its joints' boxes. */
#ifndef SINEWI_KERNELS_BOUND_H
#define SINEWI_KERNELS_BOUND_H

#include "base/simd.h"
#include "playback/kernels.h"

#include <float.h>

/* Vectors run along x, y and z here. At width 8 the second quad repeats the first. */
KERNEL vec load_axes(const float *from)
{
#if WIDTH == 1
    return *from;
#else
    return load_twice(from);
#endif
}

static sinew_box bound(const sinew_rig *rig, const sinew_mat4 *frames)
{
    float low[SINEWI_LANES], high[SINEWI_LANES];
    for (int axis = 0; axis < 3; axis += WIDTH) {
        vec least = splat(FLT_MAX), most = splat(-FLT_MAX);
        for (const sinewi_joint_box *box = rig->boxes; box < rig->boxes + rig->box_count; box++) {
            const float *m = frames[box->joint].m + axis;
            const vec x = load_axes(m), y = load_axes(m + 4), z = load_axes(m + 8);
            const vec centre = x * box->centre[0] + y * box->centre[1] + z * box->centre[2] + load_axes(m + 12);
            const vec reach = magnitude(x) * box->half[0] + magnitude(y) * box->half[1] + magnitude(z) * box->half[2];
            least = minimum(least, centre - reach);
            most = maximum(most, centre + reach);
        }
        store(low + axis, least);
        store(high + axis, most);
    }
    return (sinew_box){sinewi_vec3_load(low), sinewi_vec3_load(high)};
}

#endif
