// Counts and digests of a whole mesh.
#include "space/navmesh/navmesh.h"

#include "base/digest.h"
#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/mesh/mesh.h"

static void visit_usable(const skt_navmesh *mesh, const skt_link *links, uint32_t count,
                         skt_link_visitor *visit, void *user) {
    for (uint32_t i = 0; i < count; i++) {
        if (skt_island_of(mesh, links[i].from_poly) != SKT_NO_ISLAND &&
            skt_island_of(mesh, links[i].to_poly) != SKT_NO_ISLAND) {
            visit(&links[i], user);
        }
    }
}

void skt_navmesh_each_link(const skt_navmesh *mesh, skt_link_visitor *visit, void *user) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        visit_usable(mesh, mesh->tiles[tile].links, mesh->tiles[tile].link_count, visit, user);
    }
    visit_usable(mesh, mesh->hand_links, mesh->hand_link_count, visit, user);
}

static void count_one(const skt_link *link, void *user) {
    (void)link;
    ++*(uint32_t *)user;
}

uint64_t skt_digest_link(uint64_t digest, const skt_link *link) {
    digest = skt_digest_integer(digest + link->from_poly, link->to_poly);
    digest = skt_digest_number(digest + link->move, link->lift);
    digest = skt_digest_number(skt_digest_number(digest, link->run_up), link->cost);
    for (int i = 0; i < 6; i++) {
        digest = skt_digest_number(digest, link->from[i / 3].raw[i % 3]);
        digest = skt_digest_number(digest, link->to[i / 3].raw[i % 3]);
    }
    return digest;
}

static void digest_one(const skt_link *link, void *user) {
    *(uint64_t *)user = skt_digest_link(*(uint64_t *)user, link);
}

static uint32_t count_floor(const skt_navmesh *mesh) {
    uint32_t count = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            count += skt_island_of(mesh, skt_poly_id_of(tile, i)) != SKT_NO_ISLAND;
        }
    }
    return count;
}

skt_nav_counts skt_navmesh_counts(const skt_navmesh *mesh) {
    skt_nav_counts counts = {count_floor(mesh), mesh->island_count, mesh->cluster_count};
    skt_navmesh_each_link(mesh, count_one, &counts.links);
    return counts;
}

uint64_t skt_navmesh_digest(const skt_navmesh *mesh) {
    uint64_t digest = mesh->digest;
    skt_navmesh_each_link(mesh, digest_one, &digest);
    return digest;
}

int skt_ability_count(skt_nav_size size) {
    return (size.crouch > 0) + (size.leaps.height > 0) + (size.leaps.distance > 0) +
           (size.leaps.sprint_distance > 0) + (size.leaps.drop > 0);
}

// The mesh's own digest is of its polygons. Its links depend on the body and the edits too.
uint64_t skt_navmesh_revision(const skt_navmesh *mesh) {
    const skt_nav_edits *edits = &mesh->edits;
    uint64_t digest = skt_digest_bytes(mesh->digest, &mesh->size, sizeof mesh->size);
    digest = skt_digest_bytes(digest, edits->obstacles, edits->obstacle_count * sizeof(skt_obb));
    for (uint32_t i = 0; i < edits->area_count; i++) {
        digest = skt_digest_obb(digest, skt_area_shape(&edits->areas[i]));
        digest = skt_digest_integer(digest, edits->areas[i].moves);
    }
    for (uint32_t i = 0; i < mesh->hand_link_count; i++) {
        const skt_link *link = &mesh->hand_links[i];
        digest = skt_digest_bytes(digest + link->move + link->id, link->from, sizeof link->from);
        digest = skt_digest_bytes(digest, link->to, sizeof link->to);
    }
    return digest;
}

bool skt_is_same_size(skt_nav_size a, skt_nav_size b) {
    return a.radius == b.radius && a.height == b.height && a.climb == b.climb &&
           a.slope == b.slope && a.crouch == b.crouch && a.leaps.height == b.leaps.height &&
           a.leaps.distance == b.leaps.distance &&
           a.leaps.sprint_distance == b.leaps.sprint_distance && a.leaps.drop == b.leaps.drop &&
           skt_costs_differ(&a, &b) == 0;
}
