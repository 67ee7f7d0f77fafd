/* reaching.h: the trials that IK, look-at and foot placement must pass on every rig. */
#ifndef TEST_REACHING_H
#define TEST_REACHING_H

#include "support/motion.h"

typedef struct trial_limb {
    sinew_animator *animator;
    sinew_modifier ik;
    int32_t joints[3];
    sinew_vec3 root;
    float length, least, most; /* Its bones together, and the span that it can have. */
} trial_limb;

static inline void reach_for(const trial_limb *limb, sinew_vec3 target, const sinew_vec3 *pole, sinew_mat4 frames[3])
{
    DESC(sinew_ik_goal, goal);
    goal.target = sinewi_vec3_add(limb->root, sinewi_vec3_scale(target, limb->length));
    goal.has_pole = pole != NULL;
    goal.pole = pole ? sinewi_vec3_add(limb->root, sinewi_vec3_scale(*pole, limb->length)) : goal.pole;
    OK(sinew_ik_set_goal(limb->animator, limb->ik, &goal));
    advance_by(limb->animator, 1.0 / 240);
    OK(sinew_animator_joint_frames(limb->animator, limb->joints, 3, frames, &error));
    REQUIRE(sinewi_first_not_finite(frames[0].m, 16) + sinewi_first_not_finite(frames[2].m, 16) == 32);
}

static inline float miss_of(const trial_limb *limb, sinew_vec3 target, const sinew_mat4 frames[3])
{
    return apart(sinewi_mat4_column(&frames[2], 3),
                 sinewi_vec3_add(limb->root, sinewi_vec3_scale(target, limb->length))) /
           limb->length;
}

/* In lengths of the limb, from its root. Unfolding from fully folded is steep, but a flip would turn a bone's axes by
 * pi. */
static inline void sweep(const trial_limb *limb, sinew_vec3 from, sinew_vec3 to, const sinew_vec3 *pole)
{
    enum { STEPS = 800 };
    sinew_mat4 last[3], now[3];
    OK(sinew_ik_set_goal(limb->animator, limb->ik, NULL));
    reach_for(limb, from, pole, last);
    for (int i = 1; i <= STEPS; i++) {
        const sinew_vec3 target = sinewi_vec3_lerp(from, to, (float)i / STEPS);
        reach_for(limb, target, pole, now);
        for (int axis = 0; axis < 6; axis++) {
            NEAR(sinewi_vec3_angle(sinewi_mat4_column(&now[axis / 3], axis % 3),
                                   sinewi_mat4_column(&last[axis / 3], axis % 3)),
                 0, 0.6);
        }
        const float span = sinewi_vec3_length(target);
        if (span > fmaxf(limb->least, 0.1F)) {
            NEAR(miss_of(limb, target, now), fmaxf(span - limb->most, 0), 0.001);
        }
        memcpy(last, now, sizeof last);
    }
}

/* `straight` says that its pivots are in line, so that it must reach as far as its bones are long. */
static inline void try_limb(sinew_animator *animator, sinew_ik_desc desc, const int32_t joints[3], bool straight)
{
    trial_limb limb = {
        .animator = animator, .joints = {joints[0], joints[1], joints[2]}, .root = origin_of(animator, joints[0])};
    const float upper = apart(limb.root, origin_of(animator, joints[1])),
                lower = apart(origin_of(animator, joints[1]), origin_of(animator, joints[2]));
    limb.length = upper + lower;
    OK(sinew_animator_add_ik(animator, &desc, &limb.ik, &error));
    sinew_mat4 frames[3];
    const sinew_vec3 root = {0, 0, 0}, pole = {0.6F, 0, 0.8F};
    reach_for(&limb, root, NULL, frames);
    limb.least = straight ? fabsf(upper - lower) / limb.length : miss_of(&limb, root, frames);
    reach_for(&limb, (sinew_vec3){0, 3, 0}, NULL, frames);
    limb.most = straight ? 1 : miss_of(&limb, root, frames);
    REQUIRE(limb.least < 0.4F && limb.most > 0.9F);

    for (int with_pole = 0; with_pole < 2; with_pole++) {
        const sinew_vec3 *side = with_pole ? &pole : NULL;
        sweep(&limb, (sinew_vec3){0, -1.25F, 0}, (sinew_vec3){0, 1.25F, 0}, side);
        sweep(&limb, (sinew_vec3){-0.75F, 0, -1}, (sinew_vec3){0.75F, 0, 1}, side);
        sweep(&limb, (sinew_vec3){0.42F, -0.6F, 0.56F}, (sinew_vec3){0.42F, 0.6F, 0.56F}, side);
        sweep(&limb, (sinew_vec3){-1, 0.01F, 0}, (sinew_vec3){1, 0.01F, 0}, side);
    }
    for (int i = 0; i < 300; i++) {
        const sinew_vec3 way = sinewi_vec3_direction(random_vector(-1, 1));
        const sinew_vec3 target = sinewi_vec3_scale(way, random_between(limb.least, limb.most));
        OK(sinew_ik_set_goal(animator, limb.ik, NULL));
        reach_for(&limb, target, &pole, frames);
        NEAR(miss_of(&limb, target, frames), 0, 0.001);
        const sinew_vec3 elbow =
            sinewi_vec3_reject(sinewi_vec3_subtract(sinewi_mat4_column(&frames[1], 3), limb.root), way);
        const bool is_bent = sinewi_vec3_length(elbow) > 0.1F * limb.length;
        REQUIRE(!is_bent || sinewi_vec3_angle(elbow, sinewi_vec3_reject(pole, way)) < (straight ? 0.01F : 1.57F));
    }
    OK(sinew_modifier_remove(animator, limb.ik));
}

