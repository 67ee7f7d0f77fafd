/* classes.h: the Roblox classes that bear on animation: what each inherits from, and the type and
 * default of each property that sinew understands. Other classes and properties can be kept in a
 * tree all the same. */
#ifndef SINEWI_CLASSES_H
#define SINEWI_CLASSES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Each comment gives the bytes of a value, which are packed and little-endian. */
typedef enum sinewi_type {
    SINEWI_TYPE_STRING,          /* Any bytes, as are the next four. */
    SINEWI_TYPE_SOURCE,          /* A script's text. */
    SINEWI_TYPE_BLOB,            /* Not text. */
    SINEWI_TYPE_CONTENT_ID,      /* An asset's address; empty for none. */
    SINEWI_TYPE_CONTENT,         /* The same, in the newer properties. */
    SINEWI_TYPE_BOOL,            /* u8 */
    SINEWI_TYPE_INT,             /* i32 */
    SINEWI_TYPE_INT64,           /* i64 */
    SINEWI_TYPE_FLOAT,           /* f32 */
    SINEWI_TYPE_DOUBLE,          /* f64 */
    SINEWI_TYPE_ENUM,            /* u32 */
    SINEWI_TYPE_BRICK_COLOR,     /* u32 */
    SINEWI_TYPE_REFERENCE,       /* A pointer to an instance, or NULL. */
    SINEWI_TYPE_SHARED,          /* A pointer to a sinewi_shared. */
    SINEWI_TYPE_NET_ASSET,       /* The same. */
    SINEWI_TYPE_VECTOR2,         /* 2 f32 */
    SINEWI_TYPE_VECTOR3,         /* 3 f32 */
    SINEWI_TYPE_VECTOR3_INT16,   /* 3 i16 */
    SINEWI_TYPE_CFRAME,          /* A sinewi_cframe. */
    SINEWI_TYPE_OPTIONAL_CFRAME, /* The same, or nothing. */
    SINEWI_TYPE_COLOR3,          /* 3 f32 */
    SINEWI_TYPE_COLOR3_UINT8,    /* 3 u8 */
    SINEWI_TYPE_UDIM,            /* f32 scale, i32 offset */
    SINEWI_TYPE_UDIM2,           /* Two of those. */
    SINEWI_TYPE_RAY,             /* 6 f32 */
    SINEWI_TYPE_RECT,            /* 4 f32 */
    SINEWI_TYPE_FACES,           /* u8 */
    SINEWI_TYPE_AXES,            /* u8 */
    SINEWI_TYPE_NUMBER_RANGE,    /* 2 f32 */
    SINEWI_TYPE_NUMBER_SEQUENCE, /* 3 f32 a point. */
    SINEWI_TYPE_COLOR_SEQUENCE,  /* 5 f32 a point. */
    SINEWI_TYPE_PHYSICAL,        /* u8 flags, then 0, 5 or 6 f32. */
    SINEWI_TYPE_FONT,            /* u32 n, family, u16 weight, u8 style, u32 n, face. */
    SINEWI_TYPE_UNIQUE_ID,       /* u32 index, u32 time, u64 random. */
    SINEWI_TYPE_CAPABILITIES,    /* i64 */
    SINEWI_TYPE_FOREIGN,         /* A whole XML element that was not understood. */
    SINEWI_TYPE_COUNT
} sinewi_type;

