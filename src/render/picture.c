/* picture.c: making pictures, and filling and pasting rectangles of them. */
#include "render/picture.h"

#include "base/error.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

static void destroy_picture(void *object)
{
    sinew_picture *picture = object;
    sinewi_free(picture->object.context, picture->pixels, sinewi_pixel_count(picture), sizeof(sinew_pixel));
}

sinew_result sinewi_check_picture_size(int64_t width, int64_t height, sinew_error *error)
{
    if (width < 1 || height < 1) {
        return SINEWI_REFUSE(error, "a picture of %.0f by %.0f has no pixels", (double)width, (double)height);
    }
    if (width > SINEWI_MAX_PICTURE_SIDE || height > SINEWI_MAX_PICTURE_SIDE) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "a picture of %.0f by %.0f is past the limit of %d pixels a side",
                           (double)width, (double)height, SINEWI_MAX_PICTURE_SIDE);
    }
    return SINEW_OK;
}

sinew_result sinew_picture_create(sinew_context *context, int32_t width, int32_t height, sinew_picture **out_picture,
                                  sinew_error *error)
{
    SINEWI_NEED(out_picture, error);
    *out_picture = NULL;
    SINEWI_NEED(context, error);
    SINEWI_TRY(sinewi_check_picture_size(width, height, error));
    sinew_picture *picture = sinewi_object_create(context, sizeof *picture, destroy_picture);
    if (picture == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    picture->width = width;
    picture->height = height;
    picture->pixels = sinewi_allocate(context, sinewi_pixel_count(picture), sizeof(sinew_pixel));
    const sinew_result result = picture->pixels ? SINEW_OK : SINEWI_NO_MEMORY(error);
    *out_picture = sinewi_keep_if_ok(picture, result);
    return result;
}

void sinew_picture_release(sinew_picture *picture)
{
    sinewi_release(picture);
}

int32_t sinew_picture_width(const sinew_picture *picture)
{
    return picture ? picture->width : 0;
}

int32_t sinew_picture_height(const sinew_picture *picture)
{
    return picture ? picture->height : 0;
}

sinew_pixel *sinew_picture_pixels(const sinew_picture *picture)
{
    return picture ? picture->pixels : NULL;
}

sinew_rectangle sinewi_picture_clip(const sinew_picture *picture, int64_t x, int64_t y, int64_t width, int64_t height)
{
    const int64_t left = SINEWI_MAX(x, 0), right = SINEWI_MIN(x + width, picture->width);
    const int64_t top = SINEWI_MAX(y, 0), bottom = SINEWI_MIN(y + height, picture->height);
    if (left >= right || top >= bottom) {
        return (sinew_rectangle){0, 0, 0, 0};
    }
    return (sinew_rectangle){(int32_t)left, (int32_t)top, (int32_t)(right - left), (int32_t)(bottom - top)};
}

sinew_pixel sinewi_pixel_over(sinew_pixel top, sinew_pixel under)
{
    const int top_share = top.a * 255, under_share = under.a * (255 - top.a), all = top_share + under_share;
    if (all == 0) {
        return under;
    }
    return (sinew_pixel){(uint8_t)((top.r * top_share + under.r * under_share + all / 2) / all),
                         (uint8_t)((top.g * top_share + under.g * under_share + all / 2) / all),
                         (uint8_t)((top.b * top_share + under.b * under_share + all / 2) / all),
                         (uint8_t)((all + 127) / 255)};
}

sinew_result sinew_picture_fill(sinew_picture *picture, sinew_rectangle area, sinew_pixel color)
{
    SINEWI_NEED(picture, NULL);
    area = sinewi_picture_clip(picture, area.x, area.y, area.width, area.height);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        sinew_pixel *row = sinewi_picture_row(picture, y);
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            row[x] = sinewi_pixel_over(color, row[x]);
        }
    }
    return SINEW_OK;
}

sinew_result sinew_picture_paste(sinew_picture *picture, const sinew_picture *source, int32_t x, int32_t y)
{
    if (picture == NULL || source == NULL || source == picture) {
        return SINEW_ERROR_ARGUMENT;
    }
    const sinew_rectangle area = sinewi_picture_clip(picture, x, y, source->width, source->height);
    for (int32_t row = area.y; row < area.y + area.height; row++) {
        memcpy(sinewi_picture_row(picture, row) + area.x, sinewi_picture_row(source, row - y) + (area.x - x),
               (size_t)area.width * sizeof(sinew_pixel));
    }
    return SINEW_OK;
}

float sinewi_srgb_to_linear(float value)
{
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

float sinewi_linear_to_srgb(float value)
{
    return value <= 0.0031308f ? value * 12.92f : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
}
