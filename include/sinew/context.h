/* context.h: where memory and threads come from. sinew has no global state: every object belongs
 * to a context, and objects that are used together must share one. */
#ifndef SINEW_CONTEXT_H
#define SINEW_CONTEXT_H

#include "base.h"

typedef struct sinew_context sinew_context;

/* Every choice gives the same bits. */
typedef enum sinew_simd {
    SINEW_SIMD_BEST = 0,
    SINEW_SIMD_PLAIN = 1,
    SINEW_SIMD_SSE2 = 2,
    SINEW_SIMD_AVX2 = 3,
    SINEW_SIMD_NEON = 4,
    SINEW_SIMD_WASM = 5, /* WebAssembly's 128 bits. */
    SINEW_SIMD_FORCE_32 = 0x7fffffff
} sinew_simd;

/* Work for your task system: call run(data, i) once for each i below count, on any threads and in
 * any order, and return when all have returned. No task waits for another. */
typedef struct sinew_tasks {
    uint32_t size;
    int32_t count;
    void (*run)(void *data, int32_t index);
    void *data;
} sinew_tasks;

typedef struct sinew_context_desc {
    uint32_t size;
    /* Threads that a crowd update may use, the caller's included. Default 0: one for each core.
     * The built-in pool starts them when a crowd first needs them. */
    int32_t thread_count;
    /* Both or neither; default malloc and free. They may be called from several threads at once.
     * `alignment` is a power of two, at most 64. Return NULL to refuse. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*deallocate)(void *user, void *memory, size_t size);
    void *allocator_user;
    /* Replaces the built-in pool. */
    void (*run_tasks)(void *user, const sinew_tasks *tasks);
    void *tasks_user;
    sinew_simd simd; /* Default SINEW_SIMD_BEST. One that this CPU lacks is refused. */
} sinew_context_desc;

SINEW_API void sinew_context_desc_init(sinew_context_desc *desc, size_t size);

SINEW_API sinew_result sinew_context_create(const sinew_context_desc *desc, sinew_context **out_context,
                                            sinew_error *error);
SINEW_API void sinew_context_release(sinew_context *context);

/* The choices in force: never SINEW_SIMD_BEST, never 0 threads. */
SINEW_API sinew_simd sinew_context_simd(const sinew_context *context);
SINEW_API int32_t sinew_context_thread_count(const sinew_context *context);

SINEW_API bool sinew_simd_available(sinew_simd simd);
/* "avx2" and the like; NULL for a value that this release does not know. */
SINEW_API const char *sinew_simd_name(sinew_simd simd);

#endif
