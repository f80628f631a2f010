// One tile's floor as a bake leaves it, before it is joined to the tiles around.
#ifndef SKT_SPACE_NAVMESH_MESH_BAKED_TILE_H
#define SKT_SPACE_NAVMESH_MESH_BAKED_TILE_H

#include "geometry/box.h"

// How floor is cut into voxels.
typedef struct skt_voxels {
    float cell, cell_height; // metres
    int tile, border;        // the rest count cells
    int radius;
    int height;   // the least headroom: that of a crouching body, if it can crouch
    int standing; // floor with less headroom than this is low
    int climb;    // the highest step
    int slope;    // what the steepest floor rises from one cell to the next
    int stride;   // between the samples of a height map
} skt_voxels;

// The most that floor can rise from one voxel to the next: a step on a slope, and rounding.
static inline int skt_greatest_rise(const skt_voxels *voxels) {
    return voxels->climb + voxels->slope + 1;
}

// No polygon holds floor of two kinds.
typedef struct skt_floor_kind {
    float cost;
    bool low;
} skt_floor_kind;

enum {
    SKT_CELL_UNITS = 128, // corners lie on a grid this much finer than the cells
    SKT_MAX_CORNERS = 6,
    SKT_MOST_KINDS = 63,     // in a tile
    SKT_BAKED_NONE = 0xffff, // a wall
    SKT_BAKED_SEAM = 0x8000, // plus the side of the tile: -x, +z, +x, -z
    SKT_MOST_TILE_POLYS = SKT_BAKED_SEAM,
};

// In units from the tile's least corner.
typedef struct skt_baked_vertex {
    uint16_t x, z;
} skt_baked_vertex;

// Twice the area of a triangle: positive if `point` is left of the line from `a` through `b`.
static inline int64_t skt_exact_leftness(skt_baked_vertex a, skt_baked_vertex b,
                                         skt_baked_vertex point) {
    return (int64_t)(b.z - a.z) * (point.x - a.x) - (int64_t)(b.x - a.x) * (point.z - a.z);
}

static inline int64_t skt_exact_distance2(skt_baked_vertex a, skt_baked_vertex b) {
    return (int64_t)(b.x - a.x) * (b.x - a.x) + (int64_t)(b.z - a.z) * (b.z - a.z);
}

static inline bool skt_same_vertex(skt_baked_vertex a, skt_baked_vertex b) {
    return a.x == b.x && a.z == b.z;
}

// Convex, and anticlockwise seen from above.
typedef struct skt_baked_poly {
    skt_baked_vertex corners[SKT_MAX_CORNERS];
    uint16_t neighbours[SKT_MAX_CORNERS];
    uint8_t corner_count;
    uint32_t height_map;
    skt_floor_kind kind;
} skt_baked_poly;

// The ground's height on a grid, over floor that does not overlap itself. Sample (i, k) of the grid
// is at the middle of the tile's cell ((i - 1) * stride, (k - 1) * stride).
typedef struct skt_height_map {
    uint16_t first_column, first_row, columns, rows;
    uint32_t first_sample;
} skt_height_map;

typedef struct skt_baked_tile {
    skt_baked_poly *polys;
    skt_height_map *height_maps;
    float *samples;
    uint32_t poly_count, height_map_count, sample_count;
} skt_baked_tile;

// The samples along a side of the grid that height maps are cut from.
static inline int skt_height_grid_side(const skt_voxels *voxels) {
    return voxels->tile / voxels->stride + 3;
}

// `x` and `z` count cells from the tile's least corner.
float skt_baked_height(const skt_voxels *voxels, const skt_baked_tile *tile, uint32_t poly, float x,
                       float z);

// What skt_baked_height can give within a polygon.
void skt_baked_height_range(const skt_voxels *voxels, const skt_baked_tile *tile, uint32_t poly,
                            float *low, float *high);

// False, with an empty copy, when memory runs out.
bool skt_baked_tile_copy(const skt_baked_tile *tile, skt_baked_tile *copy);
void skt_baked_tile_free(skt_baked_tile *tile);

#endif
