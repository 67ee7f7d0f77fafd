/* authoring.h: making clips in code: from a table of angles, and from a clip with too many keys or a seam. */
#ifndef SINEW_AUTHORING_H
#define SINEW_AUTHORING_H

#include "clip.h"

/* One key or one marker: it names a joint, a channel or a marker, and only one. Zero is each field's
 * default and the layout is fixed, so that a table can be written as an initializer:
 *
 *     {.time = 0.15, .joint = "RightUpperArm", .degrees = {90, 0, 0}},
 *     {.time = 0.15, .marker = "Hit"}, */
typedef struct sinew_table_row {
    double time; /* Seconds. */
    const char *joint;
    sinew_vec3 degrees; /* From the joint's rest, about its own axes, in the order XYZ. */
    sinew_vec3 offset;  /* From its rest, along its own axes, in the rig's units. */
    const char *channel;
    const char *marker;
    const char *text; /* The marker's value. */
    float value;      /* The channel's. */
    /* How this key is left for the next of its joint or channel. */
    sinew_easing easing;
    sinew_easing_direction direction;
    bool hold; /* Stays until the next key's time, and then jumps. */
} sinew_table_row;

typedef enum sinew_table_motion {
    SINEW_TABLE_SHORTEST = 0, /* Turns the short way from key to key, as Roblox's poses do. */
    SINEW_TABLE_ANGLES = 1,   /* Runs each angle to its next value, so 0 to 360 is a whole turn. */
    /* The same along curves that have no corners and never overshoot a key. They start and end at a
     * standstill, unless the clip repeats and ends as it began. */
    SINEW_TABLE_SMOOTH = 2,
    SINEW_TABLE_FORCE_32 = 0x7fffffff
} sinew_table_motion;

typedef struct sinew_table_desc {
    uint32_t size;
    int32_t row_count;
    const sinew_table_row *rows; /* In any order. Two for one joint at one time make a jump. */
    const char *name;            /* Default "". */
    const sinew_rig *rig;        /* When it is given, a name that it lacks is refused. Default NULL. */
    double duration;             /* Default -1: until the last row. */
    sinew_loop loop;             /* Default SINEW_LOOP_ONCE. */
    sinew_priority priority;     /* Default SINEW_PRIORITY_ACTION. */
    sinew_table_motion motion;   /* Default SINEW_TABLE_SHORTEST. */
} sinew_table_desc;

/* How far each joint, in its parent's frame, and each channel may stray at any time. */
typedef struct sinew_reduce_desc {
    uint32_t size;
    float radians;  /* Default 0.001. */
    float distance; /* In the rig's units. Default 0.001. */
    float amount;   /* For scales and channels. Default 0.001. */
} sinew_reduce_desc;

SINEW_API void sinew_table_desc_init(sinew_table_desc *desc, size_t size);
SINEW_API void sinew_reduce_desc_init(sinew_reduce_desc *desc, size_t size);

/* The clip keys only what the rows name, so other joints are left to the tracks beneath it. */
SINEW_API sinew_result sinew_clip_from_table(sinew_context *context, const sinew_table_desc *desc,
                                             sinew_clip **out_clip, sinew_error *error);

/* Makes a copy with fewer keys. It drives the same joints and keeps the duration and the markers.
 * A curve that is a function becomes keys, which takes a clip with a duration. */
SINEW_API sinew_result sinew_clip_reduce(const sinew_clip *clip, const sinew_reduce_desc *desc, sinew_clip **out_clip,
                                         sinew_error *error);

/* Makes a copy that is longer by `seconds`, in which it goes straight from its last pose back to its first. One that
 * travels goes back too. */
SINEW_API sinew_result sinew_clip_close_loop(const sinew_clip *clip, double seconds, sinew_clip **out_clip,
                                             sinew_error *error);

#endif
