#include "instances/classes.h"

#include "body/solids.h"

#include <string.h>

/* clang-format off */
#define OF(kind, label, ...) {.name = (label), .type = SINEWI_TYPE_##kind, .initial = {__VA_ARGS__}}
#define AS(kind, label, shown, ...) {.name = (label), .type = SINEWI_TYPE_##kind, .initial = {__VA_ARGS__}, .alias = (shown)}
#define HIDDEN(kind, label, ...) AS(kind, label, "", __VA_ARGS__)
#define ONE_OF(list, label, value) {.name = (label), .type = SINEWI_TYPE_ENUM, .initial = {value}, .enumeration = (list)}
#define MEMBERS(list, ...) static const sinewi_member list[] = {__VA_ARGS__, {0}}

MEMBERS(instance, HIDDEN(STRING, "Name", 0));
MEMBERS(model, OF(REFERENCE, "PrimaryPart", 0));
MEMBERS(workspace, OF(FLOAT, "Gravity", 196.2F), OF(REFERENCE, "CurrentCamera", 0));
MEMBERS(tool,
    OF(BOOL, "RequiresHandle", 1), OF(BOOL, "CanBeDropped", 1), OF(BOOL, "Enabled", 1),
    OF(BOOL, "ManualActivationOnly", 0), OF(CFRAME, "Grip", 0), OF(STRING, "ToolTip", 0),
    OF(CONTENT_ID, "TextureId", 0));
MEMBERS(accoutrement, OF(CFRAME, "AttachmentPoint", 0));
MEMBERS(humanoid,
    OF(FLOAT, "HipHeight", 0), ONE_OF("HumanoidRigType", "RigType", 0), OF(FLOAT, "WalkSpeed", 16),
    OF(FLOAT, "JumpPower", 50), OF(FLOAT, "JumpHeight", 7.2F), OF(BOOL, "UseJumpPower", 1),
    OF(FLOAT, "MaxSlopeAngle", 89), OF(BOOL, "AutoRotate", 1), OF(BOOL, "AutomaticScalingEnabled", 1),
    HIDDEN(FLOAT, "Health_XML", 100), OF(FLOAT, "MaxHealth", 100), OF(STRING, "DisplayName", 0),
    OF(BOOL, "BreakJointsOnDeath", 1), OF(BOOL, "RequiresNeck", 1), OF(VECTOR3, "CameraOffset", 0),
    ONE_OF("HumanoidDisplayDistanceType", "DisplayDistanceType", 0),
    ONE_OF("HumanoidHealthDisplayType", "HealthDisplayType", 0));
MEMBERS(description,
    OF(FLOAT, "WidthScale", 1), OF(FLOAT, "HeightScale", 1), OF(FLOAT, "DepthScale", 1), OF(FLOAT, "HeadScale", 1),
    OF(FLOAT, "BodyTypeScale", 0.3F), OF(FLOAT, "ProportionScale", 1),
    OF(INT64, "Head", 0), OF(INT64, "Torso", 0), OF(INT64, "LeftArm", 0), OF(INT64, "RightArm", 0),
    OF(INT64, "LeftLeg", 0), OF(INT64, "RightLeg", 0), OF(INT64, "Face", 0), OF(INT64, "Shirt", 0),
    OF(INT64, "Pants", 0), OF(INT64, "GraphicTShirt", 0),
    OF(COLOR3, "HeadColor", 0), OF(COLOR3, "TorsoColor", 0), OF(COLOR3, "LeftArmColor", 0),
    OF(COLOR3, "RightArmColor", 0), OF(COLOR3, "LeftLegColor", 0), OF(COLOR3, "RightLegColor", 0),
    OF(INT64, "IdleAnimation", 0), OF(INT64, "WalkAnimation", 0), OF(INT64, "RunAnimation", 0),
    OF(INT64, "JumpAnimation", 0), OF(INT64, "FallAnimation", 0), OF(INT64, "ClimbAnimation", 0),
    OF(INT64, "SwimAnimation", 0), OF(INT64, "MoodAnimation", 0),
    OF(STRING, "HatAccessory", 0), OF(STRING, "HairAccessory", 0), OF(STRING, "FaceAccessory", 0),
    OF(STRING, "NeckAccessory", 0), OF(STRING, "ShouldersAccessory", 0), OF(STRING, "FrontAccessory", 0),
    OF(STRING, "BackAccessory", 0), OF(STRING, "WaistAccessory", 0));
