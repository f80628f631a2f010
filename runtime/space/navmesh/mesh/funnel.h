// Walking distances through a run of portals, measured as a string would lie: from the last corner
// that it went round. They stay close to the truth however large the polygons are.
#ifndef SKT_SPACE_NAVMESH_MESH_FUNNEL_H
#define SKT_SPACE_NAVMESH_MESH_FUNNEL_H

#include "space/navmesh/mesh/flat.h"

// A step from one polygon into the next, between two vertices.
typedef struct skt_crossing {
    const skt_edge *right; // the edge that is crossed
    const vec3s *left;
} skt_crossing;

static inline skt_crossing skt_crossing_of(skt_ring ring, uint32_t edge) {
    return (skt_crossing){&ring.edges[edge], &ring.edges[skt_next_edge(ring, edge)].start};
}

static inline vec3s skt_side_of(skt_crossing crossing, bool left) {
    return left ? *crossing.left : crossing.right->start;
}

static inline vec3s skt_middle_of(skt_crossing crossing) {
    return glms_vec3_center(crossing.right->start, *crossing.left);
}

// The point of a portal on the shortest way from `from` to `to` that touches it.
static inline vec3s skt_best_point(vec3s right, vec3s left, vec3s from, vec3s to) {
    vec3s span = skt_flat_offset(right, left);
    from = skt_flat_offset(right, from);
    to = skt_flat_offset(right, to);
    float from_off = fabsf(skt_flat_cross(span, from));
    float to_off = fabsf(skt_flat_cross(span, to));
    float whole = (from_off + to_off) * skt_flat_dot(span, span);
    float part = skt_flat_dot(span, from) * to_off + skt_flat_dot(span, to) * from_off;
    float share = whole > 0 ? glm_clamp_zo(part / whole) : 0;
    return skt_along(right, glms_vec3_sub(left, right), share);
}

// What can be seen from a corner through the portals since.
typedef struct skt_view {
    const vec3s *corner, *right, *left;
    float cost; // of the way to the corner
} skt_view;

// A view with no sides yet takes in everything.
static inline skt_view skt_view_from(const vec3s *start) {
    return (skt_view){start, start, start, 0};
}

static inline void skt_turn_at(skt_view *seen, const vec3s *corner, skt_crossing last) {
    seen->cost += glms_vec3_distance(*seen->corner, *corner);
    *seen = (skt_view){corner, &last.right->start, last.left, seen->cost};
}

// Narrows a view that came through `last` to the next portal, going round corners that hide it.
static inline skt_view skt_look_through(skt_view seen, skt_crossing last, const vec3s *right,
                                        const vec3s *left) {
    for (int turns = 0; turns < 2; turns++) {
        if (skt_leftness(*seen.corner, *seen.left, *right) > 0) {
            skt_turn_at(&seen, seen.left, last);
        } else if (skt_leftness(*seen.corner, *seen.right, *left) < 0) {
            skt_turn_at(&seen, seen.right, last);
        } else {
            break;
        }
    }
    seen.right = skt_leftness(*seen.corner, *seen.right, *right) >= 0 ? right : seen.right;
    seen.left = skt_leftness(*seen.corner, *seen.left, *left) <= 0 ? left : seen.left;
    return seen;
}

static inline float skt_cost_to(const skt_view *seen, vec3s point) {
    vec3s via = *seen->corner;
    if (skt_leftness(via, *seen->left, point) > 0) {
        via = *seen->left;
    } else if (skt_leftness(via, *seen->right, point) < 0) {
        via = *seen->right;
    } else {
        return seen->cost + glms_vec3_distance(via, point);
    }
    return seen->cost + glms_vec3_distance(*seen->corner, via) + glms_vec3_distance(via, point);
}

#endif
