// What sets one piece of floor apart from another: low ceilings, terrain and areas.
#include <string.h>

#include "base/memory.h"
#include "base/task.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/floor/spans.h"

enum {
    DUCKING_MARGIN = 1, // cells; the borders between kinds stray by as much
    FAR = UINT8_MAX,
};

// A ceiling is also too low if it is so for a body that steps down to here.
static bool is_cramped(const skt_span_grid *grid, const skt_floor_span *span) {
    int feet = span->y;
    for (int direction = 0; direction < SKT_DIRECTIONS; direction++) {
        uint32_t next = span->next[direction];
        if (next != SKT_NO_SPAN && grid->spans[next].y > feet) {
            feet = grid->spans[next].y;
        }
    }
    return span->ceiling - feet < grid->voxels->standing;
}

// An axis is 0 for x and 1 for z. `gaps` holds, for each span, the whole cells between it and a
// cramped one along this axis.
static void measure_gaps(const skt_span_grid *grid, uint32_t cramped, int axis, int reach,
                         uint8_t *gaps) {
    gaps[cramped] = 0;
    for (int direction = axis; direction < SKT_DIRECTIONS; direction += 2) {
        uint32_t near = grid->spans[cramped].next[direction];
        for (int gap = 0; gap < reach && near != SKT_NO_SPAN; gap++) {
            gaps[near] = gap < gaps[near] ? (uint8_t)gap : gaps[near];
            near = grid->spans[near].next[direction];
        }
    }
}

static void mark_low(skt_span_grid *grid, uint32_t span, int axis, int across, int reach) {
    grid->spans[span].low = true;
    for (int direction = axis; direction < SKT_DIRECTIONS; direction += 2) {
        uint32_t near = grid->spans[span].next[direction];
        for (int gap = 0; across * across + gap * gap < reach * reach && near != SKT_NO_SPAN;
             gap++) {
            grid->spans[near].low = true;
            near = grid->spans[near].next[direction];
        }
    }
}

// Spreads a disc round each cramped span, along one axis and then the other. It follows the floor,
// and so reaches neither through walls nor to other storeys.
static void spread_low_floor(skt_span_grid *grid, int first_axis, uint8_t *gaps) {
    memset(gaps, FAR, grid->span_count);
    int reach = grid->voxels->radius + DUCKING_MARGIN;
    for (uint32_t i = 0; i < grid->span_count; i++) {
        if (is_cramped(grid, &grid->spans[i])) {
            measure_gaps(grid, i, first_axis, reach, gaps);
        }
    }
    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_task_pause_at(i);
        if (gaps[i] != FAR) {
            mark_low(grid, i, 1 - first_axis, gaps[i], reach);
        }
    }
}

bool skt_find_low_floor(skt_span_grid *grid) {
    if (grid->voxels->height == grid->voxels->standing) {
        return true;
    }
    uint8_t *gaps = skt_alloc(grid->span_count, sizeof *gaps);
    if (!gaps) {
        return false;
    }
    // Either order alone is stopped by the jambs of some doorways.
    spread_low_floor(grid, 0, gaps);
    spread_low_floor(grid, 1, gaps);
    skt_free(gaps);
    return true;
}

// SKT_MOST_KINDS when the numbers have run out.
static uint32_t number_of(skt_span_grid *grid, skt_floor_kind kind) {
    uint32_t number = 0;
    while (number < grid->kind_count &&
           (grid->kinds[number].cost != kind.cost || grid->kinds[number].low != kind.low)) {
        number++;
    }
    if (number == grid->kind_count && number < SKT_MOST_KINDS) {
        grid->kinds[grid->kind_count++] = kind;
    }
    return number;
}

bool skt_number_kinds(skt_span_grid *grid) {
    bool has_areas = grid->mesh->edits.area_count > 0;
    for (uint32_t i = 0; i < grid->span_count; i++) {
        skt_floor_span *span = &grid->spans[i];
        if (span->state != SKT_SPAN_KEPT) {
            continue;
        }
        skt_floor_kind kind = {skt_nav_cost(&grid->mesh->size, span->terrain), span->low};
        if (has_areas && !skt_apply_areas(grid->mesh, skt_span_top(grid, span), &kind)) {
            span->state = SKT_SPAN_CUT;
        } else if (skt_is_in_tile(grid, span, 0)) {
            span->kind = (uint8_t)number_of(grid, kind);
        }
        if (span->kind == SKT_MOST_KINDS) {
            return false;
        }
    }
    return true;
}
