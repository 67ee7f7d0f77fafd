/* pool.c: the caller works too, and waits only for tasks that a helper has begun, so a helper that
 * wakes late, or never started, costs nothing. */
#include "base/pool.h"

#include "base/memory.h"
#include "base/platform.h"

/* A crowd update posts two sets of tasks back to back: a helper looks out for the second for a
 * moment before it sleeps, as waking takes longer than that. */
enum { YIELDS_BEFORE_SLEEP = 100 };

struct sinewi_pool {
    sinewi_monitor monitor;
    atomic_bool busy;
    atomic_int unclaimed; /* Tasks are claimed by counting this down. */
    atomic_int unfinished;
    const sinew_tasks *tasks;
    bool closing; /* Under the monitor. */
    bool started;
    int32_t helper_count, running_count;
    sinewi_thread helpers[];
};

static size_t pool_size(int32_t helper_count)
{
    return sizeof(sinewi_pool) + (size_t)helper_count * sizeof(sinewi_thread);
}

static void work(sinewi_pool *pool)
{
    int left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1)) {
            pool->tasks->run(pool->tasks->data, pool->tasks->count - left);
            atomic_fetch_sub(&pool->unfinished, 1);
            left = atomic_load(&pool->unclaimed);
        }
    }
}

static void helper_main(void *data)
{
    sinewi_pool *pool = data;
    for (bool closing = false; !closing;) {
        for (int idle = 0; idle < YIELDS_BEFORE_SLEEP; idle++) {
            if (atomic_load(&pool->unclaimed) > 0) {
                work(pool);
                idle = 0;
            }
            sinewi_thread_yield();
        }
        sinewi_monitor_enter(&pool->monitor);
        while (!pool->closing && atomic_load(&pool->unclaimed) == 0) {
            sinewi_monitor_wait(&pool->monitor);
        }
        closing = pool->closing;
        sinewi_monitor_leave(&pool->monitor);
    }
}

static void start_helpers(sinewi_pool *pool)
{
    pool->started = true;
    while (pool->running_count < pool->helper_count) {
        sinewi_thread *thread = &pool->helpers[pool->running_count];
        thread->run = helper_main;
        thread->data = pool;
        if (!sinewi_thread_start(thread)) {
            return;
        }
        pool->running_count++;
    }
}

sinewi_pool *sinewi_pool_create(sinew_context *context, int32_t helper_count)
{
    sinewi_pool *pool = sinewi_allocate(context, pool_size(helper_count), 1);
    if (pool == NULL) {
        return NULL;
    }
    if (!sinewi_monitor_init(&pool->monitor)) {
        sinewi_free(context, pool, pool_size(helper_count), 1);
        return NULL;
    }
    pool->helper_count = helper_count;
    return pool;
}

void sinewi_pool_destroy(sinew_context *context, sinewi_pool *pool)
{
    sinewi_monitor_enter(&pool->monitor);
    pool->closing = true;
    sinewi_monitor_wake_all(&pool->monitor);
    sinewi_monitor_leave(&pool->monitor);
    for (int32_t i = 0; i < pool->running_count; i++) {
        sinewi_thread_join(&pool->helpers[i]);
    }
    sinewi_monitor_destroy(&pool->monitor);
    sinewi_free(context, pool, pool_size(pool->helper_count), 1);
}

void sinewi_pool_run(void *user, const sinew_tasks *tasks)
{
    sinewi_pool *pool = user;
    if (atomic_exchange(&pool->busy, true)) {
        for (int32_t i = 0; i < tasks->count; i++) {
            tasks->run(tasks->data, i);
        }
        return;
    }
    if (!pool->started) {
        start_helpers(pool);
    }
    pool->tasks = tasks;
    atomic_store(&pool->unfinished, tasks->count);
    sinewi_monitor_enter(&pool->monitor);
    atomic_store(&pool->unclaimed, tasks->count);
    sinewi_monitor_wake_all(&pool->monitor);
    sinewi_monitor_leave(&pool->monitor);
    work(pool);
    while (atomic_load(&pool->unfinished) > 0) {
        sinewi_thread_yield();
    }
    atomic_store(&pool->busy, false);
}
