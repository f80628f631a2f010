#include "base/jobs.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/system.h"

struct skt_jobs {
    uint32_t threads;
    skt_job_system system;

    // For threads of our own, where the host has no job system; otherwise the monitor is NULL.
    skt_monitor *monitor; // guards the fields up to the workers
    bool closing;
    skt_job *job;
    void *context;
    uint32_t count, taken, finished;

    uint32_t worker_count;
    skt_thread *workers[];
};

typedef struct loop {
    skt_range_job *job;
    void *context;
    uint32_t count, batch;
    atomic_uint_fast64_t taken;
} loop;

// Called, and returns, with the lock held.
static void run_waiting_jobs(skt_jobs *jobs) {
    while (jobs->taken < jobs->count) {
        uint32_t index = jobs->taken++;
        skt_job *job = jobs->job;
        void *context = jobs->context;

        skt_monitor_unlock(jobs->monitor);
        job(index, context);
        skt_monitor_lock(jobs->monitor);

        if (++jobs->finished == jobs->count) {
            skt_monitor_wake_all(jobs->monitor);
        }
    }
}

static void work(void *argument) {
    skt_jobs *jobs = argument;
    skt_monitor_lock(jobs->monitor);
    while (!jobs->closing) {
        run_waiting_jobs(jobs);
        skt_monitor_wait(jobs->monitor);
    }
    skt_monitor_unlock(jobs->monitor);
}

static void run(uint32_t count, skt_job *job, void *context, void *user) {
    skt_jobs *jobs = user;
    skt_monitor_lock(jobs->monitor);
    jobs->job = job;
    jobs->context = context;
    jobs->count = count;
    jobs->taken = 0;
    jobs->finished = 0;
    skt_monitor_wake_all(jobs->monitor);

    run_waiting_jobs(jobs);
    while (jobs->finished < jobs->count) {
        skt_monitor_wait(jobs->monitor);
    }
    skt_monitor_unlock(jobs->monitor);
}

static bool start_workers(skt_jobs *jobs) {
    jobs->system = (skt_job_system){run, jobs};
    jobs->monitor = skt_monitor_create();
    while (jobs->monitor && jobs->worker_count + 1 < jobs->threads) {
        skt_thread *worker = skt_thread_start(work, jobs);
        if (!worker) {
            return false;
        }
        jobs->workers[jobs->worker_count++] = worker;
    }
    return jobs->monitor != NULL;
}

skt_jobs *skt_jobs_create(uint32_t threads, skt_job_system system) {
    skt_jobs *jobs = skt_alloc(1, sizeof *jobs + threads * sizeof(skt_thread *));
    if (!jobs) {
        return NULL;
    }
    jobs->threads = threads;
    jobs->system = system;
    if (threads > 1 && !system.run && !start_workers(jobs)) {
        skt_jobs_destroy(jobs);
        return NULL;
    }
    return jobs;
}

void skt_jobs_destroy(skt_jobs *jobs) {
    if (jobs && jobs->monitor) {
        skt_monitor_lock(jobs->monitor);
        jobs->closing = true;
        skt_monitor_wake_all(jobs->monitor);
        skt_monitor_unlock(jobs->monitor);

        for (uint32_t i = 0; i < jobs->worker_count; i++) {
            skt_thread_join(jobs->workers[i]);
        }
        skt_monitor_destroy(jobs->monitor);
    }
    skt_free(jobs);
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
