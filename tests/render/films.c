/* Films, played back by giflib's and libwebp's readers. */
#include "render/support/studio.h"

#include <gif_lib.h>
#include <math.h>
#include <sinew/film.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <webp/demux.h>

enum { FRAMES = 6 };

typedef struct script {
    sinew_film_format format;
    int32_t side, frame_count;
    bool transparent;
    sinew_pixel (*paint)(int frame, int x, int y);
} script;

static sinew_pixel paint_moving_square(int frame, int x, int y)
{
    const int left = 16 * (frame % 3);
    return x >= left && x < left + 16 && y >= 16 && y < 32 ? (sinew_pixel){200, 40, 40, 255}
                                                           : (sinew_pixel){20, 90, 160, 255};
}

static sinew_pixel paint_cut_out(int frame, int x, int y)
{
    const sinew_pixel pixel = paint_moving_square(frame, x, y);
    return pixel.r == 200 ? pixel : (sinew_pixel){0};
}

/* At 256 pixels a side, each has a colour of its own: more than the quantiser counts exactly. */
static sinew_pixel paint_gradient(int frame, int x, int y)
{
    return (sinew_pixel){(uint8_t)x, (uint8_t)y, (uint8_t)(40 * frame), 255};
}

static sinew_result write_film(void *data)
{
    const script *s = data;
    sinew_film_desc desc;
    sinew_film_desc_init(&desc, sizeof desc);
    desc.format = s->format;
    desc.width = desc.height = s->side;
    desc.frames_per_second = 30;
    desc.transparent = s->transparent;
    sinew_film *film = NULL;
    sinew_picture *frame;
    sinew_result result = sinew_picture_create(context, s->side, s->side, &frame, &error);
    result = result ? result : sinew_film_create(context, scratch_path("film"), &desc, &film, &error);
    for (int f = 0; f < s->frame_count && result == SINEW_OK; f++) {
        for (int i = 0; i < s->side * s->side; i++) {
            sinew_picture_pixels(frame)[i] = s->paint(f, i % s->side, i / s->side);
        }
        result = sinew_film_add_frame(film, frame, &error);
    }
    result = result ? result : sinew_film_finish(film, &error);
    sinew_film_release(film);
    sinew_picture_release(frame);
    return result;
}

/* The root mean square error of a channel. */
static double frame_error(const script *s, int frame, const sinew_pixel *shown)
{
    double sum = 0;
    for (int i = 0; i < s->side * s->side; i++) {
        const sinew_pixel want = s->paint(frame, i % s->side, i / s->side), got = shown[i];
        REQUIRE(got.a == want.a);
        sum += want.a ? pow(got.r - want.r, 2) + pow(got.g - want.g, 2) + pow(got.b - want.b, 2) : 0;
    }
    return sqrt(sum / (3.0 * s->side * s->side));
}

static void lay_gif_frame(const SavedImage *image, int clear_index, bool erase, sinew_pixel *canvas, int side)
{
    const GifImageDesc *area = &image->ImageDesc;
    for (int i = 0; i < area->Width * area->Height; i++) {
        sinew_pixel *to = &canvas[(area->Top + i / area->Width) * side + area->Left + i % area->Width];
        const GifColorType color = area->ColorMap->Colors[image->RasterBits[i]];
        if (erase || image->RasterBits[i] != clear_index) {
            *to = erase ? (sinew_pixel){0} : (sinew_pixel){color.Red, color.Green, color.Blue, 255};
        }
    }
}

/* Returns the pixels of the last frame's rectangle. */
static int check_gif(script s, double tolerance)
{
    OK(write_film(&s));
    GifFileType *gif = DGifOpenFileName(scratch_path("film"), NULL);
    REQUIRE(gif != NULL && DGifSlurp(gif) && gif->ImageCount == s.frame_count);
    assert_memory_equal(gif->SavedImages[0].ExtensionBlocks[0].Bytes, "NETSCAPE2.0", 11);
    sinew_pixel *canvas = calloc((size_t)s.side * (size_t)s.side, sizeof *canvas);
    int hundredths = 0;
    for (int f = 0; f < s.frame_count; f++) {
        GraphicsControlBlock control;
        REQUIRE(canvas != NULL && DGifSavedExtensionToGCB(gif, f, &control));
        lay_gif_frame(&gif->SavedImages[f], control.TransparentColor, false, canvas, s.side);
        NEAR(frame_error(&s, f, canvas), 0, tolerance);
        if (control.DisposalMode == DISPOSE_BACKGROUND) {
            lay_gif_frame(&gif->SavedImages[f], 0, true, canvas, s.side);
        }
        hundredths += control.DelayTime;
    }
    NEAR(hundredths, 100.0 * s.frame_count / 30, 0.5);
    const int last_area = gif->Image.Width * gif->Image.Height;
    free(canvas);
    REQUIRE(DGifCloseFile(gif, NULL) && remove(scratch_path("film")) == 0);
    return last_area;
}

