#include "base/memory.h"

#include "base/context.h"

#include <string.h>

enum { DEFAULT_ALIGNMENT = 16, VECTOR_ALIGNMENT = 32 };

enum { FIRST_CHUNK_SIZE = 128 };

/* Fuzzing and some tests make it 0, so that each item of an arena can be refused, and a sanitizer sees its end. */
#if !defined(SINEWI_LARGEST_SHARED_CHUNK)
#define SINEWI_LARGEST_SHARED_CHUNK 65536
#endif
static const size_t largest_shared_chunk = SINEWI_LARGEST_SHARED_CHUNK;

typedef struct sinewi_arena_chunk {
    _Alignas(VECTOR_ALIGNMENT) struct sinewi_arena_chunk *next;
    size_t size, used;
} chunk;

static bool too_large(size_t count, size_t item_size)
{
    return item_size != 0 && count > SIZE_MAX / 2 / item_size;
}

void *sinewi_allocate_aligned(sinew_context *context, size_t size, size_t alignment)
{
    size = SINEWI_MAX(size, 1);
    void *memory = context->desc.allocate(context->desc.allocator_user, size, alignment);
    return memory ? memset(memory, 0, size) : NULL;
}

void *sinewi_allocate(sinew_context *context, size_t count, size_t item_size)
{
    return too_large(count, item_size) ? NULL : sinewi_allocate_aligned(context, count * item_size, DEFAULT_ALIGNMENT);
}

void sinewi_free(sinew_context *context, void *memory, size_t count, size_t item_size)
{
    if (memory != NULL) {
        context->desc.deallocate(context->desc.allocator_user, memory, SINEWI_MAX(count * item_size, 1));
    }
}

bool sinewi_array_reserve(sinew_context *context, void *items_pointer, int32_t *capacity, int64_t wanted,
                          size_t item_size)
{
    if (wanted <= *capacity) {
        return true;
    }
    if (wanted > INT32_MAX) {
        return false;
    }
    const int64_t doubled = SINEWI_MIN((int64_t)*capacity * 2, INT32_MAX);
    const int64_t grown = SINEWI_MAX(wanted, doubled);
    void *fresh = sinewi_allocate(context, (size_t)grown, item_size);
    if (fresh == NULL) {
        return false;
    }
    /* Through memcpy, since the caller's pointer is not a void pointer. */
    void *old;
    memcpy(&old, items_pointer, sizeof old);
    if (old != NULL) {
        memcpy(fresh, old, (size_t)*capacity * item_size);
        sinewi_free(context, old, (size_t)*capacity, item_size);
    }
    memcpy(items_pointer, &fresh, sizeof fresh);
    *capacity = (int32_t)grown;
    return true;
}

void sinewi_array_remove(void *items, int32_t *count, int32_t index, size_t item_size)
{
    char *gap = (char *)items + (size_t)index * item_size;
    --*count;
    memmove(gap, gap + item_size, (size_t)(*count - index) * item_size);
}

void *sinewi_arena_allocate(sinewi_arena *arena, size_t count, size_t item_size)
{
    if (too_large(count, item_size)) {
        return NULL;
    }
    const size_t size = count * item_size;
    chunk *current = arena->chunks;
    if (current != NULL) {
        const size_t alignment = item_size % VECTOR_ALIGNMENT == 0 ? VECTOR_ALIGNMENT : sizeof(double);
        const size_t start = sinewi_round_up(current->used, alignment);
        if (start <= current->size && size <= current->size - start) {
            current->used = start + size;
            return (char *)(current + 1) + start;
        }
    }

    const size_t usual = SINEWI_MIN(current ? current->size * 2 : FIRST_CHUNK_SIZE, largest_shared_chunk);
    const size_t room = SINEWI_MAX(size, usual);
    chunk *fresh = sinewi_allocate_aligned(arena->context, sizeof *fresh + room, _Alignof(chunk));
    if (fresh == NULL) {
        return NULL;
    }
    fresh->size = room;
    fresh->used = size;
    /* A chunk that is born full goes behind the one that still has room. */
    chunk **place = current != NULL && size >= usual ? &current->next : &arena->chunks;
    fresh->next = *place;
    *place = fresh;
    return fresh + 1;
}

void *sinewi_arena_copy(sinewi_arena *arena, const void *items, size_t count, size_t item_size)
{
    void *copy = sinewi_arena_allocate(arena, count, item_size);
    return copy != NULL && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

const char *sinewi_arena_string(sinewi_arena *arena, const char *text)
{
    return text != NULL && text[0] != '\0' ? sinewi_arena_copy(arena, text, strlen(text) + 1, 1) : "";
}

void sinewi_arena_free(sinewi_arena *arena)
{
    while (arena->chunks != NULL) {
        chunk *first = arena->chunks;
        arena->chunks = first->next;
        sinewi_free(arena->context, first, sizeof *first + first->size, 1);
    }
}
