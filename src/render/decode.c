/* decode.c: PNG, JPEG and WebP files into pictures. libjpeg fails by longjmp, so all that
 * must be freed afterwards is held by the caller of the function that sets the jump. */
#include "base/error.h"
#include "formats/png_reader.h"
#include "render/picture.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#if defined(SINEWI_HAS_JPEG)
#include <jerror.h>
#include <jpeglib.h>
#endif
#if defined(SINEWI_HAS_WEBP)
#include <webp/decode.h>
#endif

/* A few bytes can claim any size. This is 256 MiB of pixels. */
enum { MAX_DECODED_PIXELS = 8192 * 8192 };

typedef struct decoding {
    sinew_context *context;
    const uint8_t *bytes;
    size_t size;
    sinew_picture *picture;
    sinew_error *error;
} decoding;

static sinew_result make_picture(decoding *d, int64_t width, int64_t height)
{
    if (width * height > MAX_DECODED_PIXELS) {
        return SINEWI_FAIL(d->error, SINEW_ERROR_LIMIT, "an image of %.0f by %.0f is past the limit of %d pixels",
                           (double)width, (double)height, MAX_DECODED_PIXELS);
    }
    return sinew_picture_create(d->context, (int32_t)width, (int32_t)height, &d->picture, d->error);
}

static sinew_result make_room(void *user, int64_t width, int64_t height, uint8_t **out_pixels)
{
    decoding *d = user;
    SINEWI_TRY(make_picture(d, width, height));
    *out_pixels = (uint8_t *)d->picture->pixels;
    return SINEW_OK;
}

#if defined(SINEWI_HAS_JPEG)
typedef struct jpeg_reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    jmp_buf escape;
    sinew_error *error;
} jpeg_reader;

static void fail_jpeg(j_common_ptr jpeg)
{
    jpeg_reader *reader = (jpeg_reader *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    sinewi_error_set(reader->error, SINEW_ERROR_DATA, "the JPEG image cannot be read: %s", message);
    longjmp(reader->escape, 1);
}

/* Its other warnings are for flaws that it reads past, as browsers do. */
static void fail_jpeg_if_short(j_common_ptr jpeg, int level)
{
    if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF) {
        fail_jpeg(jpeg);
    }
}

static sinew_result read_jpeg(decoding *d, jpeg_reader *reader)
{
    if (setjmp(reader->escape)) {
        return SINEW_ERROR_DATA;
    }
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, d->bytes, (unsigned long)d->size);
    jpeg_read_header(jpeg, TRUE);
    SINEWI_TRY(make_picture(d, jpeg->image_width, jpeg->image_height));
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int32_t y = 0; y < d->picture->height; y++) {
        JSAMPROW row = (JSAMPROW)sinewi_picture_row(d->picture, y);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    return SINEW_OK;
}

static sinew_result decode_jpeg(decoding *d)
{
    jpeg_reader reader = {.error = d->error};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = fail_jpeg;
    reader.errors.emit_message = fail_jpeg_if_short;
    const sinew_result result = read_jpeg(d, &reader);
    jpeg_destroy_decompress(&reader.jpeg);
    return result;
}
#else
static sinew_result decode_jpeg(decoding *d)
{
    return SINEWI_FAIL(d->error, SINEW_ERROR_UNSUPPORTED,
                       "this build cannot read JPEG images; install libjpeg-turbo (`make setup`) and build again");
}
#endif

static sinew_result decode_webp(decoding *d)
{
#if defined(SINEWI_HAS_WEBP)
    int width, height;
    if (WebPGetInfo(d->bytes, d->size, &width, &height)) {
        SINEWI_TRY(make_picture(d, width, height));
        if (WebPDecodeRGBAInto(d->bytes, d->size, (uint8_t *)d->picture->pixels, 4 * sinewi_pixel_count(d->picture),
                               4 * width)) {
            return SINEW_OK;
        }
    }
    return SINEWI_FAIL(d->error, SINEW_ERROR_DATA, "the WebP image is damaged, or is an animation");
#else
    return SINEWI_FAIL(d->error, SINEW_ERROR_UNSUPPORTED,
                       "this build cannot read WebP images; install libwebp (`make setup`) and build again");
#endif
}

static bool has_at(const decoding *d, size_t offset, const char *mark)
{
    return d->size >= offset + strlen(mark) && memcmp(d->bytes + offset, mark, strlen(mark)) == 0;
}

sinew_result sinew_picture_decode(sinew_context *context, const void *bytes, size_t byte_count,
                                  sinew_picture **out_picture, sinew_error *error)
{
    SINEWI_NEED(out_picture, error);
    *out_picture = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(bytes, error);
    decoding d = {context, bytes, byte_count, NULL, error};
    sinew_result result;
    if (has_at(&d, 0, "\x89PNG")) {
        result = sinewi_read_png((sinewi_bytes){bytes, byte_count}, make_room, &d, error);
    } else if (has_at(&d, 0, "\xff\xd8\xff")) {
        result = decode_jpeg(&d);
    } else if (has_at(&d, 0, "RIFF") && has_at(&d, 8, "WEBP")) {
        result = decode_webp(&d);
    } else {
        result = SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "the image is %s; save it as PNG, JPEG or WebP",
                             has_at(&d, 1, "KTX") ? "a KTX texture, which sinew does not read" : "of an unknown kind");
    }
    *out_picture = sinewi_keep_if_ok(d.picture, result);
    return result;
}
