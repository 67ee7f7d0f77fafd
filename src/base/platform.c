#if defined(__linux__)
#define _GNU_SOURCE /* For sched_getaffinity. */
#endif
#include "base/platform.h"

#include <stdlib.h>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#include <malloc.h>
#include <windows.h>

static DWORD WINAPI thread_main(void *data)
{
    sinewi_thread *thread = data;
    thread->run(thread->data);
    return 0;
}

bool sinewi_thread_start(sinewi_thread *thread)
{
    thread->handle = CreateThread(NULL, 0, thread_main, thread, 0, NULL);
    return thread->handle != NULL;
}

void sinewi_thread_join(sinewi_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

void sinewi_thread_yield(void)
{
    SwitchToThread();
}

bool sinewi_monitor_init(sinewi_monitor *monitor)
{
    InitializeSRWLock((SRWLOCK *)&monitor->lock);
    InitializeConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
    return true;
}

void sinewi_monitor_destroy(sinewi_monitor *monitor)
{
    (void)monitor;
}

void sinewi_monitor_enter(sinewi_monitor *monitor)
{
    AcquireSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void sinewi_monitor_leave(sinewi_monitor *monitor)
{
    ReleaseSRWLockExclusive((SRWLOCK *)&monitor->lock);
}

void sinewi_monitor_wait(sinewi_monitor *monitor)
{
    SleepConditionVariableSRW((CONDITION_VARIABLE *)&monitor->changed, (SRWLOCK *)&monitor->lock, INFINITE, 0);
}

void sinewi_monitor_wake_all(sinewi_monitor *monitor)
{
    WakeAllConditionVariable((CONDITION_VARIABLE *)&monitor->changed);
}

int32_t sinewi_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int32_t)system.dwNumberOfProcessors;
}

void *sinewi_system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    return _aligned_malloc(size, alignment);
}

void sinewi_system_deallocate(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    _aligned_free(memory);
}

#elif defined(__wasm__)
/* No thread ever starts, so the caller of a pool does all of its work. */
bool sinewi_thread_start(sinewi_thread *thread)
{
    (void)thread;
    return false;
}

void sinewi_thread_join(sinewi_thread *thread)
{
    (void)thread;
}

void sinewi_thread_yield(void)
{
}

bool sinewi_monitor_init(sinewi_monitor *monitor)
{
    (void)monitor;
    return true;
}

#define NOTHING_TO_DO(name)                                                                                            \
    void name(sinewi_monitor *monitor)                                                                                 \
    {                                                                                                                  \
        (void)monitor;                                                                                                 \
    }
NOTHING_TO_DO(sinewi_monitor_destroy)
NOTHING_TO_DO(sinewi_monitor_enter)
NOTHING_TO_DO(sinewi_monitor_leave)
NOTHING_TO_DO(sinewi_monitor_wait)
NOTHING_TO_DO(sinewi_monitor_wake_all)

int32_t sinewi_core_count(void)
{
    return 1;
}

#else
#include <sched.h>
#include <unistd.h>

static void *thread_main(void *data)
{
    sinewi_thread *thread = data;
    thread->run(thread->data);
    return NULL;
}

bool sinewi_thread_start(sinewi_thread *thread)
{
    return pthread_create(&thread->handle, NULL, thread_main, thread) == 0;
}

void sinewi_thread_join(sinewi_thread *thread)
{
    pthread_join(thread->handle, NULL);
}

void sinewi_thread_yield(void)
{
    sched_yield();
}

bool sinewi_monitor_init(sinewi_monitor *monitor)
{
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->changed, NULL) != 0) {
        pthread_mutex_destroy(&monitor->lock);
        return false;
    }
    return true;
}

void sinewi_monitor_destroy(sinewi_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void sinewi_monitor_enter(sinewi_monitor *monitor)
{
    pthread_mutex_lock(&monitor->lock);
}

void sinewi_monitor_leave(sinewi_monitor *monitor)
{
    pthread_mutex_unlock(&monitor->lock);
}

void sinewi_monitor_wait(sinewi_monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

void sinewi_monitor_wake_all(sinewi_monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
}

int32_t sinewi_core_count(void)
{
#if defined(__linux__)
    /* A container is often given only some of the machine's cores. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return CPU_COUNT(&allowed);
    }
#endif
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int32_t)count : 1;
}
#endif

#if !defined(_WIN32)
void *sinewi_system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    void *memory = NULL;
    return posix_memalign(&memory, alignment < sizeof(void *) ? sizeof(void *) : alignment, size) == 0 ? memory : NULL;
}

void sinewi_system_deallocate(void *user, void *memory, size_t size)
{
    (void)user, (void)size;
    free(memory);
}
#endif

bool sinewi_cpu_has_avx2(void)
{
#if defined(__GNUC__) && defined(__x86_64__)
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2");
#elif defined(_WIN32) && defined(__x86_64__)
    /* For clang-cl, which links no library of its own. Older headers lack PF_AVX2_INSTRUCTIONS_AVAILABLE. */
    enum { AVX2_FEATURE = 40 };
    return IsProcessorFeaturePresent(AVX2_FEATURE);
#else
    return false;
#endif
}
