// Turns the regions that a long route crosses into a corridor. Between two gates that is a stored
// trail, and to or from any other place it is read from a flood.
#include "base/error.h"
#include "base/prefetch.h"
#include "space/navmesh/search/transition.h"
#include "space/navmesh/sectors/link_keys.h"

enum {
    HOP_WORK = 2
};

static const skt_border *border_of(const skt_navmesh *mesh, const skt_hop *hop, uint32_t gate) {
    const skt_exit *exit = &hop->sector->exits[hop->block->first_exit + gate];
    return &skt_tile_of(mesh, hop->block->region)->borders[exit->border];
}

static bool is_gate(const skt_hop *hop, uint32_t entry_or_exit) {
    return entry_or_exit < hop->block->gate_count;
}

static skt_status add_trail(skt_search *search, const skt_navmesh *mesh, const skt_hop *hop) {
    const skt_tile *tile = skt_tile_of(mesh, hop->block->region);
    if (hop->trail == SKT_NO_TRAIL) {
        bool stays = border_of(mesh, hop, hop->entry) == border_of(mesh, hop, hop->exit);
        return stays ? SKT_OK : SKT_LIMIT;
    }
    const skt_trail_step *steps = &tile->steps[hop->trail + 1];
    uint32_t count = tile->steps[hop->trail].right;
    skt_corridor *part = &search->spare;
    if (!SKT_RESERVE(part->crossings, part->capacity, count)) {
        return SKT_NO_MEMORY;
    }
    for (uint32_t i = 0; i < count; i++) {
        part->crossings[i] =
            (skt_crossing){&tile->edges[steps[i].right], &tile->edges[steps[i].left].start};
    }
    return skt_extend_corridor(&search->corridor, part->crossings, count) ? SKT_OK : SKT_NO_MEMORY;
}

// Adds the crossings between the start of a flood and the polygon that an arrival leads into.
static skt_status add_flooded_way(skt_search *search, const skt_region_flood *flood,
                                  uint32_t arrival, bool backwards) {
    uint32_t count = arrival == SKT_NO_INDEX ? 0 : flood->arrivals[arrival].depth + 1;
    skt_corridor *part = &search->spare;
    if (!SKT_RESERVE(part->crossings, part->capacity, count)) {
        return SKT_NO_MEMORY;
    }
    skt_list_flood_crossings(flood, arrival, backwards, part->crossings);
    return skt_extend_corridor(&search->corridor, part->crossings, count) ? SKT_OK : SKT_NO_MEMORY;
}

// The arrival into the polygon that holds a gate.
static uint32_t arrival_at_gate(const skt_region_flood *flood, const skt_navmesh *mesh,
                                const skt_hop *hop, uint32_t gate) {
    const skt_border *border = border_of(mesh, hop, gate);
    vec3s point = skt_gate_point(border, gate - border->first_gate);
    float length;
    return flood->arrivals[skt_flood_arrival_at(flood, border, point, &length)].parent;
}

static uint32_t arrival_at_place(const skt_region_flood *flood, skt_place place) {
    float length;
    return skt_flood_arrival_in(flood, place, &length);
}

// The start's flood has been used by the time that any link is come to.
static bool flood_from_link(skt_search *search, const skt_navmesh *mesh, const skt_link_end *end,
                            bool enters_dead_ends) {
    skt_region_flood *flood = &search->sectors.start_flood;
    flood->enters_dead_ends = enters_dead_ends;
    bool ok = skt_flood_region(flood, mesh, end->place, SKT_NO_PORTAL);
    search->work += flood->arrival_count;
    return ok;
}

// Each flood is the one that gave the hop its cost, so it does reach the other end.
static skt_status add_walk(skt_search *search, const skt_navmesh *mesh, const skt_hop *hop) {
    const skt_sector *sector = hop->sector;
    const skt_block *block = hop->block;
    const skt_region_flood *flood = &search->sectors.start_flood;
    if (hop->exit == SKT_END_OF_ROUTE) {
        flood = &search->sectors.goal_flood;
        uint32_t arrival =
            is_gate(hop, hop->entry)
                ? arrival_at_gate(flood, mesh, hop, hop->entry)
                : arrival_at_place(flood, skt_landing_of(sector, block, hop->entry)->place);
        return add_flooded_way(search, flood, arrival, true);
    }
    if (is_gate(hop, hop->entry) && is_gate(hop, hop->exit)) {
        return add_trail(search, mesh, hop);
    }
    if (is_gate(hop, hop->entry)) {
        if (!flood_from_link(search, mesh, skt_take_off_of(sector, block, hop->exit), false)) {
            return SKT_NO_MEMORY;
        }
        return add_flooded_way(search, flood, arrival_at_gate(flood, mesh, hop, hop->entry), true);
    }
    if (hop->entry != SKT_END_OF_ROUTE &&
        !flood_from_link(search, mesh, skt_landing_of(sector, block, hop->entry),
                         !is_gate(hop, hop->exit))) {
        return SKT_NO_MEMORY;
    }
    uint32_t arrival =
        is_gate(hop, hop->exit)
            ? arrival_at_gate(flood, mesh, hop, hop->exit)
            : arrival_at_place(flood, skt_take_off_of(sector, block, hop->exit)->place);
    return add_flooded_way(search, flood, arrival, false);
}

