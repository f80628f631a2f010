// A* over the exits of blocks. The queue holds blocks and not exits, so that a row of costs is
// taken in four exits at a time. As in delta-stepping, exits are taken in batches, a little out of
// order, and again if they then get cheaper; so the result is still the cheapest way.
#ifndef SKT_SPACE_NAVMESH_SECTORS_BLOCK_SEARCH_H
#define SKT_SPACE_NAVMESH_SECTORS_BLOCK_SEARCH_H

#include "base/heap.h"
#include "geometry/simd.h"
#include "space/navmesh/sectors/sector.h"

// What is known of four exits.
typedef struct skt_labels {
    float costs[SKT_LANES];
    float estimates[SKT_LANES]; // of the whole route; INFINITY unless it waits to be taken
    float rests[SKT_LANES];     // the least that is left from there; INFINITY if it is shut
    float arrivals[SKT_LANES];  // that gave the costs. Floats, so that they share the lanes' tests
} skt_labels;

typedef struct skt_block_visit {
    const skt_sector *sector;
    const float *costs;
    const skt_exit *exits;
    uint32_t first_labels;
    uint32_t first_of_sector; // the visit to its sector's first region
    uint16_t block, gate_count, stride;
    float estimate; // with which it is queued, or INFINITY
} skt_block_visit;

// That the search came into a block. The first arrival is the start, which has no entry or parent.
typedef struct skt_block_arrival {
    uint32_t visit, parent;
    uint16_t entry;
    uint16_t exit; // by which it left its parent's block
    float cost;
} skt_block_arrival;

// The rest of a route costs at least what any of some bounds gives for the straight line.
typedef struct skt_aim {
    vec3s point;
    skt_cost_bound bounds[3];
} skt_aim;

// Its memory serves one search after another.
typedef struct skt_block_search {
    skt_sector *const *sectors; // by name; may be NULL if every way out is shut
    skt_aim aim;
    float batch; // how much dearer than the best an exit may be, and be taken with it

    uint32_t goal;           // a visit, or SKT_NO_INDEX
    const float *goal_costs; // by entry of that
    float best_cost;
    uint32_t best_arrival;

    skt_heap open;
    skt_block_visit *visits;
    skt_labels *labels;
    skt_block_arrival *arrivals;
    uint32_t *slots; // by sector: its first visit, if that agrees
    uint32_t visit_count, label_count, arrival_count;
    uint32_t visit_capacity, label_capacity, arrival_capacity, slot_capacity;
} skt_block_search;

void skt_block_search_free(skt_block_search *search);

// Those below that give a bool are false when memory runs out.

bool skt_begin_block_search(skt_block_search *search, skt_sector *const *sectors,
                            uint32_t name_count, skt_aim aim, float batch);

// Has the search cross a sector region by region, and not by its shortcuts. Gives the visit to its
// first region, which the others follow, or SKT_NO_INDEX when memory runs out.
uint32_t skt_open_sector(skt_block_search *search, const skt_sector *sector);

void skt_shut_exit(skt_block_search *search, uint32_t visit, uint32_t exit);

// Forgets all that has been found, but not what has been opened and shut.
void skt_rewind_block_search(skt_block_search *search);

// Searches from a row of costs to a block's exits, until it has the best way to the goal or, with
// no goal, to every exit.
bool skt_run_block_search(skt_block_search *search, uint32_t visit, const float *costs);

#endif
