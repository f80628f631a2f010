// A route is found in two stages: a corridor of polygons, then a string pulled tight inside it.
// Where links or prices matter, the first stage gives a weighted corridor: plain ones, with
// transitions between them.
#ifndef SKT_SPACE_NAVMESH_SEARCH_SEARCH_H
#define SKT_SPACE_NAVMESH_SEARCH_SEARCH_H

#include "base/heap.h"
#include "space/navmesh/mesh/region_flood.h"
#include "space/navmesh/sectors/block_search.h"

typedef struct skt_corridor {
    skt_crossing *crossings;
    uint32_t count, capacity;
} skt_corridor;

// Where the string turns: round one side of a crossing, the last to have that vertex.
typedef struct skt_bend {
    uint32_t crossing;
    bool on_left;
} skt_bend;

typedef enum skt_step_kind {
    SKT_STEP_PASS,       // over an edge, on to floor that is alike
    SKT_STEP_TRANSITION, // over a link, or an edge where the floor changes
    SKT_STEP_MARK,       // through a fixed place on a run-up
} skt_step_kind;

typedef struct skt_step {
    skt_crossing crossing;
    const skt_link *link;
    skt_step_kind kind;
    skt_poly_id behind; // a pass may leave it out
    float share;        // how far along a transition the route passes it
    uint32_t corner;    // the route's corner there
    skt_place mark;
} skt_step;

typedef struct skt_weighted_corridor {
    skt_step *steps;
    uint32_t count, capacity;
} skt_weighted_corridor;

typedef struct skt_candidate {
    skt_poly_id poly;
    double weight_so_far;
} skt_candidate;

// Stands for a hop's entry at the start of a route, and for its exit at the goal.
#define SKT_END_OF_ROUTE UINT16_MAX

// A long route's way across one region.
typedef struct skt_hop {
    const skt_sector *sector;
    const skt_block *block;
    uint16_t entry, exit;
    uint16_t trail;           // if both are gates
    const skt_border *border; // if the exit is one
} skt_hop;

typedef struct skt_sector_search {
    skt_block_search blocks;
    skt_region_flood start_flood, goal_flood;
    float *costs;  // from the start to its block's exits, and then from the goal's entries
    skt_hop *hops; // the last first
    uint32_t cost_capacity, hop_count, hop_capacity;
} skt_sector_search;

struct skt_search {
    uint32_t work;
    const skt_fixture *refused; // links that routes keep off
    uint32_t refused_count;

    skt_sector_search sectors;

    skt_heap open;
    skt_string_tree strings;
    struct skt_visit *visits;
    uint32_t visit_count, visit_capacity;
    struct skt_weighted_node *nodes;
    uint32_t node_count, node_capacity;
    uint32_t *slots; // by key: its visit or node, if that agrees; so it never needs clearing
    uint32_t slot_capacity;

    skt_weighted_corridor weighted, spare_weighted;
    skt_corridor corridor, spare;
    skt_bend *bends;
    uint32_t bend_count, bend_capacity;
    skt_place *corners;
    skt_leg *legs;
    uint32_t corner_count, corner_capacity, leg_capacity;

    skt_candidate *candidates; // for random places
    uint32_t candidate_count, candidate_capacity;
};

static inline bool skt_is_refused(const skt_search *search, const skt_link *link) {
    for (uint32_t i = 0; i < search->refused_count; i++) {
        if (search->refused[i] == link->id) {
            return true;
        }
    }
    return false;
}

// Whether a route to `goal` may take a link.
static inline bool skt_link_serves(const skt_search *search, const skt_navmesh *mesh,
                                   const skt_link *link, skt_poly_id goal) {
    return !skt_is_refused(search, link) && skt_nav_reachable(mesh, link->to_poly, goal);
}

// Empties the search, and gives it that many slots. False when memory runs out.
bool skt_reset_search(skt_search *search, uint32_t keys);

// Fills in the corridor between two different polygons of one island, heedless of prices. It
// gives up, with SKT_LIMIT, once the search's work is past `most_work`.
skt_status skt_find_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to, uint32_t most_work);

// Adds crossings to a corridor. Those at their start that go straight back undo its last ones.
// False when memory runs out.
bool skt_extend_corridor(skt_corridor *corridor, const skt_crossing *crossings, uint32_t count);

// Fills in the hops between places in two regions of a mesh that has gates. Over a long way they
// are far quicker to find than a corridor, and very nearly as cheap. This and the next give
// SKT_LIMIT where only a search over polygons will do.
skt_status skt_find_hops(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to);

// Fills in the weighted corridor from the hops; or, if there is no transition on the way, leaves it
// empty and fills in the plain one.
skt_status skt_follow_hops(skt_search *search, const skt_navmesh *mesh);

// As skt_find_corridor, but stops at about that much work, with the corridor to the portal that
// seems nearest to `to`.
skt_status skt_start_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                              skt_place to, uint32_t most_work);

// Fills in the bends, moving the corridor wherever only it, and no wall, holds the string back.
// It stays on floor like that at `from`. False when memory runs out.
bool skt_pull_string(skt_search *search, const skt_navmesh *mesh, skt_place from, vec3s to);

// Fills in the cheapest weighted corridor between two places, of which the first leads to the
// second. It gives up as skt_find_corridor does.
skt_status skt_find_weighted_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                      skt_place to, uint32_t most_work);

// Puts a run-up before each of the weighted corridor's sprint-jumps. False when memory runs out.
bool skt_add_run_ups(skt_search *search, const skt_navmesh *mesh);

// These fill in the corners and legs, from the bends or from the weighted corridor. False when
// memory runs out.
bool skt_list_bends(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to);
bool skt_list_weighted_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                skt_place to);

// Fills in all of a route but its work, from the corners and legs.
void skt_describe_route(const skt_search *search, skt_route *route);

#endif
