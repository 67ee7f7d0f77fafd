// Reading the shadow map.

layout(binding = SINEWI_BINDING_SHADOW_MAP) uniform sampler2DShadow shadow_map;

// From 0 in shadow to 1 in the light, over a square of `taps` filtered reads a side. What lies past
// the map's far side is still behind all that is in it.
float light_reaching(vec3 position, const int taps, const float spacing)
{
    vec3 at = (frame.to_shadow * vec4(position, 1.0)).xyz;
    at = vec3(at.xy * 0.5 + 0.5, min(at.z, 0.9999));
    float sum = 0.0;
    float total = 0.0;
    [[unroll]] for (int i = 0; i < taps * taps; i++) {
        vec2 offset = vec2(i % taps, i / taps) - 0.5 * float(taps - 1);
        vec2 tent = 0.5 * float(taps + 1) - abs(offset);
        sum += tent.x * tent.y * textureLod(shadow_map, at + vec3(offset * spacing * frame.shadow_texel, 0.0), 0.0);
        total += tent.x * tent.y;
    }
    return sum / total;
}
