// Spreads a loop over threads.
#ifndef SKT_BASE_JOBS_H
#define SKT_BASE_JOBS_H

#include "skitter/base.h"

typedef struct skt_jobs skt_jobs;

// Does the items from `first` up to, but not including, `end`. No two calls that overlap in time
// have the same `worker`, which is less than the number of threads.
typedef void skt_range_job(uint32_t first, uint32_t end, uint32_t worker, void *context);

// `threads` counts the caller's. Unless `system` has a `run`, the others are started here. NULL
// when memory or threads have run out.
skt_jobs *skt_jobs_create(uint32_t threads, skt_job_system system);
void skt_jobs_destroy(skt_jobs *jobs);

// Here and below, NULL stands for the caller's thread alone.
uint32_t skt_jobs_threads(const skt_jobs *jobs);

// Returns when all `count` items are done. Threads take `batch` items at a time.
void skt_jobs_run(const skt_jobs *jobs, uint32_t count, uint32_t batch, skt_range_job *job,
                  void *context);

#endif