MEMBERS(camera,
    OF(CFRAME, "CFrame", 0), OF(CFRAME, "Focus", 0), OF(FLOAT, "FieldOfView", 70),
    ONE_OF("CameraType", "CameraType", 0), OF(REFERENCE, "CameraSubject", 0));
MEMBERS(player, OF(REFERENCE, "Character", 0), OF(STRING, "DisplayName", 0), OF(INT64, "UserId", 0));
MEMBERS(script_source, OF(SOURCE, "Source", 0));

MEMBERS(input_service, ONE_OF("MouseBehavior", "MouseBehavior", 0), OF(BOOL, "MouseIconEnabled", 1));
MEMBERS(input_object,
    ONE_OF("KeyCode", "KeyCode", 0), ONE_OF("UserInputType", "UserInputType", 22),
    ONE_OF("UserInputState", "UserInputState", 4), OF(VECTOR3, "Position", 0), OF(VECTOR3, "Delta", 0));
MEMBERS(sound,
    OF(CONTENT_ID, "SoundId", 0), OF(FLOAT, "Volume", 0.5F), OF(FLOAT, "PlaybackSpeed", 1), OF(BOOL, "Looped", 0),
    OF(BOOL, "Playing", 0), OF(BOOL, "PlayOnRemove", 0), OF(DOUBLE, "TimePosition", 0),
    AS(FLOAT, "EmitterSize", "RollOffMinDistance", 10), AS(FLOAT, "xmlRead_MaxDistance_3", "RollOffMaxDistance", 10000));
MEMBERS(emitter,
    OF(BOOL, "Enabled", 1), OF(CONTENT_ID, "Texture", 0), OF(FLOAT, "Rate", 10), OF(COLOR_SEQUENCE, "Color", 1),
    OF(NUMBER_SEQUENCE, "Size", 1), OF(NUMBER_SEQUENCE, "Transparency", 0), OF(NUMBER_RANGE, "Lifetime", 5),
    OF(NUMBER_RANGE, "Speed", 5), OF(NUMBER_RANGE, "Rotation", 0), OF(NUMBER_RANGE, "RotSpeed", 0),
    OF(VECTOR2, "SpreadAngle", 0), OF(VECTOR3, "Acceleration", 0), OF(FLOAT, "Drag", 0), OF(FLOAT, "LightEmission", 0),
    OF(BOOL, "LockedToPart", 0), ONE_OF("NormalId", "EmissionDirection", 1));
MEMBERS(trail,
    OF(BOOL, "Enabled", 1), OF(REFERENCE, "Attachment0", 0), OF(REFERENCE, "Attachment1", 0),
    OF(CONTENT_ID, "Texture", 0), OF(FLOAT, "Lifetime", 2), OF(FLOAT, "MinLength", 0.1F), OF(COLOR_SEQUENCE, "Color", 1),
    OF(NUMBER_SEQUENCE, "Transparency", 0.5F), OF(NUMBER_SEQUENCE, "WidthScale", 1), OF(FLOAT, "LightEmission", 0),
    OF(BOOL, "FaceCamera", 0));
MEMBERS(highlight,
    OF(BOOL, "Enabled", 1), OF(REFERENCE, "Adornee", 0), OF(COLOR3, "FillColor", 1, 0, 0),
    OF(FLOAT, "FillTransparency", 0.5F), OF(COLOR3, "OutlineColor", 1, 1, 1), OF(FLOAT, "OutlineTransparency", 0),
    ONE_OF("HighlightDepthMode", "DepthMode", 0));
