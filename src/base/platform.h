/* platform.h: all that libsinew asks of the operating system and the CPU. */
#ifndef SINEWI_PLATFORM_H
#define SINEWI_PLATFORM_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The core that a page downloads, which offers only what web/lib calls. Its kernels are the four-wide ones, with no
 * special cases and no skinning, and its rigs have no humanoid map. */
#if !defined(SINEWI_SMALL_CORE)
#define SINEWI_SMALL_CORE 0
#endif

#if defined(_WIN32)
/* A handle, and an SRWLOCK with a CONDITION_VARIABLE, without windows.h in every file. */
typedef void *sinewi_thread_handle;
typedef struct sinewi_monitor {
    void *lock, *changed;
} sinewi_monitor;
#elif defined(__wasm__)
/* There are no threads, so there is nothing to hold. */
typedef char sinewi_thread_handle, sinewi_monitor;
#else
#include <pthread.h>
typedef pthread_t sinewi_thread_handle;
typedef struct sinewi_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} sinewi_monitor;
#endif

typedef struct sinewi_thread {
    sinewi_thread_handle handle;
    void (*run)(void *data);
    void *data;
} sinewi_thread;

/* Set run and data first. The struct must stay where it is until it is joined. */
bool sinewi_thread_start(sinewi_thread *thread);
void sinewi_thread_join(sinewi_thread *thread);
void sinewi_thread_yield(void);

bool sinewi_monitor_init(sinewi_monitor *monitor);
void sinewi_monitor_destroy(sinewi_monitor *monitor);
void sinewi_monitor_enter(sinewi_monitor *monitor);
void sinewi_monitor_leave(sinewi_monitor *monitor);
void sinewi_monitor_wait(sinewi_monitor *monitor);
void sinewi_monitor_wake_all(sinewi_monitor *monitor);

int32_t sinewi_core_count(void);
bool sinewi_cpu_has_avx2(void);

void *sinewi_system_allocate(void *user, size_t size, size_t alignment);
void sinewi_system_deallocate(void *user, void *memory, size_t size);

/* For a few instructions' work. Zero is unlocked. */
typedef atomic_bool sinewi_spinlock;

static inline void sinewi_lock(sinewi_spinlock *lock)
{
    while (atomic_exchange_explicit(lock, true, memory_order_acquire)) {
        sinewi_thread_yield();
    }
}

static inline void sinewi_unlock(sinewi_spinlock *lock)
{
    atomic_store_explicit(lock, false, memory_order_release);
}

#if defined(__GNUC__)
#define SINEWI_PREFETCH(address) __builtin_prefetch(address)
#else
#define SINEWI_PREFETCH(address) ((void)(address))
#endif

#endif
