/* picture.h: pixels in memory: what the renderer draws into, and what films and windows show.
 * This is libsinew-render. Nothing here needs Vulkan.
 *
 * A pixel is four bytes: red, green and blue in sRGB, then alpha, which is not multiplied in.
 * Rows run from the top with no gaps. What is drawn past a picture's edge is cut off. */
#ifndef SINEW_PICTURE_H
#define SINEW_PICTURE_H

#include "context.h"

typedef struct sinew_picture sinew_picture;

typedef struct sinew_pixel {
    uint8_t r, g, b, a;
} sinew_pixel;

/* In pixels, from the top left. */
typedef struct sinew_rectangle {
    int32_t x, y, width, height;
} sinew_rectangle;

/* One line in a plain font of fixed pitch. A character beyond ASCII is shown as a box. */
typedef struct sinew_label {
    uint32_t size;
    int32_t height;    /* Of the line, in pixels: from 1 to 1024. Default 16. */
    const char *text;  /* UTF-8. Default "". */
    int32_t x, y;      /* The line's top left. */
    sinew_pixel color; /* Default black. */
} sinew_label;

SINEW_API void sinew_label_init(sinew_label *label, size_t size);

/* Starts transparent. Each side is from 1 to 16384. */
SINEW_API sinew_result sinew_picture_create(sinew_context *context, int32_t width, int32_t height,
                                            sinew_picture **out_picture, sinew_error *error);
/* From the bytes of a PNG, JPEG or WebP file. Colour profiles and gamma are ignored, as glTF asks. */
SINEW_API sinew_result sinew_picture_decode(sinew_context *context, const void *bytes, size_t byte_count,
                                            sinew_picture **out_picture, sinew_error *error);
SINEW_API void sinew_picture_release(sinew_picture *picture);

SINEW_API int32_t sinew_picture_width(const sinew_picture *picture);
SINEW_API int32_t sinew_picture_height(const sinew_picture *picture);
/* Yours to read and write. */
SINEW_API sinew_pixel *sinew_picture_pixels(const sinew_picture *picture);

/* Lays the colour over what is there, by its alpha. */
SINEW_API sinew_result sinew_picture_fill(sinew_picture *picture, sinew_rectangle area, sinew_pixel color);
/* Replaces pixels by those of another picture, whose top left goes to x, y. */
SINEW_API sinew_result sinew_picture_paste(sinew_picture *picture, const sinew_picture *source, int32_t x, int32_t y);
SINEW_API sinew_result sinew_picture_draw_label(sinew_picture *picture, const sinew_label *label, sinew_error *error);
/* In pixels; 0 for a label that cannot be drawn. */
SINEW_API int32_t sinew_label_width(const sinew_label *label);

/* Writes a PNG file. On failure, whatever was at `path` is still there. */
SINEW_API sinew_result sinew_picture_save(const sinew_picture *picture, const char *path, sinew_error *error);

#endif
