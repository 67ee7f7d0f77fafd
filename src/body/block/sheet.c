/* sheet.c: checks a sheet's shape, and prepares it as the game does. */
#include "body/block/sheet.h"

#include "base/error.h"
#include "body/block/unwrap.h"

#include <string.h>

typedef struct canvas {
    sinewi_texel *pixels;
    int32_t width, height;
    int32_t k; /* Pixels to a texel. */
} canvas;

/* In texels. */
typedef struct area {
    int32_t x, y, width, height;
} area;

void sinew_sheet_desc_init(sinew_sheet_desc *desc, size_t size)
{
    static const sinew_sheet_desc defaults = {.name = ""};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

static int64_t multiple_of(int64_t width, int64_t height, int64_t across, int64_t down)
{
    return width % across == 0 && height == width / across * down ? width / across : 0;
}

/* Pixels to a texel; 0 for a wrong shape. */
static int64_t resolution(sinew_sheet_kind kind, int64_t width, int64_t height)
{
    int64_t k = multiple_of(width, height, 64, 32);
    if (kind == SINEW_SHEET_SKIN || kind == SINEW_SHEET_HEAD) {
        k += multiple_of(width, height, 64, 64);
    } else if (kind == SINEW_SHEET_CAPE) {
        k += multiple_of(width, height, 22, 17) + multiple_of(width, height, 46, 22);
    }
    return kind == SINEW_SHEET_PLAIN ? 1 : k;
}

sinew_result sinewi_check_sheet_shape(sinew_sheet_kind kind, int64_t width, int64_t height, sinew_error *error)
{
    static const char *const shapes[] = {[SINEW_SHEET_SKIN] = "a skin is 64x64, or the legacy 64x32",
                                         [SINEW_SHEET_ARMOUR] = "a sheet of armour is 64x32",
                                         [SINEW_SHEET_HEAD] = "a worn head's sheet is 64x32 or 64x64",
                                         [SINEW_SHEET_CAPE] =
                                             "a sheet for a cape or wings is 64x32, or the older 22x17 or 46x22"};
    if ((unsigned)kind > SINEW_SHEET_PLAIN) {
        return SINEWI_REFUSE(error, "the kind of sheet is unknown");
    }
    const int64_t k = resolution(kind, width, height);
    if (width < 1 || height < 1 || SINEWI_MAX(SINEWI_MAX(width, height), 64 * k) > SINEWI_LONGEST_SHEET_SIDE) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA, "the picture is %.0fx%.0f; a sheet has from 1 to %d pixels a side",
                           (double)width, (double)height, SINEWI_LONGEST_SHEET_SIDE);
    }
    if (k == 0) {
        return SINEWI_FAIL(error, SINEW_ERROR_DATA,
                           "the picture is %dx%d; %s, or a whole multiple of that, such as 128 wide", (int)width,
                           (int)height, shapes[kind]);
    }
    return SINEW_OK;
}

static sinewi_texel *pixel(const canvas *c, area a, int32_t x, int32_t y)
{
    return &c->pixels[(size_t)(a.y * c->k + y) * (size_t)c->width + (size_t)(a.x * c->k + x)];
}

/* The least and the most of each channel. */
static void survey(const canvas *c, area a, sinewi_texel *least, sinewi_texel *most)
{
    for (int32_t y = 0; y < a.height * c->k; y++) {
        for (int32_t x = 0; x < a.width * c->k; x++) {
            const sinewi_texel p = *pixel(c, a, x, y);
            *least = (sinewi_texel){SINEWI_MIN(least->r, p.r), SINEWI_MIN(least->g, p.g), SINEWI_MIN(least->b, p.b),
                                    SINEWI_MIN(least->a, p.a)};
            *most = (sinewi_texel){SINEWI_MAX(most->r, p.r), SINEWI_MAX(most->g, p.g), SINEWI_MAX(most->b, p.b),
                                   SINEWI_MAX(most->a, p.a)};
        }
    }
}

static void set_alpha(const canvas *c, area a, uint8_t alpha)
{
    for (int32_t y = 0; y < a.height * c->k; y++) {
        for (int32_t x = 0; x < a.width * c->k; x++) {
            pixel(c, a, x, y)->a = alpha;
        }
    }
}

/* These are the texels that only wide arms read. */
static bool looks_slim(const canvas *c)
{
    static const area spare[] = {{50, 16, 2, 4}, {54, 20, 2, 12}, {42, 48, 2, 4}, {46, 52, 2, 12}};
    sinewi_texel least = {255, 255, 255, 255}, most = {0, 0, 0, 0};
    for (size_t i = 0; i < SINEWI_COUNT(spare); i++) {
        survey(c, spare[i], &least, &most);
    }
    return least.a < 255 || (most.r | most.g | most.b) == 0 || (least.r & least.g & least.b) == 255;
}

static area limb_side(float u, float v, sinewi_side side)
{
    const sinewi_rect rect = sinewi_side_rect(u, v, (sinew_vec3){4, 12, 4}, side);
    return (area){(int32_t)rect.x, (int32_t)rect.y, (int32_t)rect.width, (int32_t)rect.height};
}

