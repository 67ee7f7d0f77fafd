/* memory.h: allocation through the context: blocks, growing arrays and arenas. */
#ifndef SINEWI_MEMORY_H
#define SINEWI_MEMORY_H

#include "sinew/context.h"

#define SINEWI_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define SINEWI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define SINEWI_MAX(a, b) ((a) > (b) ? (a) : (b))

static inline size_t sinewi_round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

/* All memory comes zeroed. NULL means out of memory, even for a count of 0. */
void *sinewi_allocate(sinew_context *context, size_t count, size_t item_size);
void *sinewi_allocate_aligned(sinew_context *context, size_t size, size_t alignment);
void sinewi_free(sinew_context *context, void *memory, size_t count, size_t item_size);

/* A growing array. Zero is empty. */
#define SINEWI_ARRAY(type)                                                                                             \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        int32_t count, capacity;                                                                                       \
    }

/* Makes room for `wanted` items in all; false, with nothing changed, when it cannot. */
#define SINEWI_RESERVE(context, array, wanted)                                                                         \
    sinewi_array_reserve(context, &(array).items, &(array).capacity, wanted, sizeof *(array).items)
#define SINEWI_MAKE_ROOM(context, array) SINEWI_RESERVE(context, array, (int64_t)(array).count + 1)
#define SINEWI_PUSH(context, array, item)                                                                              \
    (SINEWI_MAKE_ROOM(context, array) ? ((array).items[(array).count++] = (item), true) : false)
#define SINEWI_REMOVE(array, index) sinewi_array_remove((array).items, &(array).count, index, sizeof *(array).items)
#define SINEWI_FREE_ARRAY(context, array)                                                                              \
    sinewi_free(context, (array).items, (size_t)(array).capacity, sizeof *(array).items)
#define SINEWI_HAS(array, index) ((index) >= 0 && (index) < (array).count)

bool sinewi_array_reserve(sinew_context *context, void *items_pointer, int32_t *capacity, int64_t wanted,
                          size_t item_size);
void sinewi_array_remove(void *items, int32_t *count, int32_t index, size_t item_size);

/* Many allocations with one lifetime. Set the context and zero the rest. */
typedef struct sinewi_arena {
    sinew_context *context;
    struct sinewi_arena_chunk *chunks;
} sinewi_arena;

/* Aligned to 32, for vector loads, when the items are a multiple of that. */
void *sinewi_arena_allocate(sinewi_arena *arena, size_t count, size_t item_size);
void *sinewi_arena_copy(sinewi_arena *arena, const void *items, size_t count, size_t item_size);
/* NULL is copied as "". */
const char *sinewi_arena_string(sinewi_arena *arena, const char *text);
/* It can be used again afterwards. */
void sinewi_arena_free(sinewi_arena *arena);

#define SINEWI_NEW(arena, type, count) ((type *)sinewi_arena_allocate(arena, (size_t)(count), sizeof(type)))

#endif