static inline void try_mapped_limb(sinew_animator *animator, sinew_anatomy_limb_kind kind, bool straight)
{
    const sinew_anatomy_limb *limb = sinew_rig_limb(sinew_animator_rig(animator), kind);
    REQUIRE(limb != NULL);
    DESC(sinew_ik_desc, desc);
    desc.limb = kind;
    try_limb(animator, desc, (int32_t[]){limb->upper, limb->lower, limb->end}, straight);
}

/* The way that the head faces, in model space. */
static inline sinew_vec3 gaze_of(sinew_animator *animator, int32_t head)
{
    sinew_mat4 rest = sinew_pose_frame(pose_of(sinew_animator_rig(animator)), head);
    const sinew_mat4 frame = frame_of(animator, head);
    REQUIRE(sinew_mat4_invert(&rest, &rest));
    return sinewi_mat4_apply_linear(
        &frame, sinewi_mat4_apply_linear(&rest, sinew_rig_anatomy(sinew_animator_rig(animator))->forward));
}

/* While whatever is playing sways the body. */
static inline void try_looking(sinew_animator *animator, sinew_look_at_desc desc)
{
    const sinew_rig *rig = sinew_animator_rig(animator);
    const sinew_anatomy *body = sinew_rig_anatomy(rig);
    const int32_t head = sinew_rig_find_role(rig, SINEW_ROLE_HEAD);
    sinew_modifier look;
    OK(sinew_animator_add_look_at(animator, &desc, &look, &error));
    for (int i = 0; i < 25; i++) {
        const sinew_vec3 r = random_vector(-1, 1);
        const sinew_mat4 placement = place_at(animator, sinewi_vec3_scale(r, 20), 3 * r.z);
        const sinew_vec3 way = sinewi_vec3_add(body->forward, sinewi_vec3_add(sinewi_vec3_scale(body->right, r.x),
                                                                              sinewi_vec3_scale(body->up, 0.4F * r.y)));
        const sinew_vec3 point =
            sinewi_vec3_add(origin_of(animator, head), sinewi_vec3_scale(way, body->height * (2 + r.z)));
        const sinew_vec3 target = sinew_mat4_apply(&placement, point);
        OK(sinew_look_at_set_target(animator, look, &target));
        advance_by(animator, 1.01);
        const sinew_mat4 frame = frame_of(animator, head);
        NEAR(
            sinewi_vec3_angle(gaze_of(animator, head), sinewi_vec3_subtract(point, sinew_mat4_apply(&frame, desc.eye))),
            0, DEGREES(0.1));
    }
    OK(sinew_modifier_remove(animator, look));
}

/* Ground that rises along x: a slope, or with a tread, stairs. */
typedef struct terrain {
    float gradient, tread;
} terrain;

static inline float terrain_height(const terrain *ground, float x)
{
    return ground->gradient * (ground->tread > 0 ? floorf(x / ground->tread) * ground->tread : x);
}

