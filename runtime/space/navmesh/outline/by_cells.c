// Where a body fits in a cell, the outlines of its floor cannot cross, and follow from each cell's
// eight neighbours: straight along walls, with an arc at each corner that juts out.
#include "space/navmesh/outline/tile_site.h"

enum {
    MOST_CELLS = 16 // along a side
};

// Rows and columns count from the cell before the tile's first.
typedef struct cell_tile {
    const skt_tile_site *site;
    skt_cell first;
    int count, cell; // along a side, and the units in each
    skt_cell_masks barred;
    int arc[SKT_QUARTER_SIDES][2];
    skt_constraints constraints;
} cell_tile;

bool skt_can_bake_by_cells(const skt_tile_site *site) {
    const skt_lattice *lattice = &site->map->lattice;
    double cell = floor(lattice->width * site->scale + 0.5);
    skt_vec2 inside = {site->square.min.x + lattice->width / 2,
                       site->square.min.y + lattice->height / 2};
    skt_vec2 corner = skt_cell_bounds(lattice, skt_cell_at(lattice, inside)).min;
    double error = fabs(corner.x - site->square.min.x) + fabs(corner.y - site->square.min.y) +
                   MOST_CELLS * fabs(lattice->width - cell / site->scale);
    return lattice->width == lattice->height && error * site->scale < 0.5 &&
           cell * MOST_CELLS >= SKT_TILE_UNITS && cell <= SKT_TILE_UNITS &&
           SKT_TILE_UNITS % (int)cell == 0 && 2 * site->radius < cell &&
           lattice->orientation == SKT_ORTHOGONAL && skt_has_no_shapes(site->map, site->window);
}

static bool is_barred(const cell_tile *self, int column, int row) {
    return self->barred.rows[row] >> column & 1;
}

static float cost_of(const cell_tile *self, int column, int row) {
    skt_cell cell = {self->first.column + column, self->first.row + row};
    return skt_site_cost(self->site, skt_cell_kind(skt_cell_byte(self->site->map, cell)));
}

static float cost_along(const cell_tile *self, bool is_column, int line, int index) {
    return is_column ? cost_of(self, line, index) : cost_of(self, index, line);
}

// Along a row, or with `is_column` along a column.
static void add_straight(cell_tile *self, bool is_column, int across, int from, int to) {
    if (from < to) {
        skt_add_constraint(&self->constraints,
                           is_column ? skt_site_vertex(across, from)
                                     : skt_site_vertex(from, across),
                           is_column ? skt_site_vertex(across, to) : skt_site_vertex(to, across));
    }
}

// A wall stops a radius short of another across its end, and otherwise runs on to the arc.
static void add_walls(cell_tile *self, bool is_column, int line, int outwards) {
    const uint32_t *lines = is_column ? self->barred.columns : self->barred.rows;
    int radius = self->site->radius;
    int run_on = self->arc[0][1];
    int across = outwards < 0 ? (line - 1) * self->cell + radius : line * self->cell - radius;
    uint32_t walled = lines[line + outwards] & ~lines[line];
    for (int first, end; skt_take_bit_run(&walled, &first, &end);) {
        add_straight(self, is_column, across,
                     (first - 1) * self->cell + (lines[line] << 1 >> first & 1 ? radius : -run_on),
                     (end - 1) * self->cell - (lines[line] >> end & 1 ? radius : -run_on));
    }
}

// Round the corners that touch a row's cells from one diagonal.
static void add_arcs(cell_tile *self, int row, int right, int down) {
    uint32_t own = self->barred.rows[row];
    uint32_t other = self->barred.rows[row + down];
    uint32_t corners = ~own & ~other & (right > 0 ? (other & ~own) >> 1 : (other & ~own) << 1);
    corners &= ((1U << self->count) - 1) << 1;
    for (int column, end; skt_take_bit_run(&corners, &column, &end);) {
        int x = (column - (right < 0)) * self->cell;
        int y = (row - (down < 0)) * self->cell;
        for (int i = 1; i < SKT_QUARTER_SIDES; i++) {
            skt_add_constraint(
                &self->constraints,
                skt_site_vertex(x - right * self->arc[i - 1][0], y - down * self->arc[i - 1][1]),
                skt_site_vertex(x - right * self->arc[i][0], y - down * self->arc[i][1]));
        }
    }
}

