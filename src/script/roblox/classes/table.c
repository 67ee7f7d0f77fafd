/* table.c: which classes scripts can make or ask for, and the members of each. */
#include "body/solids.h"
#include "script/roblox/classes/classes.h"

#include <string.h>

#define ABSTRACT(kind, members) [SINEWI_##kind] = {SINEWI_ABSTRACT, members}
#define CREATABLE(kind, members) [SINEWI_##kind] = {SINEWI_CREATABLE, members}
#define SERVICE(kind, members) [SINEWI_##kind] = {SINEWI_SERVICE, members}

const sinewi_script_class sinewi_script_classes[SINEWI_KIND_COUNT] = {
    ABSTRACT(INSTANCE, sinewi_instance_members),
    CREATABLE(FOLDER, NULL),
    CREATABLE(CONFIGURATION, NULL),
    ABSTRACT(PV_INSTANCE, sinewi_pv_members),
    CREATABLE(MODEL, sinewi_model_members),
    CREATABLE(TOOL, sinewi_tool_members),
    CREATABLE(ACCESSORY, NULL),
    CREATABLE(HUMANOID, sinewi_humanoid_members),
    CREATABLE(HUMANOID_DESCRIPTION, NULL),
    CREATABLE(FACE_CONTROLS, NULL),
    CREATABLE(CAMERA, NULL),
    ABSTRACT(PLAYER, sinewi_player_members),
    CREATABLE(BACKPACK, NULL),
    CREATABLE(BINDABLE_EVENT, sinewi_bindable_members),
    CREATABLE(BINDABLE_FUNCTION, sinewi_bindable_function_members),
    CREATABLE(REMOTE_EVENT, sinewi_remote_event_members),
    CREATABLE(REMOTE_FUNCTION, sinewi_remote_function_members),
    ABSTRACT(TWEEN, sinewi_tween_members),
    CREATABLE(MODULE_SCRIPT, NULL),
    CREATABLE(SCRIPT, NULL),
    CREATABLE(LOCAL_SCRIPT, NULL),
    CREATABLE(SOUND, sinewi_sound_members),
    CREATABLE(PARTICLE_EMITTER, sinewi_emitter_members),
    CREATABLE(TRAIL, sinewi_trail_members),
    CREATABLE(HIGHLIGHT, NULL),
    CREATABLE(POINT_LIGHT, NULL),
    CREATABLE(DECAL, NULL),

    CREATABLE(BOOL_VALUE, NULL),
    CREATABLE(INT_VALUE, NULL),
    CREATABLE(NUMBER_VALUE, sinewi_number_value_members),
    CREATABLE(STRING_VALUE, NULL),
    CREATABLE(OBJECT_VALUE, NULL),
    CREATABLE(VECTOR3_VALUE, NULL),
    CREATABLE(CFRAME_VALUE, NULL),
    CREATABLE(COLOR3_VALUE, NULL),

    ABSTRACT(DATA_MODEL, sinewi_game_members),
    SERVICE(WORKSPACE, sinewi_workspace_members),
    SERVICE(PLAYERS, sinewi_players_members),
    SERVICE(RUN_SERVICE, sinewi_run_service_members),
    SERVICE(TWEEN_SERVICE, sinewi_tween_service_members),
    SERVICE(KEYFRAME_SEQUENCE_PROVIDER, sinewi_sequence_provider_members),
    SERVICE(ANIMATION_CLIP_PROVIDER, sinewi_clip_provider_members),
    SERVICE(CONTENT_PROVIDER, sinewi_content_provider_members),
    SERVICE(COLLECTION_SERVICE, sinewi_collection_members),
    SERVICE(HTTP_SERVICE, sinewi_http_members),
    SERVICE(DEBRIS, sinewi_debris_members),
    SERVICE(USER_INPUT_SERVICE, sinewi_input_service_members),
    SERVICE(CONTEXT_ACTION_SERVICE, sinewi_action_service_members),
    SERVICE(SOUND_SERVICE, NULL),
    SERVICE(LIGHTING, NULL),
    SERVICE(STARTER_PACK, NULL),
    SERVICE(REPLICATED_STORAGE, NULL),
    SERVICE(SERVER_STORAGE, NULL),
    SERVICE(SERVER_SCRIPT_SERVICE, NULL),

    ABSTRACT(BASE_PART, sinewi_part_members),
    CREATABLE(PART, NULL),
    CREATABLE(WEDGE_PART, NULL),
    CREATABLE(CORNER_WEDGE_PART, NULL),
    CREATABLE(MESH_PART, NULL),
    CREATABLE(BLOCK_MESH, NULL),
    CREATABLE(CYLINDER_MESH, NULL),
    CREATABLE(SPECIAL_MESH, NULL),

    ABSTRACT(JOINT_INSTANCE, sinewi_joint_members),
    CREATABLE(WELD, NULL),
    CREATABLE(MANUAL_WELD, NULL),
    CREATABLE(MOTOR, sinewi_motor_members),
    CREATABLE(MOTOR_6D, NULL),
    CREATABLE(WELD_CONSTRAINT, sinewi_joint_members),
    ABSTRACT(CONSTRAINT, sinewi_joint_members),
    CREATABLE(ANIMATION_CONSTRAINT, sinewi_animation_constraint_members),
    CREATABLE(RIGID_CONSTRAINT, NULL),
    CREATABLE(ATTACHMENT, sinewi_attachment_members),
    CREATABLE(BONE, sinewi_bone_members),

    CREATABLE(ANIMATOR, sinewi_animator_members),
    CREATABLE(ANIMATION_CONTROLLER, sinewi_controller_members),
    CREATABLE(IK_CONTROL, NULL),
    ABSTRACT(ANIMATION_TRACK, sinewi_track_members),
    CREATABLE(ANIMATION, NULL),
    CREATABLE(KEYFRAME_SEQUENCE, sinewi_sequence_members),
    CREATABLE(KEYFRAME, sinewi_keyframe_members),
    CREATABLE(KEYFRAME_MARKER, NULL),
    CREATABLE(POSE, sinewi_pose_members),
    CREATABLE(NUMBER_POSE, NULL),
    CREATABLE(CURVE_ANIMATION, NULL),
    CREATABLE(VECTOR3_CURVE, sinewi_vector_curve_members),
    CREATABLE(EULER_ROTATION_CURVE, sinewi_euler_curve_members),
    CREATABLE(FLOAT_CURVE, sinewi_float_curve_members),
    CREATABLE(ROTATION_CURVE, sinewi_rotation_curve_members),
    CREATABLE(MARKER_CURVE, sinewi_marker_curve_members)};

