/* color3.c: Color3, and the commonest of BrickColor's palette. */
#include "script/roblox/datatypes/datatypes.h"

#include <stdlib.h>
#include <string.h>

static const sinewi_vm_class color3_class, brick_class;

int sinewi_push_color3(lua_State *L, sinew_vec3 color)
{
    *(sinew_vec3 *)sinewi_vm_new(L, &color3_class, sizeof color) = color;
    return 1;
}

sinew_vec3 sinewi_check_color3(lua_State *L, int index)
{
    return *(sinew_vec3 *)sinewi_check_datatype(L, index, &sinewi_color3_type);
}

static sinew_vec3 color_of_hex(uint32_t rgb)
{
    return (sinew_vec3){(float)(rgb >> 16) / 255, (float)(rgb >> 8 & 0xff) / 255, (float)(rgb & 0xff) / 255};
}

static sinew_vec3 three_numbers(lua_State *L, double full)
{
    return (sinew_vec3){(float)(luaL_optnumber(L, 1, 0) / full), (float)(luaL_optnumber(L, 2, 0) / full),
                        (float)(luaL_optnumber(L, 3, 0) / full)};
}

static int create(lua_State *L)
{
    return sinewi_push_color3(L, three_numbers(L, 1));
}

static int from_rgb(lua_State *L)
{
    return sinewi_push_color3(L, three_numbers(L, 255));
}

static int from_hsv(lua_State *L)
{
    const double hue = luaL_checknumber(L, 1), saturation = luaL_checknumber(L, 2), value = luaL_checknumber(L, 3);
    float rgb[3];
    for (int i = 0; i < 3; i++) {
        const double sector = fmod(5 - 2 * i + 6 * (hue - floor(hue)), 6);
        rgb[i] = (float)(value * (1 - saturation * fmax(fmin(fmin(sector, 4 - sector), 1), 0)));
    }
    return sinewi_push_color3(L, sinewi_vec3_load(rgb));
}

static int from_hex(lua_State *L)
{
    const char *text = sinewi_vm_check_string(L, 1, NULL), *digits = text + (text[0] == '#');
    const size_t count = strlen(digits);
    if ((count != 3 && count != 6) || strspn(digits, "0123456789abcdefABCDEF") != count) {
        sinewi_vm_raise(L, "\"%.40s\" is not a colour of three or six hexadecimal digits", text);
    }
    const uint32_t n = (uint32_t)strtoul(digits, NULL, 16);
    return sinewi_push_color3(L,
                              color_of_hex(count == 6 ? n : 0x11 * ((n & 0xf00) << 8 | (n & 0xf0) << 4 | (n & 0xf))));
}

static int push_channel(lua_State *L, sinew_vec3 color)
{
    const int letter = lua_tostring(L, 2)[0] | ' ';
    return sinewi_push_number(L, letter == 'r' ? color.x : letter == 'g' ? color.y : color.z);
}

static int channel(lua_State *L)
{
    return push_channel(L, sinewi_check_color3(L, 1));
}

static int lerp(lua_State *L)
{
    const sinew_vec3 from = sinewi_check_color3(L, 1), to = sinewi_check_color3(L, 2);
    const float fraction = (float)luaL_checknumber(L, 3);
    return sinewi_push_color3(L, fraction == 1 ? to : sinewi_vec3_lerp(from, to, fraction));
}

static int to_hsv(lua_State *L)
{
    const sinew_vec3 c = sinewi_check_color3(L, 1);
    const double most = fmaxf(c.x, fmaxf(c.y, c.z)), spread = most - fminf(c.x, fminf(c.y, c.z));
    const double sector = spread == 0   ? 0
                          : most == c.x ? (c.y - c.z) / spread
                          : most == c.y ? (c.z - c.x) / spread + 2
                                        : (c.x - c.y) / spread + 4;
    lua_pushnumber(L, (float)((sector < 0 ? sector + 6 : sector) / 6));
    lua_pushnumber(L, (float)(most == 0 ? 0 : spread / most));
    lua_pushnumber(L, most);
    return 3;
}

uint8_t sinewi_color_byte(float channel)
{
    return (uint8_t)lroundf(255 * fminf(fmaxf(channel, 0), 1));
}

