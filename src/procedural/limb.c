/* limb.c: the hinge sets the limb's length, and then the whole limb turns so that it aims at the target and
 * bends toward the pole. Which way it bends is read from the hinge, so a straight limb is no special case. */
#include "procedural/limb.h"

#include "base/trig.h"

/* In lengths of the limb: the nearest that it reaches, and the core inside which it will not whip round. */
static const float nearest = 0.0004F, core = 0.1F;
/* How far its tip may be off the plane of its hinge, for each length that it could still fold. */
static const double most_askew = 0.25;
/* Radians that it may turn there, for each length that the target moves and for each second. */
static const double turn_per_length = 32, turn_per_second = 8;

typedef struct half_angle {
    double sine, cosine;
} half_angle;

sinewi_limb sinewi_limb_of(const sinew_rig *rig, int32_t upper, int32_t lower, int32_t end, sinew_vec3 hinge,
                           sinew_vec3 tip)
{
    sinewi_limb limb = {upper, lower, end, hinge, tip, sinewi_hangs_from(rig, end, lower == SINEW_NONE ? upper : lower),
                        false};
    if (lower != SINEW_NONE) {
        const sinew_mat4 root = sinewi_rest_frame(rig, upper), middle = sinewi_rest_frame(rig, lower);
        const sinew_vec3 axis = sinewi_vec3_direction(sinewi_mat4_apply_linear(&root, hinge));
        const sinew_vec3 bone = sinewi_vec3_subtract(sinewi_mat4_column(&middle, 3), sinewi_mat4_column(&root, 3));
        limb.cranked = fabsf(sinewi_vec3_dot(sinewi_vec3_direction(bone), axis)) > 0.34F;
    }
    return limb;
}

sinew_vec3 sinewi_limb_tip(sinew_pose *pose, const sinewi_limb *limb)
{
    return limb->carries_end
               ? sinewi_pose_origin(pose, limb->end)
               : sinewi_pose_point(pose, limb->lower == SINEW_NONE ? limb->upper : limb->lower, limb->tip);
}

/* Of the turn about `axis` from one vector to another, which are both square to it. */
static half_angle half_of_turn(sinew_vec3 axis, sinew_vec3 from, sinew_vec3 to)
{
    const double y = sinewi_vec3_dot(sinewi_vec3_cross(from, to), axis), x = sinewi_vec3_dot(from, to),
                 whole = sqrt(x * x + y * y);
    const double sine = x >= 0 ? y : copysign(whole - x, y), cosine = x >= 0 ? whole + x : fabs(y);
    const double length = sqrt(sine * sine + cosine * cosine);
    return length > 0 ? (half_angle){sine / length, cosine / length} : (half_angle){0, 1};
}

static sinew_quat about(sinew_vec3 axis, double sine, double cosine)
{
    return (sinew_quat){(float)(axis.x * sine), (float)(axis.y * sine), (float)(axis.z * sine), (float)cosine};
}

/* Turns the lower bone about `axis` until the two span `span`, or as nearly as they can: then it is false. */
static bool bend(sinew_vec3 axis, sinew_vec3 upper, sinew_vec3 lower, double span, sinew_quat *turn)
{
    const sinew_vec3 flat_upper = sinewi_vec3_reject(upper, axis), flat_lower = sinewi_vec3_reject(lower, axis);
    const double a = sinewi_vec3_length(flat_upper), b = sinewi_vec3_length(flat_lower);
    const double along = sinewi_vec3_dot(sinewi_vec3_add(upper, lower), axis);
    if (!(a * b > 0)) {
        *turn = (sinew_quat){0, 0, 0, 1};
        return true;
    }
    /* The law of cosines, for the square of the cosine of half the bend. */
    const double square = (span * span - along * along - (a - b) * (a - b)) / (4 * a * b),
                 possible = fmax(0, fmin(square, 1));
    const half_angle now = half_of_turn(axis, flat_upper, flat_lower), wanted = {sqrt(1 - possible), sqrt(possible)};
    *turn = about(axis, wanted.sine * now.cosine - wanted.cosine * now.sine,
                  wanted.cosine * now.cosine + wanted.sine * now.sine);
    return square == possible;
}

static double soften(double span, double longest, double softness)
{
    const double soft = softness * longest, beyond = span - (longest - soft);
    return soft > 0 && beyond > 0 ? longest - soft * sinewi_exp2(-fmin(1.4426950408889634 * beyond / soft, 100)) : span;
}

/* Real clips bend a limb a little off its hinge. That must go as it folds, or its tip would come to lie along the
 * hinge from its root, and the limb would whirl about to aim. With a pole it all goes, so that the elbow points
 * true. This is the turn of the lower bone that sees to it. */
