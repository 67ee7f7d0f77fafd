/* characters.c: from a script's character to the engine's animator. */
#include "script/module/module.h"
#include "script/roblox/roblox.h"

#include <string.h>

bool sinewi_character_is_present(lua_State *L)
{
    const sinewi_instance *at = sinewi_roblox_test_instance(L, 1);
    while (at != NULL && !sinewi_is_a(at, SINEWI_WORKSPACE)) {
        at = at->parent;
    }
    return at != NULL;
}

sinew_animator *sinewi_character_animator(lua_State *L)
{
    return sinewi_roblox_animator(L, 1);
}

int32_t sinewi_character_joint(lua_State *L, int index)
{
    return sinewi_roblox_joint(L, 1, lua_absindex(L, index));
}

sinew_clip *sinewi_character_clip(lua_State *L, int index)
{
    return sinewi_roblox_clip(L, lua_absindex(L, index), sinewi_character_animator(L));
}

static bool is_grounded(lua_State *L)
{
    const sinewi_instance *at = sinewi_roblox_test_instance(L, 1);
    while (at != NULL && !sinewi_is_a(at, SINEWI_MODEL)) {
        at = at->parent;
    }
    const sinewi_instance *humanoid = at ? sinewi_instance_child(at, SINEWI_HUMANOID, NULL) : NULL;
    if (humanoid == NULL) {
        return true;
    }
    sinewi_roblox_push_instance(L, humanoid);
    lua_getfield(L, -1, "FloorMaterial");
    lua_getfield(L, -1, "Name");
    const bool is_in_air = strcmp(lua_tostring(L, -1), "Air") == 0;
    lua_pop(L, 3);
    return !is_in_air;
}

bool sinewi_place_character(lua_State *L)
{
    sinew_animator *animator = sinewi_character_animator(L);
    const sinew_mat4 placement = sinewi_roblox_placement(L, 1);
    const bool grounded = is_grounded(L);
    sinew_animator_set_placement(animator, &placement);
    sinew_animator_set_airborne(animator, !grounded);
    return grounded;
}

sinew_collision_world *sinewi_character_ground(lua_State *L)
{
    return sinewi_roblox_collision(L);
}

sinew_vec3 sinewi_check_point(lua_State *L, int index)
{
    sinew_vec3 point;
    if (sinewi_test_vector3(L, index, &point)) {
        return point;
    }
    const sinewi_instance *instance = sinewi_roblox_test_instance(L, index);
    if (!sinewi_is_a(instance, SINEWI_BASE_PART) && !sinewi_is_a(instance, SINEWI_ATTACHMENT) &&
        sinewi_vm_test(L, index, sinewi_cframe_type.class) == NULL) {
        sinewi_vm_raise(L, "a point must be a Vector3, a CFrame, a part or an attachment, not a %s",
                        instance ? instance->class->name : sinewi_vm_typeof(L, index));
    }
    lua_getfield(L, index, sinewi_is_a(instance, SINEWI_ATTACHMENT) ? "WorldPosition" : "Position");
    point = sinewi_check_vector3(L, -1);
    lua_pop(L, 1);
    return point;
}
