/* passes.c: a frame's commands: the shadow map; then all that is solid, the ground, all that is
 * blended, the bones, and the foreground. */
#include "render/renderer.h"

#include <math.h>
#include <string.h>

enum { BINDING_COUNT = SINEWI_BINDING_TEXTURES + SINEWI_TEXTURE_COUNT };

static const uint32_t shape_features = SINEWI_FEATURE_SKINNED | SINEWI_FEATURE_MANY_INFLUENCES | SINEWI_FEATURE_MORPHED;
static const char doing[] = "binding a draw";

static sinew_result empty_pool(sinew_renderer *r, uint32_t set_count, sinew_error *error)
{
    sinewi_gpu *gpu = &r->gpu;
    if (set_count <= r->pool_capacity) {
        return sinewi_gpu_check(gpu->ResetDescriptorPool(gpu->device, r->pool, 0), doing, error);
    }
    gpu->DestroyDescriptorPool(gpu->device, r->pool, NULL);
    r->pool = VK_NULL_HANDLE;
    r->pool_capacity = 0;
    VkDescriptorPoolSize sizes[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        sizes[i] = (VkDescriptorPoolSize){sinewi_binding_type(i), 2 * set_count};
    }
    const VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 2 * set_count,
                                             .poolSizeCount = BINDING_COUNT,
                                             .pPoolSizes = sizes};
    SINEWI_GPU_TRY(gpu->CreateDescriptorPool(gpu->device, &info, NULL, &r->pool), doing, error);
    r->pool_capacity = info.maxSets;
    return SINEW_OK;
}

static VkDescriptorBufferInfo storage_from(const sinewi_gpu *gpu, const sinewi_gpu_buffer *buffer, size_t offset)
{
    return (VkDescriptorBufferInfo){buffer->buffer, offset,
                                    SINEWI_MIN(buffer->size - offset, gpu->properties.limits.maxStorageBufferRange)};
}

/* With SINEW_NONE it is for the ground and the bones. They read little of it, but lavapipe crashes on a
 * set that has any binding unwritten. */
static sinew_result make_set(sinew_renderer *r, int32_t draw, VkDescriptorSet *out_set, sinew_error *error)
{
    sinewi_gpu *gpu = &r->gpu;
    const VkDescriptorSetAllocateInfo info = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, r->pool, 1,
                                              &r->set_layout};
    SINEWI_GPU_TRY(gpu->AllocateDescriptorSets(gpu->device, &info, out_set), doing, error);
    const sinewi_prepared_draw *p = draw == SINEW_NONE ? NULL : &r->draws.items[draw];
    const size_t draw_size = sizeof(sinewi_draw_uniforms);
    const VkDescriptorBufferInfo buffers[BINDING_COUNT] = {
        [SINEWI_BINDING_FRAME] = {r->frame_uniforms.buffer, 0, sizeof(sinewi_frame_uniforms)},
        [SINEWI_BINDING_DRAW] = {r->draw_uniforms.buffer, p ? (size_t)draw * draw_size : 0, draw_size},
        [SINEWI_BINDING_PALETTE] = storage_from(gpu, &r->palette, 0),
        [SINEWI_BINDING_MORPH_WEIGHTS] = storage_from(gpu, &r->morph_weights, 0),
        [SINEWI_BINDING_MESH_EXTRAS] =
            storage_from(gpu, p ? &p->mesh.buffer : &r->palette, p ? p->mesh.extras_offset : 0)};
    const VkImageLayout layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    VkDescriptorImageInfo images[BINDING_COUNT] = {
        [SINEWI_BINDING_SHADOW_MAP] = {r->shadow_sampler, r->targets.shadow.view, layout}};
    for (int slot = 0; slot < SINEWI_TEXTURE_COUNT; slot++) {
        images[SINEWI_BINDING_TEXTURES + slot] =
            p ? p->textures[slot] : (VkDescriptorImageInfo){r->samplers[0], r->white.view, layout};
    }
    VkWriteDescriptorSet writes[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++) {
        writes[i] = (VkWriteDescriptorSet){.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                           .dstSet = *out_set,
                                           .dstBinding = i,
                                           .descriptorCount = 1,
                                           .descriptorType = sinewi_binding_type(i),
                                           .pImageInfo = &images[i],
                                           .pBufferInfo = &buffers[i]};
    }
    gpu->UpdateDescriptorSets(gpu->device, BINDING_COUNT, writes, 0, NULL);
    return SINEW_OK;
}

static void begin_pass(sinewi_gpu *gpu, VkRenderPass pass, VkFramebuffer framebuffer, VkExtent2D size,
                       const float *clear_color)
{
    VkClearValue clears[2] = {{.depthStencil = {1, 0}}};
    if (clear_color != NULL) {
        memcpy(clears[1].color.float32, clear_color, sizeof clears[1].color.float32);
    }
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass,
                                        .framebuffer = framebuffer,
                                        .renderArea = {{0, 0}, size},
                                        .clearValueCount = clear_color ? 2 : 1,
                                        .pClearValues = clears};
    const VkViewport viewport = {0, 0, (float)size.width, (float)size.height, 0, 1};
    gpu->CmdBeginRenderPass(gpu->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    gpu->CmdSetViewport(gpu->commands, 0, 1, &viewport);
    gpu->CmdSetScissor(gpu->commands, 0, 1, &info.renderArea);
}

