/* anatomy.c: makes a rig's humanoid map, and answers questions about it. */
#include "asset/anatomy.h"

#include "asset/pose.h"
#include "base/error.h"

#include <string.h>

bool sinewi_joint_within(const sinew_rig *rig, int32_t joint, int32_t ancestor)
{
    while (joint > ancestor) {
        joint = rig->parts.joints.items[joint].parent;
    }
    return joint == ancestor;
}

int32_t sinewi_common_ancestor(const sinew_rig *rig, int32_t a, int32_t b)
{
    while (a != b) {
        int32_t *later = a > b ? &a : &b;
        *later = rig->parts.joints.items[*later].parent;
    }
    return a;
}

sinewi_limb_line sinewi_line_of_limb(const sinewi_anatomy *anatomy, int limb, const sinew_transform *frames)
{
    const sinew_anatomy_limb *own = &anatomy->limbs[limb];
    const sinew_vec3 socket = sinewi_frame_point(&frames[own->upper], anatomy->shapes[limb].socket);
    const sinew_vec3 tip = sinewi_frame_point(&frames[sinewi_last_bone(own)], own->tip);
    return (sinewi_limb_line){
        socket, own->lower != SINEW_NONE ? frames[own->lower].translation : sinewi_vec3_lerp(socket, tip, 0.5F), tip};
}

sinew_vec3 sinewi_between_sockets(const sinewi_anatomy *anatomy, int left_limb, const sinew_transform *frames)
{
    return sinewi_vec3_lerp(frames[anatomy->limbs[left_limb].upper].translation,
                            frames[anatomy->limbs[left_limb + 1].upper].translation, 0.5F);
}

static bool has_limb(const sinewi_anatomy *anatomy, int limb)
{
    return anatomy->limbs[limb].upper != SINEW_NONE && isnormal(anatomy->limbs[limb].length);
}

/* Animals' forelegs are often named as arms. They reach the ground, from a spine that lies across the legs. */
static void disown_forelegs(const sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy)
{
    for (int role = SINEW_ROLE_LEFT_COLLAR; role <= SINEW_ROLE_RIGHT_HAND; role++) {
        const sinew_joint *joint = sinew_rig_joint(rig, anatomy->joints[role]);
        if (joint != NULL && joint->role != SINEW_ROLE_AUTOMATIC) {
            return;
        }
    }
    sinew_vec3 tips[2];
    for (int i = 0; i < 2; i++) {
        tips[i] = sinewi_vec3_lerp(sinewi_line_of_limb(anatomy, 2 * i, rest).tip,
                                   sinewi_line_of_limb(anatomy, 2 * i + 1, rest).tip, 0.5F);
    }
    const sinew_vec3 hips = sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_LEG, rest);
    const sinew_vec3 shoulders = sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_ARM, rest);
    const sinew_vec3 legs = sinewi_vec3_subtract(hips, tips[1]), arms = sinewi_vec3_subtract(shoulders, tips[0]);
    const sinew_vec3 spine = sinewi_vec3_subtract(shoulders, hips);
    if (sinewi_vec3_angle(legs, spine) > SINEWI_DEGREES(55) && sinewi_vec3_angle(arms, spine) > SINEWI_DEGREES(55) &&
        sinewi_vec3_angle(legs, arms) < SINEWI_DEGREES(45) &&
        sinewi_vec3_length(arms) > 0.5F * sinewi_vec3_length(legs)) {
        anatomy->foreleg = anatomy->joints[SINEW_ROLE_LEFT_UPPER_ARM];
        for (int role = SINEW_ROLE_LEFT_COLLAR; role <= SINEW_ROLE_RIGHT_HAND; role++) {
            anatomy->joints[role] = SINEW_NONE;
        }
        sinewi_measure_limbs(rig, rest, anatomy);
    }
}

static bool is_complete(const sinewi_anatomy *anatomy)
{
    bool complete = anatomy->joints[SINEW_ROLE_HIPS] != SINEW_NONE && anatomy->joints[SINEW_ROLE_CHEST] != SINEW_NONE;
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        complete &= has_limb(anatomy, i);
    }
    return complete;
}

