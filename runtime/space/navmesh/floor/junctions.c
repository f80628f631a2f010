// Most polygons offer a search no choice: they lie in a dead end, or have one way on. Marking them
// leaves it only the junctions to weigh. No mark looks beyond its region.
#include "space/navmesh/floor/floor.h"

// The only way out of a polygon other than into a dead end or by `entry`, or SKT_NO_EDGE.
static uint16_t only_exit(skt_ring ring, uint32_t entry) {
    uint16_t exit = SKT_NO_EDGE;
    for (uint32_t i = 0; i < ring.count; i++) {
        const skt_edge *edge = &ring.edges[i];
        if (edge->neighbour == SKT_NO_POLY || edge->dead_end || edge->portal == entry) {
            continue;
        }
        if (exit != SKT_NO_EDGE) {
            return SKT_NO_EDGE;
        }
        exit = (uint16_t)i;
    }
    return exit;
}

// Marks a polygon if it is a dead end, and then any that this leaves as one.
static void mark_dead_ends(skt_navmesh *mesh, skt_poly_id id) {
    while (skt_poly_of(mesh, id)->way_out == SKT_NO_EDGE) {
        skt_ring ring = skt_ring_of(mesh, id);
        uint16_t way_out = only_exit(ring, SKT_NO_PORTAL);
        if (way_out == SKT_NO_EDGE || !skt_is_inner_edge(mesh, id, &ring.edges[way_out])) {
            return;
        }
        skt_poly_of(mesh, id)->way_out = way_out;
        id = ring.edges[way_out].neighbour;
        skt_edge *edges = skt_edges_of(mesh, id);
        for (uint32_t i = 0; i < skt_poly_of(mesh, id)->edge_count; i++) {
            edges[i].dead_end |= edges[i].portal == ring.edges[way_out].portal;
        }
    }
}

static void mark_passages(skt_navmesh *mesh, skt_poly_id poly) {
    for (uint32_t i = 0; i < skt_poly_of(mesh, poly)->edge_count; i++) {
        skt_edge *edge = &skt_edges_of(mesh, poly)[i];
        if (skt_is_inner_edge(mesh, poly, edge) &&
            skt_poly_of(mesh, edge->neighbour)->way_out == SKT_NO_EDGE) {
            edge->onward = only_exit(skt_ring_of(mesh, edge->neighbour), edge->portal);
        }
    }
}

void skt_find_junctions(skt_navmesh *mesh, uint32_t tile) {
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        mark_dead_ends(mesh, skt_poly_id_of(tile, i));
    }
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        mark_passages(mesh, skt_poly_id_of(tile, i));
    }
}
