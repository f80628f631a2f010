#include "entity/grid.h"

#include <string.h>

#include "base/memory.h"

static const float CELL_SIZE = 3;

static uint32_t side_for(uint32_t count) {
    uint32_t side = 4;
    while (side * side < 2 * count) {
        side *= 2;
    }
    return side;
}

bool skt_grid_reserve(skt_grid *grid, uint32_t capacity) {
    size_t side = side_for(capacity);
    return SKT_RESIZE(grid->items, capacity) && SKT_RESIZE(grid->slots, capacity) &&
           SKT_RESIZE(grid->item_of, capacity) && SKT_RESIZE(grid->cell_starts, side * side + 2);
}

void skt_grid_free(skt_grid *grid) {
    SKT_FREE_ALL(grid->items, grid->slots, grid->item_of, grid->cell_starts);
    *grid = (skt_grid){0};
}

// Shifted to be positive, so that truncating rounds down.
static uint32_t coordinate(float position) {
    const double middle = 0x1p30;
    double cell = (double)position * (1.0 / CELL_SIZE) + middle;
    return cell > 0 ? (uint32_t)(cell < 2 * middle ? cell : 2 * middle) : 0;
}

static uint32_t cell_of(const skt_grid *grid, vec3s position) {
    uint32_t mask = grid->side - 1;
    return (coordinate(position.z) & mask) * grid->side + (coordinate(position.x) & mask);
}

// Counts each cell's items, two places along, and finds the largest team by a running vote. For
// now, `item_of` holds cells.
static void count_cells(skt_grid *grid, const skt_registry *registry) {
    uint32_t lead = 0;
    for (uint32_t i = 0; i < registry->order_count; i++) {
        const skt_actor *actor = &registry->actors[registry->order[i]];
        grid->item_of[i] = cell_of(grid, actor->position);
        grid->cell_starts[grid->item_of[i] + 2]++;
        if (lead == 0) {
            grid->majority = actor->team;
        }
        lead = actor->team == grid->majority ? lead + 1 : lead - 1;
        if (actor->visibility != 1) {
            grid->has_visibilities = true;
            grid->most_visible = glm_max(grid->most_visible, actor->visibility);
        }
        if (actor->is_agent) {
            grid->largest_radius = glm_max(grid->largest_radius, actor->radius);
        }
    }
}

void skt_grid_build(skt_grid *grid, const skt_registry *registry) {
    grid->count = registry->order_count;
    grid->largest_radius = 0;
    grid->most_visible = 1;
    grid->has_visibilities = false;
    grid->outsider_count = 0;
    grid->newest = SKT_NO_ENTITY;
    if (grid->count == 0) {
        return;
    }
    grid->newest = registry->actors[registry->order[grid->count - 1]].id;
    grid->side = side_for(grid->count);
    uint32_t cell_count = grid->side * grid->side;
    memset(grid->cell_starts, 0, (cell_count + 2) * sizeof *grid->cell_starts);
    count_cells(grid, registry);
    for (uint32_t cell = 2; cell < cell_count + 2; cell++) {
        grid->cell_starts[cell] += grid->cell_starts[cell - 1];
    }

    for (uint32_t i = 0; i < registry->order_count; i++) {
        const skt_actor *actor = &registry->actors[registry->order[i]];
        uint32_t index = grid->cell_starts[grid->item_of[i] + 1]++;
        grid->item_of[i] = index;
        grid->slots[index] = registry->order[i];
        grid->items[index] = (skt_neighbour){
            .position = actor->position,
            .radius = actor->radius,
            .height = actor->height,
            .velocity = actor->velocity,
            .up = actor->up,
            .id = actor->id,
            .team = actor->team,
        };
        if (actor->team != grid->majority && grid->outsider_count++ < SKT_MAX_OUTSIDERS) {
            grid->outsiders[grid->outsider_count - 1] = index;
        }
    }
}

static uint32_t span(const skt_grid *grid, uint32_t low, uint32_t high) {
    return high - low < grid->side ? high - low + 1 : grid->side;
}

skt_grid_scan skt_grid_scan_near(const skt_grid *grid, vec3s centre, float reach) {
    if (grid->count == 0) {
        return (skt_grid_scan){0};
    }
    uint32_t row = coordinate(centre.z - reach);
    uint32_t column = coordinate(centre.x - reach);
    return (skt_grid_scan){
        .row = row,
        .rows_left = span(grid, row, coordinate(centre.z + reach)),
        .column = column & (grid->side - 1),
        .columns = span(grid, column, coordinate(centre.x + reach)),
    };
}

skt_grid_scan skt_grid_cell_at(const skt_grid *grid, vec3s position) {
    if (grid->count == 0) {
        return (skt_grid_scan){0};
    }
    const uint32_t *starts = grid->cell_starts + cell_of(grid, position);
    return (skt_grid_scan){.first = grid->items + starts[0], .end = grid->items + starts[1]};
}

bool skt_grid_next_run(const skt_grid *grid, skt_grid_scan *scan) {
    if (scan->rows_left == 0) {
        return false;
    }
    const uint32_t *starts =
        grid->cell_starts + (size_t)(scan->row & (grid->side - 1)) * grid->side;
    uint32_t first = scan->column;
    uint32_t end = first + scan->columns;

    // A row that crosses the grid's edge comes as two runs.
    if (scan->wrapped) {
        first = 0;
        end -= grid->side;
    }
    scan->wrapped = end > grid->side;
    if (scan->wrapped) {
        end = grid->side;
    } else {
        scan->row++;
        scan->rows_left--;
    }
    scan->first = grid->items + starts[first];
    scan->end = grid->items + starts[end];
    return true;
}
