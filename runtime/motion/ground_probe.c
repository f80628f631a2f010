#include "motion/ground_probe.h"

// The ray starts a little back, so that a point exactly on a surface finds it.
static const float LIFT = SKT_GROUND_SLACK;

skt_surface skt_probe_ground(const skt_bvh *bvh, vec3s point, vec3s wanted, float distance,
                             vec3s *normal) {
    *normal = wanted;
    skt_bvh_hit nearest;
    if (!bvh || !skt_bvh_closest(bvh, point, distance, SKT_ALL_LAYERS, &nearest)) {
        return SKT_SURFACE_AIR;
    }

    skt_bvh_hit beneath;
    bool found = skt_bvh_ray(bvh, skt_along(point, wanted, LIFT), glms_vec3_negate(wanted),
                             LIFT + 2 * distance, SKT_ALL_LAYERS, &beneath);
    *normal = found && !(beneath.back_face && beneath.distance < LIFT / 2) ? beneath.normal
                                                                           : nearest.normal;
    return skt_surface_facing(*normal);
}

float skt_depth_below(const skt_bvh *bvh, vec3s point, float reach) {
    skt_bvh_hit hit;
    bool found = bvh && skt_bvh_ray_down(bvh, skt_along(point, SKT_UP, LIFT), LIFT + reach, &hit);
    return found ? point.y - hit.position.y : INFINITY;
}
