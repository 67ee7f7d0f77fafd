/* label.c: a font of pen strokes, which is drawn smoothly at any size. */
#include "base/error.h"
#include "base/memory.h"
#include "render/picture.h"

#include <math.h>

/* In the font's units. A glyph is 6 wide; its baseline is at 3, small letters reach 10 and capitals 13. */
enum { LINE_HEIGHT = 18, LINE_TOP = 16, PITCH = 9 };
enum { TALLEST_LINE = 1024, CURVE_STEPS = 4, MAX_SEGMENTS = 48 };
static const float side_bearing = 1.5f, pen_radius = 0.68f;

/* From ' ' to '~', and then the box. A point is two hex digits, x and y. A space lifts the pen, and ~
 * marks the control point of a curve. */
/* clang-format off */
static const char *const glyphs[] = {
    "", "3d37 3433", "2d2a 4d4a", "2c14 5c44 0a6a 0666", "6b~5c3c~0c0a~0838~6866~6434~1405 3e32",
    "036d 1d~0d0b~0a1a~2a2b~2d1d 56~4644~4353~6364~6656", "631a~0d3d~5d4a~3918~0705~0323~5367", "3d3a",
    "4e~2b28~2542", "2e~4b48~4522", "3b35 1a56 165a", "3b35 0868", "343321", "1858", "3433", "125e",
    "3d~6d6967~6333~030709~0d3d", "1b3d33 1353", "0b~1d3d~6d6a~68460363", "0c~1d3d~6d6b~6838~6866~6333~1304",
    "434d0666", "6d1d08~2939~6966~6333~1304", "5d~0d0706~0333~6366~6939~0906", "0d6d23",
    "38~080b~0d3d~6d6b~6838~0806~0333~6366~6838", "13~63696a~6d3d~0d0a~0737~676a",
    "3938 3433", "3938 343321", "6b0865", "0a6a 0666", "0b6805", "0b~1d3d~6d6b~6948~3736 3333",
    "5333~030709~0d3d~6d6a6646~2628~2a4a6a",
    "033d63 1656", "38~686b~6d3d0d0333~6366~683808", "6c~5d3d~0d0907~0333~5364", "030d2d~6d6967~632303",
    "6d0d0363 0858", "6d0d03 0858", "6c~5d3d~0d0907~0333~53646838", "030d 636d 0868", "1d5d 3d33 1353",
    "2d5d56~5333~1304", "030d 6d07 2963", "0d0363", "030d376d63", "030d636d", "3d~6d6a66~6333~03060a~0d3d",
    "030d3d~6d6a~673707", "3d~6d6a66~6333~03060a~0d3d 3561", "030d3d~6d6a~683808 3863",
    "6c~5d3d~0d0b~0938~6765~6333~1304", "0d6d 3d33", "0d06~0333~63666d", "0d336d", "0d1339536d", "0d63 6d03",
    "0d386d 3833", "0d6d0363", "5e2e2252", "1e52", "1e4e4212", "193d59", "0161", "2d4b",
    "1a3a~6a6763 6737~0705~0323~5365", "0d03 07~1a3a~6a6766~6333~1306", "69~5a3a~0a0706~0333~5364",
    "6d63 67~5a3a~0a0706~0333~5366", "0767~6a3a~0a0706~0333~5364", "6d4d~2d2b23 0a5a",
    "6a63~603010 67~5a3a~0a0706~0333~5366", "0d03 07~1a3a~6a6763", "1a3a33 1353 3d3d", "1a4a43~402010 4d4d",
    "0d03 5a05 2763", "0d2d25~234363", "0a03 08~1a2a~3a3833 38~4a5a~6a6863", "0a03 07~1a3a~6a6763",
    "3a~6a6766~6333~030607~0a3a", "0a00 07~1a3a~6a6766~6333~1306", "6a60 67~5a3a~0a0706~0333~5366",
    "1a13 17~2a4a~5a69", "59~4a3a~0a08~0737~6665~6333~1304", "2d25~234363 0a5a", "0a06~0333~5366 6a63", "0a336a",
    "0a1338536a", "0a63 6a03", "0a33 6a21~201000", "0a6a0363", "5e~3e3c3a~3818~383634~3252", "3e31",
    "1e~3e3c3a~3858~383634~3212", "07~1a38~5669", "030d6d6303"};
/* clang-format on */

typedef struct point {
    float x, y;
} point;

typedef struct outline {
    point from[MAX_SEGMENTS], to[MAX_SEGMENTS];
    int count;
} outline;

static point read_point(const char **path)
{
    const char *digits = *path;
    *path += 2;
    return (point){(float)(digits[0] - '0'), (float)(digits[1] <= '9' ? digits[1] - '0' : digits[1] - 'a' + 10)};
}