MEMBERS(light, OF(BOOL, "Enabled", 1), OF(FLOAT, "Brightness", 1), OF(FLOAT, "Range", 8), OF(COLOR3, "Color", 1, 1, 1));
MEMBERS(decal,
    OF(CONTENT_ID, "Texture", 0), OF(FLOAT, "Transparency", 0), OF(COLOR3, "Color3", 1, 1, 1),
    ONE_OF("NormalId", "Face", 5));

MEMBERS(bool_value, OF(BOOL, "Value", 0));
MEMBERS(int_value, OF(INT64, "Value", 0));
MEMBERS(number_value, OF(DOUBLE, "Value", 0));
MEMBERS(string_value, OF(STRING, "Value", 0));
MEMBERS(object_value, OF(REFERENCE, "Value", 0));
MEMBERS(vector_value, OF(VECTOR3, "Value", 0));
MEMBERS(cframe_value, OF(CFRAME, "Value", 0));
MEMBERS(color_value, OF(COLOR3, "Value", 0));

MEMBERS(base_part,
    HIDDEN(CFRAME, "CFrame", 0), AS(VECTOR3, "size", "Size", 4, 1, 2),
    AS(COLOR3_UINT8, "Color3uint8", "Color", 163, 162, 165), OF(FLOAT, "Transparency", 0),
    OF(BOOL, "Anchored", 0), OF(BOOL, "CanCollide", 1), OF(BOOL, "CanQuery", 1), OF(BOOL, "CanTouch", 1),
    OF(BOOL, "CastShadow", 1), OF(BOOL, "Massless", 0), OF(BOOL, "Locked", 0), OF(FLOAT, "Reflectance", 0),
    OF(INT, "RootPriority", 0), OF(CFRAME, "PivotOffset", 0), ONE_OF("Material", "Material", 256),
    ONE_OF("SurfaceType", "TopSurface", 0), ONE_OF("SurfaceType", "BottomSurface", 0),
    ONE_OF("SurfaceType", "LeftSurface", 0), ONE_OF("SurfaceType", "RightSurface", 0),
    ONE_OF("SurfaceType", "FrontSurface", 0), ONE_OF("SurfaceType", "BackSurface", 0));
MEMBERS(part, {"shape", SINEWI_TYPE_ENUM, {1}, "Shape", "PartType"});
MEMBERS(mesh, OF(VECTOR3, "Scale", 1, 1, 1));
MEMBERS(special_mesh, ONE_OF("MeshType", "MeshType", 0), OF(CONTENT_ID, "MeshId", 0), OF(CONTENT_ID, "TextureId", 0));

MEMBERS(joint,
    OF(REFERENCE, "Part0", 0), OF(REFERENCE, "Part1", 0), OF(CFRAME, "C0", 0), OF(CFRAME, "C1", 0),
    OF(BOOL, "Enabled", 1));
MEMBERS(motor, OF(FLOAT, "DesiredAngle", 0), OF(FLOAT, "MaxVelocity", 0));
MEMBERS(weld_constraint,
    AS(REFERENCE, "Part0Internal", "Part0", 0), AS(REFERENCE, "Part1Internal", "Part1", 0),
    HIDDEN(REFERENCE, "Part0", 0), HIDDEN(REFERENCE, "Part1", 0), OF(BOOL, "Enabled", 1), HIDDEN(INT, "State", 3));
MEMBERS(constraint, OF(REFERENCE, "Attachment0", 0), OF(REFERENCE, "Attachment1", 0), OF(BOOL, "Enabled", 1));
MEMBERS(animation_constraint, OF(BOOL, "IsKinematic", 0));
MEMBERS(attachment, OF(CFRAME, "CFrame", 0), OF(BOOL, "Visible", 0));

MEMBERS(ik_control,
    ONE_OF("IKControlType", "Type", 0), OF(REFERENCE, "ChainRoot", 0), OF(REFERENCE, "EndEffector", 0),
    OF(REFERENCE, "Target", 0), OF(REFERENCE, "Pole", 0), OF(CFRAME, "Offset", 0), OF(CFRAME, "EndEffectorOffset", 0),
    OF(FLOAT, "Weight", 1), OF(FLOAT, "SmoothTime", 0.05F), OF(INT, "Priority", 0), OF(BOOL, "Enabled", 1));