static sinew_quat true_up(sinew_vec3 hinge, sinew_vec3 upper, sinew_vec3 lower, double span, bool has_pole)
{
    const double a = sinewi_vec3_length(upper), b = sinewi_vec3_length(lower);
    const double along = sinewi_vec3_dot(lower, hinge), folded = a > 0 ? -sinewi_vec3_dot(upper, hinge) * b / a : along;
    const double room = fmax(span - fabs(a - b), 0),
                 room_before = sinewi_vec3_length(sinewi_vec3_add(upper, lower)) - fabs(a - b);
    /* A limb that is asked for the span that it has is left as it is. */
    const double allowed =
        has_pole ? 0 : room * fmax(most_askew, fabs(along - folded) / fmax(room_before, nearest * (a + b)));
    if (fabs(along - folded) <= allowed) {
        return (sinew_quat){0, 0, 0, 1};
    }
    const double kept = folded + copysign(allowed, along - folded);
    const sinew_vec3 flat = sinewi_vec3_direction(sinewi_vec3_reject(lower, hinge));
    return sinewi_quat_between(lower,
                               sinewi_vec3_add(sinewi_vec3_scale(flat, (float)sqrt(fmax(b * b - kept * kept, 0))),
                                               sinewi_vec3_scale(hinge, (float)kept)));
}

static sinew_quat set_span(const sinewi_limb *limb, sinew_vec3 hinge, sinew_vec3 upper, sinew_vec3 lower, double span,
                           const sinewi_reach *reach)
{
    sinew_quat turn, further;
    double longest = (double)sinewi_vec3_length(upper) + sinewi_vec3_length(lower);
    if (limb->cranked && reach->softness > 0) {
        bend(hinge, upper, lower, longest, &turn);
        longest = sinewi_vec3_length(sinewi_vec3_add(upper, sinew_quat_rotate(turn, lower)));
    }
    span = fmax(soften(span, longest, reach->softness), nearest * longest);
    const sinew_quat trued =
        limb->cranked ? (sinew_quat){0, 0, 0, 1} : true_up(hinge, upper, lower, span, reach->has_pole);
    const bool spans = bend(hinge, upper, sinew_quat_rotate(trued, lower), span, &turn);
    turn = sinew_quat_multiply(turn, trued);
    if (spans || limb->cranked) {
        return turn;
    }
    /* The animation has it a little off its hinge, which must go for it to reach its limits. */
    lower = sinew_quat_rotate(turn, lower);
    const sinew_vec3 across = sinewi_vec3_cross(upper, lower);
    if (sinewi_vec3_length(across) < 1e-5 * longest * longest) {
        return turn;
    }
    bend(sinewi_vec3_direction(across), upper, lower, span, &further);
    return sinew_quat_multiply(further, turn);
}

/* At most `most` radians of the way from one unit vector to another; about `spare` if they are opposite. */
static sinew_vec3 toward(sinew_vec3 from, sinew_vec3 to, sinew_vec3 spare, double most, bool *behind)
{
    if (sinewi_vec3_angle(from, to) <= most) {
        return to;
    }
    *behind = true;
    const sinew_vec3 axis = sinewi_vec3_cross(from, to);
    return sinewi_vec3_direction(sinew_quat_rotate(
        sinew_quat_from_axis_angle(sinewi_vec3_length(axis) > 1e-3F ? axis : spare, (float)most), from));
}

/* The least turn, made twice where the first is too near a half turn to be accurate. */
static sinew_quat swing(sinew_vec3 from, sinew_vec3 to)
{
    const sinew_quat turn = sinewi_quat_between(from, to);
    return sinewi_vec3_dot(from, to) > -0.9F
               ? turn
               : sinew_quat_multiply(sinewi_quat_between(sinew_quat_rotate(turn, from), to), turn);
}

typedef struct lie {
    sinew_vec3 aim, bend;
} lie;

static lie lie_of(const sinewi_limb *limb, sinew_vec3 hinge, sinew_vec3 upper, sinew_vec3 whole)
{
    const sinew_vec3 aim = sinewi_vec3_direction(whole);
    if (!limb->cranked) {
        return (lie){aim, sinewi_vec3_direction(sinewi_vec3_cross(whole, hinge))};
    }
    /* Folded, it aims along its hinge, so the bend is told from the bones: it is where their corner points. */
    const sinew_vec3 first = sinewi_vec3_direction(sinewi_vec3_reject(upper, hinge));
    const sinew_vec3 second = sinewi_vec3_direction(sinewi_vec3_reject(sinewi_vec3_subtract(whole, upper), hinge));
    const sinew_vec3 corner =
        sinewi_vec3_add(sinewi_vec3_subtract(first, second), sinewi_vec3_cross(sinewi_vec3_add(first, second), hinge));
    return (lie){aim, sinewi_vec3_direction(sinewi_vec3_reject(corner, aim))};
}

