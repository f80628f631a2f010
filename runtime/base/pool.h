// The threads that skitter starts for a host that has no job system of its own.
#ifndef SKT_BASE_POOL_H
#define SKT_BASE_POOL_H

#include "skitter/base.h"

typedef struct skt_pool skt_pool;

// `threads` counts the caller's. NULL when memory or threads have run out.
skt_pool *skt_pool_create(uint32_t threads);
void skt_pool_destroy(skt_pool *pool);

skt_job_system skt_pool_as_system(skt_pool *pool);

#endif
