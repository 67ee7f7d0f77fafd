#include "render/window/swapchain.h"

#include "base/memory.h"
#include "render/picture.h"

enum { MAX_FORMATS = 128 };

static const char doing[] = "showing the window";

/* Bytes are copied as they are, so it makes no odds whether the format calls itself sRGB. */
static bool choose_format(const sinewi_gpu *gpu, VkSurfaceFormatKHR *out_format, bool *out_blue_first)
{
    VkSurfaceFormatKHR formats[MAX_FORMATS];
    uint32_t count = MAX_FORMATS;
    if (gpu->GetPhysicalDeviceSurfaceFormatsKHR(gpu->physical, gpu->surface, &count, formats) < VK_SUCCESS) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        const VkFormat format = formats[i].format;
        *out_blue_first = format == VK_FORMAT_B8G8R8A8_UNORM || format == VK_FORMAT_B8G8R8A8_SRGB;
        if (formats[i].colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR &&
            (*out_blue_first || format == VK_FORMAT_R8G8B8A8_UNORM || format == VK_FORMAT_R8G8B8A8_SRGB)) {
            *out_format = formats[i];
            return true;
        }
    }
    return false;
}

void sinewi_swapchain_destroy(sinewi_gpu *gpu, sinewi_swapchain *chain)
{
    (void)gpu->QueueWaitIdle(gpu->queue);
    gpu->DestroySwapchainKHR(gpu->device, chain->handle, NULL);
    for (size_t i = 0; i < SINEWI_COUNT(chain->copied); i++) {
        gpu->DestroySemaphore(gpu->device, chain->copied[i], NULL);
    }
    gpu->DestroySemaphore(gpu->device, chain->acquired, NULL);
    sinewi_gpu_buffer_destroy(gpu, &chain->staging);
    *chain = (sinewi_swapchain){0};
}

static sinew_result fetch_images(sinewi_gpu *gpu, sinewi_swapchain *chain, sinew_error *error)
{
    uint32_t count = SINEWI_MAX_SWAPCHAIN_IMAGES;
    const VkResult listed = gpu->GetSwapchainImagesKHR(gpu->device, chain->handle, &count, chain->images);
    SINEWI_GPU_TRY(listed == VK_INCOMPLETE ? VK_ERROR_TOO_MANY_OBJECTS : listed, doing, error);
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    for (uint32_t i = 0; i < count; i++) {
        SINEWI_GPU_TRY(gpu->CreateSemaphore(gpu->device, &info, NULL, &chain->copied[i]), doing, error);
    }
    SINEWI_GPU_TRY(gpu->CreateSemaphore(gpu->device, &info, NULL, &chain->acquired), doing, error);
    return sinewi_gpu_buffer_reserve(gpu, &chain->staging, (size_t)chain->extent.width * chain->extent.height * 4,
                                     VK_BUFFER_USAGE_TRANSFER_SRC_BIT, error);
}

/* Leaves no handle while the window has no area. */
static sinew_result rebuild(sinewi_gpu *gpu, sinewi_swapchain *chain, VkExtent2D window_size, sinew_error *error)
{
    sinewi_swapchain_destroy(gpu, chain);
    VkSurfaceCapabilitiesKHR offer;
    SINEWI_GPU_TRY(gpu->GetPhysicalDeviceSurfaceCapabilitiesKHR(gpu->physical, gpu->surface, &offer), doing, error);
    VkSurfaceFormatKHR format;
    if (!choose_format(gpu, &format, &chain->blue_first) ||
        !(offer.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_DST_BIT)) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "this display cannot show pictures of 24-bit colour");
    }
    chain->extent = offer.currentExtent.width == UINT32_MAX ? window_size : offer.currentExtent;
    if (chain->extent.width == 0 || chain->extent.height == 0) {
        return SINEW_OK;
    }
    const VkSwapchainCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
        .surface = gpu->surface,
        .minImageCount = offer.minImageCount,
        .imageFormat = format.format,
        .imageColorSpace = format.colorSpace,
        .imageExtent = chain->extent,
        .imageArrayLayers = 1,
        .imageUsage = VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        .preTransform = offer.currentTransform,
        /* The lowest bit on offer, which is opaque wherever that can be had. */
        .compositeAlpha =
            (VkCompositeAlphaFlagBitsKHR)(offer.supportedCompositeAlpha & (0 - offer.supportedCompositeAlpha)),
        .presentMode = VK_PRESENT_MODE_FIFO_KHR,
        .clipped = VK_TRUE};
    VkSwapchainKHR handle;
    SINEWI_GPU_TRY(gpu->CreateSwapchainKHR(gpu->device, &info, NULL, &handle), doing, error);
    chain->handle = handle;
    SINEWI_TRY(fetch_images(gpu, chain, error));
    chain->window_size = window_size;
    return SINEW_OK;
}