static void gif_of_few_colours_is_exact_and_holds_only_changes(void **state)
{
    (void)state;
    assert_int_equal(check_gif((script){SINEW_FILM_GIF, 48, FRAMES, false, paint_moving_square}, 0), 32 * 16);
    assert_int_equal(check_gif((script){SINEW_FILM_GIF, 48, FRAMES, true, paint_cut_out}, 0), 16 * 16);
}

static void gif_of_many_colours_is_near_the_best_palette(void **state)
{
    (void)state;
    /* 255 equal squares of this plane would be 16 wide, and off by 16 / sqrt(12) in two channels of three: 3.8. */
    check_gif((script){SINEW_FILM_GIF, 256, 2, false, paint_gradient}, 4.2);
}

static void check_webp(script s)
{
    OK(write_film(&s));
    WebPData data;
    uint8_t *bytes = read_whole(scratch_path("film"), &data.size);
    data.bytes = bytes;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    WebPAnimInfo info;
    REQUIRE(decoder != NULL && WebPAnimDecoderGetInfo(decoder, &info));
    REQUIRE(info.frame_count == FRAMES && info.loop_count == 0 && info.canvas_width == (uint32_t)s.side);
    for (int f = 0; f < FRAMES; f++) {
        uint8_t *canvas;
        int end;
        REQUIRE(WebPAnimDecoderGetNext(decoder, &canvas, &end));
        NEAR(frame_error(&s, f, (const sinew_pixel *)canvas), 0, 8);
        NEAR(end, 1000.0 * (f + 1) / 30, 0.5);
    }
    WebPAnimDecoderDelete(decoder);
    free(bytes);
    REQUIRE(remove(scratch_path("film")) == 0);
}

static void webp_loops_and_keeps_alpha(void **state)
{
    (void)state;
    check_webp((script){SINEW_FILM_WEBP, 49, FRAMES, false, paint_moving_square});
    check_webp((script){SINEW_FILM_WEBP, 48, FRAMES, true, paint_cut_out});
}

static size_t peak_memory_of(script s)
{
    allocations.peak_bytes = 0;
    OK(write_film(&s));
    REQUIRE(remove(scratch_path("film")) == 0);
    return allocations.peak_bytes;
}

static void memory_does_not_grow_with_length(void **state)
{
    (void)state;
    for (sinew_film_format format = SINEW_FILM_GIF; format <= SINEW_FILM_MP4; format++) {
        assert_int_equal(peak_memory_of((script){format, 17, 2, false, paint_gradient}),
                         peak_memory_of((script){format, 17, 60, false, paint_gradient}));
    }
}

static sinew_result write_and_remove(void *data)
{
    const sinew_result result = write_film(data);
    assert_int_equal(count_scratch_files(), result == SINEW_OK);
    (void)remove(scratch_path("film"));
    return result;
}

static void running_out_of_memory_leaves_no_file(void **state)
{
    (void)state;
    for (sinew_film_format format = SINEW_FILM_GIF; format <= SINEW_FILM_MP4; format++) {
        fail_each_allocation(write_and_remove, &(script){format, 16, 1, false, paint_gradient});
    }
}

static void an_abandoned_film_leaves_the_old_file(void **state)
{
    (void)state;
    FILE *old = fopen(scratch_path("film"), "w");
    REQUIRE(old != NULL && fputs("old", old) >= 0 && fclose(old) == 0);
    sinew_picture *frame, *other;
    OK(sinew_picture_create(context, 8, 8, &frame, &error));
    OK(sinew_picture_create(context, 9, 8, &other, &error));
    sinew_film_desc desc;
    sinew_film_desc_init(&desc, sizeof desc);
    desc.width = desc.height = 8;
    sinew_film *film;
    for (desc.format = SINEW_FILM_GIF; desc.format <= SINEW_FILM_MP4; desc.format++) {
        OK(sinew_film_create(context, scratch_path("film"), &desc, &film, &error));
        FAILS(sinew_film_finish(film, &error), SINEW_ERROR_ARGUMENT, "at least one frame");
        FAILS(sinew_film_add_frame(film, other, &error), SINEW_ERROR_ARGUMENT, "9 by 8");
        OK(sinew_film_add_frame(film, frame, &error));
        sinew_film_release(film);
    }
    FAILS(sinew_film_create(context, scratch_path("film"), &desc, &film, &error), SINEW_ERROR_ARGUMENT, "format");
    desc.format = SINEW_FILM_GIF;
    desc.frames_per_second = 60;
    FAILS(sinew_film_create(context, scratch_path("film"), &desc, &film, &error), SINEW_ERROR_LIMIT, "50 frames");
    size_t size;
    free(read_whole(scratch_path("film"), &size));
    REQUIRE(size == 3 && count_scratch_files() == 1 && remove(scratch_path("film")) == 0);
    sinew_picture_release(frame);
    sinew_picture_release(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(gif_of_few_colours_is_exact_and_holds_only_changes),
                                       TEST(gif_of_many_colours_is_near_the_best_palette),
                                       TEST(webp_loops_and_keeps_alpha),
                                       TEST(memory_does_not_grow_with_length),
                                       TEST(running_out_of_memory_leaves_no_file),
                                       TEST(an_abandoned_film_leaves_the_old_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
