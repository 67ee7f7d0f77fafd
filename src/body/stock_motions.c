/* stock_motions.c: the stock clips that use the whole body. Each link of a chain peaks a little after
 * the one before it, which is what makes a limb look loose. */
#include "base/trig.h"
#include "body/stock.h"

enum { LEFT, RIGHT };
enum { PELVIS = SINEWI_R15_LOWER_TORSO, CHEST = SINEWI_R15_UPPER_TORSO, HEAD = SINEWI_R15_HEAD };

typedef struct knot {
    float at, value;
} knot;

/* Its knots run from `at` 0 to `at` 1. */
typedef struct path {
    int count;
    knot knots[10];
} path;

#define PATH(...) ((path){sizeof((knot[]){__VA_ARGS__}) / sizeof(knot), {__VA_ARGS__}})

static float hermite(float from, float to, float from_slope, float to_slope, float u)
{
    return from + u * u * (3 - 2 * u) * (to - from) + u * (1 - u) * ((1 - u) * from_slope - u * to_slope);
}

/* Flat at the ends and at each turning point. */
static float slope_at(const path *p, int index)
{
    if (index == 0 || index == p->count - 1) {
        return 0;
    }
    const knot *k = &p->knots[index];
    const float before = (k->value - k[-1].value) / (k->at - k[-1].at);
    const float after = (k[1].value - k->value) / (k[1].at - k->at);
    return before * after > 0 ? 2 * before * after / (before + after) : 0;
}

static float along(path p, float at)
{
    int i = 0;
    while (i + 2 < p.count && p.knots[i + 1].at <= at) {
        i++;
    }
    const knot from = p.knots[i], to = p.knots[i + 1];
    const float span = to.at - from.at;
    return hermite(from.value, to.value, span * slope_at(&p, i), span * slope_at(&p, i + 1), (at - from.at) / span);
}

static float wrap(float phase)
{
    return phase - floorf(phase);
}

/* From -1 to 1, `cycles` times in the clip, and at 1 when the phase is `peak`. */
static float swing(float phase, int cycles, float peak)
{
    return (float)sinewi_cos(2 * SINEWI_PI * cycles * (phase - peak));
}

/* In degrees, the same for either side: forward, turned inward, out from the body, and bent. */
static void set_arm(sinewi_stance *s, int side, sinew_vec3 shoulder, float elbow, float wrist)
{
    sinew_vec3 *arm = &s->degrees[side == RIGHT ? SINEWI_R15_RIGHT_ARM : SINEWI_R15_LEFT_ARM];
    const float mirror = side == RIGHT ? 1 : -1;
    arm[0] = (sinew_vec3){shoulder.x, mirror * shoulder.y, mirror * shoulder.z};
    arm[1].x = elbow;
    arm[2].x = wrist;
}

/* One foot's cycle, which starts as it lands. */
typedef struct stride {
    float length;      /* Of ground that passes in a cycle. */
    float planted;     /* The share of the cycle that it is down. */
    float lands_ahead; /* Of the hips. */
    /* How much of the ground's speed it still has as it lifts, and already has as it lands. */
    float trail, claw;
    path pitch; /* Over the cycle. */
    path lift;  /* Over the time that it is up. */
} stride;

static sinewi_foot step(const stride *s, float phase)
{
    sinewi_foot foot = {.ahead = s->lands_ahead - s->length * phase, .pitch = along(s->pitch, phase)};
    if (phase > s->planted) {
        const float up = 1 - s->planted, u = (phase - s->planted) / up, ground = -s->length * up;
        foot.ahead =
            hermite(s->lands_ahead - s->length * s->planted, s->lands_ahead, s->trail * ground, s->claw * ground, u);
        foot.lift = along(s->lift, u);
    }
    return foot;
}

