/* interface.h: the numbers that the shaders and the C code must agree on. Both include it. */
#ifndef SINEWI_SHADER_INTERFACE_H
#define SINEWI_SHADER_INTERFACE_H

#define SINEWI_MAX_LIGHTS 64
/* Up to this many, the loop over them is unrolled. */
#define SINEWI_FEW_LIGHTS 3

#define SINEWI_BINDING_FRAME 0
#define SINEWI_BINDING_DRAW 1
#define SINEWI_BINDING_PALETTE 2
#define SINEWI_BINDING_MORPH_WEIGHTS 3
#define SINEWI_BINDING_MESH_EXTRAS 4
#define SINEWI_BINDING_SHADOW_MAP 5
#define SINEWI_BINDING_TEXTURES 6

/* Each has the binding SINEWI_BINDING_TEXTURES + its number, and the feature 1 << its number. */
#define SINEWI_TEXTURE_BASE_COLOR 0
#define SINEWI_TEXTURE_EMISSIVE 1
#define SINEWI_TEXTURE_METALLIC_ROUGHNESS 2
#define SINEWI_TEXTURE_NORMAL 3
#define SINEWI_TEXTURE_OCCLUSION 4
#define SINEWI_TEXTURE_COUNT 5

/* What a pipeline is specialised for. A driver on the CPU runs both sides of a branch, so what a
 * draw does not need has to be compiled out. */
#define SINEWI_FEATURE_SKINNED 0x20u
#define SINEWI_FEATURE_MANY_INFLUENCES 0x40u
#define SINEWI_FEATURE_MORPHED 0x80u
#define SINEWI_FEATURE_FLAT 0x100u
#define SINEWI_FEATURE_UNLIT 0x200u
#define SINEWI_FEATURE_MASKED 0x400u
#define SINEWI_FEATURE_SOLID_PART 0x800u /* Only what is opaque of a blended surface. */
#define SINEWI_FEATURE_BLENDED 0x1000u
#define SINEWI_FEATURE_ADDITIVE 0x2000u
#define SINEWI_FEATURE_DROP_BACK 0x4000u /* Culling by the shader, for a mesh that is only partly mirrored. */
#define SINEWI_FEATURE_DROP_FRONT 0x8000u
#define SINEWI_FEATURE_SHADOWED 0x10000u
#define SINEWI_FEATURE_FROM_LIGHT 0x20000u
#define SINEWI_FEATURE_MANY_LIGHTS 0x40000u
#define SINEWI_FEATURE_DEPTH_ONLY 0x80000u
#define SINEWI_FEATURE_SHEET 0x100000u /* The base colour's texels are squares. */

#endif
