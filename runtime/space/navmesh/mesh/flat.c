#include "space/navmesh/mesh/flat.h"

uint32_t skt_closest_edge(skt_ring ring, vec3s point, vec3s *closest) {
    uint32_t best = 0;
    float least = INFINITY;
    *closest = ring.edges[0].start;
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s on_edge = skt_closest_on_segment(ring.edges[i].start, skt_edge_end(ring, i), point);
        float distance2 = skt_flat_distance2(on_edge, point);
        if (distance2 < least) {
            least = distance2;
            best = i;
            *closest = on_edge;
        }
    }
    return best;
}

uint32_t skt_edge_from(skt_ring ring, vec3s spot) {
    uint32_t edge = 0;
    while (edge < ring.count && !skt_same_spot(ring.edges[edge].start, spot)) {
        edge++;
    }
    return edge;
}

skt_box skt_ring_bounds(skt_ring ring) {
    skt_box box = {ring.edges[0].start, ring.edges[0].start};
    for (uint32_t i = 1; i < ring.count; i++) {
        box.min = glms_vec3_minv(box.min, ring.edges[i].start);
        box.max = glms_vec3_maxv(box.max, ring.edges[i].start);
    }
    return box;
}
