// A constrained Delaunay triangulation of a tile's square. Corners are whole units, so every test
// is exact.
#ifndef SKT_SPACE_NAVMESH_OUTLINE_TRIANGULATION_H
#define SKT_SPACE_NAVMESH_OUTLINE_TRIANGULATION_H

#include "space/navmesh/mesh/mesh.h"

enum {
    SKT_TILE_UNITS = SKT_MOST_TILE_CELLS * SKT_CELL_UNITS // along a side
};

#define SKT_OUTSIDE UINT32_MAX

// A line that no triangle may cross.
typedef struct skt_constraint {
    skt_baked_vertex ends[2];
} skt_constraint;

typedef struct skt_constraints {
    skt_constraint *items;
    uint32_t count, capacity;
    bool out_of_memory;
} skt_constraints;

// One side of an edge, with its face on the left. The other side is the one whose number differs in
// the lowest bit.
typedef struct skt_triangle_side {
    skt_baked_vertex start;
    uint32_t next; // SKT_OUTSIDE beyond the square
    uint32_t vertex;
    bool is_fixed;
} skt_triangle_side;

typedef struct skt_triangulation {
    skt_triangle_side *sides;
    uint32_t count;
    bool has_crossings; // of constraints, where the earlier has given way
} skt_triangulation;

// Constraints may touch and overlap. False when memory runs out. The caller frees `sides`.
bool skt_triangulate_tile(const skt_constraints *constraints, skt_triangulation *result);

#endif
