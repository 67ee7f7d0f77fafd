/* default_skin.c: sinew's own skin: a rambler in a rust jacket and a teal scarf. */
#include "base/error.h"
#include "body/block/sheet.h"
#include "body/block/unwrap.h"

#include <string.h>

/* One box. Its rows run round the right, the front, the left and the back; a row of one letter is a band. */
typedef struct drawing {
    float u, v;
    sinew_vec3 texels;
    char top, bottom;
    const char *const *rows;
} drawing;

/* clang-format off */
static const char *const head[] = {
    "h",
    "h",
    "hhhhhhhh" "hhhshhsh" "hhhhhhhh" "hhhhhhhh",
    "hhhhhhss" "ssssssss" "sshhhhhh" "hhhhhhhh",
    "hhhhSsss" "swessews" "sssShhhh" "hhhhhhhh",
    "hhhsSsss" "ssssssss" "sssSshhh" "hhhhhhhh",
    "hhssssss" "sssmmsss" "sssssshh" "hhhhhhhh",
    "ssssssss" "ssssssss" "ssssssss" "sShhhhSs"};
static const char *const hair[] = {
    "H",
    "HHHHHHHH" "HHH.HH.H" "HHHHHHHH" "HHHHHHHH",
    "HHHHH.H." "H......." ".H.HHHHH" "HHHHHHHH",
    "HH.H...." "........" "....H.HH" "HHHHHHHH",
    "H......." "........" ".......H" "H.HH.HHH",
    ".", ".", "."};
static const char *const torso[] = {
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "jjjj" "jjJccJjj" "jjjj" "JJJJJJJJ",
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "jjjj" "JJJccJJJ" "jjjj" "jjjjjjjj",
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "jjjj" "jjJccJjj" "jjjj" "jjjjjjjj",
    "JJJJ" "JJJccJJJ" "JJJJ" "JJJJJJJJ",
    "bbbb" "bbbggbbb" "bbbb" "bbbbbbbb",
    "t"};
static const char *const scarf[] = {
    "k",
    "..KK" ".KkkkkK." "KK.." ".KKKKKK.",
    "...." "....kk.." "...." "........",
    "...." "....kk.." "...." "........",
    "...." "....KK.." "...." "........",
    ".", ".", ".", ".", ".", ".", "."};
/* clang-format on */
static const char *const arm[] = {"j", "j", "j", "j", "j", "j", "j", "J", "c", "s", "s", "s"};
static const char *const leg[] = {"t", "t", "t", "t", "t", "t", "t", "T", "B", "b", "b", "o"};
static const char *const ear[] = {"h", "hhSSSShhhhhhhh", "hhSssShhhhhhhh", "hhSssShhhhhhhh", "hhSSSShhhhhhhh", "h"};

static sinewi_texel ink(char letter, int32_t x, int32_t y)
{
    static const char letters[] = "hHsSwemjJctTbBogkK";
    static const uint32_t colors[] = {0x3a2a3f, 0x4b3650, 0xd9a477, 0xc18b62, 0xf4f1ea, 0x2f5d50,
                                      0xa9624f, 0xd4642c, 0xa8481f, 0xefe3c8, 0x46516b, 0x384157,
                                      0x5b3d28, 0x75523a, 0x2b211b, 0xe0b43c, 0x2a9d94, 0x1f7a74};
    const char *found = strchr(letters, letter);
    if (found == NULL) {
        return (sinewi_texel){0, 0, 0, 0};
    }
    /* A little grain, as cloth has. */
    const uint32_t grain = ((uint32_t)(x * 73 + y * 151 + x * y) * UINT32_C(2654435761)) >> 30;
    const uint32_t color = colors[found - letters], light = 100 - grain * (letter == 's' ? 1 : 3);
    return (sinewi_texel){(uint8_t)((color >> 16) * light / 100), (uint8_t)((color >> 8 & 255) * light / 100),
                          (uint8_t)((color & 255) * light / 100), 255};
}

static char letter_at(const drawing *d, sinewi_side side, int32_t x, int32_t y)
{
    if (side == SINEWI_TOP || side == SINEWI_BOTTOM) {
        return (char)(side == SINEWI_TOP ? d->top : d->bottom);
    }
    const char *row = d->rows[y - (int32_t)(d->v + d->texels.z)];
    return row[row[1] == '\0' ? 0 : x - (int32_t)d->u];
}

static void paint(sinewi_texel *pixels, const drawing *d)
{
    for (sinewi_side side = 0; side < SINEWI_SIDE_COUNT; side++) {
        const sinewi_rect rect = sinewi_side_rect(d->u, d->v, d->texels, side);
        for (int32_t y = (int32_t)rect.y; y < (int32_t)(rect.y + rect.height); y++) {
            for (int32_t x = (int32_t)rect.x; x < (int32_t)(rect.x + rect.width); x++) {
                pixels[y * SINEWI_SHEET_TEXELS + x] = ink(letter_at(d, side, x, y), x, y);
            }
        }
    }
}

sinew_result sinewi_default_skin(sinew_context *context, bool slim, sinew_sheet **out_sheet, sinew_error *error)
{
    const sinew_vec3 arm_texels = {slim ? 3.0F : 4.0F, 12, 4};
    const drawing drawings[] = {{0, 0, {8, 8, 8}, 'h', 'S', head},     {32, 0, {8, 8, 8}, 'H', '.', hair},
                                {16, 16, {8, 12, 4}, 'j', 't', torso}, {16, 32, {8, 12, 4}, 'k', '.', scarf},
                                {40, 16, arm_texels, 'j', 'S', arm},   {32, 48, arm_texels, 'j', 'S', arm},
                                {0, 16, {4, 12, 4}, 't', 'o', leg},    {16, 48, {4, 12, 4}, 't', 'o', leg},
                                {24, 0, {6, 6, 1}, 'h', 'h', ear}};
    const size_t count = (size_t)SINEWI_SHEET_TEXELS * SINEWI_SHEET_TEXELS;
    sinewi_texel *pixels = sinewi_allocate(context, count, sizeof *pixels);
    if (pixels == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    for (size_t i = 0; i < SINEWI_COUNT(drawings); i++) {
        paint(pixels, &drawings[i]);
    }
    const sinew_sheet_desc desc = {sizeof desc,         SINEW_SHEET_SKIN,    "skin",
                                   SINEWI_SHEET_TEXELS, SINEWI_SHEET_TEXELS, (const uint8_t *)pixels};
    const sinew_result result = sinew_sheet_create(context, &desc, out_sheet, error);
    sinewi_free(context, pixels, count, sizeof *pixels);
    if (result == SINEW_OK) {
        (*out_sheet)->is_default = true;
    }
    return result;
}
