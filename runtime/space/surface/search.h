// The inside of a search over a surface graph.
//
// A vertex is a node of the graph or, numbered on from those, a contact that lasts for one search:
// the start, the goal, and then those on the obstacles that it meets.
#ifndef SKT_SPACE_SURFACE_SEARCH_H
#define SKT_SPACE_SURFACE_SEARCH_H

#include "base/heap.h"
#include "space/surface/chain.h"

enum {
    SKT_MOST_JOINS = 64
};

// Each mark counts only while its stamp is the search's, so that nothing needs clearing.
typedef struct skt_vertex_mark {
    uint32_t stamp, parent;
    float cost;
    bool closed;
} skt_vertex_mark;

typedef struct skt_patch_mark {
    skt_vertex_mark search;
    uint32_t corridor;    // a stamp
    uint32_t edits_known; // a stamp, for `near_edits`
    bool near_edits;
} skt_patch_mark;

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
    uint32_t stamp;
    bool shuns_obstacles;
    skt_heap open;
    skt_chain chain, spare;
    skt_surface_contact nearest; // to the goal, of the vertices that it has come to

    skt_nav_area *areas; // the world's, and one for each fixed agent
    uint32_t area_capacity;

    skt_vertex_mark *vertices;
    skt_patch_mark *patches;
    skt_obstacle_cover *covers;
    skt_surface_contact *extras; // the vertices that are not nodes
    skt_place *corners;
    skt_leg *legs;
    uint32_t extra_count;
    uint32_t vertex_capacity, patch_capacity, cover_capacity, extra_capacity;
    uint32_t corner_capacity, leg_capacity;
};

// Makes every mark stale, and leaves the start and the goal as the only extra vertices.
bool skt_crawl_search_reset(skt_crawl_search *search);

// Marks the patches worth searching between the joins, and those beside them.
// If it `shuns_obstacles`, a patch by one is dear, as that may be a door that is shut.
bool skt_mark_corridor(skt_crawl_search *search, bool shuns_obstacles);

// The farthest apart that vertices on and beside obstacles are linked.
float skt_cover_reach(const skt_edited_graph *graph);

// Lays vertices over an obstacle, the first time that it is asked for.
skt_obstacle_cover skt_cover_obstacle(skt_crawl_search *search, uint32_t obstacle);

// Fills `chain` with the cheapest way from vertex to vertex, in the corridor or anywhere.
bool skt_search_vertices(skt_crawl_search *search, bool in_corridor);

// The cost of a walk, or INFINITY. It uses `spare`.
float skt_price_walk(skt_crawl_search *search, skt_surface_contact from, skt_surface_contact to);

#endif
