/* characters.h: what the rest of the script host may ask of the block characters' vocabulary. */
#ifndef SINEWI_SCRIPT_CHARACTERS_H
#define SINEWI_SCRIPT_CHARACTERS_H

#include "script/host/host.h"
#include "sinew/block.h"

extern const sinewi_vocabulary sinewi_characters_vocabulary;

/* Of a Character, or of its humanoid, its animator or anything else in it; NULL for any other value. It is borrowed
 * until the Character is destroyed. `out_node`, which may be NULL, gets its node in the host's scene. */
sinew_block *sinewi_characters_test_body(lua_State *L, int index, sinew_node *out_node);

#endif
