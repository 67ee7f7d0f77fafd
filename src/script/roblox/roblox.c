#include "script/roblox/world/animation.h"

#include <string.h>

int sinewi_roblox_push_instance(lua_State *L, const sinewi_instance *instance)
{
    return sinewi_push_live(L, sinewi_live_of(L, sinewi_game_of(L), instance));
}

sinewi_instance *sinewi_roblox_test_instance(lua_State *L, int index)
{
    const sinewi_live *live = sinewi_test_live(L, index);
    return live ? live->instance : NULL;
}

sinewi_instance *sinewi_roblox_character(lua_State *L)
{
    return sinewi_get_instance(sinewi_game_of(L)->player->instance, "Character");
}

void sinewi_roblox_push_script(lua_State *L, const char *name)
{
    sinewi_game *game = sinewi_game_of(L);
    sinewi_live *character = sinewi_live_of(L, game, sinewi_roblox_character(L));
    sinewi_push_live(L, sinewi_create_in(L, character ? character : game->workspace, SINEWI_LOCAL_SCRIPT, name));
}

static const sinewi_driver *driver_at(lua_State *L, int index)
{
    sinewi_live *animator = sinewi_find_animator(L, sinewi_check_live(L, index, SINEWI_INSTANCE));
    sinewi_engine_animator(L, animator);
    return animator->state;
}

sinew_animator *sinewi_roblox_animator(lua_State *L, int index)
{
    return driver_at(L, index)->animator;
}

static const char *joint_name_at(const void *rig, int32_t index)
{
    return sinew_rig_joint(rig, index)->name;
}

int32_t sinewi_roblox_joint(lua_State *L, int animator_index, int index)
{
    const sinewi_driver *driver = driver_at(L, animator_index);
    const sinew_rig *rig = sinew_animator_rig(driver->animator);
    const sinewi_live *live = sinewi_test_live(L, index);
    const char *name = live ? sinewi_name_of(live->instance) : sinewi_vm_check_string(L, index, NULL);
    int32_t joint = live ? SINEW_NONE : sinew_rig_find_joint(rig, name);
    for (int32_t i = 0; joint == SINEW_NONE && i < driver->linkage->bonds.count; i++) {
        const sinewi_bond *bond = &driver->linkage->bonds.items[i];
        if (live ? bond->piece == live || bond->tie == live
                 : bond->tie && strcmp(sinewi_name_of(bond->tie->instance), name) == 0) {
            joint = sinewi_driven_joint(driver, bond);
        }
    }
    if (joint == SINEW_NONE) {
        sinewi_vm_raise_unknown(L, name, "joint of that model", sinew_rig_joint_count(rig), joint_name_at, rig);
    }
    return joint;
}

sinew_mat4 sinewi_roblox_placement(lua_State *L, int animator_index)
{
    return sinewi_driver_placement(L, driver_at(L, animator_index));
}

sinew_clip *sinewi_roblox_clip(lua_State *L, int index, const sinew_animator *animator)
{
    sinewi_live *live = sinewi_test_live(L, index);
    if (live != NULL && sinewi_is_a(live->instance, SINEWI_ANIMATION_TRACK)) {
        return sinewi_track_of(L, live)->clip;
    }
    if (live != NULL && sinewi_is_a(live->instance, SINEWI_ANIMATION_CLIP)) {
        return sinewi_clip_of_instance(L, live);
    }
    const char *id = live
                         ? sinewi_get_text(sinewi_check_live(L, index, SINEWI_ANIMATION)->instance, "AnimationId", NULL)
                         : sinewi_vm_check_string(L, index, NULL);
    return sinewi_clip_or_empty(L, sinewi_game_of(L), id, sinew_animator_rig(animator));
}

void sinewi_roblox_push_clip(lua_State *L, sinew_clip *clip, const sinew_asset *body)
{
    sinewi_push_live(L, sinewi_instance_of_clip(L, sinewi_game_of(L), clip, body));
}

sinew_collision_world *sinewi_roblox_collision(lua_State *L)
{
    return sinewi_place_parts(L, sinewi_game_of(L));
}
