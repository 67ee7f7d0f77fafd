/* film.h: writing pictures, one after another, as a GIF, a WebP or an MP4.
 * This is libsinew-render. Nothing here needs Vulkan.
 *
 * Frames go to a temporary file as they come, so memory does not grow with a film's length. The
 * film takes its name only when it is finished. */
#ifndef SINEW_FILM_H
#define SINEW_FILM_H

#include "picture.h"

typedef struct sinew_film sinew_film;

typedef enum sinew_film_format {
    SINEW_FILM_GIF = 0,  /* Loops. At most 50 frames a second, and a pixel is either clear or solid. */
    SINEW_FILM_WEBP = 1, /* Loops. */
    /* Runs the program ffmpeg. It has no alpha, and an odd side is made even by repeating its edge. */
    SINEW_FILM_MP4 = 2,
    SINEW_FILM_FORCE_32 = 0x7fffffff
} sinew_film_format;

typedef struct sinew_film_desc {
    uint32_t size;
    sinew_film_format format; /* Default GIF. */
    int32_t width, height;    /* Of every frame. Required. */
    double frames_per_second; /* From 0.01 to 1000. Default 25. */
    bool transparent;         /* Whether the frames' alpha is kept. Default false. */
} sinew_film_desc;

SINEW_API void sinew_film_desc_init(sinew_film_desc *desc, size_t size);

SINEW_API sinew_result sinew_film_create(sinew_context *context, const char *path, const sinew_film_desc *desc,
                                         sinew_film **out_film, sinew_error *error);
/* A film that was not finished leaves no file, and whatever was at its path is still there. */
SINEW_API void sinew_film_release(sinew_film *film);

/* After a failure to write, the film can only be released. */
SINEW_API sinew_result sinew_film_add_frame(sinew_film *film, const sinew_picture *frame, sinew_error *error);
/* It needs at least one frame. */
SINEW_API sinew_result sinew_film_finish(sinew_film *film, sinew_error *error);

#endif
