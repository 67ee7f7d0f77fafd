/* characters.c: from a character of either vocabulary to the engine's animator. */
#include "script/characters/characters.h"
#include "script/characters/thing.h"
#include "script/module/module.h"
#include "script/roblox/roblox.h"
#include "sinew/movement.h"

#include <string.h>

static const char clips_in_use = 0;

/* NULL for anything but a block body, or a piece of one. */
static const sinewi_thing *block_body(lua_State *L)
{
    const bool is_thing = sinewi_vm_test(L, 1, &sinewi_thing_type) != NULL;
    const sinewi_thing *thing = is_thing ? sinewi_check_thing(L, 1, &sinewi_any_thing) : NULL;
    if (thing != NULL && thing->body == NULL) {
        sinewi_vm_raise(L, "expected a Character, got a %s", thing->class->name);
    }
    return thing ? thing->body : NULL;
}

static const sinewi_instance *enclosing(lua_State *L, sinewi_kind kind)
{
    const sinewi_instance *at = sinewi_roblox_test_instance(L, 1);
    while (at != NULL && !sinewi_is_a(at, kind)) {
        at = at->parent;
    }
    return at;
}

bool sinewi_character_is_present(lua_State *L)
{
    const sinewi_thing *thing = sinewi_vm_test(L, 1, &sinewi_thing_type);
    return thing ? thing->self != 0 : enclosing(L, SINEWI_WORKSPACE) != NULL;
}

sinew_animator *sinewi_character_animator(lua_State *L)
{
    const sinewi_thing *body = block_body(L);
    return body ? sinew_block_animator(body->block) : sinewi_roblox_animator(L, 1);
}

static const char *joint_name(const void *rig, int32_t index)
{
    return sinew_rig_joint(rig, index)->name;
}

int32_t sinewi_character_joint(lua_State *L, int index)
{
    if (block_body(L) == NULL) {
        return sinewi_roblox_joint(L, 1, lua_absindex(L, index));
    }
    const sinewi_thing *thing = sinewi_vm_test(L, index, &sinewi_thing_type);
    const char *name = thing == NULL ? sinewi_vm_check_string(L, index, NULL) : thing->key ? thing->key : thing->name;
    const sinew_rig *rig = sinew_animator_rig(sinewi_character_animator(L));
    const int32_t joint = sinew_rig_find_joint(rig, name);
    if (joint == SINEW_NONE) {
        sinewi_vm_raise_unknown(L, name, "joint of that body", sinew_rig_joint_count(rig), joint_name, rig);
    }
    return joint;
}

sinew_clip *sinewi_character_clip(lua_State *L, int index)
{
    const sinewi_thing *body = block_body(L);
    index = lua_absindex(L, index);
    if (body == NULL) {
        return sinewi_roblox_clip(L, index, sinewi_character_animator(L));
    }
    sinewi_host_push_table(L, &clips_in_use);
    sinew_clip *clip = sinewi_push_clip_of(L, index, body);
    lua_rawseti(L, -2, sinewi_vm_length(L, -2) + 1);
    lua_pop(L, 1);
    return clip;
}

sinew_clip *sinewi_character_stock_clip(lua_State *L, const char *name)
{
    if (block_body(L) != NULL) {
        return sinew_asset_find_clip(sinewi_host_load_asset(L, "block"), name, NULL);
    }
    lua_pushfstring(L, "rbxassetid://%s", name);
    sinew_clip *clip = sinewi_character_clip(L, -1);
    lua_pop(L, 1);
    return clip;
}

void sinewi_let_go_of_clips(lua_State *L)
{
    sinewi_host_push_table(L, &clips_in_use);
    for (int32_t i = sinewi_vm_length(L, -1); i >= 1; i--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, i);
    }
    lua_pop(L, 1);
}

static bool is_humanoid_grounded(lua_State *L)
{
    const sinewi_instance *model = enclosing(L, SINEWI_MODEL);
    const sinewi_instance *humanoid = model ? sinewi_instance_child(model, SINEWI_HUMANOID, NULL) : NULL;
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
    const sinewi_thing *body = block_body(L);
    const sinew_mat4 placement =
        body ? sinew_node_world(sinewi_host_scene(L), body->node) : sinewi_roblox_placement(L, 1);
    sinew_mover_status status;
    sinew_mover_status_init(&status, sizeof status);
    const bool is_grounded =
        body == NULL ? is_humanoid_grounded(L)
                     : sinew_mover_query(sinew_block_mover(body->block), &status) != SINEW_OK || status.grounded;
    sinew_animator_set_placement(sinewi_character_animator(L), &placement);
    sinew_animator_set_airborne(sinewi_character_animator(L), !is_grounded);
    return is_grounded;
}

sinew_collision_world *sinewi_character_ground(lua_State *L)
{
    return block_body(L) ? sinew_scene_collision_world(sinewi_host_scene(L)) : sinewi_roblox_collision(L);
}

sinew_vec3 sinewi_check_point(lua_State *L, int index)
{
    sinew_vec3 point;
    if (sinewi_test_vector3(L, index, &point)) {
        return point;
    }
    const sinewi_instance *instance = sinewi_roblox_test_instance(L, index);
    const bool is_frame = sinewi_vm_test(L, index, sinewi_cframe_type.class) != NULL;
    const char *member = sinewi_is_a(instance, SINEWI_ATTACHMENT)              ? "WorldPosition"
                         : is_frame || sinewi_is_a(instance, SINEWI_BASE_PART) ? "Position"
                         : sinewi_vm_test(L, index, &sinewi_thing_type)        ? "position"
                                                                               : NULL;
    if (member == NULL) {
        sinewi_vm_raise(L, "a point must be a vector, a CFrame, a part or an attachment, not a %s",
                        instance ? instance->class->name : sinewi_vm_typeof(L, index));
    }
    lua_getfield(L, index, member);
    point = sinewi_check_vector3(L, -1);
    lua_pop(L, 1);
    return point;
}
