#include "space/navmesh/composite/placed_tile.h"

#include "base/memory.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/flat.h"

static bool make_room(skt_tile *tile, uint32_t edge_count) {
    return SKT_RESIZE(tile->polys, tile->poly_count) && SKT_RESIZE(tile->edges, edge_count) &&
           SKT_RESIZE(tile->bounds, tile->poly_count) &&
           SKT_RESIZE(tile->regions, tile->region_count) &&
           (tile->link_count == 0 || SKT_RESIZE(tile->links, tile->link_count));
}

static uint32_t shifted(const skt_mesh_part *part, uint32_t name) {
    return name == SKT_NO_POLY ? name : name + skt_poly_id_of(part->first_tile, 0);
}

static skt_edge edge_from(vec3s start, skt_poly_id neighbour, skt_portal_id portal) {
    return (skt_edge){start, neighbour, portal, SKT_NO_EDGE};
}

typedef struct ring_writer {
    skt_edge *next;
    const skt_cut *cut, *end_cut;
} ring_writer;

static void write_edge(ring_writer *out, const skt_mesh_part *part, skt_poly_id poly,
                       uint32_t index) {
    skt_ring ring = skt_ring_of(part->source, poly);
    const skt_edge *edge = &ring.edges[index];
    vec3s at = skt_posed(part->pose, edge->start);
    const skt_cut *first = out->cut;
    for (; out->cut < out->end_cut && out->cut->poly == shifted(part, poly) &&
           out->cut->edge == index;
         out->cut++) {
        if (!skt_same_spot(at, out->cut->from)) {
            *out->next++ = edge_from(at, SKT_NO_POLY, SKT_NO_PORTAL);
        }
        *out->next++ = edge_from(out->cut->from, out->cut->neighbour, out->cut->portal);
        at = out->cut->to;
    }
    if (out->cut == first || !skt_same_spot(at, skt_posed(part->pose, skt_edge_end(ring, index)))) {
        *out->next++ = edge_from(at, shifted(part, edge->neighbour), shifted(part, edge->portal));
    }
}

static skt_link placed_link(const skt_mesh_part *part, skt_link link) {
    link.from_poly = shifted(part, link.from_poly);
    link.to_poly = shifted(part, link.to_poly);
    for (int i = 0; i < 2; i++) {
        link.from[i] = skt_posed(part->pose, link.from[i]);
        link.to[i] = skt_posed(part->pose, link.to[i]);
    }
    return link;
}

bool skt_place_tile(skt_tile *tile, const skt_mesh_part *part, uint32_t source_tile,
                    const skt_cut *cuts, uint32_t cut_count) {
    const skt_tile *source = &part->source->tiles[source_tile];
    tile->poly_count = source->poly_count;
    tile->region_count = source->region_count;
    tile->link_count = source->link_count;
    tile->portal_count = source->portal_count;
    if (!make_room(tile, skt_tile_edge_count(source) + 2 * cut_count)) {
        return false;
    }
    ring_writer out = {tile->edges, cuts, cuts + cut_count};
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        skt_poly_id id = skt_poly_id_of(source_tile, i);
        skt_poly *poly = &tile->polys[i];
        *poly = source->polys[i];
        poly->first_edge = (uint32_t)(out.next - tile->edges);
        for (uint32_t k = 0; k < source->polys[i].edge_count; k++) {
            write_edge(&out, part, id, k);
        }
        poly->edge_count = (uint16_t)(out.next - tile->edges - poly->first_edge);
        poly->way_out = SKT_NO_EDGE;
        // What is inside a solid has been decided for the part alone.
        bool is_floor = skt_island_of(part->source, id) != SKT_NO_ISLAND;
        poly->enclosure = is_floor ? SKT_IN_THE_OPEN : SKT_IN_A_SOLID;
        tile->bounds[i] =
            skt_ring_bounds((skt_ring){&tile->edges[poly->first_edge], poly->edge_count});
        tile->bounds[i].min.y = source->bounds[i].min.y + part->pose.position.y;
        tile->bounds[i].max.y = source->bounds[i].max.y + part->pose.position.y;
    }
    for (uint32_t i = 0; i < tile->link_count; i++) {
        tile->links[i] = placed_link(part, source->links[i]);
    }
    skt_measure_regions(tile);
    return true;
}

bool skt_make_seam_tile(skt_tile *tile, const skt_seam_poly *polys, uint32_t count) {
    tile->poly_count = tile->region_count = count;
    tile->portal_count = count * SKT_MOST_SEAM_CORNERS;
    if (!make_room(tile, tile->portal_count)) {
        return false;
    }
    uint32_t edge_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        skt_ring ring = {polys[i].edges, polys[i].edge_count};
        tile->bounds[i] = skt_ring_bounds(ring);
        tile->polys[i] = (skt_poly){.first_edge = edge_count,
                                    .edge_count = (uint16_t)ring.count,
                                    .way_out = SKT_NO_EDGE,
                                    .flat = tile->bounds[i].min.y == tile->bounds[i].max.y,
                                    .region = (uint16_t)i,
                                    .low = polys[i].low,
                                    .cost = polys[i].cost};
        float doubled = 0;
        for (uint32_t k = 0; k < ring.count; k++) {
            tile->edges[edge_count++] = ring.edges[k];
            doubled +=
                skt_leftness(ring.edges[0].start, ring.edges[k].start, skt_edge_end(ring, k));
        }
        tile->polys[i].area = glm_max(doubled / 2, 0);
    }
    skt_measure_regions(tile);
    return true;
}

static void renumber(uint32_t *name, const uint32_t *numbers) {
    if (*name != SKT_NO_POLY) {
        *name = skt_poly_id_of(numbers[*name >> SKT_POLY_BITS], skt_index_of(*name));
    }
}

void skt_renumber_tile(skt_tile *tile, const uint32_t *numbers) {
    for (uint32_t i = skt_tile_edge_count(tile); i-- > 0;) {
        renumber(&tile->edges[i].neighbour, numbers);
        renumber(&tile->edges[i].portal, numbers);
    }
    for (uint32_t i = 0; i < tile->border_count; i++) {
        renumber(&tile->borders[i].portal, numbers);
        renumber(&tile->borders[i].beyond, numbers);
    }
    skt_digest_borders(tile);
    for (uint32_t i = 0; i < tile->join_count; i++) {
        renumber(&tile->joins[i].earlier, numbers);
    }
    for (uint32_t i = 0; i < tile->link_count; i++) {
        renumber(&tile->links[i].from_poly, numbers);
        renumber(&tile->links[i].to_poly, numbers);
    }
}
