#version 450
// A rectangle round a bone, on the screen or in the shadow map, as a strip of two triangles.
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;

layout(location = 0) out vec2 out_pixel; // Along the bone from its start, and across it.
layout(location = 1) flat out float out_length;
layout(location = 2) flat out vec4 out_color;

void main()
{
    bool from_light = HAS(SINEWI_FEATURE_FROM_LIGHT);
    mat4 to_clip = from_light ? frame.to_shadow : frame.to_clip;
    vec2 half_size = from_light ? vec2(0.5 / frame.shadow_texel) : frame.half_size;
    vec4 a = to_clip * vec4(from, 1.0);
    vec4 b = to_clip * vec4(to, 1.0);
    bool hidden = max(a.z, b.z) <= 0.0;
    if (!hidden && a.z < 0.0) {
        a = mix(a, b, a.z / (a.z - b.z));
    } else if (!hidden && b.z < 0.0) {
        b = mix(b, a, b.z / (b.z - a.z));
    }
    vec2 start = a.xy / a.w * half_size;
    vec2 span = b.xy / b.w * half_size - start;
    out_length = length(span);
    vec2 along = out_length > 1e-3 ? span / out_length : vec2(1.0, 0.0);
    float margin = from_light ? 2.0 * frame.pen : 3.0 * frame.pen + 2.0;
    out_pixel = vec2((gl_VertexIndex & 1) == 0 ? -margin : out_length + margin, gl_VertexIndex < 2 ? -margin : margin);
    out_color = color;
    vec2 corner = start + along * out_pixel.x + vec2(-along.y, along.x) * out_pixel.y;
    float depth = from_light ? mix(a.z, b.z, float(gl_VertexIndex & 1)) : 0.0;
    gl_Position = hidden ? vec4(0.0, 0.0, 0.0, 1.0) : vec4(corner / half_size, depth, 1.0);
}
