// A* over gates, a region at a time, as Block A* goes over the blocks of a grid. It runs backwards
// from the goal, so that it also tells a weighted search how far each place is from there.
#include "space/navmesh/search/search.h"

enum {
    REGION_WORK = 5,
};

static const float WEIGHT = 1;
// A smaller gain, as a share of the cost, is only rounding.
static const float LEAST_GAIN = 1e-6F;

// What is known of one border. Side 0 is the earlier of its two regions.
typedef struct skt_border_visit {
    float costs[SKT_MOST_GATES]; // from each gate to the goal
    uint32_t portal;             // its number
    skt_region_id sides[2];
    float estimates[2];  // with which it is queued to spread into each side, or INFINITY
    uint8_t unspread[2]; // the gates that have got cheaper since it last did, a bit each
    uint8_t leads_on;    // the gates whose way to the goal goes by side 1
} skt_border_visit;

// A region's share of its tile's arrays.
typedef struct region_view {
    skt_region_id id;
    const skt_region *region;
    const skt_border *borders;
    const vec3s *gates;
    const float *lengths;
} region_view;

static region_view view_of(const skt_navmesh *mesh, skt_region_id id) {
    const skt_tile *tile = skt_tile_of(mesh, id);
    const skt_region *region = skt_region_of(mesh, id);
    return (region_view){id, region, tile->borders + region->first_border,
                         tile->gates + region->first_gate, tile->lengths + region->first_length};
}

static skt_border_visit *find_visit(const skt_gate_search *self, const skt_navmesh *mesh,
                                    const skt_border *border) {
    uint32_t portal = skt_portal_number(mesh, border->portal);
    uint32_t slot = self->slots[portal];
    bool known = slot < self->visit_count && self->visits[slot].portal == portal;
    return known ? &self->visits[slot] : NULL;
}

static skt_border_visit *add_visit(skt_gate_search *self, const skt_navmesh *mesh,
                                   skt_region_id region, const skt_border *border) {
    skt_border_visit *visit = &self->visits[self->visit_count];
    *visit = (skt_border_visit){.portal = skt_portal_number(mesh, border->portal),
                                .estimates = {INFINITY, INFINITY}};
    for (int k = 0; k < SKT_MOST_GATES; k++) {
        visit->costs[k] = INFINITY;
    }
    visit->sides[region > border->beyond] = region;
    visit->sides[region < border->beyond] = border->beyond;
    self->slots[visit->portal] = self->visit_count++;
    return visit;
}

// Keeps those of a region's costs that are the best yet, and queues the regions beyond them.
static bool offer(skt_gate_search *self, const skt_navmesh *mesh, const region_view *view,
                  const float *costs) {
    uint32_t count = view->region->border_count;
    bool ok = SKT_RESERVE(self->visits, self->visit_capacity, self->visit_count + count);
    for (const skt_border *border = view->borders; border < view->borders + count && ok; border++) {
        skt_border_visit *visit = find_visit(self, mesh, border);
        visit = visit ? visit : add_visit(self, mesh, view->id, border);
        uint32_t cheaper = 0;
        float estimate = INFINITY;
        for (uint32_t k = 0; k < border->gate_count; k++) {
            float cost = costs[border->first_gate + k];
            if (cost < visit->costs[k] * (1 - LEAST_GAIN)) {
                visit->costs[k] = cost;
                cheaper |= 1U << k;
                float rest = glms_vec3_distance(view->gates[border->first_gate + k], self->aim);
                estimate = glm_min(estimate, cost + rest * WEIGHT);
            }
        }
        bool beyond = view->id < border->beyond;
        visit->unspread[beyond] |= cheaper;
        visit->unspread[!beyond] &= ~cheaper;
        visit->leads_on = beyond ? visit->leads_on & ~cheaper : visit->leads_on | cheaper;
        if (estimate < visit->estimates[beyond]) {
            visit->estimates[beyond] = estimate;
            ok =
                skt_heap_push(&self->open, estimate, 2 * (uint32_t)(visit - self->visits) + beyond);
        }
    }
    return ok;
}

static void lower_costs(float *restrict costs, const float *restrict lengths, float start,
                        uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        float cost = start + lengths[i];
        costs[i] = cost < costs[i] ? cost : costs[i];
    }
}

