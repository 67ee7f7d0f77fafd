#include "formats/bedrock/easing.h"

#include "base/error.h"
#include "base/trig.h"

#include <math.h>

bool sinewi_bedrock_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a == '_') {
            a++;
        }
        while (*b == '_') {
            b++;
        }
        if (*a == '\0' || *b == '\0' || (*a | 0x20) != (*b | 0x20)) {
            return *a == *b;
        }
    }
}

bool sinewi_bedrock_find_easing(const char *name, bedrock_easing *out_easing)
{
    static const char *const directions[] = {"In", "Out", "InOut"};
    static const char *const curves[] = {"",     "Sine", "Quad", "Cubic",   "Quart", "Quint",
                                         "Expo", "Circ", "Back", "Elastic", "Bounce"};
    for (sinew_easing curve = SINEW_EASING_SINE; curve <= SINEW_EASING_BOUNCE; curve++) {
        for (sinew_easing_direction direction = SINEW_EASE_IN; direction <= SINEW_EASE_IN_OUT; direction++) {
            char known[32];
            sinewi_format(known, sizeof known, "ease%s%s", directions[direction], curves[curve]);
            if (sinewi_bedrock_same_name(name, known)) {
                *out_easing = (bedrock_easing){curve, direction, false, curve == SINEW_EASING_BOUNCE ? 0.5 : 1};
                return true;
            }
        }
    }
    *out_easing = (bedrock_easing){.stepped = sinewi_bedrock_same_name(name, "step"), .argument = 2};
    return out_easing->stepped || sinewi_bedrock_same_name(name, "linear") || sinewi_bedrock_same_name(name, "none");
}

bool sinewi_bedrock_easing_is_native(bedrock_easing easing)
{
    if (easing.curve == SINEW_EASING_BACK) {
        return easing.argument == 1 && easing.direction != SINEW_EASE_IN_OUT;
    }
    return !easing.stepped && easing.curve < SINEW_EASING_BACK;
}

static double bounce(double t, double n)
{
    const double second = t - 6.0 / 11, third = t - 9.0 / 11, fourth = t - 10.5 / 11;
    return fmin(fmin(121 * t * t / 16, 30.25 * n * second * second + 1 - n),
                fmin(121 * n * n * third * third + 1 - n * n, 484 * n * n * n * fourth * fourth + 1 - n * n * n));
}

static double ease_in(bedrock_easing easing, double t)
{
    const double n = easing.argument, fading = sinewi_cos(SINEWI_PI / 2 * t);
    switch (easing.curve) {
    case SINEW_EASING_BACK: return t * t * ((1.70158 * n + 1) * t - 1.70158 * n);
    case SINEW_EASING_ELASTIC: return 1 - fading * fading * fading * sinewi_cos(n * SINEWI_PI * t);
    default: return bounce(t, n);
    }
}

double sinewi_bedrock_ease(bedrock_easing easing, double t)
{
    if (easing.stepped) {
        const double steps = fmax(floor(easing.argument), 1);
        return floor(t * steps) / steps;
    }
    if (sinewi_bedrock_easing_is_native(easing)) {
        return sinew_ease(easing.curve, easing.direction, t);
    }
    switch (easing.direction) {
    case SINEW_EASE_OUT: return 1 - ease_in(easing, 1 - t);
    case SINEW_EASE_IN_OUT: return t < 0.5 ? ease_in(easing, 2 * t) / 2 : 1 - ease_in(easing, 2 - 2 * t) / 2;
    default: return ease_in(easing, t);
    }
}
