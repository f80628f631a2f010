// Puts gates along each border, and finds the walk between every two gates of a region. Sectors
// are made from these.
#include "base/digest.h"
#include "base/memory.h"
#include "space/navmesh/floor/floor.h"

enum {
    LONGEST_TRAIL = 256
};

// The widest gap between gates, in tiles. A route that has to pass through them strays by half
// that.
static const float SPACING = 0.2F;
static const float NARROW = 0.15F; // of that gap: such a border has only one gate
// Routes hug the ends of a border, but a string cannot start from a vertex.
static const float INSET = 0.02F; // of the border
// Between sectors each gate costs a search, so there is one for each stretch this wide. The corners
// of a 2D map often lie on seams, and its routes stray more for a gate that is not at one.
static const float PORT_SPACING = 0.4F;
static const float FLAT_PORT_SPACING = 0.2F;
static const float PORT_INSET = 0.25F; // of a stretch
// The border of an area is often many short edges. Those this near to a gate have none of their
// own.
static const float NEAR_A_GATE = 0.5F; // of the widest gap

typedef struct builder {
    const skt_navmesh *mesh;
    uint32_t index;
    skt_tile *tile;
    skt_region_flood *flood;
    uint32_t step_capacity;
    bool out_of_memory;
} builder;

static void place_from_end_to_end(skt_border *border, vec3s from, vec3s to, float spacing) {
    float gaps = glm_min(ceilf(skt_flat_distance(from, to) / spacing - NARROW), SKT_MOST_GATES - 1);
    border->gate_count = gaps > 0 ? (uint32_t)gaps + 1 : 1;
    border->first = skt_on_segment(from, to, gaps > 0 ? INSET : 0.5F);
    border->step = glms_vec3_scale(glms_vec3_sub(to, from), gaps > 0 ? (1 - 2 * INSET) / gaps : 0);
}

static void place_sparsely(skt_border *border, vec3s from, vec3s to, float spacing) {
    float count = glm_clamp(ceilf(skt_flat_distance(from, to) / spacing), 1, SKT_MOST_GATES);
    border->gate_count = (uint32_t)count;
    float inset = count > 1 ? PORT_INSET / count : 0.5F;
    border->first = skt_on_segment(from, to, inset);
    border->step =
        glms_vec3_scale(glms_vec3_sub(to, from), count > 1 ? (1 - 2 * inset) / (count - 1) : 0);
}

// A composite borrows tiles from its first part, and must agree with those.
static float port_spacing(const skt_navmesh *mesh) {
    const skt_navmesh *own = mesh->parts ? mesh->parts->items[0].source : mesh;
    return own->geometry->flat ? FLAT_PORT_SPACING : PORT_SPACING;
}

// Of a border within a tile. The earlier of its regions decides, and the later one follows.
static bool is_served(const skt_tile *tile, const skt_border *border, float reach) {
    uint32_t own = tile->polys[border->poly].region;
    uint32_t beyond = skt_index_of(border->beyond);
    const skt_border *other =
        &tile->borders[tile->regions[own < beyond ? own : beyond].first_border];
    if (own > beyond) {
        while (other->portal != border->portal) {
            other++;
        }
        return other->gate_count == 0;
    }
    for (; other < border; other++) {
        if (other->beyond == border->beyond && other->gate_count > 0 &&
            glms_vec3_distance(other->first, border->first) < reach) {
            return true;
        }
    }
    return false;
}

// From the end that both sides take as the first.
static void place_on_border(const skt_navmesh *mesh, uint32_t tile, skt_border *border) {
    skt_poly_id poly = skt_poly_id_of(tile, border->poly);
    skt_crossing crossing = skt_crossing_of(skt_ring_of(mesh, poly), border->edge);
    bool reversed = crossing.right->neighbour < poly;
    vec3s from = skt_crossing_end(crossing, reversed);
    vec3s to = skt_crossing_end(crossing, !reversed);
    uint32_t beyond = border->beyond >> SKT_POLY_BITS;
    float size = skt_tile_size(&mesh->grid);
    float reach = NEAR_A_GATE * SPACING * size;
    if (skt_sector_of(mesh, beyond) != skt_sector_of(mesh, tile)) {
        place_sparsely(border, from, to, port_spacing(mesh) * size);
    } else if (beyond == tile && skt_flat_distance(from, to) < reach) {
        place_sparsely(border, from, to, reach);
        border->gate_count = is_served(&mesh->tiles[tile], border, reach) ? 0 : 1;
    } else {
        place_from_end_to_end(border, from, to, SPACING * size);
    }
}