// Moves the corridor so far to the end of the weighted one, with room for one more step.
static bool flush_corridor(skt_search *search) {
    skt_weighted_corridor *weighted = &search->weighted;
    skt_corridor *corridor = &search->corridor;
    if (!SKT_RESERVE(weighted->steps, weighted->capacity, weighted->count + corridor->count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < corridor->count; i++) {
        weighted->steps[weighted->count++] =
            (skt_step){.kind = SKT_STEP_PASS, .crossing = corridor->crossings[i]};
    }
    corridor->count = 0;
    return true;
}

static skt_status add_transition(skt_search *search, skt_step step) {
    if (!flush_corridor(search)) {
        return SKT_NO_MEMORY;
    }
    search->weighted.steps[search->weighted.count++] = step;
    return SKT_OK;
}

static skt_status add_link(skt_search *search, const skt_navmesh *mesh, const skt_hop *hop) {
    skt_poly_id poly = skt_take_off_of(hop->sector, hop->block, hop->exit)->place.poly;
    uint64_t key = hop->sector->exits[hop->block->first_exit + hop->exit].key;
    skt_step step = {.kind = SKT_STEP_TRANSITION,
                     .link = skt_link_with_key(mesh, poly, key),
                     .behind = poly,
                     .share = 0.5F};
    return step.link ? add_transition(search, step) : SKT_LIMIT;
}

static skt_status add_gate(skt_search *search, const skt_navmesh *mesh, const skt_hop *hop) {
    const skt_border *border = hop->border;
    const skt_tile *tile = skt_tile_of(mesh, hop->block->region);
    skt_poly_id poly = skt_poly_id_of(hop->block->region >> SKT_POLY_BITS, border->poly);
    skt_crossing crossing = skt_crossing_of(skt_ring_of(mesh, poly), border->edge);
    if (tile->is_plain || skt_step_across(mesh, poly, border->edge).kind == SKT_STEP_PASS) {
        return skt_extend_corridor(&search->corridor, &crossing, 1) ? SKT_OK : SKT_NO_MEMORY;
    }
    skt_step step = skt_step_across(mesh, poly, border->edge);
    vec3s gate = skt_gate_point(border, hop->exit - border->first_gate);
    step.share = glm_clamp_zo(skt_share_along(crossing.right->start, *crossing.left, gate));
    return add_transition(search, step);
}

// Little of a long route is in any cache. In a loop of their own, the hops wait for memory all at
// once and not in turn.
static void look_up_trails(skt_sector_search *self, const skt_navmesh *mesh) {
    for (skt_hop *hop = self->hops; hop < self->hops + self->hop_count; hop++) {
        if (!is_gate(hop, hop->exit)) {
            continue;
        }
        const skt_tile *tile = skt_tile_of(mesh, hop->block->region);
        hop->trail = SKT_NO_TRAIL;
        hop->border = border_of(mesh, hop, hop->exit);
        SKT_PREFETCH_LINE(&tile->polys[hop->border->poly]);
        if (is_gate(hop, hop->entry)) {
            size_t row = (size_t)hop->entry * hop->block->gate_count;
            uint32_t first_pair = skt_region_of(mesh, hop->block->region)->first_pair;
            hop->trail = tile->first_steps[first_pair + row + hop->exit];
            SKT_PREFETCH_LINE(&tile->steps[hop->trail == SKT_NO_TRAIL ? 0 : hop->trail]);
        }
    }
}

static void prefetch_trails(const skt_sector_search *self, const skt_navmesh *mesh) {
    for (uint32_t i = self->hop_count; i-- > 0;) {
        const skt_hop *hop = &self->hops[i];
        if (!hop->border || hop->trail == SKT_NO_TRAIL) {
            continue;
        }
        const skt_tile *tile = skt_tile_of(mesh, hop->block->region);
        const skt_trail_step *steps = &tile->steps[hop->trail];
        for (uint32_t k = 1; k <= steps->right; k++) {
            SKT_PREFETCH_LINE(&tile->edges[steps[k].right]);
            SKT_PREFETCH_LINE(&tile->edges[steps[k].left]);
        }
        uint32_t last = tile->polys[hop->border->poly].first_edge + hop->border->edge;
        SKT_PREFETCH_LINE(&tile->edges[last]);
    }
}

skt_status skt_follow_hops(skt_search *search, const skt_navmesh *mesh) {
    skt_sector_search *self = &search->sectors;
    search->corridor.count = 0;
    search->weighted.count = 0;
    search->work += HOP_WORK * self->hop_count;
    look_up_trails(self, mesh);
    prefetch_trails(self, mesh);
    for (uint32_t i = self->hop_count; i-- > 0;) {
        const skt_hop *hop = &self->hops[i];
        SKT_TRY(add_walk(search, mesh, hop));
        if (hop->exit != SKT_END_OF_ROUTE) {
            SKT_TRY(is_gate(hop, hop->exit) ? add_gate(search, mesh, hop)
                                            : add_link(search, mesh, hop));
        }
    }
    return search->weighted.count == 0 || flush_corridor(search) ? SKT_OK : SKT_NO_MEMORY;
}
