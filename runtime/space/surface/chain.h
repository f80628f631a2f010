// Chains of contacts, each within a step of the last, and what they cost on one route, among a
// world's obstacles and areas.
#ifndef SKT_SPACE_SURFACE_CHAIN_H
#define SKT_SPACE_SURFACE_CHAIN_H

#include "space/surface/graph_set.h"

// Of the radius: how far a body's centre keeps from an area that it may not enter.
#define SKT_AREA_MARGIN 1.05F

// The work of one query of the BVH, and how many boxes or nodes are looked at for one unit.
enum {
    SKT_QUERY_WORK = 7,
    SKT_GLANCES_PER_WORK = 16
};

typedef struct skt_crawl_query {
    const skt_edited_graph *graph;
    skt_surface_contact from, to;
    float costs[SKT_SURFACE_CEILING + 1]; // by skt_surface
    float cheapest;                       // no metre costs less
    float dearest;                        // of the kinds of surface
    uint64_t work;
    bool out_of_memory;
} skt_crawl_query;

// A node's contact for the route's body, which may be smaller than the graph's.
static inline skt_surface_contact skt_query_contact(const skt_crawl_query *query,
                                                    skt_surface_contact baked) {
    float shrink = query->graph->sphere.radius - query->graph->surfaces->sphere.radius;
    return (skt_surface_contact){skt_along(baked.centre, baked.normal, shrink), baked.normal};
}

bool skt_query_clears_obstacles(skt_crawl_query *query, vec3s centre);
bool skt_query_allows(skt_crawl_query *query, skt_surface_contact from, skt_surface_contact to,
                      skt_move move);
float skt_query_area_cost(const skt_crawl_query *query, vec3s centre, vec3s feet);

typedef struct skt_chain_point {
    skt_surface_contact contact;
    double cost; // from the chain's start
    skt_surface surface;
} skt_chain_point;

typedef struct skt_chain {
    skt_chain_point *points;
    uint32_t count, capacity;
} skt_chain;

static inline skt_move skt_move_between(skt_surface from, skt_surface to) {
    return from == SKT_SURFACE_FLOOR && to == SKT_SURFACE_FLOOR ? SKT_MOVE_WALK : SKT_MOVE_CRAWL;
}

// Those that can fail give false, and leave the chain as it was, if there is no way or no memory.
bool skt_chain_start(skt_crawl_query *query, skt_chain *chain, skt_surface_contact contact);
bool skt_chain_add(skt_crawl_query *query, skt_chain *chain, skt_chain_point point);

// Adds the points after `first` of another chain, up to `last`.
void skt_chain_copy(skt_crawl_query *query, const skt_chain *source, uint32_t first, uint32_t last,
                    skt_chain *chain);

// Along a crease a body touches two faces. Where it only brushes the second, it keeps to the first.
void skt_chain_keep_to_faces(skt_crawl_query *query, skt_chain *chain);

// Walks on to a contact, if that brings the chain's cost to no more than `limit`.
bool skt_chain_walk(skt_crawl_query *query, skt_chain *chain, skt_surface_contact to, double limit);

// Walks along an edge of the graph, from the node at the chain's end.
bool skt_chain_follow(skt_crawl_query *query, skt_chain *chain, uint32_t from, uint32_t to);

#endif
