/* targets.c: the images that a frame is drawn into, and the way from them to a picture. */
#include "render/renderer.h"

#include <math.h>
#include <string.h>

/* The shadow map grows with the picture, which keeps a shadow's edge about as many pixels soft. */
enum { SMALLEST_SHADOW_MAP = 256, LARGEST_SHADOW_MAP = 2048 };

static const VkFormat color_format = VK_FORMAT_R8G8B8A8_SRGB, shadow_format = VK_FORMAT_D16_UNORM;
static const char doing[] = "making its targets";

void sinewi_targets_destroy(sinew_renderer *r)
{
    sinewi_gpu *gpu = &r->gpu;
    sinewi_targets *t = &r->targets;
    gpu->DestroyFramebuffer(gpu->device, t->framebuffer, NULL);
    gpu->DestroyFramebuffer(gpu->device, t->shadow_framebuffer, NULL);
    gpu->DestroyRenderPass(gpu->device, t->pass, NULL);
    gpu->DestroyRenderPass(gpu->device, t->shadow_pass, NULL);
    sinewi_gpu_image *const images[] = {&t->color, &t->multisampled, &t->depth, &t->shadow};
    for (size_t i = 0; i < SINEWI_COUNT(images); i++) {
        sinewi_gpu_image_destroy(gpu, images[i]);
    }
    sinewi_gpu_buffer_destroy(gpu, &t->read_back);
    *t = (sinewi_targets){0};
}

/* Every device has one of the two. */
static VkFormat choose_depth_format(const sinewi_gpu *gpu)
{
    VkFormatProperties properties;
    gpu->GetPhysicalDeviceFormatProperties(gpu->physical, VK_FORMAT_D32_SFLOAT, &properties);
    return properties.optimalTilingFeatures & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT
               ? VK_FORMAT_D32_SFLOAT
               : VK_FORMAT_X8_D24_UNORM_PACK32;
}

/* The attachments of a pass, in order: depth, then colour, then where the colour is resolved to. */
typedef struct pass_plan {
    VkAttachmentDescription attachments[3];
    VkImageView views[3];
    uint32_t count, width, height;
} pass_plan;

/* One that is read afterwards ends in the layout for that, and any other is not stored. */
static sinew_result attach(sinewi_gpu *gpu, pass_plan *plan, sinewi_gpu_image *image, VkFormat format,
                           VkSampleCountFlagBits samples, VkImageUsageFlags read_as, sinew_error *error)
{
    const bool depth = plan->count == 0;
    const sinewi_gpu_image_desc desc = {
        plan->width,
        plan->height,
        1,
        samples,
        format,
        read_as | (depth ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)};
    SINEWI_TRY(sinewi_gpu_image_create(gpu, &desc, image, error));
    const VkImageLayout unread =
        depth ? VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL : VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    const VkImageLayout read = depth ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL : VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
    plan->attachments[plan->count] = (VkAttachmentDescription){
        .format = format,
        .samples = samples,
        .loadOp = plan->count == 2 ? VK_ATTACHMENT_LOAD_OP_DONT_CARE : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = read_as ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .finalLayout = read_as ? read : unread};
    plan->views[plan->count++] = image->view;
    return SINEW_OK;
}

static sinew_result create_pass(sinewi_gpu *gpu, const pass_plan *plan, VkRenderPass *pass, VkFramebuffer *framebuffer,
                                sinew_error *error)
{
    const VkAttachmentReference depth = {0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference color = {1, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference resolved = {2, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = plan->count > 1,
                                          .pColorAttachments = &color,
                                          .pResolveAttachments = plan->count > 2 ? &resolved : NULL,
                                          .pDepthStencilAttachment = &depth};
    const VkSubpassDependency before_reading = {
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT};
    const VkRenderPassCreateInfo pass_info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                              .attachmentCount = plan->count,
                                              .pAttachments = plan->attachments,
                                              .subpassCount = 1,
                                              .pSubpasses = &subpass,
                                              .dependencyCount = 1,
                                              .pDependencies = &before_reading};
    SINEWI_GPU_TRY(gpu->CreateRenderPass(gpu->device, &pass_info, NULL, pass), doing, error);
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = *pass,
                                          .attachmentCount = plan->count,
                                          .pAttachments = plan->views,
                                          .width = plan->width,
                                          .height = plan->height,
                                          .layers = 1};
    return sinewi_gpu_check(gpu->CreateFramebuffer(gpu->device, &info, NULL, framebuffer), doing, error);
}