bool sinewi_find_anatomy(sinew_rig *rig, sinewi_arena *scratch)
{
    const int32_t count = rig->parts.joints.count;
    sinewi_anatomy *anatomy = SINEWI_NEW(&rig->parts.arena, sinewi_anatomy, 1);
    sinew_transform *rest = SINEWI_NEW(scratch, sinew_transform, count);
    if (anatomy == NULL || rest == NULL) {
        return false;
    }
    for (int32_t j = 0; j < count; j++) {
        const sinew_joint *joint = &rig->parts.joints.items[j];
        rest[j] = sinewi_frame_of(rest, joint->parent, joint->rest);
        anatomy->has_shapes |= !sinewi_box_is_empty(joint->bounds);
    }
    if (!sinewi_find_roles(rig, rest, anatomy, scratch)) {
        return false;
    }
    anatomy->foreleg = SINEW_NONE;
    sinewi_measure_limbs(rig, rest, anatomy);
    if (is_complete(anatomy)) {
        disown_forelegs(rig, rest, anatomy);
    }
    sinew_anatomy *facts = &anatomy->facts;
    *facts = (sinew_anatomy){sizeof *facts, is_complete(anatomy), .root = anatomy->joints[SINEW_ROLE_HIPS]};
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        if (has_limb(anatomy, i)) {
            facts->root = sinewi_common_ancestor(rig, facts->root, anatomy->limbs[i].upper);
            facts->leg_length +=
                i < SINEWI_FIRST_LEG ? 0 : anatomy->limbs[i].length / (has_limb(anatomy, i ^ 1) ? 2 : 1);
        }
    }
    rig->anatomy = anatomy;
    return sinewi_find_reference(rig, rest, anatomy, scratch);
}

const sinew_anatomy *sinew_rig_anatomy(const sinew_rig *rig)
{
    return rig ? &rig->anatomy->facts : NULL;
}

int32_t sinew_rig_find_role(const sinew_rig *rig, sinew_role role)
{
    return rig && (uint32_t)role < SINEWI_ROLE_COUNT ? rig->anatomy->joints[role] : SINEW_NONE;
}

const sinew_anatomy_limb *sinew_rig_limb(const sinew_rig *rig, sinew_anatomy_limb_kind kind)
{
    return rig && (uint32_t)kind < SINEWI_LIMB_COUNT && has_limb(rig->anatomy, (int)kind) ? &rig->anatomy->limbs[kind]
                                                                                          : NULL;
}

const char *sinew_role_name(sinew_role role)
{
    static const char *const names[SINEWI_ROLE_COUNT] = {[SINEW_ROLE_HIPS] = "hips",
                                                         "spine",
                                                         "chest",
                                                         "neck",
                                                         "head",
                                                         "leftCollar",
                                                         "leftUpperArm",
                                                         "leftLowerArm",
                                                         "leftHand",
                                                         "rightCollar",
                                                         "rightUpperArm",
                                                         "rightLowerArm",
                                                         "rightHand",
                                                         "leftUpperLeg",
                                                         "leftLowerLeg",
                                                         "leftFoot",
                                                         "leftToes",
                                                         "rightUpperLeg",
                                                         "rightLowerLeg",
                                                         "rightFoot",
                                                         "rightToes"};
    return (uint32_t)role < SINEWI_ROLE_COUNT ? names[role] : NULL;
}

sinew_result sinew_rig_require_humanoid(const sinew_rig *rig, sinew_error *error)
{
    SINEWI_NEED(rig, error);
    const sinewi_anatomy *anatomy = rig->anatomy;
    if (anatomy->facts.is_humanoid) {
        return SINEW_OK;
    }
    char missing[160] = "", reason[320] = "";
    for (int i = -2; i < SINEWI_LIMB_COUNT; i++) {
        const int role = i >= 0 ? sinewi_upper_role(i) : i == -2 ? SINEW_ROLE_HIPS : SINEW_ROLE_CHEST;
        const size_t used = strlen(missing);
        if (i >= 0 ? !has_limb(anatomy, i) : anatomy->joints[role] == SINEW_NONE) {
            sinewi_format(missing + used, sizeof missing - used, "%s%s", used ? ", " : "",
                          sinew_role_name((sinew_role)role));
        }
        if (i >= 0 && !has_limb(anatomy, i) && anatomy->joints[role] != SINEW_NONE) {
            sinewi_format(reason, sizeof reason, " (\"%.200s\" has no length)",
                          sinewi_slot_name(rig, anatomy->joints[role]));
        }
    }
    if (anatomy->foreleg != SINEW_NONE) {
        sinewi_format(reason, sizeof reason, " (\"%.200s\" is stood on, as a foreleg)",
                      sinewi_slot_name(rig, anatomy->foreleg));
    }
    return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "the rig is not a humanoid: nothing was found for %s%s", missing,
                       reason);
}

sinew_result sinew_pose_set_reference(sinew_pose *pose, sinew_error *error)
{
    SINEWI_NEED(pose, error);
    SINEWI_TRY(sinew_rig_require_humanoid(pose->rig, error));
    const sinew_transform *reference = pose->rig->anatomy->reference;
    sinew_pose_reset(pose);
    for (int32_t j = 0; j < pose->rig->parts.joints.count; j++) {
        const sinew_joint *joint = &pose->rig->parts.joints.items[j];
        sinew_transform local = sinewi_local_of(reference, joint->parent, reference[j]);
        local.scale = joint->rest.scale;
        sinew_pose_set_local(pose, j, &local);
    }
    return SINEW_OK;
}
