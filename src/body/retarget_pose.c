/* retarget_pose.c: one moment of the source as a posture, and the target in that posture. */
#include "body/retarget.h"

/* In legs: how high the source's hands and head must be for no target's to reach the floor. */
#define OUT_OF_REACH 0.7F
/* In legs a second. */
#define LIFT_SPEED 1.5F

static sinew_vec3 way_between(const sinewi_anatomy *anatomy, sinew_vec3 from, sinew_vec3 to)
{
    return sinewi_quat_unrotate(anatomy->from_body, sinewi_vec3_subtract(to, from));
}

static sinew_vec3 lean_of(const sinewi_anatomy *anatomy, const sinew_transform *frames)
{
    return way_between(anatomy, sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_LEG, frames),
                       sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_ARM, frames));
}

/* What a body may be standing on when it is not on its feet. */
static float lowest_rest_of(const sinewi_anatomy *anatomy, const sinew_transform *frames)
{
    const sinew_anatomy *facts = &anatomy->facts;
    const int32_t head = sinewi_top_joint(anatomy);
    const sinew_transform *upright = &anatomy->reference[head];
    const float rise = facts->floor + facts->height - sinewi_vec3_dot(upright->translation, facts->up);
    const sinew_vec3 crown = sinewi_frame_local_vector(upright, sinewi_vec3_scale(facts->up, rise));
    const sinew_vec3 points[] = {sinewi_frame_point(&frames[head], crown),
                                 sinewi_line_of_limb(anatomy, SINEW_ANATOMY_LEFT_ARM, frames).tip,
                                 sinewi_line_of_limb(anatomy, SINEW_ANATOMY_RIGHT_ARM, frames).tip,
                                 sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_ARM, frames),
                                 sinewi_between_sockets(anatomy, SINEW_ANATOMY_LEFT_LEG, frames)};
    float lowest = INFINITY;
    for (size_t i = 0; i < SINEWI_COUNT(points); i++) {
        lowest = fminf(lowest, sinewi_vec3_dot(points[i], facts->up));
    }
    return (lowest - facts->floor) / facts->leg_length;
}

/* The turn, swung the least that makes a bone which pointed `way` in the reference point `wanted`. */
static sinew_quat aim(sinew_quat turn, sinew_vec3 way, sinew_vec3 wanted)
{
    return sinewi_quat_times(sinewi_quat_between(sinewi_quat_apply(turn, way), wanted), turn);
}

/* Turns alone miss where a clip slides its joints, or bends a bone that comes in pieces. */
static void aim_limb(const sinewi_retargeting *r, int index, sinew_quat *turns)
{
    const sinew_anatomy_limb *limb = &r->to->limbs[index];
    const sinewi_limb_line line = sinewi_line_of_limb(r->from, index, r->source.frames);
    const sinew_vec3 way = index >= SINEWI_FIRST_LEG ? (sinew_vec3){0, -1, 0} : (sinew_vec3){index % 2 ? 1 : -1, 0, 0};
    const bool one_piece = limb->lower == SINEW_NONE;
    sinew_quat *upper = &turns[r->link_of[limb->upper]];
    *upper = aim(*upper, way, way_between(r->from, line.socket, one_piece ? line.tip : line.middle));
    if (!one_piece) {
        sinew_quat *lower = &turns[r->link_of[limb->lower]];
        *lower = aim(*lower, way, way_between(r->from, line.middle, line.tip));
    }
}

void sinewi_read_source(sinewi_retargeting *r, int32_t sample)
{
    const sinewi_anatomy *from = r->from;
    const sinew_transform *frames = r->source.frames;
    sinew_quat *turns = sinewi_turns_of(r, sample);
    for (int32_t i = 0; i < r->link_count; i++) {
        const sinewi_link *link = &r->links[i];
        turns[i] = sinewi_body_turn(from, frames, link->from);
        if (link->to != link->from) {
            turns[i] = sinew_quat_slerp(turns[i], sinewi_body_turn(from, frames, link->to), link->fraction);
        }
    }
    for (int i = 0; i < SINEWI_LIMB_COUNT; i++) {
        aim_limb(r, i, turns);
    }
    /* Each body keeps the lean of its own build, so that a stooped one is not straightened. */
    const sinew_quat middle = sinew_quat_slerp(sinewi_body_turn(from, frames, from->joints[SINEW_ROLE_HIPS]),
                                               sinewi_body_turn(from, frames, from->joints[SINEW_ROLE_CHEST]), 0.5F);
    const sinew_quat lean = aim(middle, lean_of(from, from->reference), lean_of(from, frames));
    r->postures[sample] =
        (sinewi_posture){sinewi_to_body(from, sinewi_between_sockets(from, SINEW_ANATOMY_LEFT_LEG, frames)),
                         sinewi_quat_apply(lean, lean_of(r->to, r->to->reference)), lowest_rest_of(from, frames), 0};
    r->source_feet[sample] = sinewi_feet_at(from, frames);
}

