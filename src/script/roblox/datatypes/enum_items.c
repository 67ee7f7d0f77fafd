/* enum_items.c: the Enums that the supported members use, with Roblox's numbers. */
#include "script/roblox/datatypes/datatypes.h"

/* clang-format off */
#define ENUM(name, ...) {(name), (const sinewi_enum_item[]){__VA_ARGS__, {0}}}

const sinewi_enum sinewi_enums[] = {
    ENUM("AnimationPriority", {"Idle", 0}, {"Movement", 1}, {"Action", 2}, {"Action2", 3}, {"Action3", 4},
        {"Action4", 5}, {"Core", 1000}),
    ENUM("PoseEasingStyle", {"Linear", 0}, {"Constant", 1}, {"Elastic", 2}, {"Cubic", 3}, {"Bounce", 4},
        {"CubicV2", 5}),
    ENUM("PoseEasingDirection", {"In", 0}, {"Out", 1}, {"InOut", 2}),
    ENUM("KeyInterpolationMode", {"Constant", 0}, {"Linear", 1}, {"Cubic", 2}),
    ENUM("RotationOrder", {"XYZ", 0}, {"XZY", 1}, {"YZX", 2}, {"YXZ", 3}, {"ZXY", 4}, {"ZYX", 5}),
    ENUM("EasingStyle", {"Linear", 0}, {"Sine", 1}, {"Back", 2}, {"Quad", 3}, {"Quart", 4}, {"Quint", 5},
        {"Bounce", 6}, {"Elastic", 7}, {"Exponential", 8}, {"Circular", 9}, {"Cubic", 10}),
    ENUM("EasingDirection", {"In", 0}, {"Out", 1}, {"InOut", 2}),
    ENUM("PlaybackState", {"Begin", 0}, {"Delayed", 1}, {"Playing", 2}, {"Paused", 3}, {"Completed", 4},
        {"Cancelled", 5}),
    ENUM("HumanoidRigType", {"R6", 0}, {"R15", 1}),
    ENUM("HumanoidStateType", {"FallingDown", 0}, {"Ragdoll", 1}, {"GettingUp", 2}, {"Jumping", 3}, {"Swimming", 4},
        {"Freefall", 5}, {"Flying", 6}, {"Landed", 7}, {"Running", 8}, {"RunningNoPhysics", 10},
        {"StrafingNoPhysics", 11}, {"Climbing", 12}, {"Seated", 13}, {"PlatformStanding", 14}, {"Dead", 15},
        {"Physics", 16}, {"None", 18}),
    ENUM("RaycastFilterType", {"Exclude", 0}, {"Include", 1}, {"Blacklist", 0}, {"Whitelist", 1}),
    ENUM("RenderPriority", {"First", 0}, {"Input", 100}, {"Camera", 200}, {"Character", 300}, {"Last", 2000}),
    ENUM("CameraType", {"Fixed", 0}, {"Attach", 1}, {"Watch", 2}, {"Track", 3}, {"Follow", 4}, {"Custom", 5},
        {"Scriptable", 6}, {"Orbital", 7}),
    ENUM("PartType", {"Ball", 0}, {"Block", 1}, {"Cylinder", 2}, {"Wedge", 3}, {"CornerWedge", 4}),
    ENUM("MeshType", {"Head", 0}, {"Torso", 1}, {"Wedge", 2}, {"Sphere", 3}, {"Cylinder", 4}, {"FileMesh", 5},
        {"Brick", 6}),
    ENUM("SurfaceType", {"Smooth", 0}, {"Glue", 1}, {"Weld", 2}, {"Studs", 3}, {"Inlet", 4}, {"Universal", 5},
        {"Hinge", 6}, {"Motor", 7}, {"SteppingMotor", 8}, {"SmoothNoOutlines", 10}),
    ENUM("NormalId", {"Right", 0}, {"Top", 1}, {"Back", 2}, {"Left", 3}, {"Bottom", 4}, {"Front", 5}),
    ENUM("Axis", {"X", 0}, {"Y", 1}, {"Z", 2}),
    ENUM("AssetFetchStatus", {"Success", 0}, {"Failure", 1}, {"None", 2}, {"Loading", 3}, {"TimedOut", 4}),
    ENUM("Material", {"Plastic", 256}, {"SmoothPlastic", 272}, {"Neon", 288}, {"Wood", 512}, {"WoodPlanks", 528},
        {"Marble", 784}, {"Basalt", 788}, {"Slate", 800}, {"CrackedLava", 804}, {"Concrete", 816}, {"Limestone", 820},
        {"Granite", 832}, {"Pavement", 836}, {"Brick", 848}, {"Pebble", 864}, {"Cobblestone", 880}, {"Rock", 896},
        {"Sandstone", 912}, {"CorrodedMetal", 1040}, {"DiamondPlate", 1056}, {"Foil", 1072}, {"Metal", 1088},
        {"Grass", 1280}, {"LeafyGrass", 1284}, {"Sand", 1296}, {"Fabric", 1312}, {"Snow", 1328}, {"Mud", 1344},
        {"Ground", 1360}, {"Asphalt", 1376}, {"Salt", 1392}, {"Ice", 1536}, {"Glacier", 1552}, {"Glass", 1568},
        {"ForceField", 1584}, {"Air", 1792}, {"Water", 2048}, {"Cardboard", 2304}, {"Carpet", 2305},
        {"CeramicTiles", 2306}, {"ClayRoofTiles", 2307}, {"RoofShingles", 2308}, {"Leather", 2309}, {"Plaster", 2310},
        {"Rubber", 2311}),
    {0}};
/* clang-format on */
