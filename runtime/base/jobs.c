#include "base/jobs.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/pool.h"

struct skt_jobs {
    uint32_t threads;
    skt_job_system system;
    skt_pool *pool; // NULL unless the threads are ours
};

typedef struct loop {
    skt_range_job *job;
    void *context;
    uint32_t count, batch;
    atomic_uint_fast64_t taken;
} loop;

skt_jobs *skt_jobs_create(uint32_t threads, skt_job_system system) {
    skt_jobs *jobs = skt_alloc(1, sizeof *jobs);
    if (!jobs) {
        return NULL;
    }
    *jobs = (skt_jobs){threads, system, NULL};
    if (threads > 1 && !system.run) {
        jobs->pool = skt_pool_create(threads);
        if (!jobs->pool) {
            skt_free(jobs);
            return NULL;
        }
        jobs->system = skt_pool_as_system(jobs->pool);
    }
    return jobs;
}

void skt_jobs_destroy(skt_jobs *jobs) {
    if (jobs) {
        skt_pool_destroy(jobs->pool);
        skt_free(jobs);
    }
}

uint32_t skt_jobs_threads(const skt_jobs *jobs) {
    return jobs ? jobs->threads : 1;
}

static void take_batches(uint32_t worker, void *context) {
    loop *shared = context;
    uint64_t first;
    while ((first = atomic_fetch_add(&shared->taken, shared->batch)) < shared->count) {
        uint64_t end =
            first + shared->batch < shared->count ? first + shared->batch : shared->count;
        shared->job((uint32_t)first, (uint32_t)end, worker, shared->context);
    }
}

void skt_jobs_run(const skt_jobs *jobs, uint32_t count, uint32_t batch, skt_range_job *job,
                  void *context) {
    if (skt_jobs_threads(jobs) == 1 || count <= batch) {
        job(0, count, 0, context);
        return;
    }
    loop shared = {job, context, count, batch, 0};
    jobs->system.run(jobs->threads, take_batches, &shared, jobs->system.user);
}
