/* datatypes.h: Roblox's values, as against its instances. They need no world. */
#ifndef SINEWI_ROBLOX_DATATYPES_H
#define SINEWI_ROBLOX_DATATYPES_H

#include "base/maths.h"
#include "formats/roblox/keys.h"
#include "script/host/host.h"

typedef struct sinewi_datatype {
    const sinewi_vm_class *class;
    const luaL_Reg *constructors; /* The global of the class's name. NULL when scripts cannot make one. */
    const luaL_Reg *constants;    /* Each pushes its value. May be NULL. */
} sinewi_datatype;

extern const sinewi_datatype sinewi_vector3_type, sinewi_cframe_type, sinewi_color3_type, sinewi_brick_color_type,
    sinewi_enums_type, sinewi_enum_type, sinewi_enum_item_type, sinewi_random_type, sinewi_tween_info_type,
    sinewi_raycast_params_type, sinewi_raycast_result_type, sinewi_float_key_type, sinewi_rotation_key_type,
    sinewi_vector2_type, sinewi_ray_type, sinewi_overlap_params_type, sinewi_range_type, sinewi_number_sequence_type,
    sinewi_color_sequence_type, sinewi_number_point_type, sinewi_color_point_type;
/* All of them, and then NULL. */
extern const sinewi_datatype *const sinewi_datatypes[];

extern const sinewi_vocabulary sinewi_roblox_datatypes;

/* ---- Each push gives 1, for a C function to return. Each check raises for a value of another type. ---- */

int sinewi_push_number(lua_State *L, double number);
int sinewi_push_boolean(lua_State *L, bool value);
int sinewi_push_string(lua_State *L, const char *text);
/* As in Roblox, nil will do for false. */
bool sinewi_check_boolean(lua_State *L, int index);
double sinewi_check_finite(lua_State *L, int index);
double sinewi_optional_finite(lua_State *L, int index, double otherwise);
/* As "1, 2.5, 3", each with the fewest digits that a float needs. */
int sinewi_push_floats_text(lua_State *L, const float *numbers, int count);
/* Raises that the value is not of the expected type: as an argument or, within a setter, as a property's value. */
_Noreturn void sinewi_raise_mismatch(lua_State *L, int index, const char *expected);

int sinewi_push_vector3(lua_State *L, sinew_vec3 vector);
/* Luau's own vector will do. */
bool sinewi_test_vector3(lua_State *L, int index, sinew_vec3 *out_vector);
sinew_vec3 sinewi_check_vector3(lua_State *L, int index);

/* As FuzzyEq compares. */
bool sinewi_is_near(float a, float b, double epsilon);
int sinewi_push_vector2(lua_State *L, float x, float y);

typedef struct sinewi_ray {
    sinew_vec3 origin, direction;
} sinewi_ray;

/* A NumberRange, a NumberSequence or a ColorSequence, with its floats as a file has them. */
typedef struct sinewi_series {
    size_t count;
    float numbers[];
} sinewi_series;

int sinewi_push_series(lua_State *L, sinewi_type type, const void *bytes, size_t size);
const sinewi_series *sinewi_check_series(lua_State *L, int index, sinewi_type type);

int sinewi_push_cframe(lua_State *L, sinewi_cframe cframe);
sinewi_cframe sinewi_check_cframe(lua_State *L, int index);
sinewi_cframe sinewi_cframe_of_angles(const double radians[3], sinew_euler_order order);
void sinewi_cframe_angles(sinewi_cframe cframe, sinew_euler_order order, double radians[3]);

/* Red, green and blue, from 0 to 1. */
int sinewi_push_color3(lua_State *L, sinew_vec3 color);
sinew_vec3 sinewi_check_color3(lua_State *L, int index);
uint8_t sinewi_color_byte(float channel);
/* The nearest in the palette. */
int sinewi_push_brick_color(lua_State *L, sinew_vec3 color);
sinew_vec3 sinewi_check_brick_color(lua_State *L, int index);

typedef struct sinewi_enum_item {
    const char *name; /* NULL ends a list. */
    int32_t value;
} sinewi_enum_item;

typedef struct sinewi_enum {
    const char *name; /* NULL ends the list. */
    const sinewi_enum_item *items;
} sinewi_enum;

extern const sinewi_enum sinewi_enums[];

/* A number that the Enum lacks, as a file may hold, gives its first item. */
int sinewi_push_enum(lua_State *L, const char *enumeration, double value);
/* The name of an item's Enum; NULL when the value is anything else. */
const char *sinewi_test_enum(lua_State *L, int index);
/* An item, or its name or number. */
int32_t sinewi_check_enum(lua_State *L, int index, const char *enumeration);
int32_t sinewi_optional_enum(lua_State *L, int index, const char *enumeration, int32_t otherwise);

typedef struct sinewi_tween_info {
    double seconds, delay, repeat_count; /* A count below 0 repeats for ever. */
    int32_t style, direction;            /* Enum.EasingStyle and Enum.EasingDirection. */
    bool reverses;
} sinewi_tween_info;

double sinewi_tween_ease(int32_t style, int32_t direction, double fraction);

/* RaycastParams and OverlapParams. Its instances are the list at [1] of its fields. */
typedef struct sinewi_raycast_params {
    int32_t most_parts; /* 0 for no limit. */
    bool includes, respects_can_collide, ignores_water;
} sinewi_raycast_params;

/* Its instance is at [1] of its fields. */
typedef struct sinewi_raycast_result {
    sinew_vec3 position, normal;
    float distance;
    uint32_t material;
} sinewi_raycast_result;

/* A FloatCurveKey or a RotationCurveKey, by the kind of its curve. */
int sinewi_push_curve_key(lua_State *L, sinewi_kind kind, sinewi_curve_key key);
sinewi_curve_key sinewi_check_curve_key(lua_State *L, int index, sinewi_kind kind);
/* Refuses a time that a file could not hold. */
double sinewi_check_key_time(lua_State *L, int index);

/* An object of the type's class, or raises. */
void *sinewi_check_datatype(lua_State *L, int index, const sinewi_datatype *type);

#endif
