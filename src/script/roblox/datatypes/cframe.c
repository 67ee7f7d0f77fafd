#include "base/rigid.h"
#include "base/trig.h"
#include "script/roblox/datatypes/datatypes.h"

#include <string.h>

enum { COMPONENTS = 12 };

static const sinewi_vm_class cframe_class;

int sinewi_push_cframe(lua_State *L, sinewi_cframe cframe)
{
    *(sinewi_cframe *)sinewi_vm_new(L, &cframe_class, sizeof cframe) = cframe;
    return 1;
}

sinewi_cframe sinewi_check_cframe(lua_State *L, int index)
{
    return *(sinewi_cframe *)sinewi_check_datatype(L, index, &sinewi_cframe_type);
}

/* The position, and then the rotation row by row. */
static float *components_of(lua_State *L, int index)
{
    return sinewi_check_datatype(L, index, &sinewi_cframe_type);
}

static sinewi_cframe of_axes(sinew_vec3 at, sinew_vec3 x, sinew_vec3 y, sinew_vec3 z)
{
    return (sinewi_cframe){{at.x, at.y, at.z}, {x.x, y.x, z.x, x.y, y.y, z.y, x.z, y.z, z.z}};
}

static sinewi_cframe of_rotation(sinewi_dquat rotation)
{
    double matrix[3][3];
    sinewi_dquat_to_matrix(rotation, matrix);
    sinewi_cframe cframe = sinewi_cframe_identity;
    for (int i = 0; i < 9; i++) {
        cframe.rotation[i] = (float)matrix[i / 3][i % 3] + 0.0F;
    }
    return cframe;
}

static sinewi_dquat rotation_of(sinewi_cframe cframe)
{
    return sinewi_dquat_normalize(sinewi_dquat_widen(sinewi_cframe_transform(cframe).rotation));
}

sinewi_cframe sinewi_cframe_of_angles(const double radians[3], sinew_euler_order order)
{
    return of_rotation(sinewi_dquat_from_euler(radians, order));
}

void sinewi_cframe_angles(sinewi_cframe cframe, sinew_euler_order order, double radians[3])
{
    sinewi_dquat_to_euler(rotation_of(cframe), order, radians);
}

/* ---- Constructors ---- */

static sinew_vec3 any_perpendicular(sinew_vec3 direction)
{
    const sinew_vec3 other =
        fabsf(direction.z) < 0.9F ? (sinew_vec3){0, 0, direction.y < 0 ? -1 : 1} : (sinew_vec3){0, 1, 0};
    return sinewi_vec3_direction(sinewi_vec3_cross(direction, other));
}

static int push_looking(lua_State *L, sinew_vec3 at, sinew_vec3 along)
{
    const sinew_vec3 up = lua_isnoneornil(L, 3) ? (sinew_vec3){0, 1, 0} : sinewi_check_vector3(L, 3);
    sinew_vec3 look = sinewi_vec3_direction(along);
    look = sinewi_vec3_length(look) > 0 ? look : (sinew_vec3){0, 0, -1};
    sinew_vec3 right = sinewi_vec3_direction(sinewi_vec3_cross(look, up));
    right = sinewi_vec3_length(right) > 0 ? right : any_perpendicular(look);
    const sinew_vec3 back = sinewi_vec3_subtract((sinew_vec3){0, 0, 0}, look);
    return sinewi_push_cframe(L, of_axes(at, right, sinewi_vec3_cross(right, look), back));
}

static int look_at(lua_State *L)
{
    const sinew_vec3 at = sinewi_check_vector3(L, 1);
    return push_looking(L, at, sinewi_vec3_subtract(sinewi_check_vector3(L, 2), at));
}

static int look_along(lua_State *L)
{
    const sinew_vec3 at = sinewi_check_vector3(L, 1);
    return push_looking(L, at, sinewi_check_vector3(L, 2));
}

static int create(lua_State *L)
{
    const int count = lua_gettop(L);
    if (count == 2) {
        return look_at(L);
    }
    if (count == 1) {
        return sinewi_push_cframe(L, sinewi_cframe_from(sinewi_check_vector3(L, 1), (sinew_quat){0, 0, 0, 1}));
    }
    if (count != 0 && count != 3 && count != 7 && count != COMPONENTS) {
        sinewi_vm_raise(L, "CFrame.new takes 0, 1, 2, 3, 7 or 12 arguments, and was given %d", count);
    }
    float n[COMPONENTS] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    for (int i = 0; i < count; i++) {
        n[i] = (float)luaL_checknumber(L, i + 1);
    }
    sinewi_cframe cframe;
    memcpy(&cframe, n, sizeof cframe);
    return sinewi_push_cframe(
        L, count == 7 ? sinewi_cframe_from(sinewi_vec3_load(n), (sinew_quat){n[3], n[4], n[5], n[6]}) : cframe);
}

