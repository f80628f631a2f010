// The edges that a body might leap from, and the places along them that are tried.
#ifndef SKT_NAV_LINKS_BRINKS_H
#define SKT_NAV_LINKS_BRINKS_H

#include "nav/mesh/mesh.h"

// An edge at which standing floor ends.
static inline bool skt_is_open(const skt_navmesh *mesh, const skt_edge *edge) {
    return edge->neighbour == SKT_NO_POLY || skt_nav_is_low(mesh, edge->neighbour);
}

// Part or all of an open edge that is not wholly up against a tall wall.
typedef struct skt_brink {
    skt_poly_id poly;
    uint32_t edge;
    vec3s a, b, outward;
    uint32_t samples;
} skt_brink;

typedef struct skt_brinks {
    skt_box bounds; // as seen from above
    skt_brink *items;
    uint32_t count, capacity;
} skt_brinks;

// Lists those within `margin` of a tile, which is less than a tile's side. False when memory runs
// out. Free `items` either way.
bool skt_find_brinks(const skt_navmesh *mesh, uint32_t tile, float margin, skt_brinks *brinks);

skt_place skt_brink_sample(const skt_navmesh *mesh, const skt_brink *edge, uint32_t index);

#endif
