#version 450
// The grid and the shadow, which fade out towards the ground's rim. Under them is a veil of the
// background's colour, so that whatever sinks through the ground is dimmed.
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "shadow.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 result;

// Lines a pixel wide, which fade before they crowd into a moire.
float grid(vec2 cells)
{
    vec2 per_pixel = max(fwidth(cells), 1e-6);
    vec2 pixels_away = abs(fract(cells + 0.5) - 0.5) / per_pixel;
    vec2 cover = clamp(0.75 + 0.3 * frame.pen - pixels_away, 0.0, 1.0) * (1.0 - smoothstep(0.1, 0.4, per_pixel));
    return max(cover.x, cover.y);
}

vec4 over(vec4 top, vec4 under)
{
    return top + under * (1.0 - top.a);
}

void main()
{
    float out_from_middle = length(position.xz - frame.ground.xz) / frame.ground.w;
    float lines = grid(position.xz / frame.grid_spacing) * frame.ink.a;
    result = over(vec4(frame.ink.rgb, 1.0) * lines, frame.veil) * (1.0 - smoothstep(0.15, 1.0, out_from_middle));
    if (HAS(SINEWI_FEATURE_SHADOWED)) {
        // At this spacing the filter all but cancels the pattern that a see-through caster leaves.
        float shade = (1.0 - light_reaching(position, 5, 1.5)) * (1.0 - smoothstep(0.7, 1.0, out_from_middle));
        // Under a half, so that a transparent GIF drops the shadow and does not make it black.
        result = over(vec4(0.002, 0.003, 0.008, 1.0) * 0.48 * shade, result);
    }
}
