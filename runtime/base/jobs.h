// Spreads a loop over threads. This is the only file of the core that calls the system.
#ifndef SKT_BASE_JOBS_H
#define SKT_BASE_JOBS_H

#include "skitter/base.h"

typedef struct skt_jobs skt_jobs;

// Does the items from `first` up to, but not including, `end`.
typedef void skt_job(uint32_t first, uint32_t end, void *context);

// `threads` counts the caller's. NULL when memory or threads have run out.
skt_jobs *skt_jobs_create(uint32_t threads);
void skt_jobs_destroy(skt_jobs *jobs);

// Returns when all `count` items are done. Threads take `batch` items at a time.
void skt_jobs_run(skt_jobs *jobs, uint32_t count, uint32_t batch, skt_job *job, void *context);

#endif
