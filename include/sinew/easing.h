/* easing.h: the shapes that motion between two keys can take. */
#ifndef SINEW_EASING_H
#define SINEW_EASING_H

#include "base.h"

typedef enum sinew_easing {
    SINEW_EASING_NONE = 0,
    SINEW_EASING_SINE = 1,
    SINEW_EASING_QUAD = 2,
    SINEW_EASING_CUBIC = 3,
    SINEW_EASING_QUART = 4,
    SINEW_EASING_QUINT = 5,
    SINEW_EASING_EXPONENTIAL = 6,
    SINEW_EASING_CIRCULAR = 7,
    SINEW_EASING_BACK = 8,
    SINEW_EASING_ELASTIC = 9,
    SINEW_EASING_BOUNCE = 10,
    SINEW_EASING_FORCE_32 = 0x7fffffff
} sinew_easing;

typedef enum sinew_easing_direction {
    SINEW_EASE_IN = 0, /* Starts slowly. */
    SINEW_EASE_OUT = 1,
    SINEW_EASE_IN_OUT = 2,
    SINEW_EASE_FORCE_32 = 0x7fffffff
} sinew_easing_direction;

/* Exactly 0 at or below a fraction of 0, and 1 at or above 1. Back and elastic overshoot between. */
SINEW_API double sinew_ease(sinew_easing easing, sinew_easing_direction direction, double fraction);

#endif
