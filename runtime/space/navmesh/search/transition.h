// A stretch where a route may turn in open floor: a link, or an edge where the floor changes. Also
// the least that the rest of a route with those can cost.
#ifndef SKT_SPACE_NAVMESH_SEARCH_TRANSITION_H
#define SKT_SPACE_NAVMESH_SEARCH_TRANSITION_H

#include "space/navmesh/mesh/clusters.h"
#include "space/navmesh/search/search.h"

typedef struct skt_transition {
    vec3s approach[2]; // what a body heads for: `from`, or the start of its run-up
    vec3s from[2], to[2];
    float before, across, after; // the price of a metre
} skt_transition;

skt_transition skt_transition_of(const skt_navmesh *mesh, const skt_step *step);

// Where a run-up to a link starts, for a take-off at some share of its stretch.
vec3s skt_run_up_start(const skt_link *link, float share);

// The share of the transition at which the way from `a` to `b` costs least, give or take
// 2^-halvings.
float skt_best_share(const skt_transition *transition, vec3s a, vec3s b, int halvings);

static inline vec3s skt_at_share(const vec3s stretch[2], float share) {
    return skt_on_segment(stretch[0], stretch[1], share);
}

static inline skt_poly_id skt_poly_ahead(const skt_step *step) {
    return step->link ? step->link->to_poly : step->crossing.right->neighbour;
}

static inline bool skt_needs_run_up(const skt_step *step) {
    return step->link && step->link->run_up > 0;
}

static inline skt_step skt_step_across(const skt_navmesh *mesh, skt_poly_id poly, uint32_t edge) {
    skt_crossing crossing = skt_crossing_of(skt_ring_of(mesh, poly), edge);
    bool alike = skt_alike(skt_poly_of(mesh, poly), skt_poly_of(mesh, crossing.right->neighbour));
    return (skt_step){
        .kind = alike ? SKT_STEP_PASS : SKT_STEP_TRANSITION, .behind = poly, .crossing = crossing};
}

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
