/* meter.c: a context with a limit, so that instances and clips count against a script as its tables do. */
#include "base/context.h"
#include "script/host/run.h"

static void *allocate(void *user, size_t size, size_t alignment)
{
    sinewi_meter *meter = user;
    const sinew_context_desc *hooks = &meter->parent->desc;
    const size_t used = atomic_load_explicit(&meter->used, memory_order_relaxed);
    const size_t limit = atomic_load_explicit(&meter->limit, memory_order_relaxed);
    if (size > limit || used > limit - size) {
        atomic_store(&meter->refused, true);
        return NULL;
    }
    void *memory = hooks->allocate(hooks->allocator_user, size, alignment);
    atomic_fetch_add_explicit(&meter->used, memory ? size : 0, memory_order_relaxed);
    return memory;
}

static void give_back(sinewi_meter *meter, size_t size)
{
    sinew_context *parent = meter->parent;
    if (atomic_fetch_sub_explicit(&meter->used, size, memory_order_acq_rel) == size) {
        sinewi_free(parent, meter, 1, sizeof *meter);
        sinew_context_release(parent);
    }
}

/* The context's own memory is the last to come back. */
static void deallocate(void *user, void *memory, size_t size)
{
    sinewi_meter *meter = user;
    meter->parent->desc.deallocate(meter->parent->desc.allocator_user, memory, size);
    give_back(meter, size);
}

sinew_result sinewi_metered_context(sinew_context *parent, size_t limit, sinew_context **out_context,
                                    sinewi_meter **out_meter, sinew_error *error)
{
    sinewi_meter *meter = sinewi_allocate(parent, 1, sizeof *meter);
    if (meter == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    /* The one byte keeps the meter until the context has been made, or has failed to be. */
    *meter = (sinewi_meter){.parent = sinewi_context_retain(parent), .used = 1, .limit = limit};
    sinew_context_desc desc = parent->desc;
    desc.allocate = allocate;
    desc.deallocate = deallocate;
    desc.allocator_user = meter;
    const sinew_result result = sinew_context_create(&desc, out_context, error);
    *out_meter = result == SINEW_OK ? meter : NULL;
    give_back(meter, 1);
    return result;
}
