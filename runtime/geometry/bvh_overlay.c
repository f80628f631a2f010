// Puts each query to a tree, a 2D map or a group, and to the one that it is laid over.
#include "geometry/bvh_tree.h"

const struct skt_flat_map *skt_bvh_map(const skt_bvh *bvh) {
    return bvh ? skt_bvh_lowest(bvh)->map : NULL;
}

skt_bvh *skt_bvh_build_over(const skt_bvh *beneath, const skt_triangle *triangles, uint32_t count) {
    skt_bvh *bvh = skt_bvh_build(triangles, count);
    if (bvh && beneath) {
        bvh->beneath = beneath;
        bvh->first = beneath->count;
    }
    return bvh;
}

skt_triangle skt_bvh_triangle(const skt_bvh *bvh, uint32_t index) {
    bvh = index < bvh->first ? bvh->beneath : bvh;
    return bvh->queries ? bvh->queries->triangle(bvh, index) : bvh->triangles[index - bvh->first];
}

// `contact` holds what was found beneath, if `found`.
static bool keep_nearer(const skt_bvh *bvh, bool found, bool found_own, skt_bvh_hit own,
                        skt_bvh_hit *contact) {
    bool wins = found_own && (!found || own.distance < contact->distance ||
                              (own.distance == contact->distance && contact->back_face));
    if (wins) {
        *contact = own;
        contact->triangle += bvh->first;
    }
    return found || found_own;
}

bool skt_bvh_ray(const skt_bvh *bvh, vec3s origin, vec3s direction, float reach, skt_layers layers,
                 skt_bvh_hit *contact) {
    if (!bvh->beneath) {
        return bvh->queries ? bvh->queries->ray(bvh, origin, direction, reach, layers, contact)
                            : skt_bvh_own_ray(bvh, origin, direction, reach, layers, contact);
    }
    skt_bvh_hit own = {0};
    bool found_own = skt_bvh_own_ray(bvh, origin, direction, reach, layers, &own);
    bool found = skt_bvh_ray(bvh->beneath, origin, direction, reach, layers, contact);
    return keep_nearer(bvh, found, found_own, own, contact);
}

bool skt_bvh_ray_down(const skt_bvh *bvh, vec3s origin, float reach, skt_bvh_hit *contact) {
    return skt_bvh_ray(bvh, origin, glms_vec3_negate(SKT_UP), reach, SKT_ALL_LAYERS, contact);
}

const skt_bvh *skt_bvh_lowest(const skt_bvh *bvh) {
    return bvh->beneath ? bvh->beneath : bvh;
}

bool skt_bvh_blocked(const skt_bvh *bvh, vec3s from, vec3s to, skt_layers layers) {
    if (bvh->queries) {
        return bvh->queries->blocked(bvh, from, to, layers);
    }
    return (bvh->beneath && skt_bvh_blocked(bvh->beneath, from, to, layers)) ||
           skt_bvh_own_blocked(bvh, from, to, layers);
}

bool skt_bvh_closest(const skt_bvh *bvh, vec3s point, float reach, skt_layers layers,
                     skt_bvh_hit *contact) {
    if (!bvh->beneath) {
        return bvh->queries ? bvh->queries->closest(bvh, point, reach, layers, contact)
                            : skt_bvh_own_closest(bvh, point, reach, layers, contact);
    }
    skt_bvh_hit own = {0};
    bool found_own = skt_bvh_own_closest(bvh, point, reach, layers, &own);
    bool found = skt_bvh_closest(bvh->beneath, point, reach, layers, contact);
    return keep_nearer(bvh, found, found_own, own, contact);
}

bool skt_bvh_sweep(const skt_bvh *bvh, vec3s centre, float radius, vec3s direction, float reach,
                   skt_layers layers, skt_bvh_hit *contact) {
    if (!bvh->beneath) {
        return bvh->queries
                   ? bvh->queries->sweep(bvh, centre, radius, direction, reach, layers, contact)
                   : skt_bvh_own_sweep(bvh, centre, radius, direction, reach, layers, contact);
    }
    skt_bvh_hit own = {0};
    bool found_own = skt_bvh_own_sweep(bvh, centre, radius, direction, reach, layers, &own);
    bool found = skt_bvh_sweep(bvh->beneath, centre, radius, direction, reach, layers, contact);
    return keep_nearer(bvh, found, found_own, own, contact);
}

bool skt_bvh_touches(const skt_bvh *bvh, vec3s from, vec3s to, float radius) {
    if (bvh->queries) {
        return bvh->queries->touches(bvh, from, to, radius);
    }
    return (bvh->beneath && skt_bvh_touches(bvh->beneath, from, to, radius)) ||
           skt_bvh_own_touches(bvh, from, to, radius);
}

void skt_bvh_overlap(const skt_bvh *bvh, skt_box box, bool (*visit)(uint32_t triangle, void *user),
                     void *user) {
    const skt_bvh *lowest = skt_bvh_lowest(bvh);
    bool goes_on = lowest->queries ? lowest->queries->overlap(lowest, box, visit, user)
                                   : skt_bvh_own_overlap(lowest, box, visit, user);
    if (goes_on && bvh->beneath) {
        skt_bvh_own_overlap(bvh, box, visit, user);
    }
}
