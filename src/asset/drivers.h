/* drivers.h: the exact evaluator: which curves of a clip drive each slot of a rig, and what value
 * they give it. The packer is built on this too, so there is one definition of a clip's meaning. */
#ifndef SINEWI_DRIVERS_H
#define SINEWI_DRIVERS_H

#include "asset/lanes.h"
#include "base/maths.h"
#include "sinew/clip.h"

/* A curve for each axis of each part, or NULL. One that drives a whole part is in all three
 * places. A channel counts as a translation. The curves belong to a clip. */
typedef struct sinewi_drivers {
    const sinew_curve *curves[SINEWI_PART_COUNT][3];
    int best_agreement; /* For matching. */
} sinewi_drivers;

/* A quaternion, or a vector with zeros after it. */
typedef sinewi_dquat sinewi_value;

sinewi_part sinewi_part_of(const sinew_curve *curve);
void sinewi_drivers_add(sinewi_drivers *drivers, const sinew_curve *curve);

/* Fills one zeroed entry for each slot of the rig, and returns how many curves matched none. */
int32_t sinewi_drivers_match(const sinew_clip *clip, const sinew_rig *rig, sinewi_drivers *drivers);

bool sinewi_drives_part(const sinewi_drivers *drivers, sinewi_part part);
bool sinewi_drives_any(const sinewi_drivers *drivers);

sinewi_value sinewi_rest_value(const sinew_rig *rig, int32_t slot, sinewi_part part);
sinewi_value sinewi_drivers_sample(const sinewi_drivers *drivers, const sinew_rig *rig, int32_t slot, sinewi_part part,
                                   double time);

/* In radians for rotations, else in the value's own units. */
double sinewi_value_distance(sinewi_part part, sinewi_value a, sinewi_value b);
/* A bound on the distance that the part ever moves from its first value. */
double sinewi_drivers_spread(const sinewi_drivers *drivers, const sinew_rig *rig, int32_t slot, sinewi_part part);

/* Whether a value fits in floats. Only a function, or a huge slope, can give one that does not. */
bool sinewi_value_fits(sinewi_value value);

#endif
