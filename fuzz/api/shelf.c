#include "shelf.h"

#include "base/object.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SLOTS = 4, MOST_HELD = 512, MOST_BYTES = 24 << 20 };

/* Few of each, so that calls pile up on the same ones. */
static const struct {
    void (*make)(void);
    int32_t slots;
} kinds[KINDS] = {
    [RIG] = {make_rig, 2},           [POSE] = {make_pose, 2},         [MASK] = {make_mask, 2},
    [MESH] = {make_mesh, 2},         [ASSET] = {make_asset, 2},       [CLIP] = {make_clip, 4},
    [ANIMATOR] = {make_animator, 2}, [QUEUE] = {make_queue, 1},       [RECORDER] = {make_recorder, 1},
    [MACHINE] = {make_machine, 2},   [PLAYER] = {make_player, 1},     [WORLD] = {make_world, 1},
    [MOVER] = {make_mover, 2},       [WARDROBE] = {make_wardrobe, 1}, [BLOCK] = {make_block, 2},
    [OUTFIT] = {make_outfit, 2},     [LIST] = {make_list, 1},         [SCENE] = {make_scene, 1},
};

typedef struct held {
    kind shelf;
    void *object;
    uint64_t before;
} held;

sinew_error error;
int32_t loans;
snapshot kept_snapshot;
sinew_modifier latest_modifier;

static sinew_context *outer_context;
static void *shelves[KINDS][MOST_SLOTS];
static held picks[MOST_HELD];
static void *displaced[MOST_HELD];
static int32_t pick_count, displaced_count;
static counted_memory shelf_memory = {.budget = MOST_BYTES};
static bool tracing;

/* Shares a crowd out as threads would, but the same way each time. */
static void run_backwards(void *user, const sinew_tasks *tasks)
{
    (void)user;
    for (int32_t i = tasks->count; i-- > 0;) {
        tasks->run(tasks->data, i);
    }
}

void open_shelf(sinew_simd simd, int32_t threads)
{
    DESC(sinew_context_desc, desc);
    count_memory(&desc, &shelf_memory);
    desc.run_tasks = run_backwards;
    desc.thread_count = threads;
    desc.simd = sinew_simd_available(simd) ? simd : SINEW_SIMD_BEST;
    outer_context = context;
    REQUIRE(sinew_context_create(&desc, &context, &error) == SINEW_OK);
    extremes_allowed = false;
    tracing = getenv("SINEW_FUZZ_TRACE") != NULL;
}

void close_shelf(void)
{
    end_line();
    enum { PLACES = KINDS * MOST_SLOTS, STRIDE = 31 };
    const int32_t first = below(PLACES), context_turn = below(PLACES);
    for (int32_t i = 0; i < PLACES; i++) {
        const int32_t at = (first + i * STRIDE) % PLACES;
        sinewi_release(shelves[at / MOST_SLOTS][at % MOST_SLOTS]);
        shelves[at / MOST_SLOTS][at % MOST_SLOTS] = NULL;
        sinew_context_release(i == context_turn ? context : NULL);
    }
    context = outer_context;
    kept_snapshot.size = 0;
    latest_modifier.id = 0;
    REQUIRE(shelf_memory.live_bytes == 0 && loans == 0);
}

void trace_line(const char *line, size_t length)
{
    if (tracing) {
        (void)fprintf(stderr, "%.*s\n", (int)length, line);
    }
}

void end_line(void)
{
    for (int32_t i = 0; i < MOST_SLOTS && one_in(2); i++) {
        require_restorable(shelves[ANIMATOR][i]);
        require_restorable(sinew_block_animator(shelves[BLOCK][i]));
    }
    while (displaced_count > 0) {
        sinewi_release(displaced[--displaced_count]);
    }
    forget_picks();
    free_scratch();
}

void forget_picks(void)
{
    pick_count = 0;
}

static void *find(kind wanted)
{
    const int32_t slots = kinds[wanted].slots, first = below(slots);
    for (int32_t i = 0; i < slots; i++) {
        if (shelves[wanted][(first + i) % slots] != NULL) {
            return shelves[wanted][(first + i) % slots];
        }
    }
    return NULL;
}

void *pick(kind wanted)
{
    if (odd() && one_in(6)) {
        return NULL;
    }
    if (find(wanted) == NULL) {
        kinds[wanted].make();
    }
    void *object = find(wanted);
    if (object != NULL && pick_count < MOST_HELD) {
        picks[pick_count++] = (held){wanted, object, 0};
    }
    return object;
}

void *maybe(kind wanted)
{
    return one_in(3) ? pick(wanted) : NULL;
}

static void replace(kind shelf, void *object)
{
    void **slot = &shelves[shelf][below(kinds[shelf].slots)];
    REQUIRE(displaced_count < MOST_HELD);
    displaced[displaced_count++] = *slot;
    *slot = object;
}

void shelve(kind shelf, void *object)
{
    if (object != NULL) {
        replace(shelf, object);
    }
}

void release_one(void)
{
    replace((kind)below(KINDS), NULL);
}

void begin_call(void)
{
    for (int32_t i = 0; i < pick_count; i++) {
        picks[i].before = digest(picks[i].shelf, picks[i].object);
    }
    const int32_t reach = 1 << below(8);
    shelf_memory.countdown = one_in(16) ? 1 + below(reach) : 0;
    error.code = SINEW_OK;
    error.message[0] = '\0';
}

bool end_call(sinew_result result, const char *text)
{
    shelf_memory.countdown = 0;
    if (tracing) {
        (void)fprintf(stderr, "    %s: %s %s\n", text, sinew_result_name(result), error.message);
    }
    if (result == SINEW_OK) {
        return true;
    }
    REQUIRE(strstr(text, "&error") == NULL || (error.code == result && error.message[0] != '\0'));
    for (int32_t i = 0; i < pick_count; i++) {
        if (picks[i].before != digest(picks[i].shelf, picks[i].object)) {
            fail_at(text, (int)picks[i].shelf, "it failed, and left its object of that kind as it was");
        }
    }
    return false;
}

void expect_finite(const void *floats, size_t size, const char *what)
{
    if (!extremes_allowed && !all_finite(floats, size)) {
        fail_at(what, 0, "every number is finite");
    }
}