// Crosses a region from every gate that has got cheaper.
static bool expand(skt_gate_search *self, const skt_navmesh *mesh, skt_region_id id) {
    region_view view = view_of(mesh, id);
    uint32_t count = view.region->gate_count;
    if (!SKT_RESERVE(self->costs, self->cost_capacity, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        self->costs[i] = INFINITY;
    }
    for (uint32_t i = 0; i < view.region->border_count; i++) {
        const skt_border *border = &view.borders[i];
        skt_border_visit *visit = find_visit(self, mesh, border);
        bool side = id > border->beyond;
        if (!visit) {
            continue;
        }
        for (uint32_t k = 0; visit->unspread[side] >> k != 0; k++) {
            if (visit->unspread[side] >> k & 1) {
                const float *row = &view.lengths[(size_t)(border->first_gate + k) * count];
                lower_costs(self->costs, row, visit->costs[k], count);
            }
        }
        visit->unspread[side] = 0;
        visit->estimates[side] = INFINITY;
    }
    return offer(self, mesh, &view, self->costs);
}

// Fills in the lengths of the walks from a place to its region's gates.
static bool measure_from(skt_search *search, const skt_navmesh *mesh, skt_place place,
                         float **lengths, uint32_t *capacity) {
    skt_region_flood *flood = &search->gates.flood;
    const skt_region *region = skt_region_of(mesh, skt_region_id_of(mesh, place.poly));
    if (!SKT_RESERVE(*lengths, *capacity, region->gate_count) ||
        !skt_flood_region(flood, mesh, place, SKT_NO_PORTAL)) {
        return false;
    }
    skt_measure_to_gates(flood, region, 0, *lengths);
    search->work += flood->arrival_count;
    return true;
}

static bool begin(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to) {
    skt_gate_search *self = &search->gates;
    if (self->has_begun) {
        return true;
    }
    self->has_begun = true;
    self->aim = from.position;
    self->open.count = 0;
    self->visit_count = 0;
    region_view goal = view_of(mesh, skt_region_id_of(mesh, to.poly));
    return skt_reserve_slots(&self->slots, &self->slot_capacity, mesh->portal_count) &&
           measure_from(search, mesh, to, &self->goal_lengths, &self->goal_length_capacity) &&
           offer(self, mesh, &goal, self->goal_lengths);
}

// A gate, as its region numbers them, and the cost of a way through it.
typedef struct way_on {
    const skt_border *border;
    uint32_t gate;
    float cost;
} way_on;

// The best way through a region's gates that cost under `limit`, given the walk to each.
static way_on best_way(const skt_gate_search *self, const skt_navmesh *mesh,
                       const region_view *view, const float *lengths, float limit) {
    way_on best = {.cost = INFINITY};
    for (uint32_t i = 0; i < view->region->border_count; i++) {
        const skt_border *border = &view->borders[i];
        const skt_border_visit *visit = find_visit(self, mesh, border);
        for (uint32_t k = 0; visit && k < border->gate_count; k++) {
            float cost = visit->costs[k] + lengths[border->first_gate + k];
            if (cost < best.cost && visit->costs[k] < limit) {
                best = (way_on){border, border->first_gate + k, cost};
            }
        }
    }
    return best;
}

// Searches on until it has the best way from a point that is `lengths` from a region's gates, and
// `rest` from the aim.
static bool settle(skt_search *search, const skt_navmesh *mesh, const region_view *view,
                   const float *lengths, float rest, way_on *way) {
    skt_gate_search *self = &search->gates;
    *way = best_way(self, mesh, view, lengths, INFINITY);
    while (self->open.count > 0 && skt_heap_least(&self->open) < way->cost + rest) {
        float estimate = skt_heap_least(&self->open);
        uint32_t item = skt_heap_pop(&self->open);
        const skt_border_visit *visit = &self->visits[item / 2];
        skt_region_id next = visit->sides[item % 2];
        if (visit->estimates[item % 2] != estimate) {
            continue;
        }
        search->work += REGION_WORK;
        if (!expand(self, mesh, next)) {
            return false;
        }
        if (next == view->id) {
            *way = best_way(self, mesh, view, lengths, INFINITY);
        }
    }
    *way = best_way(self, mesh, view, lengths, INFINITY);
    return true;
}

bool skt_estimate_walk(skt_search *search, const skt_navmesh *mesh, skt_place from, skt_place to,
                       skt_place place, float *length) {
    skt_gate_search *self = &search->gates;
    region_view view = view_of(mesh, skt_region_id_of(mesh, place.poly));
    *length = 0;
    if (view.id == skt_region_id_of(mesh, to.poly)) {
        return true;
    }
    if (!begin(search, mesh, from, to) ||
        !SKT_RESERVE(self->lengths, self->length_capacity, view.region->gate_count)) {
        return false;
    }
    for (uint32_t i = 0; i < view.region->gate_count; i++) {
        self->lengths[i] = glms_vec3_distance(place.position, view.gates[i]);
    }
    way_on way;
    float rest = glms_vec3_distance(place.position, self->aim);
    bool ok = settle(search, mesh, &view, self->lengths, rest, &way);
    *length = way.border ? way.cost : 0;
    return ok;
}

// Adds the crossings by which the latest flood came to a gate, up to and with its border.
static bool add_flooded_way(skt_search *search, const region_view *view, way_on way) {
    const skt_region_flood *flood = &search->gates.flood;
    float length;
    uint32_t last = skt_flood_arrival_at(flood, way.border, view->gates[way.gate], &length);
    uint32_t count = 0;
    for (uint32_t i = last; i != SKT_NO_INDEX; i = flood->arrivals[i].parent) {
        count++;
    }
    skt_corridor *part = &search->spare;
    if (!SKT_RESERVE(part->crossings, part->capacity, count)) {
        return false;
    }
    for (uint32_t i = last, k = count; k-- > 0; i = flood->arrivals[i].parent) {
        part->crossings[k] = flood->arrivals[i].crossing;
    }
    search->work += flood->arrival_count;
    return skt_extend_corridor(&search->corridor, part->crossings, count);
}

// The same for the last stretch, which is flooded from the goal and so is walked backwards.
static bool add_way_to_goal(skt_search *search, const skt_navmesh *mesh, const region_view *view,
                            way_on way, skt_place to) {
    skt_region_flood *flood = &search->gates.flood;
    float length;
    bool ok = skt_flood_region(flood, mesh, to, SKT_NO_PORTAL);
    uint32_t i = ok ? skt_flood_arrival_at(flood, way.border, view->gates[way.gate], &length) : 0;
    skt_poly_id poly = skt_poly_id_of(view->id >> SKT_POLY_BITS, way.border->poly);
    while (ok && (i = flood->arrivals[i].parent) != SKT_NO_INDEX) {
        skt_ring ring = skt_ring_of(mesh, poly);
        uint32_t edge = 0;
        while (ring.edges[edge].portal != flood->arrivals[i].crossing.right->portal) {
            edge++;
        }
        skt_crossing back = skt_crossing_of(ring, edge);
        ok = skt_extend_corridor(&search->corridor, &back, 1);
        poly = back.right->neighbour;
    }
    return ok;
}

// Goes over to the other side of a gate's border, if that is where its way to the goal lies.
static bool pass_gate(const skt_gate_search *self, const skt_navmesh *mesh, region_view *view,
                      way_on *way) {
    const skt_border_visit *visit = find_visit(self, mesh, way->border);
    uint32_t k = way->gate - way->border->first_gate;
    way->cost = visit->costs[k];
    skt_region_id next = visit->sides[visit->leads_on >> k & 1];
    if (next == view->id) {
        return false;
    }
    *view = view_of(mesh, next);
    skt_portal_id portal = way->border->portal;
    way->border = view->borders;
    while (way->border->portal != portal) {
        way->border++;
    }
    way->gate = way->border->first_gate + k;
    return true;
}

// Follows ever cheaper gates to the goal. The flood is still the one from the start.
static skt_status retrace(skt_search *search, const skt_navmesh *mesh, region_view view, way_on way,
                          skt_place to) {
    skt_gate_search *self = &search->gates;
    skt_region_id goal = skt_region_id_of(mesh, to.poly);
    while (way.border) {
        if (!add_flooded_way(search, &view, way)) {
            return SKT_NO_MEMORY;
        }
        search->corridor.count -= !pass_gate(self, mesh, &view, &way);
        if (view.id == goal && self->goal_lengths[way.gate] <= way.cost) {
            return add_way_to_goal(search, mesh, &view, way, to) ? SKT_OK : SKT_NO_MEMORY;
        }
        skt_place gate = {view.gates[way.gate],
                          skt_poly_id_of(view.id >> SKT_POLY_BITS, way.border->poly)};
        if (!skt_flood_region(&self->flood, mesh, gate, way.border->portal)) {
            return SKT_NO_MEMORY;
        }
        const float *lengths = &view.lengths[(size_t)way.gate * view.region->gate_count];
        way = best_way(self, mesh, &view, lengths, way.cost);
    }
    return SKT_LIMIT;
}

skt_status skt_find_gate_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                  skt_place to) {
    skt_gate_search *self = &search->gates;
    region_view view = view_of(mesh, skt_region_id_of(mesh, from.poly));
    way_on way;
    if (!begin(search, mesh, from, to) ||
        !measure_from(search, mesh, from, &self->lengths, &self->length_capacity) ||
        !settle(search, mesh, &view, self->lengths, 0, &way)) {
        return SKT_NO_MEMORY;
    }
    search->corridor.count = 0;
    return retrace(search, mesh, view, way, to);
}
