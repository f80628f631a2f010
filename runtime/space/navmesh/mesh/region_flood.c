// A region has few loops, so the flood goes breadth first and needs no heap.
#include "space/navmesh/mesh/region_flood.h"

#include <string.h>

#include "base/memory.h"

void skt_region_flood_free(skt_region_flood *flood) {
    SKT_FREE_ALL(flood->strings.nodes, flood->arrivals, flood->last_arrivals);
}

static void offer(skt_region_flood *flood, skt_string_funnel funnel, uint32_t parent,
                  skt_crossing crossing) {
    uint32_t first_node = flood->strings.count;
    funnel = skt_advance_funnel(&flood->strings, funnel, crossing);
    uint32_t *last = &flood->last_arrivals[crossing.right - flood->tile->edges];
    for (uint32_t i = *last; i != SKT_NO_INDEX; i = flood->arrivals[i].sibling) {
        if (skt_funnel_outdoes(flood->strings.nodes, flood->arrivals[i].funnel, funnel, crossing)) {
            flood->strings.count = first_node;
            return;
        }
    }
    uint32_t depth = parent == SKT_NO_INDEX ? 0 : flood->arrivals[parent].depth + 1;
    flood->arrivals[flood->arrival_count] =
        (skt_flood_arrival){crossing, depth, funnel, parent, *last};
    *last = flood->arrival_count++;
}

static bool spread(skt_region_flood *flood, const skt_poly *poly, skt_string_funnel funnel,
                   uint32_t parent, skt_portal_id entry) {
    skt_ring ring = {&flood->tile->edges[poly->first_edge], poly->edge_count};
    skt_string_tree *strings = &flood->strings;
    if (!SKT_RESERVE(flood->arrivals, flood->arrival_capacity, flood->arrival_count + ring.count) ||
        !SKT_RESERVE(strings->nodes, strings->capacity, strings->count + 2 * ring.count)) {
        return false;
    }
    for (uint32_t i = 0; i < ring.count; i++) {
        const skt_edge *edge = &ring.edges[i];
        if (edge->portal != SKT_NO_PORTAL && edge->portal != entry &&
            (!edge->dead_end || flood->enters_dead_ends)) {
            offer(flood, funnel, parent, skt_crossing_of(ring, i));
        }
    }
    return true;
}

bool skt_flood_region(skt_region_flood *flood, const skt_navmesh *mesh, skt_place from,
                      skt_portal_id entry) {
    const skt_tile *tile = skt_tile_of(mesh, from.poly);
    uint32_t edges = skt_tile_edge_count(tile);
    if (!SKT_RESERVE(flood->last_arrivals, flood->last_arrival_capacity, edges) ||
        !skt_plant_strings(&flood->strings, from.position)) {
        return false;
    }
    memset(flood->last_arrivals, UINT8_MAX, edges * sizeof *flood->last_arrivals);
    flood->start = from.poly;
    flood->tile = tile;
    flood->arrival_count = 0;

    bool ok =
        spread(flood, skt_poly_of(mesh, from.poly), (skt_string_funnel){0}, SKT_NO_INDEX, entry);
    for (uint32_t i = 0; i < flood->arrival_count && ok; i++) {
        const skt_edge *edge = flood->arrivals[i].crossing.right;
        if (skt_is_inner_edge(mesh, from.poly, edge)) {
            ok = spread(flood, &tile->polys[skt_index_of(edge->neighbour)],
                        flood->arrivals[i].funnel, i, edge->portal);
        }
    }
    return ok;
}

// Improves on a best arrival and its length with those at one edge.
static inline void compare_arrivals(const skt_region_flood *flood, size_t edge, vec3s point,
                                    uint32_t *best, float *length) {
    for (uint32_t i = flood->last_arrivals[edge]; i != SKT_NO_INDEX;
         i = flood->arrivals[i].sibling) {
        float walk = skt_string_length(flood->strings.nodes, flood->arrivals[i].funnel, point);
        if (walk < *length) {
            *length = walk;
            *best = i;
        }
    }
}

uint32_t skt_flood_arrival_at(const skt_region_flood *flood, const skt_border *border, vec3s point,
                              float *length) {
    uint32_t best = SKT_NO_INDEX;
    *length = INFINITY;
    uint32_t edge = flood->tile->polys[border->poly].first_edge + border->edge;
    compare_arrivals(flood, edge, point, &best, length);
    return best;
}

static skt_crossing reversed(const skt_tile *tile, skt_crossing crossing) {
    const skt_poly *beyond = &tile->polys[skt_index_of(crossing.right->neighbour)];
    skt_ring ring = {&tile->edges[beyond->first_edge], beyond->edge_count};
    uint32_t edge = 0;
    while (ring.edges[edge].portal != crossing.right->portal) {
        edge++;
    }
    return skt_crossing_of(ring, edge);
}

uint32_t skt_flood_arrival_in(const skt_region_flood *flood, skt_place place, float *length) {
    uint32_t best = SKT_NO_INDEX;
    if (place.poly == flood->start) {
        *length = glms_vec3_distance(flood->strings.nodes[0].position, place.position);
        return best;
    }
    *length = INFINITY;
    const skt_tile *tile = flood->tile;
    const skt_poly *poly = &tile->polys[skt_index_of(place.poly)];
    skt_ring ring = {&tile->edges[poly->first_edge], poly->edge_count};
    for (uint32_t i = 0; i < ring.count; i++) {
        if ((ring.edges[i].neighbour ^ place.poly) >> SKT_POLY_BITS == 0) {
            skt_crossing way_in = reversed(tile, skt_crossing_of(ring, i));
            compare_arrivals(flood, (size_t)(way_in.right - tile->edges), place.position, &best,
                             length);
        }
    }
    return best;
}

void skt_list_flood_crossings(const skt_region_flood *flood, uint32_t arrival, bool backwards,
                              skt_crossing *crossings) {
    for (uint32_t i = 0; arrival != SKT_NO_INDEX; i++) {
        const skt_flood_arrival *last = &flood->arrivals[arrival];
        crossings[backwards ? i : last->depth] =
            backwards ? reversed(flood->tile, last->crossing) : last->crossing;
        arrival = last->parent;
    }
}
