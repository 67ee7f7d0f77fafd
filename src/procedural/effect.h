/* effect.h: what the built-in modifiers share. */
#ifndef SINEWI_EFFECT_H
#define SINEWI_EFFECT_H

#include "base/error.h"
#include "playback/animator.h"
#include "sinew/anatomy.h"

/* The first member of each. */
typedef struct sinewi_effect {
    sinewi_object object;
    int32_t *joints; /* Every joint that it names, so that they can follow a change of rig. */
    int32_t joint_count;
    bool lost; /* One of them is gone. */
} sinewi_effect;

/* Zeroed, with its joints after `size` bytes. NULL when out of memory. */
void *sinewi_effect_create(const sinew_animator *animator, size_t size, int32_t joint_count, void (*destroy)(void *));
/* Takes over the effect, which may be NULL for one that there was no memory for. */
sinew_result sinewi_effect_add(sinew_animator *animator, void *effect, const sinewi_extension_type *type,
                               void (*apply)(void *, const sinew_modifier_call *), float weight,
                               sinew_modifier *out_modifier, sinew_error *error);
void sinewi_effect_rerig(void *self, sinew_animator *animator, const sinew_rig *from);

/* Starts an _add function: declares `settings`, or returns. */
#define SINEWI_BEGIN_ADDING(type, animator, desc, out_modifier, error)                                                 \
    if ((out_modifier) != NULL) {                                                                                      \
        (out_modifier)->id = 0;                                                                                        \
    }                                                                                                                  \
    SINEWI_NEED(animator, error);                                                                                      \
    SINEWI_READ_DESC(type, settings, desc, error)

/* Declares `found`, or returns. */
#define SINEWI_FIND_EFFECT(kind, type, animator, modifier)                                                             \
    void *found_effect;                                                                                                \
    SINEWI_TRY(sinewi_find_modifier(animator, modifier, type, &found_effect));                                         \
    struct kind *const found = found_effect

/* Whether `joint` is `ancestor`, or below it. */
bool sinewi_hangs_from(const sinew_rig *rig, int32_t joint, int32_t ancestor);
/* From the world to model space; identity when the placement has no inverse. */
sinew_mat4 sinewi_from_world(const sinew_animator *animator);

/* Both are given in model space. The turn is about the joint. */
void sinewi_turn_joint(sinew_pose *pose, int32_t joint, sinew_quat turn);
void sinewi_shift_joint(sinew_pose *pose, int32_t joint, sinew_vec3 shift);

static inline sinew_vec3 sinewi_pose_point(sinew_pose *pose, int32_t joint, sinew_vec3 point)
{
    const sinew_mat4 frame = sinew_pose_frame(pose, joint);
    return sinew_mat4_apply(&frame, point);
}

static inline sinew_vec3 sinewi_pose_origin(sinew_pose *pose, int32_t joint)
{
    const sinew_mat4 frame = sinew_pose_frame(pose, joint);
    return sinewi_mat4_column(&frame, 3);
}

static inline sinew_vec3 sinewi_pose_direction(sinew_pose *pose, int32_t joint, sinew_vec3 direction)
{
    const sinew_mat4 frame = sinew_pose_frame(pose, joint);
    return sinewi_vec3_direction(sinewi_mat4_apply_linear(&frame, direction));
}

/* Changes only the target of an IK's goal. */
sinew_result sinewi_ik_set_target(sinew_animator *animator, sinew_modifier modifier, const sinew_vec3 *target);

/* A direction of model space, as the joint has it at rest. */
sinew_vec3 sinewi_direction_at_rest(const sinew_rig *rig, int32_t joint, sinew_vec3 direction);

#endif
