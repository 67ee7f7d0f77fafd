/* descs.c: the defaults of window.h, which a build has with or without GLFW. */
#include "base/error.h"
#include "sinew/window.h"

void sinew_window_desc_init(sinew_window_desc *desc, size_t size)
{
    static const sinew_window_desc defaults = {.width = 800, .height = 600, .title = "sinew"};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

void sinew_input_init(sinew_input *input, size_t size)
{
    static const sinew_input defaults = {0};
    sinewi_desc_init(input, size, &defaults, sizeof defaults);
}