MEMBERS(animation, OF(CONTENT_ID, "AnimationId", 0));
MEMBERS(clip, OF(BOOL, "Loop", 1), ONE_OF("AnimationPriority", "Priority", 2));
MEMBERS(sequence, OF(FLOAT, "AuthoredHipHeight", 2));
MEMBERS(keyframe, OF(FLOAT, "Time", 0));
MEMBERS(pose_base,
    OF(FLOAT, "Weight", 1), ONE_OF("PoseEasingStyle", "EasingStyle", 0),
    ONE_OF("PoseEasingDirection", "EasingDirection", 0));
MEMBERS(pose, OF(CFRAME, "CFrame", 0));
MEMBERS(euler, ONE_OF("RotationOrder", "RotationOrder", 0));
MEMBERS(curve, HIDDEN(BLOB, "ValuesAndTimes", 0));
/* clang-format on */

const sinewi_kind_info sinewi_kinds[SINEWI_KIND_COUNT] = {
    [SINEWI_INSTANCE] = {"Instance", SINEWI_INSTANCE, instance},
    [SINEWI_FOLDER] = {"Folder", SINEWI_INSTANCE, NULL},
    [SINEWI_CONFIGURATION] = {"Configuration", SINEWI_INSTANCE, NULL},
    [SINEWI_PV_INSTANCE] = {"PVInstance", SINEWI_INSTANCE, NULL},
    [SINEWI_MODEL] = {"Model", SINEWI_PV_INSTANCE, model},
    [SINEWI_WORKSPACE] = {"Workspace", SINEWI_MODEL, workspace},
    [SINEWI_ACTOR] = {"Actor", SINEWI_MODEL, NULL},
    [SINEWI_WORLD_MODEL] = {"WorldModel", SINEWI_MODEL, NULL},
    [SINEWI_TOOL] = {"Tool", SINEWI_MODEL, tool},
    [SINEWI_ACCOUTREMENT] = {"Accoutrement", SINEWI_INSTANCE, accoutrement},
    [SINEWI_ACCESSORY] = {"Accessory", SINEWI_ACCOUTREMENT, NULL},
    [SINEWI_HAT] = {"Hat", SINEWI_ACCOUTREMENT, NULL},
    [SINEWI_HUMANOID] = {"Humanoid", SINEWI_INSTANCE, humanoid},
    [SINEWI_HUMANOID_DESCRIPTION] = {"HumanoidDescription", SINEWI_INSTANCE, description},
    [SINEWI_FACE_CONTROLS] = {"FaceControls", SINEWI_INSTANCE, NULL},
    [SINEWI_CAMERA] = {"Camera", SINEWI_INSTANCE, camera},
    [SINEWI_PLAYER] = {"Player", SINEWI_INSTANCE, player},
    [SINEWI_BACKPACK] = {"Backpack", SINEWI_INSTANCE, NULL},
    [SINEWI_BINDABLE_EVENT] = {"BindableEvent", SINEWI_INSTANCE, NULL},
    [SINEWI_BINDABLE_FUNCTION] = {"BindableFunction", SINEWI_INSTANCE, NULL},
    [SINEWI_REMOTE_EVENT] = {"RemoteEvent", SINEWI_INSTANCE, NULL},
    [SINEWI_REMOTE_FUNCTION] = {"RemoteFunction", SINEWI_INSTANCE, NULL},
    [SINEWI_INPUT_OBJECT] = {"InputObject", SINEWI_INSTANCE, input_object},
    [SINEWI_TWEEN] = {"Tween", SINEWI_INSTANCE, NULL},
    [SINEWI_LUA_SOURCE_CONTAINER] = {"LuaSourceContainer", SINEWI_INSTANCE, script_source},
    [SINEWI_MODULE_SCRIPT] = {"ModuleScript", SINEWI_LUA_SOURCE_CONTAINER, NULL},
    [SINEWI_SCRIPT] = {"Script", SINEWI_LUA_SOURCE_CONTAINER, NULL},
    [SINEWI_LOCAL_SCRIPT] = {"LocalScript", SINEWI_SCRIPT, NULL},
    [SINEWI_SOUND] = {"Sound", SINEWI_INSTANCE, sound},
    [SINEWI_PARTICLE_EMITTER] = {"ParticleEmitter", SINEWI_INSTANCE, emitter},
    [SINEWI_TRAIL] = {"Trail", SINEWI_INSTANCE, trail},
    [SINEWI_HIGHLIGHT] = {"Highlight", SINEWI_INSTANCE, highlight},
    [SINEWI_POINT_LIGHT] = {"PointLight", SINEWI_INSTANCE, light},
    [SINEWI_DECAL] = {"Decal", SINEWI_INSTANCE, decal},
    [SINEWI_VALUE_BASE] = {"ValueBase", SINEWI_INSTANCE, NULL},
    [SINEWI_BOOL_VALUE] = {"BoolValue", SINEWI_VALUE_BASE, bool_value},
    [SINEWI_INT_VALUE] = {"IntValue", SINEWI_VALUE_BASE, int_value},
    [SINEWI_NUMBER_VALUE] = {"NumberValue", SINEWI_VALUE_BASE, number_value},
    [SINEWI_STRING_VALUE] = {"StringValue", SINEWI_VALUE_BASE, string_value},
    [SINEWI_OBJECT_VALUE] = {"ObjectValue", SINEWI_VALUE_BASE, object_value},
    [SINEWI_VECTOR3_VALUE] = {"Vector3Value", SINEWI_VALUE_BASE, vector_value},
    [SINEWI_CFRAME_VALUE] = {"CFrameValue", SINEWI_VALUE_BASE, cframe_value},
    [SINEWI_COLOR3_VALUE] = {"Color3Value", SINEWI_VALUE_BASE, color_value},
    [SINEWI_DATA_MODEL] = {"DataModel", SINEWI_INSTANCE, NULL},
    [SINEWI_PLAYERS] = {"Players", SINEWI_INSTANCE, NULL},
    [SINEWI_RUN_SERVICE] = {"RunService", SINEWI_INSTANCE, NULL},
    [SINEWI_TWEEN_SERVICE] = {"TweenService", SINEWI_INSTANCE, NULL},
    [SINEWI_KEYFRAME_SEQUENCE_PROVIDER] = {"KeyframeSequenceProvider", SINEWI_INSTANCE, NULL},
    [SINEWI_ANIMATION_CLIP_PROVIDER] = {"AnimationClipProvider", SINEWI_INSTANCE, NULL},
    [SINEWI_CONTENT_PROVIDER] = {"ContentProvider", SINEWI_INSTANCE, NULL},
    [SINEWI_COLLECTION_SERVICE] = {"CollectionService", SINEWI_INSTANCE, NULL},
    [SINEWI_HTTP_SERVICE] = {"HttpService", SINEWI_INSTANCE, NULL},
    [SINEWI_DEBRIS] = {"Debris", SINEWI_INSTANCE, NULL},
    [SINEWI_USER_INPUT_SERVICE] = {"UserInputService", SINEWI_INSTANCE, input_service},
    [SINEWI_CONTEXT_ACTION_SERVICE] = {"ContextActionService", SINEWI_INSTANCE, NULL},
    [SINEWI_SOUND_SERVICE] = {"SoundService", SINEWI_INSTANCE, NULL},
    [SINEWI_LIGHTING] = {"Lighting", SINEWI_INSTANCE, NULL},
    [SINEWI_STARTER_PACK] = {"StarterPack", SINEWI_INSTANCE, NULL},
    [SINEWI_REPLICATED_STORAGE] = {"ReplicatedStorage", SINEWI_INSTANCE, NULL},
    [SINEWI_SERVER_STORAGE] = {"ServerStorage", SINEWI_INSTANCE, NULL},
    [SINEWI_SERVER_SCRIPT_SERVICE] = {"ServerScriptService", SINEWI_INSTANCE, NULL},
    [SINEWI_BASE_PART] = {"BasePart", SINEWI_PV_INSTANCE, base_part},
    [SINEWI_PART] = {"Part", SINEWI_BASE_PART, part},
    [SINEWI_SEAT] = {"Seat", SINEWI_PART, NULL},
    [SINEWI_SPAWN_LOCATION] = {"SpawnLocation", SINEWI_PART, NULL},
    [SINEWI_VEHICLE_SEAT] = {"VehicleSeat", SINEWI_BASE_PART, NULL},
    [SINEWI_WEDGE_PART] = {"WedgePart", SINEWI_BASE_PART, NULL},
    [SINEWI_CORNER_WEDGE_PART] = {"CornerWedgePart", SINEWI_BASE_PART, NULL},
    [SINEWI_TRUSS_PART] = {"TrussPart", SINEWI_BASE_PART, NULL},
    [SINEWI_MESH_PART] = {"MeshPart", SINEWI_BASE_PART, NULL},
    [SINEWI_PART_OPERATION] = {"PartOperation", SINEWI_BASE_PART, NULL},
    [SINEWI_UNION_OPERATION] = {"UnionOperation", SINEWI_PART_OPERATION, NULL},
    [SINEWI_INTERSECT_OPERATION] = {"IntersectOperation", SINEWI_PART_OPERATION, NULL},
    [SINEWI_NEGATE_OPERATION] = {"NegateOperation", SINEWI_PART_OPERATION, NULL},
    [SINEWI_DATA_MODEL_MESH] = {"DataModelMesh", SINEWI_INSTANCE, mesh},
    [SINEWI_BLOCK_MESH] = {"BlockMesh", SINEWI_DATA_MODEL_MESH, NULL},
    [SINEWI_CYLINDER_MESH] = {"CylinderMesh", SINEWI_DATA_MODEL_MESH, NULL},
    [SINEWI_SPECIAL_MESH] = {"SpecialMesh", SINEWI_DATA_MODEL_MESH, special_mesh},
    [SINEWI_JOINT_INSTANCE] = {"JointInstance", SINEWI_INSTANCE, joint},
    [SINEWI_WELD] = {"Weld", SINEWI_JOINT_INSTANCE, NULL},
    [SINEWI_MANUAL_WELD] = {"ManualWeld", SINEWI_JOINT_INSTANCE, NULL},
    [SINEWI_SNAP] = {"Snap", SINEWI_JOINT_INSTANCE, NULL},
    [SINEWI_GLUE] = {"Glue", SINEWI_JOINT_INSTANCE, NULL},
    [SINEWI_MOTOR] = {"Motor", SINEWI_JOINT_INSTANCE, motor},
    [SINEWI_MOTOR_6D] = {"Motor6D", SINEWI_MOTOR, NULL},
    [SINEWI_WELD_CONSTRAINT] = {"WeldConstraint", SINEWI_INSTANCE, weld_constraint},
    [SINEWI_CONSTRAINT] = {"Constraint", SINEWI_INSTANCE, constraint},
    [SINEWI_ANIMATION_CONSTRAINT] = {"AnimationConstraint", SINEWI_CONSTRAINT, animation_constraint},
    [SINEWI_RIGID_CONSTRAINT] = {"RigidConstraint", SINEWI_CONSTRAINT, NULL},
    [SINEWI_ATTACHMENT] = {"Attachment", SINEWI_INSTANCE, attachment},
    [SINEWI_BONE] = {"Bone", SINEWI_ATTACHMENT, NULL},
    [SINEWI_ANIMATOR] = {"Animator", SINEWI_INSTANCE, NULL},
    [SINEWI_ANIMATION_CONTROLLER] = {"AnimationController", SINEWI_INSTANCE, NULL},
    [SINEWI_IK_CONTROL] = {"IKControl", SINEWI_INSTANCE, ik_control},
    [SINEWI_ANIMATION_TRACK] = {"AnimationTrack", SINEWI_INSTANCE, NULL},
    [SINEWI_ANIMATION] = {"Animation", SINEWI_INSTANCE, animation},
    [SINEWI_ANIMATION_CLIP] = {"AnimationClip", SINEWI_INSTANCE, clip},
    [SINEWI_KEYFRAME_SEQUENCE] = {"KeyframeSequence", SINEWI_ANIMATION_CLIP, sequence},
    [SINEWI_KEYFRAME] = {"Keyframe", SINEWI_INSTANCE, keyframe},
    [SINEWI_KEYFRAME_MARKER] = {"KeyframeMarker", SINEWI_INSTANCE, string_value},
    [SINEWI_POSE_BASE] = {"PoseBase", SINEWI_INSTANCE, pose_base},
    [SINEWI_POSE] = {"Pose", SINEWI_POSE_BASE, pose},
    [SINEWI_NUMBER_POSE] = {"NumberPose", SINEWI_POSE_BASE, number_value},
    [SINEWI_CURVE_ANIMATION] = {"CurveAnimation", SINEWI_ANIMATION_CLIP, NULL},
    [SINEWI_VECTOR3_CURVE] = {"Vector3Curve", SINEWI_INSTANCE, NULL},
    [SINEWI_EULER_ROTATION_CURVE] = {"EulerRotationCurve", SINEWI_INSTANCE, euler},
    [SINEWI_FLOAT_CURVE] = {"FloatCurve", SINEWI_INSTANCE, curve},
    [SINEWI_ROTATION_CURVE] = {"RotationCurve", SINEWI_INSTANCE, curve},
    [SINEWI_MARKER_CURVE] = {"MarkerCurve", SINEWI_INSTANCE, curve},
};

