/* animator.h: one character: a rig, and the tracks that play on it.
 * track.h starts and steers tracks, and update.h advances and poses. Different animators may be
 * used on different threads at once. */
#ifndef SINEW_ANIMATOR_H
#define SINEW_ANIMATOR_H

#include "pose.h"

typedef struct sinew_animator sinew_animator;

typedef struct sinew_animator_desc {
    uint32_t size;
    /* Tracks that it has room for from the start. It grows past that, and keeps the room. Default 4. */
    int32_t track_capacity;
    void *user; /* Yours. */
} sinew_animator_desc;

SINEW_API void sinew_animator_desc_init(sinew_animator_desc *desc, size_t size);

SINEW_API sinew_result sinew_animator_create(sinew_rig *rig, const sinew_animator_desc *desc,
                                             sinew_animator **out_animator, sinew_error *error);
SINEW_API sinew_animator *sinew_animator_retain(sinew_animator *animator);
SINEW_API void sinew_animator_release(sinew_animator *animator);

SINEW_API sinew_rig *sinew_animator_rig(const sinew_animator *animator);
SINEW_API void *sinew_animator_user(const sinew_animator *animator);

/* The pose that gets whatever share of a joint no track claims; NULL for the rest pose. It is read
 * at each posing, so it can be rewritten between updates, and animators can share it. */
SINEW_API sinew_result sinew_animator_set_base_pose(sinew_animator *animator, sinew_pose *pose);

/* Gives one joint of this character another rest; NULL takes it back. The joint then moves about
 * its new rest as it did about the rig's. */
SINEW_API sinew_result sinew_animator_override_rest(sinew_animator *animator, int32_t joint,
                                                    const sinew_transform *rest);
/* The same for where the joint carries its part. */
SINEW_API sinew_result sinew_animator_override_part(sinew_animator *animator, int32_t joint,
                                                    const sinew_transform *part);

/* Where the body is: from model space to the world. Targets, rays, springs and gravity are in the world,
 * which until this is called is the same as model space. Outputs stay in model space. A scene sets it. */
SINEW_API sinew_result sinew_animator_set_placement(sinew_animator *animator, const sinew_mat4 *to_world);
SINEW_API sinew_mat4 sinew_animator_placement(const sinew_animator *animator);
/* Says that the latest change of placement was no journey, so that springs do not trail behind it. One of
 * over 100 metres, and 50 times its own size, a second is taken for that anyway. */
SINEW_API void sinew_animator_teleported(sinew_animator *animator);
/* Foot placement lets go while this is so. sinew_controller_set_motion() sets it too. */
SINEW_API sinew_result sinew_animator_set_airborne(sinew_animator *animator, bool airborne);

/* Moves to another rig, such as a derived one, matching joints by name. Track ids, times and fades
 * go on as they were, and so do modifiers and the overrides of joints that remain. Masks, reference
 * poses and the base pose are replaced by copies for the new rig, in which a new joint is masked
 * like its parent, and is at rest. */
SINEW_API sinew_result sinew_animator_set_rig(sinew_animator *animator, sinew_rig *rig, sinew_error *error);

#endif
