#include "space/navmesh/sectors/link_keys.h"

#include "base/digest.h"
#include "space/navmesh/mesh/clusters.h"

static const float SAME_PLACE = 0.1F; // tiles

static uint64_t digest_stretch(uint64_t digest, const skt_navmesh *mesh, skt_poly_id poly,
                               const vec3s stretch[2]) {
    vec3s middle = glms_vec3_center(stretch[0], stretch[1]);
    vec3s square = glms_vec3_divs(middle, SAME_PLACE * skt_tile_size(&mesh->grid));
    digest = skt_digest_integer(digest, skt_region_id_of(mesh, poly));
    for (int axis = 0; axis < 3; axis++) {
        digest = skt_digest_number(digest, floorf(square.raw[axis]));
    }
    return digest;
}

uint64_t skt_link_key(const skt_navmesh *mesh, const skt_link *link, bool by_hand) {
    if (by_hand) {
        return skt_digest_link(skt_digest_integer(link->reversed, link->id), link);
    }
    uint64_t key = skt_digest_number(link->move, link->cost);
    key = digest_stretch(key, mesh, link->from_poly, link->from);
    return digest_stretch(key, mesh, link->to_poly, link->to);
}

static const skt_link *find_in_run(const skt_navmesh *mesh, skt_link_run run, bool by_hand,
                                   uint64_t key) {
    for (uint32_t i = run.first; i < run.end; i++) {
        if (skt_link_key(mesh, &run.links[i], by_hand) == key) {
            return &run.links[i];
        }
    }
    return NULL;
}

const skt_link *skt_link_with_key(const skt_navmesh *mesh, skt_poly_id from, uint64_t key) {
    const skt_link *link = find_in_run(mesh, skt_generated_links_from(mesh, from), false, key);
    return link ? link : find_in_run(mesh, skt_hand_links_from(mesh, from), true, key);
}
