/* characters.h: what the rest of the script host may ask of the block characters' vocabulary. */
#ifndef SINEWI_SCRIPT_CHARACTERS_H
#define SINEWI_SCRIPT_CHARACTERS_H

#include "script/host/host.h"

extern const sinewi_vocabulary sinewi_characters_vocabulary;

#endif
