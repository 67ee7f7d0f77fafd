/* asset.h: what one file holds: rigs, clips, and the shapes that the rigs wear.
 * load.h reads an asset from a file; the _add calls make one in code. */
#ifndef SINEW_ASSET_H
#define SINEW_ASSET_H

#include "clip.h"
#include "material.h"
#include "mesh.h"

typedef struct sinew_asset sinew_asset;

/* A mesh in its place on a rig: one thing to draw. */
typedef struct sinew_shape {
    uint32_t size;
    int32_t rig;      /* Of the asset. Default 0. */
    const char *name; /* Default "". */
    sinew_mesh *mesh; /* Required. */
    int32_t material; /* Of the asset. Default SINEW_NONE. */
    int32_t joint;    /* The joint that owns it. With no skin, it rides on that joint's part. Default 0. */
    int32_t skin;     /* Of the rig. Default SINEW_NONE. */
    /* The rig's channel for the mesh's first morph target; the others follow it. Default SINEW_NONE. */
    int32_t first_channel;
    int32_t source_index; /* Its place among the joint's shapes in the file. Default 0. */
} sinew_shape;

SINEW_API void sinew_shape_init(sinew_shape *shape, size_t size);

/* `format` names where it came from, such as "gltf". It may be NULL. */
SINEW_API sinew_result sinew_asset_create(sinew_context *context, const char *format, sinew_asset **out_asset,
                                          sinew_error *error);
SINEW_API sinew_asset *sinew_asset_retain(sinew_asset *asset);
SINEW_API void sinew_asset_release(sinew_asset *asset);

/* Each goes to the end of its list. Add a thing before what refers to it. */
SINEW_API sinew_result sinew_asset_add_rig(sinew_asset *asset, sinew_rig *rig, sinew_error *error);
SINEW_API sinew_result sinew_asset_add_clip(sinew_asset *asset, sinew_clip *clip, sinew_error *error);
SINEW_API sinew_result sinew_asset_add_image(sinew_asset *asset, const sinew_image *image, sinew_error *error);
SINEW_API sinew_result sinew_asset_add_material(sinew_asset *asset, const sinew_material *material, sinew_error *error);
SINEW_API sinew_result sinew_asset_add_shape(sinew_asset *asset, const sinew_shape *shape, sinew_error *error);
SINEW_API sinew_result sinew_asset_add_warning(sinew_asset *asset, const char *warning, sinew_error *error);

/* Puts another clip in the place of one; or with NULL, removes it, and later ones move down. */
SINEW_API sinew_result sinew_asset_set_clip(sinew_asset *asset, int32_t index, sinew_clip *clip);

/* ---- Reading. An index out of range, or a name not found, gives NULL. ---- */

SINEW_API const char *sinew_asset_format(const sinew_asset *asset);
/* The same, but for a .sinew file it is the format that its first rig came from. */
SINEW_API const char *sinew_asset_origin(const sinew_asset *asset);

SINEW_API int32_t sinew_asset_rig_count(const sinew_asset *asset);
SINEW_API sinew_rig *sinew_asset_rig(const sinew_asset *asset, int32_t index);

SINEW_API int32_t sinew_asset_clip_count(const sinew_asset *asset);
SINEW_API sinew_clip *sinew_asset_clip(const sinew_asset *asset, int32_t index);
/* The first of that name. When there is none, `error` lists the nearest names. */
SINEW_API sinew_clip *sinew_asset_find_clip(const sinew_asset *asset, const char *name, sinew_error *error);

SINEW_API int32_t sinew_asset_shape_count(const sinew_asset *asset);
SINEW_API const sinew_shape *sinew_asset_shape(const sinew_asset *asset, int32_t index);

SINEW_API int32_t sinew_asset_material_count(const sinew_asset *asset);
SINEW_API const sinew_material *sinew_asset_material(const sinew_asset *asset, int32_t index);

SINEW_API int32_t sinew_asset_image_count(const sinew_asset *asset);
SINEW_API const sinew_image *sinew_asset_image(const sinew_asset *asset, int32_t index);

/* What the loader skipped or guessed. */
SINEW_API int32_t sinew_asset_warning_count(const sinew_asset *asset);
SINEW_API const char *sinew_asset_warning(const sinew_asset *asset, int32_t index);

#endif
