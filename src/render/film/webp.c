/* webp.c: looping WebP. libwebp's animation encoder keeps the whole film in memory, so each frame is
 * encoded as a still, and its chunks are put into a container that is written here. */
#include "render/film/film.h"

#include <string.h>
#include <webp/encode.h>

enum { RIFF_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, FEATURES_SIZE = 10, LOOP_SIZE = 6, FRAME_HEADER_SIZE = 16 };
enum { IS_ANIMATED = 0x02, HAS_ALPHA = 0x10, REPLACES_CANVAS = 0x02 };

static void write_u24(sinewi_outfile *out, int32_t value)
{
    sinewi_outfile_write(out, &value, 3);
}

static void start(sinew_film *film)
{
    sinewi_outfile *out = &film->out;
    if (SINEWI_MAX(film->desc.width, film->desc.height) > WEBP_MAX_DIMENSION) {
        sinewi_outfile_fail(out, SINEW_ERROR_LIMIT, "a WebP is at most %d pixels a side", WEBP_MAX_DIMENSION);
    }
    WebPConfig *config = film->state;
    if (!WebPConfigPreset(config, WEBP_PRESET_DEFAULT, 90)) {
        sinewi_outfile_fail(out, SINEW_ERROR_UNSUPPORTED, "libwebp is not the version that sinew was built with");
    }
    config->method = 2;

    sinewi_outfile_text(out, "RIFF----WEBPVP8X");
    sinewi_outfile_u32(out, FEATURES_SIZE);
    sinewi_outfile_u32(out, IS_ANIMATED | (film->desc.transparent ? HAS_ALPHA : 0));
    write_u24(out, film->desc.width - 1);
    write_u24(out, film->desc.height - 1);
    /* A clear canvas, and no limit on loops. */
    static const uint8_t loop[LOOP_SIZE] = {0};
    sinewi_outfile_text(out, "ANIM");
    sinewi_outfile_u32(out, LOOP_SIZE);
    sinewi_outfile_write(out, loop, LOOP_SIZE);
}

static void write_frame(sinew_film *film, const uint8_t *still, size_t size)
{
    sinewi_outfile *out = &film->out;
    const bool extended = memcmp(still + RIFF_HEADER_SIZE, "VP8X", 4) == 0;
    const size_t skipped = RIFF_HEADER_SIZE + (extended ? CHUNK_HEADER_SIZE + FEATURES_SIZE : 0);
    const uint8_t flags = REPLACES_CANVAS;
    sinewi_outfile_text(out, "ANMF");
    sinewi_outfile_u32(out, (uint32_t)(FRAME_HEADER_SIZE + size - skipped));
    write_u24(out, 0);
    write_u24(out, 0);
    write_u24(out, film->desc.width - 1);
    write_u24(out, film->desc.height - 1);
    write_u24(out, sinewi_film_next_delay(film, 1000));
    sinewi_outfile_write(out, &flags, 1);
    sinewi_outfile_write(out, still + skipped, size - skipped);
    if (out->size > UINT32_MAX) {
        sinewi_outfile_fail(out, SINEW_ERROR_LIMIT, "a WebP is at most 4 GiB; write an MP4");
    }
}

static void add_frame(sinew_film *film, const sinew_picture *frame)
{
    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    WebPPicture picture;
    bool encoded = WebPPictureInit(&picture);
    picture.width = frame->width;
    picture.height = frame->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &still;
    encoded = encoded &&
              (film->desc.transparent ? WebPPictureImportRGBA : WebPPictureImportRGBX)(
                  &picture, (const uint8_t *)frame->pixels, 4 * frame->width) &&
              WebPEncode(film->state, &picture);
    if (encoded) {
        write_frame(film, still.mem, still.size);
    } else {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_LIMIT, "libwebp gave up on a frame (error %d); try a smaller size",
                            (int)picture.error_code);
    }
    WebPPictureFree(&picture);
    WebPMemoryWriterClear(&still);
}

static void stop(sinew_film *film)
{
    sinewi_outfile *out = &film->out;
    if (sinewi_outfile_ok(out) && fseek(out->file, 4, SEEK_SET) != 0) {
        sinewi_outfile_fail(out, SINEW_ERROR_IO, "it cannot all be written; is the disk full?");
    }
    sinewi_outfile_u32(out, (uint32_t)(out->size - CHUNK_HEADER_SIZE));
}

const sinewi_encoder sinewi_webp_encoder = {sizeof(WebPConfig), start, add_frame, stop};