static int to_hex(lua_State *L)
{
    const sinew_vec3 c = sinewi_check_color3(L, 1);
    char text[8];
    sinewi_format(text, sizeof text, "%02x%02x%02x", sinewi_color_byte(c.x), sinewi_color_byte(c.y),
                  sinewi_color_byte(c.z));
    return sinewi_push_string(L, text);
}

static int equal(lua_State *L)
{
    const sinew_vec3 *a = sinewi_vm_test(L, 1, &color3_class), *b = sinewi_vm_test(L, 2, &color3_class);
    return sinewi_push_boolean(L, a && b && a->x == b->x && a->y == b->y && a->z == b->z);
}

static int to_text(lua_State *L)
{
    return sinewi_push_floats_text(L, sinewi_vm_check_object(L, 1, &color3_class), 3);
}

/* ---- BrickColor ---- */

typedef struct brick {
    const char *name;
    int32_t number;
    uint32_t rgb;
} brick;

/* clang-format off */
static const brick palette[] = {
    {"White", 1, 0xf2f3f3}, {"Brick yellow", 5, 0xd7c59a}, {"Nougat", 18, 0xcc8e69}, {"Bright red", 21, 0xc4281c},
    {"Bright blue", 23, 0x0d69ac}, {"Bright yellow", 24, 0xf5cd30}, {"Black", 26, 0x1b2a35},
    {"Dark green", 28, 0x287f47}, {"Bright green", 37, 0x4b974b}, {"Dark orange", 38, 0xa05f35},
    {"Light blue", 45, 0xb4d2e4}, {"Medium blue", 102, 0x6e99ca}, {"Bright violet", 104, 0x6b327c},
    {"Bright orange", 106, 0xda8541}, {"Br. yellowish green", 119, 0xa4bd47}, {"Light orange", 125, 0xeab892},
    {"Earth green", 141, 0x27462d}, {"Reddish brown", 192, 0x694028}, {"Medium stone grey", 194, 0xa3a2a5},
    {"Dark stone grey", 199, 0x635f62}, {"Light stone grey", 208, 0xe5e4df}, {"Brown", 217, 0x7c5c46},
    {"Cool yellow", 226, 0xfdea8d}, {"Gold", 333, 0xefb838}, {"Institutional white", 1001, 0xf8f8f8},
    {"Mid gray", 1002, 0xcdcdcd}, {"Really black", 1003, 0x111111}, {"Really red", 1004, 0xff0000},
    {"Deep orange", 1005, 0xffb000}, {"New Yeller", 1009, 0xffff00}, {"Really blue", 1010, 0x0000ff},
    {"Navy blue", 1011, 0x002060}, {"Cyan", 1013, 0x04afec}, {"Magenta", 1015, 0xaa00aa}, {"Pink", 1016, 0xff66cc},
    {"Teal", 1018, 0x12eed4}, {"Toothpaste", 1019, 0x00ffff}, {"Lime green", 1020, 0x00ff00},
    {"Pastel brown", 1030, 0xffcc99}, {"Royal purple", 1031, 0x6225d1}, {"Hot pink", 1032, 0xff00bf}};
/* clang-format on */

static int push_brick(lua_State *L, size_t index)
{
    *(brick *)sinewi_vm_new(L, &brick_class, sizeof(brick)) = palette[index];
    return 1;
}

static const brick *check_brick(lua_State *L, int index)
{
    return sinewi_check_datatype(L, index, &sinewi_brick_color_type);
}

sinew_vec3 sinewi_check_brick_color(lua_State *L, int index)
{
    return color_of_hex(check_brick(L, index)->rgb);
}

int sinewi_push_brick_color(lua_State *L, sinew_vec3 color)
{
    size_t nearest = 0;
    float least = INFINITY;
    for (size_t i = 0; i < SINEWI_COUNT(palette); i++) {
        const float distance = sinewi_vec3_length(sinewi_vec3_subtract(color, color_of_hex(palette[i].rgb)));
        nearest = distance < least ? i : nearest;
        least = fminf(least, distance);
    }
    return push_brick(L, nearest);
}

static const char *brick_name_at(const void *unused, int32_t index)
{
    (void)unused;
    return palette[index].name;
}

