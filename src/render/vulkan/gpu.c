/* gpu.c: finding Vulkan, choosing a device, and running commands on it. */
#include "render/vulkan/gpu.h"

#include "base/memory.h"
#include "render/vulkan/library.h"

#include <string.h>

enum { MAX_DEVICES = 32, MAX_FAMILIES = 32, MAX_EXTENSIONS = 16 };

static const char cure[] = "install your GPU's driver or Mesa's, which needs no GPU "
                           "(on Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)";

sinew_result sinewi_gpu_check(VkResult result, const char *doing, sinew_error *error)
{
    if (result >= VK_SUCCESS) {
        return SINEW_OK;
    }
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        return SINEWI_FAIL(error, SINEW_ERROR_MEMORY, "the Vulkan driver ran out of memory while %s", doing);
    }
    return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "the Vulkan driver failed while %s (VkResult %d)", doing,
                       (int)result);
}

sinew_result sinewi_gpu_open_instance(sinewi_gpu *gpu, sinew_context *context, const char *const *extensions,
                                      uint32_t extension_count, sinew_error *error)
{
    static const char *const loaders[] = {"libvulkan.so.1", "libvulkan.1.dylib", "vulkan-1.dll", NULL};
    gpu->context = context;
    void *library = sinewi_library_open(loaders);
    PFN_vkGetInstanceProcAddr find;
    if (library == NULL || !sinewi_library_find(library, "vkGetInstanceProcAddr", &find)) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "drawing needs Vulkan, which is not installed; %s", cure);
    }
    const char *names[MAX_EXTENSIONS + 1];
    extension_count = SINEWI_MIN(extension_count, MAX_EXTENSIONS);
    for (uint32_t i = 0; i < extension_count; i++) {
        names[i] = extensions[i];
    }
    names[extension_count] = "VK_KHR_portability_enumeration";
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "sinew", .apiVersion = VK_API_VERSION_1_1};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledExtensionCount = extension_count,
                                 .ppEnabledExtensionNames = names};
    const PFN_vkCreateInstance create = (PFN_vkCreateInstance)find(NULL, "vkCreateInstance");
    VkInstance instance;
    VkResult result = create(&info, NULL, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        /* A driver that is layered over another API, such as MoltenVK, is hidden until asked for. */
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        info.enabledExtensionCount++;
        result = create(&info, NULL, &instance) == VK_SUCCESS ? VK_SUCCESS : result;
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "there is no Vulkan driver; %s", cure);
    }
    SINEWI_GPU_TRY(result, "starting", error);
    gpu->instance = instance;
#define LOAD(name) gpu->name = (PFN_vk##name)find(instance, "vk" #name);
    SINEWI_VULKAN_FUNCTIONS(LOAD)
#undef LOAD
    return SINEW_OK;
}

static bool find_family(const sinewi_gpu *gpu, VkPhysicalDevice device, uint32_t *out_family)
{
    VkQueueFamilyProperties families[MAX_FAMILIES];
    uint32_t count = MAX_FAMILIES;
    gpu->GetPhysicalDeviceQueueFamilyProperties(device, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        VkBool32 presents = gpu->surface == VK_NULL_HANDLE;
        if (!presents) {
            (void)gpu->GetPhysicalDeviceSurfaceSupportKHR(device, i, gpu->surface, &presents);
        }
        if (presents && (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT)) {
            *out_family = i;
            return true;
        }
    }
    return false;
}

/* 0 for one that will not do. */
static int rank_device(const VkPhysicalDeviceProperties *properties, bool software)
{
    if (properties->apiVersion < VK_API_VERSION_1_1) {
        return 0;
    }
    switch (properties->deviceType) {
    case VK_PHYSICAL_DEVICE_TYPE_CPU: return 1;
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return software ? 0 : 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return software ? 0 : 3;
    default: return software ? 0 : 2;
    }
}

static sinew_result choose_device(sinewi_gpu *gpu, bool software, uint32_t *out_family, sinew_error *error)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (gpu->EnumeratePhysicalDevices(gpu->instance, &count, devices) < VK_SUCCESS) {
        count = 0;
    }
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        gpu->GetPhysicalDeviceProperties(devices[i], &properties);
        if (rank_device(&properties, software) > best && find_family(gpu, devices[i], out_family)) {
            best = rank_device(&properties, software);
            gpu->physical = devices[i];
            gpu->properties = properties;
        }
    }
    if (best == 0) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                           "there is no Vulkan driver of version 1.1 that can draw%s; %s",
                           software       ? " on the CPU"
                           : gpu->surface ? " on this display"
                                          : "",
                           cure);
    }
    return SINEW_OK;
}

