/* resources.c: the device's buffers and images, each in memory of its own. */
#include "base/memory.h"
#include "render/vulkan/gpu.h"

/* Tries the kinds that also have `wished` first: such a heap may be small, or absent. */
static sinew_result allocate(sinewi_gpu *gpu, const VkMemoryRequirements *needs, VkMemoryPropertyFlags required,
                             VkMemoryPropertyFlags wished, VkDeviceMemory *out_memory, sinew_error *error)
{
    const VkMemoryPropertyFlags choices[] = {required | wished, required};
    for (size_t choice = 0; choice < SINEWI_COUNT(choices); choice++) {
        for (uint32_t i = 0; i < gpu->memory.memoryTypeCount; i++) {
            const VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size, i};
            VkDeviceMemory memory;
            if ((needs->memoryTypeBits >> i & 1) &&
                (gpu->memory.memoryTypes[i].propertyFlags & choices[choice]) == choices[choice] &&
                gpu->AllocateMemory(gpu->device, &info, NULL, &memory) == VK_SUCCESS) {
                *out_memory = memory;
                return SINEW_OK;
            }
        }
    }
    return SINEWI_FAIL(error, SINEW_ERROR_MEMORY, "the Vulkan device has no room for %.0f more bytes",
                       (double)needs->size);
}

static sinew_result create_buffer(sinewi_gpu *gpu, sinewi_gpu_buffer *buffer, VkBufferUsageFlags usage,
                                  sinew_error *error)
{
    const VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = buffer->size, .usage = usage};
    SINEWI_GPU_TRY(gpu->CreateBuffer(gpu->device, &info, NULL, &buffer->buffer), "making a buffer", error);
    VkMemoryRequirements needs;
    gpu->GetBufferMemoryRequirements(gpu->device, buffer->buffer, &needs);
    const bool read_back = usage == VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    SINEWI_TRY(allocate(gpu, &needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                        read_back ? VK_MEMORY_PROPERTY_HOST_CACHED_BIT : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
                        &buffer->memory, error));
    SINEWI_GPU_TRY(gpu->BindBufferMemory(gpu->device, buffer->buffer, buffer->memory, 0), "making a buffer", error);
    return sinewi_gpu_check(gpu->MapMemory(gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->bytes),
                            "making a buffer", error);
}

sinew_result sinewi_gpu_buffer_reserve(sinewi_gpu *gpu, sinewi_gpu_buffer *buffer, size_t size,
                                       VkBufferUsageFlags usage, sinew_error *error)
{
    if (buffer->bytes != NULL && buffer->size >= size) {
        return SINEW_OK;
    }
    const size_t grown = buffer->size + buffer->size / 2;
    sinewi_gpu_buffer_destroy(gpu, buffer);
    buffer->size = sinewi_round_up(SINEWI_MAX(size + 1, grown), 256);
    const sinew_result result = create_buffer(gpu, buffer, usage, error);
    if (result != SINEW_OK) {
        sinewi_gpu_buffer_destroy(gpu, buffer);
    }
    return result;
}

void sinewi_gpu_buffer_destroy(sinewi_gpu *gpu, sinewi_gpu_buffer *buffer)
{
    gpu->DestroyBuffer(gpu->device, buffer->buffer, NULL);
    gpu->FreeMemory(gpu->device, buffer->memory, NULL);
    *buffer = (sinewi_gpu_buffer){0};
}

sinew_result sinewi_gpu_image_create(sinewi_gpu *gpu, const sinewi_gpu_image_desc *desc, sinewi_gpu_image *image,
                                     sinew_error *error)
{
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = desc->format,
                                    .extent = {desc->width, desc->height, 1},
                                    .mipLevels = desc->levels,
                                    .arrayLayers = 1,
                                    .samples = desc->samples,
                                    .usage = desc->usage};
    SINEWI_GPU_TRY(gpu->CreateImage(gpu->device, &info, NULL, &image->image), "making an image", error);
    VkMemoryRequirements needs;
    gpu->GetImageMemoryRequirements(gpu->device, image->image, &needs);
    SINEWI_TRY(allocate(gpu, &needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, &image->memory, error));
    SINEWI_GPU_TRY(gpu->BindImageMemory(gpu->device, image->image, image->memory, 0), "making an image", error);
    const bool depth = (desc->usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT) != 0;
    const VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->image,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = desc->format,
        .subresourceRange = {depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, desc->levels, 0, 1}};
    return sinewi_gpu_check(gpu->CreateImageView(gpu->device, &view, NULL, &image->view), "making an image", error);
}

void sinewi_gpu_image_destroy(sinewi_gpu *gpu, sinewi_gpu_image *image)
{
    gpu->DestroyImageView(gpu->device, image->view, NULL);
    gpu->DestroyImage(gpu->device, image->image, NULL);
    gpu->FreeMemory(gpu->device, image->memory, NULL);
    *image = (sinewi_gpu_image){0};
}

void sinewi_gpu_transition(sinewi_gpu *gpu, VkImage image, uint32_t level, VkImageLayout from, VkImageLayout to)
{
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                          .oldLayout = from,
                                          .newLayout = to,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = image,
                                          .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, level, 1, 0, 1}};
    gpu->CmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                            NULL, 0, NULL, 1, &barrier);
}
