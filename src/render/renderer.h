/* renderer.h: the inside of a renderer, and the steps of a frame: uploads.c brings meshes and
 * textures to the device, calls.c orders the draws, uniforms.c places the camera and the lights,
 * and passes.c records the commands, with what pipelines.c and targets.c have made. */
#ifndef SINEWI_RENDERER_H
#define SINEWI_RENDERER_H

#include "base/memory.h"
#include "render/picture.h"
#include "render/shaders/interface.h"
#include "render/vulkan/gpu.h"
#include "sinew/render.h"

/* ---- What the shaders read, in std140 ---- */

typedef struct sinewi_vertex {
    float position[3], normal[3], uvs[4], color[4];
    int32_t joints[4];
    float weights[4];
    float uv_bounds[4]; /* The least and the most of the first uvs, over the triangles that have this vertex. */
} sinewi_vertex;

typedef struct sinewi_light_uniforms {
    sinew_vec3 place;
    float range;
    float color[3], shadowed;
} sinewi_light_uniforms;

typedef struct sinewi_frame_uniforms {
    sinew_mat4 to_clip, to_shadow;
    float eye[4], sky[4], earth[4], ground[4], ink[4], veil[4];
    float half_size[2], pen, grid_spacing;
    float shadow_texel, shadow_offset;
    int32_t light_count, padding;
    sinewi_light_uniforms lights[SINEWI_MAX_LIGHTS];
} sinewi_frame_uniforms;

typedef struct sinewi_draw_uniforms {
    /* No device asks more of a uniform buffer's offset. */
    _Alignas(256) float base_color[4];
    float emissive[3], alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    int32_t vertex_count, extra_influences, morph_count, morph_start;
    float mappings[SINEWI_TEXTURE_COUNT][8];
} sinewi_draw_uniforms;

/* ---- What is kept from frame to frame ---- */

typedef struct sinewi_uploaded_mesh {
    sinewi_gpu_buffer buffer; /* Vertices, then indices, then the vertex shader's extras. */
    size_t index_offset, extras_offset;
    int32_t extra_influences, morph_start;
    sinew_vec3 centre;
    bool see_through; /* Some vertex's colour has an alpha below 1. */
} sinewi_uploaded_mesh;

typedef struct sinewi_uploaded_texture {
    sinewi_gpu_image image; /* Has no view if it could not be decoded. */
    bool tried, see_through;
} sinewi_uploaded_texture;

/* Of a mesh, or of an asset's images. */
typedef struct sinewi_upload {
    sinewi_object *source; /* Retained, so that its address names nothing else. */
    uint64_t last_frame;
    sinewi_uploaded_mesh mesh;
    SINEWI_ARRAY(sinewi_uploaded_texture) textures; /* Two an image: as colours, and as data. */
    size_t texture_pixels;
} sinewi_upload;

typedef enum sinewi_program { SINEWI_PROGRAM_MESH, SINEWI_PROGRAM_GROUND, SINEWI_PROGRAM_BONES } sinewi_program;

typedef struct sinewi_pipeline_key {
    sinewi_program program;
    uint32_t features;
    sinew_topology topology;
    VkCullModeFlags cull;
    VkSampleCountFlagBits samples;
} sinewi_pipeline_key;

typedef struct sinewi_pipeline {
    sinewi_pipeline_key key;
    VkPipeline handle;
} sinewi_pipeline;

typedef struct sinewi_targets {
    uint32_t width, height, shadow_side; /* All 0 until every part has been made. */
    VkSampleCountFlagBits samples;
    sinewi_gpu_image color, multisampled, depth, shadow;
    VkRenderPass pass, shadow_pass;
    VkFramebuffer framebuffer, shadow_framebuffer;
    sinewi_gpu_buffer read_back;
} sinewi_targets;

/* ---- What is worked out for each frame ---- */

typedef struct sinewi_prepared_draw {
    const sinew_draw *draw;
    sinewi_uploaded_mesh mesh;
    VkDescriptorImageInfo textures[SINEWI_TEXTURE_COUNT];
    VkDescriptorSet set;
    uint32_t features;
    VkCullModeFlags cull;
    bool has_solid_part;
    /* It is solid, and blended only because it is fading. Its far side and its insides must not show. */
    bool fades;
} sinewi_prepared_draw;

