/* locate.c: where a posed body's limbs are, and which of them a ray hits. */
#include "asset/pose.h"
#include "base/error.h"
#include "base/maths.h"
#include "body/block/block.h"
#include "sinew/update.h"

sinew_result sinewi_block_frames(const sinew_block *block, const sinew_posture *posture, const sinew_mat4 **out_frames,
                                 sinew_error *error)
{
    if (sinew_animator_rig(block->animator) != block->design->rig) {
        return SINEWI_REFUSE(error, "the body's animator has been moved to another rig; only the body may do that");
    }
    if (posture != NULL) {
        sinew_posture whole = {.size = sizeof whole};
        SINEWI_TRY(sinewi_desc_read(&whole, sizeof whole, posture, "sinew_posture", error));
        *out_frames = whole.frames;
        return whole.rig == block->design->rig && whole.frames != NULL
                   ? SINEW_OK
                   : SINEWI_REFUSE(error, "the posture must have frames, and be of the rig that the body has now");
    }
    /* The base pose has room for a frame a joint, which the mixer does not read. */
    sinew_pose *room = block->base;
    sinewi_pose_forget_frames(room);
    sinew_output output;
    sinew_output_init(&output, sizeof output);
    output.frames = (sinew_buffer){room->frames, (size_t)room->rig->parts.joints.count * sizeof(sinew_mat4), 0};
    *out_frames = room->frames;
    return sinew_animator_pose(block->animator, &output, error);
}

static sinew_mat4 middle_of(const sinewi_limb *limb, const sinew_mat4 *frames)
{
    const sinew_mat4 seat = sinew_transform_to_mat4(&limb->seat);
    return limb->rig_joint == SINEW_NONE ? seat : sinew_mat4_multiply(&frames[limb->rig_joint], &seat);
}

sinew_result sinew_block_locate(const sinew_block *block, const char *limb, const sinew_posture *posture,
                                sinew_mat4 *out_frame, sinew_error *error)
{
    SINEWI_NEED(block, error);
    SINEWI_NEED(out_frame, error);
    int32_t index;
    const sinew_mat4 *frames;
    SINEWI_TRY(sinewi_design_need(block->design, SINEWI_LIMBS, limb, &index, error));
    SINEWI_TRY(sinewi_block_frames(block, posture, &frames, error));
    *out_frame = middle_of(&block->design->limbs.items[index], frames);
    return SINEW_OK;
}

/* Narrows the stretch of the ray that lies between two faces. */
static void clip_to_slab(float origin, float direction, float size, float *enter, float *leave)
{
    if (direction == 0) {
        *leave = fabsf(origin) <= size / 2 ? *leave : -1;
        return;
    }
    const float first = (-size / 2 - origin) / direction, second = (size / 2 - origin) / direction;
    *enter = SINEWI_MAX(*enter, SINEWI_MIN(first, second));
    *leave = SINEWI_MIN(*leave, SINEWI_MAX(first, second));
}

/* Negative for a miss, and for a ray that starts inside. */
static float entry_distance(const sinewi_limb *limb, const sinew_mat4 *frames, sinew_vec3 origin, sinew_vec3 direction)
{
    sinew_mat4 inward = middle_of(limb, frames);
    if (!sinew_mat4_invert(&inward, &inward)) {
        return -1;
    }
    origin = sinew_mat4_apply(&inward, origin);
    inward.m[12] = inward.m[13] = inward.m[14] = 0;
    direction = sinew_mat4_apply(&inward, direction);
    float enter = -1, leave = INFINITY;
    clip_to_slab(origin.x, direction.x, limb->desc.dimensions.x, &enter, &leave);
    clip_to_slab(origin.y, direction.y, limb->desc.dimensions.y, &enter, &leave);
    clip_to_slab(origin.z, direction.z, limb->desc.dimensions.z, &enter, &leave);
    return enter <= leave ? enter : -1;
}

const sinew_block_limb *sinew_block_cast_ray(const sinew_block *block, const sinew_posture *posture, sinew_vec3 origin,
                                             sinew_vec3 direction, float *out_distance)
{
    const sinew_block_limb *hit = NULL;
    float nearest = 0;
    const sinew_mat4 *frames = NULL;
    const bool posed = block != NULL && sinewi_vec3_finite(origin) && sinewi_vec3_finite(direction) &&
                       sinewi_block_frames(block, posture, &frames, NULL) == SINEW_OK;
    for (int32_t i = 0; posed && i < block->design->limbs.count; i++) {
        const sinewi_limb *limb = &block->design->limbs.items[i];
        const float distance = limb->mesh && limb->desc.collides ? entry_distance(limb, frames, origin, direction) : -1;
        if (distance >= 0 && (hit == NULL || distance < nearest)) {
            hit = &limb->desc;
            nearest = distance;
        }
    }
    if (out_distance != NULL) {
        *out_distance = nearest;
    }
    return hit;
}
