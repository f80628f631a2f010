// Finding the floor that lies across from an open edge.
#ifndef SKT_SPACE_NAVMESH_LINKS_LANDINGS_H
#define SKT_SPACE_NAVMESH_LINKS_LANDINGS_H

#include "space/navmesh/links/leap.h"

enum {
    SKT_MOST_LANDINGS = 16 // along one line; the nearest are kept
};

// An edge at which standing floor ends.
static inline bool skt_is_open(const skt_navmesh *mesh, const skt_edge *edge) {
    return edge->neighbour == SKT_NO_POLY || skt_nav_is_low(mesh, edge->neighbour);
}

typedef struct skt_nearby_poly {
    skt_poly_id id;
    skt_ring ring;
    skt_box bounds;
} skt_nearby_poly;

// Standing polygons, in the order of their ids.
typedef struct skt_nearby {
    const skt_navmesh *mesh;
    const skt_mesh_part *leaving; // in a composite, only the floor of other parts counts
    skt_nearby_poly *gathered;
    uint32_t gathered_count, capacity;
    const skt_nearby_poly **polys; // those in focus
    uint32_t count;
} skt_nearby;

// Lists all that could be crossed to from a column. False when memory runs out.
bool skt_gather_nearby(skt_nearby *nearby, skt_box column);
void skt_nearby_free(skt_nearby *nearby);

// Picks out those that could be crossed to from the edge between two points in the column.
void skt_focus_nearby(skt_nearby *nearby, vec3s a, vec3s b);

typedef struct skt_landing {
    skt_place place;
    float distance;
    bool beneath; // on floor that runs on under the edge
} skt_landing;

// Where a line from above comes on to floor within the body's reach, nearest first.
uint32_t skt_find_landings(const skt_nearby *nearby, vec3s from, vec3s direction, float true_edge,
                           skt_landing landings[SKT_MOST_LANDINGS]);

// Whether an open edge comes nearer to another than the rest of the outlines on either side do,
// as at the corners of two platforms; and if so where.
bool skt_find_narrows(const skt_navmesh *mesh, skt_poly_id poly, uint32_t edge,
                      skt_poly_id other_poly, uint32_t other_edge, vec3s ends[2]);

#endif
