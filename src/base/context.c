#include "base/context.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/pool.h"

void sinew_context_desc_init(sinew_context_desc *desc, size_t size)
{
    static const sinew_context_desc defaults = {0};
    sinewi_desc_init(desc, size, &defaults, sizeof defaults);
}

bool sinew_simd_available(sinew_simd simd)
{
#if defined(SINEWI_KERNELS_X86)
    if (simd == SINEW_SIMD_SSE2 || (simd == SINEW_SIMD_AVX2 && sinewi_cpu_has_avx2())) {
        return true;
    }
#elif defined(SINEWI_KERNELS_NEON)
    if (simd == SINEW_SIMD_NEON) {
        return true;
    }
#elif defined(SINEWI_KERNELS_WASM)
    if (simd == SINEW_SIMD_WASM) {
        return true;
    }
#endif
    return simd == SINEW_SIMD_BEST || simd == SINEW_SIMD_PLAIN;
}

const char *sinew_simd_name(sinew_simd simd)
{
    static const char *const names[] = {"best", "plain", "sse2", "avx2", "neon", "wasm"};
    return (size_t)simd < SINEWI_COUNT(names) ? names[simd] : NULL;
}

static sinew_simd best_simd(void)
{
    static const sinew_simd widest_first[] = {SINEW_SIMD_AVX2, SINEW_SIMD_NEON, SINEW_SIMD_SSE2, SINEW_SIMD_WASM};
    for (size_t i = 0; i < SINEWI_COUNT(widest_first); i++) {
        if (sinew_simd_available(widest_first[i])) {
            return widest_first[i];
        }
    }
    return SINEW_SIMD_PLAIN;
}

static sinew_result resolve_defaults(sinew_context_desc *desc, sinew_error *error)
{
    if ((desc->allocate == NULL) != (desc->deallocate == NULL)) {
        return SINEWI_REFUSE(error, "a context needs both allocate and deallocate, or neither");
    }
    if (desc->thread_count < 0) {
        return SINEWI_REFUSE(error, "thread_count is %d; it cannot be negative", desc->thread_count);
    }
    if (!sinew_simd_available(desc->simd)) {
        const char *name = sinew_simd_name(desc->simd);
        return SINEWI_FAIL(error, SINEW_ERROR_UNSUPPORTED, "this build and CPU have no %s kernels; the best is %s",
                           name ? name : "such", sinew_simd_name(best_simd()));
    }
    if (desc->allocate == NULL) {
        desc->allocate = sinewi_system_allocate;
        desc->deallocate = sinewi_system_deallocate;
    }
    if (desc->simd == SINEW_SIMD_BEST) {
        desc->simd = best_simd();
    }
    if (desc->thread_count == 0) {
        desc->thread_count = sinewi_core_count();
    }
    desc->thread_count = SINEWI_MIN(desc->thread_count, SINEWI_MAX_THREADS);
    return SINEW_OK;
}

sinew_result sinew_context_create(const sinew_context_desc *desc, sinew_context **out_context, sinew_error *error)
{
    SINEWI_NEED(out_context, error);
    *out_context = NULL;
    SINEWI_READ_DESC(sinew_context_desc, settings, desc, error);
    SINEWI_TRY(resolve_defaults(&settings, error));

    sinew_context *context = settings.allocate(settings.allocator_user, sizeof *context, _Alignof(sinew_context));
    if (context == NULL) {
        return SINEWI_NO_MEMORY(error);
    }
    *context = (sinew_context){.desc = settings, .references = 1};
    if (settings.run_tasks == NULL && settings.thread_count > 1) {
        context->pool = sinewi_pool_create(context, settings.thread_count - 1);
        if (context->pool == NULL) {
            sinew_context_release(context);
            return SINEWI_NO_MEMORY(error);
        }
        context->desc.run_tasks = sinewi_pool_run;
        context->desc.tasks_user = context->pool;
    }
    *out_context = context;
    return SINEW_OK;
}

sinew_context *sinewi_context_retain(sinew_context *context)
{
    atomic_fetch_add_explicit(&context->references, 1, memory_order_relaxed);
    return context;
}

static void free_workspace(sinew_context *context, sinewi_workspace *workspace)
{
    sinewi_free(context, workspace, sizeof *workspace + workspace->size, 1);
}

void sinew_context_release(sinew_context *context)
{
    if (context == NULL || atomic_fetch_sub_explicit(&context->references, 1, memory_order_acq_rel) != 1) {
        return;
    }
    if (context->pool != NULL) {
        sinewi_pool_destroy(context, context->pool);
    }
    while (context->idle_workspaces != NULL) {
        sinewi_workspace *workspace = context->idle_workspaces;
        context->idle_workspaces = workspace->next;
        free_workspace(context, workspace);
    }
    sinewi_free(context, context, sizeof *context, 1);
}

sinew_simd sinew_context_simd(const sinew_context *context)
{
    return context ? context->desc.simd : SINEW_SIMD_PLAIN;
}

int32_t sinew_context_thread_count(const sinew_context *context)
{
    return context ? context->desc.thread_count : 1;
}

void sinewi_run_tasks(sinew_context *context, int32_t count, void (*run)(void *data, int32_t index), void *data)
{
    const sinew_tasks tasks = {.size = sizeof tasks, .count = count, .run = run, .data = data};
    context->desc.run_tasks(context->desc.tasks_user, &tasks);
}

sinewi_workspace *sinewi_workspace_borrow(sinew_context *context, size_t size)
{
    sinewi_lock(&context->workspace_lock);
    sinewi_workspace *idle = context->idle_workspaces;
    if (idle != NULL) {
        context->idle_workspaces = idle->next;
    }
    sinewi_unlock(&context->workspace_lock);
    if (idle != NULL && idle->size >= size) {
        return idle;
    }

    size = SINEWI_MAX(size, atomic_load(&context->reserved_workspace_size));
    sinewi_workspace *fresh = sinewi_allocate_aligned(context, sizeof *fresh + size, _Alignof(sinewi_workspace));
    if (fresh == NULL) {
        sinewi_workspace_return(context, idle);
        return NULL;
    }
    fresh->size = size;
    if (idle != NULL) {
        free_workspace(context, idle);
    }
    return fresh;
}

void sinewi_workspace_return(sinew_context *context, sinewi_workspace *workspace)
{
    if (workspace == NULL) {
        return;
    }
    sinewi_lock(&context->workspace_lock);
    workspace->next = context->idle_workspaces;
    context->idle_workspaces = workspace;
    sinewi_unlock(&context->workspace_lock);
}

bool sinewi_workspace_reserve(sinew_context *context, size_t size)
{
    if (size <= atomic_load_explicit(&context->reserved_workspace_size, memory_order_relaxed)) {
        return true;
    }
    sinewi_workspace *held[SINEWI_MAX_THREADS];
    int32_t count = 0;
    while (count < context->desc.thread_count && (held[count] = sinewi_workspace_borrow(context, size)) != NULL) {
        count++;
    }
    const bool complete = count == context->desc.thread_count;
    if (complete) {
        atomic_store(&context->reserved_workspace_size, size);
    }
    while (count > 0) {
        sinewi_workspace_return(context, held[--count]);
    }
    return complete;
}
