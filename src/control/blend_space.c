/* blend_space.c: the weights of a blend space, by gradient bands (Rune Skovbo Johansen, "Automated
 * Semi-Procedural Animation for Character Locomotion", 2009). They need no triangles, take points in any
 * layout, and on a line come to plain interpolation between neighbours. */
#include "control/machine.h"

void sinewi_blend_weights(const sinewi_state *state, float x, float y, float *weights)
{
    const sinew_blend_point *points = state->desc.points;
    const int32_t count = state->desc.point_count;
    double total = 0;
    for (int32_t i = 0; i < count; i++) {
        const double to_x = (double)x - points[i].x, to_y = ((double)y - points[i].y) * state->y_stretch;
        double weight = 1;
        for (int32_t j = 0; j < count && weight > 0; j++) {
            const double across = (double)points[j].x - points[i].x;
            const double up = ((double)points[j].y - points[i].y) * state->y_stretch;
            const double toward = to_x * across + to_y * up;
            if (toward > 0) {
                weight = SINEWI_MIN(weight, 1 - toward / (across * across + up * up));
            }
        }
        weights[i] = weight > 0 ? (float)weight : 0;
        total += weights[i];
    }
    /* The nearest point always has a half at least. */
    for (int32_t i = 0; i < count; i++) {
        weights[i] = (float)(weights[i] / total);
    }
}
