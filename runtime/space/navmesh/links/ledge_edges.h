// The edges that a body might leap from, and the places along them that are tried.
#ifndef SKT_SPACE_NAVMESH_LINKS_LEDGE_EDGES_H
#define SKT_SPACE_NAVMESH_LINKS_LEDGE_EDGES_H

#include "space/navmesh/links/landings.h"
#include "space/navmesh/mesh/mesh.h"

// Part or all of an open edge that is not wholly up against a tall wall.
typedef struct skt_ledge_edge {
    skt_poly_id poly;
    uint32_t edge;
    vec3s a, b, outward;
    uint32_t samples;
} skt_ledge_edge;

typedef struct skt_ledge_edges {
    skt_box bounds; // as seen from above
    skt_ledge_edge *items;
    uint32_t count, capacity;
} skt_ledge_edges;

// Lists those within `bounds` that have any of the nearby floor in reach. False when memory runs
// out. Free `items` either way.
bool skt_find_ledge_edges(skt_nearby *nearby, skt_ledge_edges *ledge_edges);

skt_place skt_ledge_edge_sample(const skt_navmesh *mesh, const skt_ledge_edge *edge,
                                uint32_t index);

#endif
