/* Pictures: decoding, saving, pasting and labels. */
#include "render/support/studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>
#include <png.h>
#include <webp/encode.h>

enum { WIDTH = 23, HEIGHT = 9, PIXELS = WIDTH * HEIGHT };

static sinew_picture *make_noise(void)
{
    sinew_picture *noise;
    OK(sinew_picture_create(context, WIDTH, HEIGHT, &noise, &error));
    seed_random(1);
    for (int i = 0; i < 4 * PIXELS; i++) {
        ((uint8_t *)sinew_picture_pixels(noise))[i] = (uint8_t)(1 + random_below(255));
    }
    return noise;
}

/* Every shorter file is refused, or lacks only what follows the pixels; a flipped bit never crashes. */
static void check_damage(uint8_t *bytes, size_t size)
{
    sinew_picture *decoded;
    for (size_t length = 0; length < size; length++) {
        const sinew_result result = sinew_picture_decode(context, bytes, length, &decoded, &error);
        REQUIRE((result == SINEW_OK) == (decoded != NULL) && (result != SINEW_OK || length + 16 >= size));
        sinew_picture_release(decoded);
        bytes[length] ^= 1;
        (void)sinew_picture_decode(context, bytes, size, &decoded, &error);
        sinew_picture_release(decoded);
        bytes[length] ^= 1;
    }
}

static void check_lossless(const sinew_picture *want, uint8_t *bytes, size_t size)
{
    sinew_picture *decoded;
    OK(sinew_picture_decode(context, bytes, size, &decoded, &error));
    REQUIRE(sinew_picture_width(decoded) == WIDTH && sinew_picture_height(decoded) == HEIGHT);
    assert_memory_equal(sinew_picture_pixels(decoded), sinew_picture_pixels(want), 4 * PIXELS);
    sinew_picture_release(decoded);
    check_damage(bytes, size);
}

static void png_and_webp_come_back_the_same(void **state)
{
    (void)state;
    sinew_picture *noise = make_noise();
    size_t size;
    uint8_t *bytes = encode_png(noise, &size);
    check_lossless(noise, bytes, size);
    free(bytes);
    size = WebPEncodeLosslessRGBA((const uint8_t *)sinew_picture_pixels(noise), WIDTH, HEIGHT, 4 * WIDTH, &bytes);
    check_lossless(noise, bytes, size);
    WebPFree(bytes);
    sinew_picture_release(noise);
}

static sinew_pixel decode_one_png_pixel(png_uint_32 format, const void *pixel, const void *palette)
{
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = format, .colormap_entries = 2};
    uint8_t bytes[512];
    size_t size = sizeof bytes;
    REQUIRE(png_image_write_to_memory(&image, bytes, &size, 0, pixel, 0, palette));
    sinew_picture *decoded;
    OK(sinew_picture_decode(context, bytes, size, &decoded, &error));
    const sinew_pixel got = *sinew_picture_pixels(decoded);
    sinew_picture_release(decoded);
    return got;
}

static void other_png_encodings_are_read_and_gamma_is_ignored(void **state)
{
    (void)state;
    PIXEL_NEAR(decode_one_png_pixel(PNG_FORMAT_GA, (const uint8_t[]){70, 9}, NULL), 70, 70, 70, 9, 0);
    PIXEL_NEAR(decode_one_png_pixel(PNG_FORMAT_LINEAR_Y, (const uint16_t[]){128 * 257}, NULL), 128, 128, 128, 255, 0);
    const uint8_t palette[] = {0, 0, 0, 255, 10, 20, 30, 40};
    PIXEL_NEAR(decode_one_png_pixel(PNG_FORMAT_RGBA_COLORMAP, (const uint8_t[]){1}, palette), 10, 20, 30, 40, 0);
}

