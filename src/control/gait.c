/* gait.c: how fast a cycle walks, and where it starts, from watching its feet. */
#include "sinew/locomotion.h"

#include "base/error.h"
#include "base/sort.h"
#include "playback/animator.h"
#include "sinew/anatomy.h"
#include "sinew/update.h"

enum { SAMPLES = 120, LEGS = 2 };

/* A foot's path: how far ahead of its own hip, and how high. */
typedef struct path {
    float ahead[SAMPLES + 1], height[SAMPLES + 1];
} path;

void sinew_gait_init(sinew_gait *gait, size_t size)
{
    static const sinew_gait defaults = {0};
    sinewi_desc_init(gait, size, &defaults, sizeof defaults);
}

static sinew_result trace(sinew_animator *animator, sinew_clip *clip, path paths[LEGS], sinew_error *error)
{
    const sinew_anatomy *body = sinew_rig_anatomy(animator->rig);
    sinew_track track;
    SINEWI_TRY(sinew_animator_play(animator, clip, NULL, &track, error));
    for (int i = 0; i <= SAMPLES; i++) {
        sinew_track_seek(animator, track, fmin(sinew_clip_duration(clip) * i / SAMPLES, sinew_clip_duration(clip)));
        for (int side = 0; side < LEGS; side++) {
            const sinew_anatomy_limb *leg =
                sinew_rig_limb(animator->rig, side ? SINEW_ANATOMY_RIGHT_LEG : SINEW_ANATOMY_LEFT_LEG);
            const int32_t joints[] = {body->root == SINEW_NONE ? leg->upper : body->root,
                                      leg->lower == SINEW_NONE ? leg->upper : leg->lower};
            sinew_mat4 frames[2];
            SINEWI_TRY(sinew_animator_joint_frames(animator, joints, 2, frames, error));
            const sinew_vec3 foot = sinew_mat4_apply(&frames[1], leg->tip);
            paths[side].ahead[i] =
                sinewi_vec3_dot(sinewi_vec3_subtract(foot, sinewi_mat4_column(&frames[0], 3)), body->forward);
            paths[side].height[i] = sinewi_vec3_dot(foot, body->up);
        }
    }
    return SINEW_OK;
}

static bool is_less(const void *a, const void *b)
{
    return *(const float *)a < *(const float *)b;
}

/* The pace of the feet that are low and going backwards, in lengths a sample. It is one of the faster, since
 * an ankle is slower than the ground while its foot rolls. */
static float planted_pace(const path paths[LEGS], float leg_length)
{
    float paces[LEGS * SAMPLES];
    size_t count = 0;
    for (const path *foot = paths; foot < paths + LEGS; foot++) {
        float lowest = FLT_MAX, highest = -FLT_MAX, foremost = -FLT_MAX, hindmost = FLT_MAX;
        for (int i = 0; i <= SAMPLES; i++) {
            lowest = fminf(lowest, foot->height[i]);
            highest = fmaxf(highest, foot->height[i]);
            foremost = fmaxf(foremost, foot->ahead[i]);
            hindmost = fminf(hindmost, foot->ahead[i]);
        }
        const float planted = lowest + 0.2F * (highest - lowest) + 0.001F * leg_length;
        for (int i = 0; foremost - hindmost > 0.15F * leg_length && i < SAMPLES; i++) {
            if (fmaxf(foot->height[i], foot->height[i + 1]) <= planted && foot->ahead[i] > foot->ahead[i + 1]) {
                paces[count++] = foot->ahead[i] - foot->ahead[i + 1];
            }
        }
    }
    sinewi_sort(paces, count, sizeof *paces, is_less);
    return count > 0 ? paces[count * 3 / 4] : 0;
}

sinew_result sinew_clip_measure_gait(sinew_clip *clip, sinew_rig *rig, sinew_gait *gait, sinew_error *error)
{
    SINEWI_NEED(clip, error);
    SINEWI_NEED(rig, error);
    SINEWI_NEED(gait, error);
    SINEWI_READ_DESC(sinew_gait, found, gait, error);
    if (!sinew_rig_limb(rig, SINEW_ANATOMY_LEFT_LEG) || !sinew_rig_limb(rig, SINEW_ANATOMY_RIGHT_LEG)) {
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED,
                           "a gait is measured on two legs, and the rig's were not found");
    }
    sinew_animator *animator;
    SINEWI_TRY(sinew_animator_create(rig, NULL, &animator, error));
    path paths[LEGS];
    const sinew_result result = trace(animator, clip, paths, error);
    sinew_animator_release(animator);
    SINEWI_TRY(result);
    int start = 0;
    for (int i = 1; i < SAMPLES; i++) {
        start = paths[0].ahead[i] - paths[1].ahead[i] > paths[0].ahead[start] - paths[1].ahead[start] ? i : start;
    }
    const double interval = sinew_clip_duration(clip) / SAMPLES;
    found.speed = interval > 0 ? (float)(planted_pace(paths, sinew_rig_anatomy(rig)->leg_length) / interval) : 0;
    found.cycle_start = start * interval;
    return sinewi_desc_write(gait, &found, sizeof found);
}