/* `reach` is from the limb's root. */
static lie choose_lie(lie now, const sinewi_reach *reach, float length, float least, sinewi_limb_memory *memory,
                      double seconds)
{
    const float moved = sinewi_vec3_length(sinewi_vec3_subtract(reach->target, memory->target)) +
                        sinewi_vec3_length(sinewi_vec3_subtract(reach->pole, memory->pole));
    const double most = turn_per_length * moved / length + turn_per_second * seconds;
    const bool was_behind = memory->behind;
    memory->behind = false;
    lie next = {sinewi_vec3_direction_or(reach->target, memory->known ? memory->aim : now.aim), {0, 0, 0}};
    const bool in_core = sinewi_vec3_length(reach->target) < fmaxf(least, core * length);
    if (memory->known && in_core) {
        next.aim = toward(memory->aim, next.aim, memory->bend, most, &memory->behind);
    }
    const sinew_vec3 animated = sinew_quat_rotate(swing(now.aim, next.aim), now.bend);
    const sinew_vec3 aside = sinewi_vec3_reject(sinewi_vec3_direction(reach->pole), next.aim);
    const bool has_side = reach->has_pole && sinewi_vec3_length(aside) > 1e-4F;
    const bool doubtful =
        reach->has_pole ? sinewi_vec3_length(aside) < 0.3F : sinewi_vec3_dot(now.aim, next.aim) < -0.9F;
    next.bend = has_side ? sinewi_vec3_direction(aside) : animated;
    if (memory->known && (doubtful || in_core || was_behind)) {
        const sinew_vec3 carried = sinewi_vec3_direction(
            sinewi_vec3_reject(sinew_quat_rotate(swing(memory->aim, next.aim), memory->bend), next.aim));
        next.bend =
            reach->has_pole && !has_side ? carried : toward(carried, next.bend, next.aim, most, &memory->behind);
    }
    *memory = (sinewi_limb_memory){next.aim, next.bend, reach->target, reach->pole, true, memory->behind};
    return next;
}

sinew_quat sinewi_solve_limb(sinew_pose *pose, const sinewi_limb *limb, const sinewi_reach *reach,
                             sinewi_limb_memory *memory, double seconds)
{
    const sinew_quat none = {0, 0, 0, 1};
    const sinew_mat4 frame = sinew_pose_frame(pose, limb->upper);
    const sinew_vec3 root = sinewi_mat4_column(&frame, 3), tip = sinewi_limb_tip(pose, limb);
    const sinew_vec3 middle = limb->lower == SINEW_NONE ? tip : sinewi_pose_origin(pose, limb->lower);
    const sinew_vec3 upper = sinewi_vec3_subtract(middle, root), lower = sinewi_vec3_subtract(tip, middle);
    const sinewi_reach from_root = {sinewi_vec3_subtract(reach->target, root),
                                    reach->has_pole ? sinewi_vec3_subtract(reach->pole, root) : (sinew_vec3){0, 0, 0},
                                    reach->has_pole, 0};
    const float length = sinewi_vec3_length(upper) + sinewi_vec3_length(lower),
                span = sinewi_vec3_length(from_root.target);
    if (!isnormal(length) || !isfinite(span + sinewi_vec3_length(from_root.pole))) {
        return none;
    }
    /* In a mirrored frame, turns go the other way. */
    const float handedness = sinewi_vec3_dot(
        sinewi_mat4_column(&frame, 0), sinewi_vec3_cross(sinewi_mat4_column(&frame, 1), sinewi_mat4_column(&frame, 2)));
    sinew_vec3 hinge =
        sinewi_vec3_scale(sinewi_pose_direction(pose, limb->upper, limb->hinge), handedness < 0 ? -1.0F : 1.0F);
    if (reach->has_pole && !limb->cranked) {
        hinge = sinewi_vec3_direction_or(sinewi_vec3_reject(hinge, sinewi_vec3_direction(upper)), hinge);
    }
    const sinew_quat bent = limb->lower == SINEW_NONE ? none : set_span(limb, hinge, upper, lower, span, reach);
    const sinew_vec3 whole = sinewi_vec3_add(upper, sinew_quat_rotate(bent, lower));
    const lie now = lie_of(limb, hinge, upper, whole);

    /* A limb that spans more than it was asked to is folded as far as it goes. */
    const float least = limb->lower == SINEW_NONE ? 0 : sinewi_vec3_length(whole) - nearest * length;
    const lie next = choose_lie(now, &from_root, length, least, memory ? memory : &(sinewi_limb_memory){0}, seconds);
    const sinew_quat aimed = swing(now.aim, next.aim);
    const half_angle twist = half_of_turn(next.aim, sinew_quat_rotate(aimed, now.bend), next.bend);
    const sinew_quat turned = sinew_quat_multiply(about(next.aim, twist.sine, twist.cosine), aimed);
    if (limb->lower != SINEW_NONE) {
        sinewi_turn_joint(pose, limb->lower, bent);
    }
    sinewi_turn_joint(pose, limb->upper, turned);
    if (limb->end != SINEW_NONE && !limb->carries_end) {
        sinewi_shift_joint(pose, limb->end, sinewi_vec3_subtract(sinewi_limb_tip(pose, limb), tip));
    }
    return limb->carries_end ? sinew_quat_multiply(turned, bent) : none;
}