static void jpeg_is_read(void **state)
{
    (void)state;
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char *bytes = NULL, row[] = {200, 100, 50};
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = jpeg.image_height = 1;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);

    sinew_picture *decoded;
    OK(sinew_picture_decode(context, bytes, size, &decoded, &error));
    PIXEL_NEAR(*sinew_picture_pixels(decoded), 200, 100, 50, 255, 3);
    sinew_picture_release(decoded);
    check_damage(bytes, size);
    free(bytes);
}

static void bad_requests_are_refused(void **state)
{
    (void)state;
    sinew_picture *made;
    FAILS(sinew_picture_create(context, 0, 4, &made, &error), SINEW_ERROR_ARGUMENT, "no pixels");
    FAILS(sinew_picture_create(context, 4, 20000, &made, &error), SINEW_ERROR_LIMIT, "16384");
    FAILS(sinew_picture_decode(context, "\xabKTX 20", 7, &made, &error), SINEW_ERROR_UNSUPPORTED, "KTX");
    made = make_noise();
    FAILS(sinew_picture_save(made, scratch_path("none/a.png"), &error), SINEW_ERROR_IO, "folder does not exist");
    sinew_picture_release(made);
}

static void fills_and_pastes_stop_at_the_edges(void **state)
{
    (void)state;
    sinew_picture *noise = make_noise(), *canvas;
    OK(sinew_picture_create(context, 4, 4, &canvas, &error));
    const sinew_pixel *pixels = sinew_picture_pixels(canvas);
    OK(sinew_picture_fill(canvas, (sinew_rectangle){-5, 1, INT32_MAX, INT32_MAX}, (sinew_pixel){200, 0, 0, 255}));
    OK(sinew_picture_fill(canvas, (sinew_rectangle){0, 0, 1, 2}, (sinew_pixel){0, 0, 200, 128}));
    PIXEL_NEAR(pixels[0], 0, 0, 200, 128, 0);
    PIXEL_NEAR(pixels[1], 0, 0, 0, 0, 0);
    PIXEL_NEAR(pixels[4], 100, 0, 100, 255, 1);
    OK(sinew_picture_paste(canvas, noise, -3, 3));
    OK(sinew_picture_paste(canvas, noise, INT32_MIN, INT32_MAX));
    assert_memory_equal(pixels + 12, sinew_picture_pixels(noise) + 3, 16);
    PIXEL_NEAR(pixels[11], 200, 0, 0, 255, 0);
    sinew_picture_release(canvas);
    sinew_picture_release(noise);
}

static uint32_t hash_of_label(const char *text)
{
    sinew_picture *canvas;
    OK(sinew_picture_create(context, 12, 24, &canvas, &error));
    sinew_label label;
    sinew_label_init(&label, sizeof label);
    label.text = text;
    label.height = 24;
    assert_int_equal(sinew_label_width(&label), 12);
    OK(sinew_picture_draw_label(canvas, &label, &error));
    uint32_t hash = 0;
    for (int i = 0; i < 12 * 24; i++) {
        hash = hash * 31 + sinew_picture_pixels(canvas)[i].a;
    }
    label.x = INT32_MIN;
    label.y = INT32_MAX;
    OK(sinew_picture_draw_label(canvas, &label, &error));
    sinew_picture_release(canvas);
    return hash;
}

static void each_character_has_a_glyph_of_its_own(void **state)
{
    (void)state;
    uint32_t hashes[128];
    for (int c = ' '; c < 128; c++) {
        hashes[c] = hash_of_label((const char[]){(char)c, '\0'});
        for (int other = ' '; other < c; other++) {
            REQUIRE(hashes[c] != hashes[other]);
        }
    }
    REQUIRE(hashes[' '] == 0 && hash_of_label("\xe6\xad\xa9") == hashes[127]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(png_and_webp_come_back_the_same),
                                       TEST(other_png_encodings_are_read_and_gamma_is_ignored),
                                       TEST(jpeg_is_read),
                                       TEST(bad_requests_are_refused),
                                       TEST(fills_and_pastes_stop_at_the_edges),
                                       TEST(each_character_has_a_glyph_of_its_own)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
