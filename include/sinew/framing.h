/* framing.h: finding a camera that holds a whole motion. Add the draw list of each of its moments,
 * and then ask for any view. This is libsinew-render. Nothing here needs Vulkan. */
#ifndef SINEW_FRAMING_H
#define SINEW_FRAMING_H

#include "draw.h"

typedef struct sinew_framing sinew_framing;

/* Angles are in radians. */
typedef struct sinew_view_desc {
    uint32_t size;
    float yaw;         /* Where the camera stands: 0 is on +Z, and a quarter turn on +X. Default -0.55. */
    float pitch;       /* How far above, up to a quarter turn either way. Default 0.25. */
    float aspect;      /* The picture's width over its height. Default 1. */
    float fov_y;       /* Default 0.5. */
    float fill;        /* How much of the picture, from side to side, the motion takes: up to 1. Default 0.86. */
    bool orthographic; /* Default false. */
    bool turntable;    /* Stand equally far off at every yaw, as the widest needs. Default false. */
} sinew_view_desc;

SINEW_API void sinew_view_desc_init(sinew_view_desc *desc, size_t size);

/* Its memory does not grow with what is added. */
SINEW_API sinew_result sinew_framing_create(sinew_context *context, sinew_framing **out_framing, sinew_error *error);
SINEW_API void sinew_framing_release(sinew_framing *framing);

/* Adds the lines and the deformed vertices of a finished list. Of a draw whose instances have more
 * than 20,000 vertices in all, it takes that many, spread evenly. */
SINEW_API sinew_result sinew_framing_add(sinew_framing *framing, const sinew_draw_list *list, sinew_error *error);
SINEW_API sinew_result sinew_framing_add_point(sinew_framing *framing, sinew_vec3 point);

/* Round all that was added. */
SINEW_API sinew_box sinew_framing_bounds(const sinew_framing *framing);

/* `camera` comes from sinew_camera_init(). With nothing added, it looks at the origin. */
SINEW_API sinew_result sinew_framing_camera(const sinew_framing *framing, const sinew_view_desc *desc,
                                            sinew_camera *camera, sinew_error *error);

#endif
