/* importer.h: a C face for assimp's importer. Its own C API keeps errors in a global, so threads would race. */
#ifndef SINEWI_FBX_IMPORTER_H
#define SINEWI_FBX_IMPORTER_H

#include <assimp/scene.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Triangulated, with a node for each pivot. NULL, with the reason in `cause`, when it cannot be read. */
struct aiScene *sinewi_assimp_import(const void *bytes, size_t size, char *cause, size_t cause_size);
void sinewi_assimp_free(struct aiScene *scene);

#ifdef __cplusplus
}
#endif

#endif
