/* clip.h: an animation as it was authored: named curves and markers, tied to no rig.
 * Edit a clip only while no other thread uses it. A playing track sees changes to markers at once,
 * and changes to curves or duration after sinew_track_set_clip(). */
#ifndef SINEW_CLIP_H
#define SINEW_CLIP_H

#include "easing.h"
#include "pose.h"

typedef enum sinew_loop {
    SINEW_LOOP_FROM_CLIP = 0, /* Only for playing: as the clip says. */
    SINEW_LOOP_REPEAT = 1,
    SINEW_LOOP_ONCE = 2, /* Stops at its end, and fades out. */
    SINEW_LOOP_HOLD = 3, /* Keeps its last pose until it is stopped. */
    SINEW_LOOP_FORCE_32 = 0x7fffffff
} sinew_loop;

/* On each joint, higher priorities take their share first. */
typedef enum sinew_priority {
    SINEW_PRIORITY_FROM_CLIP = 0, /* Only for playing: as the clip says. */
    SINEW_PRIORITY_CORE = 1,
    SINEW_PRIORITY_IDLE = 2,
    SINEW_PRIORITY_MOVEMENT = 3,
    SINEW_PRIORITY_ACTION = 4,
    SINEW_PRIORITY_ACTION2 = 5,
    SINEW_PRIORITY_ACTION3 = 6,
    SINEW_PRIORITY_ACTION4 = 7,
    SINEW_PRIORITY_FORCE_32 = 0x7fffffff
} sinew_priority;

typedef enum sinew_property {
    SINEW_PROPERTY_TRANSLATION = 0, /* 3 floats a key. */
    SINEW_PROPERTY_ROTATION = 1,    /* 4: a quaternion, which need not be of unit length. */
    SINEW_PROPERTY_SCALE = 2,       /* 3 */
    SINEW_PROPERTY_EULER = 3,       /* 3: radians, interpolated as angles and never wrapped. */
    SINEW_PROPERTY_CHANNEL = 4,     /* 1 */
    SINEW_PROPERTY_FORCE_32 = 0x7fffffff
} sinew_property;

/* How a curve's values relate to the joint's rest. */
typedef enum sinew_curve_space {
    SINEW_CURVE_ABSOLUTE = 0,   /* They replace it, as in glTF. */
    SINEW_CURVE_AFTER_REST = 1, /* local = rest * value, as in Roblox. */
    SINEW_CURVE_ADDED = 2,      /* Translations and angles add to it and scales multiply, as in Bedrock. */
    SINEW_CURVE_FORCE_32 = 0x7fffffff
} sinew_curve_space;

typedef enum sinew_interpolation {
    SINEW_INTERPOLATION_LINEAR = 0, /* Quaternions slerp the short way. */
    SINEW_INTERPOLATION_STEP = 1,   /* Holds until the next key's time. */
    SINEW_INTERPOLATION_CUBIC = 2,  /* Hermite, on each component. */
    SINEW_INTERPOLATION_FORCE_32 = 0x7fffffff
} sinew_interpolation;

/* The way from one key to the next. Easing reshapes time, before the interpolation. */
typedef struct sinew_segment {
    sinew_interpolation interpolation;
    sinew_easing easing;
    sinew_easing_direction direction;
} sinew_segment;

/* A curve that is a formula and not keys. It must give the same values for the same time, on any
 * thread. */
typedef struct sinew_curve_call {
    uint32_t size;
    int32_t value_count;
    double time;
    double *values; /* To be filled. */
} sinew_curve_call;

typedef struct sinew_curve {
    uint32_t size;
    sinew_property property; /* Default translation. */
    const char *target;      /* The name of a joint or a channel. Default "". */
    /* These two settle blank and repeated names: the name of the joint's parent, or of the
     * channel's owner (default NULL), and the source_index of the joint or owner (default none). */
    const char *target_parent;
    int32_t target_index;
    /* 0, 1 or 2 to drive one axis of a translation, scale or Euler angles, with one float a key.
     * Default SINEW_NONE: all of them. */
    int32_t axis;
    sinew_curve_space space;       /* Default absolute. */
    sinew_euler_order euler_order; /* Default XYZ. */

    int32_t key_count;
    sinew_segment segment; /* For every key, unless `segments` is given. Default linear. */
    /* Seconds, never decreasing. The clip starts at 0 wherever its keys do. Two keys at one time
     * make a jump, and the first and last values hold outside them. */
    const double *times;
    const float *values;
    const sinew_segment *segments; /* One a key: how it is left. */
    const float *in_slopes;        /* For cubic segments: laid out as values, per second. */
    const float *out_slopes;

    /* In place of keys. Once the curve is added, `release` is called when the clip is done with it. */
    void (*function)(void *user, const sinew_curve_call *call);
    void (*release)(void *user);
    void *user;
} sinew_curve;

