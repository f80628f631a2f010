// 2D levels that are drawn as cells and shapes, and baked exactly from their outlines.
//
// The level must have a `wall_height`. A `kind` is "wall", "pit", "floor" or a terrain's name,
// which is added to the level if it is new. Walls lie over pits, pits over terrain, and later
// terrain over earlier. The floor is all that is added as "floor", or without any the lattice's
// cells.
//
// Or its `up` is SKT_Y_DOWN, for a side view, whose lattice is orthogonal. "floor" is then open
// air, and a kind may also be "one_way" or "ladder", which lie under pits and over terrain.
#ifndef SKITTER_FLAT_H
#define SKITTER_FLAT_H

#include "skitter/level.h"

typedef struct skt_vec2 {
    double x, y;
} skt_vec2;

typedef struct skt_cell {
    int32_t column, row; // from 0
} skt_cell;

typedef enum skt_orientation {
    SKT_ORTHOGONAL,
    SKT_ISOMETRIC, // columns run down to the right, and rows down to the left
    SKT_STAGGERED, // diamonds, with every other row shifted by half a cell
    SKT_HEXAGONAL,
} skt_orientation;

// Cells laid out as Tiled lays them, with +y down.
typedef struct skt_lattice {
    skt_orientation orientation;
    skt_vec2 origin;      // the least corner of the box round cell 0, 0, were it not shifted
    double width, height; // of the box round a cell
    int32_t columns, rows;
    bool staggers_columns; // and not rows
    bool staggers_even;    // and not odd ones
    double side;           // of a hexagon, along the axis that is staggered
} skt_lattice;

// More fails with SKT_LIMIT.
#define SKT_MAX_CELLS_ACROSS 2048
#define SKT_MAX_SHAPES 200000 // polygons, and the segments of lines
#define SKT_MAX_SHAPE_CORNERS 20000

// The level's tiles, which skt_world_set_tile changes.
SKT_API skt_status skt_level_set_lattice(skt_level *level, const skt_lattice *lattice,
                                         skt_error *error);

// Cells of any lattice, whose `columns` and `rows` are not read. NULL is the level's own.
SKT_API skt_status skt_level_add_cells(skt_level *level, const char *kind,
                                       const skt_lattice *lattice, const skt_cell *cells,
                                       size_t count, skt_error *error);

// It may be concave, or cross itself. One with no area is taken as a line.
SKT_API skt_status skt_level_add_polygon(skt_level *level, const char *kind,
                                         const skt_vec2 *corners, size_t count, skt_error *error);

// With no thickness. Of floor or a terrain it is nothing.
SKT_API skt_status skt_level_add_line(skt_level *level, const char *kind, const skt_vec2 *points,
                                      size_t count, skt_error *error);

#endif
