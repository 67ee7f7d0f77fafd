#version 450
// Lights a surface by glTF's metallic and roughness model. Colours leave multiplied by their alpha.
#extension GL_GOOGLE_include_directive : require
#include "surface.glsl"
#include "shadow.glsl"

layout(binding = SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_EMISSIVE) uniform sampler2D emissive_map;
layout(binding = SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_METALLIC_ROUGHNESS) uniform sampler2D metallic_roughness_map;
layout(binding = SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_NORMAL) uniform sampler2D normal_map;
layout(binding = SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_OCCLUSION) uniform sampler2D occlusion_map;

layout(location = 0) out vec4 result;

vec3 unit(vec3 v)
{
    return v * inversesqrt(max(dot(v, v), 1e-30));
}

// The tangents come from how the uvs change across the screen, so a mesh needs none of its own.
vec3 bumped(vec3 n, vec3 along_x, vec3 along_y, bool front)
{
    vec2 uv = mapped(uvs, SINEWI_TEXTURE_NORMAL);
    vec2 uv_x = dFdx(uv);
    vec2 uv_y = dFdy(uv);
    vec3 across_x = cross(along_y, n);
    vec3 across_y = cross(n, along_x);
    float side = (dot(along_x, across_x) < 0.0) == front ? -1.0 : 1.0;
    vec3 tangent = unit(across_x * uv_x.x + across_y * uv_y.x) * side;
    vec3 bitangent = unit(across_x * uv_x.y + across_y * uv_y.y) * -side;
    vec3 bump = texture(normal_map, uv).xyz * 2.0 - 1.0;
    return unit((tangent * bump.x + bitangent * bump.y) * draw.normal_scale + n * bump.z);
}

vec3 surroundings(vec3 direction)
{
    return mix(frame.earth.rgb, frame.sky.rgb, direction.y * 0.5 + 0.5);
}

// GGX with height-correlated Smith masking, times pi, since a light of 1 shows a colour as it is.
float highlight(float n_l, float n_v, float n_h, float roughness)
{
    float alpha = roughness * roughness;
    float lobe = alpha / (n_h * n_h * (alpha * alpha - 1.0) + 1.0);
    return lobe * lobe * 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
}

float fifth_power(float x)
{
    return x * x * x * x * x;
}

vec3 lit(vec3 albedo, bool front)
{
    vec3 view = unit(frame.eye.xyz - position * frame.eye.w);
    vec3 along_x = dFdx(position) / frame.ground.w;
    vec3 along_y = dFdy(position) / frame.ground.w;
    vec3 plain = HAS(SINEWI_FEATURE_FLAT) ? unit(cross(along_y, along_x)) : unit(front ? normal : -normal);
    vec3 n = HAS_TEXTURE(SINEWI_TEXTURE_NORMAL) ? bumped(plain, along_x, along_y, front) : plain;

    vec2 finish = vec2(draw.roughness, draw.metallic);
    if (HAS_TEXTURE(SINEWI_TEXTURE_METALLIC_ROUGHNESS)) {
        finish *= texture(metallic_roughness_map, mapped(uvs, SINEWI_TEXTURE_METALLIC_ROUGHNESS)).gb;
    }
    float roughness = clamp(finish.x, 0.1, 1.0);
    float metallic = clamp(finish.y, 0.0, 1.0);
    vec3 diffuse = albedo * (1.0 - metallic);
    vec3 specular = mix(vec3(0.04), albedo, metallic);
    float n_v = clamp(dot(n, view), 0.01, 1.0);

    float gloss = 1.0 - roughness;
    vec3 mirror = specular + (max(vec3(gloss), specular) - specular) * fifth_power(1.0 - n_v) * gloss;
    vec3 sum = diffuse * surroundings(n) + mirror * surroundings(mix(reflect(-view, n), n, roughness * roughness));
    if (HAS_TEXTURE(SINEWI_TEXTURE_OCCLUSION)) {
        sum *= mix(1.0, texture(occlusion_map, mapped(uvs, SINEWI_TEXTURE_OCCLUSION)).r, draw.occlusion_strength);
    }

    float unshadowed = HAS(SINEWI_FEATURE_SHADOWED) ? light_reaching(position + plain * frame.shadow_offset, 3, 1.0) : 1.0;
    int light_count = HAS(SINEWI_FEATURE_MANY_LIGHTS) ? frame.light_count : SINEWI_FEW_LIGHTS;
    [[unroll]] for (int i = 0; i < light_count; i++) {
        Light light = frame.lights[i];
        bool point = light.place.w > 0.0;
        vec3 to_light = point ? (light.place.xyz - position) / light.place.w : light.place.xyz;
        float reach = point ? max(1.0 - dot(to_light, to_light), 0.0) : 1.0;
        vec3 l = unit(to_light);
        vec3 h = unit(l + view);
        float n_l = max(dot(n, l), 0.0);
        vec3 fresnel = specular + (1.0 - specular) * fifth_power(1.0 - clamp(dot(view, h), 0.0, 1.0));
        // Rough metal scatters the light that one bounce of GGX loses; without it, it is far too dark.
        vec3 scattered = diffuse + specular * metallic * roughness * roughness * 0.6;
        vec3 response = scattered + fresnel * highlight(n_l, n_v, clamp(dot(n, h), 0.0, 1.0), roughness);
        sum += response * light.color.rgb * (n_l * reach * reach * mix(1.0, unshadowed, light.color.a));
    }
    return sum;
}

// Colours below the knee are left as they are. Brighter ones keep their hue, and pale as they near white.
vec3 compressed(vec3 radiance)
{
    const float knee = 0.85;
    float peak = max(max(radiance.r, max(radiance.g, radiance.b)), knee);
    float excess = peak - knee;
    float shown = knee + (1.0 - knee) * excess / (excess + 1.0 - knee);
    return mix(vec3(shown), radiance * (shown / peak), 1.0 / (1.0 + 0.15 * (peak - shown)));
}

void main()
{
    bool front = gl_FrontFacing == (handedness_fade.x > 0.0);
    vec4 base = base_color();
    vec3 shown = mix(base.rgb, wash.rgb, wash.a);
    vec3 glow = draw.emissive;
    if (HAS_TEXTURE(SINEWI_TEXTURE_EMISSIVE)) {
        glow *= texture(emissive_map, mapped(uvs, SINEWI_TEXTURE_EMISSIVE)).rgb;
    }
    if (!HAS(SINEWI_FEATURE_UNLIT)) {
        shown = compressed(lit(shown, front) + glow);
    }
    float alpha = HAS(SINEWI_FEATURE_BLENDED) ? opacity(base.a) : 1.0;
    // Light that is added to a clear background needs some alpha to be seen at all.
    result = vec4(shown * alpha, HAS(SINEWI_FEATURE_ADDITIVE) ? alpha * max(shown.r, max(shown.g, shown.b)) : alpha);

    // Last, since the derivatives above need the neighbouring pixels to be running.
    if (is_cut_out(base.a) || (HAS(SINEWI_FEATURE_SOLID_PART) && opacity(base.a) < 0.99) ||
        (HAS(SINEWI_FEATURE_DROP_BACK) && !front) || (HAS(SINEWI_FEATURE_DROP_FRONT) && front)) {
        discard;
    }
}
