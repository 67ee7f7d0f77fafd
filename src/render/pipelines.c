/* pipelines.c: the shaders, and a pipeline for each way that they are used. */
#include "render/renderer.h"

#include <stddef.h>
#include <string.h>

/* The build compiles shaders/ into these. */
static const uint32_t mesh_vert[] = {
#include <mesh.vert.inc>
};
static const uint32_t mesh_frag[] = {
#include <mesh.frag.inc>
};
static const uint32_t caster_frag[] = {
#include <caster.frag.inc>
};
static const uint32_t ground_vert[] = {
#include <ground.vert.inc>
};
static const uint32_t ground_frag[] = {
#include <ground.frag.inc>
};
static const uint32_t bone_vert[] = {
#include <bone.vert.inc>
};
static const uint32_t bone_frag[] = {
#include <bone.frag.inc>
};

typedef struct shader {
    const uint32_t *words;
    size_t size;
} shader;

#define VEC3 VK_FORMAT_R32G32B32_SFLOAT
#define VEC4 VK_FORMAT_R32G32B32A32_SFLOAT

static const VkVertexInputBindingDescription mesh_streams[] = {
    {0, sizeof(sinewi_vertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {1, sizeof(sinew_instance), VK_VERTEX_INPUT_RATE_INSTANCE}};
static const VkVertexInputAttributeDescription mesh_attributes[] = {
    {0, 0, VEC3, offsetof(sinewi_vertex, position)},
    {1, 0, VEC3, offsetof(sinewi_vertex, normal)},
    {2, 0, VEC4, offsetof(sinewi_vertex, uvs)},
    {3, 0, VEC4, offsetof(sinewi_vertex, color)},
    {4, 0, VK_FORMAT_R32G32B32A32_SINT, offsetof(sinewi_vertex, joints)},
    {5, 0, VEC4, offsetof(sinewi_vertex, weights)},
    {6, 1, VEC4, offsetof(sinew_instance, transform.m[0])},
    {7, 1, VEC4, offsetof(sinew_instance, transform.m[4])},
    {8, 1, VEC4, offsetof(sinew_instance, transform.m[8])},
    {9, 1, VEC4, offsetof(sinew_instance, transform.m[12])},
    {10, 1, VEC4, offsetof(sinew_instance, color)},
    {11, 1, VEC4, offsetof(sinew_instance, wash)},
    {12, 1, VK_FORMAT_R32G32_SINT, offsetof(sinew_instance, first_matrix)},
    {13, 0, VEC4, offsetof(sinewi_vertex, uv_bounds)}};
static const VkVertexInputBindingDescription bone_stream = {0, sizeof(sinew_line), VK_VERTEX_INPUT_RATE_INSTANCE};
static const VkVertexInputAttributeDescription bone_attributes[] = {{0, 0, VEC3, offsetof(sinew_line, from)},
                                                                    {1, 0, VEC3, offsetof(sinew_line, to)},
                                                                    {2, 0, VEC4, offsetof(sinew_line, color)}};

typedef struct program {
    shader vertex, fragment;
    const VkVertexInputBindingDescription *streams;
    const VkVertexInputAttributeDescription *attributes;
    uint32_t stream_count, attribute_count;
} program;

/* clang-format off */
static const program programs[] = {
    [SINEWI_PROGRAM_MESH] = {{mesh_vert, sizeof mesh_vert}, {mesh_frag, sizeof mesh_frag},
                             mesh_streams, mesh_attributes, SINEWI_COUNT(mesh_streams), SINEWI_COUNT(mesh_attributes)},
    [SINEWI_PROGRAM_GROUND] = {{ground_vert, sizeof ground_vert}, {ground_frag, sizeof ground_frag}, NULL, NULL, 0, 0},
    [SINEWI_PROGRAM_BONES] = {{bone_vert, sizeof bone_vert}, {bone_frag, sizeof bone_frag},
                              &bone_stream, bone_attributes, 1, SINEWI_COUNT(bone_attributes)}};
/* clang-format on */

static const char doing[] = "making a pipeline";

VkDescriptorType sinewi_binding_type(uint32_t binding)
{
    return binding >= SINEWI_BINDING_SHADOW_MAP ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
           : binding >= SINEWI_BINDING_PALETTE  ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                                : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

sinew_result sinewi_pipelines_start(sinew_renderer *r, sinew_error *error)
{
    sinewi_gpu *gpu = &r->gpu;
    VkDescriptorSetLayoutBinding bindings[SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_COUNT];
    for (uint32_t i = 0; i < SINEWI_COUNT(bindings); i++) {
        const VkShaderStageFlags stages =
            (i < SINEWI_BINDING_SHADOW_MAP ? VK_SHADER_STAGE_VERTEX_BIT : 0) | VK_SHADER_STAGE_FRAGMENT_BIT;
        bindings[i] = (VkDescriptorSetLayoutBinding){i, sinewi_binding_type(i), 1, stages, NULL};
    }
    const VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = SINEWI_COUNT(bindings),
                                                 .pBindings = bindings};
    SINEWI_GPU_TRY(gpu->CreateDescriptorSetLayout(gpu->device, &set, NULL, &r->set_layout), doing, error);
    const VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1, .pSetLayouts = &r->set_layout};
    return sinewi_gpu_check(gpu->CreatePipelineLayout(gpu->device, &layout, NULL, &r->pipeline_layout), doing, error);
}

void sinewi_pipelines_stop(sinew_renderer *r)
{
    sinewi_gpu *gpu = &r->gpu;
    for (int32_t i = 0; i < r->pipelines.count; i++) {
        gpu->DestroyPipeline(gpu->device, r->pipelines.items[i].handle, NULL);
    }
    SINEWI_FREE_ARRAY(r->object.context, r->pipelines);
    gpu->DestroyPipelineLayout(gpu->device, r->pipeline_layout, NULL);
    gpu->DestroyDescriptorSetLayout(gpu->device, r->set_layout, NULL);
}

static VkPrimitiveTopology topology_of(const sinewi_pipeline_key *key)
{
    return key->program != SINEWI_PROGRAM_MESH      ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP
           : key->topology == SINEW_TOPOLOGY_POINTS ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST
           : key->topology == SINEW_TOPOLOGY_LINES  ? VK_PRIMITIVE_TOPOLOGY_LINE_LIST
                                                    : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

static VkResult link_stages(sinew_renderer *r, const sinewi_pipeline_key *key,
                            const VkPipelineShaderStageCreateInfo *stages, uint32_t stage_count, VkPipeline *out_handle)
{
    const program *used = &programs[key->program];
    const bool from_light = (key->features & SINEWI_FEATURE_FROM_LIGHT) != 0;
    const bool blends =
        !from_light && (key->program != SINEWI_PROGRAM_MESH || (key->features & SINEWI_FEATURE_BLENDED));
    const VkPipelineVertexInputStateCreateInfo input = {.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                        .vertexBindingDescriptionCount = used->stream_count,
                                                        .pVertexBindingDescriptions = used->streams,
                                                        .vertexAttributeDescriptionCount = used->attribute_count,
                                                        .pVertexAttributeDescriptions = used->attributes};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = topology_of(key)};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = key->cull,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = from_light,
        .depthBiasConstantFactor = 4,
        .depthBiasSlopeFactor = 1.5f,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = key->samples};
    const VkPipelineDepthStencilStateCreateInfo depth = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = from_light || key->program != SINEWI_PROGRAM_BONES,
        .depthWriteEnable = !blends,
        .depthCompareOp = VK_COMPARE_OP_LESS_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState over = {
        .blendEnable = blends,
        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor =
            key->features & SINEWI_FEATURE_ADDITIVE ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask = key->features & SINEWI_FEATURE_DEPTH_ONLY ? 0 : 0xf};
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = !from_light,
                                                       .pAttachments = &over};
    const VkDynamicState moving[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                      .dynamicStateCount = SINEWI_COUNT(moving),
                                                      .pDynamicStates = moving};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = stage_count,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &multisample,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = r->pipeline_layout,
                                               .renderPass = from_light ? r->targets.shadow_pass : r->targets.pass};
    return r->gpu.CreateGraphicsPipelines(r->gpu.device, VK_NULL_HANDLE, 1, &info, NULL, out_handle);
}

