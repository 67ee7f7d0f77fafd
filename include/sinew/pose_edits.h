/* pose_edits.h: modifiers that put your own numbers into a pose: on one joint, or on the whole body.
 * modifier.h fades and removes them. Each out_modifier may be NULL. */
#ifndef SINEW_POSE_EDITS_H
#define SINEW_POSE_EDITS_H

#include "mask.h"
#include "modifier.h"

typedef enum sinew_edit_mode {
    SINEW_EDIT_OVER = 0,       /* local = animation * transform */
    SINEW_EDIT_AFTER_REST = 1, /* local = rest * transform */
    SINEW_EDIT_ABSOLUTE = 2,   /* local = transform */
    SINEW_EDIT_FORCE_32 = 0x7fffffff
} sinew_edit_mode;

typedef struct sinew_joint_edit_desc {
    uint32_t size;
    float weight;              /* Default 1. */
    int32_t joint;             /* Required. */
    sinew_edit_mode mode;      /* Default over the animation. */
    sinew_transform transform; /* Default identity. */
} sinew_joint_edit_desc;

typedef enum sinew_pose_space {
    SINEW_SPACE_MODEL = 0,
    SINEW_SPACE_WORLD = 1, /* See sinew_animator_set_placement(). */
    SINEW_SPACE_FORCE_32 = 0x7fffffff
} sinew_pose_space;

/* How a ragdoll takes over: supply its pose each frame and fade the weight to 1. To give the body back,
 * stop supplying and fade to 0. It does nothing until it is first supplied, or after a change of rig. */
typedef struct sinew_pose_edit_desc {
    uint32_t size;
    float weight;     /* Default 1. */
    sinew_mask *mask; /* Default NULL: every joint. */
} sinew_pose_edit_desc;

SINEW_API void sinew_joint_edit_desc_init(sinew_joint_edit_desc *desc, size_t size);
SINEW_API void sinew_pose_edit_desc_init(sinew_pose_edit_desc *desc, size_t size);

SINEW_API sinew_result sinew_animator_add_joint_edit(sinew_animator *animator, const sinew_joint_edit_desc *desc,
                                                     sinew_modifier *out_modifier, sinew_error *error);
SINEW_API sinew_result sinew_joint_edit_set_transform(sinew_animator *animator, sinew_modifier modifier,
                                                      const sinew_transform *transform);

SINEW_API sinew_result sinew_animator_add_pose_edit(sinew_animator *animator, const sinew_pose_edit_desc *desc,
                                                    sinew_modifier *out_modifier, sinew_error *error);
/* Each copies one for every joint of the rig, as an update writes them. A joint that the mask leaves out
 * rides on its parent. */
SINEW_API sinew_result sinew_pose_edit_set_locals(sinew_animator *animator, sinew_modifier modifier,
                                                  const sinew_transform *locals, int32_t count);
SINEW_API sinew_result sinew_pose_edit_set_frames(sinew_animator *animator, sinew_modifier modifier,
                                                  const sinew_mat4 *frames, int32_t count, sinew_pose_space space);

#endif
