/* save.c: a picture as a PNG file. */
#include "formats/output.h"
#include "render/picture.h"

#include <png.h>

static void fail_png(png_structp png, png_const_charp message)
{
    sinewi_outfile_fail(png_get_error_ptr(png), SINEW_ERROR_IO, "it cannot be encoded: %s", message);
    png_longjmp(png, 1);
}

static void take_bytes(png_structp png, png_bytep bytes, size_t size)
{
    sinewi_outfile_write(png_get_io_ptr(png), bytes, size);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_png(png_structp png, png_infop info, const sinew_picture *picture, sinewi_outfile *out)
{
    if (setjmp(png_jmpbuf(png))) {
        return;
    }
    png_set_write_fn(png, out, take_bytes, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)picture->width, (png_uint_32)picture->height, 8, PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    for (int32_t y = 0; y < picture->height; y++) {
        png_write_row(png, (png_const_bytep)sinewi_picture_row(picture, y));
    }
    png_write_end(png, NULL);
}

sinew_result sinew_picture_save(const sinew_picture *picture, const char *path, sinew_error *error)
{
    SINEWI_NEED(picture, error);
    SINEWI_NEED(path, error);
    sinewi_outfile out;
    if (sinewi_outfile_open(&out, picture->object.context, path)) {
        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &out, fail_png, NULL);
        png_infop info = png ? png_create_info_struct(png) : NULL;
        if (info != NULL) {
            write_png(png, info, picture, &out);
        } else {
            sinewi_outfile_fail(&out, SINEW_ERROR_MEMORY, "out of memory");
        }
        png_destroy_write_struct(&png, &info);
    }
    return sinewi_outfile_finish(&out, error);
}
