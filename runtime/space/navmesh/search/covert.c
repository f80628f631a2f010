// A shadow may cover any part of a polygon, so this is an A* over points along the polygons' edges.
// It gives places to go by, and plain routes join those.
#include "space/navmesh/covert.h"

#include "base/error.h"
#include "space/navmesh/search/transition.h"

static const float PORTAL_SPACING = 1.5F; // metres
static const float WALL_SPACING = 3;

// No way is tried that is longer than so many times the plain route, and so many metres.
static const float MOST_DETOUR = 3;
static const float SPARE_METRES = 20;

// Past its share of work, the search trusts its estimate more and more.
static const float WORK_FOR_HASTE = 4000;

enum {
    MOST_EDGE_PARTS = 12,
    MOST_WORK = 40000,
    FARTHEST_SHORTCUT = 8, // nodes
};

static const uint64_t GOAL_KEY = UINT64_MAX;

typedef struct node {
    skt_place place;   // in the polygon that it was come to through, or that a link lands in
    skt_poly_id other; // across its portal, or SKT_NO_POLY
    const skt_link *link;
    float cost, length;
    uint32_t parent;
    bool is_closed;
} node;

struct skt_covert_search {
    node *nodes;
    uint32_t node_count, node_capacity;
    skt_index_map by_key;
    skt_heap open;
    uint32_t *chain; // of nodes, from the goal back
    skt_place *corners;
    skt_leg *legs;
    uint32_t corner_count;
    uint32_t chain_capacity, corner_capacity, leg_capacity;
};

typedef struct task {
    skt_covert_search *scratch;
    const skt_space *space;
    skt_place goal;
    float most_cost, most_length;
    uint32_t work;
    bool out_of_memory;
} task;

skt_covert_search *skt_covert_search_create(void) {
    return skt_alloc(1, sizeof(skt_covert_search));
}

void skt_covert_search_destroy(skt_covert_search *search) {
    if (search) {
        SKT_FREE_ALL(search->nodes, search->by_key.slots, search->open.keys, search->chain,
                     search->corners, search->legs, search);
    }
}

// Of a line over floor of some price; or anything above `limit`, if it costs more than that.
static float cost_of_line(const task *self, vec3s from, vec3s to, float price, float limit) {
    float plain = price * glms_vec3_distance(from, to);
    if (plain == 0 || plain > limit) {
        return plain;
    }
    return plain * skt_exposure_along(self->space->exposure, from, to, SKT_UP, limit / plain);
}

static float floor_price(const task *self, skt_poly_id poly) {
    return skt_price_of(skt_poly_of(self->space->mesh, poly));
}

// `next` has the cost and length of the way to `start`, from which it is a straight line.
static void offer(task *self, uint64_t key, node next, vec3s start, float price) {
    skt_covert_search *scratch = self->scratch;
    float rest = glms_vec3_distance(next.place.position, self->goal.position);
    next.length += glms_vec3_distance(start, next.place.position);
    if (next.length + rest > self->most_length) {
        return;
    }
    uint32_t index = skt_index_map_get(&scratch->by_key, key);
    float to_beat = self->most_cost - rest;
    if (index != SKT_NO_INDEX) {
        to_beat = scratch->nodes[index].is_closed ? 0 : scratch->nodes[index].cost;
    }
    next.cost += cost_of_line(self, start, next.place.position, price, to_beat - next.cost);
    if (next.cost >= to_beat) {
        return;
    }

    uint32_t *slot = skt_index_map_at(&scratch->by_key, key);
    index = index == SKT_NO_INDEX ? scratch->node_count : index;
    float haste = 1 + (float)(self->work + self->space->exposure->work) / WORK_FOR_HASTE;
    if (!slot || !SKT_RESERVE(scratch->nodes, scratch->node_capacity, index + 1) ||
        !skt_heap_push(&scratch->open, next.cost + haste * rest, index)) {
        self->out_of_memory = true;
        return;
    }
    scratch->node_count += index == scratch->node_count;
    scratch->nodes[index] = next;
    *slot = index;
}

