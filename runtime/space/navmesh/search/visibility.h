// A* over a visibility graph, made polygon by polygon as the search comes to them.
//
// A polygon is convex, so only blockers hide one of its points from another. Its nodes are the
// corners of octagons inside it, points on the free parts of its portals, and its take-offs.
#ifndef SKT_SPACE_NAVMESH_SEARCH_VISIBILITY_H
#define SKT_SPACE_NAVMESH_SEARCH_VISIBILITY_H

#include "space/navmesh/search/octagon.h"
#include "space/navmesh/search/search.h"

enum {
    SKT_BLOCKERS_PER_WORK = 16 // so many can be passed over in the time of one polygon visited
};

typedef struct skt_visibility_graph {
    struct skt_visibility_node *nodes;
    struct skt_visibility_cell *cells;
    skt_octagon *octagons;
    uint32_t node_count, node_capacity;
    uint32_t cell_count, cell_capacity;
    uint32_t octagon_count, octagon_capacity;

    // What was found, the start first. A clear walk or a link joins each place to the next.
    skt_place *chain;
    uint32_t chain_count, chain_capacity;
} skt_visibility_graph;

void skt_visibility_graph_free(skt_visibility_graph *graph);

// Fills in the chain, and adds to `work`. SKT_UNREACHABLE if none costs less than `most_cost`.
skt_status skt_find_clear_chain(skt_visibility_graph *graph, skt_search *search,
                                const skt_bypass_query *query, const skt_place ends[2],
                                float most_cost, uint32_t *work);

#endif
