/* trig.h: transcendental functions from the four operations and square roots, which IEEE 754 fixes
 * to the bit. The C library's differ from one platform to the next. Good to about 1e-15. */
#ifndef SINEWI_TRIG_H
#define SINEWI_TRIG_H

#define SINEWI_PI 3.14159265358979323846

double sinewi_sin(double radians);
double sinewi_cos(double radians);
double sinewi_atan2(double y, double x);
double sinewi_exp2(double power);
/* Of a number that is finite and above 0. */
double sinewi_log2(double value);

enum { SINEWI_ANGLE_RUN = 8 };
/* A run of angles at once, in a loop that compilers turn into SIMD. Good to about 2e-7, for angles below 1e4. */
void sinewi_sines_and_cosines(const float *restrict radians, float *restrict sines, float *restrict cosines);

#endif
