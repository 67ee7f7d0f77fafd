#version 450
// Morphs, skins and places a vertex, for the camera or for the light.
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "draw.glsl"

// The top three rows of each matrix.
layout(std430, binding = SINEWI_BINDING_PALETTE) readonly buffer Palette { mat3x4 palette[]; };
layout(std430, binding = SINEWI_BINDING_MORPH_WEIGHTS) readonly buffer MorphWeights { float morph_weights[]; };
// For each vertex, a joint and a weight for each influence past the fourth. Then, for each morph
// target and vertex, the offsets of a position and of a normal.
layout(std430, binding = SINEWI_BINDING_MESH_EXTRAS) readonly buffer Extras { float extras[]; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 uvs;
layout(location = 3) in vec4 color;
layout(location = 4) in ivec4 joints;
layout(location = 5) in vec4 weights;
layout(location = 6) in mat4 instance_transform;
layout(location = 10) in vec4 instance_color;
layout(location = 11) in vec4 instance_wash;
layout(location = 12) in ivec2 instance_starts; // In the palette, and in the morph weights.
layout(location = 13) in vec4 uv_bounds;

layout(location = 0) out vec3 out_position;
layout(location = 1) centroid out vec3 out_normal;
layout(location = 2) centroid out vec4 out_uvs;
layout(location = 3) centroid out vec4 out_color;
layout(location = 4) flat out vec4 out_wash;
layout(location = 5) flat out vec2 out_handedness_fade;
layout(location = 6) flat out vec4 out_uv_bounds;

// A blended surface is drawn twice, and must meet its own depths.
invariant gl_Position;

vec3 extra_vector(int at)
{
    return vec3(extras[at], extras[at + 1], extras[at + 2]);
}

mat4 skin_matrix()
{
    ivec4 at = joints + instance_starts.x;
    mat3x4 rows = palette[at.x] * weights.x + palette[at.y] * weights.y + palette[at.z] * weights.z +
                  palette[at.w] * weights.w;
    if (HAS(SINEWI_FEATURE_MANY_INFLUENCES)) {
        for (int i = 0; i < draw.extra_influences; i++) {
            int pair = 2 * (gl_VertexIndex * draw.extra_influences + i);
            rows += palette[instance_starts.x + int(extras[pair])] * extras[pair + 1];
        }
    }
    return mat4(transpose(rows));
}

void main()
{
    vec3 point = position;
    vec3 facing = normal;
    if (HAS(SINEWI_FEATURE_MORPHED)) {
        for (int i = 0; instance_starts.y >= 0 && i < draw.morph_count; i++) {
            float weight = morph_weights[instance_starts.y + i];
            int at = draw.morph_start + 6 * (i * draw.vertex_count + gl_VertexIndex);
            point += weight * extra_vector(at);
            facing += weight * extra_vector(at + 3);
        }
    }
    mat4 to_world = instance_transform;
    if (HAS(SINEWI_FEATURE_SKINNED)) {
        to_world *= skin_matrix();
    }
    vec4 world = vec4((to_world * vec4(point, 1.0)).xyz, 1.0);
    gl_Position = (HAS(SINEWI_FEATURE_FROM_LIGHT) ? frame.to_shadow : frame.to_clip) * world;
    gl_PointSize = 2.0 * frame.pen;

    // Cofactors carry a normal through uneven scale, and need no inverse.
    mat3 m = mat3(to_world);
    mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
    float handedness = dot(m[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    facing = cofactors * facing * handedness;
    vec3 sizes = abs(facing);
    out_normal = facing / max(max(sizes.x, max(sizes.y, sizes.z)), 1e-30);
    out_normal *= inversesqrt(max(dot(out_normal, out_normal), 1e-6));
    out_position = world.xyz;
    out_uvs = uvs;
    out_uv_bounds = uv_bounds;
    out_color = color * draw.base_color * vec4(instance_color.rgb, 1.0);
    out_wash = instance_wash;
    out_handedness_fade = vec2(handedness, instance_color.a);
}
