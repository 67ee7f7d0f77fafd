/* raycast.c: RaycastParams, OverlapParams and RaycastResult. */
#include "script/roblox/datatypes/datatypes.h"
#include "script/roblox/roblox.h"

static const sinewi_vm_class params_class, overlap_class, result_class;

static sinewi_raycast_params *self_params(lua_State *L)
{
    sinewi_raycast_params *overlap = sinewi_vm_test(L, 1, &overlap_class);
    return overlap ? overlap : sinewi_vm_check_object(L, 1, &params_class);
}

static int push_first_field(lua_State *L)
{
    sinewi_vm_push_fields(L, 1);
    lua_rawgeti(L, -1, 1);
    return 1;
}

static void empty_filter(lua_State *L)
{
    sinewi_vm_push_fields(L, 1);
    lua_newtable(L);
    lua_rawseti(L, -2, 1);
}

static int create_params(lua_State *L, const sinewi_vm_class *class)
{
    lua_settop(L, 0);
    sinewi_vm_new(L, class, sizeof(sinewi_raycast_params));
    empty_filter(L);
    lua_settop(L, 1);
    return 1;
}

static int create(lua_State *L)
{
    return create_params(L, &params_class);
}

static int create_overlap(lua_State *L)
{
    return create_params(L, &overlap_class);
}

/* Adds the instances of the list at `from` to the one on top. */
static int append(lua_State *L, int from)
{
    const int32_t had = sinewi_vm_length(L, lua_gettop(L)), count = sinewi_vm_length(L, from);
    for (int32_t i = 1; i <= count; i++) {
        sinewi_vm_item(L, from, i);
        if (sinewi_roblox_test_instance(L, -1) == NULL) {
            sinewi_vm_raise(L, "a ray's filter holds only instances, and item %d is a %s", i, sinewi_vm_typeof(L, -1));
        }
        lua_rawseti(L, -2, had + i);
    }
    return 1;
}

static int get_filter(lua_State *L)
{
    push_first_field(L);
    lua_newtable(L);
    return append(L, lua_gettop(L) - 1);
}

static int set_filter(lua_State *L)
{
    if (!lua_istable(L, 3)) {
        sinewi_raise_mismatch(L, 3, "table");
    }
    empty_filter(L);
    push_first_field(L);
    append(L, 3);
    return 0;
}

static int add_to_filter(lua_State *L)
{
    self_params(L);
    lua_settop(L, 2);
    if (!lua_istable(L, 2)) {
        lua_newtable(L);
        lua_insert(L, 2);
        lua_rawseti(L, 2, 1);
    }
    push_first_field(L);
    append(L, 2);
    return 0;
}

static int get_filter_type(lua_State *L)
{
    return sinewi_push_enum(L, "RaycastFilterType", self_params(L)->includes);
}

static int set_filter_type(lua_State *L)
{
    self_params(L)->includes = sinewi_check_enum(L, 3, "RaycastFilterType");
    return 0;
}

static bool *flag(lua_State *L)
{
    return lua_tostring(L, 2)[0] == 'R' ? &self_params(L)->respects_can_collide : &self_params(L)->ignores_water;
}

static int get_flag(lua_State *L)
{
    return sinewi_push_boolean(L, *flag(L));
}

static int set_flag(lua_State *L)
{
    *flag(L) = sinewi_check_boolean(L, 3);
    return 0;
}

static int get_most_parts(lua_State *L)
{
    return sinewi_push_number(L, self_params(L)->most_parts);
}

static int set_most_parts(lua_State *L)
{
    self_params(L)->most_parts = sinewi_vm_check_int(L, 3);
    return 0;
}

static int get_result(lua_State *L)
{
    const sinewi_raycast_result *result = sinewi_vm_check_object(L, 1, &result_class);
    switch (lua_tostring(L, 2)[0]) {
    case 'P': return sinewi_push_vector3(L, result->position);
    case 'N': return sinewi_push_vector3(L, result->normal);
    case 'D': return sinewi_push_number(L, result->distance);
    default: return sinewi_push_enum(L, "Material", result->material);
    }
}

/* clang-format off */
static const sinewi_vm_class params_class = {
    .name = "RaycastParams",
    .methods = (const luaL_Reg[]){{"AddToFilter", add_to_filter}, {0}},
    .getters = (const luaL_Reg[]){
        {"FilterDescendantsInstances", get_filter}, {"FilterType", get_filter_type}, {"RespectCanCollide", get_flag},
        {"IgnoreWater", get_flag}, {0}},
    .setters = (const luaL_Reg[]){
        {"FilterDescendantsInstances", set_filter}, {"FilterType", set_filter_type}, {"RespectCanCollide", set_flag},
        {"IgnoreWater", set_flag}, {0}}};

static const sinewi_vm_class overlap_class = {
    .name = "OverlapParams",
    .methods = (const luaL_Reg[]){{"AddToFilter", add_to_filter}, {0}},
    .getters = (const luaL_Reg[]){
        {"FilterDescendantsInstances", get_filter}, {"FilterType", get_filter_type}, {"RespectCanCollide", get_flag},
        {"MaxParts", get_most_parts}, {0}},
    .setters = (const luaL_Reg[]){
        {"FilterDescendantsInstances", set_filter}, {"FilterType", set_filter_type}, {"RespectCanCollide", set_flag},
        {"MaxParts", set_most_parts}, {0}}};

static const sinewi_vm_class result_class = {
    .name = "RaycastResult",
    .getters = (const luaL_Reg[]){
        {"Instance", push_first_field}, {"Position", get_result}, {"Normal", get_result}, {"Distance", get_result},
        {"Material", get_result}, {0}}};
/* clang-format on */

const sinewi_datatype sinewi_raycast_params_type = {&params_class, (const luaL_Reg[]){{"new", create}, {0}}, NULL};
const sinewi_datatype sinewi_overlap_params_type = {&overlap_class, (const luaL_Reg[]){{"new", create_overlap}, {0}},
                                                    NULL};
const sinewi_datatype sinewi_raycast_result_type = {.class = &result_class};
