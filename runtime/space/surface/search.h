// The inside of a search over a surface graph.
//
// A stop is a node of the graph or, numbered on from those, a contact that lasts for one search:
// the start, the goal, and then those on the obstacles that it meets.
#ifndef SKT_SPACE_SURFACE_SEARCH_H
#define SKT_SPACE_SURFACE_SEARCH_H

#include "base/heap.h"
#include "space/surface/chain.h"

enum {
    SKT_MOST_JOINS = 64
};

// Each mark counts only while its stamp is the search's, so that nothing needs clearing.
typedef struct skt_stop_mark {
    uint32_t stamp, parent;
    float cost;
    bool closed;
} skt_stop_mark;

typedef struct skt_patch_mark {
    skt_stop_mark search;
    uint32_t corridor;    // a stamp
    uint32_t edits_known; // a stamp, for `near_edits`
    bool near_edits;
} skt_patch_mark;

// The stops on one obstacle.
typedef struct skt_skin {
    uint32_t stamp, first, end;
} skt_skin;

// The nodes that one end of a trip can walk to.
typedef struct skt_joins {
    uint32_t nodes[SKT_MOST_JOINS];
    float costs[SKT_MOST_JOINS];
    uint32_t count;
} skt_joins;

struct skt_crawl_search {
    skt_crawl_trip trip;
    skt_joins starts, goals;
    uint32_t stamp;
    skt_heap open;
    skt_chain chain, spare;
    skt_surface_contact nearest; // to the goal, of the stops that it has come to

    skt_nav_area *areas; // the world's, and one for each fixed agent
    uint32_t area_capacity;

    skt_stop_mark *stops;
    skt_patch_mark *patches;
    skt_skin *skins;
    skt_surface_contact *extras; // the stops that are not nodes
    skt_place *corners;
    skt_leg *legs;
    uint32_t extra_count;
    uint32_t stop_capacity, patch_capacity, skin_capacity, extra_capacity;
    uint32_t corner_capacity, leg_capacity;
};

// Makes every mark stale, and leaves the start and the goal as the only extra stops.
bool skt_crawl_search_reset(skt_crawl_search *search);

// Marks the patches worth searching between the joins, and those beside them.
bool skt_mark_corridor(skt_crawl_search *search);

// The farthest apart that stops on and beside obstacles are linked.
float skt_skin_reach(const skt_crawl_view *view);

// Lays stops over an obstacle, the first time that it is asked for.
skt_skin skt_skin_of(skt_crawl_search *search, uint32_t obstacle);

// Fills `chain` with the cheapest way from stop to stop, in the corridor or anywhere.
bool skt_search_stops(skt_crawl_search *search, bool in_corridor);

// The cost of a walk, or INFINITY. It uses `spare`.
float skt_price_walk(skt_crawl_search *search, skt_surface_contact from, skt_surface_contact to);

#endif