static bool is_bound(sinewi_kind kind, const char *name)
{
    const sinewi_binding *binding = sinewi_script_classes[kind].bindings;
    while (binding != NULL && binding->name != NULL && strcmp(binding->name, name) != 0) {
        binding++;
    }
    return binding != NULL && binding->name != NULL;
}

sinewi_binding sinewi_own_member(sinewi_kind kind, int32_t index)
{
    if (kind == SINEWI_FACE_CONTROLS && index < SINEWI_FACE_CONTROL_COUNT) {
        return (sinewi_binding)SINEWI_PROPERTY(sinewi_face_controls[index], sinewi_get_face_control,
                                               sinewi_set_face_control);
    }
    for (const sinewi_member *member = sinewi_kinds[kind].members; member != NULL && member->name != NULL; member++) {
        const char *name = member->alias ? member->alias : member->name;
        if (name[0] != '\0' && !is_bound(kind, name) && index-- == 0) {
            return (sinewi_binding){name, .stored = member};
        }
    }
    const sinewi_binding *binding = sinewi_script_classes[kind].bindings;
    while (binding != NULL && binding->name != NULL && index-- > 0) {
        binding++;
    }
    return binding ? *binding : (sinewi_binding){0};
}

static const char *name_in_list(const void *names, int32_t index)
{
    return ((const char *const *)names)[index];
}

sinewi_kind sinewi_check_class(lua_State *L, int index, sinewi_origin origin)
{
    const char *name = sinewi_vm_check_string(L, index, NULL), *names[SINEWI_KIND_COUNT];
    const sinewi_kind kind = sinewi_kind_named(name);
    if (sinewi_script_classes[kind].origin == origin) {
        return kind;
    }
    int32_t count = 0;
    for (sinewi_kind each = 0; each < SINEWI_KIND_COUNT; each++) {
        if (sinewi_script_classes[each].origin == origin) {
            names[count++] = sinewi_kinds[each].name;
        }
    }
    sinewi_vm_raise_unknown(L, name, origin == SINEWI_SERVICE ? "service in sinew" : "class for Instance.new in sinew",
                            count, name_in_list, names);
}
