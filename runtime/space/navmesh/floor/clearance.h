// How far points of a tile's floor are from its barriers. Everything is in cells.
#ifndef SKT_SPACE_NAVMESH_FLOOR_CLEARANCE_H
#define SKT_SPACE_NAVMESH_FLOOR_CLEARANCE_H

#include "space/navmesh/floor/spans.h"

// What rounding can take off a clearance.
#define SKT_CLEARANCE_TOLERANCE 0.004F

typedef struct skt_clearance {
    float distance; // INFINITY where no barrier is near
    vec3s normal;   // from the barrier to the point
    uint32_t barrier;
} skt_clearance;

// The barriers that can be nearest to a point within a cell or so of a span.
typedef struct skt_near_barriers {
    const skt_span_grid *grid;
    uint32_t span;
    uint32_t barriers[1 + 2 * SKT_DIRECTIONS];
    uint32_t count;
} skt_near_barriers;

skt_near_barriers skt_barriers_near(const skt_span_grid *grid, uint32_t span);
skt_clearance skt_clearance_at(const skt_near_barriers *around, vec3s point);

static inline bool skt_has_room_at(const skt_near_barriers *around, vec3s point) {
    float distance = skt_clearance_at(around, point).distance;
    return distance >= around->grid->radius - SKT_CLEARANCE_TOLERANCE;
}

// The same, for a point that may be some cells from the span.
bool skt_has_room_farther(const skt_near_barriers *around, vec3s point);

#endif
