/* standard.c: the game's own formulas, in its order. Angles keep the game's signs until the end: a negative x
 * swings a limb forward, and a positive y turns it to the body's right. */
#include "body/block/standard.h"

#include "base/rigid.h"
#include "base/trig.h"

#define PI SINEWI_PI
#define DEGREES(angle) ((angle) * (SINEWI_PI / 180))

typedef struct angles {
    double x, y, z;
} angles;

/* An arm or a leg is at index 0 on the right, and 1 on the left. */
typedef struct figure {
    const sinew_block_state *state;
    angles head, torso, arm[2], leg[2];
    sinew_vec3 *offset; /* In texels, by role. */
} figure;

static const double signs[2] = {1, -1};

static double lerp(double from, double to, double fraction)
{
    return from + (to - from) * fraction;
}

/* Half a turn goes the negative way. */
static double turn_towards(double from, double to, double fraction)
{
    const double gap = to - from;
    return from + (gap - 2 * PI * floor((gap + PI) / (2 * PI))) * fraction;
}

static void look_and_walk(figure *f)
{
    const sinew_block_state *s = f->state;
    f->head = (angles){s->look_pitch, s->look_yaw, 0};
    if (s->flying || s->swim_amount > 0) {
        f->head.x = s->flying ? DEGREES(-45) : turn_towards(f->head.x, DEGREES(-45), s->swim_amount);
    }
    const double swing =
        s->move_speed == 0 ? 0 : sinewi_cos(SINEWI_STRIDE_RATE * s->move_distance) * s->move_speed / s->speed_value;
    for (int side = 0; side < 2; side++) {
        const double sign = signs[side];
        f->arm[side] = (angles){-sign * swing - (s->riding ? DEGREES(36) : 0), 0, 0};
        f->leg[side] = s->riding ? (angles){DEGREES(-81), sign * DEGREES(18), sign * DEGREES(4.5)}
                                 : (angles){1.4 * sign * swing, 0.005 * sign, 0.005 * sign};
    }
}

static void pose_arm(figure *f, int side, sinew_arm_pose pose)
{
    angles *arm = &f->arm[side], *other = &f->arm[!side];
    const angles head = f->head;
    const double sign = signs[side], charge = f->state->charge_progress;
    switch (pose) {
    case SINEW_ARM_ITEM: arm->x = arm->x / 2 - DEGREES(18); break;
    case SINEW_ARM_BRUSH: arm->x = arm->x / 2 - DEGREES(36); break;
    case SINEW_ARM_TRIDENT: arm->x = arm->x / 2 - PI; break;
    case SINEW_ARM_HORN:
        *arm = (angles){sinewi_clamp(head.x, -1.2, 1.2) - DEGREES(85), head.y - DEGREES(30) * sign, 0};
        break;
    case SINEW_ARM_BLOCK:
        arm->x = arm->x / 2 - DEGREES(54) + sinewi_clamp(head.x, DEGREES(-80), DEGREES(25));
        arm->y = sinewi_clamp(head.y, DEGREES(-30), DEGREES(30)) - DEGREES(30) * sign;
        break;
    case SINEW_ARM_SPYGLASS:
        arm->x = sinewi_clamp(head.x - DEGREES(f->state->crouching ? 125 : 110), -2.4, 3.3);
        arm->y = head.y - DEGREES(15) * sign;
        break;
    case SINEW_ARM_BOW:
        *arm = (angles){head.x - PI / 2, head.y - 0.1 * sign, 0};
        *other = (angles){arm->x, head.y + 0.5 * sign, 0};
        break;
    case SINEW_ARM_CROSSBOW_HOLD:
        *arm = (angles){head.x - PI / 2 + 0.1, head.y - 0.3 * sign, 0};
        *other = (angles){head.x - 1.5, head.y + 0.6 * sign, 0};
        break;
    case SINEW_ARM_CROSSBOW_CHARGE:
        *arm = (angles){0.6 - PI / 2, -0.8 * sign, 0};
        *other = (angles){lerp(arm->x, -PI / 2, charge), sign * lerp(0.4, 0.85, charge), 0};
        break;
    default: break;
    }
}

static bool takes_both_hands(sinew_arm_pose pose)
{
    return pose == SINEW_ARM_BOW || pose == SINEW_ARM_CROSSBOW_CHARGE || pose == SINEW_ARM_CROSSBOW_HOLD;
}

