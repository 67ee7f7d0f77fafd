/* fade.h: moves a weight toward a target over time. A fade starts from the weight as it is, so
 * interrupting one cannot make a pose jump. */
#ifndef SINEWI_FADE_H
#define SINEWI_FADE_H

#include <stdbool.h>

/* Far past any use, and small enough that no sum or product of them overflows. */
#define SINEWI_LONGEST_SECONDS 1e12

typedef struct sinewi_fade {
    double elapsed, duration;
    float from, to;
} sinewi_fade;

static inline bool sinewi_is_seconds(double seconds)
{
    return seconds >= 0 && seconds <= SINEWI_LONGEST_SECONDS;
}

/* With a little slack, so that six steps of 1/60 s finish a fade of 0.1 s. */
static inline bool sinewi_fade_ends_within(const sinewi_fade *fade, double seconds)
{
    return fade->elapsed + seconds >= fade->duration * (1 - 1e-6);
}

/* Returns the new weight: at the end, the target itself. */
static inline float sinewi_fade_advance(sinewi_fade *fade, double seconds)
{
    if (sinewi_fade_ends_within(fade, seconds)) {
        fade->elapsed = fade->duration;
        return fade->to;
    }
    fade->elapsed += seconds;
    return (float)(fade->from + ((double)fade->to - fade->from) * (fade->elapsed / fade->duration));
}

/* Whether it will be there in time already. A game that asks for a weight in every frame must not start the
 * fade afresh in each. */
static inline bool sinewi_fade_serves(const sinewi_fade *fade, float to, double seconds)
{
    return to == fade->to && seconds >= fade->duration - fade->elapsed;
}

/* Returns the weight now, which is the target when the fade takes no time. */
static inline float sinewi_fade_start(sinewi_fade *fade, float from, float to, double seconds)
{
    *fade = (sinewi_fade){0, seconds, from, to};
    return sinewi_fade_advance(fade, 0);
}

#endif
