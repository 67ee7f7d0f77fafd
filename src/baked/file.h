/* file.h: a whole .sinew file: its header, its checksum and its run of sections. */
#ifndef SINEWI_BAKED_FILE_H
#define SINEWI_BAKED_FILE_H

#include "sinew/baked.h"

/* The line ends and the high bit show when a file was sent as text. */
#define SINEWI_BAKED_MAGIC "\x89SINEW\r\n"

enum {
    SINEWI_BAKED_VERSION = 1,
    SINEWI_BAKED_HEADER_SIZE = 24,
    SINEWI_BAKED_CHECKED_FROM = 12, /* The checksum covers all that follows it. */
    SINEWI_TEXTURE_SLOTS = 5
};

typedef struct sinewi_baked_header {
    char magic[8];
    uint32_t checksum, version;
    uint64_t size;
} sinewi_baked_header;

_Static_assert(sizeof(sinewi_baked_header) == SINEWI_BAKED_HEADER_SIZE, "the header has no padding");

/* As in zlib and PNG. */
uint32_t sinewi_crc32(const uint8_t *bytes, size_t size);

sinew_texture *sinewi_texture_in(sinew_material *material, int slot);

bool sinewi_baked_recognises(const uint8_t *bytes, size_t size);
/* Fills an empty asset. */
sinew_result sinewi_baked_read(sinew_asset *asset, const uint8_t *bytes, size_t size, const sinew_baked_desc *desc,
                               sinew_error *error);

/* Every clip of the asset must be packed for one of its rigs. `take` is given the whole file. */
sinew_result sinewi_baked_write(const sinew_asset *asset, void (*take)(void *user, const void *bytes, size_t size),
                                void *user, sinew_error *error);

#endif