/* A class that is not in the table counts as a plain Instance. */
typedef enum sinewi_kind {
    SINEWI_INSTANCE,
    SINEWI_FOLDER,
    SINEWI_CONFIGURATION,
    SINEWI_PV_INSTANCE,
    SINEWI_MODEL,
    SINEWI_WORKSPACE,
    SINEWI_ACTOR,
    SINEWI_WORLD_MODEL,
    SINEWI_TOOL,
    SINEWI_ACCOUTREMENT,
    SINEWI_ACCESSORY,
    SINEWI_HAT,
    SINEWI_HUMANOID,
    SINEWI_HUMANOID_DESCRIPTION,
    SINEWI_FACE_CONTROLS,
    SINEWI_CAMERA,
    SINEWI_PLAYER,
    SINEWI_BACKPACK,
    SINEWI_BINDABLE_EVENT,
    SINEWI_BINDABLE_FUNCTION,
    SINEWI_REMOTE_EVENT,
    SINEWI_REMOTE_FUNCTION,
    SINEWI_INPUT_OBJECT,
    SINEWI_TWEEN,
    SINEWI_LUA_SOURCE_CONTAINER,
    SINEWI_MODULE_SCRIPT,
    SINEWI_SCRIPT,
    SINEWI_LOCAL_SCRIPT,
    SINEWI_SOUND,
    SINEWI_PARTICLE_EMITTER,
    SINEWI_TRAIL,
    SINEWI_HIGHLIGHT,
    SINEWI_POINT_LIGHT,
    SINEWI_DECAL,

    SINEWI_VALUE_BASE,
    SINEWI_BOOL_VALUE,
    SINEWI_INT_VALUE,
    SINEWI_NUMBER_VALUE,
    SINEWI_STRING_VALUE,
    SINEWI_OBJECT_VALUE,
    SINEWI_VECTOR3_VALUE,
    SINEWI_CFRAME_VALUE,
    SINEWI_COLOR3_VALUE,

    SINEWI_DATA_MODEL,
    SINEWI_PLAYERS,
    SINEWI_RUN_SERVICE,
    SINEWI_TWEEN_SERVICE,
    SINEWI_KEYFRAME_SEQUENCE_PROVIDER,
    SINEWI_ANIMATION_CLIP_PROVIDER,
    SINEWI_CONTENT_PROVIDER,
    SINEWI_COLLECTION_SERVICE,
    SINEWI_HTTP_SERVICE,
    SINEWI_DEBRIS,
    SINEWI_USER_INPUT_SERVICE,
    SINEWI_CONTEXT_ACTION_SERVICE,
    SINEWI_SOUND_SERVICE,
    SINEWI_LIGHTING,
    SINEWI_STARTER_PACK,
    SINEWI_REPLICATED_STORAGE,
    SINEWI_SERVER_STORAGE,
    SINEWI_SERVER_SCRIPT_SERVICE,

    SINEWI_BASE_PART,
    SINEWI_PART,
    SINEWI_SEAT,
    SINEWI_SPAWN_LOCATION,
    SINEWI_VEHICLE_SEAT,
    SINEWI_WEDGE_PART,
    SINEWI_CORNER_WEDGE_PART,
    SINEWI_TRUSS_PART,
    SINEWI_MESH_PART,
    SINEWI_PART_OPERATION,
    SINEWI_UNION_OPERATION,
    SINEWI_INTERSECT_OPERATION,
    SINEWI_NEGATE_OPERATION,
    SINEWI_DATA_MODEL_MESH,
    SINEWI_BLOCK_MESH,
    SINEWI_CYLINDER_MESH,
    SINEWI_SPECIAL_MESH,

    SINEWI_JOINT_INSTANCE,
    SINEWI_WELD,
    SINEWI_MANUAL_WELD,
    SINEWI_SNAP,
    SINEWI_GLUE,
    SINEWI_MOTOR,
    SINEWI_MOTOR_6D,
    SINEWI_WELD_CONSTRAINT,
    SINEWI_CONSTRAINT,
    SINEWI_ANIMATION_CONSTRAINT,
    SINEWI_RIGID_CONSTRAINT,
    SINEWI_ATTACHMENT,
    SINEWI_BONE,

    SINEWI_ANIMATOR,
    SINEWI_ANIMATION_CONTROLLER,
    SINEWI_IK_CONTROL,
    SINEWI_ANIMATION_TRACK,
    SINEWI_ANIMATION,
    SINEWI_ANIMATION_CLIP,
    SINEWI_KEYFRAME_SEQUENCE,
    SINEWI_KEYFRAME,
    SINEWI_KEYFRAME_MARKER,
    SINEWI_POSE_BASE,
    SINEWI_POSE,
    SINEWI_NUMBER_POSE,
    SINEWI_CURVE_ANIMATION,
    SINEWI_VECTOR3_CURVE,
    SINEWI_EULER_ROTATION_CURVE,
    SINEWI_FLOAT_CURVE,
    SINEWI_ROTATION_CURVE,
    SINEWI_MARKER_CURVE,
    SINEWI_KIND_COUNT
} sinewi_kind;

typedef struct sinewi_member {
    const char *name; /* As files spell it. NULL ends a list. */
    sinewi_type type;
    float initial[3]; /* For numbers, vectors and colours. The rest start empty, nil or at identity. */
    /* What scripts call it, if that differs. "" when they do not see it as it is stored. */
    const char *alias;
    const char *enumeration; /* The Enum that its number belongs to, or NULL. */
} sinewi_member;

typedef struct sinewi_kind_info {
    const char *name;
    sinewi_kind base;             /* Instance's is itself. */
    const sinewi_member *members; /* Its own, not its base's. May be NULL. */
} sinewi_kind_info;

extern const sinewi_kind_info sinewi_kinds[SINEWI_KIND_COUNT];

sinewi_kind sinewi_kind_named(const char *class_name);
bool sinewi_kind_is(sinewi_kind kind, sinewi_kind base);
/* Its own or an inherited one; NULL when there is none. */
const sinewi_member *sinewi_kind_member(sinewi_kind kind, const char *name);

enum { SINEWI_LONGEST_DEFAULT = 40 };

/* Writes the default of a property that is made of floats, and gives its size; 0 for any other. A range or a sequence
 * is its first initial number throughout. */
size_t sinewi_default_floats(const sinewi_member *member, uint8_t bytes[SINEWI_LONGEST_DEFAULT]);

/* Whether it is a property of FaceControls. */
bool sinewi_is_face_control(const char *name);

#endif