sinew_result sinewi_targets_fit(sinew_renderer *r, const sinew_picture *picture, bool antialias, sinew_error *error)
{
    sinewi_gpu *gpu = &r->gpu;
    sinewi_targets *t = &r->targets;
    const uint32_t width = (uint32_t)picture->width, height = (uint32_t)picture->height;
    /* Every device has four samples. */
    const VkSampleCountFlagBits single = VK_SAMPLE_COUNT_1_BIT, samples = antialias ? VK_SAMPLE_COUNT_4_BIT : single;
    if (t->width == width && t->height == height && t->samples == samples) {
        return SINEW_OK;
    }
    const VkPhysicalDeviceLimits *limits = &gpu->properties.limits;
    const uint32_t longest = SINEWI_MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    if (width > longest || height > longest) {
        return SINEWI_FAIL(error, SINEW_ERROR_LIMIT, "this device draws at most %u pixels a side", longest);
    }
    sinewi_targets_destroy(r);

    pass_plan plan = {.width = width, .height = height};
    SINEWI_TRY(attach(gpu, &plan, &t->depth, choose_depth_format(gpu), samples, 0, error));
    if (antialias) {
        SINEWI_TRY(attach(gpu, &plan, &t->multisampled, color_format, samples, 0, error));
    }
    SINEWI_TRY(attach(gpu, &plan, &t->color, color_format, single, VK_IMAGE_USAGE_TRANSFER_SRC_BIT, error));
    SINEWI_TRY(create_pass(gpu, &plan, &t->pass, &t->framebuffer, error));

    const uint32_t side = SINEWI_MIN(SINEWI_MAX(SINEWI_MAX(width, height), SMALLEST_SHADOW_MAP), LARGEST_SHADOW_MAP);
    plan = (pass_plan){.width = side, .height = side};
    SINEWI_TRY(attach(gpu, &plan, &t->shadow, shadow_format, single, VK_IMAGE_USAGE_SAMPLED_BIT, error));
    SINEWI_TRY(create_pass(gpu, &plan, &t->shadow_pass, &t->shadow_framebuffer, error));

    SINEWI_TRY(sinewi_gpu_buffer_reserve(gpu, &t->read_back, sinewi_pixel_count(picture) * sizeof(sinew_pixel),
                                         VK_BUFFER_USAGE_TRANSFER_DST_BIT, error));
    t->width = width;
    t->height = height;
    t->shadow_side = side;
    t->samples = samples;
    return SINEW_OK;
}

void sinewi_targets_record_read_back(sinew_renderer *r)
{
    sinewi_gpu *gpu = &r->gpu;
    const VkBufferImageCopy whole = sinewi_gpu_whole_image(r->targets.width, r->targets.height);
    gpu->CmdCopyImageToBuffer(gpu->commands, r->targets.color.image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                              r->targets.read_back.buffer, 1, &whole);
    const VkMemoryBarrier to_host = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_TRANSFER_WRITE_BIT,
                                     VK_ACCESS_HOST_READ_BIT};
    gpu->CmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host,
                            0, NULL, 0, NULL);
}

/* Alpha was multiplied in while the colour was linear. */
static uint8_t divide_out(uint8_t channel, uint8_t alpha)
{
    const float linear = sinewi_srgb_to_linear((float)channel / 255) * 255 / (float)alpha;
    return (uint8_t)lroundf(255 * sinewi_linear_to_srgb(fminf(linear, 1)));
}

void sinewi_targets_read(const sinew_renderer *r, sinew_picture *picture)
{
    const size_t count = sinewi_pixel_count(picture);
    memcpy(picture->pixels, r->targets.read_back.bytes, count * sizeof(sinew_pixel));
    for (sinew_pixel *p = picture->pixels; p < picture->pixels + count; p++) {
        if (p->a != 0 && p->a != 255) {
            *p = (sinew_pixel){divide_out(p->r, p->a), divide_out(p->g, p->a), divide_out(p->b, p->a), p->a};
        }
    }
}
