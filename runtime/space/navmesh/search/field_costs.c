// What it costs to reach the root by one of a field's arrivals.
#include "space/navmesh/search/field_tree.h"

enum {
    HALVINGS = 6
};

skt_step skt_step_back(const skt_field *field, const skt_arrival *arrival) {
    if (arrival->key >= field->in_link_key) {
        const skt_link *link = field->in_links[arrival->key - field->in_link_key].link;
        return (skt_step){.kind = SKT_STEP_TRANSITION, .behind = arrival->poly, .link = link};
    }
    uint32_t portal = arrival->key % field->return_key;
    skt_ring ring = skt_ring_of(field->mesh, arrival->poly);
    uint32_t edge = 0;
    while (ring.edges[edge].neighbour == SKT_NO_POLY ||
           skt_portal_number(field->mesh, ring.edges[edge].portal) != portal) {
        edge++;
    }
    return (skt_step){.kind = arrival->is_transition ? SKT_STEP_TRANSITION : SKT_STEP_PASS,
                      .behind = arrival->poly,
                      .crossing = skt_crossing_of(ring, edge)};
}

float skt_share_for(const skt_field *field, const skt_arrival *arrival,
                    const skt_transition *transition, vec3s point) {
    uint32_t corner =
        skt_node_before(field->nodes, arrival->funnel, skt_at_share(transition->to, 0.5F));
    return skt_best_share(transition, point, field->nodes[corner].place.position, HALVINGS);
}

float skt_cost_from_transition(const skt_field *field, const skt_arrival *arrival,
                               const skt_transition *transition, float share) {
    vec3s landing = skt_at_share(transition->to, share);
    uint32_t corner = skt_node_before(field->nodes, arrival->funnel, landing);
    float leap =
        glms_vec3_distance(skt_at_share(transition->from, share), landing) * transition->across;
    return skt_cost_by(&field->nodes[corner], landing, transition->after) +
           (arrival->key >= field->in_link_key ? leap + SKT_LINK_PENALTY : 0);
}

skt_field_node skt_node_at_transition(const skt_field *field, const skt_arrival *arrival,
                                      const skt_transition *transition, vec3s point) {
    float share = skt_share_for(field, arrival, transition, point);
    vec3s take_off = skt_at_share(transition->from, share);
    vec3s approach = skt_at_share(transition->approach, share);
    float detour = glms_vec3_distance(point, approach) + glms_vec3_distance(approach, take_off) -
                   glms_vec3_distance(point, take_off);
    float cost =
        skt_cost_from_transition(field, arrival, transition, share) + detour * transition->before;
    return (skt_field_node){{take_off, arrival->poly}, cost, SKT_NO_INDEX, SKT_NO_INDEX};
}

float skt_cost_through(const skt_field *field, const skt_arrival *arrival, vec3s point) {
    if (arrival->is_transition) {
        skt_step step = skt_step_back(field, arrival);
        skt_transition transition = skt_transition_of(field->mesh, &step);
        skt_field_node node = skt_node_at_transition(field, arrival, &transition, point);
        return skt_cost_by(&node, point, transition.before);
    }
    const skt_field_node *node =
        &field->nodes[skt_node_before(field->nodes, arrival->funnel, point)];
    return skt_cost_by(node, point, skt_price_of(skt_poly_of(field->mesh, arrival->poly)));
}

uint32_t skt_best_arrival(const skt_field *field, skt_place from, float *cost) {
    uint32_t best = SKT_NO_INDEX;
    *cost = INFINITY;
    for (uint32_t i = field->last_arrivals[skt_poly_number(field->mesh, from.poly)];
         i != SKT_NO_INDEX; i = field->arrivals[i].sibling) {
        float through = skt_cost_through(field, &field->arrivals[i], from.position);
        if (through < *cost) {
            *cost = through;
            best = i;
        }
    }
    return best;
}

bool skt_field_has_settled(const skt_field *field, skt_place place) {
    if (field->open.count == 0) {
        return true;
    }
    float cost;
    skt_best_arrival(field, place, &cost);
    return cost <= skt_heap_least(&field->open);
}