static VkResult create_pipeline(sinew_renderer *r, const sinewi_pipeline_key *key, VkPipeline *out_handle)
{
    shader code[2] = {programs[key->program].vertex, programs[key->program].fragment};
    uint32_t stage_count = 2;
    if (key->features & (SINEWI_FEATURE_FROM_LIGHT | SINEWI_FEATURE_DEPTH_ONLY)) {
        code[1] = (shader){caster_frag, sizeof caster_frag};
        stage_count = key->features & (SINEWI_FEATURE_MASKED | SINEWI_FEATURE_BLENDED) ? 2 : 1;
    }
    const VkSpecializationMapEntry entry = {0, 0, sizeof key->features};
    const VkSpecializationInfo features = {1, &entry, sizeof key->features, &key->features};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    VkResult result = VK_SUCCESS;
    for (uint32_t i = 0; i < stage_count && result == VK_SUCCESS; i++) {
        const VkShaderModuleCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code[i].size, .pCode = code[i].words};
        stages[i] =
            (VkPipelineShaderStageCreateInfo){.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                              .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
                                              .pName = "main",
                                              .pSpecializationInfo = &features};
        result = r->gpu.CreateShaderModule(r->gpu.device, &info, NULL, &stages[i].module);
    }
    if (result == VK_SUCCESS) {
        result = link_stages(r, key, stages, stage_count, out_handle);
    }
    for (uint32_t i = 0; i < stage_count; i++) {
        r->gpu.DestroyShaderModule(r->gpu.device, stages[i].module, NULL);
    }
    return result;
}

sinew_result sinewi_pipeline_bind(sinew_renderer *r, sinewi_pipeline_key key, sinew_error *error)
{
    key.samples = key.features & SINEWI_FEATURE_FROM_LIGHT ? VK_SAMPLE_COUNT_1_BIT : r->targets.samples;
    int32_t i = 0;
    while (i < r->pipelines.count && memcmp(&r->pipelines.items[i].key, &key, sizeof key) != 0) {
        i++;
    }
    if (i == r->pipelines.count) {
        if (!SINEWI_MAKE_ROOM(r->object.context, r->pipelines)) {
            return SINEWI_NO_MEMORY(error);
        }
        r->pipelines.items[i].key = key;
        SINEWI_GPU_TRY(create_pipeline(r, &key, &r->pipelines.items[i].handle), doing, error);
        r->pipelines.count++;
    }
    r->gpu.CmdBindPipeline(r->gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->pipelines.items[i].handle);
    return SINEW_OK;
}