static bool has_extension(const sinewi_gpu *gpu, const char *name)
{
    uint32_t capacity = 0;
    (void)gpu->EnumerateDeviceExtensionProperties(gpu->physical, NULL, &capacity, NULL);
    VkExtensionProperties *list = sinewi_allocate(gpu->context, capacity, sizeof *list);
    uint32_t count = capacity;
    bool found = false;
    if (list != NULL && gpu->EnumerateDeviceExtensionProperties(gpu->physical, NULL, &count, list) >= VK_SUCCESS) {
        for (uint32_t i = 0; i < count; i++) {
            found = found || strcmp(list[i].extensionName, name) == 0;
        }
    }
    sinewi_free(gpu->context, list, capacity, sizeof *list);
    return found;
}

static sinew_result create_device(sinewi_gpu *gpu, uint32_t family, sinew_error *error)
{
    VkPhysicalDeviceFeatures offered;
    gpu->GetPhysicalDeviceFeatures(gpu->physical, &offered);
    gpu->features.fullDrawIndexUint32 = offered.fullDrawIndexUint32;
    gpu->features.largePoints = offered.largePoints;
    const char *extensions[2];
    uint32_t extension_count = 0;
    if (gpu->surface != VK_NULL_HANDLE) {
        extensions[extension_count++] = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    }
    if (has_extension(gpu, "VK_KHR_portability_subset")) {
        extensions[extension_count++] = "VK_KHR_portability_subset";
    }
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .enabledExtensionCount = extension_count,
                                     .ppEnabledExtensionNames = extensions,
                                     .pEnabledFeatures = &gpu->features};
    VkDevice device;
    SINEWI_GPU_TRY(gpu->CreateDevice(gpu->physical, &info, NULL, &device), "opening the device", error);
    gpu->device = device;
    gpu->GetDeviceQueue(device, family, 0, &gpu->queue);
    return SINEW_OK;
}

sinew_result sinewi_gpu_open_device(sinewi_gpu *gpu, bool software, sinew_error *error)
{
    uint32_t family = 0;
    SINEWI_TRY(choose_device(gpu, software, &family, error));
    gpu->GetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
    SINEWI_TRY(create_device(gpu, family, error));
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = family};
    SINEWI_GPU_TRY(gpu->CreateCommandPool(gpu->device, &pool, NULL, &gpu->pool), "opening the device", error);
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = gpu->pool, .commandBufferCount = 1};
    return sinewi_gpu_check(gpu->AllocateCommandBuffers(gpu->device, &commands, &gpu->commands), "opening the device",
                            error);
}

void sinewi_gpu_close(sinewi_gpu *gpu)
{
    if (gpu->device != VK_NULL_HANDLE) {
        gpu->DestroyCommandPool(gpu->device, gpu->pool, NULL);
        gpu->DestroyDevice(gpu->device, NULL);
    }
    if (gpu->surface != VK_NULL_HANDLE) {
        gpu->DestroySurfaceKHR(gpu->instance, gpu->surface, NULL);
    }
    if (gpu->instance != VK_NULL_HANDLE) {
        gpu->DestroyInstance(gpu->instance, NULL);
    }
}

sinew_result sinewi_gpu_begin(sinewi_gpu *gpu, sinew_error *error)
{
    const VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                            .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    SINEWI_GPU_TRY(gpu->ResetCommandPool(gpu->device, gpu->pool, 0), "recording commands", error);
    return sinewi_gpu_check(gpu->BeginCommandBuffer(gpu->commands, &begin), "recording commands", error);
}

sinew_result sinewi_gpu_submit(sinewi_gpu *gpu, VkSemaphore wait, VkSemaphore signal, sinew_error *error)
{
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                                 .waitSemaphoreCount = wait != VK_NULL_HANDLE,
                                 .pWaitSemaphores = &wait,
                                 .pWaitDstStageMask = &stage,
                                 .commandBufferCount = 1,
                                 .pCommandBuffers = &gpu->commands,
                                 .signalSemaphoreCount = signal != VK_NULL_HANDLE,
                                 .pSignalSemaphores = &signal};
    SINEWI_GPU_TRY(gpu->EndCommandBuffer(gpu->commands), "recording commands", error);
    SINEWI_GPU_TRY(gpu->QueueSubmit(gpu->queue, 1, &submit, VK_NULL_HANDLE), "drawing", error);
    return sinewi_gpu_check(gpu->QueueWaitIdle(gpu->queue), "drawing", error);
}
