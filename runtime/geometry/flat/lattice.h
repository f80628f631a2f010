// Where a lattice's cells lie. They cover the plane, past its columns and rows too.
#ifndef SKT_GEOMETRY_FLAT_LATTICE_H
#define SKT_GEOMETRY_FLAT_LATTICE_H

#include "geometry/flat/plane.h"

enum {
    SKT_MOST_CELL_CORNERS = 6
};

typedef struct skt_cell_range {
    skt_cell first, last;
} skt_cell_range;

static inline bool skt_lattice_has(const skt_lattice *lattice, skt_cell cell) {
    return cell.column >= 0 && cell.column < lattice->columns && cell.row >= 0 &&
           cell.row < lattice->rows;
}

// Gives the count. The area is positive, and cells that share a corner get the very same numbers.
uint32_t skt_cell_outline(const skt_lattice *lattice, skt_cell cell,
                          skt_vec2 corners[SKT_MOST_CELL_CORNERS]);
skt_rect skt_cell_bounds(const skt_lattice *lattice, skt_cell cell);

// Of a range of an orthogonal lattice's cells.
skt_rect skt_range_bounds(const skt_lattice *lattice, skt_cell_range range);
skt_rect skt_lattice_bounds(const skt_lattice *lattice);

skt_cell skt_cell_at(const skt_lattice *lattice, skt_vec2 point);

// All that overlap a rectangle, and perhaps more.
skt_cell_range skt_cells_near(const skt_lattice *lattice, skt_rect rect);

#endif
