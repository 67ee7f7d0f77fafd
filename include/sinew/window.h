/* window.h: a window that shows pictures and reports the keyboard and the pointer.
 * This is libsinew-render. It stands on GLFW, so use windows only on the program's main thread. */
#ifndef SINEW_WINDOW_H
#define SINEW_WINDOW_H

#include "picture.h"

typedef struct sinew_window sinew_window;

typedef struct sinew_window_desc {
    uint32_t size;
    int32_t width, height; /* In the screen's units. Default 800 by 600. */
    bool software;         /* As for a renderer. Default false. */
    const char *title;     /* UTF-8. Default "sinew". */
} sinew_window_desc;

typedef enum sinew_input_kind {
    SINEW_INPUT_CLOSE = 0,     /* The user asks to close the window. */
    SINEW_INPUT_REDRAW = 1,    /* It was resized or uncovered. */
    SINEW_INPUT_CHARACTER = 2, /* `code` is the Unicode character that was typed. */
    SINEW_INPUT_KEY = 3,       /* `code` is a sinew_key, which was pressed or repeats. */
    SINEW_INPUT_PRESS = 4,     /* `code` is the pointer's button: 0 left, 1 right, 2 middle. */
    SINEW_INPUT_RELEASE = 5,
    SINEW_INPUT_MOVE = 6,
    SINEW_INPUT_SCROLL = 7, /* By `steps`; away from the user is positive. */
    SINEW_INPUT_FORCE_32 = 0x7fffffff
} sinew_input_kind;

/* Keys that type no character. */
typedef enum sinew_key {
    SINEW_KEY_ESCAPE = 0,
    SINEW_KEY_LEFT = 1,
    SINEW_KEY_RIGHT = 2,
    SINEW_KEY_UP = 3,
    SINEW_KEY_DOWN = 4,
    SINEW_KEY_HOME = 5,
    SINEW_KEY_END = 6,
    SINEW_KEY_FORCE_32 = 0x7fffffff
} sinew_key;

/* Filled by sinew_window_next_input(). */
typedef struct sinew_input {
    uint32_t size;
    sinew_input_kind kind;
    uint32_t code;
    float x, y; /* Where the pointer is, in pixels from the top left. */
    float steps;
} sinew_input;

SINEW_API void sinew_window_desc_init(sinew_window_desc *desc, size_t size);
SINEW_API void sinew_input_init(sinew_input *input, size_t size);

/* SINEW_ERROR_UNSUPPORTED when there is no display, no GLFW or no Vulkan driver. */
SINEW_API sinew_result sinew_window_create(sinew_context *context, const sinew_window_desc *desc,
                                           sinew_window **out_window, sinew_error *error);
SINEW_API void sinew_window_release(sinew_window *window);

/* In pixels. Either may be 0 while it is minimised. */
SINEW_API int32_t sinew_window_width(const sinew_window *window);
SINEW_API int32_t sinew_window_height(const sinew_window *window);
SINEW_API sinew_result sinew_window_set_title(sinew_window *window, const char *title);

/* Pixel for pixel from the top left, at the screen's next refresh. Alpha is ignored. */
SINEW_API sinew_result sinew_window_show(sinew_window *window, const sinew_picture *picture, sinew_error *error);

/* Takes the oldest input, waiting at most `wait_seconds` for one. False when there is none. */
SINEW_API bool sinew_window_next_input(sinew_window *window, double wait_seconds, sinew_input *input);

#endif
