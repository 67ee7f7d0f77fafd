/* png_reader.c: libpng fails by longjmp, so all that must be freed is held by the caller of the function that sets
 * the jump. */
#include "formats/png_reader.h"

#include <string.h>

bool sinewi_is_png(sinewi_bytes bytes)
{
    return bytes.size >= 4 && memcmp(bytes.data, "\x89PNG", 4) == 0;
}

#if defined(SINEWI_HAS_PNG)
#include <png.h>

typedef struct decoding {
    sinewi_bytes left;
    sinewi_pixel_room make_room;
    void *user;
    sinew_error *error;
} decoding;

static void fail_png(png_structp png, png_const_charp message)
{
    const decoding *d = png_get_error_ptr(png);
    sinewi_error_set(d->error, SINEW_ERROR_DATA, "the PNG image is damaged: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void feed(png_structp png, png_bytep data, size_t size)
{
    decoding *d = png_get_io_ptr(png);
    if (size > d->left.size) {
        png_error(png, "it is cut short");
    }
    memcpy(data, d->left.data, size);
    d->left = (sinewi_bytes){d->left.data + size, d->left.size - size};
}

static sinew_result read_pixels(decoding *d, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png))) {
        return SINEW_ERROR_DATA;
    }
    png_set_read_fn(png, d, feed);
    png_read_info(png, info);
    const size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    uint8_t *pixels;
    SINEWI_TRY(d->make_room(d->user, (int64_t)width, (int64_t)height, &pixels));
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
    const size_t passes = (size_t)png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (size_t i = 0; i < passes * height; i++) {
        png_read_row(png, pixels + i % height * width * 4, NULL);
    }
    return SINEW_OK;
}

sinew_result sinewi_read_png(sinewi_bytes bytes, sinewi_pixel_room make_room, void *user, sinew_error *error)
{
    decoding d = {bytes, make_room, user, error};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &d, fail_png, ignore_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const sinew_result result = info ? read_pixels(&d, png, info) : SINEWI_NO_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return result;
}
#else
sinew_result sinewi_read_png(sinewi_bytes bytes, sinewi_pixel_room make_room, void *user, sinew_error *error)
{
    (void)bytes;
    (void)make_room;
    (void)user;
    return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                       "this build cannot read PNG images; install libpng (`make setup`) and build again");
}
#endif
