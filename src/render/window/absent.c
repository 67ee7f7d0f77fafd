/* absent.c: window.h in a build without GLFW. No window can be made, so the other calls get only NULL. */
#include "base/error.h"
#include "sinew/window.h"

#if !defined(SINEWI_HAS_GLFW)
sinew_result sinew_window_create(sinew_context *context, const sinew_window_desc *desc, sinew_window **out_window,
                                 sinew_error *error)
{
    (void)context, (void)desc;
    SINEWI_NEED(out_window, error);
    *out_window = NULL;
    return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                       "this build cannot open windows; install GLFW (`make setup`) and build again");
}

void sinew_window_release(sinew_window *window)
{
    (void)window;
}

int32_t sinew_window_width(const sinew_window *window)
{
    (void)window;
    return 0;
}

int32_t sinew_window_height(const sinew_window *window)
{
    (void)window;
    return 0;
}

sinew_result sinew_window_set_title(sinew_window *window, const char *title)
{
    (void)window, (void)title;
    return SINEW_ERROR_ARGUMENT;
}

sinew_result sinew_window_show(sinew_window *window, const sinew_picture *picture, sinew_error *error)
{
    (void)window, (void)picture;
    return SINEWI_REFUSE(error, "sinew_window_show: window is NULL");
}

bool sinew_window_next_input(sinew_window *window, double wait_seconds, sinew_input *input)
{
    (void)window, (void)wait_seconds, (void)input;
    return false;
}
#endif