static point between(point a, point b, float fraction)
{
    return (point){a.x + (b.x - a.x) * fraction, a.y + (b.y - a.y) * fraction};
}

static void add_segment(outline *shape, point *pen, point to)
{
    if (shape->count < MAX_SEGMENTS) {
        shape->from[shape->count] = *pen;
        shape->to[shape->count++] = to;
    }
    *pen = to;
}

static void trace(const char *path, outline *shape)
{
    point pen = path[0] ? read_point(&path) : (point){0, 0};
    shape->count = 0;
    while (*path != '\0') {
        if (*path == ' ') {
            path++;
            pen = read_point(&path);
        } else if (*path == '~') {
            path++;
            const point start = pen, control = read_point(&path), end = read_point(&path);
            for (int step = 1; step <= CURVE_STEPS; step++) {
                const float t = (float)step / CURVE_STEPS;
                add_segment(shape, &pen, between(between(start, control, t), between(control, end, t), t));
            }
        } else {
            add_segment(shape, &pen, read_point(&path));
        }
    }
}

static float distance_to(const outline *shape, point p)
{
    float least = LINE_HEIGHT * LINE_HEIGHT;
    for (int i = 0; i < shape->count; i++) {
        const point a = shape->from[i], b = shape->to[i];
        const float dx = b.x - a.x, dy = b.y - a.y;
        const float along = ((p.x - a.x) * dx + (p.y - a.y) * dy) / (dx * dx + dy * dy + 1e-6f);
        const point nearest = between(a, b, SINEWI_MIN(SINEWI_MAX(along, 0), 1));
        const float square = (p.x - nearest.x) * (p.x - nearest.x) + (p.y - nearest.y) * (p.y - nearest.y);
        least = SINEWI_MIN(least, square);
    }
    return sqrtf(least);
}

/* Whole pixels, so that a letter looks the same wherever it falls. */
static int32_t pitch_of(const sinew_label *label)
{
    return (label->height * PITCH + LINE_HEIGHT - 1) / LINE_HEIGHT;
}

static void draw_glyph(sinew_picture *picture, const sinew_label *label, const char *path, int64_t left)
{
    outline shape;
    trace(path, &shape);
    const float scale = (float)label->height / LINE_HEIGHT;
    const sinew_rectangle area = sinewi_picture_clip(picture, left, label->y, pitch_of(label), label->height);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        sinew_pixel *row = sinewi_picture_row(picture, y);
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            const point p = {((float)(x - left) + 0.5f) / scale - side_bearing,
                             LINE_TOP - ((float)(y - label->y) + 0.5f) / scale};
            const float cover = (pen_radius - distance_to(&shape, p)) * scale + 0.5f;
            if (cover > 0) {
                sinew_pixel ink = label->color;
                ink.a = (uint8_t)lroundf((float)ink.a * SINEWI_MIN(cover, 1));
                row[x] = sinewi_pixel_over(ink, row[x]);
            }
        }
    }
}

static bool continues_character(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

void sinew_label_init(sinew_label *label, size_t size)
{
    static const sinew_label defaults = {.height = 16, .text = "", .color = {0, 0, 0, 255}};
    sinewi_desc_init(label, size, &defaults, sizeof defaults);
}

static sinew_result read_label(const sinew_label *given, sinew_label *out_label, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_label, label, given, error);
    if (label.height < 1 || label.height > TALLEST_LINE) {
        return SINEWI_REFUSE(error, "a label's height must be from 1 to %d, not %d", TALLEST_LINE, label.height);
    }
    label.text = label.text ? label.text : "";
    *out_label = label;
    return SINEW_OK;
}

sinew_result sinew_picture_draw_label(sinew_picture *picture, const sinew_label *label, sinew_error *error)
{
    SINEWI_NEED(picture, error);
    sinew_label copy;
    SINEWI_TRY(read_label(label, &copy, error));
    int64_t left = copy.x;
    for (const char *c = copy.text; *c != '\0' && left < picture->width; c++) {
        if (!continues_character(*c)) {
            draw_glyph(picture, &copy, glyphs[*c >= ' ' && *c <= '~' ? *c - ' ' : (int)SINEWI_COUNT(glyphs) - 1], left);
            left += pitch_of(&copy);
        }
    }
    return SINEW_OK;
}

int32_t sinew_label_width(const sinew_label *label)
{
    sinew_label copy;
    if (read_label(label, &copy, NULL) != SINEW_OK) {
        return 0;
    }
    int64_t width = 0;
    for (const char *c = copy.text; *c != '\0'; c++) {
        width += continues_character(*c) ? 0 : pitch_of(&copy);
    }
    return (int32_t)SINEWI_MIN(width, INT32_MAX);
}
