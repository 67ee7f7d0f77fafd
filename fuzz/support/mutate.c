#include "support/mutate.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct span {
    size_t start, end;
} span;

typedef struct draft {
    uint8_t *data;
    size_t size, room, text_size;
    unsigned seed;
} draft;

static size_t below(unsigned *seed, size_t limit)
{
    return limit > 0 ? (size_t)rand_r(seed) % limit : 0;
}

static void replace(draft *d, span old, const void *fresh, size_t size)
{
    uint8_t copy[2048];
    if (size <= sizeof copy && d->size - (old.end - old.start) + size <= d->room) {
        memcpy(copy, fresh, size);
        memmove(d->data + old.start + size, d->data + old.end, d->size - old.end);
        memcpy(d->data + old.start, copy, size);
        d->size = d->size - (old.end - old.start) + size;
    }
}

static int is_numeric(int letter)
{
    return isdigit(letter) || letter == '.' || letter == '-';
}

static int is_wordy(int letter)
{
    return isalnum(letter) || letter == '_';
}

/* The first run at or after a random place. */
static span pick_run(draft *d, int (*starts)(int), int (*belongs)(int))
{
    size_t at = below(&d->seed, d->text_size);
    while (at < d->text_size && !(starts(d->data[at]) && (at == 0 || !is_wordy(d->data[at - 1])))) {
        at++;
    }
    span run = {at, at};
    while (run.start > 0 && belongs(d->data[run.start - 1])) {
        run.start--;
    }
    while (run.end < d->text_size && belongs(d->data[run.end])) {
        run.end++;
    }
    return run;
}

static int is_in_line(int letter)
{
    return letter != '\n';
}

static span pick_group(draft *d)
{
    span group = {.start = below(&d->seed, d->text_size)};
    while (group.start < d->text_size && d->data[group.start] != '{' && d->data[group.start] != '[') {
        group.start++;
    }
    group.end = group.start;
    for (int depth = 0; group.end < d->text_size && (depth > 0 || group.end == group.start); group.end++) {
        const uint8_t letter = d->data[group.end];
        depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
    }
    return group;
}

static void change_number(draft *d)
{
    /* clang-format off */
    static const char *const numbers[] = {
        "0", "1", "2", "3", "4", "5", "7", "9", "-1", "0.5", "-0.0", "0.999", "1.001", "180", "256", "5120", "5123",
        "5126", "65536", "99999", "2147483647", "2147483648", "-2147483648", "4294967295", "9223372036854775807",
        "1e-7", "1e-20", "1e-39", "1e-320", "1e9", "-1e12", "1e19", "3e38", "-3e38", "1e39", "1.7e308", "nan", "-inf"};
    /* clang-format on */
    const char *number = numbers[below(&d->seed, COUNT(numbers))];
    replace(d, pick_run(d, isdigit, is_numeric), number, strlen(number));
}

static void copy_over(draft *d, span to, span from)
{
    replace(d, to, d->data + from.start, from.end - from.start);
}

static void change_word(draft *d)
{
    const span word = pick_run(d, isalpha, is_wordy);
    copy_over(d, pick_run(d, isalpha, is_wordy), word);
}

static void change_part(draft *d, span part, span other, const char *separator, const char *nothing)
{
    const size_t action = below(&d->seed, 3);
    const span after = {part.end, part.end};
    if (action == 0) {
        copy_over(d, part, other);
    } else if (action == 1) {
        replace(d, part, nothing, strlen(nothing));
    } else {
        copy_over(d, after, part);
        replace(d, after, separator, strlen(separator));
    }
}

static void change_group(draft *d)
{
    const span group = pick_group(d);
    change_part(d, group, pick_group(d), ",", group.start < d->size && d->data[group.start] == '[' ? "[]" : "{}");
}

static void change_line(draft *d)
{
    const span line = pick_run(d, isalpha, is_in_line);
    change_part(d, line, pick_run(d, isalpha, is_in_line), "\n", "");
}

size_t mutate_text(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static void (*const changes[])(draft *) = {change_number, change_number, change_number,
                                               change_word,   change_group,  change_line};
    if (below(&seed, 4) == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    draft d = {data, size, room, strnlen((const char *)data, size), seed};
    changes[below(&d.seed, COUNT(changes))](&d);
    return d.size;
}

size_t mutate_binary(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const float floats[] = {0,    -0.0F, 1,       -1,       1e-7F,    1e-20F, 1e-42F,
                                   1e9F, 1e19F, FLT_MAX, -FLT_MAX, INFINITY, NAN};
    static const double doubles[] = {0, 1, -1, 1e-320, 1e-12, 1e9, 1e12, 1e39, DBL_MAX, INFINITY, NAN};
    static const int32_t integers[] = {0, 1, 2, 3, -1, -2, 255, 65536, INT32_MAX, INT32_MIN};
    const size_t kind = below(&seed, 8);
    if (kind == 0 || size < 32) {
        return LLVMFuzzerMutate(data, size, room);
    }
    const size_t width = 8 + below(&seed, 17);
    uint8_t *at = data + below(&seed, size - width + 1);
    if (kind == 1) {
        memcpy(at, &floats[below(&seed, COUNT(floats))], sizeof *floats);
    } else if (kind == 2) {
        memcpy(at, &doubles[below(&seed, COUNT(doubles))], sizeof *doubles);
    } else if (kind == 3) {
        memcpy(at, &integers[below(&seed, COUNT(integers))], sizeof *integers);
    } else if (kind == 4) {
        *at = (uint8_t)(*at + below(&seed, 5) - 2);
    } else {
        LLVMFuzzerMutate(at, width, width);
    }
    return size;
}
