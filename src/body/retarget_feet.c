/* retarget_feet.c: keeps planted feet planted. Legs that point as the source's do still miss its
 * footsteps when the hips are wider or the feet longer. The miss is measured through the clip, and
 * taken up by moving the hips and turning the legs a little. */
#include "body/retarget.h"

/* Seconds in which a correction fades: hardly at all under a planted foot, and soon in the air. */
#define PLANTED_SECONDS 4.0F
#define FREE_SECONDS 0.08F
/* Beyond these, keeping the foot still would spoil the pose more than its sliding does. */
#define MOST_SHIFT 0.3F
#define MOST_TURN SINEWI_DEGREES(11)

typedef struct equation {
    float carry;
    sinew_vec3 value;
} equation;

/* Finds the least shifts of one foot that cancel its slide: a least-squares fit, whose equations each
 * join only neighbours. A clip that repeats is solved three times round, so that its ends agree. */
static void solve_shifts(const sinewi_retargeting *r, int side, bool repeats, equation *room, sinew_vec3 *shifts)
{
    const int32_t steps = r->times.count - 1, total = (repeats ? 3 : 1) * steps;
    float stiffness_before = 0, weight_before = 0;
    sinew_vec3 pull_before = {0, 0, 0};
    for (int32_t i = 0; i <= total; i++) {
        float stiffness = 0, weight = 0;
        sinew_vec3 pull = {0, 0, 0};
        if (i < total) {
            const int32_t at = i % steps;
            const sinewi_footprint *from = &r->source_feet[at].sides[side], *to = &r->source_feet[at + 1].sides[side];
            const float planted = from->planted * to->planted;
            const float seconds = fmaxf((float)(r->times.items[at + 1] - r->times.items[at]), 1e-2F);
            const sinew_vec3 slide = sinewi_vec3_subtract(
                sinewi_foot_step(&r->target_feet[at].sides[side], &r->target_feet[at + 1].sides[side]),
                sinewi_foot_step(from, to));
            const float held = planted * planted * PLANTED_SECONDS * PLANTED_SECONDS / seconds;
            stiffness = held + FREE_SECONDS * FREE_SECONDS / seconds;
            pull = sinewi_vec3_scale(slide, held);
            weight = seconds / 2;
        }
        const equation last = i > 0 ? room[i - 1] : (equation){1, {0, 0, 0}};
        /* `carry` is 1 less the usual factor, which is too near 1 for a float to hold. */
        const float own = weight + weight_before + stiffness_before * last.carry, diagonal = own + stiffness;
        const sinew_vec3 value =
            sinewi_vec3_add(sinewi_vec3_subtract(pull, pull_before), sinewi_vec3_scale(last.value, stiffness_before));
        room[i] = (equation){own / diagonal, sinewi_vec3_scale(value, 1 / diagonal)};
        stiffness_before = stiffness;
        weight_before = weight;
        pull_before = pull;
    }
    for (int32_t i = total; i-- > 0;) {
        room[i].value = sinewi_vec3_add(room[i].value, sinewi_vec3_scale(room[i + 1].value, 1 - room[i].carry));
    }
    const equation *kept = room + (repeats ? steps : 0);
    const sinew_vec3 seam = sinewi_vec3_scale(sinewi_vec3_subtract(kept[0].value, kept[steps].value), repeats);
    for (int32_t i = 0; i <= steps; i++) {
        const sinew_vec3 shift = sinewi_vec3_add(kept[i].value, sinewi_vec3_scale(seam, (float)i / (float)steps));
        shifts[i] = sinewi_vec3_scale(shift, MOST_SHIFT / fmaxf(sinewi_vec3_length(shift), MOST_SHIFT));
    }
}

