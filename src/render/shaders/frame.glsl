// What every shader knows of the frame. sinewi_frame_uniforms is its twin.
#extension GL_EXT_control_flow_attributes : require
#include "interface.h"

layout(constant_id = 0) const uint FEATURES = 0u;
#define HAS(feature) ((FEATURES & (feature)) != 0u)

struct Light {
    vec4 place; // A position and a range; or, with a range of 0, a direction.
    vec4 color; // The fourth is 1 for the light that casts the shadow.
};

layout(std140, binding = SINEWI_BINDING_FRAME) uniform Frame {
    mat4 to_clip;
    mat4 to_shadow;
    vec4 eye; // A point, or for an orthographic camera a direction, with w = 0.
    vec4 sky;
    vec4 earth;
    vec4 ground; // Its middle, and its radius.
    vec4 ink;
    vec4 veil;
    vec2 half_size;
    float pen;
    float grid_spacing;
    float shadow_texel;
    float shadow_offset;
    int light_count;
    Light lights[SINEWI_MAX_LIGHTS];
} frame;