static inline bool cast_on_terrain(void *user, const sinew_cast *cast, sinew_hit *hit)
{
    const terrain *ground = user;
    hit->point = (sinew_vec3){cast->origin.x, terrain_height(ground, cast->origin.x), cast->origin.z};
    hit->normal = sinewi_vec3_direction((sinew_vec3){ground->tread > 0 ? 0 : -ground->gradient, 1, 0});
    hit->fraction = (hit->point.y - cast->origin.y) / cast->motion.y;
    return hit->fraction >= 0 && hit->fraction <= 1;
}

/* Beside a twin on level ground, whose feet say which are planted. Returns how many were checked. */
static inline int try_footing(sinew_rig *rig, sinew_clip *clip, terrain ground, float heading)
{
    const sinew_anatomy *body = sinew_rig_anatomy(rig);
    const float centimetre = 0.01F / sinew_rig_describe(rig)->metres_per_unit;
    sinew_animator *animator = animator_of(rig), *level = animator_of(rig);
    play_with(animator, clip, play_defaults());
    play_with(level, clip, play_defaults());
    DESC(sinew_gait, gait);
    OK(sinew_clip_measure_gait(clip, rig, &gait, &error));
    DESC(sinew_feet_desc, feet);
    feet.cast = cast_on_terrain;
    feet.user = &ground;
    feet.reach = 0.9F;
    OK(sinew_animator_add_feet(animator, &feet, NULL, &error));
    const sinew_vec3 way = sinew_quat_rotate(sinew_quat_from_axis_angle(body->up, heading), body->forward);
    int checked = 0, settled_at[2] = {0};
    float was_under[2] = {0};
    for (int frame = 0; frame < 150; frame++) {
        sinew_vec3 position = sinewi_vec3_scale(way, gait.speed * (float)frame / 60);
        position.x += 0.13F;
        position.y = terrain_height(&ground, position.x) - body->floor;
        const sinew_mat4 placement = place_at(animator, position, heading);
        advance_by(animator, 1.0 / 60);
        advance_by(level, 1.0 / 60);
        for (sinew_anatomy_limb_kind kind = SINEW_ANATOMY_LEFT_LEG; kind <= SINEW_ANATOMY_RIGHT_LEG; kind++) {
            const sinew_anatomy_limb *leg = sinew_rig_limb(rig, kind);
            const int32_t foot = leg->end == SINEW_NONE ? leg->upper : leg->end;
            const sinew_vec3 tip = leg->end == SINEW_NONE ? leg->tip : (sinew_vec3){0, 0, 0};
            const sinew_mat4 flat = frame_of(level, foot), placed = frame_of(animator, foot);
            const float lift = sinew_mat4_apply(&flat, tip).y - body->floor - leg->sole_height;
            const sinew_vec3 ankle = sinew_mat4_apply(&placement, sinew_mat4_apply(&placed, tip));
            float under = terrain_height(&ground, ankle.x);
            if (leg->toes != SINEW_NONE && ground.tread > 0) {
                under =
                    fmaxf(under, terrain_height(&ground, sinew_mat4_apply(&placement, origin_of(level, leg->toes)).x));
            }
            const float clearance =
                (ankle.y - under) / (ground.tread > 0 ? 1 : sqrtf(1 + ground.gradient * ground.gradient));
            /* A foot that the clip drags over an edge is not planted, and takes a moment to get there. */
            const int side = kind == SINEW_ANATOMY_RIGHT_LEG;
            settled_at[side] = frame > 0 && ground.tread > 0 && under != was_under[side] && lift < centimetre
                                   ? frame + 4
                                   : settled_at[side];
            was_under[side] = under;
            if (fabsf(lift) < 0.5F * centimetre && frame >= settled_at[side]) {
                NEAR(clearance, leg->sole_height, centimetre);
                checked++;
            }
        }
    }
    return checked;
}

static inline void try_slopes_and_stairs(sinew_rig *rig, sinew_clip *clip)
{
    const float tread = 0.75F * sinew_rig_anatomy(rig)->leg_length;
    for (int way = 0; way < 8; way++) {
        REQUIRE(try_footing(rig, clip, way % 2 ? (terrain){0.3F, tread} : (terrain){0.57735F, 0},
                            DEGREES((way >> 1) * 90)) > 20);
    }
}

#endif