static int create_brick(lua_State *L)
{
    if (lua_gettop(L) == 3 || lua_isuserdata(L, 1)) {
        return sinewi_push_brick_color(L, lua_gettop(L) == 3 ? three_numbers(L, 1) : sinewi_check_color3(L, 1));
    }
    const double number = lua_tonumber(L, 1);
    const char *name = sinewi_vm_check_string(L, 1, NULL);
    for (size_t i = 0; i < SINEWI_COUNT(palette); i++) {
        if (palette[i].number == number || strcmp(palette[i].name, name) == 0) {
            return push_brick(L, i);
        }
    }
    sinewi_vm_raise_unknown(L, name, "BrickColor here", SINEWI_COUNT(palette), brick_name_at, NULL);
}

#define NAMED_BRICK(function, rgb)                                                                                     \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        return sinewi_push_brick_color(L, color_of_hex(rgb));                                                          \
    }

NAMED_BRICK(white, 0xf2f3f3)
NAMED_BRICK(gray, 0xa3a2a5)
NAMED_BRICK(dark_gray, 0x635f62)
NAMED_BRICK(black, 0x1b2a35)
NAMED_BRICK(red, 0xc4281c)
NAMED_BRICK(yellow, 0xf5cd30)
NAMED_BRICK(green, 0x287f47)
NAMED_BRICK(blue, 0x0d69ac)

static int random_brick(lua_State *L)
{
    const size_t count = SINEWI_COUNT(palette);
    lua_getglobal(L, "math");
    lua_getfield(L, -1, "random");
    lua_call(L, 0, 1);
    return push_brick(L, (size_t)fmin(fmax(lua_tonumber(L, -1) * (double)count, 0), (double)count - 1));
}

static int brick_name(lua_State *L)
{
    return sinewi_push_string(L, check_brick(L, 1)->name);
}

static int brick_number(lua_State *L)
{
    return sinewi_push_number(L, check_brick(L, 1)->number);
}

static int brick_color(lua_State *L)
{
    return sinewi_push_color3(L, sinewi_check_brick_color(L, 1));
}

static int brick_channel(lua_State *L)
{
    return push_channel(L, sinewi_check_brick_color(L, 1));
}

static int bricks_equal(lua_State *L)
{
    const brick *a = sinewi_vm_test(L, 1, &brick_class), *b = sinewi_vm_test(L, 2, &brick_class);
    return sinewi_push_boolean(L, a && b && a->number == b->number);
}

/* clang-format off */
static const sinewi_vm_class color3_class = {
    .name = "Color3",
    .methods = (const luaL_Reg[]){{"Lerp", lerp}, {"ToHSV", to_hsv}, {"ToHex", to_hex}, {"lerp", lerp}, {0}},
    .getters = (const luaL_Reg[]){
        {"R", channel}, {"G", channel}, {"B", channel}, {"r", channel}, {"g", channel}, {"b", channel}, {0}},
    .metamethods = (const luaL_Reg[]){{"__eq", equal}, {"__tostring", to_text}, {0}}};

const sinewi_datatype sinewi_color3_type = {
    .class = &color3_class,
    .constructors = (const luaL_Reg[]){
        {"new", create}, {"fromRGB", from_rgb}, {"fromHSV", from_hsv}, {"fromHex", from_hex}, {"toHSV", to_hsv}, {0}}};

static const sinewi_vm_class brick_class = {
    .name = "BrickColor",
    .getters = (const luaL_Reg[]){
        {"Name", brick_name}, {"Number", brick_number}, {"Color", brick_color},
        {"r", brick_channel}, {"g", brick_channel}, {"b", brick_channel}, {0}},
    .metamethods = (const luaL_Reg[]){{"__eq", bricks_equal}, {"__tostring", brick_name}, {0}}};

const sinewi_datatype sinewi_brick_color_type = {
    .class = &brick_class,
    .constructors = (const luaL_Reg[]){
        {"new", create_brick}, {"random", random_brick}, {"Random", random_brick}, {"White", white}, {"Gray", gray},
        {"DarkGray", dark_gray}, {"Black", black}, {"Red", red}, {"Yellow", yellow}, {"Green", green}, {"Blue", blue},
        {0}}};
/* clang-format on */
