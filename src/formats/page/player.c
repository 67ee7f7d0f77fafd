/* player.c: the files that web/CMakeLists.txt makes. */
#include "formats/page/page.h"

#if defined(SINEWI_HAS_PLAYER)
static const uint8_t page[] = {
#include <page_template.inc>
    0};
static const uint8_t core[] = {
#include <page_core.inc>
};
const sinewi_player_files sinewi_web_player = {(const char *)page, core, sizeof core};
#else
const sinewi_player_files sinewi_web_player = {0};
#endif
