// Floods the mesh to number its islands, and the portals of each island in one run.
#include "base/digest.h"
#include "base/memory.h"
#include "nav/floor/floor.h"
#include "nav/mesh/flat.h"

static const uint32_t UNNUMBERED = UINT32_MAX;

static void clear_labels(skt_navmesh *mesh) {
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        skt_tile *tile = &mesh->tiles[index];
        mesh->poly_count += tile->poly_count;
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            skt_poly *poly = &tile->polys[i];
            poly->island = UNNUMBERED;
            for (uint32_t k = 0; k < poly->edge_count; k++) {
                tile->edges[poly->first_edge + k].portal = SKT_NO_PORTAL;
            }
        }
    }
}

// Gives an edge and its twin a number. An edge with no twin becomes a wall.
static void number_portal(skt_navmesh *mesh, skt_poly_id poly, skt_edge *edge, vec3s end) {
    skt_ring other = skt_ring_of(mesh, edge->neighbour);
    for (uint32_t i = 0; i < other.count; i++) {
        if (other.edges[i].neighbour == poly && other.edges[i].portal == SKT_NO_PORTAL &&
            skt_same_spot(other.edges[i].start, end) &&
            skt_same_spot(skt_edge_end(other, i), edge->start)) {
            edge->portal = mesh->portal_count++;
            skt_edges_of(mesh, edge->neighbour)[i].portal = edge->portal;
            return;
        }
    }
    edge->neighbour = SKT_NO_POLY;
}

// Lists an island's polygons in `members`, and gives their count.
static uint32_t flood(skt_navmesh *mesh, skt_poly_id seed, skt_poly_id *members) {
    uint32_t count = 0;
    members[count++] = seed;
    skt_poly_of(mesh, seed)->island = mesh->island_count;
    for (uint32_t next = 0; next < count; next++) {
        skt_poly_id poly = members[next];
        skt_ring ring = skt_ring_of(mesh, poly);
        for (uint32_t i = 0; i < ring.count; i++) {
            skt_edge *edge = &skt_edges_of(mesh, poly)[i];
            if (edge->neighbour != SKT_NO_POLY && edge->portal == SKT_NO_PORTAL) {
                number_portal(mesh, poly, edge, skt_edge_end(ring, i));
            }
            if (edge->neighbour != SKT_NO_POLY &&
                skt_poly_of(mesh, edge->neighbour)->island == UNNUMBERED) {
                skt_poly_of(mesh, edge->neighbour)->island = mesh->island_count;
                members[count++] = edge->neighbour;
            }
        }
    }
    return count;
}

// One polygon that sees out is enough to show that an island is not inside a solid.
static bool discard_if_enclosed(skt_navmesh *mesh, const skt_poly_id *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (!skt_poly_of(mesh, members[i])->enclosed) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        skt_poly_of(mesh, members[i])->island = SKT_NO_ISLAND;
    }
    return true;
}

static void sum_area(skt_navmesh *mesh) {
    mesh->area = 0;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        skt_tile *tile = &mesh->tiles[index];
        tile->area_before = mesh->area;
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            mesh->area += skt_floor_area(&tile->polys[i]);
        }
    }
}

// After the flood, which walls off edges, so that labelling a mesh again gives the same digest.
static void digest_tile(skt_navmesh *mesh, const skt_tile *tile) {
    for (uint32_t i = 0; i < tile->poly_count; i++) {
        const skt_poly *poly = &tile->polys[i];
        uint64_t edges = 0;
        for (uint32_t k = 0; k < poly->edge_count; k++) {
            const skt_edge *edge = &tile->edges[poly->first_edge + k];
            uint64_t own = skt_digest_number((uint64_t)k << 32 | edge->neighbour, edge->start.x);
            edges += skt_digest_number(own, edge->start.z);
        }
        mesh->digest = skt_digest_number(mesh->digest + edges + poly->low, poly->cost);
    }
}

bool skt_label_islands(skt_navmesh *mesh) {
    clear_labels(mesh);
    skt_poly_id *members = skt_alloc(mesh->poly_count, sizeof *members);
    uint32_t capacity = 0;
    bool ok = members != NULL;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh) && ok; tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count && ok; i++) {
            if (mesh->tiles[tile].polys[i].island != UNNUMBERED) {
                continue;
            }
            uint32_t first = mesh->portal_count;
            uint32_t count = flood(mesh, skt_poly_id_of(tile, i), members);
            if (discard_if_enclosed(mesh, members, count)) {
                continue;
            }
            ok = SKT_RESERVE(mesh->islands, capacity, mesh->island_count + 1);
            if (ok) {
                mesh->islands[mesh->island_count++] =
                    (skt_island){skt_poly_id_of(tile, i), first, mesh->portal_count - first, 1};
            }
        }
    }
    skt_free(members);
    sum_area(mesh);
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        digest_tile(mesh, &mesh->tiles[tile]);
    }
    return ok;
}
