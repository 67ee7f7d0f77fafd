/* easing.h: GeckoLib's easings. Its back, elastic and bounce are not sinew's, and take an argument. */
#ifndef SINEWI_BEDROCK_EASING_H
#define SINEWI_BEDROCK_EASING_H

#include "sinew/easing.h"

/* Zero is linear. */
typedef struct bedrock_easing {
    sinew_easing curve;
    sinew_easing_direction direction;
    bool stepped;
    double argument;
} bedrock_easing;

/* "easeInOutSine" or "ease_in_out_sine", in any case. It sets the default argument. */
bool sinewi_bedrock_find_easing(const char *name, bedrock_easing *out_easing);
/* Whether sinew_ease() gives the same. */
bool sinewi_bedrock_easing_is_native(bedrock_easing easing);
double sinewi_bedrock_ease(bedrock_easing easing, double t);

/* Whether two names are alike but for case and underscores. */
bool sinewi_bedrock_same_name(const char *a, const char *b);

#endif
