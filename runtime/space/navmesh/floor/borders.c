// Names a tile's portals, groups its polygons into regions, and finds where those meet.
#include "base/digest.h"
#include "base/memory.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/flat.h"

enum {
    NO_REGION = UINT16_MAX
};

// The neighbour's side of an edge, or NULL.
static skt_edge *twin_of(const skt_navmesh *mesh, skt_poly_id poly, skt_ring ring, uint32_t edge) {
    skt_poly_id neighbour = ring.edges[edge].neighbour;
    skt_ring other = skt_ring_of(mesh, neighbour);
    for (uint32_t i = 0; i < other.count; i++) {
        if (other.edges[i].neighbour == poly &&
            skt_same_spot(other.edges[i].start, skt_edge_end(ring, edge)) &&
            skt_same_spot(skt_edge_end(other, i), ring.edges[edge].start)) {
            return &skt_edges_of(mesh, neighbour)[i];
        }
    }
    return NULL;
}

// An edge with no twin becomes a wall, as does one for which the tile has no name left.
static void name_inner_portals(skt_navmesh *mesh, skt_poly_id poly) {
    skt_ring ring = skt_ring_of(mesh, poly);
    skt_tile *tile = skt_tile_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        skt_edge *edge = &skt_edges_of(mesh, poly)[i];
        if ((edge->neighbour ^ poly) >> SKT_POLY_BITS != 0 || edge->portal != SKT_NO_PORTAL) {
            continue;
        }
        skt_edge *twin = twin_of(mesh, poly, ring, i);
        if (twin && twin->portal == SKT_NO_PORTAL && tile->portal_count < UINT16_MAX) {
            edge->portal = skt_poly_id_of(poly >> SKT_POLY_BITS, tile->portal_count++);
            twin->portal = edge->portal;
        } else {
            edge->neighbour = SKT_NO_POLY;
        }
    }
}

static void flood(skt_navmesh *mesh, skt_poly_id seed, skt_poly_id *stack) {
    uint16_t region = (uint16_t)skt_tile_of(mesh, seed)->region_count++;
    skt_poly_of(mesh, seed)->region = region;
    stack[0] = seed;
    for (uint32_t depth = 1; depth > 0;) {
        skt_poly_id poly = stack[--depth];
        name_inner_portals(mesh, poly);
        skt_ring ring = skt_ring_of(mesh, poly);
        for (uint32_t i = 0; i < ring.count; i++) {
            if (ring.edges[i].portal == SKT_NO_PORTAL) {
                continue;
            }
            skt_poly *next = skt_poly_of(mesh, ring.edges[i].neighbour);
            if (next->region == NO_REGION && skt_alike(next, skt_poly_of(mesh, seed))) {
                next->region = region;
                stack[depth++] = ring.edges[i].neighbour;
            }
        }
    }
}

void skt_measure_regions(skt_tile *tile) {
    uint32_t met = 0;
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        const skt_poly *poly = &tile->polys[i];
        skt_region *region = &tile->regions[poly->region];
        if (poly->region == met) {
            tile->regions[met++] = (skt_region){.price = skt_price_of(poly),
                                                .low = poly->low,
                                                .enclosure = poly->enclosure,
                                                .discounts.cheapest = INFINITY,
                                                .bounds = tile->bounds[i]};
        }
        region->area += poly->area;
        region->bounds = skt_box_join(region->bounds, tile->bounds[i]);
        region->enclosure =
            poly->enclosure < region->enclosure ? poly->enclosure : region->enclosure;
        skt_add_discounts(&region->discounts, skt_discount_of(skt_price_of(poly), tile->bounds[i]));
    }
    for (uint32_t i = 0; i < tile->region_count; i++) {
        tile->seems_enclosed |= tile->regions[i].enclosure != SKT_IN_THE_OPEN;
    }
}

bool skt_find_regions(skt_navmesh *mesh, uint32_t index) {
    skt_tile *tile = &mesh->tiles[index];
    skt_poly_id *stack = skt_resize(NULL, tile->poly_count, sizeof *stack);
    if (!stack) {
        return false;
    }
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        tile->polys[i].region = NO_REGION;
    }
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        if (tile->polys[i].region == NO_REGION) {
            flood(mesh, skt_poly_id_of(index, i), stack);
        }
    }
    skt_free(stack);
    if (!SKT_RESIZE(tile->regions, tile->region_count)) {
        return false;
    }
    skt_measure_regions(tile);
    return true;
}