// False if there are too many pairs to count.
static bool place_on_borders(skt_navmesh *mesh, uint32_t index) {
    skt_tile *tile = &mesh->tiles[index];
    uint64_t pairs = 0;
    for (skt_region *each = tile->regions; each < tile->regions + tile->region_count; each++) {
        for (uint32_t i = 0; i < each->border_count; i++) {
            skt_border *border = &tile->borders[each->first_border + i];
            place_on_border(mesh, index, border);
            border->first_gate = each->gate_count;
            each->gate_count += border->gate_count;
        }
        each->first_pair = (uint32_t)pairs;
        pairs += (uint64_t)each->gate_count * each->gate_count;
    }
    tile->pair_count = (uint32_t)pairs;
    return pairs < UINT32_MAX;
}

static bool is_trail_to(const builder *work, uint16_t trail, uint32_t arrival) {
    const skt_flood_arrival *arrivals = work->flood->arrivals;
    const skt_tile *tile = work->tile;
    bool same = trail != SKT_NO_TRAIL && tile->steps[trail].right == arrivals[arrival].depth;
    for (uint32_t i = arrivals[arrival].depth; i > 0 && same; i--) {
        arrival = arrivals[arrival].parent;
        same = &tile->edges[tile->steps[trail + i].right] == arrivals[arrival].crossing.right;
    }
    return same;
}

// The trail to an arrival, and straight after it the trail back. A route that would need one for
// which there is no room is found without gates.
static uint16_t add_trails(builder *work, uint32_t arrival) {
    skt_tile *tile = work->tile;
    uint32_t count = work->flood->arrivals[arrival].depth;
    uint32_t first = tile->step_count;
    if (count > LONGEST_TRAIL || first + 2 * (count + 1) > SKT_NO_TRAIL ||
        skt_tile_edge_count(tile) > UINT16_MAX) {
        return SKT_NO_TRAIL;
    }
    if (!SKT_RESERVE(tile->steps, work->step_capacity, first + 2 * (count + 1))) {
        work->out_of_memory = true;
        return SKT_NO_TRAIL;
    }
    for (int backwards = 0; backwards < 2; backwards++) {
        skt_crossing crossings[LONGEST_TRAIL];
        skt_list_flood_crossings(work->flood, work->flood->arrivals[arrival].parent, backwards,
                                 crossings);
        tile->steps[tile->step_count++] = (skt_trail_step){.right = (uint16_t)count};
        for (uint32_t i = 0; i < count; i++) {
            const skt_edge *left = (const skt_edge *)crossings[i].left; // its `start` comes first
            tile->steps[tile->step_count++] = (skt_trail_step){
                (uint16_t)(crossings[i].right - tile->edges), (uint16_t)(left - tile->edges)};
        }
    }
    return (uint16_t)first;
}

// Fills in the pairs that the gate just flooded from makes with those of another border. Walks from
// and to neighbouring gates mostly share a trail.
static void pair_with_border(builder *work, const skt_region *region, uint32_t gate, bool is_first,
                             const skt_border *border) {
    skt_tile *tile = work->tile;
    size_t count = region->gate_count;
    uint32_t latest = SKT_NO_INDEX;
    uint16_t trail = SKT_NO_TRAIL;
    for (uint32_t k = 0; k < border->gate_count; k++) {
        size_t pair = region->first_pair + gate * count + border->first_gate + k;
        size_t mirror = region->first_pair + (border->first_gate + k) * count + gate;
        uint32_t arrival = skt_flood_arrival_at(work->flood, border, skt_gate_point(border, k),
                                                &tile->lengths[pair]);
        if (arrival != latest && arrival != SKT_NO_INDEX) {
            trail = is_first ? SKT_NO_TRAIL : tile->first_steps[pair - count];
            trail = is_trail_to(work, trail, arrival) ? trail : add_trails(work, arrival);
            latest = arrival;
        }
        tile->lengths[mirror] = tile->lengths[pair];
        tile->first_steps[pair] = trail;
        tile->first_steps[mirror] =
            trail == SKT_NO_TRAIL ? trail : (uint16_t)(trail + tile->steps[trail].right + 1);
    }
}

