/* gif.c: looping GIFs. Each frame has a palette of its own, and holds only the pixels that differ
 * from what a player shows by then. So the palette is spent on what moves, and the rest stays still.
 * A transparent film cannot do that, since it needs the clear entry to mean clear. */
#include "render/film/film.h"
#include "render/film/quantise.h"

#include <gif_lib.h>
#include <string.h>

/* Players take a delay of under 2 hundredths of a second for one of 10. */
enum { MOST_FRAMES_PER_SECOND = 50 };
enum { CLEAR = SINEWI_PALETTE_SIZE };
/* As colour distances: one step in each channel, which nobody sees. */
enum { UNSEEN_CHANGE = 9 };

typedef struct gif_state {
    GifFileType *file;
    sinewi_quantiser *quantiser;
    sinew_pixel *shown; /* Alpha is 0 until a pixel has been written. */
    uint8_t *indices;
} gif_state;

static int take_bytes(GifFileType *file, const GifByteType *bytes, int size)
{
    sinewi_outfile_write(file->UserData, bytes, (size_t)size);
    return size;
}

/* Writing never fails in giflib's eyes, which leaves it only one reason to. */
static void check(sinew_film *film, bool succeeded)
{
    if (!succeeded) {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_MEMORY, "out of memory");
    }
}

static void start(sinew_film *film)
{
    if (film->desc.frames_per_second > MOST_FRAMES_PER_SECOND) {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_LIMIT,
                            "a GIF cannot play more than %d frames a second; ask for fewer, or write a WebP or an MP4",
                            MOST_FRAMES_PER_SECOND);
        return;
    }
    gif_state *gif = film->state;
    const size_t count = (size_t)film->desc.width * (size_t)film->desc.height;
    int code;
    gif->shown = sinewi_film_allocate(film, count, sizeof *gif->shown);
    gif->indices = sinewi_film_allocate(film, count, 1);
    gif->quantiser = sinewi_quantiser_create(film->object.context);
    gif->file = EGifOpen(&film->out, take_bytes, &code);
    check(film, gif->quantiser != NULL && gif->file != NULL);
    if (sinewi_outfile_ok(&film->out)) {
        static const uint8_t for_ever[] = {1, 0, 0};
        EGifSetGifVersion(gif->file, true);
        check(film, EGifPutScreenDesc(gif->file, film->desc.width, film->desc.height, 8, 0, NULL) &&
                        EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE) &&
                        EGifPutExtensionBlock(gif->file, 11, "NETSCAPE2.0") &&
                        EGifPutExtensionBlock(gif->file, sizeof for_ever, for_ever) &&
                        EGifPutExtensionTrailer(gif->file));
    }
}

static void quantise_changes(gif_state *gif, const sinew_picture *frame, sinewi_palette *palette)
{
    const size_t count = sinewi_pixel_count(frame);
    for (size_t i = 0; i < count; i++) {
        const bool same = gif->shown[i].a && sinewi_color_distance(frame->pixels[i], gif->shown[i]) <= UNSEEN_CHANGE;
        gif->indices[i] = same ? CLEAR : 0;
    }
    sinewi_quantise(gif->quantiser, frame->pixels, count, CLEAR, gif->indices, palette);
    for (size_t i = 0; i < count; i++) {
        if (gif->indices[i] == CLEAR) {
            continue;
        }
        const sinew_pixel offered = palette->colors[gif->indices[i]], wanted = frame->pixels[i];
        if (!gif->shown[i].a ||
            sinewi_color_distance(wanted, offered) + UNSEEN_CHANGE < sinewi_color_distance(wanted, gif->shown[i])) {
            gif->shown[i] = offered;
        } else {
            gif->indices[i] = CLEAR;
        }
    }
}

static void quantise_solid(gif_state *gif, const sinew_picture *frame, sinewi_palette *palette)
{
    const size_t count = sinewi_pixel_count(frame);
    for (size_t i = 0; i < count; i++) {
        gif->indices[i] = frame->pixels[i].a < 128 ? CLEAR : 0;
    }
    sinewi_quantise(gif->quantiser, frame->pixels, count, CLEAR, gif->indices, palette);
}

/* Round all that is not clear; at least one pixel, which a frame must have. */
static sinew_rectangle used_area(const uint8_t *indices, int32_t width, int32_t height)
{
    int32_t left = width, right = -1, top = height, bottom = -1;
    for (int32_t y = 0; y < height; y++) {
        for (int32_t x = 0; x < width; x++) {
            if (*indices++ != CLEAR) {
                left = SINEWI_MIN(left, x);
                right = SINEWI_MAX(right, x);
                top = SINEWI_MIN(top, y);
                bottom = y;
            }
        }
    }
    return right < 0 ? (sinew_rectangle){0, 0, 1, 1} : (sinew_rectangle){left, top, right - left + 1, bottom - top + 1};
}

static void add_frame(sinew_film *film, const sinew_picture *frame)
{
    gif_state *gif = film->state;
    const bool transparent = film->desc.transparent;
    sinewi_palette palette;
    (transparent ? quantise_solid : quantise_changes)(gif, frame, &palette);

    GifColorType colors[CLEAR + 1] = {{0}};
    for (int32_t i = 0; i < palette.count; i++) {
        colors[i] = (GifColorType){palette.colors[i].r, palette.colors[i].g, palette.colors[i].b};
    }
    const ColorMapObject map = {CLEAR + 1, 8, false, colors};
    const GraphicsControlBlock control = {transparent ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT, false,
                                          sinewi_film_next_delay(film, 100), CLEAR};
    GifByteType control_bytes[4];
    EGifGCBToExtension(&control, control_bytes);
    /* Players disagree on what lies outside a first frame. */
    const sinew_rectangle area = film->frame_count == 0 ? (sinew_rectangle){0, 0, frame->width, frame->height}
                                                        : used_area(gif->indices, frame->width, frame->height);
    bool written = EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control_bytes, control_bytes) &&
                   EGifPutImageDesc(gif->file, area.x, area.y, area.width, area.height, false, &map);
    for (int32_t y = area.y; y < area.y + area.height && written; y++) {
        written = EGifPutLine(gif->file, gif->indices + (size_t)y * (size_t)frame->width + area.x, area.width);
    }
    check(film, written);
}

static void stop(sinew_film *film)
{
    gif_state *gif = film->state;
    if (gif->file != NULL) {
        check(film, EGifCloseFile(gif->file, NULL));
    }
    sinewi_quantiser_destroy(film->object.context, gif->quantiser);
}

const sinewi_encoder sinewi_gif_encoder = {sizeof(gif_state), start, add_frame, stop};
