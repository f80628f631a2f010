// Samples the ground under each region, closely enough to tell its storey from any other.
#include "base/memory.h"
#include "base/task.h"
#include "space/navmesh/floor/regions.h"

// The region's span that is nearest to a sample.
typedef struct source {
    uint32_t span;
    int distance2; // plus 1; 0 while there is none
} source;

typedef struct mapper {
    const skt_span_grid *grid;
    skt_baked_tile *tile;
    uint32_t sample_capacity;
    source *sources;
    int side;
} mapper;

static int cell_of_sample(const skt_voxels *voxels, int sample) {
    return (sample - 1) * voxels->stride + voxels->border;
}

static void offer_span(mapper *work, uint32_t index, skt_sample_range range) {
    const skt_floor_span *span = &work->grid->spans[index];
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int column = range.first_column; column <= range.last_column; column++) {
            int x = cell_of_sample(work->grid->voxels, column) - span->x;
            int z = cell_of_sample(work->grid->voxels, row) - span->z;
            source offered = {index, x * x + z * z + 1};
            source *held = &work->sources[column + row * work->side];
            if (held->distance2 == 0 || offered.distance2 < held->distance2) {
                *held = offered;
            }
        }
    }
}

static skt_sample_range joined(skt_sample_range a, skt_sample_range b) {
    return (skt_sample_range){a.first_column < b.first_column ? a.first_column : b.first_column,
                              a.last_column > b.last_column ? a.last_column : b.last_column,
                              a.first_row < b.first_row ? a.first_row : b.first_row,
                              a.last_row > b.last_row ? a.last_row : b.last_row};
}

// A sample that no floor is near repeats the one before. Leaves the sources empty again.
static void take_samples(mapper *work, skt_sample_range range, float height, float *samples) {
    const skt_span_grid *grid = work->grid;
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int column = range.first_column; column <= range.last_column; column++) {
            source *held = &work->sources[column + row * work->side];
            if (held->distance2 > 0) {
                uint32_t span =
                    skt_span_towards(grid, held->span, cell_of_sample(grid->voxels, column),
                                     cell_of_sample(grid->voxels, row));
                height = skt_span_footing(grid, &grid->spans[span]).height;
            }
            *samples++ = height;
            *held = (source){0};
        }
    }
}

static bool is_level(const skt_span_grid *grid, const uint32_t *members, uint32_t count) {
    uint32_t same = 1;
    while (same < count && grid->spans[members[same]].y == grid->spans[members[0]].y) {
        same++;
    }
    return same == count;
}

static bool map_region(mapper *work, const uint32_t *members, uint32_t count) {
    const skt_span_grid *grid = work->grid;
    skt_baked_tile *tile = work->tile;
    const skt_floor_span *seed = &grid->spans[members[0]];
    bool needs_one_sample = is_level(grid, members, count);
    skt_sample_range all = {0};
    for (uint32_t i = 0; i < count && !needs_one_sample; i++) {
        skt_sample_range range = skt_samples_around(grid->voxels, &grid->spans[members[i]]);
        all = i == 0 ? range : joined(all, range);
        offer_span(work, members[i], range);
    }

    skt_height_map map = {(uint16_t)all.first_column, (uint16_t)all.first_row,
                          (uint16_t)(all.last_column - all.first_column + 1),
                          (uint16_t)(all.last_row - all.first_row + 1), tile->sample_count};
    tile->sample_count += (uint32_t)map.columns * map.rows;
    if (!SKT_RESERVE(tile->samples, work->sample_capacity, tile->sample_count)) {
        return false;
    }
    tile->height_maps[tile->height_map_count++] = map;
    take_samples(work, all, skt_span_top(grid, seed).y, &tile->samples[map.first_sample]);
    return true;
}

bool skt_map_heights(const skt_span_grid *grid, const skt_span_regions *regions,
                     skt_baked_tile *tile) {
    mapper work = {.grid = grid, .tile = tile, .side = skt_height_grid_side(grid->voxels)};
    work.sources = skt_alloc((size_t)work.side * work.side, sizeof *work.sources);
    tile->height_maps = skt_alloc(regions->count, sizeof *tile->height_maps);
    bool ok = work.sources && tile->height_maps;
    for (uint32_t i = 0; i < regions->count && ok; i++) {
        skt_task_pause();
        const skt_span_region *region = &regions->items[i];
        ok = map_region(&work, &regions->members[region->first_member], region->member_count);
    }
    skt_free(work.sources);
    return ok && SKT_RESIZE(tile->samples, tile->sample_count);
}