// `onward` leads on from `start`, in the polygon that the edge is of.
static void offer_edge(task *self, node onward, vec3s start, uint32_t edge) {
    skt_poly_id poly = onward.place.poly;
    skt_ring ring = skt_ring_of(self->space->mesh, poly);
    vec3s ends[] = {ring.edges[edge].start, skt_edge_end(ring, edge)};
    bool is_wall = ring.edges[edge].neighbour == SKT_NO_POLY;
    float spacing = is_wall ? WALL_SPACING : PORTAL_SPACING;
    int parts = (int)glm_min(skt_flat_distance(ends[0], ends[1]) / spacing + 1, MOST_EDGE_PARTS);

    // A portal's points are numbered alike from both sides, and its ends stand for a wall's too.
    bool is_reversed = skt_comes_before(ends[1], ends[0]);
    uint64_t key = is_wall ? (uint64_t)(edge + 1) << 32U | poly : ring.edges[edge].portal;
    onward.other = ring.edges[edge].neighbour;
    for (int i = is_wall; i <= parts - is_wall; i++) {
        onward.place.position =
            skt_on_segment(ends[is_reversed], ends[!is_reversed], (float)i / (float)parts);
        offer(self, key << 4U | (uint64_t)i, onward, start, floor_price(self, poly));
    }
    self->work += (uint32_t)parts / 2 + 1;
}

static void offer_links(task *self, node onward, vec3s start, skt_link_run run, uint64_t kind) {
    for (uint32_t i = run.first; i < run.end; i++) {
        const skt_link *link = &run.links[i];
        if (!skt_link_serves(self->space->searches->floor, self->space->mesh, link,
                             self->goal.poly)) {
            continue;
        }
        vec3s take_off = skt_at_share(link->from, 0.5F);
        node landing = onward;
        landing.place = (skt_place){skt_at_share(link->to, 0.5F), link->to_poly};
        landing.link = link;
        landing.length += glms_vec3_distance(start, take_off);
        landing.cost +=
            SKT_LINK_PENALTY +
            cost_of_line(self, start, take_off, floor_price(self, link->from_poly), INFINITY);
        offer(self, 1ULL << 63U | kind << 32U | i, landing, take_off, link->cost);
    }
}

static void cross_polygon(task *self, uint32_t index, skt_poly_id poly) {
    const skt_navmesh *mesh = self->space->mesh;
    node from = self->scratch->nodes[index];
    node onward = {{.poly = poly}, SKT_NO_POLY, NULL, from.cost, from.length, index};
    for (uint32_t edge = 0; edge < skt_poly_of(mesh, poly)->edge_count; edge++) {
        offer_edge(self, onward, from.place.position, edge);
    }
    offer_links(self, onward, from.place.position, skt_generated_links_from(mesh, poly),
                poly >> SKT_POLY_BITS);
    offer_links(self, onward, from.place.position, skt_hand_links_from(mesh, poly),
                skt_tile_count(mesh));
    if (poly == self->goal.poly) {
        onward.place = self->goal;
        offer(self, GOAL_KEY, onward, from.place.position, floor_price(self, poly));
    }
}

// Gives the goal's node, or SKT_NO_INDEX.
static uint32_t search_from(task *self, skt_place start) {
    skt_covert_search *scratch = self->scratch;
    scratch->node_count = scratch->open.count = 0;
    skt_index_map_clear(&scratch->by_key);
    offer(self, GOAL_KEY - 1, (node){start, SKT_NO_POLY, .parent = SKT_NO_INDEX}, start.position,
          1);

    while (scratch->open.count > 0 && !self->out_of_memory &&
           self->work + self->space->exposure->work < MOST_WORK) {
        uint32_t index = skt_heap_pop(&scratch->open);
        if (index == skt_index_map_get(&scratch->by_key, GOAL_KEY)) {
            break;
        }
        node next = scratch->nodes[index];
        if (!next.is_closed) {
            scratch->nodes[index].is_closed = true;
            cross_polygon(self, index, next.place.poly);
        }
        if (!next.is_closed && next.other != SKT_NO_POLY) {
            cross_polygon(self, index, next.other);
        }
    }
    return skt_index_map_get(&scratch->by_key, GOAL_KEY);
}