static void pose_arms(figure *f, const sinew_arm_pose held[2])
{
    const sinew_block_state *s = f->state;
    const sinew_arm_pose poses[2] = {s->right_arm_pose ? s->right_arm_pose : held[0],
                                     s->left_arm_pose ? s->left_arm_pose : held[1]};
    const int off_side = !s->main_left;
    const bool off_first = s->using_item ? s->use_left_hand : !takes_both_hands(poses[off_side]);
    const int first = off_first ? off_side : !off_side;
    pose_arm(f, first, poses[first]);
    if (!takes_both_hands(poses[first]) && poses[first] != SINEW_ARM_TRIDENT) {
        pose_arm(f, !first, poses[!first]);
    }
}

static void attack(figure *f)
{
    const double time = f->state->attack_time, left = 1 - time;
    const double twist = 0.2 * sinewi_sin(2 * PI * sqrt(time)) * signs[f->state->attack_left];
    f->torso.y = twist;
    f->arm[1].x += twist;
    const double inward = 5 * (sinewi_cos(twist) - 1), backward = 5 * sinewi_sin(twist);
    for (int side = 0; side < 2; side++) {
        f->arm[side].y += twist;
        f->offset[SINEWI_ROLE_RIGHT_ARM + side] =
            (sinew_vec3){(float)(signs[side] * inward), 0, (float)(signs[side] * backward)};
    }
    angles *arm = &f->arm[f->state->attack_left];
    const double arc = sinewi_sin(PI * time);
    arm->x -= 1.2 * sinewi_sin(PI * (1 - left * left * left * left)) + 0.75 * (0.7 - f->head.x) * arc;
    arm->y += 2 * twist;
    arm->z -= 0.4 * arc;
}

static void crouch(figure *f)
{
    f->torso.x = 0.5;
    f->offset[SINEWI_ROLE_HEAD].y -= 4.2F;
    f->offset[SINEWI_ROLE_TORSO].y -= 3.2F;
    for (int side = 0; side < 2; side++) {
        f->arm[side].x += 0.4;
        f->offset[SINEWI_ROLE_RIGHT_ARM + side].y -= 3.2F;
        f->offset[SINEWI_ROLE_RIGHT_LEG + side].z += 4;
    }
}

static void sway(figure *f, const sinewi_moment *moment)
{
    const double spread = 0.05 + 0.05 * sinewi_cos(moment->spread_phase),
                 forward = 0.05 * sinewi_sin(moment->sway_phase);
    for (int side = 0; side < 2; side++) {
        f->arm[side].z += signs[side] * spread;
        f->arm[side].x += signs[side] * forward;
    }
}

static void swim(figure *f, const sinewi_moment *moment)
{
    const sinew_block_state *s = f->state;
    const double p = s->move_distance - SINEWI_STROKE_LENGTH * floor(s->move_distance / SINEWI_STROKE_LENGTH);
    const double reach = p < 14 ? 0 : p < 22 ? PI / 2 * (p - 14) / 8 : PI / 2 * (26 - p) / 4;
    const double sweep = p < 14 ? p * (65 - p) / 714 : p < 22 ? (22 - p) / 8 : 0;
    const double kick = 0.3 * sinewi_cos(moment->kick_phase);
    for (int side = 0; side < 2; side++) {
        f->leg[side].x = lerp(f->leg[side].x, signs[side] * kick, s->swim_amount);
        if (!s->using_item && !(s->attack_time > 0 && s->attack_left == side)) {
            double (*const move)(double, double, double) = side == 0 ? lerp : turn_towards;
            const angles arm = f->arm[side];
            f->arm[side] = (angles){move(arm.x, reach, s->swim_amount), move(arm.y, PI, s->swim_amount),
                                    move(arm.z, PI - 1.8707964 * signs[side] * sweep, s->swim_amount)};
        }
    }
}

/* Rz(z) Ry(-y) Rx(-x) for a run of joints at once. */
static void make_rotations(const angles *const *joints, int count, sinew_quat *rotations)
{
    float half[3][SINEWI_ANGLE_RUN] = {{0}}, s[3][SINEWI_ANGLE_RUN], c[3][SINEWI_ANGLE_RUN];
    for (int i = 0; i < count; i++) {
        half[0][i] = (float)joints[i]->x * -0.5F;
        half[1][i] = (float)joints[i]->y * -0.5F;
        half[2][i] = (float)joints[i]->z * 0.5F;
    }
    for (int axis = 0; axis < 3; axis++) {
        sinewi_sines_and_cosines(half[axis], s[axis], c[axis]);
    }
    float q[4][SINEWI_ANGLE_RUN];
    for (int i = 0; i < SINEWI_ANGLE_RUN; i++) {
        const float cc = c[2][i] * c[1][i], cs = c[2][i] * s[1][i], sc = s[2][i] * c[1][i], ss = s[2][i] * s[1][i];
        q[0][i] = cc * s[0][i] - ss * c[0][i];
        q[1][i] = cs * c[0][i] + sc * s[0][i];
        q[2][i] = sc * c[0][i] - cs * s[0][i];
        q[3][i] = cc * c[0][i] + ss * s[0][i];
    }
    for (int i = 0; i < count; i++) {
        rotations[i] = (sinew_quat){q[0][i], q[1][i], q[2][i], q[3][i]};
    }
}

