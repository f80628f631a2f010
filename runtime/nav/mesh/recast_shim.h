// Bakes one tile with Recast. Nothing here is shared, so tiles can bake on many threads.
#ifndef SKT_NAV_MESH_RECAST_SHIM_H
#define SKT_NAV_MESH_RECAST_SHIM_H

#include "base/linkage.h"
#include "skitter/base.h"

// How floor is cut into voxels.
typedef struct skt_voxels {
    float cell, cell_height; // metres
    int tile, border;        // the rest count cells
    int radius;
    int height;   // the least headroom: that of a crouching body, if it can crouch
    int standing; // floor with less headroom than this is low
    int climb;    // the greatest rise from one cell to the next
    int ledge;    // and across a cell, from one of its neighbours to another
} skt_voxels;

// No polygon holds floor of two kinds.
typedef struct skt_floor_kind {
    float cost;
    bool low;
} skt_floor_kind;

typedef struct skt_tile_input {
    skt_voxels voxels;
    float min[3], max[3];  // of the tile, without its border
    const float *corners;  // nine numbers a triangle
    const uint8_t *floors; // for each triangle, 1 if it can be stood on and 0 if not
    int triangle_count;

    // Keeps passages that leave the body less than a cell to spare, as a 2D level's doorways do.
    bool keeps_narrows;

    // Settles whether the body fits at a point of floor about one radius from a wall.
    bool (*fits)(const float point[3], bool low, bool squeezing, const void *user);
    // May change the kind of a point of floor, or give false to cut it out. May be NULL.
    bool (*mark)(const float point[3], skt_floor_kind *kind, const void *user);
    const void *user;
} skt_tile_input;

enum {
    SKT_MAX_CORNERS = 6,
    SKT_MOST_KINDS = 63,     // in a tile; Recast's limit
    SKT_BAKED_NONE = 0xffff, // an unused corner, or a wall
    SKT_BAKED_SEAM = 0x8000, // plus the side of the tile: -x, +z, +x, -z
};

// Convex, and anticlockwise seen from above.
typedef struct skt_baked_poly {
    uint16_t corners[SKT_MAX_CORNERS];
    uint16_t neighbours[SKT_MAX_CORNERS];
} skt_baked_poly;

static inline uint32_t skt_baked_corner_count(const skt_baked_poly *poly) {
    uint32_t count = 0;
    while (count < SKT_MAX_CORNERS && poly->corners[count] != SKT_BAKED_NONE) {
        count++;
    }
    return count;
}

// In cells from the tile's least corner.
typedef struct skt_baked_vertex {
    uint16_t x, y, z;
} skt_baked_vertex;

typedef struct skt_baked_tile {
    float min[3], max[3]; // as in its input
    skt_baked_vertex *vertices;
    skt_baked_poly *polys;
    skt_floor_kind *kinds; // one for each polygon
    uint32_t vertex_count, poly_count;

    // The surface's heights, as small triangles in the layout of rcPolyMeshDetail.
    unsigned *detail_ranges;
    float *detail_vertices;
    uint8_t *detail_triangles;
    uint32_t detail_vertex_count, detail_triangle_count;
} skt_baked_tile;

// SKT_LIMIT comes with Recast's own words, and SKT_BAD_DATA means too many kinds of floor. Free the
// tile whatever the outcome.
SKT_C_LINKAGE skt_status skt_recast_bake(const skt_tile_input *input, skt_baked_tile *tile,
                                         skt_error *error);

// False, with an empty copy, when memory runs out.
SKT_C_LINKAGE bool skt_baked_tile_copy(const skt_baked_tile *tile, skt_baked_tile *copy);
SKT_C_LINKAGE void skt_baked_tile_free(skt_baked_tile *tile);

#endif
