/* fbx.h: Autodesk's FBX 7, binary or text. It is read by what is in assimp/, when the build has that library. */
#ifndef SINEWI_FBX_H
#define SINEWI_FBX_H

#include "formats/source.h"

extern const sinewi_format_reader sinewi_fbx_reader;

bool sinewi_fbx_is_binary(sinewi_bytes bytes);
void sinewi_fbx_read(sinewi_source *source);

#endif
