/* bedrock.h: Minecraft Bedrock's .geo.json and .animation.json, as Blockbench and GeckoLib write them too. */
#ifndef SINEWI_BEDROCK_H
#define SINEWI_BEDROCK_H

#include "formats/source.h"

extern const sinewi_format_reader sinewi_bedrock_reader;

#endif
