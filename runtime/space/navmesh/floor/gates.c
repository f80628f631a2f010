// Puts gates along each border, and measures the walk between every two gates of a region. A long
// search then crosses a region in one step.
#include "base/memory.h"
#include "space/navmesh/floor/floor.h"

// The widest gap between gates, in tiles. A route that has to pass through them strays by half
// that.
static const float SPACING = 0.2F;
static const float NARROW = 0.15F; // of that gap: such a border has only one gate
// Routes hug the ends of a border, but a string cannot start from a vertex.
static const float INSET = 0.02F; // of the border

// From the end that both sides take as the first.
static void find_ends(const skt_navmesh *mesh, uint32_t tile, const skt_border *border,
                      vec3s ends[2]) {
    skt_poly_id poly = skt_poly_id_of(tile, border->poly);
    skt_crossing crossing = skt_crossing_of(skt_ring_of(mesh, poly), border->edge);
    bool reversed = crossing.right->neighbour < poly;
    ends[0] = skt_side_of(crossing, reversed);
    ends[1] = skt_side_of(crossing, !reversed);
}

static bool count_gates(skt_navmesh *mesh, uint32_t index, skt_region *region) {
    skt_tile *tile = &mesh->tiles[index];
    float spacing = SPACING * skt_tile_size(&mesh->grid);
    for (uint32_t i = 0; i < region->border_count; i++) {
        skt_border *border = &tile->borders[region->first_border + i];
        vec3s ends[2];
        find_ends(mesh, index, border, ends);
        float gaps = ceilf(skt_flat_distance(ends[0], ends[1]) / spacing - NARROW);
        border->first_gate = region->gate_count;
        border->gate_count = (uint32_t)glm_clamp(gaps + 1, 1, SKT_MOST_GATES);
        region->gate_count += border->gate_count;
    }
    region->first_gate = tile->gate_count;
    region->first_length = tile->length_count;
    tile->gate_count += region->gate_count;
    uint64_t lengths = tile->length_count + (uint64_t)region->gate_count * region->gate_count;
    tile->length_count = (uint32_t)lengths;
    return lengths < UINT32_MAX;
}

static void place_on_border(const skt_navmesh *mesh, uint32_t tile, const skt_border *border,
                            vec3s *gates) {
    vec3s ends[2];
    find_ends(mesh, tile, border, ends);
    uint32_t gaps = border->gate_count - 1U;
    for (uint32_t k = 0; k <= gaps; k++) {
        float share = gaps > 0 ? glm_lerp(INSET, 1 - INSET, (float)k / (float)gaps) : 0.5F;
        gates[border->first_gate + k] = skt_on_segment(ends[0], ends[1], share);
    }
}

// A walk is as long both ways, so each gate measures only to the later borders. No shortest route
// goes from gate to gate of one border.
static bool measure_region(const skt_navmesh *mesh, uint32_t index, const skt_region *region,
                           skt_region_flood *flood) {
    const skt_tile *tile = &mesh->tiles[index];
    float *lengths = &tile->lengths[region->first_length];
    size_t count = region->gate_count;
    for (uint32_t i = 0; i < region->border_count; i++) {
        const skt_border *border = &tile->borders[region->first_border + i];
        uint32_t end = border->first_gate + border->gate_count;
        for (uint32_t gate = border->first_gate; gate < end; gate++) {
            float *row = &lengths[gate * count];
            for (uint32_t k = 0; k < end; k++) {
                row[k] = k < border->first_gate ? lengths[k * count + gate] : INFINITY;
            }
            skt_place from = {tile->gates[region->first_gate + gate],
                              skt_poly_id_of(index, border->poly)};
            if (end < count && !skt_flood_region(flood, mesh, from, border->portal)) {
                return false;
            }
            if (end < count) {
                skt_measure_to_gates(flood, region, i + 1, row);
            }
        }
    }
    return true;
}

bool skt_place_gates(skt_navmesh *mesh, uint32_t index, skt_region_flood *flood) {
    skt_tile *tile = &mesh->tiles[index];
    bool ok = true;
    for (uint32_t i = 0; i < tile->region_count && ok; i++) {
        ok = count_gates(mesh, index, &tile->regions[i]);
    }
    ok = ok && SKT_RESIZE(tile->gates, tile->gate_count) &&
         SKT_RESIZE(tile->lengths, tile->length_count);
    for (uint32_t i = 0; i < tile->region_count && ok; i++) {
        const skt_region *region = &tile->regions[i];
        for (uint32_t k = 0; k < region->border_count; k++) {
            place_on_border(mesh, index, &tile->borders[region->first_border + k],
                            &tile->gates[region->first_gate]);
        }
        ok = measure_region(mesh, index, region, flood);
    }
    return ok;
}
