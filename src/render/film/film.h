/* film.h: the inside of a film, and the encoders that write one. They fail through its file. */
#ifndef SINEWI_FILM_H
#define SINEWI_FILM_H

#include "formats/output.h"
#include "render/picture.h"
#include "sinew/film.h"

typedef struct sinewi_encoder {
    size_t state_size;
    void (*start)(sinew_film *film);
    void (*add_frame)(sinew_film *film, const sinew_picture *frame);
    /* Called once, whatever came before. It completes the file, unless that has failed. */
    void (*stop)(sinew_film *film);
} sinewi_encoder;

struct sinew_film {
    sinewi_object object;
    sinew_film_desc desc;
    const sinewi_encoder *encoder;
    void *state; /* The encoder's, zeroed at first, in the file's arena. NULL once it has stopped. */
    sinewi_outfile out;
    int64_t frame_count; /* Before the one that is being added. */
};

extern const sinewi_encoder sinewi_gif_encoder, sinewi_webp_encoder, sinewi_mp4_encoder;

/* How long the next frame lasts, rounded so that the film as a whole keeps time. */
int32_t sinewi_film_next_delay(const sinew_film *film, double ticks_per_second);

/* Zeroed, and freed with the file. NULL fails the film. */
void *sinewi_film_allocate(sinew_film *film, size_t count, size_t item_size);

#endif
