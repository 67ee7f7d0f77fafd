/* context.h: the inside of a context, and the scratch memory that it lends to updates. */
#ifndef SINEWI_CONTEXT_H
#define SINEWI_CONTEXT_H

#include "base/platform.h"
#include "sinew/context.h"

enum { SINEWI_MAX_THREADS = 64 };

/* Scratch memory for one thread. Its bytes follow it, aligned to 64. */
typedef struct sinewi_workspace {
    _Alignas(64) struct sinewi_workspace *next;
    size_t size;
} sinewi_workspace;

struct sinew_context {
    sinew_context_desc desc; /* With every default resolved. */
    struct sinewi_pool *pool;
    atomic_uint references;
    atomic_uint crowd_stamp;
    atomic_uint animators_made;
    sinewi_spinlock pair_lock;
    sinewi_spinlock workspace_lock;
    sinewi_workspace *idle_workspaces;
    atomic_size_t reserved_workspace_size;
};

sinew_context *sinewi_context_retain(sinew_context *context);

void sinewi_run_tasks(sinew_context *context, int32_t count, void (*run)(void *data, int32_t index), void *data);

/* Lends a workspace of at least `size` bytes, allocating only when no idle one will do. */
sinewi_workspace *sinewi_workspace_borrow(sinew_context *context, size_t size);
void sinewi_workspace_return(sinew_context *context, sinewi_workspace *workspace);
/* Makes sure of one for each of the context's threads, so that updates need not allocate. */
bool sinewi_workspace_reserve(sinew_context *context, size_t size);

static inline void *sinewi_workspace_bytes(sinewi_workspace *workspace)
{
    return workspace + 1;
}

#endif
