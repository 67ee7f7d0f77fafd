/* unwrap.h: where each face of a box lies on a sheet, and the mesh of such a box. */
#ifndef SINEWI_UNWRAP_H
#define SINEWI_UNWRAP_H

#include "sinew/mesh.h"

typedef enum sinewi_side {
    SINEWI_TOP,
    SINEWI_BOTTOM,
    SINEWI_RIGHT,
    SINEWI_FRONT,
    SINEWI_LEFT,
    SINEWI_BACK,
    SINEWI_SIDE_COUNT
} sinewi_side;

/* In texels. */
typedef struct sinewi_rect {
    float x, y, width, height;
} sinewi_rect;

/* It has no padding, so its bytes can be a key. */
typedef struct sinewi_cut {
    float u, v;
    sinew_vec3 texels;
    float sheet_width, sheet_height;
    float inset; /* Texels by which each rect is drawn in. */
    uint32_t mirrored;
} sinewi_cut;

sinewi_rect sinewi_side_rect(float u, float v, sinew_vec3 texels, sinewi_side side);

/* Centred on the origin. */
sinew_result sinewi_box_mesh(sinew_context *context, const sinewi_cut *cut, sinew_vec3 dimensions,
                             sinew_mesh **out_mesh, sinew_error *error);

#endif
