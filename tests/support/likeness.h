/* likeness.h: how far a retargeted clip is from its source, measured from outside: from joints' frames
 * and the roles alone, at times that fall between the keys. */
#ifndef TEST_LIKENESS_H
#define TEST_LIKENESS_H

#include <sinew/sinew.h>

#include <math.h>
#include <stdlib.h>

typedef struct spread {
    double mean, worst;
} spread;

typedef struct likeness {
    /* Degrees. Limbs are the eight bones, or for a body of one-piece limbs the four lines from end to end. The
     * spine runs from between the hips to between the shoulders. Facing is the mean of the hip and shoulder lines. */
    spread limbs, spine, facing;
    /* In legs: how far the clip's lowest ankle or toe is from its height when standing, and the most that
     * a sole drifts beyond the source's while that is on the ground. */
    double lowest_foot, slide;
} likeness;

/* Along the body's right, up and forward, in legs. */
typedef struct place {
    double at[3];
} place;

typedef struct figure {
    place upper[4], bones[4][2], tips[4];
    place soles[4][2]; /* Of legs: under the ankle, and under the toes if there are any. */
    double lowest;
} figure;

static inline place in_body(const sinew_rig *rig, sinew_vec3 v)
{
    const sinew_anatomy *a = sinew_rig_anatomy(rig);
    const sinew_vec3 axes[3] = {a->right, a->up, a->forward};
    place p;
    for (int i = 0; i < 3; i++) {
        p.at[i] = (v.x * axes[i].x + v.y * axes[i].y + v.z * axes[i].z) / a->leg_length;
    }
    return p;
}

static inline place place_plus(place a, place b, double times)
{
    return (place){{a.at[0] + times * b.at[0], a.at[1] + times * b.at[1], a.at[2] + times * b.at[2]}};
}

static inline place place_of(sinew_pose *pose, int32_t joint, sinew_vec3 point)
{
    const sinew_mat4 frame = sinew_pose_frame(pose, joint);
    return in_body(sinew_pose_rig(pose), sinew_mat4_apply(&frame, point));
}

static inline double degrees_apart(place a, place b)
{
    double dot = 0, aa = 0, bb = 0;
    for (int i = 0; i < 3; i++) {
        dot += a.at[i] * b.at[i];
        aa += a.at[i] * a.at[i];
        bb += b.at[i] * b.at[i];
    }
    return acos(fmax(fmin(dot / sqrt(aa * bb), 1), -1)) * 57.29577951;
}

/* A rigid part runs down its own Y, wherever its pivot is. */
static inline place bone_of(sinew_pose *pose, int32_t joint, place end)
{
    const sinew_transform *part = &sinew_rig_joint(sinew_pose_rig(pose), joint)->part;
    const place start = place_of(pose, joint, (sinew_vec3){0, 0, 0});
    if (part->translation.y == 0) {
        return place_plus(end, start, -1);
    }
    const place down =
        place_plus(place_of(pose, joint, sinew_quat_rotate(part->rotation, (sinew_vec3){0, -1, 0})), start, -1);
    const place bone = place_plus(end, start, -1);
    const double along = bone.at[0] * down.at[0] + bone.at[1] * down.at[1] + bone.at[2] * down.at[2];
    return place_plus((place){{0}}, down,
                      along / (down.at[0] * down.at[0] + down.at[1] * down.at[1] + down.at[2] * down.at[2]));
}

/* The point of the foot that is on the floor below `above`, when standing. */
static inline place sole_of(sinew_pose *pose, sinew_pose *standing, int32_t foot, int32_t above, sinew_vec3 offset)
{
    const sinew_anatomy *a = sinew_rig_anatomy(sinew_pose_rig(pose));
    sinew_mat4 frame = sinew_pose_frame(standing, above), inverse = sinew_mat4_identity();
    const sinew_vec3 p = sinew_mat4_apply(&frame, offset);
    const float drop = p.x * a->up.x + p.y * a->up.y + p.z * a->up.z - a->floor;
    frame = sinew_pose_frame(standing, foot);
    sinew_mat4_invert(&frame, &inverse);
    return place_of(
        pose, foot,
        sinew_mat4_apply(&inverse, (sinew_vec3){p.x - drop * a->up.x, p.y - drop * a->up.y, p.z - drop * a->up.z}));
}

