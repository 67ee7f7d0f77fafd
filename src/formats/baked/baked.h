/* baked.h: .sinew among the other formats. The format itself is in src/baked. */
#ifndef SINEWI_FORMATS_BAKED_H
#define SINEWI_FORMATS_BAKED_H

#include "formats/sink.h"
#include "formats/source.h"

extern const sinewi_format_reader sinewi_baked_reader;
extern const sinewi_format_writer sinewi_baked_writer;

#endif
