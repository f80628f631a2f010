#include "space/navmesh/search/visibility.h"

#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/rough_height.h"
#include "space/navmesh/search/transition.h"

enum {
    START = 0, // the first node

    // A few tens of milliseconds. Past this, the blockers are left to steering.
    MOST_WORK = 200000,
    TESTS_PER_WORK = 4,
};

// A way out of a polygon, or a corner to turn at within it.
typedef struct skt_visibility_node {
    skt_place place;
    skt_place onward; // where it leads
    float toll;       // for getting there
    float cost;       // of the best way to `onward` so far
    uint32_t parent;
    bool is_goal, is_closed;
} node;

// A polygon's share of the graph.
typedef struct skt_visibility_cell {
    skt_poly_id poly;
    uint32_t first_node, end_node;
    uint32_t first_octagon, end_octagon;
} cell;

typedef struct task {
    skt_visibility_graph *graph;
    skt_search *search;
    const skt_bypass_query *query;
    const skt_navmesh *mesh;
    skt_place goal;
    float most_cost;
    uint32_t tests;
    bool out_of_memory;
} task;

void skt_visibility_graph_free(skt_visibility_graph *graph) {
    SKT_FREE_ALL(graph->nodes, graph->cells, graph->octagons, graph->chain);
}

static bool is_clear(task *self, const cell *in, vec3s from, vec3s to) {
    for (uint32_t i = in->first_octagon; i < in->end_octagon; i++) {
        self->tests++;
        if (skt_octagon_blocks(&self->graph->octagons[i], self->mesh, (skt_place){from, in->poly},
                               to)) {
            return false;
        }
    }
    return true;
}

static void add_node(task *self, node added) {
    skt_visibility_graph *graph = self->graph;
    added.cost = INFINITY;
    self->out_of_memory |=
        !SKT_APPEND(graph->nodes, graph->node_count, graph->node_capacity, added);
}

static void add_if_free(task *self, const cell *in, vec3s point, skt_place onward, float toll) {
    if (is_clear(self, in, point, point)) {
        add_node(self, (node){.place = {point, in->poly}, .onward = onward, .toll = toll});
    }
}

static void add_portal_point(task *self, const cell *in, skt_crossing portal, float share) {
    vec3s point = skt_on_segment(portal.right->start, *portal.left, share);
    add_if_free(self, in, point, (skt_place){point, portal.right->neighbour}, 0);
}

// Every free part of a portal ends at one of the portal's ends, or on an octagon.
static void add_portal(task *self, const cell *in, skt_crossing portal) {
    add_portal_point(self, in, portal, 0);
    add_portal_point(self, in, portal, 0.5F);
    add_portal_point(self, in, portal, 1);
    for (uint32_t i = in->first_octagon; i < in->end_octagon; i++) {
        float shares[2];
        if (skt_octagon_clip(&self->graph->octagons[i], portal.right->start, *portal.left,
                             shares)) {
            add_portal_point(self, in, portal, shares[0]);
            add_portal_point(self, in, portal, shares[1]);
        }
    }
}

static void add_corners(task *self, const cell *in, const skt_octagon *octagon) {
    for (uint32_t i = 0; i < SKT_OCTAGON_SIDES; i++) {
        skt_place corner = {skt_octagon_corner(octagon, i), in->poly};
        if (skt_ring_holds(skt_ring_of(self->mesh, in->poly), corner.position)) {
            corner.position.y = skt_rough_height(self->mesh, in->poly, corner.position);
            add_if_free(self, in, corner.position, corner, 0);
        }
    }
}

static bool has_room_to_run_up(task *self, const skt_link *link, float share) {
    if (link->run_up == 0) {
        return true;
    }
    self->tests += TESTS_PER_WORK * (self->query->blockers->count / SKT_BLOCKERS_PER_WORK);
    skt_place take_off = {skt_at_share(link->from, share), link->from_poly};
    return !skt_walk_is_blocked(self->query, take_off, skt_run_up_start(link, share));
}

static void add_links(task *self, const cell *in, skt_link_run run) {
    const float shares[] = {0, 0.5F, 1};
    for (uint32_t i = run.first; i < run.end; i++) {
        const skt_link *link = &run.links[i];
        if (!skt_link_serves(self->search, self->mesh, link, self->goal.poly)) {
            continue;
        }
        for (size_t k = 0; k < SKT_COUNT_OF(shares); k++) {
            vec3s take_off = skt_at_share(link->from, shares[k]);
            skt_place landing = {skt_at_share(link->to, shares[k]), link->to_poly};
            float length = glms_vec3_distance(take_off, landing.position);
            if (has_room_to_run_up(self, link, shares[k])) {
                add_if_free(self, in, take_off, landing, length * link->cost + SKT_LINK_PENALTY);
            }
        }
    }
}

static void add_octagons(task *self, skt_poly_id poly) {
    skt_visibility_graph *graph = self->graph;
    skt_box bounds = skt_ring_bounds(skt_ring_of(self->mesh, poly));
    uint32_t count = self->query->blockers->count;
    self->tests += TESTS_PER_WORK * (1 + count / SKT_BLOCKERS_PER_WORK);
    for (uint32_t i = 0; i < count; i++) {
        skt_octagon octagon;
        if (skt_octagon_near(self->query, i, bounds, &octagon)) {
            self->out_of_memory |= !SKT_APPEND(graph->octagons, graph->octagon_count,
                                               graph->octagon_capacity, octagon);
        }
    }
}

