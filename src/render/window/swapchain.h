/* swapchain.h: copying pictures to a window's surface. */
#ifndef SINEWI_SWAPCHAIN_H
#define SINEWI_SWAPCHAIN_H

#include "render/vulkan/gpu.h"
#include "sinew/picture.h"

enum { SINEWI_MAX_SWAPCHAIN_IMAGES = 16 };

/* Zero is one that has not been used yet. */
typedef struct sinewi_swapchain {
    VkSwapchainKHR handle;
    VkExtent2D extent, window_size;
    bool blue_first, stale;
    VkImage images[SINEWI_MAX_SWAPCHAIN_IMAGES];
    /* One an image: only getting that image again shows that its presentation is done with it. */
    VkSemaphore copied[SINEWI_MAX_SWAPCHAIN_IMAGES];
    VkSemaphore acquired;
    sinewi_gpu_buffer staging;
} sinewi_swapchain;

sinew_result sinewi_swapchain_show(sinewi_gpu *gpu, sinewi_swapchain *chain, VkExtent2D window_size,
                                   const sinew_picture *picture, sinew_error *error);
void sinewi_swapchain_destroy(sinewi_gpu *gpu, sinewi_swapchain *chain);

#endif