void sinewi_idle(float phase, sinewi_stance *s)
{
    const float weight = swing(phase, 1, 0.25F), breath = swing(phase, 2, 0.2F);
    const float glance = along(
        PATH({0, 0}, {0.16F, 0}, {0.24F, 16}, {0.42F, 18}, {0.54F, -11}, {0.72F, -13}, {0.82F, 0}, {1, 0}), phase);
    s->hips = (sinew_vec3){0.09F * weight, -0.036F + 0.006F * breath, 0};
    s->degrees[PELVIS] = (sinew_vec3){0, 2 * weight, 1.6F * weight};
    s->degrees[CHEST] = (sinew_vec3){1.5F * breath, 0.15F * glance - 2 * weight, -2.4F * swing(phase, 1, 0.3F)};
    s->degrees[HEAD] = (sinew_vec3){-1.5F * swing(phase, 2, 0.26F), glance, 1.5F * swing(phase, 1, 0.36F)};
    for (int side = LEFT; side <= RIGHT; side++) {
        const float outward = side == RIGHT ? 1 : -1, late = swing(phase, 2, 0.28F);
        s->feet[side] = (sinewi_foot){.right = 0.1F * outward, .ahead = -0.07F * outward, .yaw = -7 * outward};
        set_arm(s, side, (sinew_vec3){-3 - 1.5F * late, 5, 5 + late + outward * swing(phase, 1, 0.38F)},
                13 + 2.5F * swing(phase, 2, 0.33F), 4);
    }
}

void sinewi_walk(float phase, sinewi_stance *s)
{
    const stride gait = {
        .length = SINEWI_WALK_SPEED * (float)SINEWI_WALK_SECONDS,
        .planted = 0.58F,
        .lands_ahead = 0.97F,
        .trail = 1,
        .claw = 1,
        .pitch = PATH({0, 19}, {0.15F, 0}, {0.32F, 0}, {0.5F, -18}, {0.65F, -48}, {0.8F, -14}, {0.93F, 14}, {1, 19}),
        .lift = PATH({0, 0}, {0.35F, 0.13F}, {0.7F, 0.15F}, {1, 0})};
    const float left_ahead = swing(phase, 1, 0), over_left = swing(phase, 1, 0.27F);
    s->hips = (sinew_vec3){-0.07F * over_left, -0.078F + 0.054F * swing(phase, 2, 0.32F), 0};
    s->degrees[PELVIS] = (sinew_vec3){-1.5F, -6 * left_ahead, -2 * swing(phase, 1, 0.17F)};
    s->degrees[CHEST] =
        (sinew_vec3){-2.5F - 1.2F * swing(phase, 2, 0.12F), 12 * swing(phase, 1, 0.02F), 3.2F * swing(phase, 1, 0.2F)};
    s->degrees[HEAD] = (sinew_vec3){3.5F + 1.6F * swing(phase, 2, 0.08F), -5 * swing(phase, 1, 0.03F), -over_left};
    for (int side = LEFT; side <= RIGHT; side++) {
        const float own = wrap(phase + 0.5F * (float)side), forward = swing(own, 1, 0.53F);
        s->feet[side] = step(&gait, own);
        set_arm(s, side, (sinew_vec3){-1 + 25 * forward, 4 + 4 * forward, 5 - forward}, 24 + 15 * swing(own, 1, 0.61F),
                4 + 8 * swing(own, 1, 0.7F));
    }
}

