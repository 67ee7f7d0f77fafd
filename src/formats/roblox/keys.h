/* keys.h: the keys of a FloatCurve, a RotationCurve or a MarkerCurve, to and from its ValuesAndTimes. */
#ifndef SINEWI_ROBLOX_KEYS_H
#define SINEWI_ROBLOX_KEYS_H

#include "base/maths.h"
#include "instances/tree.h"
#include "sinew/clip.h"

typedef struct sinewi_curve_key {
    double time;
    float value[4]; /* A number, or a quaternion. */
    /* Left and right, per second. A rotation's are of the fraction of the way to its neighbour. */
    float slopes[2];
    bool by_hand[2];
    uint8_t mode;     /* KeyInterpolationMode. */
    const char *text; /* A marker's value. It points into the property, and need not end with a NUL. */
    size_t text_size;
} sinewi_curve_key;

/* How many keys the curve has, or -1 when they are unreadable. `keys` is NULL, or has room for them. */
int32_t sinewi_read_curve_keys(const sinewi_instance *curve, sinewi_curve_key *keys);
/* They must be in order of time. False when out of memory. */
bool sinewi_write_curve_keys(sinewi_tree *tree, sinewi_instance *curve, const sinewi_curve_key *keys, int32_t count);

/* Works out the slopes of one key that were not set by hand, as Studio would. */
void sinewi_settle_slopes(sinewi_kind kind, sinewi_curve_key *keys, int32_t count, int32_t index);

int32_t sinewi_tick_of(double time);
sinew_segment sinewi_segment_of_mode(int mode);
sinewi_dquat sinewi_key_rotation(const sinewi_curve_key *key);
/* At `fraction` of the time from one key of a RotationCurve to the next. */
sinewi_dquat sinewi_turn_between(const sinewi_curve_key *from, const sinewi_curve_key *to, double fraction);

#endif
