/* molang_math.c: Molang's math functions. Angles are degrees. Like the rest of sinew, they give the same bits
 * everywhere, and so take nothing inexact from the C library. */
#include "base/trig.h"
#include "formats/bedrock/easing.h"
#include "formats/bedrock/molang.h"

#include <math.h>
#include <string.h>

#define DEGREE (SINEWI_PI / 180)
#define LN_2 0.69314718055994530942

/* clang-format off */
enum {
    PI, ABS, ACOS, ASIN, ATAN, CEIL, COS, EXP, FLOOR, HERMITE_BLEND, LN, MIN_ANGLE, ROUND, SIGN, SIN, SQRT, TRUNC,
    ATAN2, COPY_SIGN, MAX, MIN, MOD, POW, RANDOM, RANDOM_INTEGER,
    DIE_ROLL, DIE_ROLL_INTEGER, CLAMP, INVERSE_LERP, LERP, LERPROTATE,
    FIRST_EASING /* Then three directions for each sinew_easing. */
};

static const char *const names[FIRST_EASING] = {
    "pi", "abs", "acos", "asin", "atan", "ceil", "cos", "exp", "floor", "hermite_blend", "ln", "min_angle", "round",
    "sign", "sin", "sqrt", "trunc",
    "atan2", "copy_sign", "max", "min", "mod", "pow", "random", "random_integer",
    "die_roll", "die_roll_integer", "clamp", "inverse_lerp", "lerp", "lerprotate"};
/* clang-format on */

int32_t sinewi_molang_find_function(const char *name, int *out_argument_count, bool *out_is_random)
{
    int32_t index = 0;
    while (index < FIRST_EASING && strcmp(name, names[index]) != 0) {
        index++;
    }
    *out_argument_count = (index > PI) + (index >= ATAN2) + (index >= DIE_ROLL);
    *out_is_random = index >= RANDOM && index <= DIE_ROLL_INTEGER;
    bedrock_easing easing = {0};
    if (index == FIRST_EASING && (!sinewi_bedrock_find_easing(name, &easing) || easing.curve == SINEW_EASING_NONE)) {
        return SINEW_NONE;
    }
    return index + 3 * (int32_t)easing.curve + (int32_t)easing.direction;
}

static double logarithm(double value)
{
    return value > 0 && isfinite(value) ? sinewi_log2(value) * LN_2 : 0;
}

/* Whole powers are multiplied out, so that they are exact and keep their sign. */
static double power(double base, double exponent)
{
    if (exponent != floor(exponent) || fabs(exponent) > 1e9) {
        return base > 0 ? sinewi_exp2(exponent * logarithm(base) / LN_2) : 0;
    }
    double product = 1;
    for (uint32_t bits = (uint32_t)fabs(exponent); bits != 0; bits >>= 1) {
        product *= bits & 1U ? base : 1;
        base *= base;
    }
    return exponent >= 0 ? product : product == 0 ? 0 : 1 / product;
}

static double least_angle(double degrees)
{
    return degrees - 360 * floor((degrees + 180) / 360);
}

static double roll_dice(double count, double low, double high, bool whole, double chance)
{
    double sum = 0;
    for (int die = 1; die <= fmin(count, 100); die++) {
        sum += whole ? floor(low + chance * (high - low + 1)) : low + chance * (high - low);
        chance = fmod(chance * 9973 + 0.618, 1);
    }
    return sum;
}

double sinewi_molang_call(int32_t function, const double *arguments, double chance)
{
    const double a = arguments[0], b = arguments[1], c = arguments[2];
    switch (function) {
    case PI: return SINEWI_PI;
    case ABS: return fabs(a);
    case ACOS: return sinewi_atan2(sqrt(fmax(1 - a * a, 0)), a) / DEGREE;
    case ASIN: return sinewi_atan2(a, sqrt(fmax(1 - a * a, 0))) / DEGREE;
    case ATAN: return sinewi_atan2(a, 1) / DEGREE;
    case CEIL: return ceil(a);
    case COS: return sinewi_cos(a * DEGREE);
    case EXP: return sinewi_exp2(a / LN_2);
    case FLOOR: return floor(a);
    case HERMITE_BLEND: return a * a * (3 - 2 * a);
    case LN: return logarithm(a);
    case MIN_ANGLE: return least_angle(a);
    case ROUND: return round(a);
    case SIGN: return a > 0 ? 1 : -1;
    case SIN: return sinewi_sin(a * DEGREE);
    case SQRT: return sqrt(fmax(a, 0));
    case TRUNC: return trunc(a);
    case ATAN2: return sinewi_atan2(a, b) / DEGREE;
    case COPY_SIGN: return copysign(a, b);
    case MAX: return fmax(a, b);
    case MIN: return fmin(a, b);
    case MOD: return b == 0 ? 0 : fmod(a, b);
    case POW: return power(a, b);
    case RANDOM:
    case RANDOM_INTEGER: return roll_dice(1, a, b, function == RANDOM_INTEGER, chance);
    case DIE_ROLL:
    case DIE_ROLL_INTEGER: return roll_dice(a, b, c, function == DIE_ROLL_INTEGER, chance);
    case CLAMP: return fmax(b, fmin(a, c));
    case INVERSE_LERP: return a == b ? 0 : (c - a) / (b - a);
    case LERP: return a + (b - a) * c;
    case LERPROTATE: return a + least_angle(b - a) * c;
    default:
        function -= FIRST_EASING;
        return a + (b - a) * sinew_ease((sinew_easing)(function / 3), (sinew_easing_direction)(function % 3), c);
    }
}
