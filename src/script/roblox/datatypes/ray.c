#include "script/roblox/datatypes/datatypes.h"

static const sinewi_vm_class ray_class;

static int push_ray(lua_State *L, sinewi_ray ray)
{
    *(sinewi_ray *)sinewi_vm_new(L, &ray_class, sizeof ray) = ray;
    return 1;
}

static sinewi_ray self_ray(lua_State *L)
{
    return *(sinewi_ray *)sinewi_vm_check_object(L, 1, &ray_class);
}

static int create(lua_State *L)
{
    return push_ray(L, (sinewi_ray){sinewi_check_vector3(L, 1), sinewi_check_vector3(L, 2)});
}

static int get_end(lua_State *L)
{
    return sinewi_push_vector3(L, lua_tostring(L, 2)[0] == 'O' ? self_ray(L).origin : self_ray(L).direction);
}

static int get_unit(lua_State *L)
{
    return push_ray(L, (sinewi_ray){self_ray(L).origin, sinewi_vec3_direction(self_ray(L).direction)});
}

static sinew_vec3 closest_to(sinewi_ray ray, sinew_vec3 point)
{
    const sinew_vec3 way = sinewi_vec3_direction(ray.direction);
    const float along = fmaxf(sinewi_vec3_dot(sinewi_vec3_subtract(point, ray.origin), way), 0);
    return sinewi_vec3_add(ray.origin, sinewi_vec3_scale(way, along));
}

static int closest_point(lua_State *L)
{
    return sinewi_push_vector3(L, closest_to(self_ray(L), sinewi_check_vector3(L, 2)));
}

static int distance(lua_State *L)
{
    const sinew_vec3 point = sinewi_check_vector3(L, 2);
    return sinewi_push_number(L, sinewi_vec3_length(sinewi_vec3_subtract(point, closest_to(self_ray(L), point))));
}

static const sinewi_vm_class ray_class = {
    .name = "Ray",
    .methods = (const luaL_Reg[]){{"ClosestPoint", closest_point}, {"Distance", distance}, {0}},
    .getters = (const luaL_Reg[]){{"Origin", get_end}, {"Direction", get_end}, {"Unit", get_unit}, {0}}};

const sinewi_datatype sinewi_ray_type = {&ray_class, (const luaL_Reg[]){{"new", create}, {0}}, NULL};
