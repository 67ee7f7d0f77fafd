/* pool.h: the built-in threads, for hosts with no task system of their own. */
#ifndef SINEWI_POOL_H
#define SINEWI_POOL_H

#include "sinew/context.h"

typedef struct sinewi_pool sinewi_pool;

/* No thread starts until the first run. NULL when out of memory. */
sinewi_pool *sinewi_pool_create(sinew_context *context, int32_t helper_count);
void sinewi_pool_destroy(sinew_context *context, sinewi_pool *pool);

/* The shape of sinew_context_desc.run_tasks. While the pool is busy, a second caller does its
 * tasks itself. */
void sinewi_pool_run(void *user, const sinew_tasks *tasks);

#endif
