// The fine search, from vertex to vertex. An edge near an obstacle, an area or terrain is walked to
// price it.
#ifndef SKT_SPACE_SURFACE_VERTEX_SEARCH_H
#define SKT_SPACE_SURFACE_VERTEX_SEARCH_H

#include "space/surface/search.h"

typedef enum skt_search_scope {
    SKT_IN_CORRIDOR, // the nodes of the hubs whose `corridor` is the search's stamp
    SKT_BY_HUBS,     // everywhere: along links, and from node to node where hubs are divided
    SKT_EVERYWHERE,
} skt_search_scope;

typedef struct skt_vertex_query {
    uint32_t from, to;
    skt_search_scope scope;
    float pull;           // what a metre that is left is taken to cost
    uint32_t most_visits; // 0 for no limit
} skt_vertex_query;

// After skt_forget_ways. Leaves the way in the marks' parents; or SKT_UNREACHABLE or SKT_LIMIT.
skt_status skt_search_vertices(skt_crawl_search *search, const skt_vertex_query *query);

// Walks on along that way, from the end of `chain`. Not for one that is by hubs.
bool skt_lay_way(skt_crawl_search *search, const skt_vertex_query *query);

// Whether the last search, which was by hubs, came to a node.
bool skt_has_reached(skt_crawl_search *search, uint32_t node);

#endif
