/* object.h: reference counts, and a cache of values that last only while two objects both do. */
#ifndef SINEWI_OBJECT_H
#define SINEWI_OBJECT_H

#include "base/context.h"

/* The first member of every shared object. It keeps the context alive. */
typedef struct sinewi_object {
    sinew_context *context;
    /* Releases what the object holds; the object's own memory is freed afterwards. May be NULL. */
    void (*destroy)(void *object);
    size_t size;
    atomic_uint references;
} sinewi_object;

/* Zeroed, aligned to 64, with one reference. NULL when out of memory. */
void *sinewi_object_create(sinew_context *context, size_t size, void (*destroy)(void *object));
/* Both accept NULL. */
void *sinewi_retain(void *object);
void sinewi_release(void *object);

/* The last step of a create: gives the object back, or releases it and gives NULL. */
static inline void *sinewi_keep_if_ok(void *object, sinew_result result)
{
    if (result != SINEW_OK) {
        sinewi_release(object);
        return NULL;
    }
    return object;
}

/* One object's side of the cache. Zero is empty. The owner must clear it before it dies. */
typedef struct sinewi_pairs {
    struct sinewi_pair *first;
    int32_t count;
} sinewi_pairs;

/* A new reference to the object cached for a and b, or NULL. */
void *sinewi_pair_find(sinew_context *context, const sinewi_pairs *a, const sinewi_pairs *b);
/* Caches `value`, unless another thread was first. Either way it returns a new reference to what is
 * cached, or NULL when out of memory. */
void *sinewi_pair_insert(sinew_context *context, sinewi_pairs *a, sinewi_pairs *b, void *value);
void sinewi_pairs_clear(sinew_context *context, sinewi_pairs *pairs);

#endif
