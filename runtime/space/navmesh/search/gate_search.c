// A* over gates, a region at a time, as Block A* goes over the blocks of a grid. It runs backwards
// from the goal, so that it also tells a weighted search how far each place is from there.
#include "base/prefetch.h"
#include "geometry/simd.h"
#include "space/navmesh/search/search.h"

enum {
    REGION_WORK = 5,
};

// A smaller gain, as a share of the cost, is only rounding.
static const float LEAST_GAIN = 1e-6F;

static const float COUNTING[SKT_MOST_GATES] = {0, 1, 2, 3, 4, 5, 6, 7};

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
    const float *lengths;
} region_view;

// A gate by which the search comes into a region: its cost, and the walks from it to every other.
typedef struct skt_entry {
    float cost;
    const float *lengths;
} skt_entry;

static region_view view_of(const skt_navmesh *mesh, skt_region_id id) {
    const skt_tile *tile = skt_tile_of(mesh, id);
    const skt_region *region = skt_region_of(mesh, id);
    return (region_view){id, region, tile->borders + region->first_border,
                         tile->lengths + region->first_pair};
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
    // Nothing is cheaper than the lanes that have no gate.
    for (uint32_t k = 0; k < SKT_MOST_GATES; k += SKT_LANES) {
        skt_m4 is_gate = f4_less(f4_load(&COUNTING[k]), f4_all(border->gate_count));
        f4_store(&visit->costs[k], f4_select(is_gate, f4_all(INFINITY), f4_all(0)));
    }
    visit->sides[region > border->beyond] = region;
    visit->sides[region < border->beyond] = border->beyond;
    self->slots[visit->portal] = self->visit_count++;
    return visit;
}

// Of four gates, from the `k`th of a border on.
static inline skt_f4 distances_to(vec3s point, const skt_border *border, uint32_t k) {
    skt_f4 square = f4_all(0);
    for (int axis = 0; axis < 3; axis++) {
        skt_f4 offset = f4_add(f4_all(border->first.raw[axis] - point.raw[axis]),
                               f4_mul(f4_all(border->step.raw[axis]), f4_load(&COUNTING[k])));
        square = f4_add(square, f4_mul(offset, offset));
    }
    return f4_sqrt(square);
}

// Keeps the ways from the entries to a border's gates that are the best yet, and queues the region
// beyond for them.
static inline bool offer(skt_gate_search *self, const skt_navmesh *mesh, uint32_t entry_count,
                         const skt_border *border, uint32_t index, bool beyond) {
    skt_border_visit *visit = &self->visits[index];
    unsigned cheaper = 0;
    skt_f4 estimates = f4_all(INFINITY);
    for (uint32_t k = 0; k < border->gate_count; k += SKT_LANES) {
        skt_f4 costs = f4_all(INFINITY);
        for (const skt_entry *entry = self->entries; entry < self->entries + entry_count; entry++) {
            skt_f4 lengths = f4_load(&entry->lengths[border->first_gate + k]);
            costs = f4_min(costs, f4_add(f4_all(entry->cost), lengths));
        }
        skt_f4 known = f4_load(&visit->costs[k]);
        skt_m4 gains = f4_less(costs, f4_mul(known, f4_all(1 - LEAST_GAIN)));
        f4_store(&visit->costs[k], f4_select(gains, costs, known));
        cheaper |= m4_lanes(gains) << k;
        skt_f4 whole = f4_add(costs, distances_to(self->aim, border, k));
        estimates = f4_min(estimates, f4_select(gains, whole, estimates));
    }
    visit->unspread[beyond] |= cheaper;
    visit->unspread[!beyond] &= ~cheaper;
    visit->leads_on = (visit->leads_on & ~cheaper) | (beyond ? 0 : cheaper);

    float lanes[SKT_LANES];
    f4_store(lanes, estimates);
    float estimate = glm_min(glm_min(lanes[0], lanes[1]), glm_min(lanes[2], lanes[3]));
    if (!(estimate < visit->estimates[beyond])) {
        return true;
    }
    visit->estimates[beyond] = estimate;
    const skt_tile *next = skt_tile_of(mesh, border->beyond);
    SKT_PREFETCH_LINE(&next->regions[skt_index_of(border->beyond)]);
    SKT_PREFETCH_LINE(next->borders);
    SKT_PREFETCH_LINE(next->borders + 2);
    SKT_PREFETCH_LINE(next->borders + 4);
    return skt_heap_push(&self->open, estimate, 2 * index + beyond);
}