sinewi_kind sinewi_kind_named(const char *class_name)
{
    for (sinewi_kind kind = 0; kind < SINEWI_KIND_COUNT; kind++) {
        if (strcmp(sinewi_kinds[kind].name, class_name) == 0) {
            return kind;
        }
    }
    return SINEWI_INSTANCE;
}

bool sinewi_kind_is(sinewi_kind kind, sinewi_kind base)
{
    while (kind != base && kind != SINEWI_INSTANCE) {
        kind = sinewi_kinds[kind].base;
    }
    return kind == base;
}

const sinewi_member *sinewi_kind_member(sinewi_kind kind, const char *name)
{
    for (;; kind = sinewi_kinds[kind].base) {
        for (const sinewi_member *member = sinewi_kinds[kind].members; member && member->name; member++) {
            if (strcmp(member->name, name) == 0) {
                return member;
            }
        }
        if (kind == SINEWI_INSTANCE) {
            return NULL;
        }
    }
}

static size_t put_floats(uint8_t *bytes, const float *numbers, size_t count)
{
    memcpy(bytes, numbers, count * sizeof(float));
    return count * sizeof(float);
}

size_t sinewi_default_floats(const sinewi_member *member, uint8_t bytes[SINEWI_LONGEST_DEFAULT])
{
    const float n = member->initial[0];
    switch (member->type) {
    case SINEWI_TYPE_VECTOR2: return put_floats(bytes, member->initial, 2);
    case SINEWI_TYPE_VECTOR3:
    case SINEWI_TYPE_COLOR3: return put_floats(bytes, member->initial, 3);
    case SINEWI_TYPE_NUMBER_RANGE: return put_floats(bytes, (const float[]){n, n}, 2);
    case SINEWI_TYPE_NUMBER_SEQUENCE: return put_floats(bytes, (const float[]){0, n, 0, 1, n, 0}, 6);
    case SINEWI_TYPE_COLOR_SEQUENCE: return put_floats(bytes, (const float[]){0, n, n, n, 0, 1, n, n, n, 0}, 10);
    default: return 0;
    }
}

bool sinewi_is_face_control(const char *name)
{
    for (int i = 0; i < SINEWI_FACE_CONTROL_COUNT; i++) {
        if (strcmp(sinewi_face_controls[i], name) == 0) {
            return true;
        }
    }
    return false;
}