typedef struct sinewi_blended_instance {
    float depth;
    int32_t draw, instance;
} sinewi_blended_instance;

/* One draw call: a run of the instance buffer. */
typedef struct sinewi_call {
    int32_t draw;
    uint32_t first_instance, instance_count;
} sinewi_call;

typedef struct sinewi_frame {
    const sinew_draw_list *list;
    const sinew_draw_contents *contents;
    sinew_render_desc desc;
    sinew_vec3 eye, back; /* The camera's place, and the way opposite to its gaze. */
    sinewi_frame_uniforms uniforms;
    float clear_color[4];
    bool shadowed, shows_ground;
    int32_t horizon_row; /* Where a ground that is seen edge on lies, or SINEW_NONE. */
} sinewi_frame;

enum { SINEWI_SAMPLER_KINDS = 3 * 3 * 2 };

struct sinew_renderer {
    sinewi_object object;
    sinew_renderer_desc desc;
    sinew_render_report report;
    sinewi_gpu gpu;
    uint64_t frame_number;
    bool warned_of_lights;

    VkDescriptorSetLayout set_layout;
    VkPipelineLayout pipeline_layout;
    SINEWI_ARRAY(sinewi_pipeline) pipelines;
    VkSampler samplers[SINEWI_SAMPLER_KINDS], shadow_sampler;
    sinewi_gpu_image white;
    sinewi_targets targets;
    SINEWI_ARRAY(sinewi_upload) uploads; /* In order of their sources' addresses. */

    VkDescriptorPool pool;
    uint32_t pool_capacity;
    sinewi_gpu_buffer frame_uniforms, draw_uniforms, instances, palette, morph_weights, lines;
    SINEWI_ARRAY(sinewi_prepared_draw) draws;
    SINEWI_ARRAY(sinewi_blended_instance) blended;
    SINEWI_ARRAY(sinewi_call) calls;
};

void sinewi_renderer_warn(const sinew_renderer *renderer, const sinew_error *warning);

/* uploads.c. These use the command buffer, so they come before a frame is recorded. */
sinew_result sinewi_uploads_start(sinew_renderer *renderer, sinew_error *error);
sinew_result sinewi_upload_mesh(sinew_renderer *renderer, sinew_mesh *mesh, sinewi_uploaded_mesh *out_mesh,
                                sinew_error *error);
/* Gives one with no view for an image that is missing or damaged. */
sinew_result sinewi_upload_texture(sinew_renderer *renderer, sinew_asset *asset, int32_t image, bool is_color,
                                   sinewi_uploaded_texture *out_texture, sinew_error *error);
VkSampler sinewi_sampler_for(const sinew_renderer *renderer, const sinew_texture *texture);
void sinewi_uploads_sweep(sinew_renderer *renderer);
void sinewi_uploads_stop(sinew_renderer *renderer);

/* targets.c */
sinew_result sinewi_targets_fit(sinew_renderer *renderer, const sinew_picture *picture, bool antialias,
                                sinew_error *error);
void sinewi_targets_record_read_back(sinew_renderer *renderer);
void sinewi_targets_read(const sinew_renderer *renderer, sinew_picture *picture);
void sinewi_targets_destroy(sinew_renderer *renderer);

/* pipelines.c */
sinew_result sinewi_pipelines_start(sinew_renderer *renderer, sinew_error *error);
VkDescriptorType sinewi_binding_type(uint32_t binding);
/* For the present targets, whatever key.samples is. A pipeline is made when it is first wanted. */
sinew_result sinewi_pipeline_bind(sinew_renderer *renderer, sinewi_pipeline_key key, sinew_error *error);
void sinewi_pipelines_stop(sinew_renderer *renderer);

/* uniforms.c. Fills in the rest of a frame that has its list, contents and desc. */
sinew_result sinewi_frame_compose(sinew_renderer *renderer, sinewi_frame *frame, sinew_error *error);

/* calls.c. Fills the renderer's draws and calls, and every buffer that they read. */
sinew_result sinewi_calls_prepare(sinew_renderer *renderer, const sinewi_frame *frame, sinew_error *error);

/* passes.c */
sinew_result sinewi_passes_run(sinew_renderer *renderer, const sinewi_frame *frame, sinew_error *error);

#endif