// The tile's two seams take turns at the names, so that a change at one leaves the other's alone.
static void name_seam_portal(skt_navmesh *mesh, skt_poly_id poly, uint32_t i, uint32_t names[2]) {
    skt_edge *edge = &skt_edges_of(mesh, poly)[i];
    const skt_edge *twin = twin_of(mesh, poly, skt_ring_of(mesh, poly), i);
    uint32_t index = poly >> SKT_POLY_BITS;
    uint32_t *name = &names[edge->neighbour >> SKT_POLY_BITS == index + 1];
    if (twin && edge->neighbour < poly) {
        edge->portal = twin->portal;
    } else if (twin && *name < UINT16_MAX) {
        edge->portal = skt_poly_id_of(index, *name);
        uint32_t *count = &mesh->tiles[index].portal_count;
        *count = *name < *count ? *count : *name + 1;
        *name += 2;
    } else {
        edge->neighbour = SKT_NO_POLY;
    }
}

// Names a polygon's portals on seams, and counts its borders.
static void survey_poly(skt_navmesh *mesh, skt_poly_id id, uint32_t names[2]) {
    skt_tile *tile = skt_tile_of(mesh, id);
    const skt_poly *poly = skt_poly_of(mesh, id);
    skt_region *region = &tile->regions[poly->region];
    uint64_t digest = skt_digest_number((uint64_t)id << 1 | poly->low, poly->cost);
    for (uint32_t i = 0; i < poly->edge_count; i++) {
        const skt_edge *edge = &tile->edges[poly->first_edge + i];
        if (edge->neighbour != SKT_NO_POLY && edge->portal == SKT_NO_PORTAL) {
            name_seam_portal(mesh, id, i, names);
        }
        if (edge->neighbour != SKT_NO_POLY) {
            region->varied |= !skt_alike(poly, skt_poly_of(mesh, edge->neighbour));
            region->border_count += !skt_is_inner_edge(mesh, id, edge);
        }
        uint32_t x;
        uint32_t z;
        memcpy(&x, &edge->start.x, sizeof x);
        memcpy(&z, &edge->start.z, sizeof z);
        tile->digest += skt_digest_integer(digest + ((uint64_t)i << 32 | edge->neighbour),
                                           (uint64_t)x << 32 | z);
    }
    tile->is_plain &= poly->cost == 1 && !poly->low && !region->varied;
}

static void add_join(const skt_navmesh *mesh, skt_tile *tile, uint16_t own, skt_region_id earlier) {
    for (uint32_t i = 0; i < tile->join_count; i++) {
        if (tile->joins[i].own == own && tile->joins[i].earlier == earlier) {
            return;
        }
    }
    bool alike = tile->regions[own].low == skt_region_of(mesh, earlier)->low;
    tile->joins[tile->join_count++] = (skt_join){earlier, own, alike};
}

static void list_borders(skt_navmesh *mesh, skt_poly_id poly) {
    skt_tile *tile = skt_tile_of(mesh, poly);
    skt_region_id own = skt_region_id_of(mesh, poly);
    skt_region *region = skt_region_of(mesh, own);
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        const skt_edge *edge = &ring.edges[i];
        if (edge->neighbour == SKT_NO_POLY || skt_is_inner_edge(mesh, poly, edge)) {
            continue;
        }
        skt_region_id beyond = skt_region_id_of(mesh, edge->neighbour);
        tile->borders[region->first_border + region->border_count++] = (skt_border){
            .portal = edge->portal, .beyond = beyond, .poly = (uint16_t)poly, .edge = (uint16_t)i};
        if (beyond < own) {
            add_join(mesh, tile, (uint16_t)own, beyond);
        }
    }
}

bool skt_find_borders(skt_navmesh *mesh, uint32_t index) {
    skt_tile *tile = &mesh->tiles[index];
    uint32_t names[] = {tile->portal_count, tile->portal_count + 1};
    tile->is_plain = true;
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        survey_poly(mesh, skt_poly_id_of(index, i), names);
    }
    for (skt_region *each = tile->regions; each < tile->regions + tile->region_count; each++) {
        each->first_border = tile->border_count;
        tile->border_count += each->border_count;
        each->border_count = 0;
    }
    if (!SKT_RESIZE(tile->borders, tile->border_count) ||
        !SKT_RESIZE(tile->joins, tile->border_count)) {
        return false;
    }
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        list_borders(mesh, skt_poly_id_of(index, i));
    }
    return true;
}
