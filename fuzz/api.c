/* api.c: sequences of calls across all of libsinew. An input is a script. Each line names an action, and the rest of
 * it is the seed of that action's arguments. With SINEW_FUZZ_TRACE set, each call and its result are printed. */
#include "api/shelf.h"
#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 40, MOST_LINES = 160, SEED_COUNT = 48 };

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t room, unsigned seed);

/* See CMakeLists.txt. */
void ignore_comparison(void);

#if defined(__clang__)
__attribute__((no_sanitize("coverage")))
#endif
void ignore_comparison(void)
{
}

static void allow_extremes(void)
{
    extremes_allowed = true;
}

static void change_context(void)
{
    close_shelf();
    const sinew_simd simd = (sinew_simd)below(SINEW_SIMD_WASM + 1);
    open_shelf(simd, 1 + below(4));
}

static const action own_actions[] = {
    {"release_one", release_one, 5}, {"allow_extremes", allow_extremes, 1}, {"change_context", change_context, 0}, {0}};

static const action *const families[] = {own_actions,      rig_actions,    asset_actions,   clip_actions,
                                         track_actions,    update_actions, control_actions, modifier_actions,
                                         movement_actions, block_actions,  drawing_actions, scene_actions};

static void run_line(const char *line, size_t length)
{
    const char *space = memchr(line, ' ', length);
    const size_t name_length = space != NULL ? (size_t)(space - line) : length;
    for (size_t i = 0; i < COUNT(families); i++) {
        for (const action *a = families[i]; a->name != NULL; a++) {
            if (strlen(a->name) == name_length && memcmp(a->name, line, name_length) == 0) {
                trace_line(line, length);
                seed_dice(sinewi_hash_bytes(0, line, length));
                a->run();
                end_line();
            }
        }
    }
}

/* Of the line after the one that `at` is in. */
static size_t next_line(const uint8_t *data, size_t size, size_t at)
{
    const uint8_t *end = at < size ? memchr(data + at, '\n', size - at) : NULL;
    return end != NULL ? (size_t)(end - data) + 1 : size;
}

void try_input(const uint8_t *data, size_t size)
{
    seed_dice(0);
    open_shelf(SINEW_SIMD_BEST, 2);
    for (size_t at = 0, lines = 0; at < size && lines < MOST_LINES; lines++) {
        const size_t next = next_line(data, size, at);
        run_line((const char *)data + at, next - at - (data[next - 1] == '\n'));
        at = next;
    }
    close_shelf();
}

/* Of one family, or with NULL of any. */
static const action *some_action(const action *family)
{
    const action *chosen = own_actions;
    int32_t total = 0;
    for (size_t i = 0; i < COUNT(families); i++) {
        for (const action *a = families[i]; a->name != NULL && (family == NULL || family == families[i]); a++) {
            total += a->frequency;
            chosen = below(total) < a->frequency ? a : chosen;
        }
    }
    return chosen;
}

static size_t write_line(char line[LONGEST_LINE], const char *name)
{
    return (size_t)snprintf(line, LONGEST_LINE, "%s %d\n", name, below(1000000));
}

/* Each dwells on one family. */
void make_seeds(void)
{
    seed_dice(1);
    for (size_t i = 0; i < SEED_COUNT; i++) {
        char script[MOST_LINES * LONGEST_LINE];
        size_t size = write_line(script, "change_context");
        size += i % 2 == i / COUNT(families) % 2 ? write_line(script + size, "allow_extremes") : 0;
        for (int32_t line = 0; line < MOST_LINES / 2; line++) {
            size += write_line(script + size, some_action(flip() ? families[i % COUNT(families)] : NULL)->name);
        }
        add_seed(script, size);
    }
}

static size_t some_line(const uint8_t *data, size_t size)
{
    return one_in(16) ? 0 : next_line(data, size, (size_t)below((int32_t)size));
}

/* Changing a byte would only spoil a name, so whole lines are taken out and put in. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    seed_dice(seed);
    for (int32_t edits = 1 + below(8); edits > 0; edits--) {
        const size_t at = some_line(data, size);
        for (int32_t i = below(6); i > 0; i--) {
            const size_t next = next_line(data, size, at);
            memmove(data + at, data + next, size - next);
            size -= next - at;
        }
        const action *family = flip() ? families[1 + below(COUNT(families) - 1)] : NULL;
        for (int32_t i = below(7); i > 0 && size + LONGEST_LINE <= room; i--) {
            char line[LONGEST_LINE];
            const size_t length = write_line(line, some_action(family)->name);
            memmove(data + at + length, data + at, size - at);
            memcpy(data + at, line, length);
            size += length;
        }
    }
    return size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second, size_t second_size,
                                 uint8_t *out, size_t room, unsigned seed)
{
    seed_dice(seed);
    const size_t cut = some_line(first, first_size), from = some_line(second, second_size);
    const size_t head = SINEWI_MIN(cut, room), tail = SINEWI_MIN(second_size - from, room - head);
    memcpy(out, first, head);
    memcpy(out + head, second + from, tail);
    return head + tail;
}
