#include "base/jobs.h"

#include <pthread.h>

#include "base/memory.h"

struct skt_jobs {
    pthread_mutex_t lock; // guards every field below
    pthread_cond_t work_ready, work_done;
    bool closing;

    skt_job *job;
    void *context;
    uint32_t count, batch, taken, finished;

    uint32_t worker_count;
    pthread_t workers[];
};

// Called, and returns, with the lock held.
static void run_batches(skt_jobs *jobs) {
    while (jobs->taken < jobs->count) {
        uint32_t first = jobs->taken;
        uint32_t end = jobs->count - first > jobs->batch ? first + jobs->batch : jobs->count;
        skt_job *job = jobs->job;
        void *context = jobs->context;
        jobs->taken = end;

        pthread_mutex_unlock(&jobs->lock);
        job(first, end, context);
        pthread_mutex_lock(&jobs->lock);

        jobs->finished += end - first;
        if (jobs->finished == jobs->count) {
            pthread_cond_signal(&jobs->work_done);
        }
    }
}

static void *work(void *argument) {
    skt_jobs *jobs = argument;
    pthread_mutex_lock(&jobs->lock);
    while (!jobs->closing) {
        run_batches(jobs);
        pthread_cond_wait(&jobs->work_ready, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
    return NULL;
}

skt_jobs *skt_jobs_create(uint32_t threads) {
    skt_jobs *jobs = skt_alloc(1, sizeof *jobs + threads * sizeof(pthread_t));
    if (!jobs) {
        return NULL;
    }
    pthread_mutex_init(&jobs->lock, NULL);
    pthread_cond_init(&jobs->work_ready, NULL);
    pthread_cond_init(&jobs->work_done, NULL);
    for (; jobs->worker_count + 1 < threads; jobs->worker_count++) {
        if (pthread_create(&jobs->workers[jobs->worker_count], NULL, work, jobs) != 0) {
            skt_jobs_destroy(jobs);
            return NULL;
        }
    }
    return jobs;
}

void skt_jobs_destroy(skt_jobs *jobs) {
    if (!jobs) {
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->closing = true;
    pthread_cond_broadcast(&jobs->work_ready);
    pthread_mutex_unlock(&jobs->lock);

    for (uint32_t i = 0; i < jobs->worker_count; i++) {
        pthread_join(jobs->workers[i], NULL);
    }
    pthread_cond_destroy(&jobs->work_done);
    pthread_cond_destroy(&jobs->work_ready);
    pthread_mutex_destroy(&jobs->lock);
    skt_free(jobs);
}

void skt_jobs_run(skt_jobs *jobs, uint32_t count, uint32_t batch, skt_job *job, void *context) {
    if (jobs->worker_count == 0 || count <= batch) {
        job(0, count, context);
        return;
    }
    pthread_mutex_lock(&jobs->lock);
    jobs->job = job;
    jobs->context = context;
    jobs->count = count;
    jobs->batch = batch;
    jobs->taken = 0;
    jobs->finished = 0;
    pthread_cond_broadcast(&jobs->work_ready);

    run_batches(jobs);
    while (jobs->finished < jobs->count) {
        pthread_cond_wait(&jobs->work_done, &jobs->lock);
    }
    pthread_mutex_unlock(&jobs->lock);
}
