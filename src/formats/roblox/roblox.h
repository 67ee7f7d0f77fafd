/* roblox.h: Roblox models and places, binary and XML. */
#ifndef SINEWI_ROBLOX_H
#define SINEWI_ROBLOX_H

#include "formats/sink.h"
#include "formats/source.h"

extern const sinewi_format_reader sinewi_roblox_reader;
extern const sinewi_format_writer sinewi_rbxm_writer, sinewi_rbxmx_writer;

#endif
