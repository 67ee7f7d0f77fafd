#include "scene/posture.h"

#include "base/error.h"
#include "base/maths.h"

void sinew_posture_init(sinew_posture *posture, size_t size)
{
    static const sinew_posture defaults = {0};
    sinewi_desc_init(posture, size, &defaults, sizeof defaults);
}

sinew_result sinewi_read_posture(const sinew_posture *given, sinew_posture *out_posture, sinew_error *error)
{
    SINEWI_READ_DESC(sinew_posture, posture, given, error);
    if (posture.rig == NULL) {
        return SINEWI_REFUSE(error, "a posture needs a rig");
    }
    *out_posture = posture;
    return SINEW_OK;
}

/* From frame * offset. */
static bool take_off(const sinew_mat4 *product, sinew_mat4 offset, sinew_mat4 *out_frame)
{
    if (!sinew_mat4_invert(&offset, &offset)) {
        return false;
    }
    *out_frame = sinew_mat4_multiply(product, &offset);
    return true;
}

/* From its parts or its palette. False when they say nothing of the joint itself. */
static bool told_frame(const sinew_posture *posture, int32_t joint, sinew_mat4 *out_frame)
{
    const sinew_rig *rig = posture->rig;
    if (posture->parts != NULL &&
        take_off(&posture->parts[joint], sinew_transform_to_mat4(&rig->parts.joints.items[joint].part), out_frame)) {
        return true;
    }
    for (int32_t i = 0; posture->palette != NULL && i < rig->parts.palette_count; i++) {
        if (rig->palette_joints[i] == joint && take_off(&posture->palette[i], rig->inverse_binds[i], out_frame)) {
            return true;
        }
    }
    return false;
}

sinew_mat4 sinewi_posture_frame(const sinew_posture *posture, int32_t joint)
{
    if (posture->frames != NULL) {
        return posture->frames[joint];
    }
    const sinew_joint *joints = posture->rig->parts.joints.items;
    sinew_mat4 above = sinew_mat4_identity(), below = above;
    for (; joint != SINEW_NONE && !told_frame(posture, joint, &above); joint = joints[joint].parent) {
        const sinew_mat4 rest = sinew_transform_to_mat4(&joints[joint].rest);
        below = sinew_mat4_multiply(&rest, &below);
    }
    return sinew_mat4_multiply(&above, &below);
}

sinew_mat4 sinewi_posture_part(const sinew_posture *posture, int32_t joint)
{
    if (posture->parts != NULL) {
        return posture->parts[joint];
    }
    const sinew_mat4 frame = sinewi_posture_frame(posture, joint);
    const sinew_rig *rig = posture->rig;
    return rig->has_part_offsets ? sinewi_mat4_moved_by(&frame, &rig->parts.joints.items[joint].part) : frame;
}

void sinewi_posture_frames(const sinew_posture *posture, sinew_mat4 *frames)
{
    const sinew_mat4 origin = sinew_mat4_identity();
    for (int32_t j = 0; j < posture->rig->parts.joints.count; j++) {
        const sinew_joint *joint = &posture->rig->parts.joints.items[j];
        if (!told_frame(posture, j, &frames[j])) {
            frames[j] =
                sinewi_mat4_moved_by(joint->parent == SINEW_NONE ? &origin : &frames[joint->parent], &joint->rest);
        }
    }
}
