/* window.c: a GLFW window, and the queue of its input.
 *
 * GLFW is started and never stopped: its state is the whole process's, and stopping it would close
 * the host's windows too. */
#include "sinew/window.h"
#include "base/memory.h"
#include "render/picture.h"
#include "render/vulkan/library.h"
#include "render/window/swapchain.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

enum { QUEUE_LENGTH = 256 };

/* clang-format off */
#define GLFW_FUNCTIONS(F)                                                                                              \
    F(int, Init, (void))                                                                                               \
    F(int, GetError, (const char **))                                                                                  \
    F(void, WindowHint, (int, int))                                                                                    \
    F(GLFWwindow *, CreateWindow, (int, int, const char *, GLFWmonitor *, GLFWwindow *))                               \
    F(void, DestroyWindow, (GLFWwindow *))                                                                             \
    F(void, SetWindowTitle, (GLFWwindow *, const char *))                                                              \
    F(void, GetWindowSize, (GLFWwindow *, int *, int *))                                                               \
    F(void, GetFramebufferSize, (GLFWwindow *, int *, int *))                                                          \
    F(void, PollEvents, (void))                                                                                        \
    F(void, WaitEventsTimeout, (double))                                                                               \
    F(const char **, GetRequiredInstanceExtensions, (uint32_t *))                                                      \
    F(VkResult, CreateWindowSurface, (VkInstance, GLFWwindow *, const VkAllocationCallbacks *, VkSurfaceKHR *))        \
    F(GLFWwindowclosefun, SetWindowCloseCallback, (GLFWwindow *, GLFWwindowclosefun))                                  \
    F(GLFWwindowrefreshfun, SetWindowRefreshCallback, (GLFWwindow *, GLFWwindowrefreshfun))                            \
    F(GLFWframebuffersizefun, SetFramebufferSizeCallback, (GLFWwindow *, GLFWframebuffersizefun))                      \
    F(GLFWcharfun, SetCharCallback, (GLFWwindow *, GLFWcharfun))                                                       \
    F(GLFWkeyfun, SetKeyCallback, (GLFWwindow *, GLFWkeyfun))                                                          \
    F(GLFWmousebuttonfun, SetMouseButtonCallback, (GLFWwindow *, GLFWmousebuttonfun))                                  \
    F(GLFWcursorposfun, SetCursorPosCallback, (GLFWwindow *, GLFWcursorposfun))                                        \
    F(GLFWscrollfun, SetScrollCallback, (GLFWwindow *, GLFWscrollfun))
/* clang-format on */

typedef struct glfw_functions {
#define DECLARE(result, name, parameters) result(*name) parameters; /* NOLINT(bugprone-macro-parentheses) */
    GLFW_FUNCTIONS(DECLARE)
#undef DECLARE
} glfw_functions;

struct sinew_window {
    sinewi_object object;
    struct sinew_window *next;
    glfw_functions glfw;
    GLFWwindow *handle;
    sinewi_gpu gpu;
    sinewi_swapchain swapchain;
    sinew_input queue[QUEUE_LENGTH];
    int32_t first_input, input_count;
    float x, y;
};

/* GLFW's own user pointer is reached by a function, and a callback has nowhere else to find that. */
static sinew_window *open_windows;

static sinew_window *window_of(const GLFWwindow *handle)
{
    sinew_window *window = open_windows;
    while (window->handle != handle) {
        window = window->next;
    }
    return window;
}

static void push(GLFWwindow *handle, sinew_input_kind kind, uint32_t code, double steps)
{
    sinew_window *window = window_of(handle);
    const int32_t end = window->first_input + window->input_count;
    /* Only the last of a run of these says anything, and a slow frame would fill the queue with them. */
    const bool replaces = window->input_count > 0 && window->queue[(end - 1) % QUEUE_LENGTH].kind == kind &&
                          (kind == SINEW_INPUT_MOVE || kind == SINEW_INPUT_REDRAW);
    if (replaces || window->input_count < QUEUE_LENGTH) {
        window->queue[(end - replaces) % QUEUE_LENGTH] =
            (sinew_input){sizeof(sinew_input), kind, code, window->x, window->y, (float)steps};
        window->input_count += !replaces;
    }
}

