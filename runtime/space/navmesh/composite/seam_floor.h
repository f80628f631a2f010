// The polygons between a composite's parts: the bridges, and a filler for each hole that those
// leave where three or four parts meet. Each lies in the seam tile of the latest part that it
// joins.
#ifndef SKT_SPACE_NAVMESH_COMPOSITE_SEAM_FLOOR_H
#define SKT_SPACE_NAVMESH_COMPOSITE_SEAM_FLOOR_H

#include "space/navmesh/composite/seams.h"

enum {
    SKT_MOST_SEAM_CORNERS = 8,
    SKT_MOST_SEAM_POLYS = UINT16_MAX / SKT_MOST_SEAM_CORNERS, // in a tile
};

// Its portals are named by its index and their edges, so that no other polygon affects the names.
typedef struct skt_seam_poly {
    skt_poly_id id;
    skt_edge edges[SKT_MOST_SEAM_CORNERS];
    uint32_t edge_count;
    float cost;
    bool low;
    uint64_t kind; // a digest of those two, and of the same and the regions of all next to it
} skt_seam_poly;

// A stretch of a part's edge that has become a portal.
typedef struct skt_cut {
    skt_poly_id poly;
    uint32_t edge;
    float shares[2]; // of the edge, where it starts and ends
    vec3s from, to;
    skt_poly_id neighbour;
    skt_portal_id portal;
    uint64_t kind; // a digest of the neighbour's cost and lowness
} skt_cut;

// Both lists are in order.
typedef struct skt_seam_floor {
    skt_seam_poly *polys;
    skt_cut *cuts;
    uint32_t poly_count, poly_capacity, cut_count, cut_capacity;
} skt_seam_floor;

// `floor` starts as zeros, and the caller frees its lists. False when memory runs out.
bool skt_lay_seam_floor(skt_seam_floor *floor, const skt_navmesh *mesh, const skt_seams *seams);

#endif