static int push_of_angles(lua_State *L, sinew_euler_order order)
{
    const double radians[] = {luaL_checknumber(L, 1), luaL_checknumber(L, 2), luaL_checknumber(L, 3)};
    return sinewi_push_cframe(L, sinewi_cframe_of_angles(radians, order));
}

static int from_xyz(lua_State *L)
{
    return push_of_angles(L, SINEW_EULER_XYZ);
}

static int from_yxz(lua_State *L)
{
    return push_of_angles(L, SINEW_EULER_YXZ);
}

/* RotationOrder has the numbers of sinew_euler_order. */
static int from_angles(lua_State *L)
{
    return push_of_angles(L, (sinew_euler_order)sinewi_optional_enum(L, 4, "RotationOrder", SINEW_EULER_XYZ));
}

static int push_turn(lua_State *L, sinew_vec3 axis, double radians)
{
    axis = sinewi_vec3_direction(axis);
    const double sine = sinewi_sin(radians / 2);
    const sinewi_dquat turn = {{axis.x * sine, axis.y * sine, axis.z * sine, sinewi_cos(radians / 2)}};
    return sinewi_push_cframe(L, of_rotation(sinewi_dquat_normalize(turn)));
}

static int from_axis_angle(lua_State *L)
{
    const sinew_vec3 axis = sinewi_check_vector3(L, 1);
    return push_turn(L, axis, luaL_checknumber(L, 2));
}

static int from_two_vectors(lua_State *L)
{
    const sinew_vec3 from = sinewi_vec3_direction(sinewi_check_vector3(L, 1));
    const sinew_vec3 to = sinewi_vec3_direction(sinewi_check_vector3(L, 2)), axis = sinewi_vec3_cross(from, to);
    const float sine = sinewi_vec3_length(axis);
    return push_turn(L, sine > 1e-6F ? axis : any_perpendicular(from), sinewi_atan2(sine, sinewi_vec3_dot(from, to)));
}

static int from_matrix(lua_State *L)
{
    const sinew_vec3 at = sinewi_check_vector3(L, 1), x = sinewi_check_vector3(L, 2), y = sinewi_check_vector3(L, 3);
    const sinew_vec3 z =
        lua_isnoneornil(L, 4) ? sinewi_vec3_direction(sinewi_vec3_cross(x, y)) : sinewi_check_vector3(L, 4);
    return sinewi_push_cframe(L, of_axes(at, x, y, z));
}

static int identity(lua_State *L)
{
    return sinewi_push_cframe(L, sinewi_cframe_identity);
}

/* ---- Properties ---- */

static char initial(lua_State *L)
{
    return (char)(lua_tostring(L, 2)[0] | ' ');
}

static sinew_vec3 column_of(const float *components, int column)
{
    return (sinew_vec3){components[3 + column], components[6 + column], components[9 + column]};
}

static int coordinate(lua_State *L)
{
    return sinewi_push_number(L, components_of(L, 1)[initial(L) - 'x']);
}

static int position(lua_State *L)
{
    return sinewi_push_vector3(L, sinewi_vec3_load(components_of(L, 1)));
}

static int axis(lua_State *L)
{
    const char letter = initial(L);
    const sinew_vec3 column = column_of(components_of(L, 1), letter == 'r' || letter == 'x'   ? 0
                                                             : letter == 'u' || letter == 'y' ? 1
                                                                                              : 2);
    return sinewi_push_vector3(L, letter == 'l' ? sinewi_vec3_subtract((sinew_vec3){0, 0, 0}, column) : column);
}

static int rotation(lua_State *L)
{
    sinewi_cframe cframe = sinewi_check_cframe(L, 1);
    memset(cframe.position, 0, sizeof cframe.position);
    return sinewi_push_cframe(L, cframe);
}

/* ---- Methods ---- */

static int inverse(lua_State *L)
{
    return sinewi_push_cframe(L, sinewi_cframe_invert(sinewi_check_cframe(L, 1)));
}

