// Floods the mesh to number its islands, and the portals of each island in one run.
#include "base/digest.h"
#include "base/memory.h"
#include "space/navmesh/floor/floor.h"
#include "space/navmesh/mesh/flat.h"

static const uint32_t UNNUMBERED = UINT32_MAX;
// In radii: floors on the two sides of a wall are this near.
static const float NEXT_DOOR = 4;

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
                skt_island_of(mesh, edge->neighbour) == UNNUMBERED) {
                skt_poly_of(mesh, edge->neighbour)->island = mesh->island_count;
                members[count++] = edge->neighbour;
            }
        }
    }
    return count;
}

// What tells whether an island is inside a solid.
typedef struct survey {
    skt_box bounds;
    skt_enclosure enclosure;
    uint32_t number; // once those in solids are left out
} survey;

// One polygon that sees out is enough to show that an island is not inside a solid.
static survey measure_island(const skt_navmesh *mesh, const skt_poly_id *members, uint32_t count) {
    survey found = {.enclosure = SKT_IN_A_SOLID};
    for (uint32_t i = 0; i < count; i++) {
        skt_box bounds = skt_tile_of(mesh, members[i])->bounds[skt_index_of(members[i])];
        skt_enclosure enclosure = skt_poly_of(mesh, members[i])->enclosure;
        found.bounds = i == 0 ? bounds : skt_box_join(found.bounds, bounds);
        found.enclosure = enclosure < found.enclosure ? enclosure : found.enclosure;
    }
    return found;
}

static bool holds_from_above(skt_box outer, skt_box inner) {
    return outer.min.x <= inner.min.x && outer.max.x >= inner.max.x && outer.min.z <= inner.min.z &&
           outer.max.z >= inner.max.z;
}

// Whether `inner` stands on or over the floor of `outer`, and is not the room that holds it.
static bool stands_in(const skt_navmesh *mesh, const survey *inner, const survey *outer) {
    float radius = mesh->size.radius;
    skt_box near = skt_box_grown(inner->bounds, NEXT_DOOR * radius);
    near.min.y = -INFINITY;
    near.max.y = inner->bounds.min.y + skt_storey_margin(mesh);
    if (outer->enclosure == SKT_IN_A_SOLID || !skt_boxes_touch(near, outer->bounds) ||
        holds_from_above(skt_box_grown(inner->bounds, radius), outer->bounds)) {
        return false;
    }
    return outer->enclosure == SKT_IN_THE_OPEN
               ? inner->enclosure == SKT_WITHIN_SHEETS
               : holds_from_above(skt_box_grown(outer->bounds, radius), inner->bounds);
}

// A closed shell of sheets is a block if there is floor around it, and otherwise the level's room.
static bool is_in_solid(const skt_navmesh *mesh, const survey *surveys, uint32_t island) {
    const survey *own = &surveys[island];
    if (own->enclosure == SKT_IN_THE_OPEN || own->enclosure == SKT_IN_A_SOLID) {
        return own->enclosure == SKT_IN_A_SOLID;
    }
    for (uint32_t i = 0; i < mesh->island_count; i++) {
        if (stands_in(mesh, own, &surveys[i])) {
            return true;
        }
    }
    return false;
}

static void discard_enclosed(skt_navmesh *mesh, survey *surveys) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mesh->island_count; i++) {
        surveys[i].number = SKT_NO_ISLAND;
        if (!is_in_solid(mesh, surveys, i)) {
            surveys[i].number = kept;
            mesh->islands[kept++] = mesh->islands[i];
        }
    }
    mesh->island_count = kept;
    for (uint32_t index = 0; index < skt_tile_count(mesh); index++) {
        skt_tile *tile = &mesh->tiles[index];
        for (uint32_t i = 0; i < tile->poly_count; i++) {
            tile->polys[i].island = surveys[tile->polys[i].island].number;
        }
    }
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
    survey *surveys = NULL;
    uint32_t capacity = 0;
    uint32_t survey_capacity = 0;
    bool ok = members != NULL;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh) && ok; tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count && ok; i++) {
            if (mesh->tiles[tile].polys[i].island != UNNUMBERED) {
                continue;
            }
            uint32_t first = mesh->portal_count;
            uint32_t count = flood(mesh, skt_poly_id_of(tile, i), members);
            ok = SKT_RESERVE(mesh->islands, capacity, mesh->island_count + 1) &&
                 SKT_RESERVE(surveys, survey_capacity, mesh->island_count + 1);
            if (ok && surveys) {
                surveys[mesh->island_count] = measure_island(mesh, members, count);
                mesh->islands[mesh->island_count++] =
                    (skt_island){skt_poly_id_of(tile, i), first, mesh->portal_count - first, 1};
            }
        }
    }
    if (ok && surveys) {
        discard_enclosed(mesh, surveys);
    }
    skt_free(surveys);
    skt_free(members);
    sum_area(mesh);
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        digest_tile(mesh, &mesh->tiles[tile]);
    }
    return ok;
}
