#include "instances/classes.h"

#include "body/solids.h"

#include <string.h>

static const sinewi_member instance[] = {{"Name", SINEWI_TYPE_STRING, {0}}, {0}};
static const sinewi_member model[] = {{"PrimaryPart", SINEWI_TYPE_REFERENCE, {0}}, {0}};
static const sinewi_member humanoid[] = {
    {"HipHeight", SINEWI_TYPE_FLOAT, {0}}, {"RigType", SINEWI_TYPE_ENUM, {0}}, {0}};
static const sinewi_member base_part[] = {{"CFrame", SINEWI_TYPE_CFRAME, {0}},
                                          {"size", SINEWI_TYPE_VECTOR3, {4, 1, 2}},
                                          {"Color3uint8", SINEWI_TYPE_COLOR3_UINT8, {163, 162, 165}},
                                          {"Transparency", SINEWI_TYPE_FLOAT, {0}},
                                          {0}};
static const sinewi_member part[] = {{"shape", SINEWI_TYPE_ENUM, {1}}, {0}};
static const sinewi_member mesh[] = {{"Scale", SINEWI_TYPE_VECTOR3, {1, 1, 1}}, {0}};
static const sinewi_member special_mesh[] = {{"MeshType", SINEWI_TYPE_ENUM, {0}}, {0}};
static const sinewi_member joint[] = {{"Part0", SINEWI_TYPE_REFERENCE, {0}}, {"Part1", SINEWI_TYPE_REFERENCE, {0}},
                                      {"C0", SINEWI_TYPE_CFRAME, {0}},       {"C1", SINEWI_TYPE_CFRAME, {0}},
                                      {"Enabled", SINEWI_TYPE_BOOL, {1}},    {0}};
static const sinewi_member weld_constraint[] = {{"Part0Internal", SINEWI_TYPE_REFERENCE, {0}},
                                                {"Part1Internal", SINEWI_TYPE_REFERENCE, {0}},
                                                {"Part0", SINEWI_TYPE_REFERENCE, {0}},
                                                {"Part1", SINEWI_TYPE_REFERENCE, {0}},
                                                {"Enabled", SINEWI_TYPE_BOOL, {1}},
                                                {"State", SINEWI_TYPE_INT, {3}},
                                                {0}};
static const sinewi_member constraint[] = {{"Attachment0", SINEWI_TYPE_REFERENCE, {0}},
                                           {"Attachment1", SINEWI_TYPE_REFERENCE, {0}},
                                           {"Enabled", SINEWI_TYPE_BOOL, {1}},
                                           {0}};
static const sinewi_member attachment[] = {{"CFrame", SINEWI_TYPE_CFRAME, {0}}, {0}};
static const sinewi_member animation[] = {{"AnimationId", SINEWI_TYPE_CONTENT_ID, {0}}, {0}};
static const sinewi_member clip[] = {{"Loop", SINEWI_TYPE_BOOL, {1}}, {"Priority", SINEWI_TYPE_ENUM, {2}}, {0}};
static const sinewi_member keyframe[] = {{"Time", SINEWI_TYPE_FLOAT, {0}}, {0}};
static const sinewi_member marker[] = {{"Value", SINEWI_TYPE_STRING, {0}}, {0}};
static const sinewi_member pose_base[] = {{"Weight", SINEWI_TYPE_FLOAT, {1}},
                                          {"EasingStyle", SINEWI_TYPE_ENUM, {0}},
                                          {"EasingDirection", SINEWI_TYPE_ENUM, {0}},
                                          {0}};
static const sinewi_member pose[] = {{"CFrame", SINEWI_TYPE_CFRAME, {0}}, {0}};
static const sinewi_member number_pose[] = {{"Value", SINEWI_TYPE_DOUBLE, {0}}, {0}};
static const sinewi_member euler[] = {{"RotationOrder", SINEWI_TYPE_ENUM, {0}}, {0}};
static const sinewi_member curve[] = {{"ValuesAndTimes", SINEWI_TYPE_BLOB, {0}}, {0}};

const sinewi_kind_info sinewi_kinds[SINEWI_KIND_COUNT] = {
    [SINEWI_INSTANCE] = {"Instance", SINEWI_INSTANCE, instance},
    [SINEWI_FOLDER] = {"Folder", SINEWI_INSTANCE, NULL},
    [SINEWI_MODEL] = {"Model", SINEWI_INSTANCE, model},
    [SINEWI_WORKSPACE] = {"Workspace", SINEWI_MODEL, NULL},
    [SINEWI_ACTOR] = {"Actor", SINEWI_MODEL, NULL},
    [SINEWI_WORLD_MODEL] = {"WorldModel", SINEWI_MODEL, NULL},
    [SINEWI_TOOL] = {"Tool", SINEWI_MODEL, NULL},
    [SINEWI_ACCOUTREMENT] = {"Accoutrement", SINEWI_INSTANCE, NULL},
    [SINEWI_ACCESSORY] = {"Accessory", SINEWI_ACCOUTREMENT, NULL},
    [SINEWI_HAT] = {"Hat", SINEWI_ACCOUTREMENT, NULL},
    [SINEWI_HUMANOID] = {"Humanoid", SINEWI_INSTANCE, humanoid},
    [SINEWI_FACE_CONTROLS] = {"FaceControls", SINEWI_INSTANCE, NULL},
    [SINEWI_BASE_PART] = {"BasePart", SINEWI_INSTANCE, base_part},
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
    [SINEWI_MOTOR] = {"Motor", SINEWI_JOINT_INSTANCE, NULL},
    [SINEWI_MOTOR_6D] = {"Motor6D", SINEWI_MOTOR, NULL},
    [SINEWI_WELD_CONSTRAINT] = {"WeldConstraint", SINEWI_INSTANCE, weld_constraint},
    [SINEWI_CONSTRAINT] = {"Constraint", SINEWI_INSTANCE, constraint},
    [SINEWI_ANIMATION_CONSTRAINT] = {"AnimationConstraint", SINEWI_CONSTRAINT, NULL},
    [SINEWI_RIGID_CONSTRAINT] = {"RigidConstraint", SINEWI_CONSTRAINT, NULL},
    [SINEWI_ATTACHMENT] = {"Attachment", SINEWI_INSTANCE, attachment},
    [SINEWI_BONE] = {"Bone", SINEWI_ATTACHMENT, NULL},
    [SINEWI_ANIMATION] = {"Animation", SINEWI_INSTANCE, animation},
    [SINEWI_ANIMATION_CLIP] = {"AnimationClip", SINEWI_INSTANCE, clip},
    [SINEWI_KEYFRAME_SEQUENCE] = {"KeyframeSequence", SINEWI_ANIMATION_CLIP, NULL},
    [SINEWI_KEYFRAME] = {"Keyframe", SINEWI_INSTANCE, keyframe},
    [SINEWI_KEYFRAME_MARKER] = {"KeyframeMarker", SINEWI_INSTANCE, marker},
    [SINEWI_POSE_BASE] = {"PoseBase", SINEWI_INSTANCE, pose_base},
    [SINEWI_POSE] = {"Pose", SINEWI_POSE_BASE, pose},
    [SINEWI_NUMBER_POSE] = {"NumberPose", SINEWI_POSE_BASE, number_pose},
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

bool sinewi_is_face_control(const char *name)
{
    for (int i = 0; i < SINEWI_FACE_CONTROL_COUNT; i++) {
        if (strcmp(sinewi_face_controls[i], name) == 0) {
            return true;
        }
    }
    return false;
}