// Between a line of cells and the next, where their costs differ.
static void add_borders(cell_tile *self, bool is_column, int line) {
    const uint32_t *lines = is_column ? self->barred.columns : self->barred.rows;
    uint32_t barred = lines[line] | lines[line + 1];
    uint32_t differing = 0;
    for (int i = 1; i <= self->count; i++) {
        bool differs =
            cost_along(self, is_column, line, i) != cost_along(self, is_column, line + 1, i);
        differing |= (uint32_t)differs << i;
    }
    differing &= ~barred;
    int radius = self->site->radius;
    for (int first, end; skt_take_bit_run(&differing, &first, &end);) {
        int from = (first - 1) * self->cell + (barred >> (first - 1) & 1 ? radius : 0);
        // Where the cost changes along the line, another border may cross, and needs a corner.
        for (int i = first; i + 1 < end; i++) {
            if (cost_along(self, is_column, line, i) != cost_along(self, is_column, line, i + 1)) {
                add_straight(self, is_column, line * self->cell, from, i * self->cell);
                from = i * self->cell;
            }
        }
        add_straight(self, is_column, line * self->cell, from,
                     (end - 1) * self->cell - (barred >> end & 1 ? radius : 0));
    }
}

static skt_floor_kind sample_cells(double x, double z, const void *user) {
    const cell_tile *self = user;
    double y = SKT_TILE_UNITS - z;
    int column = (int)x / self->cell + 1;
    int row = (int)y / self->cell + 1;

    // From the cell's nearest corner.
    skt_vec2 offset = {x - (column - 1) * self->cell, y - (row - 1) * self->cell};
    int right = 2 * offset.x > self->cell ? 1 : -1;
    int down = 2 * offset.y > self->cell ? 1 : -1;
    offset = (skt_vec2){right > 0 ? self->cell - offset.x : offset.x,
                        down > 0 ? self->cell - offset.y : offset.y};
    int radius = self->site->radius;
    bool touches = is_barred(self, column + right, row + down);
    for (int i = 0; i <= SKT_QUARTER_SIDES; i++) {
        touches &=
            SKT_QUARTER_NORMALS[i].x * offset.x + SKT_QUARTER_NORMALS[i].y * offset.y < radius;
    }
    touches = touches || is_barred(self, column, row) ||
              (offset.x < radius && is_barred(self, column + right, row)) ||
              (offset.y < radius && is_barred(self, column, row + down));
    return (skt_floor_kind){touches ? 0 : cost_of(self, column, row)};
}

skt_status skt_bake_by_cells(const skt_tile_site *site, skt_baked_tile *baked) {
    const skt_lattice *lattice = &site->map->lattice;
    skt_vec2 before = {site->square.min.x - lattice->width / 2,
                       site->square.min.y - lattice->height / 2};
    cell_tile self = {site, skt_cell_at(lattice, before),
                      .cell = (int)(lattice->width * site->scale + 0.5)};
    self.count = SKT_TILE_UNITS / self.cell;
    for (int i = 0; i < SKT_QUARTER_SIDES; i++) {
        skt_vec2 corner =
            skt_corner_between(SKT_QUARTER_NORMALS[i], SKT_QUARTER_NORMALS[i + 1], site->radius);
        self.arc[i][0] = (int)(corner.x + 0.5);
        self.arc[i][1] = (int)(corner.y + 0.5);
    }
    skt_flat_kinds found =
        skt_mask_cells(site->map, self.first, self.count + 2, site->barred, &self.barred);
    bool has_terrain = (found & ~site->barred) > 1U << SKT_FLAT_FLOOR;

    // Arcs come first and in order, so that each new corner is found near the last.
    for (int row = 1; row <= self.count; row++) {
        for (int i = 0; i < 4; i++) {
            add_arcs(&self, row, i % 2 ? 1 : -1, i / 2 ? 1 : -1);
        }
    }
    for (int line = 1; line <= self.count; line++) {
        for (int is_column = 0; is_column < 2; is_column++) {
            add_walls(&self, is_column, line, -1);
            add_walls(&self, is_column, line, 1);
            if (has_terrain && line < self.count) {
                add_borders(&self, is_column, line);
            }
        }
    }
    skt_status status = skt_make_convex_floor(&self.constraints, sample_cells, &self, baked);
    skt_free(self.constraints.items);
    return status;
}