static void on_close(GLFWwindow *handle)
{
    push(handle, SINEW_INPUT_CLOSE, 0, 0);
}

static void on_refresh(GLFWwindow *handle)
{
    push(handle, SINEW_INPUT_REDRAW, 0, 0);
}

static void on_resize(GLFWwindow *handle, int width, int height)
{
    (void)width;
    (void)height;
    on_refresh(handle);
}

static void on_character(GLFWwindow *handle, unsigned character)
{
    push(handle, SINEW_INPUT_CHARACTER, character, 0);
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers)
{
    static const int keys[] = {
        [SINEW_KEY_ESCAPE] = GLFW_KEY_ESCAPE, [SINEW_KEY_LEFT] = GLFW_KEY_LEFT, [SINEW_KEY_RIGHT] = GLFW_KEY_RIGHT,
        [SINEW_KEY_UP] = GLFW_KEY_UP,         [SINEW_KEY_DOWN] = GLFW_KEY_DOWN, [SINEW_KEY_HOME] = GLFW_KEY_HOME,
        [SINEW_KEY_END] = GLFW_KEY_END};
    (void)scancode;
    (void)modifiers;
    for (uint32_t i = 0; i < SINEWI_COUNT(keys); i++) {
        if (keys[i] == key && action != GLFW_RELEASE) {
            push(handle, SINEW_INPUT_KEY, i, 0);
        }
    }
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    (void)modifiers;
    push(handle, action == GLFW_PRESS ? SINEW_INPUT_PRESS : SINEW_INPUT_RELEASE, (uint32_t)button, 0);
}

static void on_move(GLFWwindow *handle, double x, double y)
{
    sinew_window *window = window_of(handle);
    int width = 0;
    window->glfw.GetWindowSize(handle, &width, NULL);
    const double pixels_per_unit = width > 0 ? (double)sinew_window_width(window) / width : 1;
    window->x = (float)(x * pixels_per_unit);
    window->y = (float)(y * pixels_per_unit);
    push(handle, SINEW_INPUT_MOVE, 0, 0);
}

static void on_scroll(GLFWwindow *handle, double sideways, double steps)
{
    (void)sideways;
    push(handle, SINEW_INPUT_SCROLL, 0, steps);
}

static const char *last_error(const glfw_functions *glfw)
{
    const char *text = NULL;
    (void)glfw->GetError(&text);
    return text ? text : "no reason was given";
}

static sinew_result start_glfw(glfw_functions *glfw, sinew_error *error)
{
    static const char *const names[] = {"libglfw.so.3", "libglfw.3.dylib", "glfw3.dll", NULL};
    void *library = sinewi_library_open(names);
    bool found = library != NULL;
#define LOAD(result, name, parameters) found = found && sinewi_library_find(library, "glfw" #name, &glfw->name);
    GLFW_FUNCTIONS(LOAD)
#undef LOAD
    if (!found) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                           "a window needs GLFW 3.3 or later; install it (on Debian and Ubuntu: apt install libglfw3)");
    }
    if (!glfw->Init()) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                           "there is no display to open a window on (%s); set DISPLAY, or draw to a file instead with "
                           "`sinew render`",
                           last_error(glfw));
    }
    return SINEW_OK;
}