static void mirror_limb(const canvas *c, float from_u, float from_v, float to_u, float to_v)
{
    for (sinewi_side side = 0; side < SINEWI_SIDE_COUNT; side++) {
        const sinewi_side opposite = side == SINEWI_LEFT ? SINEWI_RIGHT : side == SINEWI_RIGHT ? SINEWI_LEFT : side;
        const area from = limb_side(from_u, from_v, side), to = limb_side(to_u, to_v, opposite);
        for (int32_t y = 0; y < from.height * c->k; y++) {
            for (int32_t x = 0; x < from.width * c->k; x++) {
                *pixel(c, to, from.width * c->k - 1 - x, y) = *pixel(c, from, x, y);
            }
        }
    }
}

static void modernise(const canvas *c)
{
    mirror_limb(c, 0, 16, 16, 48);
    mirror_limb(c, 40, 16, 32, 48);
    /* The oldest skins had no alpha, and so a solid hat that was never meant to show. */
    const area right_half = {32, 0, 32, 32};
    sinewi_texel least = {255, 255, 255, 255}, most = {0, 0, 0, 0};
    survey(c, right_half, &least, &most);
    if (least.a >= 128) {
        set_alpha(c, right_half, 0);
    }
}

static void prepare_skin(const canvas *c, sinew_sheet_facts *facts)
{
    static const area base_layer[] = {{0, 0, 32, 16}, {0, 16, 64, 16}, {16, 48, 32, 16}};
    facts->slim = !facts->legacy && looks_slim(c);
    if (facts->legacy) {
        modernise(c);
    }
    for (size_t i = 0; i < SINEWI_COUNT(base_layer); i++) {
        set_alpha(c, base_layer[i], 255);
    }
}

static sinew_result prepare(sinew_sheet *sheet, const sinew_sheet_desc *desc, sinewi_arena *scratch, sinew_error *error)
{
    canvas c = {NULL, desc->width, desc->height, (int32_t)resolution(desc->kind, desc->width, desc->height)};
    if (desc->kind == SINEW_SHEET_SKIN || desc->kind == SINEW_SHEET_CAPE) {
        c.width = SINEWI_SHEET_TEXELS * c.k;
        c.height = desc->kind == SINEW_SHEET_SKIN ? c.width : c.width / 2;
    }
    const size_t count = (size_t)c.width * (size_t)c.height, row = (size_t)desc->width * sizeof *c.pixels;
    if ((c.pixels = SINEWI_NEW(scratch, sinewi_texel, count)) == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (size_t y = 0; y < (size_t)desc->height; y++) {
        memcpy(c.pixels + y * (size_t)c.width, desc->pixels + y * row, row);
    }
    sinew_sheet_facts *facts = &sheet->facts;
    *facts = (sinew_sheet_facts){.size = sizeof *facts, .kind = desc->kind, .width = c.width, .height = c.height};
    if (desc->kind == SINEW_SHEET_SKIN) {
        facts->legacy = desc->height < desc->width;
        prepare_skin(&c, facts);
    }
    for (size_t i = 0; i < count && !facts->translucent; i++) {
        facts->translucent = c.pixels[i].a != 0 && c.pixels[i].a != 255;
    }
    sinew_image image;
    sinew_image_init(&image, sizeof image);
    image.name = desc->name;
    image.media_type = "image/png";
    if ((image.bytes = sinewi_encode_png(scratch, c.pixels, c.width, c.height, &image.byte_count)) == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    SINEWI_TRY(sinew_asset_create(sheet->object.context, "sheet", &sheet->images, error));
    SINEWI_TRY(sinew_asset_add_image(sheet->images, &image, error));
    facts->image = sinew_asset_image(sheet->images, 0);
    return SINEW_OK;
}

static void destroy_sheet(void *object)
{
    sinew_asset_release(((sinew_sheet *)object)->images);
}

sinew_result sinew_sheet_create(sinew_context *context, const sinew_sheet_desc *desc, sinew_sheet **out_sheet,
                                sinew_error *error)
{
    SINEWI_NEED(out_sheet, error);
    *out_sheet = NULL;
    SINEWI_NEED(context, error);
    SINEWI_READ_DESC(sinew_sheet_desc, settings, desc, error);
    SINEWI_NEED(settings.pixels, error);
    SINEWI_TRY(sinewi_check_sheet_shape(settings.kind, settings.width, settings.height, error));
    sinew_sheet *sheet = sinewi_object_create(context, sizeof *sheet, destroy_sheet);
    if (sheet == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    sinewi_arena scratch = {context, NULL};
    const sinew_result result = prepare(sheet, &settings, &scratch, error);
    sinewi_arena_free(&scratch);
    *out_sheet = sinewi_keep_if_ok(sheet, result);
    return result;
}

sinew_sheet *sinew_sheet_retain(sinew_sheet *sheet)
{
    return sinewi_retain(sheet);
}

void sinew_sheet_release(sinew_sheet *sheet)
{
    sinewi_release(sheet);
}

const sinew_sheet_facts *sinew_sheet_get_facts(const sinew_sheet *sheet)
{
    return sheet ? &sheet->facts : NULL;
}