static sinew_result bind(sinew_renderer *r, sinewi_pipeline_key key, VkDescriptorSet set, sinew_error *error)
{
    SINEWI_TRY(sinewi_pipeline_bind(r, key, error));
    r->gpu.CmdBindDescriptorSets(r->gpu.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, r->pipeline_layout, 0, 1, &set, 0,
                                 NULL);
    return SINEW_OK;
}

static sinew_result draw_call(sinew_renderer *r, sinewi_call call, uint32_t features, sinew_error *error)
{
    sinewi_gpu *gpu = &r->gpu;
    const sinewi_prepared_draw *p = &r->draws.items[call.draw];
    const sinew_mesh_desc *mesh = sinew_mesh_describe(p->draw->mesh);
    const bool from_light = (features & SINEWI_FEATURE_FROM_LIGHT) != 0;
    /* Either side of a surface stops light. */
    const sinewi_pipeline_key key = {
        .features = features, .topology = mesh->topology, .cull = from_light ? VK_CULL_MODE_NONE : p->cull};
    SINEWI_TRY(bind(r, key, p->set, error));
    const VkBuffer streams[] = {p->mesh.buffer.buffer, r->instances.buffer};
    gpu->CmdBindVertexBuffers(gpu->commands, 0, 2, streams, (const VkDeviceSize[]){0, 0});
    gpu->CmdBindIndexBuffer(gpu->commands, p->mesh.buffer.buffer, p->mesh.index_offset, VK_INDEX_TYPE_UINT32);
    gpu->CmdDrawIndexed(gpu->commands, (uint32_t)mesh->index_count, call.instance_count, 0, 0, call.first_instance);
    r->report.shadow_draw_calls += from_light;
    r->report.draw_calls += !from_light;
    if (!from_light && mesh->topology == SINEW_TOPOLOGY_TRIANGLES) {
        r->report.triangles += (int64_t)(mesh->index_count / 3) * call.instance_count;
    }
    return SINEW_OK;
}

static sinewi_call whole_draw(const sinew_renderer *r, int32_t index)
{
    const sinew_draw *draw = r->draws.items[index].draw;
    return (sinewi_call){index, (uint32_t)draw->first_instance, (uint32_t)draw->instance_count};
}

static sinew_result draw_bones(sinew_renderer *r, const sinewi_frame *frame, uint32_t features,
                               VkDescriptorSet plain_set, sinew_error *error)
{
    if (frame->contents->line_count > 0) {
        SINEWI_TRY(
            bind(r, (sinewi_pipeline_key){.program = SINEWI_PROGRAM_BONES, .features = features}, plain_set, error));
        r->gpu.CmdBindVertexBuffers(r->gpu.commands, 0, 1, &r->lines.buffer, (const VkDeviceSize[]){0});
        r->gpu.CmdDraw(r->gpu.commands, 4, (uint32_t)frame->contents->line_count, 0, 0);
    }
    return SINEW_OK;
}

/* It runs with no shadows too, since the map must be in a layout that can be bound. */
static sinew_result record_shadows(sinew_renderer *r, const sinewi_frame *frame, VkDescriptorSet plain_set,
                                   sinew_error *error)
{
    const sinewi_targets *t = &r->targets;
    begin_pass(&r->gpu, t->shadow_pass, t->shadow_framebuffer, (VkExtent2D){t->shadow_side, t->shadow_side}, NULL);
    for (int32_t d = 0; frame->shadowed && d < r->draws.count; d++) {
        const sinewi_prepared_draw *p = &r->draws.items[d];
        const uint32_t holes = p->features & (SINEWI_FEATURE_MASKED | SINEWI_FEATURE_BLENDED);
        const uint32_t kept = shape_features | (holes ? holes | 1u << SINEWI_TEXTURE_BASE_COLOR : 0);
        if (p->draw->casts_shadow && !p->draw->additive) {
            SINEWI_TRY(draw_call(r, whole_draw(r, d), (p->features & kept) | SINEWI_FEATURE_FROM_LIGHT, error));
        }
    }
    /* Bones that stand in for a body also stand in for its shadow. */
    if (frame->shadowed && r->draws.count == 0) {
        SINEWI_TRY(draw_bones(r, frame, SINEWI_FEATURE_FROM_LIGHT, plain_set, error));
    }
    r->gpu.CmdEndRenderPass(r->gpu.commands);
    return SINEW_OK;
}