static sinew_result open_window(sinew_window *window, const sinew_window_desc *desc, sinew_error *error)
{
    glfw_functions *glfw = &window->glfw;
    SINEWI_TRY(start_glfw(glfw, error));
    uint32_t extension_count = 0;
    const char **extensions = glfw->GetRequiredInstanceExtensions(&extension_count);
    SINEWI_TRY(sinewi_gpu_open_instance(&window->gpu, window->object.context, extensions, extension_count, error));
    glfw->WindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window->handle = glfw->CreateWindow(desc->width, desc->height, desc->title ? desc->title : "", NULL, NULL);
    if (window->handle == NULL ||
        glfw->CreateWindowSurface(window->gpu.instance, window->handle, NULL, &window->gpu.surface) != VK_SUCCESS) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "the window cannot be opened: %s", last_error(glfw));
    }
    glfw->SetWindowCloseCallback(window->handle, on_close);
    glfw->SetWindowRefreshCallback(window->handle, on_refresh);
    glfw->SetFramebufferSizeCallback(window->handle, on_resize);
    glfw->SetCharCallback(window->handle, on_character);
    glfw->SetKeyCallback(window->handle, on_key);
    glfw->SetMouseButtonCallback(window->handle, on_button);
    glfw->SetCursorPosCallback(window->handle, on_move);
    glfw->SetScrollCallback(window->handle, on_scroll);
    return sinewi_gpu_open_device(&window->gpu, desc->software, error);
}

static void destroy_window(void *object)
{
    sinew_window *window = object;
    if (window->gpu.device != VK_NULL_HANDLE) {
        sinewi_swapchain_destroy(&window->gpu, &window->swapchain);
    }
    sinewi_gpu_close(&window->gpu);
    if (window->handle != NULL) {
        window->glfw.DestroyWindow(window->handle);
    }
    sinew_window **link = &open_windows;
    while (*link != window) {
        link = &(*link)->next;
    }
    *link = window->next;
}

sinew_result sinew_window_create(sinew_context *context, const sinew_window_desc *desc, sinew_window **out_window,
                                 sinew_error *error)
{
    SINEWI_NEED(out_window, error);
    *out_window = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_window_desc, copy, desc, error);
    SINEWI_TRY(sinewi_check_picture_size(copy.width, copy.height, error));
    sinew_window *window = sinewi_object_create(context, sizeof *window, destroy_window);
    if (window == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    window->next = open_windows;
    open_windows = window;
    const sinew_result result = open_window(window, &copy, error);
    *out_window = sinewi_keep_if_ok(window, result);
    return result;
}

static VkExtent2D size_of(const sinew_window *window)
{
    int width = 0, height = 0;
    if (window != NULL) {
        window->glfw.GetFramebufferSize(window->handle, &width, &height);
    }
    return (VkExtent2D){(uint32_t)width, (uint32_t)height};
}

int32_t sinew_window_width(const sinew_window *window)
{
    return (int32_t)size_of(window).width;
}

int32_t sinew_window_height(const sinew_window *window)
{
    return (int32_t)size_of(window).height;
}

sinew_result sinew_window_set_title(sinew_window *window, const char *title)
{
    SINEWI_NEED(window, NULL);
    SINEWI_NEED(title, NULL);
    window->glfw.SetWindowTitle(window->handle, title);
    return SINEW_OK;
}

sinew_result sinew_window_show(sinew_window *window, const sinew_picture *picture, sinew_error *error)
{
    SINEWI_NEED(window, error);
    SINEWI_NEED(picture, error);
    return sinewi_swapchain_show(&window->gpu, &window->swapchain, size_of(window), picture, error);
}

bool sinew_window_next_input(sinew_window *window, double wait_seconds, sinew_input *input)
{
    if (window == NULL) {
        return false;
    }
    if (window->input_count == 0 && wait_seconds > 0) {
        window->glfw.WaitEventsTimeout(SINEWI_MIN(wait_seconds, 1e6));
    } else if (window->input_count == 0) {
        window->glfw.PollEvents();
    }
    if (window->input_count == 0 ||
        sinewi_desc_write(input, &window->queue[window->first_input], sizeof *input) != SINEW_OK) {
        return false;
    }
    window->first_input = (window->first_input + 1) % QUEUE_LENGTH;
    window->input_count--;
    return true;
}

void sinew_window_release(sinew_window *window)
{
    sinewi_release(window);
}
