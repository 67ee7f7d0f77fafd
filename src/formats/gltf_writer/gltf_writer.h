/* gltf_writer.h: writing glTF 2.0. Either form is one file: a .gltf holds its buffer as a data URI. */
#ifndef SINEWI_GLTF_WRITER_H
#define SINEWI_GLTF_WRITER_H

#include "formats/sink.h"

extern const sinewi_format_writer sinewi_glb_writer, sinewi_gltf_writer;

#endif