static void stage(const sinewi_swapchain *chain, const sinew_picture *picture)
{
    sinew_pixel *to = chain->staging.bytes;
    for (int32_t y = 0; y < (int32_t)chain->extent.height; y++) {
        const sinew_pixel *row = y < picture->height ? sinewi_picture_row(picture, y) : NULL;
        for (int32_t x = 0; x < (int32_t)chain->extent.width; x++) {
            const sinew_pixel p = row != NULL && x < picture->width ? row[x] : (sinew_pixel){0};
            *to++ = (sinew_pixel){chain->blue_first ? p.b : p.r, p.g, chain->blue_first ? p.r : p.b, 255};
        }
    }
}

static sinew_result copy_to_image(sinewi_gpu *gpu, const sinewi_swapchain *chain, uint32_t index, sinew_error *error)
{
    SINEWI_TRY(sinewi_gpu_begin(gpu, error));
    VkImage image = chain->images[index];
    const VkBufferImageCopy whole = sinewi_gpu_whole_image(chain->extent.width, chain->extent.height);
    sinewi_gpu_transition(gpu, image, 0, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    gpu->CmdCopyBufferToImage(gpu->commands, chain->staging.buffer, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1,
                              &whole);
    sinewi_gpu_transition(gpu, image, 0, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    return sinewi_gpu_submit(gpu, chain->acquired, chain->copied[index], error);
}

static sinew_result present(sinewi_gpu *gpu, sinewi_swapchain *chain, const sinew_picture *picture, sinew_error *error)
{
    uint32_t index;
    VkResult result =
        gpu->AcquireNextImageKHR(gpu->device, chain->handle, UINT64_MAX, chain->acquired, VK_NULL_HANDLE, &index);
    if (result >= VK_SUCCESS) {
        stage(chain, picture);
        SINEWI_TRY(copy_to_image(gpu, chain, index, error));
        const VkPresentInfoKHR info = {.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                       .waitSemaphoreCount = 1,
                                       .pWaitSemaphores = &chain->copied[index],
                                       .swapchainCount = 1,
                                       .pSwapchains = &chain->handle,
                                       .pImageIndices = &index};
        result = gpu->QueuePresentKHR(gpu->queue, &info);
    }
    chain->stale = result == VK_ERROR_OUT_OF_DATE_KHR;
    return chain->stale ? SINEW_OK : sinewi_gpu_check(result, doing, error);
}

sinew_result sinewi_swapchain_show(sinewi_gpu *gpu, sinewi_swapchain *chain, VkExtent2D window_size,
                                   const sinew_picture *picture, sinew_error *error)
{
    /* The window can change size under the first try. */
    for (int attempt = 0; attempt == 0 || (attempt == 1 && chain->stale); attempt++) {
        if (chain->stale || chain->handle == VK_NULL_HANDLE || chain->window_size.width != window_size.width ||
            chain->window_size.height != window_size.height) {
            SINEWI_TRY(rebuild(gpu, chain, window_size, error));
        }
        if (chain->handle != VK_NULL_HANDLE) {
            SINEWI_TRY(present(gpu, chain, picture, error));
        }
    }
    return SINEW_OK;
}