void sinewi_run(float phase, sinewi_stance *s)
{
    const stride gait = {.length = SINEWI_RUN_SPEED * (float)SINEWI_RUN_SECONDS,
                         .planted = 0.25F,
                         .lands_ahead = 0.8F,
                         .trail = 1,
                         .claw = 0.75F,
                         .pitch = PATH({0, 8}, {0.05F, 0}, {0.11F, 0}, {0.25F, -52}, {0.42F, -96}, {0.6F, -58},
                                       {0.8F, -6}, {0.92F, 14}, {1, 8}),
                         .lift = PATH({0, 0}, {0.08F, 0.2F}, {0.3F, 0.56F}, {0.7F, 0.42F}, {0.92F, 0.14F}, {1, 0})};
    const float left_ahead = swing(phase, 1, 0.86F);
    s->hips = (sinew_vec3){-0.04F * swing(phase, 1, 0.13F), -0.1F + 0.13F * swing(phase, 2, 0.36F), 0};
    s->degrees[PELVIS] = (sinew_vec3){-9, -9 * left_ahead, -2.5F * swing(phase, 1, 0.12F)};
    s->degrees[CHEST] =
        (sinew_vec3){-8 - 2.5F * swing(phase, 2, 0.17F), 22 * swing(phase, 1, 0.87F), 3 * swing(phase, 1, 0.14F)};
    s->degrees[HEAD] = (sinew_vec3){12 + 2.5F * swing(phase, 2, 0.13F), -11 * swing(phase, 1, 0.88F), 0};
    for (int side = LEFT; side <= RIGHT; side++) {
        const float own = wrap(phase + 0.5F * (float)side), forward = swing(own, 1, 0.37F);
        s->feet[side] = step(&gait, own);
        set_arm(s, side, (sinew_vec3){-2 + 50 * forward, 8 + 8 * forward, 9 - 3 * forward},
                78 + 18 * swing(own, 1, 0.43F), 8 * swing(own, 1, 0.5F));
    }
}

/* The right leg is hurt: it is swung round stiffly, and the body hurries off it. */
void sinewi_limp(float phase, sinewi_stance *s)
{
    const float length = SINEWI_LIMP_SPEED * (float)SINEWI_LIMP_SECONDS;
    const stride sound = {.length = length,
                          .planted = 0.76F,
                          .lands_ahead = 0.88F,
                          .trail = 1,
                          .claw = 1,
                          .pitch = PATH({0, 10}, {0.1F, 0}, {0.46F, 0}, {0.8F, -42}, {0.93F, 2}, {1, 10}),
                          .lift = PATH({0, 0}, {0.5F, 0.17F}, {1, 0})};
    const stride hurt = {.length = length,
                         .planted = 0.44F,
                         .lands_ahead = 0.5F,
                         .trail = 1,
                         .claw = 1,
                         .pitch = PATH({0, 4}, {0.08F, 0}, {0.3F, 0}, {0.56F, -20}, {0.85F, -4}, {1, 4}),
                         .lift = PATH({0, 0}, {0.14F, 0.045F}, {0.5F, 0.07F}, {0.86F, 0.05F}, {1, 0})};
    const float own = wrap(phase - (float)SINEWI_LIMP_RIGHT_PHASE);
    /* Both peak while the hurt leg bears the weight, the second as an echo of the first. */
    const path lurch = PATH({0, 0}, {0.1F, 0}, {0.36F, 1}, {0.72F, 0.1F}, {1, 0});
    const float wince = along(lurch, wrap(own + 0.08F)), echo = along(lurch, wrap(own + 0.02F));
    s->feet[LEFT] = step(&sound, wrap(phase));
    s->feet[RIGHT] = step(&hurt, own);
    s->feet[RIGHT].right = 0.1F + along(PATH({0, 0}, {0.46F, 0}, {0.74F, 0.17F}, {0.98F, 0}, {1, 0}), own);
    s->feet[RIGHT].yaw = -14;
    s->hips = (sinew_vec3){-0.17F + 0.22F * wince,
                           along(PATH({0, -0.19F}, {0.36F, -0.035F}, {0.66F, -0.12F}, {1, -0.19F}), phase), 0};
    s->degrees[PELVIS] = (sinew_vec3){-3, -6 - 5 * swing(phase, 1, 0.1F), 4 - 8 * wince};
    s->degrees[CHEST] = (sinew_vec3){-7 - 11 * echo, 3 + 6 * swing(phase, 1, 0.1F), -2 - 4 * echo};
    s->degrees[HEAD] = (sinew_vec3){2 + 5 * wince - 9 * along(lurch, wrap(own - 0.05F)), 3, -2 + 8 * echo};
    set_arm(s, LEFT, (sinew_vec3){8 + 17 * swing(phase, 1, 0.66F), 4, 12 + 12 * echo}, 26 + 12 * swing(phase, 1, 0.76F),
            6);
    set_arm(s, RIGHT, (sinew_vec3){12 + 8 * echo, 32, 3}, 44 + 12 * echo, 12);
}

