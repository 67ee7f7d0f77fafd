/* film.c: what all kinds of film share: checking, timing, and the life of the file. */
#include "render/film/film.h"

#include <math.h>

void sinew_film_desc_init(sinew_film_desc *desc, size_t size)
{
    static const sinew_film_desc defaults = {.frames_per_second = 25};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

int32_t sinewi_film_next_delay(const sinew_film *film, double ticks_per_second)
{
    const double ticks = ticks_per_second / film->desc.frames_per_second;
    return (int32_t)(round((double)(film->frame_count + 1) * ticks) - round((double)film->frame_count * ticks));
}

void *sinewi_film_allocate(sinew_film *film, size_t count, size_t item_size)
{
    void *memory = sinewi_arena_allocate(&film->out.arena, count, item_size);
    if (memory == NULL) {
        sinewi_outfile_fail(&film->out, SINEW_ERROR_MEMORY, "out of memory");
    }
    return memory;
}

static sinew_result close_film(sinew_film *film, sinew_error *error)
{
    if (film->state != NULL) {
        film->encoder->stop(film);
        film->state = NULL;
    }
    return sinewi_outfile_finish(&film->out, error);
}

static void destroy_film(void *object)
{
    sinew_film *film = object;
    sinewi_outfile_fail(&film->out, SINEW_ERROR_IO, "it was abandoned");
    (void)close_film(film, NULL);
}

static sinew_result choose_encoder(sinew_film_format format, const sinewi_encoder **out_encoder, sinew_error *error)
{
    switch (format) {
#if defined(SINEWI_HAS_GIF)
    case SINEW_FILM_GIF: *out_encoder = &sinewi_gif_encoder; return SINEW_OK;
#endif
#if defined(SINEWI_HAS_WEBP)
    case SINEW_FILM_WEBP: *out_encoder = &sinewi_webp_encoder; return SINEW_OK;
#endif
    case SINEW_FILM_MP4: *out_encoder = &sinewi_mp4_encoder; return SINEW_OK;
    default: break;
    }
    if (format != SINEW_FILM_GIF && format != SINEW_FILM_WEBP) {
        return SINEWI_REFUSE(error, "there is no film format %d", (int)format);
    }
    return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                       "this build cannot write such a film; install %s (`make setup`) and build again",
                       format == SINEW_FILM_GIF ? "giflib" : "libwebp");
}

sinew_result sinew_film_create(sinew_context *context, const char *path, const sinew_film_desc *desc,
                               sinew_film **out_film, sinew_error *error)
{
    SINEWI_NEED(out_film, error);
    *out_film = NULL;
    SINEWI_NEED(context, error);
    SINEWI_NEED(path, error);
    SINEWI_READ_DESC(sinew_film_desc, copy, desc, error);
    SINEWI_TRY(sinewi_check_picture_size(copy.width, copy.height, error));
    if (!(copy.frames_per_second >= 0.01 && copy.frames_per_second <= 1000)) {
        return SINEWI_REFUSE(error, "a film has from 0.01 to 1000 frames a second, not %g", copy.frames_per_second);
    }
    const sinewi_encoder *encoder;
    SINEWI_TRY(choose_encoder(copy.format, &encoder, error));
    sinew_film *film = sinewi_object_create(context, sizeof *film, destroy_film);
    if (film == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    film->desc = copy;
    film->encoder = encoder;
    film->state =
        sinewi_outfile_open(&film->out, context, path) ? sinewi_film_allocate(film, 1, encoder->state_size) : NULL;
    if (film->state != NULL) {
        encoder->start(film);
    }
    const sinew_result result = sinewi_outfile_ok(&film->out) ? SINEW_OK : close_film(film, error);
    *out_film = sinewi_keep_if_ok(film, result);
    return result;
}

void sinew_film_release(sinew_film *film)
{
    sinewi_release(film);
}

static sinew_result check_open(const sinew_film *film, sinew_error *error)
{
    return film->state ? SINEW_OK : SINEWI_REFUSE(error, "the film is already finished, or has failed");
}

sinew_result sinew_film_add_frame(sinew_film *film, const sinew_picture *frame, sinew_error *error)
{
    SINEWI_NEED(film, error);
    SINEWI_NEED(frame, error);
    SINEWI_TRY(check_open(film, error));
    if (frame->width != film->desc.width || frame->height != film->desc.height) {
        return SINEWI_REFUSE(error, "the frame is %d by %d, and the film %d by %d", frame->width, frame->height,
                             film->desc.width, film->desc.height);
    }
    film->encoder->add_frame(film, frame);
    film->frame_count++;
    return sinewi_outfile_ok(&film->out) ? SINEW_OK : close_film(film, error);
}

sinew_result sinew_film_finish(sinew_film *film, sinew_error *error)
{
    SINEWI_NEED(film, error);
    SINEWI_TRY(check_open(film, error));
    return film->frame_count > 0 ? close_film(film, error) : SINEWI_REFUSE(error, "a film needs at least one frame");
}
