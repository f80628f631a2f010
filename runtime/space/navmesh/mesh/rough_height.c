#include "space/navmesh/mesh/rough_height.h"

#include "space/navmesh/mesh/flat.h"

// The nearer an edge, the more its height counts.
static float height_between_edges(skt_ring ring, vec3s point) {
    const float least = 1e-10F;
    float total = 0;
    float weights = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        vec3s nearest = skt_closest_on_segment(ring.edges[i].start, skt_edge_end(ring, i), point);
        float weight = 1 / (skt_flat_distance2(nearest, point) + least);
        total += weight * (nearest.y - ring.edges[0].start.y);
        weights += weight;
    }
    return ring.edges[0].start.y + total / weights;
}

float skt_rough_height_in_part(const skt_navmesh *mesh, skt_poly_id poly, vec3s point) {
    const skt_mesh_part *part = skt_part_of(mesh, poly);
    if (poly >> SKT_POLY_BITS == part->seam_tile) {
        return height_between_edges(skt_ring_of(mesh, poly), point);
    }
    return part->pose.position.y + skt_rough_height(part->source,
                                                    poly - skt_poly_id_of(part->first_tile, 0),
                                                    skt_unposed(part->pose, point));
}
