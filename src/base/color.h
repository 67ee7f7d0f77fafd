/* color.h: between the colours that people give and those that materials hold. */
#ifndef SINEWI_COLOR_H
#define SINEWI_COLOR_H

#include <math.h>

/* Of one sRGB channel, from 0 to 1. */
static inline float sinewi_linear_color(float value)
{
    if (value <= 0.04045F) {
        return value / 12.92F;
    }
    /* The power 2.4 is the square times its fifth root. Newton's method, unlike pow(), gives the
     * same bits everywhere. */
    const double base = (value + 0.055) / 1.055, square = base * base;
    double root = 1;
    for (int i = 0; i < 12; i++) {
        root = (4 * root + square / (root * root * root * root)) / 5;
    }
    return (float)(square * root);
}

static inline float sinewi_srgb_color(float linear)
{
    const float srgb = linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
    return linear >= 1 ? linear : fminf(srgb, 1);
}

#endif
