/* hull.h: a few boxes that stand for a mesh, so that its bounds in any pose need no look at its
 * vertices. A rig's own bounds would not do: they count hidden shapes, and miss other files' parts. */
#ifndef SINEWI_HULL_H
#define SINEWI_HULL_H

#include "sinew/mesh.h"

/* Shared; see sinewi_retain() and sinewi_release(). */
typedef struct sinewi_hull sinewi_hull;

/* NULL when out of memory. */
sinewi_hull *sinewi_hull_create(const sinew_mesh *mesh, bool skinned);

/* `palette` is the skin's stretch, or NULL when it is not skinned. `weights` may be NULL. */
sinew_box sinewi_hull_bound(const sinewi_hull *hull, const sinew_mat4 *palette, const float *weights);

#endif
