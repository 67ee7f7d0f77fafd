/* page.h: a web page that plays an asset, and needs no other file. web/ is its source. */
#ifndef SINEWI_FORMATS_PAGE_H
#define SINEWI_FORMATS_PAGE_H

#include "formats/sink.h"

extern const sinewi_format_writer sinewi_page_writer;

/* The page is NULL in a build that has no WebAssembly. */
typedef struct sinewi_player_files {
    const char *page; /* With @TITLE@, @CORE@ and @ASSET@ in it, in that order. */
    const uint8_t *core;
    size_t core_size;
} sinewi_player_files;

extern const sinewi_player_files sinewi_web_player;

#endif