/* `standing` is the reference pose. */
static inline figure figure_of(sinew_pose *pose, sinew_pose *standing)
{
    const sinew_vec3 origin = {0, 0, 0};
    figure f = {.lowest = INFINITY};
    for (int i = 0; i < 4; i++) {
        const sinew_anatomy_limb *limb = sinew_rig_limb(sinew_pose_rig(pose), (sinew_anatomy_limb_kind)i);
        const bool jointed = limb->lower != SINEW_NONE;
        const int32_t last = jointed ? limb->lower : limb->upper;
        f.upper[i] = place_of(pose, limb->upper, origin);
        f.tips[i] = limb->end != SINEW_NONE ? place_of(pose, limb->end, origin) : place_of(pose, last, limb->tip);
        f.bones[i][1] = bone_of(pose, last, f.tips[i]);
        f.bones[i][0] = jointed ? bone_of(pose, limb->upper, place_of(pose, last, origin)) : f.bones[i][1];
        if (i >= SINEW_ANATOMY_LEFT_LEG) {
            f.lowest = fmin(f.lowest, f.tips[i].at[1] - place_of(standing, last, limb->tip).at[1]);
            f.soles[i][0] = f.soles[i][1] =
                sole_of(pose, standing, limb->end != SINEW_NONE ? limb->end : last, last, limb->tip);
        }
        const int32_t foot = limb->end != SINEW_NONE ? limb->end : last;
        const sinew_joint *part = sinew_rig_joint(sinew_pose_rig(pose), foot);
        for (int edge = 0; i >= SINEW_ANATOMY_LEFT_LEG && part->part.translation.y != 0 && edge < 2; edge++) {
            /* A box stands on its front or its back edge. */
            const sinew_vec3 along = sinew_quat_rotate(part->part.rotation, (sinew_vec3){0, 0, edge ? 0.5F : -0.5F});
            const sinew_vec3 low = part->bounds.min, high = part->bounds.max, centre = part->part.translation;
            f.soles[i][edge] =
                sole_of(pose, standing, foot, foot,
                        (sinew_vec3){centre.x + along.x * (high.x - low.x), 0, centre.z + along.z * (high.z - low.z)});
        }
        if (limb->toes != SINEW_NONE) {
            f.lowest =
                fmin(f.lowest, place_of(pose, limb->toes, origin).at[1] - place_of(standing, limb->toes, origin).at[1]);
            f.soles[i][1] = sole_of(pose, standing, limb->end, limb->toes, origin);
        }
    }
    return f;
}

static inline void note(spread *s, double degrees, double share)
{
    s->mean += degrees * share;
    s->worst = degrees > s->worst || isnan(degrees) ? degrees : s->worst;
}

static inline place spine_of(const figure *f)
{
    return place_plus(place_plus(f->upper[0], f->upper[1], 1), place_plus(f->upper[2], f->upper[3], 1), -1);
}

static inline void compare_figures(const figure *a, const figure *b, bool whole_limbs, double share, likeness *l)
{
    for (int i = 0; i < 8; i++) {
        const place *x = a->bones[i / 2], *y = b->bones[i / 2];
        note(&l->limbs,
             whole_limbs ? degrees_apart(place_plus(x[0], x[1], 1), place_plus(y[0], y[1], 1))
                         : degrees_apart(x[i % 2], y[i % 2]),
             share / 8);
    }
    note(&l->spine, degrees_apart(spine_of(a), spine_of(b)), share);
    double facing = 0;
    for (int i = 0; i < 4; i += 2) {
        facing +=
            degrees_apart(place_plus(a->upper[i + 1], a->upper[i], -1), place_plus(b->upper[i + 1], b->upper[i], -1)) /
            2;
    }
    note(&l->facing, facing, share);
    l->lowest_foot = fmin(l->lowest_foot, b->lowest);
}

