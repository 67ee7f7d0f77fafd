/* packer.h: what the stages of packing share. In order: budget.c gives each slot its share of the
 * tolerance, fit.c chooses each part's form and times, encode.c writes the streams, and measure.c
 * holds the result against the exact evaluator. pack.c runs them, and again if need be. */
#ifndef SINEWI_PACKER_H
#define SINEWI_PACKER_H

#include "playback/packing.h"

/* The most that 16 bits can turn a rotation by, in radians. */
#define SINEWI_SHORT_ROTATION_ERROR (2.0 / 32767)

typedef struct sinewi_knot {
    double time;
    bool jump; /* The value just before it is not the value at it. */
} sinewi_knot;

typedef SINEWI_ARRAY(sinewi_knot) sinewi_knots;

/* One part of one block. */
typedef struct sinewi_fit {
    int32_t block;
    sinewi_part part;
    int rows;
    sinewi_form form;
    sinewi_knots knots; /* From 0 to the duration, when it is animated. */
    /* A lane that hardly moves keeps its first value throughout. */
    bool varies[SINEWI_LANES];
    sinewi_value first[SINEWI_LANES];
    double tolerance[SINEWI_LANES];
} sinewi_fit;

enum { SINEWI_FUNCTION_KNOTS_PER_SECOND = 15 };

typedef struct sinewi_packer {
    sinew_context *context;
    const sinew_clip *clip;
    const sinew_rig *rig;
    double duration, tolerance, reach;
    bool compact;
    double extent; /* Of what the clip moves: a file's floor or sky must not loosen the tolerance. */
    sinewi_arena scratch;
    sinewi_drivers *drivers;             /* For each slot. */
    double (*budget)[SINEWI_PART_COUNT]; /* For each slot: how far each part may stray. */
    sinewi_fit *fits;                    /* For each part of each block. */
    int64_t spare_knots;
    /* The first value that did not fit in floats. */
    int32_t bad_slot;
    double bad_time;
} sinewi_packer;

/* The curve of one lane between two times, in the terms of SINEWI_FORM_CUBIC. */
typedef struct sinewi_arc {
    sinewi_value a, b, c, d;
} sinewi_arc;

/* Those that return a bool give false when out of memory. */
bool sinewi_find_moving_extent(sinewi_packer *packer);
bool sinewi_share_budget(sinewi_packer *packer, double strictness);
bool sinewi_fit_part(sinewi_packer *packer, sinewi_fit *fit);
bool sinewi_encode(sinewi_packer *packer, sinewi_packing *packing);
bool sinewi_measure(sinewi_packer *packer, const sinewi_packing *packing, double *out_error);

sinewi_value sinewi_fit_sample(sinewi_packer *packer, const sinewi_fit *fit, int lane, double time);
/* Fills in c and d, so that the arc passes through the curve at its thirds. */
void sinewi_fit_bend(sinewi_packer *packer, const sinewi_fit *fit, int lane, double start, double end, sinewi_arc *arc);

static inline double sinewi_just_before(double time)
{
    return nextafter(time, -1);
}

#endif