static void record_horizon(sinew_renderer *r, const sinewi_frame *frame)
{
    const float *ink = frame->uniforms.ink, cover = 2 * ink[3];
    VkClearAttachment line = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT};
    for (int c = 0; c < 4; c++) {
        line.clearValue.color.float32[c] = (c < 3 ? ink[c] : 1) * cover + frame->clear_color[c] * (1 - cover);
    }
    const uint32_t rows = SINEWI_MIN((uint32_t)frame->uniforms.pen, r->targets.height - (uint32_t)frame->horizon_row);
    const VkClearRect area = {{{0, frame->horizon_row}, {r->targets.width, rows}}, 0, 1};
    r->gpu.CmdClearAttachments(r->gpu.commands, 1, &line, 1, &area);
}

static sinew_result record_solids(sinew_renderer *r, bool foreground, sinew_error *error)
{
    for (int32_t d = 0; d < r->draws.count; d++) {
        const sinewi_prepared_draw *p = &r->draws.items[d];
        if (p->draw->foreground == foreground && (!(p->features & SINEWI_FEATURE_BLENDED) || p->has_solid_part)) {
            const uint32_t part = p->has_solid_part ? SINEWI_FEATURE_SOLID_PART : 0;
            SINEWI_TRY(draw_call(r, whole_draw(r, d), (p->features & ~SINEWI_FEATURE_BLENDED) | part, error));
        }
    }
    return SINEW_OK;
}

static sinew_result record_blended(sinew_renderer *r, bool foreground, sinew_error *error)
{
    for (int32_t i = 0; i < r->calls.count; i++) {
        const sinewi_prepared_draw *p = &r->draws.items[r->calls.items[i].draw];
        if (p->draw->foreground != foreground) {
            continue;
        }
        if (p->fades) {
            const uint32_t features = (p->features & shape_features) | SINEWI_FEATURE_DEPTH_ONLY;
            SINEWI_TRY(draw_call(r, r->calls.items[i], features, error));
        }
        SINEWI_TRY(draw_call(r, r->calls.items[i], p->features, error));
    }
    return SINEW_OK;
}

static sinew_result record_foreground(sinew_renderer *r, sinew_error *error)
{
    bool any = false;
    for (int32_t d = 0; d < r->draws.count; d++) {
        any |= r->draws.items[d].draw->foreground;
    }
    if (!any) {
        return SINEW_OK;
    }
    const VkClearAttachment depth = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT, .clearValue.depthStencil = {1, 0}};
    const VkClearRect all = {{{0, 0}, {r->targets.width, r->targets.height}}, 0, 1};
    r->gpu.CmdClearAttachments(r->gpu.commands, 1, &depth, 1, &all);
    SINEWI_TRY(record_solids(r, true, error));
    return record_blended(r, true, error);
}

static sinew_result record_picture(sinew_renderer *r, const sinewi_frame *frame, VkDescriptorSet plain_set,
                                   sinew_error *error)
{
    sinewi_gpu *gpu = &r->gpu;
    const sinewi_targets *t = &r->targets;
    begin_pass(gpu, t->pass, t->framebuffer, (VkExtent2D){t->width, t->height}, frame->clear_color);
    if (frame->horizon_row != SINEW_NONE) {
        record_horizon(r, frame);
    }
    SINEWI_TRY(record_solids(r, false, error));
    if (frame->shows_ground) {
        const sinewi_pipeline_key key = {.program = SINEWI_PROGRAM_GROUND,
                                         .features = frame->shadowed ? SINEWI_FEATURE_SHADOWED : 0};
        SINEWI_TRY(bind(r, key, plain_set, error));
        gpu->CmdDraw(gpu->commands, 4, 1, 0, 0);
    }
    SINEWI_TRY(record_blended(r, false, error));
    SINEWI_TRY(draw_bones(r, frame, 0, plain_set, error));
    SINEWI_TRY(record_foreground(r, error));
    gpu->CmdEndRenderPass(gpu->commands);
    return SINEW_OK;
}

sinew_result sinewi_passes_run(sinew_renderer *r, const sinewi_frame *frame, sinew_error *error)
{
    r->report.draw_calls = r->report.shadow_draw_calls = 0;
    r->report.triangles = 0;
    SINEWI_TRY(sinewi_gpu_begin(&r->gpu, error));
    SINEWI_TRY(empty_pool(r, (uint32_t)r->draws.count + 1, error));
    VkDescriptorSet plain_set;
    SINEWI_TRY(make_set(r, SINEW_NONE, &plain_set, error));
    for (int32_t d = 0; d < r->draws.count; d++) {
        SINEWI_TRY(make_set(r, d, &r->draws.items[d].set, error));
    }
    SINEWI_TRY(record_shadows(r, frame, plain_set, error));
    SINEWI_TRY(record_picture(r, frame, plain_set, error));
    sinewi_targets_record_read_back(r);
    return sinewi_gpu_submit(&r->gpu, VK_NULL_HANDLE, VK_NULL_HANDLE, error);
}
