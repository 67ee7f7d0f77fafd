// What the shaders of a mesh know of its draw. sinewi_draw_uniforms is its twin.

struct Mapping {
    vec4 u; // The rows of a 2 by 3 matrix. u.w chooses the set of uvs.
    vec4 v;
};

layout(std140, binding = SINEWI_BINDING_DRAW) uniform Draw {
    vec4 base_color;
    vec3 emissive;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    int vertex_count;
    int extra_influences;
    int morph_count;
    int morph_start;
    Mapping mappings[SINEWI_TEXTURE_COUNT];
} draw;

vec2 mapped(vec4 uvs, int slot)
{
    Mapping mapping = draw.mappings[slot];
    vec3 uv = vec3(mapping.u.w == 0.0 ? uvs.xy : uvs.zw, 1.0);
    return vec2(dot(mapping.u.xyz, uv), dot(mapping.v.xyz, uv));
}

#define HAS_TEXTURE(slot) HAS(1u << (slot))