/* Turns a leg's bones to move its ankle by `shift`, in body space and in legs. */
static void move_ankle(const sinewi_retargeting *r, int index, sinew_vec3 shift, sinew_quat *turns)
{
    const sinew_anatomy_limb *leg = &r->to->limbs[index];
    const sinewi_limb_line line = sinewi_line_of_limb(r->to, index, r->frames);
    const sinew_vec3 knee = sinewi_to_body(r->to, line.middle);
    const sinew_vec3 thigh = sinewi_vec3_subtract(knee, sinewi_to_body(r->to, line.socket));
    const sinew_vec3 shin = sinewi_vec3_subtract(sinewi_to_body(r->to, line.tip), knee);
    const sinew_vec3 reach = sinewi_vec3_add(thigh, shin), wanted = sinewi_vec3_add(reach, shift);

    /* The nearer a knee is to straight, the more it must bend to shorten the leg at all, so an exact
     * answer would make it snap. This one is damped, and leaves a straight knee alone. */
    const sinew_vec3 hinge = sinewi_vec3_cross(thigh, shin);
    const float length = sinewi_vec3_length(reach), slope = sinewi_vec3_length(hinge) / fmaxf(length, 0.1F);
    const float bend = (length - sinewi_vec3_length(wanted)) * slope / (slope * slope + 0.003F);
    const sinew_quat fold = sinew_quat_from_axis_angle(hinge, fmaxf(bend, -0.8F * sinewi_vec3_angle(thigh, shin)));
    const sinew_quat swing = sinewi_quat_between(sinewi_vec3_add(thigh, sinewi_quat_apply(fold, shin)), wanted);

    const sinew_quat none = {0, 0, 0, 1}, changes[2] = {swing, sinewi_quat_times(swing, fold)};
    const float largest = fmaxf(sinewi_quat_apart(none, changes[0]), sinewi_quat_apart(none, changes[1]));
    const int32_t bones[2] = {leg->upper, leg->lower};
    for (int i = 0; i < 2 && bones[i] != SINEW_NONE; i++) {
        sinew_quat *turn = &turns[r->link_of[bones[i]]];
        *turn = sinewi_quat_times(sinew_quat_slerp(none, changes[i], MOST_TURN / fmaxf(largest, MOST_TURN)), *turn);
    }
}

/* How far each foot that is near the ground is below its place. */
static void find_rises(const sinewi_feet *wanted, const sinewi_feet *reached, float rises[2])
{
    for (int side = 0; side < 2; side++) {
        const float height = sinewi_foot_height(&wanted->sides[side]);
        rises[side] = sinewi_ramp(height, 0.25F, 0.05F) * (height - sinewi_foot_height(&reached->sides[side]));
    }
}

/* A tilt that hardly shows in narrow hips lifts one foot of wide ones off the ground. This takes some of
 * the tilt out, to raise the right hip over the left by as much of `rise` as that can. */
static void level_hips(sinewi_retargeting *r, int32_t sample, float rise)
{
    const sinewi_anatomy *to = r->to;
    const sinew_vec3 across =
        sinewi_vec3_subtract(sinewi_to_body(to, sinewi_line_of_limb(to, SINEW_ANATOMY_RIGHT_LEG, r->frames).socket),
                             sinewi_to_body(to, sinewi_line_of_limb(to, SINEW_ANATOMY_LEFT_LEG, r->frames).socket));
    const float most = MOST_TURN * sinewi_vec3_length(across);
    const float change = fminf(fmaxf(rise, -fminf(fmaxf(across.y, 0), most)), fminf(fmaxf(-across.y, 0), most));
    sinew_quat *turn = &sinewi_turns_of(r, sample)[r->link_of[to->joints[SINEW_ROLE_HIPS]]];
    *turn = sinewi_quat_times(sinewi_quat_between(across, (sinew_vec3){across.x, across.y + change, across.z}), *turn);
}

static void correct(sinewi_retargeting *r, int32_t sample, const sinew_vec3 shifts[2])
{
    float rises[2];
    sinewi_pose_target(r, sample);
    find_rises(&r->source_feet[sample], &r->target_feet[sample], rises);
    if (r->to->joints[SINEW_ROLE_HIPS] != r->to->joints[SINEW_ROLE_CHEST]) {
        level_hips(r, sample, rises[1] - rises[0]);
        sinewi_pose_target(r, sample);
        const sinewi_feet reached = sinewi_feet_at(r->to, r->frames);
        find_rises(&r->source_feet[sample], &reached, rises);
    }
    /* What the feet agree on costs no turn of the legs. */
    const sinew_vec3 common = sinewi_vec3_lerp(shifts[0], shifts[1], 0.5F);
    for (int side = 0; side < 2; side++) {
        /* A leg may not reach further down, but the other can always draw up, and let the hips sink. */
        sinew_vec3 shift = sinewi_vec3_subtract(shifts[side], common);
        shift.y = rises[side] - fminf(fminf(rises[0], rises[1]), 0);
        move_ankle(r, SINEWI_FIRST_LEG + side, shift, sinewi_turns_of(r, sample));
    }
    r->postures[sample].hips = sinewi_vec3_add(r->postures[sample].hips, common);
}

bool sinewi_plant_feet(sinewi_retargeting *r, bool repeats)
{
    const int32_t count = r->times.count;
    equation *room = SINEWI_NEW(&r->source.arena, equation, 3 * count);
    sinew_vec3 *shifts = SINEWI_NEW(&r->source.arena, sinew_vec3, 2 * count);
    if (room == NULL || shifts == NULL) {
        return false;
    }
    for (int side = 0; count > 1 && side < 2; side++) {
        solve_shifts(r, side, repeats, room, shifts + side * count);
    }
    for (int32_t i = 0; i < count; i++) {
        correct(r, i, (const sinew_vec3[]){shifts[i], shifts[count + i]});
    }
    return true;
}