void sinewi_ground_posture(sinewi_retargeting *r, int32_t sample, const sinewi_ground *ground)
{
    r->postures[sample].lowest_rest -= ground->level;
    for (int side = 0; side < 2; side++) {
        const sinew_anatomy_limb *leg = &r->to->limbs[SINEWI_FIRST_LEG + side];
        /* A captured foot that is under the floor was mismeasured. */
        sinewi_footprint *foot = &r->source_feet[sample].sides[side];
        sinewi_raise_foot(foot, r->from->stands ? 0 : fmaxf(-0.02F - sinewi_foot_height(foot), 0));
        const int32_t joints[2] = {leg->end, leg->toes};
        for (int i = 0; i < 2; i++) {
            if (joints[i] != SINEW_NONE && r->link_of[joints[i]] != SINEW_NONE) {
                sinew_quat *turn = &sinewi_turns_of(r, sample)[r->link_of[joints[i]]];
                *turn = sinewi_quat_times(*turn, ground->flat[side]);
            }
        }
    }
}

/* Poses the target with its hips' joint where the reference has it. */
static void compose(sinewi_retargeting *r, const sinew_quat *turns)
{
    const sinew_quat from_body = r->to->from_body;
    for (const sinewi_moved_joint *m = r->moved; m < r->moved + r->moved_count; m++) {
        sinew_transform frame = sinewi_frame_of(r->frames, m->carrier, m->offset);
        if (m->link != SINEW_NONE) {
            const sinew_vec3 pivot = sinewi_frame_point(&frame, m->pivot);
            const sinew_quat upright =
                sinewi_quat_times(sinewi_quat_undo(from_body), r->to->reference[m->joint].rotation);
            frame.rotation = sinewi_quat_times(from_body, sinewi_quat_times(turns[m->link], upright));
            frame.translation = sinewi_vec3_subtract(pivot, sinewi_frame_vector(&frame, m->pivot));
        }
        r->frames[m->joint] = frame;
    }
}

void sinewi_lean_spine(sinewi_retargeting *r, int32_t sample)
{
    /* Part of the line from hips to shoulders lies below the spine, so each swing falls a little short. */
    enum { MOST_SWINGS = 6 };
    sinew_quat *turns = sinewi_turns_of(r, sample);
    for (int swings = 0; swings < MOST_SWINGS; swings++) {
        compose(r, turns);
        const sinew_quat swing = sinewi_quat_between(lean_of(r->to, r->frames), r->postures[sample].lean);
        for (int32_t i = 0; i < r->link_count; i++) {
            turns[i] = r->links[i].bends_spine ? sinewi_quat_times(swing, turns[i]) : turns[i];
        }
        if (swing.x * swing.x + swing.y * swing.y + swing.z * swing.z < 1e-6F) {
            break;
        }
    }
}

void sinewi_pose_target(sinewi_retargeting *r, int32_t sample)
{
    const sinewi_anatomy *to = r->to;
    const sinewi_posture *posture = &r->postures[sample];
    compose(r, sinewi_turns_of(r, sample));
    const sinewi_feet feet = sinewi_feet_at(to, r->frames);
    const float wanted = sinewi_lowest_foot(&r->source_feet[sample]), reached = sinewi_lowest_foot(&feet);
    float rise = wanted - reached;
    /* In a handstand it is the hands that must meet the floor. */
    const float off_feet = sinewi_ramp(wanted - posture->lowest_rest, 0, 0.4F);
    if (off_feet > 0) {
        rise += off_feet * (posture->lowest_rest - fminf(reached, lowest_rest_of(to, r->frames)) - rise);
    }
    const sinew_vec3 hips = sinewi_between_sockets(to, SINEW_ANATOMY_LEFT_LEG, r->frames);
    const sinew_vec3 place = {posture->hips.x, sinewi_to_body(to, hips).y + rise + posture->lift, posture->hips.z};
    const sinew_vec3 shift = sinewi_vec3_subtract(sinewi_from_body(to, place), hips);
    for (int32_t i = 0; i < r->moved_count; i++) {
        sinew_vec3 *position = &r->frames[r->moved[i].joint].translation;
        *position = sinewi_vec3_add(*position, shift);
    }
}

/* A foot that is planted stays down, even if a hand then goes through the floor. */
static float lift_needed(sinewi_retargeting *r, int32_t sample)
{
    const sinewi_footprint *feet = r->source_feet[sample].sides;
    const float freedom = 1 - fmaxf(feet[0].planted, feet[1].planted), lowest = r->postures[sample].lowest_rest;
    if (freedom == 0 || lowest > OUT_OF_REACH) {
        return 0;
    }
    sinewi_pose_target(r, sample);
    return freedom * fmaxf(fminf(lowest, 0) - lowest_rest_of(r->to, r->frames), 0);
}

void sinewi_clear_floor(sinewi_retargeting *r, bool repeats)
{
    const int32_t last = r->times.count - 1;
    sinewi_posture *postures = r->postures;
    for (int32_t i = 0; i <= last; i++) {
        postures[i].lift = lift_needed(r, i);
    }
    /* Each lift is eased into and out of, and in a clip that repeats, across its ends too. */
    for (int round = 0; round < 1 + repeats; round++) {
        if (round > 0) {
            postures[0].lift = postures[last].lift = fmaxf(postures[0].lift, postures[last].lift);
        }
        for (int32_t step = 0; step < 2 * last; step++) {
            const int32_t from = step < last ? step : 2 * last - step, to = step < last ? from + 1 : from - 1;
            const float fall = LIFT_SPEED * (float)fabs(r->times.items[to] - r->times.items[from]);
            postures[to].lift = fmaxf(postures[to].lift, postures[from].lift - fall);
        }
    }
}