static int lerp(lua_State *L)
{
    const sinewi_cframe from = sinewi_check_cframe(L, 1), to = sinewi_check_cframe(L, 2);
    return sinewi_push_cframe(L, sinewi_cframe_lerp(from, to, luaL_checknumber(L, 3)));
}

static int orthonormalize(lua_State *L)
{
    const float *n = components_of(L, 1);
    const sinew_vec3 x = sinewi_vec3_direction(column_of(n, 0));
    const sinew_vec3 z = sinewi_vec3_direction(sinewi_vec3_cross(x, column_of(n, 1)));
    return sinewi_push_cframe(L, of_axes(sinewi_vec3_load(n), x, sinewi_vec3_cross(z, x), z));
}

typedef enum carried { FRAMES, POINTS, DIRECTIONS } carried;

/* Gives a result for each argument. */
static int carry(lua_State *L, bool to_object, carried what)
{
    const sinewi_cframe self = sinewi_check_cframe(L, 1), by = to_object ? sinewi_cframe_invert(self) : self;
    const int last = SINEWI_MAX(lua_gettop(L), 2);
    for (int i = 2; i <= last; i++) {
        if (what == FRAMES) {
            sinewi_push_cframe(L, sinewi_cframe_multiply(by, sinewi_check_cframe(L, i)));
        } else {
            sinewi_push_vector3(
                L, (what == POINTS ? sinewi_cframe_apply : sinewi_cframe_turn)(&by, sinewi_check_vector3(L, i)));
        }
        lua_replace(L, i);
    }
    return last - 1;
}

#define CARRIER(function, to_object, what)                                                                             \
    static int function(lua_State *L)                                                                                  \
    {                                                                                                                  \
        return carry(L, to_object, what);                                                                              \
    }

CARRIER(to_world, false, FRAMES)
CARRIER(to_object, true, FRAMES)
CARRIER(point_to_world, false, POINTS)
CARRIER(point_to_object, true, POINTS)
CARRIER(vector_to_world, false, DIRECTIONS)
CARRIER(vector_to_object, true, DIRECTIONS)

static int components(lua_State *L)
{
    const float *n = components_of(L, 1);
    for (int i = 0; i < COMPONENTS; i++) {
        lua_pushnumber(L, n[i]);
    }
    return COMPONENTS;
}

static int push_angles(lua_State *L, sinew_euler_order order)
{
    double radians[3];
    sinewi_cframe_angles(sinewi_check_cframe(L, 1), order, radians);
    for (int i = 0; i < 3; i++) {
        lua_pushnumber(L, (float)radians[i] + 0.0F);
    }
    return 3;
}

static int to_xyz(lua_State *L)
{
    return push_angles(L, SINEW_EULER_XYZ);
}

static int to_yxz(lua_State *L)
{
    return push_angles(L, SINEW_EULER_YXZ);
}

static int to_angles(lua_State *L)
{
    return push_angles(L, (sinew_euler_order)sinewi_optional_enum(L, 2, "RotationOrder", SINEW_EULER_XYZ));
}

/* From 0 to pi. */
static double angle_of(sinewi_cframe cframe, sinew_vec3 *out_axis)
{
    const sinewi_dquat turn = sinewi_dquat_align(rotation_of(cframe), (sinewi_dquat){{0, 0, 0, 1}});
    const sinew_vec3 axis = {(float)turn.q[0], (float)turn.q[1], (float)turn.q[2]};
    const float sine = sinewi_vec3_length(axis);
    *out_axis = isnormal(sine) ? sinewi_vec3_direction(axis) : (sinew_vec3){1, 0, 0};
    return (float)(2 * sinewi_atan2(sine, turn.q[3]));
}

static int to_axis_angle(lua_State *L)
{
    sinew_vec3 about;
    const double radians = angle_of(sinewi_check_cframe(L, 1), &about);
    return sinewi_push_vector3(L, about) + sinewi_push_number(L, radians);
}

static int angle_between(lua_State *L)
{
    sinew_vec3 about;
    const sinewi_cframe self = sinewi_check_cframe(L, 1);
    return sinewi_push_number(L, angle_of(sinewi_cframe_within(self, sinewi_check_cframe(L, 2)), &about));
}