/* It starts at the push, since whoever plays it has already begun to rise. */
void sinewi_jump(float phase, sinewi_stance *s)
{
    const float crouch = along(PATH({0, 0.8F}, {0.08F, 1}, {0.34F, 0}, {1, 0}), phase);
    const float tuck = along(PATH({0, 0}, {0.3F, 0}, {0.74F, 1}, {1, 0.88F}), phase);
    const float toes = along(PATH({0, 0}, {0.14F, 0}, {0.36F, 1}, {1, 1}), phase);
    const float reach = along(PATH({0, 0.06F}, {0.06F, 0}, {0.52F, 1}, {1, 0.9F}), phase);
    const float elbows = along(PATH({0, 18}, {0.25F, 62}, {0.62F, 16}, {1, 26}), phase);
    s->hips = (sinew_vec3){0, 0.262F * toes - 0.42F * crouch, 0.2F * crouch};
    s->degrees[PELVIS] = (sinew_vec3){-14 * crouch + 2 * tuck, -5 * tuck, 0};
    s->degrees[CHEST] = (sinew_vec3){-14 * crouch + 7 * toes - 7 * tuck, 9 * tuck, 0};
    s->degrees[HEAD] = (sinew_vec3){14 * crouch + 12 * toes - 4 * tuck, -4 * tuck, 0};
    s->feet[LEFT] = (sinewi_foot){-0.05F, 0.3F * tuck, 0.85F * tuck, -48 * toes + 24 * tuck, 3};
    s->feet[RIGHT] = (sinewi_foot){0.05F, -0.85F * tuck, 0.3F * tuck, -48 * toes - 18 * tuck, -3};
    set_arm(s, LEFT, (sinew_vec3){-42 + 175 * reach, 0, 8 + 14 * reach}, elbows, 0);
    set_arm(s, RIGHT, (sinew_vec3){-42 + 200 * reach, 0, 8 + 8 * reach}, elbows, 0);
}

void sinewi_fall(float phase, sinewi_stance *s)
{
    s->hips = (sinew_vec3){0, 0.15F, 0};
    s->degrees[PELVIS] = (sinew_vec3){3, -4 * swing(phase, 1, 0), 1.5F * swing(phase, 1, 0.2F)};
    s->degrees[CHEST] =
        (sinew_vec3){-7 + 1.5F * swing(phase, 2, 0.1F), 7 * swing(phase, 1, 0.05F), -3 * swing(phase, 1, 0.3F)};
    s->degrees[HEAD] = (sinew_vec3){-14, -3 * swing(phase, 1, 0.1F), 2 * swing(phase, 1, 0.38F)};
    for (int side = LEFT; side <= RIGHT; side++) {
        const float own = phase + 0.5F * (float)side, outward = side == RIGHT ? 1 : -1;
        s->feet[side] =
            (sinewi_foot){0.24F * outward, -0.12F + 0.42F * swing(own, 1, 0), 0.3F + 0.17F * swing(own, 1, 0.8F),
                          -34 + 14 * swing(own, 1, 0.08F), -9 * outward};
        set_arm(s, side, (sinew_vec3){62, 26 + 14 * swing(own, 1, 0.5F), 76 + 12 * swing(own, 1, 0.75F)},
                30 + 14 * swing(own, 1, 0.64F), 12 * swing(own, 1, 0.76F));
    }
}
