#include "space/navmesh/summary.h"

#include "base/digest.h"
#include "space/navmesh/mesh/clusters.h"

static uint32_t count_floor(const skt_navmesh *mesh) {
    uint32_t count = 0;
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        for (uint32_t i = 0; i < mesh->tiles[tile].poly_count; i++) {
            count += mesh->tiles[tile].polys[i].island != SKT_NO_ISLAND;
        }
    }
    return count;
}

skt_nav_counts skt_navmesh_counts(const skt_navmesh *mesh) {
    return (skt_nav_counts){.polygons = count_floor(mesh),
                            .islands = mesh->island_count,
                            .clusters = mesh->clusters->count,
                            .links = skt_count_links(mesh)};
}

uint64_t skt_navmesh_digest(const skt_navmesh *mesh) {
    return skt_digest_links(mesh, mesh->digest);
}

int skt_ability_count(skt_nav_size size) {
    return (size.crouch > 0) + (size.leaps.height > 0) + (size.leaps.distance > 0) +
           (size.leaps.sprint_distance > 0) + (size.leaps.drop > 0);
}

// The mesh's own digest is of its polygons. Its links depend on the body and the edits too.
uint64_t skt_navmesh_revision(const skt_navmesh *mesh) {
    const skt_nav_edits *edits = &mesh->edits;
    uint64_t digest = skt_digest_bytes(mesh->digest, &mesh->size, sizeof mesh->size);
    digest = skt_digest_bytes(digest, edits->obstacles, edits->obstacle_count * sizeof(skt_box));
    for (uint32_t i = 0; i < edits->area_count; i++) {
        digest = skt_digest_bytes(digest, &edits->areas[i].box, sizeof(skt_box));
        digest = skt_digest_integer(digest, edits->areas[i].moves);
    }
    for (uint32_t i = 0; i < mesh->hand_link_count; i++) {
        const skt_link *link = &mesh->hand_links[i];
        digest = skt_digest_bytes(digest + link->move + link->id, link->from, sizeof link->from);
        digest = skt_digest_bytes(digest, link->to, sizeof link->to);
    }
    return digest;
}
