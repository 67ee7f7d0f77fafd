#include "base/trig.h"

#include <math.h>

/* sin(radians + quarter_turns * pi / 2) */
static double shifted_sine(double radians, int quarter_turns)
{
    if (!(fabs(radians) < 1e6)) {
        radians = fmod(radians, 2 * SINEWI_PI);
        if (isnan(radians)) {
            return radians;
        }
    }
    /* pi / 2 in two parts; the first is short enough that its multiples are exact. */
    const double quarters = floor(radians * (2 / SINEWI_PI) + 0.5);
    const double x = (radians - quarters * 1.57079632673412561417) - quarters * 6.07710050650619224932e-11;
    const unsigned quadrant = (unsigned)((int)quarters + quarter_turns) & 3U;

    /* Taylor's series by Horner's rule, for sine and then for cosine. */
    static const double ratios[2][8] = {
        {1.0 / 6, 1.0 / 20, 1.0 / 42, 1.0 / 72, 1.0 / 110, 1.0 / 156, 1.0 / 210, 1.0 / 272},
        {1.0 / 2, 1.0 / 12, 1.0 / 30, 1.0 / 56, 1.0 / 90, 1.0 / 132, 1.0 / 182, 1.0 / 240}};
    double sum = 1;
    for (int term = 7; term >= 0; term--) {
        sum = 1 - sum * (x * x * ratios[quadrant & 1U][term]);
    }
    const double value = quadrant & 1U ? sum : sum * x;
    return quadrant & 2U ? -value : value;
}

double sinewi_sin(double radians)
{
    return shifted_sine(radians, 0);
}

double sinewi_cos(double radians)
{
    return shifted_sine(radians, 1);
}

/* For a slope from 0 to 1. */
static double arctangent(double slope)
{
    /* Halve the angle until the series is short. */
    double factor = 1;
    while (slope > 0.125) {
        slope /= 1 + sqrt(1 + slope * slope);
        factor *= 2;
    }
    static const double terms[] = {1, 1.0 / 3, 1.0 / 5, 1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17};
    double sum = 0;
    for (int term = 8; term >= 0; term--) {
        sum = terms[term] - sum * (slope * slope);
    }
    return factor * slope * sum;
}

double sinewi_atan2(double y, double x)
{
    const double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0) {
        return 0;
    }
    const double acute = rise <= run ? arctangent(rise / run) : SINEWI_PI / 2 - arctangent(run / rise);
    const double angle = x < 0 ? SINEWI_PI - acute : acute;
    return y < 0 ? -angle : angle;
}

double sinewi_exp2(double power)
{
    if (!(fabs(power) < 1100)) {
        return power < 0 ? 0 : power * HUGE_VAL;
    }
    const double whole = floor(power + 0.5);
    const double x = (power - whole) * 0.69314718055994530942;
    double sum = 1;
    for (int term = 13; term > 0; term--) {
        sum = 1 + sum * x / term;
    }
    return ldexp(sum, (int)whole);
}

double sinewi_log2(double value)
{
    int exponent;
    double mantissa = frexp(value, &exponent);
    if (mantissa < 0.70710678118654752440) {
        mantissa *= 2;
        exponent--;
    }
    /* ln m = 2 artanh((m - 1) / (m + 1)) */
    const double x = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int term = 21; term > 0; term -= 2) {
        sum = 1.0 / term + sum * (x * x);
    }
    return exponent + 2 * x * sum / 0.69314718055994530942;
}

void sinewi_sines_and_cosines(const float *restrict radians, float *restrict sines, float *restrict cosines)
{
    /* Adding this and taking it off again rounds to a whole number, with no branch. */
    const float rounder = 12582912;
    for (int i = 0; i < SINEWI_ANGLE_RUN; i++) {
        const float half_turns = (radians[i] * (float)(1 / SINEWI_PI) + rounder) - rounder;
        const float turns = half_turns / 2, sign = 1 - 4 * fabsf(turns - ((turns + rounder) - rounder));
        const float x = (radians[i] - half_turns * 3.140625F) - half_turns * 9.67653589793e-4F, xx = x * x;
        const float sine = 1.0F / 120 + xx * (-1.0F / 5040 + xx * (1.0F / 362880 - xx * (1.0F / 39916800)));
        const float cosine = 1.0F / 40320 + xx * (-1.0F / 3628800 + xx * (1.0F / 479001600));
        sines[i] = sign * (x + x * xx * (-1.0F / 6 + xx * sine));
        cosines[i] = sign * (1 + xx * (-0.5F + xx * (1.0F / 24 + xx * (-1.0F / 720 + xx * cosine))));
    }
}
