#include "base/pool.h"

#include "base/memory.h"
#include "base/system.h"

struct skt_pool {
    skt_monitor *monitor; // guards the fields up to the workers
    bool closing;
    skt_job *job;
    void *context;
    uint32_t count, taken, finished;

    uint32_t worker_count;
    skt_thread *workers[];
};

// Called, and returns, with the lock held.
static void run_waiting_jobs(skt_pool *pool) {
    while (pool->taken < pool->count) {
        uint32_t index = pool->taken++;
        skt_job *job = pool->job;
        void *context = pool->context;

        skt_monitor_unlock(pool->monitor);
        job(index, context);
        skt_monitor_lock(pool->monitor);

        if (++pool->finished == pool->count) {
            skt_monitor_wake_all(pool->monitor);
        }
    }
}

static void work(void *argument) {
    skt_pool *pool = argument;
    skt_monitor_lock(pool->monitor);
    while (!pool->closing) {
        run_waiting_jobs(pool);
        skt_monitor_wait(pool->monitor);
    }
    skt_monitor_unlock(pool->monitor);
}

static void run(uint32_t count, skt_job *job, void *context, void *user) {
    skt_pool *pool = user;
    skt_monitor_lock(pool->monitor);
    pool->job = job;
    pool->context = context;
    pool->count = count;
    pool->taken = 0;
    pool->finished = 0;
    skt_monitor_wake_all(pool->monitor);

    run_waiting_jobs(pool);
    while (pool->finished < pool->count) {
        skt_monitor_wait(pool->monitor);
    }
    skt_monitor_unlock(pool->monitor);
}

skt_pool *skt_pool_create(uint32_t threads) {
    skt_pool *pool = skt_alloc(1, sizeof *pool + threads * sizeof(skt_thread *));
    skt_monitor *monitor = pool ? skt_monitor_create() : NULL;
    if (!monitor) {
        skt_free(pool);
        return NULL;
    }
    pool->monitor = monitor;
    for (; pool->worker_count + 1 < threads; pool->worker_count++) {
        pool->workers[pool->worker_count] = skt_thread_start(work, pool);
        if (!pool->workers[pool->worker_count]) {
            skt_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void skt_pool_destroy(skt_pool *pool) {
    if (!pool) {
        return;
    }
    skt_monitor_lock(pool->monitor);
    pool->closing = true;
    skt_monitor_wake_all(pool->monitor);
    skt_monitor_unlock(pool->monitor);

    for (uint32_t i = 0; i < pool->worker_count; i++) {
        skt_thread_join(pool->workers[i]);
    }
    skt_monitor_destroy(pool->monitor);
    skt_free(pool);
}

skt_job_system skt_pool_as_system(skt_pool *pool) {
    return (skt_job_system){run, pool};
}
