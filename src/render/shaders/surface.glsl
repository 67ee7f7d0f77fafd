// A mesh's surface, before it is lit: what the camera's and the light's shaders share.
#include "frame.glsl"
#include "draw.glsl"

layout(binding = SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_BASE_COLOR) uniform sampler2D base_color_map;

layout(location = 0) in vec3 position;
layout(location = 1) centroid in vec3 normal;
layout(location = 2) centroid in vec4 uvs;
layout(location = 3) centroid in vec4 color;
layout(location = 4) flat in vec4 wash;
layout(location = 5) flat in vec2 handedness_fade;
layout(location = 6) flat in vec4 uv_bounds;

vec4 base_color()
{
    if (!HAS_TEXTURE(SINEWI_TEXTURE_BASE_COLOR)) {
        return color;
    }
    // So that an edge pixel never reads the texel across the edge.
    vec4 held = HAS(SINEWI_FEATURE_SHEET) ? vec4(clamp(uvs.xy, uv_bounds.xy, uv_bounds.zw), uvs.zw) : uvs;
    return color * texture(base_color_map, mapped(held, SINEWI_TEXTURE_BASE_COLOR));
}

bool is_cut_out(float alpha)
{
    return HAS(SINEWI_FEATURE_MASKED) && alpha < draw.alpha_cutoff;
}

float opacity(float alpha)
{
    return clamp(alpha * handedness_fade.y, 0.0, 1.0);
}
