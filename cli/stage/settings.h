/* settings.h: the options that say how a picture looks, which render and view share. */
#ifndef CLI_STAGE_SETTINGS_H
#define CLI_STAGE_SETTINGS_H

#include "command.h"

#include <sinew/render.h>

extern const option stage_options[];

typedef struct settings {
    int32_t width, height; /* 0 when --size is absent. */
    int32_t crowd;
    bool skeleton;
    bool camera_given, orthographic;
    float yaw, pitch; /* Radians, from the body's front towards its left, and up. */
    sinew_render_desc look;
    sinew_renderer_desc renderer;
    struct watch *watch; /* Told of each file that a script reads. May be NULL. */
} settings;

/* False after a usage error. The renderer's warnings are printed, under the name of the file. */
bool read_settings(settings *set, const arguments *args);

/* As --camera. False when the text is no view. */
bool parse_camera(const char *text, settings *set);

/* Whether the command is `run`, whose --seconds and --fps are the script's and not the film's. */
bool is_script_run(const arguments *args);

/* A colour that can be read on that background. */
sinew_pixel ink_for(sinew_pixel background);

#endif
