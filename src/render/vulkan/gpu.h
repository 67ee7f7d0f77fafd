/* gpu.h: a Vulkan device with one queue and one command buffer, and its buffers and images.
 *
 * Invariant: sinewi_gpu_submit() waits for the work, so between calls the device is idle and
 * anything may be rewritten or destroyed. Whatever is zeroed or half made can be destroyed. */
#ifndef SINEWI_GPU_H
#define SINEWI_GPU_H

#include "base/error.h"
#include "sinew/context.h"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan.h>

/* clang-format off */
#define SINEWI_VULKAN_FUNCTIONS(F)                                                                                     \
    F(DestroyInstance) F(EnumeratePhysicalDevices) F(GetPhysicalDeviceProperties) F(GetPhysicalDeviceFeatures)         \
    F(GetPhysicalDeviceMemoryProperties) F(GetPhysicalDeviceQueueFamilyProperties)                                     \
    F(GetPhysicalDeviceFormatProperties) F(EnumerateDeviceExtensionProperties) F(CreateDevice) F(DestroyDevice)        \
    F(GetDeviceQueue) F(QueueSubmit) F(QueueWaitIdle) F(CreateCommandPool) F(DestroyCommandPool)                       \
    F(AllocateCommandBuffers) F(ResetCommandPool) F(BeginCommandBuffer) F(EndCommandBuffer) F(AllocateMemory)          \
    F(FreeMemory) F(MapMemory) F(CreateBuffer) F(DestroyBuffer) F(GetBufferMemoryRequirements) F(BindBufferMemory)     \
    F(CreateImage) F(DestroyImage) F(GetImageMemoryRequirements) F(BindImageMemory) F(CreateImageView)                 \
    F(DestroyImageView) F(CreateSampler) F(DestroySampler) F(CreateRenderPass) F(DestroyRenderPass)                    \
    F(CreateFramebuffer) F(DestroyFramebuffer) F(CreateShaderModule) F(DestroyShaderModule)                            \
    F(CreateDescriptorSetLayout) F(DestroyDescriptorSetLayout) F(CreateDescriptorPool) F(DestroyDescriptorPool)        \
    F(ResetDescriptorPool) F(AllocateDescriptorSets) F(UpdateDescriptorSets) F(CreatePipelineLayout)                   \
    F(DestroyPipelineLayout) F(CreateGraphicsPipelines) F(DestroyPipeline) F(CreateSemaphore) F(DestroySemaphore)      \
    F(CmdPipelineBarrier) F(CmdCopyBufferToImage) F(CmdCopyImageToBuffer) F(CmdBlitImage) F(CmdBeginRenderPass)        \
    F(CmdEndRenderPass) F(CmdSetViewport) F(CmdSetScissor) F(CmdBindPipeline) F(CmdBindDescriptorSets)                 \
    F(CmdBindVertexBuffers) F(CmdBindIndexBuffer) F(CmdDraw) F(CmdDrawIndexed) F(CmdClearAttachments)                  \
    F(DestroySurfaceKHR) F(GetPhysicalDeviceSurfaceSupportKHR) F(GetPhysicalDeviceSurfaceCapabilitiesKHR)              \
    F(GetPhysicalDeviceSurfaceFormatsKHR) F(CreateSwapchainKHR) F(DestroySwapchainKHR) F(GetSwapchainImagesKHR)        \
    F(AcquireNextImageKHR) F(QueuePresentKHR)
/* clang-format on */

typedef struct sinewi_gpu {
    sinew_context *context;
#define SINEWI_DECLARE(name) PFN_vk##name name;
    SINEWI_VULKAN_FUNCTIONS(SINEWI_DECLARE)
#undef SINEWI_DECLARE
    VkInstance instance;
    VkSurfaceKHR surface; /* A window sets it between the two steps of opening. */
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkPhysicalDeviceFeatures features; /* Those that are on. */
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} sinewi_gpu;

sinew_result sinewi_gpu_open_instance(sinewi_gpu *gpu, sinew_context *context, const char *const *extensions,
                                      uint32_t extension_count, sinew_error *error);
/* Takes the strongest device, or with `software` one that runs on the CPU. */
sinew_result sinewi_gpu_open_device(sinewi_gpu *gpu, bool software, sinew_error *error);
void sinewi_gpu_close(sinewi_gpu *gpu);

sinew_result sinewi_gpu_check(VkResult result, const char *doing, sinew_error *error);
#define SINEWI_GPU_TRY(call, doing, error) SINEWI_TRY(sinewi_gpu_check(call, doing, error))

/* Drops whatever was recorded and not submitted. */
sinew_result sinewi_gpu_begin(sinewi_gpu *gpu, sinew_error *error);
/* Either semaphore may be null. */
sinew_result sinewi_gpu_submit(sinewi_gpu *gpu, VkSemaphore wait, VkSemaphore signal, sinew_error *error);

/* Always mapped, and coherent. */
typedef struct sinewi_gpu_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *bytes;
    size_t size;
} sinewi_gpu_buffer;

/* Makes sure of `size` bytes. What it held is lost when it has to grow. */
sinew_result sinewi_gpu_buffer_reserve(sinewi_gpu *gpu, sinewi_gpu_buffer *buffer, size_t size,
                                       VkBufferUsageFlags usage, sinew_error *error);
void sinewi_gpu_buffer_destroy(sinewi_gpu *gpu, sinewi_gpu_buffer *buffer);

typedef struct sinewi_gpu_image_desc {
    uint32_t width, height, levels;
    VkSampleCountFlagBits samples;
    VkFormat format;
    VkImageUsageFlags usage;
} sinewi_gpu_image_desc;

typedef struct sinewi_gpu_image {
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} sinewi_gpu_image;

sinew_result sinewi_gpu_image_create(sinewi_gpu *gpu, const sinewi_gpu_image_desc *desc, sinewi_gpu_image *image,
                                     sinew_error *error);
void sinewi_gpu_image_destroy(sinewi_gpu *gpu, sinewi_gpu_image *image);

/* Changes the layout of one level of a colour image, after all earlier work and before all later. */
void sinewi_gpu_transition(sinewi_gpu *gpu, VkImage image, uint32_t level, VkImageLayout from, VkImageLayout to);

/* The whole top level of a colour image. */
static inline VkBufferImageCopy sinewi_gpu_whole_image(uint32_t width, uint32_t height)
{
    return (VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                               .imageExtent = {width, height, 1}};
}

#endif