static inline double sole_height(const figure *f, int leg)
{
    return fmin(f->soles[leg][0].at[1], f->soles[leg][1].at[1]);
}

/* How far the lower point of a sole has come since the sample before. Samples are the source's and the target's by
 * turns. */
static inline place step_of(const figure *f, int leg)
{
    const int lower = f->soles[leg][1].at[1] < f->soles[leg][0].at[1];
    return place_plus(f->soles[leg][lower], f[-2].soles[leg][lower], -1);
}

/* A foot is planted while it is low, and still or, in a walk on the spot, moving steadily. */
static inline double slide_of(const figure *figures, int count, double seconds, int leg)
{
    double ground = INFINITY, worst = 0;
    for (int i = 0; i < count; i++) {
        ground = fmin(ground, sole_height(&figures[2 * i], leg));
    }
    ground = fmax(ground, -0.02);
    double backward = 0, any_way = 0;
    for (int i = 2; i < 2 * count; i++) {
        const figure *now = &figures[i / 2 * 2];
        const int either = SINEW_ANATOMY_LEFT_LEG + i % 2;
        const place step = step_of(now, either);
        backward -= sole_height(now, either) < ground + 0.04 ? step.at[2] : 0;
        any_way += sole_height(now, either) < ground + 0.04 ? hypot(step.at[0], step.at[2]) : 0;
    }
    place drift = {{0}};
    for (const figure *now = figures + 2; now < figures + 2 * count; now += 2) {
        const place step = step_of(now, leg);
        const bool treads = backward > 0.5 * any_way && step.at[2] < 0;
        const bool planted =
            sole_height(now, leg) < ground + 0.04 && (hypot(step.at[0], step.at[2]) < 0.25 * seconds || treads);
        drift = planted ? place_plus(drift, place_plus(step_of(now + 1, leg), step, -1), 1) : (place){{0}};
        worst = fmax(worst, hypot(drift.at[0], drift.at[2]));
    }
    return worst;
}

/* Of the source and then the target. Its means are NaN if anything fails. */
static inline likeness measure_likeness(sinew_rig *const rigs[2], sinew_clip *const clips[2], double samples_a_second)
{
    const double duration = sinew_clip_duration(clips[0]);
    const int count = (int)(duration * samples_a_second) + 2;
    figure *figures = calloc(2 * (size_t)count, sizeof *figures);
    bool ok = figures != NULL, whole_limbs = false;
    for (int side = 0; ok && side < 2; side++) {
        sinew_pose *pose = NULL, *standing = NULL;
        ok = !sinew_pose_create(rigs[side], &pose, NULL) && !sinew_pose_create(rigs[side], &standing, NULL) &&
             !sinew_pose_set_reference(standing, NULL);
        for (int i = 0; ok && i < count; i++) {
            ok = !sinew_clip_evaluate(clips[side], duration * (i + 0.37) / count, pose, NULL);
            figures[2 * i + side] = figure_of(pose, standing);
        }
        whole_limbs |= sinew_rig_find_role(rigs[side], SINEW_ROLE_LEFT_LOWER_LEG) == SINEW_NONE;
        sinew_pose_release(pose);
        sinew_pose_release(standing);
    }
    likeness l = {.limbs.mean = ok ? 0 : NAN, .lowest_foot = INFINITY};
    for (int i = 0; ok && i < count; i++) {
        compare_figures(&figures[2 * i], &figures[2 * i + 1], whole_limbs, 1.0 / count, &l);
    }
    l.slide = ok ? fmax(slide_of(figures, count, duration / count, SINEW_ANATOMY_LEFT_LEG),
                        slide_of(figures, count, duration / count, SINEW_ANATOMY_RIGHT_LEG))
                 : NAN;
    free(figures);
    return l;
}

#endif
