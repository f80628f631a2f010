// Cuts a contour into convex faces. Corners are whole units, so every test is exact.
#ifndef SKT_SPACE_NAVMESH_FLOOR_FACES_H
#define SKT_SPACE_NAVMESH_FLOOR_FACES_H

#include "space/navmesh/floor/contour.h"

#define SKT_NO_HALF_EDGE UINT32_MAX

// One side of an edge, with its face on the left.
typedef struct skt_half_edge {
    skt_baked_vertex start;
    uint32_t previous, next;
    uint32_t twin;   // SKT_NO_HALF_EDGE on the contour
    uint32_t beyond; // on the contour
    uint32_t span;
    uint32_t face; // for the caller to number
    bool is_gone;
} skt_half_edge;

typedef struct skt_faces {
    skt_half_edge *edges;
    uint32_t count, capacity;
    uint32_t faulty_span; // where the contour was found to cross itself, or SKT_NO_SPAN
} skt_faces;

static inline skt_baked_vertex skt_end_of(const skt_faces *faces, uint32_t edge) {
    return faces->edges[faces->edges[edge].next].start;
}

static inline void skt_chain_edges(skt_faces *faces, uint32_t first, uint32_t second) {
    faces->edges[first].next = second;
    faces->edges[second].previous = first;
}

// Replaces `faces` with triangles. SKT_BAD_DATA if the contour is no simple polygon with holes.
skt_status skt_triangulate(const skt_voxels *voxels, const skt_contour *contour, skt_faces *faces);

// Makes the triangles as plump as they can be, and joins them. False when memory runs out.
bool skt_merge_triangles(skt_faces *faces);

#endif