// Whether one border measures the walks to another. A walk is as long both ways, and each gate
// costs a flood, so the border with fewer does.
static bool measures_to(const skt_border *border, const skt_border *other) {
    return border->gate_count != other->gate_count ? border->gate_count < other->gate_count
                                                   : border < other;
}

static bool measure_border(builder *work, const skt_region *region, const skt_border *border) {
    const skt_border *first = &work->tile->borders[region->first_border];
    for (uint32_t k = 0; k < border->gate_count; k++) {
        skt_place from = {skt_gate_point(border, k), skt_poly_id_of(work->index, border->poly)};
        bool has_flooded = false;
        for (const skt_border *other = first; other < first + region->border_count; other++) {
            if (!measures_to(border, other)) {
                continue;
            }
            if (!has_flooded && !skt_flood_region(work->flood, work->mesh, from, border->portal)) {
                return false;
            }
            has_flooded = true;
            pair_with_border(work, region, border->first_gate + k, k == 0, other);
        }
    }
    return true;
}

static bool measure_region(builder *work, const skt_region *region) {
    for (uint32_t i = 0; i < region->border_count; i++) {
        if (!measure_border(work, region, &work->tile->borders[region->first_border + i])) {
            return false;
        }
    }
    return !work->out_of_memory;
}

// All but what lies beyond its seams.
static bool has_same_floor(const skt_tile *a, const skt_tile *b, uint32_t index) {
    bool same = a->poly_count == b->poly_count && skt_tile_edge_count(a) == skt_tile_edge_count(b);
    for (uint32_t i = 0; i < a->poly_count && same; i++) {
        same = a->polys[i].edge_count == b->polys[i].edge_count &&
               a->polys[i].region == b->polys[i].region;
    }
    for (uint32_t i = 0; i < skt_tile_edge_count(a) && same; i++) {
        skt_poly_id own = a->edges[i].neighbour;
        skt_poly_id other = b->edges[i].neighbour;
        same = glms_vec3_eqv(a->edges[i].start, b->edges[i].start) &&
               (own >> SKT_POLY_BITS == index ? own == other : (own ^ other) >> SKT_POLY_BITS == 0);
    }
    return same;
}

void skt_digest_borders(skt_tile *tile) {
    for (uint32_t i = 0; i < tile->border_count; i++) {
        uint64_t names = (uint64_t)tile->borders[i].portal << 32U | tile->borders[i].beyond;
        tile->gate_digest = skt_digest_integer(tile->gate_digest, names);
    }
}

// The tile's own digest leaves out heights.
static void digest_floor(skt_tile *tile) {
    tile->gate_digest = tile->digest;
    for (uint32_t i = 0; i < skt_tile_edge_count(tile); i++) {
        tile->gate_digest += skt_digest_number(i, tile->edges[i].start.y);
    }
    for (uint32_t i = 0; i < tile->region_count; i++) {
        tile->gate_digest = skt_digest_integer(tile->gate_digest, tile->regions[i].varied);
    }
    skt_digest_borders(tile);
}

bool skt_place_gates(skt_navmesh *mesh, uint32_t index, const skt_tile *old,
                     skt_region_flood *flood) {
    skt_tile *tile = &mesh->tiles[index];
    if (!place_on_borders(mesh, index)) {
        return false;
    }
    digest_floor(tile);
    if (old && has_same_floor(tile, old, index)) {
        tile->step_count = old->step_count;
        tile->lengths = skt_duplicate(old->lengths, old->pair_count, sizeof *old->lengths);
        tile->first_steps =
            skt_duplicate(old->first_steps, old->pair_count, sizeof *old->first_steps);
        tile->steps = skt_duplicate(old->steps, old->step_count, sizeof *old->steps);
        return tile->lengths && tile->first_steps && tile->steps;
    }
    tile->lengths = skt_alloc(tile->pair_count, sizeof *tile->lengths);
    tile->first_steps = skt_alloc(tile->pair_count, sizeof *tile->first_steps);
    bool ok = tile->lengths && tile->first_steps;
    // No shortest route goes from gate to gate of one border, so those pairs stay as they are here.
    for (uint32_t i = 0; i < tile->pair_count && ok; i++) {
        tile->lengths[i] = INFINITY;
        tile->first_steps[i] = SKT_NO_TRAIL;
    }
    builder work = {.mesh = mesh, .index = index, .tile = tile, .flood = flood};
    for (uint32_t i = 0; i < tile->region_count && ok; i++) {
        ok = measure_region(&work, &tile->regions[i]);
    }
    return ok;
}
