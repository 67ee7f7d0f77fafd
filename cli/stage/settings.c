#include "stage/settings.h"

#include "print.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SIDE = 8192, LARGEST_CROWD = 100000 };
static const double radians_per_degree = 0.017453292519943295;

const option stage_options[] = {
    {"--camera", "VIEW", "front, back, left, right, top, bottom, or YAW,PITCH in degrees", false},
    {"--first-person", NULL, "look through a block body's eye", false},
    {"--size", "N|WxH", "of a frame, in pixels", false},
    {"--background", "COLOUR", "#rgb, #rrggbb, #rrggbbaa, white, black, light, dark or transparent", false},
    {"--ground", "KIND", "grid, shadow or none (default: grid, or none on a transparent background)", false},
    {"--skeleton", NULL, "draw the bones over the body", false},
    {"--hide", "MESH", "leave out a mesh or a scene's node; * stands for any text; may be repeated", true},
    {"--crowd", "N", "draw that many, each at another moment of the clip", false},
    {"--no-shadows", NULL, "cast no shadows", false},
    {"--no-antialias", NULL, "take one sample a pixel, not four", false},
    {"--software", NULL, "draw on the CPU even when there is a GPU", false},
    {0}};

static bool parse_size(const char *text, settings *set)
{
    char *end;
    const long width = strtol(text, &end, 10);
    const long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : width;
    set->width = (int32_t)width;
    set->height = (int32_t)height;
    return *end == '\0' && width >= 1 && width <= LONGEST_SIDE && height >= 1 && height <= LONGEST_SIDE;
}

bool parse_camera(const char *text, settings *set)
{
    set->camera_given = true;
    set->orthographic = false;
    static const struct {
        const char *name, *angles;
    } sides[] = {{"front", "0,0"},   {"back", "180,0"}, {"left", "90,0"},
                 {"right", "-90,0"}, {"top", "0,90"},   {"bottom", "0,-90"}};
    for (size_t i = 0; i < sizeof sides / sizeof sides[0]; i++) {
        if (strcmp(text, sides[i].name) == 0) {
            text = sides[i].angles;
            set->orthographic = true;
        }
    }
    char *comma, *end;
    const double yaw = strtod(text, &comma);
    if (comma == text || *comma != ',') {
        return false;
    }
    const double pitch = strtod(comma + 1, &end);
    if (end == comma + 1 || *end != '\0' || !(fabs(yaw) <= 360 && fabs(pitch) <= 90)) {
        return false;
    }
    set->yaw = (float)(yaw * radians_per_degree);
    set->pitch = (float)(pitch * radians_per_degree);
    return true;
}

/* The # is optional, since a shell takes it for the start of a comment. */
static bool parse_color(const char *text, sinew_pixel *color)
{
    static const struct {
        const char *name, *digits;
    } names[] = {{"white", "fff"}, {"black", "000"}, {"light", "e2e6ed"}, {"dark", "343a48"}, {"transparent", "0000"}};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        text = strcmp(text, names[i].name) == 0 ? names[i].digits : text;
    }
    text += *text == '#';
    const size_t length = strlen(text), each = length > 4 ? 2 : 1;
    if (strspn(text, "0123456789abcdefABCDEF") != length || (length != 3 * each && length != 4 * each)) {
        return false;
    }
    uint8_t channels[4] = {0, 0, 0, 255};
    for (size_t i = 0; i < length / each; i++) {
        const char digits[] = {text[i * each], text[i * each + each - 1], '\0'};
        channels[i] = (uint8_t)strtol(digits, NULL, 16);
    }
    *color = (sinew_pixel){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

static void print_renderer_warning(void *path, const char *message)
{
    print_warning(path, message);
}

static bool refuse(const arguments *args, const char *name, const char *wanted)
{
    usage_error(args, "%s takes %s, not \"%s\"", name, wanted, option_value(args, name));
    return false;
}

bool read_settings(settings *set, const arguments *args)
{
    *set = (settings){
        .crowd = 1, .skeleton = has_option(args, "--skeleton"), .camera_given = has_option(args, "--camera")};
    sinew_render_desc_init(&set->look, sizeof set->look);
    set->look.shadows = !has_option(args, "--no-shadows");
    set->look.antialias = !has_option(args, "--no-antialias");
    sinew_renderer_desc_init(&set->renderer, sizeof set->renderer);
    set->renderer.software = has_option(args, "--software");
    set->renderer.warn = print_renderer_warning;
    set->renderer.user = (void *)file_argument(args);

    if (has_option(args, "--size") && !parse_size(option_value(args, "--size"), set)) {
        return refuse(args, "--size", "sides of 1 to 8192 pixels, such as 512 or 640x360");
    }
    if (set->camera_given && !parse_camera(option_value(args, "--camera"), set)) {
        return refuse(args, "--camera", "front, back, left, right, top, bottom, or two angles such as -30,15");
    }
    if (has_option(args, "--background") && !parse_color(option_value(args, "--background"), &set->look.background)) {
        return refuse(args, "--background",
                      "hex digits such as '#204060', or white, black, light, dark or transparent");
    }
    static const char *const grounds[] = {"grid", "shadow", "none", NULL};
    int ground = set->look.background.a == 0 ? SINEW_GROUND_NONE : SINEW_GROUND_GRID;
    if (!choice_option(args, "--ground", grounds, &ground)) {
        return false;
    }
    set->look.ground = (sinew_ground)ground;
    return integer_option(args, "--crowd", 1, LARGEST_CROWD, &set->crowd);
}

sinew_pixel ink_for(sinew_pixel background)
{
    if (background.a < 128) {
        return (sinew_pixel){128, 128, 128, 255};
    }
    const bool dark = 2 * background.r + 7 * background.g + background.b < 10 * 128;
    return dark ? (sinew_pixel){225, 229, 236, 255} : (sinew_pixel){44, 50, 62, 255};
}

bool is_script_run(const arguments *args)
{
    return strcmp(args->command->name, "run") == 0;
}
