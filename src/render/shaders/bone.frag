#version 450
// A bone tapers from its parent's joint to a dot on its own, and has a dark rim to show on any colour.
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec2 pixel;
layout(location = 1) flat in float span;
layout(location = 2) flat in vec4 color;
layout(location = 0) out vec4 result;

void main()
{
    // Short bones are thin, or a hand would be one blot.
    float width = span < 1e-3 ? 1.5 * frame.pen : clamp(span / 8.0, 0.5 * frame.pen, 2.2 * frame.pen);
    float along = clamp(pixel.x, 0.0, span);
    float shaft = distance(pixel, vec2(along, 0.0)) - width * mix(1.0, 0.35, along / max(span, 1e-3));
    float outside = min(shaft, distance(pixel, vec2(span, 0.0)) - width);
    float fill = clamp(0.5 - outside, 0.0, 1.0);
    float rim = clamp(0.5 + 0.6 * frame.pen - outside, 0.0, 1.0);
    result = vec4(color.rgb * mix(0.08, 1.0, fill), 1.0) * rim * color.a;
}
