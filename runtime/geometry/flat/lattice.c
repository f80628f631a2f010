#include "geometry/flat/lattice.h"

// Of a cell: a point that is on a line but for a change of units belongs to the cell after it.
static const double ROUNDING = 1e-9;
static const double FARTHEST_CELL = 1e9;

static int32_t whole(double cells) {
    cells = cells < FARTHEST_CELL ? cells : FARTHEST_CELL;
    return (int32_t)floor((cells > -FARTHEST_CELL ? cells : -FARTHEST_CELL) + ROUNDING);
}

static skt_vec2 swapped(skt_vec2 point, bool swaps) {
    return swaps ? (skt_vec2){point.y, point.x} : point;
}

// A staggered or hexagonal lattice, turned so that it is rows that are shifted.
typedef struct stagger {
    skt_vec2 origin;
    double width, row_height;
    double cap; // the height of a cell's pointed end
} stagger;

static stagger stagger_of(const skt_lattice *lattice) {
    skt_vec2 size = swapped((skt_vec2){lattice->width, lattice->height}, lattice->staggers_columns);
    double side = lattice->orientation == SKT_HEXAGONAL ? lattice->side : 0;
    return (stagger){swapped(lattice->origin, lattice->staggers_columns), size.x,
                     (size.y + side) / 2, (size.y - side) / 2};
}

static int shift_of(const skt_lattice *lattice, int32_t row) {
    return (row % 2 != 0) != lattice->staggers_even;
}

static uint32_t staggered_outline(const skt_lattice *lattice, skt_cell cell, skt_vec2 *corners) {
    // In half widths, rows and caps.
    static const int STEPS[6][3] = {{1, 0, 0}, {2, 0, 1}, {2, 1, 0},
                                    {1, 1, 1}, {0, 1, 0}, {0, 0, 1}};
    stagger rows = stagger_of(lattice);
    bool swaps = lattice->staggers_columns;
    int32_t row = swaps ? cell.column : cell.row;
    double left = 2.0 * (swaps ? cell.row : cell.column) + shift_of(lattice, row);
    bool is_diamond = rows.cap == rows.row_height;
    uint32_t count = 0;
    for (int i = 0; i < 6; i++) {
        const int *step = STEPS[swaps ? 5 - i : i];
        double down = (double)row + step[1];
        double y =
            is_diamond ? (down + step[2]) * rows.cap : down * rows.row_height + step[2] * rows.cap;
        if (!is_diamond || step[1] == step[2] || step[1] == 0) {
            skt_vec2 corner = {rows.origin.x + (left + step[0]) * rows.width / 2,
                               rows.origin.y + y};
            corners[count++] = swapped(corner, swaps);
        }
    }
    return count;
}

static skt_cell staggered_cell_at(const skt_lattice *lattice, skt_vec2 point) {
    stagger rows = stagger_of(lattice);
    point = swapped(point, lattice->staggers_columns);
    double x = (point.x - rows.origin.x) / rows.width;
    double y = point.y - rows.origin.y;
    int32_t row = whole(y / rows.row_height);
    double across = x - shift_of(lattice, row) / 2.0;
    row -= y - row * rows.row_height < rows.cap * fabs(2 * (across - floor(across)) - 1);
    int32_t column = whole(x - shift_of(lattice, row) / 2.0);
    return lattice->staggers_columns ? (skt_cell){row, column} : (skt_cell){column, row};
}

skt_rect skt_range_bounds(const skt_lattice *lattice, skt_cell_range range) {
    skt_vec2 origin = lattice->origin;
    return (skt_rect){{origin.x + range.first.column * lattice->width,
                       origin.y + range.first.row * lattice->height},
                      {origin.x + (range.last.column + 1.0) * lattice->width,
                       origin.y + (range.last.row + 1.0) * lattice->height}};
}

uint32_t skt_cell_outline(const skt_lattice *lattice, skt_cell cell,
                          skt_vec2 corners[SKT_MOST_CELL_CORNERS]) {
    static const int HALVES[4][2] = {{1, 0}, {2, 1}, {1, 2}, {0, 1}};
    if (lattice->orientation == SKT_ORTHOGONAL) {
        skt_rect_corners(skt_range_bounds(lattice, (skt_cell_range){cell, cell}), corners);
        return 4;
    }
    if (lattice->orientation != SKT_ISOMETRIC) {
        return staggered_outline(lattice, cell, corners);
    }
    for (int i = 0; i < 4; i++) {
        double x = (double)cell.column - cell.row + HALVES[i][0];
        double y = (double)cell.column + cell.row + HALVES[i][1];
        corners[i] = (skt_vec2){lattice->origin.x + x * lattice->width / 2,
                                lattice->origin.y + y * lattice->height / 2};
    }
    return 4;
}

skt_rect skt_cell_bounds(const skt_lattice *lattice, skt_cell cell) {
    skt_vec2 corners[SKT_MOST_CELL_CORNERS];
    return skt_rect_round(corners, skt_cell_outline(lattice, cell, corners));
}

// The two rows and columns at each end have both shifts between them.
skt_rect skt_lattice_bounds(const skt_lattice *lattice) {
    const int32_t columns[] = {0, 1, lattice->columns - 1};
    const int32_t rows[] = {0, 1, lattice->rows - 1};
    skt_rect bounds = SKT_NO_RECT;
    for (int i = 0; i < 9; i++) {
        skt_cell cell = {columns[i % 3], rows[i / 3]};
        if (skt_lattice_has(lattice, cell)) {
            bounds = skt_rect_join(bounds, skt_cell_bounds(lattice, cell));
        }
    }
    return bounds;
}

skt_cell skt_cell_at(const skt_lattice *lattice, skt_vec2 point) {
    double x = (point.x - lattice->origin.x) / lattice->width;
    double y = (point.y - lattice->origin.y) / lattice->height;
    switch (lattice->orientation) {
    case SKT_ORTHOGONAL:
        return (skt_cell){whole(x), whole(y)};
    case SKT_ISOMETRIC:
        return (skt_cell){whole(y + x - 0.5), whole(y - x + 0.5)};
    default:
        return staggered_cell_at(lattice, point);
    }
}

skt_cell_range skt_cells_near(const skt_lattice *lattice, skt_rect rect) {
    skt_vec2 corners[4];
    skt_rect_corners(rect, corners);
    for (int i = 0; i < 4; i++) {
        skt_cell cell = skt_cell_at(lattice, corners[i]);
        corners[i] = (skt_vec2){cell.column, cell.row};
    }
    bool is_staggered = lattice->orientation >= SKT_STAGGERED;
    skt_rect cells = skt_rect_grown(skt_rect_round(corners, 4), is_staggered);
    return (skt_cell_range){{(int32_t)cells.min.x, (int32_t)cells.min.y},
                            {(int32_t)cells.max.x, (int32_t)cells.max.y}};
}
