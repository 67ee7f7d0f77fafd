#version 450
// A square on the ground, as a strip of two triangles.
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) out vec3 out_position;

void main()
{
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0;
    out_position = frame.ground.xyz + vec3(corner.x, 0.0, corner.y) * frame.ground.w;
    gl_Position = frame.to_clip * vec4(out_position, 1.0);
}