static cell make_cell(task *self, skt_poly_id poly) {
    skt_visibility_graph *graph = self->graph;
    cell made = {
        .poly = poly, .first_node = graph->node_count, .first_octagon = graph->octagon_count};
    add_octagons(self, poly);
    made.end_octagon = graph->octagon_count;

    if (poly == self->goal.poly) {
        add_node(self, (node){.place = self->goal, .onward = self->goal, .is_goal = true});
    }
    skt_ring ring = skt_ring_of(self->mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        if (ring.edges[i].neighbour != SKT_NO_POLY) {
            add_portal(self, &made, skt_crossing_of(ring, i));
        }
    }
    for (uint32_t i = made.first_octagon; i < made.end_octagon; i++) {
        add_corners(self, &made, &graph->octagons[i]);
    }
    add_links(self, &made, skt_generated_links_from(self->mesh, poly));
    add_links(self, &made, skt_hand_links_from(self->mesh, poly));
    made.end_node = graph->node_count;
    return made;
}

static cell cell_of(task *self, skt_poly_id poly) {
    skt_visibility_graph *graph = self->graph;
    uint32_t *slot = &self->search->slots[skt_poly_number(self->mesh, poly)];
    if (*slot < graph->cell_count && graph->cells[*slot].poly == poly) {
        return graph->cells[*slot];
    }
    cell made = make_cell(self, poly);
    if (SKT_RESERVE(graph->cells, graph->cell_capacity, graph->cell_count + 1)) {
        *slot = graph->cell_count++;
        graph->cells[*slot] = made;
    } else {
        self->out_of_memory = true;
    }
    return made;
}

static void expand(task *self, uint32_t index) {
    const node from = self->graph->nodes[index];
    cell in = cell_of(self, from.onward.poly);
    float price = skt_price_of(skt_poly_of(self->mesh, in.poly));
    float cheapest = glm_min(self->mesh->clusters->discounts.cheapest, 1);
    self->tests += 1 + (in.end_node - in.first_node) / TESTS_PER_WORK;
    for (uint32_t i = in.first_node; i < in.end_node; i++) {
        node *next = &self->graph->nodes[i];
        float walk = glms_vec3_distance(from.onward.position, next->place.position);
        float cost = from.cost + walk * price + next->toll;
        if (next->is_closed || cost >= next->cost) {
            continue;
        }
        float estimate =
            cost + cheapest * glms_vec3_distance(next->onward.position, self->goal.position);
        if (estimate < self->most_cost &&
            is_clear(self, &in, from.onward.position, next->place.position)) {
            next->cost = cost;
            next->parent = index;
            self->out_of_memory |= !skt_heap_push(&self->search->open, estimate, i);
        }
    }
}

static bool lay_chain(skt_visibility_graph *graph, uint32_t last) {
    uint32_t count = 1;
    for (uint32_t i = last; i != START; i = graph->nodes[i].parent) {
        count += graph->nodes[i].toll > 0 ? 2 : 1;
    }
    if (!SKT_RESERVE(graph->chain, graph->chain_capacity, count)) {
        return false;
    }
    graph->chain_count = count;
    for (uint32_t i = last; i != START; i = graph->nodes[i].parent) {
        graph->chain[--count] = graph->nodes[i].onward;
        if (graph->nodes[i].toll > 0) {
            graph->chain[--count] = graph->nodes[i].place;
        }
    }
    graph->chain[0] = graph->nodes[START].onward;
    return true;
}

static skt_status run(task *self) {
    skt_heap *open = &self->search->open;
    self->graph->nodes[START].cost = 0;
    expand(self, START);
    while (open->count > 0 && !self->out_of_memory && self->tests / TESTS_PER_WORK < MOST_WORK) {
        uint32_t index = skt_heap_pop(open);
        node *next = &self->graph->nodes[index];
        if (next->is_goal) {
            return lay_chain(self->graph, index) ? SKT_OK : SKT_NO_MEMORY;
        }
        if (!next->is_closed) {
            next->is_closed = true;
            expand(self, index);
        }
    }
    return self->out_of_memory ? SKT_NO_MEMORY : SKT_UNREACHABLE;
}

skt_status skt_find_clear_chain(skt_visibility_graph *graph, skt_search *search,
                                const skt_bypass_query *query, const skt_place ends[2],
                                float most_cost, uint32_t *work) {
    const skt_navmesh *mesh = query->mesh;
    task self = {graph, search, query, mesh, ends[1], most_cost, 0, false};
    graph->node_count = graph->cell_count = graph->octagon_count = 0;
    add_node(&self, (node){.place = ends[0], .onward = ends[0]});
    if (self.out_of_memory || !skt_reset_search(search, mesh->before[skt_tile_count(mesh)].polys)) {
        return SKT_NO_MEMORY;
    }
    skt_status status = run(&self);
    *work += self.tests / TESTS_PER_WORK;
    return status;
}