// Crosses a region from every gate that has got cheaper, and from `start` if that is not NULL.
static bool expand(skt_gate_search *self, const skt_navmesh *mesh, skt_region_id id,
                   const skt_entry *start) {
    region_view view = view_of(mesh, id);
    uint32_t count = view.region->border_count;
    size_t gates = view.region->gate_count;
    if (!SKT_RESERVE(self->entries, self->entry_capacity, gates + 1) ||
        !SKT_RESERVE(self->border_visits, self->border_visit_capacity, count) ||
        !SKT_RESERVE(self->visits, self->visit_capacity, self->visit_count + count)) {
        return false;
    }
    uint32_t entry_count = 0;
    if (start) {
        self->entries[entry_count++] = *start;
    }
    for (uint32_t i = 0; i < count; i++) {
        const skt_border *border = &view.borders[i];
        skt_border_visit *visit = find_visit(self, mesh, border);
        visit = visit ? visit : add_visit(self, mesh, id, border);
        self->border_visits[i] = (uint32_t)(visit - self->visits);
        bool side = id > border->beyond;
        for (unsigned unspread = visit->unspread[side]; unspread != 0;) {
            unsigned k = skt_take_lane(&unspread);
            const float *lengths = &view.lengths[(border->first_gate + k) * gates];
            SKT_PREFETCH_LINE(lengths);
            SKT_PREFETCH_LINE(lengths + gates - 1);
            self->entries[entry_count++] = (skt_entry){visit->costs[k], lengths};
        }
        visit->unspread[side] = 0;
        visit->estimates[side] = INFINITY;
    }
    bool ok = true;
    for (uint32_t i = 0; i < count && ok; i++) {
        const skt_border *border = &view.borders[i];
        ok = offer(self, mesh, entry_count, border, self->border_visits[i], id < border->beyond);
    }
    return ok;
}

// Room for a number for each gate of a place's region, read a few at a time.
static uint32_t lanes_for(const skt_navmesh *mesh, skt_place place) {
    return skt_region_of(mesh, skt_region_id_of(mesh, place.poly))->gate_count + SKT_LANES;
}

// Fills in the lengths of the walks from a place to its region's gates.
static bool measure_from(skt_search *search, const skt_navmesh *mesh, skt_place place,
                         skt_region_flood *flood, float *lengths) {
    region_view view = view_of(mesh, skt_region_id_of(mesh, place.poly));
    if (!skt_flood_region(flood, mesh, place, SKT_NO_PORTAL)) {
        return false;
    }
    for (uint32_t i = 0; i < view.region->border_count; i++) {
        const skt_border *border = &view.borders[i];
        for (uint32_t k = 0; k < border->gate_count; k++) {
            skt_flood_arrival_at(flood, border, skt_gate_point(border, k),
                                 &lengths[border->first_gate + k]);
        }
    }
    f4_store(lengths + view.region->gate_count, f4_all(INFINITY));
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
    return skt_reserve_slots(&self->slots, &self->slot_capacity, mesh->portal_count) &&
           SKT_RESERVE(self->goal_lengths, self->goal_length_capacity, lanes_for(mesh, to)) &&
           measure_from(search, mesh, to, &self->goal_flood, self->goal_lengths) &&
           expand(self, mesh, skt_region_id_of(mesh, to.poly), &(skt_entry){0, self->goal_lengths});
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
        if (!expand(self, mesh, next, NULL)) {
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
        !SKT_RESERVE(self->lengths, self->length_capacity, lanes_for(mesh, place))) {
        return false;
    }
    for (uint32_t i = 0; i < view.region->border_count; i++) {
        const skt_border *border = &view.borders[i];
        for (uint32_t k = 0; k < border->gate_count; k += SKT_LANES) {
            f4_store(&self->lengths[border->first_gate + k],
                     distances_to(place.position, border, k));
        }
    }
    way_on way;
    float rest = glms_vec3_distance(place.position, self->aim);
    bool ok = settle(search, mesh, &view, self->lengths, rest, &way);
    *length = way.border ? way.cost : 0;
    return ok;
}

