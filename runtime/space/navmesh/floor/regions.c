#include "space/navmesh/floor/regions.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/task.h"

// The last region to take a column or a sample of the height map, counted from 1, and with what.
typedef struct claim {
    uint32_t region, span;
} claim;

typedef struct flood {
    skt_span_grid *grid;
    skt_span_regions *regions;
    uint32_t member_count;
    claim *columns, *samples;
    int sample_side;
    int storey; // spans this far apart in height cannot share a sample
    bool has_storeys;
} flood;

static bool is_held_by_other(const flood *work, const skt_floor_span *span, vec3s way,
                             uint32_t own) {
    claim held = work->columns[span->x + (int)way.x + (span->z + (int)way.z) * work->grid->side];
    return held.region == work->regions->count && held.span != own;
}

// Whether the region has another storey in the span's column, or in one that touches it.
static bool touches_other_storey(const flood *work, uint32_t index) {
    const skt_span_grid *grid = work->grid;
    const skt_floor_span *span = &grid->spans[index];
    const uint32_t *column = &grid->columns[span->x + span->z * grid->side];
    if (column[1] - column[0] == 1) {
        return false;
    }
    bool touches = is_held_by_other(work, span, SKT_ZERO, index);
    for (int direction = 0; direction < SKT_DIRECTIONS && !touches; direction++) {
        vec3s way = skt_direction_vector(direction);
        vec3s diagonal =
            glms_vec3_add(way, skt_direction_vector(skt_turned_direction(direction, 1)));
        touches = is_held_by_other(work, span, way, span->next[direction]) ||
                  is_held_by_other(work, span, diagonal, skt_span_diagonal(grid, index, direction));
    }
    return touches;
}

static bool claim_samples(flood *work, uint32_t index) {
    const skt_floor_span *spans = work->grid->spans;
    skt_sample_range range = skt_samples_around(work->grid->voxels, &spans[index]);
    for (int row = range.first_row; row <= range.last_row; row++) {
        for (int column = range.first_column; column <= range.last_column; column++) {
            claim *held = &work->samples[column + row * work->sample_side];
            if (held->region != work->regions->count) {
                *held = (claim){work->regions->count, index};
            } else if (abs(spans[held->span].y - spans[index].y) > work->storey) {
                return false;
            }
        }
    }
    return true;
}

static bool is_free(const skt_span_grid *grid, uint32_t index) {
    return skt_span_is_kept(grid, index) && grid->spans[index].region == SKT_NO_REGION &&
           skt_is_in_tile(grid, &grid->spans[index], 0);
}

static void try_span(flood *work, uint32_t index) {
    skt_floor_span *span = &work->grid->spans[index];
    if (work->has_storeys && (touches_other_storey(work, index) || !claim_samples(work, index))) {
        return;
    }
    span->region = work->regions->count - 1;
    work->columns[span->x + span->z * work->grid->side] = (claim){work->regions->count, index};
    work->regions->members[work->member_count++] = index;
}

static bool grow_region(flood *work, uint32_t seed) {
    const skt_span_grid *grid = work->grid;
    skt_span_regions *regions = work->regions;
    if (!SKT_RESERVE(regions->items, regions->capacity, regions->count + 1)) {
        return false;
    }
    uint32_t first = work->member_count;
    regions->count++;
    try_span(work, seed);
    for (uint32_t i = first; i < work->member_count; i++) {
        skt_task_pause_at(i);
        const skt_floor_span *span = &grid->spans[regions->members[i]];
        for (int direction = 0; direction < SKT_DIRECTIONS; direction++) {
            uint32_t next = span->next[direction];
            if (is_free(grid, next) && grid->spans[next].kind == span->kind) {
                try_span(work, next);
            }
        }
    }
    regions->items[regions->count - 1] =
        (skt_span_region){first, work->member_count - first, false};
    return true;
}

bool skt_grow_regions(skt_span_grid *grid, skt_span_regions *regions) {
    const skt_voxels *voxels = grid->voxels;
    flood work = {.grid = grid, .regions = regions, .sample_side = skt_height_grid_side(voxels)};
    work.storey = voxels->height * 3 / 4;
    if (work.storey < 2 * skt_greatest_rise(voxels)) {
        work.storey = 2 * skt_greatest_rise(voxels);
    }
    for (uint32_t i = 0; i < grid->span_count; i++) {
        grid->spans[i].region = SKT_NO_REGION;
        // A region climbs to another storey only over ground that is not level.
        for (int direction = 1; direction <= 2; direction++) {
            uint32_t next = grid->spans[i].next[direction];
            work.has_storeys |= next != SKT_NO_SPAN && grid->spans[next].y != grid->spans[i].y;
        }
    }

    *regions = (skt_span_regions){.members = skt_alloc(grid->span_count, sizeof *regions->members)};
    work.columns = skt_alloc((size_t)grid->side * grid->side, sizeof *work.columns);
    work.samples = skt_alloc((size_t)work.sample_side * work.sample_side, sizeof *work.samples);
    bool ok = regions->members && work.columns && work.samples;
    for (uint32_t i = 0; i < grid->span_count && ok; i++) {
        ok = !is_free(grid, i) || grow_region(&work, i);
    }
    skt_free(work.columns);
    skt_free(work.samples);
    return ok;
}

void skt_regions_free(skt_span_regions *regions) {
    skt_free(regions->items);
    skt_free(regions->members);
    *regions = (skt_span_regions){0};
}
