#version 450
// Leaves holes in the shadow of a surface that is not solid. A fine pattern of them reads, once the
// map is filtered, as a lighter shadow.
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"

float ordered_threshold()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    int mixed = at.x ^ at.y;
    return (float((mixed & 1) * 8 + (at.y & 1) * 4 + (mixed & 2) + (at.y & 2) / 2) + 0.5) / 16.0;
}

void main()
{
    float alpha = base_color().a;
    if (is_cut_out(alpha) || (HAS(SINEWI_FEATURE_BLENDED) && opacity(alpha) < ordered_threshold())) {
        discard;
    }
}
