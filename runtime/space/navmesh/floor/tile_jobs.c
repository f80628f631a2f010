#include "space/navmesh/floor/floor.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/task.h"

// Threads wait for each other at the end of a wave, so it is long; but progress is told only there.
enum {
    TILES_PER_THREAD = 16
};

typedef struct wave {
    skt_tile_task *task;
    void *context;
    uint32_t first_tile, count;
    skt_error *outcomes;
} wave;

static void run_some(uint32_t first, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const wave *work = context;
    for (uint32_t i = first; i < end; i++) {
        skt_error *outcome = &work->outcomes[i];
        outcome->status = work->task(work->first_tile + i, work->context, outcome);
    }
}

static skt_status run_wave(const skt_jobs *jobs, wave *work, skt_error *error) {
    skt_jobs_run(jobs, work->count, 1, run_some, work);
    for (uint32_t i = 0; i < work->count; i++) {
        const skt_error *outcome = &work->outcomes[i];
        if (outcome->status != SKT_OK) {
            return SKT_FAIL(error, outcome->status, "%s", outcome->message);
        }
    }
    return SKT_OK;
}

skt_status skt_run_tile_tasks(const skt_jobs *jobs, skt_bake_progress *progress,
                              uint32_t tile_count, skt_tile_task *task, void *context,
                              skt_error *error) {
    uint32_t threads = skt_jobs_threads(jobs);
    uint32_t longest = threads > 1 ? threads * TILES_PER_THREAD : 1;
    wave work = {task, context, 0, 0, skt_alloc(longest, sizeof(skt_error))};
    skt_status status = work.outcomes ? SKT_OK : SKT_OUT_OF_MEMORY(error);
    for (; work.first_tile < tile_count && status == SKT_OK; work.first_tile += work.count) {
        skt_task_pause();
        uint32_t left = tile_count - work.first_tile;
        work.count = left < longest ? left : longest;
        bool goes_on = skt_bake_progress_tell(progress, work.first_tile, tile_count);
        status = goes_on ? run_wave(jobs, &work, error) : SKT_CANCELLED;
    }
    skt_free(work.outcomes);
    return status;
}