/* ---- From here on, angles are in our own axes. ---- */

enum { X, Y, Z };

static void turn(sinew_transform *frame, int axis, double radians)
{
    float q[4] = {0, 0, 0, (float)sinewi_cos(radians / 2)};
    q[axis] = (float)sinewi_sin(radians / 2);
    frame->rotation = sinew_quat_multiply(frame->rotation, (sinew_quat){q[0], q[1], q[2], q[3]});
}

static void shift(sinew_transform *frame, double x, double y, double z)
{
    frame->translation = sinewi_rigid_apply(*frame, (sinew_vec3){(float)x, (float)y, (float)z});
}

static double glide_share(const sinew_block_state *s)
{
    return s->flying ? sinewi_clamp((double)s->flying_time * s->flying_time / 100, 0, 1) : 0;
}

static sinew_transform lay_root(const sinewi_moment *moment, float scale)
{
    const sinew_block_state *s = &moment->state;
    const double prone = -PI / 2 - s->look_pitch;
    sinew_transform root = SINEWI_IDENTITY;
    if (s->frozen) {
        turn(&root, Y, DEGREES(-0.4 * PI * sinewi_cos(3.25 * floor(moment->ticks))));
    }
    if (s->death_time > 0) {
        turn(&root, Z, PI / 2 * sqrt(sinewi_clamp(0.08 * (s->death_time - 1.0), 0, 1)));
    } else if (s->spinning) {
        turn(&root, X, prone);
        turn(&root, Y, DEGREES(-75) * moment->ticks);
    } else if (s->sleeping) {
        turn(&root, Y, s->bed_yaw);
        turn(&root, Z, PI / 2);
        turn(&root, Y, DEGREES(270));
    } else if (s->upside_down) {
        shift(&root, 0, moment->height + 0.1, 0);
        turn(&root, Z, PI);
    }
    if (s->flying) {
        turn(&root, X, s->spinning ? 0 : prone * glide_share(s));
        turn(&root, Y, s->flying_yaw);
    } else if (s->swim_amount > 0) {
        turn(&root, X, s->swim_amount * (s->in_water ? prone : -PI / 2));
        shift(&root, 0, s->crawling ? -scale : 0, s->crawling ? 0.3 * scale : 0);
    }
    return root;
}

static void hang_cape_and_wings(const sinewi_moment *moment, sinewi_turns *turns)
{
    const sinewi_trail *trail = &moment->trail;
    const double lean = sinewi_clamp(100.0 * trail->lag.z, 0, 150) * (1 - glide_share(&moment->state));
    const double sideways = DEGREES(sinewi_clamp(100.0 * trail->lag.x, -20, 20));
    const double flap = sinewi_clamp(10.0 * trail->lag.y, -6, 32) + 32 * trail->bob * sinewi_sin(moment->flap_phase);
    sinew_transform cape = SINEWI_IDENTITY;
    turn(&cape, X, -DEGREES(6 + lean / 2 + flap));
    turn(&cape, Z, sideways / 2);
    turn(&cape, Y, sideways / 2);
    turns->rotation[SINEWI_ROLE_CAPE] = cape.rotation;

    const float *wing = trail->wing;
    const angles right = {wing[0], -wing[1], -wing[2]}, left = {wing[0], wing[1], wing[2]};
    make_rotations((const angles *const[]){&right, &left}, 2, &turns->rotation[SINEWI_ROLE_RIGHT_WING]);
    turns->offset[SINEWI_ROLE_RIGHT_WING].y = turns->offset[SINEWI_ROLE_LEFT_WING].y = -wing[3];
}

void sinewi_moment_phases(sinewi_moment *moment)
{
    moment->spread_phase = 0.09 * moment->ticks;
    moment->sway_phase = 0.067 * moment->ticks;
    moment->kick_phase = moment->state.move_distance * (1.0 / 3);
    moment->flap_phase = moment->state.move_distance * (6 * 0.6 / SINEWI_STRIDE_A_METRE);
}

