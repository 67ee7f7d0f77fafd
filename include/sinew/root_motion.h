/* root_motion.h: taking a clip's travel out of the pose, and handing it to you to move the body by. */
#ifndef SINEW_ROOT_MOTION_H
#define SINEW_ROOT_MOTION_H

#include "animator.h"
#include "clip.h"

typedef struct sinew_root_motion_desc {
    uint32_t size;
    /* The joint that travels. Those above it are taken to be at rest. Required; see sinew_clip_find_root(). */
    int32_t joint;
    bool horizontal; /* Default true. */
    bool vertical;   /* Default false, which leaves bobs and jumps in the pose. */
    bool turn;       /* About +Y. Default true. */
} sinew_root_motion_desc;

SINEW_API void sinew_root_motion_desc_init(sinew_root_motion_desc *desc, size_t size);

/* The highest joint whose position the clip animates; SINEW_NONE when there is none, or it cannot be bound. */
SINEW_API int32_t sinew_clip_find_root(sinew_clip *clip, sinew_rig *rig);

/* From now on each track keeps the joint where, and facing as, its clip starts. NULL turns that off. */
SINEW_API sinew_result sinew_animator_set_root_motion(sinew_animator *animator, const sinew_root_motion_desc *desc,
                                                      sinew_error *error);

/* How the last update moved the body, in the model space that it had before: multiply your own frame by
 * it, on the right. Tracks count by the share of the joint that they had as the update began, through any
 * number of loops and in either direction. Seeking and additive tracks move nothing. */
SINEW_API sinew_transform sinew_animator_root_motion(const sinew_animator *animator);

#endif
