#include "sinew/easing.h"

#include "base/trig.h"

#include <math.h>

/* Four parabolas that each touch 1, with a quarter of the height of the one before. */
static double bounce_out(double u)
{
    static const struct {
        double end, centre, low;
    } arcs[] = {{1, 0, 0}, {2, 1.5, 0.75}, {2.5, 2.25, 0.9375}, {2.75, 2.625, 0.984375}};
    const double x = u * 2.75;
    int arc = 0;
    while (arc < 3 && x >= arcs[arc].end) {
        arc++;
    }
    return (x - arcs[arc].centre) * (x - arcs[arc].centre) + arcs[arc].low;
}

/* Back and elastic are stretched when they are half of an in-and-out, as is the custom. */
static double ease_in(sinew_easing easing, double u, bool half)
{
    const double overshoot = half ? 1.70158 * 1.525 : 1.70158;
    const double period = half ? 0.45 : 0.3;
    switch (easing) {
    case SINEW_EASING_SINE: return 1 - sinewi_cos(u * (SINEWI_PI / 2));
    case SINEW_EASING_QUAD: return u * u;
    case SINEW_EASING_CUBIC: return u * u * u;
    case SINEW_EASING_QUART: return u * u * u * u;
    case SINEW_EASING_QUINT: return u * u * u * u * u;
    case SINEW_EASING_EXPONENTIAL: return sinewi_exp2(10 * (u - 1));
    case SINEW_EASING_CIRCULAR: return 1 - sqrt(1 - u * u);
    case SINEW_EASING_BACK: return u * u * ((overshoot + 1) * u - overshoot);
    case SINEW_EASING_ELASTIC: return sinewi_exp2(10 * (u - 1)) * sinewi_cos(2 * SINEWI_PI * (1 - u) / period);
    case SINEW_EASING_BOUNCE: return 1 - bounce_out(1 - u);
    default: return u;
    }
}

double sinew_ease(sinew_easing easing, sinew_easing_direction direction, double fraction)
{
    if (!(fraction > 0 && fraction < 1)) {
        return fraction >= 1;
    }
    if (easing == SINEW_EASING_NONE) {
        return fraction;
    }
    switch (direction) {
    case SINEW_EASE_OUT: return 1 - ease_in(easing, 1 - fraction, false);
    case SINEW_EASE_IN_OUT:
        return fraction < 0.5 ? ease_in(easing, 2 * fraction, true) / 2
                              : 1 - ease_in(easing, 2 - 2 * fraction, true) / 2;
    default: return ease_in(easing, fraction, false);
    }
}
