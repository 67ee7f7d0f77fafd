/* series.c: NumberRange, NumberSequence, ColorSequence and their keypoints. Each is a run of floats, as in a file. */
#include "script/roblox/datatypes/datatypes.h"

#include <string.h>

/* A keypoint is its time, its value and its envelope. */
enum { NUMBER_POINT = 3, COLOR_POINT = 5, MOST_POINTS = 20 };

static const sinewi_vm_class range_class, numbers_class, colors_class, number_point_class, color_point_class;

static int push_floats(lua_State *L, const sinewi_vm_class *class, const void *numbers, size_t count)
{
    sinewi_series *series = sinewi_vm_new(L, class, sizeof *series + count * sizeof(float));
    series->count = count;
    memcpy(series->numbers, numbers, count * sizeof(float));
    return 1;
}

static const sinewi_series *self_series(lua_State *L)
{
    return lua_touserdata(L, 1);
}

static size_t point_size(lua_State *L)
{
    const sinewi_vm_class *class = sinewi_vm_class_of(L, 1);
    return class == &colors_class || class == &color_point_class ? COLOR_POINT : NUMBER_POINT;
}

static const sinewi_datatype *datatype_of(sinewi_type type)
{
    return type == SINEWI_TYPE_NUMBER_RANGE      ? &sinewi_range_type
           : type == SINEWI_TYPE_NUMBER_SEQUENCE ? &sinewi_number_sequence_type
                                                 : &sinewi_color_sequence_type;
}

int sinewi_push_series(lua_State *L, sinewi_type type, const void *bytes, size_t size)
{
    return push_floats(L, datatype_of(type)->class, bytes, size / sizeof(float));
}

const sinewi_series *sinewi_check_series(lua_State *L, int index, sinewi_type type)
{
    return sinewi_check_datatype(L, index, datatype_of(type));
}

static int create_range(lua_State *L)
{
    const double least = luaL_checknumber(L, 1), most = luaL_optnumber(L, 2, least);
    if (most < least) {
        sinewi_vm_raise(L, "a NumberRange's Max, %g, is below its Min, %g", most, least);
    }
    return push_floats(L, &range_class, (const float[]){(float)least, (float)most}, 2);
}

static void read_value(lua_State *L, int index, size_t size, float *point)
{
    if (size == COLOR_POINT) {
        memcpy(point + 1, (const sinew_vec3[]){sinewi_check_color3(L, index)}, sizeof(sinew_vec3));
    } else {
        point[1] = (float)luaL_checknumber(L, index);
    }
}

static int create_point(lua_State *L, const sinewi_vm_class *class, size_t size)
{
    float point[COLOR_POINT] = {(float)luaL_checknumber(L, 1)};
    read_value(L, 2, size, point);
    point[size - 1] = (float)luaL_optnumber(L, 3, 0);
    return push_floats(L, class, point, size);
}

/* From one value, from the first and the last, or from a list of keypoints. */
static int create_sequence(lua_State *L, const sinewi_vm_class *class, const sinewi_vm_class *point_class, size_t size)
{
    float numbers[MOST_POINTS * COLOR_POINT] = {0};
    const size_t count = lua_istable(L, 1) ? (size_t)sinewi_vm_length(L, 1) : 2;
    bool is_sound = count >= 2 && count <= MOST_POINTS;
    for (size_t i = 0; is_sound && i < count; i++) {
        float *point = numbers + i * size;
        if (lua_istable(L, 1)) {
            sinewi_vm_item(L, 1, (int32_t)i + 1);
            const sinewi_series *given = sinewi_vm_test(L, -1, point_class);
            memcpy(point, given ? given->numbers : (const float[COLOR_POINT]){NAN}, size * sizeof(float));
            lua_pop(L, 1);
        } else {
            point[0] = (float)i;
            read_value(L, i == 1 && !lua_isnoneornil(L, 2) ? 2 : 1, size, point);
        }
        is_sound = i == 0 ? point[0] == 0 : point[0] >= *(point - size) && (i + 1 < count || point[0] == 1);
    }
    if (!is_sound) {
        sinewi_vm_raise(L, "a %s takes from 2 to %d %ss, in order from time 0 to time 1", class->name, MOST_POINTS,
                        point_class->name);
    }
    return push_floats(L, class, numbers, count * size);
}

#define CONSTRUCTOR(function, call)                                                                                    \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        return (call);                                                                                                 \
    }

CONSTRUCTOR(create_number_point, create_point(L, &number_point_class, NUMBER_POINT))
CONSTRUCTOR(create_color_point, create_point(L, &color_point_class, COLOR_POINT))
CONSTRUCTOR(create_numbers, create_sequence(L, &numbers_class, &number_point_class, NUMBER_POINT))
CONSTRUCTOR(create_colors, create_sequence(L, &colors_class, &color_point_class, COLOR_POINT))

static int get_first(lua_State *L)
{
    return sinewi_push_number(L, self_series(L)->numbers[0]);
}

static int get_last(lua_State *L)
{
    return sinewi_push_number(L, self_series(L)->numbers[self_series(L)->count - 1]);
}

static int get_value(lua_State *L)
{
    const float *value = self_series(L)->numbers + 1;
    return point_size(L) == COLOR_POINT ? sinewi_push_color3(L, sinewi_vec3_load(value))
                                        : sinewi_push_number(L, *value);
}

static int get_keypoints(lua_State *L)
{
    const size_t size = point_size(L);
    lua_newtable(L);
    for (size_t i = 0; i < self_series(L)->count / size; i++) {
        push_floats(L, size == COLOR_POINT ? &color_point_class : &number_point_class,
                    self_series(L)->numbers + i * size, size);
        lua_rawseti(L, -2, (int)i + 1);
    }
    return 1;
}

static int equal(lua_State *L)
{
    const sinewi_series *a = self_series(L), *b = lua_touserdata(L, 2);
    bool same = sinewi_vm_class_of(L, 1) == sinewi_vm_class_of(L, 2) && a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = a->numbers[i] == b->numbers[i];
    }
    return sinewi_push_boolean(L, same);
}

static int to_text(lua_State *L)
{
    luaL_checkstack(L, (int)self_series(L)->count, NULL);
    return sinewi_push_floats_text(L, self_series(L)->numbers, (int)self_series(L)->count);
}

/* clang-format off */
static const luaL_Reg metamethods[] = {{"__eq", equal}, {"__tostring", to_text}, {0}};

#define SERIES(type, class, label, create, ...)                                                                        \
    static const sinewi_vm_class class = {                                                                             \
        .name = (label), .getters = (const luaL_Reg[]){__VA_ARGS__, {0}}, .metamethods = metamethods};                 \
    const sinewi_datatype type = {&(class), (const luaL_Reg[]){{"new", create}, {0}}, NULL}

SERIES(sinewi_range_type, range_class, "NumberRange", create_range, {"Min", get_first}, {"Max", get_last});
SERIES(sinewi_number_sequence_type, numbers_class, "NumberSequence", create_numbers, {"Keypoints", get_keypoints});
SERIES(sinewi_color_sequence_type, colors_class, "ColorSequence", create_colors, {"Keypoints", get_keypoints});
SERIES(sinewi_number_point_type, number_point_class, "NumberSequenceKeypoint", create_number_point,
    {"Time", get_first}, {"Value", get_value}, {"Envelope", get_last});
SERIES(sinewi_color_point_type, color_point_class, "ColorSequenceKeypoint", create_color_point,
    {"Time", get_first}, {"Value", get_value});
/* clang-format on */
