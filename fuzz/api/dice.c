#include "dice.h"

#include "base/hash.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

bool extremes_allowed;
const char *const usual_words[WORD_COUNT] = {"idle", "walk", "step", "speed"};

static uint64_t state;
static int32_t odd_chances; /* 0 for never. */
/* The line is right but for the size of its numbers, so that its calls are likely to be accepted. */
static bool is_extreme;

void seed_dice(uint64_t seed)
{
    static const int32_t chances[] = {0, 0, 0, 4, 12, 12, 40};
    state = seed;
    odd_chances = chances[below(COUNT(chances))];
    is_extreme = extremes_allowed && odd_chances == 0 && seed % 2 == 0;
}

uint64_t roll(void)
{
    state += UINT64_C(0x9e3779b97f4a7c15);
    return sinewi_hash_word(sinewi_hash_word(0, state), 0);
}

int32_t below(int32_t limit)
{
    return limit > 0 ? (int32_t)(roll() % (uint64_t)limit) : 0;
}

bool one_in(int32_t chances)
{
    return below(chances) == 0;
}

bool flip(void)
{
    return one_in(2);
}

bool odd(void)
{
    return odd_chances > 0 && one_in(odd_chances);
}

int32_t index_of(int32_t count)
{
    const int32_t wrong[] = {SINEW_NONE, count, count + 1, -2, INT32_MAX, INT32_MIN, 1 << 16};
    return odd() ? wrong[below(COUNT(wrong))] : below(count);
}

static bool odd_size(void)
{
    return odd() || (is_extreme && one_in(4));
}

static double odd_number(void)
{
    static const double plain[] = {NAN, INFINITY, -INFINITY, 0, -0.0, -1, 1, 2};
    static const double extreme[] = {FLT_MAX, 1e30, 1e19, 1e12, 1e9, 1e6, 1e-9, 1e-20, 1e-40, FLT_TRUE_MIN};
    if (is_extreme || (extremes_allowed && !one_in(4))) {
        const double size = extreme[below(COUNT(extreme))];
        return one_in(4) ? -size : size;
    }
    return plain[below(COUNT(plain))];
}

/* Coarse steps make ties, and land on the ends. */
static double between(double low, double high)
{
    const int32_t steps = one_in(3) ? 4 : 1000;
    return low + (high - low) * below(steps + 1) / steps;
}

float number(float low, float high)
{
    return (float)(odd_size() ? odd_number() : between(low, high));
}

double seconds(double most)
{
    if (!odd_size()) {
        return between(0, most);
    }
    return extremes_allowed && one_in(6) ? (flip() ? DBL_MAX : DBL_TRUE_MIN) : odd_number();
}

sinew_vec3 vector(float reach)
{
    sinew_vec3 v = {0};
    if (!odd()) {
        v.x = number(-reach, reach);
        v.y = number(-reach, reach);
        v.z = number(-reach, reach);
    }
    return v;
}

sinew_quat rotation(void)
{
    const sinew_vec3 axis = vector(1);
    if (odd()) {
        return (sinew_quat){axis.x, axis.y, axis.z, (float)odd_number()};
    }
    return sinew_quat_from_axis_angle(axis, (float)between(-3.14159265, 3.14159265));
}

sinew_transform transform(void)
{
    sinew_transform t = sinew_transform_identity();
    t.translation = vector(2);
    t.rotation = flip() ? rotation() : t.rotation;
    if (one_in(4)) {
        t.scale.x = number(0.5F, 1.5F);
        t.scale.y = number(0.5F, 1.5F);
        t.scale.z = number(-1, 1);
    }
    return t;
}

sinew_mat4 matrix(void)
{
    const sinew_transform t = transform();
    sinew_mat4 m = sinew_transform_to_mat4(&t);
    if (odd()) {
        const int32_t at = below(16);
        m.m[at] = (float)odd_number();
    }
    return m;
}

const char *word_of(const char *const *words, size_t count)
{
    static const char *const wrong[] = {NULL, "", "nothing", "%s%n", "\xff\xc3", ".", "head."};
    return odd() ? wrong[below(COUNT(wrong))] : words[below((int32_t)count)];
}

const char *word(void)
{
    return WORD_OF(usual_words);
}

void vary(float *value, float low, float high)
{
    *value = one_in(3) ? number(low, high) : *value;
}

void vary_seconds(double *value, double most)
{
    *value = one_in(3) ? seconds(most) : *value;
}

void vary_flag(bool *value)
{
    *value = one_in(3) ? !*value : *value;
}

void vary_index(int32_t *value, int32_t count)
{
    *value = one_in(3) ? index_of(count) : *value;
}

void vary_vector(sinew_vec3 *value, float reach)
{
    *value = one_in(3) ? vector(reach) : *value;
}

void vary_transform(sinew_transform *value)
{
    *value = one_in(3) ? transform() : *value;
}

void vary_color(float *values, int32_t count)
{
    for (int32_t i = 0; i < count; i++) {
        vary(&values[i], 0, 1);
    }
}

typedef struct piece {
    struct piece *next;
    void *memory;
} piece;

static piece *pieces;

void *scratch(size_t count, size_t item_size)
{
    piece *added = malloc(sizeof *added);
    void *memory = calloc(SINEWI_MAX(count * item_size, 1), 1);
    if (added == NULL || memory == NULL) {
        abort();
    }
    *added = (piece){pieces, memory};
    pieces = added;
    return memory;
}

void free_scratch(void)
{
    while (pieces != NULL) {
        piece *first = pieces;
        pieces = first->next;
        free(first->memory);
        free(first);
    }
}

/* At most one is odd, or a long list would never be accepted. */
float *numbers(int32_t count, float low, float high)
{
    float *values = SCRATCH(float, count);
    for (int32_t i = 0; i < count; i++) {
        values[i] = (float)between(low, high);
    }
    if (count > 0 && odd_size()) {
        const int32_t at = below(count);
        values[at] = (float)odd_number();
    }
    return values;
}

sinew_mat4 *matrices(int32_t count)
{
    sinew_mat4 *values = SCRATCH(sinew_mat4, count);
    for (int32_t i = 0; i < count; i++) {
        values[i] = one_in(4) ? matrix() : sinew_mat4_identity();
    }
    return values;
}

double *key_times(int32_t count, double most)
{
    double *times = SCRATCH(double, count), time = 0;
    for (int32_t i = 0; i < count; i++) {
        time += seconds(most / count);
        times[i] = time;
    }
    return times;
}
