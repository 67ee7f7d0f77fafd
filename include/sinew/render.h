/* render.h: drawing a draw list into a picture, with Vulkan 1.1 and no display.
 * This is libsinew-render. Vulkan is loaded when the first renderer is made. The driver and the
 * image libraries use their own allocators, not the context's. */
#ifndef SINEW_RENDER_H
#define SINEW_RENDER_H

#include "draw.h"
#include "picture.h"

typedef struct sinew_renderer sinew_renderer;

typedef struct sinew_renderer_desc {
    uint32_t size;
    bool software; /* Draw on the CPU even when there is a GPU. Default false. */
    /* Hears of what is left out of a picture, such as a texture that cannot be decoded. Default NULL. */
    void (*warn)(void *user, const char *message);
    void *user;
} sinew_renderer_desc;

typedef enum sinew_ground {
    SINEW_GROUND_GRID = 0,   /* With the shadow. Seen from the side it is a line, and from below nothing. */
    SINEW_GROUND_SHADOW = 1, /* The shadow alone. */
    SINEW_GROUND_NONE = 2,
    SINEW_GROUND_FORCE_32 = 0x7fffffff
} sinew_ground;

typedef struct sinew_render_desc {
    uint32_t size;
    sinew_pixel background; /* May be transparent. Default a pale grey. */
    /* What the ground lies round, and the shadows are sharpest for. Give every frame of a film the
     * same, and they will hold still. Default empty: the list's bounds. */
    sinew_box focus;
    sinew_ground ground; /* Default the grid. */
    float ground_height; /* Default 0. */
    float grid_spacing;  /* Default 0: a round number that suits the focus. */
    bool shadows;        /* From the first directional light that casts them. Default true. */
    bool antialias;      /* Four samples a pixel. Default true. */
} sinew_render_desc;

/* The device, and the last picture. */
typedef struct sinew_render_report {
    uint32_t size;
    int32_t draw_calls;        /* Of meshes into the picture. Sorting can split a blended draw. */
    const char *device;        /* The driver's name for it. */
    int64_t triangles;         /* In those calls, counting every instance. */
    int32_t shadow_draw_calls; /* Into the shadow map. */
    bool software;             /* The device is the CPU. */
} sinew_render_report;

SINEW_API void sinew_renderer_desc_init(sinew_renderer_desc *desc, size_t size);
SINEW_API void sinew_render_desc_init(sinew_render_desc *desc, size_t size);

/* Takes a GPU when there is one, and otherwise a driver that runs on the CPU, such as Mesa's
 * lavapipe. With neither it is SINEW_ERROR_UNSUPPORTED. */
SINEW_API sinew_result sinew_renderer_create(sinew_context *context, const sinew_renderer_desc *desc,
                                             sinew_renderer **out_renderer, sinew_error *error);
SINEW_API void sinew_renderer_release(sinew_renderer *renderer);

/* Draws a finished list over the whole picture, and returns when the pixels are there. A list with no
 * camera is framed from the front (framing.h), and one with no lights is lit from the camera's upper
 * left. Meshes and textures are uploaded when first met, and dropped when they fall out of use.
 * The list may belong to another context. */
SINEW_API sinew_result sinew_renderer_draw(sinew_renderer *renderer, const sinew_draw_list *list,
                                           const sinew_render_desc *desc, sinew_picture *picture, sinew_error *error);

SINEW_API const sinew_render_report *sinew_renderer_report(const sinew_renderer *renderer);

#endif
