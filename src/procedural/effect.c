#include "procedural/effect.h"

void *sinewi_effect_create(const sinew_animator *animator, size_t size, int32_t joint_count, void (*destroy)(void *))
{
    sinewi_effect *effect =
        sinewi_object_create(animator->object.context, size + (size_t)joint_count * sizeof(int32_t), destroy);
    if (effect != NULL) {
        effect->joints = (int32_t *)((char *)effect + size);
        effect->joint_count = joint_count;
    }
    return effect;
}

sinew_result sinewi_effect_add(sinew_animator *animator, void *effect, const sinewi_extension_type *type,
                               void (*apply)(void *, const sinew_modifier_call *), float weight,
                               sinew_modifier *out_modifier, sinew_error *error)
{
    const sinew_modifier_desc desc = {
        .size = sizeof desc, .weight = weight, .apply = apply, .release = sinewi_release, .user = effect};
    const sinew_result result =
        effect ? sinewi_add_modifier(animator, &desc, type, out_modifier, error) : SINEWI_NO_MEMORY(error);
    sinewi_keep_if_ok(effect, result);
    return result;
}

void sinewi_effect_rerig(void *self, sinew_animator *animator, const sinew_rig *from)
{
    sinewi_effect *effect = self;
    for (int32_t i = 0; i < effect->joint_count; i++) {
        if (effect->joints[i] != SINEW_NONE) {
            effect->joints[i] = sinewi_match_slot(animator->rig, from, effect->joints[i]);
            effect->lost |= effect->joints[i] == SINEW_NONE;
        }
    }
}

bool sinewi_hangs_from(const sinew_rig *rig, int32_t joint, int32_t ancestor)
{
    if (!SINEWI_HAS(rig->parts.joints, joint) || !SINEWI_HAS(rig->parts.joints, ancestor)) {
        return false;
    }
    while (joint > ancestor) {
        joint = rig->parts.joints.items[joint].parent;
    }
    return joint == ancestor;
}

sinew_mat4 sinewi_from_world(const sinew_animator *animator)
{
    sinew_mat4 inverse = sinew_mat4_identity();
    if (animator->extras->placed) {
        sinew_mat4_invert(&animator->extras->placement, &inverse);
    }
    return inverse;
}

sinew_vec3 sinewi_direction_at_rest(const sinew_rig *rig, int32_t joint, sinew_vec3 direction)
{
    const sinew_mat4 frame = sinewi_rest_frame(rig, joint);
    sinew_mat4 inverse = sinew_mat4_identity();
    sinew_mat4_invert(&frame, &inverse);
    return sinewi_vec3_direction(sinewi_mat4_apply_linear(&inverse, direction));
}

void sinewi_turn_joint(sinew_pose *pose, int32_t joint, sinew_quat turn)
{
    const sinew_mat4 parent = sinew_pose_frame(pose, pose->rig->parts.joints.items[joint].parent);
    const sinew_vec3 axis = sinewi_axis_within(&parent, (sinew_vec3){turn.x, turn.y, turn.z});
    sinew_transform local = sinew_pose_local(pose, joint);
    local.rotation = sinew_quat_multiply((sinew_quat){axis.x, axis.y, axis.z, turn.w}, local.rotation);
    sinew_pose_set_local(pose, joint, &local);
}

void sinewi_shift_joint(sinew_pose *pose, int32_t joint, sinew_vec3 shift)
{
    sinew_mat4 parent = sinew_pose_frame(pose, pose->rig->parts.joints.items[joint].parent);
    if (sinew_mat4_invert(&parent, &parent)) {
        sinew_transform local = sinew_pose_local(pose, joint);
        local.translation = sinewi_vec3_add(local.translation, sinewi_mat4_apply_linear(&parent, shift));
        sinew_pose_set_local(pose, joint, &local);
    }
}
