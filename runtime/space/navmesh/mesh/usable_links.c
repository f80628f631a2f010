// All of a mesh's links, generated and by hand, that lead from real floor to real floor.
#include "base/digest.h"
#include "space/navmesh/mesh/mesh.h"

typedef void usable_visitor(const skt_link *link, void *user);

static void visit_usable(const skt_navmesh *mesh, const skt_link *links, uint32_t count,
                         usable_visitor *visit, void *user) {
    for (uint32_t i = 0; i < count; i++) {
        if (skt_island_of(mesh, links[i].from_poly) != SKT_NO_ISLAND &&
            skt_island_of(mesh, links[i].to_poly) != SKT_NO_ISLAND) {
            visit(&links[i], user);
        }
    }
}

static void each_usable(const skt_navmesh *mesh, usable_visitor *visit, void *user) {
    for (uint32_t tile = 0; tile < skt_tile_count(mesh); tile++) {
        visit_usable(mesh, mesh->tiles[tile].links, mesh->tiles[tile].link_count, visit, user);
    }
    visit_usable(mesh, mesh->hand_links, mesh->hand_link_count, visit, user);
}

typedef struct showing {
    skt_link_visitor *visit;
    void *user;
} showing;

static void show(const skt_link *link, void *user) {
    const showing *to = user;
    to->visit(link->from, link->to, link->move, link->lift, link->id, to->user);
}

void skt_navmesh_each_link(const skt_navmesh *mesh, skt_link_visitor *visit, void *user) {
    each_usable(mesh, show, &(showing){visit, user});
}

static void count_one(const skt_link *link, void *user) {
    (void)link;
    ++*(uint32_t *)user;
}

uint32_t skt_count_links(const skt_navmesh *mesh) {
    uint32_t count = 0;
    each_usable(mesh, count_one, &count);
    return count;
}

static void digest_one(const skt_link *link, void *user) {
    uint64_t digest = *(uint64_t *)user;
    digest = skt_digest_integer(digest + link->from_poly, link->to_poly);
    digest = skt_digest_number(digest + link->move, link->lift);
    digest = skt_digest_number(skt_digest_number(digest, link->run_up), link->cost);
    for (int i = 0; i < 6; i++) {
        digest = skt_digest_number(digest, link->from[i / 3].raw[i % 3]);
        digest = skt_digest_number(digest, link->to[i / 3].raw[i % 3]);
    }
    *(uint64_t *)user = digest;
}

uint64_t skt_digest_links(const skt_navmesh *mesh, uint64_t digest) {
    each_usable(mesh, digest_one, &digest);
    return digest;
}
