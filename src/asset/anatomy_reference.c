/* anatomy_reference.c: stands a body in a T. Two rigs in that pose are doing the same thing, whatever
 * their rests and axes, so it is what retargeting measures every turn from. */
#include "asset/anatomy.h"

typedef struct posing {
    const sinew_rig *rig;
    sinewi_anatomy *anatomy;
    const sinew_transform *rest;
    sinew_transform *frames;
    int32_t *carriers, *order;
    bool *marks;
    int32_t count;
} posing;

static bool carries(const posing *p, int32_t carrier, int32_t joint)
{
    while (joint != SINEW_NONE && joint != carrier) {
        joint = p->carriers[joint];
    }
    return joint == carrier;
}

static void attach(posing *p, int32_t joint, int32_t neighbour)
{
    if (joint == SINEW_NONE || neighbour == SINEW_NONE || carries(p, neighbour, joint) ||
        carries(p, joint, neighbour)) {
        return;
    }
    p->carriers[joint] = neighbour;
}

static bool find_carriers(posing *p, sinewi_arena *scratch)
{
    const int32_t *joints = p->anatomy->joints;
    for (int32_t j = 0; j < p->count; j++) {
        p->carriers[j] = p->rig->parts.joints.items[j].parent;
    }
    attach(p, joints[SINEW_ROLE_CHEST], joints[SINEW_ROLE_HIPS]);
    attach(p, joints[SINEW_ROLE_NECK], joints[SINEW_ROLE_CHEST]);
    attach(p, joints[SINEW_ROLE_HEAD], joints[SINEW_ROLE_CHEST]);
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        const sinew_anatomy_limb *limb = &p->anatomy->limbs[i];
        if (i < SINEWI_FIRST_LEG) {
            attach(p, joints[sinewi_upper_role(i) - 1], joints[SINEW_ROLE_CHEST]);
        }
        attach(p, limb->upper, joints[i < SINEWI_FIRST_LEG ? SINEW_ROLE_CHEST : SINEW_ROLE_HIPS]);
        attach(p, limb->lower, limb->upper);
        attach(p, limb->end, sinewi_last_bone(limb));
        attach(p, limb->toes, limb->end);
    }
    int32_t *waiting = SINEWI_NEW(scratch, int32_t, p->count);
    for (int32_t j = 0, placed = 0; waiting != NULL && j < p->count; j++) {
        int32_t depth = 0;
        for (int32_t at = j; at != SINEW_NONE && !p->marks[at]; at = p->carriers[at]) {
            p->marks[at] = true;
            waiting[depth++] = at;
        }
        while (depth > 0) {
            p->order[placed++] = waiting[--depth];
        }
    }
    return waiting != NULL;
}

/* Turns a joint about its own origin, with all that it carries. */
static void swing(posing *p, int32_t joint, sinew_quat turn)
{
    const sinew_vec3 pivot = p->frames[joint].translation;
    for (int32_t i = 0; i < p->count; i++) {
        const int32_t j = p->order[i];
        p->marks[j] = j == joint || (p->carriers[j] != SINEW_NONE && p->marks[p->carriers[j]]);
        if (p->marks[j]) {
            const sinew_vec3 offset = sinewi_vec3_subtract(p->frames[j].translation, pivot);
            p->frames[j].translation = sinewi_vec3_add(pivot, sinew_quat_rotate(turn, offset));
            p->frames[j].rotation = sinew_quat_normalize(sinew_quat_multiply(turn, p->frames[j].rotation));
        }
    }
}

/* Which way the joint was turned when the skin was bound to it. False when the skin does not use it. */
static bool bind_turn(const sinew_skin *skin, int32_t joint, sinew_quat *turn)
{
    for (int32_t i = 0; i < skin->joint_count; i++) {
        if (skin->joints[i] == joint) {
            sinew_transform unbind;
            sinew_quat shear;
            const bool sheared = sinewi_mat4_decompose(&skin->inverse_binds[i], &unbind, &shear);
            *turn = sinew_quat_inverse(unbind.rotation);
            return !sheared && unbind.scale.x > 0 && unbind.scale.y > 0 && unbind.scale.z > 0;
        }
    }
    return false;
}

/* A file's rest may be some frame of its motion, where its bind pose is a stance. False, with nothing
 * changed, when the two agree or the skin does not cover the body. */
