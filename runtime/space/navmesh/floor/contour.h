// A region's contour: one ring round it and one round each hole, with the floor on their left.
#ifndef SKT_SPACE_NAVMESH_FLOOR_CONTOUR_H
#define SKT_SPACE_NAVMESH_FLOOR_CONTOUR_H

#include "space/navmesh/floor/regions.h"

// What lies beyond an edge: a wall, a seam (plus its direction), or the region with that number.
#define SKT_BEYOND_WALL UINT32_MAX
#define SKT_BEYOND_SEAM (UINT32_MAX - SKT_DIRECTIONS)

static inline bool skt_is_seam(uint32_t beyond) {
    return beyond >= SKT_BEYOND_SEAM && beyond != SKT_BEYOND_WALL;
}

// It starts the edge that runs to the next.
typedef struct skt_contour_point {
    vec3s position; // in cells
    uint32_t beyond;
    uint32_t span; // that it was drawn for
} skt_contour_point;

typedef struct skt_contour {
    skt_contour_point *points;
    uint32_t *ring_ends; // each ring starts where the one before ends
    uint32_t count, capacity, ring_count, ring_capacity;
} skt_contour;

static inline uint32_t skt_ring_start(const skt_contour *contour, uint32_t ring) {
    return ring > 0 ? contour->ring_ends[ring - 1] : 0;
}

// Each of these gives false when memory runs out.

// Replaces `contour` with a region's. Its walls lie a radius from the barriers, or with `by_cells`
// simply along the cells. `traced` has a byte for each span, at first 0.
bool skt_trace_contour(const skt_span_grid *grid, const skt_span_regions *regions, uint32_t region,
                       bool by_cells, uint8_t *traced, skt_contour *contour);

// Gives up slivers of floor along the walls for fewer corners. Other edges stay as they are.
bool skt_simplify_walls(skt_contour *contour, float tolerance);

#endif
