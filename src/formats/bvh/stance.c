/* stance.c: a BVH file says neither which way is up nor whether its zero angles are a pose that a body
 * could hold. Both are worked out from its skeleton and its motion. */
#include "base/frames.h"
#include "formats/bvh/reader.h"
#include "sinew/anatomy.h"

enum { FRAMES_LOOKED_AT = 16 };

static const bvh_joint *joint_in_role(const bvh_reader *reader, const sinew_rig *rig, sinew_role role)
{
    const int32_t index = sinew_rig_find_role(rig, role);
    for (const bvh_joint *joint = reader->joints.items; joint < reader->joints.items + reader->joints.count; joint++) {
        if (!joint->is_end_site && joint->index == index) {
            return joint;
        }
    }
    return NULL;
}

static const bvh_joint *parent_of(const bvh_reader *reader, const bvh_joint *joint)
{
    return joint->parent == SINEW_NONE ? NULL : &reader->joints.items[joint->parent];
}

/* The way from one joint to another while every angle is zero. Zero when either is missing. */
static sinew_vec3 unturned_way(const bvh_reader *reader, const sinew_rig *rig, sinew_role from, sinew_role to)
{
    const bvh_joint *ends[2] = {joint_in_role(reader, rig, from), joint_in_role(reader, rig, to)};
    sinew_vec3 way = {0, 0, 0};
    for (int i = 0; i < 2 && ends[0] != NULL && ends[1] != NULL; i++) {
        for (const bvh_joint *joint = ends[i]; joint != NULL; joint = parent_of(reader, joint)) {
            way = sinewi_vec3_add(way, sinewi_vec3_scale(joint->offset, i == 0 ? -1 : 1));
        }
    }
    return sinewi_vec3_direction(way);
}

/* MotionBuilder and others lay every bone along one axis, which puts the legs up beside the spine. */
static bool is_folded(const bvh_reader *reader, const sinew_rig *rig, sinew_vec3 spine)
{
    const sinew_vec3 left = unturned_way(reader, rig, SINEW_ROLE_LEFT_UPPER_LEG, SINEW_ROLE_LEFT_LOWER_LEG);
    const sinew_vec3 right = unturned_way(reader, rig, SINEW_ROLE_RIGHT_UPPER_LEG, SINEW_ROLE_RIGHT_LOWER_LEG);
    return fmaxf(sinewi_vec3_dot(spine, left), sinewi_vec3_dot(spine, right)) > 0.5F;
}

static sinew_quat turn_at(const bvh_reader *reader, const bvh_joint *joint, int32_t frame)
{
    sinew_quat turn = {0, 0, 0, 1};
    for (; joint != NULL; joint = parent_of(reader, joint)) {
        turn = sinewi_quat_times(sinewi_bvh_rotation(reader, joint, frame), turn);
    }
    return turn;
}

static sinew_vec3 travel_at(const bvh_reader *reader, const bvh_joint *joint, int32_t frame)
{
    float xyz[3] = {0};
    for (; joint != NULL; joint = parent_of(reader, joint)) {
        for (int32_t c = 0; c < joint->channel_count; c++) {
            const int channel = joint->channels[c];
            xyz[channel % 3] += channel / 3 == BVH_POSITION ? sinewi_bvh_row(reader, joint, frame)[c] : 0;
        }
    }
    return sinewi_vec3_load(xyz);
}

static bool has_z_up(const bvh_reader *reader, const sinew_rig *rig, sinew_vec3 spine)
{
    const bvh_joint *hips = joint_in_role(reader, rig, SINEW_ROLE_HIPS);
    float lean = reader->frame_count > 0 ? 0 : spine.z;
    sinew_vec3 place = {0, 0, 0};
    for (int64_t i = 0; reader->frame_count > 0 && i < FRAMES_LOOKED_AT; i++) {
        const int32_t frame = (int32_t)(i * reader->frame_count / FRAMES_LOOKED_AT);
        lean += sinewi_quat_apply(turn_at(reader, hips, frame), spine).z / FRAMES_LOOKED_AT;
        place = sinewi_vec3_add(place, sinewi_vec3_scale(travel_at(reader, hips, frame), 1.0F / FRAMES_LOOKED_AT));
    }
    /* One that is built along Y may only be lying down, unless its hips keep a leg's length up Z and off the floor of
     * Y. */
    const float leg = sinew_rig_anatomy(rig)->leg_length;
    const bool stands_on_z =
        place.z > 0.7F * leg && place.z < 1.4F * leg && (place.y < 0.05F * leg || place.y > 0.3F * leg);
    return lean > 0.7F && (spine.y < 0.7F || stands_on_z);
}

bvh_stance sinewi_bvh_find_stance(const bvh_reader *reader, const sinew_rig *rig)
{
    const sinew_vec3 spine = unturned_way(reader, rig, SINEW_ROLE_HIPS, SINEW_ROLE_CHEST);
    bvh_stance stance = {.rests_in_first_frame = reader->frame_count > 0 && is_folded(reader, rig, spine)};
    const bool is_body = stance.rests_in_first_frame || sinew_rig_anatomy(rig)->is_humanoid;
    stance.stands_upright = is_body && reader->source->desc.stand_upright && has_z_up(reader, rig, spine);
    stance.is_built_along_y = spine.y >= 0.7F;
    return stance;
}