sinewi_trail sinewi_trail_target(const sinew_block_state *state)
{
    const sinew_vec3 v = state->velocity;
    const float ground_speed = sqrtf(v.x * v.x + v.z * v.z);
    /* A point that closes a quarter of the gap each tick settles three ticks behind. */
    sinewi_trail trail = {sinewi_vec3_scale(v, -3.0F / SINEWI_TICKS_A_SECOND),
                          SINEWI_MIN(0.1F, ground_speed / SINEWI_TICKS_A_SECOND),
                          {15, 0, -15, 0}};
    if (state->flying) {
        const float dive = SINEWI_MAX(-sinewi_vec3_direction(v).y, 0), spread = 1 - dive * sqrtf(dive);
        trail.wing[0] += 5 * spread;
        trail.wing[2] -= 75 * spread;
    } else if (state->crouching) {
        trail = (sinewi_trail){trail.lag, trail.bob, {40, 5, -45, 3}};
    }
    for (int i = 0; i < 3; i++) {
        trail.wing[i] *= (float)DEGREES(1);
    }
    return trail;
}

void sinewi_standard_pose(const sinewi_design *design, const sinewi_moment *moment, sinewi_turns *turns)
{
    const sinew_block_state *s = &moment->state;
    for (int role = 0; role < SINEWI_ROLE_COUNT; role++) {
        turns->rotation[role] = (sinew_quat){0, 0, 0, 1};
        turns->offset[role] = (sinew_vec3){0, 0, 0};
    }
    if (!s->animate) {
        return;
    }
    figure f = {.state = s, .offset = turns->offset};
    look_and_walk(&f);
    pose_arms(&f, design->held_poses);
    if (s->attack_time > 0) {
        attack(&f);
    }
    if (s->crouching) {
        crouch(&f);
    }
    sway(&f, moment);
    if (s->swim_amount > 0) {
        swim(&f, moment);
    }
    const angles *const limbs[] = {&f.head, &f.torso, &f.arm[0], &f.arm[1], &f.leg[0], &f.leg[1]};
    make_rotations(limbs, SINEWI_COUNT(limbs), &turns->rotation[SINEWI_ROLE_HEAD]);
    if (design->trails) {
        hang_cape_and_wings(moment, turns);
    }
    for (int role = 0; role < SINEWI_ROLE_COUNT; role++) {
        turns->offset[role] = sinewi_vec3_scale(turns->offset[role], design->desc.scale * SINEWI_METRES_PER_TEXEL);
    }
    const sinew_transform root = lay_root(moment, design->desc.scale);
    turns->rotation[SINEWI_ROLE_ROOT] = root.rotation;
    turns->offset[SINEWI_ROLE_ROOT] = root.translation;
}

sinew_transform sinewi_joint_motion(const sinewi_design *design, const sinewi_hinge *joint, const sinewi_moment *moment,
                                    const sinewi_turns *turns)
{
    const sinew_block_state *s = &moment->state;
    const sinew_block_limb *limb = &design->limbs.items[joint->limb].desc;
    sinew_transform motion = {joint->desc.transform.translation, sinew_quat_normalize(joint->desc.transform.rotation),
                              joint->desc.scale};
    if (joint->role != SINEWI_ROLE_OWN) {
        motion.translation = sinewi_vec3_add(motion.translation, turns->offset[joint->role]);
        motion.rotation = sinew_quat_multiply(motion.rotation, turns->rotation[joint->role]);
    }
    if (limb->swing != 0 && s->animate) {
        const double wave = sinewi_cos(SINEWI_STRIDE_RATE * s->move_distance + 2 * PI * limb->swing_phase);
        turn(&motion, limb->swing_sideways ? Y : X, -limb->swing * wave * s->move_speed / s->speed_value);
    }
    return motion;
}

sinew_transform sinewi_first_person_arm(sinew_hand hand, float attack_time, float lowered)
{
    const double sign = signs[hand == SINEW_HAND_LEFT], time = attack_time, early = sqrt(time);
    sinew_transform arm = SINEWI_IDENTITY;
    shift(&arm, sign * (0.64 - 0.3 * sinewi_sin(PI * early)), 0.4 * sinewi_sin(2 * PI * early) - 0.6 - 0.6 * lowered,
          -0.72 - 0.4 * sinewi_sin(PI * time));
    turn(&arm, Y, sign * DEGREES(45 + 70 * sinewi_sin(PI * early)));
    turn(&arm, Z, sign * DEGREES(-20) * sinewi_sin(PI * time * time));
    shift(&arm, -sign, 3.6, 3.5);
    turn(&arm, Z, sign * DEGREES(120));
    turn(&arm, X, DEGREES(200));
    turn(&arm, Y, sign * DEGREES(-135));
    shift(&arm, 5.2875 * sign, 0.125, 0);
    turn(&arm, Z, PI + 0.1 * sign);
    return arm;
}
