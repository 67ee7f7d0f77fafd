/* keyframes.c: KeyframeSequence and what it holds, and the services that register clips and give them back. */
#include "script/roblox/classes/classes.h"
#include "script/roblox/world/animation.h"

static int adopt(lua_State *L, sinewi_live *self, sinewi_kind kind)
{
    sinewi_set_parent(L, sinewi_check_live(L, 2, kind), self);
    return 0;
}

static int disown(lua_State *L, sinewi_live *self, sinewi_kind kind)
{
    sinewi_live *child = sinewi_check_live(L, 2, kind);
    if (child->instance->parent == self->instance) {
        sinewi_set_parent(L, child, NULL);
    }
    return 0;
}

#define FOR_CHILDREN(function, action, kind)                                                                           \
    static int function(lua_State *L, sinewi_live *self)                                                               \
    {                                                                                                                  \
        return action(L, self, kind);                                                                                  \
    }

FOR_CHILDREN(add_keyframe, adopt, SINEWI_KEYFRAME)
FOR_CHILDREN(remove_keyframe, disown, SINEWI_KEYFRAME)
FOR_CHILDREN(get_keyframes, sinewi_push_children, SINEWI_KEYFRAME)
FOR_CHILDREN(add_pose, adopt, SINEWI_POSE_BASE)
FOR_CHILDREN(remove_pose, disown, SINEWI_POSE_BASE)
FOR_CHILDREN(get_poses, sinewi_push_children, SINEWI_POSE_BASE)
FOR_CHILDREN(add_marker, adopt, SINEWI_KEYFRAME_MARKER)
FOR_CHILDREN(remove_marker, disown, SINEWI_KEYFRAME_MARKER)
FOR_CHILDREN(get_markers, sinewi_push_children, SINEWI_KEYFRAME_MARKER)

const sinewi_binding sinewi_sequence_members[] = {SINEWI_METHOD("AddKeyframe", add_keyframe),
                                                  SINEWI_METHOD("RemoveKeyframe", remove_keyframe),
                                                  SINEWI_METHOD("GetKeyframes", get_keyframes),
                                                  {0}};

const sinewi_binding sinewi_keyframe_members[] = {SINEWI_METHOD("AddPose", add_pose),
                                                  SINEWI_METHOD("RemovePose", remove_pose),
                                                  SINEWI_METHOD("GetPoses", get_poses),
                                                  SINEWI_METHOD("AddMarker", add_marker),
                                                  SINEWI_METHOD("RemoveMarker", remove_marker),
                                                  SINEWI_METHOD("GetMarkers", get_markers),
                                                  {0}};

const sinewi_binding sinewi_pose_members[] = {SINEWI_METHOD("AddSubPose", add_pose),
                                              SINEWI_METHOD("RemoveSubPose", remove_pose),
                                              SINEWI_METHOD("GetSubPoses", get_poses),
                                              {0}};

/* ---- The providers ---- */

static int register_clip(lua_State *L, sinewi_live *self)
{
    (void)self;
    return sinewi_push_string(L, sinewi_register_clip(L, sinewi_check_live(L, 2, SINEWI_ANIMATION_CLIP)));
}

static int get_clip(lua_State *L, sinewi_live *self)
{
    const bool is_number = lua_type(L, 2) == LUA_TNUMBER;
    const char *id = sinewi_vm_check_string(L, 2, NULL);
    return sinewi_push_live(
        L, sinewi_fetch_clip(L, self->game, is_number ? lua_pushfstring(L, "rbxassetid://%s", id) : id));
}

const sinewi_binding sinewi_sequence_provider_members[] = {
    SINEWI_METHOD("RegisterKeyframeSequence", register_clip),
    SINEWI_METHOD("RegisterActiveKeyframeSequence", register_clip),
    SINEWI_METHOD("GetKeyframeSequenceAsync", get_clip),
    {0}};

const sinewi_binding sinewi_clip_provider_members[] = {SINEWI_METHOD("RegisterAnimationClip", register_clip),
                                                       SINEWI_METHOD("RegisterActiveAnimationClip", register_clip),
                                                       SINEWI_METHOD("GetAnimationClipAsync", get_clip),
                                                       {0}};

static void preload_one(lua_State *L, sinewi_game *game, const char *id)
{
    enum { SUCCESS, FAILURE };
    const bool is_found = sinewi_find_clip(L, game, id, NULL) != NULL;
    if (lua_isfunction(L, 3)) {
        lua_pushvalue(L, 3);
        lua_pushstring(L, id);
        sinewi_push_enum(L, "AssetFetchStatus", is_found ? SUCCESS : FAILURE);
        sinewi_host_spawn(L, 2);
    }
}

static int preload(lua_State *L, sinewi_live *self)
{
    luaL_checktype(L, 2, LUA_TTABLE);
    for (int32_t i = 1; i <= sinewi_vm_length(L, 2); i++) {
        lua_settop(L, 3);
        if (sinewi_vm_item(L, 2, i) == LUA_TSTRING) {
            preload_one(L, self->game, lua_tostring(L, 4));
            continue;
        }
        sinewi_push_descendants(L, sinewi_check_live(L, 4, SINEWI_INSTANCE), true);
        const sinewi_live *live;
        for (int32_t place = 1; (live = sinewi_listed(L, 5, place)) != NULL; place++) {
            if (sinewi_is_a(live->instance, SINEWI_ANIMATION)) {
                preload_one(L, self->game, sinewi_get_text(live->instance, "AnimationId", NULL));
            }
        }
    }
    return 0;
}

const sinewi_binding sinewi_content_provider_members[] = {SINEWI_METHOD("PreloadAsync", preload), {0}};
