// The least that the rest of a route can cost.
#ifndef SKT_SPACE_NAVMESH_SEARCH_BOUNDS_H
#define SKT_SPACE_NAVMESH_SEARCH_BOUNDS_H

#include "space/navmesh/mesh/clusters.h"

// No way between two points that touches the box is shorter.
static inline float skt_length_by(skt_box box, vec3s a, vec3s b) {
    return glms_vec3_distance(a, skt_box_clamp(box, a)) +
           glms_vec3_distance(b, skt_box_clamp(box, b));
}

// The least length of a route within the goal's island, given the least that only walks.
static inline float skt_least_length(const skt_take_offs *links, vec3s point, vec3s goal,
                                     float walked) {
    if (links->any) {
        walked = glm_min(walked, skt_length_by(links->bounds, point, goal));
    }
    return glm_max(walked, glms_vec3_distance(point, goal));
}

// The least cost of a route of at least some length, from within `spread` of a point. Cheap floor
// helps only a route that goes out of its way to it, and only by so much.
static inline float skt_least_cost(const skt_navmesh *mesh, vec3s point, float spread, vec3s goal,
                                   float length) {
    const skt_discounts *discounts = &mesh->clusters->discounts;
    float least = discounts->cheapest * length;
    if (discounts->cheapest >= 1) {
        return least;
    }
    float detour = skt_length_by(discounts->bounds, point, goal) - spread;
    return glm_max(least, glm_min(length, glm_max(length - discounts->saving, detour)));
}

#endif
