/* material.h: how a surface looks, in glTF's metallic and roughness model. sinew keeps these for a
 * renderer; they play no part in animation. */
#ifndef SINEW_MATERIAL_H
#define SINEW_MATERIAL_H

#include "base.h"

/* As it was in the file: not decoded. */
typedef struct sinew_image {
    uint32_t size;
    const char *name;       /* Default "". */
    const char *media_type; /* "image/png" and the like. Told from the bytes where they are known. */
    const void *bytes;      /* NULL for an image that could not be found. */
    size_t byte_count;
} sinew_image;

typedef enum sinew_wrap {
    SINEW_WRAP_REPEAT = 0,
    SINEW_WRAP_CLAMP = 1,
    SINEW_WRAP_MIRROR = 2,
    SINEW_WRAP_FORCE_32 = 0x7fffffff
} sinew_wrap;

typedef struct sinew_texture {
    int32_t image;  /* Of the asset. Default SINEW_NONE: no texture. */
    int32_t uv_set; /* 0 or 1. */
    sinew_wrap wrap_u, wrap_v;
    bool nearest; /* Texels are shown as squares when they are magnified. */
    /* The uvs are scaled, turned anticlockwise by `rotation` radians and then offset. */
    float offset[2], scale[2], rotation;
} sinew_texture;

typedef enum sinew_alpha_mode {
    SINEW_ALPHA_OPAQUE = 0,
    SINEW_ALPHA_MASK = 1,
    SINEW_ALPHA_BLEND = 2,
    SINEW_ALPHA_FORCE_32 = 0x7fffffff
} sinew_alpha_mode;

/* Colours are linear. Each factor multiplies its texture. */
typedef struct sinew_material {
    uint32_t size;
    sinew_alpha_mode alpha_mode; /* Default opaque. */
    const char *name;            /* Default "". */
    float base_color[4];         /* Default white. */
    float emissive[3];           /* Default black. */
    float metallic;              /* Default 0. */
    float roughness;             /* Default 1. */
    float normal_scale;          /* Default 1. */
    float occlusion_strength;    /* Default 1. */
    float alpha_cutoff;          /* Default 0.5. */
    bool double_sided;
    bool unlit;
    sinew_texture base_color_texture;
    sinew_texture metallic_roughness_texture; /* Roughness in green, metallic in blue. */
    sinew_texture normal_texture;
    sinew_texture occlusion_texture;
    sinew_texture emissive_texture;
} sinew_material;

SINEW_API void sinew_image_init(sinew_image *image, size_t size);
SINEW_API void sinew_material_init(sinew_material *material, size_t size);

#endif
