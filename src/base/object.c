#include "base/object.h"

#include "base/memory.h"

/* A pair is in two lists, one for each of its owners. */
typedef struct sinewi_pair {
    sinewi_pairs *owner[2];
    struct sinewi_pair *next[2], *previous[2];
    void *value;
} pair;

void *sinewi_object_create(sinew_context *context, size_t size, void (*destroy)(void *object))
{
    sinewi_object *object = sinewi_allocate_aligned(context, size, 64);
    if (object != NULL) {
        *object = (sinewi_object){sinewi_context_retain(context), destroy, size, 1};
    }
    return object;
}

void *sinewi_retain(void *object)
{
    if (object != NULL) {
        atomic_fetch_add_explicit(&((sinewi_object *)object)->references, 1, memory_order_relaxed);
    }
    return object;
}

void sinewi_release(void *object)
{
    sinewi_object *header = object;
    if (header == NULL || atomic_fetch_sub_explicit(&header->references, 1, memory_order_acq_rel) != 1) {
        return;
    }
    sinew_context *context = header->context;
    if (header->destroy != NULL) {
        header->destroy(object);
    }
    sinewi_free(context, object, header->size, 1);
    sinew_context_release(context);
}

static void *find_locked(const sinewi_pairs *a, const sinewi_pairs *b)
{
    /* A clip may serve a thousand rigs, or a rig a thousand clips, but seldom both. */
    const int side = b->count < a->count;
    for (const pair *entry = side ? b->first : a->first; entry != NULL; entry = entry->next[side]) {
        if (entry->owner[0] == a && entry->owner[1] == b) {
            return sinewi_retain(entry->value);
        }
    }
    return NULL;
}

void *sinewi_pair_find(sinew_context *context, const sinewi_pairs *a, const sinewi_pairs *b)
{
    sinewi_lock(&context->pair_lock);
    void *value = find_locked(a, b);
    sinewi_unlock(&context->pair_lock);
    return value;
}

void *sinewi_pair_insert(sinew_context *context, sinewi_pairs *a, sinewi_pairs *b, void *value)
{
    pair *entry = sinewi_allocate(context, 1, sizeof *entry);
    if (entry == NULL) {
        return NULL;
    }
    sinewi_lock(&context->pair_lock);
    void *earlier = find_locked(a, b);
    if (earlier == NULL) {
        *entry = (pair){.owner = {a, b}, .next = {a->first, b->first}, .value = sinewi_retain(value)};
        for (int side = 0; side < 2; side++) {
            if (entry->next[side] != NULL) {
                entry->next[side]->previous[side] = entry;
            }
            entry->owner[side]->first = entry;
            entry->owner[side]->count++;
        }
    }
    sinewi_unlock(&context->pair_lock);
    if (earlier != NULL) {
        sinewi_free(context, entry, 1, sizeof *entry);
        return earlier;
    }
    return sinewi_retain(value);
}

static void unlink_pair(pair *entry)
{
    for (int side = 0; side < 2; side++) {
        pair **link = entry->previous[side] ? &entry->previous[side]->next[side] : &entry->owner[side]->first;
        *link = entry->next[side];
        if (entry->next[side] != NULL) {
            entry->next[side]->previous[side] = entry->previous[side];
        }
        entry->owner[side]->count--;
    }
}

void sinewi_pairs_clear(sinew_context *context, sinewi_pairs *pairs)
{
    for (;;) {
        sinewi_lock(&context->pair_lock);
        pair *entry = pairs->first;
        if (entry != NULL) {
            unlink_pair(entry);
        }
        sinewi_unlock(&context->pair_lock);
        if (entry == NULL) {
            return;
        }
        /* Outside the lock, since it may free a good deal. */
        sinewi_release(entry->value);
        sinewi_free(context, entry, 1, sizeof *entry);
    }
}
