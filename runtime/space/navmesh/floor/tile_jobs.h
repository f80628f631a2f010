// Spreads a stage of a bake over threads, tile by tile.
#ifndef SKT_SPACE_NAVMESH_FLOOR_TILE_JOBS_H
#define SKT_SPACE_NAVMESH_FLOOR_TILE_JOBS_H

#include "base/jobs.h"
#include "space/bake_progress.h"

// It may write only what belongs to its own tile.
typedef skt_status skt_tile_task(uint32_t tile, void *context, skt_error *error);

// Reports progress, on the caller's thread, as it goes. Gives SKT_CANCELLED or the failure of the
// earliest tile, whatever the number of threads; some later tiles may have been done all the same.
skt_status skt_run_tile_tasks(const skt_jobs *jobs, skt_bake_progress *progress,
                              uint32_t tile_count, skt_tile_task *task, void *context,
                              skt_error *error);

#endif
