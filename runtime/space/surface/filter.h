// What a world's obstacles and areas make of a crawling body's steps, during one query.
#ifndef SKT_SPACE_SURFACE_FILTER_H
#define SKT_SPACE_SURFACE_FILTER_H

#include "space/surface/graph.h"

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
    uint64_t work;
    bool out_of_memory;
} skt_crawl_query;

// A node's contact for the route's body, which may be smaller than the graph's.
skt_surface_contact skt_query_contact(const skt_crawl_query *query, skt_surface_contact baked);

bool skt_query_clears_obstacles(skt_crawl_query *query, vec3s centre);
bool skt_query_allows(skt_crawl_query *query, skt_surface_contact from, skt_surface_contact to,
                      skt_move move);
float skt_query_area_cost(const skt_crawl_query *query, vec3s centre, vec3s feet);

#endif
