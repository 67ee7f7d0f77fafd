/* dice.h: the arguments of a call, drawn from its line of the script. Most lines draw only what a careful program
 * would pass. The rest are odd, and now and then give a NaN, a NULL or an index out of range. */
#ifndef FUZZ_DICE_H
#define FUZZ_DICE_H

#include "base/memory.h"
#include "support/characters.h"

/* While this is set, odd numbers include finite ones so large or small that results may overflow. */
extern bool extremes_allowed;

void seed_dice(uint64_t seed);
uint64_t roll(void);
/* 0 when the limit is not above 0. */
int32_t below(int32_t limit);
bool one_in(int32_t chances);
bool flip(void);
/* Whether to spoil the next argument. */
bool odd(void);

/* Each of these is in range, unless it is odd. */
int32_t index_of(int32_t count);
float number(float low, float high);
double seconds(double most);
sinew_vec3 vector(float reach);
sinew_quat rotation(void);
sinew_transform transform(void);
sinew_mat4 matrix(void);
const char *word_of(const char *const *words, size_t count);
#define WORD_OF(words) word_of(words, COUNT(words))
/* One of a few, so that names meet. */
enum { WORD_COUNT = 4 };
extern const char *const usual_words[WORD_COUNT];
const char *word(void);

/* These change a default one time in three. */
void vary(float *value, float low, float high);
void vary_seconds(double *value, double most);
void vary_flag(bool *value);
void vary_index(int32_t *value, int32_t count);
void vary_vector(sinew_vec3 *value, float reach);
void vary_transform(sinew_transform *value);
void vary_color(float *values, int32_t count);

/* Zeroed memory of just that size, so that the sanitizer sees overruns. It lasts until the line has run. */
void *scratch(size_t count, size_t item_size);
#define SCRATCH(type, count) ((type *)scratch((size_t)(count), sizeof(type)))
void free_scratch(void);
float *numbers(int32_t count, float low, float high);
sinew_mat4 *matrices(int32_t count);
/* In order, from 0 to `most`. */
double *key_times(int32_t count, double most);

#endif
