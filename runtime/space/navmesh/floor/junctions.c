// Most polygons offer a search no choice: they lie in a dead end, or have one way on. Marking them
// leaves it only the junctions to weigh. No such mark looks beyond its region. The corners of walls
// are marked too, so that a string which bends at one need not look for a way round.
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/flat.h"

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

// Goes round the start of an edge, from a wall on one side of it, as far as its tile reaches.
static void mark_corner(skt_navmesh *mesh, skt_poly_id poly, uint32_t edge, bool clockwise) {
    vec3s vertex = skt_edges_of(mesh, poly)[edge].start;
    for (int turns = 0; turns < SKT_MOST_AROUND_VERTEX; turns++) {
        skt_ring ring = skt_ring_of(mesh, poly);
        skt_edges_of(mesh, poly)[edge].at_wall = true;
        skt_poly_id next = ring.edges[clockwise ? edge : skt_previous_edge(ring, edge)].neighbour;
        if ((next ^ poly) >> SKT_POLY_BITS != 0) {
            return;
        }
        poly = next;
        edge = skt_edge_from(skt_ring_of(mesh, poly), vertex);
        if (edge == skt_poly_of(mesh, poly)->edge_count) {
            return;
        }
    }
}

static void mark_corners(skt_navmesh *mesh, skt_poly_id poly) {
    skt_ring ring = skt_ring_of(mesh, poly);
    for (uint32_t i = 0; i < ring.count; i++) {
        bool follows_wall = ring.edges[skt_previous_edge(ring, i)].neighbour == SKT_NO_POLY;
        if (!ring.edges[i].at_wall && (follows_wall || ring.edges[i].neighbour == SKT_NO_POLY)) {
            mark_corner(mesh, poly, i, follows_wall);
        }
    }
}

void skt_find_junctions(skt_navmesh *mesh, uint32_t tile) {
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        mark_dead_ends(mesh, skt_poly_id_of(tile, i));
    }
    for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
        mark_passages(mesh, skt_poly_id_of(tile, i));
        mark_corners(mesh, skt_poly_id_of(tile, i));
    }
}