/* A marker of this name stands for a named keyframe, as in Roblox. Its value is the keyframe's name. */
#define SINEW_KEYFRAME_MARKER "NamedKeyframeEvent"

typedef struct sinew_marker {
    uint32_t size;
    double time;       /* Seconds. */
    const char *name;  /* Default "". */
    const char *value; /* Default "". */
} sinew_marker;

typedef struct sinew_clip_desc {
    uint32_t size;
    sinew_loop loop;  /* Default SINEW_LOOP_REPEAT. */
    const char *name; /* Default "". */
    /* Seconds. Default -1: until the latest key or marker; endless if there are only functions. */
    double duration;
    sinew_priority priority; /* Default SINEW_PRIORITY_ACTION. */
} sinew_clip_desc;

SINEW_API void sinew_curve_init(sinew_curve *curve, size_t size);
SINEW_API void sinew_marker_init(sinew_marker *marker, size_t size);
SINEW_API void sinew_clip_desc_init(sinew_clip_desc *desc, size_t size);

SINEW_API sinew_result sinew_clip_create(sinew_context *context, const sinew_clip_desc *desc, sinew_clip **out_clip,
                                         sinew_error *error);
SINEW_API sinew_clip *sinew_clip_retain(sinew_clip *clip);
SINEW_API void sinew_clip_release(sinew_clip *clip);

/* To change one thing, copy the desc, edit it and hand it back. */
SINEW_API const sinew_clip_desc *sinew_clip_describe(const sinew_clip *clip);
SINEW_API sinew_result sinew_clip_configure(sinew_clip *clip, const sinew_clip_desc *desc, sinew_error *error);
/* In seconds; infinite for an endless clip. */
SINEW_API double sinew_clip_duration(const sinew_clip *clip);

/* A new clip of the part from `start` to `end`, in seconds, with the markers there. An end past the clip's own is
 * that end, so 0 to INFINITY makes a copy. */
SINEW_API sinew_result sinew_clip_trim(const sinew_clip *clip, double start, double end, sinew_clip **out_clip,
                                       sinew_error *error);

/* Copies the curve. Of two that drive the same thing, the later wins. */
SINEW_API sinew_result sinew_clip_add_curve(sinew_clip *clip, const sinew_curve *curve, sinew_error *error);
SINEW_API sinew_result sinew_clip_remove_curve(sinew_clip *clip, int32_t index);
SINEW_API int32_t sinew_clip_curve_count(const sinew_clip *clip);
/* Valid until that curve is removed. */
SINEW_API const sinew_curve *sinew_clip_curve(const sinew_clip *clip, int32_t index);

/* Markers are kept in order of time, and those at one time in the order that they were added. */
SINEW_API sinew_result sinew_clip_add_marker(sinew_clip *clip, const sinew_marker *marker, sinew_error *error);
SINEW_API sinew_result sinew_clip_remove_marker(sinew_clip *clip, int32_t index);
SINEW_API int32_t sinew_clip_marker_count(const sinew_clip *clip);
/* Valid until a marker is added or removed. */
SINEW_API const sinew_marker *sinew_clip_marker(const sinew_clip *clip, int32_t index);

/* The index of the joint or channel that the curve drives on this rig, or SINEW_NONE. As in Bedrock, a curve that
 * is SINEW_CURVE_ADDED finds a joint whose name differs only in the case of ASCII letters. */
SINEW_API int32_t sinew_curve_find_target(const sinew_curve *curve, const sinew_rig *rig);

/* The exact evaluator: the clip alone, at a time clamped to its duration, worked out from its
 * curves in double precision. What it does not key goes to rest. It is the reference, for tools
 * and tests; an animator is far faster. */
SINEW_API sinew_result sinew_clip_evaluate(const sinew_clip *clip, double time, sinew_pose *pose, sinew_error *error);

/* "Core", "Idle", "Movement", "Action", "Action2" and so on; NULL for anything else. */
SINEW_API const char *sinew_priority_name(sinew_priority priority);

#endif
