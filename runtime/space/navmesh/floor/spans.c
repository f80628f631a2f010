#include "space/navmesh/floor/spans.h"

#include <float.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/task.h"

static const float STEP_TOLERANCE = 5e-5F; // metres

uint32_t skt_span_towards(const skt_span_grid *grid, uint32_t span, int x, int z) {
    for (;;) {
        const skt_floor_span *at = &grid->spans[span];
        uint32_t along_x = at->x == x ? SKT_NO_SPAN : at->next[x < at->x ? 0 : 2];
        uint32_t along_z = at->z == z ? SKT_NO_SPAN : at->next[z < at->z ? 3 : 1];
        if (along_x == SKT_NO_SPAN && along_z == SKT_NO_SPAN) {
            return span;
        }
        span = along_x != SKT_NO_SPAN ? along_x : along_z;
    }
}

skt_footing_query skt_span_heights(const skt_span_grid *grid, const skt_floor_span *span) {
    float top = skt_span_top(grid, span).y;
    float cell_height = grid->voxels->cell_height;
    return (skt_footing_query){.low =
                                   top - (float)(skt_greatest_rise(grid->voxels) + 1) * cell_height,
                               .high = top + cell_height / 2,
                               .floor_only = true};
}

skt_footing skt_span_footing(const skt_span_grid *grid, const skt_floor_span *span) {
    vec3s top = skt_span_top(grid, span);
    skt_footing footing = skt_find_footing(grid->mesh, top, skt_span_heights(grid, span));
    if (footing.support == SKT_SUPPORT_NONE) {
        footing.height = top.y - grid->voxels->cell_height / 2;
    }
    return footing;
}

float skt_step_limit(const skt_navmesh *mesh, float height) {
    return mesh->size.climb + STEP_TOLERANCE + 4 * FLT_EPSILON * fabsf(height);
}

static bool add_span(int x, int z, int y, int ceiling, void *user) {
    skt_span_grid *grid = user;
    if (ceiling - y < grid->voxels->height) {
        return true;
    }
    if (!SKT_APPEND(grid->spans, grid->span_count, grid->span_capacity,
                    (skt_floor_span){.next = {SKT_NO_SPAN, SKT_NO_SPAN, SKT_NO_SPAN, SKT_NO_SPAN},
                                     .x = (uint16_t)x,
                                     .z = (uint16_t)z,
                                     .y = (uint16_t)y,
                                     .ceiling = (uint16_t)ceiling,
                                     .barrier = SKT_NO_BARRIER,
                                     .clearance2 = INFINITY})) {
        return false;
    }
    return ++grid->columns[x + z * grid->side + 1] <= SKT_MOST_STOREYS;
}

// The span of a column that is nearest in height, of those that a body might step to.
static uint32_t match_in_column(const skt_span_grid *grid, const skt_floor_span *span, int column) {
    uint32_t match = SKT_NO_SPAN;
    int least = skt_greatest_rise(grid->voxels) + 1;
    for (uint32_t i = grid->columns[column]; i < grid->columns[column + 1]; i++) {
        const skt_floor_span *other = &grid->spans[i];
        int feet = span->y > other->y ? span->y : other->y;
        int ceiling = span->ceiling < other->ceiling ? span->ceiling : other->ceiling;
        if (abs(other->y - span->y) < least && ceiling - feet >= grid->voxels->height) {
            least = abs(other->y - span->y);
            match = i;
        }
    }
    return match;
}

static void connect(skt_span_grid *grid, uint32_t index, int direction, int column_step) {
    skt_floor_span *span = &grid->spans[index];
    int column = span->x + span->z * grid->side;
    uint32_t other = match_in_column(grid, span, column + column_step);
    bool is_alone = grid->columns[column + 1] - grid->columns[column] == 1;
    if (other != SKT_NO_SPAN &&
        (is_alone || match_in_column(grid, &grid->spans[other], column) == index)) {
        span->next[direction] = other;
        grid->spans[other].next[skt_turned_direction(direction, 2)] = index;
    }
}

skt_status skt_make_spans(skt_span_grid *grid, const skt_raster_input *input) {
    uint32_t column_count = (uint32_t)(grid->side * grid->side);
    grid->columns = skt_alloc(column_count + 1, sizeof *grid->columns);
    if (!grid->columns || !SKT_RESERVE(grid->spans, grid->span_capacity, column_count)) {
        return SKT_NO_MEMORY;
    }
    bool is_whole = skt_rasterise(input, add_span, grid);
    for (uint32_t i = 0; i < column_count; i++) {
        skt_task_pause_at(i);
        if (grid->columns[i + 1] > SKT_MOST_STOREYS) {
            return SKT_LIMIT;
        }
        grid->columns[i + 1] += grid->columns[i];
    }
    if (!is_whole) {
        return SKT_NO_MEMORY;
    }

    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        if (grid->spans[i].z + 1 < grid->side) {
            connect(grid, i, 1, grid->side);
        }
        if (grid->spans[i].x + 1 < grid->side) {
            connect(grid, i, 2, 1);
        }
    }
    return SKT_OK;
}

void skt_span_grid_free(skt_span_grid *grid) {
    SKT_FREE_ALL(grid->spans, grid->columns, grid->barriers, grid->barrier_corners);
}
