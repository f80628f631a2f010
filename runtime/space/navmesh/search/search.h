// A route is found in two stages: a corridor of polygons, then a string pulled tight inside it.
// Where links or prices matter, the first stage gives a weighted corridor: plain ones, with
// transitions between them.
#ifndef SKT_SPACE_NAVMESH_SEARCH_SEARCH_H
#define SKT_SPACE_NAVMESH_SEARCH_SEARCH_H

#include "base/heap.h"
#include "space/navmesh/mesh/region_flood.h"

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
    skt_poly_id behind;
    float share;     // how far along a transition the route passes it
    uint32_t corner; // the route's corner there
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

// A search over gates, backwards from a route's goal.
typedef struct skt_gate_search {
    bool has_begun; // for this route
    vec3s aim;
    skt_heap open;
    struct skt_border_visit *visits;
    uint32_t visit_count, visit_capacity;
    uint32_t *slots; // by portal number, as those below
    uint32_t slot_capacity;
    struct skt_entry *entries;     // into the region that is being crossed
    uint32_t *border_visits;       // likewise, by border
    float *lengths, *goal_lengths; // from a route's two ends, by gate of their regions
    uint32_t entry_capacity, border_visit_capacity, length_capacity, goal_length_capacity;
    skt_region_flood flood, goal_flood;
} skt_gate_search;

struct skt_search {
    uint32_t work;
    const skt_fixture *refused; // links that routes keep off
    uint32_t refused_count;

    skt_gate_search gates;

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

// Whether a route to `goal` may take a link.
static inline bool skt_link_serves(const skt_search *search, const skt_navmesh *mesh,
                                   const skt_link *link, skt_poly_id goal) {
    for (uint32_t i = 0; i < search->refused_count; i++) {
        if (search->refused[i] == link->id) {
            return false;
        }
    }
    return skt_nav_reachable(mesh, link->to_poly, goal);
}

// Whether the mesh has gates, and a route is sure to be over so many tiles long.
static inline bool skt_is_far(const skt_navmesh *mesh, skt_place from, skt_place to, float tiles) {
    return skt_has_gates(mesh) &&
           glms_vec3_distance(from.position, to.position) > tiles * skt_tile_size(&mesh->grid);
}

// Gives a table of slots room for that many keys. False when memory runs out.
bool skt_reserve_slots(uint32_t **slots, uint32_t *capacity, uint32_t keys);

// Empties the search, and gives it that many slots. False when memory runs out.
bool skt_reset_search(skt_search *search, uint32_t keys);

// Fills in the corridor between two different polygons of one island, heedless of prices. It
// gives up, with SKT_LIMIT, once the search's work is past `most_work`.
skt_status skt_find_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                             skt_place to, uint32_t most_work);

// Adds crossings to a corridor; one that goes straight back undoes the one before. False when
// memory runs out.
bool skt_extend_corridor(skt_corridor *corridor, const skt_crossing *crossings, uint32_t count);

// A corridor by way of gates, for places in two regions of one island. Over a long way it is far
// quicker to find, and very nearly as short. SKT_LIMIT if rounding hides the way.
skt_status skt_find_gate_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                  skt_place to);

// About how long the walk to `to` is from a place on its island. It takes up the search over gates
// where this route last left it. False when memory runs out.
bool skt_estimate_walk(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to,
                       skt_place place, float *length);

// As skt_find_corridor, but stops at about that much work, with the corridor to the portal that
// seems nearest to `to`.
skt_status skt_start_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                              skt_place to, uint32_t most_work);

// Fills in the bends, moving the corridor wherever only it, and no wall, holds the string back.
// It stays on floor like that at `from`. False when memory runs out.
bool skt_pull_string(skt_search *search, const skt_navmesh *mesh, skt_place from, vec3s to);

// Fills in the cheapest weighted corridor between two places, of which the first leads to the
// second.
skt_status skt_find_weighted_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                      skt_place to);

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
