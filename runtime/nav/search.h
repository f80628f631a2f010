// A route is found in two stages: a corridor of polygons, then a string pulled tight inside it.
#ifndef SKT_NAV_SEARCH_H
#define SKT_NAV_SEARCH_H

#include "nav/heap.h"
#include "nav/view.h"

typedef struct skt_corridor {
    skt_crossing *crossings;
    uint32_t count, capacity;
} skt_corridor;

// Where the string turns: round one side of a crossing, the last to have that vertex.
typedef struct skt_bend {
    uint32_t crossing;
    bool on_left;
} skt_bend;

typedef struct skt_candidate {
    skt_poly_id poly;
    double weight_so_far;
} skt_candidate;

struct skt_search {
    uint32_t work;

    skt_heap open;
    struct skt_visit *visits;
    uint32_t visit_count, visit_capacity;
    uint32_t *slots; // by portal: its visit, if that visit agrees; so it never needs clearing
    uint32_t slot_capacity;

    skt_corridor corridor, spare;
    skt_bend *bends;
    uint32_t bend_count, bend_capacity;
    skt_place *corners;
    uint32_t corner_capacity;

    skt_candidate *candidates; // for random places
    uint32_t candidate_count, candidate_capacity;
};

// Fills in the corridor between two different polygons of one island.
skt_status skt_find_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to);

// Fills in the bends, moving the corridor wherever only it, and no wall, holds the string back.
// False when memory runs out.
bool skt_pull_string(skt_search *search, const skt_navmesh *mesh, skt_place from, vec3s to);

#endif
