// What a world has put near each hub, worked out once for a route.
#ifndef SKT_SPACE_SURFACE_SURROUNDINGS_H
#define SKT_SPACE_SURFACE_SURROUNDINGS_H

#include "space/surface/search.h"

static inline bool skt_is_priced(const skt_edited_graph *graph) {
    return graph->edits.area_count > 0 || graph->terrain.priced || graph->exposure;
}

// What areas, terrain and watchers multiply the cost of a metre by. Where it is barred it is dear.
float skt_rate_at_hub(skt_crawl_search *search, uint32_t hub);

// Each of these holds if the thing is within reach of a hub's links.
typedef enum skt_surrounding {
    SKT_NEAR_OBSTACLE = 1,
    SKT_NEAR_PRICE = 2, // an area, or terrain that does not cost 1
    SKT_NEAR_BAR = 4,   // one of those that may shut the way
    SKT_NEAR_SEAM = 8,

    // The hub is divided: neither its links nor its nodes need be joined any more.
    SKT_DIVIDING = SKT_NEAR_OBSTACLE | SKT_NEAR_BAR | SKT_NEAR_SEAM,
} skt_surrounding;

// A set of those.
unsigned skt_surroundings_of(skt_crawl_search *search, uint32_t hub);

// Whether a walk along one of a node's edges may meet an area or priced terrain.
bool skt_is_near_price(skt_crawl_query *query, vec3s centre);

float skt_distance_to_obstacles(skt_crawl_query *query, vec3s centre);

// Whether an obstacle stands between two points, each beyond a face, so that any way is round it.
bool skt_are_parted(const skt_crawl_query *query, vec3s from, vec3s to);

#endif