// Adds the plain route from the last corner to a place.
static skt_status go_by(task *self, skt_place place) {
    skt_covert_search *scratch = self->scratch;
    skt_place last = scratch->corners[scratch->corner_count - 1];
    if (scratch->corner_count > 1 && glms_vec3_eqv(last.position, place.position)) {
        return SKT_OK;
    }
    skt_route part;
    skt_status status =
        skt_nav_route(self->space->searches->floor, self->space->mesh, last, place, &part);
    self->work += part.work;
    SKT_TRY(status);
    uint32_t count = scratch->corner_count + part.count - 1;
    if (!SKT_RESERVE(scratch->corners, scratch->corner_capacity, count) ||
        !SKT_RESERVE(scratch->legs, scratch->leg_capacity, count)) {
        return SKT_NO_MEMORY;
    }
    for (uint32_t i = 1; i < part.count; i++) {
        scratch->corners[scratch->corner_count] = part.corners[i];
        scratch->legs[scratch->corner_count++] = skt_leg_to(&part, i);
    }
    return SKT_OK;
}

static bool is_shortcut(task *self, const node *from, const node *to) {
    const float tolerance = 1.001F;
    float limit = tolerance * (to->cost - from->cost);
    return skt_walks_straight(self->space->mesh, from->place, to->place, &self->work) &&
           cost_of_line(self, from->place.position, to->place.position,
                        floor_price(self, from->place.poly), limit) <= limit;
}

// The place in the chain to go to next from another.
static uint32_t next_stop(task *self, uint32_t from) {
    const node *nodes = self->scratch->nodes;
    const uint32_t *chain = self->scratch->chain;
    uint32_t best = from - 1;
    for (uint32_t i = best; i > 0 && best - i < FARTHEST_SHORTCUT; i--) {
        if (nodes[chain[i]].link || nodes[chain[i - 1]].link) {
            break;
        }
        best = is_shortcut(self, &nodes[chain[from]], &nodes[chain[i - 1]]) ? i - 1 : best;
    }
    return best;
}

static skt_status join_chain(task *self, uint32_t goal, skt_leg first_leg) {
    skt_covert_search *scratch = self->scratch;
    uint32_t count = 0;
    for (uint32_t i = goal; i != SKT_NO_INDEX; i = scratch->nodes[i].parent) {
        self->out_of_memory |= !SKT_APPEND(scratch->chain, count, scratch->chain_capacity, i);
    }
    if (self->out_of_memory || !SKT_RESERVE(scratch->corners, scratch->corner_capacity, 1) ||
        !SKT_RESERVE(scratch->legs, scratch->leg_capacity, 1)) {
        return SKT_NO_MEMORY;
    }
    scratch->corners[0] = scratch->nodes[0].place;
    scratch->legs[0] = first_leg;
    scratch->corner_count = 1;
    for (uint32_t stop = count - 1; stop > 0;) {
        stop = next_stop(self, stop);
        SKT_TRY(go_by(self, scratch->nodes[scratch->chain[stop]].place));
    }
    return SKT_OK;
}

// Gives whether any of it is in view.
static bool price_route(const task *self, const skt_route *route, float *cost) {
    float unseen = 0;
    *cost = 0;
    for (uint32_t i = 1; i < route->count; i++) {
        skt_place from = route->corners[i - 1];
        float price = floor_price(self, from.poly);
        unseen += price * glms_vec3_distance(from.position, route->corners[i].position);
        *cost += cost_of_line(self, from.position, route->corners[i].position, price, INFINITY);
    }
    return *cost > unseen;
}

skt_status skt_keep_out_of_view(const skt_space *space, skt_route *route) {
    skt_covert_search *scratch = space->searches->covert;
    task self = {scratch, space, route->corners[route->count - 1],
                 .most_length = MOST_DETOUR * route->length + SPARE_METRES};
    if (!price_route(&self, route, &self.most_cost)) {
        return SKT_OK;
    }
    uint32_t goal = search_from(&self, route->corners[0]);
    route->work += self.work;
    if (goal == SKT_NO_INDEX || self.out_of_memory) {
        return self.out_of_memory ? SKT_NO_MEMORY : SKT_OK;
    }

    self.work = route->work;
    SKT_TRY(join_chain(&self, goal, skt_leg_to(route, 0)));
    *route = (skt_route){scratch->legs, scratch->corners, scratch->corner_count, .work = self.work};
    for (uint32_t i = 1; i < route->count; i++) {
        route->length +=
            glms_vec3_distance(route->corners[i - 1].position, route->corners[i].position);
    }
    return SKT_OK;
}
