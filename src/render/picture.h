/* picture.h: the inside of a picture. */
#ifndef SINEWI_PICTURE_H
#define SINEWI_PICTURE_H

#include "base/object.h"
#include "sinew/picture.h"

enum { SINEWI_MAX_PICTURE_SIDE = 16384 };

struct sinew_picture {
    sinewi_object object;
    int32_t width, height;
    sinew_pixel *pixels;
};

static inline size_t sinewi_pixel_count(const sinew_picture *picture)
{
    return (size_t)picture->width * (size_t)picture->height;
}

static inline sinew_pixel *sinewi_picture_row(const sinew_picture *picture, int32_t y)
{
    return picture->pixels + (size_t)y * (size_t)picture->width;
}

sinew_result sinewi_check_picture_size(int64_t width, int64_t height, sinew_error *error);

/* The part of a rectangle that is on the picture; its sides are 0 when there is none. */
sinew_rectangle sinewi_picture_clip(const sinew_picture *picture, int64_t x, int64_t y, int64_t width, int64_t height);

sinew_pixel sinewi_pixel_over(sinew_pixel top, sinew_pixel under);

float sinewi_srgb_to_linear(float value);
float sinewi_linear_to_srgb(float value);

#endif