static bool take_bind_pose(posing *p, const sinew_skin *skin)
{
    const int32_t *joints = p->anatomy->joints, hips = joints[SINEW_ROLE_HIPS];
    sinew_quat bound, first = {0, 0, 0, 1};
    if (!bind_turn(skin, hips, &bound)) {
        return false;
    }
    const sinew_quat to_model = sinewi_quat_change(bound, p->rest[hips].rotation);
    bool differs = false;
    for (int role = SINEW_ROLE_HIPS; role < SINEWI_ROLE_COUNT; role++) {
        if (joints[role] != SINEW_NONE && bind_turn(skin, joints[role], &first)) {
            differs |= sinewi_quat_apart(sinew_quat_multiply(to_model, first), p->rest[joints[role]].rotation) >
                       SINEWI_DEGREES(4);
        }
    }
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        differs &= bind_turn(skin, p->anatomy->limbs[i].upper, &first);
    }
    const sinew_quat upright = sinewi_quat_square(to_model);
    for (int32_t i = 0; differs && i < p->count; i++) {
        const int32_t j = p->order[i], carrier = p->carriers[j];
        p->marks[j] = j == hips || (carrier != SINEW_NONE && p->marks[carrier]);
        p->frames[j] = sinewi_frame_of(p->frames, carrier, sinewi_local_of(p->rest, carrier, p->rest[j]));
        if (p->marks[j] && bind_turn(skin, j, &bound)) {
            p->frames[j].rotation = sinew_quat_multiply(upright, bound);
        }
    }
    return differs;
}

/* Whether a pose is caught in some motion, with its legs unlike each other. */
static bool is_in_motion(const posing *p)
{
    sinew_vec3 legs[2];
    for (int side = 0; side < 2; side++) {
        const sinewi_limb_line line = sinewi_line_of_limb(p->anatomy, SINEWI_FIRST_LEG + side, p->frames);
        legs[side] = sinewi_vec3_reject(sinewi_vec3_subtract(line.tip, line.socket), p->anatomy->facts.right);
    }
    return sinewi_vec3_apart(legs[0], legs[1]) > 0.15F * p->anatomy->facts.leg_length;
}

/* Squares the line between two limbs' sockets to the body, by turning a joint below them. */
static void square_up(posing *p, int32_t joint, int left_limb)
{
    const sinew_anatomy_limb *limbs = &p->anatomy->limbs[left_limb];
    const sinew_vec3 across =
        sinewi_vec3_subtract(p->frames[limbs[1].upper].translation, p->frames[limbs[0].upper].translation);
    swing(p, joint, sinewi_quat_between(across, p->anatomy->facts.right));
}

/* With no bind pose to go by, the trunk is stood up as well as its joints' places allow. */
static void stand_up(posing *p)
{
    const int32_t *joints = p->anatomy->joints, hips = joints[SINEW_ROLE_HIPS];
    square_up(p, hips, SINEW_ANATOMY_LEFT_LEG);
    const sinew_vec3 lean = sinewi_vec3_subtract(sinewi_between_sockets(p->anatomy, SINEW_ANATOMY_LEFT_ARM, p->frames),
                                                 sinewi_between_sockets(p->anatomy, SINEW_ANATOMY_LEFT_LEG, p->frames));
    swing(p, hips, sinewi_quat_between(sinewi_vec3_reject(lean, p->anatomy->facts.right), p->anatomy->facts.up));
    if (joints[SINEW_ROLE_CHEST] != hips) {
        square_up(p, joints[joints[SINEW_ROLE_SPINE] != SINEW_NONE ? SINEW_ROLE_SPINE : SINEW_ROLE_CHEST],
                  SINEW_ANATOMY_LEFT_ARM);
    }
}

static void straighten(posing *p, int index)
{
    sinewi_anatomy *anatomy = p->anatomy;
    sinew_anatomy_limb *limb = &anatomy->limbs[index];
    const bool is_leg = index >= SINEWI_FIRST_LEG, has_end = limb->end != SINEW_NONE;
    const sinew_vec3 way =
        is_leg ? sinewi_vec3_scale(anatomy->facts.up, -1) : sinewi_vec3_scale(anatomy->facts.right, index % 2 ? 1 : -1);
    sinewi_limb_line line = sinewi_line_of_limb(anatomy, index, p->frames);
    /* A modelled foot is flat already. A bare skeleton's is square to its leg, however that is splayed. */
    sinew_quat foot = has_end ? p->frames[limb->end].rotation : (sinew_quat){0, 0, 0, 1};
    if (!anatomy->has_shapes) {
        foot = sinew_quat_multiply(sinewi_quat_between(sinewi_vec3_subtract(line.tip, line.socket), way), foot);
    }
    swing(p, limb->upper, sinewi_quat_between(sinewi_vec3_subtract(line.middle, line.socket), way));

    /* A limb that is plainly bent shows its hinge, which is then rolled to where everyone's is. */
    sinew_vec3 bends_to = sinewi_vec3_scale(anatomy->facts.forward, is_leg ? -1 : 1);
    line = sinewi_line_of_limb(anatomy, index, p->frames);
    const sinew_vec3 lower = sinewi_vec3_subtract(line.tip, line.middle);
    if (sinewi_vec3_angle(lower, way) > SINEWI_DEGREES(25)) {
        const sinew_vec3 bent = sinewi_vec3_direction(sinewi_vec3_reject(lower, way));
        if (sinewi_vec3_angle(bent, bends_to) < SINEWI_DEGREES(110)) {
            swing(p, limb->upper, sinewi_quat_between(bent, bends_to));
        } else {
            bends_to = bent;
        }
    }
    if (limb->lower != SINEW_NONE) {
        line = sinewi_line_of_limb(anatomy, index, p->frames);
        swing(p, limb->lower, sinewi_quat_between(sinewi_vec3_subtract(line.tip, line.middle), way));
    }
    if (is_leg && has_end) {
        swing(p, limb->end, sinewi_quat_change(p->frames[limb->end].rotation, foot));
    }
    const sinew_transform *upper = &p->frames[limb->upper];
    limb->pole = sinewi_vec3_direction(sinewi_frame_local_vector(upper, sinewi_vec3_scale(bends_to, -1)));
    limb->hinge = sinewi_vec3_direction(sinewi_vec3_cross(limb->pole, sinewi_frame_local_vector(upper, way)));
}

