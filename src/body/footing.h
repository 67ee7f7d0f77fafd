/* footing.h: where a humanoid's feet are through a clip, and when each is planted. */
#ifndef SINEWI_FOOTING_H
#define SINEWI_FOOTING_H

#include "body/sampler.h"

/* In body space and in legs, from the point of the floor that is under the reference pose's hips. */
typedef struct sinewi_footprint {
    sinew_vec3 ankle, heel, ball;
    sinew_quat turn; /* From lying flat. */
    float planted;   /* From 0, in the air, to 1. */
} sinewi_footprint;

typedef struct sinewi_feet {
    sinewi_footprint sides[2];
} sinewi_feet;

/* What the clip showed about the ground. */
typedef struct sinewi_ground {
    float level;         /* Where it is, for a bare skeleton, whose rest may not say. Else 0. */
    sinew_quat flat[2];  /* What each foot's turn was multiplied by, for it to lie flat when stood on. */
    sinew_vec3 velocity; /* At which it seems to pass: backwards, under a walk on the spot. */
} sinewi_ground;

/* Takes a point of model space to that of footprints, and back. */
sinew_vec3 sinewi_to_body(const sinewi_anatomy *anatomy, sinew_vec3 point);
sinew_vec3 sinewi_from_body(const sinewi_anatomy *anatomy, sinew_vec3 point);
/* How a joint is turned from the reference pose, in body space. */
sinew_quat sinewi_body_turn(const sinewi_anatomy *anatomy, const sinew_transform *frames, int32_t joint);

sinewi_feet sinewi_feet_at(const sinewi_anatomy *anatomy, const sinew_transform *frames);

/* Finds the ground, moves the footprints to stand on it, and says when each is planted. False when out of memory. */
bool sinewi_find_ground(const sinewi_anatomy *anatomy, sinewi_times times, sinewi_feet *feet, sinewi_arena *scratch,
                        sinewi_ground *out_ground);

static inline float sinewi_foot_height(const sinewi_footprint *foot)
{
    return fminf(foot->heel.y, foot->ball.y);
}

static inline void sinewi_raise_foot(sinewi_footprint *foot, float height)
{
    foot->ankle.y += height;
    foot->heel.y += height;
    foot->ball.y += height;
}

static inline float sinewi_lowest_foot(const sinewi_feet *feet)
{
    return fminf(sinewi_foot_height(&feet->sides[0]), sinewi_foot_height(&feet->sides[1]));
}

/* How far along the ground the part of the sole that touches it has moved. A foot may roll, and pivot
 * about any point of a flat sole, without this counting it. */
sinew_vec3 sinewi_foot_step(const sinewi_footprint *before, const sinewi_footprint *after);

/* The value that `share` of the others are below. It reorders them. */
float sinewi_percentile(float *values, int32_t count, float share);

#endif
