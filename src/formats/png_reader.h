/* png_reader.h: reading a PNG file, in any of its encodings, as 8 bits each of red, green, blue and alpha. */
#ifndef SINEWI_PNG_READER_H
#define SINEWI_PNG_READER_H

#include "formats/source.h"

/* Told the size before any pixel is decoded, and gives room for them all, or fails the read. */
typedef sinew_result (*sinewi_pixel_room)(void *user, int64_t width, int64_t height, uint8_t **out_pixels);

bool sinewi_is_png(sinewi_bytes bytes);
/* The colour of a transparent pixel is kept. Gamma and colour profiles are ignored. */
sinew_result sinewi_read_png(sinewi_bytes bytes, sinewi_pixel_room make_room, void *user, sinew_error *error);

#endif
