#include "formats/fbx/assimp/importer.h"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>

#include <cstdio>
#include <exception>

aiScene *sinewi_assimp_import(const void *bytes, size_t size, char *cause, size_t cause_size)
{
    // No exception may cross into C.
    try {
        Assimp::Importer importer;
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_CAMERAS, false);
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_LIGHTS, false);
        // A joint that a take holds still must stay still on a character whose rest is another pose.
        importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES, false);
        importer.SetPropertyBool(AI_CONFIG_IMPORT_REMOVE_EMPTY_BONES, false);
        importer.SetPropertyBool("AI_CONFIG_IMPORT_FBX_IGNORE_UP_DIRECTION", true); // From assimp 5.4 on.
        if (importer.ReadFileFromMemory(bytes, size, aiProcess_Triangulate, "fbx") != nullptr) {
            return importer.GetOrphanedScene();
        }
        (void)std::snprintf(cause, cause_size, "%s", importer.GetErrorString());
    } catch (const std::exception &fault) {
        (void)std::snprintf(cause, cause_size, "%s", fault.what());
    }
    return nullptr;
}

void sinewi_assimp_free(aiScene *scene)
{
    delete scene;
}