// Adds the crossings between the start of a flood and a gate.
static bool add_flooded_way(skt_search *search, const skt_region_flood *flood, way_on way,
                            bool backwards) {
    float length;
    vec3s gate = skt_gate_point(way.border, way.gate - way.border->first_gate);
    uint32_t arrival = skt_flood_arrival_at(flood, way.border, gate, &length);
    uint32_t count = flood->arrivals[arrival].depth;
    skt_corridor *part = &search->spare;
    if (!SKT_RESERVE(part->crossings, part->capacity, count)) {
        return false;
    }
    skt_list_flood_crossings(flood, arrival, backwards, part->crossings);
    return skt_extend_corridor(&search->corridor, part->crossings, count);
}

static bool add_trail(skt_search *search, const skt_tile *tile, uint16_t trail) {
    const skt_trail_step *steps = &tile->steps[trail + 1];
    uint32_t count = tile->steps[trail].right;
    skt_corridor *part = &search->spare;
    if (!SKT_RESERVE(part->crossings, part->capacity, count)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        part->crossings[i] =
            (skt_crossing){&tile->edges[steps[i].right], &tile->edges[steps[i].left].start};
    }
    return skt_extend_corridor(&search->corridor, part->crossings, count);
}

// Goes over to the other side of a gate's border, if that is where its way to the goal lies.
// False when memory runs out.
static bool pass_gate(skt_search *search, const skt_navmesh *mesh, region_view *view, way_on *way) {
    const skt_gate_search *self = &search->gates;
    const skt_border_visit *visit = find_visit(self, mesh, way->border);
    uint32_t k = way->gate - way->border->first_gate;
    way->cost = visit->costs[k];
    skt_region_id next = visit->sides[visit->leads_on >> k & 1];
    if (next == view->id) {
        return true;
    }
    skt_poly_id poly = skt_poly_id_of(view->id >> SKT_POLY_BITS, way->border->poly);
    skt_crossing crossing = skt_crossing_of(skt_ring_of(mesh, poly), way->border->edge);
    *view = view_of(mesh, next);
    skt_portal_id portal = way->border->portal;
    way->border = view->borders;
    while (way->border->portal != portal) {
        way->border++;
    }
    way->gate = way->border->first_gate + k;
    return skt_extend_corridor(&search->corridor, &crossing, 1);
}

// Follows ever cheaper gates from the first to the goal.
static skt_status retrace(skt_search *search, const skt_navmesh *mesh, region_view view, way_on way,
                          skt_place to) {
    const skt_gate_search *self = &search->gates;
    skt_region_id goal = skt_region_id_of(mesh, to.poly);
    search->corridor.count = 0;
    bool ok = add_flooded_way(search, &self->flood, way, false);
    while (ok && pass_gate(search, mesh, &view, &way)) {
        if (view.id == goal && self->goal_lengths[way.gate] <= way.cost) {
            return add_flooded_way(search, &self->goal_flood, way, true) ? SKT_OK : SKT_NO_MEMORY;
        }
        const skt_tile *tile = skt_tile_of(mesh, view.id);
        size_t row = view.region->first_pair + (size_t)way.gate * view.region->gate_count;
        way = best_way(self, mesh, &view, &tile->lengths[row], way.cost);
        uint16_t trail = way.border ? tile->first_steps[row + way.gate] : SKT_NO_TRAIL;
        if (trail == SKT_NO_TRAIL) {
            return SKT_LIMIT;
        }
        search->work += REGION_WORK;
        ok = add_trail(search, tile, trail);
    }
    return SKT_NO_MEMORY;
}

skt_status skt_find_gate_corridor(skt_search *search, const skt_navmesh *mesh, skt_place from,
                                  skt_place to) {
    skt_gate_search *self = &search->gates;
    region_view view = view_of(mesh, skt_region_id_of(mesh, from.poly));
    way_on way;
    if (!begin(search, mesh, from, to) ||
        !SKT_RESERVE(self->lengths, self->length_capacity, lanes_for(mesh, from)) ||
        !measure_from(search, mesh, from, &self->flood, self->lengths) ||
        !settle(search, mesh, &view, self->lengths, 0, &way)) {
        return SKT_NO_MEMORY;
    }
    return way.border ? retrace(search, mesh, view, way, to) : SKT_LIMIT;
}