static float tips_level(const posing *p, const sinew_transform *frames)
{
    float level = INFINITY;
    for (int i = SINEWI_FIRST_LEG; i < SINEWI_LIMB_COUNT; i++) {
        if (p->anatomy->limbs[i].upper != SINEW_NONE) {
            level = fminf(level, sinewi_vec3_dot(sinewi_line_of_limb(p->anatomy, i, frames).tip, p->anatomy->facts.up));
        }
    }
    return isfinite(level) ? level : 0;
}

static void raise_body(posing *p, float height)
{
    for (int32_t i = 0; i < p->count; i++) {
        const int32_t j = p->order[i];
        p->marks[j] =
            j == p->anatomy->joints[SINEW_ROLE_HIPS] || (p->carriers[j] != SINEW_NONE && p->marks[p->carriers[j]]);
        if (p->marks[j]) {
            p->frames[j].translation =
                sinewi_vec3_add(p->frames[j].translation, sinewi_vec3_scale(p->anatomy->facts.up, height));
        }
    }
}

bool sinewi_find_reference(sinew_rig *rig, const sinew_transform *rest, sinewi_anatomy *anatomy, sinewi_arena *scratch)
{
    const int32_t count = rig->parts.joints.count;
    sinewi_arena *home = anatomy->facts.is_humanoid ? &rig->parts.arena : scratch;
    posing p = {rig,
                anatomy,
                rest,
                SINEWI_NEW(home, sinew_transform, count),
                SINEWI_NEW(home, int32_t, count),
                SINEWI_NEW(home, int32_t, count),
                SINEWI_NEW(scratch, bool, count),
                count};
    if (!p.frames || !p.carriers || !p.order || !p.marks || !find_carriers(&p, scratch)) {
        return false;
    }
    for (int32_t j = 0; j < count; j++) {
        p.frames[j] = rest[j];
    }
    bool posed = false;
    for (int32_t s = 0; anatomy->facts.is_humanoid && !posed && s < rig->parts.skins.count; s++) {
        posed = take_bind_pose(&p, &rig->parts.skins.items[s]);
    }
    sinewi_measure_facing(rig, p.frames, posed, anatomy);
    const bool caught = anatomy->facts.is_humanoid && !anatomy->has_shapes && !posed && is_in_motion(&p);
    if (caught) {
        sinewi_measure_facing(rig, p.frames, true, anatomy);
        stand_up(&p);
    }

    const float leg = anatomy->facts.leg_length, soles = sinewi_measure_soles(rig, p.frames, anatomy);
    const float sole_height = tips_level(&p, p.frames) - soles;
    const bool near_zero = fabsf(soles) < 0.3F * leg;
    anatomy->stands = anatomy->has_shapes || (near_zero && !caught);
    anatomy->facts.floor = !anatomy->stands || (posed && near_zero) ? 0 : soles;
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        if (anatomy->limbs[i].upper != SINEW_NONE) {
            straighten(&p, i);
        }
    }
    float level = tips_level(&p, p.frames) - sole_height;
    if (anatomy->facts.is_humanoid) {
        /* A bare skeleton's feet have turned with its legs, so its soles have moved. */
        level = anatomy->stands ? level : sinewi_measure_soles(rig, p.frames, anatomy);
        raise_body(&p, anatomy->facts.floor - level);
        level = anatomy->facts.floor;
        anatomy->reference = p.frames;
        anatomy->carriers = p.carriers;
        anatomy->order = p.order;
    }
    sinewi_measure_reference(rig, p.frames, level, anatomy);
    return true;
}
