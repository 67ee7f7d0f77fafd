/* gltf.h: glTF 2.0, as text or as a .glb. */
#ifndef SINEWI_GLTF_H
#define SINEWI_GLTF_H

#include "formats/source.h"

extern const sinewi_format_reader sinewi_gltf_reader;

#endif
