// The inside of a search over a surface graph.
//
// A vertex is a node of the graph or, numbered on from those, a contact that lasts for one search:
// the start, the goal, and then those on the obstacles that it meets.
#ifndef SKT_SPACE_SURFACE_SEARCH_H
#define SKT_SPACE_SURFACE_SEARCH_H

#include "base/heap.h"
#include "space/surface/chain.h"
#include "space/surface/development.h"

enum {
    SKT_MOST_JOINS = SKT_MOST_NODES_NEAR
};

// Each mark counts only while its stamp is the search's, so that nothing needs clearing.
typedef struct skt_vertex_mark {
    uint32_t stamp, parent;
    float cost;
    bool closed;
} skt_vertex_mark;

typedef struct skt_hub_mark {
    skt_vertex_mark search;
    uint32_t corridor; // a stamp
    uint32_t known;    // a route's stamp, for the rest; see surroundings.h
    float rate;
    uint8_t surroundings;
    bool has_rate, has_surroundings;
} skt_hub_mark;

// A node on a coarse way.
typedef struct skt_stop {
    uint32_t node;
    float cost; // from the start
} skt_stop;

// A point of a chain that has been developed. The counts are from the chain's start.
typedef struct skt_rolled_point {
    skt_developed at;
    float length;
    uint32_t creases;
} skt_rolled_point;

// The vertices on one obstacle.
typedef struct skt_obstacle_cover {
    uint32_t stamp, first, end;
} skt_obstacle_cover;

// The nodes that one end of a route can walk to.
typedef struct skt_joins {
    uint32_t nodes[SKT_MOST_JOINS];
    float costs[SKT_MOST_JOINS];
    uint32_t count;
} skt_joins;

struct skt_crawl_search {
    skt_crawl_query query;
    skt_joins starts, goals;
    uint32_t ends[2];            // a node from each of those
    bool are_ends_joined;        // they are on one part of the level
    uint32_t stamp, route_stamp; // of one search, and of all those for one route
    skt_heap open;
    skt_chain chain, spare;
    skt_rolled_point *rolled;
    uint32_t rolled_capacity;
    skt_stop *stops; // the goal's first
    uint32_t stop_count, stop_capacity;

    // To the goal, on the start's side of what has shut the way. Unless it is sure, it may be shut
    // in too.
    skt_surface_contact nearest;
    bool has_nearest, needs_sure_nearest;

    skt_nav_area *areas; // the world's, and one for each fixed agent
    uint32_t area_capacity;

    skt_vertex_mark *vertices;
    skt_hub_mark *hubs;
    skt_obstacle_cover *covers;
    skt_surface_contact *extras; // the vertices that are not nodes
    skt_place *corners;
    skt_leg *legs;
    uint32_t extra_count;
    uint32_t vertex_capacity, hub_capacity, cover_capacity, extra_capacity;
    uint32_t corner_capacity, leg_capacity;
};

// Makes every mark stale, and leaves the start and the goal as the only extra vertices.
bool skt_crawl_search_reset(skt_crawl_search *search);

// Makes stale what the last search found, but not what is known for the whole route.
static inline void skt_forget_ways(skt_crawl_search *search) {
    search->stamp++;
    search->open.count = 0;
}

static inline uint32_t skt_start_vertex(const skt_crawl_search *search) {
    return search->query.graph->surfaces->node_count;
}

static inline uint32_t skt_goal_vertex(const skt_crawl_search *search) {
    return skt_start_vertex(search) + 1;
}

static inline skt_surface_contact skt_vertex_contact(const skt_crawl_search *search,
                                                     uint32_t vertex) {
    if (vertex >= skt_start_vertex(search)) {
        return search->extras[vertex - skt_start_vertex(search)];
    }
    return skt_query_contact(&search->query,
                             skt_node_contact(search->query.graph->surfaces, vertex));
}

// What each of a link's lengths is multiplied by.
static inline vec3s skt_link_rates(const skt_crawl_query *query, const skt_surfaces *graph) {
    const float *costs = query->costs;
    return glms_vec3_scale(
        skt_xyz(costs[SKT_SURFACE_FLOOR], costs[SKT_SURFACE_WALL], costs[SKT_SURFACE_CEILING]),
        skt_link_unit(graph));
}

static inline float skt_link_cost(const skt_hub_link *link, vec3s rates) {
    return glms_vec3_dot(skt_xyz(link->lengths[0], link->lengths[1], link->lengths[2]), rates);
}

bool skt_add_stop(skt_crawl_search *search, uint32_t node, float cost);

// The farthest apart that vertices on and beside obstacles are linked.
float skt_cover_reach(const skt_edited_graph *graph);

// Lays vertices over an obstacle, the first time that it is asked for.
skt_obstacle_cover skt_cover_obstacle(skt_crawl_search *search, uint32_t obstacle);

// The cost of a walk, or INFINITY. It uses `spare`.
float skt_price_walk(skt_crawl_search *search, skt_surface_contact from, skt_surface_contact to);

#endif
