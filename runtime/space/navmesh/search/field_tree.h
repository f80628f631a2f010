// The inside of a field. The strings from the root to all the vertices that it has reached make a
// shortest-path tree, so that a route is pulled tight before anyone asks for it.
#ifndef SKT_SPACE_NAVMESH_SEARCH_FIELD_TREE_H
#define SKT_SPACE_NAVMESH_SEARCH_FIELD_TREE_H

#include "space/navmesh/field.h"
#include "space/navmesh/search/transition.h"

// Strings start at the root, and afresh beyond each transition.
typedef struct skt_field_node {
    skt_place place;
    float cost;      // from here to the root
    uint32_t parent; // always an earlier node
    uint32_t onward; // the route's next corner, once a route has asked
} skt_field_node;

// The strings to the two ends of a portal, as seen from the root, and the node where they part.
typedef struct skt_node_funnel {
    uint32_t right, left, apex;
} skt_node_funnel;

// A way by which the field has come into a polygon, and so a way for a route to leave it.
typedef struct skt_arrival {
    // At a transition it is the parent's, since each way on passes the transition where it likes.
    skt_node_funnel funnel;
    skt_poly_id poly;
    uint32_t key;     // see `costs`
    float cost;       // from the middle of its portal or link
    uint32_t parent;  // SKT_NO_INDEX at the root
    uint32_t sibling; // an earlier one in the same polygon
    bool is_transition;
    bool is_plain; // all the way to the root is a walk on floor that is alike
} skt_arrival;

typedef struct skt_incoming_link {
    const skt_link *link;
    uint32_t sibling; // another that lands in the same polygon
} skt_incoming_link;

struct skt_field {
    const skt_navmesh *mesh;
    uint32_t work;
    skt_heap open; // arrivals, by the least that any way through them costs

    skt_field_node *nodes;
    uint32_t node_count, node_capacity;
    skt_arrival *arrivals;
    uint32_t arrival_count, arrival_capacity;
    skt_incoming_link *in_links;
    uint32_t in_link_count, in_link_capacity;

    // The least of any arrival, by key: one for each portal; then, from `return_key`, another for
    // the other direction if it is a transition; then, from `in_link_key`, one for each
    // incoming link.
    float *costs;
    uint32_t return_key, in_link_key, cost_capacity;

    // By polygon: the latest arrival that has spread from there, and the first incoming link.
    uint32_t *last_arrivals, *first_in_links;
    uint32_t last_arrival_capacity, first_in_link_capacity;
};

// The node that holds back the string to a point, on the side that `outward` names: 1 for the left
// and -1 for the right. The apex if there is none.
static inline uint32_t skt_node_on_side(const skt_field_node *nodes, uint32_t end, uint32_t apex,
                                        float outward, vec3s point) {
    for (uint32_t k = end; k > apex; k = nodes[k].parent) {
        vec3s before = nodes[nodes[k].parent].place.position;
        if (skt_leftness(before, nodes[k].place.position, point) * outward > 0) {
            return k;
        }
    }
    return apex;
}

// The last node of the string to a point beyond a funnel's portal.
static inline uint32_t skt_node_before(const skt_field_node *nodes, skt_node_funnel funnel,
                                       vec3s point) {
    uint32_t left = skt_node_on_side(nodes, funnel.left, funnel.apex, 1, point);
    return left != funnel.apex ? left
                               : skt_node_on_side(nodes, funnel.right, funnel.apex, -1, point);
}

static inline float skt_cost_by(const skt_field_node *node, vec3s point, float price) {
    return node->cost + glms_vec3_distance(node->place.position, point) * price;
}

// The step that a route takes to leave by an arrival other than the root's.
skt_step skt_step_back(const skt_field *field, const skt_arrival *arrival);

// How far along an arrival's transition the way from a point passes it.
float skt_share_for(const skt_field *field, const skt_arrival *arrival,
                    const skt_transition *transition, vec3s point);

// From that far along the transition to the root.
float skt_cost_from_transition(const skt_field *field, const skt_arrival *arrival,
                               const skt_transition *transition, float share);

// Where the way from a point meets the transition. Its cost includes going out of the way for a
// run-up.
skt_field_node skt_node_at_transition(const skt_field *field, const skt_arrival *arrival,
                                      const skt_transition *transition, vec3s point);

// From a point in an arrival's polygon to the root.
float skt_cost_through(const skt_field *field, const skt_arrival *arrival, vec3s point);

// The cheapest of the arrivals that have spread from a place's polygon, or SKT_NO_INDEX.
uint32_t skt_best_arrival(const skt_field *field, skt_place from, float *cost);

#endif
