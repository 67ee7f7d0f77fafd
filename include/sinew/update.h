/* update.h: advancing animators and writing their poses, one at a time or as a crowd.
 * A character's result is the same to the bit alone or in any crowd, on any number of threads. */
#ifndef SINEW_UPDATE_H
#define SINEW_UPDATE_H

#include "events.h"

typedef enum sinew_streaming {
    SINEW_STREAMING_AUTO = 0, /* When the palettes are too many to stay in the cache. */
    SINEW_STREAMING_NEVER = 1,
    SINEW_STREAMING_ALWAYS = 2,
    SINEW_STREAMING_FORCE_32 = 0x7fffffff
} sinew_streaming;

/* The distance of a character that nobody sees. It advances, and is not posed. */
#define SINEW_HIDDEN (-1.0F)

typedef struct sinew_lod_level {
    float distance;   /* Beyond this, */
    int32_t interval; /* a character is posed once in so many updates. */
} sinew_lod_level;

/* How often far characters are posed. They take turns, so that frames cost the same. Time, events and
 * root motion go on in every update. Level 0 is nearer than the first of `levels`. */
typedef struct sinew_lod {
    uint32_t size;
    int32_t level_count;
    const sinew_lod_level *levels; /* From near to far. Default: 2, 4 and 10 beyond 50, 100 and 200. */
    /* A character leaves a level only once it is this share of the distance inside it. Default 0.1. */
    float hysteresis;
} sinew_lod;

/* Where results go. Each is optional, and only what is asked for is worked out. In a crowd,
 * character i is written at data + i * stride, and a stride of 0 fits the largest rig. Matrices
 * and bounds are in model space. */
typedef struct sinew_output {
    uint32_t size;
    sinew_matrix_layout layout; /* Of all matrices. Default SINEW_MATRIX_4X4. */
    sinew_buffer palettes;      /* sinew_rig_palette_count() matrices: frame * inverse bind. */
    sinew_buffer frames;        /* A matrix for each joint. */
    sinew_buffer parts;         /* A matrix for each joint: where its rigid shapes are drawn. */
    sinew_buffer attachments;   /* A matrix for each attachment. */
    sinew_buffer locals;        /* A sinew_transform for each joint. */
    sinew_buffer channels;      /* A float for each channel. */
    sinew_buffer bounds;        /* One sinew_box round the body. */
    sinew_event_queue *events;  /* Events are added to it. Default NULL: nobody is listening. */
    /* Whether a crowd's palettes are written past the cache, which is faster unless the CPU reads
     * them next. It takes a buffer and a stride that are multiples of 64. Default auto. */
    sinew_streaming streaming;

    /* One for each character, or SINEW_HIDDEN. With these an update poses only those that are due, and
     * leaves the others' outputs as they were, so keep the buffers and the crowd's order. Default NULL. */
    const float *distances;
    const sinew_lod *lod; /* Default NULL: the default levels. */
    bool *posed;          /* With `distances`, gets whether each character was due. Default NULL. */
} sinew_output;

SINEW_API void sinew_output_init(sinew_output *output, size_t size);
SINEW_API void sinew_lod_init(sinew_lod *lod, size_t size);

/* Advances time and fades by `seconds`, from 0 to 1e12, and then writes the outputs. With no
 * buffers, or a NULL output, it only advances, which costs next to nothing. When it is refused no time
 * passes, but a controller may have taken its transition. */
SINEW_API sinew_result sinew_animator_update(sinew_animator *animator, double seconds, const sinew_output *output,
                                             sinew_error *error);
/* Writes the outputs without advancing, and so with no events and no LOD. */
SINEW_API sinew_result sinew_animator_pose(sinew_animator *animator, const sinew_output *output, sinew_error *error);

/* The same for many animators, in SIMD batches and on the context's threads. Each may be listed
 * only once. They may play anything, and have different rigs; it is fastest when those of one rig
 * are near each other in the array. */
SINEW_API sinew_result sinew_crowd_update(sinew_animator *const *animators, int32_t count, double seconds,
                                          const sinew_output *output, sinew_error *error);
SINEW_API sinew_result sinew_crowd_pose(sinew_animator *const *animators, int32_t count, const sinew_output *output,
                                        sinew_error *error);

/* The frames of some joints as they are now, in model space, whatever the LOD: for hit tests. It counts
 * as a posing, with every modifier, but composes only those joints and their ancestors. */
SINEW_API sinew_result sinew_animator_joint_frames(sinew_animator *animator, const int32_t *joints, int32_t count,
                                                   sinew_mat4 *out_frames, sinew_error *error);
/* Where the last update with distances found it. */
SINEW_API int32_t sinew_animator_lod_level(const sinew_animator *animator);

/* Writes the outputs of a pose that no animator made. */
SINEW_API sinew_result sinew_pose_write(const sinew_pose *pose, const sinew_output *output, sinew_error *error);

#endif
