// Most polygons offer a search no choice: they lie in a dead end, or have one way on. Marking them
// leaves it only the junctions to weigh.
#include "space/navmesh/floor/floor.h"

// Dead ends are kept shallow, since a search walks out of the one that holds its goal.
enum {
    DEAD_END_ROUNDS = 8,
    SETTLED = SKT_NO_EDGE - 1, // as a way out: none, until another edge turns out a dead end
};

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

static void clear_marks(skt_navmesh *mesh, skt_poly_id poly) {
    skt_poly_of(mesh, poly)->way_out = SKT_NO_EDGE;
    for (uint32_t i = 0; i < skt_poly_of(mesh, poly)->edge_count; i++) {
        skt_edges_of(mesh, poly)[i].dead_end = false;
        skt_edges_of(mesh, poly)[i].onward = SKT_NO_EDGE;
    }
}

static void unsettle(skt_navmesh *mesh, skt_poly_id id) {
    skt_poly *poly = skt_poly_of(mesh, id);
    poly->way_out = poly->way_out == SETTLED ? SKT_NO_EDGE : poly->way_out;
}

static void mark_dead_end(skt_navmesh *mesh, skt_poly_id id) {
    skt_poly *poly = skt_poly_of(mesh, id);
    if (poly->way_out != SKT_NO_EDGE) {
        return;
    }
    poly->way_out = only_exit(skt_ring_of(mesh, id), SKT_NO_PORTAL);
    if (poly->way_out == SKT_NO_EDGE) {
        poly->way_out = SETTLED;
        return;
    }
    const skt_edge *exit = &skt_edges_of(mesh, id)[poly->way_out];
    skt_edge *edges = skt_edges_of(mesh, exit->neighbour);
    for (uint32_t i = 0; i < skt_poly_of(mesh, exit->neighbour)->edge_count; i++) {
        edges[i].dead_end |= edges[i].portal == exit->portal;
    }
    unsettle(mesh, exit->neighbour);
}

static void mark_passages(skt_navmesh *mesh, skt_poly_id poly) {
    for (uint32_t i = 0; i < skt_poly_of(mesh, poly)->edge_count; i++) {
        skt_edge *edge = &skt_edges_of(mesh, poly)[i];
        if (edge->neighbour != SKT_NO_POLY &&
            skt_poly_of(mesh, edge->neighbour)->way_out == SKT_NO_EDGE) {
            edge->onward = only_exit(skt_ring_of(mesh, edge->neighbour), edge->portal);
        }
    }
}

static inline void mark_each(skt_navmesh *mesh, void (*mark)(skt_navmesh *mesh, skt_poly_id poly)) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            mark(mesh, skt_poly_id_of(tile, i));
        }
    }
}

void skt_find_junctions(skt_navmesh *mesh) {
    mark_each(mesh, clear_marks);
    for (int round = 0; round < DEAD_END_ROUNDS; round++) {
        mark_each(mesh, mark_dead_end);
    }
    mark_each(mesh, unsettle);
    mark_each(mesh, mark_passages);
}