static bool agree(const float *a, const float *b, double epsilon)
{
    bool same = a != NULL && b != NULL;
    for (int i = 0; same && i < COMPONENTS; i++) {
        same = a[i] == b[i] || fabsf(a[i] - b[i]) <= epsilon * (i < 3 ? fabsf(a[i]) + 1 : 1);
    }
    return same;
}

static int fuzzy_equal(lua_State *L)
{
    return sinewi_push_boolean(L, agree(components_of(L, 1), components_of(L, 2), luaL_optnumber(L, 3, 1e-5)));
}

/* ---- Operators ---- */

static int equal(lua_State *L)
{
    return sinewi_push_boolean(L, agree(sinewi_vm_test(L, 1, &cframe_class), sinewi_vm_test(L, 2, &cframe_class), 0));
}

static int multiply(lua_State *L)
{
    return carry(L, false, sinewi_vm_test(L, 2, &cframe_class) ? FRAMES : POINTS);
}

static int shift(lua_State *L, float sign)
{
    sinewi_cframe cframe = sinewi_check_cframe(L, 1);
    const sinew_vec3 by = sinewi_vec3_scale(sinewi_check_vector3(L, 2), sign);
    cframe.position[0] += by.x;
    cframe.position[1] += by.y;
    cframe.position[2] += by.z;
    return sinewi_push_cframe(L, cframe);
}

static int add(lua_State *L)
{
    return shift(L, 1);
}

static int subtract(lua_State *L)
{
    return shift(L, -1);
}

static int to_text(lua_State *L)
{
    return sinewi_push_floats_text(L, components_of(L, 1), COMPONENTS);
}

/* clang-format off */
static const sinewi_vm_class cframe_class = {
    .name = "CFrame",
    .methods = (const luaL_Reg[]){
        {"Inverse", inverse}, {"Lerp", lerp}, {"Orthonormalize", orthonormalize}, {"ToWorldSpace", to_world},
        {"ToObjectSpace", to_object}, {"PointToWorldSpace", point_to_world}, {"PointToObjectSpace", point_to_object},
        {"VectorToWorldSpace", vector_to_world}, {"VectorToObjectSpace", vector_to_object},
        {"GetComponents", components}, {"ToEulerAngles", to_angles}, {"ToEulerAnglesXYZ", to_xyz},
        {"ToEulerAnglesYXZ", to_yxz}, {"ToOrientation", to_yxz}, {"ToAxisAngle", to_axis_angle},
        {"AngleBetween", angle_between}, {"FuzzyEq", fuzzy_equal},
        {"inverse", inverse}, {"lerp", lerp}, {"toWorldSpace", to_world}, {"toObjectSpace", to_object},
        {"pointToWorldSpace", point_to_world}, {"pointToObjectSpace", point_to_object},
        {"vectorToWorldSpace", vector_to_world}, {"vectorToObjectSpace", vector_to_object}, {"components", components},
        {"toEulerAnglesXYZ", to_xyz}, {"toAxisAngle", to_axis_angle}, {0}},
    .getters = (const luaL_Reg[]){
        {"Position", position}, {"Rotation", rotation}, {"X", coordinate}, {"Y", coordinate}, {"Z", coordinate},
        {"LookVector", axis}, {"RightVector", axis}, {"UpVector", axis}, {"XVector", axis}, {"YVector", axis},
        {"ZVector", axis}, {"p", position}, {"position", position},
        {"rotation", rotation}, {"x", coordinate}, {"y", coordinate}, {"z", coordinate},
        {"lookVector", axis}, {"rightVector", axis}, {"upVector", axis}, {0}},
    .metamethods = (const luaL_Reg[]){
        {"__mul", multiply}, {"__add", add}, {"__sub", subtract}, {"__eq", equal}, {"__tostring", to_text}, {0}}};

const sinewi_datatype sinewi_cframe_type = {
    &cframe_class,
    (const luaL_Reg[]){
        {"new", create}, {"lookAt", look_at}, {"lookAlong", look_along}, {"Angles", from_xyz},
        {"fromEulerAngles", from_angles}, {"fromEulerAnglesXYZ", from_xyz}, {"fromEulerAnglesYXZ", from_yxz},
        {"fromOrientation", from_yxz}, {"fromAxisAngle", from_axis_angle}, {"fromMatrix", from_matrix},
        {"fromRotationBetweenVectors", from_two_vectors}, {0}},
    (const luaL_Reg[]){{"identity", identity}, {0}}};
/* clang-format on */
