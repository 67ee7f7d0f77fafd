/* curve.h: one curve by itself: checking, copying and sampling it. */
#ifndef SINEWI_CURVE_H
#define SINEWI_CURVE_H

#include "base/context.h"
#include "sinew/clip.h"

/* Later than this, and a double no longer resolves a microsecond. */
#define SINEWI_LATEST_TIME 1e9

typedef struct sinewi_curve {
    sinew_curve desc; /* Its arrays and names follow this struct. */
    size_t bytes;
    double spread;          /* At least as far as its value ever gets from the first one. */
    atomic_uint references; /* It never changes, so a curve that is made from it can keep it. */
} sinewi_curve;

/* Floats in one key. */
int sinewi_curve_width(const sinew_curve *curve);

sinew_result sinewi_curve_create(sinew_context *context, const sinew_curve *desc, sinewi_curve **out_curve,
                                 sinew_error *error);
/* Both accept NULL. */
sinewi_curve *sinewi_curve_retain(sinewi_curve *curve);
void sinewi_curve_release(sinew_context *context, sinewi_curve *curve);

/* The last key that is not after `time`, or the first. */
int32_t sinewi_curve_key_at(const sinew_curve *curve, double time);

/* Quaternions come out normalised. */
void sinewi_curve_sample(const sinew_curve *curve, double time, double values[4]);

/* Whether it is made only of plain linear and step segments. */
bool sinewi_curve_is_straight(const sinew_curve *curve);

#endif
